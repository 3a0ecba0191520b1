"""The state and pieces of Ink Bombs, for the rules of a subclass and their annotations."""

from .game import InkBombs
from .state import State
from .state.monsters import Monster
from .state.persistent_map import PersistentMap
from .state.rooms import Room
from .state.sheet import Sheet, Square, Tile

__all__ = ["InkBombs", "Monster", "PersistentMap", "Room", "Sheet", "Square", "State", "Tile"]
