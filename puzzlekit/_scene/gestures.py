"""Moves that take two spots. Each is declared as a pair, and becomes a note to pick and a click to play.

So a gesture works by mouse, finger, keyboard and screen reader alike, and the page needs to know no rule.
"""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from . import art
from .parts import Item, Note, Parts, Spot, spot_id

_Point: TypeAlias = tuple[float, float]
#: By (origin, target), a move.
Moves: TypeAlias = Mapping[tuple[_Point, _Point], str]
#: By origin, the id of a picture, or several.
Pieces: TypeAlias = Mapping[_Point, str | Iterable[str]]

#: The key of `ui` that holds the id of the spot in hand.
PICKED = "picked spot"

_RING = art.circle(0.45, stroke="paper", width=0.11) + art.circle(0.45, stroke="accent", width=0.06)
_DOT = art.circle(0.12, fill="accent", stroke="paper", width=0.035)


def add_drags(scene: Parts, ui: Mapping[str, object], moves: Moves, pieces: Pieces) -> None:
    given = {spot_id(at): (ids,) if isinstance(ids, str) else tuple(ids) for at, ids in pieces.items()}
    on_top = {(item.x, item.y): (item.id,) for item in scene.painted() if item.layer > 0}
    for origin in _add_clicks(scene, ui, moves, follows=False):
        spot = scene.spots[origin]
        scene.handles[origin] = given.get(origin) or on_top.get((spot.x, spot.y), ())
    scene.help = scene.help or "Drag a piece, or click it and then where it should go."


def add_paths(scene: Parts, ui: Mapping[str, object], moves: Moves) -> None:
    _add_clicks(scene, ui, moves, follows=True)
    scene.brush = scene.retraces = True
    scene.help = scene.help or "Drag from the end of a path, or click the end and then each next place."


def _add_clicks(scene: Parts, ui: Mapping[str, object], moves: Moves, follows: bool) -> list[str]:
    """Returns the origins. If the pick `follows`, a move leaves its target in hand."""
    targets: dict[str, dict[str, str]] = {}
    for (origin, target), move in moves.items():
        targets.setdefault(_spot(scene, origin).id, {})[_spot(scene, target).id] = move
    picked = str(ui.get(PICKED))
    for id in targets:
        lets_go = id == picked and not follows
        scene.spots[id] = scene.spots[id]._replace(click=pick(None if lets_go else id))
    if picked in targets:
        layer = max((item.layer for item in scene.items.values()), default=0) + 1
        for id, move in targets[picked].items():
            spot = scene.spots[id]
            click = pick(id if follows else None, move)
            scene.spots[id] = spot._replace(click=click, label=f"{spot.label}. Move here")
            scene.items[f"{PICKED} to {id}"] = Item(f"{PICKED} to {id}", _DOT, spot.x, spot.y, layer=layer)
        spot = scene.spots[picked]
        scene.spots[picked] = spot._replace(label=f"{spot.label}. Picked")
        scene.items[f"{PICKED} {picked}"] = Item(f"{PICKED} {picked}", _RING, spot.x, spot.y, layer=layer)
    return list(targets)


def pick(spot: str | None, then: str | None = None) -> Note:
    note = Note(then=then)
    note.changes[PICKED] = spot
    return note


def _spot(scene: Parts, place: _Point) -> Spot:
    if (id := spot_id(place)) not in scene.spots:
        raise ValueError(f"A gesture names {place}, where the scene has no spot. Add the spots first.")
    return scene.spots[id]
