import pytest

import puzzlekit as pk
from puzzlekit.kit import Stream
from puzzlekit.nibbler import grids
from puzzlekit.nibbler.board import LINES, read
from puzzlekit.nibbler.grids import EVERY, agreeing, members
from tests.games.nibbler import oracle
from tests.games.nibbler.boards import assert_even, at, board, flat, lines_of, seen

NO_CLUES = dict.fromkeys(LINES, "blank")
PART_FILLED = board("oooooo/ooo.../o.o..o/.o..../...o../.o....")["cells"]


def listed(cells):
    return oracle.grids({"cells": [cells], "clues": NO_CLUES})


def test_a_board_with_no_clues_has_the_known_number_of_frequency_squares():
    everything = grids.Grids([EVERY] * 12)
    assert everything.count == 35_599_500
    assert set(everything.tallies.values()) == {(35_599_500 // 3,) * 3}


def test_the_graph_holds_each_fitting_grid_once():
    found = grids.Grids([agreeing(read(PART_FILLED, line)) for line in LINES])
    expected = listed(PART_FILLED)
    assert [found[i] for i in range(found.count)] == sorted(expected)
    for line in LINES:
        assert set(members(found.lines[line])) == {read(grid, line) for grid in expected}


def test_lines_that_contradict_each_other_leave_no_grid():
    assert grids.Grids([agreeing("11....")] * 6 + [EVERY] * 6).count == 0


@pytest.mark.parametrize("guesses", [grids._GUESSES, 0], ids=["by guessing", "from the graph"])
def test_a_solution_that_agrees_with_the_fruit_is_drawn_evenly(guesses, monkeypatch):
    monkeypatch.setattr(grids, "_GUESSES", guesses)
    rng, expected = Stream(1), listed(PART_FILLED)
    assert_even([grids.draw_agreeing(PART_FILLED, rng) for _ in range(12 * len(expected))], expected)


def test_a_redrawn_solution_comes_evenly_from_those_that_fit_the_clues():
    game, rng = pk.Nibbler(), Stream(2)
    state = next(s for s in map(game.start, range(100)) if 30 <= game.solutions_left(s) <= 80)
    draws = [flat(seen(game, game.redraw(state, 1, rng))["solution"]) for _ in range(2000)]
    assert_even(draws, oracle.grids(seen(game, state)))


def test_each_line_of_an_opening_solution_is_any_of_the_ninety_evenly():
    game = pk.Nibbler()
    solutions = [lines_of(flat(seen(game, game.start(seed))["solution"])) for seed in range(2000)]
    for line in (0, 4, 5, 6, 11):
        assert_even([lines[line] for lines in solutions], oracle.PATTERNS)


def test_two_rows_of_a_free_draw_are_alike_as_often_as_among_all_grids():
    """A draw that favoured easy endings would still give each row evenly, but not each pair of rows."""
    alike = 90 * grids.Grids([agreeing("112233")] * 2 + [EVERY] * 10).count / 35_599_500
    rng, draws = Stream(3), 20_000
    drawn = [lines_of(grids.draw_agreeing("." * 36, rng)) for _ in range(draws)]
    for first in (0, 4):
        count = sum(rows[first] == rows[first + 1] for rows in drawn)
        assert abs(count - draws * alike) < 4 * (draws * alike) ** 0.5


def test_the_next_round_of_crew_is_drawn_evenly_from_what_agrees_with_the_fruit():
    game, expected = pk.NibblerCrew(), listed(PART_FILLED)
    state = at(game, board(PART_FILLED))
    after = [game.apply(state._replace(seed=seed), "lock") for seed in range(12 * len(expected))]
    assert_even([flat(seen(game, each)["solution"]) for each in after], expected)
