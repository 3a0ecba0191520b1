from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import puzzlekit as pk
from tests.games.knightfish.boards import Sandwich, scores

HARD = pk.Knightfish(difficulty="hard")
REMEMBERING = Sandwich(difficulty="hard")
POINTS = dict(zip("12345NBRQW", (2, 4, 6, 8, 10, 6, 6, 6, 6, 2), strict=True))


def plain_score(struck, sandwich=False):
    """The last strike's score, from the whole history and with no tables."""
    if struck[-1] == "W":
        return 2
    struck, multipliers = struck.replace("W", ""), [1]
    for n in range(2, len(struck) + 1):
        last = struck[-n:]
        if last == last[0] * n:
            multipliers.append(n)
        if sandwich and n == 3 and last[0] == last[2] != last[1]:
            multipliers.append(40)
        if 3 <= n == len(set(last)):
            multipliers.append(3 * n - 1 if last in "12345 54321" else 1)
            multipliers.append(2 * n - 1 if last.isalpha() else n - 1 if last.isdigit() else 1)
    return POINTS[struck[-1]] * max(multipliers)


@pytest.mark.parametrize(
    ("struck", "multipliers", "total"),
    [
        ("12321", [1, 1, 8, 1, 8], 74),
        ("1231", [1, 1, 8, 2], 58),
        ("NBRNN", [1, 1, 5, 5, 2], 84),
        ("34W5", [1, 1, 1, 8], 96),
        ("54321", [1, 1, 8, 11, 14], 138),
        ("NNNWNNNN", [1, 2, 3, 1, 4, 5, 6, 7], 170),
    ],
)
def test_worked_examples(struck, multipliers, total):
    each = scores(HARD, struck)
    assert each == [POINTS[symbol] * times for symbol, times in zip(struck, multipliers, strict=True)]
    assert sum(each) == total


@given(
    st.lists(
        st.text("12345W", max_size=7) | st.text("NBRQW", max_size=5) | st.text("1", max_size=8), max_size=3
    )
)
def test_scores_agree_with_a_plain_reading_of_the_table(parts):
    struck = "".join(parts)
    for game in HARD, REMEMBERING:
        expected = [plain_score(struck[: n + 1], game is REMEMBERING) for n in range(len(struck))]
        assert scores(game, struck) == expected


@pytest.mark.parametrize("length", [3, 4])
def test_combos_keep_the_designers_order(length):
    level = HARD.replace(**{f"points_{n}": 6 for n in range(1, 6)})
    worths = [scores(level, struck[:length]) for struck in ("1234", "NBRQ", "NNNN", "1425")]
    for richer, poorer in pairwise(worths):
        assert richer[-1] > poorer[-1]
        assert sum(richer) > sum(poorer)


def test_every_number_of_the_score_is_a_parameter_that_counts():
    struck = "12345W1NBRQQQ"
    groups = ("Points", "Combos")
    names = [name for name, trait in HARD.traits().items() if trait.metadata.get("group") in groups]
    assert len(names) == 23
    for name in names:
        changed = HARD.replace(**{name: getattr(HARD, name) + (-1 if name == "longest_combo" else 1)})
        assert scores(changed, struck + "135") != scores(HARD, struck + "135"), name


def test_a_chain_may_start_late_and_run_long():
    assert scores(HARD.replace(chain_from=8), "1" * 9) == [2] * 7 + [16, 18]
    assert scores(HARD, "1" * 120)[-1] == 240


def test_a_combo_never_lowers_a_score():
    assert scores(HARD.replace(chain_offset=-20), "11") == [2, 2]
