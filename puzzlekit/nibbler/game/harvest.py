"""Nibbler's first generation, as the lab and the workbench meet it."""

from collections.abc import Mapping, Sequence
from typing import Any

import puzzlekit.kit as kit
from puzzlekit.kit import Bot, Event, ParameterError, Scene, Ui, check_fact_names
from puzzlekit.nibbler.bot import harvest as bot
from puzzlekit.nibbler.grids.lines import HOLE, LINES, heading, is_full
from puzzlekit.nibbler.narration import who
from puzzlekit.nibbler.parameters import ClueWeights
from puzzlekit.nibbler.picture.harvest import harvest_scene
from puzzlekit.nibbler.rules.harvest import HarvestRules, is_spoilt
from puzzlekit.nibbler.state import Board, State, board_of

from . import positions
from .common import Common


class Nibbler(ClueWeights, HarvestRules, Common):
    """Deduce where the fruit goes, and harvest full lines before the crackers run out."""

    title = "Nibbler"
    presets = {"pair": {"players": 2, "level": 2}, "tailoring": {"theme": "tailoring"}}

    def position(self, seed: int | None = None, **facts: Any) -> State:
        """Each of `boards` is a dict of facts. A solution or clues that are left out are drawn to fit."""
        check_fact_names(self, facts, ["boards"])
        return positions.position_of(self, seed, facts, _checked)

    def setup(self, state: State) -> dict[str, Any]:
        return positions.setup_of(self, state)

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return harvest_scene(self, state, seat, ui or {}, events)

    def bots(self) -> Mapping[str, Bot]:
        return {"expert": bot.expert, "careful": bot.careful}

    def evaluate(self, state: State, seat: int) -> float:
        """The score, and for each cracker the line that its reset could follow."""
        return self.score(state) + self.line_points * sum(board.crackers for board in state.boards)

    def measures(self, state: State) -> dict[str, float]:
        return super().measures(state) | {
            "resets": sum(board.deal for board in state.boards),
            "best_streak": max(board.best_streak for board in state.boards),
        }

    def ending(self, state: State) -> str:
        if not self.outcome(state) or not all(board.closed for board in state.boards):
            return super().ending(state)
        return "a hole in every line" if all(map(is_spoilt, state.boards)) else "out of crackers"

    def summary(self, state: State, seat: int) -> Sequence[str]:
        return [
            f"{who(self, each, 'score')} {self.score(state, each):,}: "
            f"{kit.count(board.harvested, 'line')}, a best streak of {board.best_streak}, "
            f"{kit.count(board.cells.count(HOLE), 'hole')}."
            for each, board in enumerate(state.boards, 1)
        ]

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        board = board_of(state, seat)
        return {"Score": self.score(state, seat), "Lines": board.harvested, "Streak": board.best_streak}


def _checked(game: Nibbler, board: Board) -> Board:
    for line in LINES:
        if is_full(board.cells, line):
            raise ParameterError(f"{heading(line)} is full, so it would have been harvested.")
    if board.carts:
        raise ParameterError("Only NibblerCrew has carts.")
    return board._replace(closed=board.closed or is_spoilt(board))
