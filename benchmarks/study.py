"""Studying a thousand testers' plays, beside a hundred."""

from collections.abc import Iterator
from time import process_time

import puzzlekit as pk

from . import Ratio
from ._inputs import testers

ROUNDS = 3


def seconds(codes: list[str]) -> float:
    began = process_time()
    found = pk.study(codes)
    found.places()
    assert len(found.players) == len(codes)
    return process_time() - began


def measure() -> Iterator[Ratio]:
    codes = list(testers(pk.GiantsChase(), 1000, 3))
    few, many = map(min, zip(*((seconds(codes[:100]), seconds(codes)) for _ in range(ROUNDS)), strict=True))
    yield Ratio(
        "study, 1,000 plays / 100: Giants' Chase", many / few, f"{many:.2f} vs {few:.2f} s", at_most=11
    )
