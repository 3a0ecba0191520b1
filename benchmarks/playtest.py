"""The cost of `playtest`: beside a bare loop, on two workers, and as the games grow tenfold."""

import gc
import random
import tracemalloc
from collections.abc import Callable, Iterator
from time import perf_counter, process_time
from typing import Any

import joblib

import puzzlekit as pk

from . import Ratio

ROUNDS = 5
MAX_MOVES = 1000


def bare(game: pk.Game[Any], games: int) -> int:
    """Random games with nothing recorded. Returns how many moves were made."""
    choice, made = random.Random(0).choice, 0
    for seed in range(games):
        state = game.start(seed)
        for _ in range(MAX_MOVES):
            moves = game.moves(state)
            if not moves:
                break
            state = game.apply(state, choice(moves))
            made += 1
    return made


def bare_with_rows(game: pk.Game[Any], games: int) -> int:
    """The same, but asking the game for the least that a row needs."""
    choice, rows = random.Random(0).choice, []
    for seed in range(games):
        state, made = game.start(seed), 0
        while made < MAX_MOVES and (moves := game.moves(state)):
            state = game.apply(state, choice(moves))
            made += 1
        rows.append((made, game.outcome(state), game.score(state), game.ending(state), game.measures(state)))
    return sum(row[0] for row in rows)


def played(game: pk.Game[Any], games: int, jobs: int = 1) -> int:
    return int(pk.playtest(game, games=games, jobs=jobs).games["moves"].sum())


def speeds(
    *runs: Callable[[], int], rounds: int = ROUNDS, clock: Callable[[], float] = process_time
) -> list[float]:
    """The best moves a second of each run. They take turns, so that a busy spell falls on all of them."""
    best = [0.0] * len(runs)
    for _ in range(rounds):
        for index, run in enumerate(runs):
            began = clock()
            best[index] = max(best[index], run() / (clock() - began))
    return best


def games_in(game: pk.Game[Any], seconds: float) -> int:
    bare(game, 20)
    began = process_time()
    bare(game, 100)
    return round(100 * seconds / (process_time() - began))


def against_a_bare_loop(game: pk.Game[Any], loop: Callable[[pk.Game[Any], int], int] = bare) -> Ratio:
    games = games_in(game, 0.6)
    # A fresh copy for both, since a playtest builds the tables of its own snapshot.
    ours, peer = speeds(lambda: played(game, games), lambda: loop(game.replace(), games))
    detail = f"{ours:,.0f} vs {peer:,.0f} moves/s, {games:,} games"
    if loop is not bare:
        return Ratio(
            f"playtest, one worker / loop that keeps rows: {type(game).__name__}", ours / peer, detail
        )
    return Ratio(
        f"playtest, one worker / bare loop: {type(game).__name__}", ours / peer, detail, at_least=0.8
    )


def two_workers(game: pk.Game[Any]) -> Ratio:
    games = games_in(game, 4)
    began = perf_counter()
    played(game, 4, jobs=2)
    start = perf_counter() - began
    one, two = speeds(
        lambda: played(game, games), lambda: played(game, games, jobs=2), rounds=3, clock=perf_counter
    )
    detail = (
        f"{two:,.0f} vs {one:,.0f} moves/s on {joblib.cpu_count()} cores, after {start:.1f} s to start them"
    )
    return Ratio(f"playtest, two workers / one: {type(game).__name__}", two / one, detail, at_least=1.7)


def ten_times_the_games(game: pk.Game[Any]) -> Ratio:
    games = games_in(game, 0.4)
    few, many = speeds(lambda: played(game, games), lambda: played(game, 10 * games), rounds=3)
    detail = f"{few:,.0f} moves/s for {games:,} games, {many:,.0f} for {10 * games:,}"
    return Ratio("playtest time, ten times the games", 10 * few / many, detail, at_most=11)


def memory(game: pk.Game[Any], games: int = 10_000) -> Ratio:
    def peak_and_table(games: int) -> tuple[int, int]:
        gc.collect()
        tracemalloc.start()
        table = pk.playtest(game, games=games, jobs=1).games
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        # Not the deep size, which would count each shared word once for every row.
        return peak, int(table.memory_usage().sum())

    (peak, table), (larger_peak, larger_table) = peak_and_table(games), peak_and_table(10 * games)
    grown, rows = (larger_peak - peak) / (9 * games), (larger_table - table) / (9 * games)
    detail = f"{grown:.0f} vs {rows:.0f} bytes a game"
    return Ratio("playtest, growth of peak memory / of the table", grown / rows, detail, at_most=1.5)


def measure() -> Iterator[Ratio]:
    played(pk.GiantsChase(), 10)
    for game in (pk.GiantsChase(), pk.Knightfish(), pk.Nibbler(), pk.InkBombs()):
        yield against_a_bare_loop(game)
    # A random chase is over in about four moves, so its row costs as much as its moves.
    yield against_a_bare_loop(pk.GiantsChase(), bare_with_rows)
    yield two_workers(pk.Knightfish())
    yield ten_times_the_games(pk.Knightfish())
    # Not Giants' Chase, whose rules remember the positions they meet, so that its own tables grow too.
    yield memory(pk.Knightfish(size=3, strikes=1, symbols="1N"))
