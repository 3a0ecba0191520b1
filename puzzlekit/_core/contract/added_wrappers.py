"""Wrappers that bring a class's additions into methods that were written without them.

In a game with no additions, each method is called just as it was written.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.frozen import with_fields
from puzzlekit._core.states import added_values

from . import added_moves, additions

Method: TypeAlias = Callable[..., Any]


def _facts(method: Method) -> Method:
    def facts(self: Any, state: Any) -> Any:
        own = method(self, state)
        return own | additions.facts_of(self, state) if self.additions.fields else own

    return facts


def _position(method: Method) -> Method:
    def position(self: Any, /, *seed: Any, **facts: Any) -> Any:
        if not self.additions.widens:
            return method(self, *seed, **facts)
        added = {name: facts.pop(name) for name in self.additions.fields if name in facts}
        state = method(self, *seed, **facts)
        state = additions.started(self, state, settle_seed(seed[0] if seed else facts.get("seed")))
        return additions.with_facts(self, state, added)

    return position


def _setup(method: Method) -> Method:
    with_facts = _facts(method)

    def setup(self: Any, state: Any) -> Any:
        return with_facts(self, state) | ({"seed": state.seed} if self.additions.luck else {})

    return setup


def _search_key(method: Method) -> Method:
    def search_key(self: Any, state: Any) -> Any:
        if not self.additions.widens:
            return method(self, state)
        key = method(self, state)
        return key if type(key) is type(state) else (key, added_values(state))

    return search_key


def _redraw(method: Method) -> Method:
    def redraw(self: Any, state: Any, seat: int, rng: Any) -> Any:
        redrawn = additions.carried(state, method(self, state, seat, rng))
        # The game may think that its seed decides nothing, but an added draw hangs on it.
        if self.additions.luck and redrawn.seed == state.seed:
            return with_fields(redrawn, seed=rng.getrandbits(48))
        return redrawn

    return redraw


def _why_not(method: Method) -> Method:
    def why_not(self: Any, state: Any, move: str) -> Any:
        return (self.additions.moves and added_moves.refusal(self, state, move)) or method(self, state, move)

    return why_not


WRAPPERS = {
    "facts": _facts,
    "position": _position,
    "setup": _setup,
    "search_key": _search_key,
    "redraw": _redraw,
    "why_not": _why_not,
}
