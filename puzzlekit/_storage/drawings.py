"""The rooms that someone drew and the packs that they edited, as records in the store."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from puzzlekit._core.values import decode

from .saves import json_data
from .store import Kind, read_json

FORMAT = "puzzlekit drawing"
VERSION = 2

ID = re.compile("[0-9a-f]{12}")


def fits(pack: str) -> bool:
    """Whether a drawing of this text, with its title and dates, could be read back."""
    return len(json.dumps(pack)) < json_data.MAX_BYTES - 10_000


class Drawing(NamedTuple):
    """`pack` is a pack's text, and a room is a pack of one level. A deleted drawing has none.

    A room of version 1 was parameters to set over a level, so only its game can make a level of it. It has
    that record in `version_1`, and the level that it was drawn on in `pack`.
    """

    id: str
    title: str
    pack: str
    is_room: bool
    made: float
    when: float
    version_1: Mapping[str, Any] | None = None

    @property
    def is_deleted(self) -> bool:
        return not (self.pack or self.version_1)


class _Drawings(Kind[Drawing]):
    """Of two copies, the later one wins."""

    noun, file = "drawing", "drawings/{group}/{name}.json"

    def read(self, text: str, written: float) -> Drawing:
        match data := read_json(text, VERSION):
            case {
                "id": str(id),
                "title": str(title),
                "made": int() | float() as made,
                "when": int() | float() as when,
            } if ID.fullmatch(id) and 0 <= made < math.inf and 0 <= when < 1e12:
                return _filled(Drawing(id, title, "", False, made, when), data)
        raise ValueError("it is not a drawing")

    def text(self, record: Drawing, where: str) -> str:
        parts = record._asdict()
        data = parts.pop("version_1") or {"format": FORMAT, "version": VERSION, **parts}
        return json.dumps(data, indent=1) + "\n"

    def merged(self, known: Drawing, other: Drawing) -> Drawing:
        return other if other.when > known.when else known


def _filled(drawing: Drawing, data: dict[str, Any]) -> Drawing:
    match data:
        case {"version": 2, "pack": str(pack), "is_room": bool(is_room)}:
            return drawing._replace(pack=pack, is_room=is_room)
        case {"version": 1, "values": {"level_pack": str(pack)}}:
            return drawing._replace(pack=pack)
        case {
            "version": 1,
            "values": dict(values),
            "level": str() | int() | float() | None,
            "origin": str(origin),
            "rules": dict(rules),
        }:
            decode([*values.values(), *rules.values()])
            return drawing._replace(pack=origin, is_room=True, version_1=data) if values else drawing
    raise ValueError("it is not a drawing")


DRAWINGS = _Drawings()
