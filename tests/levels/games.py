"""A Sokoban with a state of its own, and a smaller game whose floor is a dot."""

from typing import NamedTuple

from traitlets import Int

import puzzlekit as pk
from tests.world.games import LEVELS

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
MARKS = {" ": "floor", "#": "wall", ".": "goal", "$": "box", "@": "player"}
MARKS |= {"*": "box on goal", "+": "player on goal"}


class Warehouse(NamedTuple):
    player: tuple
    boxes: tuple
    pushed: bool = False


def beyond(square, move):
    return square[0] + STEPS[move][0], square[1] + STEPS[move][1]


class Sokoban(pk.GridGame):
    designer = "Hiroyuki Imabayashi"
    level_legend = pk.Legend(MARKS, one="player", some=["box", "goal"])
    level_pack = LEVELS

    def start(self):
        return Warehouse(self.level_grid.one("player"), tuple(sorted(self.level_grid["box"])))

    @pk.rule
    def can_step(self, state, move):
        """You may step onto floor, and push one box if there is empty floor behind it."""
        square = beyond(state.player, move)
        if square in state.boxes:
            square = beyond(square, move)
        return square in self.level_grid.without("wall") and square not in state.boxes

    def moves(self, state):
        return [move for move in STEPS if self.can_step(state, move)]

    def apply(self, state, move):
        square = beyond(state.player, move)
        boxes = tuple(beyond(box, move) if box == square else box for box in state.boxes)
        return Warehouse(square, boxes, state.pushed or square in state.boxes)

    def outcome(self, state):
        """A level that starts with every box on a goal still takes a push."""
        return "won" if state.pushed and self.level_grid["goal"].issuperset(state.boxes) else None

    def search_key(self, state):
        return (
            state.player,
            frozenset(state.boxes),
            state.pushed,
        )  # To the solver, one box is as good as another.

    def estimate(self, state):
        """A box in a corner never moves again, so the solver need look no further."""
        walls, astray = self.level_grid["wall"], set(state.boxes) - self.level_grid["goal"]
        sides = [{move for move in STEPS if beyond(box, move) in walls} for box in astray]
        return float("inf") if any(side & {"N", "S"} and side & {"E", "W"} for side in sides) else len(astray)


class Dotted(Sokoban):
    level_legend = pk.Legend(
        {".": "floor", "#": "wall", "o": "goal", "B": "box", "@": "player", "O": "box on goal"}, one="player"
    )
    level_packs = {
        "Cellar": "Steps\n@Bo\n\nSlope\n@.Bo\nstrength: 2\nusing: E, W\n\nstrength 3\n@B.o",
        "Attic": "@B..o\n.....",
    }
    strength = Int(1, min=1, max=5)


def marked(marks, **members):
    """A game that has only levels, in these marks."""
    legend = pk.Legend({".": "floor", "#": "wall", "@": "player", **marks}, one="player")
    return type("Marked", (pk.GridGame,), {"level_legend": legend, "level_pack": "Start\n@.", **members})
