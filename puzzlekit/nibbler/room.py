"""The searches behind a reshuffle: solutions with room for a board's fruit, and cells to leave empty.

Saves depend on the order in which these use their luck.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import accumulate, islice, product
from random import Random
from typing import TypeAlias

from .grids import FULL_LOAD, LOAD, draw_agreeing
from .lines import FRUITS, GEM, HOLE, NO_FRUIT, ROWS, SIZE, read

#: For each fruit, the cells where it may go.
Homes: TypeAlias = Mapping[str, list[str]]

_EACH_FRUIT = 2 * SIZE
_PLAIN_DRAWS = 150
_ROOMY_DRAWS = 50_000
_SCATTERS = 8
#: Enough to count every grid.
_BITS = 30
_ALL_BITS = (1 << _BITS) - 1


def solutions_to_try(cells: str, rng: Random) -> Iterator[str]:
    """Even draws from sets that hold every solution with room, so the first that has room is even too."""
    for _ in range(_PLAIN_DRAWS):
        yield draw_agreeing(NO_FRUIT, rng)
    yield from islice(roomy_solutions(cells, rng), _ROOMY_DRAWS)


def find_gaps(homes: Homes, spare: Mapping[str, int], lines: list[str], rng: Random) -> list[str] | None:
    """Cells to leave empty: `spare` of each fruit's homes, with one on each of `lines`. None if none do."""
    for attempt in range(_SCATTERS):
        homes = {fruit: sorted(cells, key=lambda _: rng.random()) for fruit, cells in homes.items()}
        gaps = [cell for fruit, cells in homes.items() for cell in cells[: spare[fruit]]]
        if set(lines) <= set("".join(gaps)):
            return gaps
        if not attempt and (needed := _touching(tuple(lines), homes, spare, set())) is None:
            return None
    homes = {fruit: sorted(cells, key=lambda c: c not in (needed or ())) for fruit, cells in homes.items()}
    return [cell for fruit, cells in homes.items() for cell in cells[: spare[fruit]]]


def _touching(
    lines: tuple[str, ...], homes: Homes, spare: Mapping[str, int], failed: set[object]
) -> list[str] | None:
    """A few cells that touch all of `lines`, with no more than `spare` from each fruit's homes."""
    if not lines:
        return []
    rows, key = sum(line in ROWS for line in lines), (lines, *spare.values())
    if max(rows, len(lines) - rows) > sum(spare.values()) or key in failed:
        return None
    for fruit, cells in homes.items():
        for cell in cells:
            if spare[fruit] and lines[0] in cell:
                others = tuple(line for line in lines if line not in cell)
                if (rest := _touching(others, homes, {**spare, fruit: spare[fruit] - 1}, failed)) is not None:
                    return [cell, *rest]
    failed.add(key)
    return None


class _Half:
    """Every way to fill three rows, by its load and by the fruit that their holes and gems bury.

    A tally counts ways in one long number, with `_BITS` bits for each amount of buried fruit. So shifting a
    tally buries more, and the product of two counts the ways to put both together.
    """

    def __init__(self, cells: str, names: str) -> None:
        rows = [[i for i, held in enumerate(read(cells, row)) if held in GEM + HOLE] for row in names]
        self.covered = sum(map(len, rows))
        self._first, second, third = (
            [(row, load, _place([row[i] for i in covered])) for row, load in LOAD.items()] for covered in rows
        )
        self._rest: dict[tuple[int, int], list[str]] = defaultdict(list)
        pairs: dict[int, int] = defaultdict(int)
        for (one, load, place), (other, more, further) in product(second, third):
            self._rest[load + more, place + further].append(one + other)
            pairs[load + more] += 1 << place + further
        self.tallies: dict[int, int] = defaultdict(int)
        for _, load, place in self._first:
            for more, tally in pairs.items():
                self.tallies[load + more] += tally << place
        amounts = product(range(SIZE + 1), repeat=2)
        #: Each amount of buried fruit, in a fixed order.
        self._places = [_place_of(a, b) for a, b in sorted(amounts, key=lambda two: (-sum(two), two[1]))]

    def sizes(self, load: int) -> dict[int, int]:
        tally = self.tallies[load]
        return {place: size for place in self._places if (size := tally >> place & _ALL_BITS)}

    def way(self, load: int, place: int, number: int) -> str:
        for row, own, buried in self._first:
            rest = self._rest.get((load - own, place - buried), ())
            if number < len(rest):
                return row + rest[number]
            number -= len(rest)
        raise IndexError(number)


def _place_of(first: int, second: int) -> int:
    """Where a tally counts these amounts of the first two fruits. The third makes up the rest."""
    return _BITS * (first + (_EACH_FRUIT + 1) * second)


def _place(buried: list[str]) -> int:
    return _place_of(buried.count(FRUITS[0]), buried.count(FRUITS[1]))


def roomy_solutions(cells: str, rng: Random) -> Iterator[str]:
    """Even draws from the grids whose holes and gems leave enough cells of each fruit.

    On a crowded board these can be a handful among millions. Half grids are sorted by load and by the fruit
    that they bury, which is all that decides whether two of them go together.
    """
    upper, lower = _Half(cells, ROWS[: SIZE // 2]), _Half(cells, ROWS[SIZE // 2 :])
    most = [_EACH_FRUIT - cells.count(fruit) for fruit in FRUITS]
    roomy = sum(
        _ALL_BITS << _place_of(a, b)
        for a, b in product(range(most[0] + 1), range(most[1] + 1))
        if upper.covered + lower.covered - a - b <= most[2]
    )

    def fitting(tally: int) -> int:
        """The sum of a tally's roomy counts, found as one casts out nines."""
        return (tally & roomy) % _ALL_BITS

    loads = sorted(load for load in upper.tallies if FULL_LOAD - load in lower.tallies)
    grids = (fitting(upper.tallies[load] * lower.tallies[FULL_LOAD - load]) for load in loads)
    totals = [0, *accumulate(grids)]

    @cache
    def kinds(load: int) -> tuple[dict[int, int], dict[int, int], dict[int, int]]:
        above, below = upper.sizes(load), lower.tallies[FULL_LOAD - load]
        weights = {place: size * fitting(below << place) for place, size in above.items()}
        return above, lower.sizes(FULL_LOAD - load), weights

    while True:
        number = rng.randrange(totals[-1])
        load = loads[index := bisect_right(totals, number) - 1]
        above, below, weights = kinds(load)
        top = _picked(weights, number - totals[index])
        partners = {place: size for place, size in below.items() if roomy >> top + place & 1}
        bottom = _picked(partners, rng.randrange(sum(partners.values())))
        begun = upper.way(load, top, rng.randrange(above[top]))
        yield begun + lower.way(FULL_LOAD - load, bottom, rng.randrange(below[bottom]))


def _picked(weights: dict[int, int], number: int) -> int:
    return list(weights)[bisect_right(list(accumulate(weights.values())), number)]
