"""A game speaks of "Seat 2". At a table, that is shown as the name of whoever sits there."""

import copy
import re
from collections.abc import Mapping
from functools import partial

from puzzlekit._scene.parts import Table
from puzzlekit._scene.scene import Scene

_SEAT = re.compile(r"\b[Ss]eat (\d{1,3})\b")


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
        id: spot._replace(label=name(spot.label)) if _SEAT.search(spot.label) else spot
        for id, spot in scene.spots.items()
    }
    return scene
