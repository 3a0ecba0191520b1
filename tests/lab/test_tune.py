import math

import pytest
from traitlets import Enum, Float, Int

import puzzlekit as pk
from tests.lab.known_odds import Coins, interrupted_after


class Bent(Coins):
    bend = Float(0.5, min=0, max=1, help="The chance of heads.")

    def _heads(self, seed, toss):
        return pk.roll(seed, range(1000), toss) < 1000 * self.bend


def test_it_finds_a_known_answer_and_confirms_it_on_fresh_seeds(capfd):
    game = Coins(coins=1)
    result = pk.tune(game, "chance", {"win_rate": 0.3}, "random", trials=16, jobs=1)
    assert result.met and abs(result.params["chance"] - 30) <= 5
    assert (result.game.params, game.chance) == (game.params | result.params, 50)
    assert len(result.table) == 16 and result.table["chance"].is_unique
    assert not set(result.confirmation.games["seed"]) & set(pk.playtest(game, games=800).games["seed"])
    assert repr(result).startswith("Target met.")
    assert capfd.readouterr() == ("", "")


def test_it_searches_between_two_ends_and_is_repeatable():
    first, second = (pk.tune(Bent(coins=1), {"bend": (0.1, 0.9)}, 0.7, "random", 100, 12) for _ in range(2))
    assert first.table.equals(second.table)
    assert first.params["bend"] == pytest.approx(0.7, abs=0.08)


def test_a_few_settings_are_all_tried_and_several_targets_met_at_once():
    space = {"coins": (2, 4), "chance": [0, 100]}
    result = pk.tune(Coins(), space, {"win_rate": 1, "score": 3}, "random", games=5)
    assert len(result.table) == 6 and result.params == {"coins": 3, "chance": 100} and result.met


def test_a_target_out_of_reach_is_said_to_be_missed():
    result = pk.tune(Coins(coins=1), {"chance": [70, 90]}, 0.3, "random", games=50)
    assert result.params == {"chance": 70} and not result.met
    assert repr(result).startswith("Target missed.")


@pytest.mark.parametrize("trials", [5, 30])
def test_settings_that_make_no_game_are_passed_over(trials):
    class Even(Coins):
        def check_parameters(self):
            if self.coins % 2:
                raise ValueError("The coins come in pairs.")

    table = pk.tune(Even(), {"coins": range(1, 21)}, {"moves": 6}, "random", 2, trials).table
    assert len(table) >= 5 and (table["coins"] % 2 == 0).all()
    with pytest.raises(pk.ParameterError, match=r"No setting.*in pairs"):
        pk.tune(Even(), {"coins": [1, 3]}, 0.5)


def test_an_interrupt_keeps_the_trials_and_claims_nothing():
    result = pk.tune(Coins(coins=1), "chance", 0.3, interrupted_after(35), games=10, jobs=1)
    assert len(result.table) == 3 and result.interrupted and not result.met
    assert "not confirmed" in repr(result) and result.chart.to_dict()


@pytest.mark.parametrize(
    ("parameters", "target", "message"),
    [
        ("chance", 30, "0.3 for 30%"),
        ("chance", {"wins": 0.3}, "The measures are: win_rate, score"),
        ("chance", {}, "Give a target"),
        ({"chance": (0, 200)}, 0.3, "up to 100"),
        ({"chance": range(10**12)}, 0.3, "up to 100"),
        ("chances", 0.3, "Did you mean 'chance'"),
    ],
)
def test_bad_arguments_are_named(parameters, target, message):
    with pytest.raises(pk.ParameterError, match=message):
        pk.tune(Coins(), parameters, target, "random", games=2)


class Dial(Coins):
    """The score is the setting, with no luck in it."""

    def score(self, state):
        return self.chance


@pytest.mark.parametrize("seed", range(4))
def test_it_closes_in_on_the_best_setting_in_range(seed):
    result = pk.tune(Dial(coins=1), "chance", {"score": 37}, "random", 1, 15, seed, jobs=1)
    assert result.params == {"chance": 37} and len(result.table) == 15


def test_it_never_claims_a_target_that_the_interval_leaves_out():
    result = pk.tune(Coins(coins=1), {"chance": [53]}, 0.5, "random", games=300, jobs=1)
    rate = result.confirmation.summary.loc["win_rate"]
    assert 0.5 < rate["low"] < rate["mean"] < 0.55 < rate["high"]
    assert not result.met and repr(result).startswith("Target not confirmed.")


def test_a_near_miss_that_is_surely_within_the_tolerance_is_called_that():
    result = pk.tune(Dial(coins=1), {"chance": [51]}, {"score": 50}, "random", games=2, jobs=1)
    assert result.met and repr(result).startswith("Within the tolerance, though not on the target.")


def test_an_answer_that_fresh_seeds_deny_gives_way_to_a_better_one():
    lucky = set(pk.playtest(Coins(), games=8).games["seed"])

    class Flattered(Coins):
        def score(self, state):
            return self.chance - 10 * (state.seed in lucky)

    result = pk.tune(Flattered(coins=1), {"chance": [40, 50, 60]}, {"score": 50}, "random", games=2, jobs=1)
    assert result.params == {"chance": 50} and result.met


class Hill(Coins):
    """The score has one summit, at 70 and 20 on the east face."""

    across = Int(0, min=0, max=100, help="One way over the hill.")
    face = Enum(["north", "east", "south", "west"], "north", help="Which side is climbed.")

    def score(self, state):
        return 200 - math.hypot(self.chance - 70, self.across - 20) - 40 * (self.face != "east")


def test_it_climbs_several_parameters_at_once_be_they_numbers_or_words():
    names = ["chance", "across", "face"]
    found = [pk.tune(Hill(coins=1), names, {"score": 200}, "random", 2, 30, seed, 1) for seed in range(6)]
    # Thirty settings taken at random would come this near about one time in five.
    assert sum(result.met for result in found) >= 5
