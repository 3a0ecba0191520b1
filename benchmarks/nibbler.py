"""Nibbler: deduction beside CP-SAT, a reset's click to paint, and the expert's strength."""

import time
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import puzzlekit as pk
from puzzlekit.nibbler import grids
from puzzlekit.nibbler.signs import CENTRES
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
    """In the kernel: place right fruit until the next would reset the board, and say where to click."""
    game, state, rng, moves = bench.game, bench.state, Random(turn), []
    while True:
        board = state.boards[0]
        cell = rng.choice([cell for cell, held in enumerate(board.cells) if held == "."])
        move = f"place {oracle.CELLS[cell]} {board.solution[cell]}"
        if any(event.kind == "reset" for event in game.events(state, move)):
            break
        moves.append(move)
        state = game.apply(state, move)
    with bench._session.change():
        if moves:
            bench.move(moves)
        bench._session.controller.note(1, pk.Note(tool=board.solution[cell]))
    return CENTRES[oracle.CELLS[cell]]


def reset(clicks: int = 30) -> Ratio:
    with Lab() as lab:
        notebook = lab.open()
        board = notebook.play("pk.Nibbler(crackers=99), seed=0")
        notebook.value("from benchmarks.nibbler import set_up_a_reset")
        timing = click_to_paint(
            board, lambda turn: notebook.value(f"set_up_a_reset(bench, {turn})"), count=clicks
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
