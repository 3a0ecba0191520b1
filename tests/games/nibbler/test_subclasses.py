"""A designer may also replace `moves`, `apply` or `score`, which are not marked as rules."""

import pytest

import puzzlekit as pk
from tests.games.nibbler.boards import at, board, play, playout

both = pytest.mark.parametrize("base", [pk.Nibbler, pk.NibblerCrew])


@both
def test_an_added_move_can_be_typed_played_and_drawn(base):
    class Passing(base):
        def moves(self, state):
            return [*super().moves(state), "pass"]

        def apply(self, state, move):
            return state if move == "pass" else super().apply(state, move)

    game = Passing()
    state = at(game, board())
    assert [game.parse(state, typed) for typed in (" Pass", "a1 1")] == ["pass", "place A1 1"]
    assert game.scene(state, events=game.events(state, "pass")).log == ["You play pass."]
    assert game.events(state, "place A1 1") == base().events(state, "place A1 1")


@both
def test_the_board_shows_an_overridden_score(base):
    class Generous(base):
        def score(self, state, seat):
            return super().score(state, seat) + 700

    game = Generous(players=2)
    state = at(game, board(), board())
    scene = game.scene(state)
    assert ("Score", "700") in [stat[:2] for stat in scene.stats]
    assert [row[1] for row in scene.tables[0].rows[1:]] == ["700", "700"]
    assert "700" in game.summary(state, 1)[-1]


@both
def test_bots_and_hints_keep_to_the_moves_that_are_listed(base):
    class Picky(base):
        def moves(self, state):
            return [
                move for move in super().moves(state) if not (move.startswith("place") and move[-1] == "1")
            ]

    game = Picky(crackers=1, actions=5)
    for bot in game.bots():
        assert game.outcome(playout(game, bot, 1)[1]) == "finished"
    state = play(game, at(game, board(clues={"A": "pairs"})), "cracker A1")
    assert base().hint(state).move == "place A2 1"
    assert game.hint(state) is None


@both
def test_an_added_move_reuses_the_steps_of_a_turn(base):
    class Gift(base):
        def moves(self, state):
            return [*super().moves(state), "gift"]

        def apply(self, state, move):
            if move != "gift":
                return super().apply(state, move)
            return self.finish_turn(state, self.enter(state, 1, "A6"), 1)

    game = Gift()
    state = at(game, board("ooooo", carts=["A"] if base is pk.NibblerCrew else []))
    assert {"harvest", "filled"} & {event.kind for event in game.events(state, "gift")}


@both
def test_enter_is_called_for_a_right_fruit_and_a_cracker_but_not_for_a_booch(base):
    class Tipped(base):
        def enter(self, state, seat, cell):
            return super().enter(state, seat, cell).adding(seat, score=1000)

    game = Tipped()
    assert game.score(play(game, at(game, board()), "A1", "cracker B2", "C3?")) // 1000 == 2
