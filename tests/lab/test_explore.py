import math
import pickle
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlekit as pk
from puzzlekit._lab.live.explanation import explanation
from puzzlekit._lab.steps import finish
from tests.lab.classics import Hanoi, Heaps, TicTacToe
from tests.lab.toys import Climb, Doors, GuidedWalk, Nim, Walk

NODES = 8
often = settings(derandomize=True, deadline=None, max_examples=60, database=None)
graphs = st.lists(
    st.lists(st.integers(-2, NODES - 1), min_size=1, max_size=3), min_size=NODES, max_size=NODES
)


def reached(edges, node, avoiding=None):
    seen = {node}
    for _ in range(NODES + 1):
        seen |= {to for each in seen if each >= 0 for to in edges[each] if to != avoiding}
    return seen


def wins(edges, node, length):
    if node < 0 or not length:
        return [[]] * (node == -1 and not length)
    return [[str(n), *rest] for n, to in enumerate(edges[node]) for rest in wins(edges, to, length - 1)]


def distance(edges, node):
    if -1 not in reached(edges, node):
        return math.inf
    return next(length for length in range(NODES + 1) if wins(edges, node, length))


@often
@given(graphs)
def test_the_map_agrees_with_brute_force(edges):
    found, every, shortest = pk.explore(Walk(edges=edges)), reached(edges, 0), distance(edges, 0)
    winnable = {node for node in every if -1 in reached(edges, node)}
    assert (found.positions, found.winnable, found.complete) == (len(every), len(winnable), True)
    assert set(found.traps) == every - winnable - {-2}
    lengths = range(shortest, shortest + 3) if winnable else ()
    near = [win for length in lengths for win in wins(edges, 0, length)]
    assert list(found.solutions(2)) == near
    assert sum(idea.wins for idea in found.ideas(2)) == len(near)
    assert set(found.bottlenecks) == {
        node for node in winnable - {0, -1} if -1 not in reached(edges, 0, node)
    }
    assert (found.value, found.shortest) == (("won", shortest) if winnable else ("lost", None))
    lefts = [distance(edges, to) for to in edges[0]]
    marks = ["fatal" if left == math.inf else "winning" if left < shortest else "slower" for left in lefts]
    assert list(found.marks().values()) == marks
    live = finish(explanation(Walk(edges=edges), 0, [], 0, 1))
    assert [mark.kind for mark in live.marks.values()] == marks
    assert [list(line) for line in live.solutions.lines] == [idea.moves for idea in found.ideas()]
    assert "<img" in found._repr_html_()


@often
@given(graphs, st.integers(1, NODES))
def test_a_map_that_is_cut_short_claims_only_what_is_true(edges, limit):
    game = GuidedWalk(edges=edges, guesses=[min(2, distance(edges, node)) for node in range(NODES)])
    whole, cut = pk.explore(game), pk.explore(game, max_states=limit)
    assert cut.positions == min(limit, whole.positions)
    assert cut.complete == (whole.positions <= limit)
    assert cut.winnable <= whole.winnable
    assert set(cut.traps) <= set(whole.traps)
    assert set(cut.bottlenecks) <= set(whole.bottlenecks)
    assert cut.shortest in (None, whole.shortest)
    assert all(mark in ("unknown", whole.marks()[move]) for move, mark in cut.marks().items())
    assert ("not complete" in cut._repr_html_()) != cut.complete


def test_tic_tac_toe_has_its_published_figures():
    found = pk.explore(TicTacToe())
    assert (found.positions, found.value) == (5478, "drawn")
    assert sum(1 for _ in found.solutions()) == 1440
    assert sum(1 for _ in found.solutions(4)) == 131_184
    assert "With best play the game is a draw" in repr(found)
    marks = found.marks(found.game.apply(found.state, "0"))
    assert {move: mark for move, mark in marks.items() if mark != "fatal"} == {"4": "drawing"}


def test_hanoi_has_its_published_figures():
    found = pk.explore(Hanoi(discs=5))
    assert (found.positions, found.winnable, found.shortest, found.traps) == (3**5, 3**5, 2**5 - 1, [])
    assert len(list(found.solutions())) == 1
    assert "+19" in found.svg()


def test_against_rivals_a_winning_move_forces_the_win():
    marks = pk.explore(Heaps(heaps=(1, 2, 4))).marks()
    assert [move for move, mark in marks.items() if mark != "fatal"] == ["1 from 2"]
    assert pk.explore(Nim(stones=6)).point_of_no_return(["take 1", "take 1"]) == 0
    assert pk.explore(Nim(stones=7)).point_of_no_return(["take 1", "take 1"]) is None


def test_a_search_key_merges_no_positions():
    class Merged(Walk):
        def search_key(self, state):
            return 1 if state == 2 else state

    assert pk.explore(Merged(edges=[[1, 2], [-1], [-1]])).positions == 4


def test_solutions_are_lazy():
    found = pk.explore(Walk(edges=[[n + 1] * 3 for n in range(59)] + [[-1] * 3]))
    assert [len(win) for win in islice(found.solutions(10**9), 3)] == [60] * 3
    assert len(list(pk.explore(Climb(top=3)).solutions(10**9))) == 4


def test_reorderings_are_one_idea_and_another_route_is_another():
    class Switches(Walk):
        """Throw seven switches in any order, or take seven steps down a tunnel."""

        def start(self):
            return ""

        def moves(self, state):
            return [move for move in "abcdefg" if move not in state and "t" not in state] + ["t"] * (
                set(state) <= {"t"}
            )

        def apply(self, state, move):
            return "".join(sorted(state + move))

        def outcome(self, state):
            return "won" if len(state) == 7 else None

    ideas = pk.explore(Switches()).ideas()
    assert sorted((idea.wins, "".join(idea.moves)) for idea in ideas) == [(1, "t" * 7), (5040, "abcdefg")]


def test_the_point_of_no_return():
    game = Walk(edges=[[1], [2, -1], [3], [4], [-2]])
    found = pk.explore(game)
    assert [found.point_of_no_return("0 " * n) for n in range(1, 6)] == [None, 1, 1, 1, 1]
    told = finish(explanation(game, 0, ["0"] * 4, 1, 1))
    assert (told.no_return, told.solutions) == ((1, True), ((("0", "1"),), True))
    assert pickle.loads(pickle.dumps(told)).marks == {"0": ("fatal", None), "1": ("winning", 1)}
    with pytest.raises(pk.IllegalMove):
        found.point_of_no_return("0 7")


def test_a_requirement_narrows_the_map():
    assert list(pk.explore(Climb(top=4), using="1", without="3").solutions()) == [
        list("112"),
        list("121"),
        list("211"),
    ]


def test_moves_are_judged_under_the_requirement():
    found = pk.explore(Climb(top=4), using="1", without="3")
    assert found.marks() == {"1": "winning", "2": "winning", "3": "fatal"}
    assert [found.point_of_no_return(line) for line in ("2 1", "2 2", "1 3")] == [None, 1, 1]


def test_a_deal_is_named_and_the_workbench_is_told_nothing_of_it():
    assert "seed 3" in repr(pk.explore(Doors(), seed=3))
    told = finish(explanation(Doors(), Doors().start(3), [], 0, 1))
    assert (told.marks, told.no_return, told.solutions) == (None, None, None)
    assert "hidden" in told.refusal


def test_an_interrupt_keeps_the_map_so_far():
    class Interrupted(Climb):
        def outcome(self, state):
            if state == 20:
                raise KeyboardInterrupt
            return super().outcome(state)

    found = pk.explore(Interrupted(top=99))
    assert (found.positions, found.complete, found.traps) == (20, False, [])
    assert "It was interrupted" in repr(found)


def test_an_idea_opens_ready_to_be_stepped_through():
    idea = pk.explore(Climb(top=6)).ideas()[0]
    bench = idea.play()
    for _ in idea.moves:
        bench.redo()
    assert (bench.history, bench.state) == (["3", "3"], 6)
    bench.close()


def test_a_position_that_is_already_won_can_be_mapped_and_drawn():
    game = pk.GiantsChase(room="@ G")
    found = pk.explore(game, state=game.apply(game.start(), "E"))
    assert (found.positions, found.winnable, found.bottlenecks) == (1, 1, [])
    assert "<svg" in found.svg()


def test_an_interrupt_among_a_positions_moves_leaves_a_sound_map():
    class Stopped(Climb):
        def outcome(self, state):
            if state == 6:
                raise KeyboardInterrupt
            return super().outcome(state)

        def moves(self, state):
            return ["1", "2", "3"] if state == 0 else ["3", "4", "5"]

    found = pk.explore(Stopped(top=4))
    assert (found.positions, found.complete) == (4, False)
    assert "interrupted" in repr(found) and found.svg()
