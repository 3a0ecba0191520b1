"""Numbered games, gathered into tables."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlekit._core.errors import ParameterError
from puzzlekit._lab.measuring.playing import Rows
from puzzlekit._lab.players.runner import Row, Runner
from puzzlekit._lab.workers.jobs import Job

if TYPE_CHECKING:
    import pandas as pd

Columns: TypeAlias = dict[str, Sequence[Any]]

FIXED = Row._fields[:-1]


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


def play_series(runner: Runner, games: int, jobs: int, advance: Callable[[int], object]) -> pd.DataFrame:
    """One runner's games, or fewer after an interrupt. There may be millions, so the table keeps none."""
    return _joined(Job(runner.row, games, _pack, advance).finish(jobs)).rename_axis("game")


def table_of(rows: Sequence[Row]) -> pd.DataFrame:
    return _joined([(range(len(rows)), _pack(list(rows)))]).rename_axis("game")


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


def shared_games(cells: Sequence[Rows | ParameterError]) -> list[Rows]:
    """Only the games that all have played. If an interrupt left none, there is nothing to keep."""
    series = []
    for cell in cells:
        if isinstance(cell, ParameterError):
            raise cell
        series.append(cell)
    if not (shared := min(map(len, series))):
        raise KeyboardInterrupt
    return [rows[:shared] for rows in series]
