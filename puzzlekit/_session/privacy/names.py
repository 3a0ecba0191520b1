"""A game speaks of "Seat 2". At a table, that is shown as the name of whoever sits there."""

import copy
import re
from collections.abc import Mapping
from functools import partial

from puzzlekit._core.text import characters
from puzzlekit._scene.parts import Table
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.shape import Art

_SEAT = re.compile(r"\b[Ss]eat (\d{1,3})\b")
#: A picture was laid out for "Seat 2", so it has room for little more.
_LONGEST_DRAWN = 8


def named(text: str, people: Mapping[int, str]) -> str:
    return _SEAT.sub(lambda found: people.get(int(found[1]), found[0]), text) if people else text


def named_scene(scene: Scene, people: Mapping[int, str]) -> Scene:
    if not people:
        return scene
    name, scene = partial(named, people=people), copy.copy(scene)
    scene.status, scene.log = name(scene.status), list(map(name, scene.log))
    scene.stats = [stat._replace(label=name(stat.label), value=name(stat.value)) for stat in scene.stats]
    scene.tables = [
        Table(name(table.title), tuple(tuple(map(name, row)) for row in table.rows)) for table in scene.tables
    ]
    scene.spots = {
        id: spot._replace(label=name(spot.label), tip=name(spot.tip))
        if _SEAT.search(f"{spot.label} {spot.tip}")
        else spot
        for id, spot in scene.spots.items()
    }
    scene.buttons = [each._replace(label=name(each.label), tip=name(each.tip)) for each in scene.buttons]
    short = {seat: _shortened(person) for seat, person in people.items()}
    scene.items = {id: item._replace(art=_named_art(item.art, short)) for id, item in scene.items.items()}
    return scene


def _shortened(name: str) -> str:
    letters = characters(name)
    return name if len(letters) <= _LONGEST_DRAWN else "".join(letters[: _LONGEST_DRAWN - 1]) + "…"


def _named_art(art: Art, people: Mapping[int, str]) -> Art:
    if not any(shape.text and _SEAT.search(shape.text) for shape in art):
        return art
    return tuple(shape._replace(text=named(shape.text, people)) for shape in art)
