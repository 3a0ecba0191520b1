"""Small changes to a room, for `generate` to search through."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random

from puzzlekit.kit import DIRECTIONS, Grid, Place, step

from .pieces import LINES
from .room import Parameters, thing

_ATTEMPTS = 40
#: Past this share of walls a room is a maze, and its length owes nothing to the giants.
_MOST_WALLS = 0.12

_Strokes = Mapping[Place, tuple[str, ...]]


def neighbour(game: Parameters, rng: Random) -> Grid:
    """A room one change away that is still worth solving. Its size, giants and rules are kept."""
    grid = game.level_grid
    giants, walls = len(_giants(grid)), len(grid["wall"])
    changes: dict[Callable[[Grid, Random], _Strokes], int] = {
        _move_giant: 8 if giants else 0,
        _turn_giant: 2 if giants else 0,
        _add_giant: 4 if giants < 2 else 0,
        _add_wall: 4 if walls < _MOST_WALLS * len(grid.squares) else 0,
        _remove_wall: 2 if walls else 0,
        _move_goal: 1,
        _move_player: 1,
    }
    least = max(1, min(3, _steps_to_goal(grid)))
    for change in rng.choices(list(changes), list(changes.values()), k=_ATTEMPTS):
        strokes = change(grid, rng)
        if strokes and _steps_to_goal(varied := grid.painted(strokes)) >= least:
            return replace(varied, title="")
    return grid


def _move_giant(grid: Grid, rng: Random) -> _Strokes:
    giant, lairs = rng.choice(_giants(grid)), _lairs(grid)
    near = [place for place in lairs if _apart(place, giant) <= 2]
    return _carried(grid, giant, rng.choice(near + near + lairs)) if lairs else {}


def _turn_giant(grid: Grid, rng: Random) -> _Strokes:
    place = rng.choice(_giants(grid))
    giant, *under = grid.squares[place]
    stance, kind = giant.split()
    return {place: (thing(kind, "straight" if stance == "diagonal" else "diagonal"), *under)}


def _add_giant(grid: Grid, rng: Random) -> _Strokes:
    lairs = _lairs(grid)
    return {rng.choice(lairs): (thing("giant", rng.choice(list(LINES))),)} if lairs else {}


def _add_wall(grid: Grid, rng: Random) -> _Strokes:
    empty = _near_the_way(grid, _empty(grid), slack=rng.choice((0, 1, 2)))
    return {rng.choice(empty): ("wall",)} if empty else {}


def _remove_wall(grid: Grid, rng: Random) -> _Strokes:
    return {rng.choice(list(grid["wall"])): ()}


def _move_goal(grid: Grid, rng: Random) -> _Strokes:
    way, old = rng.choice(list(DIRECTIONS)), grid["goal"]
    new = {step(goal, way) for goal in old}
    if not new <= old.union(_empty(grid)):
        return {}
    return {place: grid.squares[place][:-1] for place in old - new} | dict.fromkeys(new - old, ("goal",))


def _move_player(grid: Grid, rng: Random) -> _Strokes:
    player, giants = grid.one("player"), _giants(grid)
    near = [place for place in _empty(grid) if _apart(place, player) <= 2]
    clear = [place for place in near if all(_apart(place, giant) > 1 for giant in giants)]
    return _carried(grid, player, rng.choice(clear)) if clear else {}


def _carried(grid: Grid, origin: Place, to: Place) -> _Strokes:
    return {origin: grid.squares[origin][1:], to: grid.squares[origin][:1]}


def _giants(grid: Grid) -> list[Place]:
    return [place for place, cell in grid.squares.items() if cell and cell[0].partition(" ")[0] in LINES]


def _empty(grid: Grid) -> list[Place]:
    return [place for place, cell in grid.squares.items() if not cell]


def _lairs(grid: Grid) -> list[Place]:
    """Where a giant may fairly start: off the edge, and not on top of the player."""
    inner = [(x, y) for x, y in _empty(grid) if 0 < x < grid.columns - 1 and 0 < y < grid.rows - 1]
    return _near_the_way(grid, [place for place in inner if _apart(place, grid.one("player")) > 1], slack=2)


def _near_the_way(grid: Grid, places: list[Place], slack: int) -> list[Place]:
    """Those on a walk to the goal that is little longer than need be. Elsewhere a piece seldom matters."""
    player = grid.one("player")

    def walk_by(place: Place) -> int:
        return _apart(player, place) + min(_apart(place, goal) for goal in grid["goal"])

    return [place for place in places if walk_by(place) <= walk_by(player) + slack] or places


def _apart(a: Place, b: Place) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _steps_to_goal(grid: Grid) -> int:
    """The fewest steps round the walls, or 0 if there is no way."""
    steps = grid.without("wall").distances([grid.one("player")], DIRECTIONS)
    return min((steps[goal] for goal in grid["goal"] if steps.get(goal)), default=0)
