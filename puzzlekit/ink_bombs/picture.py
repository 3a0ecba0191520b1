"""The board: the map, the goal, the figures above it, and how the move just made looks and sounds."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from puzzlekit.kit import (
    COMPASS,
    Art,
    Chime,
    Cue,
    Cues,
    Event,
    Move,
    Say,
    Scene,
    Show,
    Sound,
    Ui,
    View,
    act_out,
    art,
    count,
    explain,
    follow,
    pack_level,
    table,
)

from . import controls, drawing
from .drawing import ANGLE, INK, LEAD, PAPER, PEN, SPRITES
from .parameters import (
    every_room,
    level_name,
    monster_on,
    repeats,
    rolls,
    room_lists,
    things_on,
    to_come,
    type_of_room,
)
from .sheet import SIDES, Square, beside, distance
from .state import MOVES, State

if TYPE_CHECKING:
    from .rules import InkBombs

_SPAN = 8
_BEYOND_A_DOOR = 2.5
_MOST_FOOTPRINTS, _MOST_ICONS, _MOST_ROOMS = 40, 5, 6
_GOALS = {
    "rooms": "To win, draw every room of the list, and step into the last.",
    "campaign": "To win each level in turn, draw every room of its list, and step into the last.",
    "loops": "To win, make loops: bomb your way into rooms that you have been in.",
    "checkpoints": "To win, draw your way to every flag.",
    "endless": "Draw as many rooms as you can.",
}


def board(game: InkBombs, state: State, ui: Ui, events: Sequence[Event]) -> Scene:
    if ui.get("thumbnail") and not (game.goal == "checkpoints" or rolls(game)):
        return _thumbnail(game, state)
    scene = Scene(_SPAN, _SPAN, _status(game, state), margin=0, paper=PAPER)
    marks, goals = controls.marks(ui), _goals(game, state)
    _aim_view(scene, state, ui, [*goals, *marks])
    drawing.draw_map(scene, game, state, marks, () if game.goal == "checkpoints" else goals)
    _draw_gap(scene, game, state)
    _draw_goals(scene, game, state, goals)
    _draw_player(scene, game, state, events)
    _add_figures(scene, game, state)
    _draw_banner(scene, game, state)
    scene.help = f"{_about(game)} {controls.HELP}"
    scene.log = [event.text for event in events if event.text]
    if state.poise < game.poise and not game.outcome(state):
        waits = range(1, game.poise_turns - state.calm + 1)
        if steps := next((n for n in waits if game.regain_poise(state, state.calm + n) > state.poise), 0):
            scene.log.append(f"Poise comes back after {count(steps, 'more safe step')}.")
    controls.add(scene, game, state, ui, partial(_describe, game, state, marks, goals))
    # The ground never moves, so a monster that does is lifted off it.
    for event in events:
        for _, (x, y) in event.data.get("steps", ()) if event.kind == "follow" else ():
            if item := scene.items.get(f"monster {x},{y}"):
                scene.items[item.id] = item._replace(layer=1)
    act_out(scene, events, _CUES, _place)
    return scene


def _place(square: Square) -> tuple[int, int]:
    return square[0], -square[1]


def _aim_view(scene: Scene, state: State, ui: Ui, more: list[Square]) -> None:
    """Follow the player, and centre on them if they come to a door whose room would be out of sight."""
    (x, y), (west, south, east, north) = _place(state.at), state.sheet.bounds
    xs, ys = zip((west, south), (east, north), *more, strict=True)
    extent = View(min(xs) - 0.5, -max(ys) - 0.5, max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)
    camera, (left, top, width, height) = ui.get("view"), follow(scene, ui, (x, y), extent)
    if isinstance(camera, Mapping) and camera.get("focus") != [x, y]:
        to_edge = {"N": y - top, "S": top + height - y, "W": x - left, "E": left + width - x}
        if any(to_edge[side] < _BEYOND_A_DOOR for side in state.sheet.doors.get(state.at) or ""):
            follow(scene, {"view": {**camera, "x": x, "y": y}}, (x, y), extent)


def _draw_player(scene: Scene, game: InkBombs, state: State, events: Sequence[Event]) -> None:
    outcome = game.outcome(state)
    if outcome == "won" or state.health <= 0:
        mood = "won" if outcome == "won" else "lost"
    else:
        mood = "hurt" if outcome == "lost" or any(event.kind == "hit" for event in events) else "calm"
    scene.add("you", SPRITES[f"hero-{mood}"], *_place(state.at), layer=3)
    if underfoot := scene.items.pop(f"monster {state.at[0]},{state.at[1]}", None):
        scene.add("underfoot", underfoot.art, underfoot.x - 0.28, underfoot.y + 0.26, scale=0.6, layer=3)


def _draw_gap(scene: Scene, game: InkBombs, state: State) -> None:
    """Arrows along the steps back that are free."""
    (xs, ys), last = drawing.window(scene.view), len(state.path) - 1
    for place in range(last, last - min(state.gap, _MOST_FOOTPRINTS), -1):
        origin, to = state.path[place], state.path[place - 1]
        if not game.backtracks(state, to):
            return
        state = state._replace(at=to, path=state.path.drop(place))
        for side in SIDES:
            if beside(origin, side) == to and to[0] in xs and to[1] in ys:
                x, y, _ = drawing.edge(origin, side)
                scene.add(f"gap {place}", SPRITES["footprint"], x, y, ANGLE[side], 0.8)


def _describe(
    game: InkBombs, state: State, marks: Mapping[Square, str], goals: Mapping[Square, str], square: Square
) -> str:
    """A square in words, for a screen reader."""
    tile = state.sheet.tiles.get(square)
    bombs = (state.loot.get(tile.room) or ()).count(square) if tile else 0
    parts = [
        f"{square[0]}, {square[1]}: {'floor' if tile else 'blank paper'}",
        "you" if square == state.at else "",
        monster_on(game, state, square).one if square in state.monsters else "",
        *(kind.one for kind in things_on(game, state, square)),
        count(bombs, "bomb") if bombs else "",
        f"wall to the {' and '.join(COMPASS[side] for side in tile.walls)}" if tile and tile.walls else "",
        goals.get(square, ""),
        f"marked {marks[square]}" if square in marks else "",
    ]
    return ", ".join(filter(None, parts))


# The goal


def _own_goal(game: InkBombs) -> str:
    """What to say in place of our words for the goal, if a subclass has its own rules for it."""
    way = {"rooms": ["clears_level"], "campaign": ["clears_level"], "loops": ["makes_loop"]}
    return " ".join(filter(None, map(game.own_words, ["has_won", *way.get(game.goal, [])])))


@table
def _about(game: InkBombs) -> str:
    """The goal and the trail, with which the help opens."""
    trail = game.own_words("multiplies") or "A trail of monsters grows behind you with each step."
    return f"{_own_goal(game) or _GOALS[game.goal]} {trail} {explain(game, 'attackers')}"


def _draw_banner(scene: Scene, game: InkBombs, state: State) -> None:
    """A campaign plays on after a level is won, so the news stays up until the next room is drawn."""
    if game.goal != "campaign" or not state.levels_won or state.listed or game.outcome(state):
        return
    level = level_name(game, state._replace(levels_won=state.levels_won - 1)).partition(" of ")[0]
    words, (left, top, width, _) = f"{level.capitalize()} won! {game.score(state):,.0f} points", scene.view
    plate = art.rect(5.6, 0.8, corner=0.2, fill=PAPER, stroke="green", width=0.06, opacity=0.94)
    banner, scale = plate + art.text(words, 0.38, fill="green", bold=True), width / _SPAN
    scene.add("banner", banner, left + width / 2, top + 0.6 * scale, scale=scale, layer=6)


def _task(game: InkBombs, state: State) -> str:
    """What the player has to do now."""
    if words := _own_goal(game):
        return words
    if game.goal == "loops":
        return f"Loops: {state.loops} of {game.loops_to_win}. Bomb your way into a room you have been in."
    if game.goal == "checkpoints":
        return f"Checkpoints: {len(state.reached)} of {len(game.checkpoints)}. Draw your way to every flag."
    if game.goal == "endless":
        return f"Endless: {count(state.discovered, 'room')} drawn so far."
    if (left := len(to_come(game, state))) > 1:
        return f"Discover {left} more rooms, and enter the last."
    return (
        "Discover the last room, and enter it." if left else "Get into the last room, the one with the star."
    )


def why_not(game: InkBombs, state: State, move: str) -> str:
    """Why a move is refused, or nothing if none of the game's own reasons holds."""
    if game.outcome(state) or move not in MOVES:
        return ""
    verb, side = MOVES[move]
    if verb == "bomb":
        return "" if state.bombs else "You have no bombs left."
    if state.sheet.has_wall(state.at, side):
        advice = " A bomb would open it." if f"bomb {side}" in game.moves(state) else ""
        return f"There is a wall to the {COMPASS[side]}.{advice}"
    if state.sheet.is_drawn(beside(state.at, side)):
        return f"The square to the {COMPASS[side]} is already drawn." if verb else ""
    if not to_come(game, state):
        return f"Every room of this list is drawn. {_task(game, state)}"
    return "" if verb else f"To the {COMPASS[side]} is blank paper. Discover a room there first."


def _status(game: InkBombs, state: State) -> str:
    if game.outcome(state):
        return f"{game.ending(state).capitalize()}, after {count(state.turns, 'step')}."
    status = f"{_task(game, state)} {game.own_words('outcome')}".strip()
    if game.goal != "campaign":
        return status
    status = f"{level_name(game, state).capitalize()}. {status}"
    if later := room_lists(game)[state.levels_won + 1 :]:
        before = state.discovered + len(to_come(game, state))
        status += f" Next list: {_spelt(_types(game, state, later[0], before))}."
    return status


def _goals(game: InkBombs, state: State) -> dict[Square, str]:
    if game.goal == "checkpoints":
        return {
            at: "a checkpoint, reached" if at in state.reached else "a checkpoint" for at in game.checkpoints
        }
    if state.listed and not to_come(game, state) and not _own_goal(game):
        return dict.fromkeys(state.newest, "the last room")
    return {}


def _draw_goals(scene: Scene, game: InkBombs, state: State, goals: Mapping[Square, str]) -> None:
    if game.goal == "checkpoints":
        for x, y in goals:
            done = (x, y) in state.reached
            _signpost(
                scene, f"checkpoint {x},{y}", SPRITES["flag-reached" if done else "flag"], x, -y, not done
            )
    elif goals:
        x, y = state.newest[0]
        if (x, y) in state.monsters or (x, y) in (state.loot.get(state.discovered) or ()):
            _signpost(scene, f"star {x},{y}", art.place(SPRITES["star"], scale=0.55), x - 0.3, -y - 0.3)
        else:
            _signpost(scene, f"star {x},{y}", SPRITES["star"], x, -y)


def _signpost(scene: Scene, name: str, picture: Art, x: float, y: float, point: bool = True) -> None:
    """A goal in its place or, if that is out of view, at the view's edge with a pointer towards it."""
    left, top, width, height = scene.view
    dx, dy = x - left - width / 2, y - top - height / 2
    if abs(dx) <= width / 2 and abs(dy) <= height / 2:
        scene.add(name, picture, x, y)
    elif point:
        scale = 0.75 * width / _SPAN
        share = 1 / max(abs(dx) / (width / 2 - 0.9 * scale), abs(dy) / (height / 2 - 0.9 * scale))
        x, y = x - dx * (1 - share), y - dy * (1 - share)
        badge = art.circle(0.5, fill=PAPER, stroke=LEAD, width=0.03)
        scene.add(f"to {name}", badge + picture, x, y, scale=scale, layer=5)
        scene.add(
            f"way to {name}", SPRITES["pointer"], x, y, math.degrees(math.atan2(dx, -dy)), scale, layer=5
        )


# The figures. They are the same ones all game, with as many icons, so nothing jumps.


def _add_figures(scene: Scene, game: InkBombs, state: State) -> None:
    if (level := pack_level(game)).title and game.goal != "campaign":
        scene.stat(f"Level {game.level} of {len(game.level_pack)}:", level.title, tip=level.notes)
    tips, score = _tips(game), game.score(state)
    spent = "poise-mending" if state.calm else "poise-lost"
    scene.stat(
        "Health", state.health, _tally(state.health, game.health, "health", "health-lost"), tips["Health"]
    )
    scene.stat("Poise", state.poise, _tally(state.poise, game.poise, "poise", spent), tips["Poise"])
    scene.stat("Bombs", state.bombs, [SPRITES["bomb"]], tips["Bombs"])
    scene.stat("Gap", state.gap, tip=tips["Gap"])
    scene.stat("Kills", state.kills, tip="The monsters that you have killed.")
    scene.stat("Score", f"{score:,.0f}", tip=tips["Points" if score == game.points(state) else "Score"])

    coming, longest = (
        _types(game, state, to_come(game, state), state.discovered),
        max(map(len, room_lists(game))),
    )
    icons = _cards(game, coming[:_MOST_ROOMS]) + [art.circle(0.06, fill="line")] * _MOST_ROOMS
    words = _spelt(coming) + (" …" if repeats(game) and longest <= _MOST_ROOMS else "")
    scene.stat("Coming rooms", words or "none", icons[: min(longest, _MOST_ROOMS)], tips["Coming rooms"])
    if longest > _MOST_ROOMS:
        scene.table("All the coming rooms", [["Types, in order"], [_spelt(coming, longest) or "none"]])


@table
def _tips(game: InkBombs) -> dict[str, str]:
    coming = "The types of the rooms to discover, the next one first, each entered from below."
    coming += " A ? is rolled when you discover it." if rolls(game) and not game.reveal else ""
    bombs = " ".join(explain(game, rule) for rule in ("set_off_bomb", "explosion", "splash"))
    return {
        "Health": f"Your life. {explain(game, 'take_hit')} At none, you lose.",
        "Poise": f"Your guard. {explain(game, 'regain_poise') if game.poise else 'You start with none.'}",
        "Bombs": f"Bombs in hand. {bombs}",
        "Gap": f"The squares between you and the trail of monsters. {explain(game, 'backtracks')}",
        "Points": explain(game, "points"),
        "Score": explain(game, "score"),
        "Coming rooms": f"{coming} The list repeats." if repeats(game) else coming,
    }


def _tally(left: int, full: int, kept: str, lost: str) -> list[Art]:
    icons = full if 0 < full <= _MOST_ICONS else 1
    return [SPRITES[kept if n < left else lost] for n in range(icons)]


def _types(game: InkBombs, state: State, rooms: Sequence[int], before: int) -> list[int | None]:
    """The types of a list's rooms, which come after `before` others. One still to be rolled is None."""
    if rolls(game) and not game.reveal:
        return [None] * len(rooms)
    return [type_of_room(game, kind, number, state.seed) for number, kind in enumerate(rooms, before + 1)]


def _spelt(types: Sequence[int | None], most: int = _MOST_ROOMS) -> str:
    names = " ".join(str(kind or "?") for kind in types[:most])
    return f"{names} +{len(types) - most}" if len(types) > most else names


def _cards(game: InkBombs, types: Sequence[int | None]) -> list[Art]:
    return [drawing.icon(every_room(game)[kind]) if kind else SPRITES["unknown"] for kind in types]


def _thumbnail(game: InkBombs, state: State) -> Scene:
    """The coming rooms side by side. Every level opens in the same room, so this is what tells them apart."""
    cards = _cards(game, _types(game, state, to_come(game, state), state.discovered))
    if len(cards) > _MOST_ROOMS:
        cards[_MOST_ROOMS - 1 :] = [art.text(f"+{len(cards) - _MOST_ROOMS + 1}", 0.45, bold=True)]
    scene = Scene(3, 2, margin=0.05, paper=PAPER)
    for place, card in enumerate(cards):
        scene.add(f"room {place}", card, place % 3, place // 3)
    return scene


def summary(game: InkBombs, state: State, seat: int) -> list[str]:
    gains = [count(state.kills, "kill"), f"{count(len(state.entered) - 1, 'room')} entered"]
    rarer = {"loop": state.loops, "checkpoint": len(state.reached), "level": state.levels_won}
    gains += [count(number, name) for name, number in rarer.items() if number]
    return [
        f"{game.score(state):,.0f} points, with {', '.join(gains)}.",
        f"A map of {count(len(state.sheet.tiles), 'square')}, in {count(state.turns, 'step')}.",
    ]


# Motion and sound


def _following(event: Event) -> Cue:
    glides = (
        Move("glide", f"monster {to[0]},{to[1]}", origin=_place(origin), to=_place(to), seconds=0.18)
        for origin, to in event.steps
    )
    return Cue(*glides)


def _discovery(event: Event) -> Cue:
    """Paper covers the new room, and fades from the entrance outwards."""
    cover, each = art.rect(1, 1, fill=PAPER), min(0.04, 0.3 / max(1, len(event.squares)))
    return Cue(Show(cover, "fade", at="squares", seconds=0.16, each=each, waits=True), Sound("scribble"))


def _blast(event: Event) -> Cue:
    """The ink spreads out from the player, and a ghost rises from each monster that it reaches."""
    delay = {square: 0.035 * distance(square, event.origin) for square in event.ahead + event.behind}
    bursts = (Show(SPRITES["burst"], at=_place(square), after=delay[square]) for square in delay)
    ghosts = (Show(SPRITES["ghost"], "rise", at=_place(at), after=0.2 + delay[at]) for at in event.killed)
    return Cue(*bursts, *ghosts, Sound("boom"))


def _hit(event: Event) -> Cue:
    words = "hit" if event.cost == "nothing" else f"−{event.cost}"
    buzz = Sound("buzz", pitch=0.7 if event.wounds else 1.2, length=0.5)
    return Cue(Show(SPRITES["ouch"], "spread"), buzz, _say(words, PEN))


_say = partial(Say, plate=PAPER, above=0.75)
_CUES: Cues = {
    "step": Cue(Move("glide", "you"), Sound("tick"), seconds=0.09),
    "follow": _following,
    "hit": _hit,
    "poise": Cue(_say("poise back", "green"), Chime([0])),
    "loop": Cue(_say("Loop!", "green"), Chime([0, 3, 5])),
    "loot": lambda event: Cue(_say(f"+{count(event.bombs, 'bomb')}", INK), Chime([2, 4])),
    "checkpoint": Cue(_say("Checkpoint!", "green"), Chime([1, 3, 4])),
    "level": Cue(_say("Level won!", "green"), Chime([0, 2, 3, 5])),
    "discover": _discovery,
    "hole": lambda event: Cue(
        Show(SPRITES["burst"], at=drawing.edge(event.at, event.side)[:2]), Sound("crash")
    ),
    "blast": _blast,
}
