"""Every call and button on a small and a large input: the growth in time, over the growth in input.

Work that is in proportion to the input gives 1, and work that should not depend on it far less. Times are
processor time, the workers' included.
"""

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import chdir, suppress
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import psutil

from puzzlekit._lab.measuring.table import TABLE

from . import Ratio, _buttons, _calls

#: Quadratic work gives the growth in input, which is never under 4.
AT_MOST = 2
#: A quicker call counts as this long, since a worker's clock ticks no finer.
LEAST_SECONDS = 0.01

Script = Callable[[_calls.Timer, int], None]
SCRIPTS: tuple[tuple[Script, str, int, int], ...] = (
    (_calls.packs, "levels", 15, 150),
    (_calls.boards, "squares", 20 * 20, 60 * 60),
    (_calls.plays, "moves", 400, 4000),
    (_calls.studies, "testers", 20, 200),
    (_calls.rule_sets, "variants", 3, 12),
    (_calls.bots, "games", 200, 2000),
    (_buttons.packs, "levels", 100, 1000),
    (_buttons.boards, "squares", 20 * 20, 60 * 60),
    (_buttons.plays, "moves", 400, 4000),
    (_buttons.evenings, "earlier plays", 10, 100),
    (_buttons.tables, "moves at a table", 200, 2000),
)


def _in_workers() -> float:
    seconds = 0.0
    for worker in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(worker.cpu_times()[:2])
    return seconds


def timings(script: Script, size: int) -> dict[str, float]:
    found = {}

    def time(name: str, call: Callable[[], Any]) -> Any:
        # Or one call would pay for sweeping up after all those before it.
        gc.freeze()
        workers, began = _in_workers(), process_time()
        result = call()
        found[name] = process_time() - began + max(0, _in_workers() - workers)
        return result

    TABLE.clear()
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ["PUZZLEKIT_HOME"] = folder
        script(time, size)
    return found


def measure() -> Iterator[Ratio]:
    for script, unit, small, large in SCRIPTS:
        # The first run pays for imports. It is of another size, so that it warms no cache for the next.
        first, few, many = (timings(script, size) for size in (small - small // 4, small, large))
        place = "cell" if script.__module__ == _calls.__name__ else "button"
        for name, seconds in many.items():
            yield Ratio(
                f"{place}, {large:,} {unit} / {small:,}: {name}",
                seconds / max(few[name], LEAST_SECONDS) * small / large,
                f"{seconds:.3f} s and {few[name]:.3f} s; the first call took {first[name]:.3f} s",
                at_most=AT_MOST,
            )
