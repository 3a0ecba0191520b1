"""The board's cells and lines. A grid is 36 characters, row A first.

A cell's name spells its two lines, so `for line in "B3"` gives row B and then column 3.
"""

from collections.abc import Iterable

SIZE = 6
FRUITS = "123"
EMPTY, GEM, HOLE = ".", "*", "#"
#: What fills a cell.
PIECES = FRUITS + GEM

ROWS, COLUMNS = "ABCDEF", "123456"
CELLS = tuple(row + column for row in ROWS for column in COLUMNS)
INDEX = {cell: index for index, cell in enumerate(CELLS)}
NO_FRUIT = EMPTY * len(CELLS)
#: Each line's cells, rows first. Clues are kept in this order.
LINES = {line: tuple(cell for cell in CELLS if line in cell) for line in ROWS + COLUMNS}
_SLICES = {row: slice(SIZE * i, SIZE * (i + 1)) for i, row in enumerate(ROWS)}
_SLICES |= {column: slice(i, None, SIZE) for i, column in enumerate(COLUMNS)}


def read(grid: str, line: str) -> str:
    """One line of a grid, from the top or left."""
    return grid[_SLICES[line]]


def where(grid: str, wanted: str) -> list[str]:
    """The cells that hold any of the `wanted` characters."""
    return [cell for cell, held in zip(CELLS, grid, strict=True) if held in wanted]


def put(grid: str, cells: Iterable[str], held: str) -> str:
    changed = list(grid)
    for cell in cells:
        changed[INDEX[cell]] = held
    return "".join(changed)


def cells_of(lines: Iterable[str]) -> list[str]:
    return sorted({cell for line in lines for cell in LINES[line]})


def is_full(grid: str, line: str) -> bool:
    held = read(grid, line)
    return EMPTY not in held and HOLE not in held


def is_open(grid: str, line: str) -> bool:
    """Whether the line is not full, and could be."""
    held = read(grid, line)
    return EMPTY in held and HOLE not in held


def title(line: str) -> str:
    return f"row {line}" if line in ROWS else f"column {line}"


def heading(line: str) -> str:
    """The title, to start a sentence."""
    return f"Row {line}" if line in ROWS else f"Column {line}"
