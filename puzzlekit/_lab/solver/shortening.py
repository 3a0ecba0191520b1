"""Making a win shorter, by the shortest way through the positions around it."""

from collections.abc import Generator
from typing import Any

from puzzlekit._core.contract.game import Game

from .graph import check_win

#: How many moves are tried in one round, besides those along the win itself.
_MOVES_TRIED = 12_000
_ROUNDS = 4


def shortened(
    game: Game[Any], start: Any, seat: int, win: tuple[str, ...]
) -> Generator[None, None, tuple[str, ...]]:
    """A win that is no longer, and has been replayed."""
    for _ in range(_ROUNDS):
        ways = yield from _around(game, start, seat, win)
        if len(shorter := _shortest(game, start, seat, ways)) >= len(win):
            break
        win = shorter
    check_win(game, start, seat, win)
    return win


def _around(
    game: Game[Any], state: Any, seat: int, win: tuple[str, ...]
) -> Generator[None, None, dict[Any, list[tuple[str, Any]]]]:
    """The moves of each position of the win, and of as many as there is time for, nearest first."""
    queue = [state]
    for move in win[:-1]:
        queue.append(state := game.apply(state, move))
    ways: dict[Any, list[tuple[str, Any]]] = {}
    tried = 0
    for number, state in enumerate(queue):
        if number >= len(win) and tried > _MOVES_TRIED:
            break
        if state not in ways and not game.outcome(state, seat):
            children = ways[state] = list(game.successors(state))
            queue += [child for _, child in children]
            tried += len(children)
            yield
    return ways


def _shortest(
    game: Game[Any], start: Any, seat: int, ways: dict[Any, list[tuple[str, Any]]]
) -> tuple[str, ...]:
    queue, came = [start], {start: (start, "")}
    for state in queue:
        if state not in ways and game.outcome(state, seat) == "won":
            break
        for move, child in ways.get(state, ()):
            if child not in came:
                came[child] = state, move
                queue.append(child)
    moves = []
    while state != start:
        state, move = came[state]
        moves.append(move)
    return tuple(reversed(moves))
