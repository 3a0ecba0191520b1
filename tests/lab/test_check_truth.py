"""`check` on rare endings, narration, optional methods and shortcuts."""

from typing import NamedTuple

import pytest

import puzzlekit as pk
from tests.lab.toys import Climb


class Hero(NamedTuple):
    turn: int
    health: int


class Fight(pk.Game):
    words, cost = "You lose 1 health.", 1

    def start(self):
        return Hero(0, 20)

    def moves(self, state):
        return ["hit", "wait"]

    def apply(self, state, move):
        if move == "hit":
            self.hurt()
        return Hero(state.turn + 1, state.health - self.cost * (move == "hit"))

    def hurt(self):
        self.tell("hit", self.words)

    def outcome(self, state):
        return "won" if state.turn == 8 else None

    def scene(self, state):
        return pk.Scene(1, 1, str(state))


def variant(base, **members):
    return type("Variant", (base,), members)()


def failure(game):
    with pytest.raises(pk.CheckFailed) as caught:
        pk.check(game)
    return str(caught.value)


def test_a_misspelt_outcome_that_only_the_solver_reaches():
    word = "win"

    class Lock(Climb):
        def moves(self, state):
            return list("123456789")

        def apply(self, state, move):
            return state + 1 if move == "7" else -1 - state

        def outcome(self, state):
            return "lost" if state < 0 else word if state == 9 else None

    assert "not 'win'" in failure(Lock()) and "in outcome, line" in failure(Lock())


@pytest.mark.parametrize(
    ("members", "found"),
    [
        ({"cost": 0}, "health went from 20 to 20"),
        ({"words": "You gain 2 health."}, "health went from"),
        ({"words": "Ouch. You lose!"}, "'You lose!', but the game"),
        ({"hurt": lambda self: self.tell("end", outcome="lost")}, "outcome='lost'"),
        ({"hurt": lambda self: self.tell("hit", 3)}, "tell() takes text"),
        ({"summary": lambda self, state, seat: [3]}, "summary() must give a list of lines"),
        ({"records": lambda self, state, seat: {"best": "9"}}, "records() must give"),
        ({"offer": lambda self, state: "Next"}, "offer() must give"),
        ({"symmetries": lambda self: 0}, "symmetries() must give"),
    ],
)
def test_what_is_untrue_fails(members, found):
    assert found in failure(variant(Fight, **members))


@pytest.mark.parametrize(
    "members",
    [
        {},
        {"cost": 0, "words": "You lose 1 health. A potion gives the health back."},
        {"cost": 0, "words": "If it hits, you lose 1 health. Do that again and you will lose."},
        {"cost": 0, "words": "You lose 1 health potion. You win a hat. You lose 0 health."},
    ],
)
def test_honest_narration_passes(members):
    assert pk.check(variant(Fight, **members)).advice == []


def test_a_kept_shortcut_is_tested():
    class Guided(Fight):
        def estimate(self, state):
            return 8 - state.turn

    class Short(Guided):
        def outcome(self, state):
            return "won" if state.turn == 3 else None

    assert "keep_shortcuts = 'estimate'" in pk.check(Short()).advice[0]
    assert "too high" in failure(variant(Short, keep_shortcuts="estimate"))
