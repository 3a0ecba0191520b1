"""`grade`: a row for each level, and the curve of the whole pack."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.parameters import checked_values
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.text import count, listed
from puzzlekit._lab.measuring import INVALID, Setting, measure_each
from puzzlekit._lab.results.charts import Spec
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import Result, capital
from puzzlekit._lab.results.statistics import Estimate, figure
from puzzlekit._lab.results.tables import by_setting
from puzzlekit._lab.solver.requirement import Requirement, Wanted
from puzzlekit._lab.solver.solve import snapshot, state_limit
from puzzlekit._levels.choosing import level_parameter, level_values, pack_of, title_at
from puzzlekit._levels.packs.level import MAX_LEVELS

from .chart import curve
from .level import Grade, graded
from .order import MARGIN, out_of_order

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
) -> Grading:
    """How hard each level is, or each of `levels`, and which are out of order or have a shortcut.

    Each level is mapped, up to `max_states` positions, and played by a model of a fallible player. That model
    has not been checked against people. Every level is also asked to need `using`, and to do `without`.

    Two hundred simulated players each try the level until they win. A player:

    1. Always sees the right move when the win is one move away, and a quarter less often for each move
       further, but at least one time in ten.
    2. Otherwise picks a move at random, preferring positions that are new to this attempt. Half the time, it
       first notices which moves lose at once.
    3. Starts again after a loss, after four moves in a trap, or after wandering for ten times the shortest
       win and fifty moves more.
    4. Remembers each position where it lost, and never again enters it, or one from which every move leads to
       such a position.
    5. Begins each attempt by retracing a random part of the last one.

    A player gives up after 200 attempts or 20,000 moves, and counts only as far as it got. If more than one
    in twenty do, `attempts_high` is None. A very long level gets fewer players, but never under thirty.
    """
    game, seed, max_states = snapshot(game), settle_seed(seed), state_limit(max_states)
    values = _levels(game, levels)
    name, needs = level_parameter(game) or "", Requirement.of(using, without)
    settings = [Setting(game, {} if value is None else {name: value}) for value in values]
    with Progress("Grading", len(values), "level") as bar:
        measured = measure_each(
            settings, partial(graded, seed=seed, limit=max_states, needs=needs), jobs, bar
        )
    unmeasured = Grade("unknown", note="Interrupted first.")
    grades = [
        Grade(INVALID, note=str(each)) if isinstance(each, ParameterError) else each or unmeasured
        for each in measured
    ]
    return Grading(game, values, grades, seed, None in measured)


def _levels(game: Game[Any], given: Iterable[Any] | None) -> Sequence[Any]:
    """A game with no list of levels is one level, which None stands for."""
    if given is None:
        return level_values(game) or [None]
    if (name := level_parameter(game)) is None:
        raise ParameterError(f"{type(game).__name__} has no levels to choose from. Leave levels out.")
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise ParameterError(f"Give a list of levels, such as [{brief(given)}].")
    some = list(islice(given, MAX_LEVELS + 1))
    if not 1 <= len(some) <= MAX_LEVELS:
        raise ParameterError(f"Give from 1 to {MAX_LEVELS:,} levels.")
    values = list(dict.fromkeys(checked_values(type(game), {name: each})[name] for each in some))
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
    - `attempts`: how many the simulated player needs on average, the winning one included.
    - `attempts_low` and `attempts_high`: how far that average could move with other luck. This says nothing
      of how well the simulation fits people.
    - `moves_played`: how many moves it makes on average, over all its attempts.
    - `holds`: whether the level's requirement holds, which for `using` also needs a win. It is None if there
      is no requirement, or if the check hit `max_states`.
    - `shortcut`: whether a win avoids something in `using`, or is shorter than the stored solution.
    - `out_of_order`: see below.
    - `note`: the reason for a gap, or the moves of the unintended win.

    One level is clearly harder than another if it takes over one and a half times the attempts, and their
    intervals do not overlap. Levels are flagged as out of order until none of the rest is clearly harder than
    a later one. The level in the most such pairs goes first, so one spike gets one flag. If no level takes
    over one and a half attempts, the moves played are compared instead. If fewer than half of the levels
    could be played, the shortest wins are. The sentence says which it was.

    In a level that is too big to map, the player has the positions nearest the opening, and up to half as
    many again around the short wins. Its dot is hollow, `traps` and `attempts_low` are None, and it is never
    counted as clearly harder. If the player also often gives up there, no attempts are given.
    """

    def __init__(
        self, game: Game[Any], values: Sequence[Any], grades: list[Grade], seed: int, interrupted: bool
    ) -> None:
        self.game, self.seed, self.interrupted, self._grades = game, seed, interrupted, grades
        self._measure, difficulty = _difficulty(grades)
        misplaced, pack = out_of_order(difficulty), pack_of(game)
        levels = [game.params.get("level", 1) if value is None else value for value in values]
        self._rows = [
            {"level": level, "title": title_at(pack, level)} | _columns(each, number in misplaced)
            for number, (level, each) in enumerate(zip(levels, grades, strict=True))
        ]
        findings = [{name: value for name, value in row.items() if name != "level"} for row in self._rows]
        self.table = by_setting([{"level": level} for level in levels], findings)

    def _spec(self) -> Spec:
        return curve(self._rows, self._measure)

    def _sentences(self) -> Iterator[str]:
        solved = sum(each.status == "solved" for each in self._grades)
        moves, attempts = self._spread("shortest", "move"), self._spread("attempts", "attempt")
        can = f"can be won, in {moves}" if solved else "are known to be winnable"
        yield f"Of {count(len(self._rows), 'level')} of {title_of(self.game)}, {solved:,} {can}."
        if attempts:
            yield f"The simulated player needs {attempts}."
        yield from self._flags()
        yield from self._limits()

    def _spread(self, name: str, unit: str) -> str:
        values = [row[name] for row in self._rows if row[name] is not None]
        ends = " to ".join(dict.fromkeys(figure(name, round(end(values), 1)) for end in (min, max) if values))
        return ends and f"{ends} {unit}{'' if ends == '1' else 's'}"

    def _flags(self) -> list[str]:
        by = {"attempts": "attempts", "moves_played": "the model's moves", "shortest": "the shortest win"}
        flags = {
            "cannot be won": [row["status"] == "unsolvable" for row in self._rows],
            "makes no game": [row["status"] == INVALID for row in self._rows],
            "no answer": [row["status"] == "unknown" for row in self._rows],
            f"out of order, by {by[self._measure]}": [row["out_of_order"] for row in self._rows],
            "with a shortcut": [row["shortcut"] for row in self._rows],
            "see the note about its stored solution or requirement": [each.faulty for each in self._grades],
            "requirement not met": [row["holds"] is False and not row["shortcut"] for row in self._rows],
        }
        return [f"{capital(words)}: {self._named(which)}." for words, which in flags.items() if any(which)]

    def _limits(self) -> Iterator[str]:
        grades = self._grades
        for reason in dict.fromkeys(each.unmapped for each in grades if each.unmapped and not each.effort):
            which = self._named([each.unmapped == reason and not each.effort for each in grades])
            yield f"The model cannot play a level that {reason}: {which}."
        if any(rough := [bool(each.effort and each.unmapped) for each in grades]):
            yield f"Only partly mapped, so attempts are likely too high: {self._named(rough)}."
        beaten = [row["attempts"] is not None and row["attempts_high"] is None for row in self._rows]
        if any(beaten):
            yield f"The model often gave up on {self._named(beaten)}."
        if any(each.effort for each in grades):
            yield (
                "Attempts come from a model of a fallible player, which has not been checked against people."
            )

    def _named(self, which: list[bool]) -> str:
        names = [brief(row["level"], 20) for row, chosen in zip(self._rows, which, strict=True) if chosen]
        if len(names) == 1:
            return f"level {names[0]}"
        return "every level" if all(which) else f"levels {listed(names)}"


def _columns(grade: Grade, misplaced: bool) -> dict[str, Any]:
    attempts, low, high = (
        [each if math.isfinite(each) else None for each in grade.bounds(grade.effort.attempts)]
        if grade.effort
        else [None] * 3
    )
    return {
        "status": grade.status,
        "shortest": grade.shortest,
        "mapped": grade.positions is not None,
        "positions": grade.positions,
        "traps": grade.traps,
        "attempts": attempts,
        "attempts_low": low,
        "attempts_high": high,
        "moves_played": grade.effort and grade.effort.moves.value,
        "holds": grade.holds,
        "shortcut": grade.shortcut,
        "out_of_order": misplaced,
        "note": grade.note,
    }


def _difficulty(grades: list[Grade]) -> tuple[str, dict[int, Estimate]]:
    """The best column that there is to put the levels in order by, and its figure for each that has one."""
    efforts = {number: each.effort for number, each in enumerate(grades) if each.effort}
    if efforts and 2 * len(efforts) >= sum(each.status == "solved" for each in grades):
        if any(each.attempts.value > MARGIN for each in efforts.values()):
            return "attempts", {
                number: grades[number].bounds(each.attempts) for number, each in efforts.items()
            }
        return "moves_played", {number: grades[number].bounds(each.moves) for number, each in efforts.items()}
    lengths = {number: each.shortest for number, each in enumerate(grades) if each.shortest}
    return "shortest", {number: Estimate(moves, moves, moves) for number, moves in lengths.items()}
