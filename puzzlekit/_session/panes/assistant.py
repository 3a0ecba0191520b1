"""Hint, "show me the solution" and "let the bot play". The page sets the pace; this readies each move."""

from typing import TYPE_CHECKING, Any

from puzzlekit._core.chance import mix
from puzzlekit._core.errors import IllegalMove
from puzzlekit._core.faults import Fault
from puzzlekit._session import turns
from puzzlekit._session.background_jobs import BackgroundJob
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

if TYPE_CHECKING:
    from puzzlekit._lab.live.assist import Advice


class Assistant(Pane):
    name = "assistant"
    spoils = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._job = BackgroundJob(session, self._receive)
        self._bots: list[str] = []
        self._over = False
        #: "hint", "solution", "bot", or nothing; `_run` numbers them, so that a page can tell its own.
        self._mode = ""
        self._run = 0
        self._seat = 1
        self._bot = "expert"
        #: Seats that other people have, which the bot leaves to them.
        self._others: set[int] = set()
        self._mover = 0
        self._line: list[str] = []
        self._played = 0
        self._text = ""
        #: For the designer: the shortcuts that the solver went without.
        self._note = ""
        #: The session's serial after the assistant's own last move. Any other means that someone else acted.
        self._serial = 0

    def model(self, viewer: Viewer) -> Any:
        model = {"bots": self._bots, "over": self._over, "mode": self._mode}
        if not self._mode:
            return model
        secret = self.session.view(viewer).has_secrets
        if viewer.own_seat != self._seat and (self._mode == "hint" or secret):
            return model | {"mode": ""}
        theirs = secret and self._mode == "bot" and self._mover != self._seat
        return model | {
            "run": self._run,
            "seat": self._seat,
            "bot": self._bot,
            "thinking": self._job.busy,
            "text": "" if theirs and self._line else self._text,
            "line": [f"(seat {self._mover})" for _ in self._line] if theirs else self._line,
            "played": self._played,
            "serial": self._serial,
            "note": "" if viewer.guest else self._note,
        }

    def changed(self, what: Topics) -> None:
        session, game = self.session, self.session.play.game
        if "rules" in what:
            from puzzlekit._lab.players.bots import names

            with session.guard():
                self._bots = names(game)
        if "position" in what:
            with session.guard():
                self._over = bool(game.outcome(session.play.state))
        if self._mode and session.controller.serial != self._serial and "position" in what:
            if self._mode == "bot" and "move" in what and "rules" not in what and game.players > 1:
                self._think()
            else:
                self._stop()
        elif self._mode == "solution" and "display" in what:
            self._stop()

    def on_hint(self, viewer: Viewer) -> None:
        from puzzlekit._lab.live.assist import hint

        seat = viewer.seat
        self._begin("hint", seat)
        self._job.start(hint, self.session.play.state, seat, self._luck(seat), urgent=True)

    def on_solution(self, viewer: Viewer) -> None:
        from puzzlekit._lab.live.assist import solution

        seat = viewer.seat
        if self.session.view(viewer).others:
            raise IllegalMove("A solution would make the other players' moves too.")
        self._begin("solution", seat)
        self._job.start(solution, self.session.play.state, seat, urgent=True)

    def on_bot(self, viewer: Viewer, bot: str) -> None:
        seat = viewer.seat
        self.session.require_seat(seat)
        self._stop()
        if seat not in self.session.play.game.to_move(self.session.play.state):
            turns.answer(self.session)
        self._begin("bot", seat)
        self._bot, self._mover = bot, seat - 1
        self._others = self.session.watched_seats() - {seat} | self.session.seating.people.keys()
        self._think()

    def on_step(self, viewer: Viewer, serial: int) -> None:
        """Play the move that is ready, unless the page asked before it saw the last one."""
        session = self.session
        if serial != session.controller.serial or self._played >= len(self._line):
            return
        if viewer.own_seat != self._seat and self._seat in session.view(viewer).others:
            return
        session.require_seat(self._seat)
        mode, move = self._mode, self._line[self._played]
        # Bots in other seats publish as they answer, and a failure must leave nothing running.
        self._mode = ""
        if mode == "solution":
            session.controller.move(move, who="hint")
        else:
            turns.move(session, move, who="bot" if mode == "bot" else "hint")
        self._played, self._serial = self._played + 1, session.controller.serial
        if mode == "bot":
            self._mode = mode
            self._think()
        elif mode == "solution":
            self._mode = mode
            self._point()

    def on_stop(self, viewer: Viewer) -> None:
        self._stop()

    def _stop(self) -> None:
        self._job.cancel()
        self._mode, self._line, self._played, self._text, self._note = "", [], 0, "", ""
        self._point()

    def _begin(self, mode: str, seat: int) -> None:
        self.session.require_seat(seat)
        self._stop()
        self._mode, self._seat, self._serial = mode, seat, self.session.controller.serial
        self._run += 1
        if mode != "bot":
            self.session.controller.record("hint")

    def _luck(self, seat: int) -> int:
        return mix(self.session.play.history.seed, "assistant", seat, self.session.play.at)

    def _think(self) -> None:
        """Ask for the bot's next move. It takes each seat that nobody else has, in turn."""
        from puzzlekit._lab.live.assist import bot_move

        session, play = self.session, self.session.play
        self._job.cancel()
        self._line, self._played, self._text, self._serial = [], 0, "", session.controller.serial
        with session.guard():
            to_move = play.game.to_move(play.state)
        free = [seat for seat in to_move if seat not in self._others and seat not in session.seating.bots]
        if free:
            seat = self._mover = min(free, key=lambda seat: (seat <= self._mover, seat))
            self._job.start(bot_move, play.state, seat, self._bot, self._luck(seat), urgent=True)
        elif to_move:
            self._text = "Waiting for the other seats."
        else:
            self._stop()

    def _receive(self, advice: "Advice | None", fault: Fault | None, finished: bool) -> None:
        if fault:
            self._stop()
            self.session.report(fault)
        elif advice:
            self._line, self._text, self._note = list(advice.moves), advice.text, advice.note
            self._point()

    def _point(self) -> None:
        """Ring the next move on the board."""
        move = self._line[self._played] if self._played < len(self._line) else None
        self.session.controller.show(move, self._mover if self._mode == "bot" else self._seat)

    def close(self) -> None:
        self._job.close()
