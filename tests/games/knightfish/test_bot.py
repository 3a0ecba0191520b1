from random import Random

import pytest

import puzzlekit as pk
from tests.games.knightfish.boards import end, played

EASY = pk.Knightfish()


def longest(game, state):
    return max((1 + longest(game, game.apply(state, move)) for move in game.moves(state)), default=0)


@pytest.mark.parametrize("bot", ["expert", "scorer"])
def test_the_last_layer_is_played_as_well_as_an_exhaustive_search(bot):
    game, lengths = pk.Knightfish(size=4, strikes=1, symbols="23NBR"), set()
    for seed in range(25):
        state = game.apply(game.start(seed), "a1")
        best = longest(game, state)
        assert best == 15 or pk.solve(game, state).status == "unsolvable"
        assert best < 15 or game.estimate(state) == 15
        while game.moves(state):
            state = game.apply(state, game.bots()[bot](game, state, 1, Random(0)))
        assert game.measures(state)["strikes"] == best + 1
        lengths.add(best)
    assert 15 in lengths
    assert len(lengths) > 3


@pytest.mark.parametrize("bot", EASY.bots())
def test_no_bot_sees_a_draw_to_come(bot):
    choose = EASY.bots()[bot]
    for state, _, _ in list(played(EASY, 1, "safe"))[::6]:
        other = EASY.redraw(state, 1, Random(0))
        assert other.seed != state.seed
        assert choose(EASY, state, 1, Random(0)) == choose(EASY, other, 1, Random(0))


def test_the_expert_finishes_boards_and_the_scorer_makes_more_of_each_strike():
    ends = {bot: [end(EASY, seed, bot) for seed in range(10)] for bot in ("expert", "scorer")}
    assert sum(EASY.measures(state)["strikes"] for state in ends["expert"]) >= 1055
    won = {bot: sum(EASY.outcome(state) == "won" for state in states) for bot, states in ends.items()}
    assert min(won.values()) >= 3
    plain = {bot: sum(map(EASY.score, states)) - 3000 * won[bot] for bot, states in ends.items()}
    assert plain["scorer"] > plain["expert"] + 500


@pytest.mark.parametrize(
    "params",
    [
        {"size": 2, "strikes": 1},
        {"size": 3, "strikes": 9, "difficulty": "hard", "wild_at_once": True},
        {"size": 5, "symbols": "R"},
        {"size": 4, "symbols": "1", "points_1": 0, "finish_bonus": 0},
    ],
    ids=str,
)
def test_every_bot_plays_odd_games_to_their_end(params):
    game = pk.Knightfish(**params)
    for bot in game.bots():
        assert game.outcome(end(game, 0, bot))


def test_the_expert_rides_a_knights_tour():
    game = pk.Knightfish(size=8, strikes=1, symbols="N")
    assert game.outcome(end(game, 0, "expert")) == "won"


def test_a_hint_is_the_experts_move_with_its_prospects():
    state = EASY.apply(EASY.start(1), "c3")
    hint = EASY.hint(state, 1, Random(0))
    assert hint.move == EASY.bots()["expert"](EASY, state, 1, Random(0))
    after = EASY.apply(state, hint.move)
    assert f"Scores {EASY.score(after) - EASY.score(state)}" in hint.text
    assert EASY.hint(end(EASY, 0), 1, Random(0)) is None
