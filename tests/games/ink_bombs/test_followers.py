from itertools import pairwise

import pytest

import puzzlekit as pk
from puzzlekit.ink_bombs import Monster
from tests.games.ink_bombs.sheets import hall, play, wander

CHASE = pk.InkBombs(follow_range=3)


def test_a_room_monster_follows_from_its_range_and_no_further():
    state = hall(CHASE, 9, monsters=[[0, 5]])
    assert list(play(CHASE, "N", state).room_monsters) == [(0, 5)]
    assert list(play(CHASE, "N, N", state).room_monsters) == [(0, 4)]
    assert list(play(pk.InkBombs(), "N, N", state).room_monsters) == [(0, 5)]


def test_a_follower_moves_before_it_hits_and_the_board_says_so():
    state = hall(CHASE, 9, monsters=[[0, 3]])
    events = CHASE.events(state, "N")
    assert [(event.kind, event.text) for event in events[1:]] == [
        ("follow", "1 monster follows you."),
        ("hit", "A monster beside you hits you, and you lose 1 poise."),
    ]
    assert "warning N" in CHASE.scene(state).items
    assert "warning N" not in pk.InkBombs().scene(state).items
    after = CHASE.apply(state, "N")
    assert "monster 0,2" in CHASE.scene(after, events=events).motions
    assert CHASE.facts(after)["room_monsters"] == [[0, 2]]
    assert "room_monsters" not in pk.InkBombs().facts(after)


def test_followers_keep_their_kind_and_stay_in_file():
    class Wolves(pk.InkBombs):
        wolf = Monster("wolf", "w", plural="wolves")

    game = Wolves(follow_range=5)
    state = play(game, "N", hall(game, 9, monsters=[[0, 5]], monster_kinds={"wolf": [[0, 4]]}))
    assert [state.monster_at((0, y)) for y in (3, 4, 5)] == ["wolf", "monster", None]


def test_a_follower_on_the_path_does_not_stop_the_head_falling_back():
    floor, path = [[x, 0] for x in range(5)], [[x, 0] for x in range(5)]
    game = CHASE.replace(blast=1, backsplash=0)
    state = game.position(floor=floor, path=path, monsters=[[0, 0], [2, 0], [3, 0]], room_monsters=[[2, 0]])
    assert game.apply(state, "bomb W").gap == 3
    assert game.position(**game.setup(state)) == state


@pytest.mark.parametrize("seed", range(6))
def test_play_with_followers_loses_no_monster_survives_a_save_and_turns_with_the_sheet(seed):
    game = pk.InkBombs(goal="endless", rooms=[3, 6, 7], health=40, bombs=12, follow_range=5)
    turn = str.maketrans("NESW", "ESWN")
    states, turned = list(wander(game, seed)), game.start(seed)
    for state, after in pairwise(states):
        move = next(move for move in game.moves(state) if game.apply(state, move) == after)
        turned = game.apply(turned, move.translate(turn))
        assert set(turned.monsters) == {(y, -x) for x, y in after.monsters}
        assert set(after.room_monsters) <= set(after.monsters)
        assert len(move) > 1 or len(after.monsters) - len(state.monsters) in (0, 1)
        assert game.position(**game.setup(after)) == after


def test_the_solver_and_the_expert_reckon_with_followers():
    class Unaided(pk.InkBombs):
        def search_key(self, state):
            return state

        def estimate(self, state):
            return 0

    params = {"rooms": [3, 2], "health": 1, "poise": 0, "bombs": 1, "follow_range": 3}
    quick, slow = pk.solve(pk.InkBombs(**params)), pk.solve(Unaided(**params))
    assert (quick.status, len(quick.moves)) == (slow.status, len(slow.moves))
    game, state = CHASE.replace(level=2), CHASE.start(0)
    expert = game.bots()["expert"]
    while not game.outcome(state):
        state = game.apply(state, expert(game, state, 1, pk.kit.Stream(0, "bot")))
    assert game.outcome(state) == "won"


def test_a_step_by_something_else_is_blamed_on_the_rule():
    class Wrong(pk.InkBombs):
        def follower_steps(self, state, direction):
            return [((0, 0), (1, 0))]

    with pytest.raises(ValueError, match="follower_steps must give steps from one of"):
        play(Wrong(), "N")
