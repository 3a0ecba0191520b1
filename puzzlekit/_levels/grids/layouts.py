"""Pictures in which a mark's place in its line counts: hexagons, and squares with walls between them."""

from itertools import pairwise
from typing import NamedTuple

from puzzlekit._core.errors import brief

from .grid import Place
from .legend import Legend
from .lines import LevelError, Line


class Mark(NamedTuple):
    mark: str
    line: int
    column: int


def read_hexagons(lines: list[Line], legend: Legend) -> dict[Place, Mark]:
    found: dict[Place, Mark] = {}
    parity = None
    for y, line in enumerate(lines):
        for at, mark in enumerate(_marks(line, legend)):
            if mark.mark in legend.separators:
                continue
            parity = (at - y) % 2 if parity is None else parity
            if (at - y) % 2 != parity and legend.cell(mark.mark) is not None:
                raise LevelError(
                    "this mark is between two hexagons. Put one space between marks, and start each row an "
                    "odd number of spaces left or right of the row above.",
                    mark.line,
                    mark.column,
                )
            place = (at - y) // 2, y
            # A slip is kept, so that it is reported as one.
            if place not in found or legend.cell(found[place].mark) is not None:
                found[place] = mark
    return found


def read_edges(lines: list[Line], legend: Legend) -> tuple[list[list[Mark]], frozenset[frozenset[Place]]]:
    """The rows and the walls. The + signs of the first line say where the columns part."""
    drawn = [_marks(line, legend) for line in lines]
    posts = [at for at, mark in enumerate(drawn[0]) if mark.mark == "+"]
    if len(posts) < 2 or len(drawn) % 2 == 0 or len(drawn) < 3:
        raise LevelError(
            "rows take turns with lines of walls, such as +-+ +-+, and one of those comes first and last.",
            lines[0 if len(posts) < 2 else -1].number,
        )
    rows, walls = [], set[tuple[Place, Place]]()
    for number, marks in enumerate(drawn):
        y, is_row = divmod(number, 2)
        _check_line(marks, posts, bool(is_row))
        spans = [[m for m in marks[left + 1 : right] if m.mark != " "] for left, right in pairwise(posts)]
        if not is_row:
            walls |= {
                ((x, y - 1), (x, y)) for x, span in enumerate(spans) if span and 0 < y < len(drawn) // 2
            }
            continue
        for span in (span for span in spans if len(span) > 1):
            raise LevelError("this is a second mark in one square.", span[1].line, span[1].column)
        rows.append([span[0] if span else Mark(legend.mark(()) or "", marks[0].line, 1) for span in spans])
        inner = enumerate(posts[1:-1])
        walls |= {((x, y), (x + 1, y)) for x, at in inner if at < len(marks) and marks[at].mark == "|"}
    return rows, frozenset(map(frozenset, walls))


def _check_line(marks: list[Mark], posts: list[int], is_row: bool) -> None:
    for at, mark in enumerate(marks):
        if not posts[0] <= at <= posts[-1]:
            fits, wanted = mark.mark == " ", "nothing, since it is outside the first line"
        elif at in posts:
            fits, wanted = mark.mark in (" |" if is_row else " +-|"), "| or a space" if is_row else "+"
        elif is_row:
            fits, wanted = mark.mark not in "+-|", "a square's mark"
        else:
            fits, wanted = mark.mark in " -", "- or a space"
        if not fits:
            reason = f"{brief(mark.mark)} is out of line. This place takes {wanted}."
            raise LevelError(reason, mark.line, mark.column)


def _marks(line: Line, legend: Legend) -> list[Mark]:
    if "\t" in line.text.rstrip():
        raise LevelError("this row depends on how wide a tab is. Use spaces.", line.number)
    marks, column = [], 1
    for mark in legend.columns(line.text.rstrip()):
        marks.append(Mark(mark, line.number, column))
        column += len(mark)
    return marks
