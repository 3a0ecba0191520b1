"""An override that changes nothing shows nowhere, and one that changes something is told truly."""

import traceback
from random import Random

import pytest

import puzzlekit as pk
from tests.games.giants_chase.support import ESCAPE, after, giants, last_events, scene_after

METHODS = [*pk.GiantsChase.rules(), "start", "moves", "apply", "outcome", "score"]


def passing_through(*names):
    def method(name):
        return lambda self, *given, **named: getattr(super(same, self), name)(*given, **named)

    same = type("Same", (pk.GiantsChase,), {name: method(name) for name in names})
    return same


def seen(game):
    rng, state, shown = Random(1), game.start(), []
    for _ in range(12):
        move = rng.choice(game.moves(state))
        events, state = game.events(state, move), game.apply(state, move)
        scene = game.scene(state, events=events)
        shown.append((state, [event.text for event in events], scene.items, scene.motions))
        state = game.start() if game.outcome(state) else state
    return shown


def test_passing_through_changes_nothing():
    params = {"level": 14, "reveal": True, "on_north": "push", "on_west": "swap", "on_east": "lure"}
    assert seen(passing_through(*METHODS)(**params)) == seen(pk.GiantsChase(**params))


@pytest.mark.parametrize("name", ["outcome", "moves", "apply"])
def test_passing_through_leaves_the_greedy_bot_as_it_was(name):
    base, same = (
        pk.playtest(cls(), bot="greedy", games=40, jobs=1) for cls in (pk.GiantsChase, passing_through(name))
    )
    assert "won" in set(base.games["outcome"])
    assert base.games.equals(same.games)


def test_a_misspelt_outcome_is_blamed_on_its_line():
    class Typo(pk.GiantsChase):
        def outcome_on_goal(self, giants, player):
            return "win"

    for reach in (
        lambda: last_events(Typo(), ESCAPE),
        lambda: Typo().outcome(Typo().position(player="f8", giants=[])),
    ):
        with pytest.raises(ValueError, match="Did you mean 'won'") as raised:
            reach()
        assert traceback.extract_tb(raised.tb)[-1].name == "outcome_on_goal"


def test_a_hole_that_turns_the_player_away_is_no_trap():
    class Sealed(pk.GiantsChase):
        def outcome_on_goal(self, giants, player):
            """The hole is sealed."""
            return "lost"

    game = Sealed(reveal=True)
    assert last_events(game, ESCAPE)[-1].text == "The rabbit hole will not take you."
    assert game.ending(after(game, ESCAPE)) == "turned away"
    scene = scene_after(game, "")
    assert scene.status == "The giants want to catch you. The hole is sealed."
    assert "Reach" not in scene.help
    assert "The hole is sealed." in str(scene.tables)


def test_the_board_follows_a_new_outcome():
    class Northward(pk.GiantsChase):
        def outcome(self, state):
            """Reach the second row."""
            return "won" if state.player.row == 2 else super().outcome(state)

    game = Northward()
    assert scene_after(game, "").status.startswith("Reach the second row.")
    scene = scene_after(game, "NE")
    assert scene.status == "The game is won."
    assert (game.ending(after(game, "NE")), game.score(after(game, "NE"))) == ("won", 1)


def test_a_motto_goes_when_its_rule_does():
    class Warm(pk.GiantsChase):
        def effects(self, step):
            return [self.chase]

    assert "chill" in scene_after(pk.GiantsChase(level=8), "").status
    assert "chill" not in scene_after(Warm(level=8), "").status


def test_an_apply_that_forgives_a_capture_is_drawn_as_it_ends():
    class Forgiving(pk.GiantsChase):
        """A capture sends you back to the start."""

        def apply(self, state, move):
            after = super().apply(state, move)
            return self.start() if self.outcome(after) == "lost" else after

    scene = scene_after(Forgiving(), "NE N N")
    assert "sends you back" in scene.log[-1]
    assert scene.spots["0,9"].label == "a1, you"
    assert "burst" not in scene.items


def test_a_new_move_reuses_the_rest_of_a_turn():
    class Shouting(pk.GiantsChase):
        def moves(self, state):
            return [*super().moves(state), "shout"]

        def apply(self, state, move):
            if move != "shout":
                return super().apply(state, move)
            self.tell("shout", "You shout.", square=state.player)
            return self.rest_of_turn(state, [self.turn, self.pounce])

    game = Shouting(room=". . G\n. + .\n@ . .")
    scene = scene_after(game, "shout")
    assert scene.status == "Caught on a1 by the diagonal giant from b2."
    assert {"giant 0", "player", "burst"} <= scene.motions.keys()
    assert [button.click for button in scene_after(game, "").buttons] == ["shout"]


def test_the_outcome_follows_from_the_position():
    game = pk.GiantsChase()
    start = game.start()
    assert game.outcome(start._replace(giants=(start.giants[0].at("a1"),))) == "lost"


def test_a_square_can_stop_a_giant_and_carry_the_player():
    class Muddy(pk.GiantsChase):
        def may_pass(self, giant, square):
            return square != "c4"

        def enter(self, state, square):
            return super().enter(state, square.step("N") if square == "b1" else square)

    assert giants(pk.GiantsChase(), "N") == "c6 straight, b3 diagonal"
    assert giants(Muddy(), "N").endswith("c4 diagonal")
    assert after(Muddy(), "E").player == "b2"
