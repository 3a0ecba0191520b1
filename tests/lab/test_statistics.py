import numpy as np
import pandas as pd
import pytest
from scipy import stats

from puzzlekit._lab.results import statistics


@pytest.mark.parametrize(("hits", "games"), [(0, 10), (3, 10), (300, 1000), (50, 50)])
def test_a_rate_has_wilsons_interval(hits, games):
    expected = stats.binomtest(hits, games).proportion_ci(method="wilson")
    assert statistics.rate(hits, games)[1:] == pytest.approx(expected)


def test_a_mean_has_students_interval():
    values = pd.Series([1.0, 4, 2, 8, 5, 7])
    assert statistics.mean(values, 0.9)[1:] == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval(0.9)
    )


@pytest.mark.parametrize("count", [2, 3, 4, 5, 10, 31, 41, 42, 200, 1000, 54_321, 1_000_000])
def test_students_interval_is_scipys_for_any_number_of_games_and_any_confidence(count):
    for confidence in (0.001, 0.5, 0.8, 0.95, 0.99, 1 - 0.05 / 40, 0.999999):
        expected = stats.t.interval(confidence, count - 1)
        assert statistics.student(0, 1, count, confidence)[1:] == pytest.approx(expected, rel=1e-7)


@pytest.mark.parametrize(("up", "down"), [(0.3, 0.2), (0.03, 0.01), (0.01, 0), (0.1, 0)])
@pytest.mark.parametrize("pairs", [30, 200])
def test_a_difference_of_rates_covers_the_truth_even_when_games_rarely_differ(up, down, pairs):
    draws = np.random.default_rng(0).multinomial(pairs, [up, down, 1 - up - down], 4000)
    covered = 0
    for counts, times in zip(*np.unique(draws, axis=0, return_counts=True), strict=True):
        _, low, high = statistics.difference("win_rate", pd.Series(np.repeat([1.0, -1, 0], counts)))
        covered += times * (low <= up - down <= high)
    assert covered / len(draws) > 0.935


def test_false_alarms_stay_at_the_stated_rate_however_many_measures_there_are():
    rng, names = np.random.default_rng(0), list("abcdefgh")
    trials = [pd.DataFrame(rng.normal(size=(40, 8)), columns=names) for _ in range(200)]
    assert 0.01 <= np.mean([any(statistics.changed(names, gaps)) for gaps in trials]) <= 0.08


def test_a_handful_of_games_proves_nothing():
    assert statistics.changed(["score"], pd.DataFrame({"score": [5.0] * 3})) == [False]
    assert statistics.changed(["score"], pd.DataFrame({"score": [5.0] * 10})) == [True]
