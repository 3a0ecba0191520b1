"""A board drawn from a grid and its legend."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from puzzlekit._core import text
from puzzlekit._core.squares import HEXAGONAL, Squares, step
from puzzlekit._scene import art, emoji, stock
from puzzlekit._scene.parts import Note, View, spot_id
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.shape import Art

from .grid import Grid, Place
from .legend import Legend

#: For each thing that moves, its squares. In a tuple, each keeps its place in the order as it moves.
Moving = Mapping[str, Sequence[Place] | frozenset[Place]]

_TILES = tuple(art.rect(1.01, 1.01, fill=colour) for colour in ("tile", "tile2"))
_COLOURS = ("red", "purple", "orange", "green", "yellow", "brown", "blue")
HEXAGON = ((0, -0.577), (0.5, -0.289), (0.5, 0.289), (0, 0.577), (-0.5, 0.289), (-0.5, -0.289))
_HEXAGON_TILE = art.polygon(HEXAGON, fill="tile", stroke="line", width=0.035)
#: A picture that nearly fills a square must shrink to keep inside a hexagon.
_IN_HEXAGON = 0.85
_WALL = ("#4a4f5b", "#c3c8d4")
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
_HEXAGON_KEYS = {way: _KEYS[way] for way in HEXAGONAL}


@lru_cache(maxsize=32)
def pictures(legend: Legend) -> Mapping[str, Art]:
    return {thing: picture(legend, thing) for thing in legend.things}


@lru_cache(maxsize=512)
def picture(legend: Legend, thing: str, state: str = "", facing: str = "") -> Art:
    """The legend's picture, the emoji that is the thing's mark, a stock one for its name, or else a token.

    A stock picture may have a state, such as "open", and face a way.
    """
    mark, name = legend.mark((thing,)) or thing[0], legend.stock_names.get(thing)
    if thing in legend.pictures and not name:
        return legend.pictures[thing]
    if thing not in legend.pictures and emoji.picture(mark):
        return art.sprite(mark)
    if not name:
        plain = [each for each in legend.things if each not in (*legend.pictures, *legend.stock_names)]
        return art.token(stock.hue_in(thing) or _COLOURS[plain.index(thing) % len(_COLOURS)], mark)
    if not legend.hexagons:
        return art.sprite(name, state, facing)
    tile = art.sprite(name, "hexagon")
    return tile if tile != art.sprite(name) else art.place(art.sprite(name, state, facing), scale=_IN_HEXAGON)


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
    moving = moving or {}
    ground, scene = _ground(grid, legend, frozenset(moving), whole), Scene(grid.columns, grid.rows)
    scene.view, scene.items, scene.spots = ground.view, dict(ground.items), dict(ground.spots)
    held: dict[Place, list[str]] = {}
    for thing in filter(moving.__contains__, legend.bottom_up):
        _add_thing(scene, grid, legend, thing, moving[thing], 1 if thing in legend.under else 2)
        for x, y in moving[thing]:
            held.setdefault((x, y), []).append(thing)
    for place, things in held.items():
        still = [thing for thing in grid.squares.get(place, ()) if thing not in moving]
        add_spot(scene, grid, place, _label(grid, legend, place, still + things))
    return scene


@lru_cache(maxsize=8)
def _ground(grid: Grid, legend: Legend, moving: frozenset[str], whole: bool) -> Scene:
    """All that stays put. It is most of a board, so it is drawn once and not at every move."""
    scene = Scene(grid.columns, grid.rows)
    if grid.hexagons:
        scene.view = view_round(grid, grid.squares)
    outside = frozenset() if whole else _outside(grid, legend)
    for (x, y), cell in grid.squares.items():
        if (x, y) not in outside:
            tile = legend.pictures.get("floor") or (_HEXAGON_TILE if grid.hexagons else _TILES[(x + y) % 2])
            scene.add(f"floor {x},{y}", tile, *grid.centre((x, y)), layer=0)
            still = [thing for thing in cell if thing not in moving]
            add_spot(scene, grid, (x, y), _label(grid, legend, (x, y), still))
    for thing in legend.bottom_up:
        if thing not in moving:
            _add_thing(scene, grid, legend, thing, grid[thing], 0)
    if legend.edges:
        scene.add("walls between squares", _walls(grid), layer=0)
    return scene


def _add_thing(
    scene: Scene, grid: Grid, legend: Legend, thing: str, places: Collection[Place], layer: int
) -> None:
    if thing in legend.joined:
        for piece in Squares(places).regions(grid.ways.values()):
            x, y = next(iter(piece))
            body = _body(grid, legend, thing, piece)
            scene.add(f"{thing} {x},{y}", body, *grid.centre((x, y)), layer=layer)
        return
    drawn, in_order = pictures(legend)[thing], not isinstance(places, frozenset)
    for index, (x, y) in enumerate(places if in_order else sorted(places)):
        id = f"{thing} {index}" if in_order else f"{thing} {x},{y}"
        scene.add(id, drawn, *grid.centre((x, y)), layer=layer)


def _label(grid: Grid, legend: Legend, place: Place, things: list[str]) -> str:
    held = " on ".join(sorted(things, key=legend.bottom_up.index, reverse=True)) or "floor"
    walls = _walls_beside(grid, place) if grid.walls else ""
    return f"Column {place[0] + 1}, row {place[1] + 1}: {held}{walls}"


def _body(grid: Grid, legend: Legend, thing: str, piece: Squares) -> Art:
    """A piece of several squares as one rounded shape, drawn from its first square."""
    first = next(iter(piece))

    def point(place: Place) -> str:
        return "{:g} {:g}".format(*grid.centre((place[0] - first[0], place[1] - first[1])))

    links = ((a, b) for a in piece for b in (a, *piece.neighbours(a, grid.ways.values())) if a <= b)
    spine = "".join(f"M{point(a)}L{point(b)}" for a, b in links)
    return _along(legend, thing, spine)


def icon(legend: Legend, thing: str) -> Art:
    """The thing as it looks on one square of the board."""
    return _along(legend, thing, "M0 0L0 0") if thing in legend.joined else picture(legend, thing)


def _along(legend: Legend, thing: str, spine: str) -> Art:
    others = [hue for hue in _COLOURS if hue not in map(stock.hue_in, legend.things)] or _COLOURS
    colour = stock.hue_in(thing) or others[legend.things.index(thing) % len(others)]
    body = art.path(spine, stroke="ink", width=0.86) + art.path(spine, stroke=colour, width=0.79)
    body += art.path(spine, stroke="white", width=0.42, opacity=0.25)
    mark = legend.mark((thing,)) or ""
    label = art.sprite(mark) if emoji.picture(mark) else art.text(mark, 0.7, fill="paper", bold=True)
    return body + art.place(legend.pictures.get(thing) or label, scale=0.6)


def add_spot(scene: Scene, grid: Grid, place: Place, label: str, **actions: Any) -> None:
    height = 2 * HEXAGON[3][1] if grid.hexagons else 1
    scene.spot(*grid.centre(place), label, h=height, hexagon=grid.hexagons, place=place, **actions)


def view_round(grid: Grid, places: Iterable[Place]) -> View:
    xs, ys = zip(*map(grid.centre, places), strict=True)
    return View(min(xs) - 0.7, min(ys) - 0.75, max(xs) - min(xs) + 1.4, round(max(ys) - min(ys) + 1.5, 3))


def _walls(grid: Grid) -> Art:
    lines = [f"M-.5 -.5h{grid.columns}v{grid.rows}h{-grid.columns}z"]
    for (x, y), (_, other_y) in sorted(map(sorted, grid.walls)):
        lines.append(f"M{x + 0.5} {y - 0.5}v1" if y == other_y else f"M{x - 0.5} {y + 0.5}h1")
    return art.path("".join(lines), stroke=_WALL, width=0.12)


def _walls_beside(grid: Grid, place: Place) -> str:
    sides = [name for name, way in grid.ways.items() if frozenset((place, step(place, way))) in grid.walls]
    return f", with a wall to the {text.listed(text.COMPASS[side] for side in sides)}" if sides else ""


def _outside(grid: Grid, legend: Legend) -> frozenset[Place]:
    if not legend.counts_spaces or "wall" not in legend.things:
        return frozenset()
    open_squares = grid.without("wall")
    return open_squares.difference(open_squares.distances(filter(grid.squares.get, open_squares)))


def add_controls(scene: Scene, moves: Sequence[str], legend: Legend, moving: Moving) -> None:
    """Keys and swipes for the moves that are directions, and clicks beside the player. Others get buttons."""
    hero = next((moving[thing] for thing in (*legend.one, "player") if len(moving.get(thing, ())) == 1), ())
    keys, steers = _HEXAGON_KEYS if legend.hexagons else _KEYS, False
    for move in moves:
        way = text.direction(move) or text.SCREEN_LETTERS.get(move.lower(), "")
        if way not in keys:
            scene.button(move, move)
            continue
        steers = True
        scene.key(keys[way], move)
        scene.swipe(way, move)
        beside = [scene.spots.get(spot_id(step(place, legend.ways.get(way, way)))) for place in hero]
        if beside and beside[0]:
            scene.spots[beside[0].id] = beside[0]._replace(click=move)
        else:
            scene.button(move, move)
    if steers:
        named = "Q, E, A, D, Z and C" if legend.hexagons else "the arrow keys"
        scene.help = (
            f"Move with {named}, swipe, or click the next {'hexagon' if legend.hexagons else 'square'}."
        )
        # Otherwise a swipe at a wall would go to the nearest way that is open.
        for way in legend.ways:
            scene.keys.setdefault(f"swipe{way.lower()}", Note())
