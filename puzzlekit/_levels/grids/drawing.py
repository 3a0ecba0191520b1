"""A board drawn from a grid and its legend."""

import itertools
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from puzzlekit._core import text
from puzzlekit._core.squares import step
from puzzlekit._scene import art
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.shape import Art

from .grid import Grid, Place
from .legend import Legend

#: For each thing that moves, its squares. In a tuple, each keeps its place in the order as it moves.
Moving = Mapping[str, Sequence[Place] | frozenset[Place]]

_TILES = tuple(art.rect(1.01, 1.01, fill=colour) for colour in ("tile", "tile2"))
_COLOURS = ("red", "purple", "orange", "green", "yellow", "brown", "blue")
_STOCK = {
    "wall": art.rect(1.01, 1.01, fill=("#6f7787", "#565e6e"))
    + art.path(
        "M-.5 -.25H.5M-.5 .25H.5M0 -.25V.25M-.3 -.5V-.25M.3 .25V.5",
        stroke=("#8d95a4", "#6d7688"),
        width=0.035,
    ),
    "goal": art.rect(0.88, 0.88, corner=0.14, fill="green", opacity=0.3)
    + art.rect(0.88, 0.88, corner=0.14, stroke="green", width=0.05)
    + art.circle(0.15, fill="green"),
    "box": art.rect(0.7, 0.7, corner=0.07, fill="#dba35a", stroke="#7a4f22", width=0.05)
    + art.path("M-.22 -.22H.22V.22H-.22zL.22 .22M.22 -.22L-.22 .22", stroke="#7a4f22", width=0.04),
    "player": art.circle(0.35, fill="blue", stroke="ink", width=0.04)
    + art.circle(0.06, -0.12, -0.07, fill="white")
    + art.circle(0.06, 0.12, -0.07, fill="white")
    + art.path("M-.13 .11Q0 .22 .13 .11", stroke="white", width=0.045),
}
_KEYS = {
    "N": "ArrowUp w Numpad8",
    "E": "ArrowRight d Numpad6",
    "S": "ArrowDown s Numpad2",
    "W": "ArrowLeft a Numpad4",
    "NE": "e Numpad9",
    "SE": "c Numpad3",
    "SW": "z Numpad1",
    "NW": "q Numpad7",
}


@lru_cache(maxsize=32)
def pictures(legend: Legend) -> Mapping[str, Art]:
    """Each thing's picture: the legend's, a stock one for its name, or else a token with its mark."""
    colours = itertools.cycle(_COLOURS)
    return {
        thing: legend.pictures.get(thing)
        or _STOCK.get(thing)
        or art.token(next(colours), legend.mark((thing,)) or thing[0])
        for thing in legend.things
    }


def things_in(state: Mapping[str, Any], legend: Legend) -> Moving:
    """The fields of a state that are named after things."""
    found: dict[str, Any] = {}
    for thing in legend.things:
        name = thing.replace(" ", "_")
        for field in {name, name + "s", name + "es", name[:-1] + "ies"} & state.keys():
            value = state[field]
            is_square = isinstance(value, tuple) and len(value) == 2 and isinstance(value[0], int)
            if value is None or isinstance(value, tuple | frozenset):
                found[thing] = (value,) if is_square else value or ()
    return found


def draw_grid(grid: Grid, legend: Legend, moving: Moving | None = None, whole: bool = False) -> Scene:
    """Every thing in its place. Unless `whole`, the blank paper round a walled level is left bare."""
    moving, drawn = moving or {}, pictures(legend)
    scene = Scene(grid.columns, grid.rows)
    outside = frozenset() if whole else _outside(grid, legend)
    under = {thing for cell in legend.marks.values() for thing in cell[1:]}
    held: dict[Place, list[str]] = {place: [] for place in grid.squares if place not in outside}
    for x, y in held:
        scene.add(f"floor {x},{y}", legend.pictures.get("floor") or _TILES[(x + y) % 2], x, y, layer=0)
    for thing in sorted(legend.things, key=lambda thing: thing not in under):
        places = moving.get(thing, grid[thing])
        in_order = not isinstance(places, frozenset)
        for index, (x, y) in enumerate(places if in_order else sorted(places)):
            layer = 0 if thing not in moving else 1 if thing in under else 2
            scene.add(f"{thing} {index}" if in_order else f"{thing} {x},{y}", drawn[thing], x, y, layer=layer)
            held.setdefault((x, y), []).insert(0, thing)
    for (x, y), things in held.items():
        scene.spot(x, y, f"Column {x + 1}, row {y + 1}: {' on '.join(things) or 'floor'}")
    return scene


@lru_cache(maxsize=8)
def _outside(grid: Grid, legend: Legend) -> frozenset[Place]:
    if not legend.counts_spaces or "wall" not in legend.things:
        return frozenset()
    open_squares = grid.without("wall")
    return open_squares.difference(open_squares.distances(filter(grid.squares.get, open_squares)))


def add_controls(scene: Scene, moves: Sequence[str], legend: Legend, moving: Moving) -> None:
    """Keys for the moves that are directions, and clicks beside the player. Other moves get buttons."""
    hero = next((moving[thing] for thing in (*legend.one, "player") if len(moving.get(thing, ())) == 1), ())
    for move in moves:
        way = text.direction(move) or text.SCREEN_LETTERS.get(move.lower(), "")
        if way not in _KEYS:
            scene.button(move, move)
            continue
        scene.key(_KEYS[way], move)
        scene.help = "Move with the arrow keys, or click the next square."
        beside = [scene.spots.get("{},{}".format(*step(place, way))) for place in hero]
        if beside and beside[0]:
            scene.spots[beside[0].id] = beside[0]._replace(click=move)
        else:
            scene.button(move, move)
