"""Remembering what turns did, by the part of the position that they looked at.

A step in Sokoban looks at the player and at two squares, so the same edit holds wherever the other boxes are.
"""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from operator import and_, or_, xor
from typing import Any, TypeAlias

from .layout import EVERYWHERE, WorldState

#: Each move, with the position that it leads to.
Children: TypeAlias = list[tuple[str, WorldState]]
#: For each kind, the squares that were looked at. Then, by what was on them, each move with its edit.
_Family: TypeAlias = tuple[tuple[int, ...], dict[tuple[int, ...], list[tuple[Any, ...]]]]

_MOST_KEPT = 10_000
#: A search spends its time here, and loops over the kinds would take twice as long.
_RECALL = """
def family_of(state):
    ({changes}), links, spread, {rest} = state
    return {everywhere} links, {rest}

def recalling(families):
    def recall(state):
        ({changes}), links, spread, {rest} = state
        family = families.get(({everywhere} links, {rest}))
        if family is None:
            return None
        ({looked_at}), edits = family
        edits = edits.get(({seen}))
        if edits is None:
            return None
        children, cls = [], type(state)
        for move, {toggled} links, shift, {rest} in edits:
            children.append((move, new(cls, (({after}), links, spread + shift, {rest}))))
        return children

    return recall
"""


@lru_cache(maxsize=256)
def _written_out(kinds: int, fields: int, everywhere: frozenset[int]) -> dict[str, Any]:
    """The functions of `_RECALL`, for one shape of state. Only numbers go into their text."""

    def each(pattern: str, numbers: Collection[int] = range(kinds)) -> str:
        return "".join(f"{pattern}, ".replace("#", str(number)) for number in numbers)

    source = _RECALL.format(
        changes=each("change#"),
        everywhere=each("change#", everywhere),
        looked_at=each("squares#"),
        seen=each("change# & squares#"),
        toggled=each("toggled#"),
        after=each("change# ^ toggled#"),
        rest=each("field#", range(3, fields)),
    )
    exec(source, names := {"new": tuple.__new__})
    return names


class Memory:
    """Positions that agree on the kinds that rules look at everywhere are a family."""

    def __init__(self) -> None:
        #: A position's children, if the rules have met one that looked the same to them, or else None.
        self.recall: Callable[[WorldState], Children | None] = lambda state: None
        self._everywhere = frozenset[int]()
        self._kept = _MOST_KEPT
        # One value, so that another thread never files a position under the wrong key.
        self._index: tuple[Any, dict[Any, _Family]] = None, {}

    def keep(self, state: WorldState, looked_at: Sequence[int], children: Children) -> None:
        everywhere = {kind for kind, squares in enumerate(looked_at) if squares == EVERYWHERE}
        if len(everywhere) == len(looked_at):
            return
        if self._kept >= _MOST_KEPT or not everywhere <= self._everywhere:
            self._everywhere |= everywhere
            written = _written_out(len(looked_at), len(state), self._everywhere)
            fresh: dict[Any, _Family] = {}
            self._kept, self._index = 0, (written["family_of"], fresh)
            self.recall = written["recalling"](fresh)
        (family_of, families), changes = self._index, state.changes
        known, edits = families.get(key := family_of(state), (tuple(looked_at), {}))
        if (wider := tuple(map(or_, looked_at, known))) != known:
            edits = {}
        edits[tuple(map(and_, changes, wider))] = [
            (move, *map(xor, changes, after.changes), after.links, after.spread - state.spread, *after[3:])
            for move, after in children
        ]
        families[key] = wider, edits
        self._kept += 1
