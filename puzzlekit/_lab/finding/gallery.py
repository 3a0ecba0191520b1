"""The levels that a search found: which are different, which are best, and how they are shown."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from operator import attrgetter
from typing import Any, NamedTuple

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.telling import kinds_told
from puzzlekit._lab.grading.difficulty import attempts
from puzzlekit._lab.grading.level import graded
from puzzlekit._lab.results import figures
from puzzlekit._lab.results.statistics import share
from puzzlekit._lab.solver.solve import spelt
from puzzlekit._levels.grid_game import GridGame, current_level
from puzzlekit._levels.grids.grid import Cell
from puzzlekit._levels.packs.level import Level
from puzzlekit._levels.packs.pack import Pack

from .brief import Brief, Trial

#: Two rooms are alike if, turned or mirrored, they differ on no more squares than one moved thing does.
_ALIKE = 2
#: Wins whose lengths are within about this many moves share a niche.
_BAND = 4


class Found(NamedTuple):
    level: Level
    win: tuple[str, ...]
    cells: tuple[tuple[Cell, ...], ...]
    attempts: float
    #: What kind of level it is: how long, how full of traps, and what happens on the way.
    niche: Hashable

    def is_like(self, other: "Found") -> bool:
        return self.win == other.win or any(
            sum(
                a != b
                for mine, theirs in zip(cells, other.cells, strict=True)
                for a, b in zip(mine, theirs, strict=True)
            )
            <= _ALIKE
            for cells in _turns(self.cells)
            if cells
            and other.cells
            and (len(cells), len(cells[0])) == (len(other.cells), len(other.cells[0]))
        )


def _turns(cells: tuple[tuple[Cell, ...], ...]) -> Iterator[tuple[tuple[Cell, ...], ...]]:
    for _ in range(4):
        cells = tuple(zip(*cells[::-1], strict=True))
        yield from (cells, cells[::-1])


def described(trial: Trial, asked: Brief) -> Found:
    game, win = trial.game, trial.found.moves
    grade = graded(game, asked.seed, asked.max_states, None)
    states = accumulate(win, game.apply, initial=game.start(asked.seed))
    told = frozenset().union(
        *(kinds_told(game, state, move)[1] for state, move in zip(states, win, strict=False))
    )
    traps = "" if grade.traps is None else f", and {share(grade.traps, 0)} of its positions are traps"
    notes = f"It takes {text.count(len(win), 'move')}{traps}."
    level = current_level(game)._replace(title="", author="", notes=notes, solutions=(", ".join(win),), id="")
    cells = game.level_grid.cells if isinstance(game, GridGame) else ()
    niche = len(win) // _BAND, round(3 * (grade.traps or 0)), told
    return Found(level, win, cells, attempts(grade.signs).value if grade.signs else 1, niche)


def best_of(levels: Sequence[Found], n: int) -> list[Found]:
    """As in quality-diversity search, the best of every niche is taken before the second best of any."""
    ranked = sorted(levels, key=lambda each: -each.attempts)
    rivals = [sum(other.niche == each.niche for other in ranked[:at]) for at, each in enumerate(ranked)]
    chosen = sorted(range(len(ranked)), key=rivals.__getitem__)[:n]
    return [ranked[at] for at in sorted(chosen)]


@dataclass(frozen=True, repr=False, eq=False)
class Gallery(Pack, figures.Illustrated):
    """A pack that shows each of its levels, with its length, its traps and its win."""

    game: Any = field(default=None, compare=False)
    seed: int = field(default=0, compare=False)

    @classmethod
    def of(cls, game: Game[Any], found: Sequence[Found], wanted: int, seed: int) -> "Gallery":
        levels = tuple(each.level._replace(title=f"Found {n}") for n, each in enumerate(found, 1))
        few = f"Only {len(found)} of {wanted} were found in the time." if len(found) < wanted else ""
        return cls(levels, f"Levels for {title_of(game)}", notes=few, game=game, seed=seed)

    def __eq__(self, other: object) -> bool:
        parts = attrgetter("levels", "title", "author", "notes")
        return isinstance(other, Pack) and bool(parts(self) == parts(other))

    __hash__ = Pack.__hash__

    def _page(self) -> figures.Page:
        boards = []
        for number, level in enumerate(self, 1):
            game = self.game.replace(level_pack=self, level=number)
            win = [f"Win: {spelt(moves.split(', '), most=None)}" for moves in level.solutions[:1]]
            caption = " ".join([f"{number}.", level.notes, *win])
            boards.append(figures.board(game.scene(game.start(self.seed)), caption, 200))
        return figures.Page(
            f"{text.count(len(self), 'level')}, the hardest first. {self.notes}".strip(), boards
        )
