"""The editor's changes to a room type. Each gives a room that a picture can hold, or says why not."""

from collections.abc import Callable, Mapping

from puzzlekit.kit import FrozenDict

from .room_text import MAX_MARKS, MAX_SIDE
from .rooms import PLAIN, Monster, Room, furnished
from .sheet import BACK, SIDES, Square, beside, both_sides

CUPBOARD = Room(FrozenDict({(0, 0): "NEW"}))


class Refused(ValueError):
    """Why a change would not leave a room."""


def _with_walls(room: Room, walls: Mapping[Square, str]) -> Room:
    xs, ys = zip((0, 0), *walls, strict=True)
    if (0, 0) not in walls or "S" in walls[0, 0]:
        raise Refused("The entrance must stay open.")
    if max(max(xs) - min(xs), max(ys)) >= MAX_SIDE:
        raise Refused(f"A room may be {MAX_SIDE} squares by {MAX_SIDE} at most.")
    if len(Room(walls).reached()) < len(walls):
        raise Refused("Every square must be joined to the entrance.")
    return furnished(walls, room.occupants, room.bombs)


def add_square(room: Room, square: Square) -> Room:
    if square in room.walls:
        return room
    walls = {**room.walls, square: ""}
    for side in SIDES:
        if (other := beside(square, side)) in walls:
            walls[other] = walls[other].replace(BACK[side], "")
        else:
            walls[square] += side
    return _with_walls(room, walls)


def erase(room: Room, square: Square) -> Room:
    if square not in room.walls:
        return room
    walls = {other: sides for other, sides in room.walls.items() if other != square}
    for side in SIDES:
        if (other := beside(square, side)) in walls:
            walls[other] += BACK[side]
    return _with_walls(room, walls)


def _line(room: Room, square: Square, side: str, walled: bool) -> Room:
    walls = dict(room.walls)
    for here, facing in both_sides(square, side):
        if here in walls:
            walls[here] = walls[here].replace(facing, "") + (facing if walled else "")
    return _with_walls(room, walls)


def _holding(room: Room, square: Square, monster: Monster | None, bombs: int) -> Room:
    if square not in room.walls:
        raise Refused("That is blank paper.")
    if bool(monster) + bombs > MAX_MARKS:
        raise Refused(f"A square holds {MAX_MARKS} things at most.")
    occupants = {other: kind for other, kind in {**room.occupants, square: monster}.items() if kind}
    return furnished(
        room.walls, occupants, [other for other in room.bombs if other != square] + [square] * bombs
    )


def toggle_monster(room: Room, square: Square, kind: Monster = PLAIN) -> Room:
    return _holding(
        room, square, None if room.occupants.get(square) == kind else kind, room.bombs.count(square)
    )


def add_bomb(room: Room, square: Square) -> Room:
    monster = room.occupants.get(square)
    return _holding(room, square, monster, (room.bombs.count(square) + 1) % (MAX_MARKS + 1 - bool(monster)))


def move_entrance(room: Room, square: Square) -> Room:
    if square not in room.walls or square[1]:
        raise Refused("The entrance is a square of the room's bottom row.")
    walls = {**room.walls, (0, 0): room.walls[0, 0] + "S"}
    walls[square] = walls[square].replace("S", "")
    moved = furnished(
        {(x - square[0], y): sides for (x, y), sides in walls.items()},
        {(x - square[0], y): kind for (x, y), kind in room.occupants.items()},
        [(x - square[0], y) for x, y in room.bombs],
    )
    return _with_walls(moved, moved.walls)


TOOLS: dict[str, Callable[..., Room]] = {
    "square": add_square,
    "erase": erase,
    "wall": lambda room, square, side: _line(room, square, side, True),
    "opening": lambda room, square, side: _line(room, square, side, False),
    "monster": toggle_monster,
    "bomb": add_bomb,
    "entrance": move_entrance,
}
