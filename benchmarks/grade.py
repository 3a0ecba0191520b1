"""Grading a pack on two workers, beside one."""

from collections.abc import Iterator
from time import perf_counter

import joblib

import puzzlekit as pk
from puzzlekit._lab.measuring.table import TABLE

from . import Ratio

ROUNDS = 3


def seconds(jobs: int) -> float:
    TABLE.clear()
    began = perf_counter()
    pk.grade(pk.GiantsChase(), jobs=jobs)
    return perf_counter() - began


def measure() -> Iterator[Ratio]:
    # The first call of each also pays for imports, and for starting the workers.
    first = [seconds(jobs) for jobs in (1, 2)]
    one, two = map(min, zip(*((seconds(1), seconds(2)) for _ in range(ROUNDS)), strict=True))
    detail = (
        f"{two:.2f} vs {one:.2f} s on {joblib.cpu_count()} cores; the first calls took "
        f"{first[1]:.2f} and {first[0]:.2f} s"
    )
    yield Ratio("grade, two workers / one: Giants' Chase", one / two, detail, at_least=1.7)
