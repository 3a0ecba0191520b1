"""Bots for harvest. They read the clues and the fruit in sight, never a solution."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from .answers import number_from
from .deduction import Sight, sight_of
from .lines import CELLS, EMPTY, GEM, HOLE, LINES, is_open, read, where
from .notation import Move, placements
from .state import Board, State

if TYPE_CHECKING:
    from .rules import Nibbler, Placing

#: A booch costs a cracker too, so a guess at least this likely is cheaper than asking.
_GOOD_GUESS = 0.6


def expert(game: Nibbler, state: State, seat: int, rng: Random) -> str:
    """Run up the streak on certain cells, end on the richest lines, and guess only at good odds."""
    return or_listed(game, state, _choose(game, state.board(seat), seat, _GOOD_GUESS), rng)


def careful(game: Nibbler, state: State, seat: int, rng: Random) -> str:
    """The expert, but it never guesses while it has a cracker."""
    return or_listed(game, state, _choose(game, state.board(seat), seat, 1), rng)


def or_listed(game: Placing, state: State, move: Move, rng: Random) -> str:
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
