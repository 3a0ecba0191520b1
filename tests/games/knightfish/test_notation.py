import pytest

import puzzlekit as pk

GAME = pk.Knightfish(size=3, symbols="1")
ROWS = ["1N-", "2BR", "111"]
STRIKES = ["013", "200", "001"]


@pytest.mark.parametrize(
    "typed", ["b3", "B3", " b 3\r\n", "b-3", "(B, 3)", "3b", "b3.", "\ufeffＢ３", "Strike b3"]
)
def test_a_square_is_read_as_typed_even_out_of_reach(typed):
    assert GAME.parse(GAME.position(0, at="a1"), typed) == "b3"


@pytest.mark.parametrize("typed", ["", "b", "b0", "m1", "b13", "b1 2", "a1 b2", "b3" * 1000, 7, None])
def test_anything_else_is_refused(typed):
    game = pk.Knightfish(size=12)
    with pytest.raises(pk.IllegalMove, match=r"not a square|limit|Expected text"):
        game.parse(game.start(0), typed)


@pytest.mark.parametrize(
    "symbols",
    [
        ROWS,
        "1n-/2br/111",
        "\n    1 N -\n    2 B R\n\n    1 1 1\n",
        "\ufeff1\tN\t–\r\n2\tB\tR\r\n1\t1\t1\r\n",
        "1;N;-\n2;B;R\n1;1;1\n;;\n",
        '"1","N","-"\n"2","B","R"\n"1","1","1"',
        [[1, "N", "-"], [2, "B", "R"], [1, 1, 1]],
    ],
)
def test_a_board_is_read_as_typed(symbols):
    state = GAME.position(0, at="C1", symbols=symbols, strikes=STRIKES)
    assert GAME.facts(state) == {"at": "c1", "symbols": ROWS, "strikes": STRIKES}


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"at": "d1"}, "not a square"),
        ({"symbols": ROWS}, "c3 needs a symbol, since it is not finished"),
        ({"symbols": ROWS, "strikes": STRIKES, "at": "c3"}, "the hammer is on it"),
        ({"symbols": ["111", "1X1", "111"]}, "Row 2 of symbols needs 3 of 1 2 .* not '1X1'"),
        ({"strikes": ["000", "000", "004"]}, "Row 1 of strikes needs 3 of 0 1 2 3, not '004'"),
        ({"strikes": ["000", "00", "000"]}, "Row 2 of strikes needs 3"),
        ({"strikes": ["000"]}, "needs 3 rows"),
        ({"strikes": 7}, "strikes must be a list"),
        ({"strikes": "0" * 200_000}, "limit"),
        ({"sequence": "1?"}, "symbols last struck"),
        ({"score": float("nan")}, "must be a number"),
        ({"combos": [["Run"]]}, "name, length, multiplier"),
        ({"symbol": ROWS}, "Did you mean 'symbols'"),
    ],
)
def test_a_bad_position_is_refused_with_the_reason(facts, reason):
    with pytest.raises(pk.ParameterError, match=reason):
        GAME.position(0, **facts)
