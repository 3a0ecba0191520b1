"""Nibbler: deduction beside CP-SAT, a reset's click to paint, and the expert's strength."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import puzzlekit as pk
from puzzlekit._games.nibbler import grids
from puzzlekit._games.nibbler.layout import centre
from tests.games.nibbler import oracle

from . import Ratio
from ._paint import Lab, click_to_paint

_BOARDS = 60
_GAMES = 30


def _timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def deduction() -> Ratio:
    """CP-SAT gets its tables for nothing, and on each board the quicker of two methods counts."""
    game, ours, theirs = pk.Nibbler(), 0.0, 0.0
    for state in map(game.start, range(_BOARDS)):
        board = game.facts(state)["boards"][0]
        tables = oracle.tables(board)
        grids.fitting.cache_clear()
        chances, seconds = _timed(game.chances, state)
        forced, by_refuting = _timed(oracle.forced, board, tables)
        _, by_listing = _timed(oracle.grids, board, tables)
        if forced != {cell: ps.index(1) + 1 for cell, ps in chances.items() if 1 in ps}:
            raise AssertionError(f"CP-SAT finds other forced cells on {board}.")
        ours, theirs = ours + seconds, theirs + min(by_refuting, by_listing)
    detail = f"{1000 * ours / _BOARDS:.2f} ms a board, CP-SAT {1000 * theirs / _BOARDS:.1f} ms"
    return Ratio("forced cells of a fresh Nibbler board, CP-SAT / ours", theirs / ours, detail, at_least=10)


def set_up_a_reset(bench: Any, turn: int) -> tuple[float, float]:
    """A new deal with nine fruits on it, and where to click for the tenth action. It runs in the kernel."""
    bench.seed = turn
    solution = "".join(bench.game.facts(bench.state)["boards"][0]["solution"])
    last = solution.index("1", 30)
    bench.move([f"place {oracle.CELLS[cell]} {solution[cell]}" for cell in range(0, 27, 3)])
    if "reset" not in [
        event.kind for event in bench.game.events(bench.state, f"place {oracle.CELLS[last]} 1")
    ]:
        raise AssertionError("That click would not reset the board.")
    return centre(oracle.CELLS[last])


def reset() -> Ratio:
    with Lab() as lab:
        notebook = lab.open()
        board = notebook.play("pk.Nibbler(), seed=0")
        notebook.value("from benchmarks.nibbler import set_up_a_reset")
        timing = click_to_paint(
            board, lambda turn: notebook.value(f"set_up_a_reset(bench, {turn})"), count=60
        )
    return timing.ratio("click to paint, a Nibbler reset / counter", at_most=2)


def strength() -> Iterator[Ratio]:
    crew = pk.NibblerCrew.preset("storyboard")
    for game, rival in ((pk.Nibbler(), "careful"), (crew, "loner")):
        expert, other = (
            pk.playtest(game, bot, _GAMES, jobs=1).games.score.mean() for bot in ("expert", rival)
        )
        name = f"{game.title}'s mean score, expert / {rival}"
        yield Ratio(name, expert / other, f"{expert:.0f} and {other:.0f} in {_GAMES} games", at_least=1)


def measure() -> Iterator[Ratio]:
    yield deduction()
    yield from strength()
    yield reset()
