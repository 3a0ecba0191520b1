"""Proving that a level has no escape, against a plain search over a direct transcription of the rules."""

import time
from collections.abc import Iterator

import puzzlekit as pk
from tests.games.giants_chase.oracle import Oracle

from . import Ratio

POSITIONS = 244_364


class Sealed(pk.GiantsChase):
    """Level 1 as a designer might spoil it in a cell. The positions are the same, and none is a win."""

    def outcome_on_goal(self, giants: object, player: object) -> str:
        return "lost"


def measure() -> Iterator[Ratio]:
    pk.solve(pk.GiantsChase(room="@G"))  # Loads the solver, which is no part of the proof.
    began = time.process_time()
    proof = pk.solve(Sealed())
    ours = time.process_time() - began
    began = time.process_time()
    shortest, _, positions = Oracle(**Sealed().params).search(sealed=True)
    plain = time.process_time() - began
    if (proof.status, proof.states, shortest, positions) != ("unsolvable", POSITIONS // 2, None, POSITIONS):
        raise AssertionError(f"The oracle saw {positions:,} positions, and the solver says: {proof}")
    yield Ratio(
        "Giants' Chase: proof of no escape from cold tables, times faster",
        plain / ours,
        f"plain search {plain:.1f} s for {positions:,} positions, pk.solve {ours:.2f} s for {proof.states:,}",
        at_least=6,
    )
