"""Room types and what they hold, drawn apart from the map."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from puzzlekit.kit import Art, art

from ..state.monsters import PLAIN, Monster
from ..state.rooms import Room
from ..state.sheet import Square
from .pencil import PAPER, PEN, SPOT, WALKED, WALLS, Point, boxes, edge, fences, lined, pick, shaded
from .sprites import BOMB, GUARDS


def monster(kind: Monster, x: int = 0, y: int = 0) -> Art:
    if kind == PLAIN:
        return pick(GUARDS, x, y)
    return kind.picture or art.circle(0.27, fill=SPOT) + art.text(
        kind.mark.upper(), 0.36, fill=PAPER, bold=True
    )


def contents(monsters: Mapping[Square, Monster], bombs: Sequence[Square]) -> Art:
    picture: Art = ()
    for (x, y), kind in monsters.items():
        picture += art.place(monster(kind, x, y), x, -y)
    for x, y in dict.fromkeys(bombs):
        picture += art.place(pile(bombs.count((x, y))), x, -y)
    return picture


@lru_cache(maxsize=16)
def pile(bombs: int) -> Art:
    one = art.place(BOMB, scale=0.8)
    return one + art.text(bombs, 0.27, -0.03, 0.08, fill="white", bold=True) if bombs > 1 else one


@lru_cache(maxsize=128)
def plan(room: Room) -> Art:
    """A room type in pencil, with its entrance square at the origin."""
    picture = art.path(boxes(room.walls, 1.01), fill=WALKED)
    for x, y, angle in dict.fromkeys(
        edge(square, side) for square, sides in room.walls.items() for side in sides
    ):
        picture += art.place(pick(WALLS, int(2 * x), int(2 * y)), x, y, angle=angle)
    way_in = art.path("M-.17.62L0 .42.17.62", stroke=PEN, width=0.08)
    return picture + contents(room.occupants(), room.bombs) + way_in


def size(room: Room) -> tuple[int, int, Point]:
    """A room type's width and height, and its middle in the coordinates of its `plan`."""
    xs, ys = zip(*room.walls, strict=True)
    return max(xs) - min(xs) + 1, max(ys) + 1, ((max(xs) + min(xs)) / 2, -max(ys) / 2)


@lru_cache(maxsize=128)
def miniature(room: Room, width: float, height: float, most: float) -> Art:
    """A room type, centred and shrunk to fit a box. A square is no larger than `most`."""
    across, up, (x, y) = size(room)
    scale = min(width / across, height / up, most)
    return art.place(plan(room), -x * scale, -y * scale, scale)


@lru_cache(maxsize=128)
def icon(room: Room) -> Art:
    """A room type on a card of its own, in lines bold enough to read at the size of a letter."""
    across, up, (x, y) = size(room)
    scale = min(0.7 / max(across, up), 0.42)
    picture = shaded(boxes(room.walls), "yellow", 0.4) + lined(
        fences(room.walls.items()), "ink", 0.06 / scale
    )
    picture += contents(room.occupants(), room.bombs)
    card = art.rect(0.88, 0.94, corner=0.12, fill=PAPER, stroke="line", width=0.05)
    return card + art.place(picture, -x * scale, -y * scale, scale)
