"""A table of variants, beside its cells solved one by one, and on two workers beside one."""

from collections.abc import Callable, Iterator
from functools import partial
from time import perf_counter, process_time

import joblib

import puzzlekit as pk
from puzzlekit._lab.measuring.table import TABLE

from . import Ratio

ROUNDS = 3
RULES = [pk.InkBombs(bombs=bombs) for bombs in (5, 4, 3, 2)]
LEVELS = [5, 6, 8, 12]


def afresh(work: Callable[[], object], clock: Callable[[], float]) -> float:
    TABLE.clear()
    began = clock()
    work()
    return clock() - began


def table(jobs: int = 1) -> object:
    return pk.variants(*RULES, levels=LEVELS, bot="solver", jobs=jobs)


def large_table(jobs: int) -> object:
    """Some seconds of work, since a small table is not worth a second worker."""
    return pk.variants(*(pk.GiantsChase(reach=reach) for reach in range(1, 7)), bot="solver", jobs=jobs)


def one_by_one() -> object:
    return [pk.solve(game.replace(level=level), seed=0) for game in RULES for level in LEVELS]


def measure() -> Iterator[Ratio]:
    # The first call also pays for imports, and for starting the workers.
    table(2)
    rounds = [(afresh(one_by_one, process_time), afresh(table, process_time)) for _ in range(ROUNDS)]
    cells, whole = map(min, zip(*rounds, strict=True))
    yield Ratio(
        "variants / its cells one by one", whole / cells, f"{whole:.2f} vs {cells:.2f} s", at_most=1.2
    )
    began = process_time()
    table()
    again = process_time() - began
    yield Ratio("variants, asked again / the first time", again / whole, f"{again:.3f} s")
    rounds = [[afresh(partial(large_table, jobs), perf_counter) for jobs in (1, 2)] for _ in range(2)]
    one, two = map(min, zip(*rounds, strict=True))
    detail = f"{two:.2f} vs {one:.2f} s on {joblib.cpu_count()} cores"
    yield Ratio("variants, two workers / one", one / two, detail, at_least=1.7)
