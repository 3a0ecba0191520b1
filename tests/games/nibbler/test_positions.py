import json

import pytest

import puzzlekit as pk
from tests.games.nibbler.boards import SOLUTION, at, board, flat, held, playout, seen

GAME = pk.Nibbler()
ROWS = ["11..#.", "2*....", "......", "......", "......", ".....2"]


@pytest.mark.parametrize(
    "game", [pk.Nibbler(players=2, level=4), pk.NibblerCrew(players=2, rounds=2)], ids=repr
)
def test_a_setup_rebuilds_the_state_and_facts_rebuild_the_facts(game):
    steps, last = playout(game, "expert", 2)
    for state in [state for state, _ in steps[::3]] + [last]:
        assert game.position(**json.loads(json.dumps(game.setup(state)))) == state
        if not game.outcome(state):
            assert game.facts(game.position(**game.facts(state))) == game.facts(state)


def test_facts_have_just_the_promised_keys():
    assert list(seen(GAME, GAME.start(1))) == ["cells", "solution", "clues", "crackers", "score"]
    assert list(pk.NibblerCrew().facts(pk.NibblerCrew().start(1))) == ["boards", "round"]
    assert GAME.position(5) == GAME.start(5)


@pytest.mark.parametrize(
    "picture",
    [
        ROWS,
        "/".join(ROWS),
        "\ufeff" + "\r\n".join(ROWS) + "\r\n\r\n",
        "My board\n\n" + "\n".join("\t" + " ".join(row) for row in ROWS),
        "  1 2 3 4 5 6\n" + "\n".join(f"{letter} {row}" for letter, row in zip("ABCDEF", ROWS, strict=True)),
        "\n".join(",".join(row) for row in ROWS),
    ],
)
def test_a_grid_is_read_however_it_is_typed(picture):
    assert seen(GAME, at(GAME, {"cells": picture}))["cells"] == ROWS


def test_what_is_left_out_is_drawn_to_fit():
    state = at(GAME, {"cells": ROWS, "clues": {"row c": "Mirror", 3: " apart  2 1 "}})
    solution, clues = flat(seen(GAME, state)["solution"]), seen(GAME, state)["clues"]
    assert solution[:2] + solution[6] + solution[35] == "1122"
    assert solution[12:18] == solution[12:18][::-1]
    assert (clues["C"], clues["3"], held(GAME, state)) == ("mirror", "apart 2 1", flat(ROWS))


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"cells": ROWS[:5]}, "cells needs 6 rows, not 5"),
        ({"cells": ["11..x.", *ROWS[1:]]}, "Row A of cells needs 6"),
        ({"cells": 7}, "cells must be a list"),
        ({"cells": "111" + "." * 33}, "No solution fits"),
        ({"cells": "." * 200_000}, "the limit is"),
        ({"solution": "1" * 36}, "two of each fruit in row A"),
        ({"solution": SOLUTION, "cells": "2" + "." * 35}, "A1 holds a 2, but the solution has a 1"),
        (board(clues={"A": "mirror"}), "'mirror' is not true of row A"),
        ({"clues": {"A": "miror"}}, "Did you mean 'mirror'"),
        ({"clues": {"G": "mirror"}}, "no line 'G'"),
        (board("oooooo"), "Row A is full"),
        ({"crackers": -1}, "crackers must be a whole number"),
        ({"cracker": 1}, "Did you mean 'crackers'"),
        ({"marks": [[2, "A"]]}, "A mark's seat"),
        ({"carts": ["A"]}, "Only NibblerCrew"),
        ("nonsense", "Expected a dict"),
    ],
)
def test_a_position_that_cannot_be_is_refused_with_the_cause(facts, message):
    with pytest.raises(pk.ParameterError, match=f"Board 1: .*{message}"):
        at(GAME, facts)


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ({"round": 5}, "round must be a whole number from 1 to 4"),
        ({"boards": []}, "a dict for each of 1 seats"),
        ({"boards": [board("#", carts=["A"])]}, "row A, which has a hole"),
        ({"tallies": [[1]]}, "must be a list of 5"),
        ({"rounds": 2}, "Did you mean 'round'"),
    ],
)
def test_crews_own_facts_are_checked(facts, message):
    with pytest.raises(pk.ParameterError, match=message):
        pk.NibblerCrew().position(**facts)
