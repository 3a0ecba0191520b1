"""The board."""

from ..._core import art
from ..._core.scene import Scene


def place(room, square):
    return square.column - 1, room.rows - square.row


def draw(game, state, events):
    room = game._room
    scene = Scene(room.columns, room.rows, "Reach the rabbit hole.")
    moves = {game.destination(state.player, m): m for m in game.moves(state)}
    for s in room.squares():
        scene.square(
            *place(room, s),
            str(s),
            moves.get(s),
            art.text("G") if s in room.goals else art.rect(fill="ink") if s in room.walls else (),
        )
    scene.add("player", art.token("blue", "@"), *place(room, state.player), layer=2)
    for i, g in enumerate(state.giants):
        scene.add(
            f"giant {i}",
            art.token("red", "+"),
            *place(room, g.square),
            angle=45 * (g.stance == "diagonal"),
            layer=3,
        )
    for keys, step in zip(
        ("w ArrowUp", "e", "d ArrowRight", "c", "s x ArrowDown", "z", "a ArrowLeft", "q"),
        "N NE E SE S SW W NW".split(),
    ):
        scene.key(keys, step)
    scene.log = [e.text for e in events]
    return scene
