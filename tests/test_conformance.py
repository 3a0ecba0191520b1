"""A game gets these tests by being exported from the package."""

import pytest

import puzzlekit as pk
from tests import small_games


def is_game(value):
    return (
        isinstance(value, type)
        and issubclass(value, pk.Game)
        and value not in (pk.Game, pk.GridGame, pk.WorldGame)
    )


EXPORTED = [getattr(pk, name) for name in pk.__all__ if name[0].isupper()]
GAMES = [value for value in (*EXPORTED, *vars(small_games).values()) if is_game(value)]
PRESETS = [(cls, name) for cls in GAMES for name in cls.presets]


def test_every_game_is_found():
    assert len(GAMES) >= 7


@pytest.mark.parametrize("cls", GAMES)
def test_game(cls):
    assert pk.check(cls(), games=2).advice == []


@pytest.mark.parametrize(("cls", "preset"), PRESETS)
def test_preset(cls, preset):
    assert pk.check(cls.preset(preset), games=1, max_moves=24).advice == []
