"""Bots that look only a strike or two ahead. They are quick enough to set a rating while a player waits."""

from random import Random

from ..rules import Rules
from ..state import State
from ..tables import listed_squares, tables_of


def _best(game: Rules, state: State, rng: Random, greed: float, care: float) -> str:
    """Weigh the points of this strike and the best next one against their wear on the board."""
    tables = tables_of(game)
    symbols, strikes, depth, strike = state.symbols, state.strikes, tables.depth, tables.strike
    best, chosen = (False, -1e18), ""
    for square in listed_squares(game, state):
        symbol = symbols[square]
        points, _, sequence = strike(state.sequence, symbol) if greed else (0, None, "")
        follow_ups = [
            # The square that the hammer is leaving will draw a symbol that nobody can see yet.
            (greed and then != state.at and greed * strike(sequence, symbols[then])[0]) - care * strikes[then]
            for then in tables.targets[square][symbol]
            if strikes[then] < depth
        ]
        worth = greed * points - 2 * care * strikes[square] + max(follow_ups, default=0) + rng.random() / 100
        if (bool(follow_ups), worth) > best or not chosen:
            best, chosen = (bool(follow_ups), worth), tables.names[square]
    return chosen or game.moves(state)[0]


def safe(game: Rules, state: State, seat: int, rng: Random) -> str:
    """Ignores the score: strikes the least-struck square that is not a dead end."""
    return _best(game, state, rng, greed=0, care=1)


def combo(game: Rules, state: State, seat: int, rng: Random) -> str:
    """Takes the most points that two strikes can give, and heeds nothing else but a dead end."""
    return _best(game, state, rng, greed=1, care=0)


def crafty(game: Rules, state: State, seat: int, rng: Random) -> str:
    """Plays safe, but goes out of its way for a big combo."""
    return _best(game, state, rng, greed=1, care=2 * tables_of(game).typical_points)
