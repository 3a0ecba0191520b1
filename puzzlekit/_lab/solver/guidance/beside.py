"""The hunt for some win, run beside a proof. It adds a known win, and never changes what is proved."""

import math
from collections.abc import Generator
from typing import Any

from puzzlekit._lab.solver.graph import Finding, Search
from puzzlekit._lab.solver.memory import Memory
from puzzlekit._lab.solver.shortening import shortened
from puzzlekit._lab.steps import Work
from puzzlekit._world.game import WorldGame
from puzzlekit._world.layout import WorldState

from .hunt import hunt

#: The positions that the proof has to itself, where the shortest win is wanted and where any will do.
_HEAD_STARTS = {True: 10_000, False: 500}
#: From then on, the hunt's effort for each position of the proof.
_SHARES = {True: 0.15, False: 16}
#: The hunt's effort between two pauses.
_SLICE = 100


def has_hunted(given_up: Finding) -> bool:
    """Whether a search for the shortest win got far enough for the hunt to have had all its effort."""
    return given_up.states >= _HEAD_STARTS[True]


def beside(
    game: WorldGame, start: WorldState, seat: int, limit: int, proof: Search, shortest: bool
) -> Search:
    """With `shortest`, a win that is found becomes `known_win`. Without, it is the answer."""
    proving, memory, head_start = Work(proof, Finding()), Memory(), _HEAD_STARTS[shortest]
    win: tuple[str, ...] = ()
    spent = 0

    def efforts() -> Generator[int, None, None]:
        nonlocal win
        if win := (yield from hunt(game, start, seat)):
            for _ in (shortening := Work(shortened(game, start, seat, win))):
                yield 1
            win = shortening.latest

    def with_the_win(found: Finding) -> Finding:
        if not win or found.status != "unknown" or 0 < len(found.known_win) < len(win):
            return found
        if shortest:
            return found._replace(known_win=win)
        return found._replace(status="solved", moves=win, known_win=())

    hunting: Work[Any] = Work(efforts())

    def hunt_until(effort: float) -> Generator[Finding, None, None]:
        """A win that has been found is shortened, whatever the limit."""
        nonlocal spent
        while not hunting.done and spent < (effort if win else min(effort, limit)) and not memory.is_short():
            pause = spent + _SLICE
            for more in hunting:
                if (spent := spent + more) >= pause:
                    break
            yield with_the_win(proving.latest)

    for known in proving:
        yield with_the_win(known)
        if known.status == "unknown":
            yield from hunt_until((known.states - head_start) * _SHARES[shortest])
        if win and not shortest:
            break
    if proving.latest.status == "unknown" and proving.latest.states >= head_start:
        yield from hunt_until(math.inf)
    return with_the_win(proving.latest)
