"""A room type, and how it lies on the sheet once it is turned to face a door."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from puzzlekit.kit import FrozenDict

from .monsters import PLAIN, Monster
from .sheet import DIRECTIONS, OFFSET, RIGHT, Square, beside, in_order


class Room(NamedTuple):
    """A type has its entrance at (0, 0) and is entered from the south. A placed room has real squares.

    A rule can read its `walls` by square, its `monsters`, its `bombs` and its `entrance`.
    """

    #: Each square, with its walled sides.
    walls: Mapping[Square, str]
    monsters: tuple[Square, ...] = ()
    bombs: tuple[Square, ...] = ()
    entrance: Square = (0, 0)
    #: Those of the monsters that are not plain ones.
    kinds: tuple[tuple[Square, Monster], ...] = ()

    def occupants(self) -> dict[Square, Monster]:
        """Each monster's kind, by its square."""
        return dict.fromkeys(self.monsters, PLAIN) | dict(self.kinds)

    def reached(self, without: Container[Square] = ()) -> list[Square]:
        """The squares that can be walked to from the entrance, nearest first, if some are taken away."""
        found = [self.entrance]
        for square in found:
            for side, (dx, dy) in OFFSET.items():
                other = square[0] + dx, square[1] + dy
                is_open = other in self.walls and side not in self.walls[square]
                if is_open and other not in found and other not in without:
                    found.append(other)
        return found

    def exits(self, square: Square) -> str:
        """The sides of one of a type's squares that lead out, the way in aside."""
        shut = self.walls[square] + "S" * (square == self.entrance)
        return "".join(
            side for side in DIRECTIONS if side not in shut and beside(square, side) not in self.walls
        )

    def __repr__(self) -> str:
        return f"<Room of {len(self.walls)} squares, {len(self.monsters)} monsters, {len(self.bombs)} bombs>"


def furnished(
    walls: Mapping[Square, str], occupants: Mapping[Square, Monster], bombs: Iterable[Square]
) -> Room:
    """A room type with its contents in order, so that like rooms are equal. What is off its floor is lost."""
    monsters = tuple(sorted(square for square in occupants if square in walls))
    return Room(
        FrozenDict({square: in_order(walls[square]) for square in sorted(walls)}),
        monsters,
        tuple(sorted(square for square in bombs if square in walls)),
        kinds=tuple((square, occupants[square]) for square in monsters if occupants[square] != PLAIN),
    )


@lru_cache(maxsize=2048)
def placed(room: Room, door: Square, direction: str) -> Room:
    """The room beyond a side of `door`: turned, never mirrored."""
    x, y = beside(door, direction)
    (ahead_x, ahead_y), (right_x, right_y) = OFFSET[direction], OFFSET[RIGHT[direction]]
    turns = DIRECTIONS.index(direction)
    turned = str.maketrans(DIRECTIONS, DIRECTIONS[turns:] + DIRECTIONS[:turns])
    to = {(a, b): (x + a * right_x + b * ahead_x, y + a * right_y + b * ahead_y) for a, b in room.walls}
    return Room(
        FrozenDict({to[square]: in_order(sides.translate(turned)) for square, sides in room.walls.items()}),
        tuple(to[square] for square in room.monsters),
        tuple(to[square] for square in room.bombs),
        (x, y),
        tuple((to[square], kind) for square, kind in room.kinds),
    )
