"""All that a game is written with. The built-in games import nothing else of puzzlekit's.

The names that every game needs, such as `Game` and `Scene`, are in `puzzlekit` itself too.
"""

from ._core.chance import Stream, mix, roll
from ._core.contract.adapter import check_outcome, has_moves
from ._core.contract.added_moves import added_move, added_successors
from ._core.contract.events import Event
from ._core.contract.game import Bot, Game, Hint, Ui
from ._core.contract.marks import explain, follows_moves, rule, shortcut
from ._core.contract.parameters import UNSET, checked_values, chosen
from ._core.contract.tables import remembered, table
from ._core.contract.telling import is_heard, narrate
from ._core.errors import IllegalMove, ParameterError, brief, did_you_mean
from ._core.facts import check_fact_names
from ._core.faults import blame
from ._core.frozen import FrozenDict, plain
from ._core.given import check_list, check_number, list_from, number_from, read_rows, refuse_answer
from ._core.level_text import clean_level
from ._core.ranks import Rank, Ranked
from ._core.squares import (
    DIAGONAL,
    DIRECTIONS,
    STRAIGHT,
    Place,
    Squares,
    Way,
    mirrored,
    opposite,
    step,
    towards,
    turned,
)
from ._core.states import draw, quick_replace
from ._core.text import COMPASS, MAX_MOVE, MAX_TEXT, a, clean, count, direction, listed, squeeze
from ._core.whole import check_whole
from ._levels.choosing import at_level
from ._levels.grid_game import GridGame, current_level, is_redrawn
from ._levels.grids.grid import Grid
from ._levels.grids.legend import Legend
from ._levels.grids.lines import LevelError, Line, split_level
from ._levels.grids.painting import ERASER, Tool, add_editor
from ._levels.pack_game import PackGame, next_level, pack_level
from ._levels.packs.level import Level
from ._levels.packs.pack import Pack
from ._levels.settings import Setting, read_settings, settable
from ._scene import art
from ._scene.additions import Counter, Thing, move
from ._scene.camera import follow
from ._scene.effects import Look
from ._scene.motion import Animate, Chime, Cue, Cues, Move, Say, Show, Sound, act_out
from ._scene.palette import Colour
from ._scene.parts import Action, Change, Item, Note, Tone, View
from ._scene.scene import Scene
from ._scene.shape import Art, Shape
from ._scene.sprites import Sprites

__all__ = [
    "COMPASS",
    "DIAGONAL",
    "DIRECTIONS",
    "ERASER",
    "MAX_MOVE",
    "MAX_TEXT",
    "STRAIGHT",
    "UNSET",
    "Action",
    "Animate",
    "Art",
    "Bot",
    "Change",
    "Chime",
    "Colour",
    "Counter",
    "Cue",
    "Cues",
    "Event",
    "FrozenDict",
    "Game",
    "Grid",
    "GridGame",
    "Hint",
    "IllegalMove",
    "Item",
    "Legend",
    "Level",
    "LevelError",
    "Line",
    "Look",
    "Move",
    "Note",
    "Pack",
    "PackGame",
    "ParameterError",
    "Place",
    "Rank",
    "Ranked",
    "Say",
    "Scene",
    "Setting",
    "Shape",
    "Show",
    "Sound",
    "Sprites",
    "Squares",
    "Stream",
    "Thing",
    "Tone",
    "Tool",
    "Ui",
    "View",
    "Way",
    "a",
    "act_out",
    "add_editor",
    "added_move",
    "added_successors",
    "art",
    "at_level",
    "blame",
    "brief",
    "check_fact_names",
    "check_list",
    "check_number",
    "check_outcome",
    "check_whole",
    "checked_values",
    "chosen",
    "clean",
    "clean_level",
    "count",
    "current_level",
    "did_you_mean",
    "direction",
    "draw",
    "explain",
    "follow",
    "follows_moves",
    "has_moves",
    "is_heard",
    "is_redrawn",
    "list_from",
    "listed",
    "mirrored",
    "mix",
    "move",
    "narrate",
    "next_level",
    "number_from",
    "opposite",
    "pack_level",
    "plain",
    "quick_replace",
    "read_rows",
    "read_settings",
    "refuse_answer",
    "remembered",
    "roll",
    "rule",
    "settable",
    "shortcut",
    "split_level",
    "squeeze",
    "step",
    "table",
    "towards",
    "turned",
]
