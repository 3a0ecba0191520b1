"""The level editor: three pages, for the list of rooms, the room types and the checkpoints."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from puzzlekit.kit import COMPASS, Change, Note, Scene, Ui, View, art

from . import drawing, reshaping
from .drawing import ANGLE, PAPER, SPRITES
from .lists import LEVELS, MAX_CHECKPOINTS, MAX_LEVELS, MAX_LIST, MAX_REACH
from .parameters import (
    Parameters,
    every_room,
    follows_pack,
    occupant_kinds,
    room_lists,
    room_pictures,
    rooms_in_play,
    with_list,
)
from .room_text import MAX_SIDE, MAX_TYPES, write_rooms
from .rooms import Room
from .sheet import OFFSET, SIDES, Square, beside

T = TypeVar("T")

_SLOT = art.rect(2.8, 2.8, corner=0.2, fill=PAPER, stroke="line", width=0.05)
_NEW_SLOT = art.rect(2.8, 2.8, corner=0.2, stroke="accent", width=0.05, dash=0.15) + art.text(
    "+", 1.2, fill="accent"
)
_SLOTS_A_ROW = 5
_HANDLE = art.circle(0.09, fill=PAPER, stroke="accent", width=0.035)
#: Each tool's sprite and help.
_TOOLS = {
    "square": ("tool-square", "Click or drag beside the room to add squares."),
    "erase": ("tool-erase", "Click or drag to take squares away."),
    "wall": ("tool-wall", "Click or drag along lines to draw walls."),
    "opening": ("tool-opening", "Click or drag along walls to open them."),
    "monster": ("guard-0", "Click a square to add or remove its monster."),
    "bomb": ("bomb", "Click a square to add a bomb. One more than fits clears them."),
    "entrance": ("tool-entrance", "Click a square of the bottom row to enter there."),
}


def edit(game: Parameters, ui: Ui) -> Scene:
    pages = {"List of rooms": _list_page, "Room types": _type_page, "Checkpoints": _checkpoint_page}
    page = _chosen(ui, "edit_page", list(pages))
    scene = pages[page](game, ui)
    own, scene.buttons = scene.buttons, []
    for name in pages:
        scene.button(name, Note(edit_page=name), pressed=name == page, group="Edit")
    scene.buttons += own
    scene.help = "Pick a page and a tool, then click on the board. Arrows move the cursor, and Enter clicks."
    return scene


def _chosen(ui: Ui, key: str, options: Sequence[T]) -> T:
    return next((option for option in options if option == ui.get(key)), options[0])


def _type_buttons(scene: Scene, types: Mapping[int, Room], chosen: int) -> None:
    for number, room in types.items():
        scene.button(
            f"Room {number}", Note(edit_type=number), drawing.icon(room), number == chosen, group="Type"
        )


def _list_page(game: Parameters, ui: Ui) -> Scene:
    index = _chosen(ui, "edit_level", range(len(room_lists(game))))
    rooms, kind = room_lists(game)[index], _chosen(ui, "edit_type", list(every_room(game)))
    tool = _chosen(ui, "edit_list_tool", ("replace", "insert", "remove"))

    def change(edited: Sequence[int]) -> Change | None:
        return Change(**with_list(game, index, tuple(edited))) if 1 <= len(edited) <= MAX_LIST else None

    does = {"replace": f"make it a {kind}", "insert": f"put a {kind} before it", "remove": "remove it"}[tool]
    rows = max(2, len(rooms) // _SLOTS_A_ROW + 1)
    scene = Scene(3 * _SLOTS_A_ROW, 3 * rows, f"Click a room to {does}, or + to add a {kind} at the end.")
    places = [(1 + 3 * (n % _SLOTS_A_ROW), 1 + 3 * (n // _SLOTS_A_ROW)) for n in range(len(rooms) + 1)]
    for n, (listed, (x, y)) in enumerate(zip(rooms, places, strict=False)):
        room = every_room(game).get(listed)
        picture = drawing.miniature(room, 2.4, 1.6, 0.65) if room else SPRITES["unknown"]
        caption = art.text(f"{n + 1}.", 0.34, -1.2, -1.08, "muted", "start") + art.text(
            f"type {listed}", 0.36, 0, 1.1
        )
        scene.add(f"slot {n}", _SLOT + picture + caption, x, y, layer=0)
        edits = {
            "replace": (*rooms[:n], kind, *rooms[n + 1 :]),
            "insert": (*rooms[:n], kind, *rooms[n:]),
            "remove": (*rooms[:n], *rooms[n + 1 :]),
        }
        label = f"Room {n + 1} of the list, type {listed}"
        scene.spot(x, y, label, change(edits[tool]), right=change(edits["remove"]), w=3, h=3)
    scene.add("new slot", _NEW_SLOT, *places[-1], layer=0)
    scene.spot(*places[-1], f"Add a room of type {kind}", change((*rooms, kind)), w=3, h=3)
    _type_buttons(scene, every_room(game), kind)
    for name in ("replace", "insert", "remove"):
        scene.button(name.capitalize(), Note(edit_list_tool=name), pressed=name == tool, group="Tool")
    if game.goal == "campaign":
        _level_buttons(scene, game, index)
    return scene


def _level_buttons(scene: Scene, game: Parameters, index: int) -> None:
    levels = game.levels
    first, word = (game.level, "Level") if follows_pack(game) else (1, "List")
    for n in range(len(levels)):
        tip = f"{word} {first + n} of the campaign"
        scene.button(f"{first + n}", Note(edit_level=n), pressed=n == index, tip=tip, group="Level")
    fresh = 1 if set(LEVELS[1]) <= room_pictures(game).keys() else (min(room_pictures(game)),)
    scene.button(
        "Add a level", Change(levels=(*levels, fresh)) if len(levels) < MAX_LEVELS else None, group="Level"
    )
    without = (*levels[:index], *levels[index + 1 :])
    scene.button("Remove this level", Change(levels=without) if without else None, group="Level")


def _type_page(game: Parameters, ui: Ui) -> Scene:
    types = rooms_in_play(game)
    spare = next((number for number in range(1, MAX_TYPES + 1) if number not in types), None)
    kind = _chosen(ui, "edit_type", [*types, *([spare] if spare else [])])
    monsters = {f"monster {each.name}": each for each in occupant_kinds(game)[1:]}
    tools = {name: (SPRITES[sprite], tip) for name, (sprite, tip) in _TOOLS.items()}
    for name, each in monsters.items():
        tools[name] = drawing.monster(each), f"Click a square to add or remove {each.one}."
    tool = _chosen(ui, "edit_tool", list(tools))
    reshape = (
        partial(reshaping.toggle_monster, kind=monsters[tool]) if tool in monsters else reshaping.TOOLS[tool]
    )
    # A new type is a draft until its first change.
    room = types.get(kind, reshaping.CUPBOARD)
    xs, ys = zip(*room.walls, strict=True)
    columns = range(min(-4, min(xs) - 1), max(4, max(xs) + 1) + 1)
    rows = range(min(MAX_SIDE, max(5, max(ys) + 2)))
    scene = Scene(1, 1, f"Room {kind}, entered from below. {tools[tool][1]}", paper=PAPER)
    scene.view = View(columns.start - 0.8, 0.2 - rows.stop, len(columns) + 0.6, len(rows) + 1)
    scene.brush = tool in ("square", "erase", "wall", "opening")
    drawing.graph_paper(scene)
    scene.add("room", drawing.plan(room))

    def offer(x: float, y: float, label: str, *edit: Any, **size: Any) -> None:
        try:
            edited, tip = reshape(room, *edit), ""
        except reshaping.Refused as refusal:
            edited, tip = room, str(refusal)
        click = Change(room_types=write_rooms({**types, kind: edited})) if edited != room else None
        scene.spot(x, y, label, click, tip=tip, **size)

    if tool in ("wall", "opening"):
        for square, side in _lines_of(room):
            x, y, upright = drawing.edge(square, side)
            label = (
                f"{side} side of {square[0]}, {square[1]}: {'wall' if side in room.walls[square] else 'open'}"
            )
            offer(x, y, label, square, side, w=0.4 if upright else 0.6, h=0.6 if upright else 0.4)
            scene.add(f"handle {x},{y}", _HANDLE, x, y, layer=2)
    else:
        for y in reversed(rows):
            for x in columns:
                offer(x, -y, _describe(room, (x, y)), (x, y))
    _type_buttons(scene, types, kind)
    scene.button("New type", Note(edit_type=spare) if spare else None, pressed=kind == spare, group="Type")
    unused = kind != spare and len(types) > 1 and not any(kind in rooms for rooms in room_lists(game))
    remove = Change(room_types=write_rooms({n: r for n, r in types.items() if n != kind})) if unused else None
    scene.button(
        "Remove type", remove, tip="" if unused else "Only a type that no list uses can go.", group="Type"
    )
    for name, (picture, tip) in tools.items():
        label = name.removeprefix("monster ").capitalize()
        scene.button(label, Note(edit_tool=name), picture, name == tool, tip, group="Tool")
    return scene


def _lines_of(room: Room) -> list[tuple[Square, str]]:
    """Each line around or within a room, once."""
    return [
        (square, side)
        for square in room.walls
        for side in SIDES
        if side in "NE" or beside(square, side) not in room.walls
    ]


def _describe(room: Room, square: Square) -> str:
    held = ["floor" if square in room.walls else "blank paper"]
    held += [kind.one for at, kind in room.occupants.items() if at == square]
    held += ["a bomb"] * room.bombs.count(square)
    held += ["the entrance"] if square == room.entrance else []
    return f"{square[0]}, {square[1]}: {', '.join(held)}"


def _checkpoint_page(game: Parameters, ui: Ui) -> Scene:
    reach = range(-MAX_REACH, MAX_REACH + 1)
    centre_x, centre_y = (_chosen(ui, key, (0, *reach)) for key in ("edit_x", "edit_y"))
    placed = game.checkpoints
    note = "" if game.goal == "checkpoints" else " That also makes checkpoints the goal."
    scene = Scene(1, 1, f"Click a square to place or remove a checkpoint.{note}", paper=PAPER)
    scene.view = View(centre_x - 10.5, -centre_y - 8.5, 21, 17)
    drawing.draw_map(scene, game, game.start(0), {})
    scene.add("you", SPRITES["hero-calm"])
    xs, ys = drawing.window(scene.view, reach=0)
    for y in reversed(ys):
        for x in xs:
            here = (x, y) in placed
            edited = tuple(square for square in placed if square != (x, y)) if here else (*placed, (x, y))
            allowed = (x or y) and x in reach and y in reach and 1 <= len(edited) <= MAX_CHECKPOINTS
            tip = "" if allowed else f"A game has 1 to {MAX_CHECKPOINTS} checkpoints, and none at the start."
            click = Change(goal="checkpoints", checkpoints=edited) if allowed else None
            scene.spot(x, -y, f"{x}, {y}{': a checkpoint' if here else ''}", click, tip=tip)
            if here:
                scene.add(f"checkpoint {x},{y}", SPRITES["flag"], x, -y)
    scene.stat("Checkpoints", "; ".join(f"{x}, {y}" for x, y in placed) or "none")
    for side, (dx, dy) in OFFSET.items():
        to = centre_x + 8 * dx, centre_y + 8 * dy
        move = Note(edit_x=to[0], edit_y=to[1]) if to[0] in reach and to[1] in reach else None
        scene.button(
            f"Look {COMPASS[side]}", move, art.place(SPRITES["arrow"], angle=ANGLE[side]), group="View"
        )
    return scene
