"""The map: only the part that is in view, so a scene costs the same on any sheet."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from puzzlekit.kit import Item, Scene, Ui, View

from ..parameters import monster_on
from ..rules import Rules
from ..state import State
from ..state.sheet import BACK, OFFSET, Square, Tile
from . import pencil, plans, sprites

_MARK = re.compile(r"mark (-?[0-9]{1,9}),(-?[0-9]{1,9})")
_SIDE = {offset: side for side, offset in OFFSET.items()}
_MOST_FOOTPRINTS = 40


def window(view: View, reach: float = 0.6) -> tuple[range, range]:
    """The x and y of every square whose centre is within `reach` of the view."""
    return (
        range(math.ceil(view.left - reach), math.floor(view.left + view.width + reach) + 1),
        range(math.ceil(-view.top - view.height - reach), math.floor(-view.top + reach) + 1),
    )


def extent(state: State, more: Iterable[Square]) -> View:
    west, south, east, north = state.sheet.bounds
    xs, ys = zip((west, south), (east, north), *more, strict=True)
    return View(min(xs) - 0.5, -max(ys) - 0.5, max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


def marks(ui: Ui) -> dict[Square, str]:
    """The highlighter's marks. Each is a key of its own, so a stroke never has to carry all the others."""
    found = ((_MARK.fullmatch(str(key)), colour) for key, colour in ui.items())
    return {
        (int(place[1]), int(place[2])): colour
        for place, colour in found
        if place and isinstance(colour, str) and colour in pencil.HIGHLIGHTS
    }


def graph_paper(scene: Scene) -> None:
    view = scene.view
    every = 1 if view.width <= 120 else 10 ** math.ceil(math.log10(view.width / 120))
    left, top = (math.floor((corner + 0.5) / every) * every - 0.5 for corner in (view.left, view.top))
    paper = pencil.grid(math.ceil(view.width) + every, math.ceil(view.height) + every, every)
    scene.add("grid", paper, left, top, layer=0)


def draw_map(
    scene: Scene, game: Rules, state: State, highlighted: dict[Square, str], last_room: Iterable[Square] = ()
) -> None:
    xs, ys = window(scene.view)
    tiles = state.sheet.tiles
    if len(xs) * len(ys) <= 4 * len(tiles):
        shown = [((x, y), tile) for x in xs for y in ys if (tile := tiles.get((x, y)))]
    else:
        shown = [(square, tile) for square, tile in tiles.items() if square[0] in xs and square[1] in ys]
    items = scene.items
    stains: dict[str, Item] = {}
    lines: dict[str, Item] = {}
    dots: dict[str, Item] = {}
    entered, doors, blots, monsters = (
        state.entered.get,
        state.sheet.doors.get,
        state.blots.get,
        state.monsters.get,
    )
    for square, tile in shown:
        floor, blot, inkling, guard, sides = _square(
            square, tile, entered(tile.room) or 0, doors(square) or ""
        )
        items[floor.id] = floor
        lines.update(sides)
        if blots(square):
            stains[blot.id] = blot
        if kind := monsters(square):
            dot = guard if state.room_monsters.get(square) else inkling
            if kind != 1:
                dot = dot._replace(art=plans.monster(monster_on(game, state, square)))
            dots[dot.id] = dot
    if tint := pencil.shaded(pencil.boxes(last_room), "yellow", 0.28):
        scene.add("last room", tint, layer=0)
    graph_paper(scene)
    items.update(stains)
    for (x, y), colour in sorted(highlighted.items()):
        if x in xs and y in ys:
            scene.add(f"mark {x},{y}", pencil.HIGHLIGHTS[colour], x, -y, layer=0)
    items.update(lines)
    for room in sorted({tile.room for _, tile in shown}):
        lying = state.loot.get(room) or ()
        for x, y in dict.fromkeys(lying):
            scene.add(f"bomb {room} {x},{y}", plans.pile(lying.count((x, y))), x, -y, layer=0)
    items.update(dots)
    for square, tile in shown:
        if tile.holes:
            _loops(scene, square, tile)
    _gap(scene, game, state, xs, ys)


@lru_cache(maxsize=8192)
def _square(
    square: Square, tile: Tile, entered: int, doors: str
) -> tuple[Item, Item, Item, Item, dict[str, Item]]:
    """A square's floor, the blot and either monster that it may have, and the lines around it."""
    x, y = square
    lines = {}
    for sides, variants in ((tile.walls, pencil.WALLS), (doors, (pencil.DOOR,)), (tile.holes, pencil.HOLES)):
        for side in sides:
            across, down, angle = pencil.edge(square, side)
            name = f"line {across + 0.0},{down + 0.0}"
            # A door's leaves swing outwards.
            angle = pencil.ANGLE[side] if side in doors and side not in tile.holes else angle
            picture = pencil.pick(variants, int(2 * across), int(2 * down))
            lines[name] = Item(name, picture, across, down, angle, layer=0)
    return (
        Item(f"floor {x},{y}", pencil.pick(pencil.FLOORS[entered], x, y), x, -y, layer=0),
        Item(
            f"blot {x},{y}", pencil.pick(pencil.BLOTS, x, y), x, -y, angle=(x * 67 + y * 131) % 360, layer=0
        ),
        Item(f"monster {x},{y}", pencil.pick(sprites.INKLINGS, x, y), x, -y, layer=0),
        Item(f"monster {x},{y}", pencil.pick(sprites.GUARDS, x, y), x, -y, layer=0),
        lines,
    )


def _loops(scene: Scene, square: Square, tile: Tile) -> None:
    for sides, name, picture in (
        (tile.loops, "loop", pencil.LOOP),
        (tile.breaches, "breach", pencil.LOOP_TO_MAKE),
    ):
        for side in sides:
            x, y, _ = pencil.edge(square, side)
            item = Item(f"{name} {x + 0.0},{y + 0.0}", picture, x, y, layer=0)
            scene.items[item.id] = item


def _gap(scene: Scene, game: Rules, state: State, xs: range, ys: range) -> None:
    """Arrows along the steps back that are free."""
    last = len(state.path) - 1
    for place in range(last, last - min(state.gap, _MOST_FOOTPRINTS), -1):
        (x, y), (back_x, back_y) = state.path[place - 1], state.path[place]
        if not game.backtracks(state, (x, y)):
            return
        state = state._replace(at=(x, y), path=state.path.drop(place))
        side = _SIDE.get((back_x - x, back_y - y))
        if side and x in xs and y in ys:
            middle = (x + back_x) / 2, -(y + back_y) / 2
            scene.add(f"gap {place}", pencil.FOOTPRINT, *middle, pencil.ANGLE[BACK[side]], 0.8)
