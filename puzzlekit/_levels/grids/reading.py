"""One level's text, as people type or paste it: a picture, with a title and settings above or below it.

No line that could be a row or a setting is passed over. It is read, or a ValueError names it.
"""

import math
import re
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, pairwise

from puzzlekit._core import text
from puzzlekit._core.errors import brief
from puzzlekit._levels.settings import Setting, keyed

from .grid import Grid
from .layouts import Mark, read_edges, read_hexagons
from .legend import Legend
from .lines import (
    AS_TITLE,
    ROW_NUMBER,
    LevelError,
    Line,
    fits,
    is_all_marks,
    is_column_letters,
    is_title,
    numbered,
    split_level,
    title_in,
)

MAX_LEVEL_TEXT = 20_000
MAX_LINE = 500
MAX_TITLE = 80


def _fault(mark: Mark, reason: str) -> LevelError:
    return LevelError(reason, mark.line, mark.column)


@lru_cache(maxsize=64)
def read_grid(typed: str, legend: Legend, names: tuple[str, ...] = ()) -> Grid:
    """The grid that a text describes. `names` are the parameters that its settings may set."""
    limit = max(MAX_LEVEL_TEXT, 3 * math.prod(legend.largest))
    if len(typed) > limit:
        raise ValueError(f"That text has {len(typed):,} characters, and the limit is {limit:,}.")
    lines = numbered(text.plain_lines(typed))
    for line in lines:
        if len(line.text) > MAX_LINE and not keyed(line.text.strip()):
            raise LevelError(f"a line has at most {MAX_LINE} characters.", line.number)
    title, settings, rest = split_level(typed, names, lambda line: is_all_marks(line, legend))
    tidied = (Line(number, legend.tidy(line)) for number, line in rest)
    drawn = [line for line in tidied if not is_column_letters(line.text) or is_all_marks(line.text, legend)]
    filled = [line for line in drawn if line.text.strip(legend.separators + " ")]
    has_numbers = _has_row_numbers(drawn, legend)
    for above in filled[:-1]:
        if not is_title(above, filled[-1].text, legend):
            break
        if title and above.text.islower() and fits(above.text, filled[-1].text, legend):
            break
        drawn = [line for line in drawn if line.number > above.number]
        if title:
            settings.append(Setting(above.number, "note", title_in(above.text)))
        title = title or title_in(above.text)
    empty = Grid((), legend.things, title[:MAX_TITLE], tuple(settings), legend.hexagons)
    laid_out = [line for line in drawn if line.text.strip()]
    if legend.hexagons and filled:
        marks = read_hexagons(laid_out, legend)
        rows = [list(row) for _, row in groupby(marks.values(), lambda mark: mark.line)]
    else:
        if legend.edges and any(sign in line.text for line in laid_out for sign in "+-|"):
            rows, walls = read_edges(laid_out, legend)
            empty = replace(empty, walls=walls)
        else:
            rows = _from_sheet(drawn, legend, lines) or _from_lines(drawn, legend, has_numbers)
        marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    _check_shape(rows, legend)
    _check_things(rows, legend)
    return empty.reshaped({place: legend.cell(mark.mark) or () for place, mark in marks.items()})


def _has_row_numbers(drawn: list[Line], legend: Legend) -> bool:
    """Digits that repeat, or stand now left and now right, are slips and not labels."""
    found = [number for line in drawn if (number := ROW_NUMBER.search(line.text))]
    labels = {number[0].strip(" \t|") for number in found}
    on_one_side = len({number.start() == 0 for number in found[-2:]}) == 1
    return len(labels) > 1 and on_one_side and not any(mark.isdigit() for mark in legend.marks)


def _from_sheet(drawn: list[Line], legend: Legend, lines: list[Line]) -> list[list[Mark]]:
    """The rows, if they come from a spreadsheet or a table in which an empty cell is floor."""
    filled = [line for line in drawn if line.text.strip(legend.separators + " ")]
    between = next((c for c in "\t,;|" if c in legend.separators and any(c in n.text for n in filled)), None)
    if between is None:
        return []
    framed = between == "|" and all(re.fullmatch(r"\s*\|.*\|\s*", line.text) for line in filled)
    table = {
        line: [cell.strip(' "') for cell in line.text.split(between)[slice(1, -1) if framed else slice(None)]]
        for line in drawn
        if between in line.text or line in filled
    }
    table = _without_labels(table, legend)
    if any(
        len(legend.split(cell)) > 1 or (cell and cell[0] in legend.separators)
        for row in table.values()
        for cell in row
    ):
        return []
    gaps = {tuple(bool(cell) for cell in _trimmed(table[line])) for line in filled}
    spells_floor = any(cell and legend.cell(cell) == () for row in table.values() for cell in row)
    if len({gap[gap.index(True) :] for gap in gaps if True in gap}) == 1 and spells_floor:
        return []
    if spells_floor and all(all(gap[gap.index(True) :]) for gap in gaps if True in gap):
        return []
    widths, ends = [len(row) for row in table.values()], (min(table), max(table))
    for line, step in zip(ends, (-1, 1), strict=True):
        if line not in filled and dict(lines).get(line.number + step, "").strip():
            raise LevelError(
                "this empty row could be floor or a gap. Mark its floor, or delete it.", line.number
            )
    first, *others = table.values()
    if first[0] and len(first) < max(widths) and any(not row[-1] for row in others):
        raise LevelError("this row is short, and its empty cells could be at either end.", ends[0].number)
    floor = legend.mark(()) or ""
    return [
        [
            Mark(next((mark for _, mark in legend.split(cell)), floor), line.number, column)
            for column, cell in enumerate(row + [""] * (max(widths) - len(row)), 1)
        ]
        for line, row in table.items()
    ]


def _without_labels(table: dict[Line, list[str]], legend: Legend) -> dict[Line, list[str]]:
    labelled = all(row and row[0].isdigit() and legend.cell(row[0]) is None for row in table.values())
    return {line: row[1:] for line, row in table.items()} if labelled and len(table) > 1 else table


def _trimmed(row: list[str]) -> list[str]:
    return row[: max((index for index, cell in enumerate(row, 1) if cell), default=0)]


def _from_lines(drawn: list[Line], legend: Legend, has_numbers: bool) -> list[list[Mark]]:
    filled = [line for line in drawn if line.text.strip(legend.separators + " ")]
    if legend.counts_spaces:
        return _from_spaced_lines(filled, drawn, legend)
    if has_numbers:
        # Row numbers are blanked, not cut, so that a message still gives the column as typed.
        filled = [Line(n, ROW_NUMBER.sub(lambda found: " " * len(found[0]), row)) for n, row in filled]
    rows = ([Mark(mark, n, column) for column, mark in legend.split(row)] for n, row in filled)
    return _lined_up([row for row in rows if row], legend)


def _lined_up(rows: list[list[Mark]], legend: Legend) -> list[list[Mark]]:
    """With no floor in a picture, spaces that keep its marks out of line were probably meant for floor."""
    if all(legend.cell(mark.mark) and len(mark.mark) == 1 for row in rows for mark in row):
        for above, row in pairwise(rows):
            if len(row) == len(above) and [m.column for m in row] != [m.column for m in above]:
                raise _fault(
                    row[0],
                    f"these spaces could be floor or only gaps. "
                    f"Write {legend.mark(())} for floor, or line the rows up.",
                )
    return rows


def _from_spaced_lines(filled: list[Line], drawn: list[Line], legend: Legend) -> list[list[Mark]]:
    """Where a space is floor, shared indentation goes, and short rows are filled out."""
    if not filled:
        return []
    gaps = [n for n in drawn if filled[0].number < n.number < filled[-1].number and n not in filled]
    if gaps and len(gaps) != len(filled) - 1:
        raise LevelError(
            "this blank line could be floor or a gap. Write - for floor, or delete it.", gaps[0].number
        )
    indents = [line.text[: len(line.text) - len(line.text.lstrip())] for line in filled]
    indent = min(indents, key=len)
    rows = []
    for number, typed in filled:
        row = typed.rstrip()[len(indent) :]
        if "\t" in row or not typed.startswith(indent):
            raise LevelError("this row depends on how wide a tab is. Use spaces.", number)
        marks = legend.columns(row) if legend.solid and "[" in row else text.characters(row)
        rows.append([Mark(mark, number, column) for column, mark in enumerate(marks, len(indent) + 1)])
    width = max(map(len, rows))
    return [row + [row[-1]._replace(mark=" ")] * (width - len(row)) for row in rows]


def _check_shape(rows: list[list[Mark]], legend: Legend) -> None:
    most_columns, most_rows = legend.largest
    if not rows:
        raise LevelError(f"there is no picture. Draw one with {legend}.")
    if len(rows) > most_rows:
        raise _fault(rows[most_rows][0], f"a room has at most {most_rows} rows.")
    widths = [len(row) for row in rows]
    usual = max(widths, key=widths.count)
    for row in rows:
        for mark in row:
            if legend.cell(mark.mark) is None:
                or_title = f" {AS_TITLE}" if row is rows[0] and mark.mark.isalpha() else ""
                raise _fault(mark, f"{brief(mark.mark)} is not a mark. Use {legend}.{or_title}")
        if len(row) > most_columns:
            raise _fault(row[most_columns], f"a room is at most {most_columns} columns wide.")
        if len(row) != usual and not legend.hexagons:
            has = text.count(len(row), "square")
            raise _fault(row[min(usual, len(row) - 1)], f"this row has {has}, where others have {usual}.")


def _check_things(rows: list[list[Mark]], legend: Legend) -> None:
    for thing in (*legend.one, *legend.some):
        marks = [mark for row in rows for mark in row if thing in (legend.cell(mark.mark) or ())]
        if not marks:
            spelling = legend.mark(legend.adding(thing, ()) or ())
            raise _fault(rows[0][0], f"the picture that starts here has no {thing} ({spelling}).")
        if len(marks) > 1 and thing in legend.one:
            raise _fault(marks[1], f"a second {thing}. The first is on line {marks[0].line}.")
