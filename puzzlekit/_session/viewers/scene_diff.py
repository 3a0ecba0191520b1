"""A scene as it travels to the page: only what changed, and nothing of what a click means."""

from collections.abc import Callable, Mapping
from copy import copy
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Self, TypeVar

from puzzlekit._scene.parts import Item, Keyframe, Spot
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.shape import Art
from puzzlekit._scene.svg import css_colour, markup

T = TypeVar("T")

#: Past this many pictures, the page is told to forget them all and is sent the scene afresh.
MAX_SPRITES = 3000
_DIGEST_BYTES = 16


class SceneDiff:
    """Remembers what a viewer already has. A canvas board needs no ground, except for pictures sent ahead."""

    def __init__(self, ground: bool) -> None:
        self.with_ground = ground
        self.forget()

    def forget(self) -> None:
        #: The digests of the pictures that they were sent, end to end. A host keeps this for each of its
        #: pages, and a dict would take seven times the room.
        self._sprites = _digest(())
        self._lists: dict[str, Mapping[str, Any]] = {}
        self._fields: dict[str, Any] = {}
        self._unsent: dict[str, str] = {}

    def fork(self) -> Self:
        """A copy, for making a frame that the viewer may never show."""
        twin = copy(self)
        vars(twin).update(_lists=dict(self._lists))
        return twin

    def keep_sprites(self, fork: Self) -> None:
        """The viewer is being sent a fork's frame, and will know its sprites whether or not it is shown."""
        self._sprites = fork._sprites

    def frame(self, scene: Scene, **fields: Any) -> dict[str, Any]:
        if len(self._sprites) > MAX_SPRITES * _DIGEST_BYTES:
            self.forget()
        frame: dict[str, Any] = {} if self._fields else {"full": True}
        frame["sprites"] = self._unsent = {}
        painted = scene.painted()
        if self.with_ground:
            self._diff(frame, "ground", {item.id: item for item in painted if item.layer <= 0}, self._item)
        self._diff(frame, "pieces", {item.id: item for item in painted if item.layer > 0}, self._item)
        self._diff(frame, "spots", scene.spots, self._spot)
        fields |= self._around(scene)
        frame["set"] = {name: value for name, value in fields.items() if self._fields.get(name, ...) != value}
        self._fields = fields
        return frame

    def motion(self, scene: Scene) -> dict[str, Any]:
        """The animations, to go with the frame just made."""
        effects = [[self._item(item), _keyframes(frames)] for item, frames in scene.effects]
        return {
            "items": {id: _keyframes(frames) for id, frames in scene.motions.items()},
            "effects": effects,
        }

    def _around(self, scene: Scene) -> dict[str, Any]:
        sprite = self._sprite
        return {
            "view": list(scene.view),
            "paper": css_colour(scene.paper, None),
            "status": scene.status,
            "help": scene.help,
            "log": scene.log,
            "brush": scene.brush,
            "retraces": scene.retraces,
            "handles": scene.handles,
            "camera": scene.camera is not None,
            "keys": list(scene.keys),
            "stats": [[stat.label, stat.value, [*map(sprite, stat.icons)], stat.tip] for stat in scene.stats],
            "buttons": [
                [b.group, b.label, b.click is not None, sprite(b.icon), b.pressed, b.tip, sprite(b.preview)]
                for b in scene.buttons
            ],
            "once": [[b.group, b.label] for b in scene.buttons if not b.repeats],
            "tables": [[table.title, table.rows] for table in scene.tables],
        }

    def _diff(self, frame: dict[str, Any], name: str, new: Mapping[str, T], row: Callable[[T], Any]) -> None:
        """Rows to put, each with the id that it follows, and ids to drop."""
        old = self._lists.get(name, {})
        self._lists[name] = new
        dropped = []
        if list(old) != list(new):
            dropped = [id for id in old if id not in new]
            if [id for id in old if id in new] != [id for id in new if id in old]:
                old = {}
        put, previous = [], None
        for id, value in new.items():
            before = old.get(id)
            # A spot may change in nothing but what it means, which the page is not told.
            if before != value and (now := row(value)) != (before and row(before)):
                put.append([id, previous, now])
            previous = id
        if put or dropped:
            frame[name] = [put, dropped]

    def _sprite(self, picture: Art) -> int:
        digest = _digest(picture)
        at = self._sprites.find(digest)
        if at < 0:
            at, self._sprites = len(self._sprites), self._sprites + digest
            self._unsent[str(at // _DIGEST_BYTES)] = markup(picture)
        return at // _DIGEST_BYTES

    def _item(self, item: Item) -> list[Any]:
        return [self._sprite(item.art), item.x, item.y, item.angle, item.scale, item.opacity]

    def _spot(self, spot: Spot) -> list[Any]:
        clickable = spot.click is not None
        row = [spot.x, spot.y, spot.w, spot.h, spot.label, clickable, spot.tip, self._sprite(spot.preview)]
        return [*row, True] if spot.hexagon else row


@lru_cache(maxsize=512)
def _digest(picture: Art) -> bytes:
    return blake2b(markup(picture).encode(), digest_size=_DIGEST_BYTES).digest()


def _keyframes(frames: tuple[Keyframe, ...]) -> list[Any]:
    return [[time, dict(values)] for time, values in frames]
