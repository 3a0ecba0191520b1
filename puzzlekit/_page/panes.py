"""The panes that only a page has."""

import json
from typing import Any

from puzzlekit._core.errors import IllegalMove, SaveError
from puzzlekit._levels.choosing import level_parameter, pack_of, title_at
from puzzlekit._session import turns
from puzzlekit._session.panes.seats import Seats
from puzzlekit._session.session import Pane
from puzzlekit._session.viewer import Viewer
from puzzlekit._storage.saves.json_data import decode, encode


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

    def model(self, viewer: Viewer) -> Any:
        return {"sound": self.session.play.game.sound}

    def on_sound(self, viewer: Viewer, on: bool) -> None:
        self.session.game.sound = on

    def on_review(self, viewer: Viewer) -> None:
        """What a report would hold, and the levels to comment on, the one on the board first."""
        from puzzlekit._storage import reports

        pack = pack_of(self.session.play.game)
        levels = [[key, "" if level is None else title_at(pack, level)] for key, level in self._met().items()]
        limits = {"name": reports.MAX_NAME, "comment": reports.MAX_COMMENT}
        self.session.tell(self.name, {"review": {"holds": reports.CONTENTS, "levels": levels, **limits}})

    def on_report(self, viewer: Viewer, kind: str, name: str, comments: dict[str, str]) -> None:
        from puzzlekit._storage import reports

        play, met = self.session.play, self._met()
        said = {met.get(key, decode(json.loads(key))): words for key, words in comments.items()}
        try:
            with self.session.guard(moves=10 * sum(len(kept.moves) for kept in (play.history, *play.shelf))):
                if kind == "code":
                    told = {"code": reports.report_code(play, name, said)}
                else:
                    told = {"file": reports.report_bytes(play, name, said).decode()}
        except SaveError as refusal:
            told = {"refusal": str(refusal)}
        self.session.tell(self.name, told)

    def _met(self) -> dict[str, Any]:
        """The value that picks each level played, by the text under which the browser keeps its comment."""
        play = self.session.play
        picks = level_parameter(play.game) or ""
        levels = (kept.level.get(picks) for kept in (play.history, *reversed(play.shelf)))
        return {json.dumps(encode(level)): level for level in levels}
