"""What a sweep found, and how it is told."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import pandas as pd

from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._core.text import count, listed
from puzzlekit._lab.experiments.cautions import never_used
from puzzlekit._lab.levels import numbered
from puzzlekit._lab.results import statistics
from puzzlekit._lab.results.charts import Spec
from puzzlekit._lab.results.result import Result, settings
from puzzlekit._lab.solver.solve import has_rivals

from . import charts


class Sweep(Result):
    """`table` has a row for each setting. `game`, `seed` and `baseline` record the question.

    The parameters come first, and a later column that is named like one has `result_` put before it.

    - By solver, there are `status`, `shortest`, `count` (of shortest wins), `states` and `solution`. `holds`
      says whether the level's requirement is met, and `requirement` says why not.
      Where the order of moves does not matter, `count` is of won positions.
    - By bot, there are `games`, the mean of each measure, and intervals for `win_rate` and `score`. Every row
      meets the same seeds.
    - Where values do not go together, that row's `status` is "invalid", and `why` has the reason.

    Swept over `level`, each row plays that level's own room, or the edit that was made on it. By solver, a
    level `broke` if it could be won in the baseline (`was`, `was_shortest`) and now provably cannot. It
    `collapsed` if it takes half its moves or fewer, or no longer needs its idea, as in `variants`. By bot,
    it broke if the bot clearly won before (`was_win_rate`) and now never does.
    """

    def __init__(
        self,
        game: Game[Any],
        grid: dict[str, list[Any]],
        seed: int,
        table: pd.DataFrame,
        who: str,
        baseline: Game[Any] | None,
        interrupted: bool,
        which_wins: list[str],
    ) -> None:
        self._which_wins = which_wins
        self.game, self._grid, self.seed, self.baseline = game, grid, seed, baseline
        self.table, self.interrupted, self._who = table, interrupted, who

    @property
    def broken(self) -> pd.DataFrame:
        """The rows whose level could be won in the baseline, and now cannot."""
        return self.table[self._found()["broke"]] if self.baseline else self.table[:0]

    def _found(self) -> pd.DataFrame:
        renamed = {f"result_{name}": name for name in self._grid}
        return self.table.drop(columns=list(self._grid)).rename(columns=renamed)

    def _mixes(self, rows: pd.DataFrame) -> list[dict[str, Any]]:
        columns = [rows[name].tolist() for name in self._grid]
        return [dict(zip(self._grid, mix, strict=True)) for mix in zip(*columns, strict=True)]

    @property
    def _measure(self) -> str:
        """The win rate, unless there is a score and it tells the rows apart better."""
        found = self._found()
        spread = found["win_rate"].max() - found["win_rate"].min()
        return "score" if "score_low" in found and spread < 0.1 else "win_rate"

    def _spec(self) -> Spec:
        if self._who:
            return charts.by_bot(self._mixes(self.table), self._found(), self._measure)
        return charts.by_solver(self._mixes(self.table), self._found())

    def _sentences(self) -> Iterator[str]:
        found = self._found()
        yield from self._by_bot(found) if self._who else self._by_solver(found)
        if self.baseline:
            yield self._breakage(found)
        if self._who:
            if cut := round((found["cut_rate"] * found["games"]).sum()):
                yield f"{cut:,} of {count(int(found['games'].sum()), 'game')} were cut short."
            yield from never_used(self.game, found)
        if "why" in found and (refused := found["why"].count()):
            yield f"{count(refused, 'setting')} made no game: see the column why."
        if not self._who:
            notes = dict.fromkeys(for_proofs(each).note for each in (self.game, self.baseline) if each)
            yield from filter(None, notes)

    def _by_solver(self, found: pd.DataFrame) -> Iterator[str]:
        tally = found["status"].value_counts()
        words = {
            "solved": "can be won",
            "unsolvable": "cannot" if "solved" in tally else "cannot be won",
            "unknown": "went unanswered" if self.interrupted else "hit the solver's limit",
        }
        parts = listed(f"{tally[status]:,} {word}" for status, word in words.items() if status in tally)
        if tally.get("solved") == len(found) > 1:
            parts = "all can be won"
        yield f"Of {count(len(found), 'setting')} of {title_of(self.game)}, {parts}."
        if "solved" in tally:
            least, most = int(found["shortest"].min()), int(found["shortest"].max())
            yield f"The shortest win takes {f'{least} to ' if least < most else ''}{count(most, 'move')}."
        yield from self._which_wins
        if "holds" in found:
            yield from self._requirements(found)
        if has_rivals(self.game):
            yield "A win here is one that seat 1 can force."
        if hides(self.game, self.game.start(self.seed)):
            yield f"The solver saw everything, also what is hidden and the luck of seed {self.seed}."

    def _requirements(self, found: pd.DataFrame) -> Iterator[str]:
        if failed := [settings(mix) for mix in self._mixes(self.table[found["holds"].eq(False)])]:
            more = [f"and {len(failed) - 4:,} more"] if len(failed) > 4 else []
            yield f"The level's own requirement fails with {'; '.join(failed[:4] + more)}."
        if unsure := int((found["requirement"].notna() & found["holds"].isna()).sum()):
            yield f"A requirement was left unsettled in {count(unsure, 'setting')}."
        if not failed and not unsure:
            yield "Each level's own requirement holds."

    def _by_bot(self, found: pd.DataFrame) -> Iterator[str]:
        measure, mixes = self._measure, self._mixes(self.table)
        ends = [int(found[measure].argmin()), int(found[measure].argmax())]
        low, high = (
            f"{statistics.figure(measure, found[measure][end])} ({settings(mixes[end])})" for end in ends
        )
        basis = f"With {count(int(found['games'].min()), 'game')} a setting by {self._who}"
        if ends[0] == ends[1]:
            same = statistics.figure(measure, found[measure].min())
            yield f"{basis}, the {statistics.spoken(measure)} is {same} throughout."
            return
        yield f"{basis}, the {statistics.spoken(measure)} runs from {low} to {high}."
        if found[f"{measure}_high"][ends[0]] >= found[f"{measure}_low"][ends[1]]:
            yield "Their intervals overlap, so that may be luck."

    def _breakage(self, found: pd.DataFrame) -> str:
        told, shortened = [self._causes("broke", self.broken)], ""
        if not self._who:
            told.append(self._causes("collapsed", self.table[found["collapsed"]]))
            shorter = found["shortest"].astype(float) < found["was_shortest"].astype(float)
            shortened = self._causes("shortened", self.table[shorter & ~found["collapsed"]])
        unsure = not self._who and bool((found["status"].eq("unknown") | found["was"].eq("unknown")).any())
        if not any(told):
            told = [f"No level {'is known to have broken' if unsure or self.interrupted else 'broke'}"]
        end = " for this bot." if self._who else "."
        return " ".join(sentence + end for sentence in (*told, shortened) if sentence)

    def _causes(self, verb: str, rows: pd.DataFrame) -> str:
        levels: dict[str, list[Any]] = {}
        for mix in self._mixes(rows):
            level = mix.pop("level")
            levels.setdefault(settings(mix) or "The change", []).append(level)
        told = [f"{cause} {verb} {numbered(each)}" for cause, each in levels.items()]
        if len(told) > 5:
            told[4:] = [f"{len(told) - 4:,} more settings {verb} some"]
        return "; ".join(told)
