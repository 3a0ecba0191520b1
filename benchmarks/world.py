"""A world's Sokoban beside one written by hand, and the cost of a turn as the board grows.

With `RUSH_HOUR` set to a file of boards, the cookbook's cars are also checked against a plain search. Each
line of that file is six rows of six, with a letter for each car.
"""

import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import puzzlekit as pk
from puzzlekit._lab.solver.searches import breadth_first
from puzzlekit._lab.steps import Work
from tests.world.games import Cars, Sokoban
from tests.world.plain_cars import as_room, fewest_moves

from . import Ratio

_STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_LEVELS = (7, 10, 11, 12)


class Warehouse(NamedTuple):
    player: tuple[int, int]
    boxes: frozenset[tuple[int, int]]


class ByHand(pk.GridGame[Warehouse]):
    level_legend = Sokoban.level_legend
    level_pack = Sokoban().level_pack

    @pk.table
    def floor(self) -> frozenset[tuple[int, int]]:
        return frozenset(self.level_grid.without("wall"))

    @pk.table
    def goals(self) -> frozenset[tuple[int, int]]:
        return frozenset(self.level_grid["goal"])

    def start(self, seed: int | None = None) -> Warehouse:
        return Warehouse(self.level_grid.one("player"), frozenset(self.level_grid["box"]))

    def moves(self, state: Warehouse) -> list[str]:
        (x, y), boxes, legal = state.player, state.boxes, []
        for move, (dx, dy) in _STEPS.items():
            square = x + dx, y + dy
            if square in boxes:
                square = x + 2 * dx, y + 2 * dy
            if square in self.floor and square not in boxes:
                legal.append(move)
        return legal

    def apply(self, state: Warehouse, move: str) -> Warehouse:
        (x, y), boxes, (dx, dy) = state.player, state.boxes, _STEPS[move]
        square = x + dx, y + dy
        return Warehouse(square, boxes - {square} | {(x + 2 * dx, y + 2 * dy)} if square in boxes else boxes)

    def outcome(self, state: Warehouse) -> str | None:
        return "won" if state.boxes <= self.goals else None


def _timed(work: Callable[..., Any], *given: Any) -> tuple[float, Any]:
    began = time.process_time()
    answer = work(*given)
    return time.process_time() - began, answer


def _search(cls: Any) -> list[tuple[int, int]]:
    """The solver's plain search, since for a world `solve` also spends time on looking for any win."""
    games = [cls(level=level) for level in _LEVELS]
    found = [Work(breadth_first(game, game.start(0), 1, 1_000_000, count=False)) for game in games]
    for work in found:
        list(work)
    return [(len(work.latest.moves), work.latest.states) for work in found]


def _walk(game: Any) -> None:
    state = game.position(player=(game.level_grid.columns // 2, game.level_grid.rows // 2))
    for _ in range(10_000):
        for move in "EW":
            state = game.apply(state, move)


def _open_room(side: int) -> Any:
    return Sokoban(room="\n".join(["@$." + "-" * (side - 3), *["-" * side] * (side - 1)]))


def measure() -> Iterator[Ratio]:
    runs = [(_timed(_search, Sokoban), _timed(_search, ByHand)) for _ in range(3)]
    (ours, found), (theirs, expected) = (min(each) for each in zip(*runs, strict=True))
    assert found == expected, (found, expected)
    positions = sum(states for _, states in found)
    detail = f"{positions / ours:,.0f} and {positions / theirs:,.0f} positions a second"
    yield Ratio("Sokoban searched: world / by hand, speed", theirs / ours, detail, at_least=1)

    seconds = {side: min(_timed(_walk, _open_room(side))[0] for _ in range(3)) for side in (8, 64)}
    detail = f"{seconds[64] * 50:.1f} and {seconds[8] * 50:.1f} µs a move"
    yield Ratio("a move on 64 by 64 / on 8 by 8, time", seconds[64] / seconds[8], detail, at_most=2)

    if path := os.environ.get("RUSH_HOUR"):
        boards = Path(path).read_text("utf-8").split()
        same = sum(pk.solve(Cars(room=as_room(each))).shortest == fewest_moves(each) for each in boards)
        name = "cars: share of shortest wins that equal a plain search's"
        yield Ratio(name, same / len(boards), f"{same} of {len(boards)} boards", at_least=1)
