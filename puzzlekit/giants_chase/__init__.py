"""The pieces of Giants' Chase, for rules that make new giants and for type annotations."""

from .game import GiantsChase
from .state import Direction, Effect, Giant, Giants, Point, Square, State
from .tables import ranked_moves

__all__ = [
    "Direction",
    "Effect",
    "Giant",
    "Giants",
    "GiantsChase",
    "Point",
    "Square",
    "State",
    "ranked_moves",
]
