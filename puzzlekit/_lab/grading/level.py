"""One level's grade: what is proved of it, and the signs of how hard it is."""

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.errors import IllegalMove
from puzzlekit._core.playing.move_lists import read_moves
from puzzlekit._core.text import count
from puzzlekit._lab.explore.map import Map
from puzzlekit._lab.solver.graph import MAPPED, Finding
from puzzlekit._lab.solver.needs import Ruling, ruling_by_search
from puzzlekit._lab.solver.requirement import Requirement
from puzzlekit._lab.solver.solve import guessed_win, has_rivals, search
from puzzlekit._lab.steps import finish
from puzzlekit._levels.grid_game import current_level

from .difficulty import signs_of_a_map, signs_of_a_win, sudden_losses

#: Why a level has no whole map, in words that follow "it".
HIDDEN, RIVALS, TOO_BIG = "hides things or has luck", "has rivals", "is too big to map"


class Grade(NamedTuple):
    """What is not known is None."""

    status: str
    shortest: int | None = None
    positions: int | None = None
    traps: float | None = None
    signs: Mapping[str, float] | None = None
    holds: bool | None = None
    shortcut: bool = False
    unmapped: str = ""
    note: str = ""
    #: Whether a solution or a requirement that is kept with the level could not be used.
    faulty: bool = False


def graded(game: Game[Any], seed: int, limit: int, needs: Requirement | None) -> Grade:
    start = game.start(seed)
    if has_rivals(game) or hides(game, start):
        found = finish(search(game, start, 1, limit))
        grade = Grade(found.status, unmapped=RIVALS if has_rivals(game) else HIDDEN)
    else:
        found, grade = _mapped(game, start, limit)
    win = found.moves or found.known_win
    shortest = len(found.moves) if found.status == "solved" else None
    if win:
        signs = {**signs_of_a_win(game, start, win), **(grade.signs or {})}
        if grade.unmapped not in (HIDDEN, RIVALS):
            signs["sudden"] = sudden_losses(game, start, win)
        grade = grade._replace(signs=signs)
    ruling = finish(ruling_by_search(game, start, found, limit, needs)) or Ruling()
    stored = stored_wins(game, start)
    intended = min(map(len, stored), default=None)
    beaten = shortest is not None and intended is not None and shortest < intended
    broken = len(current_level(game).solutions) - len(stored)
    notes = [_unmapped(grade.unmapped, seed, limit)]
    if found.status == "unknown" and found.at_least > 1:
        notes.append(f"No win is shorter than {found.at_least} moves.")
    if win and shortest is None:
        notes.append(f"It can be won in at most {len(win)} moves.")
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


def _mapped(game: Game[Any], start: Any, limit: int) -> tuple[Finding, Grade]:
    graph = Map(game, start, 1, limit)
    finish(graph.everything())
    known = graph.analysed()
    if not known.complete:
        found = graph.proof if graph.proof.states else finish(search(game, start, 1, limit))
        if found.status == "unknown" and not found.known_win:
            found = found._replace(known_win=guessed_win(game, start, limit, found))
        return found, Grade(found.status, unmapped=TOO_BIG)
    found, signs = known.finding(0) or Finding(), None
    if known.winnable[0]:
        path, win = [0], []
        while known.to_win[path[-1]]:
            move, number = min(graph.ways(path[-1]), key=lambda way: known.to_win[way[1]])
            path.append(number)
            win.append(move)
        found, signs = found._replace(moves=tuple(win)), signs_of_a_map(known, path) if win else None
    traps = int(known.traps.sum()) / max(int((known.kinds == MAPPED).sum()), 1)
    return found, Grade(found.status, positions=known.size, traps=traps, signs=signs)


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
