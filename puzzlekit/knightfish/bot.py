"""The bots. The quick ones look two strikes ahead. The expert plans to finish, and the scorer adds combos.

Finishing means pairing every strike still to be made with a strike that leads to it. Scaling the table of
what leads where until it balances (Sinkhorn's method) gives each square a price, which is high when few
others can reach it. Symbols yet to be drawn count by their odds; the seed is never read. The planners follow
the prices, and search the last layer outright. The first move of each line is really played, so that a
subclass's own `moves`, `apply`, `outcome` and `score` have their say in it. Prices say nothing of a move that
a subclass adds, so the planners weigh that by playing the game out, with it and without.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from random import Random
from statistics import fmean, stdev
from typing import TYPE_CHECKING

from puzzlekit.kit import added_successors, table

from .state import WILD, State

if TYPE_CHECKING:
    from .rules import Knightfish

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
#: What a bot would pay, in ordinary strikes, to keep the board open.
_CARE = 2.0
#: The positions that one search of the last layer tries.
_BUDGET = 3000
#: How many added moves are weighed at a turn, and how often the game is played out for each.
_ADDED_WEIGHED, _PLAYOUTS = 3, 5
#: With this few strikes left, a playout is planned, since only a plan can tell whether a finish is at stake.
_ENDGAME = 24


def expert(game: Knightfish, state: State, seat: int, rng: Random) -> str:
    """Plays to make as many strikes as it can, whatever they score."""
    return _or_added(game, state, _surest_strike(game, state), rng)


def scorer(game: Knightfish, state: State, seat: int, rng: Random) -> str:
    """Plays for score: combos while they are cheap, and then the finish, as far as its bonus is worth it."""
    return _or_added(game, state, _richest_strike(game, state), rng)


def _surest_strike(game: Knightfish, state: State) -> str:
    outlook = _Outlook(game, state)
    return outlook.pick(outlook.safety)


def _richest_strike(game: Knightfish, state: State) -> str:
    outlook, care = _Outlook(game, state), _CARE * _typical_points(game)
    if not outlook.unseen:
        return outlook.pick(lambda start: outlook.riches(start, 0))
    # An early choice hardly touches the odds of finishing, and a late one decides them.
    urgency = (0.6 * len(state.strikes) / outlook.unseen) ** 4
    stake = care + max(game.layer_bonus(game.strikes), 0) * urgency
    return outlook.pick(lambda start: outlook.riches(start, care) + stake * outlook.safety(start))


def _or_added(game: Knightfish, state: State, strike: str, rng: Random) -> str:
    """The strike, unless an added move ends with a score that is better by more than the playouts' noise."""
    added = list(added_successors(game, state))
    if not added or game.outcome(struck := game.apply(state, strike)) == "won":
        return strike
    # Moves that look alike at first take turns to be weighed.
    added.sort(key=lambda each: (game.evaluate(each[1], 1), rng.random()), reverse=True)
    seeds = [rng.getrandbits(48) for _ in range(_PLAYOUTS)]
    planned = game.strikes_left(state) <= _ENDGAME
    usual = [_played_out(game, struck._replace(seed=seed), planned) for seed in seeds]
    gains = {strike: 0.0}
    for move, after in added[:_ADDED_WEIGHED]:
        scores = [_played_out(game, after._replace(seed=seed), planned) for seed in seeds]
        more = [score - without for score, without in zip(scores, usual, strict=True)]
        gains[move] = fmean(more) - stdev(more) / math.sqrt(_PLAYOUTS)
    return max(gains, key=gains.__getitem__)


def _played_out(game: Knightfish, state: State, planned: bool) -> float:
    rng = Random(state.seed)
    # A designer's own rules might never let the game end.
    for _ in range(2 * game.strikes_left(state)):
        if not game.moves(state):
            break
        state = game.apply(state, _surest_strike(game, state) if planned else safe(game, state, 1, rng))
    return 0 if game.outcome(state) == "lost" else game.evaluate(state, 1)


def careless(game: Knightfish, state: State, seat: int, rng: Random) -> str:
    return rng.choice(game.moves(state))


def safe(game: Knightfish, state: State, seat: int, rng: Random) -> str:
    """Ignores the score: strikes the least-struck square that is not a dead end."""
    return _best_of_two(game, state, rng, greedy=False, care=1)


def combo(game: Knightfish, state: State, seat: int, rng: Random) -> str:
    """Takes the most points that two strikes can give, and heeds nothing else but a dead end."""
    return _best_of_two(game, state, rng, greedy=True, care=0)


def crafty(game: Knightfish, state: State, seat: int, rng: Random) -> str:
    """Plays safe, but goes out of its way for a big combo."""
    return _best_of_two(game, state, rng, greedy=True, care=_CARE * _typical_points(game))


@table
def _typical_points(game: Knightfish) -> float:
    return fmean(abs(game.known_symbols[symbol].points) for symbol in game.symbols) or 1


def _best_of_two(game: Knightfish, state: State, rng: Random, greedy: bool, care: float) -> str:
    """Weigh the points of this strike and the best next one against their wear on the board."""
    symbols, strikes, finished, numbers = state.symbols, state.strikes, game.strikes, game.layout.number_named

    def worth(move: str) -> tuple[bool, float]:
        if (to := numbers.get(move)) is None:
            return False, -math.inf
        points, _, sequence = game.strike_worth(state.sequence, symbols[to]) if greedy else (0, None, "")
        follow_ups = [
            # The square that the hammer is leaving will draw a symbol that nobody can see yet.
            (game.strike_worth(sequence, symbols[then])[0] if greedy and then != state.at else 0)
            - care * strikes[then]
            for then in game.targets_from(to, symbols[to])
            if strikes[then] < finished
        ]
        gain = points - 2 * care * strikes[to] + max(follow_ups, default=0)
        return bool(follow_ups), gain + rng.random() / 100

    return max(game.moves(state), key=worth)


def _candidates(game: Knightfish, state: State) -> dict[str, State]:
    """The moves that win at once, or else those that neither lose nor stop a hammer that could go on."""
    ranked: dict[int, dict[str, State]] = {}
    for move, after in game.successors(state):
        outcome = game.outcome(after)
        cut_short = outcome is not None and not game.is_stranded(after)
        rank = 1 if outcome == "won" else -2 if outcome == "lost" else -1 if cut_short else 0
        ranked.setdefault(rank, {})[move] = after
    return ranked[max(ranked)]


class _Outlook:
    """What can be told about the rest of a game from the symbols in sight."""

    def __init__(self, game: Knightfish, state: State) -> None:
        self.game, self.state = game, state
        self.left = left = [max(game.strikes - struck, 0) for struck in state.strikes]
        #: Where each square leads by the symbol that it shows. The hammer's own is about to change.
        self.exits = {
            square: self._open_targets(square, symbol)
            for square, symbol in enumerate(state.symbols)
            if left[square] and square != state.at
        }
        self.candidates = _candidates(game, state)
        numbers = game.layout.number_named
        self.starts = [numbers[move] for move in self.candidates if numbers.get(move) in self.exits]
        #: How many symbols are still to be drawn.
        self.unseen = sum(left) - len(self.exits)
        prices = self._prices()
        self.appeal = [price * _EARLY ** (n - 1) for price, n in zip(prices, left, strict=True)]
        #: What each square's exits are worth together.
        self.choice = {at: sum(prices[to] for to in exits) + _SLACK for at, exits in self.exits.items()}

    def pick(self, worth: Callable[[int], float]) -> str:
        """The worthiest first strike; in the last layer, the worthiest of those that go furthest."""
        if len(self.candidates) == 1 or not self.starts:
            return next(iter(self.candidates))
        ranked = sorted(self.starts, key=worth, reverse=True)
        return self.game.layout.names[ranked[0] if self.unseen else _longest_path(self.exits, ranked)[0]]

    def safety(self, start: int) -> float:
        """How well a first strike keeps the board open, on a scale of logarithms."""
        return math.log(self.appeal[start] * self._promise((start,), _EXPERT_DEPTH - 1))

    def riches(self, start: int, care: float) -> float:
        """The most that a few strikes from here can score, less their cost in promise, by a beam search."""
        game, state = self.game, self.state
        after = self.candidates[game.layout.names[start]]
        # Some strike will earn a layer's bonus in any case, so it is no reason to choose this one.
        bonus = game.layer_bonus(min(after.strikes)) if min(after.strikes) > min(state.strikes) else 0
        lines: list[tuple[float, tuple[int, ...], str]]
        lines = [(game.score(after) - game.score(state) - bonus, (start,), after.sequence)]
        for _ in range(_SCORER_DEPTH - 1):
            longer = []
            for worth, line, sequence in lines:
                for to in self.exits[line[-1]]:
                    if to in self.exits and to not in line:
                        points, _, later = game.strike_worth(sequence, state.symbols[to])
                        cost = care * math.log(self.choice[line[-1]] / self.appeal[to])
                        longer.append((worth + points - cost, (*line, to), later))
            if not longer:
                break
            lines = sorted(longer, reverse=True)[:_SCORER_WIDTH]
        return lines[0][0]

    def _open_targets(self, square: int, symbol: str) -> list[int]:
        return [to for to in self.game.targets_from(square, symbol) if self.left[to]]

    def _bag(self, square: int) -> str:
        game, state = self.game, self.state
        if square == state.at and game.earned_wild(state) and not game.wild_at_once:
            return WILD
        return game.bag_letters(square, state.symbols[square])

    def _prices(self) -> list[float]:
        # Each set of squares that the hammer may have to choose from, and how many times to expect it.
        departures = [(1.0, exits) for exits in (self.starts, *self.exits.values())]
        for square, left in enumerate(self.left):
            if unseen := left - (square in self.exits):
                bag = self._bag(square)
                departures += [(unseen / len(bag), self._open_targets(square, symbol)) for symbol in bag]
        most = max(self.left) or 1
        prices = [left / most for left in self.left]
        for _ in range(_BALANCING_ROUNDS):
            arrivals = [_SLACK] * len(prices)
            for times, exits in departures:
                # Not sum(), which rounds differently from Python 3.12 on and would change seeded games.
                total = _SLACK
                for to in exits:
                    total += prices[to]
                for to in exits:
                    arrivals[to] += times / total
            prices = [left / arriving for left, arriving in zip(self.left, arrivals, strict=True)]
        return prices

    def _promise(self, line: tuple[int, ...], depth: int) -> float:
        """The weight of all the ways for a line to go on through so many more choices."""
        if not depth:
            return 1
        ways = [to for to in self.exits[line[-1]] if self.left[to] > (to in line)]
        total = _DEAD_END
        for to in ways:
            if to in self.exits and to not in line:
                # Corners trap a hammer through forced moves, so those are followed to their end.
                total += self.appeal[to] * self._promise((*line, to), depth - (len(ways) > 1))
            else:
                total += self._appeal_of_return(to, line)
        return total / self.choice[line[-1]]

    def _appeal_of_return(self, square: int, line: tuple[int, ...]) -> float:
        """A square that will have drawn a new symbol ends the line in sight, and may end the game."""
        left, bag, targets = self.left, self._bag(square), self.game.targets_from
        ways_out = sum(any(left[to] > (to in line) for to in targets(square, symbol)) for symbol in bag)
        share = (1 - 1 / left[square]) / _EARLY if square in line else 1
        return self.appeal[square] * share * (ways_out / len(bag)) ** _DREAD


def _longest_path(exits: Mapping[int, list[int]], starts: list[int]) -> tuple[int, ...]:
    """The last layer has no chance in it: it asks for the longest path through squares that are all known."""
    entrances = {to: {square for square in exits if to in exits[square]} for to in exits}
    best: tuple[int, ...] = ()
    # A position costs more on a board bigger than the usual 36 squares, so fewer are tried.
    budget = _BUDGET * 36 // max(36, len(exits))
    for start in starts:
        waiting: list[tuple[int, ...]] = [(start,)]
        for _ in range(budget // len(starts)):
            if not waiting:
                break
            path = waiting.pop()
            best = max(best, path, key=len)
            ahead = _reachable(exits, path)
            # A path can take in only one dead end, as its last square.
            dead_ends = sum(ahead.isdisjoint(exits[square]) for square in ahead)
            if len(path) + len(ahead) - max(dead_ends - 1, 0) > len(best):
                # A square with few other ways in is the likeliest to be cut off, so it is tried first.
                onward = [to for to in exits[path[-1]] if to in ahead]
                onward.sort(key=lambda to: len(entrances[to] & ahead), reverse=True)
                waiting += [(*path, to) for to in onward]
    return best


def _reachable(exits: Mapping[int, list[int]], path: tuple[int, ...]) -> set[int]:
    """The squares that could still follow a path."""
    seen, reached = set(path), [path[-1]]
    for square in reached:
        for to in exits[square]:
            if to not in seen:
                seen.add(to)
                reached.append(to)
    return set(reached[1:])
