"""The expert: nothing in the room is hidden from one who knows the rules, so it plays a shortest escape."""

import math
from heapq import heappop, heappush
from itertools import count
from random import Random

from puzzlekit.kit import Game, remembered

from .pieces import State

#: How many positions the expert looks at before it settles for a safe step.
BUDGET = 40_000


def expert(game: Game[State], state: State, seat: int, rng: Random) -> str:
    """The first step of a shortest escape. With none in sight, the safe step that is nearest the goal."""
    if step := _first_step_of_escape(game, state):
        return step
    return min(game.successors(state), key=lambda way: (bool(game.outcome(way[1])), game.estimate(way[1])))[0]


@remembered
def _first_step_of_escape(game: Game[State], start: State) -> str | None:
    """A*, taking the deepest of equally promising positions first."""
    depths, serial = {game.search_key(start): 0}, count()
    waiting = [(0.0, 0, next(serial), "", start)]
    while waiting and len(depths) < BUDGET:
        _, height, _, first, state = heappop(waiting)
        depth = 1 - height
        for step, after in game.successors(state):
            if game.outcome(after) == "won":
                return first or step
            key, left = game.search_key(after), game.estimate(after)
            if left < math.inf and depth < depths.get(key, math.inf):
                depths[key] = depth
                heappush(waiting, (depth + max(1, left), -depth, next(serial), first or step, after))
    return None
