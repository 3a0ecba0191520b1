"""The graph paper: which squares are drawn, and the walls between them. North is +y."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from puzzlekit.kit import DIRECTIONS, opposite, turned

from .persistent_map import PersistentMap

Square: TypeAlias = tuple[int, int]

SIDES = "NESW"
#: The kit's y runs down, as in a scene, and the sheet's runs up.
OFFSET = {side: (DIRECTIONS[side][0], -DIRECTIONS[side][1]) for side in SIDES}
LEFT = {side: turned(side, -90) for side in SIDES}
RIGHT = {side: turned(side, 90) for side in SIDES}
BACK = {side: opposite(side) for side in SIDES}


# Positions hold these squares, and so share them.
@lru_cache(maxsize=8192)
def beside(square: Square, direction: str) -> Square:
    dx, dy = OFFSET[direction]
    return square[0] + dx, square[1] + dy


@lru_cache(maxsize=8192)
def _around(square: Square, shut: str) -> tuple[Square, ...]:
    return tuple(beside(square, side) for side in SIDES if side not in shut)


def distance(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def in_order(sides: Iterable[str]) -> str:
    wanted = set(sides)
    return "".join([side for side in SIDES if side in wanted])


class Tile(NamedTuple):
    """A drawn square. Each text lists some of its sides, such as "NW"."""

    #: Rooms are numbered as they are discovered, and the entryway is 0.
    room: int
    walls: str
    #: Where a wall was bombed.
    holes: str = ""
    #: The holes that were made between two drawn squares, and that nobody has stepped through yet.
    breaches: str = ""
    #: The holes that counted as a loop.
    loops: str = ""


class Sheet(NamedTuple):
    """The map. The two squares on either side of a line always agree about it."""

    tiles: PersistentMap[Square, Tile] = PersistentMap()
    #: For each square that has any, its sides that open onto blank paper.
    doors: PersistentMap[Square, str] = PersistentMap()
    breaches: int = 0
    #: The least x and y that are drawn, then the greatest.
    bounds: tuple[int, int, int, int] = (0, 0, 0, 0)

    def is_drawn(self, square: Square) -> bool:
        return self.tiles.get(square) is not None

    def has_wall(self, square: Square, direction: str) -> bool:
        return direction in self.tiles[square].walls

    def neighbours(self, square: Square) -> list[Square]:
        """The drawn squares beside this one with no wall between."""
        return list(_around(square, self.tiles[square].walls + (self.doors.get(square) or "")))

    def steps_from(self, square: Square, most: int, facing: str = "N") -> dict[Square, int]:
        """The steps to each square within `most` of this one: nearest first, then clockwise from `facing`."""
        steps, queue = {square: 0}, [square]
        for here in queue:
            ways = self.neighbours(here) if steps[here] < most else ()
            for side in facing, RIGHT[facing], BACK[facing], LEFT[facing]:
                if (way := beside(here, side)) in ways and way not in steps:
                    steps[way] = steps[here] + 1
                    queue.append(way)
        return steps

    def line(self, square: Square, direction: str, most: int) -> Iterator[Square]:
        """Up to `most` squares straight on from this one, as far as a wall or blank paper."""
        tile = self.tiles.get(square)
        for _ in range(most):
            if tile is None or direction in tile.walls:
                return
            square = beside(square, direction)
            if tile := self.tiles.get(square):
                yield square

    def with_room(self, number: int, walls: Mapping[Square, str]) -> Sheet:
        """Draw blank squares with their walls. A line that is already drawn stays as it is."""
        tiles, doors = self.tiles, self.doors
        for square, wanted in walls.items():
            standing = holes = exits = ""
            for side in SIDES:
                other = beside(square, side)
                old = self.tiles.get(other)
                if old is None:
                    if side in wanted or BACK[side] in walls.get(other, ""):
                        standing += side
                    elif other not in walls:
                        exits += side
                elif BACK[side] in old.walls:
                    standing += side
                else:
                    holes += side if BACK[side] in old.holes else ""
                    left = doors[other].replace(BACK[side], "")
                    doors = doors.put(other, left) if left else doors.drop(other)
            tiles = tiles.put(square, Tile(number, standing, holes))
            if exits:
                doors = doors.put(square, exits)
        west, south, east, north = self.bounds
        xs, ys = zip(*walls, strict=True)
        bounds = min(west, *xs), min(south, *ys), max(east, *xs), max(north, *ys)
        return Sheet(tiles, doors, self.breaches, bounds)

    def with_hole(self, square: Square, direction: str) -> Sheet:
        """Open a wall. The hole is a breach if both its sides are drawn, and otherwise a door."""
        tiles, doors = self.tiles, self.doors
        breach = self.is_drawn(beside(square, direction))
        for here, side in both_sides(square, direction) if breach else [(square, direction)]:
            room, walls, holes, breaches, loops = tiles[here]
            breaches = in_order(breaches + side) if breach else breaches
            opened = Tile(room, walls.replace(side, ""), in_order(holes + side), breaches, loops)
            tiles = tiles.put(here, opened)
        if not breach:
            doors = doors.put(square, in_order((doors.get(square) or "") + direction))
        return Sheet(tiles, doors, self.breaches + breach, self.bounds)

    def with_breach_used(self, square: Square, direction: str, loop: bool) -> Sheet:
        tiles = self.tiles
        for here, side in both_sides(square, direction):
            tile = tiles[here]
            loops = in_order(tile.loops + side) if loop else tile.loops
            tiles = tiles.put(here, tile._replace(breaches=tile.breaches.replace(side, ""), loops=loops))
        return Sheet(tiles, self.doors, self.breaches - 1, self.bounds)

    def __repr__(self) -> str:
        return f"<Sheet of {len(self.tiles):,} squares>"


def both_sides(square: Square, direction: str) -> list[tuple[Square, str]]:
    """One line of the paper, as each of its two squares names it."""
    return [(square, direction), (beside(square, direction), BACK[direction])]


ENTRYWAY = {
    (-1, 1): "NW", (0, 1): "", (1, 1): "NE",
    (-1, 0): "", (0, 0): "", (1, 0): "",
    (-1, -1): "SW", (0, -1): "", (1, -1): "ES",
}  # fmt: skip
