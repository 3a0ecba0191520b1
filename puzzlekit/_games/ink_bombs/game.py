"""Ink Bombs as the workbench and the lab meet it."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from random import Random
from typing import Any

from ..._core import art
from ..._core.authoring import table
from ..._core.errors import ParameterError
from ..._core.events import Event
from ..._core.game import Ui
from ..._core.scene import Scene
from . import positions
from .search import Searchable
from .state import State


class InkBombs(Searchable):
    """A dungeon that is drawn on graph paper as you walk, with a trail of monsters growing behind you."""

    title = "Ink Bombs"
    default_board = "canvas"

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        scene = Scene(13, 10)
        for x, y in state.sheet.tiles:
            scene.add(f"{x},{y}", art.rect(fill="tile"), x + 6, 5 - y, layer=0)
        scene.add("you", art.token(), state.at[0] + 6, 5 - state.at[1])
        for move in self.moves(state):
            scene.button(move, move)
        return scene

    def facts(self, state: State) -> dict[str, Any]:
        return positions.facts(state)

    def position(self, seed: int | None = None, **facts: Any) -> State:
        self._check_fact_names(facts, positions.NAMES)
        state = positions.position(self.start(seed), facts)
        return state

    def _setup(self, state: State) -> dict[str, Any]:
        return positions.setup(state)

    def _digest(self, state: State) -> str:
        maps = state.sheet.tiles.fingerprint, state.monsters.fingerprint
        counts = state.health, state.poise, state.bombs, state.gap, state.kills, state.loops
        told = repr((maps, state.at, counts, float(self.score(state)), self.outcome(state)))
        return blake2b(told.encode(), digest_size=4).hexdigest()

    @table
    def _rolls(self) -> bool:
        """Whether a room's type is luck, by the dice or by a designer's own `room_type`."""
        if self.dice or not self._overrides("room_type"):
            return self.dice
        listed = [kind for rooms in self._lists for kind in rooms] * (8 if self._repeats else 1)
        return any(
            len({self.room_type(kind, number, seed) for seed in range(32)}) > 1
            for number, kind in enumerate(listed, 1)
        )

    def redraw(self, state: State, seat: int, rng: Random) -> State:
        return state._replace(seed=rng.getrandbits(48)) if self._rolls else state
