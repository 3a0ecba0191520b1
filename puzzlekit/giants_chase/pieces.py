"""The game's words: squares, giants and states.

There is one object for each square and for each giant, so a search hashes and compares them at no cost.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, NamedTuple, NoReturn, TypeAlias

from puzzlekit import kit

MAX_COLUMNS = 26
MAX_ROWS = 99

#: The four lines of each stance.
LINES = {"straight": kit.STRAIGHT, "diagonal": kit.DIAGONAL}

#: A compass point, or a leap of so many columns east and rows north.
Direction: TypeAlias = str | tuple[int, int]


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
        east, north = offset(direction)
        column, row = self.column + east, self.row + north
        return square_at(column, row) if 1 <= column <= MAX_COLUMNS and 1 <= row <= MAX_ROWS else None

    def towards(self, other: Square) -> str | None:
        """The step that closes in on another square along both axes, or None if this is it."""
        east, south = other.column - self.column, self.row - other.row
        return kit.towards((0, 0), ((east > 0) - (east < 0), (south > 0) - (south < 0)))

    def __reduce__(self) -> tuple[Any, ...]:
        return square_at, (self.column, self.row)


def offset(direction: Direction, times: int = 1) -> tuple[int, int]:
    """Columns east and rows north. Rows count upwards here, as in chess, and downwards in the kit."""
    east, rows = kit.step((0, 0), direction, times)
    return east, -rows if isinstance(direction, str) else rows


@cache
def square_at(column: int, row: int) -> Square:
    square = Square(f"{chr(ord('a') + column - 1)}{row}")
    square.column, square.row = column, row
    return square


def square_named(name: object) -> Square:
    match = re.fullmatch(r"\s*([a-z])\s*([1-9][0-9]?)\s*", name.lower()) if isinstance(name, str) else None
    if not match:
        raise ValueError(f"{kit.brief(name)} is not a square. Squares are named as in chess, such as 'c2'.")
    return square_at(ord(match[1]) - ord("a") + 1, int(match[2]))


class Giant:
    """A giant's `square`, its `stance` ("straight" or "diagonal") and its `kind`."""

    __slots__ = ("kind", "square", "stance")
    square: Square
    stance: str
    kind: str

    def __new__(cls, square: str, stance: str, kind: str = "giant") -> Giant:
        return _giant(square_named(square), stance, kind)

    def at(self, square: str) -> Giant:
        """This giant on another square."""
        return _giant(square if type(square) is Square else square_named(square), self.stance, self.kind)

    def turned(self) -> Giant:
        """This giant in its other stance."""
        return _giant(self.square, "straight" if self.stance == "diagonal" else "diagonal", self.kind)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A giant never changes: use giant.at(square) or giant.turned().")

    def __reduce__(self) -> tuple[Any, ...]:
        return Giant, (self.square, self.stance, self.kind)

    def __str__(self) -> str:
        return f"{self.stance} {self.kind} on {self.square}"

    def __repr__(self) -> str:
        return f"<{self}>"


@cache
def _giant(square: Square, stance: str, kind: str) -> Giant:
    giant = object.__new__(Giant)
    for name, value in (("square", square), ("stance", stance), ("kind", kind)):
        object.__setattr__(giant, name, value)
    return giant


Giants: TypeAlias = Annotated[Sequence[Giant], "checked as each effect is undergone"]
#: Takes the giants and the player's square, and `step` too if it asks. Gives the giants that are then there.
Effect: TypeAlias = Callable[..., Giants]
#: Anything that can be put in order.
Weight: TypeAlias = float | str | tuple | list  # type: ignore[type-arg]


@kit.quick_replace
class State(NamedTuple):
    """A position. A giant that has captured the player stands on the player's square.

    `arrived` says that the player has just lasted through the wait on a goal square.
    """

    player: Square
    giants: tuple[Giant, ...]
    arrived: bool = False


def giant_on(square: Square, giants: Giants) -> Giant | None:
    for giant in giants:
        if giant.square == square:
            return giant
    return None
