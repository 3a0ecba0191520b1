"""A room type, the kinds of monster in it, and how it lies on the sheet once it is turned to face a door."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlekit.kit import Art, FrozenDict, Shape, a, brief, count, turned

from .sheet import OFFSET, RIGHT, SIDES, Square, beside, in_order


@dataclass(frozen=True)
class Monster:
    """A kind of monster. A subclass gains one by holding it: `ghost = Monster("ghost", "g")`.

    `mark` is its letter in room pictures, which may be any but "o". `picture` fits a square one unit wide,
    and is by default that letter in a ring. `plural` is needed only where an added "s" would be wrong.
    """

    name: str
    mark: str
    picture: Art = field(default=(), repr=False)
    plural: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise ValueError(f"A monster's name is a word, such as 'ghost', not {brief(self.name)}.")
        if self.name != "monster" and not re.fullmatch("[a-np-zA-NP-Z]", str(self.mark)):
            raise ValueError(f"A monster's mark is one letter other than o, not {brief(self.mark)}.")
        if not isinstance(self.picture, tuple) or not all(isinstance(s, Shape) for s in self.picture):
            raise ValueError(f"A monster's picture is made with pk.art, not {brief(self.picture)}.")
        object.__setattr__(self, "mark", self.mark.lower())

    @property
    def one(self) -> str:
        """Such as "a ghost" or "an ogre"."""
        return a(self.name)


PLAIN = Monster("monster", ".")


@dataclass(frozen=True)
class AddedThing(Monster):
    """A `Thing` in a room type, which holds it as it does a monster. `attribute` is its field of a state."""

    attribute: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "mark", self.mark.lower())


def counted(kinds: Iterable[Monster]) -> list[str]:
    """Such as ["2 monsters", "1 ghost"]."""
    each = list(kinds)
    return [count(each.count(kind), kind.name, kind.plural) for kind in dict.fromkeys(each)]


class Room(NamedTuple):
    """A type has its entrance at (0, 0) and is entered from the south. A placed room has real squares.

    A rule can read its `walls` by square, its `monsters`, its `bombs` and its `entrance`.
    """

    #: Each square, with its walled sides.
    walls: Mapping[Square, str]
    #: Each square that holds a monster or an added thing, with its kind.
    occupants: Mapping[Square, Monster] = FrozenDict()
    bombs: tuple[Square, ...] = ()
    entrance: Square = (0, 0)

    @property
    def monsters(self) -> tuple[Square, ...]:
        return tuple(square for square, kind in self.occupants.items() if not isinstance(kind, AddedThing))

    def reached(self, without: Container[Square] = ()) -> list[Square]:
        """The squares that can be walked to from the entrance, nearest first, if some are taken away."""
        found = [self.entrance]
        for square in found:
            for side in SIDES:
                other = beside(square, side)
                is_open = other in self.walls and side not in self.walls[square]
                if is_open and other not in found and other not in without:
                    found.append(other)
        return found

    def exits(self, square: Square) -> str:
        """The sides of one of a type's squares that lead out, the way in aside."""
        shut = self.walls[square] + ("S" if square == self.entrance else "")
        return "".join(side for side in SIDES if side not in shut and beside(square, side) not in self.walls)

    def __repr__(self) -> str:
        return f"<Room of {len(self.walls)} squares, {len(self.monsters)} monsters, {len(self.bombs)} bombs>"


def furnished(
    walls: Mapping[Square, str], occupants: Mapping[Square, Monster], bombs: Iterable[Square]
) -> Room:
    """A room type with its contents in order, so that like rooms are equal. What is off its floor is lost."""
    return Room(
        FrozenDict({square: in_order(walls[square]) for square in sorted(walls)}),
        FrozenDict({square: occupants[square] for square in sorted(occupants) if square in walls}),
        tuple(sorted(square for square in bombs if square in walls)),
    )


def placed(room: Room, door: Square, direction: str) -> Room:
    """The room beyond a side of `door`: turned, never mirrored."""
    x, y = beside(door, direction)
    (ahead_x, ahead_y), (right_x, right_y) = OFFSET[direction], OFFSET[RIGHT[direction]]
    to = {(a, b): (x + a * right_x + b * ahead_x, y + a * right_y + b * ahead_y) for a, b in room.walls}
    walls = {
        to[square]: in_order(turned(side, 90 * SIDES.index(direction)) for side in sides)
        for square, sides in room.walls.items()
    }
    occupants = {to[square]: kind for square, kind in room.occupants.items()}
    return Room(FrozenDict(walls), FrozenDict(occupants), tuple(to[square] for square in room.bombs), (x, y))
