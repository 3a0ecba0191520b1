"""One play with its viewers and panes, and one queue for all changes."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import IllegalMove, ParameterError, SaveError
from puzzlekit._core.faults import Fault
from puzzlekit._core.playing.history import History
from puzzlekit._core.playing.play import Play
from puzzlekit._storage.stores import Stores

from .controller import Controller, guard
from .messages import Topics
from .mode import Editing, Mode
from .pane import Pane
from .privacy.pictures import Pictures, drawn
from .privacy.view import View
from .viewer import Viewer

log = logging.getLogger("puzzlekit")


class Session:
    """The `controller` changes the play, and `view` says what a viewer may know of it.

    Clicks and cells run on different threads, so every change is made inside `change` or `attempt`.
    """

    guard = staticmethod(guard)

    def __init__(self, play: Play, game: Game[Any], seat: int = 1, stores: Stores | None = None) -> None:
        self.stores = stores or Stores.usual()
        self.viewers: dict[str, Viewer] = {}
        #: The viewer whose message is being dealt with.
        self.asker: Viewer | None = None
        self.panes: list[Pane] = []
        #: Whether players may have hints, solutions, verdicts and a bot's help.
        self.hints = True
        self._withheld: list[Pane] = []
        #: What several panes share, and which must go when the session does.
        self.memory: dict[str, Any] = {}
        self.fault: Fault | None = None
        #: The latest news for everyone, which a viewer who comes later gets too.
        self.notice = ""
        self.closed = False
        #: Whether the frame being sent is for the players alone. The watchers get it as part of the next.
        self.players_only = False
        #: Set by the connections: send a frame, and say something once to the page's half of a pane.
        self.on_frame: Callable[[Topics], None] = lambda what: None
        self.send: Callable[[str, Any], None] = lambda pane, data: None
        #: Called when a change is complete and sent. It may begin another.
        self.on_rest: Callable[[], None] = lambda: None
        #: Stores moves before anyone hears of them. If it raises, they were never played.
        self.on_move: Callable[[], None] = lambda: None
        self.lock = threading.RLock()
        self._depth = 0
        self._unsettled = False
        self.controller = Controller(play, game, seat, self)
        self.seating, self.mark = self.controller.seating, self.controller.mark
        self.pictures = Pictures(play)

    def begin(self, panes: Iterable[type[Pane]], hints: bool = True) -> None:
        """Put the panes that a front end shows around the board."""
        with self.attempt():
            self.hints = hints
            for pane in panes:
                (self.panes if hints or not pane.spoils else self._withheld).append(pane(self))
            self.mark("rules", "position", "history")

    def close(self) -> None:
        with self.lock:
            if not self.closed:
                for pane in (*self.panes, *self._withheld):
                    with self.reporting():
                        pane.close()
                self.controller.close()
                self.closed, self.panes, self._withheld = True, [], []

    @property
    def play(self) -> Play:
        return self.controller.play

    @property
    def game(self) -> Game[Any]:
        return self.controller.game

    @property
    def mode(self) -> Mode:
        return self.controller.mode

    @property
    def editing(self) -> bool:
        return isinstance(self.mode, Editing)

    def view(self, viewer: Viewer) -> View:
        return View(viewer, self.controller, self.pictures, self.viewers.values())

    def watched_seats(self) -> set[int]:
        return {viewer.seat for viewer in self.viewers.values() if not viewer.watching}

    # The queue

    @contextmanager
    def change(self) -> Iterator[None]:
        """Hold the session, then send what changed. Exceptions reach the caller."""
        with self.lock:
            self._depth += 1
            try:
                yield
            finally:
                try:
                    if self._depth == 1:
                        self._settle()
                        self.publish()
                finally:
                    self._depth -= 1
                if not self._depth:
                    self.on_rest()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """As `change`, for callbacks: an exception is shown beside the board."""
        with self.change(), self.reporting():
            yield

    @contextmanager
    def asked_by(self, viewer: Viewer | None) -> Iterator[None]:
        before, self.asker = self.asker, viewer
        try:
            yield
        finally:
            self.asker = before

    def _settle(self) -> None:
        self.controller.settle()
        for pane in self.panes if self._unsettled else ():
            with self.reporting():
                pane.settle()
        self._unsettled = False

    def publish(self, players_only: bool = False) -> None:
        what, self.controller.unsent, self.players_only = self.controller.unsent, set(), players_only
        if self.closed:
            return
        for pane in self.panes if what else ():
            with self.reporting():
                pane.changed(what)
        self.on_frame(what)
        fault = self.fault
        for pane in self.panes if what else ():
            with self.reporting():
                pane.sent(what)
        if self.fault is not fault:
            self.on_frame(set())

    # Refusals and faults

    def require_hints(self) -> None:
        """Refuse what would give something away, where hints are off."""
        if not self.hints:
            raise IllegalMove("This game is being played without hints.")

    def require_seat(self, seat: int) -> None:
        """Refuse an asker who may not act for a seat."""
        if self.asker and (refusal := self.view(self.asker).why_not_act(seat)):
            raise IllegalMove(refusal)

    def say(self, notice: str, everyone: bool = False) -> None:
        """A notice for the viewer who asked; with no asker, for everyone but the guests."""
        if self.asker and not everyone:
            self.asker.notice = notice
            return
        self.notice = notice
        for viewer in self.viewers.values():
            viewer.notice = "" if viewer.guest else notice

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except (IllegalMove, ParameterError, SaveError) as refusal:
            self.say(str(refusal))
        except Exception as error:
            self.report(Fault.of(error))

    def report(self, fault: Fault) -> None:
        if fault != self.fault:
            log.error("%s", fault)
        self.fault = fault

    # What the controller asks

    def marked(self, what: Topics) -> None:
        if what & {"position", "display"} and "move" not in what:
            self.pictures = Pictures(self.play)
        if "position" in what:
            self.fault, self._unsettled = None, "move" not in what
            self.say("", everyone=True)
            for viewer in self.viewers.values():
                viewer.seat = min(viewer.seat, self.play.game.players)
                # A teammate's move does not take a question away from someone who is about to answer it.
                if viewer.warning and not ("move" in what and self._kept_the_board_of(viewer.seat)):
                    viewer.warning = None
        elif "display" in what and self.fault:
            self.fault = None
            self.say("")

    def _kept_the_board_of(self, seat: int) -> bool:
        play = self.play
        return play.game.board_key(play.states[play.at - 1], seat) == play.game.board_key(play.state, seat)

    def leaving(self) -> None:
        for pane in self.panes:
            pane.leaving()

    def accepts_rules(self, game: Game[Any], history: History) -> bool:
        if self.asker and game.reveal and not self.play.game.reveal:
            self.require_hints()
        if type(game) is not type(self.play.game):
            for pane in (*self.panes, *self._withheld):
                if fault := pane.rehearse(game, history):
                    self.report(fault)
                    return False
            self.leaving()
        return True

    def try_position(self, game: Game[Any], state: Any) -> None:
        """Raise now, before the position on the board is left, whatever showing this one would raise."""
        game.moves(state)
        drawn(game, state, 1, {}, ())

    def accept_move(self, events: Sequence[Event]) -> None:
        """Draw each open seat's picture, and store the move. If this raises, the move is taken back."""
        pictures = self.pictures.after(events)
        seated = {(viewer.seat, viewer.guest) for viewer in self.viewers.values() if not viewer.watching}
        with guard():
            self.play.game.moves(self.play.state)
            for seat, guest in seated or {(self.seating.seat, False)}:
                pictures.scene(seat, guest)
        self.on_move()
        self.pictures = pictures
