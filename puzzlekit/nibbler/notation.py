"""Moves: their one spelling, and the ways that people type them."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from puzzlekit.kit import MAX_MOVE, brief

from .lines import CELLS, COLUMNS, FRUITS, LINES
from .theme import Theme

#: A `spot` is a cell either way round, as B3 or 3B. None follows a fruit, or "b3 c" could be a banana on 3C.
PLACING = {
    "place {spot} {fruit}": ("{place} {spot} {fruit}",),
    "place {cell} {fruit}": ("{place} {fruit} {cell}",),
    "cracker {spot}": ("{place} {cracker} {spot}", "{place} {spot} {cracker}"),
}
CARTING = {
    "cart {line}": ("{place} {cart} {line}", "{line} {cart}"),
    "uncart {line}": ("un {cart} {line}", "{remove} {cart} {line}", "{remove} {line}"),
    "lock": (),
}
FILLERS = ["a", "an", "the", "my", "is", "on", "at", "in", "into", "to", "off", "from", "back", "use", "set"]
FILLERS += ["board", "cell", "row", "column", "col", "fruit"]
WELL_SPELT = re.compile(r"([1-6]: )?(place [A-F][1-6] [1-3]|cracker [A-F][1-6]|(un)?cart [A-F1-6]|lock)")


class Move(NamedTuple):
    """The parts of a move such as "2: place B3 1". A player alone leaves out the seat."""

    seat: int
    verb: str
    #: A cell, a line, or nothing.
    target: str = ""
    fruit: str = ""

    def spelt(self, players: int) -> str:
        words = " ".join(filter(None, [self.verb, self.target, self.fruit]))
        return f"{self.seat}: {words}" if players > 1 else words


@lru_cache(maxsize=2048)
def parts_of(move: str) -> Move:
    seat, _, words = move.partition(": ")
    return Move(int(seat), *words.split(" ", 2)) if seat.isdecimal() else Move(1, *move.split(" ", 2))


@cache
def placements(seat: int, players: int) -> dict[str, tuple[str, ...]]:
    """For each cell, the three fruits' moves and then the cracker's."""
    tools = [*(("place", fruit) for fruit in FRUITS), ("cracker", "")]
    return {cell: tuple(Move(seat, verb, cell, f).spelt(players) for verb, f in tools) for cell in CELLS}


def slot_words(theme: Theme, basket: int) -> dict[str, Mapping[str, str]]:
    """What may be typed for each slot of the patterns, on a board with this basket."""
    fruits = zip(FRUITS, theme.fruits_in(basket), strict=True)
    return {
        "cell": {cell: cell for cell in CELLS},
        "spot": {word: cell for cell in CELLS for word in (cell, cell[::-1])},
        "line": {line: line for line in LINES} | {f"col{column}": column for column in COLUMNS},
        "fruit": {
            word: number
            for number, fruit in fruits
            for word in (number, f"{theme.fruit} {number}", fruit.name, fruit.plural, fruit.initial)
        },
        "place": dict.fromkeys(["", "place", "put", "play"], ""),
        "cracker": dict.fromkeys(["cracker", theme.cracker, "hint", "h"], ""),
        "cart": dict.fromkeys(["cart", theme.cart], ""),
        "remove": dict.fromkeys(["remove", "take"], ""),
    }


def why_unread(typed: object, examples: str, fruits: str) -> str:
    """Why a text is no move. `fruits` says which there are."""
    for row, column in re.findall(r"\b([A-OQ-Z])(\d)\b", str(typed)[:MAX_MOVE].upper()):
        if row + column not in CELLS:
            return f"There is no cell {row}{column}. Rows are A to F, and columns 1 to 6."
    return f"{brief(typed)} is not a move. Moves look like {examples}. {fruits}"
