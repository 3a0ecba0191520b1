"""Ordinary ways to subclass a game that the kit's own checks must not get in the way of."""

import functools
import pickle
from typing import NamedTuple

import cloudpickle
import pytest
from traitlets import Int

import puzzlekit as pk

BUILT_IN = [pk.GiantsChase, pk.Knightfish, pk.Nibbler, pk.NibblerCrew, pk.InkBombs]


class Count(pk.Game):
    target = Int(3, min=1, max=9, help="Where to stop.")

    def start(self):
        return 0

    def moves(self, state):
        return ["+1"]

    def apply(self, state, move):
        return state + int(move)

    def why_not(self, state, move):
        return "Twos are cursed." if move == "+2" else super().why_not(state, move)

    def outcome(self, state):
        return "won" if state >= self.target else None


def test_a_mixin_reaches_apply_and_the_solver():
    class NoNorthEast:
        def moves(self, state):
            return [move for move in super().moves(state) if move != "NE"]

    class Mixed(NoNorthEast, pk.GiantsChase):
        pass

    game = Mixed(room=". . G\n. . .\n@ . .")
    with pytest.raises(pk.IllegalMove):
        game.apply(game.start(), "NE")
    assert len(pk.solve(game).moves) == 4


def test_two_subclasses_combine():
    class Short(Count):
        def outcome(self, state):
            return "won" if state >= 20 else None

    class Double(Count):
        def apply(self, state, move):
            return super().apply(state, move) * 2

    class Both(Short, Double):
        pass

    assert Both().apply(4, "+1") == 10


def test_moves_may_look_ahead():
    class Safe(pk.GiantsChase):
        def moves(self, state):
            return [m for m in super().moves(state) if self.outcome(self.apply(state, m)) != "lost"]

    game = pickle.loads(cloudpickle.dumps(Safe()))
    state = game.position(player="c3", giants=[["e6", "diagonal"], ["d5", "diagonal"]])
    assert "NE" in pk.GiantsChase().moves(state)
    assert "NE" not in game.moves(state)
    assert len(pk.solve(game).moves) == 8


@pytest.mark.parametrize("base", BUILT_IN)
def test_moves_may_ask_outcome_and_start_may_ask_position(base):
    class Wordy(base):
        def start(self, seed):
            return self.position(seed)

        def moves(self, state):
            return [] if self.outcome(state) else super().moves(state)

    assert Wordy().moves(Wordy().start(seed=1)) == base().moves(base().start(1))


@pytest.mark.parametrize("base", BUILT_IN)
def test_an_outcome_of_ones_own_ends_the_moves(base):
    class Sudden(base):
        def outcome(self, state):
            return None if state == self.start(1) else "won"

    game = Sudden()
    state = game.apply(game.start(1), game.moves(game.start(1))[0])
    assert game.moves(state) == []
    with pytest.raises(pk.IllegalMove, match="over"):
        game.apply(state, base().moves(state)[0])


@pytest.mark.parametrize("base", BUILT_IN)
def test_a_move_of_ones_own_can_be_typed_told_and_drawn(base):
    class Patient(base):
        def moves(self, state, seat=None):
            return [*super().moves(state, seat), "pass"]

        def apply(self, state, move):
            return state if move == "pass" else super().apply(state, move)

    game = Patient()
    state = game.start(1)
    assert game.parse(state, "pass") == "pass"
    assert game.scene(state, events=game.events(state, "pass")).svg()
    assert len(pk.playtest(game, "expert", games=1, max_moves=4).games) == 1


def test_a_subclass_may_rename_moves():
    class Walker(Count):
        def moves(self, state):
            return ["walk"]

        def apply(self, state, move):
            return super().apply(state, "+1")

    assert pk.solve(Walker()).moves == ["walk"] * 3


def test_a_designers_own_reason_is_kept():
    with pytest.raises(pk.IllegalMove, match="cursed"):
        Count().apply(0, "+2")
    with pytest.raises(pk.IllegalMove, match="not a legal move"):
        Count().apply(0, "twelve")


def test_nothing_remembered_outlasts_a_change_of_parameters():
    class Cached(Count):
        @functools.cached_property
        def twice(self):
            return 2 * self.target

    game = Cached()
    assert (game.twice, game.moves(3)) == (6, [])
    game.target = 4
    assert (game.twice, game.moves(3)) == (8, ["+1"])


def test_what_would_go_silently_wrong_is_refused():
    class Turn(NamedTuple):
        seat: int

    with pytest.raises(TypeError, match="@pk"):
        type("Built", (Count,), {"__init__": lambda self: None})
    with pytest.raises(ValueError, match="not 'win'"):
        pk.solve(type("Typo", (Count,), {"outcome": lambda self, state: "win"})())
    with pytest.raises(TypeError, match="who won"):
        type("Trio", (Count,), {"players": 3, "outcome": lambda self, state: "lost"})().outcome(Turn(1), 2)


@pytest.mark.parametrize("base", BUILT_IN)
def test_what_an_override_leaves_out_still_reaches_its_base(base):
    class Brief(base):
        def start(self):
            return super().start()

        def scene(self, state):
            return super().scene(state)

    class Posed(Brief):
        def start(self):
            return self.position()

        def scene(self, state, **rest):
            return super().scene(state, **rest)

    crew = {"players": 2} if base is pk.NibblerCrew else {}
    plain = base(**crew)
    start = plain.start(1)
    move = plain.moves(start)[0]
    shown = plain.apply(start, move), plain.players, {}, plain.events(start, move)
    for game in (Brief(**crew), Posed(**crew)):
        assert game.start(1) == start
        assert game.scene(*shown) == plain.scene(*shown)
        assert game.scene(start) == plain.scene(start)


def test_arguments_may_have_names_of_ones_own():
    class Named(Count):
        def moves(self, count, **rest):
            return ["+1"]

        def scene(self, count, player):
            return pk.Scene(1, 1, f"{player}: {self.moves(count)}")

    assert Named().scene(0).status == "1: ['+1']"
    with pytest.raises(TypeError, match=r"Write: def start\(self, seed\)"):
        type("Deaf", (Count,), {"start": lambda self, *, seed=0: seed})


@pytest.mark.parametrize("name", ["start", "moves", "apply", "scene"])
def test_a_forgotten_return_is_named(name):
    game = type("Forgetful", (Count,), {name: lambda self, *given: None})()
    with pytest.raises(TypeError, match="Is a `return` missing"):
        game.scene(game.apply(game.start(), "+1"))
