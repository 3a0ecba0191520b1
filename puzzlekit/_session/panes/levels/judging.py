"""A verdict on each of several levels, as a resumable job."""

from collections.abc import Generator, Mapping, Sequence
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game, hides
from puzzlekit._core.text import count, listed
from puzzlekit._lab.live.verdict import solved
from puzzlekit._lab.solver.graph import Finding
from puzzlekit._lab.solver.needs import ruling
from puzzlekit._lab.solver.requirement import Requirement
from puzzlekit._lab.solver.solve import has_rivals
from puzzlekit._levels.grid_game import current_level

#: Processor time for each question about a level.
SECONDS = 5.0


class Judgement(NamedTuple):
    """`tone` is "good", "bad" or "unsure"."""

    tone: str
    words: str
    shortest: int | None = None


def judge(
    game: Game[Any], levels: Sequence[tuple[str, Mapping[str, Any]]]
) -> Generator[dict[str, Judgement] | None, None, dict[str, Judgement]]:
    """Each level comes as a name and the changes that lead there. News holds all that is known so far."""
    found: dict[str, Judgement] = {}
    for name, changes in levels:
        try:
            found[name] = yield from _judged(game.replace(**changes))
        except Exception as error:
            found[name] = Judgement("bad", f"{type(error).__name__}: {error}")
        yield dict(found)
    return found


def _judged(game: Game[Any]) -> Generator[None, None, Judgement]:
    if has_rivals(game):
        return Judgement("unsure", "Has rivals")
    if hides(game, start := game.start(0)):
        return Judgement("unsure", "Has luck or secrets")
    found = yield from solved(game, start, 1, SECONDS)
    if found.status == "unsolvable":
        return Judgement("bad", "Unsolvable")
    if found.status != "solved":
        return Judgement("unsure", "Too big to solve")
    level, shortest = current_level(game), len(found.moves)
    words = f"Solvable in {count(shortest, 'move')}"

    def solver(needs: Requirement | None) -> Generator[None, None, Finding]:
        return (yield from solved(game, start, 1, SECONDS, needs)) if needs else found

    told = yield from ruling(game, start, solver)
    if told and told.holds is None:
        return Judgement("unsure", f"{words}. {told.why}", shortest)
    if told and not told.holds:
        return Judgement("bad", told.why, shortest)
    asked = [f"needs {listed(level.using)}"] if level.using else []
    asked += [f"also without {listed(level.without, joint='or')}"] if level.without else []
    return Judgement("good", ", ".join([words, *asked]), shortest)
