"""A score in a word. Bots play the very rules being rated, so no table of thresholds can go stale."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING

from puzzlekit.kit import Stream, table

from . import bot
from .state import State
from .theme import figure

if TYPE_CHECKING:
    from .rules import Knightfish

GOOD = 0.6
#: Each word, and the share of the bots' games that a score must rank above to earn it.
_WORDS = {"Botched": 0.0, "Poor": 0.1, "Fine": 0.3, "Good": GOOD, "Excellent": 0.9, "Incredible": 1.0}
#: The bots get about this many strikes in all, so that a big board is rated as quickly as a small one.
_STRIKES = 5200
_FEWEST_ROUNDS, _MOST_ROUNDS = 2, 25


@table
def _bots_scores(game: Knightfish) -> list[float]:
    """The scores of a fixed set of seeded games by the quick bots, lowest first."""
    bots = (bot.careless, bot.safe, bot.combo, bot.crafty)
    longest = game.size**2 * game.strikes
    rounds = min(max(_STRIKES // (longest * len(bots)), _FEWEST_ROUNDS), _MOST_ROUNDS)
    scores = []
    for seed, player in enumerate(bots * rounds):
        state, rng = game.start(seed), Stream(seed, "rating")
        # A designer's own rules might never let the game end.
        for _ in range(2 * longest):
            if not game.moves(state):
                break
            state = game.apply(state, player(game, state, 1, rng))
        scores.append(game.score(state))
    return sorted(scores)


def rank(game: Knightfish, score: float) -> float:
    """From 0 to 1. A tie counts as half a win."""
    scores = _bots_scores(game)
    return (bisect_left(scores, score) + bisect_right(scores, score)) / (2 * len(scores))


def word_for(game: Knightfish, score: float) -> str:
    return [word for word, share in _WORDS.items() if rank(game, score) >= share][-1]


def summary(game: Knightfish, state: State) -> list[str]:
    """The rating, the work done, and the best combo of each name."""
    score, scores, squares = game.score(state), _bots_scores(game), len(state.strikes)
    ranked = sorted(state.combos, key=lambda combo: (combo.multiplier, combo.length, combo.name))
    best_by_name = {combo.name: combo for combo in ranked}
    best = [str(combo) for combo in reversed(ranked) if best_by_name[combo.name] == combo]
    made, finished = sum(state.strikes), state.strikes.count(game.strikes)
    return [
        f"{game.rating(score)}: {figure(score)} points beats {bisect_left(scores, score)} of "
        f"{len(scores)} games by bots under these rules.",
        game.theme.say(
            "summary", made=made, strikes=game.strikes * squares, finished=finished, squares=squares
        ),
        f"Best combos: {', '.join(best)}." if best else "No combos.",
    ]
