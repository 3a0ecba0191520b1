"""What each mark in a level's picture stands for."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from puzzlekit._core import text
from puzzlekit._core.errors import brief, did_you_mean
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._levels.settings import quoted
from puzzlekit._scene.shape import Art

from .grid import Cell, Grid

MAX_SIDE = 200

_LOOKALIKES = {"×": "x", "·": ".", "•": ".", "(": "[", ")": "]"}
SEPARATORS = ' \t,;|"'


class Legend:
    """A game's marks: `Legend({".": "floor", "#": "wall", "$": "box", "*": "box on goal"})`.

    A mark is one character or emoji, or one in square brackets. Where two marks mean the same, the first is
    written and both are read. `pictures` gives a thing its `art`. A level has exactly one of each thing in
    `one`, and at least one of each in `some`. With `spaced`, marks are written with spaces between them.
    `largest` is the most columns and rows.
    """

    def __init__(
        self,
        marks: Mapping[str, str],
        pictures: Mapping[str, Art] = FrozenDict(),
        *,
        one: str | Iterable[str] = (),
        some: str | Iterable[str] = (),
        spaced: bool = False,
        largest: tuple[int, int] = (MAX_SIDE, MAX_SIDE),
    ) -> None:
        self.marks: Mapping[str, Cell] = FrozenDict(dict(map(_entry, marks.items())))
        if len({_plain(mark) for mark in self.marks}) < len(marks):
            raise ValueError("Two marks of this legend look the same. Give each thing a mark of its own.")
        self.things = tuple(dict.fromkeys(thing for cell in self.marks.values() for thing in cell))
        self.pictures: Mapping[str, Art] = FrozenDict(pictures)
        self.one, self.some = ((each,) if isinstance(each, str) else tuple(each) for each in (one, some))
        self.largest = largest
        #: Whether a space is a square. If it is not, spaces only set the marks apart.
        self.counts_spaces = " " in self.marks
        self.spaced = spaced and not self.counts_spaces
        self.separators = "".join(each for each in SEPARATORS if each not in self.marks)
        self._written: dict[Cell, str] = {cell: mark for mark, cell in reversed(self.marks.items())}
        if () not in self._written:
            raise ValueError('A legend needs a mark for the bare floor, such as ".": "floor".')
        for thing in {*pictures, *self.one, *self.some} - {"floor", *self.things}:
            raise ValueError(f"No mark stands for {brief(thing)}.{did_you_mean(str(thing), self.things)}")
        self._read = {mark.swapcase(): cell for mark, cell in self.marks.items()} | dict(self.marks)
        if self.counts_spaces:
            self._read = dict.fromkeys("-_", self.marks[" "]) | self._read
        floors = (mark for mark, cell in self._read.items() if mark != " " and cell == self.marks.get(" "))
        self._visible_floor = next(floors, " ")
        used = "".join(self.marks)
        self._lookalikes = str.maketrans(
            {a: b for a, b in _LOOKALIKES.items() if a not in used and b in used}
        )
        self._own = {_plain(char): char for mark in self.marks for char in text.characters(mark)}
        self._bracketed = [mark for mark in self.marks if len(text.characters(mark)) > 1]
        long = sorted((char for char in self._own.values() if len(char) > 1), key=len, reverse=True)
        one = "".join(f"{re.escape(char)}|" for char in long)
        brackets = rf"\[\s*(?:{one}\S)\s*\]|" if self._bracketed else ""
        self._token = re.compile(f"{brackets}{one}[^{re.escape(self.separators)}]")

    def tidy(self, line: str) -> str:
        """A line with the legend's own marks as it writes them, and anything else in its plain form."""
        if line.isascii():
            return line
        return "".join(self._own.get(_plain(char)) or text.clean(char) for char in text.characters(line))

    def split(self, line: str) -> list[tuple[int, str]]:
        """What may be the marks in a line, each with its column from 1."""
        found = self._token.finditer(self.tidy(line).translate(self._lookalikes))
        return [(each.start() + 1, "".join(each[0].split()) or " ") for each in found]

    def cell(self, mark: str) -> Cell | None:
        """The things that a mark stands for, or None if it is no mark."""
        return self._read.get(mark)

    def mark(self, cell: Cell) -> str | None:
        return self._written.get(cell)

    def adding(self, thing: str, cell: Cell) -> Cell | None:
        """A square with a thing put on it, keeping as much of what was there as the marks can spell."""
        fitting = [each for each in self._written if thing in each and set(each) <= {thing, *cell}]
        return max(fitting, key=len, default=None)

    def removing(self, thing: str, cell: Cell) -> Cell:
        fitting = [each for each in self._written if set(each) <= set(cell) - {thing}]
        return max(fitting, key=len)

    def picture(self, grid: Grid) -> str:
        """The rows as text."""
        marks = [[self._written[cell] for cell in row] for row in grid.cells]
        if self.spaced:
            # Brackets take the place of spaces, so that the columns stay in line.
            return "\n".join(" ".join(row).replace(" [", "[").replace("] ", "]") for row in marks)
        rows = ["".join(row) for row in marks]
        # A row or an outer column of nothing but spaces would be lost, as a gap or as indentation.
        if any(all(row[at] == " " for row in rows) for at in (0, -1)) or not all(map(str.strip, rows)):
            return "\n".join(rows).replace(" ", self._visible_floor)
        return "\n".join(row.rstrip() for row in rows)

    def write(self, grid: Grid) -> str:
        """The text that reads back as this grid: its picture, then its title and settings."""
        title = [f"name: {quoted(grid.title)}"] if grid.title else []
        return "\n".join([self.picture(grid), *title, *(f"{s.key}: {s.value}" for s in grid.settings)])

    def __str__(self) -> str:
        plain = (
            (mark, cell) for cell, mark in reversed(self._written.items()) if mark not in self._bracketed
        )
        told = [f"{mark.strip() or 'a space for'} {' on '.join(cell) or 'floor'}" for mark, cell in plain]
        bracketed = next(iter(self._bracketed), None)
        example = (
            f"; and brackets, as in {bracketed} for {' on '.join(self.marks[bracketed])}" if bracketed else ""
        )
        return ", ".join(told) + example

    def __repr__(self) -> str:
        return f"<Legend: {self}>"


def _plain(char: str) -> str:
    """Editors differ on how they store an accent, and on whether they ask for an emoji in colour."""
    return unicodedata.normalize("NFC", char).replace("\ufe0f", "").replace("\ufe0e", "")


def _entry(entry: tuple[str, str]) -> tuple[str, Cell]:
    mark, meaning = entry
    tidy = text.plain_lines(mark) if isinstance(mark, str) else ""
    shape = "".join(char[0] for char in text.characters(tidy))
    if not re.fullmatch(r"[^\s:]| |\[\S\]", shape) or not isinstance(meaning, str):
        raise ValueError(
            f'A legend gives a name to each mark, as in "#": "wall", not {brief(mark)}: {brief(meaning)}. '
            "A mark is one character, other than a colon."
        )
    things = (thing.strip() for thing in meaning.split(" on "))
    return tidy, tuple(thing for thing in things if thing not in ("", "floor"))


SOKOBAN = Legend(
    {
        " ": "floor",
        "#": "wall",
        ".": "goal",
        "$": "box",
        "*": "box on goal",
        "@": "player",
        "+": "player on goal",
    },
    one="player",
    some=("box", "goal"),
)
