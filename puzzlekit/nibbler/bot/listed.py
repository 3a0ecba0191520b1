"""Keeping a bot to the moves that a designer's own `moves` allows."""

from random import Random

from puzzlekit.nibbler.notation.moves import Move, spellings
from puzzlekit.nibbler.rules.deduction import Deduction
from puzzlekit.nibbler.state import State


def or_listed(game: Deduction, state: State, move: Move, rng: Random) -> str:
    """A bot's move; if a designer's `moves` forbids it, the likeliest fruit allowed, or any move."""
    spelt, listed = move.spelt(game.players), game.moves(state, move.seat)
    if spelt in listed:
        return spelt
    chances = game.chances(state, move.seat)
    known = ((each, spellings().get(each)) for each in listed)
    odds = {each: chances[m.target][int(m.fruit) - 1] for each, m in known if m and m.fruit}
    return max(odds, key=odds.__getitem__) if any(odds.values()) else rng.choice(listed)
