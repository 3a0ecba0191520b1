"""Bots for harvest. They read the clues and the fruit in sight, never a solution."""

from random import Random

from puzzlekit.nibbler.grids.lines import CELLS, EMPTY, GEM, HOLE, LINES, is_open, read, where
from puzzlekit.nibbler.grids.sight import Sight
from puzzlekit.nibbler.notation.moves import Move
from puzzlekit.nibbler.rules.answers import number_from
from puzzlekit.nibbler.rules.deduction import sight_of
from puzzlekit.nibbler.rules.harvest import HarvestRules, actions_left
from puzzlekit.nibbler.state import Board, State

from .listed import or_listed

#: A booch costs a cracker too, so a guess at least this likely is cheaper than asking.
_GOOD_GUESS = 0.6


def expert(game: HarvestRules, state: State, seat: int, rng: Random) -> str:
    """Run up the streak on certain cells, end on the richest lines, and guess only at good odds."""
    return or_listed(game, state, _choose(game, state, seat, _GOOD_GUESS), rng)


def careful(game: HarvestRules, state: State, seat: int, rng: Random) -> str:
    """The expert, but it never guesses while it has a cracker."""
    return or_listed(game, state, _choose(game, state, seat, 1), rng)


def _choose(game: HarvestRules, state: State, seat: int, good_guess: float) -> Move:
    board, sight = state.boards[seat - 1], sight_of(game, state, seat)
    forced, left = sight.forced, actions_left(game, board) or len(CELLS)
    gaps = {
        line: [cell for cell in cells if board.cells[cell] == EMPTY]
        for line, cells in LINES.items()
        if is_open(board.cells, line)
    }
    if not forced:
        return _learn(sight, board, seat, gaps, good_guess)

    def finished_by(cell: int) -> list[str]:
        return [line for line in CELLS[cell] if gaps.get(line) == [cell]]

    def usefulness(cell: int) -> float:
        return sum(1 / len(gaps[line]) for line in CELLS[cell] if line in gaps)

    quiet = [cell for cell in forced if not finished_by(cell)]
    plans = _plans(game, board, gaps, forced, left)
    if not plans:
        cell = max(quiet or forced, key=usefulness)
        return Move(seat, "place", CELLS[cell], forced[cell])
    _, last, first = max(plans)
    answer = _bonus(game, board, finished_by(last))
    spare = [cell for cell in quiet if cell != last]
    if first:
        cell = first[0]
    elif spare and left > 1 and answer <= _streak_to_come(game, board, min(len(spare), left - 1)):
        cell = max(spare, key=usefulness)
    else:
        cell = last
    return Move(seat, "place", CELLS[cell], forced[cell])


def _plans(
    game: HarvestRules, board: Board, gaps: dict[str, list[int]], forced: dict[int, str], left: int
) -> list[tuple[float, int, list[int]]]:
    """Each way to finish lines on certain cells: its worth, its last cell, and the cells to fill first."""
    sure = {line for line, cells in gaps.items() if all(cell in forced for cell in cells)}
    finishing = {cells[0] for cells in gaps.values() if len(cells) == 1}
    plans = []
    for last in forced:
        through = [line for line in CELLS[last] if line in sure]
        for lines in [[line] for line in through] + [through] * (len(through) == 2):
            first = [cell for line in lines for cell in gaps[line] if cell != last]
            if len(first) < left and finishing.isdisjoint(first):
                points = sum(
                    number_from(game.harvest_points, line, read(board.cells, line).count(GEM))
                    for line in lines
                )
                answer = 0 if first else _bonus(game, board, lines)
                plans.append((points + answer - len(first) / 10, last, first))
    return plans


def _bonus(game: HarvestRules, board: Board, lines: list[str]) -> int:
    """What the team gets if these lines are finished on this very move."""
    best: dict[int, int] = {}
    for mate, marked in board.marks:
        best[mate] = max(
            [best.get(mate, 0), *(number_from(game.cooperation_points, line, marked) for line in lines)]
        )
    return 2 * sum(best.values())


def _streak_to_come(game: HarvestRules, board: Board, moves: int) -> int:
    streak, points = number_from(game.streak_after, board.streak, False), 0
    for _ in range(moves):
        streak = number_from(game.streak_after, streak, False)
        points += number_from(game.placement_points, streak)
    return points


def _learn(sight: Sight, board: Board, seat: int, gaps: dict[str, list[int]], good_guess: float) -> Move:
    """With nothing certain: the likeliest fruit, where a hole would spoil least, or else a cracker."""

    def safety(cell: int) -> float:
        spoilt = sum(HOLE not in read(board.cells, line) for line in CELLS[cell])
        return sight.best_guess(cell)[0] - spoilt / 20

    cell = max(where(board.cells, EMPTY), key=safety, default=0)
    chance, fruit = sight.best_guess(cell)
    if chance >= good_guess or not board.crackers or not gaps:
        return Move(seat, "place", CELLS[cell], fruit)
    line = min(gaps, key=lambda line: (sight.crackers_for(line)[0], len(gaps[line])))
    return Move(seat, "cracker", CELLS[sight.crackers_for(line)[1] or 0])
