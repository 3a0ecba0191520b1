from contextlib import closing
from itertools import permutations, product
from random import Random

import pytest

import puzzlekit as pk
from tests.widgets.page import Page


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
    assert "passes all" in repr(pk.check(cls(crackers=1)))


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


class Sharing(pk.NibblerCrew):
    @pk.move("give", key="g")
    def give(self, state, seat):
        """Give a cracker to the next seat."""
        mate = seat % self.players + 1
        if mate == seat or not state.board(seat).crackers:
            return None
        self.tell("give", f"Seat {seat} gives seat {mate} a cracker.")
        return state.adding(seat, crackers=-1).adding(mate, crackers=1)


def test_a_cracker_is_given_by_a_word_or_a_button_and_is_saved(play):
    bench = play(Sharing(players=3))
    bench.move("give")
    page = Page(bench, seat=2)
    page.key("g")
    assert bench.history == ["1: give", "2: give"]
    assert [board["crackers"] for board in bench.game.facts(bench.state)["boards"]] == [9, 10, 11]
    assert "Give" in [button.label for button in bench.game.scene(bench.state, 3).buttons]
    with closing(pk.load(bench.code, game=Sharing)) as other:
        assert other.state == bench.state


def test_the_gift_passes_the_checks():
    assert "passes all" in repr(pk.check(Sharing(players=2, rounds=1)))


@pytest.mark.parametrize(("crackers", "gives"), [((6, 0), True), ((3, 3), False), ((3, 2), False)])
def test_the_expert_gives_only_to_a_seat_that_has_more_need(crackers, gives):
    game = Sharing(players=2)
    state = game.position(1, boards=[{"crackers": each} for each in crackers])
    assert (game.bots()["expert"](game, state, 1, Random(0)) == "1: give") == gives


def test_the_lab_sees_the_expert_give():
    played = pk.playtest(Sharing.preset("storyboard", rounds=2, crackers=3), "expert", 3, jobs=1)
    assert any(move.endswith("give") for row in range(3) for move in played.history(row))


@pytest.mark.parametrize(("price", "sells"), [(80, True), (5, False)])
def test_the_harvest_expert_weighs_an_added_move(price, sells):
    class Market(pk.Nibbler):
        @pk.move("sell")
        def sell(self, state):
            """Sell a cracker."""
            return state.adding(1, crackers=-1, score=price) if state.board(1).crackers else None

    game = Market()
    assert (game.bots()["expert"](game, game.start(1), 1, Random(0)) == "sell") == sells


def test_the_help_says_what_deals_new_clues_and_what_a_mirror_is():
    game = pk.Nibbler()
    told = game.scene(game.start(1)).help
    assert (
        "A booch, a finished line or your last action resets the board, with a new solution and new" in told
    )
    assert "A mirror reads the same from both ends." in told
