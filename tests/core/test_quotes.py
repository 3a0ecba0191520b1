"""In typed moves, only quotes that pair up are punctuation."""

import pytest
from traitlets import Unicode

import puzzlekit as pk


class Cube(pk.Game):
    turns = Unicode("R R' U U'")

    def start(self):
        return 0

    def moves(self, state):
        return self.turns.split()

    def apply(self, state, move):
        return state + 1

    def outcome(self, state):
        return None

    def scene(self, state):
        return pk.Scene(1, 1)


@pytest.mark.parametrize(
    ("turns", "typed"), [("R U", "R'"), ("R U", "r\u2019"), ("R U", "'R''"), ("R U", "R' U'"), ("R' U", "R")]
)
def test_a_lone_quote_makes_another_move(turns, typed):
    with pytest.raises(pk.IllegalMove):
        pk.play(Cube(turns=turns)).move(typed)


@pytest.mark.parametrize("typed", ["r' u", """["R'", 'U']""", '''"R' U"''', "'R'', `U`"])
def test_quotes_that_pair_up_are_passed_over(typed):
    bench = pk.play(Cube())
    bench.move(typed)
    assert list(bench.history) == ["R'", "U"]
