"""What a scene is made of, as plain data to read."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from puzzlekit._core.frozen import FrozenDict

from .palette import Colour
from .shape import Art


class _Changes:
    def __init__(self, **changes: Any) -> None:
        self.changes = changes

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{k}={v!r}' for k, v in self.changes.items())})"


class Note(_Changes):
    """An action that is no move: set keys of the seat's `ui` to JSON values. None removes a key.

    With `everyone`, it is written to every seat's `ui`. With `then`, that move is played as well.
    """

    def __init__(self, *, everyone: bool = False, then: str | None = None, **changes: Any) -> None:
        super().__init__(**changes)
        self.everyone = everyone
        self.then = then


class Change(_Changes):
    """An action that sets parameters of the game."""


#: A move, a Note or a Change.
Action: TypeAlias = str | Note | Change
#: A time in seconds, and values for any of x, y, angle, scale and opacity.
Keyframe: TypeAlias = tuple[float, Mapping[str, float]]


class Item(NamedTuple):
    """A picture in its place. Layer 0 is the ground, which never moves."""

    id: str
    art: Art
    x: float = 0
    y: float = 0
    angle: float = 0
    scale: float = 1
    opacity: float = 1
    layer: int = 1


class Spot(NamedTuple):
    """A rectangle or a hexagon that has a name for screen readers, and may answer to clicks and keys."""

    id: str
    x: float
    y: float
    label: str
    click: Action | None = None
    right: Action | tuple[Action, ...] | None = None
    middle: Action | None = None
    keys: Mapping[str, Action] = FrozenDict()
    tip: str = ""
    preview: Art = ()
    w: float = 1
    h: float = 1
    hexagon: bool = False


def spot_id(place: tuple[float, float]) -> str:
    return f"{place[0]:g},{place[1]:g}"


class Button(NamedTuple):
    label: str
    click: Action | None
    icon: Art = ()
    pressed: bool | None = None
    tip: str = ""
    preview: Art = ()
    group: str = ""
    repeats: bool = True


class Stat(NamedTuple):
    label: str
    value: str
    icons: tuple[Art, ...] = ()
    tip: str = ""


class Tone(NamedTuple):
    hertz: float
    start: float
    seconds: float
    wave: str
    volume: float
    slide_to: float | None


class Table(NamedTuple):
    title: str
    rows: tuple[tuple[str, ...], ...]


class View(NamedTuple):
    """The rectangle that is shown."""

    left: float
    top: float
    width: float
    height: float


class Parts:
    """All that a scene holds.

    `items` are its pictures by id, `spots` are by "x,y", and `keys` are in lower case.
    """

    def __init__(self, view: View, status: str, paper: Colour) -> None:
        self.view = view
        self.paper = paper
        self.status = status
        self.help = ""
        self.log: list[str] = []
        self.clock: float = 0
        self.brush = False
        #: Whether the brush clicks a spot each time that it enters, and not once in a drag.
        self.retraces = False
        #: By the id of each spot that can be dragged, the ids of the pictures that follow the pointer.
        self.handles: dict[str, tuple[str, ...]] = {}
        self.camera: dict[str, Any] | None = None
        self.items: dict[str, Item] = {}
        self.spots: dict[str, Spot] = {}
        self.keys: dict[str, Action] = {}
        self.buttons: list[Button] = []
        self.stats: list[Stat] = []
        self.tables: list[Table] = []
        self.motions: dict[str, tuple[Keyframe, ...]] = {}
        self.effects: list[tuple[Item, tuple[Keyframe, ...]]] = []
        self.tones: list[Tone] = []

    def painted(self) -> list[Item]:
        """The items from back to front."""
        return sorted(self.items.values(), key=lambda item: item.layer)
