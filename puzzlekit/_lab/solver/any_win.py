"""Some win, soon, by the game's own judgement. Nothing here proves anything but the replay at the end."""

import math
from collections.abc import Generator, Hashable
from contextlib import suppress
from itertools import count
from typing import Any, TypeAlias

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Game
from puzzlekit._lab.steps import Work

from .graph import Finding, Search, check_win
from .memory import Memory
from .requirement import Restricted
from .shortening import shortened

#: Yields how many positions it has just looked at, and returns a win or nothing.
Attempt: TypeAlias = Generator[int, None, tuple[str, ...]]

_FIRST_PROOF = 500
_LONGEST = 2000
_FIRST_DEPTH = 250
#: What a move of the expert is taken to cost, in positions. A clock would make the answer vary.
_EXPERT_MOVE = 30


def any_win(game: Game[Any], start: Any, seat: int, limit: int, proof: Search) -> Search:
    """The proof, the expert and a beam take turns, each with twice the effort of its last turn."""
    proving, guessed, rng = Work(proof, Finding()), 0, Stream(0, "any win")
    memory = Memory()
    for turn in count():
        for known in proving:
            yield known._replace(states=known.states + guessed)
            if known.states >= _FIRST_PROOF << turn:
                break
        known = proving.latest
        if proving.done and known.status != "unknown":
            return known
        win, depth = known.known_win, min(_LONGEST, _FIRST_DEPTH << turn)
        attempts = [_by_expert(game, start, seat, rng, bool(turn)) for _ in range(1 + turn)]
        for attempt in (*attempts, _by_beam(game, start, seat, 4 << turn, depth, rng)):
            try:
                while not win and guessed < limit:
                    guessed += next(attempt)
                    if memory.is_short():
                        return known._replace(note=memory.note)
                    yield known._replace(states=known.states + guessed)
            except StopIteration as stop:
                win = stop.value
        if win:
            check_win(game, start, seat, win)
            found = Finding("solved", known.states + guessed, known.at_least, win)
            for _ in (shortening := Work(shortened(game, start, seat, win))):
                yield found
            return found._replace(moves=shortening.latest)
        if guessed >= limit:
            break
    yield from proving
    return proving.latest


def _by_expert(game: Game[Any], state: Any, seat: int, rng: Stream, strays: bool) -> Attempt:
    """One game by the expert.

    If it `strays`, a few moves are random, or it might play the same game again.
    """
    inside = game.unrestricted() if isinstance(game, Restricted) else game
    expert, line, seen = inside.bots().get("expert"), list[str](), set()
    while expert and len(line) < _LONGEST and not game.outcome(state, seat) and state not in seen:
        seen.add(state)
        mover = rng.choice(game.to_move(state) or (seat,))
        if not (legal := game.moves(state, mover)):
            break
        move = expert(inside, state if inside is game else state[0], mover, rng)
        if move not in legal or (strays and rng.random() < 1 / (4 + 4 * len(line))):
            safe = [each for each in legal if game.outcome(game.apply(state, each), seat) in (None, "won")]
            move = rng.choice(safe or legal)
        line.append(move)
        state = game.apply(state, move)
        yield _EXPERT_MOVE
    return tuple(line) if game.outcome(state, seat) == "won" else ()


def _by_beam(game: Game[Any], start: Any, seat: int, width: int, depth: int, rng: Stream) -> Attempt:
    """Keep only the most promising positions of each layer. A line is a chain of (move, earlier line)."""
    beam: list[tuple[Any, Any]] = [(start, None)]
    seen: set[Hashable] = set()
    for _ in range(depth):
        ranked: dict[Hashable, tuple[tuple[float, ...], Any, Any]] = {}
        for state, line in beam:
            children = list(game.successors(state))
            for move, child in children:
                if (ended := game.outcome(child, seat)) == "won":
                    return _unchained((move, line))
                # Shortcuts may choke on a subclass's positions, which then go unranked.
                with suppress(Exception):
                    if not ended and (key := game.search_key(child)) not in seen and key not in ranked:
                        owed = child[1].bit_count() if isinstance(game, Restricted) else 0
                        rank = owed, game.estimate(child), -game.evaluate(child, seat), rng.random()
                        if rank[1] < math.inf:
                            ranked[key] = rank, child, (move, line)
            yield len(children) + 1
        kept = sorted(ranked, key=lambda key: ranked[key][0])[:width]
        seen.update(kept)
        beam = [ranked[key][1:] for key in kept]
    return ()


def _unchained(line: Any) -> tuple[str, ...]:
    moves = []
    while line:
        move, line = line
        moves.append(move)
    return tuple(reversed(moves))
