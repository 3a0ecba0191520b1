"""A pane's background work: in the worker process or, failing that, in short turns between clicks."""

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.faults import Fault
from puzzlekit._lab.steps import Job, take_turn

from . import timers
from .session import Session
from .timers import Delayed

if TYPE_CHECKING:
    from puzzlekit._lab.workers.background import Task

_TURN_SECONDS = 0.008
#: Between two turns, so that clicks and cells get in.
_BREATH_SECONDS = 0.004


class BackgroundJob:
    """Runs one job at a time. `deliver(value, fault, finished)` is called with the session held.

    Nothing of a job is delivered once it has been cancelled or replaced.
    """

    def __init__(self, session: Session, deliver: Callable[[Any, Fault | None, bool], None]) -> None:
        self._session = session
        self._deliver = deliver
        self._task: Task | None = None
        self._steps: Generator[Any, None, Any] | None = None
        self._copy: tuple[Game[Any], Game[Any]] | None = None
        # The worker's thread must never wait for the session: whoever holds it may be waiting for a task.
        self._collector = Delayed(0, self._collect)
        self._next_turn = Delayed(_BREATH_SECONDS, self._turn)

    @property
    def busy(self) -> bool:
        return self._task is not None or self._steps is not None

    def start(self, job: Job, *arguments: Any, urgent: bool = False, game: Game[Any] | None = None) -> None:
        """The job is given `game`, by default the one on the board, and then the arguments."""
        self.cancel()
        game = self._session.play.game if game is None else game
        if not timers.HAS_THREADS:
            # Nor are there processes, or on a page the library that sends rules to one.
            self._run_here(job, game, arguments)
            return
        from puzzlekit._lab.workers.background import Task, background

        self._task = Task(job, game, *arguments, notify=self._collector.start, urgent=urgent)
        background().send(self._task)

    def cancel(self) -> None:
        task, self._task, self._steps = self._task, None, None
        self._next_turn.cancel()
        if task:
            from puzzlekit._lab.workers.background import background

            background().cancel(task)

    def close(self) -> None:
        self.cancel()
        self._collector.cancel()
        self._copy = None

    def _collect(self) -> None:
        with self._session.lock:
            if task := self._task:
                finished = task.finished.is_set()
                if task.stranded:
                    self._task = None
                    self._run_here(task.job, task.game, task.arguments)
                else:
                    self._hand_over(task.value, task.fault, finished)

    def _hand_over(self, value: Any, fault: Fault | None, finished: bool) -> None:
        if finished:
            self._task = self._steps = None
        if finished or value is not None:
            with self._session.attempt():
                self._deliver(value, fault, finished)

    def _run_here(self, job: Job, game: Game[Any], arguments: tuple[Any, ...]) -> None:
        # Its own copy, since a click may be filling the board's tables on another thread.
        if self._copy is None or self._copy[0] is not game:
            self._copy = game, game.replace()
        self._steps = job(self._copy[1], *arguments)
        self._next_turn.start()

    def _turn(self) -> None:
        if (steps := self._steps) is None:
            return
        value, fault, finished = None, None, True
        try:
            with self._session.guard():
                value, finished = take_turn(steps, _TURN_SECONDS)
        except (Exception, SystemExit) as error:
            fault = Fault.of(error)
        with self._session.lock:
            if steps is self._steps:
                if not finished:
                    self._next_turn.start()
                self._hand_over(value, fault, finished)
