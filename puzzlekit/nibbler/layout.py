"""Where things lie on the scene. Cell A1 is at (FIRST, FIRST), with the clues above and to the left."""

from .lines import CELLS, COLUMNS, LINES, ROWS, SIZE

FIRST = 2
MIDDLE = FIRST + (SIZE - 1) / 2
CLUE_LENGTH = 2.6
#: The top and left edge of the scene.
EDGE = -1.28


def _along(distance: float) -> dict[str, tuple[float, float]]:
    return {
        line: (distance, FIRST + ROWS.index(line))
        if line in ROWS
        else (FIRST + COLUMNS.index(line), distance)
        for line in LINES
    }


#: The middle of each cell, and of each line's clue.
CENTRES = _along(0.12)
CENTRES.update({cell: (CENTRES[cell[1]][0], CENTRES[cell[0]][1]) for cell in CELLS})
#: The middle of each line, and the stand for a cart at its far end.
MIDDLES, STANDS = _along(MIDDLE), _along(FIRST + SIZE - 0.08)


def extent(line: str, length: float, breadth: float) -> tuple[float, float]:
    """The width and height of something that lies along a line."""
    return (length, breadth) if line in ROWS else (breadth, length)
