"""Stops a rule that never returns: from another thread or, on Pyodide, where there is none, by monitoring."""

import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from types import CodeType
from typing import Any

from .faults import is_installed

_TICK_SECONDS = 0.1
#: After this many steps outside any block, a cell must be at work, and monitoring gets out of its way.
_IDLE_STEPS = 10_000

#: For each block that is running, its thread, its clock and its deadline.
_watched: dict[object, tuple[int, Callable[[], float], float]] = {}
_any_watched = threading.Event()


class RuleTimeout(Exception):
    def __init__(
        self, message: str = "A rule ran for too long and was stopped. Does it loop for ever?"
    ) -> None:
        super().__init__(message)


def watchdog(seconds: float, clock: Callable[[], float] = time.monotonic) -> AbstractContextManager[None]:
    """Raise RuleTimeout inside the block, at whichever line it has reached, if it takes too long."""
    if sys.platform not in ("emscripten", "wasi"):
        return _from_a_thread(seconds, clock)
    return monitor.watching(seconds) if (monitor := _monitor()) else nullcontext()


@contextmanager
def _from_a_thread(seconds: float, clock: Callable[[], float]) -> Iterator[None]:
    block = object()
    _watched[block] = threading.get_ident(), clock, clock() + seconds
    _start_watching()
    if not _any_watched.is_set():
        _any_watched.set()
    try:
        yield
    finally:
        _watched.pop(block, None)


@cache
def _start_watching() -> None:
    """One thread serves every block, since starting one for each would slow every click."""
    threading.Thread(target=_watch, name="puzzlekit watchdog", daemon=True).start()


def _watch() -> None:
    import ctypes

    while _any_watched.wait():
        time.sleep(_TICK_SECONDS)
        _any_watched.clear()
        for block, (thread, clock, deadline) in _watched.copy().items():
            _any_watched.set()
            due = clock() > deadline and not _is_finalising(thread)
            if due and _watched.pop(block, None) is not None:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(
                    ctypes.c_ulong(thread), ctypes.py_object(RuleTimeout)
                )


def _is_finalising(thread: int) -> bool:
    """The collector may run a `__del__` anywhere. An exception there is printed, and stops nothing."""
    top = sys._current_frames().get(thread)
    return top is not None and any(
        frame.f_code.co_name == "__del__" for frame, _ in traceback.walk_stack(top)
    )


class _Monitor:
    """Looks at the clock as the designer's own code calls and loops.

    Unlike tracing, it slows nothing else.
    """

    def __init__(self, monitoring: Any, tool: int) -> None:
        self._monitoring = monitoring
        self._deadline: float | None = None
        self._steps = 0
        #: Whether code has run outside any block, and so has been told to stop reporting.
        self._dozed = False
        monitoring.use_tool_id(tool, "puzzlekit")
        for event in (monitoring.events.PY_START, monitoring.events.JUMP):
            monitoring.register_callback(tool, event, self._step)
        monitoring.set_events(tool, monitoring.events.PY_START | monitoring.events.JUMP)

    def _step(self, code: CodeType, *where: int) -> Any:
        if is_installed(code.co_filename):
            return self._monitoring.DISABLE
        if self._deadline is None:
            self._steps += 1
            if self._steps < _IDLE_STEPS:
                return None
            self._dozed = True
            return self._monitoring.DISABLE
        if time.monotonic() > self._deadline:
            raise RuleTimeout
        return None

    @contextmanager
    def watching(self, seconds: float) -> Iterator[None]:
        if self._dozed:
            self._monitoring.restart_events()
        before, self._dozed, self._steps = self._deadline, False, 0
        self._deadline = min(time.monotonic() + seconds, before or float("inf"))
        try:
            yield
        finally:
            self._deadline = before


@cache
def _monitor() -> _Monitor | None:
    """Python has had `sys.monitoring` since 3.12. Its tools 3 and 4 are for anyone."""
    monitoring = getattr(sys, "monitoring", None)
    free = [tool for tool in (3, 4) if monitoring and monitoring.get_tool(tool) is None]
    return _Monitor(monitoring, free[0]) if free else None
