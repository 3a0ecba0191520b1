"""The game and the solver against a second, plain reading of the rules."""

from collections import deque

import pytest
from hypothesis import assume, given, settings

import puzzlekit as pk
from tests.games.giants_chase import oracle
from tests.games.giants_chase.oracle import Oracle
from tests.games.giants_chase.support import ESCAPE, parameters


@pytest.mark.parametrize(
    ("reading", "shortest", "count"),
    [({}, 8, 1), ({"may_stay": True}, 9, 19), ({"exact_reach": True}, 7, 12)],
)
def test_each_reading_of_level_one(reading, shortest, count):
    game = pk.GiantsChase(**reading)
    found = pk.solve(game, count=True)
    assert (len(found.moves), found.count) == Oracle(**game.params).search()[:2] == (shortest, count)


def test_the_one_escape_from_level_one():
    assert pk.solve(pk.GiantsChase()).moves == ESCAPE.split()


@given(parameters())
@settings(max_examples=70, derandomize=True, deadline=None)
def test_every_turn_near_the_start_agrees(params):
    game = pk.GiantsChase(**params)
    plain = Oracle(**game.params)
    assume(not game.outcome(game.start()))
    queue, seen = deque([(game.start(), plain.start)]), set()
    while queue and len(seen) < 40:
        state, position = queue.popleft()
        seen.add(position)
        turns, ours = list(plain.turns(*position)), dict(game.successors(state))
        assert game.moves(state) == list(ours) == [step for step, _, _ in turns]
        for step, following, outcome in turns:
            assert game.apply(state, step) == ours[step]
            assert (game.facts(ours[step]), game.outcome(ours[step])) == (oracle.facts(*following), outcome)
            if not outcome and following not in seen:
                queue.append((ours[step], following))


@given(parameters(largest=5, most_giants=3))
@settings(max_examples=80, derandomize=True, deadline=None)
def test_the_solver_agrees_on_length_and_count(params):
    game = pk.GiantsChase(**params)
    shortest, count, _ = Oracle(**game.params).search()
    found = pk.solve(game, count=True)
    assert (found.status, found.shortest, found.count) == (
        "solved" if count else "unsolvable",
        shortest,
        count,
    )
    assert shortest is None or game.estimate(game.start()) <= shortest


def test_a_proof_of_no_escape_visits_half_of_the_oracles_positions():
    class Sealed(pk.GiantsChase):
        def outcome_on_goal(self, giants, player):
            return "lost"

    game = Sealed(room=". . . . G\n. . . + .\n. . x . .\n. . . . .\n@ . . . .")
    proof = pk.solve(game)
    positions = Oracle(**game.params).search(sealed=True)[2]
    assert proof.status == "unsolvable"
    assert 300 < positions / 2 <= proof.states < positions * 0.6
