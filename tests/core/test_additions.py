"""Counters, things, moves and luck, added to games of a designer's own."""

import dataclasses
import pickle
from typing import NamedTuple

import pytest

import puzzlekit as pk


class Rung(NamedTuple):
    at: int

    @property
    def high(self):
        return self.at >= 4


@dataclasses.dataclass(frozen=True)
class FrozenRung:
    at: int


class Ladder(pk.Game):
    """Its `apply` builds each state from nothing."""

    STATE = Rung

    def start(self):
        return self.STATE(0)

    def moves(self, state):
        return ["up"]

    def apply(self, state, move):
        return self.STATE(state.at + 1)

    def outcome(self, state):
        return "won" if state.at >= 4 else None

    def search_key(self, state):
        return state.at

    def estimate(self, state):
        return max(0, 4 - state.at)

    def named_squares(self, state, seat=1):
        return {f"r{x}": ((x, 0), (x, 0)) for x in range(5)}

    def scene(self, state):
        scene = pk.Scene(5, 1)
        for x in range(5):
            scene.square(x, 0, f"rung {x}", "up" if x == state.at + 1 else None)
        return scene


class Ropes(Ladder):
    ropes = pk.Counter(1, help="Ropes that you carry.")
    hook = pk.Thing("j", "key", at="r3")

    @pk.move("swing {square}", key="g")
    def swing(self, state, square):
        """Swing to a hook."""
        if not state.ropes:
            raise pk.IllegalMove("You have no rope.")
        if square not in state.hook:
            return None
        return state._replace(at=square[0], ropes=state.ropes - 1, hook=state.hook - {square})


class FrozenRopes(Ropes):
    STATE = FrozenRung


class Dashing(pk.GiantsChase):
    @pk.move("dash {direction}", key="f")
    def dash(self, state, way):
        return self.apply(self.apply(state, way), way)


@pytest.mark.parametrize("game", [Ropes(), FrozenRopes()])
def test_additions_pass_the_checks_and_the_games_own_moves_carry_them(game):
    assert pk.check(game)
    state = game.apply(game.start(), "up")
    assert game.facts(state) == {"at": 1, "ropes": 1, "hook": [[3, 0]]}
    assert isinstance(state, game.STATE)
    assert pickle.loads(pickle.dumps(state)) == state


def test_a_state_keeps_its_methods_and_a_counter_is_a_parameter():
    state = Ropes(ropes=3).start()
    assert (state.high, state.ropes) == (False, 3)


def test_the_search_key_has_the_counters_and_a_proof_drops_an_estimate_that_a_move_breaks():
    game = Ropes()
    assert game.search_key(game.position(ropes=0)) != game.search_key(game.start())
    assert pk.solve(game).moves == ["swing r3", "up"]
    assert pk.solve(game, without="swing").shortest == 4


@pytest.mark.parametrize("typed", ["swing r3", "Swing R3!", "swing, r3"])
def test_a_move_is_read_as_typed(typed):
    assert Ropes().parse(Ropes().start(), typed) == "swing r3"


@pytest.mark.parametrize(
    ("ropes", "move", "reason"),
    [
        (0, "swing r3", "You have no rope."),
        (1, "swing r2", "You cannot play swing r2 now. Swing to a hook."),
        (1, "swing", "Swing takes a square: swing r0"),
    ],
)
def test_a_refusal_says_why(ropes, move, reason):
    game = Ropes(ropes=ropes)
    with pytest.raises(pk.IllegalMove, match=reason):
        game.apply(game.start(), move)


def test_what_no_rule_told_is_told_for_it():
    said = [event.text for event in Ropes().events(Ropes().start(), "swing r3") if event.text]
    assert said == ["You play swing r3.", "Ropes: 0.", "The hook is gone from r3."]


def test_a_square_is_picked_on_the_board():
    game = Ropes()
    scene = game.scene(game.start())
    assert [(stat.label, stat.value) for stat in scene.stats] == [("Ropes", "1")]
    (button,) = scene.buttons
    assert scene.keys["g"] == button.click
    aiming = game.scene(game.start(), ui=button.click.changes)
    assert aiming.spots["3,0"].click.then == "swing r3"
    assert aiming.spots["2,0"].click is None


def test_a_direction_is_picked_by_button_or_by_key_and_a_move_may_be_made_of_the_games_own():
    game = Dashing()
    start = game.start()
    assert game.moves(start) == ["N", "NE", "E", "dash N", "dash NE", "dash E"]
    assert game.apply(start, "dash N") == game.apply(game.apply(start, "N"), "N")
    scene = game.scene(start)
    assert [button.click for button in scene.buttons if button.click] == ["dash N", "dash NE", "dash E"]
    assert game.scene(start, ui=scene.keys["f"].changes).keys["arrowup"].then == "dash N"


def test_a_move_may_name_a_seat_and_a_counter_may_be_for_each():
    class Giving(pk.NibblerCrew):
        gifts = pk.Counter(1, per_seat=True)

        @pk.move("give {seat}")
        def give(self, state, seat, to):
            return state._replace(gifts=state.gifts.plus(seat, -1).plus(to, 1)) if state.gifts[seat] else None

    game = Giving(players=3)
    state = game.apply(game.start(1), game.parse(game.start(1), "player 2, give 3"))
    assert game.facts(state)["gifts"] == [1, 0, 2]
    assert [move for move in game.moves(state, 1) if "give" in move] == ["1: give 2", "1: give 3"]
    assert not [move for move in game.moves(state, 2) if "give" in move]


def test_an_override_meets_an_added_move_through_super():
    class Tiring(Ropes):
        steps = pk.Counter(0)

        def moves(self, state):
            return [move for move in super().moves(state) if state.at or move == "up"]

        def apply(self, state, move):
            return super().apply(state, move)._replace(steps=state.steps + 1)

    game = Tiring()
    assert game.moves(game.start()) == ["up"]
    assert game.apply(game.apply(game.start(), "up"), "swing r3").steps == 2


def test_the_additions_of_two_bases_are_both_played():
    class Resting(Ladder):
        @pk.move("rest")
        def rest(self, state):
            return state

    game = type("Both", (Ropes, Resting), {})()
    assert sorted(game.moves(game.start())) == ["rest", "swing r3", "up"]


def test_a_repeated_draw_has_fresh_luck_which_no_bot_can_see():
    class Gambling(Ladder):
        adds_luck = True

        @pk.move("gamble")
        def gamble(self, state):
            rung, state = pk.draw(state, range(4))
            return state._replace(at=rung)

    game = Gambling()
    states = [game.start(1)]
    for _ in range(20):
        states.append(game.apply(states[-1], "gamble"))
    assert {state.at for state in states} == {0, 1, 2, 3}
    assert game.apply(game.start(1), "gamble") == states[1]
    assert pk.check(game)
    with pytest.raises(TypeError, match="adds_luck = True"):
        pk.draw(Ladder().start(), range(4))


@pytest.mark.parametrize(
    ("base", "members", "reason"),
    [
        (pk.InkBombs, lambda: {"bombs": pk.Counter(1)}, "would hide InkBombs's own bombs"),
        (pk.InkBombs, lambda: {"kills": pk.Counter(1)}, "has a kills already"),
        (Ladder, lambda: {"a": pk.Thing("a"), "b": pk.Thing("A")}, "both have the mark"),
        (Ladder, lambda: {"a": pk.Thing("ab")}, "one character"),
        (Ladder, lambda: {"a": pk.Counter("1")}, "whole number"),
        (Ladder, lambda: {"a": pk.move("a {colour}")}, "A move is its words"),
        (
            Ladder,
            lambda: {"a": pk.move("a {square}")(lambda self, state: state)},
            r"a\(self, state, square\)",
        ),
        (Ladder, lambda: {"a": pk.move("up")(lambda self, state: state)}, "has a move 'up' already"),
    ],
)
def test_a_slip_is_named(base, members, reason):
    def play():
        game = type("Slip", (base,), members())()
        game.moves(game.start())

    with pytest.raises(TypeError, match=reason):
        play()


@pytest.mark.parametrize("facts", [{"ropes": "two"}, {"hook": ["r9"]}, {"hook": 3}])
def test_a_position_refuses_a_bad_value(facts):
    with pytest.raises(pk.ParameterError, match=next(iter(facts))):
        Ropes().position(**facts)


@pytest.mark.parametrize(
    ("base", "name", "rule"),
    [
        (pk.GiantsChase, "distance_to_exit", lambda self, square: "far"),
        (pk.GiantsChase, "strides", lambda self, giant: 2),
        (pk.GiantsChase, "act", lambda self, giant, giants, player: "c3"),
        (pk.GiantsChase, "enter", lambda self, state, square: square),
        (pk.GiantsChase, "moves", lambda self, state: 3),
        (pk.GiantsChase, "apply", lambda self, state, move: move),
        (pk.InkBombs, "attackers", lambda self, state: state.at),
        (pk.InkBombs, "regain_poise", lambda self, state, safe_steps: [1]),
        (Ropes, "swing", lambda self, state, square: square),
    ],
)
def test_an_answer_of_the_wrong_type_is_reported_at_the_designers_line(base, name, rule):
    game = type("Wrong", (base,), {name: rule})()
    with pytest.raises(pk.ParameterError, match="must give") as caught:
        game.apply(game.start(), game.moves(game.start())[0])
    assert caught.traceback[-1].lineno + 1 == rule.__code__.co_firstlineno


@pytest.mark.parametrize(
    ("base", "key", "use"),
    [(pk.GiantsChase, "W", "the move 'N'"), (pk.Nibbler, "h", "one of its"), (pk.Nibbler, "x", "one of its")],
)
def test_an_added_move_cannot_take_a_key_of_the_games_own(base, key, use):
    class Resting(base):
        @pk.move("rest", key=key)
        def rest(self, state):
            return state

    game = Resting()
    with pytest.raises(TypeError, match=f"rest has the key '{key.lower()}', which Resting uses for {use}"):
        game.scene(game.start(0))


def test_a_scene_may_bind_an_added_moves_key_to_that_move():
    class Resting(Ladder):
        @pk.move("rest", key="r")
        def rest(self, state):
            return state

        def scene(self, state):
            scene = super().scene(state)
            scene.key("r", "rest")
            return scene

    assert Resting().scene(Resting().start()).keys == {"r": "rest"}
