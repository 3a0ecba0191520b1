"""Stored wins. A change in what any move does shows here."""

import pytest

import puzzlekit as pk
from tests.games.ink_bombs.sheets import play

SHORTEST = {
    1: "W, discover W, W, N, bomb W, discover W, N, bomb E, discover E, discover N, E, bomb E,discover E, E",
    2: "N, discover N, N, discover N, W, bomb N, discover W, discover N, W, bomb S, discover S, W,"
    "discover W, W",
    3: "N, discover N, E, S, discover E, W, W, discover W, W",
    4: "W, discover W, W, discover W, S, bomb W, discover W, discover S, S",
    5: "W, discover W, W, bomb S, discover S, S",
    6: "W, discover W, S, bomb W, bomb S, discover W, discover S, S",
    7: "N, discover N, N, discover N, W, discover W, W, bomb S, bomb N, discover S, discover N, N",
    8: "W, discover W, S, bomb W, bomb S, discover W, discover S, S",
    9: "W, discover W, W, discover W, S, discover S, S, discover S, S",
    10: "W, discover W, W, bomb S, bomb N, discover S, discover N, W, discover W, W",
    11: "W, discover W, W, discover W, W, discover W, S, bomb W, discover W, discover S, S",
    12: "W, discover W, S, bomb W, bomb S, discover S, discover W, E, discover S, S, discover S, S",
}
CAMPAIGN = """
N, discover N, N, E, E, discover E, bomb N, discover N, bomb S, discover S, N, W, W, discover W, W, N,
bomb N, discover N, N, discover N, E, discover E, bomb N, discover N, E, E, discover E, E, E, discover E, E,
bomb N, discover N, S, bomb W, discover W, bomb S, discover S, S, discover S, E, discover E, E, E, bomb N,
discover N, bomb E, discover E, E, bomb N, N, E, discover E, E, bomb N, discover N, N, bomb W, discover W,
W, N, bomb N, discover N, N, E, bomb E, discover E, E, bomb E, E, S, bomb E, discover E, E, discover E, N,
discover N, N, N, discover N, N, N, discover N, N, N, discover N, N, bomb W, discover W, N, bomb N,
discover N, N, E, E, discover E, bomb N, discover N, E, discover E, N, discover N, N, E, E, discover E, E,
E, discover E, bomb N, discover N, W, bomb N, discover N, N, bomb W, discover W, W, discover W, N,
discover N, N, N, discover N, bomb E, discover E, E, N, N, discover N, N, bomb W, discover W, W, W,
discover W, bomb N, discover N, N, discover N, N
"""


@pytest.mark.parametrize("level", SHORTEST)
def test_each_level_is_won_by_its_line_and_by_none_shorter(level):
    game = pk.InkBombs(level=level)
    assert game.outcome(play(game, SHORTEST[level])) == "won"
    assert len(pk.solve(game).moves) == len(SHORTEST[level].split(","))


def test_the_lengths_of_the_shortest_wins():
    assert [len(line.split(",")) for line in SHORTEST.values()] == [14, 14, 9, 9, 6, 8, 12, 8, 9, 10, 11, 12]


def test_all_twelve_are_won_as_one_campaign():
    game = pk.InkBombs(goal="campaign")
    state = play(game, CAMPAIGN)
    assert game.levels == tuple(range(1, 13))
    assert (game.outcome(state), game.score(state), state.health, state.kills) == ("won", 770, 3, 5)
    assert game.digest(state) == "3d41c62f"


def test_the_plain_strategy_loses_the_campaign():
    game = pk.InkBombs(goal="campaign")
    state = game.start(0)
    while not game.outcome(state):
        state = game.apply(state, game.bots()["plain"](game, state, 1, None))
    assert (game.outcome(state), state.levels_won) == ("lost", 2)


def test_a_level_supplies_the_list_and_a_win_offers_the_next():
    assert pk.InkBombs(level=3).rooms == (6, 6, 3)
    game = pk.InkBombs(level=5, rooms=[4, 4])
    assert game.offer(game.start(0)) is None
    _, change = game.offer(play(game, SHORTEST[5]))
    assert game.replace(**change.changes).rooms == (4, 4, 6)
    last = pk.InkBombs(level=12)
    assert last.offer(play(last, SHORTEST[12]))[1].changes["goal"] == "campaign"


def test_generate_makes_a_list_of_a_wanted_length():
    game = pk.generate(pk.InkBombs(level=5), shortest=range(10, 12), seed=0)
    assert game.rooms != (4, 4)
    assert len(pk.solve(game).moves) in (10, 11)


def test_generate_can_demand_a_win_that_is_unique_but_for_turning():
    game = pk.generate(pk.InkBombs(level=5), shortest=range(5, 8), unique=True, seed=0)
    assert pk.solve(game, count=True).count == 4


def test_level_and_rooms_say_where_a_campaign_opens():
    campaign = pk.InkBombs(goal="campaign")
    assert campaign.replace(level=10).levels == (10, 11, 12)
    own = campaign.replace(level=11, rooms=[1])
    assert own.levels == pk.InkBombs(**own.params).levels == ((1,), 12)
    assert play(own, "N, discover N, N").levels_won == 1
    assert own.replace(levels=[5]).levels == (5,)


def test_the_seventh_room_comes_only_when_a_list_names_it():
    game = pk.InkBombs(rooms=[7, 6])
    moves = ["N", "discover N", "N", "bomb N", "discover N"]
    state = game.start(0)
    for move in moves:
        state = game.apply(state, move)
    assert (len(state.sheet.tiles), state.newest, state.bombs) == (9 + 8 + 1, ((0, 3),), 5)
    assert game.room_types == pk.InkBombs().room_types
    dice = game.replace(dice=True)
    assert {dice.room_type(7, 1, seed) for seed in range(99)} == {1, 2, 3, 4, 5, 6}
    own = game.replace(room_types=game.room_types + "+---+\n|   |\n+ ^ +")
    assert len(own.apply(own.apply(own.start(0), "N"), "discover N").newest) == 1


def test_a_campaign_numbers_its_levels_as_the_pack_does():
    game = pk.InkBombs(goal="campaign", level=5)
    start, won = game.start(0), play(game, SHORTEST[5])
    assert [(game.level_in(state), game.levels_passed(state)) for state in (start, won)] == [
        (5, ()),
        (6, (5,)),
    ]
    assert game.scene(won).status.startswith("Level 6 of 12.")
    last = game.events(play(game, SHORTEST[5].removesuffix(", S")), "S")[-1]
    assert last.text == "That is level 5 of 12 won. The next list opens."
    final = pk.InkBombs(goal="campaign", level=12)
    end = play(final, SHORTEST[12])
    assert (final.level_in(end), final.levels_passed(end)) == (12, (12,))


def test_a_campaign_of_other_lists_takes_no_numbers_from_the_pack():
    game = pk.InkBombs(goal="campaign", levels=[5, [1]])
    assert game.scene(play(game, SHORTEST[5])).status.startswith("List 2 of 2.")
