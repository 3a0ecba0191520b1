from itertools import permutations, product

import pytest

import puzzlekit as pk


class Halves(pk.Nibbler):
    @pk.Nibbler.clue("has both {fs} in its first half", picture="f f | . .", weight=30)
    def early(self, line, f):
        return line[:3].count(f) == 2


class Strangers(pk.Nibbler):
    @pk.Nibbler.clue("matches {next_line} in {n_cells}", picture="n : next_line", weight=30)
    def matches(self, line, next_line, n):
        return sum(a == b for a, b in zip(line, next_line, strict=True)) == n


@pytest.mark.parametrize("cls", [Halves, Strangers])
def test_an_added_clue_passes_the_checks(cls):
    assert pk.check(cls(crackers=1)).ok


def grids_by_brute_force(game, facts):
    """Every way to finish a board whose top three rows are known."""
    rows = sorted(set(permutations((1, 1, 2, 2, 3, 3))))
    top = [tuple(map(int, row)) for row in facts["solution"][:3]]
    for fourth, fifth in product(rows, repeat=2):
        last = tuple(12 - sum(column) for column in zip(*top, fourth, fifth, strict=True))
        grid = [*top, fourth, fifth, last]
        lines = [*grid, *zip(*grid, strict=True)]
        if all(sorted(line) == [1, 1, 2, 2, 3, 3] for line in lines):
            clues = [clue.split() for clue in facts["clues"].values()]
            if all(
                getattr(game, kind)(*lines[at : at + (2 if kind == "matches" else 1)], *map(int, values))
                for at, (kind, *values) in enumerate(clues)
                if kind != "blank"
            ):
                yield grid


@pytest.mark.parametrize("related", ["CDE", "135", "DE1234"])
def test_the_chances_are_exact_with_clues_that_relate_lines(related):
    class Sparse(Strangers):
        def deal_clue(self, line, true_clues, rng):
            return true_clues["matches"][0] if line in related else "blank"

    game = Sparse()
    facts = game.facts(game.start(3))["boards"][0]
    cells = [row[:5] + "." for row in facts["solution"][:3]] + ["......"] * 3
    state = game.position(3, boards=[facts | {"cells": cells}])
    grids = list(grids_by_brute_force(game, facts))
    assert game.solutions_left(state) == len(grids) > 0
    assert game.chances(state)["E4"] == [sum(g[4][3] == f for g in grids) / len(grids) for f in (1, 2, 3)]


def test_a_hint_reasons_from_one_line_to_the_next():
    game = Strangers()
    clues = dict.fromkeys("ABCDEF123456", "blank") | {"A": "matches 6"}
    state = game.position(1, boards=[{"cells": ["1....."] + ["......"] * 5, "clues": clues}])
    hint = game.hint(state)
    assert hint.move == "place B1 1"
    assert hint.text.startswith("Row A matches row B in 6 cells, and A1 is")
    assert "Row A matches row B in 6 cells." in [spot.label for spot in game.scene(state).spots.values()]


def test_the_last_line_has_no_next():
    with pytest.raises(pk.ParameterError, match="needs a next line, and column 6 has none"):
        Strangers().position(1, boards=[{"clues": {"6": "matches 2"}}])


def test_the_help_says_what_deals_new_clues_and_what_a_mirror_is():
    game = pk.Nibbler()
    told = game.scene(game.start(1)).help
    assert (
        "A booch, a finished line or your last action resets the board, with a new solution and new" in told
    )
    assert "A mirror reads the same from both ends." in told
