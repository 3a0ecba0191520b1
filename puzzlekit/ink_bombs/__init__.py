"""Ink Bombs, and the state and pieces that the rules of a subclass read."""

from .persistent_map import PersistentMap
from .rooms import Monster, Room
from .rules import InkBombs
from .sheet import Sheet, Square, Tile
from .state import State

__all__ = ["InkBombs", "Monster", "PersistentMap", "Room", "Sheet", "Square", "State", "Tile"]
