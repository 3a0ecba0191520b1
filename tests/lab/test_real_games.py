"""The lab's generic tools on the built-in games."""

import pytest

import puzzlekit as pk
from puzzlekit._lab.players.runner import Runner
from puzzlekit._lab.solver.searches import breadth_first
from puzzlekit._lab.steps import finish


def test_guided_and_plain_search_agree_on_the_giants():
    for game in (pk.GiantsChase(), pk.GiantsChase(may_stay=True), pk.GiantsChase(reach=3)):
        plain, guided = finish(breadth_first(game, game.start(), 1, 10**6, True)), pk.solve(game, count=True)
        assert (len(plain.moves), plain.wins) == (guided.shortest, guided.count)


@pytest.mark.release
def test_a_generated_room_has_one_shortest_escape():
    made = pk.generate(pk.GiantsChase(), shortest=range(10, 15), unique=True, seed=6)
    found = pk.solve(pk.GiantsChase(room=made.room), count=True)
    assert made.room != pk.GiantsChase().room
    assert (found.shortest in range(10, 15), found.count) == (True, 1)


@pytest.mark.release
def test_a_generated_list_of_rooms():
    made = pk.generate(pk.InkBombs(level=5), shortest=range(5, 9), unique=True)
    found = pk.solve(pk.InkBombs(rooms=made.rooms), count=True)
    # One win, and the same turned to face each of the other three doors.
    assert (found.shortest in range(5, 9), found.count) == (True, 4)


def test_a_longer_reach_shows_at_once():
    found = pk.diverge(pk.GiantsChase(), pk.GiantsChase(reach=3), "north-east, n, e")
    assert (found.index, list(found.facts)[:1]) == (1, ["giants"])


@pytest.mark.release
def test_the_search_bot_escapes_the_giants():
    runner = Runner(pk.GiantsChase(), "search", max_moves=60)
    assert sum(runner.row(index).outcome == "won" for index in range(4)) >= 3
