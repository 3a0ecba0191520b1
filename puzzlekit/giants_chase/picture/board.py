"""The board at rest: what the player sees and can do, and what `reveal` adds for the designer."""

import math
from collections.abc import Sequence
from functools import lru_cache

from puzzlekit.kit import COMPASS, Event, Scene, Spot, art

from ..narration.rules_page import aim_in_words, motto, rules_in_force
from ..narration.turn import fate
from ..notation import Room
from ..parameters import exit_of, room_name, room_of, stock_level
from ..rules import Rules, aim
from ..state import STEPS, Giant, Square, State, captor
from ..tables import tables_of
from . import ground, motion, sprites
from .ground import place
from .motion import add_giant

_KEYS = {
    "N": "w ArrowUp Numpad8",
    "NE": "e PageUp Numpad9",
    "E": "d ArrowRight Numpad6",
    "SE": "c PageDown Numpad3",
    "S": "s x ArrowDown Numpad2",
    "SW": "z End Numpad1",
    "W": "a ArrowLeft Numpad4",
    "NW": "q Home Numpad7",
}
_HELP = "Click a marked square, or step with the arrows, the number pad or Q W E / A S D / Z X C."
_ENDS = {
    "escaped": "You escaped down the rabbit hole!",
    "turned away": "The rabbit hole will not take you.",
    "trapped": "There is no way on.",
}
_HEADINGS = {step: 45 * index for index, step in enumerate(STEPS)}


def draw(game: Rules, state: State, events: Sequence[Event]) -> Scene:
    room, ended = room_of(game), fate(game, state)
    capture = next((event for event in events if event.kind == "capture" and "origin" in event.data), None)
    scene = ground.stage(room, _status(state, ended, capture) if ended else motto(game))
    scene.help = f"{_HELP} {aim_in_words(game)}"
    scene.log = [f"{e.text} {e.why}" if game.reveal and e.why else e.text for e in events]
    heading = f"Level {game.level} of {len(game.level_pack)}:" if stock_level(game) else "Room:"
    scene.stat(heading, room_name(game) or ("Untitled" if stock_level(game) else "Your own"))
    if game.reveal:
        _reveal(scene, game, state)
    _controls(scene, game, state)
    _traces(scene, room, events)
    _pieces(scene, room, state, ended, capture)
    if any(event.kind == "freeze" for event in events):
        for index, giant in enumerate(state.giants):
            scene.add(f"frost {index}", sprites.FROST, *place(room, giant.square), layer=7)
    if events and events[0].kind == "step" and "giants" in events[0].data:
        motion.stage(scene, room, state, events, ended == "escaped")
    return scene


def _status(state: State, ended: str, capture: Event | None) -> str:
    if ended == "caught" and (giant := captor(state.giants, state.player)):
        origin = f" from {capture.origin}" if capture else ""
        return f"Caught on {state.player} by the {giant.stance} {giant.kind}{origin}."
    return _ENDS.get(ended, f"The game is {ended}.")


def describe(room: Room, square: Square, piece: str = "") -> str:
    """A square in words, for screen readers."""
    floor = "wall" if square in room.walls else "goal" if square in room.goals else ""
    return ", ".join(filter(None, [square, floor, piece]))


@lru_cache(maxsize=8)
def _empty_spots(room: Room) -> dict[str, Spot]:
    scene = Scene(room.columns, room.rows)
    for square in room.squares():
        scene.spot(*place(room, square), describe(room, square))
    return scene.spots


def _controls(scene: Scene, game: Rules, state: State) -> None:
    room, legal = room_of(game), game.moves(state)
    pieces = {state.player: "you"}
    for giant in state.giants:
        pieces[giant.square] = f"{giant.stance} {giant.kind}" + " holding you" * (
            giant.square is state.player
        )
    attacked = _attacked(game, state) if game.reveal else []
    steps: dict[Square, str] = {}
    for step in STEPS if legal else ():
        scene.key(_KEYS[step], step)
        square = aim(game, state.player, step)
        if square and (square not in steps or step in legal):
            steps[square] = step
    scene.spots.update(_empty_spots(room))
    for square in dict.fromkeys([*pieces, *steps, *attacked]):
        step, (x, y) = steps.get(square, ""), place(room, square)
        label = describe(room, square, pieces.get(square, "")) + ", attacked" * (square in attacked)
        if step in legal:
            label += f", step {COMPASS[step]}"
            scene.add(f"legal {step}", sprites.LEGAL, x, y)
            scene.add(f"arrow {step}", sprites.ARROW, x, y, _HEADINGS[step])
        scene.spot(x, y, label, step or None)
    for move in legal:
        if move not in STEPS:
            scene.button(move, move)


def _traces(scene: Scene, room: Room, events: Sequence[Event]) -> None:
    """Where each giant came from, which stays to be read when nothing is animated."""
    for number, event in enumerate(events):
        if event.kind not in motion.JOURNEYS or "origin" not in event.data:
            continue
        (x, y), (to_x, to_y) = place(room, event.origin), place(room, event.to)
        length = round(math.hypot(to_x - x, to_y - y), 2)
        trace = sprites.lunge(length) if event.kind == "capture" else sprites.footprints(length)
        scene.add(f"trace {number}", trace, x, y, sprites.bearing(to_x - x, to_y - y))


def _pieces(scene: Scene, room: Room, state: State, ended: str | None, capture: Event | None) -> None:
    x, y = place(room, state.player)
    for index, giant in enumerate(state.giants):
        if giant.square is state.player:
            _grab(scene, room, index, giant, capture.origin if capture else giant.square)
        else:
            add_giant(scene, index, giant, place(room, giant.square), (x, y))
    if ended == "escaped":
        column, row, size = min(
            ground.holes(room.goals), key=lambda h: math.dist(h[:2], (x + 1, room.rows - y))
        )
        scene.add("player", sprites.PLAYER, column - 1, room.rows - row, scale=0.1, opacity=0, layer=6)
        for spark in range(7):
            turn, far = spark * math.tau / 7, size * (0.58 + 0.14 * (spark % 2))
            at = column - 1 + far * math.sin(turn), room.rows - row - far * math.cos(turn)
            scene.add(f"spark {spark}", sprites.SPARK, *at, scale=1.3 - 0.4 * (spark % 2), layer=7)
    elif "player" not in scene.items:
        scene.add(
            "player",
            sprites.STARTLED if ended in ("lost", "trapped", "turned away") else sprites.PLAYER,
            x,
            y,
            scale=1.08,
            layer=6,
        )


def _grab(scene: Scene, room: Room, index: int, giant: Giant, origin: Square) -> None:
    """The captor stops just short and the player reels, so that both can be seen on one square."""
    x, y = place(room, giant.square)
    east, north = STEPS[origin.towards(giant.square) or "SE"]
    across, down = (part / math.hypot(east, north) for part in (east, -north))
    scene.add("burst", sprites.BURST, x + 0.15 * across, y + 0.15 * down)
    add_giant(scene, index, giant, (x - 0.3 * across, y - 0.3 * down), (x, y))
    lean = 22 if across >= 0 else -22
    scene.add("player", sprites.STARTLED, x + 0.3 * across, y + 0.3 * down, lean, 0.9, layer=6)


def _attacked(game: Rules, state: State) -> list[Square]:
    taken = {giant.square for giant in state.giants}
    seen = (
        square
        for giant in state.giants
        for square in tables_of(game).sights[giant]
        if square not in taken and game.attacks(giant, square, state.giants)
    )
    return [] if game.outcome(state) else list(dict.fromkeys(seen))


def _reveal(scene: Scene, game: Rules, state: State) -> None:
    room = room_of(game)
    for square in _attacked(game, state):
        scene.add(f"attacked {square}", sprites.ATTACKED, *place(room, square))
    exit_at = exit_of(game).column - 1, room.rows - exit_of(game).row
    scene.add("exit", art.circle(0.055, fill="black", stroke="white", width=0.025), *exit_at)
    scene.table("The rules", rules_in_force(game))
