"""What a seat can work out from its clues and the fruit in sight. Nothing here reads a solution."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random

from puzzlekit.kit import Stream, brief

from .clues import Clue, Clues, basket_for, clues_of, deal_clues
from .grids import HAVING, Grids, Patterns, agreeing, draw_agreeing, fitting, options
from .lines import EMPTY, FRUITS, GEM, HOLE, LINES, NO_FRUIT, put, read, where
from .state import Board, State


@dataclass
class Sight:
    """A board as its player sees it."""

    cells: str
    clues: Mapping[str, Clue]

    @cached_property
    def grids(self) -> Grids:
        """The solutions that fit. Chances, hints, bots and set-up positions all count on this."""
        return fitting(tuple(self.clues[line].patterns & agreeing(read(self.cells, line)) for line in LINES))

    @cached_property
    def forced(self) -> dict[str, str]:
        """The empty cells whose fruit is certain."""
        guesses = {cell: self.best_guess(cell) for cell in where(self.cells, EMPTY)}
        return {cell: fruit for cell, (chance, fruit) in guesses.items() if chance == 1}

    def best_guess(self, cell: str) -> tuple[float, str]:
        """A cell's likeliest fruit, after its chance."""
        tally = self.grids.tallies[cell]
        return max(tally) / self.grids.count, FRUITS[tally.index(max(tally))]

    def crackers_for(self, line: str, cells: list[str] | None = None) -> tuple[int, str]:
        """The fewest crackers on a line's empty cells that are sure to settle them, and where the first goes.

        With `cells`, only those of the line need be settled.
        """
        empty = tuple(place for place, held in enumerate(read(self.cells, line)) if held == EMPTY)
        wanted = empty if cells is None else tuple(map(LINES[line].index, cells))
        needed, place = _crackers(self.grids.lines[line], wanted, empty)
        return needed, LINES[line][place] if needed else ""

    def best_cracker(self, lines: list[str]) -> tuple[str, int, str]:
        """The line that takes the fewest crackers to settle, how many, and where the first goes."""
        line = min(lines, key=lambda line: (self.crackers_for(line)[0], read(self.cells, line).count(EMPTY)))
        return line, *self.crackers_for(line)


@lru_cache(maxsize=8192)
def _crackers(patterns: Patterns, wanted: tuple[int, ...], empty: tuple[int, ...]) -> tuple[int, int]:
    """Each cracker is chosen after seeing the last, and each shows the least helpful fruit."""
    fruits = options(patterns)
    if all(len(fruits[place]) == 1 for place in wanted):
        return 0, 0
    tries = []
    for place in empty:
        if len(fruits[place]) > 1:
            after = [_crackers(patterns & HAVING[place][fruit], wanted, empty)[0] for fruit in fruits[place]]
            tries.append((1 + max(after), place not in wanted, sum(after) / len(after), place))
    needed, _, _, place = min(tries)
    return needed, place


class Deduction(Clues):
    """Each of these reads only what the seat sees."""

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


def sight_of(game: Clues, board: Board) -> Sight:
    """If a designer's rule has left fruit that no grid allows, the clues alone are believed."""
    clues = {line: clues_of(game)[clue] for line, clue in zip(LINES, board.clues, strict=True)}
    sight = Sight(board.cells, clues)
    return sight if sight.grids.count else Sight(put(board.cells, where(board.cells, FRUITS), GEM), clues)
