"""One climb from a level towards a brief, by simulated annealing, and why a search found nothing."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._core.contract.telling import narrate
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.squares import Place
from puzzlekit._lab.steps import finish
from puzzlekit._levels.grid_game import GridGame
from puzzlekit._levels.grids.varying import neighbour, stocked

from .brief import NEEDLESS, Brief, Steps, Trial, with_grid

#: A level that is this many moves further from the brief is still stepped to about one time in three.
_TEMPERATURE = 0.15
#: It rises by as much again with each run of this many tries in which no step is taken.
_PATIENCE = 10
#: Each time that so many tries bring no level nearer, the last few step to any level that can be won.
_PLATEAU, _SHAKE = 250, 15
#: When nothing is found, each thing that the room lacks is tried in so many rooms, for so many positions.
_PROBES, _PROBE_STATES = 3, 1000


class NoLevelFound(RuntimeError):
    """A search for levels used up its tries or its time. `nearest` is the game that came closest, or None."""

    def __init__(self, message: str, nearest: Game[Any] | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


class Climb:
    """`nearest` is the best level so far, which is a hit if it misses by nothing."""

    def __init__(self) -> None:
        self.nearest: Trial | None = None
        #: How many of the levels tried failed in each way, and the game's last reason for refusing one.
        self.faults, self.refusal = Counter[str](), ""

    @property
    def hit(self) -> Trial | None:
        return self.nearest if self.nearest and not self.nearest.miss else None

    def go(self, game: Game[Any], brief: Brief, rng: Random, tries: int) -> Steps[None]:
        """The level that it starts from is never the answer, however well it fits."""
        given = _level(game)
        if isinstance(game, GridGame) and brief.amounts:
            game = with_grid(game, stocked(game.level_grid, game.level_legend, rng, brief.amounts)) or game
        here = (yield from brief.judged(game, math.inf))._replace(miss=math.inf)
        judged, stuck, route = {given: here}, 0, _route(here, brief)
        improved = 0
        for tried in range(tries):
            yield
            if (candidate := self._varied(here.game, brief, rng, route)) is None:
                continue
            if (level := _level(candidate)) not in judged:
                trial = yield from brief.judged(candidate, len(here.found.moves))
                if not trial.miss:
                    tidy = yield from brief.tidied(candidate, trial.found)
                    trial = trial if tidy is candidate else (yield from brief.judged(tidy))
                if _level(trial.game) == given:
                    continue
                judged[level] = trial
                if trial.miss < (self.nearest.miss if self.nearest else math.inf):
                    self.nearest, improved = trial, tried
                if not trial.miss:
                    return
            trial, stuck = judged[level], stuck + 1
            self.faults[trial.fault or "were the level that you gave"] += 1
            # Levels that cannot be won give no sense of direction, so there is no way back from among them.
            if trial.found.status == "solved" or here.found.status != "solved":
                on_plateau = (tried - improved) % _PLATEAU > _PLATEAU - _SHAKE
                heat = math.inf if on_plateau else _TEMPERATURE * (1 + stuck / _PATIENCE)
                if trial.miss <= here.miss or rng.random() < math.exp((here.miss - trial.miss) / heat):
                    route = route if trial.found.moves == here.found.moves else _route(trial, brief)
                    here, stuck = trial, 0

    def _varied(self, game: Game[Any], brief: Brief, rng: Random, route: Sequence[Place]) -> Game[Any] | None:
        if isinstance(game, GridGame) and brief.amounts:
            legend = game.level_legend
            changes: Any = {
                "room": legend.write(neighbour(game.level_grid, legend, rng, brief.amounts, route))
            }
        else:
            changes = game.vary_level(rng)
        try:
            varied = game.replace(**changes)
        except ParameterError as error:
            self.faults["were refused by the game"] += 1
            self.refusal = str(error)
            return None
        return None if brief.breaks_a_lock(game, varied) else varied


def _route(trial: Trial, brief: Brief) -> list[Place]:
    """The squares that things go to in the shortest win. A change there may well make it longer."""
    game, state, route = trial.game, trial.game.start(brief.seed), []
    for move in trial.found.moves if brief.amounts else ():
        state, events = narrate(game, state, move)
        route += [event.to for event in events if isinstance(event.data.get("to"), tuple)]
    return route


def _level(game: Game[Any]) -> tuple[Any, ...]:
    """A pack is left out, since it only holds the same picture again."""
    return tuple(value for name, value in game.params.items() if name != "level_pack")


def nothing_found(game: Game[Any], brief: Brief, climbs: Sequence[Climb], opening: str = "") -> NoLevelFound:
    """Says which condition stood in the way of the level that came nearest."""
    faults = sum((each.faults for each in climbs), Counter[str]())
    nearest = min((each.nearest for each in climbs if each.nearest), key=lambda t: t.miss, default=None)
    tally = text.listed(f"{number:,} {fault}" for fault, number in faults.most_common())
    told = [
        f"{opening}No level with a shortest win of {_spoken(brief.lengths)} moves was found.",
        f"Of {text.count(faults.total(), 'try', 'tries')}, {tally}." if faults else "",
    ]
    if nearest:
        moves = len(nearest.found.moves)
        told += [f"The error's .nearest takes {moves} moves, and is one of those that {nearest.fault}."]
    absent = _absent(game, brief)
    if nearest and nearest.ruling.unmet and (lacking := _bringing_about(game, brief, absent)):
        example = f'pk.find_levels(game, place={{"{lacking}": (1, 5)}}, ...)'
        told += [
            f"That never happened. It can with {lacking}, which the room lacks.",
            f"Ask for it: {example}.",
        ]
    elif nearest and nearest.ruling.holds is not True and nearest.ruling.why:
        told += [nearest.ruling.why]
    elif nearest and nearest.fault.endswith(NEEDLESS) and absent:
        others = text.listed(absent, joint="or")
        told += [
            "Search for longer or, if it matters only with another thing, place both.",
            f"The room has no {others}.",
        ]
    elif not nearest or len(nearest.found.moves) not in brief.lengths:
        told += ["Widen shortest, start from a room of another size, or let it search for longer."]
    told += [f"The last refusal: {each.refusal}" for each in climbs if each.refusal][-1:]
    told += [for_proofs(game).note]
    return NoLevelFound(" ".join(filter(None, told)), nearest and nearest.game)


def _absent(game: Game[Any], brief: Brief) -> list[str]:
    """The things that the room lacks, and that the search does not add. Walls come and go unasked."""
    if not isinstance(game, GridGame):
        return []
    grid = game.level_grid
    return [thing for thing in grid.things if not grid[thing] and thing not in (*brief.amounts, "wall")]


def _bringing_about(game: Any, brief: Brief, absent: Sequence[str]) -> str | None:
    """A thing with which the moves or events that were asked for do happen, found by trying each."""
    quick, rng = replace(brief, max_states=_PROBE_STATES), Random(0)
    for thing, _ in product(absent, range(_PROBES)):
        amounts = {**brief.amounts, thing: range(2, 6)}
        if tried := with_grid(game, stocked(game.level_grid, game.level_legend, rng, amounts)):
            found = finish(quick.solved(tried))
            decided = finish(quick.ruling_on(tried, found)) if found.status == "solved" else None
            if decided and decided.holds is not None and not decided.unmet:
                return thing
    return None


def _spoken(lengths: frozenset[int]) -> str:
    low, high = min(lengths), max(lengths)
    if len(lengths) == high - low + 1 > 2:
        return f"{low} to {high}"
    return text.listed(map(str, sorted(lengths)), joint="or")
