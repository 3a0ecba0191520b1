"""The picture for someone with no seat, who may see nothing that is hidden from any seat.

A game draws only what a seat sees. So several scenes are drawn that differ in all that is secret, and the
watcher is shown what they have in common.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import imagined, keeps_secrets, redraws
from puzzlekit._scene import art
from puzzlekit._scene.parts import Spot, Stat, Table
from puzzlekit._scene.scene import Scene

T = TypeVar("T")

_SAMPLES = 12
_UNKNOWN = "?"
_COVERED = art.text(_UNKNOWN, 0.45, fill="ink", opacity=0.45)


def watchers_scene(game: Game[Any], state: Any, seat: int, log_of: Callable[[int], list[str]]) -> Scene:
    """The public side of a seat's picture, with nothing to click. `log_of` gives what a seat was told."""
    seats = range(1, game.players + 1)
    if not keeps_secrets(game, guest=True):
        scenes, logs = [game.scene(state, seat, {}, ())], [log_of(seat)]
    elif redraws(game):
        scenes = [game.scene(_known_to_all(game, state, seat, n), seat, {}, ()) for n in range(_SAMPLES)]
        logs = [log_of(each) for each in seats]
    else:
        scenes, logs = [game.scene(state, each, {}, ()) for each in seats], [log_of(each) for each in seats]
    scene = _in_common(scenes)
    if len(scenes) > 1 and redraws(game) and scene.status:
        scene.status = f"Seat {seat} reads: {scene.status}"
    scene.log = [line for line in logs[0] if all(line in log for log in logs)]
    return scene


def _known_to_all(game: Game[Any], state: Any, shown: int, number: int) -> Any:
    """Each seat in turn forgets what it cannot see. The one that is shown goes first, and loses the most."""
    for seat in sorted(range(1, game.players + 1), key=lambda seat: seat != shown):
        state = imagined(game, state, seat, number)
    return state


def _agreed(values: Sequence[T], otherwise: T) -> T:
    return values[0] if all(value == values[0] for value in values) else otherwise


def _in_common(scenes: list[Scene]) -> Scene:
    first, common = scenes[0], Scene(1, 1)
    common.view = max((scene.view for scene in scenes), key=lambda view: (view.width * view.height, view))
    common.paper = _agreed([scene.paper for scene in scenes], common.paper)
    common.status = _agreed([scene.status for scene in scenes], "")
    common.help = _agreed([scene.help for scene in scenes], "")
    for id, item in first.items.items():
        alike = [scene.items[id] for scene in scenes if id in scene.items]
        if len(alike) == len(scenes) and all((each.x, each.y) == (item.x, item.y) for each in alike):
            if all(each == item for each in alike):
                common.items[id] = item
            else:
                common.add(id, _COVERED, item.x, item.y, layer=max(1, *(each.layer for each in alike)))
    for id, spot in first.spots.items():
        if all(id in scene.spots and scene.spots[id][-2:] == spot[-2:] for scene in scenes):
            label = _agreed([scene.spots[id].label for scene in scenes], "Hidden")
            common.spots[id] = Spot(id, spot.x, spot.y, label, w=spot.w, h=spot.h)
    for stats in zip(*(scene.stats for scene in scenes), strict=False):
        if all(stat.label == stats[0].label for stat in stats):
            common.stats.append(_agreed(stats, Stat(stats[0].label, _UNKNOWN)))
    for tables in zip(*(scene.tables for scene in scenes), strict=False):
        if len({(each.title, *map(len, each.rows)) for each in tables}) == 1:
            rows = zip(*(each.rows for each in tables), strict=True)
            cells = [tuple(_agreed(cell, _UNKNOWN) for cell in zip(*row, strict=True)) for row in rows]
            common.tables.append(Table(tables[0].title, tuple(cells)))
    return common
