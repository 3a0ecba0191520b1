"""The Gymnasium environment: one seat of a game."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Bot, Game
from puzzlekit._core.contract.secrets import refuse_peeking
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.players.bots import choose, random, resolve

from .episode import METADATA, Episode, EpisodeView


class GameEnv(EpisodeView, gymnasium.Env[dict[str, Any], Any]):
    """Made by `to_gymnasium`."""

    metadata = METADATA

    def __init__(
        self,
        game: Game[Any],
        seat: int,
        bots: str | Bot | Mapping[int, str | Bot],
        reward: str,
        max_moves: int,
        moves: Iterable[str] | None,
        render_mode: str | None = None,
    ) -> None:
        self._episode = episode = Episode(game, reward, max_moves, moves, render_mode)
        check_whole("seat", seat, 1, episode.game.players)
        others = [other for other in range(1, episode.game.players + 1) if other != seat]
        named = bots if isinstance(bots, Mapping) else dict.fromkeys(others, bots)
        if set(named) != set(others):
            raise ParameterError(
                f"Give a bot for each of the other seats, {others}, not {brief(list(named))}."
            )
        self._bots = {other: resolve(episode.game, named[other]) for other in others}
        if any(bot is not random for bot in self._bots.values()):
            refuse_peeking(episode.game, "A bot")
        self._seat, self._ended, self.render_mode = seat, True, render_mode
        self.action_space = episode.action_space(seat)
        self.observation_space = episode.observation_space(seat)
        known = None if moves is None else episode.actions[seat].known
        again = partial(GameEnv, episode.game, seat, named, reward, max_moves, known)
        self.spec = EnvSpec("puzzlekit/Game-v0", again, kwargs={"render_mode": render_mode})

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        super().reset(seed=seed)
        episode = self._episode
        episode.begin(seed, self.np_random)
        self._luck = Stream(episode.seed or 0, "bots")
        self._earned = episode.earned(self._seat)
        self._let_bots_play()
        self._ended = False
        return episode.observe(self._seat), self._info()

    def step(self, action: Any) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        episode = self._episode
        # The bots may have ended the game before our first turn, and only a step can say so.
        legal = (episode.over and not self._ended) or episode.act(action)
        self._let_bots_play()
        before, self._earned, self._ended = self._earned, episode.earned(self._seat), episode.over
        info = self._info() | {"illegal": not legal}
        return episode.observe(self._seat), self._earned - before, episode.terminated, episode.truncated, info

    def _let_bots_play(self) -> None:
        episode = self._episode
        while not episode.over and episode.seat != self._seat:
            episode.play(
                choose(episode.game, episode.state, episode.seat, self._bots[episode.seat], self._luck)
            )

    def _info(self) -> dict[str, Any]:
        return self._episode.info(self._seat) | {"action_mask": self._episode.mask(self._seat)}

    def action_masks(self) -> Any:
        """The mask as booleans, under the name that Stable-Baselines3's MaskablePPO looks for."""
        return self._episode.mask(self._seat).astype(bool)

    def render(self) -> Any:
        return self._episode.render(self._seat)

    def __repr__(self) -> str:
        return f"<Gymnasium environment: seat {self._seat} of {brief(self._episode.game, 120)}>"
