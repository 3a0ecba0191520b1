"""The bots. They read their own clues and fruit, and what the board shows of teammates, never a solution."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from puzzlekit.kit import Hint, Note, Stream, a, added_successors, list_from, listed, number_from

from .board import (
    CELLS,
    EMPTY,
    GEM,
    HOLE,
    LINES,
    PIECES,
    SIZE,
    Board,
    Move,
    State,
    cells_of,
    heading,
    is_full,
    is_open,
    placements,
    read,
    title,
    where,
)
from .deduction import Sight, sight_of
from .picture import point
from .theme import theme_of

if TYPE_CHECKING:
    from .crew import NibblerCrew
    from .rules import Nibbler, Placing

# Harvest

#: A booch costs a cracker too, so a guess at least this likely is cheaper than asking.
_GOOD_GUESS = 0.6


def expert(game: Nibbler, state: State, seat: int, rng: Random) -> str:
    """Run up the streak on certain cells, end on the richest lines, and guess only at good odds."""
    added = _added_move(game, state, seat, lambda each: game.evaluate(each, seat))
    return added or _or_listed(game, state, _choose(game, state.board(seat), seat, _GOOD_GUESS), rng)


def careful(game: Nibbler, state: State, seat: int, rng: Random) -> str:
    """The expert, but it never guesses while it has a cracker."""
    return _or_listed(game, state, _choose(game, state.board(seat), seat, 1), rng)


def _added_move(game: Placing, state: State, seat: int, points: Callable[[State], float]) -> str | None:
    """The move of a subclass's own that gains the most, if any gains. A cell that is settled is a point."""

    def worth(each: State) -> float:
        board = each.board(seat)
        settled = len(where(board.cells, PIECES)) + len(sight_of(game, board).forced)
        return points(each) + settled

    gains = {move: worth(after) - worth(state) for move, after in added_successors(game, state, seat)}
    # Rounding must not pass for a gain, or two bots would hand a thing to and fro.
    return max((move for move in gains if gains[move] > 1e-6), key=gains.__getitem__, default=None)


def _or_listed(game: Placing, state: State, move: Move, rng: Random) -> str:
    """A bot's move; if a designer's `moves` forbids it, the likeliest fruit allowed, or any move."""
    spelt, listed = move.spelt(game.players), game.moves(state, move.seat)
    if spelt in listed:
        return spelt
    odds = {
        placement: chance
        for cell, chances in game.chances(state, move.seat).items()
        for placement, chance in zip(placements(move.seat, game.players)[cell], chances, strict=False)
        if chance and placement in listed
    }
    return max(odds, key=odds.__getitem__) if odds else rng.choice(listed)


def _choose(game: Nibbler, board: Board, seat: int, good_guess: float) -> Move:
    sight = sight_of(game, board)
    forced, left = sight.forced, game.actions_left(board) or len(CELLS)
    gaps = {line: board.gaps(line) for line in LINES if is_open(board.cells, line)}
    if not forced:
        return _learn(sight, board, seat, list(gaps), good_guess)

    def finished_by(cell: str) -> list[str]:
        return [line for line in cell if gaps.get(line) == [cell]]

    def usefulness(cell: str) -> float:
        return sum(1 / len(gaps[line]) for line in cell if line in gaps)

    quiet = [cell for cell in forced if not finished_by(cell)]
    if plans := _plans(game, board, gaps, forced, left):
        _, cell, first = max(plans)
        answer = _bonus(game, board, finished_by(cell))
        spare = [each for each in quiet if each != cell]
        if first:
            cell = first[0]
        elif spare and left > 1 and answer <= _streak_to_come(game, board, min(len(spare), left - 1)):
            cell = max(spare, key=usefulness)
    else:
        cell = max(quiet or forced, key=usefulness)
    return Move(seat, "place", cell, forced[cell])


def _plans(
    game: Nibbler, board: Board, gaps: dict[str, list[str]], forced: dict[str, str], left: int
) -> list[tuple[float, str, list[str]]]:
    """Each way to finish lines on certain cells: its worth, its last cell, and the cells to fill first."""
    sure = {line for line, cells in gaps.items() if all(cell in forced for cell in cells)}
    points = {
        line: number_from(game.harvest_points, line, read(board.cells, line).count(GEM)) for line in sure
    }
    finishing = {cells[0] for cells in gaps.values() if len(cells) == 1}
    plans = []
    for last in forced:
        for lines in [last[0]], [last[1]], list(last):
            if not sure.issuperset(lines):
                continue
            first = [cell for line in lines for cell in gaps[line] if cell != last]
            if len(first) < left and finishing.isdisjoint(first):
                answer = 0 if first else _bonus(game, board, lines)
                plans.append((sum(points[line] for line in lines) + answer - len(first) / 10, last, first))
    return plans


def _bonus(game: Nibbler, board: Board, lines: list[str]) -> int:
    """What the team gets if these lines are finished on this very move."""
    best: dict[int, int] = {}
    for mate, marked in board.marks:
        for line in lines:
            best[mate] = max(best.get(mate, 0), number_from(game.cooperation_points, line, marked))
    return 2 * sum(best.values())


def _streak_to_come(game: Nibbler, board: Board, moves: int) -> int:
    streak, points = number_from(game.streak_after, board.streak, False), 0
    for _ in range(moves):
        streak = number_from(game.streak_after, streak, False)
        points += number_from(game.placement_points, streak)
    return points


def _learn(sight: Sight, board: Board, seat: int, open_lines: list[str], good_guess: float) -> Move:
    """With nothing certain: the likeliest fruit, where a hole would spoil least, or else a cracker."""

    def safety(cell: str) -> float:
        spoilt = sum(HOLE not in read(board.cells, line) for line in cell)
        return sight.best_guess(cell)[0] - spoilt / 20

    cell = max(where(board.cells, EMPTY), key=safety, default=CELLS[0])
    chance, fruit = sight.best_guess(cell)
    if chance >= good_guess or not board.crackers or not open_lines:
        return Move(seat, "place", cell, fruit)
    _, _, first = sight.best_cracker(open_lines)
    return Move(seat, "cracker", first)


# Crew

#: What a line with this many cells still uncovered is worth, as a share of a filled one.
_PROMISE = (1, 0.45, 0.25, 0.13, 0.06, 0.02, 0)
#: What a cracker costs, in actions.
_CRACKER_PRICE = 0.5
#: The points that a board's only cracker is worth.
_FIRST_CRACKER = 8
#: The least chance worth a guess, and how much each piece that a booch would spill adds to it.
_CREW_GUESS, _CAUTION = 0.7, 0.05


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
        good = chance >= _CREW_GUESS + _CAUTION * len(spilt)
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


def crew_expert(game: NibblerCrew, state: State, seat: int, rng: Random) -> str:
    """Cover the cells that the team lacks, ration the crackers, and cart what the team can fill."""
    added = _added_move(game, state, seat, lambda each: game.evaluate(each, seat) + _in_hand(game, each))
    return added or _or_listed(game, state, _Plan(game, state, seat, state.mates(seat)).move(), rng)


def _in_hand(game: NibblerCrew, state: State) -> float:
    """What the crew's crackers are worth: less for each that a board has, and nothing if it cannot use it."""
    worth = 0.0
    for board in state.boards:
        usable = (game.rounds - state.round) * game.crackers_per_round
        if not board.closed:
            usable += max(0, min(game.crackers_per_round - board.nibbled, game.actions - board.used))
        worth += _FIRST_CRACKER * math.sqrt(max(0, min(board.crackers, usable)))
    return worth


def loner(game: NibblerCrew, state: State, seat: int, rng: Random) -> str:
    """The expert with no eye for its teammates."""
    return _or_listed(game, state, _Plan(game, state, seat, {}).move(), rng)


def hoarder(game: NibblerCrew, state: State, seat: int, rng: Random) -> str:
    """Set no cart until the last round, so that all the fruit is still there to cross and pile up."""
    last = state.round == game.rounds
    move = _Plan(game, state, seat, {}).placement()
    move = move or (_Plan(game, state, seat, state.mates(seat)).move() if last else Move(seat, "lock"))
    return _or_listed(game, state, move, rng)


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
        return point(seat, state.round, "")
    return point(seat, state.round, gaps[line][0] if len(gaps[line]) == 1 else line)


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
