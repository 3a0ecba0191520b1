"""Cells of the lab's table for a pane: read at once if known, and else worked out in the background."""

from collections.abc import Callable, Generator, Hashable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.faults import Fault
from puzzlekit._lab.measuring.playing import Play
from puzzlekit._lab.measuring.solving import Solve
from puzzlekit._lab.measuring.table import TABLE, Keys, Question, Setting
from puzzlekit._lab.steps import Work
from puzzlekit._session.background_jobs import BackgroundJob
from puzzlekit._session.session import Session

#: Processor time for each search of a level.
SECONDS = 5.0
#: So many cells are looked up at a time, since the session is held meanwhile.
_AT_ONCE = 40

#: Each gives the question to ask of a game, or else the answer itself, as words.
Asker: TypeAlias = Callable[[Game[Any]], Question[Any] | str]


def at_a_glance(game: Game[Any]) -> Question[Any]:
    """The solver or, in a game of luck, a few games by a quick bot."""
    return Play(game.quick_bot, max_moves=400) if hides(game, game.start(0)) else Solve(seconds=SECONDS)


class Cells:
    """`deliver(answers, fault)` is called with the session held, and with each answer once.

    An answer is the question's own, or words if the setting makes no game or a rule raises.
    """

    def __init__(
        self,
        session: Session,
        deliver: Callable[[dict[Any, Any], Fault | None], None],
        ask: Asker = at_a_glance,
    ) -> None:
        self._session, self._deliver, self._ask = session, deliver, ask
        self._job = BackgroundJob(session, self._receive)
        self._waiting: dict[Hashable, Setting] = {}
        self._asked: list[tuple[Hashable, str, Question[Any]]] = []
        self._received = 0

    def want(self, settings: Mapping[Any, Setting]) -> None:
        """Work on these, by any names, in this order, and on no others."""
        self.cancel()
        self._waiting = dict(settings)
        self._go_on()

    def cancel(self) -> None:
        self._job.cancel()
        self._waiting = {}

    def close(self) -> None:
        self._waiting = {}
        self._job.close()

    def _go_on(self) -> None:
        keys, known, todo = Keys(), {}, list[tuple[Game[Any], Question[Any]]]()
        self._asked, self._received = [], 0
        for name in list(islice(self._waiting, _AT_ONCE)):
            try:
                with self._session.guard():
                    game = self._waiting.pop(name).build()
                    question = self._ask(game)
            except Exception as error:
                question = _in_words(error)
            if isinstance(question, str):
                known[name] = question
            elif (answer := TABLE.get(key := keys(game, question), question)) is not None:
                known[name] = answer
            else:
                self._asked.append((name, key, question))
                todo.append((game, question))
        if todo or self._waiting:
            self._job.start(_answering, todo)
        if known:
            self._deliver(known, None)

    def _receive(self, answers: list[Any] | None, fault: Fault | None, finished: bool) -> None:
        news = {}
        for (name, key, question), answer in list(zip(self._asked, answers or (), strict=False))[
            self._received :
        ]:
            news[name] = answer
            if not isinstance(answer, str):
                TABLE.keep(key, question, answer)
        self._received += len(news)
        if finished and not fault:
            self._go_on()
        self._deliver(news, fault)


def _answering(
    _: Game[Any], todo: Sequence[tuple[Game[Any], Question[Any]]]
) -> Generator[list[Any] | None, None, list[Any]]:
    """News holds all that is known so far, since the kernel may miss some."""
    answers = []
    for game, question in todo:
        try:
            for _step in (work := Work(question.steps(game))):
                yield None
            answers.append(work.latest)
        except Exception as error:
            answers.append(_in_words(error))
        yield list(answers)
    return answers


def _in_words(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
