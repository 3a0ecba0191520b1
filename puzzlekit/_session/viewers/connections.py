"""The conversation with the viewers. Each gets one update for each change, with all that it did for them."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any

from puzzlekit._core.contract.secrets import keeps_secrets
from puzzlekit._core.errors import IllegalMove, brief
from puzzlekit._session.messages import Message, Topics, Update, fits
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

from .ahead import Ahead
from .board import LiveBoard, Painter

_REDRAWS: Topics = {"position", "ui", "display", "rules"}


class _Connection:
    """What one viewer already has."""

    def __init__(self, session: Session, board: LiveBoard, send: Callable[[Any], None], serial: int) -> None:
        self._session, self._send = session, send
        self.viewer, self.board, self.serial = board.viewer, board, serial
        self.ahead = Ahead(session, board, lambda pictures: self.post({"ahead": pictures}))
        self._wants_ahead = False
        self._models: dict[str, Any] = {}
        self._ack: int | None = None
        #: The highest `n` that they have sent.
        self._heard = 0
        #: Whether their picture is missing or half made, so that the next must be a whole one.
        self._blank = True
        #: Nothing is sent until they speak.
        self.paused = True

    def post(self, update: Update) -> None:
        if parts := {name: part for name, part in update.items() if part}:
            self.serial += 1
            self._send({"serial": self.serial, "seat": self.viewer.seat, **parts})

    def receive(self, message: Message) -> None:
        """A message whose `n` is no higher than the last is a repeat, and is ignored."""
        if isinstance(n := message.get("n"), int):
            if n <= self._heard:
                return
            self._heard = n
        do, values = message.get("do", ""), message.get("with", {})
        with self._session.asked_by(self.viewer), self._session.attempt():
            self.paused, self._ack = False, n
            if do == "hello":
                self._greet(message.get("seat"), values)
            elif do != "here":
                self._call(message.get("to"), do, values)

    def _greet(self, seat: int | None, values: Message) -> None:
        """A guest's seat is set by the front end alone."""
        viewer, self._blank, self._models = self.viewer, True, {}
        if not viewer.guest:
            viewer.seat = self._session.seating.offered(seat or viewer.seat)
            viewer.watching &= not values.get("sit")
            self._wants_ahead = bool(values.get("ahead"))
            self.board.diff.with_ground |= self._wants_ahead
            self._session.mark("seats")

    def _call(self, to: object, do: str, values: Message) -> None:
        session, viewer = self._session, self.viewer
        target = next((each for each in (self.board, *session.panes) if each.name == to), None)
        if not session.view(viewer).may_ask(target.guest_verbs if target else None, do):
            raise IllegalMove("Only the host can do that.")
        if target is None:
            session.require_hints()
            raise LookupError(f"There is no pane named {to!r}.")
        if not fits(getattr(type(target), f"on_{do}"), values):
            if viewer.guest:
                raise IllegalMove("That message could not be read. Try reloading the page.")
            raise TypeError(f"The page sent {to}.{do} values that it does not take: {brief(values, 200)}")
        target.handle(viewer, do, **values)

    def bring_up_to_date(self, what: Topics) -> None:
        session, frame = self._session, None
        self._blank |= session.view(self.viewer).in_lobby or (self.paused and bool(what & _REDRAWS))
        if self.paused:
            if self._blank:
                self.ahead.stop()
            return
        if (self._blank or what & _REDRAWS) and not session.view(self.viewer).in_lobby:
            with session.reporting():
                whole, self._blank = self._blank, True
                frame = self.board.frame(what, whole)
                self._blank = False
        ack, self._ack = self._ack, None
        self.post({"board": frame, "panes": self._changed_models(), "ack": ack})
        if self._blank or not self._wants_ahead or self.viewer.watching or session.seating.hosted:
            self.ahead.stop()
        elif frame or "seats" in what:
            self.ahead.start(new_rules=bool(frame and "full" in frame) or "rules" in what)
        fault = session.fault
        if frame:
            with session.reporting():
                self.board.paint()
        if session.fault is not fault:
            self.post({"panes": self._changed_models()})

    def _changed_models(self) -> dict[str, Any]:
        session, view, models = self._session, self._session.view(self.viewer), {}
        for pane in session.panes:
            if view.may_see(pane.guest_verbs):
                with session.reporting():
                    models[pane.name] = pane.model(self.viewer)
        models["alerts"] = {"fault": view.fault(session.fault), "notice": self.viewer.notice}
        # A pane that has been taken away is shown as empty.
        models |= dict.fromkeys(self._models.keys() - models.keys() - {pane.name for pane in session.panes})
        changed = {name: model for name, model in models.items() if self._models.get(name, ...) != model}
        self._models.update(changed)
        return changed


class Connections:
    """A front end calls `join`, `receive` and `leave`, and carries whatever it is given to send."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._open: dict[str, _Connection] = {}
        #: A viewer who is forgotten and comes back must not take new messages for repeats.
        self._first_serial = 0
        #: What has changed since the watchers were last sent a frame.
        self._unwatched: Topics = set()
        session.on_frame, session.send = self._frame, self._send

    def join(
        self,
        id: str,
        send: Callable[[Message], None],
        seat: int | None = None,
        painter: Painter | None = None,
        person: str | None = None,
        guest: bool = False,
    ) -> None:
        """With a `painter`, it draws the ground of the viewer's board. A guest with no seat watches."""
        session = self.session
        with session.lock:
            self.leave(id)
            viewer = Viewer(id, session.seating.offered(seat), person or id, guest)
            if guest:
                viewer.watching = seat is None
            else:
                viewer.notice = session.notice
                if seat is None:
                    self._find_a_seat(viewer)
            session.viewers[id] = viewer
            self._open[id] = _Connection(
                session, LiveBoard(session, viewer, painter), send, self._first_serial
            )

    def _find_a_seat(self, viewer: Viewer) -> None:
        """A person's next view opens where their last is. A newcomer never opens on another's secrets."""
        session, game = self.session, self.session.play.game
        others = [each for each in session.viewers.values() if not each.guest]
        if own := [each for each in others if each.person == viewer.person]:
            viewer.watching = own[-1].watching
            if len(own) < len(others):
                viewer.seat = own[-1].seat
        elif not session.seating.hosted and viewer.seat in (taken := session.watched_seats()):
            free = set(range(1, game.players + 1)) - taken - session.seating.bots.keys()
            viewer.seat = min(free, default=viewer.seat)
            viewer.watching = not free and keeps_secrets(game)

    def leave(self, *ids: str) -> None:
        """None of these is sent anything more, not even that another has left."""
        with self.session.lock:
            if leaving := [self._open.pop(id) for id in ids if id in self._open]:
                with self.session.change():
                    for connection in leaving:
                        self._first_serial = max(self._first_serial, connection.serial + 1)
                        del self.session.viewers[connection.viewer.id]
                        connection.ahead.stop()
                        connection.board.close()
                    self.session.mark("seats")

    def pause(self, id: str) -> bool:
        """Send a viewer nothing more until they speak again. Returns whether that was so already."""
        with self.session.lock:
            was, self._open[id].paused = self._open[id].paused, True
            return was

    def receive(self, id: str, message: Message) -> None:
        with self.session.lock:
            if not self.session.closed and id in self._open:
                self._open[id].receive(message)

    def close(self) -> None:
        for connection in self._open.values():
            connection.post({"closed": True})
        self.leave(*self._open)

    def _frame(self, what: Topics) -> None:
        # A watcher's picture takes the longest to draw, and no player should wait for it.
        players_only, unwatched = self.session.players_only, {*self._unwatched, *what}
        self._unwatched = unwatched if players_only else set()
        for connection in sorted(self._open.values(), key=lambda each: each.viewer.watching):
            if not connection.viewer.watching:
                connection.bring_up_to_date(what)
            elif not players_only:
                connection.bring_up_to_date(unwatched)

    def _send(self, pane: str, data: Any) -> None:
        for connection in self._open.values():
            asker, viewer = self.session.asker, connection.viewer
            if (asker is viewer or not (asker or viewer.guest)) and not connection.paused:
                connection.post({"tell": (pane, data)})


@singledispatch
def connections_of(source: object) -> Connections | None:
    """A front end registers what it shows, so that another may add viewers to the same session."""
    return None
