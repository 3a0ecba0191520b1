"""What a sweep finds for each setting, by the solver or by a bot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError
from puzzlekit._lab.experiments.series import play_rows
from puzzlekit._lab.measuring import INVALID, Setting, measure_each
from puzzlekit._lab.players.runner import Bots, Row, Runner
from puzzlekit._lab.results import statistics
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.solver.graph import Finding
from puzzlekit._lab.solver.needs import own_ruling
from puzzlekit._lab.solver.requirement import Requirement
from puzzlekit._lab.solver.solve import search
from puzzlekit._lab.steps import Work

if TYPE_CHECKING:
    import pandas as pd

#: What was found for one game, by column. Empty if an interrupt came first.
Findings: TypeAlias = dict[str, Any]


def by_solver(
    todo: Sequence[Setting], seed: int, limit: int, needs: Requirement | None, jobs: int, bar: Progress
) -> tuple[list[Findings], bool]:
    """Findings for each setting, and whether an interrupt cut them short."""
    begun: Findings = {}

    def solved(game: Game[Any]) -> Findings:
        start = game.start(seed)
        solving = Work(search(game, start, 1, limit, True, needs), Finding())
        try:
            found = solving.finish()
            ruling = own_ruling(game, start, None if needs and found.status != "solved" else found, limit)
        except KeyboardInterrupt:
            begun.update(solver_row(solving.latest))
            raise
        return solver_row(found) | ({"holds": ruling.holds, "requirement": ruling.why} if ruling else {})

    measured = measure_each(todo, solved, jobs, bar)
    rows = [_invalid(row) if isinstance(row, ParameterError) else row or {} for row in measured]
    if interrupted := None in measured:
        rows[measured.index(None)] = begun
    return rows, interrupted


def _invalid(why: object) -> Findings:
    return {"status": INVALID, "why": str(why)}


def solver_row(found: Finding) -> Findings:
    shortest = len(found.moves) if found.status == "solved" else None
    row = {"status": found.status, "shortest": shortest, "count": found.wins, "states": found.states}
    return row | {"solution": found.moves, "unmet": found.unmet}


def by_bot(
    todo: Sequence[Setting], bot: Bots, seed: int, max_moves: int, games: int, jobs: int, bar: Progress
) -> tuple[list[Findings], bool]:
    """Findings for each setting, and whether an interrupt cut them short."""
    bar.total = games * len(todo)
    table, interrupted = play_rows(_Turns(todo, bot, seed, max_moves), bar.total, jobs, bar.update)
    refused = table["outcome"] == INVALID
    found = _averaged(table[~refused], len(todo))
    for number, why in zip(table.index[refused] % len(todo), table["ending"][refused], strict=True):
        found[number] = _invalid(why)
    return [found.get(number, {}) for number in range(len(todo))], interrupted


class _Turns:
    """The settings take turns, so an interrupt leaves them all with about the same games."""

    def __init__(self, todo: Sequence[Setting], bot: Bots, seed: int, max_moves: int) -> None:
        self.todo, self.bot, self.seed, self.max_moves = todo, bot, seed, max_moves
        self._runners: dict[int, Runner | ParameterError] = {}

    def __call__(self, number: int) -> Row:
        index, setting = divmod(number, len(self.todo))
        if setting not in self._runners:
            game = self.todo[setting].made()
            self._runners[setting] = (
                Runner(game, self.bot, self.seed, None, self.max_moves) if isinstance(game, Game) else game
            )
        runner = self._runners[setting]
        return runner.row(index) if isinstance(runner, Runner) else Row(0, INVALID, 0, 0, 0, str(runner), {})

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_runners": {}}


def _averaged(games: pd.DataFrame, settings: int) -> dict[int, Findings]:
    """All the settings at once: pandas would take a minute over ten thousand of them, one by one."""
    scored = statistics.keeps_score(games)
    groups = statistics.measures_of(games).groupby(games.index % settings)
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
