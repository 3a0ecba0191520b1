"""One measurement of each of many settings, such as rules by levels. `sweep` and `grade` both come here."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.workers.jobs import by_number
from puzzlekit._levels.choosing import level_parameter, way_to

T = TypeVar("T")

#: The status of a setting that makes no game.
INVALID = "invalid"


class Setting(NamedTuple):
    """A game is built only when its turn comes, so a large table gets its first results at once."""

    game: Game[Any]
    mix: Mapping[str, Any]

    def made(self) -> Game[Any] | ParameterError:
        """Values that are each in bounds may still not go together. That spoils one row, not the sweep."""
        try:
            picks = level_parameter(self.game) or ""
            way = way_to(self.game, self.mix[picks]) if picks in self.mix else {}
            return self.game.replace(**{**way, **self.mix})
        except ParameterError as refusal:
            return refusal


def measure_each(
    settings: Sequence[Setting], measure: Callable[[Game[Any]], T], jobs: int, bar: Progress
) -> list[T | ParameterError | None]:
    """For each setting its measurement, or why it makes no game, or None if an interrupt came first."""
    bar.total = len(settings)
    done = by_number(_Measurer(settings, measure), len(settings), jobs, bar.update)
    return [done.get(number) for number in range(len(settings))]


class _Measurer(Generic[T]):
    """Settings that come to the same rules are measured once."""

    def __init__(self, settings: Sequence[Setting], measure: Callable[[Game[Any]], T]) -> None:
        self._settings, self._measure = settings, measure
        self._known: dict[tuple[Any, ...], T] = {}

    def __call__(self, number: int) -> T | ParameterError:
        game = self._settings[number].made()
        if isinstance(game, ParameterError):
            return game
        rules = type(game), *tagged(game, "display", False).values()
        if rules not in self._known:
            try:
                self._known[rules] = self._measure(game)
            except Exception as error:
                error.add_note(f"While solving {brief(game, 120)}.")
                raise
        return self._known[rules]
