from collections import Counter

import pytest

import puzzlekit as pk
from puzzlekit.nibbler.clues import clues_of
from puzzlekit.nibbler.grids import members
from tests.games.nibbler import oracle
from tests.games.nibbler.boards import SOLUTION, at, board, flat, lines_of, playout, seen

KINDS = ["mirror", "repeat", "pairs", "lonely", "apart", "before", "next", "never", "between"]


class Bookends(pk.Nibbler):
    @pk.Nibbler.clue("starts with {a_f} and ends with {a_g}", "has {a_f} at the bow", "f . . g", weight=1000)
    def bookends(self, line, f, g):
        return line[0] == f and line[-1] == g


def test_each_clue_is_true_of_the_lines_that_an_independent_reading_gives():
    clues = clues_of(pk.Nibbler())
    assert Counter(clue.name for clue in clues.values()) == dict(
        zip(["blank", *KINDS], [1, 1, 1, 1, 1, 15, 6, 6, 6, 6], strict=True)
    )
    for spelling, clue in clues.items():
        assert set(members(clue.patterns)) == {p for p in oracle.PATTERNS if oracle.holds(spelling, p)}


def test_the_storyboard_is_typical():
    game = pk.Nibbler()
    states = [game.start(seed) for seed in range(400)]
    for state in states:
        facts = seen(game, state)
        assert all(map(oracle.holds, facts["clues"].values(), lines_of(flat(facts["solution"]))))
    easy, mirror, settled = (
        sum(column) / len(states)
        for column in zip(
            *(
                (
                    min(game.crackers_needed(state).values()) <= 1,
                    "mirror" in seen(game, state)["clues"].values(),
                    game.solutions_left(state) == 1,
                )
                for state in states
            ),
            strict=True,
        )
    )
    assert 0.76 <= easy <= 0.86
    assert 0.28 <= mirror <= 0.38
    assert settled <= 0.2


def test_a_kind_is_picked_by_weight_and_then_its_arguments_evenly():
    weights = {f"{kind}_weight": 0 for kind in KINDS} | {"pairs_weight": 1, "next_weight": 3}
    game = pk.Nibbler(**weights)
    dealt = Counter(seen(game, at(game, board(), seed=seed))["clues"]["A"] for seed in range(800))
    assert dealt.keys() == {"pairs", "next 1 2", "next 2 3"}
    assert [dealt[clue] / 800 for clue in sorted(dealt)] == pytest.approx([3 / 8, 3 / 8, 1 / 4], abs=0.05)


def test_a_line_of_which_no_weighted_kind_is_true_gets_a_blank():
    game = pk.Nibbler(**{f"{kind}_weight": 0 for kind in KINDS if kind != "pairs"})
    state = at(game, board())
    assert list(seen(game, state)["clues"].values()) == ["pairs"] * 3 + ["blank"] * 9
    assert game.scene(state).spots["0.12,5"].label == "Row D has no clue."


def test_a_new_kind_reaches_dealing_chances_hints_pictures_and_bots():
    game = Bookends()
    state = at(game, board())
    assert seen(game, state)["clues"]["A"] == "bookends 1 3"
    assert game.chances(state)["A6"] == [0, 0, 1]
    assert "starts with" in game.hint(state).text
    assert len(game.scene(state).items["clue A"].art) > 4
    assert "bookends" in game.rules()
    steps, last = playout(game.replace(crackers=1), "expert", 1)
    assert game.score(last) > 100
    assert any("bookends" in " ".join(seen(game, s)["clues"].values()) for s, _ in steps)


def test_a_picture_may_be_a_function_and_a_weight_a_parameter():
    from traitlets import Float

    class Halves(pk.Nibbler):
        early_weight = Float(0, min=0, max=100, help="How readily it is dealt.")

        @pk.Nibbler.clue("has {n} {fs} early", picture=lambda f, n: f + pk.art.text(n))
        def early(self, line, f, n):
            return line[:3].count(f) == n

    def kinds(game):
        return {
            clue.split()[0] for seed in range(5) for clue in seen(game, game.start(seed))["clues"].values()
        }

    assert "early" not in kinds(Halves())
    assert "early" in kinds(Halves(early_weight=50))
    scene = Halves().scene(at(Halves(), board(clues={"A": "early 1 2"})))
    assert scene.items["clue A"].art[-1].text == "2"


def test_a_kind_overridden_with_no_words_is_told_by_its_name():
    class Loose(pk.Nibbler):
        def mirror(self, line):
            return line[0] == line[-1]

    game = Loose()
    state = game.position(1, boards=[{"cells": "12233" + "." * 31, "clues": {"A": "mirror"}}])
    assert game.scene(state).spots["0.12,2"].label == "Row A fits the clue 'mirror'."


def test_dealing_is_a_rule_and_may_not_lie():
    class ByLine(pk.Nibbler):
        def deal_clue(self, line, true_clues, rng):
            return "blank" if line == "A" else true_clues["apart"][0]

    class Liar(pk.Nibbler):
        def deal_clue(self, line, true_clues, rng):
            return "mirror"

    clues = seen(ByLine(), at(ByLine(), {"solution": SOLUTION}))["clues"]
    assert (clues["A"], clues["B"]) == ("blank", "apart 1 0")
    with pytest.raises(ValueError, match="one of the true clues, not 'mirror'"):
        Liar().start(1)


@pytest.mark.parametrize(
    ("words", "test", "message"),
    [
        ("has {g}", lambda self, line, f: True, "use {g}. They can use: a_f, f, fruit, fs"),
        ("is odd", lambda self, line, fruit: True, "then any of f, g, h and n"),
        (lambda self, line: True, None, "needs its words"),
    ],
)
def test_a_slip_in_a_new_kind_is_named(words, test, message):
    with pytest.raises(TypeError, match=message):
        pk.Nibbler.clue(words)(test)
