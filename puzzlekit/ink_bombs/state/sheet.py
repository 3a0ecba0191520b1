"""The graph paper: which squares are drawn, and the walls between them. North is +y."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from .persistent_map import PersistentMap

Square: TypeAlias = tuple[int, int]

DIRECTIONS = "NESW"
OFFSET = {"N": (0, 1), "E": (1, 0), "S": (0, -1), "W": (-1, 0)}
RIGHT = dict(zip("NESW", "ESWN", strict=True))
BACK = dict(zip("NESW", "SWNE", strict=True))
LEFT = dict(zip("NESW", "WNES", strict=True))


def beside(square: Square, direction: str) -> Square:
    dx, dy = OFFSET[direction]
    return square[0] + dx, square[1] + dy


def distance(a: Square, b: Square) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def in_order(sides: str) -> str:
    return "".join([side for side in DIRECTIONS if side in sides])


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
    """The two squares on either side of a line always agree about it."""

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
        x, y = square
        shut = self.tiles[square].walls + (self.doors.get(square) or "")
        return [(x + dx, y + dy) for side, (dx, dy) in OFFSET.items() if side not in shut]

    def steps_from(self, square: Square, most: int, facing: str = "N") -> dict[Square, int]:
        """The steps to each square within `most` of this one: nearest first, then clockwise from `facing`."""
        clockwise = facing, RIGHT[facing], BACK[facing], LEFT[facing]
        steps, queue = {square: 0}, [square]
        for here in queue:
            ways = self.neighbours(here) if steps[here] < most else ()
            for side in clockwise:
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
            for side, (dx, dy) in OFFSET.items():
                other = square[0] + dx, square[1] + dy
                old = self.tiles.get(other)
                if old is None:
                    if side in wanted or BACK[side] in walls.get(other, ""):
                        standing += side
                    elif other not in walls:
                        exits += side
                elif BACK[side] in old.walls:
                    standing += side
                else:
                    holes += side * (BACK[side] in old.holes)
                    left = doors[other].replace(BACK[side], "")
                    doors = doors.put(other, left) if left else doors.drop(other)
            tiles = tiles.put(square, Tile(number, standing, holes))
            if exits:
                doors = doors.put(square, exits)
        west, south, east, north = self.bounds
        xs, ys = zip(*walls, strict=True)
        return Sheet(
            tiles, doors, self.breaches, (min(west, *xs), min(south, *ys), max(east, *xs), max(north, *ys))
        )

    def with_hole(self, square: Square, direction: str) -> Sheet:
        """Open a wall."""
        tiles, doors = self.tiles, self.doors
        other = beside(square, direction)
        breach = self.is_drawn(other)
        for here, side in ((square, direction), (other, BACK[direction]))[: 1 + breach]:
            room, walls, holes, breaches, loops = tiles[here]
            breaches = in_order(breaches + side) if breach else breaches
            tiles = tiles.put(
                here, Tile(room, walls.replace(side, ""), in_order(holes + side), breaches, loops)
            )
        if not breach:
            doors = doors.put(square, in_order((doors.get(square) or "") + direction))
        return Sheet(tiles, doors, self.breaches + breach, self.bounds)

    def with_breach_used(self, square: Square, direction: str, loop: bool) -> Sheet:
        tiles = self.tiles
        for here, side in ((square, direction), (beside(square, direction), BACK[direction])):
            tile = tiles[here]
            loops = in_order(tile.loops + side * loop)
            tiles = tiles.put(here, tile._replace(breaches=tile.breaches.replace(side, ""), loops=loops))
        return Sheet(tiles, self.doors, self.breaches - 1, self.bounds)

    def __repr__(self) -> str:
        return f"<Sheet of {len(self.tiles):,} squares>"


ENTRYWAY = {
    (-1, 1): "NW", (0, 1): "", (1, 1): "NE",
    (-1, 0): "", (0, 0): "", (1, 0): "",
    (-1, -1): "SW", (0, -1): "", (1, -1): "ES",
}  # fmt: skip
