"""Whether a level needs what it is meant to: no win avoids any of `using`, and some win avoids `without`."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.text import count
from puzzlekit._levels.grid_game import current_level
from puzzlekit._levels.packs.level import Level

from .graph import Finding
from .requirement import Requirement
from .solve import search, spelt

#: Searches for a win that meets a requirement, as a resumable job.
Solver: TypeAlias = Callable[[Requirement | None], Generator[Any, None, Finding]]


class Ruling(NamedTuple):
    """`holds` is None if that is not known. `bypass` is a win that avoids something which it should need."""

    holds: bool | None = None
    why: str = ""
    bypass: tuple[str, ...] | None = None
    #: Whether a word of the requirement matched no move, as a slip in it would not.
    unmet: bool = False


def ruling(
    game: Game[Any],
    start: Any,
    solved: Solver,
    more: Requirement | None = None,
    own: bool = True,
    spoils: bool = False,
) -> Generator[Any, None, Ruling | None]:
    """The ruling on the level's own requirement, and on `more` besides. None if there is neither.

    Its words name the moves of a win only if it `spoils`.
    """
    level, more = current_level(game) if own else Level(), more or Requirement()
    try:
        asked = Requirement.of(level.using, level.without) or Requirement()
    except ParameterError as error:
        return Ruling(None, str(error))
    using, spared = asked.using + more.using, Requirement(without=asked.without + more.without)
    if not using and not spared.without:
        return None
    found = yield from solved(spared if spared.without else None)
    if found.status == "unsolvable":
        return Ruling(False, f"It cannot be won {str(spared) or 'at all'}.")
    settled, unmet = found.status == "solved" or found.value == "won", found.unmet
    for avoiding in (Requirement(without=(idea,)) for idea in using):
        found = yield from solved(avoiding)
        if win := found.moves or found.known_win:
            shown = f": {spelt(win)}" if spoils else ""
            why = f"It can be won {avoiding} in {count(len(win), 'move')}{shown}."
            return Ruling(False, " ".join([why, *found.unmet.values()]), win, bool(found.unmet))
        settled &= found.status == "unsolvable"
    if settled:
        return Ruling(True, " ".join(unmet.values()), unmet=bool(unmet))
    return Ruling(None, "The level is too big to check its requirement.")


def ruling_by_search(
    game: Game[Any],
    start: Any,
    plain: Finding,
    limit: int,
    more: Requirement | None = None,
    own: bool = True,
) -> Generator[Any, None, Ruling | None]:
    """For a table, which does name the moves. `plain` is what a search with no requirement found."""

    def solved(needs: Requirement | None) -> Generator[Any, None, Finding]:
        if needs is None or plain.status == "unsolvable":
            return plain
        return (yield from search(game, start, 1, limit, False, needs))

    return ruling(game, start, solved, more, own, spoils=True)
