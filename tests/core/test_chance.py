import pickle
from collections import Counter

import pytest
from scipy.stats import chisquare

import puzzlekit as pk
from puzzlekit._core.chance import Stream, mix, stir


def test_the_mixer_is_splitmix64():
    # The generator's published first outputs for the seed 1234567.
    assert [stir(1234567, n) for n in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_the_numbers_that_saves_depend_on_never_change():
    stream = Stream(7, "bot", 1)
    assert [mix(7, "symbol", (1, 2), 3), stream.randrange(1000), stream.choice(range(1000))] == [
        10483152341778076867,
        152,
        586,
    ]


@pytest.mark.parametrize(
    "draw",
    [
        lambda n: pk.roll(n, range(12), "die"),
        lambda n: pk.roll(1, range(12), "die", n),
        lambda n: 4 * pk.roll(n, range(3), "a", 0) + pk.roll(n, range(4), "a", 1),
        lambda n: Stream(n).choice(range(12)),
        lambda n, stream=Stream(1): stream.randrange(12),  # noqa: B008
        lambda n, stream=Stream(1): int(12 * stream.random()),  # noqa: B008
    ],
)
def test_draws_are_even_and_independent(draw):
    counts = Counter(map(draw, range(6000)))
    assert len(counts) == 12
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_a_stream_pickles_where_it_stands():
    stream = Stream(3, "clock")
    stream.random()
    assert pickle.loads(pickle.dumps(stream)).getrandbits(100) == stream.getrandbits(100)


def test_a_roll_needs_options_that_have_an_order():
    squares = pk.kit.Squares.rectangle(3, 3)
    assert pk.roll(7, squares, "drop") == pk.roll(7, list(squares), "drop")
    assert pk.roll(7, {1: "a", 0: "b"}, "key") == pk.roll(7, [1, 0], "key")
    with pytest.raises(TypeError, match="picks from a list"):
        pk.roll(7, set(squares), "drop")
