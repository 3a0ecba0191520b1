"""What is scored, shown and said follows a designer's rules, and an override that does nothing is unseen."""

import traceback
from random import Random

import pytest

import puzzlekit as pk
from tests.games.knightfish.boards import FreeSliders, end, only, played, scores

PLAY = ["start", "moves", "apply", "outcome", "score"]


def variant(**methods):
    return type("Variant", (pk.Knightfish,), methods)


def told(game, state, move):
    return " ".join(event.text for event in game.events(state, move) if event.text)


def record(game):
    steps = list(played(game, 3, "crafty"))
    return [
        (after, game.events(state, move), game.scene(after), game.bots()["scorer"](game, state, 1, None))
        for state, move, after in steps[::4]
    ]


@pytest.mark.parametrize("name", [*pk.Knightfish.rules(), *PLAY])
def test_an_override_that_does_nothing_changes_nothing(name):
    def same(self, *given):
        return getattr(pk.Knightfish, name)(self, *given)

    same.__doc__ = getattr(pk.Knightfish, name).__doc__
    params = {"size": 4, "strikes": 2, "wild": True}
    assert record(variant(**{name: same})(**params)) == record(pk.Knightfish(**params))


@pytest.mark.parametrize("length", [6, 9, 12, 15])
def test_a_long_combo_is_asked_about(length):
    secret = "1N2B3R1B2N3R1R2"[:length]

    class Secret(pk.Knightfish):
        def combos(self, sequence):
            return super().combos(sequence) | ({"Secret": 50} if sequence == secret else {})

    class Longer(Secret):
        def longest_sequence(self):
            return 15

    struck = "NN3" + secret[:2] + "W" + secret[2:]
    plain = scores(pk.Knightfish(), struck)[-1]
    assert scores(Secret(), struck)[-1] == plain * (50 if length <= 12 else 1)
    assert scores(Longer(), struck)[-1] == plain * 50


def test_the_tip_follows_score():
    game = variant(score=lambda self, state: -state.score)()
    state = game.position(0, sequence="2", symbols=["222222"] * 6)
    spot = game.scene(state).spots["0,5"]
    assert spot.tip.startswith("Scores -8 and")
    assert [shape.text for shape in spot.preview if shape.text] == ["-8"]


def test_the_words_follow_apply():
    class Unpaid(pk.Knightfish):
        def apply(self, state, move):
            return super().apply(state, move)._replace(score=0)

    game = Unpaid()
    state = game.position(0, sequence="2", symbols=["222222"] * 6)
    assert game.scene(state).spots["0,5"].tip.startswith("Scores 0 and")
    scene = game.scene(game.apply(state, "a1"), events=game.events(state, "a1"))
    assert scene.log[-1] == "Unpaid changed what this move did."


@pytest.mark.parametrize(("outcome", "verb"), [("won", "wins"), ("lost", "loses"), ("finished", "ends")])
def test_the_words_follow_outcome(outcome, verb):
    game = variant(outcome=lambda self, state: outcome if any(state.strikes) else None)()
    start = game.start(0)
    after = game.apply(start, "c3")
    assert game.scene(start).spots["0,0"].tip.endswith(f"{verb} the game.")
    assert told(game, start, "c3").endswith(f"The game is {outcome}.")
    assert game.scene(after).status == f"The game is {outcome} with 107 strikes to go."
    assert game.ending(after) == outcome


def test_moves_may_look_ahead_and_the_game_ends_when_they_run_out():
    class NoDeadEnds(pk.Knightfish):
        def moves(self, state):
            usual = super().moves
            return [move for move in usual(state) if usual(self.apply(state, move))]

    game = NoDeadEnds()
    state, move, last = list(played(game, 0))[-1]
    assert pk.Knightfish().moves(last)
    assert (game.outcome(last), game.events(state, move)[-1].kind) == ("finished", "over")


def test_a_square_that_moves_adds_can_be_struck():
    class Portal(pk.Knightfish):
        def moves(self, state):
            return ["f6"] if state.at is None else [*super().moves(state), "f5"]

    game = Portal()
    state = only(game, "1", "a1")
    assert game.facts(game.apply(state, "f5"))["at"] == "f5"
    assert game.scene(state).status == "Play a2, b1, b2 or f5."
    assert game.scene(game.start(0)).status == "Play f6."


def test_the_help_tells_only_of_rules_in_force():
    usual, free, bare = (
        game.scene(game.start(0)).help
        for game in (pk.Knightfish(), FreeSliders(), variant(combos=lambda self, sequence: {})())
    )
    assert "go to the edge" in usual
    assert "one symbol repeated" in usual
    assert "go to the edge" not in free
    assert "Pieces stop anywhere on their line." in free
    assert "one symbol repeated" not in bare


@pytest.mark.parametrize("bot", ["expert", "scorer"])
def test_the_planning_bots_heed_outcome(bot):
    def choice(at, outcome):
        game = variant(outcome=lambda self, state: outcome if state.at == at else None)()
        return game.bots()[bot](game, state, 1, None)

    plain = pk.Knightfish()
    state = plain.apply(plain.start(1), "c3")
    for move, after in plain.successors(state):
        assert choice(after.at, "won") == move
        assert move not in (choice(after.at, "lost"), choice(after.at, "finished"))


def test_the_scorer_heeds_score():
    game = variant(score=lambda self, state: state.score + 1000 * state.strikes[0])()
    assert game.bots()["scorer"](game, game.start(1), 1, None) == "a6"


def test_everything_copes_with_a_move_that_is_no_strike():
    class Reheat(pk.Knightfish):
        def moves(self, state):
            return super().moves(state) or ["reheat"] * (state.score < 150)

        def apply(self, state, move):
            if move == "reheat":
                return state._replace(strikes=bytes(9), at=None, score=state.score + 50)
            return super().apply(state, move)

    game = Reheat(size=3, strikes=1, symbols="1N")
    for bot in game.bots():
        steps = list(played(game, 0, bot))
        for state, move, after in steps:
            assert game.scene(after, events=game.events(state, move)).log
    state = next(state for state, move, _ in played(game, 0) if move == "reheat")
    assert game.hint(state, 1, Random(0)).text.startswith("The expert would play reheat. Scores 50")
    assert game.rating(0) == "Botched"


@pytest.mark.parametrize(
    ("rule", "answer"),
    [("combos", ["Pair"]), ("multiplier", None), ("layer_bonus", "9"), ("reach", (1, 2)), ("bag", None)],
)
def test_a_bad_answer_is_blamed_on_its_rule(rule, answer):
    def slip(self, *given):
        return answer

    with pytest.raises(TypeError if answer is None else pk.ParameterError) as raised:
        end(variant(**{rule: slip})(), 0)
    assert traceback.extract_tb(raised.tb)[-1].name == "slip"
