"""All the grids that fit, counted and drawn from without being listed.

A *pattern* is one of the 90 ways to fill a line, such as "122331". A set of patterns is an int with a bit for
each, at the pattern's value in base 3, so that those which start alike lie side by side.

A grid is laid row by row. What the rows so far leave open is, for each column, the set of its possible
endings. Beginnings that leave the same endings are one node, so even the 35,599,500 grids of a board with
no clues make a small graph, in which each grid is one path.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import permutations, product
from random import Random
from typing import TypeAlias

from .lines import CELLS, FRUITS, LINES, ROWS, SIZE, read

Patterns: TypeAlias = int
#: Each node's ways on: a row, and the node that it leads to.
_Layer: TypeAlias = list[list[tuple[str, int]]]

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
    return tuple("".join(fruit for fruit in FRUITS if patterns & having[fruit]) for having in HAVING)


def _narrow(lines: Sequence[Patterns]) -> list[Patterns]:
    """Drop each pattern that a crossing line rules out, until no more go. No grid is lost."""
    left = list(lines)
    waiting = set(range(2 * SIZE))
    while waiting:
        line = waiting.pop()
        first, place = (SIZE, line) if line < SIZE else (0, line - SIZE)
        among = AMONG[place]
        for crossing, fruits in enumerate(options(left[line]), first):
            if fruits != FRUITS and (fewer := left[crossing] & among[fruits]) != left[crossing]:
                left[crossing] = fewer
                waiting.add(crossing)
    return left


@lru_cache(maxsize=16384)
def _split(row: int, column: int, endings: int) -> tuple[Patterns, dict[str, int]]:
    """The rows that a column's endings allow next, and the endings that each fruit leaves."""
    width = 3 ** (SIZE - 1 - row)
    left = {fruit: endings >> width * i & (1 << width) - 1 for i, fruit in enumerate(FRUITS)}
    return AMONG[column]["".join(fruit for fruit in FRUITS if left[fruit])], left


class Grids:
    """The grids whose rows and columns are among the given patterns."""

    def __init__(self, lines: Sequence[Patterns]) -> None:
        lines = _narrow(lines)
        self._layers: list[_Layer] = [[] for _ in range(SIZE)]
        #: For each node, how many grids it can still become.
        self._ways: list[list[int]] = [[] for _ in range(SIZE)] + [[1]]
        seen: list[dict[tuple[int, ...], int | None]] = [{} for _ in range(SIZE)] + [{(1,) * SIZE: 0}]

        def visit(row: int, endings: tuple[int, ...]) -> int | None:
            allowed, left = lines[row], []
            for column, ending in enumerate(endings):
                rows, after = _split(row, column, ending)
                allowed &= rows
                if not allowed:
                    return None
                left.append(after)
            known, ways, onward, total = seen[row + 1], self._ways[row + 1], [], 0
            for pattern in members(allowed):
                key = tuple(map(dict.__getitem__, left, pattern))
                if key not in known:
                    known[key] = visit(row + 1, key)
                if (node := known[key]) is not None:
                    onward.append((pattern, node))
                    total += ways[node]
            if not onward:
                return None
            self._layers[row].append(onward)
            self._ways[row].append(total)
            return len(self._layers[row]) - 1

        self.count = 0 if visit(0, tuple(lines[SIZE:])) is None else self._ways[0][0]
        # The nested function refers to itself, and would keep every dead end until the next collection.
        seen.clear()

    def __getitem__(self, index: int) -> str:
        """The grid at this place in alphabetical order."""
        if not 0 <= index < self.count:
            raise IndexError(index)
        grid, node = "", 0
        for layer, ways in zip(self._layers, self._ways[1:], strict=True):
            for pattern, following in layer[node]:
                if index < ways[following]:
                    grid, node = grid + pattern, following
                    break
                index -= ways[following]
        return grid

    def draw(self, rng: Random) -> str:
        return self[rng.randrange(self.count)]

    @cached_property
    def tallies(self) -> dict[str, tuple[int, ...]]:
        """For each cell, how many of the grids have each fruit there."""
        found: list[tuple[int, ...]] = []
        reached = [1] * bool(self.count)
        for layer, ways in zip(self._layers, self._ways[1:], strict=True):
            through: dict[str, int] = defaultdict(int)
            following = [0] * len(ways)
            for paths, onward in zip(reached, layer, strict=True):
                for pattern, node in onward:
                    following[node] += paths
                    through[pattern] += paths * ways[node]
            row = [dict.fromkeys(FRUITS, 0) for _ in range(SIZE)]
            for pattern, grids in through.items():
                for tally, fruit in zip(row, pattern, strict=True):
                    tally[fruit] += grids
            found += [tuple(tally.values()) for tally in row]
            reached = following
        return dict(zip(CELLS, found, strict=True))

    @cached_property
    def lines(self) -> dict[str, Patterns]:
        """For each line, the patterns that it has in some grid."""
        rows = [sum({BIT[pattern] for onward in layer for pattern, _ in onward}) for layer in self._layers]
        return dict(zip(LINES, rows + [self._column(column) for column in range(SIZE)], strict=True))

    def _column(self, column: int) -> Patterns:
        endings = [1]
        for row in reversed(range(SIZE)):
            shifts = {fruit: i * 3 ** (SIZE - 1 - row) for i, fruit in enumerate(FRUITS)}
            longer = []
            for onward in self._layers[row]:
                union = 0
                for pattern, node in onward:
                    union |= endings[node] << shifts[pattern[column]]
                longer.append(union)
            endings = longer
        return sum(endings)


# Room for six seats and a few moves back. With weak clues, one graph can take megabytes.
@lru_cache(maxsize=16)
def fitting(lines: tuple[Patterns, ...]) -> Grids:
    return Grids(lines)


#: A row's fruit as one number, with three bits for each column's count of each fruit, so that rows add up.
LOAD = {
    pattern: sum(1 << 3 * (3 * column + FRUITS.index(fruit)) for column, fruit in enumerate(pattern))
    for pattern in BIT
}
FULL_LOAD = sum(2 << 3 * count for count in range(3 * SIZE))
_GUESSES = 1500


@cache
def _pairs() -> tuple[dict[int, list[tuple[str, str]]], int]:
    """The pairs of rows that make up each load, and the most that any load has."""
    pairs = defaultdict(list)
    for upper, lower in product(BIT, repeat=2):
        pairs[LOAD[upper] + LOAD[lower]].append((upper, lower))
    return dict(pairs), max(map(len, pairs.values()))


@lru_cache(maxsize=512)
def _rows_agreeing(held: str) -> tuple[str, ...]:
    return tuple(members(agreeing(held)))


def draw_agreeing(cells: str, rng: Random) -> str:
    """A grid drawn evenly from all that agree with the fruit in `cells`.

    A guess is four rows and a ticket for one of the pairs that could finish them, so each grid has exactly
    one guess that gives it. Guesses keep failing only when there is much fruit, and then the graph is small.
    """
    choices = [_rows_agreeing(read(cells, row)) for row in ROWS]
    order = sorted(range(SIZE), key=lambda row: len(choices[row]))
    first, second, third, fourth, fifth, sixth = (choices[row] for row in order)
    pairs, tickets = _pairs()
    choice = rng.choice
    for _ in range(_GUESSES):
        a, b, c, d = choice(first), choice(second), choice(third), choice(fourth)
        endings = pairs.get(FULL_LOAD - LOAD[a] - LOAD[b] - LOAD[c] - LOAD[d])
        if endings and (ticket := choice(range(tickets))) < len(endings):
            e, f = endings[ticket]
            if e in fifth and f in sixth:
                return "".join(row for _, row in sorted(zip(order, (a, b, c, d, e, f), strict=True)))
    return fitting(tuple(agreeing(read(cells, line)) for line in LINES)).draw(rng)
