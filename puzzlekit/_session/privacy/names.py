"""A game speaks of "Seat 2", or of "seats 2 and 3". At a table, that is shown as who sits there."""

import copy
import re
from collections.abc import Mapping
from functools import partial

from puzzlekit._core.text import characters, listed
from puzzlekit._scene.parts import Table
from puzzlekit._scene.scene import Scene

_SEATS = re.compile(r"\b[Ss]eat(?: (\d{1,3})|s (?:\d{1,3},? )+and \d{1,3})\b")
#: All that `_SEATS` matches has this in it, and looking for it is many times quicker.
_SIGN = "eat"
#: A picture was laid out for "Seat 2", so it has room for little more.
_LONGEST_DRAWN = 8


def named(text: str, names: Mapping[int, str]) -> str:
    if not names or _SIGN not in text:
        return text

    def who(found: re.Match[str]) -> str:
        if found[1]:
            return names.get(int(found[1]), found[0])
        seats = [int(number) for number in re.findall(r"\d+", found[0])]
        return listed(names[seat] for seat in seats) if names.keys() >= set(seats) else found[0]

    return _SEATS.sub(who, text)


def named_scene(scene: Scene, names: Mapping[int, str]) -> Scene:
    if not names:
        return scene
    name, scene = partial(named, names=names), copy.copy(scene)
    scene.status, scene.log = name(scene.status), list(map(name, scene.log))
    scene.stats = [stat._replace(label=name(stat.label), value=name(stat.value)) for stat in scene.stats]
    scene.tables = [
        Table(name(table.title), tuple(tuple(map(name, row)) for row in table.rows)) for table in scene.tables
    ]
    scene.buttons = [each._replace(label=name(each.label), tip=name(each.tip)) for each in scene.buttons]
    scene.spots = scene.spots | {
        id: spot._replace(label=name(spot.label), tip=name(spot.tip))
        for id, spot in scene.spots.items()
        if _SIGN in spot.label or _SIGN in spot.tip
    }
    short = {seat: _shortened(whole) for seat, whole in names.items()}
    naming = {id: item for id, item in scene.items.items() for shape in item.art if _SIGN in shape.text}
    scene.items = scene.items | {
        id: item._replace(art=tuple(shape._replace(text=named(shape.text, short)) for shape in item.art))
        for id, item in naming.items()
    }
    return scene


def _shortened(name: str) -> str:
    if len(name) <= _LONGEST_DRAWN or len(letters := characters(name)) <= _LONGEST_DRAWN:
        return name
    return "".join(letters[: _LONGEST_DRAWN - 1]) + "…"
