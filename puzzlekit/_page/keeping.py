"""The one play that a page keeps in the browser, and opens again on the next visit."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from puzzlekit._session.autosave import CHANGES, Saver
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer
from puzzlekit._storage.saves.json_data import dumps
from puzzlekit._storage.store import Address, Kind
from puzzlekit._storage.store.kinds import Where

_PAUSE_SECONDS = 0.4


class _Plays(Kind[str]):
    """Unlike an autosave, a tester's play is never pushed out."""

    noun, file = "page", ""
    mirrored, largest_copy = False, math.inf

    def read(self, text: str, written: float) -> str:
        return text

    def text(self, record: str, where: Where) -> str:
        return record


_PLAYS = _Plays()


def set_aside(session: Session, key: str, kept: str) -> None:
    session.stores.store.set_copy_aside(Address(_PLAYS, key, "play"), kept)


class Keeping(Pane, Saver):
    name = "keeping"

    def __init__(self, session: Session, key: str) -> None:
        Pane.__init__(self, session)
        Saver.__init__(self, session, _PAUSE_SECONDS)
        self._key, self._begun = key, False

    def changed(self, what: Topics) -> None:
        session = self.session
        # A tab that is only opened must not write over what another tab has played.
        self._begun |= bool(session.asker and what - {"seats", "progress"})
        if self._begun and what & (CHANGES | {"display", "seats"}):
            self.touch()
            if "move" in what and session.play.game.outcome(session.play.state):
                # Whoever sees that a game is over may close the page at once.
                self.flush()

    def keeping(self, document: dict[str, Any]) -> Callable[[], None]:
        return partial(
            self.session.stores.store.put, _PLAYS, self._key, "play", dumps(document, False).decode()
        )

    def on_flush(self, viewer: Viewer) -> None:
        self.flush()

    def close(self) -> None:
        self.flush()
