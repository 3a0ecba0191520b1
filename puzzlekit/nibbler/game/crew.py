"""Nibbler's second generation, as the lab and the workbench meet it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import puzzlekit.kit as kit
from puzzlekit.kit import Bot, Event, Hint, Note, ParameterError, Scene, Ui, check_fact_names, plain
from puzzlekit.nibbler.bot import crew as crew_bot
from puzzlekit.nibbler.grids.lines import EMPTY, HOLE, LINES, SIZE, read, title
from puzzlekit.nibbler.narration import who
from puzzlekit.nibbler.parameters import ClueWeights
from puzzlekit.nibbler.picture.crew import crew_scene
from puzzlekit.nibbler.rules.crew import CrewRules, cartable, placing_refused, rounds_scored, tally_of
from puzzlekit.nibbler.state import Board, State, board_of

from . import positions
from .common import Common


class NibblerCrew(ClueWeights, CrewRules, Common):
    """Deduce where the fruit goes, and cover lines together before the crew locks."""

    title = "Nibbler Crew"
    presets = {"storyboard": {"players": 3, "level": 2, "crackers": 6}}

    def facts(self, state: State) -> dict[str, Any]:
        return super().facts(state) | {"round": state.round}

    def position(self, seed: int | None = None, **facts: Any) -> State:
        """Each of `boards` is a dict of facts. A solution or clues that are left out are drawn to fit."""
        check_fact_names(self, facts, ["boards", "round", "tallies"])
        number = positions.whole(facts.pop("round", 1), "round", 1, self.rounds)
        tallies = positions.read_tallies(facts.pop("tallies", ()), self.players)
        return positions.position_of(self, seed, facts, _checked)._replace(round=number, tallies=tallies)

    def setup(self, state: State) -> dict[str, Any]:
        return positions.setup_of(self, state) | {"tallies": plain(state.tallies)}

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return crew_scene(self, state, seat, ui or {}, events)

    def bots(self) -> Mapping[str, Bot]:
        return {"expert": crew_bot.expert, "loner": crew_bot.loner, "hoarder": crew_bot.hoarder}

    def hint(self, state: State, seat: int = 1, rng: Random | None = None) -> Hint | None:
        """A cart that is due, or else the forced cell that is easiest to explain."""
        if board_of(state, seat).closed:
            return None
        hint = crew_bot.cart_hint(self, state, seat)
        return hint if hint and hint.move in self.moves(state, seat) else super().hint(state, seat, rng)

    def advice(self, state: State, seat: int, rng: Random) -> Note | None:
        return crew_bot.advice(self, state, seat)

    def evaluate(self, state: State, seat: int) -> float:
        """The score with this round's pay so far. A cart that earns nothing counts against.

        Less than a point goes to a board that is part way through its actions, more the fuller its lines, so
        that a bot which looks one move ahead places first and locks last.
        """
        if self.outcome(state):
            return self.score(state)
        board, tally = board_of(state, seat), tally_of(self, state)
        gaps = {line: read(board.cells, line).count(EMPTY) for line in LINES}
        idle = [line for line in board.carts if line not in tally.filled or gaps[line] == SIZE]
        placing = board.used and not board.closed and not placing_refused(self, board, "place")
        hope = sum((SIZE - gap) ** 2 for gap in gaps.values()) / 500 if placing else 0
        hope -= board.cells.count(HOLE) / 50 * bool(placing)
        return self.score(state) + sum(pay.total for pay in tally.pay) - len(idle) + hope

    def measures(self, state: State) -> dict[str, float]:
        return super().measures(state) | {
            "lines": sum(len(tally.filled) for tally in state.tallies),
            "piggyback": sum(tally.piggyback for tally in state.tallies),
            "crackers_left": sum(board.crackers for board in state.boards),
        }

    def summary(self, state: State, seat: int) -> Sequence[str]:
        lines = kit.count(sum(len(tally.filled) for tally in state.tallies), "line")
        scores = [
            f"{who(self, each, 'score')} {self.score(state, each):,}." for each in range(1, self.players + 1)
        ]
        return [f"The crew filled {lines} in {kit.count(rounds_scored(state), 'round')}.", *scores]

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        return {"Score": self.score(state, seat), "Crew's score": self.score(state)}


def _checked(game: NibblerCrew, board: Board) -> Board:
    for line in board.carts:
        if not cartable(game, board, line):
            why = ", which has a hole" * (HOLE in read(board.cells, line))
            raise ParameterError(f"No cart can be on {title(line)}{why}.")
    return board
