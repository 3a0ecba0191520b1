"""The board's cells and lines, and sets of ways to fill a line.

A *pattern* is one of the 90 ways to fill a line, such as "122331". A set of patterns is an int with a bit for
each, at the pattern's value in base 3, so that those which start alike lie side by side.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations
from typing import TypeAlias

Patterns: TypeAlias = int

SIZE = 6
FRUITS = "123"
EMPTY, GEM, HOLE = ".", "*", "#"
#: What fills a cell.
PIECES = FRUITS + GEM

ROWS, COLUMNS = "ABCDEF", "123456"
CELLS = tuple(row + column for row in ROWS for column in COLUMNS)
INDEX = {name: cell for cell, name in enumerate(CELLS)}
#: Each line's cells, rows first. Clues are kept in this order.
LINES = {line: tuple(cell for cell, name in enumerate(CELLS) if line in name) for line in ROWS + COLUMNS}
_SLICES = {line: slice(cells[0], cells[-1] + 1, cells[1] - cells[0]) for line, cells in LINES.items()}

_BASE_3 = str.maketrans(FRUITS, "012")
BIT = {
    pattern: 1 << int(pattern.translate(_BASE_3), 3)
    for pattern in sorted({"".join(order) for order in permutations(FRUITS * 2)})
}
_PATTERN = {bit: pattern for pattern, bit in BIT.items()}
EVERY: Patterns = sum(BIT.values())
#: HAVING[place][fruit]: the patterns with that fruit at that place.
HAVING = tuple(
    {fruit: sum(bit for pattern, bit in BIT.items() if pattern[place] == fruit) for fruit in FRUITS}
    for place in range(SIZE)
)
#: AMONG[place][fruits]: the patterns with any of those fruits there.
AMONG = tuple(
    {fruits: sum(having[f] for f in fruits) for fruits in ("", "1", "2", "3", "12", "13", "23", "123")}
    for having in HAVING
)


def read(grid: str, line: str) -> str:
    """One line of a grid of 36 characters, from the top or left."""
    return grid[_SLICES[line]]


def title(line: str) -> str:
    return f"row {line}" if line in ROWS else f"column {line}"


def heading(line: str) -> str:
    """The title, to start a sentence."""
    return f"Row {line}" if line in ROWS else f"Column {line}"


def cells_of(lines: Iterable[str]) -> set[int]:
    return {cell for line in lines for cell in LINES[line]}


def where(grid: str, wanted: str) -> list[int]:
    """The cells that hold any of the `wanted` characters."""
    return [cell for cell, held in enumerate(grid) if held in wanted]


def put(grid: str, cells: Iterable[int], held: str) -> str:
    changed = list(grid)
    for cell in cells:
        changed[cell] = held
    return "".join(changed)


def is_full(grid: str, line: str) -> bool:
    held = read(grid, line)
    return EMPTY not in held and HOLE not in held


def is_open(grid: str, line: str) -> bool:
    """Whether the line is not full, and could be."""
    held = read(grid, line)
    return EMPTY in held and HOLE not in held


def members(patterns: Patterns) -> Iterator[str]:
    while patterns:
        lowest = patterns & -patterns
        yield _PATTERN[lowest]
        patterns ^= lowest


@lru_cache(maxsize=4096)
def agreeing(held: str) -> Patterns:
    """The patterns that agree with the fruit in a line. A gem or a hole may lie over any fruit."""
    patterns = EVERY
    for having, fruit in zip(HAVING, held, strict=True):
        patterns &= having.get(fruit, EVERY)
    return patterns


@lru_cache(maxsize=8192)
def options(patterns: Patterns) -> tuple[str, ...]:
    """For each place, the fruits that some pattern has there."""
    return tuple(
        "1" * bool(patterns & at["1"]) + "2" * bool(patterns & at["2"]) + "3" * bool(patterns & at["3"])
        for at in HAVING
    )
