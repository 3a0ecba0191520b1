"""What the Explain tab knows of a level. It is kept with the game, so each job goes on from the last."""

from collections.abc import Generator
from importlib.util import find_spec
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.tables import table
from puzzlekit._lab.explore.map import Map
from puzzlekit._lab.solver.graph import OPEN
from puzzlekit._lab.solver.solve import has_rivals
from puzzlekit._lab.steps import Work

from . import verdict

#: Seconds of processor time for the solver at the start, for the map of the wins, and for that of the rest.
SOLVER_SECONDS = 3.0
MAP_SECONDS = 5.0
MAX_STATES = 100_000
MOST_IDEAS = 12
SLACK = 2


class Solutions(NamedTuple):
    """The shortest win of each idea, shortest first. Against rivals, one forced win."""

    lines: tuple[tuple[str, ...], ...]
    #: Whether every win up to SLACK moves longer than the shortest belongs to one of those.
    whole: bool


class Atlas(Map):
    """A map that grows a little at a time. Any of its generators may be dropped, and asked for again."""

    def __init__(self, game: Game[Any], start: Any, seat: int) -> None:
        super().__init__(game, start, seat, MAX_STATES)
        self.solver_limit = verdict.MAX_STATES
        self.solutions: Solutions | None = None
        # A page that only plays has no NumPy.
        self._may_grow = not has_rivals(game) and bool(find_spec("numpy"))
        self._the_wins, self._the_rest = Work(self.round_the_wins(SLACK)), Work(self.everything())

    def find_solutions(self) -> Generator[None, None, Solutions]:
        if self.solutions is None:
            found = yield from self.judge(self.seat, SOLVER_SECONDS, self.start)
            win = found.moves or found.known_win
            solutions = Solutions((win,) if win else (), found.status == "unsolvable")
            if found.moves and self._may_grow:
                self.proof = found
                yield from self._for_a_while(self._the_wins)
                solutions = self._ideas() or solutions
            self.solutions = solutions
        return self.solutions

    def map_everything(self) -> Generator[None, None, bool]:
        """Whether that has just settled every position. It is tried once."""
        if not self._may_grow:
            return False
        yield from self._for_a_while(self._the_rest)
        self._may_grow = False
        if OPEN in self.kinds:
            return False
        self.exact_to = MAX_STATES
        self.solutions = self._ideas() or self.solutions
        if self.solutions and not self.solutions.lines:
            self.solutions = Solutions((), True)
        return True

    def _for_a_while(self, growth: Work[Any]) -> Generator[None, None, None]:
        try:
            yield from growth.until(MAP_SECONDS)
        except Exception:
            # The map may be half written.
            _atlases(self.game).pop(self.seat, None)
            raise

    def _ideas(self) -> Solutions | None:
        from puzzlekit._lab.explore.wins import grouped

        ideas, whole = grouped(self.analysed(), SLACK)
        whole &= bool(self.exact_to) and len(ideas) <= MOST_IDEAS
        return Solutions(tuple(idea.moves for idea in ideas[:MOST_IDEAS]), whole) if ideas else None


@table
def _atlases(game: Game[Any]) -> dict[int, Atlas]:
    return {}


def atlas_of(game: Game[Any], start: Any, seat: int) -> Atlas:
    kept = _atlases(game)
    if seat not in kept or kept[seat].start != start:
        kept[seat] = Atlas(game, start, seat)
    return kept[seat]
