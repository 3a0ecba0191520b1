"""What each mark in a level's picture stands for."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from textwrap import dedent

from puzzlekit._core import text
from puzzlekit._core.errors import brief, did_you_mean
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._core.squares import HEXAGONAL
from puzzlekit._levels.settings import quoted
from puzzlekit._scene import art, stock
from puzzlekit._scene.shape import Art, Sprite

from .grid import SQUARE_WAYS, Cell, Grid, Place

MAX_SIDE = 200

_LOOKALIKES = {"×": "x", "·": ".", "•": ".", "(": "[", ")": "]"}
SEPARATORS = ' \t,;|"'
_STACK = r"\[[^\[\]\s]{2,}\]"


class Legend:
    """A game's marks: `Legend({".": "floor", "#": "wall", "$": "box", "*": "box on goal"})`.

    A mark is one character or emoji, or one in square brackets. Where two marks mean the same, the first is
    written and both are read. `pictures` gives a thing its `art.sprite`. A level has exactly one of each
    thing in `one`, and at least one of each in `some`. With `spaced`, marks are written with spaces between
    them. `largest` is the most columns and rows.

    Two things in `solid` never share a square, and a list of lists gives several such layers, lowest first.
    With `solid`, other combinations need no mark: `[$~]` is what `$` and `~` stand for, together. Touching
    squares of a thing in `joined` are one piece. With `hexagons`, each row is written half a step from the
    last. With `edges`, walls stand between the squares, written with `+`, `-` and `|`.
    """

    def __init__(
        self,
        marks: Mapping[str, str],
        pictures: Mapping[str, Sprite] = FrozenDict(),
        *,
        one: str | Iterable[str] = (),
        some: str | Iterable[str] = (),
        solid: str | Iterable[str | Iterable[str]] = (),
        joined: str | Iterable[str] = (),
        hexagons: bool = False,
        edges: bool = False,
        spaced: bool = False,
        largest: tuple[int, int] = (MAX_SIDE, MAX_SIDE),
    ) -> None:
        self.marks: Mapping[str, Cell] = FrozenDict(dict(map(_entry, marks.items())))
        if len({_plain(mark) for mark in self.marks}) < len(marks):
            raise ValueError("Two marks of this legend look the same. Give each thing a mark of its own.")
        self.things = tuple(dict.fromkeys(thing for cell in self.marks.values() for thing in cell))
        self.pictures: Mapping[str, Art] = FrozenDict({name: art.sprite(p) for name, p in pictures.items()})
        #: The stock name of each thing that is drawn by one, and so may have states and facing.
        self.stock_names: Mapping[str, str] = FrozenDict(
            {
                thing: name
                for thing in self.things
                if isinstance(name := pictures.get(thing, thing), str) and stock.kind_of(name)
            }
        )
        self.one, self.some = ((each,) if isinstance(each, str) else tuple(each) for each in (one, some))
        given = [solid] if isinstance(solid, str) else list(solid)
        flat = [each for each in given if isinstance(each, str)]
        #: Two things of one layer never share a square.
        self.layers = tuple(self._all_named(each) for each in ([flat] if flat and flat == given else given))
        self.solid = tuple(dict.fromkeys(thing for layer in self.layers for thing in layer))
        self.joined = self._all_named(joined)
        self.hexagons, self.edges = hexagons, edges
        self.ways = HEXAGONAL if hexagons else SQUARE_WAYS
        self._check_marks()
        #: The things that others may stand on.
        self.under = frozenset(thing for cell in self.marks.values() for thing in cell[1:]).union(
            thing for thing in self.things if self.solid and thing not in self.solid
        )
        #: Every thing, from the lowest to the topmost.
        self.bottom_up = tuple(sorted(self.things, key=self._height))
        self._stacks = bool(self.solid) and not {"[", "]"} & self.marks.keys()
        self.largest = largest
        #: Whether a space is a square. If it is not, spaces only set the marks apart.
        self.counts_spaces = " " in self.marks
        self.spaced = spaced and not self.counts_spaces
        self.separators = "".join(
            each for each in SEPARATORS + ("+-" if edges else "") if each not in self.marks
        )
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
        stack = f"{_STACK}|" if self._stacks else ""
        self._token = re.compile(f"{stack}{brackets}{one}[^{re.escape(self.separators)}]")
        self._column = re.compile(f"{stack}{brackets}{one}.")

    def named(self, name: str) -> tuple[str, ...]:
        """The thing of this name, or else all whose last word it is: "car" is "red car" and "blue car"."""
        if name in self.things:
            return (name,)
        if found := tuple(thing for thing in self.things if thing.split()[-1] == name):
            return found
        raise ValueError(f"No mark stands for {brief(name)}.{did_you_mean(str(name), self.things)}")

    def _all_named(self, names: str | Iterable[str]) -> tuple[str, ...]:
        each = [names] if isinstance(names, str) else names
        return tuple(dict.fromkeys(thing for name in each for thing in self.named(name)))

    def _clash(self, things: Collection[str]) -> list[str]:
        """Those of these things that cannot share a square, if any."""
        shared = ([thing for thing in layer if thing in things] for layer in self.layers)
        return next((each for each in shared if len(each) > 1), [])

    def _check_marks(self) -> None:
        if self.hexagons and self.edges:
            raise ValueError("Walls stand between squares only. Give hexagons=True or edges=True, not both.")
        for mark in " +-|" if self.edges else " " if self.hexagons else "":
            if mark in self.marks:
                board = "walls between squares" if self.edges else "hexagons"
                raise ValueError(f"{mark!r} lays out a level with {board}, so it cannot be a mark too.")
        for mark, cell in self.marks.items():
            if solids := self._clash(cell):
                raise ValueError(f"{mark!r} puts {text.listed(solids)} on one square, but they are solid.")

    def _height(self, thing: str) -> tuple[int, bool, int]:
        kind = stock.kind_of(self.stock_names.get(thing, ""))
        flat = stock.GROUND.index(kind) if kind in stock.GROUND and self.solid else len(stock.GROUND)
        layer = max((at for at, layer in enumerate(self.layers, 1) if thing in layer), default=0)
        return layer, thing not in self.under, flat

    def tidy(self, line: str) -> str:
        """A line with the legend's own marks as it writes them, and anything else in its plain form."""
        if line.isascii():
            return line
        return "".join(self._own.get(_plain(char)) or text.clean(char) for char in text.characters(line))

    def split(self, line: str) -> list[tuple[int, str]]:
        """What may be the marks in a line, each with its column from 1."""
        found = self._token.finditer(self.tidy(line).translate(self._lookalikes))
        return [(each.start() + 1, "".join(each[0].split()) or " ") for each in found]

    def columns(self, line: str) -> list[str]:
        """Each mark and each space of a line, where marks are read by their place in it."""
        return self._column.findall(line.translate(self._lookalikes))

    def cell(self, mark: str) -> Cell | None:
        """The things that a mark stands for, or None if it is no mark."""
        if mark in self._read or not (self._stacks and re.fullmatch(_STACK, mark)):
            return self._read.get(mark)
        cells = [self._read.get(each) for each in text.characters(mark[1:-1])]
        return None if None in cells else self._stacked({thing for cell in cells for thing in cell or ()})

    def _stacked(self, things: set[str]) -> Cell | None:
        """These things on one square, if they can share it and the marks can spell that."""
        if spelt := [cell for cell in self._written if set(cell) == things]:
            return spelt[0]
        alone = (self._written.get((thing,)) for thing in things)
        if not self._stacks or self._clash(things) or not all(alone):
            return None
        return tuple(thing for thing in reversed(self.bottom_up) if thing in things)

    def mark(self, cell: Cell) -> str | None:
        if cell in self._written or self._stacked(set(cell)) is None:
            return self._written.get(cell)
        return f"[{''.join(self._written[(thing,)] for thing in cell)}]"

    def adding(self, thing: str, cell: Cell) -> Cell | None:
        """A square with a thing put on it, keeping as much of what was there as can stay."""
        kept = {each for each in cell if not self._clash((thing, each))} | {thing}
        # Nothing is hidden in a wall, unless a mark says that it may be.
        if "wall" not in kept and (stacked := self._stacked(kept)):
            return stacked
        fitting = [each for each in self._written if thing in each and set(each) <= {thing, *cell}]
        return max(fitting, key=len, default=None)

    def removing(self, thing: str, cell: Cell) -> Cell:
        fitting = [each for each in self._written if set(each) <= set(cell) - {thing}]
        return self._stacked(set(cell) - {thing}) or max(fitting, key=len)

    def picture(self, grid: Grid) -> str:
        """The rows as text."""
        marks = [[self._written.get(cell) or self.mark(cell) or "" for cell in row] for row in grid.cells]
        if self.hexagons or self.edges:
            return _staggered(marks, grid) if self.hexagons else _fenced(marks, grid)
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
        stacks = (
            "; and marks in [ ] for things on one square, at most one of them solid" if self._stacks else ""
        )
        return ", ".join(told) + example + stacks

    def __repr__(self) -> str:
        return f"<Legend: {self}>"


def _staggered(marks: list[list[str]], grid: Grid) -> str:
    rows = (
        " " * y + " ".join(" " if (x, y) in grid.gaps else mark for x, mark in enumerate(row))
        for y, row in enumerate(marks)
    )
    return dedent("\n".join(row.rstrip() for row in rows))


def _fenced(marks: list[list[str]], grid: Grid) -> str:
    def parted(one: Place, other: Place) -> bool:
        return other not in grid.squares or frozenset((one, other)) in grid.walls

    lines = ["+" + "-+" * grid.columns]
    for y, row in enumerate(marks):
        lines.append(
            "|" + "".join(m + ("|" if parted((x, y), (x + 1, y)) else " ") for x, m in enumerate(row))
        )
        lines.append("+" + "".join("-+" if parted((x, y), (x, y + 1)) else " +" for x in range(len(row))))
    return "\n".join(lines)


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
