"""What a position is made of."""

from typing import Any, NamedTuple

from puzzlekit.kit import brief, mix

from .lines import EMPTY, HOLE, INDEX, LINES, SIZE, read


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
