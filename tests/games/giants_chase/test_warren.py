"""The second pack's proofs."""

import pytest

import puzzlekit as pk
from tests.games.giants_chase.oracle import Oracle
from tests.games.giants_chase.support import after

WARREN = pk.GiantsChase(level_pack="Warren")
SHORTEST = {1: 7, 2: 8, 3: 8, 4: 11, 5: 10, 6: 11, 7: 11}


@pytest.mark.parametrize("number", SHORTEST)
def test_each_room_has_one_shortest_escape_and_none_without_its_trick(number):
    game, level = WARREN.replace(level=number), WARREN.level_pack[number - 1]
    found = pk.solve(game, count=True)
    assert (found.shortest, found.count) == Oracle(**game.params).search()[:2] == (SHORTEST[number], 1)
    assert {pk.solve(game, without=trick).status for trick in level.using} == {"unsolvable"}
    for rule in level.settings.keys() - {"using"}:
        assert pk.solve(game.replace(**{rule: None})).status == "unsolvable"


@pytest.mark.release
def test_the_rooms_take_several_tries_and_none_is_out_of_order():
    table = pk.grade(WARREN, jobs=1).table
    attempts = list(table.attempts)
    assert len(attempts) == len(SHORTEST)
    assert min(attempts) > 1.5 and max(attempts[:3]) < min(attempts[3:])
    assert not table.out_of_order.any()


def test_a_win_leads_to_the_next_room_under_its_own_rules():
    _, change = WARREN.offer(after(WARREN, " ".join(pk.solve(WARREN).moves)))
    second = WARREN.replace(**change.changes)
    assert (second.level_pack.title, second.on_south, second.on_west) == ("The Warren", None, "push")


@pytest.mark.parametrize(("level", "effect"), [(9, "push"), (10, "lure"), (11, "swap")])
def test_a_win_can_be_asked_to_use_an_effect_by_its_name(level, effect):
    game = pk.GiantsChase(level=level)
    state = game.start()
    for move in pk.solve(game, using=effect).moves:
        if any(event.kind == effect for event in game.events(state, move)):
            return
        state = game.apply(state, move)
    pytest.fail(f"No move of the win had the effect {effect}.")
