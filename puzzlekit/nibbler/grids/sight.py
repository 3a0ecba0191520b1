"""What a seat can work out from its clues and the fruit in sight. Nothing here reads a solution."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .clues import Clue
from .fitting import Grids, fitting
from .lines import EMPTY, FRUITS, HAVING, HOLE, LINES, Patterns, agreeing, options, read, where


@dataclass
class Sight:
    """A board as its player sees it."""

    cells: str
    clues: Mapping[str, Clue]

    @cached_property
    def grids(self) -> Grids:
        return fitting(
            tuple(clue.patterns & agreeing(read(self.cells, line)) for line, clue in self.clues.items())
        )

    @property
    def forced(self) -> dict[int, str]:
        """The empty cells whose fruit is certain."""
        return {cell: fruit for cell, fruit in self.grids.forced.items() if self.cells[cell] == EMPTY}

    def best_guess(self, cell: int) -> tuple[float, str]:
        """A cell's likeliest fruit, after its chance."""
        grids = self.grids
        tally = grids.tallies[cell]
        return max(tally) / grids.count, FRUITS[tally.index(max(tally))]

    def crackers_for(self, line: str, cells: list[int] | None = None) -> tuple[int, int | None]:
        """The fewest crackers on a line's empty cells that are sure to settle them, and where the first goes.

        With `cells`, only those of the line need be settled.
        """
        empty = tuple(where(read(self.cells, line), EMPTY))
        wanted = empty if cells is None else tuple(map(LINES[line].index, cells))
        needed, place = _crackers(self.grids.lines[line], wanted, empty)
        return needed, None if place is None else LINES[line][place]

    def fillable(self) -> list[str]:
        return [line for line in LINES if HOLE not in read(self.cells, line)]


@lru_cache(maxsize=8192)
def _crackers(patterns: Patterns, wanted: tuple[int, ...], empty: tuple[int, ...]) -> tuple[int, int | None]:
    """Each cracker is chosen after seeing the last, and each shows the least helpful fruit."""
    fruits = options(patterns)
    if all(len(fruits[place]) == 1 for place in wanted):
        return 0, None
    tries = []
    for place in empty:
        if len(fruits[place]) > 1:
            after = [_crackers(patterns & HAVING[place][fruit], wanted, empty)[0] for fruit in fruits[place]]
            tries.append((1 + max(after), place not in wanted, sum(after) / len(after), place))
    needed, _, _, place = min(tries)
    return needed, place
