"""A world as a scene: its things, its lines, and the ways to play its moves."""

from collections.abc import Sequence
from typing import Any

from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Ui
from puzzlekit._core.contract.marks import first_paragraph
from puzzlekit._core.squares import Squares
from puzzlekit._levels.grid_game import name_the_level
from puzzlekit._levels.grids import drawing
from puzzlekit._levels.grids.grid import Grid
from puzzlekit._scene import art, stock
from puzzlekit._scene.scene import Scene

from .animation import Ids, animate, is_edit
from .layout import Layout, WorldState
from .reading import Piece
from .turns import Options, is_square, parts_of
from .world import World

GESTURES = ("drag", "path")


def draw(
    game: Any, layout: Layout, state: WorldState, options: Options, seat: int, ui: Ui, events: Sequence[Event]
) -> Scene:
    world: World = game.world(state)
    edits = [event for event in events if is_edit(event)]
    grid, legend = layout.grid, layout.legend
    # The ground is painted once, so it holds only what has stayed put and is likely to.
    restless = {name for name, change in zip(layout.names, state.changes, strict=True) if change}
    restless |= {*legend.solid, *legend.one} - {"wall"} | {event.thing for event in edits}
    moving: dict[str, Any] = {name: world.squares(name) for name in layout.names if name in restless}
    # A thing that is alone of its kind keeps its id, and so glides back when a move is undone.
    moving |= {
        name: tuple(squares)
        for name, squares in moving.items()
        if len(squares) == 1 and name not in legend.joined
    }
    scene = drawing.draw_grid(grid, legend, moving)
    ids = {
        (name, square): f"{name} 0"
        if isinstance(moving.get(name), tuple)
        else "{} {},{}".format(name, *square)
        for name in layout.names
        if name != "wall" or name in moving
        for square in world.squares(name)
    }
    ids = {key: id for key, id in ids.items() if id in scene.items}
    facing = {
        event.thing: event.way for event in edits if event.way and len(moving.get(event.thing, ())) == 1
    }
    for (name, square), id in ids.items():
        if name not in legend.joined:
            look = game.look(world, world.at(square, name)) or ""
            picture = drawing.picture(legend, name, look, facing.get(name, ""))
            scene.items[id] = scene.items[id]._replace(art=picture)
    _add_lines(scene, grid, world, ids)
    name_the_level(game, scene)
    if game.players > 1 and not game.outcome(state):
        scene.status += f": seat {state.seat} to move"
    _add_controls(game, scene, world, {move: options.get(move) for move in game.moves(state, seat)}, ui, ids)
    scene.help = " ".join(filter(None, [_help(type(game)), scene.help]))
    animate(scene, events, ids, drawing.pictures(legend).__getitem__, grid.centre, game.cues)
    return scene


def _help(cls: type) -> str:
    """A variant's docstring says what it changes, so it follows its base's."""
    own = [base for base in cls.__mro__ if hasattr(base, "wins_when")][:-1]
    return " ".join(first_paragraph(base.__doc__) for base in reversed(own) if base.__doc__)


def _add_lines(scene: Scene, grid: Grid, world: World, ids: Ids) -> None:
    """A line runs beneath the things that it leads to, and takes the colour in the name of one."""
    pieces = [piece for square in world.linked if (piece := world.at(square))]
    hues = {square: stock.hue_in(piece.name) for piece in pieces for square in world.line(piece)}
    for a, b in world.links:
        line = art.line(map(grid.centre, (a, b)), stroke=hues.get(a) or "ink", width=0.3)
        scene.add(f"link {a} {b}", line)
    for piece in pieces:
        if id := ids.get((piece.name, next(iter(piece.squares)))):
            scene.items[id] = scene.items[id]._replace(layer=2)


def _add_controls(game: Any, scene: Scene, world: World, legal: dict[str, Any], ui: Ui, ids: Ids) -> None:
    """Two squares are a gesture, and one is a click. Directions get keys, and the rest buttons."""
    pairs: dict[Any, str] = {}
    handles: dict[Any, str] = {}
    others: list[str] = []
    for move, option in legal.items():
        if option is None:
            continue
        given = parts_of(option)
        origins = _squares(given[0])
        target = (
            world.beside(given[0], given[1]) if origins and given[1:] and given[1] in world.ways else None
        )
        targets = Squares([target]) if target else _squares(given[-1])
        spots = [scene.spots.get("{},{}".format(*square)) for square in origins]
        if len(given) == 1 and origins and all(spots):
            scene.spots |= {spot.id: spot._replace(click=move) for spot in spots if spot}
        elif len(given) == 2 and origins and targets:
            (x, y), (to_x, to_y) = next(iter(origins)), next(iter(targets))
            # A piece may be held by any of its squares.
            pairs |= {((a, b), (a + to_x - x, b + to_y - y)): move for a, b in origins}
            if isinstance(given[0], Piece):
                handles |= dict.fromkeys(origins, ids[given[0].name, (x, y)])
        else:
            others.append(move)
    legend = game.level_legend
    heroes = {name: world.squares(name) for name in (*legend.one, "player") if name in legend.things}
    drawing.add_controls(scene, others, legend, heroes)
    if pairs and game.gesture == "path":
        scene.paths(ui, pairs)
    elif pairs:
        scene.drags(ui, pairs, handles)


def _squares(part: object) -> Squares:
    return part.squares if isinstance(part, Piece) else Squares([part] if is_square(part) else [])
