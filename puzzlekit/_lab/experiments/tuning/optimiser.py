"""Which settings `tune` tries, and in what order."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from traitlets import Float

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import traits_of
from puzzlekit._core.errors import ParameterError
from puzzlekit._lab.experiments import grid as grids
from puzzlekit._lab.results.result import settings

#: How often the optimiser may repeat itself, or break the game, for each trial asked for.
_PATIENCE = 10
#: The shares of the trials that are over when the even spread ends, and when the halving begins.
_SPREAD_SHARE, _WIDE_SHARE = 0.3, 0.6
#: The standard deviation of a step from a good setting, as a share of the parameter's values.
_STRIDE = 0.2


class Trial(NamedTuple):
    params: dict[str, Any]
    found: dict[str, float]
    #: Whether the measure that is furthest from its target is at or above it.
    over: bool


def dimension(game: Game[Any], name: str, given: object) -> Sequence[Any]:
    """The values that a parameter may take. Numbers are in order."""
    trait = traits_of(type(game))[name]
    if isinstance(trait, Float) and given is None and math.isfinite((trait.max or 0) - (trait.min or 0)):
        given = (trait.min, trait.max)
    if given is None:
        given = grids.every_value(game, name)
    if isinstance(given, range) and given:
        grids.values(game, name, [given[0], given[-1]])
        return given
    values = grids.values(game, name, given)
    if not _are_numbers(values):
        return values
    if isinstance(given, tuple) and len(given) == 2:
        low, high = min(values), max(values)
        return _between(low, high) if isinstance(trait, Float) else range(low, high + 1)
    return sorted(values)


def _between(low: float, high: float) -> list[float]:
    """Three figures are as many as a designer would type, and more than a playtest can tell apart."""
    if not math.isfinite(high - low):
        raise ParameterError(f"Give two finite ends to search between, not {low} and {high}.")
    digits = 2 - math.floor(math.log10(high - low or 1))
    inside = (round(low + (high - low) * step / 2000, digits) for step in range(2001))
    return sorted({low, high, *(value for value in inside if low < value < high)})


def _are_numbers(values: Sequence[Any]) -> bool:
    return isinstance(values, range) or all(type(value) in (int, float) for value in values)


class Optimiser:
    """Proposes settings: all of them if there are few, else first widely and then near the best."""

    def __init__(self, game: Game[Any], space: Mapping[str, Sequence[Any]], trials: int, seed: int) -> None:
        self.game, self.space, self.seed = game, space, seed
        self._size = math.prod(map(len, space.values()))
        self.trials = min(trials, self._size)
        self.tried: list[Trial] = []
        self._refusal = ""

    @property
    def ranked(self) -> list[Trial]:
        """The best first. One that has played more games has been through the final, and so goes ahead."""
        if not self.tried:
            raise ParameterError(f"No setting that was tried makes a game. {self._refusal}")
        return sorted(self.tried, key=lambda trial: (-trial.found["games"], trial.found["miss"]))

    def proposals(self) -> Iterator[dict[str, Any]]:
        """Each must be added to `tried` before the next is asked for."""
        if self._size > self.trials:
            return self._searched()
        mixes = (dict(zip(self.space, each, strict=True)) for each in itertools.product(*self.space.values()))
        return filter(self._makes_a_game, mixes)

    def _makes_a_game(self, params: Mapping[str, Any]) -> bool:
        try:
            self.game.replace(**params)
        except ParameterError as refusal:
            self._refusal = f"With {settings(params)}: {refusal}"
            return False
        return True

    def _searched(self) -> Iterator[dict[str, Any]]:
        """Guesses find the promising region, but seldom its best point. Halving the gaps does that."""
        guesses, seen = self._guesses(), set[tuple[Any, ...]]()
        for _ in range(_PATIENCE * self.trials):
            closing_in = len(self.tried) >= max(2, self.trials * _WIDE_SHARE)
            nearby = self._nearby() if closing_in else ()
            fresh = (each for each in nearby if tuple(each.values()) not in seen)
            params = next(itertools.chain(fresh, guesses))
            if (key := tuple(params.values())) not in seen:
                seen.add(key)
                if self._makes_a_game(params):
                    yield params
            if len(self.tried) == self.trials:
                return

    def _guesses(self) -> Iterator[dict[str, Any]]:
        """Settings spread evenly over each parameter, and then random steps from the best so far."""
        chance, wanted = Random(self.seed), max(4, round(self.trials * _SPREAD_SHARE))
        # While all settings do alike, there is no telling where to look.
        while len(self.tried) < wanted or len({trial.found["miss"] for trial in self.tried}) == 1:
            columns = [_spread(values, wanted, chance) for values in self.space.values()]
            yield from (dict(zip(self.space, each, strict=True)) for each in zip(*columns, strict=True))
        while True:
            so_far, params = len(self.tried), self.ranked[0].params
            # If a step leads to nothing new, the next goes on from there.
            while len(self.tried) == so_far:
                names = chance.sample(list(self.space), chance.randint(1, len(self.space)))
                params = params | {name: self._step(name, params[name], chance) for name in names}
                yield params

    def _step(self, name: str, value: Any, chance: Random) -> Any:
        """A number goes to one nearby. Anything else goes to the better of two drawn, or an untried one."""
        values = self.space[name]
        if _are_numbers(values):
            place = values.index(value) + round(chance.gauss(0, max(1, _STRIDE * len(values))))
            return values[min(max(place, 0), len(values) - 1)]

        def record(value: Any) -> float:
            return fmean([trial.found["miss"] for trial in self.tried if trial.params[name] == value] or [0])

        return min(chance.choices(values, k=2), key=record)

    def _nearby(self) -> Iterator[dict[str, Any]]:
        """The best setting with one number changed, to halfway across a gap in the values tried.

        A gap with the target inside it comes first, and then those beside the best, the widest first.
        """
        best = self.ranked[0].params
        gaps = []
        for name, values in self.space.items():
            if not _are_numbers(values):
                continue
            line = [trial for trial in self.tried if trial.params | {name: best[name]} == best]
            sides = {values.index(trial.params[name]): trial.over for trial in line}
            # There is a place beyond each end, so that halving can reach the ends too.
            for low, high in itertools.pairwise(sorted({-1, *sides, len(values)})):
                straddles = {sides.get(low), sides.get(high)} == {False, True}
                beside = values.index(best[name]) in (low, high)
                if (straddles or beside) and high - low > 1:
                    promise = straddles, beside, (high - low) / len(values)
                    gaps.append((promise, best | {name: values[(low + high) // 2]}))
        return (params for _, params in sorted(gaps, key=lambda gap: gap[0], reverse=True))


def _spread(values: Sequence[Any], how_many: int, chance: Random) -> list[Any]:
    """One value from each of so many equal stretches, in a random order."""
    stretches = chance.sample(range(how_many), how_many)
    return [
        values[(stretch * len(values) + chance.randrange(len(values))) // how_many] for stretch in stretches
    ]
