"""The words of the game: cells and lines, a board, a position and a move.

A grid is 36 characters, row A first. A cell's name spells its two lines, so `for line in "B3"` gives row B
and then column 3.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from puzzlekit.kit import brief, mix

SIZE = 6
FRUITS = "123"
EMPTY, GEM, HOLE = ".", "*", "#"
#: What fills a cell.
PIECES = FRUITS + GEM

ROWS, COLUMNS = "ABCDEF", "123456"
CELLS = tuple(row + column for row in ROWS for column in COLUMNS)
INDEX = {cell: index for index, cell in enumerate(CELLS)}
NO_FRUIT = EMPTY * len(CELLS)
#: Each line's cells, rows first. Clues are kept in this order.
LINES = {line: tuple(cell for cell in CELLS if line in cell) for line in ROWS + COLUMNS}
#: The row below each row, and the column to the right of each column. The last of each has none.
NEXT_LINE = dict([*pairwise(ROWS), *pairwise(COLUMNS)])
_SLICES = {row: slice(SIZE * i, SIZE * (i + 1)) for i, row in enumerate(ROWS)}
_SLICES |= {column: slice(i, None, SIZE) for i, column in enumerate(COLUMNS)}


def read(grid: str, line: str) -> str:
    """One line of a grid, from the top or left."""
    return grid[_SLICES[line]]


def where(grid: str, wanted: str) -> list[str]:
    """The cells that hold any of the `wanted` characters."""
    return [cell for cell, held in zip(CELLS, grid, strict=True) if held in wanted]


def put(grid: str, cells: Iterable[str], held: str) -> str:
    changed = list(grid)
    for cell in cells:
        changed[INDEX[cell]] = held
    return "".join(changed)


def cells_of(lines: Iterable[str]) -> list[str]:
    return sorted({cell for line in lines for cell in LINES[line]})


def is_full(grid: str, line: str) -> bool:
    held = read(grid, line)
    return EMPTY not in held and HOLE not in held


def is_open(grid: str, line: str) -> bool:
    """Whether the line is not full, and could be."""
    held = read(grid, line)
    return EMPTY in held and HOLE not in held


def title(line: str) -> str:
    return f"row {line}" if line in ROWS else f"column {line}"


def heading(line: str) -> str:
    """The title, to start a sentence."""
    return f"Row {line}" if line in ROWS else f"Column {line}"


class Board(NamedTuple):
    """One player's board. Only `solution` is hidden."""

    #: 36 characters each, row A first.
    cells: str
    solution: str
    #: Rows, then columns.
    clues: tuple[str, ...]
    crackers: int
    #: Picks which three of the theme's fruits picture 1, 2 and 3.
    basket: int
    score: int = 0
    #: How many solutions came before this one.
    deal: int = 0
    #: Actions, and the crackers among them, since this solution was drawn.
    used: int = 0
    nibbled: int = 0
    #: The board takes no moves: it has ended, or in crew it is locked.
    closed: bool = False
    streak: int = 0
    #: Teammates' finished lines that the next move may answer, as (seat, line).
    marks: tuple[tuple[int, str], ...] = ()
    carts: tuple[str, ...] = ()
    #: Totals for the whole game.
    placed: int = 0
    harvested: int = 0
    best_streak: int = 0

    def at(self, cell: str) -> str:
        """What a cell such as "B3" holds: a fruit from "1" to "3", "*" a gem, "#" a hole, or "." nothing."""
        return self.cells[INDEX[cell]]

    def answer(self, cell: str) -> str:
        """The fruit that belongs on a cell."""
        return self.solution[INDEX[cell]]

    def gaps(self, line: str) -> list[str]:
        """A line's empty cells."""
        return [cell for cell in LINES[line] if self.at(cell) == EMPTY]

    @property
    def holes(self) -> int:
        return self.cells.count(HOLE)

    @property
    def spoilt(self) -> bool:
        """Whether every line has a hole."""
        return self.holes >= SIZE and all(HOLE in read(self.cells, line) for line in LINES)

    @property
    def stamp(self) -> str:
        """Names this deal by what is in sight, so that notes made for another can be told from its own."""
        return f"{mix(self.deal, *self.clues) >> 40:x}"


class Pay(NamedTuple):
    """What one player earned in a round of crew."""

    #: The carts that they filled single-handed, and the points for them and for their gems.
    lines: tuple[str, ...]
    ladder: int
    gems: int
    #: Their fruits and gems in the filled lines that they carted, and their share of the team's points.
    pieces: int
    share: int

    @property
    def total(self) -> int:
        return self.ladder + self.gems + self.share


class Tally(NamedTuple):
    """A round of crew, scored: the team's filled lines and points, and each seat's pay."""

    filled: tuple[str, ...]
    ladder: int
    gems: int
    piggyback: int
    pay: tuple[Pay, ...]

    @property
    def total(self) -> int:
        return self.ladder + self.gems + self.piggyback


def rung(lines: tuple[str, ...]) -> str:
    """What the ladder calls this many lines."""
    names = ("Nothing", "Full cart", "Double", "Triple", "Bingo", "Vegas")
    return names[len(lines)] if len(lines) < len(names) else f"Vegas and {len(lines) - len(names) + 1} more"


class State(NamedTuple):
    """A position: each seat's board, the luck to come, and in crew the round and those already scored."""

    boards: tuple[Board, ...]
    seed: int
    round: int = 1
    tallies: tuple[Tally, ...] = ()

    @property
    def rounds_scored(self) -> int:
        """Only after the last round do all the boards stay locked."""
        return self.round if all(board.closed for board in self.boards) else self.round - 1

    def board(self, seat: int) -> Board:
        if seat not in range(1, len(self.boards) + 1):
            seats = "only seat 1" if len(self.boards) == 1 else f"seats 1 to {len(self.boards)}"
            raise ValueError(f"There is no seat {brief(seat)}: this game has {seats}.")
        return self.boards[seat - 1]

    def mates(self, seat: int) -> dict[int, Board]:
        """The other seats' boards."""
        return {mate: board for mate, board in enumerate(self.boards, 1) if mate != seat}

    def with_board(self, seat: int, board: Board) -> "State":
        return self._replace(boards=(*self.boards[: seat - 1], board, *self.boards[seat:]))

    def changed(self, seat: int, **fields: Any) -> "State":
        """The position with these fields of one seat's board replaced."""
        return self.with_board(seat, self.board(seat)._replace(**fields))

    def adding(self, seat: int, **amounts: float) -> "State":
        """The position with these amounts added to one seat's counts, as in `adding(1, score=5)`."""
        board = self.board(seat)
        return self.changed(seat, **{name: getattr(board, name) + more for name, more in amounts.items()})


class Move(NamedTuple):
    """The parts of a move such as "2: place B3 1". A player alone leaves out the seat."""

    seat: int
    verb: str
    #: A cell, a line, or nothing.
    target: str = ""
    fruit: str = ""

    def spelt(self, players: int) -> str:
        words = " ".join(filter(None, [self.verb, self.target, self.fruit]))
        return f"{self.seat}: {words}" if players > 1 else words


@lru_cache(maxsize=2048)
def parts_of(move: str) -> Move:
    seat, _, words = move.partition(": ")
    return Move(int(seat), *words.split(" ", 2)) if seat.isdecimal() else Move(1, *move.split(" ", 2))


@cache
def placements(seat: int, players: int) -> dict[str, tuple[str, ...]]:
    """For each cell, the three fruits' moves and then the cracker's."""
    tools = [*(("place", fruit) for fruit in FRUITS), ("cracker", "")]
    return {cell: tuple(Move(seat, verb, cell, f).spelt(players) for verb, f in tools) for cell in CELLS}
