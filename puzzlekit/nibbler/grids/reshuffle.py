"""A harvest reset: a new solution with room for the fruit, and where that fruit goes."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, islice, product
from random import Random

from .fitting import FULL_LOAD, LOAD, draw_agreeing
from .lines import CELLS, EMPTY, FRUITS, GEM, HOLE, LINES, SIZE, is_full, is_open, put, where

_EACH_FRUIT = 2 * SIZE
_PLAIN_DRAWS = 150
_ROOMY_DRAWS = 50_000
_SCATTERS = 8
#: Enough to count every grid.
_BITS = 30
_ALL_BITS = (1 << _BITS) - 1
_LINE_BIT = {line: 1 << i for i, line in enumerate(LINES)}
_CROSSING = [_LINE_BIT[row] | _LINE_BIT[column] for row, column in map(tuple, CELLS)]


def reshuffle(cells: str, solution: str, rng: Random) -> tuple[str, str]:
    """The cells with their fruit moved, and a solution drawn evenly from all that allow it."""
    free = where(cells, FRUITS + EMPTY)
    counts = [cells.count(fruit) for fruit in FRUITS]
    to_keep_open = sum(bit for line, bit in _LINE_BIT.items() if is_open(cells, line))
    for drawn in _candidates(cells, counts, rng):
        homes = [[cell for cell in free if drawn[cell] == fruit] for fruit in FRUITS]
        spare = tuple(len(home) - count for home, count in zip(homes, counts, strict=True))
        if min(spare) >= 0 and (gaps := _gaps(homes, spare, to_keep_open, rng)) is not None:
            moved = "".join(held if held in GEM + HOLE else drawn[cell] for cell, held in enumerate(cells))
            return put(moved, gaps, EMPTY), drawn
    # The present solution always allows it, so even the worst run of luck ends.
    return cells, solution


def gem_homes(cells: str) -> list[int]:
    """Where a new gem may go: on a fruit, or with none on an empty cell where it completes no line."""
    return where(cells, FRUITS) or [
        cell
        for cell in where(cells, EMPTY)
        if not any(is_full(put(cells, [cell], GEM), line) for line in CELLS[cell])
    ]


def _candidates(cells: str, counts: list[int], rng: Random) -> Iterator[str]:
    """Even draws from sets that hold every solution allowed, so the first allowed one is even too."""
    for _ in range(_PLAIN_DRAWS):
        yield draw_agreeing(EMPTY * len(cells), rng)
    yield from islice(_with_room(cells, counts, rng), _ROOMY_DRAWS)


def _gaps(homes: list[list[int]], spare: tuple[int, ...], lines: int, rng: Random) -> list[int] | None:
    """The cells to leave empty, if there are any: `spare` of each fruit's homes, one on each of `lines`."""
    for attempt in range(_SCATTERS):
        homes = [sorted(home, key=lambda _: rng.random()) for home in homes]
        gaps = [cell for home, count in zip(homes, spare, strict=True) for cell in home[:count]]
        unbroken = lines
        for cell in gaps:
            unbroken &= ~_CROSSING[cell]
        if not unbroken:
            return gaps
        if not attempt and (needed := _breaking(homes, spare, lines, set())) is None:
            return None
    first = [sorted(home, key=lambda cell: cell not in (needed or ())) for home in homes]
    return [cell for home, count in zip(first, spare, strict=True) for cell in home[:count]]


def _breaking(
    homes: list[list[int]], spare: tuple[int, ...], lines: int, failed: set[tuple[int, tuple[int, ...]]]
) -> list[int] | None:
    """A few cells that touch all of `lines`, with no more than `spare` from each fruit's homes."""
    if not lines:
        return []
    columns, rows = divmod(lines, 1 << SIZE)
    if max(rows.bit_count(), columns.bit_count()) > sum(spare) or (lines, spare) in failed:
        return None
    for fruit, home in enumerate(homes):
        for cell in home if spare[fruit] else ():
            if _CROSSING[cell] & lines & -lines:
                fewer = (*spare[:fruit], spare[fruit] - 1, *spare[fruit + 1 :])
                if (rest := _breaking(homes, fewer, lines & ~_CROSSING[cell], failed)) is not None:
                    return [cell, *rest]
    failed.add((lines, spare))
    return None


class _Half:
    """Every way to fill three rows, by its load and by the fruit that their holes and gems bury.

    A tally counts ways in one long number, with `_BITS` bits for each amount of buried fruit. So shifting a
    tally buries more, and the product of two counts the ways to put both together.
    """

    def __init__(self, cells: str, top: int) -> None:
        rows = [
            where(cells[row * SIZE : (row + 1) * SIZE], GEM + HOLE) for row in range(top, top + SIZE // 2)
        ]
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


def _with_room(cells: str, counts: list[int], rng: Random) -> Iterator[str]:
    """Even draws from the grids whose holes and gems leave enough cells of each fruit.

    On a crowded board these can be a handful among millions. Half grids are sorted by load and by the fruit
    that they bury, which is all that decides whether two of them go together.
    """
    upper, lower = _Half(cells, 0), _Half(cells, SIZE // 2)
    most = [_EACH_FRUIT - count for count in counts]
    roomy = sum(
        _ALL_BITS << _place_of(a, b)
        for a, b in product(range(most[0] + 1), range(most[1] + 1))
        if upper.covered + lower.covered - a - b <= most[2]
    )

    def fitting(tally: int) -> int:
        """The sum of a tally's roomy counts, found as one casts out nines."""
        return (tally & roomy) % _ALL_BITS

    loads = sorted(load for load in upper.tallies if FULL_LOAD - load in lower.tallies)
    totals = [
        0,
        *accumulate(fitting(upper.tallies[load] * lower.tallies[FULL_LOAD - load]) for load in loads),
    ]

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
