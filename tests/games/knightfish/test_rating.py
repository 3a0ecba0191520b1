from itertools import groupby

import pytest

import puzzlekit as pk
from tests.games.knightfish.boards import Sandwich, end

EASY = pk.Knightfish()


def test_every_word_is_reached_in_order():
    words = [word for word, _ in groupby(map(EASY.rating, range(0, 4000, 5)))]
    assert words == ["Botched", "Poor", "Fine", "Good", "Excellent", "Incredible"]


def test_the_scale_follows_a_parameter():
    game = pk.Knightfish()
    assert game.rating(2500) == "Incredible"
    names = [name for name in game.params if name.startswith("points_") or name.endswith("_bonus")]
    game.update(**{name: 10 * getattr(game, name) for name in names})
    for score in range(100, 2000, 100):
        assert game.rating(10 * score) == EASY.rating(score)


def test_the_scale_follows_a_rule():
    assert Sandwich().rating(2000) in ("Poor", "Fine")


def test_the_end_gives_the_rating_the_strikes_and_the_best_combos():
    combos = [["Chain", 2, 2], ["Run", 3, 8], ["Chain", 4, 4]]
    state = EASY.position(0, at="a1", strikes=["333333"] * 6, score=4321, combos=combos)
    assert EASY.summary(state, 1) == [
        "Incredible: 4,321 points beats 48 of 48 games by bots under these rules.",
        "108 of 108 strikes made, and 36 of 36 squares silver.",
        "Best combos: Run of 3 ×8, Chain of 4 ×4.",
    ]
    assert EASY.records(state, 1) == {"Score": 4321, "Strikes": 108}


def test_a_difficulty_that_would_change_nothing_is_not_offered():
    game = pk.Knightfish(size=3, strikes=1, symbols="1")
    assert game.offer(end(game, 0)._replace(score=10**6)) is None


def test_a_good_rating_offers_the_next_difficulty():
    def offer(difficulty, score):
        game = pk.Knightfish(difficulty=difficulty)
        return game.offer(end(game, 0)._replace(score=score))

    assert offer("easy", 1100) == ("Try medium", pk.Change(difficulty="medium"))
    assert offer("medium", 4000) == ("Try hard", pk.Change(difficulty="hard"))
    assert offer("easy", 500) is offer("hard", 4000) is None


def test_filling_the_board_is_seldom_excellent_and_playing_for_combos_can_be():
    def share(bot, games):
        played = pk.playtest(EASY, bot, games, jobs=1).games
        unfinished = played.score[played.outcome != "won"]
        return unfinished.map(EASY.rating).isin(["Excellent", "Incredible"]).mean()

    assert share("expert", 40) < 0.1 < share("crafty", 100)
    held_back = EASY.summary(end(EASY, 0)._replace(score=1200), 1)[0]
    assert held_back.startswith("Good: ") and held_back.endswith("so play for combos.")


@pytest.mark.parametrize(
    ("parameters", "score", "rank"),
    [
        ({}, 500, None),
        ({"craft": "weaving", "seconds_per_move": 8}, 1100, "Journeyman"),
        ({"difficulty": "medium"}, 1100, "Master"),
        ({"difficulty": "hard"}, 1100, "Master"),
        ({"difficulty": "hard"}, 4000, "Grandmaster"),
        ({"difficulty": "hard", "size": 5}, 4000, None),
    ],
)
def test_the_rank_that_a_score_earns(parameters, score, rank):
    game = pk.Knightfish(**parameters)
    assert game.rank_earned(end(game, 0)._replace(score=score), 1) == rank
