"""The bots' cell of the table: a numbered series of games, which grows as more are asked for."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import ParameterError
from puzzlekit._lab.players.runner import MAX_MOVES, Bots, Row, Runner

from .table import TABLE, Bar, Keys, Question, Setting

Rows: TypeAlias = tuple[Row, ...]
#: A game, or why there is none, or None if the table has it already.
Turn: TypeAlias = Row | ParameterError | None


@dataclass(frozen=True)
class Play(Question[Rows]):
    """The first `games` games of a playtest. Every set of rules meets the same luck."""

    bot: Bots = "greedy"
    games: int = 20
    seed: int = 0
    max_moves: int = MAX_MOVES
    state: Any = None

    def about(self) -> object:
        return "bots", self.bot, self.seed, self.max_moves, self.state

    def accepts(self, answer: Rows) -> bool:
        return len(answer) >= self.games

    def size(self, answer: Rows) -> int:
        return len(answer)

    def runner(self, game: Game[Any]) -> Runner:
        return Runner(game, self.bot, self.seed, self.state, self.max_moves)

    def steps(self, game: Game[Any]) -> Generator[Any, None, Rows]:
        runner, rows = self.runner(game), []
        for index in range(self.games):
            rows.append((yield from runner.steps(index)))
        return tuple(rows)


def play_each(
    cells: Sequence[tuple[Setting, Play]],
    jobs: int,
    bar: Bar,
    watch: Callable[[list[Rows | ParameterError]], object] | None = None,
) -> tuple[list[Rows | ParameterError], bool]:
    """Each cell's games, or why it makes no game, and whether an interrupt cut them short.

    All ask for the same number of games. Only those that the table lacks are played.
    """
    from puzzlekit._lab.workers.jobs import Job

    names, games = Keys().of_cells(cells), cells[0][1].games
    played = {name: list(TABLE.part(name) or ()) for name in names if isinstance(name, str)}
    short = {
        name: cell
        for name, cell in zip(names, cells, strict=True)
        if isinstance(name, str) and len(played[name]) < games
    }
    series = [played[name] for name in short]
    turns = _Turns(list(short.values()), list(map(len, series)))
    bar.total = sum(games - len(rows) for rows in series)
    taken, order, refused = 0, list(short), dict[str, ParameterError]()

    def so_far() -> list[Rows | ParameterError]:
        return [
            refused.get(name) or tuple(played[name][:games]) if isinstance(name, str) else name
            for name in names
        ]

    def take(_: int) -> None:
        nonlocal taken
        # Workers finish in any order, and a series may have no gaps.
        for span in sorted(
            (span for span in job.batches if span.start >= taken), key=lambda span: span.start
        ):
            if span.start == taken:
                taken = span.stop
                for number, row in zip(span, job.batches[span], strict=True):
                    if isinstance(row, ParameterError):
                        refused[order[number % len(order)]] = row
                    elif row:
                        series[number % len(series)].append(row)
                bar.update(sum(map(bool, job.batches[span])))
        if watch:
            watch(so_far())

    job: Job[Turn, list[Turn]] = Job(turns, (games - turns.first) * len(short), list, take)
    try:
        with suppress(KeyboardInterrupt):
            job.finish(jobs)
    finally:
        for name, (_, question) in short.items():
            TABLE.keep(name, question, tuple(played[name]))
    return so_far(), any(len(played[name]) < games for name in short.keys() - refused.keys())


class _Turns:
    """The cells take turns, so an interrupt leaves them all with about the same games."""

    def __init__(self, cells: Sequence[tuple[Setting, Play]], played: Sequence[int]) -> None:
        self.cells, self.played, self.first = cells, played, min(played, default=0)
        self._runners: dict[int, Runner] = {}

    def __call__(self, number: int) -> Turn:
        index, place = self.first + number // len(self.cells), number % len(self.cells)
        if index < self.played[place]:
            return None
        if place not in self._runners:
            setting, question = self.cells[place]
            game = setting.made()
            if isinstance(game, ParameterError):
                return game
            self._runners[place] = question.runner(game)
        return self._runners[place].row(index)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_runners": {}}
