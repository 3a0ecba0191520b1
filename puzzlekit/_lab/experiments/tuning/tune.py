"""`tune`: search parameters for a designer's target, and confirm the answer on fresh seeds."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from time import perf_counter
from typing import Any, NamedTuple

import pandas as pd

from puzzlekit._core.chance import mix, settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError, brief, did_you_mean
from puzzlekit._core.text import count, listed
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.experiments import grid as grids
from puzzlekit._lab.experiments.playtest import MAX_GAMES, Playtest
from puzzlekit._lab.experiments.series import play_series
from puzzlekit._lab.players.runner import MAX_MOVES, Bots, Runner
from puzzlekit._lab.results import charts, statistics
from puzzlekit._lab.results.charts import Spec
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import Result, settings
from puzzlekit._lab.results.tables import by_setting
from puzzlekit._lab.solver.solve import snapshot
from puzzlekit._lab.workers.jobs import WORTH_WORKERS, worker_count

from .optimiser import Optimiser, Trial, dimension

_FINALISTS = 5
#: A finalist, and then the answer, play this many times the games of one trial.
_FINAL = 4
_CONFIRMING = 5


class _Target(NamedTuple):
    value: float
    tolerance: float


def tune(
    game: Game[Any],
    parameters: Mapping[str, Any] | Sequence[str] | str,
    target: Mapping[str, float] | float,
    bot: Bots = "greedy",
    games: int = 200,
    trials: int = 30,
    seed: int | None = 0,
    jobs: int = -1,
    *,
    tolerance: float = 0.05,
    max_moves: int = MAX_MOVES,
) -> Tuning:
    """Find values of `parameters` at which the bot's playtest meets `target`, such as `{"win_rate": 0.3}`.

    `parameters` are names, which are searched within their bounds, or map each name to a list or range of
    values, or to `(low, high)`. At most `trials` settings play `games` games each. A target is met within
    `tolerance`: that much either way for a rate, and that share of the target for any other measure.

    A bare number as the target is a win rate. The search goes like this:

    1. If there are no more combinations than `trials`, all are tried. Otherwise three tenths of the trials
       are spread evenly, as many take random steps from the best so far, and the rest halve the gaps
       around the best.
    2. The five nearest the target play four times as many games, and the nearest of those is the answer.
    3. The answer plays five times as many games on fresh seeds. That playtest is the `confirmation`.
    4. If its interval leaves the target out, and there were trials on both sides of the target, the five play
       those seeds too. If another is now nearest, it becomes the answer, and is confirmed on fresh seeds in
       its turn.
    """
    game, seed = snapshot(game), settle_seed(seed)
    space = {name: dimension(game, name, given) for name, given in grids.by_name(game, parameters).items()}
    targets = _targets(target, tolerance)
    check_whole("games", games, 1, MAX_GAMES)
    check_whole("trials", trials, 1, grids.MAX_SETTINGS)
    optimiser = Optimiser(game, space, trials, seed)
    trials = optimiser.trials
    finalists = min(trials, _FINALISTS) if trials > 1 else 0
    with Progress("Tuning", games * (trials + finalists * _FINAL + _CONFIRMING), "game") as bar:
        began, who = perf_counter(), ""
        finals: dict[int, list[pd.DataFrame]] = {}

        def played(params: Mapping[str, Any], games: int, seed: int) -> Playtest:
            nonlocal who
            # No one trial may be worth starting workers for, and yet all of them together are.
            workers = worker_count(jobs) if perf_counter() - began > WORTH_WORKERS and jobs < 0 else jobs
            runner = Runner(game.replace(**params), bot, seed, None, max_moves)
            who = runner.who
            table = play_series(runner, games, workers, bar.update)
            if len(table) < games:
                raise KeyboardInterrupt
            return Playtest(runner, table)

        def final(games: int, seed: int) -> None:
            judged = {}
            for params, *_ in optimiser.ranked[:finalists]:
                number = [trial.params for trial in optimiser.tried].index(params)
                tables = finals.setdefault(number, [])
                tables.append(played(params, games, seed).games)
                judged[number] = _judged(params, pd.concat(tables), targets)
            for number, trial in judged.items():
                optimiser.tried[number] = trial

        try:
            for params in optimiser.proposals():
                # Every trial meets the same luck, so that only the parameters tell them apart.
                optimiser.tried.append(_judged(params, played(params, games, seed).games, targets))
            # That luck may lean one way, so the nearest few play on. The first games come out as before.
            final(_FINAL * games, seed)
            # The best of many noisy trials flatters itself, so its own games cannot vouch for it.
            best, fresh = optimiser.ranked[0].params, mix(seed, "confirmation")
            confirmation = played(best, _CONFIRMING * games, fresh)
            if not _on_target(confirmation, targets) and len({trial.over for trial in optimiser.tried}) > 1:
                # There are settings on both sides of the target, so a better one may have been unlucky.
                bar.total += (finalists + 1) * _CONFIRMING * games
                final(_CONFIRMING * games, fresh)
                if (other := optimiser.ranked[0].params) != best:
                    confirmation = played(other, _CONFIRMING * games, mix(fresh, "again"))
        except KeyboardInterrupt:
            if not optimiser.tried:
                raise
            confirmation = None
    return Tuning(game, optimiser, targets, confirmation, who)


def _targets(target: Mapping[str, float] | float, tolerance: float) -> dict[str, _Target]:
    if not isinstance(tolerance, Real) or not 0 < tolerance < math.inf:
        raise ParameterError(f"tolerance must be a number above 0, such as 0.05, not {brief(tolerance)}.")
    wanted = target if isinstance(target, Mapping) else {"win_rate": target}
    if not wanted:
        raise ParameterError('Give a target, such as {"win_rate": 0.3}.')
    targets = {}
    for name, value in wanted.items():
        is_rate = statistics.is_rate(str(name))
        if not isinstance(value, Real) or not math.isfinite(value) or (is_rate and not 0 <= value <= 1):
            kind = "a number from 0 to 1, such as 0.3 for 30%" if is_rate else "a number"
            raise ParameterError(f"The target for {name} must be {kind}, not {brief(value)}.")
        targets[str(name)] = _Target(float(value), tolerance * (1 if is_rate else abs(float(value)) or 1))
    return targets


def _judged(params: dict[str, Any], games: pd.DataFrame, targets: Mapping[str, _Target]) -> Trial:
    """The targeted measures, and `miss`: how far off the worst of them is, counted in tolerances."""
    measures = statistics.measures_of(games)
    for name in targets.keys() - set(measures.columns):
        known = list(measures.columns)
        offer = f"{did_you_mean(name, known)} The measures are: {', '.join(known)}."
        raise ParameterError(f"There is no measure {brief(name)}.{offer}")
    means = {name: float(measures[name].mean()) for name in targets}
    misses = [(means[name] - value) / room for name, (value, room) in targets.items()]
    worst = math.inf if any(map(math.isnan, misses)) else max(misses, key=abs)
    return Trial(params, {**means, "miss": abs(worst), "games": len(games)}, worst >= 0)


def _on_target(played: Playtest, targets: Mapping[str, _Target]) -> bool:
    """Whether each target lies inside its measure's interval."""
    found = {name: statistics.Estimate(*played.summary.loc[name]) for name in targets}
    return all(found[name].low <= target.value <= found[name].high for name, target in targets.items())


def _bears_out(found: statistics.Estimate, target: _Target) -> bool:
    """Near enough, and the interval either holds the target or lies wholly within the tolerance."""
    value, low, high = (abs(each - target.value) <= target.tolerance * (1 + 1e-9) for each in found)
    return value and (found.low <= target.value <= found.high or (low and high))


class Tuning(Result):
    """`params` is the best setting found, `game` the game with it, and `table` has a row for each trial.

    `confirmation` is that game's playtest on fresh seeds, and `met` says whether it bore the target out.

    In the table, `miss` is the distance from the target, counted in tolerances. The sentence begins in one of
    four ways, and `met` is True for the first two:

    - "Target met": the confirmation's figure is within the tolerance, and its interval holds the target.
    - "Within the tolerance": its whole interval is within the tolerance, but to one side of the target.
    - "Target not confirmed": the figure is within the tolerance, but its interval leaves the target out and
      reaches past the tolerance.
    - "Target missed": the figure is outside the tolerance.
    """

    def __init__(
        self,
        game: Game[Any],
        optimiser: Optimiser,
        targets: Mapping[str, _Target],
        confirmation: Playtest | None,
        who: str,
    ) -> None:
        self._ranked, self._targets, self._who = optimiser.ranked, targets, who
        self.params = self._ranked[0].params
        self.game = game.replace(**self.params)
        self.confirmation, self.interrupted = confirmation, confirmation is None
        self.met = confirmation is not None and all(
            _bears_out(self._confirmed(name), target) for name, target in targets.items()
        )
        tried = optimiser.tried
        table = by_setting([trial.params for trial in tried], [trial.found for trial in tried])
        self.table = table.rename_axis("trial")

    def _confirmed(self, measure: str) -> statistics.Estimate:
        assert self.confirmation
        return statistics.Estimate(*self.confirmation.summary.loc[measure])

    def _spec(self) -> Spec:
        nearest = self._ranked[:8]
        panels = []
        for name, target in self._targets.items():
            rows = [
                {"name": settings(params), "value": found[name], "faint": True}
                for params, found, _ in nearest
            ]
            if self.confirmation:
                rows.insert(0, {"name": "The best, on fresh seeds", **self._confirmed(name)._asdict()})
            title = f"{statistics.spoken(name)} of the nearest trials; the target is dashed"
            panels.append([charts.intervals(rows, title, statistics.is_rate(name), 380, mark=target.value)])
        return charts.figure(*panels)

    def _sentences(self) -> Iterator[str]:
        best = f"best of {count(len(self._ranked), 'setting')} is {settings(self.params)}"
        if self.confirmation is None:
            yield f"The {best}, and it is not confirmed on fresh seeds."
            return
        figures = listed(
            f"{statistics.spoken(name)} {statistics.with_interval(name, self._confirmed(name))}"
            f" for a target of {statistics.figure(name, target.value)}"
            for name, target in self._targets.items()
        )
        basis = f"{count(len(self.confirmation.games), 'fresh game')} by {self._who}"
        yield f"{self._verdict(self.confirmation)}. The {best}. In {basis} it had {figures}."

    def _verdict(self, confirmation: Playtest) -> str:
        if self.met:
            exact = _on_target(confirmation, self._targets)
            return "Target met" if exact else "Within the tolerance, though not on the target"
        near = _judged(self.params, confirmation.games, self._targets).found["miss"] <= 1
        return "Target not confirmed" if near else "Target missed"
