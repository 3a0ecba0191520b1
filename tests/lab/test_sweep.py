import itertools

import numpy as np
import pytest

import puzzlekit as pk
from tests.lab.known_odds import Coins, Walk, interrupted_after


class Timid(Walk):
    def moves(self, state):
        return super().moves(state)[:2]


def test_by_solver_it_gives_the_readings_of_the_rules():
    table = pk.sweep(pk.GiantsChase(), ["exact_reach", "may_stay"]).table
    assert list(table.columns[:5]) == ["exact_reach", "may_stay", "status", "shortest", "count"]
    assert table[["shortest", "count"]][:3].to_numpy().tolist() == [[8, 1], [9, 19], [7, 12]]
    assert " ".join(table["solution"][0]) == "NE N E NW NE NE NE NE"


def test_swept_over_level_it_shows_what_a_parameter_broke():
    result = pk.sweep(Walk(), {"leap": [1, 2, 4], "level": range(1, 5)})
    assert result.broken[["leap", "level"]].to_numpy().tolist() == [[1, 2], [1, 3], [2, 3]]
    assert "leap=1 broke levels 2 and 3; leap=2 broke level 3." in repr(result)


@pytest.mark.parametrize("game", [Timid(), Walk(leap=2)])
@pytest.mark.parametrize("bot", [None, "random"])
def test_a_changed_game_is_set_against_the_one_it_came_from(game, bot):
    result = pk.sweep(game, "level", bot)
    assert list(result.broken["level"]) == [3]
    assert "The change broke level 3" in repr(result)


def test_an_unchanged_game_has_no_baseline_unless_one_is_given():
    assert pk.sweep(Walk(), "level").baseline is None
    assert list(pk.sweep(Walk(), "level", baseline=Walk(leap=4)).broken["level"]) == [4]


def test_a_limit_is_not_taken_for_a_broken_level():
    result = pk.sweep(pk.GiantsChase(reach=3), {"level": [1]}, max_states=3)
    assert list(result.table["status"]) == ["unknown"] and result.broken.empty
    assert "No level is known to have broken" in repr(result)


def test_by_bot_each_row_is_that_games_playtest():
    result = pk.sweep(Coins(), {"chance": np.array([20, 80])}, "random", games=150, seed=5)
    for row in result.table.itertuples():
        assert row.win_rate == pk.playtest(Coins(chance=row.chance), games=150, seed=5).win_rate
        assert row.win_rate_low < row.win_rate < row.win_rate_high
    assert result.table["win_rate"].diff()[1] == pytest.approx(0.6, abs=0.15)
    assert "may be luck" not in repr(result)
    assert "may be luck" in repr(pk.sweep(Coins(), {"mint": [0, 1]}, "random", games=50))


def test_values_keep_their_type_and_none_is_a_value():
    assert pk.sweep(pk.GiantsChase(), {"reach": [1, None, 1]}).table["reach"].tolist() == [1, None]


@pytest.mark.parametrize("bot", [None, "random"])
def test_values_that_do_not_go_together_spoil_only_their_row(bot):
    class Fussy(Walk):
        def check_parameters(self):
            if self.leap < self.level:
                raise ValueError("The pit is too wide.")

    result = pk.sweep(Fussy(), {"leap": [1, 2], "level": [1, 2]}, bot, games=20)
    assert result.table["why"].dropna().to_dict() == {1: "The pit is too wide."}
    assert "1 setting made no game" in repr(result) and result.chart.to_dict()
    with pytest.raises(pk.ParameterError, match=r"No setting makes a game.*too wide"):
        pk.sweep(Fussy(), {"level": [4]})


def test_a_measure_named_like_a_parameter_keeps_both():
    table = pk.sweep(pk.Knightfish(size=4), {"strikes": [1, 2]}, "random", games=5).table
    assert list(table["strikes"]) == [1, 2] and table["result_strikes"].equals(table["moves"])


def test_an_interrupt_keeps_every_setting_with_fewer_games():
    result = pk.sweep(Coins(), {"chance": [20, 50, 80]}, interrupted_after(4 * 10), jobs=1)
    assert result.interrupted and list(result.table["games"]) == [4, 3, 3]


def test_an_interrupt_keeps_the_settings_that_are_solved():
    class Stopped(Walk):
        def start(self):
            if self.leap == 3:
                raise KeyboardInterrupt
            return 0

    result = pk.sweep(Stopped(leap=1), "leap", jobs=1)
    assert result.interrupted and list(result.table["leap"]) == [1, 2]


@pytest.mark.parametrize(
    ("grid", "message"),
    [
        ({"chanse": [1]}, "Did you mean 'chance'"),
        ({"chance": [50, 101]}, "chance must be a whole number from 0 up to 100"),
        ({"chance": 50}, r"a list of values for chance, such as \[50\]"),
        ({"chance": []}, "from 1 to 10,000 values"),
        ({"chance": itertools.count()}, "from 1 to 10,000 values"),
        (["chance", "coins", "mint"], "50,500 settings"),
        ({}, "Give parameters"),
    ],
)
def test_a_bad_grid_is_refused_before_any_work(grid, message):
    with pytest.raises(pk.ParameterError, match=message):
        pk.sweep(Coins(), grid)


def test_a_word_that_one_level_never_meets_still_gets_an_answer_for_each():
    game = pk.GiantsChase(level_pack="Corridor\n@ . G\n\nShaft\n. G\n. .\n@ .")
    assert list(pk.sweep(game, "level", without="N").table.shortest) == [2, 3]
