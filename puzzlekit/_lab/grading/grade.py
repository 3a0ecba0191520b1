"""`grade`: a row for each level, and the curve of the whole pack."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from typing import Any

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.text import count, listed
from puzzlekit._lab.experiments import grid
from puzzlekit._lab.levels import at
from puzzlekit._lab.measuring.table import INVALID, measure_each
from puzzlekit._lab.results.charts import Spec
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import Result, capital
from puzzlekit._lab.results.statistics import figure
from puzzlekit._lab.results.tables import by_setting
from puzzlekit._lab.solver.requirement import Requirement, Wanted
from puzzlekit._lab.solver.solve import snapshot, state_limit
from puzzlekit._levels.choosing import level_parameter, level_values, pack_of, title_at

from .chart import curve
from .difficulty import attempts, plays_lost
from .level import Grade, graded
from .order import out_of_order

MAX_STATES = 100_000


def grade(
    game: Game[Any],
    levels: Iterable[Any] | None = None,
    seed: int | None = 0,
    jobs: int = -1,
    *,
    max_states: int = MAX_STATES,
    using: Wanted = None,
    without: Wanted = None,
    study: Any = None,
) -> Grading:
    """How hard each level is, or each of `levels`, and which are out of order or have a shortcut.

    Each level is mapped, up to `max_states` positions, and is also asked to need `using` and to do `without`.
    With a `study` of your testers' plays, the result says how well the estimate agreed with them.
    """
    game, seed, max_states = snapshot(game), settle_seed(seed), state_limit(max_states)
    values = _levels(game, levels)
    settings, needs = [at(game, value) for value in values], Requirement.of(using, without)
    with Progress("Grading", len(values), "level") as bar:
        measured = measure_each(
            settings, partial(graded, seed=seed, limit=max_states, needs=needs), jobs, bar
        )
    unmeasured = Grade("unknown", note="Interrupted first.")
    grades = [
        Grade(INVALID, note=str(each)) if isinstance(each, ParameterError) else each or unmeasured
        for each in measured
    ]
    return Grading(game, values, grades, seed, None in measured, _testers(study))


def _testers(study: Any) -> dict[Any, float] | None:
    """For each level that they played, their attempts for each win. A level never won counts half a win."""
    if study is None:
        return None
    if not hasattr(study, "attempts"):
        raise ParameterError(f"study must come from pk.study(...), not {brief(study)}.")
    return {row["level"]: row["attempts"] / max(row["won"], 0.5) for row in study.table.to_dict("records")}


def _levels(game: Game[Any], given: Iterable[Any] | None) -> Sequence[Any]:
    """A game with no list of levels is one level, which None stands for."""
    if given is None:
        return level_values(game) or [None]
    if (name := level_parameter(game)) is None:
        raise ParameterError(f"{type(game).__name__} has no levels to choose from. Leave levels out.")
    values = grid.values(game, name, given)
    if (pack := pack_of(game)) is not None and max(values) > len(pack):
        raise ParameterError(f"There is no level {max(values):,}: the pack has {count(len(pack), 'level')}.")
    return values


class Grading(Result):
    """`table` has a row for each level. `game` and `seed` record the question.

    A game with no levels gets one row. The columns are:

    - `level` and `title`: which level it is.
    - `status`: "solved", "unsolvable", "unknown", or "invalid" if the rules and the level do not go together.
    - `shortest`: the moves in the shortest win. Against rivals, that is a win that seat 1 can force. With
      luck or secrets, it is for `seed`, with everything seen.
    - `mapped` and `positions`: whether the whole level was mapped, and if so, how many positions it has.
    - `traps`: the share of unfinished positions that are traps.
    - `attempts`: an estimate of how many plays people need for each win. It was fitted to Sokoban alone.
      Where a move can lose at once, it adds the plays lost by someone who foresees half of those moves.
    - `attempts_low` and `attempts_high`: nine in ten of the Sokoban levels fell between these. The first is
      for a player who foresees every move that loses at once, and the second for one who foresees none.
    - `testers`: with a `study`, the attempts that your testers made for each of them who won.
    - `holds`: whether the level's requirement holds, which for `using` also needs a win. It is None if there
      is no requirement, or if the check hit `max_states`.
    - `shortcut`: whether a win avoids something in `using`, or is shorter than the stored solution.
    - `out_of_order`: see below.
    - `note`: the reason for a gap, or the moves of the unintended win.

    One level is clearly harder than another if over twice as many plays are lost for each win, with and
    without the moves that lose at once. Levels are flagged as out of order until none of the rest is clearly
    harder than a later one. The level in the most such pairs goes first, so one spike gets one flag.

    A level that is too big to map, or has luck, secrets or rivals, is judged by one win alone. Its dot is
    hollow, its bounds are wider, and `traps` is None.
    """

    def __init__(
        self,
        game: Game[Any],
        values: Sequence[Any],
        grades: list[Grade],
        seed: int,
        interrupted: bool,
        testers: Mapping[Any, float] | None,
    ) -> None:
        self.game, self.seed, self.interrupted, self._grades = game, seed, interrupted, grades
        self._has_testers = testers is not None
        lost = {n: plays_lost(each.signs) for n, each in enumerate(grades) if each.signs}
        misplaced, pack = out_of_order(lost), pack_of(game)
        levels = [game.params.get("level", 1) if value is None else value for value in values]
        self._rows: list[dict[str, Any]] = [
            {"level": level, "title": title_at(pack, level)}
            | _columns(each, number in misplaced)
            | ({} if testers is None else {"testers": testers.get(level)})
            for number, (level, each) in enumerate(zip(levels, grades, strict=True))
        ]
        findings = [{name: value for name, value in row.items() if name != "level"} for row in self._rows]
        self.table = by_setting([{"level": level} for level in levels], findings)

    def _spec(self) -> Spec:
        return curve(self._rows)

    def _sentences(self) -> Iterator[str]:
        won = sum(each.status == "solved" or bool(each.signs) for each in self._grades)
        moves, plays = self._spread("shortest", "move"), self._spread("attempts", "play")
        can = "are known to be winnable" if not won else f"can be won, in {moves}" if moves else "can be won"
        yield f"Of {count(len(self._rows), 'level')} of {title_of(self.game)}, {won:,} {can}."
        if plays:
            sudden = any((each.signs or {}).get("sudden") for each in self._grades)
            also = ", and by the moves that lose at once" if sudden else ""
            yield f"Going by how people play Sokoban{also}, a win takes about {plays}."
        yield from self._flags()
        if any(rough := [bool(each.signs and each.unmapped) for each in self._grades]):
            yield f"Judged by one win alone, for want of a whole map: {self._named(rough)}."
        if self._has_testers:
            yield self._agreement()

    def _spread(self, name: str, unit: str) -> str:
        values = [row[name] for row in self._rows if row[name] is not None]
        ends = " to ".join(dict.fromkeys(figure(name, round(end(values), 1)) for end in (min, max) if values))
        return ends and f"{ends} {unit if ends == '1' else unit + 's'}"

    def _flags(self) -> list[str]:
        flags = {
            "cannot be won": [row["status"] == "unsolvable" for row in self._rows],
            "makes no game": [row["status"] == INVALID for row in self._rows],
            "no answer": [each.status == "unknown" and not each.signs for each in self._grades],
            "out of order": [row["out_of_order"] for row in self._rows],
            "with a shortcut": [row["shortcut"] for row in self._rows],
            "see the note about its stored solution or requirement": [each.faulty for each in self._grades],
            "requirement not met": [row["holds"] is False and not row["shortcut"] for row in self._rows],
        }
        return [f"{capital(words)}: {self._named(which)}." for words, which in flags.items() if any(which)]

    def _agreement(self) -> str:
        both = [(row["attempts"], row["testers"]) for row in self._rows if row["attempts"] and row["testers"]]
        pairs = [(a - c) * (b - d) for (a, b), (c, d) in combinations(both, 2) if b != d]
        if not pairs:
            return "Your testers found no two of these levels to differ, so there is nothing to compare."
        agreed = sum(pair > 0 for pair in pairs)
        return (
            f"Of {count(len(pairs), 'pair')} of levels that your testers found to differ, "
            f"the estimate puts {agreed:,} in the same order."
        )

    def _named(self, which: list[bool]) -> str:
        names = [brief(row["level"], 20) for row, chosen in zip(self._rows, which, strict=True) if chosen]
        if len(names) == 1:
            return f"level {names[0]}"
        return "every level" if all(which) else f"levels {listed(names)}"


def _columns(grade: Grade, misplaced: bool) -> dict[str, Any]:
    plays, low, high = attempts(grade.signs) if grade.signs else (None, None, None)
    return {
        "status": grade.status,
        "shortest": grade.shortest,
        "mapped": grade.positions is not None,
        "positions": grade.positions,
        "traps": grade.traps,
        "attempts": plays,
        "attempts_low": low,
        "attempts_high": high,
        "holds": grade.holds,
        "shortcut": grade.shortcut,
        "out_of_order": misplaced,
        "note": grade.note,
    }
