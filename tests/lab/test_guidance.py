"""What the kit learns of a world game finds wins, and never backs a proof."""

from functools import reduce

import pytest

import puzzlekit as pk
from puzzlekit._lab.live import assist, verdict
from puzzlekit._lab.steps import finish
from tests.world.games import Frost, Sokoban

HALL = """
###########
#@        #
#  $   $  #
#   # #   #
#  $   $  #
#    $    #
#.. . . $.#
#    .    #
###########
"""


def wins(game, moves):
    return game.outcome(reduce(game.apply, moves, game.start(0))) == "won"


class Pulling(Sokoban):
    def turn(self, world, way):
        world.step(world.one("player"), way, pushing="box", pulling="box" if way == "N" else ())


class Tiring(Sokoban):
    """A push depends on a box far away, which no look round the player shows."""

    def turn(self, world, way):
        first = world.all("box")[0].square
        world.step(world.one("player"), way, pushing="box" if way != "W" or first[1] > 2 else ())


class Counted(Sokoban):
    wins_when = pk.all_on("goal", "box")


@pytest.mark.parametrize("cls", [Sokoban, Pulling, Counted, pytest.param(Tiring, marks=pytest.mark.release)])
def test_a_level_far_beyond_the_plain_search_is_won(cls):
    game = cls(room=HALL)
    found = pk.solve(game, shortest=False, max_states=600_000)
    assert (found.status, found.shortest, found.at_most) == ("solved", None, len(found.moves))
    assert wins(game, found.moves)


def test_a_win_that_is_not_proved_shortest_is_only_a_bound():
    found = pk.solve(Sokoban(room=HALL), max_states=20_000)
    assert (found.status, found.shortest, found.moves) == ("unknown", None, [])
    assert f"can be won in at most {found.at_most} moves" in repr(found)


def test_a_hunt_that_fails_proves_nothing():
    cornered = Sokoban(room=HALL.replace("#@        #", "#@       $#").replace("#    $    #", "#         #"))
    assert pk.solve(cornered, shortest=False, max_states=4000).status == "unknown"


@pytest.mark.parametrize("game", [Sokoban(level=2), Frost(level=3), Frost(level=6)], ids=repr)
def test_any_win_is_shortened(game):
    found = pk.solve(game, shortest=False)
    assert wins(game, found.moves)
    assert len(found.moves) <= 1.2 * pk.solve(game).shortest


def test_hints_keep_to_one_win_and_so_arrive(monkeypatch):
    monkeypatch.setattr(verdict, "MAX_STATES", 20_000)
    game = Sokoban(room=HALL)
    state, told = game.start(0), []
    while not game.outcome(state) and len(told) < 200:
        advice = finish(assist.hint(game, state, 1, 0))
        state = game.apply(state, *advice.moves)
        told.append(advice.text)
    assert f"can be won in at most {len(told)} moves" in told[0]
