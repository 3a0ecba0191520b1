"""What a position is made of."""

from typing import NamedTuple

from puzzlekit.kit import brief, mix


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


class State(NamedTuple):
    """A position: each seat's board, the luck to come, and in crew the round and those already scored."""

    boards: tuple[Board, ...]
    seed: int
    round: int = 1
    tallies: tuple[Tally, ...] = ()

    def with_board(self, seat: int, board: Board) -> "State":
        return self._replace(boards=(*self.boards[: seat - 1], board, *self.boards[seat:]))


def board_of(state: State, seat: int, error: type[ValueError] = ValueError) -> Board:
    if seat not in range(1, len(state.boards) + 1):
        seats = "only seat 1" if len(state.boards) == 1 else f"seats 1 to {len(state.boards)}"
        raise error(f"There is no seat {brief(seat)}: this game has {seats}.")
    return state.boards[seat - 1]
