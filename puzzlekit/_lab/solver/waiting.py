"""Running a search for someone who waits: with a progress bar, a time limit, and a way to stop."""

import math
from time import perf_counter

from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._lab.steps import Work

from .graph import Finding, Search


def time_limit(seconds: float | None) -> float:
    if seconds is None:
        return math.inf
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds > 0:
        raise ParameterError(f"seconds is a number above 0, or None for no limit, not {brief(seconds)}.")
    return seconds


def wait_for(steps: Search, label: str, limit: int, seconds: float, advice: str) -> Finding:
    """The search's last word or, if it is stopped, its latest. `advice` says how to wait less."""
    # A page that only plays has no tqdm.
    from puzzlekit._lab.results.progress import Progress

    work, began = Work(steps, Finding()), perf_counter()
    try:
        with Progress(label, limit, "position", advice if seconds == math.inf else "") as bar:
            for found in work:
                if perf_counter() - began >= seconds:
                    break
                if found.at_most:
                    bar.desc = f"There is a win in {found.at_most}. {found.note} Looking for a shorter one"
                bar.update(min(found.states, limit) - bar.n)
        why = "" if work.done else f"Its time ({seconds:g} s) ran out."
    except KeyboardInterrupt:
        why = "It was interrupted."
    return work.latest._replace(note=f"{why} {work.latest.note}".strip())
