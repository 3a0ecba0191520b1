"""Counting won positions in place of lines of play, for puzzles in which the order of moves is nothing."""

import math
from collections.abc import Hashable, Sequence
from itertools import combinations
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.shortcuts import for_proofs

from .graph import WON, Children, Graph, Search

_MOVES_SWAPPED = 8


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


def order_is_free(game: Game[Any], state: Any, win: Sequence[str]) -> bool:
    """Whether the win makes each move once, and along it two moves give the same in either order."""
    tools = for_proofs(game)
    if len(set(win)) < len(win):
        return False
    for move in win:
        first = dict(tools.successors(state))
        second = {each: dict(tools.successors(first[each])) for each in list(first)[:_MOVES_SWAPPED]}
        for a, b in combinations(second, 2):
            if b in second[a] and a in second[b] and tools.key(second[a][b]) != tools.key(second[b][a]):
                return False
        state = first[move]
    return True
