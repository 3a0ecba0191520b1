"""What keys, clicks and buttons mean.

A touch screen has no hover, so nothing is previewed by hover alone: a step that would be hit always wears a
sign, the next room always shows beyond an opening, and on the map a bomb is aimed by one press and set off by
a second. Each legal move also has a button that plays it at once. While the highlighter is in hand, its
colours take the place of those buttons, so that the board keeps its size.
"""

from collections.abc import Mapping

from puzzlekit.kit import COMPASS, Action, Note, Scene, Ui, art, count

from ..parameters import Parameters, monster_on
from ..rules.moves import MOVES
from ..state import State
from ..state.sheet import DIRECTIONS, RIGHT, Square, beside
from . import drawing, pencil, sprites
from .previews import Preview

_KEYS = {"N": "ArrowUp w", "E": "ArrowRight d", "S": "ArrowDown s", "W": "ArrowLeft a"}
_ARROWS = {side: art.place(pencil.ARROW, angle=angle) for side, angle in pencil.ANGLE.items()}
_ERASER = "eraser"
_MOST_SPOTS = 2000

HELP = (
    "Step with the arrows, WASD or a click. A step through an opening discovers the room shown there. "
    "Shift with an arrow aims a bomb, and a second press fires it. So do two clicks on the square behind a "
    "wall. A Bomb button fires at once. B turns the aim, Enter fires, and Escape cancels. A red sign marks a "
    "step where you would be hit, and green arrows mark the free steps back. H takes up the highlighter, and "
    "M marks your own square."
)


def describe(
    game: Parameters,
    state: State,
    square: Square,
    highlighted: Mapping[Square, str],
    goals: Mapping[Square, str],
) -> str:
    tile = state.sheet.tiles.get(square)
    parts = [f"{square[0]}, {square[1]}: {'blank paper' if tile is None else 'floor'}"]
    if tile:
        bombs = (state.loot.get(tile.room) or ()).count(square)
        parts += ["you"] * (square == state.at) + [monster_on(game, state, square).one] * (
            square in state.monsters
        )
        parts += [count(bombs, "bomb")] * bool(bombs)
        parts += [f"wall to the {' and '.join(COMPASS[side] for side in tile.walls)}"] * bool(tile.walls)
    parts += [goals[square]] if square in goals else []
    parts += [f"marked {highlighted[square]}"] if square in highlighted else []
    return ", ".join(parts)


def _way(side: str, previews: Mapping[str, Preview]) -> str:
    return f"discover {side}" if f"discover {side}" in previews else side


def walking(
    scene: Scene, state: State, ui: Ui, stamp: str, previews: Mapping[str, Preview], labels: Mapping[str, str]
) -> str | None:
    """Add the keys and spots, and give the side that is aimed at.

    `previews` has one for each legal move. An aim holds only while the position is the one in `stamp`.
    """
    aimed = next((s for s in DIRECTIONS if ui.get("aim") == f"{s} {stamp}" and f"bomb {s}" in previews), None)
    bombs: dict[str, Action] = {
        side: Note(aim=f"{side} {stamp}") if f"bomb {side}" in previews else f"bomb {side}"
        for side in DIRECTIONS
    }
    if aimed:
        bombs[aimed] = Note(then=f"bomb {aimed}", aim=None)
        scene.add("aim", previews[f"bomb {aimed}"].picture, layer=2)
        scene.status = f"Aimed {COMPASS[aimed]}; press again to fire. {previews[f'bomb {aimed}'].words}"
        scene.key("Enter Space", bombs[aimed])
        scene.key("Escape", Note(aim=None))
    scene.key("b", bombs[RIGHT[aimed] if aimed else "N"])
    scene.spot(state.at[0], -state.at[1], labels[""], Note(aim=None) if aimed else None)
    for side in DIRECTIONS:
        x, y = beside(state.at, side)
        move = _way(side, previews)
        go, bomb = previews.get(move), previews.get(f"bomb {side}")
        scene.key(_KEYS[side], move)
        scene.key(" ".join(f"Shift+{key}" for key in _KEYS[side].split()), bombs[side])
        if bomb and (side == aimed or (not go and state.sheet.has_wall(state.at, side))):
            click, shown = bombs[side], bomb._replace(words=f"Bomb: {bomb.words}")
        else:
            click, shown = move, go or Preview()
        label = f"{COMPASS[side].capitalize()}, {labels[side]}. {shown.words}".strip()
        scene.spot(x, -y, label, click, right=bombs[side], tip=shown.words, preview=shown.picture)
        if go and go.warning:
            scene.add(f"warning {side}", go.warning, x + 0.26, -y - 0.24, layer=4)
        elif go:
            scene.add(f"go {x},{y} {side}", pencil.GO, x, -y, pencil.ANGLE[side])
        if go and move != side and not aimed:
            scene.add(f"next room {side}", go.picture)
    return aimed


def buttons(scene: Scene, state: State, previews: Mapping[str, Preview], aimed: str | None) -> None:
    """Their number and labels never change, or they would shift under a finger."""
    for side in DIRECTIONS:
        move = _way(side, previews)
        go = previews.get(move)
        words, picture, *_ = go or Preview()
        icon = _ARROWS[side] if move == side else pencil.NEW_ROOM + art.place(_ARROWS[side], scale=0.7)
        scene.button(f"Go {side}", go and move, icon, tip=words, preview=picture, group="Move")
    for side in DIRECTIONS:
        bomb = previews.get(f"bomb {side}")
        words, picture, *_ = bomb or Preview(
            "No bomb may go that way now." if state.bombs else "No bomb to set off."
        )
        scene.button(
            f"Bomb {side}",
            bomb and f"bomb {side}",
            sprites.BOMB,
            side == aimed,
            words,
            picture,
            "Bomb",
            repeats=False,
        )
    for move in previews:
        if move not in MOVES:
            scene.button(move, move, group="More")


def pen(ui: Ui) -> str | None:
    """The highlighter's colour, or the eraser, while it is in hand."""
    held = ui.get("pen")
    return held if held in (*pencil.HIGHLIGHTS, _ERASER) else None


def highlighter(
    scene: Scene,
    game: Parameters,
    state: State,
    ui: Ui,
    highlighted: Mapping[Square, str],
    goals: Mapping[Square, str],
) -> None:
    held = pen(ui)
    toggle = Note(pen=None if held else "yellow", aim=None)
    scene.key("h Escape" if held else "h", toggle)
    scene.key(
        "m",
        _mark(state.at, None if state.at in highlighted else held if held in pencil.HIGHLIGHTS else "yellow"),
    )
    tip = "Put it down, and play on." if held else "Mark squares of the map."
    scene.button("Highlighter", toggle, pencil.HIGHLIGHTS["yellow"], bool(held), tip, group="Pen")
    if not held:
        return
    for name in (*pencil.HIGHLIGHTS, _ERASER):
        scene.button(
            name.capitalize(), Note(pen=name), pencil.HIGHLIGHTS.get(name, ()), name == held, group="Pen"
        )
    wipe = Note(**{f"mark {x},{y}": None for x, y in highlighted})  # type: ignore[arg-type]
    scene.button("Erase all", wipe if highlighted else None, group="Pen", repeats=False)
    xs, ys = drawing.window(scene.view, reach=0.3)
    if len(xs) * len(ys) > _MOST_SPOTS:
        scene.status = "Zoom in to use the highlighter."
        return
    scene.brush = True
    scene.status = (
        f"Click or drag to {'erase marks' if held == _ERASER else 'mark squares'}. H goes back to play."
    )
    for y in reversed(ys):
        for x in xs:
            label = describe(game, state, (x, y), highlighted, goals)
            scene.spot(
                x, -y, label, _mark((x, y), None if held == _ERASER else held), right=_mark((x, y), None)
            )


def _mark(square: Square, colour: str | None) -> Note:
    return Note(**{f"mark {square[0]},{square[1]}": colour})  # type: ignore[arg-type]
