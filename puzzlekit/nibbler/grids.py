"""All the grids that fit, counted and drawn from without being listed.

A *pattern* is one of the 90 ways to fill a line, such as "122331". A set of patterns is an int with a bit for
each, at the pattern's value in base 3, so that those which start alike lie side by side.

A grid is laid row by row. What the rows so far leave open is, for each column, the set of its possible
endings. Beginnings that leave the same endings are one node, so even the 35,599,500 grids of a board with
no clues make a small graph, in which each grid is one path. A clue that relates two lines then splits the
nodes by what it still has to ask of the rows to come.

Saves depend on the order in which the draws and searches here use their luck.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate, islice, permutations, product
from random import Random
from typing import TypeAlias

from .board import CELLS, FRUITS, GEM, HOLE, LINES, NO_FRUIT, ROWS, SIZE, read

Patterns: TypeAlias = int
#: The patterns that two neighbouring lines may have together.
Pairs: TypeAlias = frozenset[tuple[str, str]]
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


@lru_cache(maxsize=2048)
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


@lru_cache(maxsize=4096)
def _split(row: int, column: int, endings: int) -> tuple[Patterns, dict[str, int]]:
    """The rows that a column's endings allow next, and the endings that each fruit leaves."""
    width = 3 ** (SIZE - 1 - row)
    left = {fruit: endings >> width * i & (1 << width) - 1 for i, fruit in enumerate(FRUITS)}
    return AMONG[column]["".join(fruit for fruit in FRUITS if left[fruit])], left


@lru_cache(maxsize=256)
def followers(pairs: Pairs) -> dict[str, Patterns]:
    """For each pattern of a line, those that the next line may then have."""
    found = dict.fromkeys(BIT, 0)
    for pattern, following in pairs:
        found[pattern] |= BIT[following]
    return found


@lru_cache(maxsize=8192)
def _split_pairs(endings: Pairs) -> dict[str, Pairs]:
    """The two fruits that a pair of columns may have next, and the endings that each such two leave."""
    left = defaultdict(set)
    for one, other in endings:
        left[one[0] + other[0]].add((one[1:], other[1:]))
    return {fruits: frozenset(rest) for fruits, rest in left.items()}


class Grids:
    """The grids whose rows and columns are among the given patterns.

    `related` gives, for some lines by number, the pairs that the line must make with the next.
    """

    def __init__(self, lines: Sequence[Patterns], related: Mapping[int, Pairs] | None = None) -> None:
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
        if related and self.count:
            self._relate(related)

    def _relate(self, related: Mapping[int, Pairs]) -> None:
        """Keep only the paths on which each related line makes one of its pairs with the next."""
        rows = {line: followers(pairs) for line, pairs in related.items() if line < SIZE}
        columns = {line - SIZE: pairs for line, pairs in related.items() if line >= SIZE}
        unrelated, self._layers = self._layers, [[] for _ in range(SIZE)]
        self._ways = [[] for _ in range(SIZE)] + [[1]]

        @cache
        def visit(row: int, node: int, allowed: Patterns, endings: tuple[Pairs, ...]) -> int | None:
            if row == SIZE:
                return 0
            onward, splits = [], list(zip(columns, map(_split_pairs, endings), strict=True))
            for pattern, following in unrelated[row][node]:
                if not allowed & BIT[pattern]:
                    continue
                left = tuple(split.get(pattern[column : column + 2]) for column, split in splits)
                next_rows = rows[row][pattern] if row in rows else EVERY
                if all(left) and (kept := visit(row + 1, following, next_rows, left)) is not None:
                    onward.append((pattern, kept))
            if not onward:
                return None
            self._layers[row].append(onward)
            self._ways[row].append(sum(self._ways[row + 1][kept] for _, kept in onward))
            return len(self._layers[row]) - 1

        self.count = 0 if visit(0, 0, EVERY, tuple(columns.values())) is None else self._ways[0][0]
        visit.cache_clear()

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
        reached = [1] if self.count else []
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
def fitting(lines: tuple[Patterns, ...], related: tuple[tuple[int, Pairs], ...] = ()) -> Grids:
    return Grids(lines, dict(related))


#: A row's fruit as one number, with three bits for each column's count of each fruit, so that rows add up.
_LOAD = {
    pattern: sum(1 << 3 * (3 * column + FRUITS.index(fruit)) for column, fruit in enumerate(pattern))
    for pattern in BIT
}
_FULL_LOAD = sum(2 << 3 * count for count in range(3 * SIZE))
_GUESSES = 1500


@cache
def _pairs() -> tuple[dict[int, list[tuple[str, str]]], int]:
    """The pairs of rows that make up each load, and the most that any load has."""
    pairs = defaultdict(list)
    for upper, lower in product(BIT, repeat=2):
        pairs[_LOAD[upper] + _LOAD[lower]].append((upper, lower))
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
        endings = pairs.get(_FULL_LOAD - _LOAD[a] - _LOAD[b] - _LOAD[c] - _LOAD[d])
        if endings and (ticket := choice(range(tickets))) < len(endings):
            e, f = endings[ticket]
            if e in fifth and f in sixth:
                return "".join(row for _, row in sorted(zip(order, (a, b, c, d, e, f), strict=True)))
    return fitting(tuple(agreeing(read(cells, line)) for line in LINES)).draw(rng)


# The searches behind a reshuffle: solutions with room for the fruit, and cells to leave empty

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
            [(row, load, _place([row[i] for i in covered])) for row, load in _LOAD.items()]
            for covered in rows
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

    def with_room(tally: int) -> int:
        """The sum of a tally's roomy counts, found as one casts out nines."""
        return (tally & roomy) % _ALL_BITS

    loads = sorted(load for load in upper.tallies if _FULL_LOAD - load in lower.tallies)
    grids = (with_room(upper.tallies[load] * lower.tallies[_FULL_LOAD - load]) for load in loads)
    totals = [0, *accumulate(grids)]

    @cache
    def kinds(load: int) -> tuple[dict[int, int], dict[int, int], dict[int, int]]:
        above, below = upper.sizes(load), lower.tallies[_FULL_LOAD - load]
        weights = {place: size * with_room(below << place) for place, size in above.items()}
        return above, lower.sizes(_FULL_LOAD - load), weights

    while True:
        number = rng.randrange(totals[-1])
        load = loads[index := bisect_right(totals, number) - 1]
        above, below, weights = kinds(load)
        top = _picked(weights, number - totals[index])
        partners = {place: size for place, size in below.items() if roomy >> top + place & 1}
        bottom = _picked(partners, rng.randrange(sum(partners.values())))
        begun = upper.way(load, top, rng.randrange(above[top]))
        yield begun + lower.way(_FULL_LOAD - load, bottom, rng.randrange(below[bottom]))


def _picked(weights: dict[int, int], number: int) -> int:
    return list(weights)[bisect_right(list(accumulate(weights.values())), number)]
