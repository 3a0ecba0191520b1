"""Levels won in a fixed time: `shortest=False` on a world game, against a plain search.

    python -m benchmarks.guidance microban.xsb [seconds]

With no file, only the two cookbook games are measured, on large rooms that are dealt from a seed.
"""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import puzzlekit as pk
from puzzlekit._lab.solver.searches import breadth_first
from puzzlekit._lab.solver.solve import MAX_STATES, search
from puzzlekit._lab.steps import Work, finish
from tests.levels import games as by_hand
from tests.world import games as worlds

from . import Ratio

_ROOMS = 16
_ROOM_SECONDS = 1.0


class Plain(by_hand.Sokoban):
    """Written by hand, with no estimate. Its boxes are kept in order, so it needs no search key."""

    search_key, estimate = pk.Game.search_key, pk.Game.estimate

    def apply(self, state: Any, move: str) -> Any:
        square = by_hand.beyond(state.player, move)
        if square not in state.boxes:
            return by_hand.Warehouse(square, state.boxes, state.pushed)
        boxes = (by_hand.beyond(box, move) if box == square else box for box in state.boxes)
        return by_hand.Warehouse(square, tuple(sorted(boxes)), True)


def _lost_levels(games: Sequence[Any], seconds: float, guided: bool) -> list[int]:
    """The numbers of the levels that are not won in that much processor time each."""
    lost = []
    for number, given in enumerate(games, 1):
        game = given.replace()
        start = game.start(0)
        steps = (
            search(game, start, shortest=False)
            if guided
            else breadth_first(game, start, 1, MAX_STATES, False)
        )
        if finish(Work(steps).until(seconds)).status != "solved":
            lost.append(number)
    return lost


def _gain(name: str, guided: Sequence[Any], plain: Sequence[Any], seconds: float, target: float) -> Ratio:
    missed = _lost_levels(guided, seconds, True)
    ours, theirs = len(guided) - len(missed), len(plain) - len(_lost_levels(plain, seconds, False))
    detail = f"{ours} and {theirs} of {len(plain)}, in {seconds:g} s each; not won: {missed}"
    return Ratio(f"{name}: levels won, guided / plain", ours / max(theirs, 1), detail, at_least=target)


def _rooms(game: Any, side: int, things: str, ground: str) -> list[Any]:
    """The player starts at the top left, and the exit is at the bottom right. Not every room can be won."""
    rooms = []
    for rng in map(Random, range(_ROOMS)):
        marks = [*things, *ground * (side * side - len(things) - 2)]
        rng.shuffle(marks)
        text = "".join(["@", *marks, "E"])
        rooms.append(game(room="\n".join(text[row : row + side] for row in range(0, len(text), side))))
    return rooms


def measure(path: str = os.environ.get("MICROBAN", ""), seconds: float = 5) -> Iterator[Ratio]:
    for game, side, things, ground in (
        (worlds.Frost, 12, "#" * 14 + "~" * 30 + "c" * 10 + "kkDDM", "."),
        (worlds.Mine, 8, "#" * 4 + "O" * 8 + "*" * 6, "x"),
    ):
        rooms = _rooms(game, side, things, ground)
        yield _gain(game.__name__, rooms, rooms, _ROOM_SECONDS, 1)
    if path:
        text = Path(path).read_text("utf-8")
        packs = [cls(level_pack=text) for cls in (worlds.Sokoban, Plain)]
        guided, plain = ([game.replace(level=n + 1) for n in range(len(game.level_pack))] for game in packs)
        yield _gain("Microban", guided, plain, seconds, 1.5)


if __name__ == "__main__":
    for ratio in measure(*sys.argv[1:2], *map(float, sys.argv[2:3])):
        print(ratio, flush=True)
