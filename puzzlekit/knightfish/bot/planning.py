"""The expert, which plays to finish the board, and the scorer, which also goes for combos.

Finishing means pairing every strike still to be made with a strike that leads to it. Scaling the table of
what leads where until it balances (Sinkhorn's method) gives each square a price, which is high when few
others can reach it. Symbols yet to be drawn count by their odds; the seed is never read. The bots follow
the prices, and the last layer is planned outright. The first move of each line is really played, so that a
subclass's own `moves`, `apply`, `outcome` and `score` have their say in it.
"""

import math
from collections.abc import Callable
from random import Random

from ..rules import Rules
from ..state import WILD, State
from ..tables import tables_of
from .last_layer import LastLayer

_BALANCING_ROUNDS = 6
#: The weight of leaving a strike unpaired, which keeps prices finite when the board cannot be finished.
_SLACK = 0.02
#: How much a square is preferred for each strike that it has left: a symbol seen early can be planned for.
_EARLY = 2.0
#: The weight of a line that ends the game.
_DEAD_END = 1e-6
#: The odds of surviving a draw are raised to this power, since being stranded loses all that was to come.
_DREAD = 12
_EXPERT_DEPTH = 3
_SCORER_DEPTH, _SCORER_WIDTH = 5, 6
#: What the scorer would pay, in ordinary strikes, for a line e times as promising.
_CARE = 2.0


def _candidates(game: Rules, state: State) -> dict[str, State]:
    """The moves that win at once, or else those that neither lose nor stop a hammer that could go on."""
    tables, ranked = tables_of(game), dict[int, dict[str, State]]()
    for move in game.moves(state):
        after = game.apply(state, move)
        outcome = game.outcome(after)
        cut_short = outcome is not None and not tables.is_stranded(after)
        rank = 1 if outcome == "won" else -2 if outcome == "lost" else -cut_short
        ranked.setdefault(rank, {})[move] = after
    return ranked[max(ranked)]


class Outlook:
    """What can be told about the rest of a game from the symbols in sight."""

    def __init__(self, game: Rules, state: State) -> None:
        self.tables = tables = tables_of(game)
        self.game, self.state = game, state
        self.left = left = [max(tables.depth - count, 0) for count in state.strikes]
        #: Where each square leads by the symbol that it shows. The hammer's own is about to change.
        self.exits = {
            square: [to for to in tables.targets[square][symbol] if left[to]]
            for square, symbol in enumerate(state.symbols)
            if left[square] and square != state.at
        }
        self.candidates = _candidates(game, state)
        self.starts = [n for move in self.candidates if (n := tables.numbers.get(move, -1)) in self.exits]
        #: How many symbols are still to be drawn.
        self.unseen = sum(left) - len(self.exits)
        prices = self._prices()
        self.appeal = [price * _EARLY ** (n - 1) for price, n in zip(prices, left, strict=True)]
        #: What each square's exits are worth together.
        self.choice = {at: sum(prices[to] for to in exits) + _SLACK for at, exits in self.exits.items()}

    def _departures(self) -> list[tuple[float, list[int]]]:
        """Each set of squares that the hammer may have to choose from, and how many times to expect it."""
        left = self.left
        departures = [(1.0, exits) for exits in (self.starts, *self.exits.values())]
        for square, targets in enumerate(self.tables.targets):
            if unseen := left[square] - (square in self.exits):
                bag = self._bag(square)
                departures += [(unseen / len(bag), [to for to in targets[s] if left[to]]) for s in bag]
        return departures

    def _prices(self) -> list[float]:
        departures, most = self._departures(), max(self.left) or 1
        prices = [n / most for n in self.left]
        for _ in range(_BALANCING_ROUNDS):
            arrivals = [_SLACK] * len(prices)
            for times, exits in departures:
                # Not sum(), which rounds differently from Python 3.12 on and would change seeded games.
                total = _SLACK
                for to in exits:
                    total += prices[to]
                for to in exits:
                    arrivals[to] += times / total
            prices = [n / arriving for n, arriving in zip(self.left, arrivals, strict=True)]
        return prices

    def promise(self, line: tuple[int, ...], depth: int) -> float:
        """The weight of all the ways for a line to go on through so many more choices."""
        if not depth:
            return 1
        ways = [to for to in self.exits[line[-1]] if self.left[to] > (to in line)]
        total = _DEAD_END
        for to in ways:
            if to in self.exits and to not in line:
                # Corners trap a hammer through forced moves, so those are followed to their end.
                total += self.appeal[to] * self.promise((*line, to), depth - (len(ways) > 1))
            else:
                total += self._appeal_of_return(to, line)
        return total / self.choice[line[-1]]

    def _appeal_of_return(self, square: int, line: tuple[int, ...]) -> float:
        """A square that will have drawn a new symbol ends the line in sight, and may end the game."""
        left, bag, targets = self.left, self._bag(square), self.tables.targets[square]
        ways_out = sum(any(left[to] > (to in line) for to in targets[symbol]) for symbol in bag)
        share = (1 - 1 / left[square]) / _EARLY if square in line else 1
        return self.appeal[square] * share * (ways_out / len(bag)) ** _DREAD

    def _bag(self, square: int) -> str:
        if square == self.state.at and self.tables.leaves_wild(self.state):
            return WILD
        return self.tables.bags[square][self.state.symbols[square]]

    def safety(self, start: int) -> float:
        """How well a first strike keeps the board open, on a scale of logarithms."""
        return math.log(self.appeal[start] * self.promise((start,), _EXPERT_DEPTH - 1))

    def riches(self, start: int, care: float) -> float:
        """The most that a few strikes from here can score, less their cost in promise, by a beam search."""
        strike, symbols = self.tables.strike, self.state.symbols
        points, _, sequence = strike(self.state.sequence, symbols[start])
        lines: list[tuple[float, tuple[int, ...], str]] = [
            (points + self._surplus(start, points), (start,), sequence)
        ]
        for _ in range(_SCORER_DEPTH - 1):
            longer = []
            for worth, line, sequence in lines:
                for to in self.exits[line[-1]]:
                    if to in self.exits and to not in line:
                        points, _, after = strike(sequence, symbols[to])
                        cost = care * math.log(self.choice[line[-1]] / self.appeal[to])
                        longer.append((worth + points - cost, (*line, to), after))
            if not longer:
                break
            lines = sorted(longer, reverse=True)[:_SCORER_WIDTH]
        return lines[0][0]

    def _surplus(self, start: int, points: float) -> float:
        """What a first strike really scores, beyond its points and any bonus."""
        game, before, after = self.game, self.state, self.candidates[self.tables.names[start]]
        layer = min(*after.strikes, self.tables.depth)
        bonus = self.tables.bonuses[layer] if layer > min(before.strikes) else 0
        return game.score(after) - (game.score(before) + (points + bonus))

    def pick(self, worth: Callable[[int], float]) -> str:
        """The worthiest first strike; in the last layer, the worthiest of those that go furthest."""
        if not self.starts:
            return next(iter(self.candidates))
        if len(self.starts) == 1:
            return self.tables.names[self.starts[0]]
        ranked = sorted(self.starts, key=worth, reverse=True)
        best = ranked[0] if self.unseen else LastLayer(self.exits).best_start(ranked)
        return self.tables.names[best]


def expert(game: Rules, state: State, seat: int, rng: Random) -> str:
    """Plays to make as many strikes as it can, whatever they score."""
    outlook = Outlook(game, state)
    return outlook.pick(outlook.safety)


def scorer(game: Rules, state: State, seat: int, rng: Random) -> str:
    """Plays for score: combos while they are cheap, and then the finish, as far as its bonus is worth it."""
    outlook, tables = Outlook(game, state), tables_of(game)
    care = _CARE * tables.typical_points
    if not outlook.unseen:
        return outlook.pick(lambda start: outlook.riches(start, 0))
    # An early choice hardly touches the odds of finishing, and a late one decides them.
    urgency = (0.6 * len(state.strikes) / outlook.unseen) ** 4
    stake = care + max(tables.bonuses[-1], 0) * urgency
    return outlook.pick(lambda start: outlook.riches(start, care) + stake * outlook.safety(start))
