"""What a sweep finds for each setting, by the solver or by a bot."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlekit._core.errors import ParameterError
from puzzlekit._core.text import count
from puzzlekit._lab.experiments.series import table_of
from puzzlekit._lab.measuring.playing import Play, play_each
from puzzlekit._lab.measuring.solving import Solve, Solved
from puzzlekit._lab.measuring.table import INVALID, Setting, measure_each
from puzzlekit._lab.results import statistics
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.solver.solve import spelt

if TYPE_CHECKING:
    import pandas as pd

#: What was found for one game, by column. Empty if an interrupt came first.
Findings: TypeAlias = dict[str, Any]


def by_solver(
    todo: Sequence[Setting], question: Solve, jobs: int, bar: Progress
) -> tuple[list[Findings], bool]:
    """Findings for each setting, and whether an interrupt cut them short."""
    cells = measure_each(todo, question, jobs, bar)
    rows = [
        _invalid(cell) if isinstance(cell, ParameterError) else solver_row(cell) if cell else {}
        for cell in cells
    ]
    if question.begun:
        rows[cells.index(None)] = solver_row(Solved(question.begun[0]))
    return rows, None in cells


def _invalid(why: object) -> Findings:
    return {"status": INVALID, "why": str(why)}


def solver_row(cell: Solved) -> Findings:
    found, told = cell.found, cell.ruling
    row: Findings = {"status": found.status, "shortest": cell.shortest, "count": found.solutions}
    row |= {"states": found.states, "solution": found.moves, "cell": cell}
    if not told:
        return row
    # A table, unlike a workbench, may give a win away.
    length = f" in {count(len(told.bypass or ()), 'move')}"
    why = told.why.replace(f"{length}.", f"{length}: {spelt(told.bypass)}.") if told.bypass else told.why
    return row | {"holds": told.holds, "requirement": why}


def by_bot(todo: Sequence[Setting], question: Play, jobs: int, bar: Progress) -> tuple[list[Findings], bool]:
    """Findings for each setting, and whether an interrupt cut them short."""
    cells, interrupted = play_each([(setting, question) for setting in todo], jobs, bar)
    series = [() if isinstance(cell, ParameterError) else cell for cell in cells]
    owners = [number for number, rows in enumerate(series) for _ in rows]
    found = _averaged(table_of(list(chain.from_iterable(series))).set_axis(owners)) if owners else {}
    return [
        _invalid(cell) if isinstance(cell, ParameterError) else found.get(number, {})
        for number, cell in enumerate(cells)
    ], interrupted


def _averaged(games: pd.DataFrame) -> dict[int, Findings]:
    """All the settings at once: pandas would take a minute over ten thousand of them, one by one."""
    scored = statistics.keeps_score(games)
    groups = statistics.measures_of(games).groupby(games.index)
    sizes = {number: int(size) for number, size in groups.size().items()}
    wins, errors = groups["win_rate"].sum().to_dict(), groups["score"].sem().to_dict()
    found = {}
    means: dict[Any, dict[Any, float]] = groups.mean().to_dict("index")
    for number, measures in means.items():
        row: Findings = {"games": sizes[number]}
        for name, value in measures.items():
            row[name] = value
            if name == "win_rate":
                _, row["win_rate_low"], row["win_rate_high"] = statistics.rate(wins[number], sizes[number])
            elif name == "score" and scored:
                _, row["score_low"], row["score_high"] = statistics.student(
                    value, errors[number], sizes[number]
                )
        found[number] = row
    return found
