"""Asking the other people before their game is changed under them. One person alone is never asked."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from puzzlekit._core.errors import IllegalMove
from puzzlekit._core.text import listed
from puzzlekit._session import turns
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

#: A page that has not shown the question after this long has gone, and the asker may go ahead without it.
PATIENCE_SECONDS = 10.0


def with_consent(session: Session, viewer: Viewer, wish: str, do: Callable[[], None], name: str = "") -> None:
    """Call `do` once all the other people agree. `wish` follows the words "would like to".

    A watcher may ask only for what comes with their `name`.
    """
    if viewer.watching and not name:
        session.require_seat(viewer.seat)
    pane = next((pane for pane in session.panes if isinstance(pane, Consent)), None)
    if pane and session.view(viewer).others:
        pane.ask(viewer, name or session.view(viewer).name, wish, do)
    else:
        do()


def over_the_play(session: Session, viewer: Viewer, wish: str, do: Callable[[], None]) -> None:
    """For what takes the play off the board. Nobody is asked while nobody has made a move in it."""
    if viewer.guest or any(entry.by.who == "person" for entry in session.play.history.journal):
        with_consent(session, viewer, wish, do)
    else:
        do()


@dataclass
class _Request:
    number: int
    asker: Viewer
    name: str
    wish: str
    do: Callable[[], None]
    made: float = field(default_factory=time.monotonic)
    #: The seats that have agreed, and those whose page has shown the question.
    agreed: set[int] = field(default_factory=set)
    seen: set[int] = field(default_factory=set)


class Consent(Pane):
    """It also shows a viewer the warning on a move that would end the others' round."""

    name = "consent"
    guest_verbs = ("answer", "seen", "withdraw", "insist", "confirm")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._request: _Request | None = None
        self._numbers = count(1)

    def ask(self, viewer: Viewer, name: str, wish: str, do: Callable[[], None]) -> None:
        earlier = self._request
        if earlier and earlier.asker.person != viewer.person and self._is_asked(viewer, earlier):
            if earlier.wish != wish:
                raise IllegalMove(f"Answer {earlier.name} first.")
            self.on_answer(viewer, earlier.number, yes=True)
            return
        if earlier and earlier.asker.person != viewer.person and viewer.watching:
            raise IllegalMove(f"{earlier.name} has asked something first.")
        self._request = _Request(next(self._numbers), viewer, name, wish, do)

    def _awaited(self, request: _Request) -> dict[int, str]:
        others = self.session.view(request.asker).others
        return {seat: name for seat, name in others.items() if seat not in request.agreed}

    def _is_asked(self, viewer: Viewer, request: _Request) -> bool:
        has_seat = not viewer.watching and viewer.guest == self.session.seating.hosted
        return has_seat and viewer.person != request.asker.person and viewer.seat in self._awaited(request)

    def model(self, viewer: Viewer) -> Any:
        request, told = self._request, None
        if request:
            awaited = self._awaited(request)
            told = {
                "number": request.number,
                "text": f"{request.name} would like to {request.wish}.",
                "waiting": listed(awaited.values()),
                "mine": viewer.person == request.asker.person,
                "asked": self._is_asked(viewer, request),
                "patience": None if awaited.keys() & request.seen else PATIENCE_SECONDS,
            }
        return {"request": told, "warning": viewer.warning and viewer.warning.text}

    def changed(self, what: Topics) -> None:
        if "position" in what and self._request:
            self._end("The game has moved on, so your request has lapsed.")

    def _end(self, notice: str) -> None:
        request, self._request = self._request, None
        for viewer in self.session.viewers.values():
            if request and viewer.person == request.asker.person:
                viewer.notice = notice

    def _grant(self, request: _Request) -> None:
        self._request = None
        with self.session.asked_by(request.asker), self.session.reporting():
            request.do()

    def on_seen(self, viewer: Viewer, number: int) -> None:
        if (request := self._request) and request.number == number and self._is_asked(viewer, request):
            request.seen.add(viewer.seat)

    def on_answer(self, viewer: Viewer, number: int, yes: bool) -> None:
        if (request := self._request) and request.number == number and self._is_asked(viewer, request):
            if not yes:
                self._end(f"{self.session.view(viewer).name} would rather not.")
                return
            request.agreed.add(viewer.seat)
            if not self._awaited(request):
                self._grant(request)

    def on_withdraw(self, viewer: Viewer) -> None:
        if self._request and self._request.asker.person == viewer.person:
            self._request = None

    def on_insist(self, viewer: Viewer) -> None:
        if (request := self._request) and request.asker.person == viewer.person:
            awaited = self._awaited(request)
            if awaited and (
                awaited.keys() & request.seen or time.monotonic() < request.made + PATIENCE_SECONDS
            ):
                raise IllegalMove(f"Wait for {listed(awaited.values())} to answer.")
            self._grant(request)

    def on_confirm(self, viewer: Viewer, yes: bool) -> None:
        try:
            if yes and viewer.warning:
                turns.move(self.session, viewer.warning.move, viewer.seat)
        finally:
            viewer.warning = None
