"""Ranks, which a player keeps from game to game."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

from .contract.game import Game

State = TypeVar("State")


class Rank(NamedTuple):
    """A rank's name, the parameters that it is offered, and in a few words what earns it."""

    name: str
    parameters: Mapping[str, Any] = {}
    earned_by: str = ""


class Ranked(Game[State]):
    """A game whose player has a rank. It is kept with their progress, shown by the board, and never falls.

    While the game has the parameters of a lower rank, the player is offered those of their own.
    """

    #: From the lowest, which everyone starts with. Progress holds a place in this list, so add at its end.
    ranks: ClassVar[Sequence[Rank]] = ()

    def rank_earned(self, state: State, seat: int) -> str | None:
        """The name of the rank that a game which has ended so earns, if any."""
        return None
