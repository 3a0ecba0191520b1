"""The panes that only a page has."""

import json
from contextlib import suppress
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import IllegalMove, ParameterError, SaveError
from puzzlekit._core.frozen import freeze
from puzzlekit._core.values import decode, encode
from puzzlekit._levels.choosing import packs_of
from puzzlekit._session import turns
from puzzlekit._session.pane import Pane
from puzzlekit._session.panes.seats import Seats
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer


class PlayersSeats(Seats):
    """A friend who is alone needs a rival or a crew, whether or not there are hints."""

    def model(self, viewer: Viewer) -> Any:
        model = super().model(viewer)
        return model and model | {"mayHand": True}

    def on_hand(self, viewer: Viewer, which: int, bot: bool) -> None:
        session = self.session
        if bot and not session.hints and len({which, *session.seating.bots}) == session.play.game.players:
            raise IllegalMove("Keep one seat for yourself.")
        turns.hand_over(session, which, "expert" if bot else None)
        if bot:
            turns.answer(session)


class Page(Pane):
    """The sound switch, and "Send my play"."""

    name = "page"

    def __init__(self, session: Session, exported: Game[Any]) -> None:
        super().__init__(session)
        self._exported = exported

    def model(self, viewer: Viewer) -> Any:
        return {"sound": self.session.play.game.sound}

    def on_sound(self, viewer: Viewer, on: bool) -> None:
        self.session.game.sound = on

    def on_review(self, viewer: Viewer) -> None:
        """What a report would hold, and the levels to comment on, the one on the board first."""
        from puzzlekit._storage import reports

        play, headings = self.session.play, dict[str, str]()
        packs = packs_of(self._exported)
        for history in (play.history, *reversed(play.shelf)):
            with suppress(ParameterError):
                there = reports.game_at(play.game, history.level, history.level_id, packs)
                # The browser keeps each comment under this text.
                key = json.dumps(encode(reports.place_of(there, history)))
                headings.setdefault(key, reports.level_title(there))
        levels = [list(pair) for pair in headings.items()]
        limits = {"name": reports.MAX_NAME, "comment": reports.MAX_COMMENT}
        self.send({"review": {"holds": reports.CONTENTS, "levels": levels, **limits}})

    def on_report(self, viewer: Viewer, kind: str, name: str, comments: dict[str, str]) -> None:
        from puzzlekit._storage import reports

        play = self.session.play
        said = {freeze(decode(json.loads(key))): words for key, words in comments.items()}
        try:
            with self.session.guard(moves=10 * sum(len(kept.moves) for kept in (play.history, *play.shelf))):
                if kind == "code":
                    told = {"code": reports.report_code(play, name, said, self._exported)}
                else:
                    told = {"file": reports.report_bytes(play, name, said, self._exported).decode()}
        except SaveError as refusal:
            told = {"refusal": str(refusal)}
        self.send(told)
