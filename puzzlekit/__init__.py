"""A puzzle designer's lab in Jupyter: play, change a rule, see what that did.

The names in ``__all__`` are all that is promised. Each loads on first use, so the import is instant.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from ._core import art
    from ._core.authoring import rule, table
    from ._core.chance import roll
    from ._core.errors import IllegalMove, ParameterError, SaveError
    from ._core.events import Event
    from ._core.export import export
    from ._core.game import Game
    from ._core.scene import Change, Note, Scene
    from ._games.giants_chase import GiantsChase
    from ._games.ink_bombs import InkBombs
    from ._games.knightfish import Knightfish
    from ._games.nibbler import Nibbler, NibblerCrew
    from ._lab.check import check
    from ._lab.compare import compare
    from ._lab.diverge import diverge
    from ._lab.generate import generate
    from ._lab.gymnasium_env import to_gymnasium
    from ._lab.pettingzoo_env import to_pettingzoo
    from ._lab.playtest import playtest
    from ._lab.solve import solve
    from ._lab.sweep import sweep
    from ._lab.tune import tune
    from ._storage import load, save
    from ._widgets.workbench import Workbench, play

__version__ = "0.1.0"

_HOMES = {
    "_core": "art",
    "_core.authoring": "rule table",
    "_core.chance": "roll",
    "_core.errors": "IllegalMove ParameterError SaveError",
    "_core.events": "Event",
    "_core.export": "export",
    "_core.game": "Game",
    "_core.scene": "Change Note Scene",
    "_games.giants_chase": "GiantsChase",
    "_games.ink_bombs": "InkBombs",
    "_games.knightfish": "Knightfish",
    "_games.nibbler": "Nibbler NibblerCrew",
    "_lab.check": "check",
    "_lab.compare": "compare",
    "_lab.diverge": "diverge",
    "_lab.generate": "generate",
    "_lab.gymnasium_env": "to_gymnasium",
    "_lab.pettingzoo_env": "to_pettingzoo",
    "_lab.playtest": "playtest",
    "_lab.solve": "solve",
    "_lab.sweep": "sweep",
    "_lab.tune": "tune",
    "_storage": "load save",
    "_widgets.workbench": "Workbench play",
}

__all__ = [
    "Change",
    "Event",
    "Game",
    "GiantsChase",
    "IllegalMove",
    "InkBombs",
    "Knightfish",
    "Nibbler",
    "NibblerCrew",
    "Note",
    "ParameterError",
    "SaveError",
    "Scene",
    "Workbench",
    "art",
    "check",
    "compare",
    "diverge",
    "export",
    "generate",
    "load",
    "play",
    "playtest",
    "roll",
    "rule",
    "save",
    "solve",
    "sweep",
    "table",
    "to_gymnasium",
    "to_pettingzoo",
    "tune",
]


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names.split():
            globals()[name] = getattr(_import_module(f".{home}", __name__), name)
            return globals()[name]
    raise AttributeError(f"module 'puzzlekit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
