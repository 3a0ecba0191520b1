"""What the board is made of: the room that never moves, and the figures of the giants."""

from __future__ import annotations

import math
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from puzzlekit.kit import (
    DIRECTIONS,
    STRAIGHT,
    Art,
    Place,
    Scene,
    Sprites,
    Squares,
    art,
    mix,
    remembered,
    step,
    table,
)

from .pieces import Giant, Square, offset, square_at
from .room import Parameters, Room, room_of

if TYPE_CHECKING:
    from .rules import GiantsChase

SPRITES = Sprites(Path(__file__).parent / "sprites")

_EARTH = ("#5a3f2c", "#211a17")
_MORTAR = ("#cdb98f", "#23262c")
_CHALK = ("#ecdcbc", "#b3a58f")
_STONES = (("#f3e8cb", "#454a54"), ("#e9dab4", "#3c414b"))
_MOSS = (("#a9d17c", "#3f7a4a"), ("#9cc76e", "#386f43"))
_GRASS = ("#5f9a45", "#7fbf72")
_DISC = art.circle(0.42, fill="#fffdf6", stroke="#a8418c", width=0.05)
#: Plain giants differ in their hair, so that the eye can follow each. The first is the sprite's own.
HAIR = ("#d9701e", "#6b4630", "#d9d5cc")

#: Anywhere in a scene.
At: TypeAlias = tuple[float, float]


def stage(game: Parameters, status: str) -> Scene:
    """A scene with the empty room in it."""
    room, empty = room_of(game), _empty_room(game)
    scene = Scene(room.columns, room.rows, status, margin=0.5, paper=_EARTH)
    scene.items.update(empty.items)
    scene.spots.update(empty.spots)
    return scene


def describe(room: Room, square: Square, *more: str) -> str:
    """A square in words, for screen readers."""
    floor = "wall" if square in room.walls else "goal" if square in room.goals else ""
    return ", ".join(filter(None, [square, floor, *more]))


def holes(goals: Collection[Place]) -> list[tuple[At, float]]:
    """The place and size of each rabbit hole: one for a solid block of goals, or else one for each."""
    xs, ys = zip(*goals, strict=True)
    wide, tall = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    if wide * tall == len(goals):
        return [((sum(xs) / len(goals), sum(ys) / len(goals)), 1.3 if min(wide, tall) > 1 else 0.84)]
    return [(goal, 0.84) for goal in goals]


@table
def _empty_room(game: Parameters) -> Scene:
    grid, room = game.level_grid, room_of(game)
    scene = Scene(room.columns, room.rows)
    for name, picture in _ground(room.columns, room.rows, grid["goal"], grid["wall"]):
        scene.add(name, picture, layer=0)
    for (x, y), size in holes(grid["goal"]):
        scene.add(f"hole {x:g},{y:g}", SPRITES["hole"], x, y, scale=size, layer=0)
    for square, place in room.places.items():
        scene.spot(*place, describe(room, square))
        if square in room.walls:
            scene.add(f"wall {square}", SPRITES["wall"], *place, layer=0)
    return scene


@lru_cache(maxsize=32)
def _ground(columns: int, rows: int, goals: Squares, walls: Squares) -> tuple[tuple[str, Art], ...]:
    squares = Squares.rectangle(columns, rows)
    floor = _tiles(squares, _STONES)
    for x, y in squares - goals - walls:
        if (luck := mix(3, x, y)) % 5 == 0:
            wear = SPRITES["pebbles" if luck // 5 % 2 else "crack"]
            floor += art.place(wear, x, y, angle=90 * (luck // 10 % 4))
    return ("frame", _frame(columns, rows)), ("floor", floor), ("goal", _lawn(goals))


def _tiles(places: Squares, colours: tuple[tuple[str, str], ...]) -> Art:
    outlines = ["", ""]
    for x, y in places:
        outlines[(x + y) % 2] += f"M{x - 0.42:g} {y - 0.42:g}h.84v.84h-.84z"
    # A stroke with round joins gives round corners for a quarter of the path data.
    return tuple(art.path(d, c, c, width=0.12)[0] for d, c in zip(outlines, colours, strict=True) if d)


def _lawn(goals: Squares) -> Art:
    lawn, border, tuft = _tiles(goals, _MOSS), "", SPRITES["tuft"]
    for x, y in goals:
        lawn += art.place(tuft, x - 0.33, y + 0.4) + art.place(tuft, x + 0.34, y - 0.26, 0.8)
        for dx, dy in (DIRECTIONS[way] for way in STRAIGHT if step((x, y), way) not in goals):
            border += f"M{x + (dx - dy) / 2:g} {y + (dy + dx) / 2:g}l{dy} {-dx}"
    return lawn + art.path(border, stroke=_GRASS, width=0.06)


def _frame(columns: int, rows: int) -> Art:
    middle = (columns - 1) / 2, (rows - 1) / 2
    frame = art.rect(columns + 0.22, rows + 0.22, *middle, corner=0.18, fill=("#3d2a1d", "#0f0c0a"))
    frame += art.rect(columns + 0.08, rows + 0.08, *middle, corner=0.12, fill=_MORTAR)
    for x in range(columns):
        frame += art.text(square_at(x + 1, 1)[0], 0.25, x, rows - 0.22, fill=_CHALK)
        along, size, lean = mix(1, x) % 7 / 10 - 0.4, 0.6 + mix(2, x) % 5 / 10, mix(4, x) % 50 - 15
        frame += art.place(SPRITES["root"], x + along, -1, size, lean)
    for y in range(rows):
        frame += art.text(rows - y, 0.25, -0.8, y, fill=_CHALK)
        plant = SPRITES["toadstool" if y % 3 == 1 else "tuft"]
        frame += art.place(plant, columns - 0.2, y + mix(5, y) % 6 / 10 - 0.3, 1, mix(6, y) % 30 - 10)
    return frame


class Figure(NamedTuple):
    """A giant in parts: the plate shows its stance, the body faces the player, and the head stays upright."""

    plate: Art
    giant: Art
    head: Art
    eyes: Art


@remembered
def figure(game: GiantsChase, giant: Giant, hair: str = HAIR[0]) -> Figure:
    """Its arrows show the ways that the rules let it go."""
    parts = _own_figure(giant.kind, hair)
    if picture := game.kind_pictures.get(giant.kind):
        parts = Figure(parts.plate, (), _DISC + art.place(art.sprite(picture), scale=0.8), ())
    leaps = (offset(direction) for direction in game.directions(giant))
    turn = 45 if giant.stance == "diagonal" else 0
    angles = {(bearing((0, 0), (east, -north)) - turn) % 360 for east, north in leaps}
    if angles == {0, 90, 180, 270}:
        return parts
    arrows = (art.place(SPRITES["way"], angle=angle) for angle in sorted(angles))
    return parts._replace(plate=sum(arrows, ()))


@lru_cache(maxsize=64)
def _own_figure(kind: str, hair: str) -> Figure:
    """A kind that has no sprites of its own wears its initial."""
    drawn = kind if f"{kind}-head" in SPRITES else "stranger"
    head = (
        art.tinted(SPRITES[f"{drawn}-head"], {HAIR[0]: hair}) if kind == "giant" else SPRITES[f"{drawn}-head"]
    )
    if drawn == "stranger":
        head += art.text(kind[:1].upper(), 0.215, y=-0.34, fill="#fffdf6", bold=True)
    eyes = SPRITES.get(f"{drawn}-eyes") or SPRITES["eyes"]
    return Figure(SPRITES[f"{drawn}-plate"], SPRITES[f"{drawn}-body"], head, eyes)


def parts_of(number: int) -> list[str]:
    """The ids of one giant's pictures."""
    return [f"{part} {number}" for part in Figure._fields]


def add_giant(scene: Scene, game: GiantsChase, number: int, giant: Giant, at: At, quarry: At) -> None:
    parts, (x, y) = figure(game, giant, HAIR[number % len(HAIR)]), at
    plate, body, head, eyes = parts_of(number)
    gaze = math.atan2(quarry[1] - y, quarry[0] - x)
    scene.add(plate, parts.plate, x, y, 45 if giant.stance == "diagonal" else 0, layer=2)
    scene.add(body, parts.giant, x, y, facing(giant.stance, at, quarry), layer=3)
    scene.add(head, parts.head, x, y, layer=4)
    scene.add(
        eyes, parts.eyes, round(x + 0.03 * math.cos(gaze), 3), round(y + 0.03 * math.sin(gaze), 3), layer=5
    )


def bearing(origin: At, to: At) -> float:
    """Degrees clockwise from north."""
    return round(math.degrees(math.atan2(to[0] - origin[0], origin[1] - to[1])) % 360, 2)


def facing(stance: str, at: At, quarry: At) -> float:
    """The bearing, of the four that a stance allows, that looks most nearly at the quarry."""
    first = 45 if stance == "diagonal" else 0
    return (first + 90 * math.floor((bearing(at, quarry) - first) / 90 + 0.5)) % 360


@lru_cache(maxsize=64)
def footprints(length: float) -> Art:
    """The prints of a giant that walked this far north."""
    sole = "m-.045 0a.045 .07 0 1 1 .09 0l-.012 .08a.034 .034 0 0 1 -.066 0z"
    prints = "".join(f"M{0.08 * (-1) ** i} {0.1 - 0.27 * i:.2f}{sole}" for i in range(int(length / 0.27)))
    return art.path(prints, fill=("#7a5a36", "#c9bba4"), opacity=0.36)


@lru_cache(maxsize=64)
def lunge(length: float) -> Art:
    """An arrow from where a captor stood to a player this far north."""
    end = min(-0.3, 0.85 - length)
    ring = art.circle(0.36, stroke="red", width=0.05, dash=0.113) + art.circle(0.11, fill="red")
    shaft = art.line([(0, 0), (0, end + 0.1)], stroke="red", width=0.11)
    return ring + shaft + art.polygon([(0, end - 0.14), (0.2, end + 0.14), (-0.2, end + 0.14)], fill="red")
