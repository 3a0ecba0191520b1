import pytest

import puzzlekit as pk
from tests.lab.known_odds import Coins, Treadmill, Walk, interrupted_after


@pytest.mark.parametrize("game", [pk.Knightfish(), pk.GiantsChase(), pk.InkBombs(), pk.Nibbler(), Coins()])
def test_a_game_compared_with_itself_shows_nothing(game):
    result = pk.compare(game, game, "random", games=20, seed=None)
    table = result.table
    assert list(table.columns) == ["a", "b", "difference", "low", "high", "changed"]
    assert (table["difference"] == 0).all() and not table["changed"].any()
    assert (table["low"] <= 0).all() and (table["high"] >= 0).all()
    assert "no difference" in repr(result)


def test_a_real_change_is_told_with_its_interval():
    result = pk.compare(Coins(), Coins(chance=70), "random", games=300)
    assert result.table["changed"][lambda changed: changed].index.tolist() == ["win_rate", "score", "tails"]
    assert repr(result).startswith("chance 50 → 70, over 300 pairs of games by the random bot: win rate rose")
    assert "tails fell" in repr(result)


def test_other_luck_is_not_taken_for_a_change():
    assert "cannot tell" in repr(pk.compare(Coins(), Coins(mint=1), "random", games=200))


def test_pairing_on_seeds_narrows_the_interval():
    paired, unpaired = (pk.compare(Coins(), Coins(chance=52, mint=m), "random", 300).table for m in (0, 1))
    assert (paired["high"] - paired["low"])["score"] < (unpaired["high"] - unpaired["low"])["score"] / 3


@pytest.mark.release
def test_intervals_cover_a_known_truth_at_their_stated_rate():
    truth = {"win_rate": 0.1, "score": 0.2}
    a, b = Coins(coins=2), Coins(coins=2, chance=60, mint=1)
    tables = [pk.compare(a, b, "random", 30, seed, confidence=0.8).table for seed in range(120)]
    for measure, value in truth.items():
        covered = sum(table.at[measure, "low"] <= value <= table.at[measure, "high"] for table in tables)
        # 96 are expected, give or take 4.4.
        assert 85 <= covered <= 107


def test_games_that_a_change_makes_endless_are_a_measure():
    result = pk.compare(Walk(), Treadmill(), "random", games=20, max_moves=10)
    assert result.table.loc["cut_rate", ["a", "b", "changed"]].tolist() == [0, 1, True]
    assert repr(result).startswith("Walk → Treadmill")


def test_a_measure_that_only_one_game_has_is_shown_but_not_compared():
    row = pk.compare(Walk(), Coins(chance=0), "random", games=10).table.loc["tails"]
    assert row["b"] == 4 and row[["a", "difference"]].isna().all() and not row["changed"]


def test_an_interrupt_keeps_whole_pairs():
    result = pk.compare(Coins(), Coins(chance=60), interrupted_after(4 * 7), jobs=1)
    assert result.interrupted and len(result.a.games) == len(result.b.games) == 3


def test_confidence_is_a_fraction():
    with pytest.raises(pk.ParameterError, match="between 0 and 1"):
        pk.compare(Coins(), Coins(), confidence=95)
