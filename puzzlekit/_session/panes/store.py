"""Joins the store to the viewers' browsers, tells of its troubles, and tries failed writes again."""

from typing import Any

from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed
from puzzlekit._session.viewer import Viewer

RETRY_SECONDS = 5.0


class StorePane(Pane):
    """It comes last among the panes, so that it closes after the others have stored their last."""

    name = "store"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._store = session.stores.store
        self._timer = Delayed(RETRY_SECONDS, self._retry)
        self._store.on_unwritten = self._timer.start
        if self._store.browser:
            self._store.browser.send = self._send

    def model(self, viewer: Viewer) -> Any:
        return {"wanted": self._store.wanted(), "trouble": self._store.trouble}

    def on_recall(
        self, viewer: Viewer, keys: list[str], texts: dict[str, str], lengths: dict[str, int]
    ) -> None:
        before = self._store.revision
        self._store.recall(keys, texts, lengths)
        if self._store.revision != before:
            self.session.mark("progress")

    def _send(self, changes: dict[str, str | None]) -> None:
        with self.session.lock:
            self.send(changes)

    def _retry(self) -> None:
        self._store.retry()
        if not self._store.unwritten:
            with self.session.attempt():
                self.session.mark("progress")

    def close(self) -> None:
        self._store.retry()
        self._timer.cancel()
