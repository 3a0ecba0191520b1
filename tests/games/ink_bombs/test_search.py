import math

import pytest

import puzzlekit as pk
from tests.games.ink_bombs.sheets import play, wander

CROSSROADS = "+   +\n\n+ ^ +"


class Cramped(pk.InkBombs):
    def what_fits(self, state, room):
        return [room.entrance]


class Crossroads(pk.InkBombs):
    def room_type(self, listed, number, seed):
        return 7


class Homing(pk.InkBombs):
    def has_won(self, state):
        return state.turns == 2


SEVEN = pk.InkBombs().room_types + CROSSROADS
GAMES = [
    pk.InkBombs(rooms=[3, 2, 1], bombs=2),
    pk.InkBombs(rooms=[1, 3], bombs=3),
    pk.InkBombs(rooms=[4, 6], bombs=2, loot="square"),
    pk.InkBombs(rooms=[7, 1, 1, 1], room_types=SEVEN, bombs=1),
    pk.InkBombs(rooms=[1, 1, 1], dice=True, bombs=2),
    pk.InkBombs(goal="campaign", levels=[[3], [2, 1]], bombs=2),
    pk.InkBombs(goal="loops", loops_to_win=1, bombs=2),
    pk.InkBombs(goal="checkpoints", checkpoints=[[0, 2], [1, 1], [-1, 1]], bombs=1),
    Cramped(rooms=[6, 1, 1, 1], bombs=1),
    Crossroads(rooms=[1, 1, 1, 1], room_types=SEVEN, bombs=0),
    Homing(),
]


def blind(game):
    """The same game, searched with no estimate."""
    return type("Blind", (type(game),), {"estimate": lambda self, state: 0})(**game.params)


@pytest.mark.parametrize("game", GAMES, ids=range(len(GAMES)))
def test_the_estimate_is_never_above_the_true_distance(game):
    measured, unaided = 0, blind(game)
    for seed in range(2):
        for state in wander(game, seed, moves=7):
            found = pk.solve(unaided, state=state, max_states=600)
            if found.status != "solved":
                continue
            assert pk.solve(game, state=state).shortest == found.shortest
            # Under the other two, the solver uses a weaker estimate than this one.
            for done, move in enumerate(() if isinstance(game, Cramped | Homing) else found.moves):
                assert game.estimate(state) <= len(found.moves) - done
                state = game.apply(state, move)
            measured += len(found.moves)
    assert measured > 4


@pytest.mark.release
def test_a_blind_search_finds_nothing_shorter():
    game = pk.InkBombs(rooms=[5, 6, 1], bombs=1)
    assert pk.solve(blind(game)).shortest == pk.solve(game).shortest == 9


def test_wasted_bombs_are_one_position_unless_a_rule_might_tell_them_apart():
    game = pk.InkBombs(level=5)
    assert game.search_key(play(game, "bomb N")) == game.search_key(play(game, "bomb S"))
    assert ["search_key" in repr(pk.solve(each)) for each in (game, Homing())] == [False, True]


def test_endless_play_has_no_win_and_a_limit_gives_unknown():
    endless = pk.InkBombs(goal="endless")
    assert endless.estimate(endless.start(0)) == math.inf
    assert pk.solve(pk.InkBombs(goal="campaign"), max_states=300).status == "unknown"


def test_a_level_with_no_win_is_proved_so():
    assert pk.solve(pk.InkBombs(rooms=[1] * 5, bombs=0, health=1)).status == "unsolvable"


@pytest.mark.parametrize(
    ("params", "copies"),
    [
        ({"rooms": [3, 4]}, 4),
        ({"goal": "checkpoints", "checkpoints": [[0, 1], [0, -1]], "bombs": 0}, 2),
        ({"goal": "checkpoints", "checkpoints": [[0, 1]]}, 1),
    ],
)
def test_a_win_that_is_unique_but_for_turning(params, copies):
    game = pk.InkBombs(**params)
    assert pk.solve(game, count=True).count == game.symmetries() == copies


def test_the_estimate_holds_when_monsters_change_and_not_when_the_map_does():
    class Stomp(pk.InkBombs):
        def tramples(self, state, square):
            return True

    class Leaping(pk.InkBombs):
        def take_step(self, state, direction):
            state = super().take_step(state, direction)
            return super().take_step(state, direction) if direction in self.moves(state) else state

    assert "estimate" not in repr(pk.solve(Stomp(level=5)))
    assert "estimate" in repr(pk.solve(Leaping(rooms=[1])))
    assert "estimate" in repr(pk.solve(Cramped(rooms=[1])))


def test_an_override_of_moves_can_keep_the_shortcuts():
    class Same(pk.InkBombs):
        def moves(self, state):
            return super().moves(state)

    class Kept(Same):
        keep_shortcuts = "search_key", "estimate", "successors"

    assert "keep_shortcuts" in repr(pk.solve(Same(rooms=[1])))
    assert pk.solve(Kept(level=3), max_states=20_000).moves == pk.solve(pk.InkBombs(level=3)).moves


def test_positions_whose_next_step_tells_another_story_are_not_merged():
    game = pk.InkBombs(rooms=[2, 2])
    fresh = game.apply(game.apply(game.start(0), "N"), "discover N")
    visited = fresh._replace(entered=fresh.entered.put(1, 1))
    assert ["enter" in {e.kind for e in game.events(s, "N")} for s in (fresh, visited)] == [True, False]
    assert game.search_key(fresh) != game.search_key(visited)
