"""Several runners playing the same numbered games, gathered into a table for each."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import chain
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlekit._lab.players.runner import Row, Runner
from puzzlekit._lab.workers.jobs import Job

if TYPE_CHECKING:
    import pandas as pd

Columns: TypeAlias = dict[str, Sequence[Any]]

FIXED = Row._fields[:-1]


def _in_turn(runners: Sequence[Runner], number: int) -> Row:
    """The runners take turns, so an interrupt leaves them all with about the same games."""
    index, runner = divmod(number, len(runners))
    return runners[runner].row(index)


def _pack(rows: list[Row]) -> Columns:
    # Not zip(*rows), whose iterator for each row would keep the garbage collector busy.
    *fixed, measures = (list(map(itemgetter(place), rows)) for place in range(len(Row._fields)))
    columns: Columns = dict(zip(FIXED, fixed, strict=True))
    for name in dict.fromkeys(chain.from_iterable(measures)):
        known = [math.nan if (value := each.get(name)) is None else value for each in measures]
        columns[f"own_{name}" if name in FIXED else str(name)] = known
    return {name: _compact(values) for name, values in columns.items()}


def _compact(values: Sequence[Any]) -> Sequence[Any]:
    for kind in "qd":
        with suppress(TypeError, OverflowError):
            return array(kind, values)
    # Equal words share one object, or a long playtest would keep a copy for every game.
    words: dict[str, str] = {}
    if set(map(type, values)) == {str}:
        return list(map(words.setdefault, values, values))
    return list(values)


def play_series(
    runners: Sequence[Runner], games: int, jobs: int, advance: Callable[[int], object]
) -> tuple[list[pd.DataFrame], bool]:
    """A table for each runner, indexed by game, and whether an interrupt cut them short."""
    table, interrupted = play_rows(partial(_in_turn, runners), games * len(runners), jobs, advance)
    if len(runners) == 1:
        return [table.rename_axis("game")], interrupted
    parts = dict(iter(table.groupby(table.index % len(runners))))
    tables = [parts.get(number, table[:0]) for number in range(len(runners))]
    return [_own(part, len(runners)) for part in tables], interrupted


def play_rows(
    play: Callable[[int], Row], count: int, jobs: int, advance: Callable[[int], object]
) -> tuple[pd.DataFrame, bool]:
    """One table of `play(number)`, indexed by number, and whether an interrupt cut it short."""
    job = Job(play, count, _pack, advance)
    return _joined(job.finish(jobs)), bool(job.todo)


def _joined(batches: list[tuple[range, Columns]]) -> pd.DataFrame:
    import numpy as np
    import pandas as pd

    from puzzlekit._lab.results.tables import Table

    def joined(name: str) -> Any:
        # Each batch gives up its column as it is joined, so the table never exists twice.
        parts = [columns.pop(name, ()) or array("d", [np.nan]) * len(span) for span, columns in batches]
        values = np.concatenate(
            [np.fromiter(p, object) if isinstance(p, list) else np.asarray(p) for p in parts]
        )
        # Left to work the type out, pandas would take five times the column's memory to do it.
        words = values.dtype == object and set(map(type, values)) == {str}
        return pd.Series(values, dtype=pd.Series([""]).dtype if words else None, copy=False)

    names = list(dict.fromkeys(name for _, columns in batches for name in columns))
    table = Table({name: joined(name) for name in names}, copy=False)
    if len(table) != batches[-1][0].stop:
        table.index = pd.Index([number for span, _ in batches for number in span])
    return table


def _own(part: pd.DataFrame, runners: int) -> pd.DataFrame:
    """One runner's rows, without the measures that only the others have."""
    foreign = [name for name in part.columns[len(FIXED) :] if part[name].isna().all()]
    return part.drop(columns=foreign).set_axis(part.index // runners).rename_axis("game")


def shared_games(tables: Sequence[pd.DataFrame]) -> list[pd.DataFrame]:
    """Only the games that all have played. If an interrupt left none, there is nothing to keep."""
    shared = reduce(lambda games, table: games.intersection(table.index), tables, tables[0].index)
    if shared.empty:
        raise KeyboardInterrupt
    return [table.loc[shared] for table in tables]
