"""A room, and the marks that its picture is drawn with."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from puzzlekit.kit import Grid, Legend

from .state import LINES, MAX_COLUMNS, MAX_ROWS, Giant, Square, square_at

_TAKEN = '.#g@[]():= \t,;|"'


class Room(NamedTuple):
    columns: int
    rows: int
    player: Square
    giants: tuple[Giant, ...]
    goals: frozenset[Square]
    walls: frozenset[Square]

    def squares(self) -> list[Square]:
        """Every square, in reading order."""
        return [square_at(c, r) for r in range(self.rows, 0, -1) for c in range(1, self.columns + 1)]

    def holds(self, square: Square) -> bool:
        return square.column <= self.columns and square.row <= self.rows


def thing(kind: str, stance: str) -> str:
    """A giant's name in the legend."""
    return f"{stance} {kind.replace(' ', '_')}"


@lru_cache(maxsize=32)
def legend_for(kinds: Mapping[str, str]) -> Legend:
    """`kinds` gives each kind of giant its two marks: in the straight stance, then in the diagonal one."""
    pieces = {"@": "player"}
    for kind, marks in kinds.items():
        if not isinstance(marks, str) or len(marks) != 2:
            raise ValueError(f"kinds[{kind!r}] must be two marks, straight then diagonal, such as 'cd'.")
        for mark, stance in zip(marks.lower(), LINES, strict=True):
            if mark in pieces or mark in _TAKEN or mark.isdigit():
                raise ValueError(f"kinds[{kind!r}]: the mark {mark!r} already means something else.")
            pieces[mark] = thing(kind, stance)
    on_goals = {f"[{mark}]": f"{piece} on goal" for mark, piece in pieces.items()}
    return Legend(
        {".": "floor", "#": "wall", "G": "goal", **pieces, **on_goals, "[.]": "goal", "[G]": "goal"},
        one="player",
        some="goal",
        spaced=True,
        largest=(MAX_COLUMNS, MAX_ROWS),
    )


def room_in(grid: Grid, kinds: Mapping[str, str]) -> Room:
    giants = {thing(kind, stance): (stance, kind) for kind in kinds for stance in LINES}
    squares = {place: square_at(place[0] + 1, grid.rows - place[1]) for place in grid.squares}
    tops = ((squares[place], cell[0]) for place, cell in grid.squares.items() if cell)
    return Room(
        grid.columns,
        grid.rows,
        squares[grid.one("player")],
        tuple(Giant(square, *giants[top]) for square, top in tops if top in giants),
        frozenset(squares[place] for place in grid["goal"]),
        frozenset(squares[place] for place in grid["wall"]),
    )


def redrawn(grid: Grid, room: Room) -> Grid:
    """The grid with another room of its size in it. It keeps its settings, and loses its title."""
    pieces = dict.fromkeys(room.walls, ("wall",)) | {room.player: ("player",)}
    pieces |= {giant.square: (thing(giant.kind, giant.stance),) for giant in room.giants}
    cells = (pieces.get(square, ()) + ("goal",) * (square in room.goals) for square in room.squares())
    return replace(grid.painted(dict(zip(grid.squares, cells, strict=True))), title="")
