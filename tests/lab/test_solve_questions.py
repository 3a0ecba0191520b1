"""What else `solve` can be asked: with or without an idea, who wins, and any win in bounded time."""

import math
from functools import cache
from itertools import count, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlekit as pk
from puzzlekit._core.playing.play import replay
from puzzlekit._lab.live.verdict import verdict
from puzzlekit._lab.solver import waiting
from puzzlekit._lab.steps import finish
from tests.lab.classics import Heaps, TicTacToe
from tests.lab.toys import Climb, Doors, Duel, GuidedWalk, Nim, Walk

NODES = 6
often = settings(derandomize=True, deadline=None, max_examples=80, database=None)
graphs = st.lists(
    st.lists(st.integers(-2, NODES - 1), min_size=3, max_size=3), min_size=NODES, max_size=NODES
)


class Bells(Walk):
    """Leaving node 2 rings a bell. Nodes 1 and 2 share a key, as the same moves win from both."""

    def search_key(self, state):
        return 1 if state == 2 else state

    def apply(self, state, move):
        if state == 2:
            self.tell("bell")
        return super().apply(state, move)


def blow_up(game):
    game.tell("bomb", lambda: 1 / 0)


class Mined(Walk):
    """Walk along a corridor, or bomb a way through. The short way leads over a mine."""

    def moves(self, state):
        return ["bomb N", "short", "long"] if state == 0 else ["on"]

    def apply(self, state, move):
        if state == 3000:
            blow_up(self)
        ahead = {"bomb N": -1, "short": 1, "long": 10_000}.get(move, state + 1)
        return -1 if ahead in (3001, 13_500) else ahead


@often
@given(graphs)
def test_using_and_without_agree_with_brute_force(edges):
    layer, lengths = {(0, False)}, []
    for length in range(1, 2 * NODES + 1):
        steps = product(layer, (0, 1))
        layer = {(edges[node][move], used or move == 1) for (node, used), move in steps if node >= 0}
        lengths += [length] * ((-1, True) in layer)
    game, shortest = Walk(edges=edges), min(lengths, default=None)
    assert pk.solve(game, using="1", without="2").shortest == shortest
    assert pk.solve(game, using=lambda _, move: move == "1", without=["2"]).shortest == shortest
    some = pk.solve(game, using="1", without="2", shortest=False).moves
    assert ("1" in some, "2" in some) == (bool(shortest), False)


def test_a_key_that_forgets_what_an_event_needs_is_not_used():
    game = Bells(edges=[[1, 2], [-1], [-1]])
    assert pk.solve(game, using=" BELL ").moves == ["1", "0"]
    assert pk.solve(Bells(edges=[[2, 1], [-1], [-1]]), without="bell").moves == ["1", "0"]


def test_counting_sees_the_event_that_a_key_forgets():
    assert pk.solve(Bells(edges=[[1, 2], [-1], [-1]]), without="bell", count=True).count == 1


def test_a_key_still_ends_a_search_without_a_move():
    class Counted(Walk):
        def start(self):
            return 1

        def moves(self, state):
            return ["wait", "jump"]

        def apply(self, state, move):
            return state + 1 if move == "wait" else -1

        def search_key(self, state):
            return state > 0

    found = pk.solve(Counted(), without="jump", count=True, max_states=50)
    assert (found.status, found.count) == ("unsolvable", 0)


def test_a_word_that_is_a_move_and_an_event_means_both():
    assert pk.solve(Mined(), without="bomb").moves[0] == "long"
    assert pk.solve(Mined(), using="bomb").moves == ["bomb N"]
    assert pk.solve(Mined(), using="bomb", without="bomb N").moves[0] == "short"


@pytest.mark.parametrize(
    "ask",
    [
        lambda game: pk.solve(game, using="bells"),
        lambda game: pk.solve(game, without="bells"),
        lambda game: pk.solve(game, without="bells", shortest=False),
        lambda game: pk.explore(game, without="bells"),
        lambda game: pk.sweep(game, {"edges": [game.edges]}, without="bells", jobs=1),
        lambda game: pk.grade(game, using="bells", jobs=1).table["note"][0],
        lambda game: pk.grade(game, without="bells", jobs=1).table["note"][0],
    ],
)
def test_a_word_that_was_never_met_is_reported_with_the_answer(ask):
    answer = str(ask(Bells(edges=[[2], [-1], [-1]])))
    assert "No move that was tried matched 'bells'. Did you mean 'bell'?" in answer


def test_a_sweep_answers_for_a_level_that_lacks_the_move():
    swept = pk.sweep(Walk(), {"edges": [((-1,),), ((-2, -1),)]}, without="1", jobs=1)
    assert swept.table["status"].tolist() == ["solved", "unsolvable"]
    assert "matched" not in repr(swept)


def test_a_game_is_not_called_lost_where_an_estimate_hid_a_draw():
    class Drawn(GuidedWalk):
        keep_shortcuts = "estimate"

        def outcome(self, state):
            return "drawn" if state < 0 else None

    game = Drawn(edges=[[1], [-1]], guesses=[1, math.inf])
    assert (pk.solve(game).status, pk.solve(game).value, pk.explore(game).value) == (
        "unsolvable",
        None,
        "drawn",
    )


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"using": ""}, "event's kind"),
        ({"using": 3}, "event's kind"),
        ({"using": lambda move: True}, "two arguments"),
        ({"using": "bell", "without": "Bell"}, "both"),
        ({"seconds": 0}, "seconds"),
        ({"seconds": "3"}, "seconds"),
        ({"count": True, "shortest": False}, "count"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(asked, words):
    with pytest.raises(pk.ParameterError, match=words):
        pk.solve(Bells(), **asked)


def test_rivals_are_not_held_to_the_requirement():
    assert pk.solve(Nim(stones=5), without="take 3").status == "unsolvable"
    assert pk.solve(Duel(edges=[[1], [-2, -1]], owners=[1, 2]), without="1").status == "unsolvable"
    assert pk.solve(Duel(edges=[[-2, 1], [-1, -2]], owners=[1, 2]), without="1").status == "unsolvable"
    assert pk.solve(Duel(edges=[[-2, 1], [-1]], owners=[1, 2]), without="0").status == "solved"


@often
@given(graphs, st.lists(st.sampled_from([1, 2]), min_size=NODES, max_size=NODES), st.sampled_from([1, 2]))
def test_the_value_agrees_with_minimax(edges, owners, seat):
    @cache
    def worth(node, moves):
        if node < 0 or not moves:
            return 0 if node >= 0 else 1 if node == -seat else -1
        return (max if owners[node] == seat else min)(worth(to, moves - 1) for to in edges[node])

    assert (
        pk.solve(Duel(edges=edges, owners=owners), seat=seat).value
        == ("drawn", "won", "lost")[worth(0, NODES)]
    )


def test_who_wins_the_classics():
    drawn, lost = pk.solve(TicTacToe()), pk.solve(Heaps())
    assert (drawn.status, drawn.value, lost.status, lost.value) == (
        "unsolvable",
        "drawn",
        "unsolvable",
        "lost",
    )
    assert "a draw with best play" in repr(drawn)
    assert "seat 2 wins" in repr(lost)
    assert pk.solve(Heaps(), max_states=5).value is None
    told = finish(verdict(Nim(stones=8), Nim(stones=8).start(), False))
    assert (told.seat, told.value) == (2, "won")


def test_only_an_answer_that_depends_on_the_deal_names_it():
    assert "seed 3" in repr(pk.solve(Doors(), seed=3))
    assert "seed" not in repr(pk.solve(Climb(), seed=3))


@pytest.mark.parametrize("game", [pk.Knightfish(difficulty="easy"), pk.InkBombs(goal="campaign")])
@pytest.mark.release
def test_any_win_finishes_what_no_proof_can(game):
    found = pk.solve(game, seed=1, shortest=False)
    assert (found.status, found.value, found.shortest) == ("solved", "won", None)
    assert game.outcome(replay(game, found.state, found.moves)[0][-1]) == "won"
    assert "shortest" not in repr(found)


def test_any_win_follows_the_evaluation_where_there_is_no_expert():
    class Lock(Walk):
        def start(self):
            return ""

        def moves(self, state):
            return [] if self.outcome(state) else list("abc")

        def apply(self, state, move):
            return state + move

        def outcome(self, state):
            return None if len(state) < 40 else "won" if state == "b" * 40 else "lost"

        def evaluate(self, state, seat):
            return state.count("b")

    assert pk.solve(Lock(), shortest=False, max_states=5000).moves == ["b"] * 40
    assert pk.solve(Lock(), shortest=False, max_states=100).status == "unknown"


def test_time_runs_out(monkeypatch):
    monkeypatch.setattr(waiting, "perf_counter", count().__next__)
    assert "Its time (5 s) ran out" in repr(pk.solve(Climb(top=10**6), seconds=5))


def test_the_designers_own_questions():
    assert pk.solve(pk.GiantsChase(level=8), without="freeze").status == "unsolvable"
    assert pk.solve(pk.GiantsChase(level=8), using="freeze").shortest == 9
    assert pk.solve(pk.InkBombs(level=3), without="bomb").shortest == 9


def test_an_event_still_counts_when_apply_adds_to_the_move():
    class Free(pk.InkBombs):
        keep_shortcuts = "search_key", "estimate"

        def apply(self, state, move):
            return super().apply(state, move)._replace(bombs=state.bombs)

    found = pk.solve(Free(level=5), using="hole")
    assert found.moves == pk.solve(pk.InkBombs(level=5), using="hole").moves
