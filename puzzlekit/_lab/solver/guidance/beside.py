"""The hunt for some win, run beside a proof. It adds a known win, and never changes what is proved."""

from collections.abc import Generator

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
_SHARES = {True: 1, False: 16}
#: The hunt's effort between two pauses.
_SLICE = 100


def beside(
    game: WorldGame, start: WorldState, seat: int, limit: int, proof: Search, shortest: bool
) -> Search:
    """With `shortest`, a win that is found becomes `known_win`. Without, it is the answer."""
    proving, hunting, memory = Work(proof, Finding()), Work(hunt(game, start, seat)), Memory()
    head_start, spent = _HEAD_STARTS[shortest], 0

    def hunt_until(effort: int) -> Generator[Finding, None, None]:
        nonlocal spent
        while not hunting.done and spent < min(effort, limit) and not memory.is_short():
            pause = spent + _SLICE
            for more in hunting:
                if (spent := spent + more) >= pause:  # type: ignore[operator]
                    break
            yield proving.latest

    for known in proving:
        yield known
        if known.status == "unknown":
            yield from hunt_until((known.states - head_start) * _SHARES[shortest])
        if hunting.done:
            break
    if proving.latest.status == "unknown" and proving.latest.states >= head_start:
        yield from hunt_until(limit)
    win = hunting.latest if hunting.done else ()

    def with_the_win(found: Finding) -> Finding:
        if not win or found.status != "unknown" or 0 < len(found.known_win) < len(win):
            return found
        if shortest:
            return found._replace(known_win=win)
        return found._replace(status="solved", moves=win, known_win=())

    if win:
        for _ in (shortening := Work(shortened(game, start, seat, win))):
            yield with_the_win(proving.latest)
        win = shortening.latest
    if shortest or not win:
        yield from map(with_the_win, proving)
    return with_the_win(proving.latest)
