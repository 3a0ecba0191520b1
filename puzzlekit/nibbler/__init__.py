"""Nibbler and Nibbler Crew, by Tcarr, with the types for reading a position and annotating a subclass."""

from .board import Board, Pay, State, Tally
from .clues import Line
from .crew import NibblerCrew
from .rules import Nibbler
from .theme import Theme

__all__ = ["Board", "Line", "Nibbler", "NibblerCrew", "Pay", "State", "Tally", "Theme"]
