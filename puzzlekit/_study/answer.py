"""What a study answers a question with."""

from collections.abc import Mapping, Sequence
from typing import Any

from puzzlekit._lab.results.figures import Board, Illustrated, Page
from puzzlekit._lab.results.result import Tabled

_MOST_ROWS = 20


class Answer(Tabled, Illustrated):
    """A sentence, any boards, and `table`, of which it shows the first rows."""

    def __init__(
        self,
        sentence: str,
        columns: Sequence[str],
        rows: Sequence[Mapping[str, Any]],
        boards: Sequence[Board] = (),
    ) -> None:
        from puzzlekit._lab.results.tables import Table

        self._sentence, self._columns, self._rows, self._boards = sentence, columns, rows, boards
        self.table = Table([[row.get(name) for name in columns] for row in rows], columns=list(columns))

    def __repr__(self) -> str:
        return self._sentence

    def _page(self) -> Page:
        shown = self._rows[:_MOST_ROWS]
        columns = [name for name in self._columns if any(row.get(name) not in (None, "") for row in shown)]
        cells = [[_cell(row.get(name)) for name in columns] for row in shown]
        more = f"These are the first {len(shown)} of the {len(self._rows):,} rows in .table."
        lines = [more] if len(self._rows) > len(shown) else []
        heading = [name.replace("_", " ") for name in columns]
        return Page(repr(self), self._boards, lines, cells and [heading, *cells])


def _cell(value: Any) -> str:
    return "–" if value in (None, "") else f"{round(value, 1):g}" if isinstance(value, float) else str(value)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
