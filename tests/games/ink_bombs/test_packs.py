"""The two packs, edits that stay with their level, and a whole level as text."""

import pytest

import puzzlekit as pk
from puzzlekit.kit import at_level
from tests.games.ink_bombs.sheets import play

Ink = pk.InkBombs
LAST_DROP = Ink(level_pack="Last Drop")
SHORTEST = {1: 8, 2: 9, 3: 11, 4: 10, 5: 14, 6: 9, 7: 9}
CUPBOARD = "+---+\n| o |\n+ ^ +\n"


def plain_wins(game, wary=False):
    """A wary player bombs ahead instead of taking a step that costs health."""
    state = game.start(0)
    while not game.outcome(state):
        after = game.apply(state, game.bots()["plain"](game, state, 1, None))
        state = game.apply(state, "bomb N") if wary and after.health < state.health and state.bombs else after
    return game.outcome(state) == "won"


def rules_of(game):
    return {name: value for name, value in game.params.items() if name not in ("level", "level_pack")}


@pytest.mark.parametrize("number", SHORTEST)
def test_each_level_can_be_won_but_not_without_its_idea(number):
    game = at_level(LAST_DROP, number)
    assert pk.solve(game).shortest == SHORTEST[number]
    assert {pk.solve(game, without=idea).status for idea in game.level_pack[number - 1].using} == {
        "unsolvable"
    }


def test_heading_north_wins_all_twelve_lists_and_only_the_first_of_ours():
    assert [number for number in range(1, 13) if not plain_wins(Ink(level=number))] == [3]
    assert all(plain_wins(Ink(level=number), wary=True) for number in range(1, 13))
    for wary in (False, True):
        assert [number for number in SHORTEST if plain_wins(at_level(LAST_DROP, number), wary)] == [1]


@pytest.mark.release
def test_the_levels_rise_in_difficulty():
    table = pk.grade(LAST_DROP, jobs=1).table
    # The last level has the most to work out, though fewer of its moves lose at once.
    assert table.attempts_low.idxmax() == len(table) - 1
    assert not table.out_of_order.any()


def test_wins_lead_through_the_pack_and_no_further():
    game, titles = LAST_DROP, []
    while offer := game.offer(play(game, ",".join(pk.solve(game).moves))):
        game = game.replace(**offer[1].changes)
        titles.append(offer[0])
    assert (len(titles), titles[0], game.goal) == (6, "Level 2: Catch Your Breath", "checkpoints")


def test_a_campaign_runs_through_the_chosen_pack():
    assert LAST_DROP.replace(goal="campaign", level=5).levels == ((7, 6, 2, 2), (7, 7), (1,))


def test_edits_stay_with_their_level():
    edited = Ink(level=5, rooms=[7, 1], room_types=Ink().room_types + CUPBOARD, checkpoints=[[1, 2]], bombs=2)
    away = at_level(edited, 6)
    assert away.replace(level_pack="Twelve Lists").params == Ink(level=6, bombs=2).params
    assert at_level(away, 5).params | {"level_pack": ""} == edited.params | {"level_pack": ""}
    edited.level = 6
    assert edited.rooms == away.rooms


def test_the_rooms_of_a_subclass_hold_for_every_level_until_one_is_edited():
    class Seven(Ink):
        room_types = Ink().room_types + CUPBOARD

    assert at_level(Seven(), 2).room_types == Seven().room_types != Ink().room_types
    away = at_level(Seven(room_types=Ink().room_types), 2)
    assert (away.room_types, at_level(away, 1).room_types) == (Seven().room_types, Ink().room_types)


def test_a_pack_with_its_own_rooms_survives_its_file():
    pack = LAST_DROP.level_pack.add(CUPBOARD, settings={"rooms": [1, 1]}).add("rooms: 4, 6")
    game = Ink(level_pack=pk.Pack.read(pack.text, Ink), level=8)
    assert (game.rooms, game.room_types, at_level(game, 9).rooms) == ((1, 1), f"1\n{CUPBOARD}", (4, 6))


@pytest.mark.parametrize(
    "game",
    [
        *(at_level(LAST_DROP, number) for number in SHORTEST),
        Ink(level=3),
        Ink(goal="campaign", levels=[2, [4]]),
    ],
)
def test_level_text_reads_back_whole(game):
    again = Ink.from_level_text(game.level_text())
    assert rules_of(again) == rules_of(game)
    assert again.level_text() == game.level_text()
    assert again.level_pack[0].using == game.level_pack[game.level - 1].using


@pytest.mark.parametrize(
    "typed",
    [
        "name: Lobby\nrooms: 6, 6, 3\nbombs: 2",
        "Lobby\nbombs 2\n6 6 3",
        "# Lobby\nBOMBS = 2\nRooms 6, 6, 3",
        "\ufeffLobby\t\t\t\r\nrooms\t6\t6\t3\r\n\r\nbombs\t2\t\t\r\n",
        "Lobby,,,\nrooms,6,6,3\nbombs,2,,",
        "    Lobby\n    rooms: 6,\n        6, 3\n    bombs: 2\n    level format: 1",
    ],
)
def test_a_level_as_people_type_it(typed):
    game = Ink.from_level_text(typed)
    assert (game.level_pack[0].title, rules_of(game)) == ("Lobby", rules_of(Ink(rooms=[6, 6, 3], bombs=2)))


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Lobby", "no list"),
        ("rooms: 1\nbomb 2", "Did you mean bombs"),
        ("rooms: 1\nspeed: 2", "sets no parameter"),
        ("rooms: 1\nbombs: 2\nbombs 3", "set twice"),
        ("rooms: 1\n2, 3", "belongs to no list"),
        ("rooms: 1\nbombs: many", "whole number"),
        ("rooms: 1\n+---+\n|   |", "line 2 .* no entrance"),
        ("rooms: 1\n|   |", "no whole picture"),
        ("rooms: 1\n" * 10**5, "limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_level_that_cannot_be_read_says_why(typed, reason):
    with pytest.raises(pk.ParameterError, match=reason):
        Ink.from_level_text(typed)


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"rooms": "bombs 2\n6, 6, 3"}, "'bombs: 2', which would be lost"),
        ({"rooms": "bombs: 2\n6\n3"}, "would be lost"),
        ({"rooms": "rooms: 6, 6\nusing: kill"}, "would be lost"),
        ({"rooms": "speed: 2\n6\n3"}, "neither a parameter nor"),
        ({"rooms": "rooms: 6, 6\n3"}, "belongs to no list"),
        ({"rooms": "Lobby 6 6\n3"}, "a title or part of a list"),
        ({"rooms": "levels: 1, 2"}, "no rooms"),
        ({"checkpoints": "rooms: 1, 2"}, "no checkpoints"),
        ({"room_types": f"health 1\n{CUPBOARD}", "rooms": [1]}, "would be lost"),
    ],
)
def test_one_parameter_drops_and_invents_nothing(params, reason):
    with pytest.raises(pk.ParameterError, match=reason):
        Ink(**params)


@pytest.mark.parametrize("title", ["Bombs Away", "name: 7", "Health Club", "Level 3", "Rooms"])
def test_a_title_is_no_setting_and_no_room(title):
    assert Ink(rooms=f"{title}\n6\n6\n3").rooms == (6, 6, 3)


def test_a_list_of_one_room_does_not_number_a_picture():
    assert Ink(rooms=[1], room_types=f"rooms: 4\n{CUPBOARD}").room_types == f"1\n{CUPBOARD}"


def test_an_edited_room_type_goes_into_a_pack_with_its_level():
    stock = pk.InkBombs()
    edited = stock.replace(room_types=stock.room_types.replace("| .   .   . |", "| .       . |", 1))
    assert edited.room_types != stock.room_types
    pack = pk.Pack((pk.kit.current_level(edited),))
    assert pk.InkBombs(level_pack=pk.Pack.read(pack.text)).room_types == edited.room_types


def test_a_list_of_one_room_needs_no_brackets():
    assert pk.InkBombs(level_pack="pack format: 1\n\nlevel: One\nrooms: 4\n").rooms == (4,)


@pytest.mark.parametrize(
    "typed", ['"rooms": [6, 3],\n"bombs": 2', "| rooms | 6 | 3 |\n| bombs | 2 |", "- rooms: 6, 3\n- bombs: 2"]
)
def test_settings_from_json_a_table_or_a_list(typed):
    assert rules_of(Ink.from_level_text(typed)) == rules_of(Ink(rooms=[6, 3], bombs=2))
