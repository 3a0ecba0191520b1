"""A host lets go of the games that are over, and of the tables that have closed."""

import gc
from typing import NamedTuple

import puzzlekit as pk
from tests.table.guest import seated, until


class Step(NamedTuple):
    count: int
    seed: int


class Walk(pk.Game):
    def start(self, seed):
        return Step(0, seed)

    def moves(self, state):
        return ["on"]

    def apply(self, state, move):
        return state._replace(count=state.count + 1)

    def outcome(self, state):
        return None

    def scene(self, state):
        return pk.Scene(1, 1, f"{state.count} steps")


def alive(kind):
    gc.collect()
    return sum(type(each) is kind for each in gc.get_objects())


def test_a_table_holds_no_more_after_many_games_than_after_two():
    def play(games):
        for _ in range(games):
            ann.send("timeline", "deal").type("on, on, on")
        return ann.sync().at, alive(Walk), alive(Step)

    with pk.host(Walk) as table:
        (ann,) = seated(table, "Ann")
        assert play(2) == play(6)
    del table
    until(lambda: not alive(Walk))
