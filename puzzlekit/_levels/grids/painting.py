"""The level editor: a scene in which every click rewrites the `room` parameter."""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Ui
from puzzlekit._core.squares import Squares, step
from puzzlekit._scene import art
from puzzlekit._scene.gestures import PICKED
from puzzlekit._scene.parts import Action, Change, Note, spot_id
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.shape import Art

from .drawing import HEXAGON, add_spot, icon, view_round
from .grid import Cell, Grid, Place
from .legend import Legend
from .marks import LOCKING, add_lock_spots, add_marks


class Tool(NamedTuple):
    """It paints the first of its `things`, and each further click gives the next. With none, it erases.

    A tool that `carries` moves all the squares of its thing together, by a click or a drag.
    """

    label: str
    things: tuple[str, ...]
    icon: Art
    status: str
    group: str = "Paint"
    carries: bool = False


ERASER = Tool(
    "Erase",
    (),
    art.place(
        art.rect(0.75, 0.42, corner=0.08, fill="#f2a9ae", stroke="ink")
        + art.line([(0.1, -0.21), (0.1, 0.21)]),
        angle=-35,
    ),
    "Click or drag to erase. A piece goes before what is under it.",
)
_WALLS = Tool(
    "Wall between",
    (),
    art.rect(0.8, 0.8, fill="tile2") + art.line([(0, -0.4), (0, 0.4)], width=0.14),
    "Click between two squares to build a wall there, or to pull it down.",
)
_HEXAGONS = Tool(
    "Hexagon",
    (),
    art.place(art.polygon(HEXAGON, fill="tile2", stroke="ink"), scale=0.75),
    "Click an outline to add a hexagon, or an empty hexagon to take it away.",
)
_OUTLINE = art.place(art.polygon(HEXAGON, stroke="muted", width=0.025, dash=0.08), scale=0.85)
_HANDLE = art.circle(0.42, stroke="paper", width=0.11) + art.circle(0.42, stroke="accent", width=0.06)
_CARRIED = art.rect(0.9, 0.9, corner=0.12, stroke="accent", width=0.05, dash=0.12)
_HELP = "Pick a tool, or press its number, then click or drag on the room. A right click erases."
_SIDES = ("left", "right", "top", "bottom")


class _Refusal(ValueError):
    """An edit that would leave no level."""


class _Stroke(Change):
    """Every square has one, so the text is written only for the one that is clicked."""

    def __init__(self, legend: Legend, edit: Callable[..., Grid], *arguments: Any) -> None:
        self._legend, self._edit, self._arguments = legend, edit, arguments

    @property
    def changes(self) -> dict[str, Any]:  # type: ignore[override]
        return {"room": self._legend.write(self._edit(*self._arguments))}


def tools_for(legend: Legend) -> dict[str, Tool]:
    """A tool for each thing, and the eraser."""
    tools = {}
    for thing in legend.things:
        status = (
            f"Click where the {thing} starts." if thing in legend.one else f"Click or drag to paint: {thing}."
        )
        tools[thing] = Tool(thing.capitalize(), (thing,), art.place(icon(legend, thing), scale=0.85), status)
    board = {"wall between": _WALLS} if legend.edges else {"a hexagon": _HEXAGONS} if legend.hexagons else {}
    return tools | board | {"erase": ERASER}


def add_editor(scene: Scene, grid: Grid, legend: Legend, ui: Ui, tools: Mapping[str, Tool]) -> Scene:
    """Make a picture of the grid into its editor. The squares keep the labels that they have."""
    held = next((name for name in tools if name == ui.get("tool")), next(iter(tools)))
    tool, written = tools[held], legend.write(grid)
    # A refusal is kept with the room that it was about, so the next edit clears it.
    scene.status = str((ui.get("refused_in") == written and ui.get("refused")) or tool.status)
    scene.help, scene.brush = _HELP, len(tool.things) < 2 and not set(tool.things) & set(legend.one)
    scene.stat("Editing:", f"{grid.columns} × {grid.rows}")
    _add_toolbar(scene, tools, "" if ui.get(LOCKING) else held)
    if not grid.hexagons:
        _add_resizers(scene, grid, legend)
    if ui.get(LOCKING):
        add_lock_spots(scene, grid, ui)
    elif tool is _WALLS or tool is _HEXAGONS:
        scene.brush = False
        (_add_wall_spots if tool is _WALLS else _add_hexagon_spots)(scene, grid, legend)
    else:
        _add_square_spots(scene, grid, legend, tool, ui)
    add_marks(scene, grid, ui)
    return scene


def _add_square_spots(scene: Scene, grid: Grid, legend: Legend, held: Tool, ui: Ui) -> None:
    written = legend.write(grid)
    handle = _add_handles(scene, grid, held.things[0], ui) if held.carries else None

    def use(tool: Tool, place: Place) -> Action:
        try:
            if handle and tool.carries:
                strokes = _carried(grid, legend, tool.things[0], (place[0] - handle[0], place[1] - handle[1]))
            else:
                strokes = _strokes(grid, legend, tool, place)
        except _Refusal as refusal:
            return Note(refused=str(refusal), refused_in=written)
        # Still an action if nothing changes, so that a drag can begin on a square that needs no paint.
        changes = any(cell != grid.squares[at] for at, cell in strokes.items())
        return _Stroke(legend, grid.painted, strokes) if changes else Note(refused=None)

    for (x, y), cell in grid.squares.items():
        spot = scene.spots.get(f"{x},{y}")
        label = spot.label if spot else " on ".join(cell) or "floor"
        add_spot(scene, grid, (x, y), label, click=use(held, (x, y)), right=use(ERASER, (x, y)))


def _add_handles(scene: Scene, grid: Grid, thing: str, ui: Ui) -> Place | None:
    """Returns the square that goes where the pointer does: the one in hand, or else the middle one."""
    places, scene.brush = list(grid[thing]), False
    if not places:
        return None
    middle = [sum(each) / len(places) for each in zip(*places, strict=True)]
    handle = min(places, key=lambda place: (spot_id(place) != ui.get(PICKED), math.dist(place, middle)))
    outlines = {f"carried {number}": place for number, place in enumerate(places)}
    for id, place in outlines.items():
        scene.add(id, _CARRIED + (_HANDLE if place == handle else ()), *grid.centre(place), layer=60)
        scene.handles[spot_id(place)] = tuple(outlines)
    return handle


def _carried(grid: Grid, legend: Legend, thing: str, offset: Place) -> dict[Place, Cell]:
    strokes = {place: legend.removing(thing, grid.squares[place]) for place in grid[thing]}
    for place in (step(each, offset) for each in grid[thing]):
        if place not in grid.squares:
            raise _Refusal(f"Part of the {thing} would be outside the room.")
        before = strokes.get(place, grid.squares[place])
        after = legend.adding(thing, before) or ()
        if len(after) <= len(before):
            raise _Refusal(f"The {' on '.join(before) or 'floor'} is in the way.")
        strokes[place] = after
    return strokes


def _add_wall_spots(scene: Scene, grid: Grid, legend: Legend) -> None:
    def toggled(wall: frozenset[Place]) -> Grid:
        return replace(grid, walls=grid.walls ^ {wall})

    for (x, y), (across, down) in product(grid.squares, ((1, 0), (0, 1))):
        if (other := (x + across, y + down)) in grid.squares:
            wall = frozenset(((x, y), other))
            side = f"{'right of' if across else 'below'} column {x + 1}, row {y + 1}"
            label = f"{'A wall' if wall in grid.walls else 'No wall'} {side}"
            click = _Stroke(legend, toggled, wall)
            scene.spot(
                x + across / 2, y + down / 2, label, click, w=0.4 if across else 0.6, h=0.6 if across else 0.4
            )


def _add_hexagon_spots(scene: Scene, grid: Grid, legend: Legend) -> None:
    def toggled(place: Place) -> Grid:
        return grid.reshaped({each: grid.squares.get(each, ()) for each in grid.squares.keys() ^ {place}})

    around = Squares(step(place, way) for place in grid.squares for way in grid.ways.values())
    scene.view = view_round(grid, around)
    in_row, (columns, rows) = Counter(y for _, y in grid.squares), legend.largest
    for x, y in around.union(grid.squares):
        if (x, y) in grid.squares:
            # Level text cannot have an empty row between two others.
            last = in_row[y] == 1 and (0 < y < grid.rows - 1 or grid.rows == 1)
            label, allowed = scene.spots[f"{x},{y}"].label, not grid.squares[x, y] and not last
        else:
            scene.add(f"outline {x},{y}", _OUTLINE, *grid.centre((x, y)), layer=0)
            label, allowed = "No hexagon", in_row[y] < columns and (y in in_row or grid.rows < rows)
        add_spot(scene, grid, (x, y), label, click=_Stroke(legend, toggled, (x, y)) if allowed else None)


def _add_toolbar(scene: Scene, tools: Mapping[str, Tool], held: str) -> None:
    for number, (name, tool) in enumerate(tools.items(), 1):
        pick = Note(tool=name, refused=None, locking=None)
        scene.button(
            tool.label,
            pick,
            tool.icon,
            name == held,
            f"Key {number}" if number < 10 else "",
            group=tool.group,
        )
        if number < 10:
            scene.key(str(number), pick)


def _strokes(grid: Grid, legend: Legend, tool: Tool, place: Place) -> dict[Place, Cell]:
    before = grid.squares[place]
    if not tool.things:
        strokes = {place: legend.removing(before[0], before) if before else ()}
    else:
        at = next((at for at, thing in enumerate(tool.things, 1) if thing in before), 0)
        thing = tool.things[at % len(tool.things)]
        after = legend.adding(thing, before)
        if after is None:
            raise _Refusal(f"No mark stands for a {thing} on this square.")
        left = grid[thing] if thing in legend.one else ()
        strokes = {old: legend.removing(thing, grid.squares[old]) for old in left} | {place: after}
    for lost in (thing for thing in before if thing not in strokes[place]):
        if lost in legend.one:
            raise _Refusal(f"The {lost} is there. Move the {lost} first, with the {lost.capitalize()} tool.")
        if lost in legend.some and len(grid[lost]) == 1:
            raise _Refusal(f"That is the last {lost}. Place another first.")
    return strokes


def _add_resizers(scene: Scene, grid: Grid, legend: Legend) -> None:
    for group, sign, grow in (("Grow", "+", True), ("Shrink", "−", False)):
        for side in _SIDES:
            line = "column" if side in ("left", "right") else "row"
            try:
                change = _Stroke(legend, _resized, grid, *_bounds(grid, legend, side, grow))
                tip = f"Add a {line} at the {side}." if grow else f"Cut off the {side} {line}."
            except _Refusal as refusal:
                change, tip = None, str(refusal)
            scene.button(f"{sign} {side}", change, tip=tip, group=group)


def _bounds(grid: Grid, legend: Legend, side: str, grow: bool) -> tuple[range, range]:
    """The columns and the rows that the room would have."""
    left, top, right, bottom = (
        (1 if grow else -1) if side == each else 0 for each in ("left", "top", "right", "bottom")
    )
    xs, ys = range(-left, grid.columns + right), range(-top, grid.rows + bottom)
    if not (xs and ys):
        raise _Refusal("A room needs at least one square.")
    columns, rows = legend.largest
    if len(xs) > columns or len(ys) > rows:
        raise _Refusal(f"A room is at most {columns} columns by {rows} rows.")
    for thing in (*legend.one, *legend.some):
        if not any(x in xs and y in ys for x, y in grid[thing]):
            raise _Refusal(f"That would cut off the {'last ' if thing in legend.some else ''}{thing}.")
    return xs, ys


def _resized(grid: Grid, xs: range, ys: range) -> Grid:
    return grid.reshaped({(x, y): grid.squares.get((x, y), ()) for y in ys for x in xs})
