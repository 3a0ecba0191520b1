"""Giants' Chase, by Surya Pasupuleti, and the types that its rules are written with."""

from .pieces import Direction, Effect, Giant, Giants, Point, Square, State
from .rules import GiantsChase, ranked_moves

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
