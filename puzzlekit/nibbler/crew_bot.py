"""Bots for crew. They read their own clues and fruit, and what the board shows of their teammates."""

from __future__ import annotations

import math
from functools import cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from puzzlekit.kit import Hint, Note, Stream, listed

from . import notes
from .answers import list_from, number_from
from .bot import or_listed
from .deduction import Sight, sight_of
from .lines import EMPTY, GEM, LINES, PIECES, SIZE, cells_of, heading, is_full, read, title, where
from .notation import Move
from .state import Board, State
from .theme import a, theme_of

if TYPE_CHECKING:
    from .crew import NibblerCrew

#: What a line with this many cells still uncovered is worth, as a share of a filled one.
_PROMISE = (1, 0.45, 0.25, 0.13, 0.06, 0.02, 0)
#: What a cracker costs, in actions.
_CRACKER_PRICE = 0.5
#: The least chance worth a guess, and how much each piece that a booch would spill adds to it.
_GOOD_GUESS, _CAUTION = 0.7, 0.05


class _Plan(NamedTuple):
    """One seat's view of the round. `mates` are the boards that it counts on, by seat."""

    game: NibblerCrew
    state: State
    seat: int
    mates: dict[int, Board]

    @property
    def board(self) -> Board:
        return self.state.board(self.seat)

    @property
    def lines(self) -> list[str]:
        return [line for line in LINES if self.game.cartable(self.board, line)]

    def helpers(self, line: str) -> dict[int, Board]:
        """The teammates who have a cart on a line, or could still set one."""
        return {
            seat: mate
            for seat, mate in self.mates.items()
            if line in mate.carts or (not mate.closed and self.game.cartable(mate, line))
        }

    def uncovered(self, line: str, boards: list[Board] | None = None) -> list[str]:
        boards = [self.board, *self.helpers(line).values()] if boards is None else boards
        cells = list(LINES[line])
        for board in boards:
            cells = [cell for cell in cells if board.at(cell) not in PIECES]
        return cells

    def worth(self, line: str) -> tuple[float, float]:
        """What one more filled line pays the team, and what one more full cart pays this seat."""
        game, gems = self.game, read(self.board.cells, line).count(GEM)
        rung = number_from(game.ladder, 2) - number_from(game.ladder, 1)
        points = rung + number_from(game.gem_points, gems)
        invited = any(line in mate.carts for mate in self.mates.values())
        return points * (1.25 if invited else 1), points * 0.8

    def ration(self, stuck: bool) -> int:
        """The crackers that are left of this round's even share, with one more if nothing is certain."""
        game, board = self.game, self.board
        share = math.ceil((board.crackers + board.nibbled) / (game.rounds - self.state.round + 1)) + stuck
        return min(min(share, game.crackers_per_round) - board.nibbled, board.crackers)

    def guess(self, sight: Sight) -> Move | None:
        """The likeliest fruit off the lines that are ready, if the odds outweigh what a booch spills."""
        ready = cells_of(line for line in self.lines if not self.uncovered(line))
        cells = [cell for cell in where(self.board.cells, EMPTY) if cell not in ready]
        if not cells:
            return None
        (chance, fruit), cell = max((sight.best_guess(cell), cell) for cell in cells)
        spilt = list_from(self.game.booch_losses, where(self.board.cells, PIECES), Stream())
        good = chance >= _GOOD_GUESS + _CAUTION * len(spilt)
        return Move(self.seat, "place", cell, fruit) if good else None

    def placement(self) -> Move | None:
        game, board = self.game, self.board
        if game.tool_refusal(board, "place"):
            return None
        sight, left = sight_of(game, board), game.actions - board.used
        forced = sight.forced
        ration = self.ration(stuck=not forced)
        needs = {line: (self.uncovered(line), self.uncovered(line, [board])) for line in self.lines}
        worths = {line: self.worth(line) for line in needs}

        @cache
        def gain(*cells: str) -> float:
            return sum(
                points * (_PROMISE[sum(cell not in cells for cell in need)] - _PROMISE[len(need)])
                for line in dict.fromkeys(line for cell in cells for line in cell if line in needs)
                for need, points in zip(needs[line], worths[line], strict=True)
            )

        choices = [(gain(cell), Move(self.seat, "place", cell, forced[cell])) for cell in forced]
        for line, (together, alone) in needs.items():
            for need in [alone] if together == alone else [together, alone]:
                if not 0 < len(need) <= left or any(board.at(cell) != EMPTY for cell in need):
                    continue
                crackers, first = sight.crackers_for(line, need)
                if not crackers:
                    cell = max(need, key=gain)
                    move = Move(self.seat, "place", cell, forced[cell])
                elif crackers <= ration and len(need) + (first not in need) <= left:
                    move = Move(self.seat, "cracker", first)
                else:
                    continue
                choices.append((gain(*need) / (len(need) + _CRACKER_PRICE * crackers), move))
        if not choices and ration <= 0:
            return self.guess(sight)
        choices = choices or [
            (gain(cell), Move(self.seat, "cracker", cell)) for cell in where(board.cells, EMPTY)
        ]
        value, best = max(choices, default=(0, None))
        keeps = self.state.round < game.rounds and best and best.verb == "place"
        return best if value > 0 or keeps else None

    def due_cart(self) -> str | None:
        """A line that this board's cart would fill or help to fill, or earn on."""
        board, last = self.board, self.state.round == self.game.rounds
        for line in self.lines:
            if line in board.carts or self.uncovered(line) or not self.brings(line):
                continue
            carted = [mate for mate in self.mates.values() if line in mate.carts]
            needed = len(self.uncovered(line, [board, *carted])) < len(self.uncovered(line, carted))
            # Before the last round, fruit that no cart takes is a head start on the next.
            if needed or last or is_full(board.cells, line) or GEM in read(board.cells, line):
                return line
        return None

    def hopeful_cart(self) -> str | None:
        """A line to leave a cart on before locking, since teammates who are still placing may finish it."""
        reach = SIZE if self.state.round == self.game.rounds else 1
        for line in self.lines:
            busy = [m for m in self.helpers(line).values() if not m.closed and m.used < self.game.actions]
            gap = len(self.uncovered(line))
            needed = gap < len(self.uncovered(line, list(self.helpers(line).values())))
            if line not in self.board.carts and busy and needed and gap <= reach:
                return line
        return None

    def brings(self, line: str) -> bool:
        return len(self.uncovered(line, [self.board])) < SIZE

    def move(self) -> Move:
        if placement := self.placement():
            return placement
        line = self.due_cart() or self.hopeful_cart()
        return Move(self.seat, "cart", line) if line else Move(self.seat, "lock")


def expert(game: NibblerCrew, state: State, seat: int, rng: Random) -> str:
    """Cover the cells that the team lacks, ration the crackers, and cart what the team can fill."""
    return or_listed(game, state, _Plan(game, state, seat, state.mates(seat)).move(), rng)


def loner(game: NibblerCrew, state: State, seat: int, rng: Random) -> str:
    """The expert with no eye for its teammates."""
    return or_listed(game, state, _Plan(game, state, seat, {}).move(), rng)


def hoarder(game: NibblerCrew, state: State, seat: int, rng: Random) -> str:
    """Set no cart until the last round, so that all the fruit is still there to cross and pile up."""
    last = state.round == game.rounds
    move = _Plan(game, state, seat, {}).placement()
    move = move or (_Plan(game, state, seat, state.mates(seat)).move() if last else Move(seat, "lock"))
    return or_listed(game, state, move, rng)


def advice(game: NibblerCrew, state: State, seat: int) -> Note | None:
    """Point at a line that only lacks a teammate's cart, or else at the line that is nearest to covered."""
    if game.players == 1 or game.outcome(state):
        return None
    plan, filled = _Plan(game, state, seat, state.mates(seat)), game.filled_lines(state)
    gaps = {
        line: plan.uncovered(line)
        for line in plan.lines
        if line not in filled
        and plan.brings(line)
        and not is_full(plan.board.cells, line)
        and (line in plan.board.carts or not plan.board.closed)
        and any(not mate.closed for mate in plan.helpers(line).values())
    }
    line = min(gaps, key=lambda line: len(gaps[line]), default="")
    if not line or len(gaps[line]) > SIZE // 2:
        return notes.point(seat, state.round, "")
    return notes.point(seat, state.round, gaps[line][0] if len(gaps[line]) == 1 else line)


def cart_hint(game: NibblerCrew, state: State, seat: int) -> Hint | None:
    """A cart that is due, or the lock if there is no placing left to do."""
    plan, cart = _Plan(game, state, seat, state.mates(seat)), theme_of(game).cart
    if line := plan.due_cart():
        mates = [str(s) for s, mate in plan.helpers(line).items() if len(plan.uncovered(line, [mate])) < SIZE]
        reason = (
            f"Between you and seat{'s' if len(mates) > 1 else ''} {listed(mates)}, {title(line)} is covered."
        )
        if is_full(plan.board.cells, line):
            reason = f"{heading(line)} is full."
        told = f"{reason} It pays only with {a(cart)} on it."
        return Hint(Move(seat, "cart", line).spelt(game.players), told)
    if game.tool_refusal(plan.board, "place") or EMPTY not in plan.board.cells:
        told = f"You can place no more, and no line needs your {cart} now. Lock when the crew is ready."
        return Hint(Move(seat, "lock").spelt(game.players), told)
    return None


def prospects(game: NibblerCrew, state: State, seat: int) -> float:
    """This round's pay so far, for the bots that look ahead. A cart that earns nothing counts against.

    Less than a point goes to a board that is part way through its actions, more the fuller its lines, so that
    a bot which looks one move ahead places first and locks last.
    """
    board, tally = state.board(seat), game.tally(state)
    gaps = {line: read(board.cells, line).count(EMPTY) for line in LINES}
    idle = [line for line in board.carts if line not in tally.filled or gaps[line] == SIZE]
    pay = sum(each.total for each in tally.pay) - len(idle)
    if not board.used or board.closed or game.tool_refusal(board, "place"):
        return pay
    return pay + sum((SIZE - gap) ** 2 for gap in gaps.values()) / 500 - board.holes / 50
