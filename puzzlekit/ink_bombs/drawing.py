"""The map and the room types, in pencil and ink. A scene's y runs down, so a square (x, y) is at (x, -y)."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from puzzlekit.kit import Art, Colour, Item, Scene, Sprites, View, art

from .parameters import Parameters, monster_on, occupant_kinds
from .rooms import PLAIN, AddedThing, Monster, Room
from .sheet import OFFSET, Square, Tile
from .state import State

SPRITES = Sprites(Path(__file__).parent / "sprites")

PAPER = ("#fdfdf8", "#1b1f27")
LEAD = ("#35363b", "#e4e1d8")
INK = ("#2b3a9c", "#8fa2ff")
PEN = ("#c62f2a", "#ff8478")
ANGLE = {"N": 0, "E": 90, "S": 180, "W": 270}
_GRID = ("#a9cbe3", "#3a4a5e")
_SPOT = ("#17181f", "#f3f0e8")
_WALKED = ("#f1e8d2", "#383630")
_UNSEEN = ("#e4e6e8", "#2f3745")
_SCUFFS = ("", "", "M-.36.3l.1-.1m-.01.13l.1-.1", "M.2-.36l.06.08-.03.07.09.05", "M.24.33h.07m.06-.06h.01")
#: How many files there are of each sprite that comes in variants, such as wall-0 and wall-1.
_VARIANTS = Counter(name.rpartition("-")[0] for name in SPRITES)


def _pick(choices: int, x: float, y: float) -> int:
    """The same choice for the same place, with no pattern that the eye would catch."""
    return int((x * 7919 + y * 104729) ** 2 // 97 + x) % choices


def _variant(name: str, x: float, y: float) -> Art:
    return SPRITES[f"{name}-{_pick(_VARIANTS[name], int(x), int(y))}"]


def shaded(d: str, colour: Colour, opacity: float) -> Art:
    return art.path(d, fill=colour, opacity=opacity) if d else ()


def lined(d: str, colour: Colour, width: float, dash: float = 0, opacity: float = 1) -> Art:
    return art.path(d, stroke=colour, width=width, dash=dash, opacity=opacity) if d else ()


def edge(square: Square, side: str) -> tuple[float, float, int]:
    """The middle of a square's side in a scene, and the angle of a wall along it."""
    dx, dy = OFFSET[side]
    return square[0] + dx / 2, -square[1] - dy / 2, 90 if dx else 0


def boxes(squares: Iterable[Square], size: float = 1) -> str:
    return "".join(f"M{x - size / 2:.10g} {-y - size / 2:.10g}h{size}v{size}h-{size}z" for x, y in squares)


def crosses(squares: Iterable[Square], size: float) -> str:
    strokes = f"l{size} {size}m0 -{size}l-{size} {size}"
    return "".join(f"M{x - size / 2:.10g} {-y - size / 2:.10g}{strokes}" for x, y in squares)


def _edges(walls: Mapping[Square, str]) -> list[tuple[float, float, int]]:
    return list(dict.fromkeys(edge(square, side) for square, sides in walls.items() for side in sides))


def fences(walls: Mapping[Square, str]) -> str:
    """Straight lines along the given sides of squares."""
    return "".join(
        f"M{x:.10g} {y - 0.5:.10g}v1" if upright else f"M{x - 0.5:.10g} {y:.10g}h1"
        for x, y, upright in _edges(walls)
    )


# The map


def window(view: View, reach: float = 0.6) -> tuple[range, range]:
    """The x and y of every square whose centre is within `reach` of the view."""
    return (
        range(math.ceil(view.left - reach), math.floor(view.left + view.width + reach) + 1),
        range(math.ceil(-view.top - view.height - reach), math.floor(-view.top + reach) + 1),
    )


@lru_cache(maxsize=32)
def grid(columns: int, rows: int, every: int = 1) -> Art:
    """Graph paper whose top left corner is at the origin."""
    lines = [f"M{x} 0v{rows}" for x in range(0, columns + 1, every)]
    lines += [f"M0 {y}h{columns}" for y in range(0, rows + 1, every)]
    return lined("".join(lines), _GRID, 0.022 * every, opacity=0.75)


def graph_paper(scene: Scene) -> None:
    view = scene.view
    every = 1 if view.width <= 120 else 10 ** math.ceil(math.log10(view.width / 120))
    left, top = (math.floor((corner + 0.5) / every) * every - 0.5 for corner in (view.left, view.top))
    paper = grid(math.ceil(view.width) + every, math.ceil(view.height) + every, every)
    scene.add("grid", paper, left, top, layer=0)


def draw_map(
    scene: Scene,
    game: Parameters,
    state: State,
    marks: Mapping[Square, str],
    last_room: Iterable[Square] = (),
) -> None:
    """From the floor upwards. Only what is in view is drawn, so a scene costs the same on any sheet."""
    (xs, ys), tiles = window(scene.view), state.sheet.tiles
    if len(xs) * len(ys) <= 4 * len(tiles):
        shown = {(x, y): tile for x in xs for y in ys if (tile := tiles.get((x, y)))}
    else:
        shown = {(x, y): tile for (x, y), tile in tiles.items() if x in xs and y in ys}
    for (x, y), tile in shown.items():
        scene.add(
            f"floor {x},{y}", _floor(tile.room in state.entered, _pick(len(_SCUFFS), x, y)), x, -y, layer=0
        )
    if tint := shaded(boxes(last_room), "yellow", 0.28):
        scene.add("last room", tint, layer=0)
    graph_paper(scene)
    for x, y in filter(state.blots.get, shown):
        scene.add(f"blot {x},{y}", _variant("blot", x, y), x, -y, (x * 67 + y * 131) % 360, layer=0)
    for (x, y), colour in sorted(marks.items()):
        if x in xs and y in ys:
            scene.add(f"mark {x},{y}", SPRITES[f"mark-{colour}"], x, -y, layer=0)
    for square, tile in shown.items():
        scene.items.update(_lines(square, tile, state.sheet.doors.get(square) or ""))
    for room in sorted({tile.room for tile in shown.values()}):
        for (x, y), bombs in Counter(state.loot.get(room) or ()).items():
            scene.add(f"bomb {room} {x},{y}", _pile(bombs), x, -y, layer=0)
    for thing in (kind for kind in occupant_kinds(game) if isinstance(kind, AddedThing)):
        # Under the id that the kit would give it, so that it is drawn once, and beneath the monsters.
        for x, y in getattr(state, thing.attribute):
            scene.add(f"{thing.attribute} {x},{-y}", thing.picture, x, -y, layer=0)
    for x, y in filter(state.monsters.get, shown):
        picture = monster(monster_on(game, state, (x, y)), x, y, (x, y) in state.room_monsters)
        scene.add(f"monster {x},{y}", picture, x, -y, layer=0)
    for square, tile in shown.items():
        for side in tile.loops + tile.breaches:
            name, (across, down, _) = "loop" if side in tile.loops else "breach", edge(square, side)
            item = Item(f"{name} {across + 0.0},{down + 0.0}", SPRITES[name], across, down, layer=0)
            scene.items[item.id] = item


@lru_cache(maxsize=16)
def _floor(entered: bool, scuff: int) -> Art:
    ground = art.rect(1.02, 1.02, fill=_WALKED if entered else _UNSEEN)
    return ground + lined(_SCUFFS[scuff], LEAD, 0.02, opacity=0.3)


@lru_cache(maxsize=8192)
def _lines(square: Square, tile: Tile, doors: str) -> dict[str, Item]:
    """The walls, doors and holes round a square. The square beyond a line gives it the same id."""
    lines = {}
    for side in tile.walls + doors + tile.holes:
        x, y, angle = edge(square, side)
        if side in doors and side not in tile.holes:
            # A door's leaves swing outwards.
            picture, angle = SPRITES["door"], ANGLE[side]
        else:
            picture = _variant("hole" if side in tile.holes else "wall", 2 * x, 2 * y)
        name = f"line {x + 0.0},{y + 0.0}"
        lines[name] = Item(name, picture, x, y, angle, layer=0)
    return lines


def monster(kind: Monster, x: int = 0, y: int = 0, from_a_room: bool = True) -> Art:
    if kind.name == PLAIN.name:
        return _variant("guard" if from_a_room else "inkling", x, y)
    letter = art.text(kind.mark.upper(), 0.36, fill=PAPER, bold=True)
    return kind.picture or art.circle(0.27, fill=_SPOT) + letter


@lru_cache(maxsize=16)
def _pile(bombs: int) -> Art:
    one = art.place(SPRITES["bomb"], scale=0.8)
    return one + art.text(bombs, 0.27, -0.03, 0.08, fill="white", bold=True) if bombs > 1 else one


# Room types, apart from the map


def contents(monsters: Mapping[Square, Monster], bombs: Sequence[Square]) -> Art:
    picture: Art = ()
    for (x, y), kind in monsters.items():
        picture += art.place(monster(kind, x, y), x, -y)
    for (x, y), number in Counter(bombs).items():
        picture += art.place(_pile(number), x, -y)
    return picture


@lru_cache(maxsize=128)
def plan(room: Room) -> Art:
    """A room type in pencil, with its entrance square at the origin."""
    picture = art.path(boxes(room.walls, 1.01), fill=_WALKED)
    for x, y, angle in _edges(room.walls):
        picture += art.place(_variant("wall", 2 * x, 2 * y), x, y, angle=angle)
    return picture + contents(room.occupants, room.bombs) + lined("M-.17.62L0 .42.17.62", PEN, 0.08)


def _fitted(room: Room, width: float, height: float, most: float) -> tuple[float, float, float]:
    """The x, y and scale that centre a room type in a box. A square is no larger than `most`."""
    xs, ys = zip(*room.walls, strict=True)
    scale = min(width / (max(xs) - min(xs) + 1), height / (max(ys) + 1), most)
    return -(max(xs) + min(xs)) / 2 * scale, max(ys) / 2 * scale, scale


@lru_cache(maxsize=128)
def miniature(room: Room, width: float, height: float, most: float) -> Art:
    return art.place(plan(room), *_fitted(room, width, height, most))


@lru_cache(maxsize=128)
def icon(room: Room) -> Art:
    """A room type on a card of its own, in lines bold enough to read at the size of a letter."""
    x, y, scale = _fitted(room, 0.7, 0.7, 0.42)
    picture = shaded(boxes(room.walls), "yellow", 0.4) + lined(fences(room.walls), "ink", 0.06 / scale)
    card = art.rect(0.88, 0.94, corner=0.12, fill=PAPER, stroke="line", width=0.05)
    return card + art.place(picture + contents(room.occupants, room.bombs), x, y, scale)
