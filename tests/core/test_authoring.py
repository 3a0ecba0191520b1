import inspect
import json
from pathlib import Path

import nbformat
import pytest

import puzzlekit as pk
from tests import small_games
from tests.small_games import DropThree, LampLighter, Lamps, Stacks


@pytest.mark.parametrize("classes", [(Lamps, LampLighter), (Stacks, DropThree)])
def test_a_small_game_takes_about_forty_lines_of_the_public_api(classes):
    lines = [line for cls in classes for line in inspect.getsource(cls).splitlines() if line.strip()]
    assert len(lines) <= 42
    assert "._" not in inspect.getsource(small_games)


def test_a_misspelt_override_names_the_nearest_rule():
    with pytest.raises(TypeError, match="Did you mean the rule 'flips'"):

        class Slip(LampLighter):
            def flip(self, dx, dy):
                return super().flip(dy, dx)

    with pytest.raises(TypeError, match="Did you mean 'shuffles'"):
        type("Slip", (LampLighter,), {"shufles": 3})


def test_a_helper_that_is_called_may_resemble_a_rule():
    class Helped(LampLighter):
        def flip(self, dx):
            return dx == 0

        def flips(self, dx, dy):
            return self.flip(dx)

    assert Helped().flipped("a1") == {"a1", "a2", "a3", "a4"}


def test_a_wrong_signature_shows_the_right_one():
    with pytest.raises(TypeError, match=r"def flips\(self, dx, dy\):"):
        type("Slip", (LampLighter,), {"flips": lambda self, dx: True})


def test_rules_are_listed_with_their_help():
    assert list(LampLighter().rules()) == ["flips"]
    assert "Whether a press flips" in repr(LampLighter.rules())


def test_bad_moves_are_refused_for_a_game_that_does_not_check():
    game = DropThree()
    with pytest.raises(pk.IllegalMove, match="The moves are: 1, 2, 3, 4"):
        game.apply(game.start(), "0")


def test_a_filter_on_moves_reaches_apply_and_the_solver():
    class NoNorthWest(pk.GiantsChase):
        def moves(self, state):
            return [move for move in super().moves(state) if move != "NW"]

    game = NoNorthWest(exact_reach=True)
    with pytest.raises(pk.IllegalMove):
        game.apply(game.position(player="h1"), "NW")
    assert "NW" not in dict(game.successors(game.position(player="h1")))


def test_rivals_get_seats_outcomes_and_scores():
    game = DropThree()
    state = game.position(columns=["11", "22", "", ""], seat=2)
    assert (game.to_move(state), game.moves(state, 1), game.moves(state, 2)) == (
        (2,),
        [],
        ["1", "2", "3", "4"],
    )
    state = game.apply(state, "2")
    assert [game.outcome(state, seat) for seat in (1, 2)] == ["lost", "won"]
    assert (game.score(state, 2), game.score(state), game.to_move(state)) == (1, 1, ())


def test_facts_and_position_are_each_others_reverse():
    game = LampLighter()
    state = game.apply(game.start(5), "a1")
    assert game.position(**json.loads(json.dumps(game.facts(state)))) == state
    with pytest.raises(pk.ParameterError, match="Did you mean 'lit'"):
        game.position(lid=[])


@pytest.mark.parametrize("typed", ["B3", " b3\r\n", "\ufeffb 3", "'b3'", "ｂ３"])
def test_moves_are_read_as_typed(typed):
    game = LampLighter()
    assert game.parse(game.start(1), typed) == "b3"


def test_an_unwritten_method_is_named():
    with pytest.raises(NotImplementedError, match=r"Empty needs a method start"):
        type("Empty", (pk.Game,), {})().start()


def test_the_tutorial_teaches_the_games_that_are_tested():
    notebook = nbformat.read(Path(__file__).parents[2] / "notebooks" / "tutorial.ipynb", as_version=4)
    taught = "\n".join(cell.source for cell in notebook.cells)
    assert all(inspect.getsource(cls).strip() in taught for cls in (Lamps, LampLighter, Stacks, DropThree))


def test_a_forgotten_return_is_caught_where_the_rule_needs_an_answer():
    class Forgetful(pk.GiantsChase):
        def preference(self, giant, square, player):
            self.distance_to_exit(square)

    with pytest.raises(TypeError, match=r"preference gave no answer\. Is a `return` missing") as raised:
        pk.solve(Forgetful())
    assert raised.traceback[-1].path.name == "test_authoring.py"

    class Sealed(pk.GiantsChase):
        def outcome_on_goal(self, giants, player):
            return None

        def may_stand(self, giant, square):
            return True if square in self.floor else None

    assert Sealed().outcome_on_goal((), "a1") is None
