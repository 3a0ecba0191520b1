"""What both generations have around their rules: a board for each seat, and words and figures for it."""

from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

from puzzlekit.kit import Hint, Stream, plain, rule

from . import hints, notation
from . import theme as themes
from .clues import basket_for, deal_clues
from .deduction import Deduction, sight_of
from .grids import draw_agreeing
from .layout import CENTRES
from .lines import EMPTY, FRUITS, NO_FRUIT
from .notation import WELL_SPELT, Move, parts_of
from .positions import board_facts
from .state import Board, State
from .theme import stock_theme, theme_of


class Boards(Deduction):
    """Each player has a board of their own, and anyone may move at any time."""

    designer = "Tcarr"
    cooperative = True
    moves_name_their_seat = True
    move_fillers = notation.FILLERS
    #: For the message that refuses what is no move.
    example_moves: ClassVar[str]
    Theme = themes.Theme

    @rule
    def craft(self) -> themes.Theme:
        """The things that are placed, their pictures and the wording. Your own is a `self.Theme(...)`."""
        return stock_theme(str(self.theme))

    def start(self, seed: int) -> State:
        boards = []
        for seat in range(1, self.players + 1):
            solution = draw_agreeing(NO_FRUIT, Stream(seed, "solution", seat, 0))
            clues = deal_clues(self, solution, seed, seat, 0)
            boards.append(Board(NO_FRUIT, solution, clues, self.crackers, basket_for(clues, seat)))
        return State(tuple(boards), seed)

    def to_move(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat, board in enumerate(state.boards, 1) if not board.closed)

    def outcome(self, state: State, seat: int | None = None) -> str | None:
        return None if self.to_move(state) else "finished"

    def score(self, state: State, seat: int | None = None) -> int:
        return sum(board.score for board in state.boards) if seat is None else state.board(seat).score

    # Words

    def who(self, seat: int, verb: str) -> str:
        """The start of a sentence: "You place" or "Seat 2 places"."""
        return f"You {verb}" if self.players == 1 else f"Seat {seat} {verb}s"

    def whose(self, seat: int) -> str:
        return "Your" if self.players == 1 else f"Seat {seat}'s"

    def move_words(self, state: State, seat: int) -> dict[str, Mapping[str, str]]:
        words = notation.slot_words(theme_of(self), state.board(seat).basket)
        return super().move_words(state, seat) | words

    def why_not(self, state: State, move: str) -> str:
        if self.outcome(state):
            return "The game is over."
        parts = parts_of(move) if isinstance(move, str) and WELL_SPELT.fullmatch(move) else None
        if parts and parts.seat <= self.players and parts.spelt(self.players) == move:
            if reason := self.refusal(state.board(parts.seat), parts):
                return reason
            if parts.seat not in self.to_move(state):
                return f"It is not seat {parts.seat}'s turn."
            return super().why_not(state, move)
        # Anyone may type another seat's move, so only a player alone is told which fruit is which.
        craft = theme_of(self)
        fruits = f"A move starts with its seat, as in '2:', and a {craft.fruit} is 1, 2 or 3, as in the tray."
        if self.players == 1:
            named = zip(FRUITS, craft.fruits_in(state.board(1).basket), strict=True)
            fruits = f"This board has {', '.join(f'{number} ({fruit.name})' for number, fruit in named)}."
        return notation.why_unread(move, self.example_moves, fruits)

    def refusal(self, board: Board, move: Move) -> str:
        """Why a board cannot take a well-spelt move, or nothing."""
        raise NotImplementedError

    def hint(self, state: State, seat: int = 1, rng: Random | None = None) -> Hint | None:
        """The forced cell that is easiest to explain, or else the best way to learn more."""
        board, moves = state.board(seat), self.moves(state, seat)
        verbs = {parts_of(move).verb for move in moves}
        if EMPTY not in board.cells or verbs.isdisjoint(("place", "cracker")):
            return None
        sight = sight_of(self, board)
        move, told = hints.advise(sight, theme_of(self), board.basket, seat, "cracker" in verbs)
        return Hint(move.spelt(self.players), told) if move.spelt(self.players) in moves else None

    # For saves, the lab and the workbench

    def facts(self, state: State) -> dict[str, Any]:
        return {"boards": [board_facts(board) for board in state.boards]}

    def setup(self, state: State) -> dict[str, Any]:
        boards = [plain(board._asdict()) | board_facts(board) for board in state.boards]
        return super().setup(state) | {"boards": boards}

    def measures(self, state: State) -> dict[str, float]:
        return {
            "lines": sum(board.harvested for board in state.boards),
            "placed": sum(board.placed for board in state.boards),
            "booches": sum(board.holes for board in state.boards),
        }

    def landing(self, state: State, move: str) -> tuple[float, float] | None:
        return CENTRES.get(parts_of(move).target)

    def board_key(self, state: State, seat: int) -> object:
        board = state.board(seat)
        return board.deal, board.clues, board.closed
