"""`check` on rare endings, narration, marks and advice."""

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

    def transition(self, state, move, events=None):
        if move == "hit" and events is not None:
            events.append(self.told())
        return Hero(state.turn + 1, state.health - self.cost * (move == "hit"))

    def told(self):
        return pk.Event("hit", self.words)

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


def test_a_misspelt_outcome_that_no_play_reaches():
    class Far(Climb):
        def outcome(self, state):
            return self.verdict(state)

        def verdict(self, state):
            return "win" if state == -5 else super().outcome(state)

    assert "Did you mean 'won'?" in failure(Far()) and 'return "win" if state == -5' in failure(Far())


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


def peeking(self, state, move, events=None):
    return Hero(state.turn + 1, state.health - (events is None))


@pytest.mark.parametrize(
    ("members", "found"),
    [
        ({"cost": 0}, "health went from 20 to 20"),
        ({"words": "You gain 2 health."}, "health went from"),
        ({"words": "Ouch. You lose!"}, "'You lose!', but the game"),
        ({"told": lambda self: pk.Event("end", outcome="lost")}, "outcome='lost'"),
        ({"transition": pk.hook(peeking)}, "when events is a list"),
        ({"summary": pk.hook(lambda self, state, seat: [3])}, "summary() must give a list of lines"),
        ({"records": pk.hook(lambda self, state, seat: {"best": "9"})}, "records() must give"),
        ({"offer": pk.hook(lambda self, state: "Next")}, "offer() must give"),
        ({"symmetries": pk.hook(lambda self: 0)}, "symmetries() must give"),
        ({"moves": pk.as_written(lambda self, state: [])}, "def moves(self, state, seat=None)"),
        ({"moves": pk.as_written(lambda self, state, seat=None: ["hit"])}, "must give []"),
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


def test_advice():
    class Gentle(Fight):
        def apply(self, state, move):
            return super().apply(state, move)._replace(health=state.health)

        def summary(self, state, seat):
            return ["Well played."]

    class Near(Climb):
        def steps(self):
            return 2

    hook, facts = pk.check(Gentle()).advice
    assert "@pk.hook" in hook and "lists the facts" in facts
    assert "nearly the name of the rule 'step'" in pk.check(Near()).advice[0]
