"""Counting won positions in place of lines of play, for puzzles in which the order of moves is nothing."""

import math
from collections import Counter
from collections.abc import Generator, Hashable, Sequence
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.shortcuts import for_proofs

from .graph import WON, Children, Graph, Search


class _Endings(Graph):
    linked = True

    def __init__(self, game: Game[Any], start: Any, seat: int, limit: int) -> None:
        super().__init__(game, start, seat, limit)
        self.won: set[Hashable] = set()

    def admits(self, state: Any) -> bool:
        return not self.tools.estimate or self.tools.estimate(state) < math.inf

    def link(self, source: int, children: Children, targets: list[int]) -> None:
        self.won.update(
            self.tools.key(child) for (_, child), to in zip(children, targets, strict=False) if to == ~WON
        )


def every_ending(game: Game[Any], start: Any, seat: int, limit: int) -> Search:
    """A shortest win, and how many different won positions can be reached by wins of any length."""
    graph, layer = _Endings(game, start, seat, limit), range(1)
    while layer:
        if not (yield from graph.expand(layer)):
            return graph.progress()
        layer = range(layer.stop, len(graph.kinds))
    return graph.solved()._replace(endings=len(graph.won))


def _mark(move: str) -> str:
    """A line between two squares is the same from either end."""
    return " ".join(sorted(words)) if len(words := move.split()) == 2 else move


def orders_of(game: Game[Any], start: Any, win: Sequence[str]) -> Generator[None, None, tuple[Hashable, int]]:
    """The key of the won position, and in how many orders these very moves lead there.

    That is 0 unless each move is like a pencil mark: made a second time, it is illegal or rubs itself out.
    """
    tools, end, marks = for_proofs(game), start, [_mark(move) for move in win]
    for move in win:
        before, end = end, game.apply(end, move)
        if marks.count(_mark(move)) > 1 or (move in game.moves(end) and game.apply(end, move) != before):
            return None, 0
    layer = Counter({(start, frozenset(marks)): 1})
    for _ in win:
        following: Counter[tuple[Any, frozenset[str]]] = Counter()
        for (state, left), ways in layer.items():
            for move in game.moves(state):
                if _mark(move) in left:
                    following[game.apply(state, move), left - {_mark(move)}] += ways
            yield
        layer = following
    key = tools.key(end)
    return key, sum(ways for (state, _), ways in layer.items() if tools.key(state) == key)
