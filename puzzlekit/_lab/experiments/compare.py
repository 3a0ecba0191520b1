"""`compare`: two rule sets, played by the same bot with the same luck."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pandas as pd

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.text import count, listed
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.players.runner import MAX_MOVES, Bots, Runner
from puzzlekit._lab.results import charts, statistics
from puzzlekit._lab.results.charts import Spec
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import Result, capital, what_changed
from puzzlekit._lab.results.statistics import Estimate, figure, spoken
from puzzlekit._lab.results.tables import Table

from .playtest import MAX_GAMES, Playtest
from .series import play_series, shared_games

_MOST_TOLD = 3


def compare(
    game_a: Game[Any],
    game_b: Game[Any],
    bot: Bots = "greedy",
    games: int = 1000,
    seed: int | None = 0,
    jobs: int = -1,
    *,
    max_moves: int = MAX_MOVES,
    confidence: float = statistics.CONFIDENCE,
) -> Comparison:
    """What changes from one game to the other. Games are paired on their seeds, so luck cancels out."""
    seed = settle_seed(seed)
    runners = [Runner(game, bot, seed, None, max_moves) for game in (game_a, game_b)]
    check_whole("games", games, 1, MAX_GAMES)
    statistics.check_confidence(confidence)
    with Progress("Comparison", 2 * games, "game") as bar:
        tables, interrupted = play_series(runners, games, jobs, bar.update)
    a, b = (Playtest(*each, interrupted) for each in zip(runners, shared_games(tables), strict=True))
    return Comparison(a, b, confidence, runners[0].who)


class Comparison(Result):
    """`table` has a row for each measure: its mean in `a` and in `b`, and b − a with its confidence interval.

    `changed` is stricter than one interval, as it allows for how many measures were looked at. The
    attributes `a` and `b` are the two playtests.

    The difference is the column `difference`, and its interval runs from `low` to `high`. The sentence claims
    only what `changed`. If nothing did, it gives the range that the change lies in.

    Here and in the rest of the lab, the intervals are made by these methods:

    - A rate has Wilson's score interval.
    - A difference of rates has Bonett and Price's adjusted interval for pairs.
    - A mean, or a difference of means, has Student's t.
    - `changed` uses the same, with the 5% shared among all the measures (Bonferroni). It also needs enough
      pairs that differ to rule out a run of luck.
    """

    def __init__(self, a: Playtest, b: Playtest, confidence: float, who: str) -> None:
        self._who = who
        self.a, self.b, self._confidence, self.interrupted = a, b, confidence, a.interrupted
        before, after = statistics.measures_of(a.games), statistics.measures_of(b.games)
        names = list(dict.fromkeys([*before.columns, *after.columns]))
        if not (before["cut_rate"].any() or after["cut_rate"].any()):
            names.remove("cut_rate")
        before, after = before.reindex(columns=names), after.reindex(columns=names)
        gaps = after - before
        # A measure that only some games have is averaged over the pairs, so that b − a is the difference.
        paired = gaps.notna() | gaps.isna().all()
        self.table = Table(
            [statistics.difference(name, gaps[name], confidence) for name in names],
            pd.Index(names, name="measure"),
            ["difference", "low", "high"],
        )
        self.table.insert(0, "a", before[paired].mean())
        self.table.insert(1, "b", after[paired].mean())
        self.table["changed"] = statistics.changed(names, gaps, confidence)
        echoes = self.table.duplicated()
        self._differing = [name for name in names if gaps[name].abs().gt(0).any() and not echoes[name]]
        self._scored = statistics.keeps_score(a.games) or statistics.keeps_score(b.games)

    def _rows(self) -> dict[str, Any]:
        """The measures worth a word: those that ever differed, but for any that only repeat another."""
        repeats = ("won_1",) if self._scored else ("won_1", "score")
        names = [name for name in self._differing if not name.startswith(repeats)]
        return {name: self.table.loc[name] for name in names or self._differing or ["win_rate", "score"]}

    def _spec(self) -> Spec:
        changes = []
        for name, row in self._rows().items():
            label = f"{spoken(name)}: {figure(name, row.a)} → {figure(name, row.b)}"
            dot = {"name": label, "value": row.difference, "low": row.low, "high": row.high}
            changes.append((dot | {"faint": not row.changed}, statistics.is_rate(name)))
        measure = "score" if self._scored else "moves"
        title = f"{capital(measure)}: the second game, over the first in outline"
        spread = charts.histogram(title, self.b.games[measure], self.a.games[measure])
        return charts.figure(
            [
                charts.changes(
                    changes,
                    f"Second game less first, {self._confidence:.0%} interval (hollow: may be chance)",
                ),
                spread,
            ]
        )

    def _sentences(self) -> Iterator[str]:
        change = what_changed(self.a.game, self.b.game) or "The same rules twice"
        basis = f"{count(len(self.a.games), 'pair')} of games by {self._who}"
        yield f"{change}, over {basis}: {self._finding()}"

    def _finding(self) -> str:
        if not self._differing:
            return "no difference. Every pair had the same figures, so the bot cannot tell them apart."
        rows = self._rows()
        moved = [name for name, row in rows.items() if row.changed]
        if moved:
            told = "; ".join(_move(name, rows[name]) for name in moved[:_MOST_TOLD])
            others = listed(map(spoken, moved[_MOST_TOLD:]), 6)
            return f"{told}." + (f" Also changed: {others}." if others else "")
        name = "score" if self._scored and "score" in rows else next(iter(rows))
        finding = f"cannot tell them apart. The change in {spoken(name)} is {_gap(name, rows[name])}."
        if leaning := [spoken(name) for name, row in rows.items() if row.low > 0 or row.high < 0]:
            finding += f" The gap in {listed(leaning)} may be luck, with so many measures: play more games."
        return finding


def _gap(name: str, row: Any) -> str:
    return statistics.with_interval(name, Estimate(row.difference, row.low, row.high), "+")


def _move(name: str, row: Any) -> str:
    verb = "rose" if row.difference > 0 else "fell"
    ends = f"from {figure(name, row.a)} to {figure(name, row.b)}"
    return f"{spoken(name)} {verb} {ends}, a change of {_gap(name, row)}"
