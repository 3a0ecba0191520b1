"""The parts of a game that an audit takes away, each as the same level without it."""

import inspect
from collections.abc import Iterator
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.lineage import PLAY, overridden
from puzzlekit._core.contract.parameters import UNSET, chosen, explicit, tagged
from puzzlekit._core.squares import Place
from puzzlekit._lab.levels import counterpart, origin
from puzzlekit._lab.measuring.table import Setting
from puzzlekit._levels.choosing import drawn_over, level_of, level_parameter
from puzzlekit._levels.grid_game import GridGame


class Part(NamedTuple):
    """`kind` is "thing", "rule" or "parameter"."""

    kind: str
    name: str
    square: Place | None
    without: Setting


def put_back(game: Game[Any]) -> dict[str, type[Game[Any]]]:
    """For each rule that was overridden, a class that has it as the original game does."""
    cls, original = type(game), origin(game)
    own = (name for name in dir(original) if not hasattr(Game, name) and not hasattr(GridGame, name))
    methods = [
        name for name in ("start", *PLAY, "score", *own) if inspect.isfunction(getattr(original, name))
    ]
    return {name: subclass(cls, name, getattr(original, name)) for name in overridden(cls, original, methods)}


def subclass(cls: type[Game[Any]], name: str, method: Any) -> type[Game[Any]]:
    make: Any = type(cls)
    made: type[Game[Any]] = make(cls.__name__, (cls,), {name: method, "__module__": "__main__"})
    return made


def parts_of(game: Game[Any], rules: dict[str, type[Game[Any]]]) -> Iterator[Part]:
    """`game` is at the level in question."""
    yield from _things(game)
    for name, cls in rules.items():
        yield Part("rule", name, None, Setting(cls(**explicit(game))))
    yield from _parameters(game)


def _things(game: Game[Any]) -> Iterator[Part]:
    if not isinstance(game, GridGame):
        return
    grid, legend = game.level_grid, game.level_legend
    for square, cell in grid.squares.items():
        for thing in cell:
            if thing not in legend.one and not (thing in legend.some and len(grid[thing]) == 1):
                room = legend.write(grid.painted({square: legend.removing(thing, cell)}))
                yield Part("thing", thing, square, Setting(game, {"room": room}))


def _parameters(game: Game[Any]) -> Iterator[Part]:
    original = origin(game)()
    there = counterpart(original, game, level_of(game) if game.has_trait("level") else None).made()
    before = (there if isinstance(there, Game) else original).params
    apart = {*tagged(game, "display"), *tagged(game, "pack"), *drawn_over(game), level_parameter(game)}
    inherited = chosen(original)
    for name, value in chosen(game).items():
        is_own = name in explicit(game) or name not in inherited or inherited[name] != value
        if name not in apart and is_own and (name in before or name in explicit(game)):
            yield Part("parameter", name, None, Setting(game, {name: before.get(name, UNSET)}))
