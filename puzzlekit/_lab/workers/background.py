"""Work for a play in progress, done in turns by one loky worker that all workbenches share.

The worker keeps a task between its turns. If it is lost, the tasks begin again in a new one.
"""

import itertools
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from contextlib import suppress
from functools import cache
from multiprocessing import Pipe
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.faults import Fault
from puzzlekit._lab import files_read
from puzzlekit._lab.steps import Job
from puzzlekit._sending.parcels import Unsendable, pack

from . import worker
from .processes import SAFE_PATH, starting_workers
from .worker import Order, Turn

#: A turn that holds up something more wanted for this long costs more than starting again.
_IN_THE_WAY_SECONDS = 2.0
_MOST_FALSE_STARTS = 2
_numbers = itertools.count()


class Task:
    """One job. `notify` is called, on any thread, whenever `value`, `fault` or `stranded` changes.

    `stranded` means that no other process can run it. `patience` is how many seconds one step of it may take.
    """

    def __init__(
        self,
        job: Job,
        game: Game[Any],
        *arguments: Any,
        notify: Callable[[], object] = lambda: None,
        urgent: bool = False,
        patience: float = 15.0,
    ) -> None:
        self.job, self.game, self.arguments = job, game, arguments
        self.notify, self.urgent, self.patience = notify, urgent, patience
        self.number = next(_numbers)
        self.value: Any = None
        self.fault: Fault | None = None
        self.stranded = self.suspect = False
        self.finished = threading.Event()

    def report(self, turn: Turn) -> None:
        files_read.adopt(turn.files or {})
        if turn.error:
            self.fault = Fault.at(turn.error, [traceback.FrameSummary(*frame) for frame in turn.stack])
        if turn.finished or turn.value is not None:
            self.value, self.stranded = turn.value, turn.stranded
            if turn.finished:
                self.finished.set()
            self.notify()


class _Worker:
    """A process that is ready, the line that hurries it, and the numbers of the tasks that it holds."""

    def __init__(self) -> None:
        from joblib.externals.loky import ProcessPoolExecutor

        theirs, self.line = Pipe(duplex=False)
        with theirs, starting_workers():
            self.executor = ProcessPoolExecutor(
                1, initializer=worker.settle_in, initargs=(theirs,), env={SAFE_PATH: "1"}
            )
            ready = self.executor.submit(worker.keep_only, ())
        ready.result()
        self.holds: set[int] = set()


class Background:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        #: The first has the next turn, unless another is urgent.
        self.tasks: dict[Task, Order] = {}
        self._worker: _Worker | None = None
        self._thread: threading.Thread | None = None
        self._false_starts = 0

    def send(self, task: Task) -> None:
        try:
            # Packed afresh each time, since a rule may read a variable that a cell has changed.
            game = pack(task.game)
            order = Order(game.data, pack((task.job, task.arguments), game.classes).data)
        except Unsendable:
            task.report(Turn(stranded=True))
            return
        with self._changed:
            # The newest question is the one that somebody is looking at.
            self.tasks = {task: order, **self.tasks}
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="puzzlekit background", daemon=True)
                self._thread.start()
            self._hurry()

    def cancel(self, task: Task) -> None:
        with self._changed:
            if self.tasks.pop(task, None):
                self._hurry()

    def stop(self) -> None:
        """Drop all tasks and end the process."""
        with self._changed:
            self.tasks.clear()
        self._dismiss()

    def _hurry(self) -> None:
        self._changed.notify()
        if self._worker:
            with suppress(OSError):
                self._worker.line.send_bytes(b"hurry")

    def _dismiss(self) -> None:
        with self._changed:
            dismissed, self._worker = self._worker, None
        if dismissed:
            dismissed.executor.shutdown(kill_workers=True)
            dismissed.line.close()

    def _serve(self) -> None:
        while threading.main_thread().is_alive():
            with self._changed:
                self._changed.wait_for(lambda: self.tasks)
            try:
                self._next_turn()
            except Exception:
                # The process could not start, or was lost between two turns, so no task is to blame.
                self._false_starts += 1
                self._dismiss()

    def _next_turn(self) -> None:
        if self._worker is None and self._false_starts < _MOST_FALSE_STARTS:
            self._worker = _Worker()
        with self._changed:
            if not self.tasks:
                return
            task = min(self.tasks, key=lambda each: not each.urgent)
            order = self.tasks[task] = self.tasks.pop(task)
            wanted = {each.number for each in self.tasks}
        turn = self._turn(self._worker, task, order, wanted) if self._worker else Turn(stranded=True)
        with self._changed:
            if task in self.tasks:
                if turn.finished:
                    del self.tasks[task]
                task.report(turn)
        if self._worker and not self.tasks:
            self._worker.executor.submit(worker.keep_only, ())

    def _turn(self, there: _Worker, task: Task, order: Order, wanted: set[int]) -> Turn:
        began, unsent = time.monotonic(), None if task.number in there.holds else order
        there.holds = there.holds & wanted | {task.number}
        future = there.executor.submit(
            worker.turn, task.number, unsent, wanted, task.patience, worker.GRACE_SECONDS
        )
        self._false_starts = 0
        while not wait([future], _IN_THE_WAY_SECONDS).done:
            with self._changed:
                in_the_way = task not in self.tasks or any(each.urgent > task.urgent for each in self.tasks)
            if in_the_way:
                self._dismiss()
                return Turn(finished=False)
        try:
            return future.result()  # type: ignore[no-any-return]
        except BrokenExecutor:
            late = time.monotonic() - began > task.patience + worker.GRACE_SECONDS
            self._dismiss()
            if not late and not task.suspect:
                # Something else may have ended the process, so a task is blamed only the second time.
                task.suspect = True
                return Turn(finished=False)
            cause = "never came back, and was stopped" if late else "crashed Python"
            return Turn(error=f"A rule {cause}, in the verdict's own process.")
        except Exception:
            # What it found could not be sent back.
            return Turn(stranded=True)


@cache
def background() -> Background:
    return Background()
