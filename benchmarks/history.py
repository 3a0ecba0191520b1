"""Work must grow no faster than the play: ten times the size may cost about ten times the time."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice, product
from typing import Any

import puzzlekit as pk
from puzzlekit._storage.saves.writing import save_bytes
from puzzlekit._widgets.saving import open_play
from puzzlekit._widgets.workbench import session_of

from . import Ratio, ink_bombs

#: Linear work gives 10, and quadratic work 100.
AT_MOST = 20


class Counting(pk.Game[int]):
    """Its rules cost next to nothing, which leaves the history's own work to be timed."""

    def start(self, seed: int) -> int:
        return 0

    def moves(self, state: int) -> list[str]:
        return list("0123456789")

    def apply(self, state: int, move: str) -> int:
        return state + int(move)

    def outcome(self, state: int) -> None:
        return None

    def scene(self, state: int) -> pk.Scene:
        return pk.Scene(1, 1)


def _seconds(work: Callable[[], Any]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def branches(size: int) -> float:
    def branch_out() -> None:
        for line in islice(product("0123456789", repeat=4), size):
            bench.restart()
            bench.move(line)

    with closing(pk.play(Counting())) as bench:
        return _seconds(branch_out)


def kept_lines(size: int) -> float:
    def keep_each() -> None:
        for number in range(size):
            bench.move(["1"])
            bench.keep(f"line {number}")

    with closing(pk.play(Counting())) as bench:
        return _seconds(keep_each)


def credited_moves(size: int) -> float:
    def play_save_and_load() -> None:
        session = session_of(bench)
        for _ in range(size):
            with session.change():
                session.controller.move("1")
        open_play(save_bytes(session.play).decode(), Counting)

    with closing(pk.play(Counting())) as bench:
        return _seconds(play_save_and_load)


def changed_rule(size: int) -> float:
    def change_and_undo() -> None:
        bench.game.kill_points += 1
        # The comparison of the old rules with the new starts by itself, and the undo has to wait for it.
        time.sleep(0.3)
        bench.undo()

    with closing(pk.play(ink_bombs.game(), seed=0)) as bench:
        bench.move([move for move, _ in islice(ink_bombs.winding(), size)])
        return _seconds(change_and_undo)


def measure() -> Iterator[Ratio]:
    # The first run pays for imports and tables.
    changed_rule(30)
    for name, timed, size in (
        ("branches", branches, 300),
        ("kept lines", kept_lines, 100),
        ("moves by hand, saved and loaded", credited_moves, 1000),
        ("Ink Bombs moves before a change of rule and an undo", changed_rule, 300),
    ):
        small, large = (
            min(times) for times in zip(*((timed(size), timed(10 * size)) for _ in range(2)), strict=True)
        )
        detail = f"{large:.2f} s and {small:.3f} s"
        yield Ratio(f"History: {10 * size:,} {name} / {size:,}", large / small, detail, at_most=AT_MOST)
