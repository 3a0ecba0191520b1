"""`find_levels`: twelve different levels of Frost, from an empty room, within a minute."""

import time
from collections.abc import Iterator

import puzzlekit as pk
from tests.world.games import Frost

from . import Ratio

ROOM = "@......\n" + ".......\n" * 5 + "......E"


def measure() -> Iterator[Ratio]:
    began = time.perf_counter()
    pack = pk.find_levels(
        Frost(room=ROOM),
        12,
        place={"ice": (2, 12)},
        needs=["ice", "minotaur"],
        shortest=range(15, 40),
        seed=1,
    )
    took = time.perf_counter() - began
    lengths = [pk.solve(Frost(level_pack=pack, level=number + 1)).shortest for number in range(len(pack))]
    yield Ratio(
        "find_levels: 7x7 Frost levels that need ice and chaser, in a minute",
        sum(length is not None and length >= 15 for length in lengths),
        f"{took:.0f} s; shortest wins {lengths}",
        at_least=12,
    )
