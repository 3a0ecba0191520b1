from random import Random

import pytest

import puzzlekit as pk
from tests.games.ink_bombs.sheets import play


class Toothless(pk.InkBombs):
    def attackers(self, state):
        return []


def test_an_override_reaches_apply_the_solver_the_bot_and_the_scene():
    params = {"rooms": [6], "health": 1, "poise": 0, "bombs": 0}
    usual, changed = pk.InkBombs(**params), Toothless(**params)
    door = play(usual, "N, discover N")
    assert [game.outcome(game.apply(door, "N")) for game in (usual, changed)] == ["lost", "won"]
    assert [pk.solve(game).status for game in (usual, changed)] == ["unsolvable", "solved"]
    assert [game.bots()["expert"](game, door, 1, Random(0)) == "N" for game in (usual, changed)] == [
        False,
        True,
    ]
    assert ["warning N" in game.scene(door).items for game in (usual, changed)] == [True, False]


CHANGES = {
    "take_step": lambda self, state, direction: state,
    "end_turn": lambda self, state, direction="N": state,
    "enter_square": lambda self, state: state,
    "discover_room": lambda self, state, direction: state,
    "set_off_bomb": lambda self, state, direction: state,
    "room_type": lambda self, listed, number, seed: 2,
    "what_fits": lambda self, state, room: room.reached(without=state.sheet.tiles)[:3],
    "lay_bombs": lambda self, bombs, fitted: [],
    "pick_up": lambda self, square, bombs: [],
    "backtracks": lambda self, state, square: False,
    "multiplies": lambda self, state, square: state.turns % 2 == 0,
    "follower_steps": lambda self, state, direction: [(at, (1, 1)) for at in state.room_monsters],
    "tramples": lambda self, state, square: True,
    "attackers": lambda self, state: [],
    "take_hit": lambda self, state: (state.health - 1, state.poise),
    "regain_poise": lambda self, state, safe_steps: state.poise + 1,
    "explosion": lambda self, state, direction: [],
    "splash": lambda self, state, direction, unspent: [],
    "poise_for_kills": lambda self, state, kills: kills,
    "makes_loop": lambda self, state, square: False,
    "clears_level": lambda self, state: False,
    "has_won": lambda self, state: state.kills > 0,
    "needs_room": lambda self, state: False,
    "sealed_in": lambda self, state: state.turns > 1,
    "points": lambda self, state: state.turns,
}
TOUR = "N, discover N, N, E, bomb S, S, W, bomb W, E, W, bomb S, S, N, E, bomb E, discover E, E"


def test_every_rule_is_tried_here():
    assert CHANGES.keys() == pk.InkBombs.rules().keys()


@pytest.mark.parametrize("rule", CHANGES)
def test_each_rule_changes_the_game_and_the_board_still_draws(rule):
    usual = pk.InkBombs(rooms=[5, 4], health=9)
    changed = type("Changed", (pk.InkBombs,), {rule: CHANGES[rule]})(**usual.params)
    if rule == "needs_room":
        sealed = usual.position(floor=[[0, 0], [0, 1]], bombs=0)
        assert (usual.outcome(sealed), changed.outcome(sealed)) == ("lost", None)
        return
    if rule == "follower_steps":
        near = usual.position(monsters=[[-1, 1]])
        assert [list(game.apply(near, "S").room_monsters) for game in (usual, changed)] == [
            [(-1, 1)],
            [(1, 1)],
        ]
        assert "1 monster follows you." in [event.text for event in changed.events(near, "S")]
        return
    moves = TOUR.split(", ")
    index = pk.diverge(usual.replace(bombs=9), changed.replace(bombs=9), moves, seed=0).index
    assert index is not None
    state = play(changed.replace(bombs=9), ",".join(moves[:index]))
    assert changed.scene(state).items
    assert changed.position(**changed.setup(state)) == state


def test_a_rule_that_gives_nonsense_is_named():
    class Eighth(pk.InkBombs):
        def room_type(self, listed, number, seed):
            return 8

    with pytest.raises(ValueError, match=r"room_type must give .* not 8"):
        play(Eighth(), "N, discover N")


def test_a_listed_move_that_cannot_be_made_says_why():
    class Resting(pk.InkBombs):
        def moves(self, state):
            return [*super().moves(state), "rest", "N"]

    with pytest.raises(pk.IllegalMove, match="lists the move 'rest', but has no rule for it"):
        play(Resting(), "rest")
    with pytest.raises(pk.IllegalMove, match="blank paper"):
        play(Resting(), "N, N")
