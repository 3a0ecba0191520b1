"""The skill ladder: how far each bot beats the one below. A game with depth has many clear rungs."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import pandas as pd

from puzzlekit._core.contract.game import Bot
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.text import count
from puzzlekit._lab.measuring.playing import Play, play_each
from puzzlekit._lab.measuring.table import Setting
from puzzlekit._lab.players.bots import name_of
from puzzlekit._lab.players.runner import Bots, Runner
from puzzlekit._lab.results import charts, statistics
from puzzlekit._lab.results.charts import Spec
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import Result, capital
from puzzlekit._lab.results.statistics import Estimate
from puzzlekit._lab.results.tables import Table
from puzzlekit._lab.solver.solve import has_rivals

from .cautions import cut_games
from .series import shared_games, table_of

_NO_GAIN = Estimate(math.nan, math.nan, math.nan)


def ladder(like: Runner, games: int, bots: Sequence[str | Bot] | None, jobs: int) -> Ladder:
    game = like.game
    if bots is None:
        bots = ["random", "greedy", "search", *({"expert"} & game.bots().keys())]
    if isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) < 2:
        raise ParameterError(f"A ladder needs a list of two bots or more, weakest first, not {brief(bots)}.")
    seats = range(1, game.players + 1)
    line_ups: list[Bots] = list(bots)
    if has_rivals(game):
        # Each bot tries every seat against the one below, since going first may be worth a lot.
        line_ups = [
            [bot if each == seat else below for each in seats]
            for below, bot in pairwise(bots)
            for seat in seats
        ]
    cells = [(Setting(game), Play(each, games, like.seed, like.max_moves, like.state)) for each in line_ups]
    with Progress("Skill ladder", games * len(cells), "game") as bar:
        played, interrupted = play_each(cells, jobs, bar)
    tables = list(map(table_of, shared_games(played)))
    names = [name_of(bot) for bot in bots]
    if has_rivals(game):
        won = any(table.filter(regex=r"^won_\d+$").any(axis=None) for table in tables)
        measure = "win_rate" if won else "score"
        rungs = _head_to_head(tables, game.players, measure)
    else:
        measure = "score" if any(map(statistics.keeps_score, tables)) else "win_rate"
        rungs = _side_by_side(tables, measure)
    return Ladder(names, rungs, measure, len(tables[0]), interrupted, list(cut_games(tables, like.max_moves)))


def _side_by_side(tables: list[pd.DataFrame], measure: str) -> list[tuple[float, ...]]:
    played = [statistics.measures_of(table) for table in tables]
    gains = [
        statistics.difference(measure, above[measure] - below[measure]) for below, above in pairwise(played)
    ]
    return [
        (each["win_rate"].mean(), each["score"].mean(), *gain)
        for each, gain in zip(played, [_NO_GAIN, *gains], strict=True)
    ]


def _head_to_head(tables: list[pd.DataFrame], players: int, measure: str) -> list[tuple[float, ...]]:
    """A rung's figures are the bot's own against the one below, and its gain is its lead over that bot."""

    def own(matches: list[pd.DataFrame], column: str) -> Any:
        return pd.concat([table[f"{column}_{seat}"] for seat, table in enumerate(matches, 1)], axis=1).mean(
            axis=1
        )

    column = "won" if measure == "win_rate" else "score"
    rungs: list[tuple[float, ...]] = [(math.nan, math.nan, *_NO_GAIN)]
    for first in range(0, len(tables), players):
        matches = tables[first : first + players]
        everyone = pd.concat([table.filter(regex=rf"^{column}_\d+$") for table in matches], axis=1).mean(
            axis=1
        )
        lead = (own(matches, column) - everyone) * players / (players - 1)
        gain = statistics.difference(measure, lead)
        rungs.append((own(matches, "won").mean(), own(matches, "score").mean(), *gain))
    return rungs


class Ladder(Result):
    """`table` has a row for each bot. Its `gain` on the one below runs from `low` to `high`.

    By default the bots are the random, greedy and search bots and the game's own expert. All play the same
    seeds. Among rivals, each plays against the one below from every seat in turn, and its gain is its lead
    over that bot. A lead in wins has Bonett and Price's interval.
    """

    def __init__(
        self,
        bots: list[str],
        rungs: list[tuple[float, ...]],
        measure: str,
        games: int,
        interrupted: bool,
        cautions: list[str],
    ) -> None:
        self._cautions = cautions
        self.table = Table(rungs, pd.Index(bots, name="bot"), ["win_rate", "score", "gain", "low", "high"])
        self._measure, self.interrupted, self._games = measure, interrupted, games

    def _steps(self) -> list[tuple[str, str, Estimate]]:
        gains = self.table[["gain", "low", "high"]].to_numpy()[1:]
        pairs = zip(pairwise(self.table.index), gains, strict=True)
        return [(bot, below, Estimate(*gain)) for (below, bot), gain in pairs]

    def _spec(self) -> Spec:
        rows = [
            {"name": f"{bot} over {below}", "faint": gain.low <= 0 <= gain.high, **gain._asdict()}
            for bot, below, gain in self._steps()
        ]
        title = f"Gain in {statistics.spoken(self._measure)}, with its 95% interval"
        return charts.figure([charts.intervals(rows, title, statistics.is_rate(self._measure), 420, mark=0)])

    def _sentences(self) -> Iterator[str]:
        def told(bot: str, below: str, gain: Estimate) -> str:
            if gain.low <= 0 <= gain.high:
                return f"{bot} cannot be told from {below}"
            verb = "beats" if gain.value > 0 else "trails"
            return f"{bot} {verb} {below} by {statistics.figure(self._measure, abs(gain.value))}"

        steps = "; ".join(told(*step) for step in self._steps())
        basis = capital(f"by {statistics.spoken(self._measure)} over {count(self._games, 'seed')}")
        yield f"{basis}: {steps}."
        yield from self._cautions
