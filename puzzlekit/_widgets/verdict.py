"""The value of `bench.verdict`: what the verdict's job finds about the position on the board, in brief."""

from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.faults import Fault
from puzzlekit._core.text import count
from puzzlekit._session.background_jobs import BackgroundJob
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session

if TYPE_CHECKING:
    from puzzlekit._lab.live.verdict import Verdict as Findings


class Verdict(NamedTuple):
    """Whether the position on the board can be won.

    `status` is "working" until it is "solved", "unsolvable" or "unknown". `shortest` counts the moves that a
    win still needs, once that is proved.
    """

    status: str
    shortest: int | None
    sentence: str

    def __str__(self) -> str:
        return self.sentence


_WORKING = Verdict("working", None, "Working it out…")


class BriefVerdict(Pane):
    """It has no half in the page, and works only on positions whose verdict someone has read."""

    name = "brief verdict"
    spoils = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._job = BackgroundJob(session, self._receive)
        self._verdict = _WORKING
        self._about: tuple[int, bool] | None = None

    def read(self) -> Verdict:
        session, play = self.session, self.session.play
        if self._about != self._question() and not session.closed:
            from puzzlekit._lab.live.verdict import verdict

            self._job.cancel()
            self._about, self._verdict = self._question(), _WORKING
            with session.guard():
                outcome = play.game.outcome(play.state)
            if outcome == "won":
                self._verdict = Verdict("solved", 0, "The game is won.")
            elif outcome:
                self._verdict = Verdict("unsolvable", None, f"The game is {outcome}.")
            else:
                self._job.start(verdict, play.state, False)
        return self._verdict

    def _question(self) -> tuple[int, bool]:
        return self.session.controller.serial, self.session.play.game.reveal

    def changed(self, what: Topics) -> None:
        if self._about not in (None, self._question()):
            self._job.cancel()
            self._about, self._verdict = None, _WORKING

    def _receive(self, findings: "Findings | None", fault: Fault | None, finished: bool) -> None:
        if fault:
            self._verdict = Verdict("unknown", None, f"The rules raised {fault}")
        elif findings:
            self._verdict = _in_brief(self.session.play.game, findings, finished)
            if self._verdict != _WORKING:
                self._job.cancel()

    def close(self) -> None:
        self._job.close()


def _in_brief(game: Game[Any], findings: "Findings", finished: bool) -> Verdict:
    found, rivals = findings.found, game.players > 1 and not game.cooperative
    if found and found.status == "solved":
        claim = f"Seat {findings.seat} can force a win" if rivals else "Solvable"
        return Verdict("solved", len(found.moves), f"{claim} in {count(len(found.moves), 'move')}.")
    if found and found.status == "unsolvable":
        if rivals and findings.value == "drawn":
            return Verdict("unsolvable", None, "A draw with best play.")
        return Verdict("unsolvable", None, "No seat can force a win." if rivals else "It cannot be won.")
    if not finished:
        return _WORKING
    reason = "It is too big to solve." if found else "Luck or hidden facts rule out a proof."
    for tally in findings.tallies[-1:]:
        if tally.scores:
            games = count(len(tally.scores), "game")
            reason += f" The {tally.bot.partition(':')[0]} bot won {tally.wins} of {games}"
            reason += f", with a mean score of {fmean(tally.scores):,.0f}."
    return Verdict("unknown", None, reason)
