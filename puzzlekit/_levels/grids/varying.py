"""Small changes to a grid, for a search for levels to go through."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from random import Random

from puzzlekit._core.frozen import FrozenDict
from puzzlekit._core.squares import Squares, step

from .grid import Cell, Grid, Place
from .legend import Legend

_ATTEMPTS = 40
_FAVOUR = 0.6
_WALL = "wall"


def _open(grid: Grid) -> Squares:
    return grid.without(_WALL) if _WALL in grid.things else Squares(grid.squares)


def inside(grid: Grid) -> Squares:
    """The squares that can be walked to from anything that is not a wall."""
    return Squares(_open(grid).distances((at for at in _open(grid) if grid.squares[at]), grid.ways.values()))


def loose_things(grid: Grid) -> list[tuple[Place, str]]:
    """Each thing with its square, but for the walls that keep the outside out of an enclosed level."""
    ways = grid.ways.values()
    rim = Squares(
        place for place in grid.squares if any(step(place, way) not in grid.squares for way in ways)
    )
    outside = Squares(_open(grid).distances(rim, ways))
    is_open = any(grid.squares[place] for place in outside)
    return [
        (place, thing)
        for place, cell in grid.squares.items()
        for thing in cell
        if thing != _WALL or is_open or not (place in rim or outside.neighbours(place, ways))
    ]


def taken_out(grid: Grid, legend: Legend, thing: str, places: Iterable[Place]) -> Grid:
    return grid.painted({place: legend.removing(thing, grid.squares[place]) for place in places})


def stocked(grid: Grid, legend: Legend, rng: Random, amounts: Mapping[str, range]) -> Grid:
    """The grid with things put on bare floor or taken off, until it has one of the amounts of each."""
    for thing, amount in amounts.items():
        if len(grid[thing]) not in amount:
            loose = [place for place, each in loose_things(grid) if each == thing]
            bare = [place for place in inside(grid) if not grid.squares[place]]
            more = rng.choice(amount) - len(grid[thing])
            grid = taken_out(grid, legend, thing, rng.sample(loose, min(max(-more, 0), len(loose))))
            added = rng.sample(bare, min(max(more, 0), len(bare)))
            grid = grid.painted(dict.fromkeys(added, legend.adding(thing, ()) or ()))
    return grid


def neighbour(
    grid: Grid,
    legend: Legend,
    rng: Random,
    amounts: Mapping[str, range] = FrozenDict(),
    near: Iterable[Place] = (),
) -> Grid:
    """The grid with one thing moved, added or taken away.

    Only walls, and the things that `amounts` gives a choice of, come and go. Squares `near` are favoured.
    """
    loose, floor = loose_things(grid), inside(grid)
    squares, favoured = list(floor), [place for place in near if place in floor]
    pieces = [(place, thing) for place, thing in loose if thing != _WALL or _WALL in amounts]
    free = {_WALL: range(len(grid.squares))} if _WALL in legend.things else {}
    free = {thing: amount for thing, amount in {**free, **amounts}.items() if len(amount) > 1}
    for _ in range(_ATTEMPTS if pieces else 0):
        strokes: dict[Place, Cell] = {}
        place, chance = rng.choice(favoured if favoured and rng.random() < _FAVOUR else squares), rng.random()
        if legend.edges and rng.random() < 0.6 and (beside := floor.neighbours(place)):
            return replace(grid, walls=grid.walls ^ {frozenset((place, rng.choice(beside)))}, title="")
        if chance < 0.2 + 0.15 * len(free) and free:
            thing = rng.choice(list(free))
            own = [each for each, kind in loose if kind == thing]
            if rng.random() < 0.45 and own and len(grid[thing]) - 1 in free[thing]:
                strokes = {(gone := rng.choice(own)): legend.removing(thing, grid.squares[gone])}
            elif not grid.squares[place] and len(grid[thing]) + 1 in free[thing]:
                strokes = {place: cell} if (cell := legend.adding(thing, ())) else {}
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
