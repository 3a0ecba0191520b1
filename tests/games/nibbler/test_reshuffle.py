from itertools import combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st

import puzzlekit as pk
from puzzlekit.kit import Stream
from puzzlekit.nibbler import grids
from puzzlekit.nibbler.board import CELLS, LINES, is_full, put, where
from tests.games.nibbler import oracle
from tests.games.nibbler.boards import SOLUTION, assert_even, at, board, flat, held, lines_of, placing, seen

#: Every 1 and every 2 is out, so all the holes must lie over 3s.
CRAMMED = board("oooo##/oo##oo/##oooo/oo#oo#/o#oo#o/#oo#oo")["cells"]
GAME = pk.Nibbler()
BOARD = at(GAME, board()).board(1)


def reshuffled(cells, rng):
    return GAME.reshuffle(BOARD._replace(cells=cells), rng)[:2]


def full_lines(cells):
    return [line for line in lines_of(cells) if not set(line) & set(".#")]


def assert_sound(game, state):
    cells, facts = held(game, state), seen(game, state)
    solution = flat(facts["solution"])
    assert all(c == right or c in ".*#" for c, right in zip(cells, solution, strict=True))
    assert all(sorted(line) == list("112233") for line in lines_of(solution))
    assert all(map(oracle.holds, facts["clues"].values(), lines_of(solution)))
    assert not full_lines(cells)


def test_a_crammed_board_draws_evenly_from_its_handful_of_solutions():
    threes = CRAMMED.translate(str.maketrans("12#", "..3"))
    expected = oracle.grids({"cells": [threes], "clues": dict.fromkeys(LINES, "blank")})
    draws = grids.roomy_solutions(CRAMMED, Stream(1))
    assert_even([next(draws) for _ in range(40 * len(expected))], expected)
    cells, solution = reshuffled(CRAMMED, Stream(2))
    assert solution in expected
    assert cells == solution.replace("3", "#")


def test_the_draw_is_even_over_just_the_solutions_that_leave_every_line_open(monkeypatch):
    """Among a listable set of grids, trying every choice of empty cells says which allow the fruit."""
    cells = board(".*****/o.****/oo.***/ooo.**/oooo.*/ooooo.")["cells"]
    pool = oracle.grids(
        {
            "cells": [board("oooooo/ooo.../o.o..o/.o..../...o../.o....")["cells"]],
            "clues": dict.fromkeys(LINES, "blank"),
        }
    )

    def allows(grid):
        homes = {f: [c for c in range(36) if grid[c] == f and cells[c] != "*"] for f in "123"}
        spare = {f: len(homes[f]) - cells.count(f) for f in "123"}
        choices = (
            product(*(combinations(homes[f], spare[f]) for f in "123")) if min(spare.values()) >= 0 else ()
        )
        return any(len({name for part in gaps for c in part for name in CELLS[c]}) == 12 for gaps in choices)

    monkeypatch.setattr(grids, "draw_agreeing", lambda cells, rng: rng.choice(pool))
    expected, rng = list(filter(allows, pool)), Stream(3)
    assert len(expected) < len(pool)
    assert_even([reshuffled(cells, rng)[1] for _ in range(12 * len(expected))], expected)


@st.composite
def crowded(draw):
    """Often with the holes and gems all over one fruit, which leaves the fewest solutions."""
    mixes = st.sampled_from(["o", "o", "*", "#", "o*", "o*#", "oooo.", "o.*#", "**.", "oooooo#"])
    by_fruit = {fruit: draw(mixes) for fruit in "123"}
    cells = board("".join(draw(st.sampled_from(by_fruit[fruit])) for fruit in flat(SOLUTION)))["cells"]
    for cell in draw(st.permutations(CELLS)):
        if all(is_full(cells, line) for line in cell):
            cells = put(cells, [cell], ".")
    for line, members in LINES.items():
        if is_full(cells, line):
            cells = put(cells, [draw(st.sampled_from(members))], ".")
    return cells


@settings(derandomize=True, deadline=None, max_examples=80)
@given(crowded(), st.integers(0, 2**32), st.booleans(), st.data())
def test_no_reset_fails_at_level_4_however_crowded_the_board(cells, seed, right, data):
    game = pk.Nibbler(level=4, actions=1)
    state = at(game, board(cells), seed=seed)
    if game.outcome(state):
        assert all("#" in line for line in lines_of(cells))
        return
    move = placing(game, state, data.draw(st.sampled_from(where(cells, "."))), right=right)
    after, events = game.apply(state, move), {event.kind: event for event in game.events(state, move)}
    assert_sound(game, after)
    before, moved = events["reset"].before, events["reset"].after
    assert sorted(before) == sorted(moved)
    assert (where(before, "#"), where(before, "*")) == (where(moved, "#"), where(moved, "*"))
    assert game.outcome(after) or game.moves(after)


@settings(derandomize=True, deadline=None, max_examples=8)
@given(st.integers(0, 2**32))
def test_long_games_at_level_4_stay_sound_as_gems_and_holes_pile_up(seed):
    game, rng = pk.Nibbler(level=4, crackers=40, gem_chance=1, booch_removes="nothing"), Stream(seed)
    state = game.start(seed)
    while not game.outcome(state):
        cell = rng.choice(where(held(game, state), "."))
        state = game.apply(state, placing(game, state, cell, right=rng.random() > 0.03))
        assert_sound(game, state)


def test_a_gem_never_completes_a_line():
    game = pk.Nibbler(level=4, gem_chance=1)
    state = at(game, board("*****./....../....../....../....../ooooo."))
    for seed in range(60):
        cells = held(game, game.apply(state._replace(seed=seed), "place F6 2"))
        assert (cells.count("*"), cells[5]) == (6, ".")
