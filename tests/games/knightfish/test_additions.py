from contextlib import closing
from random import Random

import pytest

import puzzlekit as pk
from tests.games.knightfish.boards import end
from tests.widgets.page import Page


class Bellows(pk.Knightfish):
    bellows = pk.Thing("b", "💨", at=["b2", "e5"], help="Pump it while the hammer is on it.")

    @pk.move("pump", key="p")
    def pump(self, state):
        """Pump the bellows under the hammer, once, to reheat its neighbours."""
        here = self.hammer_square(state)
        if here not in state.bellows:
            return None
        self.tell("pump", "The bellows reheats its neighbours.")
        for square in self.neighbours(here):
            state = self.take_back_strike(state, square)
        return self.end_turn(state._replace(bellows=state.bellows - {here}))


def test_the_bellows_reheats_its_neighbours_once_and_is_saved(play):
    bench = play(Bellows(symbols="1"))
    bench.move("b1 a2 a1 b2")
    assert bench.game.scene(bench.state).spots["1,4"].label.count("bellows") == 1
    Page(bench).key("p")
    assert bench.game.facts(bench.state)["strikes"][-2:] == ["010000", "100000"]
    assert "pump" not in bench.game.moves(bench.state)
    with closing(pk.load(bench.code, game=Bellows)) as other:
        assert other.state == bench.state


def test_the_last_strike_wins_though_it_falls_on_a_bellows():
    game = Bellows(symbols="1")
    state = game.position(1, at="a1", strikes=["333333"] * 4 + ["323333", "333333"])
    after = game.apply(state, "b2")
    assert (game.outcome(after), game.moves(after)) == ("won", [])


def test_the_bellows_passes_the_checks():
    assert "passes all" in repr(pk.check(Bellows(size=5, strikes=2)))


def test_a_reheated_square_has_fresh_luck():
    game = pk.Knightfish()
    state, shown = game.position(1, at="f6", strikes=["000001"] + ["000000"] * 4 + ["300000"]), set()
    for _ in range(12):
        reheated = game.take_back_strike(state, (0, 0))
        shown.add(game.facts(reheated)["symbols"][-1][0])
        state = state._replace(taken_back=reheated.taken_back)
    assert len(shown) > 2


@pytest.mark.parametrize("bot", ["expert", "scorer"])
@pytest.mark.parametrize(("points", "used"), [(500, True), (-500, False)])
def test_a_planner_weighs_an_added_move(bot, points, used):
    class Polishing(pk.Knightfish):
        cloths = pk.Counter(1, help="Cloths that you have.")

        @pk.move("polish")
        def polish(self, state):
            """Polish the plate, before the first strike."""
            if not state.cloths or state.at is not None:
                return None
            return state._replace(cloths=0, score=state.score + points)

    game = Polishing()
    assert (game.bots()[bot](game, game.start(1), 1, Random(0)) == "polish") == used


def test_a_game_with_the_bellows_ends_and_is_rated():
    game = Bellows(size=5, strikes=2)
    assert game.summary(end(game, 0), 1)[0].split(":")[0] == game.rating(game.score(end(game, 0)))
