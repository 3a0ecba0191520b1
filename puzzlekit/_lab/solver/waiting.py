"""Running a search for someone who waits: with a progress bar, a time limit, and a way to stop."""

import math
import warnings
from time import perf_counter

from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._lab.steps import Work

from .graph import Finding, Search

_JUDGED_AFTER_SECONDS = 1.0
_LONG_SECONDS = 300
_HOUR = 3600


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

    work, began, judged = Work(steps, Finding()), perf_counter(), seconds < math.inf
    try:
        with Progress(label, limit, "position") as bar:
            for found in work:
                if (spent := perf_counter() - began) >= seconds:
                    break
                if not judged and spent > _JUDGED_AFTER_SECONDS and found.states:
                    judged, left = True, spent * limit / found.states
                    if left > _HOUR:
                        hours = f"Unless it finds an answer first, this will take {left / _HOUR:,.1f} hours."
                        warnings.warn(f"{hours} {advice}", stacklevel=3)
                    elif left > _LONG_SECONDS:
                        bar.desc = f"This may take {left / 60:.0f} minutes. {advice} {label}"
                if found.at_most:
                    bar.desc = f"There is a win in {found.at_most}. {found.note} Looking for a shorter one"
                bar.update(min(found.states, limit) - bar.n)
        why = "" if work.done else f"Its time ({seconds:g} s) ran out."
    except KeyboardInterrupt:
        why = "It was interrupted."
    return work.latest._replace(note=f"{why} {work.latest.note}".strip())
