"""The level editor, in the game's own pictures."""

from puzzlekit.kit import ERASER, Scene, Tool, Ui, add_editor, art

from .notation import thing
from .parameters import Parameters, room_of
from .picture import ground, sprites
from .picture.board import describe
from .picture.ground import place
from .picture.motion import add_giant
from .state import LINES

_TOOLS = {
    "wall": Tool("Wall", ("wall",), ground.WALL, "Click or drag to build walls."),
    "goal": Tool("Goal", ("goal",), ground.HOLE, "Click or drag to lay goal squares."),
    "player": Tool("Player", ("player",), sprites.PLAYER, "Click where the player starts."),
    "erase": ERASER,
}


def _giant_tool(kind: str) -> Tool:
    return Tool(
        kind.capitalize(),
        tuple(thing(kind, stance) for stance in LINES),
        art.place(sprites.portrait(kind, "straight"), scale=0.72),
        f"Click to place a {kind}, and click it again to turn it.",
        group="Giants",
    )


def draw(game: Parameters, ui: Ui) -> Scene:
    room = room_of(game)
    scene = ground.stage(room, "")
    scene.add("player", sprites.PLAYER, *place(room, room.player), layer=6)
    for index, giant in enumerate(room.giants):
        add_giant(scene, index, giant, place(room, giant.square), place(room, room.player))
    pieces = {giant.square: f"{giant.stance} {giant.kind}" for giant in room.giants} | {room.player: "player"}
    for square in room.squares():
        scene.spot(*place(room, square), describe(room, square, pieces.get(square, "")))
    tools = _TOOLS | {f"{kind} piece": _giant_tool(kind) for kind in game.kinds}
    return add_editor(scene, game.level_grid, game.level_legend, ui, tools)
