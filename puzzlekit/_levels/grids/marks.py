"""What the editor lays over a room when it is asked for advice: locks, and what each click would do."""

from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Ui
from puzzlekit._scene import art
from puzzlekit._scene.parts import Note, spot_id
from puzzlekit._scene.scene import Scene

from .drawing import add_spot
from .grid import Grid, Place

#: Keys of the editor's `ui`: the ids of the locked squares, whether a click locks, and each spot's effect.
LOCKED, LOCKING, EFFECTS = "locked", "locking", "effects"


class Look(NamedTuple):
    """A number of moves takes the place of the braces."""

    colour: str
    sign: str
    words: str


LOOKS = {
    "longer": Look("blue", "+{}", "longer by {}"),
    "shorter": Look("orange", "−{}", "shorter by {}"),
    "broken": Look("red", "×", "broken"),
    "same": Look("muted", "=", "no change"),
    "mended": Look("green", "{}", "can be won in {}"),
    "unknown": Look("purple", "?", "not known"),
}
_ABOVE_ALL = 50
_PADLOCK = (
    art.circle(0.2, fill="paper", stroke="ink", width=0.02)
    + art.path("M-.06 0v-.06a.06 .06 0 0 1 .12 0v.06", stroke="ink", width=0.035)
    + art.rect(0.2, 0.14, y=0.05, corner=0.025, fill="ink")
)


class _Toggle(Note):
    """Every square has one, so the list of locks is made only for the one that is clicked."""

    everyone, then = False, None

    def __init__(self, locked: frozenset[str], id: str) -> None:
        self._locked, self._id = locked, id

    @property
    def changes(self) -> dict[str, Any]:  # type: ignore[override]
        return {LOCKED: sorted(self._locked ^ {self._id})}


def locked_in(grid: Grid, ui: Ui) -> frozenset[Place]:
    ids = set(ui.get(LOCKED, ()))
    return frozenset(place for place in grid.squares if ids and spot_id(place) in ids)


def add_lock_spots(scene: Scene, grid: Grid, ui: Ui) -> None:
    scene.status = "Click or drag to lock squares, or to unlock them. Suggestions leave them alone."
    scene.brush, ids = True, frozenset(ui.get(LOCKED, ()))
    for place, cell in grid.squares.items():
        add_spot(scene, grid, place, " on ".join(cell) or "floor", click=_Toggle(ids, spot_id(place)))


def add_marks(scene: Scene, grid: Grid, ui: Ui) -> None:
    """Each effect has a sign as well as a colour, and is told in its spot's label."""
    for place in sorted(locked_in(grid, ui)):
        x, y = grid.centre(place)
        scene.add(f"lock {spot_id(place)}", _PADLOCK, x - 0.26, y - 0.26, layer=_ABOVE_ALL)
        if spot := scene.spots.get(spot_id(place)):
            scene.spots[spot.id] = spot._replace(label=f"{spot.label}, locked")
    for id, (kind, moves) in ui.get(EFFECTS, {}).items():
        if spot := scene.spots.get(id):
            look, size = LOOKS[kind], min(spot.w, spot.h, 1)
            tint = art.rect(0.9, 0.9, corner=0.12, fill=look.colour, opacity=0.4)
            # A sign in the corner leaves a piece in sight. Between squares, only the sign fits.
            x, y, scale = (0.18, 0.26, 1.0) if size > 0.5 else (0, 0, 0.8)
            badge = art.rect(0.5, 0.34, x, y, corner=0.12, fill="paper", stroke=look.colour, width=0.03)
            sign = art.text(look.sign.format(moves), 0.27, x, y, bold=True)
            picture = (tint if size > 0.5 else ()) + badge + sign
            faded = 0.45 if kind == "same" else 1
            scene.add(f"effect {id}", picture, spot.x, spot.y, scale=scale, opacity=faded, layer=_ABOVE_ALL)
            scene.spots[id] = spot._replace(label=f"{spot.label}. A click: {look.words.format(moves)}")
