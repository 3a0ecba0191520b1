"""Many games by bots, and what they show."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._core.game import Game
from .progress import Progress
from .runner import MAX_MOVES, Bots, Runner, whole
from .series import play_series

if TYPE_CHECKING:
    import pandas as pd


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
    """Let a bot, or one for each seat, play many games."""
    runner, games = Runner(game, bot, seed, state, max_moves), whole("games", games)
    with Progress("Playtest", games, "game") as bar:
        (table,), interrupted = play_series([runner], games, jobs, bar.update)
    return Playtest(runner, table, interrupted)


class Playtest:
    def __init__(self, runner: Runner, games: pd.DataFrame, interrupted: bool) -> None:
        self.game, self.games, self.interrupted = runner.game, games, interrupted

    @property
    def win_rate(self) -> float:
        return float((self.games["outcome"] == "won").mean())
