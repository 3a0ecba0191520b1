"""Whether a level still needs what its `using:` and `without:` lines say, as a resumable job."""

from collections.abc import Generator
from functools import partial
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides
from puzzlekit._lab.solver.needs import Ruling, ruling
from puzzlekit._levels.grid_game import current_level

from .verdict import solved

#: Seconds of processor time for each search.
SECONDS = 6.0


def asked_of(game: Game[Any]) -> str:
    """The level's requirement as its text has it, or nothing."""
    level = current_level(game)
    lines = (("using", level.using), ("without", level.without))
    return "; ".join(f"{word}: {', '.join(items)}" for word, items in lines if items)


def checked(game: Game[Any], start: Any) -> Generator[None, None, Ruling]:
    """Its words never name the moves of a win."""
    if hides(game, start):
        return Ruling(None, "The game has luck or hides something.")
    return (yield from ruling(game, start, partial(solved, game, start, 1, SECONDS))) or Ruling(True)
