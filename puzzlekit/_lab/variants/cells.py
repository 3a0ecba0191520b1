"""One variant at one level, set against the baseline at the same level."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError, brief, did_you_mean
from puzzlekit._core.text import count
from puzzlekit._lab.experiments.series import table_of
from puzzlekit._lab.measuring import damage
from puzzlekit._lab.measuring.playing import Play, Rows
from puzzlekit._lab.measuring.solving import Solved
from puzzlekit._lab.measuring.table import INVALID, Setting
from puzzlekit._lab.results import statistics
from puzzlekit._lab.results.outcomes import CUT
from puzzlekit._lab.results.result import capital
from puzzlekit._lab.solver.diverge import Divergence, diverge
from puzzlekit._lab.solver.solve import spelt

#: The table's answer, or why the setting makes no game, or None if it is still to come.
Answer = Solved | Rows | ParameterError | None


class Place(NamedTuple):
    variant: str
    level: Any
    before: Setting
    after: Setting


class Cell(NamedTuple):
    """`mark` is the figure in the picture, `words` say it in full, and `columns` go in the table."""

    place: Place
    was: Answer
    now: Answer
    status: str = "unknown"
    change: str = "unknown"
    mark: str = "…"
    words: str = "Not worked out yet."
    columns: Mapping[str, Any] = {}


def games_in(answer: Answer) -> Rows:
    return () if answer is None or isinstance(answer, Solved | ParameterError) else answer


def _unanswered(place: Place, was: Answer, now: Answer) -> Cell:
    if not isinstance(now, ParameterError):
        return Cell(place, was, now)
    change = "same" if isinstance(was, ParameterError) else "broken"
    return Cell(place, was, now, INVALID, change, "–", f"It makes no game. {now}")


def by_solver(place: Place, was: Answer, now: Answer, seed: int) -> Cell:
    if not isinstance(now, Solved):
        return _unanswered(place, was, now)
    before = was if isinstance(was, Solved) else Solved()
    change = damage.change(before, now, place.after, seed)
    words = (
        f"It {_outcome(now)}."
        if change == "same"
        else f"It {_outcome(now)}, and before it {_outcome(before, 'could')}."
    )
    if change == "other solution":
        words = f"It still takes {count(now.shortest or 0, 'move')}, but the earlier win no longer works."
    if now.ruling and now.ruling.holds is False and now.shortest is not None:
        words += f" Its requirement fails: {now.ruling.why}"
    at_most = f"≤{now.found.at_most}" if now.found.at_most else "?"
    mark = {"unsolvable": "✕", "unknown": at_most}.get(now.status, str(now.shortest))
    columns = {"shortest": now.shortest, "was_shortest": before.shortest, "solution": now.found.moves}
    return Cell(place, was, now, now.status, change, mark, words, columns)


def _outcome(cell: Solved, can: str = "can") -> str:
    if cell.shortest is not None:
        return f"{can} be won in {count(cell.shortest, 'move')}"
    if cell.found.at_most:
        return f"{can} be won in at most {count(cell.found.at_most, 'move')}"
    cannot = "cannot" if can == "can" else "could not"
    return f"{cannot} be {'won' if cell.status == 'unsolvable' else 'settled'}"


def by_bot(place: Place, was: Answer, now: Answer, play: Play, measure: str, comparisons: int) -> Cell:
    """A change must stand when the chance of a false alarm is shared among all the `comparisons`."""
    if isinstance(now, Solved | ParameterError) or not now:
        return _unanswered(place, was, now)
    earlier = games_in(was)
    games = min(len(now), len(earlier)) or len(now)
    after = _measured(now[:games], measure)
    value = float(after[measure].mean())
    mark, cut = statistics.figure(measure, value), sum(row.outcome == CUT for row in now[:games])
    words = f"{capital(statistics.spoken(measure))}: {mark} over {count(games, 'game')}"
    columns = {"games": games, "cut": cut, measure: value}
    if not earlier or place.before == place.after:
        return Cell(place, was, now, "played", "same" if earlier else "unknown", mark, f"{words}.", columns)
    before = _measured(earlier[:games], measure)
    gaps = after[[measure]] - before[[measure]]
    gap = statistics.difference(measure, gaps[measure])
    columns |= {"difference": gap.value, "low": gap.low, "high": gap.high}
    if first_unlike(earlier, now) is None:
        return Cell(place, was, now, "played", "same", mark, f"{words}, each with the same figures.", columns)
    if games == play.games and _certain(place.before, earlier, play) and _certain(place.after, now, play):
        change = "higher" if gap.value > 0 else "lower" if gap.value < 0 else "same"
        words += f", against {statistics.figure(measure, value - gap.value)} before. No luck is involved."
        columns |= {"low": gap.value, "high": gap.value}
        return Cell(place, was, now, "played", change, mark, words, columns)
    (stands,) = statistics.changed([measure], gaps, 1 - (1 - statistics.CONFIDENCE) / comparisons)
    change = "unknown" if not stands else "higher" if gap.value > 0 else "lower"
    told = statistics.with_interval(measure, gap, "+")
    words += f", a change of {told}{'' if stands else ', which may be luck'}."
    return Cell(place, was, now, "played", change, told, words, columns)


def _certain(setting: Setting, rows: Rows, play: Play) -> bool:
    """Whether every game is bound to be this one again, so that it needs no interval."""
    alike = first_unlike(rows, rows[1:]) is None
    return alike and not play.runner(setting.build()).meets_luck()


def _measured(rows: Rows, measure: str) -> Any:
    measures = statistics.measures_of(table_of(rows))
    if measure not in measures:
        offer = did_you_mean(str(measure), measures.columns)
        raise ParameterError(f"Not every variant has a measure {brief(measure)}.{offer}")
    return measures


def first_unlike(before: Rows, after: Rows) -> int | None:
    """The first game that ended differently. A move that was on offer and never made is no difference."""
    for index, (a, b) in enumerate(zip(before, after, strict=False)):
        shared = a.measures.keys() & b.measures.keys()
        # By their text, since a measure may be NaN.
        ours, theirs = ([row.outcome, row.score, row.moves, *map(row.measures.get, shared)] for row in (a, b))
        if ours != theirs and repr(ours) != repr(theirs):
            return index
    return None


def parting(cell: Cell, seed: int, play: Play | None) -> Divergence | None:
    """The first move that differs, in whichever of the two plays has one."""
    a, b = cell.place.before.made(), cell.place.after.made()
    if isinstance(a, Game) and isinstance(b, Game):
        for its_seed, moves in _plays(cell, (a, b), seed, play):
            if (found := diverge(a, b, moves, its_seed)).index is not None:
                return found
    return None


def _plays(
    cell: Cell, games: tuple[Game[Any], Game[Any]], seed: int, play: Play | None
) -> Iterator[tuple[int, list[str]]]:
    was, now = cell.was, cell.now
    if isinstance(was, Solved) and isinstance(now, Solved):
        gained = cell.change in ("shorter", "collapsed", "mended")
        yield from ((seed, list(each.found.moves)) for each in ((now, was) if gained else (was, now)))
    elif play and (index := first_unlike(games_in(was), games_in(now))) is not None:
        for runner in map(play.runner, games):
            yield runner.seed_of(index), [move for _, move in runner.steps(index)]


def wins_told(cell: Cell) -> list[str]:
    sides = (("Before", cell.was), ("Now", cell.now))
    return [
        f"{when}: {spelt(each.found.moves)}"
        for when, each in sides
        if isinstance(each, Solved) and each.shortest
    ]
