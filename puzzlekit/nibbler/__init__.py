"""The types of Nibbler and Nibbler Crew, for reading a position and for annotating a subclass."""

from .game.crew import NibblerCrew
from .game.harvest import Nibbler
from .grids.clues import Line
from .state import Board, Pay, State, Tally
from .themes.theme import Theme

__all__ = ["Board", "Line", "Nibbler", "NibblerCrew", "Pay", "State", "Tally", "Theme"]
