"""`compare`: two rule sets played by one bot, or one played by two bots, with the same luck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import pandas as pd

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.text import count, listed
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.levels import coverage, numbered, pairs
from puzzlekit._lab.measuring.playing import Play, Rows, play_each
from puzzlekit._lab.measuring.table import Setting
from puzzlekit._lab.players.runner import MAX_MOVES, USED, Bots, added
from puzzlekit._lab.results import charts, statistics
from puzzlekit._lab.results.charts import Spec
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import Result, capital, what_changed
from puzzlekit._lab.results.statistics import Estimate, figure, spoken
from puzzlekit._lab.results.tables import Table
from puzzlekit._lab.solver.solve import snapshot

from .cautions import cut_games, never_used, unfelt
from .playtest import MAX_GAMES, Playtest
from .series import shared_games, table_of

_MOST_TOLD = 3


def compare(
    game_a: Game[Any],
    game_b: Game[Any] | None = None,
    bot: Bots = "greedy",
    games: int = 1000,
    seed: int | None = 0,
    jobs: int = -1,
    *,
    bots: Sequence[Bots] | None = None,
    max_moves: int = MAX_MOVES,
    confidence: float = statistics.CONFIDENCE,
) -> Comparison:
    """What changes from one game to the other. Games are paired on their seeds, so luck cancels out.

    With two `bots` in place of a second game, it is what changes from one bot to the other.

    The games are shared evenly among all the levels, at least one each, unless either game names its level.
    """
    if bots is not None and (isinstance(bots, str) or not isinstance(bots, Sequence) or len(bots) != 2):
        raise ParameterError(f'bots takes two, as in bots=("greedy", "expert"), not {brief(bots)}.')
    if game_b is None and bots is None:
        raise ParameterError('Give a second game, or two bots to compare, as in bots=("greedy", "expert").')
    a, b, seed = snapshot(game_a), snapshot(game_a if game_b is None else game_b), settle_seed(seed)
    check_whole("games", games, 1, MAX_GAMES)
    statistics.check_confidence(confidence)
    levels = pairs(a, b)
    each = -(-games // len(levels))
    # Each level has luck of its own, or its pairs would only repeat those of the last.
    cells = [
        (setting, Play(player, each, seed + place, max_moves))
        for place, (_, *settings) in enumerate(levels)
        for setting, player in zip(settings, bots or (bot, bot), strict=True)
    ]
    with Progress("Comparison", 2 * games, "game") as bar:
        played, interrupted = play_each(cells, jobs, bar)
    series, values = shared_games(played), [level for level, *_ in levels]
    sides = (_playtest(cells[side::2], series[side::2], values, games, interrupted) for side in (0, 1))
    return Comparison(next(sides), next(sides), confidence, coverage(b, values))


def _playtest(
    cells: Sequence[tuple[Setting, Play]], series: Sequence[Rows], levels: list[Any], games: int, cut: bool
) -> Playtest:
    first, *later = (play.runner(setting.build()) for setting, play in cells)
    table = table_of(list(chain.from_iterable(zip(*series, strict=True)))[: max(games, len(levels))])
    if later:
        # As objects, so that it is not averaged like a measure.
        column = pd.Series([levels[row % len(levels)] for row in table.index], table.index, object)
        table = table.rename(columns={"level": "own_level"})
        table.insert(0, "level", column)
    return Playtest(first, table, cut, later)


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

    def __init__(self, a: Playtest, b: Playtest, confidence: float, covered: str) -> None:
        self._covered = covered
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
        self._gaps = gaps
        echoes = self.table.duplicated()
        self._differing = [name for name in names if gaps[name].abs().gt(0).any() and not echoes[name]]
        self._scored = statistics.keeps_score(a.games) or statistics.keeps_score(b.games)

    def _rows(self) -> dict[str, Any]:
        """The measures worth a word: those that ever differed, but for any that only repeat another."""
        repeats = ("won_1",) if self._scored else ("won_1", "score")
        names = [name for name in self._differing if not name.startswith(repeats)]
        return {name: self.table.loc[name] for name in names or self._differing or ["win_rate", "score"]}

    def _rules(self) -> list[Game[Any]]:
        return [self.a.game, self.b.game]

    def _spec(self) -> Spec:
        changes = []
        for name, row in self._rows().items():
            label = f"{spoken(name)}: {figure(name, row.a)} → {figure(name, row.b)}"
            dot = {"name": label, "value": row.difference, "low": row.low, "high": row.high}
            changes.append((dot | {"faint": not row.changed}, statistics.is_rate(name)))
        measure = "score" if self._scored else "moves"
        title = f"{capital(measure)}: the second, over the first in outline"
        spread = charts.histogram(title, self.b.games[measure], self.a.games[measure])
        return charts.figure(
            [
                charts.changes(
                    changes,
                    f"The second less the first, {self._confidence:.0%} interval (hollow: may be chance)",
                ),
                spread,
            ]
        )

    def _sentences(self) -> Iterator[str]:
        a, b = self.a.runners[0], self.b.runners[0]
        change, basis = what_changed(a.game, b.game), f"{count(len(self.a.games), 'pair')} of games"
        if a.bots == b.bots:
            change, basis = change or "The same rules twice", f"{basis} by {a.who}"
        else:
            change = (
                listed(filter(None, [change, f"{a.who} → {b.who}"])) if change else f"From {a.who} to {b.who}"
            )
        yield f"{change}, over {basis}{self._covered and f' on {self._covered}'}: {self._finding()}"
        if len(self.a.runners) > 1:
            levels = self.a.games["level"]
            felt = set(levels[self._gaps.abs().gt(0).any(axis=1)])
            if 0 < len(felt) < len(self.a.runners):
                where = numbered([each for each in levels.unique() if each in felt])
                yield f"Games differed only on {where}."
        yield from cut_games([self.a.games, self.b.games], a.max_moves)
        for name, uses in self._uses.items():
            yield f"The new {name} was used {figure(name, uses)} times a game."
        cautions = (never_used(each.game, each.games) for each in (self.a, self.b))
        yield from dict.fromkeys(chain.from_iterable(cautions))

    @cached_property
    def _uses(self) -> dict[str, float]:
        """How often a game used each move or thing that only the second rules have, if it ever did."""
        new = [name for name in added(self.b.game) if name not in added(self.a.game)]
        return {name: uses for name in new if (uses := float(self.b.games[USED + name].mean()))}

    @cached_property
    def _unfelt(self) -> str:
        games = [(a.game, b.game) for a, b in zip(self.a.runners, self.b.runners, strict=True)]
        return unfelt(games, self.b.runners[0].bots, self.b.runners[0].max_moves)

    def _finding(self) -> str:
        if not self._differing:
            same = "no difference. Every pair had the same figures, so the bot cannot tell them apart."
            return self._unfelt or same
        rows = self._rows()
        moved = [name for name, row in rows.items() if row.changed]
        if moved:
            told = "; ".join(_move(name, rows[name]) for name in moved[:_MOST_TOLD])
            others = listed(map(spoken, moved[_MOST_TOLD:]), 6)
            return f"{told}." + (f" Also changed: {others}." if others else "")
        name = "score" if self._scored and "score" in rows else next(iter(rows))
        verdict = "the play differs, but no figure clearly does" if self._uses else "cannot tell them apart"
        finding = f"{verdict}. The change in {spoken(name)} is {_gap(name, rows[name])}."
        if leaning := [spoken(name) for name, row in rows.items() if row.low > 0 or row.high < 0]:
            finding += f" The gap in {listed(leaning)} may be luck, with so many measures: play more games."
        return finding


def _gap(name: str, row: Any) -> str:
    return statistics.with_interval(name, Estimate(row.difference, row.low, row.high), "+")


def _move(name: str, row: Any) -> str:
    verb = "rose" if row.difference > 0 else "fell"
    ends = f"from {figure(name, row.a)} to {figure(name, row.b)}"
    return f"{spoken(name)} {verb} {ends}, a change of {_gap(name, row)}"
