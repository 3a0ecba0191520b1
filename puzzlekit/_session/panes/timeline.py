"""Undo, redo, restart, a new deal, the scrubber and typed moves."""

import secrets
from collections.abc import Callable
from typing import Any

from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.playing.move_lists import read_moves
from puzzlekit._session import turns
from puzzlekit._session.controller import Replaced
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.privacy.own_moves import play_own
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

from .consent import with_consent

_MOVES_SHOWN = 5


def deal(session: Session) -> None:
    """Begin a game with a seed that is too wide to be searched for from what a seat sees."""
    if session.play.at:
        session.controller.record("restart")
    with session.controller.replacing():
        session.controller.adopt(session.game, session.play.history_for(session.game, secrets.randbits(64)))


class Timeline(Pane):
    name = "timeline"
    guest_verbs = ("step", "again", "deal", "type")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._has_luck = False

    def changed(self, what: Topics) -> None:
        if "rules" in what:
            with self.session.guard():
                self._has_luck = hides(self.session.play.game, self.session.play.states[0])

    def model(self, viewer: Viewer) -> Any:
        play, view = self.session.play, self.session.view(viewer)
        at, line = play.at, play.history.line
        return {
            "at": at,
            "total": len(line),
            "done": [] if view.in_lobby else view.moves(line[max(0, at - _MOVES_SHOWN) : at]),
            "stop": view.stop,
            "luck": self._has_luck,
            "seed": str(view.seed) if self._has_luck and view.seed is not None else None,
            "guest": viewer.guest,
            "replaced": bool(self.session.controller.replaced) and not (viewer.watching or view.in_lobby),
        }

    def on_step(self, viewer: Viewer, by: int) -> None:
        session, direction = self.session, -1 if by < 0 else 1
        if by < 0 and (replaced := session.controller.replaced):
            self._ask(viewer, "bring back the last game", lambda: self._bring_back(replaced))
        elif 0 <= session.play.at + direction <= len(session.play.history.line):
            wish = "take back the last move" if by < 0 else "redo the move that was taken back"
            self._ask(viewer, wish, lambda: turns.step(session, direction))

    def _bring_back(self, replaced: Replaced) -> None:
        loaded = replaced.play is not self.session.play
        self.session.controller.bring_back(replaced)
        if loaded:
            turns.reseat(self.session, replaced.bots)

    def _ask(self, viewer: Viewer, wish: str, do: Callable[[], None]) -> None:
        if viewer.guest:
            self.session.require_seat(viewer.seat)
        with_consent(self.session, viewer, wish, do)

    def on_go(self, viewer: Viewer, index: int) -> None:
        wish = f"go to move {index}" if index else "go back to the start"
        self._ask(viewer, wish, lambda: self.session.controller.go(index, "jump" if index else "restart"))

    def on_restart(self, viewer: Viewer) -> None:
        def restart() -> None:
            with self.session.controller.replacing():
                self.session.controller.restart()

        self._ask(viewer, "go back to the start", restart)

    def on_again(self, viewer: Viewer) -> None:
        """A game of chance is played again with other luck, and a puzzle from its start."""
        if self._has_luck or viewer.guest:
            self.on_deal(viewer)
        else:
            self.on_restart(viewer)

    def on_deal(self, viewer: Viewer) -> None:
        self._ask(viewer, "start a new game", lambda: deal(self.session))

    def on_type(self, viewer: Viewer, text: str) -> None:
        session, view, seat = self.session, self.session.view(viewer), viewer.seat
        session.require_seat(seat)
        if viewer.guest or view.others or view.has_secrets:
            play_own(view, text, lambda move: turns.move(session, move, seat))
        else:
            with session.guard(moves=10_000):
                moves = read_moves(view.game, session.play.state, text)
            if len(moves) > 1 and not session.seating.bots:
                # Only the last position is drawn.
                session.controller.move(*moves)
            else:
                for move in moves:
                    turns.move(session, move, seat if len(moves) == 1 else None)
        self.send("played")
