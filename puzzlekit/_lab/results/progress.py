"""A progress bar that appears only for long work, and leaves nothing behind."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from html import escape
from time import perf_counter
from typing import Any

from tqdm.std import tqdm

from puzzlekit._core.text import count

#: Seconds of work before a bar is shown, and then between two drawings of it.
DELAY = 0.6
INTERVAL = 0.25
_HOUR = 3600


class Progress(tqdm):  # type: ignore[misc]
    """tqdm's bar, in our words. The work may change `total`, and the label `desc`, as it learns more.

    In a notebook it is plain HTML, since a widget would leave "model not found" in the saved file. Only
    work that a widget began, as under `interact`, gets a widget: HTML that is shown there can never change.
    """

    # tqdm's own monitor is a thread, and its own lock a semaphore. Pyodide has neither.
    monitor_interval = 0
    _lock = threading.RLock()

    def __init__(self, label: str, total: int, unit: str, advice: str = "") -> None:
        """`advice` says how to wait less, and is given once the work looks like taking hours."""
        self._advice = advice
        ipython = sys.modules.get("IPython")
        self._in_notebook = hasattr(ipython and ipython.get_ipython(), "kernel")
        self._in_terminal = not self._in_notebook and bool(sys.stderr and sys.stderr.isatty())
        self._in_callback = self._in_notebook and _called_by_widget()
        self._output: Any = None
        self._picture, self._drawn_until = "", 0.0
        self._warned, self._over = False, threading.Event()
        timing = {"delay": DELAY, "mininterval": INTERVAL, "miniters": 0, "smoothing": 0}
        # With `gui`, tqdm itself writes nothing.
        super().__init__(desc=label, total=total, unit=unit, leave=False, gui=not self._in_terminal, **timing)
        # The kernel knows from the context which cell an output belongs to.
        self._ticker = threading.Thread(target=copy_context().run, args=(self._tick,), daemon=True)
        with suppress(RuntimeError):
            self._ticker.start()

    def _tick(self) -> None:
        """tqdm draws only when it is updated, and one piece of work may take long."""
        while not self._over.wait(INTERVAL):
            self.update(0)

    def update(self, n: int = 1) -> None:
        with self._lock:
            super().update(n)

    def show(self, picture: Callable[[], str]) -> None:
        """Put HTML under the bar, in a notebook. It is made only so often that the work hardly notices."""
        began = perf_counter()
        if self._in_notebook and began >= self._drawn_until:
            self._picture = picture()
            self._drawn_until = began + max(INTERVAL, 20 * (perf_counter() - began))

    def __exit__(self, *error: object) -> None:
        self._over.set()
        if self._ticker.is_alive():
            self._ticker.join()
        self.close()
        if self._output and self._in_callback:
            self._output.close()
        elif self._output:
            self._output.update({"text/plain": ""}, raw=True)

    def display(self, msg: str | None = None, pos: int | None = None) -> Any:
        if self._in_terminal:
            return super().display(msg, pos)
        if self._over.is_set():
            return None
        words, left = self._words()
        if self._in_notebook:
            bar = f'<progress value="{self.n}" max="{self.total}"></progress>'
            html = f"{bar} {escape(words)} Interrupt the kernel to keep what is done.{self._picture}"
            self._draw(words, html)
        elif self.n and left >= _HOUR and not self._warned and sys.stderr:
            self._warned = True
            print(f"{words} Interrupt it to keep what is done.", file=sys.stderr, flush=True)
        return None

    def _draw(self, words: str, html: str) -> None:
        from IPython.display import DisplayHandle

        handle: Any = DisplayHandle()  # type: ignore[no-untyped-call]
        if not self._in_callback:
            show = self._output.update if self._output else handle.display
            self._output = self._output or handle
            show({"text/plain": words, "text/html": html}, raw=True)
        elif self._output:
            self._output.value = html
        else:
            # While a button's callback runs, JupyterLab updates no output but a widget.
            from ipywidgets import HTML

            self._output = HTML(html)
            handle.display(self._output)

    def _words(self) -> tuple[str, float]:
        """How far the work is, and the seconds that are left at this pace."""
        spent = self.format_dict["elapsed"]
        left = spent * max(self.total - self.n, 0) / max(self.n, 1)
        words = f"{self.desc}: {self.n:,} of {count(self.total, self.unit)} in {_spoken(spent)}"
        if not self.n:
            slow = f" If all are as slow as the first, this will take over {_spoken(left)}."
            return f"{words}.{slow if left >= 2 * _HOUR else ''}", left
        if spent < 5 * DELAY:
            # The first seconds may have gone on starting workers, and would raise a false alarm.
            return f"{words}.", 0
        if left >= _HOUR:
            return f"{words}. At this pace it could take {_spoken(left)}. {self._advice}".strip(), left
        return f"{words}, {_spoken(left)} left.", left


def _called_by_widget() -> bool:
    # Not every kernel says which message it is answering.
    with suppress(AttributeError, KeyError, TypeError):
        message = sys.modules["IPython"].get_ipython().kernel.get_parent()
        return "ipywidgets" in sys.modules and message["header"]["msg_type"] == "comm_msg"
    return False


def _spoken(seconds: float) -> str:
    """
    >>> _spoken(0.7), _spoken(100), _spoken(20_000)
    ('1 second', '100 seconds', '6 hours')
    """
    for unit, length in (("day", 24 * _HOUR), ("hour", _HOUR), ("minute", 60)):
        if seconds >= 2 * length:
            return count(round(seconds / length), unit)
    return count(max(round(seconds), 1), "second")
