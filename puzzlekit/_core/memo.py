"""A table that is filled in as play reaches it."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A dict that works out what it lacks. Past `limit` entries it starts again, to bound its memory."""

    def __init__(self, work_out: Callable[[K], V], limit: int = 100_000) -> None:
        self._work_out = work_out
        self._limit = limit

    def __missing__(self, key: K) -> V:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
