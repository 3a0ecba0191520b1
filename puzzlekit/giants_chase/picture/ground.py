"""The parts of the board that never move: earth, flagstones, walls, and the rabbit hole."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from puzzlekit.kit import Art, Item, Scene, Shape, art, mix

from ..notation import Room
from ..state import Square, square_at

_EARTH = ("#5a3f2c", "#211a17")
_MORTAR = ("#cdb98f", "#23262c")
_STONES = (("#f3e8cb", "#454a54"), ("#e9dab4", "#3c414b"))
_MOSS = (("#a9d17c", "#3f7a4a"), ("#9cc76e", "#386f43"))
_GRASS = ("#5f9a45", "#7fbf72")
_MARGIN = 0.5

WALL = (
    art.rect(1, 1, corner=0.1, fill=("#5a4b41", "#15171b"))
    + art.rect(0.96, 0.8, y=-0.08, corner=0.09, fill=("#927f6e", "#7b7169"))
    + art.path(
        "M-.47 -.21H.47M-.47 .06H.47M0 -.47V-.21M-.24 -.21V.06M.24 -.21V.06M0 .06V.31",
        stroke=("#66564a", "#4a433e"),
        width=0.035,
    )
    + art.path(
        "M-.38 -.41h.26M.1 -.41h.26M-.15 -.14h.26M-.38 .13h.26", stroke="white", width=0.03, opacity=0.22
    )
)
HOLE = (
    art.ellipse(0.5, 0.44, y=0.02, fill=("#8a603b", "#6f4d31"))
    + art.ellipse(0.43, 0.365, fill=("#5c3b22", "#46301f"))
    + art.ellipse(0.36, 0.3, y=0.035, fill="#2b1a10")
    + art.ellipse(0.26, 0.2, y=0.085, fill="#0e0805")
    + art.path(
        "M-.13 .2C-.24 .02 -.2 -.16 -.13 -.18C-.05 -.14 -.02 .02 -.04 .15H.04C.03 0 .09 -.14 .18 -.15"
        "C.23 -.1 .22 .05 .13 .2Q.18 .24 .17 .29Q0 .36 -.17 .29Q-.18 .24 -.13 .2z",
        fill="#fffaf0",
    )
    + art.path("M-.125 -.09Q-.13 .03 -.09 .13M.155 -.07Q.13 .03 .09 .13", stroke="#f2a9ae", width=0.04)
    + art.circle(0.018, -0.065, 0.26, fill="#2b1a10")
    + art.circle(0.018, 0.065, 0.26, fill="#2b1a10")
)
_TUFT = art.path("M0 0Q-.02 -.08 -.08 -.12M0 0V-.16M0 0Q.02 -.08 .08 -.12", stroke=_GRASS, width=0.028)
_CRACK = art.path("M-.46 .1l.13 .04l.05 .1l.1 .03M-.33 .14l.08 -.06", stroke=_MORTAR, width=0.02)
_PEBBLES = art.ellipse(0.05, 0.035, 0.28, 0.3, fill=_MORTAR) + art.circle(0.024, 0.18, 0.35, fill=_MORTAR)
_TOADSTOOL = (
    art.rect(0.07, 0.15, y=0.06, corner=0.03, fill="#f6ead0")
    + art.path("M-.15 .02C-.15 -.17 .15 -.17 .15 .02z", fill="#d9503f")
    + art.circle(0.024, -0.06, -0.035, fill="#fffaf0")
    + art.circle(0.028, 0.045, -0.06, fill="#fffaf0")
)


def place(room: Room, square: Square) -> tuple[int, int]:
    return square.column - 1, room.rows - square.row


def stage(room: Room, status: str) -> Scene:
    """A scene with the empty room in it."""
    scene = Scene(room.columns, room.rows, status, _MARGIN, _EARTH)
    scene.items.update(_items(room.columns, room.rows, room.goals, room.walls))
    return scene


@lru_cache(maxsize=32)
def holes(goals: frozenset[Square]) -> list[tuple[float, float, float]]:
    """Column, row and size of each rabbit hole: one for a solid block of goals, or else one for each."""
    columns, rows = [goal.column for goal in goals], [goal.row for goal in goals]
    wide, tall = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
    if wide * tall == len(goals):
        return [(sum(columns) / len(goals), sum(rows) / len(goals), 1.3 if min(wide, tall) > 1 else 0.84)]
    return [(goal.column, goal.row, 0.84) for goal in sorted(goals)]


@lru_cache(maxsize=32)
def _items(columns: int, rows: int, goals: frozenset[Square], walls: frozenset[Square]) -> dict[str, Item]:
    places = {square_at(x + 1, rows - y): (x, y) for y in range(rows) for x in range(columns)}
    plain = [place for square, place in places.items() if square not in goals | walls]
    items = [
        Item("frame", _frame(columns, rows)),
        Item("floor", _tiles(places.values(), _STONES) + tuple(_wear(plain))),
        Item("goal", _lawn([place for square, place in places.items() if square in goals])),
        *(Item(f"hole {c:g},{r:g}", HOLE, c - 1, rows - r, scale=size) for c, r, size in holes(goals)),
        *(Item(f"wall {square}", WALL, *place) for square, place in places.items() if square in walls),
    ]
    return {item.id: item._replace(layer=0) for item in items}


def _tiles(places: Iterable[tuple[int, int]], colours: tuple[tuple[str, str], ...]) -> Art:
    outlines = ["", ""]
    for x, y in places:
        outlines[(x + y) % 2] += f"M{x - 0.42:g} {y - 0.42:g}h.84v.84h-.84z"
    # A stroke with round joins gives round corners for a quarter of the path data.
    return tuple(art.path(d, c, c, width=0.12)[0] for d, c in zip(outlines, colours, strict=True) if d)


def _wear(places: Iterable[tuple[int, int]]) -> Iterator[Shape]:
    for x, y in places:
        luck = mix(3, x, y)
        if luck % 5 == 0:
            yield from art.place((_CRACK, _PEBBLES)[luck // 5 % 2], x, y, angle=90 * (luck // 10 % 4))


def _lawn(places: list[tuple[int, int]]) -> Art:
    lawn = _tiles(places, _MOSS)
    for x, y in places:
        lawn += art.place(_TUFT, x - 0.33, y + 0.4) + art.place(_TUFT, x + 0.34, y - 0.26, 0.8)
    border = ""
    for x, y in places:
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if (x + dx, y + dy) not in places:
                border += f"M{x + (dx - dy) / 2:g} {y + (dy + dx) / 2:g}l{dy} {-dx}"
    return lawn + art.path(border, stroke=_GRASS, width=0.06)


def _frame(columns: int, rows: int) -> Art:
    middle = (columns - 1) / 2, (rows - 1) / 2
    frame = art.rect(columns + 0.22, rows + 0.22, *middle, corner=0.18, fill=("#3d2a1d", "#0f0c0a"))
    frame += art.rect(columns + 0.08, rows + 0.08, *middle, corner=0.12, fill=_MORTAR)
    chalk = ("#ecdcbc", "#b3a58f")
    for x in range(columns):
        frame += art.text(square_at(x + 1, 1)[0], 0.25, x, rows - 0.22, fill=chalk)
    for y in range(rows):
        frame += art.text(rows - y, 0.25, -0.8, y, fill=chalk)
    root = art.path(
        "M0 0q.12 .1 .04 .2t.05 .16M.06 .14q.1 0 .16 .09", stroke=("#8a6846", "#4d3b2c"), width=0.035
    )
    for x in range(columns):
        frame += art.place(
            root, x + mix(1, x) % 7 / 10 - 0.4, -1, 0.6 + mix(2, x) % 5 / 10, mix(4, x) % 50 - 15
        )
    for y in range(rows):
        ornament = _TOADSTOOL if y % 3 == 1 else _TUFT
        frame += art.place(ornament, columns - 0.2, y + mix(5, y) % 6 / 10 - 0.3, 1, mix(6, y) % 30 - 10)
    return frame
