"""Carries a session's messages over a widget's comm, which every page on the kernel hears."""

import json
import sys
import weakref
from collections.abc import Callable
from importlib.util import find_spec

from puzzlekit._session.messages import Message
from puzzlekit._session.session import Session
from puzzlekit._session.viewers.board import Painter
from puzzlekit._session.viewers.connections import Connections

from .kernel import header

#: JupyterLite loses None on the way to the page, and brings null as an object of its own. JSON keeps both.
_IN_A_PAGE = sys.platform == "emscripten"


class Comm:
    """Each message names the view that it is from or for."""

    def __init__(self, session: Session, board: str, send: Callable[[Message | str], None]) -> None:
        self._session, self._board = session, board
        # The designer's game holds the session, and must not keep the workbench open by it.
        self._widgets_send = weakref.WeakMethod(send)
        self.connections = Connections(session)
        #: By view, the connection that it last spoke on. A view that has yet to answer the roll has none.
        self._clients: dict[str, str] = {}

    def follow_variables(self) -> None:
        if not self._session.closed:
            self._session.controller.follow_variables()

    def receive(self, message: Message) -> None:
        if _IN_A_PAGE:
            message = json.loads(json.dumps(message, default=lambda null: None))
        view = message["view"]
        with self._session.lock:
            if self._session.closed:
                return
            if message["do"] == "bye":
                self._clients.pop(view, None)
                self.connections.leave(view)
                return
            if view not in self._session.viewers:
                if message["do"] == "hello":
                    self._call_the_roll()
                self._join(view, message.get("seat"), message.get("person"))
            self._clients[view] = header("session")
            self.connections.receive(view, message)

    def _send(self, message: Message) -> None:
        if send := self._widgets_send():
            send(json.dumps(message) if _IN_A_PAGE else message)

    def look_at_the_store(self) -> None:
        with self._session.attempt():
            self._session.mark("progress")

    def is_shown_here(self) -> bool:
        """Whether it is open in the page that the kernel is answering."""
        return header("session") in self._clients.values()

    def has_other_players(self) -> bool:
        """Whether a game of several seats is open in the browser of someone else than that page's."""
        viewers, here = self._session.viewers.copy(), header("session")
        people = {(viewers[view].person, by) for view, by in self._clients.copy().items() if view in viewers}
        others = {person for person, _ in people} - {person for person, by in people if by == here}
        return bool(others) and self._session.play.game.players > 1

    def _join(self, view: str, seat: int | None, person: str | None) -> None:
        painter: Painter | None = None
        if self._board == "canvas" and _can_paint():
            from .canvas import CanvasPainter

            painter = CanvasPainter()
        self.connections.join(
            view, lambda message: self._send({"view": view, **message}), seat, painter, person
        )

    def _call_the_roll(self) -> None:
        """A page that is shut or reloaded says no goodbye. One that misses two calls has gone."""
        self._clients.clear()
        views = [id for id, viewer in self._session.viewers.items() if not viewer.guest]
        for view in views:
            if self.connections.pause(view):
                self.connections.leave(view)
        if self._session.viewers.keys() & views:
            self._send({"roll": True})


def _can_paint() -> bool:
    """Where this is false, a canvas board is drawn as SVG."""
    # marimo shows no widget but anywidget's.
    if "marimo" in sys.modules and sys.modules["marimo"].running_in_notebook():
        return False
    # ipycanvas imports these, and JupyterLite has them only once a cell has fetched them.
    return all(map(find_spec, ("numpy", "PIL")))
