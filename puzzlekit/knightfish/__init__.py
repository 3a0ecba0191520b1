"""The position and pieces of Knightfish, for the type annotations of a subclass."""

from .game import Knightfish
from .state import BLANK, WILD, Combo, Square, State, Symbol

__all__ = ["BLANK", "WILD", "Combo", "Knightfish", "Square", "State", "Symbol"]
