"""What both generations offer the lab and the workbench."""

from random import Random
from typing import Any

from puzzlekit.kit import Hint
from puzzlekit.nibbler.bot import hints
from puzzlekit.nibbler.grids.lines import EMPTY, HOLE
from puzzlekit.nibbler.notation.moves import spellings
from puzzlekit.nibbler.picture.layout import centre
from puzzlekit.nibbler.rules.boards import theme_of
from puzzlekit.nibbler.rules.deduction import Deduction, sight_of, verbs_open
from puzzlekit.nibbler.state import State, board_of

from . import positions


class Common(Deduction):
    """Hints, facts and measures."""

    def hint(self, state: State, seat: int = 1, rng: Random | None = None) -> Hint | None:
        """The forced cell that is easiest to explain, or else the best way to learn more."""
        board = board_of(state, seat)
        verbs = verbs_open(self, state, seat)
        if EMPTY not in board.cells or verbs.isdisjoint(("place", "cracker")):
            return None
        may_crack = "cracker" in verbs
        move, told = hints.advise(sight_of(self, state, seat), theme_of(self), board.basket, seat, may_crack)
        spelt = move.spelt(self.players)
        return Hint(spelt, told) if spelt in self.moves(state, seat) else None

    def facts(self, state: State) -> dict[str, Any]:
        return {"boards": [positions.board_facts(board) for board in state.boards]}

    def measures(self, state: State) -> dict[str, float]:
        return {
            "lines": sum(board.harvested for board in state.boards),
            "placed": sum(board.placed for board in state.boards),
            "booches": sum(board.cells.count(HOLE) for board in state.boards),
        }

    def landing(self, state: State, move: str) -> tuple[float, float] | None:
        known = spellings().get(move)
        return centre(known.target) if known and known.target else None

    def board_key(self, state: State, seat: int) -> object:
        board = board_of(state, seat)
        return board.deal, board.clues, board.closed
