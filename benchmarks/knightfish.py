"""Random playouts of Knightfish, scoring included, beside OpenSpiel's Python tic-tac-toe."""

import time
from collections.abc import Callable, Iterator
from random import Random
from statistics import median

import open_spiel.python.games  # noqa: F401  (registers python_tic_tac_toe)
import pyspiel

import puzzlekit as pk

from . import Ratio

ROUNDS, SECONDS = 9, 0.3

#: Plays one game to its end, and returns how many moves the player made.
Playout = Callable[[Random], int]


def knightfish(difficulty: str) -> Playout:
    game = pk.Knightfish(difficulty=difficulty)

    def playout(rng: Random) -> int:
        state, made = game.start(rng.getrandbits(48)), 0
        while moves := game.moves(state):
            state = game.apply(state, rng.choice(moves))
            made += 1
        return made

    return playout


def tic_tac_toe() -> Playout:
    game = pyspiel.load_game("python_tic_tac_toe")

    def playout(rng: Random) -> int:
        state, made = game.new_initial_state(), 0
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            made += 1
        return made

    return playout


def speed(playout: Playout, rng: Random) -> float:
    made, began = 0, time.process_time()
    while (spent := time.process_time() - began) < SECONDS:
        made += playout(rng)
    return made / spent


def measure() -> Iterator[Ratio]:
    playouts = {"easy": knightfish("easy"), "hard": knightfish("hard"), "peer": tic_tac_toe()}
    rng = Random(0)
    # Taken in turns, so that a busy spell slows all alike. Nothing is remembered at first.
    rounds = [{name: speed(playout, rng) for name, playout in playouts.items()} for _ in range(ROUNDS)]
    for level, floor in (("easy", 3), ("hard", None)):
        ours, theirs = (median(speeds[name] for speeds in rounds) for name in (level, "peer"))
        yield Ratio(
            f"Knightfish ({level}) moves a second / OpenSpiel python_tic_tac_toe",
            median(speeds[level] / speeds["peer"] for speeds in rounds),
            f"{ours:,.0f} and {theirs:,.0f} moves a second",
            at_least=floor,
        )
