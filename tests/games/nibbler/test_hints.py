import re
from collections import Counter

import pytest

import puzzlekit as pk
from tests.games.nibbler.boards import at, board, flat, seen

NO_CLUES = dict.fromkeys("ABCDEF123456", "blank")


def hint(cells, crackers=10, **clues):
    game = pk.Nibbler()
    facts = {"cells": cells.replace("/", "").ljust(36, "."), "crackers": crackers, "basket": 0}
    named = NO_CLUES | {line.lstrip("_"): clue for line, clue in clues.items()}
    return game.hint(game.position(1, boards=[facts | {"clues": named}]))


@pytest.mark.parametrize(
    ("given", "move", "words"),
    [
        (
            hint("....../1", B="mirror"),
            "place B6 1",
            "Row B is a mirror, the same from both ends, and B1 is a cherry, so B6 is a cherry.",
        ),
        (
            hint("1122"),
            "place A5 3",
            "Row A has two of each fruit, and A1 is a cherry, A2 is a cherry, A3 is a banana and A4 is a "
            "banana, so A5 is a grape.",
        ),
        (
            hint("", _3="apart 2 4"),
            "place A3 2",
            "Column 3 has 4 cells between its bananas, so A3 is a banana.",
        ),
        (
            hint("", A="before 1 2", _1="before 1 3"),
            "place A1 1",
            "Row A has both cherries before both bananas, so A1 is not a banana. "
            "Column 1 has both cherries before both grapes, and A1 is not a banana, so A1 is a cherry.",
        ),
    ],
)
def test_a_hint_gives_the_plainest_reason(given, move, words):
    assert given == (move, words)


def test_with_nothing_certain_it_offers_a_cracker_or_else_a_guess():
    move, words = hint("", C="mirror")
    assert move.startswith("cracker C")
    assert "At most 2 crackers settle row C" in words
    move, words = hint("11", crackers=0)
    assert move.startswith("place A") and words.endswith("50%.")


def test_every_claim_of_a_hint_is_true_and_a_forced_cell_is_always_found():
    game, openings = pk.Nibbler(), Counter()
    for seed in range(25):
        state = game.start(seed)
        for _ in range(4):
            (move, words), chances = game.hint(state), game.chances(state)
            names = [fruit.name for fruit in game.craft().fruits_in(state.boards[0].basket)]
            empty = [
                cell
                for cell, held in zip(chances, flat(seen(game, state)["cells"]), strict=True)
                if held == "."
            ]
            assert move.startswith("place") == any(1 in chances[cell] for cell in empty)
            if move.startswith("place"):
                cell, fruit = move.split()[1:]
                assert chances[cell][int(fruit) - 1] == 1
                assert re.search(rf"{cell} is an? {names[int(fruit) - 1]}\.$", words)
                for cell, negated, name in re.findall(
                    r"(\w\d) is (not )?an? (\w+)", re.sub(r"Suppose[^.]*", "", words)
                ):
                    assert chances[cell][names.index(name)] == (0 if negated else 1)
            openings.update(re.findall("Suppose|Work through|trial and error|No cell", words))
            state = game.apply(state, move)
    assert len(openings) == 4


def test_in_crew_a_cart_that_is_due_comes_first_and_the_lock_last():
    game = pk.NibblerCrew(players=2)
    state = at(game, board("ooo...", used=10), board("...ooo"))
    assert game.hint(state, 1) == (
        "1: cart A",
        "Between you and seat 2, row A is covered. It pays only with a cart on it.",
    )
    state = game.apply(state, "1: cart A")
    assert game.hint(state, 1).move == "1: lock"
    assert game.hint(game.apply(state, "1: lock"), 1) is None
