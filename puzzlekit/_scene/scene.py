"""A scene: what one seat sees and can do, as data that any painter can draw.

A unit is one square. Square (0, 0) is at the top left, whole coordinates are the centres of squares, and y
runs down. What a click or key *means* stays in the kernel; a page reports only where and which.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Mapping, Sequence

from puzzlekit._core.frozen import FrozenDict
from puzzlekit._core.squares import turned

from . import art, gestures
from .palette import Colour
from .parts import Action, Button, Item, Keyframe, Parts, Spot, Stat, Table, Tone, View, spot_id
from .raster import png
from .shape import Art
from .svg import picture

_TILES = tuple(art.rect(0.96, 0.96, corner=0.1, fill=colour) for colour in ("tile", "tile2"))
_LEGAL = art.rect(0.86, 0.86, corner=0.1, stroke="accent", width=0.022, opacity=0.7)
_WAVES = ("sine", "triangle", "square", "sawtooth", "noise")
_ANIMATED = frozenset(("x", "y", "angle", "scale", "opacity"))


class Scene(Parts):
    """A board of `columns` by `rows` squares, filled in by its methods.

    `status` is one line above the board, `log` tells what just happened, and `help` how to play.
    With `clock`, a random legal move is played after that many seconds.
    With `brush`, a drag clicks each spot that it crosses.
    Read what it holds from `items`, `spots`, `keys`, `buttons`, `stats`, `tables`, `motions`, `effects` and
    `tones`.
    """

    def __init__(
        self, columns: float, rows: float, status: str = "", margin: float = 0.15, paper: Colour = "paper"
    ) -> None:
        super().__init__(
            View(-0.5 - margin, -0.5 - margin, columns + 2 * margin, rows + 2 * margin), status, paper
        )

    def add(
        self,
        id: object,
        picture: Art,
        x: float = 0,
        y: float = 0,
        angle: float = 0,
        scale: float = 1,
        opacity: float = 1,
        layer: int = 1,
    ) -> None:
        """Place a picture. One that keeps its id from scene to scene glides to its new place."""
        name = str(id)
        if name in self.items:
            raise ValueError(f"The scene already has a picture with the id {name!r}.")
        self.items[name] = Item(name, picture, x, y, angle, scale, opacity, layer)

    def spot(
        self,
        x: float,
        y: float,
        label: str,
        click: Action | None = None,
        *,
        right: Action | tuple[Action, ...] | None = None,
        middle: Action | None = None,
        keys: Mapping[str, Action] = FrozenDict(),
        tip: str = "",
        preview: Art = (),
        w: float = 1,
        h: float = 1,
        hexagon: bool = False,
        place: tuple[float, float] | None = None,
    ) -> None:
        """Name the rectangle centred on (x, y), and say what it answers to. A later spot lies on top.

        `right` is also Ctrl+click and a long press; several actions share the width from left to right.
        `middle` is also Alt+click. `keys` work while the cursor is here. `tip`, and `preview` in the scene's
        own coordinates, show while the pointer or cursor is here. A `hexagon` has a corner at the top.
        Gestures know the spot by its `place`, which is (x, y) unless given.
        """
        name = spot_id(place or (x, y))
        self.spots[name] = Spot(name, x, y, label, click, right, middle, keys, tip, preview, w, h, hexagon)

    def square(self, x: int, y: int, label: str, move: str | None = None, piece: Art = ()) -> None:
        """A plain board square in one call: its tile, its label, a piece, and a mark if a move goes here."""
        self.add(f"tile {x},{y}", _TILES[(x + y) % 2], x, y, layer=0)
        self.spot(x, y, label, move)
        if move:
            self.add(f"legal {x},{y}", _LEGAL, x, y)
        if piece:
            self.add(f"piece {x},{y}", piece, x, y)

    def key(self, keys: str, action: Action) -> None:
        """Bind keys, separated by spaces: "w ArrowUp Numpad8 Shift+w". Unbound arrows move a cursor."""
        for key in keys.split():
            self.keys[key.lower()] = action

    def swipe(self, way: str, action: Action) -> None:
        """Bind a swipe towards "N", "NE" and so on. A swipe goes to the nearest way that is bound."""
        self.key(f"Swipe{turned(way, 0)}", action)

    def drags(
        self, ui: Mapping[str, object] | None, moves: gestures.Moves, pieces: gestures.Pieces | None = None
    ) -> None:
        """Moves by (origin, target): drag from one spot to the other, or click one and then the other.

        Call it once the spots are there. The top picture on the origin follows the pointer, unless `pieces`
        gives that origin an id or several.
        """
        gestures.add_drags(self, ui or {}, moves, pieces or {})

    def paths(self, ui: Mapping[str, object] | None, moves: gestures.Moves) -> None:
        """Moves by (end of a path, next spot). A drag from an end plays one for each spot that it enters."""
        gestures.add_paths(self, ui or {}, moves)

    def button(
        self,
        label: str,
        click: Action | None,
        icon: Art = (),
        pressed: bool | None = None,
        tip: str = "",
        preview: Art = (),
        group: str = "",
        *,
        repeats: bool = True,
    ) -> None:
        """A button under the board, disabled if it has no action. Those of one `group` share a row.

        Quick presses count one each, as for a step. With `repeats=False`, a double click is one press.
        """
        self.buttons.append(Button(label, click, icon, pressed, tip, preview, group, repeats))

    def stat(self, label: str, value: object, icons: Iterable[Art] = (), tip: str = "") -> None:
        """A figure that is always in view, above the board. `tip` explains it."""
        self.stats.append(Stat(label, str(value), tuple(icons), tip))

    def table(self, title: str, rows: Iterable[Iterable[object]]) -> None:
        """A table under the board. The first row is its heading."""
        self.tables.append(Table(title, tuple(tuple(map(str, row)) for row in rows)))

    def animate(self, id: object, *frames: Keyframe) -> None:
        """Lead a picture to where it rests: `animate("hero", (0, {"x": 2}), (0.2, {"x": 3}))`.

        A frame keeps the values of the frame before it; the first starts from the picture's own.
        """
        self.motions[str(id)] = _checked(frames)

    def effect(self, picture: Art, x: float, y: float, *frames: Keyframe) -> None:
        """A picture that exists only from its first frame to its last, above all else."""
        self.effects.append((Item("", picture, x, y), _checked(frames)))

    def tone(
        self,
        hertz: float,
        start: float = 0,
        seconds: float = 0.15,
        wave: str = "sine",
        volume: float = 0.2,
        slide_to: float | None = None,
    ) -> None:
        """A synthesised sound that dies away. Waves: sine, triangle, square, sawtooth and noise."""
        if wave not in _WAVES:
            raise ValueError(f"{wave!r} is not a wave. These are: {', '.join(_WAVES)}.")
        self.tones.append(Tone(hertz, start, seconds, wave, volume, slide_to))

    def svg(self, dark: bool = False, *, caption: bool = True, scale: float | None = None) -> str:
        """An SVG picture, at `scale` pixels a square. `caption` puts the figures and status under it."""
        return picture(self, dark, caption, scale)

    def _repr_svg_(self) -> str:
        return self.svg()

    def _repr_png_(self) -> bytes | None:
        """An untrusted notebook shows no SVG."""
        try:
            return png(self.svg())
        except ImportError:
            return None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scene) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"<Scene: {len(self.items)} pictures, {len(self.spots)} spots. {self.status}>"


def _checked(frames: Sequence[Keyframe]) -> tuple[Keyframe, ...]:
    if len(frames) < 2 or any(a[0] > b[0] for a, b in itertools.pairwise(frames)):
        raise ValueError("An animation needs two or more frames, in order of time.")
    for name in {name for _, values in frames for name in values} - _ANIMATED:
        raise ValueError(f"{name!r} cannot be animated. These can: {', '.join(sorted(_ANIMATED))}.")
    return tuple(frames)
