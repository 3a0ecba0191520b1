"""A level's picture, once it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase
from typing import TypeAlias

from puzzlekit._core.errors import brief, did_you_mean
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._core.squares import DIRECTIONS, HEXAGONAL, STRAIGHT, Squares, step
from puzzlekit._core.squares import Place as Place
from puzzlekit._levels.settings import Setting

#: The things on one square, the topmost first. Bare floor has none.
Cell: TypeAlias = tuple[str, ...]

SQUARE_WAYS: Mapping[str, Place] = FrozenDict({name: DIRECTIONS[name] for name in STRAIGHT})
#: From one row of hexagons to the next, where each is 1 wide.
ROW_HEIGHT = 0.866


@dataclass(frozen=True)
class Grid:
    """Where each thing is. `grid["box"]` is the set of the boxes' squares, each an (x, y).

    `cells[y][x]` holds the things on one square, the topmost first. A board of `hexagons` need not fill its
    columns and rows, and `gaps` are the places that it lacks. Each of `walls` is two squares that it parts.
    """

    cells: tuple[tuple[Cell, ...], ...]
    things: tuple[str, ...]
    title: str = ""
    settings: tuple[Setting, ...] = ()
    hexagons: bool = False
    gaps: frozenset[Place] = frozenset()
    walls: frozenset[frozenset[Place]] = frozenset()

    @property
    def ways(self) -> Mapping[str, Place]:
        """By the name of each direction, the offset to the neighbour that way."""
        return HEXAGONAL if self.hexagons else SQUARE_WAYS

    def beside(self, place: Place, way: str) -> Place | None:
        """The neighbour that way, unless it is off the board or behind a wall between squares."""
        near = step(place, self.ways.get(way, way))
        return near if near in self.squares and frozenset((place, near)) not in self.walls else None

    def name(self, place: Place) -> str:
        """Such as "c3": the column's letters, and the row's number from the top."""
        letters, column = "", place[0] + 1
        while column:
            column, last = divmod(column - 1, len(ascii_lowercase))
            letters = ascii_lowercase[last] + letters
        return f"{letters}{place[1] + 1}"

    def centre(self, place: Place) -> tuple[float, float]:
        """Where a square or a hexagon is in a scene."""
        x, y = place
        return (x + y / 2, round(y * ROW_HEIGHT, 3)) if self.hexagons else (x, y)

    @property
    def columns(self) -> int:
        return len(self.cells[0])

    @property
    def rows(self) -> int:
        return len(self.cells)

    @cached_property
    def squares(self) -> Mapping[Place, Cell]:
        """Every square in reading order, with the things on it."""
        every = (((x, y), cell) for y, row in enumerate(self.cells) for x, cell in enumerate(row))
        return {place: cell for place, cell in every if place not in self.gaps}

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

    def reshaped(self, squares: Mapping[Place, Cell]) -> "Grid":
        """A copy with only these squares and the walls between them, moved to the top left."""
        xs, ys = (range(min(each), max(each) + 1) for each in zip(*squares, strict=True))
        moved = {(x, y): (x - xs.start, y - ys.start) for y in ys for x in xs}
        return replace(
            self,
            cells=tuple(tuple(squares.get((x, y), ()) for x in xs) for y in ys),
            gaps=frozenset(moved[place] for place in moved.keys() - squares.keys()),
            walls=frozenset(
                frozenset(moved[place] for place in wall) for wall in self.walls if wall <= squares.keys()
            ),
        )

    def __repr__(self) -> str:
        return f"<Grid: {self.columns} by {self.rows}>"
