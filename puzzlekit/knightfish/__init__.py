"""Knightfish, by Aenor: the game, and the types that a subclass works with."""

from .rules import Knightfish
from .state import BLANK, WILD, Combo, Square, State, Symbol
from .theme import Theme

__all__ = ["BLANK", "WILD", "Combo", "Knightfish", "Square", "State", "Symbol", "Theme"]
