"""The dungeon's proofs."""

import re

import pytest

import puzzlekit as pk
from tests.games.giants_chase.oracle import Oracle
from tests.games.giants_chase.support import EFFECTS, after

DUNGEON = pk.GiantsChase().level_pack

#: Each level's one shortest escape.
ESCAPES = {
    1: "NE N E NW NE NE NE NE",
    2: "NE N NE NE E NE",
    3: "N E SW E NE NE NE NE N",
    4: "N SE NE NE E SW N N",
    5: "N N NE NE NE NE E SE E N",
    6: "W W W W NE NE NW W NW NW",
    7: "E W W N NE N NW NE",
    8: "S E W S SE E NE NE NE",
    9: "NE SE NE W N NE SE NE N NE",
    10: "SE SE SE S SW SW NW SW N",
    11: "N S S SW S NW SW NW NW NW",
    12: "N SW NW NW NW NW N NW",
    13: "NE E NE E SE N NE NE NW",
    14: "NE S N S W NW SW NW NW N NE NE E NE",
}
GAMES = [pk.GiantsChase(level=level) for level in range(1, len(DUNGEON) + 1)]


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_each_level_has_one_shortest_escape_and_it_is_a_detour(game):
    found = pk.solve(game, count=True)
    assert (" ".join(found.moves), found.count) == (ESCAPES[game.level], 1)
    fewest_steps = len(pk.solve(game, game.position(giants=[])).moves)
    assert fewest_steps < len(found.moves)


@pytest.mark.release
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_plain_search_finds_the_same(game):
    assert Oracle(**game.params).search()[:2] == (len(ESCAPES[game.level].split()), 1)


@pytest.mark.parametrize("game", GAMES[2:], ids=repr)
def test_each_level_needs_its_idea(game):
    """With the special rules, the special giants or else the walls taken away, the answer is another."""
    plain = game.room.translate(str.maketrans("rltbjy", "+++xxx"))
    if plain == game.room and not DUNGEON[game.level - 1].settings:
        plain = plain.replace("#", ".")
    room = game.room if DUNGEON[game.level - 1].settings else plain
    assert " ".join(pk.solve(pk.GiantsChase(room=room), max_states=5000).moves) != ESCAPES[game.level]


def test_the_dungeon_varies_all_three_things():
    assert len({level.title for level in DUNGEON}) == len(DUNGEON) >= 12
    assert len({game.goals for game in GAMES}) >= 10
    used = {value for game in GAMES for name, value in game.params.items() if re.match("on_", name)}
    assert used == {None, *EFFECTS}
    assert {giant.kind for game in GAMES for giant in game.start().giants} == set(pk.GiantsChase.kinds)


def test_the_expert_walks_the_whole_dungeon_by_its_offers():
    game = pk.GiantsChase()
    for level, escape in ESCAPES.items():
        assert game.params == GAMES[level - 1].params
        state, played = game.start(), []
        assert game.offer(state) is None
        while not game.outcome(state):
            played.append(game.bots()["expert"](game, state, 1, None))
            state = game.apply(state, played[-1])
        assert played == escape.split()
        if offer := game.offer(state):
            assert DUNGEON[level].title in offer[0]
            game.update(**offer[1].changes)
    assert offer is None
    assert "last room" in game.summary(state, 1)[0]


def test_the_next_level_leaves_a_redrawn_room_and_its_rules_behind():
    game = pk.GiantsChase(room="@ G", reach=5, sound=False)
    game.update(**game.offer(after(game, "E"))[1].changes)
    assert game.replace(level_pack="Dungeon").params == pk.GiantsChase(level=2, sound=False).params
    assert pk.kit.at_level(game, 1).room == "@ G"


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_level_as_text_is_the_same_level(game):
    again = pk.GiantsChase(room=game.level_text())
    assert again.outcome(after(again, ESCAPES[game.level])) == "won"
    assert again.level_text() == game.level_text()
