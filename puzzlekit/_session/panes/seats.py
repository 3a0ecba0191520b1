"""Pick a seat, hand one to a bot, or take it back."""

from typing import Any

from puzzlekit._core.errors import IllegalMove
from puzzlekit._session import turns
from puzzlekit._session.pane import Pane
from puzzlekit._session.viewer import Viewer


class Seats(Pane):
    name = "seats"

    def model(self, viewer: Viewer) -> Any:
        play, seating = self.session.play, self.session.seating
        if play.game.players == 1:
            return None
        with self.session.guard():
            to_move = play.game.to_move(play.state)
        return {
            "players": play.game.players,
            "toMove": list(to_move),
            "mayHand": self.session.hints,
            "takeTurns": not play.game.cooperative or len(to_move) == 1,
            "bots": {seat: getattr(bot, "__name__", str(bot)) for seat, bot in seating.bots.items()},
            "watched": sorted(self.session.watched_seats()),
            "watching": viewer.watching,
            "shared": bool(self.session.view(viewer).others),
            "people": seating.people.copy(),
        }

    def settle(self) -> None:
        turns.wake(self.session)

    def on_hand(self, viewer: Viewer, which: int, bot: bool) -> None:
        self.session.require_hints()
        if which in self.session.view(viewer).others or which in self.session.seating.people:
            raise IllegalMove(f"Someone else has seat {which}.")
        turns.hand_over(self.session, which, "expert" if bot else None)
        if bot:
            turns.answer(self.session)

    def on_nudge(self, viewer: Viewer) -> None:
        turns.answer(self.session)
