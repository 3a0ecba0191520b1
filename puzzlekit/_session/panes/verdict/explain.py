"""For a designer who asks: a mark on each move, the point of no return, and a tour of each solution.

A tour is a picture laid over the board. The play knows nothing of it.
"""

from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import IllegalMove
from puzzlekit._core.faults import Fault
from puzzlekit._session.background_jobs import BackgroundJob
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.privacy.pictures import drawn
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed
from puzzlekit._session.viewer import Viewer
from puzzlekit._session.viewers.scene_diff import SceneDiff

if TYPE_CHECKING:
    from puzzlekit._lab.live.explanation import Explanation

#: After a move, the board is painted, and a quick player moves again, before any work starts.
_PAUSE_SECONDS = 0.05


@dataclass
class _Wish:
    """What a viewer who has asked is looking at."""

    seat: int
    tour: dict[str, Any] | None = None


class _Inquiry:
    """The explanation for one seat."""

    def __init__(self, session: Session, seat: int) -> None:
        self._session, self._seat = session, seat
        self._job = BackgroundJob(session, self._receive)
        self._pause = Delayed(_PAUSE_SECONDS, self._ask)
        self._line: tuple[int, ...] = ()
        self._wanted = False
        self.told: Explanation | None = None
        self.fault: Fault | None = None
        self.renew(everything=True)

    def renew(self, everything: bool) -> None:
        """Drop at once whatever may no longer be true, and ask again."""
        old, before, self._line = self.told, self._line, tuple(self._session.play.history.line)
        self._job.cancel()
        self.told = self.fault = None
        if old and not everything:
            no_return = old.no_return if self._line == before else None
            self.told = old._replace(marks=None, no_return=no_return, done=False)
        self._wanted = True
        self._pause.start()

    def _ask(self) -> None:
        from puzzlekit._lab.live.explanation import explanation

        with self._session.lock:
            if self._wanted:
                self._wanted, play = False, self._session.play
                moves = play.history.spelt(play.history.line)
                self._job.start(explanation, play.states[0], moves, play.at, self._seat)

    def _receive(self, told: "Explanation | None", fault: Fault | None, finished: bool) -> None:
        if told and self.told and not told.refusal:
            kept = self.told
            told = told._replace(
                no_return=told.no_return or kept.no_return, solutions=told.solutions or kept.solutions
            )
        self.told, self.fault = None if fault else told, fault

    def close(self) -> None:
        self._wanted = False
        self._pause.cancel()
        self._job.close()


class Explain(Pane):
    """Nothing is worked out unless a viewer has asked, and nothing is sent to any other."""

    name = "explain"
    spoils = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._inquiries: dict[int, _Inquiry] = {}

    def model(self, viewer: Viewer) -> Any:
        session, wish = self.session, self._wish(viewer)
        if wish is None or wish.seat not in self._inquiries:
            return {"on": False}
        from .explain_words import describe, places

        inquiry = self._inquiries[wish.seat]
        # The page takes a new serial to mean that the marks are for the picture that it has just been sent.
        model = {
            "on": True,
            "serial": session.controller.serial,
            "fault": inquiry.fault and inquiry.fault._asdict(),
        }
        model |= describe(session.play, inquiry.told)
        if inquiry.told and inquiry.told.marks and not session.editing:
            with session.guard():
                model |= places(session.pictures.scene(wish.seat), inquiry.told.marks)
        return model | {"tour": wish.tour}

    def on_ask(self, viewer: Viewer, on: bool) -> None:
        if on and self._shut_out(viewer):
            raise IllegalMove("You are watching, and this would give away what is hidden.")
        if on and not self._wish(viewer):
            self.session.controller.record("hint")
        viewer.memory[self.name] = _Wish(viewer.seat) if on else None
        self._follow_viewers()

    def on_tour(self, viewer: Viewer, solution: int, step: int) -> None:
        """Show a solution after so many of its moves. One that has just ceased to be is ignored."""
        session, wish = self.session, self._wish(viewer)
        told = self._inquiries[wish.seat].told if wish and wish.seat in self._inquiries else None
        lines = told.solutions.lines if told and told.solutions else ()
        if wish and 0 <= solution < len(lines) and not session.editing:
            line = lines[solution]
            step = max(0, min(step, len(line)))
            with session.guard(step):
                picture = _picture(session.play.game, session.play.states[0], line[:step], wish.seat)
            wish.tour = {"solution": solution, "step": step, "picture": picture}

    def on_return(self, viewer: Viewer) -> None:
        if wish := self._wish(viewer):
            wish.tour = None

    def changed(self, what: Topics) -> None:
        if moved := what & {"rules", "position", "display"}:
            for inquiry in self._inquiries.values():
                inquiry.renew(everything=bool(what & {"rules", "history", "display"}))
        if moved or self.session.editing:
            for viewer in self.session.viewers.values():
                self.on_return(viewer)
        self._follow_viewers()

    def _shut_out(self, viewer: Viewer) -> bool:
        """A watcher may not know all that the seat whose board they watch does."""
        return viewer.watching and self.session.view(viewer).has_secrets

    def _wish(self, viewer: Viewer) -> _Wish | None:
        if self._shut_out(viewer):
            return None
        wish: _Wish | None = viewer.memory.get(self.name)
        return wish

    def _follow_viewers(self) -> None:
        """Keep one inquiry for each seat from which someone is asking."""
        seats = set()
        for viewer in self.session.viewers.values():
            if wish := self._wish(viewer):
                if wish.seat != viewer.seat:
                    wish.seat, wish.tour = viewer.seat, None
                seats.add(wish.seat)
        for seat in self._inquiries.keys() - seats:
            self._inquiries.pop(seat).close()
        for seat in seats - self._inquiries.keys():
            self._inquiries[seat] = _Inquiry(self.session, seat)

    def close(self) -> None:
        while self._inquiries:
            self._inquiries.popitem()[1].close()


def _picture(game: Game[Any], start: Any, moves: tuple[str, ...], seat: int) -> dict[str, Any]:
    """A whole frame, in the form that the board's are sent in."""
    states = list(accumulate(moves, game.apply, initial=start))
    events = game.events(states[-2], moves[-1]) if moves else ()
    return SceneDiff(ground=True).frame(drawn(game, states[-1], seat, {}, events))
