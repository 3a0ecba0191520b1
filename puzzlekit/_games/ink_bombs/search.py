"""What the solver needs: which positions are the same, and how many moves a win takes at least."""

import math
from collections.abc import Hashable

from ..._core.authoring import table
from .engine import Engine
from .sheet import DIRECTIONS, beside, distance
from .state import State


class Searchable(Engine):
    @table
    def _plain(self) -> bool:
        """Whether every rule is ours, so that it is known which parts of a state they read."""
        return not self._overrides(*self.rules())

    def search_key(self, state: State) -> Hashable:
        if not self._plain:
            return state
        counts_loops = self.goal == "loops"
        return (
            state.sheet.tiles.fingerprint,
            state.monsters.fingerprint,
            state.path.fingerprint,
            state.loot.fingerprint,
            state.entered.fingerprint if counts_loops else 0,
            state.loops if counts_loops else 0,
            state.head,
            state.health,
            state.poise,
            state.calm if state.poise < self.poise else 0,
            state.bombs,
            state.levels_won,
            state.listed,
            state.reached,
            state.seed if self.dice else 0,
        )

    @table
    def _own_goal(self) -> bool:
        return self._overrides("has_won", "clears_level")

    def estimate(self, state: State) -> float:
        """Monsters are left out of account, so no change to how they behave can make this too high."""
        if outcome := self.outcome(state):
            return 0 if outcome == "won" else math.inf
        if self._own_goal:
            return 1
        if self.goal == "loops":
            wanted = self.loops_to_win - state.loops
            return wanted + max(0, wanted - state.sheet.breaches)
        if self.goal == "checkpoints":
            return self._tour(state)
        return math.inf if self.goal == "endless" else self._through_lists(state)

    def _tour(self, state: State) -> int:
        """The way to the nearest checkpoint, a spanning tree of them all, and a room if one is needed."""
        left = [square for square in self.checkpoints if square not in state.reached]
        moves = min(distance(state.at, square) for square in left) + (
            not all(map(state.sheet.is_drawn, left))
        )
        apart = {square: distance(left[0], square) for square in left[1:]}
        while apart:
            joined = min(apart, key=apart.__getitem__)
            moves += apart.pop(joined)
            apart = {square: min(far, distance(joined, square)) for square, far in apart.items()}
        return moves

    def _through_lists(self, state: State) -> float:
        to_come = self._to_come(state)
        rooms = len(to_come) + sum(map(len, self._lists[state.levels_won + 1 :]))
        if not rooms:
            return max(1, min((distance(state.at, square) for square in state.newest), default=1))
        return rooms + 1
