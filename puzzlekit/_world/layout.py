"""A level as numbers. Squares count up in reading order, and each kind of thing is a mask of their bits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import dist
from typing import Any, NamedTuple, TypeAlias, TypeVar

from puzzlekit._core.errors import brief
from puzzlekit._core.squares import DIRECTIONS, Place, Squares, step
from puzzlekit._levels.grids.grid import Grid
from puzzlekit._levels.grids.legend import Legend

#: The name of a thing, a last word that several share, or a list of such names.
Things: TypeAlias = str | Sequence[str]
#: The number of no square: off the board, or beyond a wall between squares.
NOWHERE = -1
#: The mask of every square.
EVERYWHERE = -1

_MOST_KEPT = 5_000
_UNHASHED = list, set, frozenset
_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class WorldState(NamedTuple):
    """A position, as what differs from the level's picture. `game.world(state)` reads it."""

    #: For each kind of thing, the squares that it has left or reached. What never moves is 0.
    changes: tuple[int, ...]
    #: Each link, as the numbers of its two squares in order.
    links: frozenset[tuple[int, int]]
    #: The sum of the squares reached, less those left. Python gives bits that are 61 apart the same hash, so
    #: without it a search of a large room would slow to a crawl.
    spread: int
    seat: int
    #: The kinds of which one must still move before a level that started out won can be won.
    awaited: tuple[int, ...] = ()


class Lookup(dict[_Key, _Value]):
    """Answers that are worked out when first asked for."""

    def __init__(self, find: Callable[[_Key], _Value]) -> None:
        self._find = find

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= _MOST_KEPT:
            self.clear()
        value = self[key] = self._find(key)
        return value


def numbers_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class BoardSquares(Squares):
    """Squares among which a piece may be looked for."""

    __slots__ = ()

    def __contains__(self, where: object) -> bool:
        return frozenset.__contains__(self, getattr(where, "square", where))


class Layout:
    """All that a level's turns share."""

    def __init__(self, grid: Grid, legend: Legend) -> None:
        self.grid, self.legend = grid, legend
        self.names: tuple[str, ...] = legend.things
        self.places = tuple(grid.squares)
        self._numbers = {place: number for number, place in enumerate(self.places)}
        self.start = tuple(self.mask(grid[thing]) for thing in self.names)
        self.labels: Lookup[Place, str] = Lookup(lambda place: grid.name(self.places[self.number(place)]))
        #: The kinds that a name, or a tuple of names, stands for.
        self.kinds: Lookup[Any, tuple[int, ...]] = Lookup(self._kinds)
        self.joined = frozenset(self.kinds_of(legend.joined))
        #: For each kind, the kinds that it cannot share a square with, which include its own.
        self.blockers = tuple(
            self.kinds[*(layer for layer in legend.layers if name in layer), name] for name in self.names
        )
        #: For each way, the square beyond each square.
        self.ahead: Lookup[str, list[int]] = Lookup(self._ahead)
        self.squares = Lookup(self._squares)
        #: The ways that lead from one square nearer to another.
        self.nearer = Lookup(self._nearer)
        #: The squares of a mask that are joined to one of them.
        self.bodies: Lookup[tuple[int, int], tuple[int, ...]] = Lookup(self._body)

    def number(self, place: Any) -> int:
        try:
            return self._numbers[place]
        except (KeyError, TypeError):
            raise ValueError(f"{brief(place)} is not a square of this board, such as (0, 0).") from None

    def mask(self, places: Iterable[Place]) -> int:
        return sum(1 << number for number in set(map(self.number, places)))

    def _squares(self, mask: int) -> Squares:
        return BoardSquares(self.places[number] for number in numbers_in(mask))

    def _nearer(self, pair: tuple[int, int]) -> list[str]:
        (x, y), goal = (self.grid.centre(self.places[at]) for at in pair)
        steps = {way: self.grid.centre(offset) for way, offset in self.grid.ways.items()}
        # On hexagons, a step that keeps the distance may seem to gain by a rounding error.
        now = dist((x, y), goal) - 0.001
        ways = [way for way, (across, down) in steps.items() if dist((x + across, y + down), goal) < now]
        return sorted(ways, key=lambda way: abs(steps[way][1]))

    def kinds_of(self, things: Things) -> tuple[int, ...]:
        return self.kinds[tuple(things) if isinstance(things, _UNHASHED) else things]

    def kind(self, thing: str) -> int:
        """The one kind that a name stands for."""
        first, *others = self.kinds[thing]
        if others:
            raise ValueError(f"Say which {thing} is meant, such as {self.names[first]!r}.")
        return first

    def _kinds(self, things: Any) -> tuple[int, ...]:
        if isinstance(things, tuple):
            return tuple(dict.fromkeys(kind for each in things for kind in self.kinds_of(each)))
        if not isinstance(things, str):
            raise TypeError(f'The name of a thing is needed here, such as "box", not {brief(things)}.')
        return tuple(map(self.names.index, self.legend.named(things)))

    def carried(self, body: tuple[int, ...], first: int) -> tuple[int, ...]:
        """The squares of a piece once its first is on another."""
        (x, y), (to_x, to_y) = self.places[body[0]], self.places[first]
        return tuple(self._numbers.get(step(self.places[at], (to_x - x, to_y - y)), NOWHERE) for at in body)

    def _ahead(self, way: str) -> list[int]:
        ways, walls = self.grid.ways, self.grid.walls
        if way not in DIRECTIONS or (way not in ways and (self.grid.hexagons or walls)):
            raise ValueError(f"{brief(way)} is not a way on this board. These are: {', '.join(ways)}.")
        beyond = (self.grid.beside(place, way) for place in self.places)
        return [NOWHERE if place is None else self._numbers[place] for place in beyond]

    def _body(self, key: tuple[int, int]) -> tuple[int, ...]:
        mask, first = key
        body, left = [first], set(numbers_in(mask)) - {first}
        for at in body:
            touching = left.intersection(self.ahead[way][at] for way in self.grid.ways)
            left -= touching
            body += touching
        return tuple(sorted(body))
