"""One level's grade: what is proved of it, and what it takes the model to win it."""

import math
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from puzzlekit._core.contract.game import Game, hides
from puzzlekit._core.errors import IllegalMove
from puzzlekit._core.playing.move_lists import read_moves
from puzzlekit._core.text import count
from puzzlekit._lab.explore.map import Map
from puzzlekit._lab.results.statistics import Estimate
from puzzlekit._lab.solver.graph import MAPPED, Finding
from puzzlekit._lab.solver.needs import Ruling, own_ruling
from puzzlekit._lab.solver.requirement import Requirement
from puzzlekit._lab.solver.solve import has_rivals, search
from puzzlekit._lab.steps import finish
from puzzlekit._levels.grid_game import current_level

from .learner import Effort, Maze, effort

#: Why a level has no whole map, in words that follow "it".
HIDDEN, RIVALS, TOO_BIG = "hides things or has luck", "has rivals", "is too big to map"
#: How much longer than the shortest a win may be, and still be mapped in a level that is too big.
_SLACK = 4
_FEW = 0.05


class Grade(NamedTuple):
    """What is not known is None."""

    status: str
    shortest: int | None = None
    positions: int | None = None
    traps: float | None = None
    effort: Effort | None = None
    holds: bool | None = None
    shortcut: bool = False
    unmapped: str = ""
    note: str = ""
    #: Whether a solution or a requirement that is kept with the level could not be used.
    faulty: bool = False

    def bounds(self, figure: Estimate) -> Estimate:
        """It has no low end if the map was not whole, and no high end if many players gave up."""
        many_gave_up = self.effort and self.effort.gave_up > _FEW
        return Estimate(
            figure.value,
            -math.inf if self.unmapped else figure.low,
            math.inf if many_gave_up else figure.high,
        )


def graded(game: Game[Any], seed: int, limit: int, needs: Requirement | None) -> Grade:
    start = game.start(seed)
    if has_rivals(game) or hides(game, start):
        found = finish(search(game, start, 1, limit))
        grade = Grade(found.status, unmapped=RIVALS if has_rivals(game) else HIDDEN)
    else:
        found, grade = _mapped(game, start, seed, limit)
    shortest = (len(found.moves) or found.at_least) if found.status == "solved" else None
    ruling = own_ruling(game, start, found, limit, needs) or Ruling()
    stored = stored_wins(game, start)
    intended = min(map(len, stored), default=None)
    beaten = shortest is not None and intended is not None and shortest < intended
    broken = len(current_level(game).solutions) - len(stored)
    notes = [_unmapped(grade.unmapped, seed, limit)]
    if grade.unmapped and grade.effort:
        notes.append("The model played on a part of it, so attempts is likely too high.")
    if gave_up := grade.effort and grade.effort.gave_up:
        notes.append(f"{gave_up:.1%} of the model's players gave up, and count only as far as they got.")
    if found.status == "unknown" and found.at_least > 1:
        notes.append(f"No win is shorter than {found.at_least} moves.")
    notes.append(ruling.why)
    if beaten:
        notes.append(f"Its own solution takes {intended} moves.")
    if broken:
        notes.append(f"{count(broken, 'stored solution')} did not win.")
    return grade._replace(
        shortest=shortest,
        holds=ruling.holds,
        faulty=bool(broken or ruling.unmet or (ruling.holds is None and ruling.why)),
        shortcut=beaten or ruling.bypass is not None,
        note=" ".join(filter(None, notes)),
    )


def _mapped(game: Game[Any], start: Any, seed: int, limit: int) -> tuple[Finding, Grade]:
    graph = Map(game, start, 1, limit)
    finish(graph.everything())
    known = graph.analysed()
    if known.complete:
        traps = int(known.traps.sum()) / max(int((known.kinds == MAPPED).sum()), 1)
        found = known.finding(0) or Finding()
        grade = Grade(found.status, positions=known.size, traps=traps)
    else:
        # The part that matters most to a player lies round the wins, so that part gets room of its own.
        graph.limit += limit // 2
        finish(graph.round_the_wins(_SLACK))
        known, found = graph.analysed(), graph.proof
        grade = Grade(found.status, unmapped=TOO_BIG)
    if not known.winnable[0]:
        return found, grade
    to_win = np.where(known.winnable, known.to_win, math.inf).tolist()
    played = effort(Maze(graph.following, to_win), seed)
    # Too high for want of a map and too low for giving up, the figure would mean nothing.
    return found, grade if grade.unmapped and played.gave_up > _FEW else grade._replace(effort=played)


def _unmapped(reason: str, seed: int, limit: int) -> str:
    more = {
        HIDDEN: f"The solver saw everything, for the deal of seed {seed}.",
        RIVALS: "A win is one that seat 1 can force.",
        TOO_BIG: f"It has over {limit:,} positions (max_states).",
    }
    return reason and f"It {reason}. {more[reason]}"


def stored_wins(game: Game[Any], start: Any) -> list[list[str]]:
    """The solutions kept with the level that still win."""
    wins = []
    for typed in current_level(game).solutions:
        with suppress(IllegalMove):
            moves = read_moves(game, start, typed)
            if game.outcome(reduce(game.apply, moves, start)) == "won":
                wins.append(moves)
    return wins
