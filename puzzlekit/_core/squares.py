"""One set of directions and one grid, for every game.

A place is a column and a row, counted from (0, 0) at the top left, as in a scene.

>>> floor = Squares.rectangle(3, 2) - {(1, 0)}
>>> floor.distances([(0, 0)])[2, 0]
4
"""

from collections.abc import Collection, Iterable, Iterator
from collections.abc import Set as AbstractSet
from operator import itemgetter
from typing import Any, TypeAlias

from .errors import brief
from .frozen import FrozenDict

Place: TypeAlias = tuple[int, int]
#: The name of a direction, or any offset, such as a knight's (1, -2).
Way: TypeAlias = str | tuple[int, int]
#: Each wall is the two neighbouring places that it parts.
Walls: TypeAlias = Collection[frozenset[Place]]

#: Clockwise from north.
DIRECTIONS: dict[str, Place] = FrozenDict(
    N=(0, -1), NE=(1, -1), E=(1, 0), SE=(1, 1), S=(0, 1), SW=(-1, 1), W=(-1, 0), NW=(-1, -1)
)
STRAIGHT = ("N", "E", "S", "W")
DIAGONAL = ("NE", "SE", "SW", "NW")
#: On hexagons, each row lies half a step further right than the one above, so that a way is one offset
#: wherever it starts. Give `step` and `Squares` these offsets, since a name means the way on squares.
HEXAGONAL: dict[str, Place] = FrozenDict(NE=(1, -1), E=(1, 0), SE=(0, 1), SW=(-1, 1), W=(-1, 0), NW=(0, -1))

_CLOCKWISE = tuple(DIRECTIONS)
_NAMES = {offset: name for name, offset in DIRECTIONS.items()}
_READING_ORDER = itemgetter(slice(None, None, -1))


def _no_direction(name: object) -> ValueError:
    return ValueError(f"{brief(name)} is not a direction. These are: {', '.join(DIRECTIONS)}.")


def step(place: Place, way: Way, times: int = 1) -> Place:
    """The place that lies `times` steps that way, whether or not it is on a board."""
    try:
        across, down = DIRECTIONS[way] if isinstance(way, str) else way
    except KeyError:
        raise _no_direction(way) from None
    return place[0] + across * times, place[1] + down * times


def turned(name: str, degrees: int) -> str:
    """The direction after a clockwise turn. A negative angle turns the other way."""
    if name not in DIRECTIONS:
        raise _no_direction(name)
    if degrees % 45:
        raise ValueError(f"A direction turns by a multiple of 45 degrees, not by {degrees}.")
    return _CLOCKWISE[(_CLOCKWISE.index(name) + int(degrees // 45)) % 8]


def opposite(name: str) -> str:
    """The direction that leads back."""
    return turned(name, 180)


def towards(origin: Place, target: Place) -> str | None:
    """The direction from one place to another, if they differ and share a row, a column or a diagonal."""
    across, down = target[0] - origin[0], target[1] - origin[1]
    steps = max(abs(across), abs(down))
    if not steps or across % steps or down % steps:
        return None
    return _NAMES[across // steps, down // steps]


def mirrored(offset: Place) -> tuple[Place, ...]:
    """An offset with all its turns and reflections, in reading order. (1, 2) gives a knight's eight."""
    a, b = offset
    return tuple(Squares((x * i, y * j) for x, y in ((a, b), (b, a)) for i in (1, -1) for j in (1, -1)))


class Squares(frozenset[Place]):
    """A set of places that iterates in reading order on every platform, as do the sets made from it.

    A plain set of tuples has another order in a browser's Python than in a notebook's.
    """

    __slots__ = ("_in_order",)
    _in_order: list[Place]

    @classmethod
    def rectangle(cls, columns: int, rows: int, left: int = 0, top: int = 0) -> "Squares":
        """Every place of a rectangle whose top left is (left, top)."""
        return cls((left + x, top + y) for y in range(rows) for x in range(columns))

    def neighbours(
        self, place: Place, ways: Iterable[Way] = STRAIGHT, walls: Walls = ()
    ) -> tuple[Place, ...]:
        """Those of these squares that are one step from `place`, in the order of `ways`."""
        beside = [step(place, way) for way in ways]
        return tuple(
            near for near in beside if near in self and not (walls and frozenset((place, near)) in walls)
        )

    def ray(self, place: Place, way: Way, walls: Walls = ()) -> tuple[Place, ...]:
        """The squares beyond `place` in one line, nearest first, up to a gap or a wall."""
        if way == (0, 0):
            raise ValueError("A ray needs a way that leads somewhere, and (0, 0) does not.")
        line = []
        while (ahead := step(place, way)) in self and not (walls and frozenset((place, ahead)) in walls):
            line.append(ahead)
            place = ahead
        return tuple(line)

    def distances(
        self, starts: Iterable[Place], ways: Iterable[Way] = STRAIGHT, walls: Walls = ()
    ) -> dict[Place, int]:
        """The fewest steps from any of `starts` to each square that can be reached, nearest first.

        A start that is not one of these squares is left out.
        """
        ways = tuple(ways)
        reached = list(self.intersection(starts))
        steps = dict.fromkeys(reached, 0)
        for place in reached:
            for near in self.neighbours(place, ways, walls):
                if near not in steps:
                    steps[near] = steps[place] + 1
                    reached.append(near)
        return steps

    def region(self, start: Place, ways: Iterable[Way] = STRAIGHT, walls: Walls = ()) -> "Squares":
        """The squares that can be reached from `start`, itself among them."""
        return Squares(self.distances([start], ways, walls))

    def regions(self, ways: Iterable[Way] = STRAIGHT, walls: Walls = ()) -> tuple["Squares", ...]:
        """The separate parts of these squares, in the reading order of their first squares."""
        ways = tuple(ways)
        parts: list[Squares] = []
        seen: set[Place] = set()
        for place in self:
            if place not in seen:
                parts.append(self.region(place, ways, walls))
                seen |= parts[-1]
        return tuple(parts)

    def __iter__(self) -> Iterator[Place]:
        try:
            return iter(self._in_order)
        except AttributeError:
            self._in_order = sorted(super().__iter__(), key=_READING_ORDER)
            return iter(self._in_order)

    def union(self, *others: Iterable[Any]) -> "Squares":
        return Squares(super().union(*others))

    def intersection(self, *others: Iterable[object]) -> "Squares":
        return Squares(super().intersection(*others))

    def difference(self, *others: Iterable[object]) -> "Squares":
        return Squares(super().difference(*others))

    def symmetric_difference(self, other: Iterable[Any], /) -> "Squares":
        return Squares(super().symmetric_difference(other))

    def copy(self) -> "Squares":
        return self

    def __or__(self, other: AbstractSet[Any], /) -> "Squares":
        return self.union(other) if isinstance(other, AbstractSet) else NotImplemented

    def __and__(self, other: AbstractSet[object], /) -> "Squares":
        return self.intersection(other) if isinstance(other, AbstractSet) else NotImplemented

    def __sub__(self, other: AbstractSet[object], /) -> "Squares":
        return self.difference(other) if isinstance(other, AbstractSet) else NotImplemented

    def __xor__(self, other: AbstractSet[Any], /) -> "Squares":
        return self.symmetric_difference(other) if isinstance(other, AbstractSet) else NotImplemented

    def __rsub__(self, other: Any, /) -> Any:
        return Squares(other) - self if isinstance(other, AbstractSet) else NotImplemented

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        # The same squares give the same pickle, whether or not they have been put in order yet.
        return Squares, (tuple(self),)

    def __repr__(self) -> str:
        return f"Squares({list(self)})"
