"""The board: the map, the figures above it, and what can be done next."""

import math
from collections.abc import Mapping, Sequence

from puzzlekit.kit import COMPASS, Art, Event, Scene, Ui, View, art, count, follow

from ..notation import positions
from ..parameters import room_lists, to_come
from ..rules.moves import MOVES, Engine, rolls
from ..state import State
from ..state.sheet import DIRECTIONS, Square, beside
from ..tables import own_goal
from . import controls, drawing, figures, motion, pencil, previews, sprites

COLUMNS, ROWS = 8, 8
_BEYOND_A_DOOR = 2.5


def board(game: Engine, state: State, ui: Ui, events: Sequence[Event]) -> Scene:
    if ui.get("thumbnail") and not (game.goal == "checkpoints" or rolls(game)):
        return figures.room_list(game, state)
    scene = Scene(COLUMNS, ROWS, _status(game, state), margin=0, paper=pencil.PAPER)
    highlighted, goals = drawing.marks(ui), _goals(game, state)
    _aim_view(scene, state, ui, drawing.extent(state, [*goals, *highlighted]))
    drawing.draw_map(scene, game, state, highlighted, () if game.goal == "checkpoints" else goals)
    _draw_goals(scene, game, state, goals)
    scene.add("you", sprites.HERO[_mood(game, state, events)], state.at[0], -state.at[1], layer=3)
    if underfoot := scene.items.pop(f"monster {state.at[0]},{state.at[1]}", None):
        scene.add("underfoot", underfoot.art, underfoot.x - 0.28, underfoot.y + 0.26, scale=0.6, layer=3)
    figures.add(scene, game, state)
    scene.help = controls.HELP
    scene.log = [event.text for event in events if event.text]
    if state.poise < game.poise and not game.outcome(state) and (steps := _steps_to_poise(game, state)):
        scene.log.append(f"Poise comes back after {count(steps, 'more safe step')}.")
    motion.perform(scene, state, events)
    shown = {move: preview(game, state, move) for move in game.moves(state)}
    if not controls.pen(ui):
        squares = {"": state.at} | {side: beside(state.at, side) for side in DIRECTIONS}
        labels = {
            side: controls.describe(game, state, square, highlighted, goals)
            for side, square in squares.items()
        }
        aimed = controls.walking(
            scene,
            state,
            ui,
            f"{state.turns} {positions.digest(state, game.score(state), None)}",
            shown,
            labels,
        )
        risky = {side: shown[side].danger for side in DIRECTIONS if side in shown and shown[side].warning}
        for danger in dict.fromkeys(risky.values()):
            ways = [COMPASS[side] for side in risky if risky[side] == danger]
            scene.log.append(f"A step {' or '.join(ways)} would {danger}.")
        controls.buttons(scene, state, shown, aimed)
    controls.highlighter(scene, game, state, ui, highlighted, goals)
    return scene


def _aim_view(scene: Scene, state: State, ui: Ui, extent: View) -> None:
    """Follow the player, and centre on them if they come to a door whose room would be out of sight."""
    x, y = state.at[0], -state.at[1]
    camera, view = ui.get("view"), follow(scene, ui, (x, y), extent)
    if isinstance(camera, Mapping) and camera.get("focus") != [x, y]:
        to_edge = {
            "N": y - view.top,
            "S": view.top + view.height - y,
            "W": x - view.left,
            "E": view.left + view.width - x,
        }
        if any(to_edge[side] < _BEYOND_A_DOOR for side in state.sheet.doors.get(state.at) or ""):
            follow(scene, {"view": {**camera, "x": x, "y": y}}, (x, y), extent)


def _mood(game: Engine, state: State, events: Sequence[Event]) -> str:
    outcome = game.outcome(state)
    if outcome == "won" or state.health <= 0:
        return "won" if outcome == "won" else "lost"
    return "hurt" if outcome == "lost" or any(event.kind == "hit" for event in events) else "calm"


def _steps_to_poise(game: Engine, state: State) -> int:
    """How many safe steps bring some poise back, or 0 if the rule promises none."""
    for steps in range(1, game.poise_turns - state.calm + 1):
        if game.regain_poise(state, state.calm + steps) > state.poise:
            return steps
    return 0


def preview(game: Engine, state: State, move: str) -> previews.Preview:
    kind, side = MOVES.get(move, ("", ""))
    if kind == "discover" and rolls(game) and not game.reveal:
        return previews.of_a_roll(state.at, side)
    return previews.of(game.events(state, move))


def _status(game: Engine, state: State) -> str:
    if game.outcome(state):
        return f"{game.ending(state).capitalize()}, after {count(state.turns, 'step')}."
    if words := own_goal(game):
        return words
    if game.goal == "loops":
        return f"Loops: {state.loops} of {game.loops_to_win}. Bomb your way into a room you have been in."
    if game.goal == "checkpoints":
        return f"Checkpoints: {len(state.reached)} of {len(game.checkpoints)}. Draw your way to every flag."
    if game.goal == "endless":
        return f"Endless: {count(state.discovered, 'room')} drawn so far."
    left = len(to_come(game, state))
    task = (
        f"Discover {left} more rooms, and enter the last."
        if left > 1
        else "Discover the last room, and enter it."
    )
    task = task if left else "Get into the last room, the one with the star."
    if game.goal != "campaign":
        return task
    for following in room_lists(game)[state.levels_won + 1 :][:1]:
        task += f" Next level: {figures.spelt(game, state, following, state.discovered + left)}."
    return f"Level {state.levels_won + 1} of {len(room_lists(game))}. {task}"


def _goals(game: Engine, state: State) -> dict[Square, str]:
    if game.goal == "checkpoints":
        return {
            at: "a checkpoint, reached" if at in state.reached else "a checkpoint" for at in game.checkpoints
        }
    if state.listed and not to_come(game, state) and not own_goal(game):
        return dict.fromkeys(state.newest, "the last room")
    return {}


def _draw_goals(scene: Scene, game: Engine, state: State, goals: dict[Square, str]) -> None:
    if game.goal == "checkpoints":
        for x, y in goals:
            done = (x, y) in state.reached
            _signpost(
                scene, f"checkpoint {x},{y}", sprites.FLAG_REACHED if done else sprites.FLAG, x, -y, not done
            )
    elif goals:
        x, y = state.newest[0]
        corner = 0.3 * ((x, y) in state.monsters or (x, y) in (state.loot.get(state.discovered) or ()))
        _signpost(
            scene, f"star {x},{y}", _SMALL_STAR if corner else sprites.FINISH, x - corner, -y - corner, True
        )


_SMALL_STAR = art.place(sprites.FINISH, scale=0.55)


def _signpost(scene: Scene, name: str, picture: Art, x: float, y: float, point: bool) -> None:
    """A goal in its place or, if that is out of view, at the view's edge with a pointer towards it."""
    left, top, width, height = scene.view
    dx, dy = x - left - width / 2, y - top - height / 2
    if abs(dx) <= width / 2 and abs(dy) <= height / 2:
        scene.add(name, picture, x, y)
    elif point:
        scale = 0.75 * width / COLUMNS
        share = 1 / max(abs(dx) / (width / 2 - 0.9 * scale), abs(dy) / (height / 2 - 0.9 * scale))
        x, y = x - dx * (1 - share), y - dy * (1 - share)
        scene.add(f"to {name}", _BADGE + picture, x, y, scale=scale, layer=5)
        scene.add(f"way to {name}", pencil.POINTER, x, y, math.degrees(math.atan2(dx, -dy)), scale, layer=5)


_BADGE = art.circle(0.5, fill=pencil.PAPER, stroke=pencil.LEAD, width=0.03)
