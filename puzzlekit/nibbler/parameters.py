"""The numbers that both generations let a designer change."""

from collections.abc import Mapping
from typing import Any

from traitlets import Enum, Float, Int

from puzzlekit.kit import Game

from .state import State
from .theme import THEMES

#: The designer's four levels of difficulty.
LEVELS: dict[int, dict[str, Any]] = {
    1: {"gem_chance": 0.0, "booch_removes": "nothing", "crackers": 10, "actions": 10},
    2: {"gem_chance": 0.1, "booch_removes": "one", "crackers": 9, "actions": 9},
    3: {"gem_chance": 0.2, "booch_removes": "all", "crackers": 8, "actions": 8},
    4: {"gem_chance": 0.3, "booch_removes": "all", "crackers": 7, "actions": 7},
}


def _weight(kind: str, default: float) -> Any:
    told = f"How readily a {kind!r} clue is dealt, against the other kinds that are true of a line."
    return Float(default, min=0, max=100, help=told).tag(
        group="Clue weights", label=f"“{kind.capitalize()}” clues"
    )


class Parameters(Game[State]):
    """A level supplies the defaults of the four that follow it."""

    level = Int(1, min=1, max=len(LEVELS), help="Difficulty: sets the next four.").tag(level=True)
    crackers = Int(10, min=0, max=99, help="Crackers that each player has for the whole game.")
    actions = Int(10, min=1, max=36, help="Placements that a board takes under one solution.").tag(
        label="Actions per deal"
    )
    gem_chance = Float(0.0, min=0, max=1, help="The chance of a new gem, for each line just filled.")
    booch_removes = Enum(
        ["nothing", "one", "all"], "nothing", help="How many of a board's fruits and gems a booch removes."
    ).tag(label="A wrong fruit removes")
    players = Int(1, min=1, max=6, help="Seats, each with its own board.").tag(level=True)
    theme = Enum(list(THEMES), "foraging", help="The craft: its pictures and words.").tag(display=True)

    mirror_weight = _weight("mirror", 14)
    repeat_weight = _weight("repeat", 80)
    pairs_weight = _weight("pairs", 80)
    lonely_weight = _weight("lonely", 4)
    apart_weight = _weight("apart", 3)
    before_weight = _weight("before", 18)
    next_weight = _weight("next", 9)
    never_weight = _weight("never", 2)
    between_weight = _weight("between", 1)

    def level_defaults(self) -> Mapping[str, Any]:
        return LEVELS[self.level]
