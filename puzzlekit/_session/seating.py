"""Who sits where."""

from typing import Any

from puzzlekit._core.contract.game import Bot
from puzzlekit._core.errors import ParameterError, brief


class Seating:
    def __init__(self, players: int, seat: int) -> None:
        self._players = players
        #: The seat that a new viewer takes.
        self.seat = self.checked(seat)
        self.bots: dict[int, str | Bot] = {}
        #: Whether the seats are for guests. If so, `people` names those who hold one.
        self.hosted = False
        self.people: dict[int, str] = {}
        #: Whether the guests are in a lobby, where they have no board.
        self.gathering = False

    def checked(self, seat: Any) -> int:
        if isinstance(seat, bool) or seat not in range(1, self._players + 1):
            raise ParameterError(f"There is no seat {brief(seat)}: seats go from 1 to {self._players}.")
        return int(seat)

    def offered(self, wanted: int | None) -> int:
        """The seat that a viewer asks for, if there is such a one."""
        return wanted if wanted and 1 <= wanted <= self._players else self.seat

    @property
    def names(self) -> dict[int, str]:
        """What the seats are called at a table. Elsewhere they have only their numbers."""
        return {seat: f"Bot {seat}" for seat in self.bots} | self.people if self.hosted else {}

    def named(self) -> dict[int, str | None]:
        """The bots as a save can hold them."""
        return {seat: bot if isinstance(bot, str) else None for seat, bot in self.bots.items()}

    def free(self, wanted: int) -> int:
        """That seat, unless a bot has it and another is free."""
        return next(
            (seat for seat in (wanted, *range(1, self._players + 1)) if seat not in self.bots), wanted
        )

    def fit(self, players: int) -> None:
        """Give up the seats that a change of rules took away."""
        self._players, self.seat = players, min(self.seat, players)
        self.bots = {seat: bot for seat, bot in self.bots.items() if seat <= players}
