import math
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlekit as pk
from puzzlekit._core.playing.play import replay
from puzzlekit._lab.solver.solve import search
from tests.lab.toys import Climb, Doors, Duel, GuidedWalk, Nim, Walk

NODES = 9
often = settings(derandomize=True, deadline=None, max_examples=150, database=None)
graphs = st.lists(st.lists(st.integers(-2, NODES - 1), max_size=3), min_size=NODES, max_size=NODES)


def wins_of_length(edges, node, length):
    if node < 0 or not length:
        return int(node == -1 and not length)
    return sum(wins_of_length(edges, after, length - 1) for after in edges[node])


def distance(edges, node):
    reached = {node}
    for length in range(1, NODES + 1):
        reached = {after for each in reached if each >= 0 for after in edges[each]}
        if -1 in reached:
            return length
    return math.inf


def assert_exact(game, edges):
    found, shortest = pk.solve(game, count=True), distance(edges, 0)
    assert pk.solve(game).shortest == found.shortest
    if shortest == math.inf:
        assert (found.status, found.moves, found.shortest, found.count) == ("unsolvable", [], None, 0)
    else:
        assert (found.status, found.shortest) == ("solved", shortest)
        assert found.count == wins_of_length(edges, 0, shortest)
        assert replay(game, 0, found.moves)[0][-1] == -1


@often
@given(graphs)
def test_length_and_count_agree_with_brute_force(edges):
    assert_exact(Walk(edges=edges), edges)


@often
@given(graphs, st.lists(st.sampled_from([0, 0.5, 1]), min_size=NODES, max_size=NODES))
def test_any_admissible_estimate_gives_the_same_answer(edges, shares):
    guesses = [share and share * distance(edges, node) for node, share in enumerate(shares)]
    assert_exact(GuidedWalk(edges=edges, guesses=guesses), edges)


def test_a_position_is_opened_again_when_a_shorter_way_to_it_turns_up():
    # The estimate holds back the short way 0-1-4, so 4 is first expanded by way of 0-2-3-4.
    edges = [[1, 2], [4], [3], [4], [5], [6], [-1]]
    assert pk.solve(GuidedWalk(edges=edges, guesses=[0, 4, 0, 0, 0, 0, 0])).moves == ["0"] * 5


def test_an_estimate_caught_too_high_is_set_aside():
    found = pk.solve(GuidedWalk(edges=[[1, 2], [-1], [3], [-1]], guesses=[0, 9, 5, 5]))
    assert found.shortest == 2
    assert "too high" in repr(found)


@often
@given(graphs, st.lists(st.sampled_from([1, 2]), min_size=NODES, max_size=NODES), st.sampled_from([1, 2]))
def test_forced_wins_agree_with_minimax_on_graphs_with_cycles(edges, owners, seat):
    @cache
    def forced(node, moves):
        if node < 0:
            return node == -seat
        choose = any if owners[node] == seat else all
        return bool(moves and edges[node]) and choose(forced(after, moves - 1) for after in edges[node])

    game = Duel(edges=edges, owners=owners)
    found = pk.solve(game, seat=seat)
    assert found.shortest == next((moves for moves in range(NODES + 1) if forced(0, moves)), None)
    assert found.status == ("solved" if found.shortest else "unsolvable")
    if found.moves:
        assert replay(game, 0, found.moves)[0][-1] == -seat
    for limit in range(1, NODES):
        cut = pk.solve(game, seat=seat, max_states=limit)
        assert cut.status == "unknown" or (cut.status, cut.shortest) == (found.status, found.shortest)


def test_nim_is_lost_on_multiples_of_four():
    lost = [n for n in range(1, 14) if pk.solve(Nim(stones=n)).status == "unsolvable"]
    assert lost == [4, 8, 12]
    found = pk.solve(Nim(stones=10), count=True)
    assert (found.moves[0], found.shortest, found.count) == ("take 2", 5, 9)
    assert "seat 1 can force a win in 5 moves" in repr(found)
    assert pk.solve(Nim(stones=8), seat=2).shortest == 4


def test_teammates_help():
    class Together(Duel):
        cooperative = True

    rules = {"edges": [[-2, -1]], "owners": [2]}
    assert pk.solve(Duel(**rules)).status == "unsolvable"
    assert pk.solve(Together(**rules)).moves == ["1"]


def test_a_rival_who_may_move_at_the_same_time_must_be_survived():
    class Race(Walk):
        players = 2

        def to_move(self, state):
            return () if state < 0 else (1, 2) if state == 0 else (1,)

        def moves(self, state, seat):
            listed = Walk.moves(self, state)
            return listed if seat is None or state else listed[seat - 1 : seat]

    assert pk.solve(Race(edges=[[-1, -2]])).status == "unsolvable"
    assert pk.solve(Race(edges=[[-1, 1], [-1]])).shortest == 2


def test_the_limit_gives_unknown_and_a_proved_floor():
    found = pk.solve(Climb(top=10**6), max_states=300)
    assert (found.status, found.moves, found.shortest, found.states) == ("unknown", [], None, 300)
    assert repr(found) == "Unknown: the search stopped after 300 positions. No win is shorter than 100 moves."


def test_a_count_that_hits_the_limit_keeps_the_win():
    class Guided(Climb):
        def estimate(self, state):
            return (self.top - state) / 9

    found = pk.solve(Guided(top=95, stride=9), max_states=10**6, count=True)
    assert found.count == pk.solve(Climb(top=95, stride=9), count=True).count == 1001
    wide = GuidedWalk(edges=[[1, 2], [3], [4], [-1], [-1]], guesses=[3, 2, 2, 1, 1])
    cut = pk.solve(wide, max_states=4, count=True)
    assert (cut.status, cut.shortest, cut.count) == ("solved", 3, None)


def test_counts_are_exact_beyond_a_float():
    assert pk.solve(Walk(edges=[[n + 1] * 3 for n in range(59)] + [[-1] * 3]), count=True).count == 3**60


def test_a_finished_position():
    assert (pk.solve(Climb(), 10).status, pk.solve(Climb(), 10).shortest) == ("solved", 0)
    assert repr(pk.solve(Climb(), 11)) == "Unsolvable: the game is over (lost)."


def test_it_says_when_it_saw_what_is_hidden():
    found = pk.solve(Doors(), seed=3)
    assert found.moves == [str(Doors().start(3).prize)]
    assert "saw everything" in repr(found)
    assert "saw everything" not in repr(pk.solve(Climb()))


def test_it_records_a_snapshot_and_the_seed_it_picked():
    game = Doors()
    found = pk.solve(game)
    game.doors = 3
    assert found.game.doors == 6
    assert found.state == Doors().start(found.seed)


def test_it_shows_a_picture_and_a_sentence():
    page = pk.solve(Doors(motto="<script>"), seed=1)._repr_html_()
    assert page.count("<img") == 2
    assert "Solved" in page
    assert "<script>" not in page
    assert pk.solve(Climb(top=300))._repr_html_().count("<img") == 12


def test_the_search_can_be_put_down_and_picked_up():
    floors = [progress.at_least for progress in search(Climb(top=30), 0)]
    assert list(dict.fromkeys(floors)) == list(range(1, 11))


def test_an_interrupt_keeps_what_is_proved():
    class Interrupted(Climb):
        def step(self, height, stride):
            if height > 20:
                raise KeyboardInterrupt
            return height + stride

    assert repr(pk.solve(Interrupted(top=99))).endswith("shorter than 8 moves. It was interrupted.")


def test_a_rule_with_a_memory_is_blamed_rather_than_believed():
    class Fickle(Walk):
        def apply(self, state, move):
            self._calls = getattr(self, "_calls", 0) + 1
            return -1 if self._calls == 1 else -2

    with pytest.raises(ValueError, match="two answers for one position"):
        pk.solve(Fickle())


@pytest.mark.parametrize(
    "bad", [{"seat": 2}, {"seat": 0}, {"max_states": 0}, {"max_states": "9"}, {"seed": -1}]
)
def test_bad_arguments_are_named(bad):
    with pytest.raises(pk.ParameterError, match=next(iter(bad))):
        pk.solve(Climb(), **bad)


def test_something_that_is_no_game_is_refused():
    with pytest.raises(TypeError, match="Expected a game"):
        pk.solve("Climb")


@pytest.mark.parametrize(
    ("state", "words"),
    [({"stones": 3}, "game.position"), (Doors().start(0), "not a position of Nim"), (7, "not a position")],
)
def test_something_that_is_no_position_of_the_game_is_refused(state, words):
    with pytest.raises(pk.ParameterError, match=words):
        pk.solve(Nim(), state)


def test_a_limit_may_be_written_as_a_whole_float():
    assert pk.solve(Climb(top=10**6), max_states=1e2).states == 100
