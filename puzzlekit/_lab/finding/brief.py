"""What a designer asks of a level, and how far a given level is from it."""

import math
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple, TypeAlias, TypeVar

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.solver.graph import Finding
from puzzlekit._lab.solver.needs import Ruling, ruling_by_search
from puzzlekit._lab.solver.requirement import Requirement
from puzzlekit._lab.solver.solve import search
from puzzlekit._lab.steps import Work
from puzzlekit._levels.grid_game import GridGame
from puzzlekit._levels.grids.grid import Grid, Place
from puzzlekit._levels.grids.varying import loose_things, taken_out

T = TypeVar("T")
#: Work that can be put down between solves, so that the editor can do it in the background.
Steps: TypeAlias = Generator[None, None, T]

_MOST_LENGTHS = 10_000
#: How many moves too long a level may be and still be solved to the end.
_OVERSHOOT = 2
#: Conditions are slow to check, so they are checked only within this many moves of a wanted length.
_NEAR = 1
#: What each thing that is missing or needless counts for, beside a condition's 1.
_A_THING = 0.25
#: How the fault ends if a thing that was placed is needless.
NEEDLESS = "that made a difference"


class Trial(NamedTuple):
    """`miss` is how far the level is from the brief, in moves, and is zero only for a proved hit."""

    game: Game[Any]
    found: Finding
    miss: float = math.inf
    #: The first condition that it fails, in words that follow a number of levels.
    fault: str = ""
    ruling: Ruling = Ruling()


def with_grid(game: Any, grid: Grid) -> Any:
    """The game in another room, or None if it refuses that room."""
    try:
        return game.replace(room=game.level_legend.write(grid))
    except ParameterError:
        return None


@dataclass(frozen=True)
class Brief:
    lengths: frozenset[int]
    seed: int
    max_states: int
    unique: bool = False
    requirement: Requirement | None = None
    #: How many of each thing a level has, and the things that must make a difference.
    amounts: Mapping[str, range] = FrozenDict()
    needs: tuple[str, ...] = ()
    #: Older rules, under which the level must come out otherwise.
    other: Game[Any] | None = None
    #: Squares that must stay as they are, with the walls beside them.
    locked: frozenset[Place] = frozenset()
    #: The room that is being varied. Only what differs from it is tidied away.
    original: Grid | None = None

    def breaks_a_lock(self, before: Any, after: Any) -> bool:
        if not self.locked:
            return False
        old, new = before.level_grid, after.level_grid
        repainted = any(old.squares[place] != new.squares.get(place) for place in self.locked)
        return repainted or any(wall & self.locked for wall in old.walls ^ new.walls)

    def solved(self, game: Game[Any], longest: float = math.inf, count: bool = False) -> Steps[Finding]:
        """It stops once every win is known to be too long, since proving that there is none is slow."""
        # A quick search never pauses, and tidying a large room takes a thousand of them.
        yield
        for found in (solving := Work(search(game, game.start(self.seed), 1, self.max_states, count))):
            if found.at_least > longest:
                break
            yield
        return solving.latest

    def judged(self, game: Game[Any], longest: float = 0) -> Steps[Trial]:
        found = yield from self.solved(game, max(longest, *self.lengths) + _OVERSHOOT)
        too_long = found.at_least > max(self.lengths)
        if found.status != "solved":
            why = "were too long" if too_long else "were past max_states"
            return Trial(game, found, fault="could not be won" if found.status == "unsolvable" else why)
        if (off := min(abs(len(found.moves) - length) for length in self.lengths)) > _NEAR:
            misses, decided = {"": self._most_missed}, Ruling()
        else:
            misses, decided = yield from self._conditions(game, found)
        fault = ("were too long" if too_long else "were too short") if off else next(iter(misses), "")
        return Trial(game, found, off + sum(misses.values()), fault, decided)

    @property
    def _most_missed(self) -> float:
        things = sum(amount.start for amount in self.amounts.values())
        return len(self.needs) + bool(self.requirement) + bool(self.other) + self.unique + things * _A_THING

    def _conditions(self, game: Any, found: Finding) -> Steps[tuple[dict[str, float], Ruling]]:
        """Each condition that the level fails, with how badly."""
        misses: dict[str, float] = {}
        for thing in self.needs:
            if not (yield from self.matters(game, found, thing, game.level_grid[thing])):
                misses[f"did not need their {thing}"] = 1
        decided = (yield from self.ruling_on(game, found)) or Ruling(True)
        if not decided.holds:
            # The longer the way round an idea, the nearer it is to being needed.
            detour = len(decided.bypass) - len(found.moves) if decided.bypass else 0
            misses[f"were not proved to be won only {self.requirement}"] = 0.5 + 0.5 / (1 + detour)
        if self.other and not (yield from self._differs(with_grid(self.other, game.level_grid), found)):
            misses[f"came out the same under {type(self.other).__name__}"] = 1
        if self.unique and (wins := (yield from self._wins(game))) > 1:
            misses["had more than one shortest win"] = min(math.log2(wins) / 4, 1)
        for thing, amount in self.amounts.items():
            places = game.level_grid[thing]
            short = amount.start if misses else (yield from self._short_of(game, found, thing, amount.start))
            if short or len(places) not in amount:
                misses[f"had too little {thing} {NEEDLESS}"] = max(short, 1) * _A_THING
        return misses, decided

    def ruling_on(self, game: Game[Any], found: Finding) -> Steps[Ruling | None]:
        steps = ruling_by_search(
            game, game.start(self.seed), found, self.max_states, self.requirement, own=False
        )
        for _ in (deciding := Work(steps)):
            yield
        return deciding.latest

    def _wins(self, game: Game[Any]) -> Steps[float]:
        """Copies of a win that are merely turned count as one."""
        counted = yield from self.solved(game, count=True)
        return math.ceil(counted.solutions / game.symmetries()) if counted.solutions else math.inf

    def _short_of(self, game: GridGame[Any], found: Finding, thing: str, least: int) -> Steps[int]:
        for place in game.level_grid[thing] if least else ():
            if not (least := least - (yield from self.matters(game, found, thing, [place]))):
                break
        return least

    def _differs(self, game: Game[Any] | None, found: Finding) -> Steps[bool]:
        """Whether it is proved that this game's shortest win, if it has one, is not as long as the found."""
        if game is None:
            return True
        other = yield from self.solved(game, len(found.moves))
        if other.status == "solved":
            return len(other.moves) != len(found.moves)
        return other.status == "unsolvable" or other.at_least > len(found.moves)

    def matters(self, game: Any, found: Finding, thing: str, places: Iterable[Place]) -> Steps[bool]:
        bare = taken_out(game.level_grid, game.level_legend, thing, places)
        return (yield from self._differs(with_grid(game, bare), found))

    def tidied(self, game: Game[Any], found: Finding) -> Steps[Game[Any]]:
        """The level without each thing that neither its shortest win nor the requirement needs."""
        before, given = None, self.original
        while isinstance(game, GridGame) and game is not before:
            before, legend = game, game.level_legend
            for place, thing in loose_things(before.level_grid):
                if place not in self.locked and not (given and thing in given.squares.get(place, ())):
                    game = yield from self._or_else(
                        game, taken_out(game.level_grid, legend, thing, [place]), found
                    )
            for wall in sorted(before.level_grid.walls, key=sorted):
                if not wall & self.locked and not (given and wall in given.walls):
                    grid = game.level_grid
                    game = yield from self._or_else(game, replace(grid, walls=grid.walls - {wall}), found)
        return game

    def _or_else(self, game: Any, grid: Grid, found: Finding) -> Steps[Any]:
        """The game in the other room, if that is as good."""
        other = with_grid(game, grid)
        return other if other and (yield from self.is_as_good(other, found)) else game

    def is_as_good(self, game: Game[Any], found: Finding) -> Steps[bool]:
        again = yield from self.solved(game, len(found.moves))
        if again.status != "solved" or len(again.moves) != len(found.moves):
            return False
        decided = (yield from self.ruling_on(game, again)) or Ruling(True)
        return bool(decided.holds) and not (self.unique and (yield from self._wins(game)) > 1)


def lengths_in(shortest: Any) -> frozenset[int]:
    several = isinstance(shortest, Iterable) and not isinstance(shortest, str | bytes)
    lengths = list(islice(shortest, _MOST_LENGTHS + 1)) if several else [shortest]
    if not 0 < len(lengths) <= _MOST_LENGTHS:
        raise ParameterError(
            f"shortest must hold 1 to {_MOST_LENGTHS:,} lengths, as in range(10, 15), not {brief(shortest)}."
        )
    for length in lengths:
        check_whole("Each length in shortest", length, 1)
    return frozenset(lengths)
