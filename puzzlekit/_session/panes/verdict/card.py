"""The verdict: can this be won from here, or how do the bots fare. It also tries changed rules first."""

from typing import TYPE_CHECKING, Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.faults import Fault
from puzzlekit._core.playing.history import History
from puzzlekit._core.playing.play import opening, replay, same_rules
from puzzlekit._session.background_jobs import BackgroundJob
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed
from puzzlekit._session.viewer import Viewer

from . import brief

if TYPE_CHECKING:
    from puzzlekit._lab.live.verdict import Judge
    from puzzlekit._lab.live.verdict import Verdict as Findings
    from puzzlekit._lab.solver.needs import Ruling

#: Processor time that a changed rule may take over one move before it is turned away.
REHEARSAL_SECONDS = 2.0
#: After a move, the board is painted, and a quick player moves again, before any work starts.
_PAUSE_SECONDS = 0.08
_LONGEST_REHEARSAL_SECONDS = 30.0


class _Question(NamedTuple):
    """`states` holds the positions of the play so far, or only its opening once it is over."""

    rules: int
    game: Game[Any]
    states: tuple[Any, ...]

    @property
    def at(self) -> int:
        """How many moves were played before the position to judge."""
        return len(self.states) - 1

    def same_rules(self, other: "_Question") -> bool:
        return (self.rules, self.game.reveal) == (other.rules, other.game.reveal)


class _Earlier(NamedTuple):
    """What the verdict is set against. After a "move" it is the last that said something.

    After a "change" it is the same point of the play, under the rules that the Changes pane compares with.
    """

    question: _Question
    findings: "Findings | None"
    cause: str


class Verdict(Pane):
    """Nothing is sent unless a page is showing it, nor worked out unless a page or a program wants it."""

    name = "verdict"
    spoils = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._job = BackgroundJob(session, self._receive)
        self._earlier_job = BackgroundJob(session, self._receive_earlier)
        self._check_job = BackgroundJob(session, self._receive_ruling)
        #: The level's own requirement, and the rules and start that it is being checked for.
        self._requirement = ""
        self._checking: tuple[int, Any] | None = None
        self._ruling: Ruling | None = None
        self._pause = Delayed(_PAUSE_SECONDS, self._ask_after_pause)
        self._watchers: set[str] = set()
        #: Whether a program has read the verdict since the last change.
        self._read = False
        #: What the verdict is about, while there is one; `_asked` says whether its job has been started.
        self._question: _Question | None = None
        self._asked = False
        self._judges: dict[BackgroundJob, tuple[Game[Any], Judge]] = {}
        self._rules_serial = 0
        self._latest: Findings | None = None
        self._earlier: _Earlier | None = None
        #: What stands beside the verdict. After a change, it is the same question under the earlier rules.
        self._ghost: Findings | None = None
        self._fault: Fault | None = None
        self._model: dict[str, Any] = {}

    def model(self, viewer: Viewer) -> Any:
        return self._model

    def on_watch(self, viewer: Viewer, page: str, watching: bool) -> None:
        self._watchers = self._watchers | {page} if watching else self._watchers - {page}
        self._follow("")
        self._ask()

    def read(self) -> brief.Verdict:
        """The verdict on the position that is on the board. Reading it starts the work."""
        from .words import in_brief

        play = self.session.play
        with self.session.guard():
            outcome = play.game.outcome(play.state)
        if outcome == "won":
            return brief.Verdict("solved", 0, "The game is won.")
        if outcome:
            return brief.Verdict("unsolvable", None, f"The game is {outcome}.")
        if not self._read and not self.session.closed:
            self._read = True
            self._follow("")
            self._ask()
        if self._fault:
            return brief.Verdict("unknown", None, f"The rules raised {self._fault}")
        return in_brief(play.game, self._latest)

    def changed(self, what: Topics) -> None:
        self._rules_serial += "rules" in what
        if what & {"rules", "position", "display", "baseline"}:
            self._read = False
            unlike = "history" in what or not what & {"position", "baseline"}
            self._follow(
                "" if unlike else "change" if what & {"rules", "baseline"} else "move", "baseline" in what
            )

    def sent(self, what: Topics) -> None:
        if what & {"rules", "baseline"}:
            self._ask()
        elif self._question and not self._asked:
            self._pause.start()

    def _follow(self, cause: str, anew: bool = False) -> None:
        """Drop all that was known the moment that the question changes. With no `cause`, compare nothing."""
        old, new = self._question, self._pose() if self._watchers or self._read else None
        if anew or not (old and new and old.same_rules(new) and old.states[-1] == new.states[-1]):
            self._job.cancel()
            self._earlier_job.cancel()
            self._earlier = self._comparison(old, new, cause) if old and new and cause else None
            self._ghost = self._earlier and (self._earlier.findings or _blank(self._latest or self._ghost))
            self._question, self._asked, self._latest, self._fault = new, False, None, None
            self._judges = {}
            if cause != "move":
                self._look_up()
        self._check()
        self._show()

    def _check(self) -> None:
        """Check the level's own requirement again, if the rules or the start have changed."""
        shown = self._question if self._watchers else None
        question = shown and (shown.rules, shown.states[0])
        if question != self._checking:
            self._check_job.cancel()
            self._checking, self._ruling, self._requirement = question, None, ""
            if question:
                from puzzlekit._lab.live.requirement import asked_of, checked

                self._requirement = asked_of(self.session.play.game)
                if self._requirement:
                    self._check_job.start(checked, question[1])

    def _comparison(self, old: _Question, new: _Question, cause: str) -> _Earlier | None:
        if cause == "change":
            return self._under_baseline(new)
        # A move that ends the game turns the verdict back to the start, and leaves nothing to compare.
        if not new.at and self.session.play.at:
            return None
        if self._latest and _telling(self._latest):
            return _Earlier(old, self._latest, cause)
        return self._earlier if self._earlier and self._earlier.cause == cause else None

    def _under_baseline(self, new: _Question) -> _Earlier | None:
        """None if the play never came this far under those rules."""
        changes: Any = next((pane for pane in self.session.panes if pane.name == "changes"), None)
        if changes is None or same_rules(changes.baseline, new.game) or not _akin(changes.baseline, new.game):
            return None
        game, (seed, setup, moves) = changes.baseline.replace(reveal=new.game.reveal), self._line(new)
        with self.session.guard(moves=len(moves)):
            states, _ = replay(game, opening(game, seed, setup), moves)
            reached = len(states) == len(new.states) and not game.outcome(states[-1])
        return _Earlier(_Question(0, game, tuple(states)), None, "change") if reached else None

    def _line(self, question: _Question) -> tuple[int, Any, list[str]]:
        history = self.session.play.history
        return history.seed, history.setup, history.spelt(history.line[: question.at])

    def _pose(self) -> _Question:
        play, game = self.session.play, self.session.play.game
        with self.session.guard():
            at = 0 if game.outcome(play.state) else play.at
        question = _Question(self._rules_serial, game, tuple(play.states[: at + 1]))
        general = self._latest and self._latest.fresh and game.players > 1 and not game.reveal
        if general and self._question and self._question.same_rules(question):
            return self._question
        return question

    def _ask_after_pause(self) -> None:
        with self.session.attempt():
            self._ask()

    def _ask(self) -> None:
        if self._question and not self._asked:
            from puzzlekit._lab.live.verdict import verdict

            self._asked = True
            self._look_up()
            for job, (game, judge) in self._judges.items():
                if not (self._latest if job is self._job else self._ghost and _telling(self._ghost)):
                    job.start(verdict, judge.state, judge.fresh, game=game)
            self._show()

    def _look_up(self) -> None:
        """Take what the table has. After a change of rules, it goes out with the change itself."""
        if self._judges or not self._question:
            return
        if self._earlier and self._earlier.cause == "change":
            known = self._known(self._earlier_job, self._earlier.question)
            self._ghost = known or self._ghost
        known = self._known(self._job, self._question)
        self._latest = known if known and known.done else None

    def _known(self, job: BackgroundJob, question: _Question) -> "Findings | None":
        from puzzlekit._lab.live.verdict import Judge

        line = self._line(question)
        with self.session.guard():
            judge = Judge(question.game, question.states[-1], not question.at and line[1] is None, line)
        self._judges[job] = question.game, judge
        return judge.known()

    def _receive(self, latest: "Findings | None", fault: Fault | None, finished: bool) -> None:
        self._latest, self._fault = None if fault else latest, fault
        if self._latest and _telling(self._latest):
            self._judges[self._job][1].keep(self._latest)
        self._show()

    def _receive_earlier(self, findings: "Findings | None", fault: Fault | None, finished: bool) -> None:
        if fault:
            self._ghost = None
        elif findings and _telling(findings):
            self._ghost = findings
            self._judges[self._earlier_job][1].keep(findings)
        self._show()

    def _receive_ruling(self, ruling: "Ruling | None", fault: Fault | None, finished: bool) -> None:
        from puzzlekit._lab.solver.needs import Ruling

        self._ruling = Ruling(None, fault.message) if fault else ruling
        self._show()

    def _show(self) -> None:
        self._model = {}
        if self._question and self._watchers:
            from .words import describe, of_requirement

            play, at, earlier = self.session.play, self._question.at, self._earlier
            ghost = (self._ghost, earlier.cause) if self._ghost and earlier else None
            self._model = describe(play.game, self._latest, ghost, not at)
            self._model["when"] = _when(earlier) if earlier else ""
            if self._requirement:
                self._model["needs"] = of_requirement(self._requirement, self._ruling)
            self._model["fault"] = self._fault and self._fault._asdict()
            if play.at and not at and play.game.players == 1 and self._model["bots"]:
                with self.session.guard():
                    self._model["yours"] = float(play.game.score(play.state))

    def rehearse(self, game: Game[Any], history: History) -> Fault | None:
        from puzzlekit._lab.live.verdict import rehearsal
        from puzzlekit._lab.workers.background import Task, background

        line = history.seed, history.setup, history.spelt(history.line), history.cursor
        task = Task(rehearsal, game, *line, urgent=True, patience=REHEARSAL_SECONDS)
        background().send(task)
        try:
            task.finished.wait(_LONGEST_REHEARSAL_SECONDS)
        finally:
            background().cancel(task)
        return task.fault

    def close(self) -> None:
        self._question = None
        self._pause.cancel()
        self._job.close()
        self._earlier_job.close()
        self._check_job.close()


def _akin(a: Game[Any], b: Game[Any]) -> bool:
    """Whether one is a variant of the other, or both are variants of one game, or it was written anew."""
    first, second = (
        {cls.__name__ for cls in type(game).__mro__ if cls not in Game.__mro__} for game in (a, b)
    )
    return bool(first & second)


def _blank(verdict: "Findings | None") -> "Findings | None":
    """The same bots with no games, which keep the chart's place until the earlier verdict is known."""
    if verdict is None or not verdict.tallies:
        return None
    return type(verdict)(
        tallies=tuple(type(tally)(tally.bot) for tally in verdict.tallies), fresh=verdict.fresh
    )


def _when(earlier: _Earlier) -> str:
    if earlier.cause == "change":
        return "Before the change"
    return f"After move {earlier.question.at}" if earlier.question.at else "At the start"


def _telling(verdict: "Findings") -> bool:
    """Whether enough is known to be worth comparing with. A slider's drag leaves many verdicts unfinished."""
    settled = verdict.status != "unknown"
    return verdict.done or settled or any(len(tally.scores) >= 20 for tally in verdict.tallies)
