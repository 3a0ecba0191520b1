"""Where things lie on the scene. Cell A1 is at (FIRST, FIRST), with the clues above and to the left."""

from functools import cache

from puzzlekit.nibbler.grids.lines import COLUMNS, LINES, ROWS, SIZE

FIRST = 2
MIDDLE = FIRST + (SIZE - 1) / 2
CLUE_LENGTH = 2.6
#: The top and left edge of the scene.
EDGE = -1.28
_CLUE = 0.12
_CART = FIRST + SIZE - 0.08


def _along(line: str, distance: float) -> tuple[float, float]:
    return (distance, FIRST + ROWS.index(line)) if line in ROWS else (FIRST + COLUMNS.index(line), distance)


@cache
def centre(target: str) -> tuple[float, float]:
    """The middle of a cell, or of a line's clue."""
    if target in LINES:
        return _along(target, _CLUE)
    return FIRST + COLUMNS.index(target[1]), FIRST + ROWS.index(target[0])


def middle(line: str) -> tuple[float, float]:
    return _along(line, MIDDLE)


@cache
def cart_stand(line: str) -> tuple[float, float]:
    return _along(line, _CART)


def extent(line: str, length: float, breadth: float) -> tuple[float, float]:
    """The width and height of something that lies along a line."""
    return (length, breadth) if line in ROWS else (breadth, length)
