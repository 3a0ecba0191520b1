"""A table's guests: their pages, and the thread on which their messages are dealt with.

Each table has a thread of its own, so a rule or a bot that takes its time holds up no other.
"""

import logging
import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from puzzlekit._core.contract.parameters import tagged, traits_of
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.playing.play import Play
from puzzlekit._core.values import decode, is_opaque, revived
from puzzlekit._levels.old_edits import upgraded
from puzzlekit._session import turns
from puzzlekit._session.messages import Message
from puzzlekit._session.session import Session
from puzzlekit._session.viewers.connections import Connections

from . import limits
from .chat import Chat
from .lobby import Lobby
from .people import Person
from .record import Stored
from .recorder import Recorder

#: How long closing waits for a rule that is still running.
_CLOSING_SECONDS = 2

log = logging.getLogger("puzzlekit")


class Page(Protocol):
    """A guest's socket. Both methods may be called from any thread."""

    id: str

    def post(self, message: Message) -> None: ...
    def dismiss(self, words: str) -> None: ...


class Guests:
    """`enter`, `receive` and `leave` run on its thread, by way of `later`."""

    def __init__(
        self,
        connections: Connections,
        folder: Path,
        stored: Stored,
        choices: Sequence[str],
        keeps_shelf: bool,
    ) -> None:
        self.connections, self.session, self._keeps_shelf = connections, connections.session, keeps_shelf
        self._pages: dict[str, tuple[Page, Person]] = {}
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._closed = False
        session, people = self.session, {person.id: person for person in stored.people}
        with session.change():
            chat = Chat(session, people, stored.chat)
            if stored.game:
                _resume(session, stored, chat)
            session.seating.hosted, session.seating.gathering = True, stored.gathering
            # Undo must not bring a play of the designer's own before the guests.
            session.controller.replaced = None
            self.lobby = Lobby(session, people, chat, choices)
            self.recorder = Recorder(session, folder, stored, people, chat)
            self._panes = [self.lobby, chat, self.recorder]
            session.panes, session.on_move = [*session.panes, *self._panes], self.recorder.store
            try:
                self.lobby.seat_everyone()
                self.recorder.store()
            except BaseException:
                self._release()
                raise
        threading.Thread(target=self._work, name="puzzlekit table", daemon=True).start()

    def later(self, job: Callable[[], None]) -> None:
        if not self._closed:
            self._jobs.put(job)

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                with self.session.lock:
                    if not self._closed:
                        job()
                        if not self._keeps_shelf:
                            self.session.play.shelf.clear()
            except BaseException:
                # Not even a rule that calls exit() may end the thread.
                log.exception("A table could not deal with a message.")

    def enter(self, page: Page, key: str) -> None:
        with self.session.attempt():
            if not (admitted := self.lobby.admit(key)):
                page.dismiss(f"This table is full: it has room for {limits.PEOPLE} people.")
                return
            person, key = admitted
            if len(person.pages) >= limits.PAGES:
                oldest, _ = self._pages[person.pages[0]]
                oldest.dismiss("You have opened this table in other pages. Reload to play here.")
                self.leave(oldest)
            page.post({"key": key})
            self._pages[page.id] = page, person
            self.connections.join(page.id, page.post, person.seat, person=person.id, guest=True)
            self.lobby.arrive(person, page.id)

    def receive(self, page: Page, message: Message) -> None:
        if page.id in self._pages:
            self.connections.receive(page.id, message)

    def leave(self, page: Page) -> None:
        if page.id in self._pages:
            with self.session.attempt():
                self.connections.leave(page.id)
                self.lobby.depart(self._pages.pop(page.id)[1], page.id)

    def close(self, then: Callable[[], None]) -> None:
        """Give the session back and call `then`. If a rule is still running, that waits until it is over."""
        self._closed = True
        self._jobs.put(None)

        def finish() -> None:
            with self.session.lock:
                self.recorder.save_play()
                with self.session.attempt():
                    self.connections.leave(*self._pages)
                    self._release()
                    self.session.mark("seats")
                self._pages.clear()
                then()

        if self.session.lock.acquire(timeout=_CLOSING_SECONDS):
            try:
                finish()
            finally:
                self.session.lock.release()
        else:
            threading.Thread(target=finish, name="puzzlekit table", daemon=True).start()

    def _release(self) -> None:
        session, seating = self.session, self.session.seating
        session.panes = [pane for pane in session.panes if pane not in self._panes]
        session.on_move = lambda: None
        seating.hosted, seating.gathering, seating.people = False, False, {}


def _resume(session: Session, stored: Stored, chat: Chat) -> None:
    """The class is the caller's, since reading a file never runs code."""
    held = game = session.game
    known = traits_of(type(game)).keys() - tagged(game, "display").keys()
    given = {n: decode(data) for n, data in stored.parameters.items() if not is_opaque(data)}
    stored.history.ui = revived(stored.history.ui, type(game), strict=False)
    with suppress(ParameterError):
        values, _ = upgraded(type(game), revived(given, type(game), strict=False), ())
        game = game.replace(**{name: value for name, value in values.items() if name in known})
    with session.guard(moves=len(stored.history.moves)):
        play = Play(game, stored.history)
        same = game.digest(play.state) == stored.digest
    session.controller.open(play, game)
    session.controller.return_to(held)
    turns.reseat(session, stored.bots)
    if not same and not stored.gathering:
        chat.add("The host has started again with other rules, and the position is not as it was.")
