"""Small changes to a grid, for `generate` to search through."""

from dataclasses import replace
from random import Random

from puzzlekit._core.squares import STRAIGHT, Squares

from .grid import Cell, Grid, Place
from .legend import Legend

_ATTEMPTS = 40
_WALL = "wall"


def neighbour(grid: Grid, legend: Legend, rng: Random) -> Grid:
    """The grid with one thing moved, or one wall built or pulled down. No other thing's count changes."""
    walls = grid[_WALL] if _WALL in legend.things else Squares()
    open_squares = Squares(grid.squares) - walls
    pieces = [(place, thing) for place, cell in grid.squares.items() for thing in cell if thing != _WALL]
    inside = Squares(open_squares.distances(place for place, _ in pieces))
    # In a level that walls enclose, a wall stays if it is all that keeps the outside out.
    is_open = any(x in (0, grid.columns - 1) or y in (0, grid.rows - 1) for x, y in inside)
    within = inside | walls
    thin = [wall for wall in sorted(walls) if is_open or len(within.neighbours(wall)) == len(STRAIGHT)]
    squares = sorted(inside)
    for _ in range(_ATTEMPTS if pieces else 0):
        strokes: dict[Place, Cell] = {}
        place, chance = rng.choice(squares), rng.random()
        if chance < 0.15 and thin:
            strokes = {rng.choice(thin): ()}
        elif chance < 0.35 and legend.mark((_WALL,)) and not grid.squares[place]:
            strokes = {place: (_WALL,)}
        else:
            strokes = _moved(grid, legend, *rng.choice(pieces), place)
        if strokes:
            return replace(grid.painted(strokes), title="")
    return grid


def _moved(grid: Grid, legend: Legend, start: Place, thing: str, end: Place) -> dict[Place, Cell]:
    left, arrived = legend.removing(thing, grid.squares[start]), legend.adding(thing, grid.squares[end])
    keeps_all = (
        arrived and len(arrived) > len(grid.squares[end]) and len(left) + 1 == len(grid.squares[start])
    )
    return {start: left, end: arrived} if arrived and keeps_all else {}
