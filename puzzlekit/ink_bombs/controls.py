"""What keys, clicks and buttons mean, and what each move would do.

A touch screen has no hover, so nothing is previewed by hover alone: a step that would hurt always wears a
sign, the next room always shows beyond an opening, and on the map a bomb is aimed by one press and set off by
a second. Each legal move also has a button that plays it at once.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from puzzlekit.kit import COMPASS, Action, Art, Event, Note, Scene, Ui, art, count, narrate

from .drawing import ANGLE, INK, PEN, SPRITES, boxes, contents, crosses, edge, fences, lined, shaded, window
from .parameters import monster_on, rolls, things_on
from .rooms import Monster
from .sheet import OFFSET, RIGHT, SIDES, Square, beside
from .state import MOVES, State, losses

if TYPE_CHECKING:
    from .rules import InkBombs

HELP = (
    "Tap or click a square beside you to step, or an opening to draw the room that shows there. A red sign "
    "marks a step where you would be hit, and green arrows mark the free steps back. To aim a bomb, hold or "
    "right-click a square beside you, or just tap one behind a wall. Tap it again to fire. A Bomb button "
    "fires at once. On a keyboard, the arrows or WASD step, and with Shift they aim and then fire. B turns "
    "the aim, Enter fires, and Escape cancels. H takes up the highlighter, and M marks your own square."
)
_KEYS = {"N": "ArrowUp w", "E": "ArrowRight d", "S": "ArrowDown s", "W": "ArrowLeft a"}
_COLOURS = ("yellow", "pink", "green")
_MARK = re.compile(r"mark (-?[0-9]{1,9}),(-?[0-9]{1,9})")
_MOST_SPOTS = 2000


class Preview(NamedTuple):
    words: str = ""
    picture: Art = ()
    #: For a move that would hurt, the sign to put on its square.
    warning: Art = ()


def preview(game: InkBombs, state: State, move: str) -> Preview:
    """What a move would do. It is played to find out, so this follows any change of rule."""
    verb, side = MOVES.get(move, (None, ""))
    if verb == "discover" and rolls(game) and not game.reveal:
        x, y = beside(state.at, side)
        return Preview(f"Roll for a room to the {COMPASS[side]}.", art.place(SPRITES["unknown"], x, -y))
    after, events = narrate(game, state, move)
    # Of two events of one kind, the first is the game's own.
    told = {event.kind: event for event in reversed(events)}
    if verb == "" and "step" in told:
        shown = _step(state, after, told)
    elif verb == "discover" and "discover" in told:
        shown = _room(game, after, told["discover"])
    elif verb == "bomb" and "hole" in told:
        burst = art.place(SPRITES["burst"], *edge(state.at, side)[:2], 0.7, opacity=0.75)
        shown = Preview("Opens this wall.", burst)
    elif verb == "bomb" and "blast" in told:
        shown = _blast(state, after, side, told["blast"])
    else:
        shown = Preview()
    if outcome := game.outcome(after):
        shown = shown._replace(words=f"{shown.words} It {'wins' if outcome == 'won' else 'ends the game'}.")
    return shown


def _step(state: State, after: State, told: Mapping[str, Event]) -> Preview:
    steps = told["follow"].data.get("steps", ()) if "follow" in told else ()
    picture = lined("".join(f"M{a} {-b}L{x} {-y}" for (a, b), (x, y) in steps), "purple", 0.07, 0.12)
    more = " It makes a loop." if "loop" in told else ""
    more += " It would not count as a loop." if "no loop" in told else ""
    more += f" {count(len(steps), 'monster')} would move." if steps else ""
    if not (cost := losses(state, after)):
        words = "A free step back." if "backtrack" in told else "A safe step."
        return Preview(words + more, picture + lined(boxes([after.at], 0.8), "accent", 0.05))
    picture += shaded(boxes([after.at], 0.9), PEN, 0.18)
    for x, y in told["hit"].data.get("attackers", ()) if "hit" in told else ():
        picture += art.circle(0.44, x, -y, stroke=PEN, width=0.06)
    words = f"You would {'be hit, and ' if 'hit' in told else ''}lose {cost}.{more}"
    return Preview(words, picture, SPRITES["deadly" if after.health <= 0 else "danger"])


def _room(game: InkBombs, after: State, room: Event) -> Preview:
    walls = {square: after.sheet.tiles[square].walls for square in after.newest}
    held: dict[Square, Monster] = {at: kind for at in walls for kind in things_on(game, after, at)}
    held |= {square: monster_on(game, after, square) for square in walls if square in after.monsters}
    picture = (
        shaded(boxes(walls), "accent", 0.1)
        + lined(fences(walls), "accent", 0.045, 0.125, 0.85)
        + art.place(contents(held, after.loot.get(after.discovered) or ()), opacity=0.35)
        + lined(crosses(room.lost, 0.6), "orange", 0.045, 0.1)
    )
    cut = f"{count(len(room.lost), 'square')} would be cut off." if room.lost else "All of it fits."
    return Preview(f"Draws a room of type {room.type}. {cut}", picture)


def _blast(state: State, after: State, side: str, blast: Event) -> Preview:
    picture = (
        shaded(boxes(blast.ahead, 0.88), INK, 0.35)
        + shaded(boxes(blast.behind, 0.76), INK, 0.16)
        + lined(boxes(blast.behind, 0.76), INK, 0.045, 0.095)
        + lined(crosses(blast.killed, 0.6), PEN, 0.07)
    )
    covered, (x, y), (dx, dy) = blast.ahead + blast.behind, state.at, OFFSET[side]
    behind = sum((a - x) * dx + (b - y) * dy < 0 for a, b in covered)
    splash = f", {behind} of them behind you" if behind else ""
    gap = f" Gap +{after.gap - state.gap}." if after.gap > state.gap else ""
    words = f"Covers {count(len(covered), 'square')}{splash}, and kills {len(blast.killed) or 'nothing'}."
    return Preview(words + gap, picture)


def add(scene: Scene, game: InkBombs, state: State, ui: Ui, label: Callable[[Square], str]) -> None:
    """In hand, the highlighter's colours take the place of the moves, so that the board keeps its size."""
    pen = ui.get("pen") if ui.get("pen") in (*_COLOURS, "eraser") else None
    if not pen:
        previews = {move: preview(game, state, move) for move in game.moves(state)}
        # An aim holds only for the position in which it was taken.
        position = f"{state.turns} {game.digest(state)}"
        aims = {side: f"{side} {position}" for side in SIDES}
        aimed = next((s for s in SIDES if ui.get("aim") == aims[s] and f"bomb {s}" in previews), None)
        _keys_and_spots(scene, state, previews, aims, aimed, label)
        _buttons(scene, state, previews, aimed)
    _highlighter(scene, state, marks(ui), pen, label)


def _way(side: str, previews: Mapping[str, Preview]) -> str:
    return f"discover {side}" if f"discover {side}" in previews else side


def _keys_and_spots(
    scene: Scene,
    state: State,
    previews: Mapping[str, Preview],
    aims: Mapping[str, str],
    aimed: str | None,
    label: Callable[[Square], str],
) -> None:
    bombs: dict[str, Action] = {
        side: Note(aim=aims[side]) if f"bomb {side}" in previews else f"bomb {side}" for side in SIDES
    }
    if aimed:
        bombs[aimed] = Note(then=f"bomb {aimed}", aim=None)
        scene.add("aim", previews[f"bomb {aimed}"].picture, layer=2)
        scene.status = f"Aimed {COMPASS[aimed]}; press again to fire. {previews[f'bomb {aimed}'].words}"
        scene.key("Enter Space", bombs[aimed])
        scene.key("Escape", Note(aim=None))
    scene.key("b", bombs[RIGHT[aimed] if aimed else "N"])
    scene.spot(state.at[0], -state.at[1], label(state.at), Note(aim=None) if aimed else None)
    for side in SIDES:
        (x, y), move = beside(state.at, side), _way(side, previews)
        go, bomb = previews.get(move), previews.get(f"bomb {side}")
        scene.key(_KEYS[side], move)
        scene.key(" ".join(f"Shift+{key}" for key in _KEYS[side].split()), bombs[side])
        if bomb and (side == aimed or (not go and state.sheet.has_wall(state.at, side))):
            click, shown = bombs[side], bomb._replace(words=f"Bomb: {bomb.words}")
        else:
            click, shown = move, go or Preview()
        words = f"{COMPASS[side].capitalize()}, {label((x, y))}. {shown.words}".strip()
        scene.spot(x, -y, words, click, right=bombs[side], tip=shown.words, preview=shown.picture)
        if go and go.warning:
            scene.add(f"warning {side}", go.warning, x + 0.26, -y - 0.24, layer=4)
        elif go:
            scene.add(f"go {x},{y} {side}", SPRITES["go"], x, -y, ANGLE[side])
        if go and move != side and not aimed:
            scene.add(f"next room {side}", go.picture)
    if risky := [COMPASS[side] for side in SIDES if f"warning {side}" in scene.items]:
        scene.log.append(f"A step {' or '.join(risky)} would hurt you.")


def _buttons(scene: Scene, state: State, previews: Mapping[str, Preview], aimed: str | None) -> None:
    """Their number and labels never change, or they would shift under a finger."""
    for side in SIDES:
        move = _way(side, previews)
        go, arrow = previews.get(move, Preview()), art.place(SPRITES["arrow"], angle=ANGLE[side])
        icon = arrow if move == side else SPRITES["new-room"] + art.place(arrow, scale=0.7)
        scene.button(
            f"Go {side}", move if move in previews else None, icon, None, go.words, go.picture, "Move"
        )
    refused = Preview("No bomb may go that way now." if state.bombs else "No bomb to set off.")
    for side in SIDES:
        move = f"bomb {side}"
        (words, picture, _), click = previews.get(move, refused), move if move in previews else None
        scene.button(
            f"Bomb {side}", click, SPRITES["bomb"], side == aimed, words, picture, "Bomb", repeats=False
        )
    for move in previews:
        if move not in MOVES:
            scene.button(move, move, group="More")


def marks(ui: Ui) -> dict[Square, str]:
    """The highlighter's marks. Each is a key of its own, so a stroke never has to carry all the others."""
    found = ((_MARK.fullmatch(str(key)), colour) for key, colour in ui.items())
    return {(int(at[1]), int(at[2])): colour for at, colour in found if at and colour in _COLOURS}


def _marking(colour: str | None, *squares: Square) -> Note:
    return Note(**{f"mark {x},{y}": colour for x, y in squares})  # type: ignore[arg-type]


def _highlighter(
    scene: Scene, state: State, marked: Mapping[Square, str], pen: str | None, label: Callable[[Square], str]
) -> None:
    colour, toggle = pen if pen in _COLOURS else None, Note(pen=None if pen else "yellow", aim=None)
    scene.key("h Escape" if pen else "h", toggle)
    scene.key("m", _marking(None if state.at in marked else colour or "yellow", state.at))
    tip = "Put it down, and play on." if pen else "Mark squares of the map."
    scene.button("Highlighter", toggle, SPRITES["mark-yellow"], bool(pen), tip, group="Pen")
    if not pen:
        return
    for name in (*_COLOURS, "eraser"):
        icon = SPRITES[f"mark-{name}"] if name in _COLOURS else ()
        scene.button(name.capitalize(), Note(pen=name), icon, name == pen, group="Pen")
    scene.button("Erase all", _marking(None, *marked) if marked else None, group="Pen", repeats=False)
    xs, ys = window(scene.view, reach=0.3)
    if len(xs) * len(ys) > _MOST_SPOTS:
        scene.status = "Zoom in to use the highlighter."
        return
    scene.brush = True
    scene.status = f"Click or drag to {'mark squares' if colour else 'erase marks'}. H goes back to play."
    for y in reversed(ys):
        for x in xs:
            scene.spot(x, -y, label((x, y)), _marking(colour, (x, y)), right=_marking(None, (x, y)))
