"""A level's cell of the lab's table, as a few words."""

from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.text import count, listed
from puzzlekit._lab.measuring.solving import Solve, Solved
from puzzlekit._lab.measuring.table import Setting
from puzzlekit._lab.solver.solve import has_rivals
from puzzlekit._levels.grid_game import current_level
from puzzlekit._levels.packs.level import Level
from puzzlekit._session.panes.verdict.cells import SECONDS

_UNASKED = _RIVALS, _LUCK = "Has rivals", "Has luck or secrets"


class Judgement(NamedTuple):
    """`tone` is "good", "bad" or "unsure"."""

    tone: str
    words: str
    shortest: int | None = None


def question(game: Game[Any]) -> Solve | str:
    return _RIVALS if has_rivals(game) else _LUCK if hides(game, game.start(0)) else Solve(seconds=SECONDS)


def judged(setting: Setting, cell: Solved | str) -> Judgement:
    """In place of a cell there are words, if the solver was not asked or a rule raised."""
    if isinstance(cell, str):
        return Judgement("unsure" if cell in _UNASKED else "bad", cell)
    if cell.status == "unsolvable":
        return Judgement("bad", "Unsolvable")
    if cell.shortest is None:
        if not (most := cell.found.at_most):
            return Judgement("unsure", "Too big to solve")
        tone = "unsure" if cell.ruling and not cell.ruling.holds else "good"
        return Judgement(tone, f"Can be won in at most {count(most, 'move')}")
    shortest, told = cell.shortest, cell.ruling
    words = f"Solvable in {count(shortest, 'move')}"
    if told and told.holds is None:
        return Judgement("unsure", f"{words}. {told.why}", shortest)
    if told and not told.holds:
        return Judgement("bad", told.why, shortest)
    level = current_level(setting.build()) if told else Level()
    asked = [f"needs {listed(level.using)}"] if level.using else []
    asked += [f"also without {listed(level.without, joint='or')}"] if level.without else []
    return Judgement("good", ", ".join([words, *asked]), shortest)
