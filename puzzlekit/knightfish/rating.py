"""A score in a word, and the ranks that words earn.

Bots play the very rules being rated, so no table of thresholds can go stale.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from statistics import fmean, pstdev
from typing import TYPE_CHECKING, NamedTuple

from puzzlekit.kit import Rank, Stream, table

from .bot import careless, combo, crafty, safe
from .state import State
from .theme import figure

if TYPE_CHECKING:
    from .rules import Knightfish

#: Each word, and the share of the bots' games that a score must rank above to earn it.
_WORDS = {"Botched": 0.0, "Poor": 0.1, "Fine": 0.3, "Good": 0.6, "Excellent": 0.9, "Incredible": 1.0}
#: The bots get about this many strikes in all, so that a big board is rated as quickly as a small one.
_STRIKES = 5200
_FEWEST_ROUNDS, _MOST_ROUNDS = 2, 25
#: Combos also come by luck. An Excellent must clear that luck by this many standard deviations.
_BEYOND_LUCK = 2.5

RANKS = (
    Rank("Apprentice", {"difficulty": "easy"}),
    Rank("Journeyman", {"difficulty": "medium"}, "a Good on easy"),
    Rank("Master", {"difficulty": "hard"}, "a Good on medium"),
    Rank("Grandmaster", {"difficulty": "hard"}, "an Excellent on hard"),
)
#: At each difficulty, the rank that a word or a better one earns, highest first.
_PROMOTIONS = {
    "easy": {"Good": "Journeyman"},
    "medium": {"Good": "Master"},
    "hard": {"Excellent": "Grandmaster", "Good": "Master"},
}


class _Scale(NamedTuple):
    #: Of a fixed set of seeded games by the quick bots, lowest first.
    scores: list[float]
    #: The most that a player who ignores combos can hope for, short of finishing the board.
    without_combos: float


@table
def _scale(game: Knightfish) -> _Scale:
    bots = (careless, safe, combo, crafty)
    longest = game.size**2 * game.strikes
    rounds = min(max(_STRIKES // (longest * len(bots)), _FEWEST_ROUNDS), _MOST_ROUNDS)
    scores, blind_strikes = [], []
    for seed, player in enumerate(bots * rounds):
        state, rng = game.start(seed), Stream(seed, "rating")
        # A designer's own rules might never let the game end.
        for _ in range(2 * longest):
            if not game.moves(state):
                break
            before, state = state, game.apply(state, player(game, state, 1, rng))
            plain_strike = state.at != before.at and min(state.strikes) == min(before.strikes)
            if plain_strike and player in (careless, safe):
                blind_strikes.append(game.score(state) - game.score(before))
        scores.append(game.score(state))

    # The quick bots are stranded early, so their strikes are added up to those of a board that is one short.
    strikes, points = longest - 1, blind_strikes or [0]
    luck = _BEYOND_LUCK * pstdev(points) * math.sqrt(strikes)
    bonuses = sum(game.layer_bonus(layer) for layer in range(1, game.strikes))
    return _Scale(sorted(scores), fmean(points) * strikes + luck + bonuses)


def _word_by_place(game: Knightfish, score: float) -> str:
    """By its place among the bots' games alone. A tie counts as half a win."""
    scores = _scale(game).scores
    place = (bisect_left(scores, score) + bisect_right(scores, score)) / (2 * len(scores))
    return [word for word, share in _WORDS.items() if place >= share][-1]


def word_for(game: Knightfish, score: float) -> str:
    word = _word_by_place(game, score)
    return word if score > _scale(game).without_combos else min(word, "Good", key=_WORDS.__getitem__)


def reaches(game: Knightfish, score: float, word: str) -> bool:
    """Whether a score earns this word or a better one."""
    return _WORDS[word_for(game, score)] >= _WORDS[word]


def rank_for(game: Knightfish, score: float) -> str | None:
    """Only a difficulty's own board counts, with or without the clock, or a tiny one would make a Master."""
    usual = {name: game.trait_defaults(name) for name in game.params} | dict(game.level_defaults())
    free = {"difficulty", "seconds_per_move", *game.trait_names(display=True)}
    if any(value != usual[name] for name, value in game.params.items() if name not in free):
        return None
    promotions = _PROMOTIONS[str(game.difficulty)].items()
    return next((rank for word, rank in promotions if reaches(game, score, word)), None)


def summary(game: Knightfish, state: State) -> list[str]:
    """The rating, the work done, and the best combo of each name."""
    score, (scores, without_combos), squares = game.score(state), _scale(game), len(state.strikes)
    ranked = sorted(state.combos, key=lambda each: (each.multiplier, each.length, each.name))
    best_by_name = {each.name: each for each in ranked}
    best = [str(each) for each in reversed(ranked) if best_by_name[each.name] == each]
    made, finished = sum(state.strikes), state.strikes.count(game.strikes)
    verdict = (
        f"{game.rating(score)}: {figure(score)} points beats {bisect_left(scores, score)} of "
        f"{len(scores)} games by bots under these rules."
    )
    if word_for(game, score) != _word_by_place(game, score):
        verdict += f" Excellent takes more than {figure(math.floor(without_combos))}, so play for combos."
    return [
        verdict,
        game.theme.say(
            "summary", made=made, strikes=game.strikes * squares, finished=finished, squares=squares
        ),
        f"Best combos: {', '.join(best)}." if best else "No combos.",
    ]
