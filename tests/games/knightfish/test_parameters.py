import pytest

import puzzlekit as pk


def test_a_difficulty_supplies_symbols_and_the_wild():
    game = pk.Knightfish()
    assert (game.symbols, game.wild, game.seconds_per_move) == ("123NBR", False, 0)
    game.difficulty = "Hard"
    assert (game.symbols, game.wild) == ("12345NBRQ", True)
    assert pk.Knightfish(difficulty="hard", symbols="1N").symbols == "1N"
    assert pk.Knightfish.preset("timed").seconds_per_move == 8


@pytest.mark.parametrize("typed", ["12n", "1 2 N", "1, 2, n\r\n", "\ufeffN21", "１２Ｎ"])
def test_symbols_are_read_as_typed(typed):
    assert pk.Knightfish(symbols=typed).start(4) == pk.Knightfish(symbols="12N").start(4)


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"symbols": "4"}, "no symbol is allowed on c3, c4, d3 and d4: a symbol must have a move"),
        ({"symbols": "N", "size": 3}, "no symbol is allowed on b2"),
        ({"symbols": "5"}, "and 10 more"),
        ({"symbols": ""}, "at least one"),
        ({"symbols": "1W"}, "takes no W"),
        ({"symbols": "1K"}, "The knight is N"),
        ({"symbols": "1-3"}, "each symbol"),
        ({"symbols": "11"}, "twice"),
        ({"symbols": "1" * 10_000}, "limit"),
        ({"size": 13}, "up to 12"),
    ],
)
def test_parameters_that_make_no_game_are_refused_with_the_reason(params, reason):
    game = pk.Knightfish()
    with pytest.raises(pk.ParameterError, match=reason):
        game.update(**params)
    assert game.params == pk.Knightfish().params


@pytest.mark.parametrize("name", pk.Knightfish.presets)
def test_every_preset_starts(name):
    game = pk.Knightfish.preset(name)
    assert len(game.moves(game.start(0))) == game.size**2
