"""Keeping a person's play in the store, once play has paused."""

import atexit
import threading
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.errors import SaveError
from puzzlekit._core.faults import Fault
from puzzlekit._storage import autosaves
from puzzlekit._storage.saves import digests, json_data, writing

from .messages import Topics
from .session import Session
from .timers import Delayed

PAUSE = 1.0
#: Play that never pauses is saved after this many seconds all the same.
LONGEST_WAIT = 20.0
CHANGES = frozenset(("rules", "position", "history", "ui", "lines", "journal"))

#: How long a click may have to wait while digests are worked out.
_SLICE = 0.005
_running: weakref.WeakSet["Autosaver"] = weakref.WeakSet()
_registering = threading.Lock()


class Saver(ABC):
    """Makes a save of the play when it has paused after a `touch`, without holding up a click."""

    def __init__(self, session: Session, pause: float) -> None:
        self.session = session
        self._timer, self._next_slice = Delayed(pause, self._work), Delayed(2 * _SLICE, self._work)
        self._unsaved_since: float | None = None
        self._catching_up: tuple[int, Iterator[None]] | None = None

    @abstractmethod
    def keeping(self, document: dict[str, Any]) -> Callable[[], None]:
        """Called with the session held. What it returns does the slow part, once the session is let go."""

    def touch(self) -> None:
        now = time.monotonic()
        self._unsaved_since = self._unsaved_since or now
        self._next_slice.cancel()
        (self._timer if now - self._unsaved_since < LONGEST_WAIT else self._next_slice).start()

    def flush(self) -> None:
        """Save now whatever is unsaved."""
        while self._unsaved_since is not None and not self.session.closed:
            self._work()
        self._timer.cancel()
        self._next_slice.cancel()

    def _work(self) -> None:
        session, store, trouble = self.session, self.session.stores.store, ""
        before = store.trouble
        try:
            with session.lock, session.guard(moves=len(session.play.history.moves)):
                if self._unsaved_since is None or session.closed:
                    return
                unsaved_since, self._unsaved_since = self._unsaved_since, None
                if not self._caught_up():
                    self._unsaved_since = unsaved_since
                    self._next_slice.start()
                    return
                keep = self.keeping(writing.document(session.play, session.seating.named()))
            keep()
        except Exception as error:
            reason = error if isinstance(error, SaveError) else Fault.of(error)
            trouble = f"This play cannot be autosaved. {reason}"
        store.troubles["play"] = trouble
        if store.trouble != before:
            with session.attempt():
                session.mark("progress")

    def _caught_up(self) -> bool:
        session, deadline = self.session, time.monotonic() + _SLICE
        serial, steps = self._catching_up or (None, iter(()))
        self._catching_up = None
        if serial != session.controller.serial:
            steps = digests.catch_up(session.play)
        for _ in steps:
            if time.monotonic() > deadline:
                self._catching_up = (session.controller.serial, steps)
                return False
        return True


class Autosaver(Saver):
    """Each play gets a new slot, so that nothing played before can be written over.

    A slot is used only once a person has done something on the page. A cell that is run again makes its
    own play again, so that would only push theirs out.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session, PAUSE)
        self.board = autosaves.board_of(session.game, session.hints)
        #: Whether the player has let the browser keep a copy that holds the seed. With no disk, it
        #: is the only copy.
        self.allowed = session.stores.folder is None
        self.hides = True
        self._when = 0.0
        self.begin()
        with _registering:
            _running.add(self)

    def begin(self) -> None:
        """Take a new slot, for the play that is now on the session."""
        self.group = autosaves.group_of(self.session.game)
        self.slot = autosaves.new_slot(self.board)
        self._just_opened, self._by_hand, self._unsaved_since = True, False, None
        self._pictures = tagged(self.session.play.game, "multiline")
        self._class, self._bots = type(self.session.play.game), self.session.seating.named()

    def changed(self, what: Topics) -> None:
        session, game = self.session, self.session.play.game
        if type(game) is not self._class:
            # The play stays kept under the class that it was made with, which its own cell can open.
            self.begin()
        if "rules" in what:
            with session.guard():
                self.hides = hides(game, session.play.states[0])
        if not self._just_opened and (what & CHANGES or session.seating.named() != self._bots):
            self._by_hand = self._by_hand or (session.asker is not None and self._worth_keeping(what))
            self.touch()
        self._just_opened = False
        self._pictures, self._bots = tagged(game, "multiline"), session.seating.named()

    def touch(self) -> None:
        if self._by_hand:
            super().touch()

    def close(self) -> None:
        self.flush()
        with _registering:
            _running.discard(self)

    def keeping(self, document: dict[str, Any]) -> Callable[[], None]:
        # Of two copies the later one is kept, even if the clock has been put back between them.
        self._when = max(time.time(), self._when + 0.001)
        return partial(self._put, self.group, self.slot, document, self._when, self._for_browser())

    def _put(self, group: str, slot: str, document: dict[str, Any], when: float, to_browser: bool) -> None:
        autosave = autosaves.Autosave(json_data.dumps(document, readable=True).decode(), when)
        self.session.stores.store.put(autosaves.AUTOSAVES, group, slot, autosave, to_browser)

    def _worth_keeping(self, what: Topics) -> bool:
        """Whether a person has moved in the play, or has just drawn on its level or made a note."""
        play = self.session.play
        return (
            any(history.last_by_hand is not None for history in (play.history, *play.shelf))
            or ("history" not in what and tagged(play.game, "multiline") != self._pictures)
            or (what == {"ui"} and any(ui.keys() - {"view"} for ui in play.history.ui.values()))
        )

    def _for_browser(self) -> bool:
        """A save holds the seed, and messages reach every page."""
        play = self.session.play
        if not self.session.viewers:
            return False
        if self.allowed or play.game.reveal:
            return True
        self.hides = self.hides or hides(play.game, play.state)
        return not self.hides


def _all_running() -> list[Autosaver]:
    with _registering:
        return list(_running)


def live_slots() -> dict[str, str]:
    """By slot, the board of each play that is open in this kernel, and so needs no resuming."""
    return {autosaver.slot: autosaver.board for autosaver in _all_running()}


@atexit.register
def _flush_all() -> None:
    for autosaver in _all_running():
        session = autosaver.session
        if session.lock.acquire(timeout=1):
            try:
                autosaver.flush()
                session.stores.store.retry()
            finally:
                session.lock.release()
