"""The table itself: answers, kept by what the rules, the level and the question hold."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeAlias, TypeVar

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._lab import files_read
from puzzlekit._lab.levels import Setting as Setting
from puzzlekit._lab.steps import finish

from .content import Names, name_of

T = TypeVar("T")
#: A `Progress`, which a page that only plays cannot import.
Bar: TypeAlias = Any

#: The status of a setting that makes no game.
INVALID = "invalid"
#: How many answers are kept, counting each game that a bot played as one. The oldest go first.
MOST_KEPT = 300_000
#: To look a cell up, its game must be made. With more cells than this, the first result would wait too long.
MOST_LOOKED_UP = 3_000
_UNKEPT = "?"


class Question(ABC, Generic[T]):
    """What to find out about a game. An answer that took more effort may serve a question that asks less."""

    @abstractmethod
    def steps(self, game: Game[Any]) -> Generator[Any, None, T]:
        """The work, as a resumable job."""

    @abstractmethod
    def about(self) -> object:
        """What kind of answer it is and all that it depends on, but for the game and the effort allowed."""

    def accepts(self, answer: T) -> bool:
        return True

    def size(self, answer: T) -> int:
        return 1

    def __call__(self, game: Game[Any]) -> T:
        return finish(self.steps(game))


class _Call(Question[T]):
    """A plain function of a game, known by its code and by all that it holds."""

    def __init__(self, function: Callable[[Game[Any]], T]) -> None:
        self._function = function

    def steps(self, game: Game[Any]) -> Generator[Any, None, T]:
        yield None
        return self._function(game)

    def about(self) -> object:
        return self._function


class Measurements:
    """A kernel has one, which cells and workbenches share."""

    def __init__(self) -> None:
        self._answers: dict[str, tuple[Any, int]] = {}
        self._size = 0
        self._lock = threading.Lock()

    def get(self, key: str, question: Question[T]) -> T | None:
        answer = self.part(key)
        return answer if answer is not None and question.accepts(answer) else None

    def part(self, key: str) -> Any:
        """Whatever is kept, though it may not be enough."""
        return self._answers.get(key, (None, 0))[0]

    def keep(self, key: str, question: Question[T], answer: T) -> None:
        if key.startswith(_UNKEPT):
            return
        with self._lock:
            self._size += question.size(answer) - self._answers.pop(key, (None, 0))[1]
            self._answers[key] = answer, question.size(answer)
            while self._size > MOST_KEPT:
                self._size -= self._answers.pop(next(iter(self._answers)))[1]

    def clear(self) -> None:
        with self._lock:
            self._answers, self._size = {}, 0


TABLE = Measurements()


class Keys(Names):
    """The keys of the table's cells, at one moment."""

    def __init__(self) -> None:
        super().__init__()
        self._files = files_read.edition()
        self._questions: dict[int, tuple[str, object]] = {}

    def __call__(self, game: Game[Any], question: Question[Any]) -> str:
        if id(question) not in self._questions:
            self._questions[id(question)] = name_of(question.about()), question
        return f"{self.of_game(game)}-{self._questions[id(question)][0]}-{self._files}"

    def of_cells(self, cells: Sequence[tuple[Setting, Question[Any]]]) -> list[str | ParameterError]:
        """Each one's key, or why it makes no game."""
        if len(cells) > MOST_LOOKED_UP:
            return [f"{_UNKEPT}{place}" for place in range(len(cells))]
        # A baseline's cell comes once for each variant, and is made only once.
        alike = [
            (id(setting.game), *setting.mix, *map(id, setting.mix.values()), id(question))
            for setting, question in cells
        ]
        keys: dict[object, str | ParameterError] = {}
        for each, (setting, question) in dict(zip(alike, cells, strict=True)).items():
            game = setting.made()
            keys[each] = self(game, question) if isinstance(game, Game) else game
        return [keys[each] for each in alike]


def measure_each(
    settings: Sequence[Setting],
    measure: Question[T] | Callable[[Game[Any]], T],
    jobs: int,
    bar: Bar,
    watch: Callable[[list[T | ParameterError | None]], object] | None = None,
) -> list[T | ParameterError | None]:
    """For each setting its measurement, or why it makes no game, or None if an interrupt came first.

    Only what the table lacks is worked out. `watch` is shown the list as it fills in.
    """
    from puzzlekit._lab.workers.jobs import Job

    question = measure if isinstance(measure, Question) else _Call(measure)
    answers: list[T | ParameterError | None] = [None] * len(settings)
    waiting: dict[str, list[int]] = {}
    missing, taken = list[str](), set[range]()

    def take(_: int) -> None:
        for span in job.batches.keys() - taken:
            taken.add(span)
            for number, answer in zip(span, job.batches[span], strict=True):
                if not isinstance(answer, ParameterError):
                    TABLE.keep(missing[number], question, answer)
                for place in waiting[missing[number]]:
                    answers[place] = answer
            bar.update(len(span))
        if watch:
            watch(answers)

    with suppress(KeyboardInterrupt):
        for place, key in enumerate(Keys().of_cells([(setting, question) for setting in settings])):
            answers[place] = TABLE.get(key, question) if isinstance(key, str) else key
            if isinstance(key, str) and answers[place] is None:
                waiting.setdefault(key, []).append(place)
        missing += waiting
        bar.total = bar.n + len(missing)
        work = partial(_measured, [settings[places[0]] for places in waiting.values()], question)
        job: Job[T | ParameterError, list[T | ParameterError]] = Job(work, len(missing), list, take)
        take(0)
        job.finish(jobs)
    return answers


def _measured(settings: Sequence[Setting], question: Question[T], number: int) -> T | ParameterError:
    game = settings[number].made()
    if isinstance(game, ParameterError):
        return game
    try:
        return question(game)
    except Exception as error:
        error.add_note(f"While solving {brief(game, 120)}.")
        raise
