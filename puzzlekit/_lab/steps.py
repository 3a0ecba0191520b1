"""Work that can be put down and picked up: a generator, which yields what it knows and returns its answer."""

import sys
from collections.abc import Callable, Generator, Iterator
from time import perf_counter, process_time
from typing import Any, Generic, TypeAlias, TypeVar

from puzzlekit._core.contract.tables import unchanging

T = TypeVar("T")
#: Work for a play in progress. It takes a game first, and yields None to give way or anything else as news.
Job: TypeAlias = Callable[..., Generator[Any, None, Any]]

_SLICE_SECONDS = 0.003
# A browser keeps no processor time.
_time_used = perf_counter if sys.platform == "emscripten" else process_time


class Work(Generic[T]):
    """`latest` is the last thing that the steps yielded or, once they are `done`, their answer.

    Iterating gives what they yield, and a loop that is left early loses nothing.
    """

    def __init__(self, steps: Generator[Any, None, T], latest: Any = None) -> None:
        self._steps = steps
        self.latest: T = latest
        self.done = False
        #: The processor time that `advance` has taken.
        self.seconds = 0.0

    def __iter__(self) -> Iterator[T]:
        while not self.done:
            try:
                self.latest = next(self._steps)
            except StopIteration as stop:
                self.latest, self.done = stop.value, True
            else:
                yield self.latest

    def finish(self) -> T:
        with unchanging():
            for _ in self:
                pass
        return self.latest

    def advance(self) -> None:
        """Go on for a few milliseconds."""
        began, due = _time_used(), perf_counter() + _SLICE_SECONDS
        with unchanging():
            for _ in self:
                if perf_counter() >= due:
                    break
        self.seconds += _time_used() - began

    def until(self, seconds: float) -> Generator[None, None, T]:
        """Go on, with pauses, until it is done or has had that much processor time in all."""
        while not self.done and self.seconds < seconds:
            self.advance()
            yield None
        return self.latest


def finish(steps: Generator[Any, None, T]) -> T:
    return Work(steps).finish()


def take_turn(
    steps: Generator[Any, None, Any], seconds: float, hurried: Callable[[], bool] = bool
) -> tuple[Any, bool]:
    """Run a job until it has news or its turn is over. Gives that, or its answer, and whether it ended."""
    work, due = Work(steps), perf_counter() + seconds
    for news in work:
        if news is not None or perf_counter() > due or hurried():
            break
    return work.latest, work.done


def amended(steps: Generator[T, None, T], amend: Callable[[T], T]) -> Generator[T, None, T]:
    yield from map(amend, work := Work(steps))
    return amend(work.latest)
