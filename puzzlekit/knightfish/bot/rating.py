"""A score in a word. Bots play the very rules being rated, so no table of thresholds can go stale."""

from bisect import bisect_left, bisect_right
from random import Random

from puzzlekit.kit import Stream, table

from ..rules import Rules
from ..state import State
from . import quick

#: Each word, and the share of the bots' games that a score must rank above to earn it.
WORDS = {"Botched": 0.0, "Poor": 0.1, "Fine": 0.3, "Good": 0.6, "Excellent": 0.9, "Incredible": 1.0}
#: The field gets about this many strikes, so that a big board is rated as quickly as a small one.
_STRIKES = 5200
_FEWEST_ROUNDS, _MOST_ROUNDS = 2, 25


def _careless(game: Rules, state: State, seat: int, rng: Random) -> str:
    return rng.choice(game.moves(state))


class Field:
    """The scores of a fixed set of seeded games by the quick bots."""

    def __init__(self, game: Rules) -> None:
        bots = (_careless, quick.safe, quick.combo, quick.crafty)
        longest = game.size**2 * game.strikes
        rounds = min(max(_STRIKES // (longest * len(bots)), _FEWEST_ROUNDS), _MOST_ROUNDS)
        self.scores: list[float] = []
        for seed, bot in enumerate(bots * rounds):
            state, rng = game.start(seed), Stream(seed, "rating")
            # A designer's own `apply` might never let the game end.
            for _ in range(2 * longest):
                if not game.moves(state):
                    break
                state = game.apply(state, bot(game, state, 1, rng))
            self.scores.append(game.score(state))
        self.scores.sort()

    def beaten(self, score: float) -> int:
        return bisect_left(self.scores, score)

    def rank(self, score: float) -> float:
        """From 0 to 1. A tie counts as half a win."""
        return (self.beaten(score) + bisect_right(self.scores, score)) / (2 * len(self.scores))

    def word(self, score: float) -> str:
        return [word for word, share in WORDS.items() if self.rank(score) >= share][-1]

    def is_good(self, score: float) -> bool:
        return self.rank(score) >= WORDS["Good"]


field_of = table(Field)
