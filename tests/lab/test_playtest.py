import csv
import subprocess
import sys

import pandas as pd
import pytest

import puzzlekit as pk
from tests.lab.known_odds import Coins, Nim, Treadmill, Walk, interrupted_after


def test_a_row_for_each_game_with_the_games_own_measures():
    games = pk.playtest(Coins(), games=50).games
    assert list(games.columns) == ["seed", "outcome", "score", "moves", "choices", "ending", "tails"]
    assert list(games.index) == list(range(50))
    assert (games["score"] + games["tails"] == 4).all()
    assert set(games["moves"]) == {4} and set(games["choices"]) == {2}


def test_a_game_depends_on_the_seed_and_its_number_alone():
    few, many = (pk.playtest(pk.Knightfish(), games=games, seed=3).games for games in (5, 20))
    pd.testing.assert_frame_equal(few, many[:5])
    assert not set(many["seed"]) & set(pk.playtest(pk.Knightfish(), games=20, seed=4).games["seed"])


def test_the_random_bot_picks_evenly():
    first_moves = pk.playtest(Walk(leap=4), games=2000, max_moves=1).heat_map(2000).table
    assert sorted(first_moves["x"]) == [1, 2, 3, 4]
    assert first_moves["share"].between(0.22, 0.28).all()


def test_the_result_keeps_a_snapshot():
    game = Coins()
    result = pk.playtest(game, games=5)
    game.coins = result.game.coins = 9
    assert result.game.coins == len(result.history(0)) == 4


def test_games_that_never_end_are_cut_and_counted():
    result = pk.playtest(Treadmill(), games=3, max_moves=25)
    assert result.endings.to_dict() == {"cut at move 25": 3}
    assert result.summary.loc["cut_rate", "mean"] == 1
    assert "3 games hit the limit of 25 moves" in repr(result)


def test_a_game_that_ends_on_the_last_move_allowed_is_not_cut():
    assert set(pk.playtest(Coins(), games=20, max_moves=4).games["outcome"]) == {"won", "lost"}


def test_a_game_stops_at_its_outcome_even_if_moves_are_left():
    class Careless(Walk):
        def moves(self, state):
            return ["+1"]

    assert set(pk.playtest(Careless(), games=2).games["moves"]) == {5}


def test_a_dead_end_without_an_outcome_is_named():
    class DeadEnd(Walk):
        def moves(self, state):
            return []

    assert "2 games had no move left, yet no outcome" in repr(pk.playtest(DeadEnd(), games=2))


def test_a_measure_may_be_missing_a_word_or_named_like_a_column():
    class Odd(Coins):
        def measures(self, state):
            return {"moves": 7, "mood": "calm"} | ({"all_heads": 1} if state.heads == 4 else {})

    result = pk.playtest(Odd(), games=60)
    games = result.games
    assert set(games["own_moves"]) == {7} and set(games["moves"]) == {4} and set(games["mood"]) == {"calm"}
    assert games["all_heads"].notna().equals(games["score"] == 4)
    assert result.summary.loc["all_heads", "mean"] == 1


def perfect(game, state, seat, rng):
    return str(state.stones % 3 or 1)


@pytest.mark.parametrize("bots", [[perfect, "random"], {2: "Random ", 1: perfect}])
def test_each_seat_may_have_its_own_bot(bots):
    result = pk.playtest(Nim(), bots, games=20)
    assert result.win_rate == 1
    assert "seat 1 won 100% and seat 2 won 0%" in repr(result)


def test_seats_that_may_all_move_take_turns():
    moves = pk.playtest(pk.Nibbler(players=3), games=1, max_moves=6).history(0)
    assert [move[0] for move in moves] == list("123123")


def test_a_bot_cannot_see_the_luck_to_come():
    seeds = set()

    def peek(game, state, seat, rng):
        seeds.add(state.seed)
        return "left"

    assert not set(pk.playtest(Coins(), peek, games=10, jobs=1).games["seed"]) & seeds


def test_from_a_position_the_luck_is_drawn_afresh():
    result = pk.playtest(Coins(), state=Coins().position(seed=1, tossed=3, heads=3), games=40)
    assert set(result.games["score"]) == {3, 4} and set(result.games["moves"]) == {1}


@pytest.mark.parametrize(
    "game", [pk.GiantsChase(), pk.Knightfish(), pk.InkBombs(), pk.Nibbler(players=2), Nim()]
)
def test_any_row_opens_in_a_workbench(game):
    result = pk.playtest(game, games=3)
    row, bench = result.games.loc[2], result.replay(2)
    bench.close()
    assert len(bench.history) == row["moves"]
    assert (game.outcome(bench.state), game.score(bench.state)) == (row["outcome"], row["score"])


def test_a_row_played_from_a_position_replays_from_it():
    result = pk.playtest(Coins(), state=Coins().position(seed=1, tossed=2, heads=2), games=6)
    for row, score in result.games["score"].items():
        bench = result.replay(row)
        bench.close()
        assert (len(bench.history), bench.state.heads) == (2, score)


def test_a_replay_that_goes_differently_says_so():
    stride = "+1"
    result = pk.playtest(Walk(), lambda game, state, seat, rng: stride if state < 4 else "+1", games=1)
    stride = "+2"
    with pytest.warns(UserWarning, match="went differently"):
        result.history(0)


def test_the_heat_map_counts_where_moves_land_on_the_board():
    heat = pk.playtest(
        Walk(), lambda game, state, seat, rng: "+3" if state == 0 else "+1", games=4
    ).heat_map()
    assert heat.table[["x", "moves"]].to_numpy().tolist() == [[3, 4], [4, 4], [5, 4]]
    assert {"tile 0,0", "heat 3,0"} <= heat._scene.items.keys()
    assert {"image/png", "image/svg+xml"} <= heat._repr_mimebundle_().keys()


def test_the_heat_map_of_one_seat():
    heat = pk.playtest(Nim(stones=3), lambda game, state, seat, rng: "1", games=2).heat_map(seat=2)
    assert heat.table[["x", "moves"]].to_numpy().tolist() == [[1, 2]]


def test_the_ladder_finds_skill_where_there_is_some_and_none_in_pure_luck():
    skill = pk.playtest(Walk(level=3), games=1).ladder(60, ["random", "search:40"])
    assert skill.table.loc["search:40", "low"] > 0.3
    assert "search:40 beats random" in repr(skill)
    luck = pk.playtest(Coins(coins=1), games=1).ladder(20)
    assert list(luck.table["gain"][1:]) == [0, 0]
    assert "greedy cannot be told from random; search cannot be told from greedy" in repr(luck)


def test_rivals_on_the_ladder_swap_seats():
    table = pk.playtest(Nim(), games=1).ladder(40, ["random", perfect, perfect]).table
    assert table["low"].iloc[1] > 0.5
    assert (table["win_rate"].iloc[2], table["gain"].iloc[2]) == (0.5, 0)


def test_csv_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    class Sly(Coins):
        def ending(self, state):
            return '=1+1, "é"'

        def measures(self, state):
            return {"@debt": -2}

    result = pk.playtest(Sly(), games=2)
    result.to_csv(tmp_path / "games.csv")
    with open(tmp_path / "games.csv", encoding="utf-8-sig", newline="") as file:
        row = next(csv.DictReader(file))
    assert (row["game"], row["ending"], row["'@debt"]) == ("0", '\'=1+1, "é"', "-2")
    assert int(row["seed"]) == result.games["seed"][0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 1e3}, "games must be"),
        ({"max_moves": None}, "max_moves must be"),
        ({"jobs": 0}, "jobs is a number of workers"),
        ({"seed": -1}, "A seed is"),
        ({"bot": "gredy"}, "Did you mean 'greedy'"),
        ({"bot": ["random"] * 3}, "the game has 2, not 3"),
        ({"bot": {2: "random"}}, "a bot for each of the seats"),
        ({"state": "start"}, "not a position of Nim"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(pk.ParameterError, match=message):
        pk.playtest(Nim(), **options)


def test_a_row_that_is_not_there_is_named():
    with pytest.raises(pk.ParameterError, match=r"no game 5.*from 0 to 4"):
        pk.playtest(Nim(), games=5).history(5)


def test_workers_and_the_verdict_load_no_table_library():
    code = "import sys, puzzlekit._lab.experiments.series;"
    code += "print({'pandas', 'numpy', 'joblib'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_an_interrupt_keeps_the_games_that_are_over():
    result = pk.playtest(Coins(), interrupted_after(4 * 12 + 1), jobs=1)
    pd.testing.assert_frame_equal(result.games, pk.playtest(Coins(), games=12).games)
    assert result.interrupted and repr(result).startswith("Interrupted.")
    with pytest.raises(KeyboardInterrupt):
        pk.playtest(Coins(), interrupted_after(1), jobs=1)


def test_a_secret_that_bots_can_see_is_refused():
    class Lock(pk.Game):
        def start(self, seed):
            return pk.roll(seed, "abcd", "secret"), None

        def moves(self, state):
            return list("abcd")

        def apply(self, state, move):
            return state[0], move

        def outcome(self, state):
            return state[1] and ("won" if state[0] == state[1] else "lost")

        def scene(self, state):
            return pk.Scene(1, 1, "Guess the letter.")

    with pytest.raises(pk.ParameterError, match=r"A bot would peek.*Write redraw"):
        pk.playtest(Lock(), "greedy", games=2)
    assert len(pk.playtest(Lock(), "random", games=2).games) == 2
