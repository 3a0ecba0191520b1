"""A level's picture, once it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from puzzlekit._core.errors import brief, did_you_mean
from puzzlekit._core.squares import Place as Place
from puzzlekit._core.squares import Squares
from puzzlekit._levels.settings import Setting

#: The things on one square, the topmost first. Bare floor has none.
Cell: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Grid:
    """Where each thing is. `grid["box"]` is the set of the boxes' squares, each an (x, y).

    `cells[y][x]` holds the things on one square, the topmost first.
    """

    cells: tuple[tuple[Cell, ...], ...]
    things: tuple[str, ...]
    title: str = ""
    settings: tuple[Setting, ...] = ()

    @property
    def columns(self) -> int:
        return len(self.cells[0])

    @property
    def rows(self) -> int:
        return len(self.cells)

    @cached_property
    def squares(self) -> Mapping[Place, Cell]:
        """Every square in reading order, with the things on it."""
        return {(x, y): cell for y, row in enumerate(self.cells) for x, cell in enumerate(row)}

    @cached_property
    def _places(self) -> dict[str, Squares]:
        filled = [(place, cell) for place, cell in self.squares.items() if cell]
        return {thing: Squares(place for place, cell in filled if thing in cell) for thing in self.things}

    def __getitem__(self, thing: str) -> Squares:
        try:
            return self._places[thing]
        except KeyError:
            offer = did_you_mean(str(thing), self.things)
            raise ValueError(f"The legend has no {brief(thing)}.{offer}") from None

    def one(self, thing: str) -> Place:
        """The square of a thing that the level has exactly one of."""
        if len(self[thing]) != 1:
            raise ValueError(f"This level needs one {thing}, and has {len(self[thing])}.")
        return next(iter(self[thing]))

    def without(self, *things: str) -> Squares:
        """The squares that hold none of these things: `grid.without("wall")`."""
        if things not in self._free:
            self._free[things] = Squares(self.squares).difference(*(self[thing] for thing in things))
        return self._free[things]

    @cached_property
    def _free(self) -> dict[tuple[str, ...], Squares]:
        """Rules ask for the same squares at every move."""
        return {}

    def painted(self, strokes: Mapping[Place, Cell]) -> "Grid":
        """A copy in which some squares hold other things."""
        rows = [list(row) for row in self.cells]
        for (x, y), cell in strokes.items():
            rows[y][x] = cell
        return replace(self, cells=tuple(map(tuple, rows)))

    def __repr__(self) -> str:
        return f"<Grid: {self.columns} by {self.rows}>"
