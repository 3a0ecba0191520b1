"""How many plays people need for each win of a level, estimated from signs that any game offers.

The weights were fitted to people's plays of Sokoban by `benchmarks/difficulty.py`, which prints them.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from puzzlekit._core.contract.game import Game
from puzzlekit._lab.explore.analysis import Analysis
from puzzlekit._lab.explore.arrows import Array, Arrows, lowest_joined
from puzzlekit._lab.results.statistics import Estimate
from puzzlekit._lab.solver.graph import WON

#: Added to the plays lost for each win, so that a level which nobody loses has a logarithm too.
FLOOR = 0.05
#: How many times to pass the chance of a random win back through the map, beyond the length of the win.
_MORE_ROUNDS = 100
_LEAST_CHANCE = 1e-60
#: The fitted levels offer between so many moves on average, and say nothing of games with more or fewer.
_FEWEST_CHOICES, _MOST_CHOICES = 2, 3.5


class Fit(NamedTuple):
    """The logarithm of the plays lost for each win is `base`, plus each sign times its weight.

    Nine levels in ten were within `spread` of that.
    """

    base: float
    weights: Mapping[str, float]
    spread: float


BY_THE_MAP = Fit(1.35, {"luck": 0.6, "forced": 0.25, "dead": 0.11, "choices": -3.52}, 0.69)
BY_ONE_WIN = Fit(-2.69, {"retracing": 0.97, "length": 0.18}, 0.98)


def attempts(signs: Mapping[str, float]) -> Estimate:
    """Sokoban is never lost outright, so `sudden` is no part of the fit. It is added afterwards.

    The low bound is for a player who foresees every sudden loss, the high for one who foresees none.
    """
    fit = BY_THE_MAP if signs.keys() >= BY_THE_MAP.weights.keys() else BY_ONE_WIN
    middle = fit.base + sum(weight * signs[name] for name, weight in fit.weights.items())
    value, low, high = (max(1, 1 - FLOOR + math.exp(middle + off)) for off in (0, -fit.spread, fit.spread))
    sudden = signs.get("sudden", 0)
    return Estimate(value + sudden / 2, low, high + sudden)


def plays_lost(signs: Mapping[str, float]) -> list[float]:
    """For each win: by a player who foresees every sudden loss, and by the one whom `attempts` describes."""
    return [attempts(each).value - 1 + FLOOR for each in ({**signs, "sudden": 0}, signs)]


def sudden_losses(game: Game[Any], start: Any, win: Sequence[str]) -> float:
    """How many plays are lost along a win by someone who learns that a move loses only by making it, once."""
    lost = 0.0
    for state in accumulate(win[:-1], game.apply, initial=start):
        fatal = [game.outcome(after) == "lost" for _, after in game.successors(state)]
        lost += fatal.count(True) / (fatal.count(False) + 1)
    return lost


def signs_of_a_win(game: Game[Any], start: Any, win: Sequence[str]) -> dict[str, float]:
    """Its length, how many moves are open along it, and how much it seems to go backwards.

    For `retracing`, the fact that changes most often, such as the player's square, is followed. It is how
    many times on average that fact takes each of its values.
    """
    states = list(accumulate(win, game.apply, initial=start))
    told = [game.facts(state) for state in states]
    courses = [[repr(facts.get(name)) for facts in told] for name in told[0]]
    changes, values = max(
        ((sum(a != b for a, b in pairwise(each)), len(set(each))) for each in courses), default=(1, 1)
    )
    choices = fmean(len(game.moves(state)) for state in states[:-1])
    return {
        "length": math.log1p(len(win)),
        "retracing": math.log1p(changes / values),
        "choices": math.log1p(min(max(choices, _FEWEST_CHOICES), _MOST_CHOICES)),
    }


def signs_of_a_map(known: Analysis, path: Sequence[int]) -> dict[str, float]:
    """`path` is a shortest win. A part is all the positions joined by moves that can be taken straight back.

    `luck` is how unlikely a player is to win who leaves each part at random. `forced` counts the parts on the
    win that have only one way to get nearer. `dead` is how many of the positions that lie nearer than the win
    are already lost.
    """
    part_of, exits = _parts(known.forward())
    to_win = exits.steps_to(np.unique(part_of[known.kinds == WON]))
    passed = dict.fromkeys(part_of[list(path)].tolist())
    nearer = (sum(to_win[to] < to_win[part] for to in exits.following(part)) for part in passed)
    early = known.depth < len(path) - 1
    return {
        "luck": math.log1p(-math.log(_chance(exits, to_win == 0, part_of[0], len(passed)))),
        "forced": math.log1p(sum(ways == 1 for ways in nearer)),
        "dead": math.log1p(max(early.sum(), 1) / max((early & known.winnable).sum(), 1)),
    }


def _parts(moves: Arrows) -> tuple[Array, Arrows]:
    """Each position's part, and one arrow from a part to each other that it leads to."""
    sources, targets, size = moves.sources().astype(np.int64), moves.targets.astype(np.int64), moves.size
    # A pair of positions is written as one number, so that NumPy can sort and match them.
    ups, downs = (sources * size + targets)[sources < targets], (targets * size + sources)[targets < sources]
    both = np.intersect1d(_distinct(ups), _distinct(downs), assume_unique=True)
    lowest = lowest_joined(size, *np.divmod(both, size))
    parts, part_of = np.unique(lowest, return_inverse=True)
    sources, targets = part_of[sources], part_of[targets]
    exits = _distinct((sources * size + targets)[sources != targets])
    return part_of, Arrows.between(len(parts), *np.divmod(exits, size))


def _distinct(numbers: Array) -> Array:
    """`np.unique` hashes them, which takes many times as long. None may be negative."""
    numbers = np.sort(numbers)
    return numbers[np.diff(numbers, prepend=-1) > 0]


def _chance(exits: Arrows, won: Array, start: int, length: int) -> float:
    sources, ways_out, chance = exits.sources(), np.maximum(exits.counts, 1), won.astype(float)
    for _ in range(length + _MORE_ROUNDS):
        before = chance
        chance = np.where(won, 1, np.bincount(sources, chance[exits.targets], exits.size) / ways_out)
        if (chance == before).all():
            break
    return max(float(chance[start]), _LEAST_CHANCE)
