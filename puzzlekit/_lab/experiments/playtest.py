"""`playtest`: many games by bots, and what they show."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import pandas as pd

import puzzlekit
from puzzlekit._core.contract.game import Bot, Game, title_of
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.text import count, listed
from puzzlekit._core.whole import check_whole, is_whole
from puzzlekit._lab.players.runner import MAX_MOVES, Bots, Runner
from puzzlekit._lab.results import charts, statistics
from puzzlekit._lab.results.charts import Spec
from puzzlekit._lab.results.outcomes import CUT, STUCK
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import Result, capital
from puzzlekit._lab.results.statistics import figure
from puzzlekit._lab.results.tables import Table
from puzzlekit._lab.solver.solve import has_rivals
from puzzlekit._lab.steps import Work

from .cautions import never_used
from .heat_map import HeatMap, heat_map
from .ladder import Ladder, ladder
from .series import play_series

MAX_GAMES = 10**9


def playtest(
    game: Game[Any],
    bot: Bots = "random",
    games: int = 1000,
    seed: int | None = 0,
    state: Any = None,
    jobs: int = -1,
    *,
    max_moves: int = MAX_MOVES,
) -> Playtest:
    """Let a bot, or one for each seat, play many games. Game *i* depends on `seed` and *i* alone.

    From a `state`, what is hidden is drawn afresh for each game. A game still going after `max_moves` is cut,
    and counted as such. `jobs` is how many workers to use; -1 takes every core once that is worth it.

    With `seed=None`, one is picked and kept in the result. Seats that may move at once take turns.
    """
    runner = Runner(game, bot, seed, state, max_moves)
    check_whole("games", games, 1, MAX_GAMES)
    with Progress("Playtest", games, "game") as bar:
        table = play_series(runner, games, jobs, bar.update)
    return Playtest(runner, table, len(table) < games)


class Playtest(Result):
    """What a playtest found. `games` has a row for each game, and `game` and `seed` record the question.

    The columns of `games` are:

    - `seed`: the game's own seed, as for `game.start(seed)`.
    - `outcome`: seat 1's outcome, or "cut", or "stuck" if no move was left and the game gave no outcome.
    - `score` and `moves`: the total score, and the length.
    - `choices`: the mean number of legal moves.
    - `ending`: how it ended, in the words of the game's `ending`.
    - `score_1`, `won_1` and so on: with several seats, each one's score and, among rivals, whether it won.
    - `used_shout` and so on: how many moves used each move or thing that was added to the game.
    - The game's own `measures`. One that is named like a column above has `own_` put before it.

    `history` and `replay` play the game again, and warn if it goes differently. That happens if the bot took
    luck from anywhere but `rng`.
    """

    def __init__(
        self, runner: Runner, games: pd.DataFrame, interrupted: bool = False, later: Sequence[Runner] = ()
    ) -> None:
        """With `later` runners, one for each further level, the rows go round the levels in turn."""
        self._runner, self.runners = runner, [runner, *later]
        self.games = self.table = games
        self.seed = runner.seed
        self.interrupted = interrupted

    @property
    def game(self) -> Game[Any]:
        """A copy, so that changing it cannot change what a row replays as."""
        return self._runner.game.replace()

    @property
    def win_rate(self) -> float:
        """The share of games that seat 1 won."""
        return float((self.games["outcome"] == "won").mean())

    @property
    def endings(self) -> pd.Series[int]:
        """How many games ended in each way, the commonest first."""
        return self.games["ending"].value_counts()

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each measure: its mean, and the 95% confidence interval of that."""
        measures = statistics.measures_of(self.games)
        rows = [statistics.estimate(name, measures[name]) for name in measures.columns]
        return Table(rows, pd.Index(measures.columns, name="measure"), ["mean", "low", "high"])

    def history(self, row: int) -> list[str]:
        """The moves of one game, by its number in the index of `games`."""
        if not is_whole(row) or row not in self.games.index:
            last = self.games.index[-1]
            raise ParameterError(f"There is no game {brief(row)}. Use the table's index, from 0 to {last:,}.")
        runner, index = self._place(row)
        playing: Work[Any] = Work(runner.steps(index))
        moves, again = [move for _, move in playing], playing.latest
        if any(getattr(again, name) != self.games.at[row, name] for name in ("outcome", "score", "moves")):
            warnings.warn(
                f"Game {row} went differently this time. A bot must take all its luck from `rng`, "
                "and a rule must depend only on its arguments and the parameters.",
                stacklevel=2,
            )
        return moves

    def _place(self, row: int) -> tuple[Runner, int]:
        index, level = divmod(int(row), len(self.runners))
        return self.runners[level], index

    def replay(self, row: int, **options: Any) -> puzzlekit.Workbench:
        """Open one game in a workbench, at its end, to step back through. `options` are those of `play`."""
        moves, (runner, index) = self.history(row), self._place(row)
        seed = runner.seed_of(index)
        begin = {"seed": seed} if runner.state is None else {"state": runner.opening(seed)}
        bench = puzzlekit.play(runner.game.replace(), **begin, **options)
        if moves:
            bench.move(moves)
        return bench

    def heat_map(self, games: int = 200, seat: int | None = None, jobs: int = -1) -> HeatMap:
        """Where the moves of the first `games` games fell, on the game's own board. They are played again."""
        check_whole("games", games, 1)
        first_level = self.games.index[:: len(self.runners)] // len(self.runners)
        return heat_map(self._runner, first_level[:games].tolist(), seat, jobs)

    def ladder(self, games: int = 50, bots: Sequence[str | Bot] | None = None, jobs: int = -1) -> Ladder:
        """The skill ladder: how far each bot beats the one below it. They play `games` games each."""
        check_whole("games", games, 1, MAX_GAMES)
        return ladder(self._runner, games, bots, jobs)

    def _spec(self) -> Spec:
        panels = [
            charts.shares("How games end", self.endings),
            charts.histogram("Moves", self.games["moves"]),
        ]
        if statistics.keeps_score(self.games):
            panels.insert(1, charts.histogram("Score", self.games["score"]))
        else:
            panels.append(charts.histogram("Choices a move", self.games["choices"]))
        return charts.figure(panels)

    def _sentences(self) -> Iterator[str]:
        games, runner, name = self.games, self._runner, title_of(self._runner.game)
        yield f"{capital(runner.who)} played {count(len(games), 'game')} of {name}{self._wins()}."
        units = {"score": "points"} if statistics.keeps_score(games) else {}
        units |= {"moves": "moves", "choices": "choices a move"}
        means = (f"{figure(measure, games[measure].mean())} {unit}" for measure, unit in units.items())
        yield f"A game averaged {listed(means)}."
        outcomes = games["outcome"].value_counts()
        if CUT in outcomes:
            yield f"{count(outcomes[CUT], 'game')} hit the limit of {runner.max_moves:,} moves."
        if STUCK in outcomes:
            yield f"{count(outcomes[STUCK], 'game')} had no move left, yet no outcome."
        yield from never_used(runner.game, games)

    def _wins(self) -> str:
        game, games = self._runner.game, self.games
        if has_rivals(game) and not games["outcome"].eq("finished").all():
            rates = {seat: games[f"won_{seat}"].mean() for seat in range(1, game.players + 1)}
            return ": " + listed(
                f"seat {seat} won {figure('win_rate', rate)}" for seat, rate in rates.items()
            )
        if not games["outcome"].isin(["won", "lost"]).any() and statistics.keeps_score(games):
            return ""
        rate = statistics.rate(games["outcome"].eq("won").sum(), len(games))
        return f" and won {statistics.with_interval('win_rate', rate)}"
