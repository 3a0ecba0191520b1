"""The solver's cell of the table: how a level is won, and whether it needs what it is meant to."""

import math
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._lab.solver.graph import Finding
from puzzlekit._lab.solver.needs import Ruling, ruling
from puzzlekit._lab.solver.requirement import Requirement
from puzzlekit._lab.solver.solve import search
from puzzlekit._lab.steps import Work

from .table import Question

MAX_STATES = 200_000


class Solved(NamedTuple):
    """`ruling` is on the level's own requirement, if it has one. Its words name no moves."""

    found: Finding = Finding()
    ruling: Ruling | None = None
    #: The limit of positions that it was given, and whether wins were to be counted. 0 if time ran out first.
    limit: int = 0
    counted: bool = False

    @property
    def status(self) -> str:
        return self.found.status

    @property
    def shortest(self) -> int | None:
        return len(self.found.moves) if self.status == "solved" else None

    @property
    def settled(self) -> bool:
        return self.status != "unknown" and not (self.ruling and self.ruling.holds is None)


@dataclass(frozen=True)
class Solve(Question[Solved]):
    """From the start with `seed`, for seat 1. Each search has `seconds` of processor time."""

    seed: int = 0
    limit: int = MAX_STATES
    needs: Requirement | None = None
    count: bool = False
    seconds: float = math.inf
    #: What a search knew when it was interrupted.
    begun: list[Finding] = field(default_factory=list, compare=False)

    def about(self) -> object:
        return "solver", self.seed, self.needs

    def accepts(self, answer: Solved) -> bool:
        """A proof is not handed to a question whose limit it passed, so no result depends on earlier ones."""
        whole = answer.settled and (answer.found.wins is not None or not self.count)
        as_asked = answer.limit == self.limit and answer.counted >= self.count
        return as_asked or (whole and answer.found.states <= self.limit)

    def steps(self, game: Game[Any]) -> Generator[None, None, Solved]:
        start, searches = game.start(self.seed), list[Work[Finding]]()

        def searched(needs: Requirement | None, count: bool = False) -> Generator[None, None, Finding]:
            searches.append(Work(search(game, start, 1, self.limit, count, needs), Finding()))
            return searches[-1].until(self.seconds)

        try:
            found = yield from searched(self.needs, self.count)
        except KeyboardInterrupt:
            self.begun.append(searches[0].latest)
            raise
        plain = found.status == "solved" or not self.needs

        def solver(needs: Requirement | None) -> Generator[None, None, Finding]:
            if plain and (needs is None or found.status == "unsolvable"):
                return found
            return (yield from searched(needs))

        told = yield from ruling(game, start, solver)
        return Solved(found, told, self.limit if all(each.done for each in searches) else 0, self.count)
