"""An immutable map that is cheap to change and to hash, however large it grows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Generic, TypeVar

from rpds import HashTrieMap

K = TypeVar("K")
V = TypeVar("V")


@lru_cache(maxsize=8192)
def _stamp(key: object, value: object) -> int:
    # Saves keep digests made from these, and `hash()` differs from one process to the next.
    told = repr((key, tuple(value) if isinstance(value, tuple) else value))
    return int.from_bytes(blake2b(told.encode(), digest_size=16).digest())


class Ledger(Generic[K, V]):
    """A changed copy shares all but a few nodes with the original. Values are never None.

    `fingerprint` is 128 bits that depend on the entries alone, and are kept up entry by entry.
    """

    __slots__ = ("_entries", "fingerprint", "get")

    def __init__(self, entries: Iterable[tuple[K, V]] = ()) -> None:
        self._entries: HashTrieMap[K, V] = HashTrieMap(dict(entries))
        self.get: Callable[[K], V | None] = self._entries.get
        self.fingerprint = 0
        for key, value in self._entries.items():
            self.fingerprint ^= _stamp(key, value)

    def put(self, key: K, value: V) -> Ledger[K, V]:
        old = self.get(key)
        if old == value:
            return self
        change = _stamp(key, value) if old is None else _stamp(key, value) ^ _stamp(key, old)
        return self._changed(self._entries.insert(key, value), change)

    def drop(self, key: K) -> Ledger[K, V]:
        old = self.get(key)
        return self if old is None else self._changed(self._entries.remove(key), _stamp(key, old))

    def _changed(self, entries: HashTrieMap[K, V], change: int) -> Ledger[K, V]:
        copy: Ledger[K, V] = object.__new__(Ledger)
        copy._entries, copy.get, copy.fingerprint = entries, entries.get, self.fingerprint ^ change
        return copy

    def items(self) -> list[tuple[K, V]]:
        """In order of key, since the trie's own order differs from run to run."""
        return sorted(self._entries.items())

    def values(self) -> Iterable[V]:
        """In no fixed order."""
        return self._entries.values()

    def __iter__(self) -> Iterator[K]:
        return iter(sorted(self._entries))  # type: ignore[type-var]

    def __getitem__(self, key: K) -> V:
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Ledger) or self.fingerprint != other.fingerprint:
            return False
        return self._entries is other._entries or self._entries == other._entries

    def __reduce__(self) -> tuple[Any, ...]:
        return Ledger, (self.items(),)

    def __repr__(self) -> str:
        return repr(dict(self.items())) if len(self) <= 12 else f"<{len(self):,} entries>"
