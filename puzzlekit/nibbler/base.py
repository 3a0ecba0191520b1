"""What both generations have around their rules: parameters, a board for each seat, typed moves and aids."""

import re
from collections.abc import Mapping
from random import Random
from typing import Any, ClassVar

from traitlets import Enum, Float, Int

from puzzlekit.kit import MAX_MOVE, Hint, Stream, a, brief, plain, rule

from . import theme as themes
from .board import (
    CELLS,
    COLUMNS,
    EMPTY,
    FRUITS,
    HOLE,
    LINES,
    NO_FRUIT,
    Board,
    Move,
    State,
    parts_of,
    placements,
    read,
    where,
)
from .clues import Clues, basket_for, deal_clues
from .deduction import advise, sight_of
from .grids import draw_agreeing
from .positions import board_facts
from .signs import CENTRES
from .theme import THEMES, WORDS, stock_theme, theme_of

#: The designer's four levels of difficulty. Each supplies the defaults of the parameters that it names.
LEVELS: dict[int, dict[str, Any]] = {
    1: {"gem_chance": 0.0, "booch_removes": "nothing", "crackers": 10, "actions": 10},
    2: {"gem_chance": 0.1, "booch_removes": "one", "crackers": 9, "actions": 9},
    3: {"gem_chance": 0.2, "booch_removes": "all", "crackers": 8, "actions": 8},
    4: {"gem_chance": 0.3, "booch_removes": "all", "crackers": 7, "actions": 7},
}
_WELL_SPELT = re.compile(r"([1-6]: )?(place [A-F][1-6] [1-3]|cracker [A-F][1-6]|(un)?cart [A-F1-6]|lock)")


def _weight(kind: str, default: float) -> Any:
    told = f"How readily the clue {kind!r} is dealt, against the other kinds that are true of a line."
    return Float(default, min=0, max=100, help=told).tag(
        group="Clue weights", label=f"“{kind.capitalize()}” clues"
    )


class Boards(Clues):
    """Each player has a board of their own, and anyone may move at any time."""

    designer = "Tcarr"
    cooperative = True
    moves_name_their_seat = True
    move_fillers = WORDS["typed"]["fillers"]
    move_patterns = WORDS["typed"]["placing"]
    # The greedy bot tries every fruit on every cell, and takes ten times as long.
    quick_bot = "expert"
    #: For the message that refuses what is no move.
    example_moves: ClassVar[str]
    Theme = themes.Theme

    level = Int(1, min=1, max=len(LEVELS), help="Difficulty: sets the next four.").tag(level=True)
    gem_chance = Float(0.0, min=0, max=1, help="The chance of a new gem, for each line just filled.")
    crackers = Int(10, min=0, max=99, help="Crackers that each player has for the whole game.")
    actions = Int(10, min=1, max=36, help="Placements that a board takes under one solution.").tag(
        label="Actions per deal"
    )
    booch_removes = Enum(
        ["nothing", "one", "all"], "nothing", help="How many of a board's fruits and gems a booch removes."
    ).tag(label="A wrong fruit removes")
    players = Int(1, min=1, max=6, help="Seats, each with its own board.").tag(level=True)
    theme = Enum(list(THEMES), "foraging", help="The craft: its pictures and words.").tag(display=True)

    mirror_weight = _weight("mirror", 14)
    repeat_weight = _weight("repeat", 80)
    pairs_weight = _weight("pairs", 80)
    lonely_weight = _weight("lonely", 4)
    apart_weight = _weight("apart", 3)
    before_weight = _weight("before", 18)
    next_weight = _weight("next", 9)
    never_weight = _weight("never", 2)
    between_weight = _weight("between", 1)

    def level_defaults(self) -> Mapping[str, Any]:
        return LEVELS[self.level]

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

    def named_squares(self, state: State, seat: int = 1) -> Mapping[str, tuple[str, tuple[float, float]]]:
        return {cell: (cell, CENTRES[cell]) for cell in CELLS}

    # Which moves there are

    def moves(self, state: State, seat: int | None = None) -> list[str]:
        seats = [each for each in self.to_move(state) if seat in (None, each)]
        return [move for each in seats for move in self.board_moves(state.board(each), each)]

    def board_moves(self, board: Board, seat: int) -> list[str]:
        """Each fruit, and a cracker, on each empty cell."""
        if self.tool_refusal(board, "place"):
            return []
        spelt, tools = placements(seat, self.players), 3 if self.tool_refusal(board, "cracker") else 4
        return [move for cell in where(board.cells, EMPTY) for move in spelt[cell][:tools]]

    def tool_refusal(self, board: Board, verb: str) -> str:
        """Why a board can take no "place" or no "cracker" on any cell, or nothing."""
        return f"No {theme_of(self).cracker}s are left." if verb == "cracker" and not board.crackers else ""

    def refusal(self, board: Board, move: Move) -> str:
        theme, held = theme_of(self), board.at(move.target)
        if held == EMPTY:
            return self.tool_refusal(board, move.verb)
        # Any seat may ask about any other's move, and which fruit is which is for its owner to tell.
        what = a(theme.fruit) if held in FRUITS and self.players > 1 else theme.called(held, board.basket)
        return f"{move.target} {'is' if held == HOLE else 'already has'} {what}."

    # Words

    def who(self, seat: int, verb: str) -> str:
        """The start of a sentence: "You place" or "Seat 2 places"."""
        return f"You {verb}" if self.players == 1 else f"Seat {seat} {verb}s"

    def whose(self, seat: int) -> str:
        return "Your" if self.players == 1 else f"Seat {seat}'s"

    def move_words(self, state: State, seat: int) -> dict[str, Mapping[str, str]]:
        theme = theme_of(self)
        fruits = zip(FRUITS, theme.fruits_in(state.board(seat).basket), strict=True)
        return super().move_words(state, seat) | {
            "cell": {word: cell for cell in CELLS for word in (cell, cell[::-1])},
            "line": {line: line for line in LINES} | {f"col{column}": column for column in COLUMNS},
            "fruit": {
                word: number
                for number, fruit in fruits
                for word in (number, f"{theme.fruit} {number}", fruit.name, fruit.plural, fruit.initial)
            },
            "cracker": dict.fromkeys(["cracker", theme.cracker, "hint", "h"], ""),
            "cart": dict.fromkeys(["cart", theme.cart], ""),
            "remove": dict.fromkeys(["uncart", "remove", "take"], ""),
        }

    def why_not(self, state: State, move: str) -> str:
        if self.outcome(state):
            return "The game is over."
        parts = parts_of(move) if isinstance(move, str) and _WELL_SPELT.fullmatch(move) else None
        if parts and parts.seat <= self.players and parts.spelt(self.players) == move:
            if reason := self.refusal(state.board(parts.seat), parts):
                return reason
            if parts.seat not in self.to_move(state):
                return f"It is not seat {parts.seat}'s turn."
            return super().why_not(state, move)
        for row, column in re.findall(r"\b([A-OQ-Z])(\d)\b", str(move)[:MAX_MOVE].upper()):
            if row + column not in CELLS:
                return f"There is no cell {row}{column}. Rows are A to F, and columns 1 to 6."
        # Anyone may type another seat's move, so only a player alone is told which fruit is which.
        fruits = theme_of(self).say("which_fruit")
        if self.players == 1:
            named = zip(FRUITS, theme_of(self).fruits_in(state.board(1).basket), strict=True)
            fruits = f"This board has {', '.join(f'{number} ({fruit.name})' for number, fruit in named)}."
        return f"{brief(move)} is not a move. Moves look like {self.example_moves}. {fruits}"

    def hint(self, state: State, seat: int = 1, rng: Random | None = None) -> Hint | None:
        """The forced cell that is easiest to explain, or else the best way to learn more."""
        board, moves = state.board(seat), self.moves(state, seat)
        verbs = {parts_of(move).verb for move in moves}
        if EMPTY not in board.cells or verbs.isdisjoint(("place", "cracker")):
            return None
        sight = sight_of(self, board)
        move, told = advise(sight, theme_of(self), board.basket, seat, "cracker" in verbs)
        return Hint(move.spelt(self.players), told) if move.spelt(self.players) in moves else None

    # What a seat can work out. Each of these reads only what the seat sees.

    def chances(self, state: State, seat: int = 1) -> dict[str, list[float]]:
        """Each cell's exact chance of each fruit, over the grids that fit the seat's clues and fruit."""
        grids = sight_of(self, state.board(seat)).grids
        return {cell: [n / grids.count for n in tally] for cell, tally in grids.tallies.items()}

    def solutions_left(self, state: State, seat: int = 1) -> int:
        """How many grids fit the seat's clues and fruit."""
        return sight_of(self, state.board(seat)).grids.count

    def crackers_needed(self, state: State, seat: int = 1) -> dict[str, int]:
        """For each line with no hole, the fewest crackers on it that are sure to settle the rest of it."""
        sight = sight_of(self, state.board(seat))
        return {line: sight.crackers_for(line)[0] for line in LINES if HOLE not in read(sight.cells, line)}

    def wrong_notes(self, state: State, pencilled: Mapping[str, bool], seat: int = 1) -> list[str]:
        """The notes that no fitting grid bears out. `{"B3 1": True, "B4 2": False}`: B3 is 1, B4 is not 2."""
        chances, wrong = self.chances(state, seat), []
        for note, is_there in pencilled.items():
            named = re.fullmatch(r"\s*([A-F][1-6])\W*([1-3])\s*", str(note).upper())
            if not named or is_there not in (True, False):
                raise ValueError(f"A note looks like 'B3 1': True, not {brief(note)}: {brief(is_there)}.")
            if chances[named[1]][FRUITS.index(named[2])] == (0 if is_there else 1):
                wrong.append(note)
        return wrong

    def redraw(self, state: State, seat: int, rng: Random) -> State:
        """The seat's solution is drawn from those that fit. Of a teammate's board only its shape is kept."""
        state = state.changed(seat, solution=sight_of(self, state.board(seat)).grids.draw(rng))
        seed = rng.getrandbits(48)
        for mate, board in state.mates(seat).items():
            solution = draw_agreeing(NO_FRUIT, Stream(seed, "imagined", mate))
            pairs = zip(board.cells, solution, strict=True)
            cells = "".join(fruit if held in FRUITS else held for held, fruit in pairs)
            clues = deal_clues(self, solution, seed, mate, board.deal)
            state = state.changed(
                mate, cells=cells, solution=solution, clues=clues, basket=basket_for(clues, mate)
            )
        return state._replace(seed=seed)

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
