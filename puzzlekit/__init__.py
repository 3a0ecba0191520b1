"""A puzzle designer's lab in Jupyter: play, change a rule, see what that did.

The names in ``__all__`` are all that is promised. Each loads on first use, so the import is instant.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from . import giants_chase, ink_bombs, kit, knightfish, nibbler
    from ._core.chance import roll
    from ._core.contract.combining import combine
    from ._core.contract.events import Event
    from ._core.contract.game import Game
    from ._core.contract.marks import rule, shortcut
    from ._core.contract.tables import remembered, table
    from ._core.errors import IllegalMove, ParameterError, SaveError
    from ._core.states import draw
    from ._lab.checks.check import CheckFailed, Report, check
    from ._lab.environments.gymnasium_env import to_gymnasium
    from ._lab.environments.pettingzoo_env import to_pettingzoo
    from ._lab.experiments.compare import Comparison, compare
    from ._lab.experiments.heat_map import HeatMap
    from ._lab.experiments.ladder import Ladder
    from ._lab.experiments.playtest import Playtest, playtest
    from ._lab.experiments.sweeps.result import Sweep
    from ._lab.experiments.sweeps.sweep import sweep
    from ._lab.experiments.tuning.tune import Tuning, tune
    from ._lab.explore.explore import Exploration, Idea, explore
    from ._lab.finding.climb import NoLevelFound
    from ._lab.finding.find import find_levels, generate
    from ._lab.grading.grade import Grading, grade
    from ._lab.players.bots import bot
    from ._lab.solver.diverge import Divergence, diverge
    from ._lab.solver.solve import Solution, solve
    from ._lab.variants.audit import audit
    from ._lab.variants.findings import Audit
    from ._lab.variants.result import Variants
    from ._lab.variants.variants import variants
    from ._levels.grid_game import GridGame
    from ._levels.grids.legend import Legend
    from ._levels.packs.level import Level
    from ._levels.packs.pack import Pack
    from ._scene import art
    from ._scene.additions import Counter, Thing, move
    from ._scene.parts import Change, Note
    from ._scene.scene import Scene
    from ._storage.export import Export, export
    from ._study.answer import Answer
    from ._study.attempt import Attempt
    from ._study.study import Study, study
    from ._table.table import Table, host
    from ._widgets.saving import load, save
    from ._widgets.workbench import Workbench, play
    from ._world.conditions import all_on, any_on, no_moves, none_left, none_on
    from ._world.game import WorldGame
    from .giants_chase import GiantsChase
    from .ink_bombs import InkBombs
    from .knightfish import Knightfish
    from .nibbler import Nibbler, NibblerCrew

__version__ = "0.1.0"

_HOMES = {
    "_core.contract.combining": "combine",
    "_lab.players.bots": "bot",
    "_lab.variants.findings": "Audit",
    "_lab.variants.audit": "audit",
    "_lab.variants.result": "Variants",
    "_lab.variants.variants": "variants",
    "_world.conditions": "all_on any_on none_on none_left no_moves",
    "_world.game": "WorldGame",
    "_core.states": "draw",
    "_scene.additions": "Counter Thing move",
    "_core.chance": "roll",
    "_core.contract.events": "Event",
    "_core.contract.game": "Game",
    "_core.contract.marks": "rule shortcut",
    "_core.contract.tables": "remembered table",
    "_core.errors": "IllegalMove ParameterError SaveError",
    "giants_chase": "GiantsChase",
    "ink_bombs": "InkBombs",
    "knightfish": "Knightfish",
    "nibbler": "Nibbler NibblerCrew",
    "_lab.checks.check": "CheckFailed Report check",
    "_lab.environments.gymnasium_env": "to_gymnasium",
    "_lab.environments.pettingzoo_env": "to_pettingzoo",
    "_lab.experiments.compare": "Comparison compare",
    "_lab.experiments.heat_map": "HeatMap",
    "_lab.experiments.ladder": "Ladder",
    "_lab.experiments.playtest": "Playtest playtest",
    "_lab.experiments.sweeps.sweep": "sweep",
    "_lab.experiments.sweeps.result": "Sweep",
    "_lab.experiments.tuning.tune": "Tuning tune",
    "_lab.explore.explore": "Exploration Idea explore",
    "_lab.grading.grade": "Grading grade",
    "_lab.solver.diverge": "Divergence diverge",
    "_lab.finding.climb": "NoLevelFound",
    "_lab.finding.find": "find_levels generate",
    "_lab.solver.solve": "Solution solve",
    "_levels.grid_game": "GridGame",
    "_levels.grids.legend": "Legend",
    "_levels.packs.level": "Level",
    "_levels.packs.pack": "Pack",
    "_scene": "art",
    "_scene.parts": "Change Note",
    "_scene.scene": "Scene",
    "_storage.export": "Export export",
    "_study.answer": "Answer",
    "_study.attempt": "Attempt",
    "_study.study": "Study study",
    "_table.table": "Table host",
    "_widgets.saving": "load save",
    "_widgets.workbench": "Workbench play",
}
_MODULES = ("giants_chase", "ink_bombs", "kit", "knightfish", "nibbler")

__all__ = [
    "Answer",
    "Attempt",
    "Audit",
    "Change",
    "CheckFailed",
    "Comparison",
    "Counter",
    "Divergence",
    "Event",
    "Exploration",
    "Export",
    "Game",
    "GiantsChase",
    "Grading",
    "GridGame",
    "HeatMap",
    "Idea",
    "IllegalMove",
    "InkBombs",
    "Knightfish",
    "Ladder",
    "Legend",
    "Level",
    "Nibbler",
    "NibblerCrew",
    "NoLevelFound",
    "Note",
    "Pack",
    "ParameterError",
    "Playtest",
    "Report",
    "SaveError",
    "Scene",
    "Solution",
    "Study",
    "Sweep",
    "Table",
    "Thing",
    "Tuning",
    "Variants",
    "Workbench",
    "WorldGame",
    "all_on",
    "any_on",
    "art",
    "audit",
    "bot",
    "check",
    "combine",
    "compare",
    "diverge",
    "draw",
    "explore",
    "export",
    "find_levels",
    "generate",
    "giants_chase",
    "grade",
    "host",
    "ink_bombs",
    "kit",
    "knightfish",
    "load",
    "move",
    "nibbler",
    "no_moves",
    "none_left",
    "none_on",
    "play",
    "playtest",
    "remembered",
    "roll",
    "rule",
    "save",
    "shortcut",
    "solve",
    "study",
    "sweep",
    "table",
    "to_gymnasium",
    "to_pettingzoo",
    "tune",
    "variants",
]


def __getattr__(name: str) -> object:
    if name in _MODULES:
        return _import_module(f".{name}", __name__)
    for home, names in _HOMES.items():
        if name in names.split():
            globals()[name] = getattr(_import_module(f".{home}", __name__), name)
            return globals()[name]
    raise AttributeError(f"module 'puzzlekit' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
