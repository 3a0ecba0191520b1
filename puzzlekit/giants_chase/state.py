"""The game's vocabulary: squares, giants and states.

There is one object for each square and for each giant, so a search hashes and compares them at no cost.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn, TypeAlias

from puzzlekit.kit import brief

MAX_COLUMNS = 26
MAX_ROWS = 99

#: Columns to the east and rows to the north, clockwise from north.
STEPS = {
    "N": (0, 1),
    "NE": (1, 1),
    "E": (1, 0),
    "SE": (1, -1),
    "S": (0, -1),
    "SW": (-1, -1),
    "W": (-1, 0),
    "NW": (-1, 1),
}
LINES = {"straight": ("N", "E", "S", "W"), "diagonal": ("NE", "SE", "SW", "NW")}

#: A compass point, or a leap of so many columns east and rows north.
Direction: TypeAlias = str | tuple[int, int]

_BY_SIGNS = {signs: step for step, signs in STEPS.items()}


class Point(NamedTuple):
    """A place that need not be the centre of a square."""

    column: float
    row: float


class Square(str):
    """A square's name, such as "c2", that knows its `column` (3) and `row` (2)."""

    column: int
    row: int

    def step(self, direction: Direction) -> Square | None:
        """The next square that way, or None where no room could have one."""
        if isinstance(direction, str) and direction not in STEPS:
            raise ValueError(f"A direction is one of {' '.join(STEPS)} or a pair, not {brief(direction)}.")
        east, north = STEPS[direction] if isinstance(direction, str) else direction
        column, row = self.column + east, self.row + north
        return square_at(column, row) if 1 <= column <= MAX_COLUMNS and 1 <= row <= MAX_ROWS else None

    def towards(self, other: Square) -> str | None:
        """The step that closes in on another square along both axes, or None if this is it."""
        east, north = other.column - self.column, other.row - self.row
        return _BY_SIGNS.get(((east > 0) - (east < 0), (north > 0) - (north < 0)))

    def __reduce__(self) -> tuple[Any, ...]:
        return square_at, (self.column, self.row)


_SQUARES: dict[tuple[int, int], Square] = {}


def square_at(column: int, row: int) -> Square:
    if known := _SQUARES.get((column, row)):
        return known
    square = Square(f"{chr(ord('a') + column - 1)}{row}")
    square.column, square.row = column, row
    return _SQUARES.setdefault((column, row), square)


def square_named(name: object) -> Square:
    if isinstance(name, Square):
        return name
    match = re.fullmatch(r"\s*([a-z])\s*([1-9][0-9]?)\s*", name.lower()) if isinstance(name, str) else None
    if not match:
        raise ValueError(f"{brief(name)} is not a square. Squares are named as in chess, such as 'c2'.")
    return square_at(ord(match[1]) - ord("a") + 1, int(match[2]))


class Giant:
    """A giant's `square`, its `stance` ("straight" or "diagonal") and its `kind`."""

    __slots__ = ("kind", "square", "stance")
    square: Square
    stance: str
    kind: str

    def __new__(cls, square: str, stance: str, kind: str = "giant") -> Giant:
        if known := _GIANTS.get((square, stance, kind)):
            return known
        parts = square_named(square), stance, kind
        giant = super().__new__(cls)
        for name, value in zip(("square", "stance", "kind"), parts, strict=True):
            object.__setattr__(giant, name, value)
        return _GIANTS.setdefault(parts, giant)

    def at(self, square: str) -> Giant:
        """This giant on another square."""
        return _GIANTS.get((square, self.stance, self.kind)) or Giant(square, self.stance, self.kind)

    def turned(self) -> Giant:
        """This giant in its other stance."""
        turned = self.square, "straight" if self.stance == "diagonal" else "diagonal", self.kind
        return _GIANTS.get(turned) or Giant(*turned)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A giant never changes: use giant.at(square) or giant.turned().")

    def __reduce__(self) -> tuple[Any, ...]:
        return Giant, (self.square, self.stance, self.kind)

    def __repr__(self) -> str:
        return f"<{self.stance} {self.kind} on {self.square}>"


_GIANTS: dict[tuple[str, str, str], Giant] = {}

Giants: TypeAlias = Sequence[Giant]
#: Takes the giants and the player's square, and the step too if it asks. Gives the giants that there are
#: then.
Effect: TypeAlias = Callable[..., Giants]


class Phase(NamedTuple):
    """One effect at work."""

    effect: str
    before: tuple[Giant, ...]
    after: tuple[Giant, ...]
    escaping: bool


class State(NamedTuple):
    """A position. A giant that has captured the player stands on the player's square."""

    player: Square
    giants: tuple[Giant, ...]
    outcome: str | None = None


def captor(giants: Giants, player: Square) -> Giant | None:
    for giant in giants:
        if giant.square is player:
            return giant
    return None
