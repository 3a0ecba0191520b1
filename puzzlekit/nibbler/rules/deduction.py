"""What a seat knows, and what it can work out."""

from collections.abc import Mapping
from random import Random

from puzzlekit.kit import Stream
from puzzlekit.nibbler.grids.fitting import draw_agreeing
from puzzlekit.nibbler.grids.lines import CELLS, EMPTY, FRUITS, GEM, LINES
from puzzlekit.nibbler.grids.sight import Sight
from puzzlekit.nibbler.notation import notes
from puzzlekit.nibbler.notation.moves import spellings
from puzzlekit.nibbler.state import Board, State, board_of

from .boards import Boards, basket_for
from .clues import clues_of, deal_clues

_AS_GEMS = str.maketrans(FRUITS, GEM * len(FRUITS))


class Deduction(Boards):
    """Each of these reads only what the seat sees."""

    def chances(self, state: State, seat: int = 1) -> dict[str, list[float]]:
        """Each cell's exact chance of each fruit, over the grids that fit the seat's clues and fruit."""
        grids = sight_of(self, state, seat).grids
        return {
            name: [n / grids.count for n in tally] for name, tally in zip(CELLS, grids.tallies, strict=True)
        }

    def solutions_left(self, state: State, seat: int = 1) -> int:
        """How many grids fit the seat's clues and fruit."""
        return sight_of(self, state, seat).grids.count

    def crackers_needed(self, state: State, seat: int = 1) -> dict[str, int]:
        """For each line with no hole, the fewest crackers on it that are sure to settle the rest of it."""
        sight = sight_of(self, state, seat)
        return {line: sight.crackers_for(line)[0] for line in sight.fillable()}

    def wrong_notes(self, state: State, pencilled: Mapping[str, bool], seat: int = 1) -> list[str]:
        """The notes that no fitting grid bears out. `{"B3 1": True, "B4 2": False}`: B3 is 1, B4 is not 2."""
        return notes.wrong(sight_of(self, state, seat), pencilled)

    def redraw(self, state: State, seat: int, rng: Random) -> State:
        """The seat's solution is drawn from those that fit. Of a teammate's board only its shape is kept."""
        own, seed = sight_of(self, state, seat).grids.draw(rng), rng.getrandbits(48)
        boards = tuple(
            board._replace(solution=own) if each == seat else _imagined(self, board, seed, each)
            for each, board in enumerate(state.boards, 1)
        )
        return state._replace(boards=boards, seed=seed)


def _imagined(game: Boards, board: Board, seed: int, seat: int) -> Board:
    solution = draw_agreeing(EMPTY * len(CELLS), Stream(seed, "imagined", seat))
    cells = "".join(new if held in FRUITS else held for held, new in zip(board.cells, solution, strict=True))
    clues = deal_clues(game, solution, seed, seat, board.deal)
    return board._replace(cells=cells, solution=solution, clues=clues, basket=basket_for(clues, seat))


def sight_of(game: Boards, state: State, seat: int) -> Sight:
    """If a designer's `apply` has left fruit that no grid allows, the clues alone are believed."""
    board, known = board_of(state, seat), clues_of(game)
    sight = Sight(board.cells, {line: known[clue] for line, clue in zip(LINES, board.clues, strict=True)})
    return sight if sight.grids.count else Sight(board.cells.translate(_AS_GEMS), sight.clues)


def verbs_open(game: Boards, state: State, seat: int) -> set[str]:
    """The kinds of move that `moves` lists for a seat."""
    known = spellings()
    return {known[move].verb for move in game.moves(state, seat) if move in known}
