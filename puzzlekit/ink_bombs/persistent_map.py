"""An immutable map that is cheap to change and to hash, however large it grows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Generic, Self, TypeVar

K = TypeVar("K")
V = TypeVar("V")

#: Up to this many entries are one dict, which is copied whole.
_FLAT = 48


@lru_cache(maxsize=8192)
def _stamp(key: object, value: object) -> int:
    # Saves keep digests made from these, and `hash()` differs from one process to the next.
    told = repr((key, tuple(value) if isinstance(value, tuple) else value))
    return int.from_bytes(blake2b(told.encode(), digest_size=16).digest())


@lru_cache(maxsize=4096)
def _shelf(fingerprint: int) -> list[Any]:
    """It holds the map if that was made lately. A search comes to the same path or trail in many ways."""
    return []


class PersistentMap(Generic[K, V]):
    """A map that never changes: `put` and `drop` give copies, which share most of a large map.

    Values are never None. `fingerprint` is 128 bits that depend on the entries alone, so it stands for them
    when maps are compared.
    """

    __slots__ = ("_entries", "fingerprint", "get")
    _entries: dict[K, V] | _Spread[K, V]
    fingerprint: int
    get: Callable[[K], V | None]

    def __new__(cls, entries: Iterable[tuple[K, V]] = ()) -> Self:
        flat, fingerprint = dict(entries), 0
        for key, value in flat.items():
            fingerprint ^= _stamp(key, value)
        return cls._holding(flat, fingerprint)

    @classmethod
    def _holding(cls, entries: dict[K, V] | _Spread[K, V], fingerprint: int) -> Self:
        if len(entries) > _FLAT and isinstance(entries, dict):
            entries = _Spread(entries.items())
        made: Self = object.__new__(cls)
        made._entries, made.fingerprint, made.get = entries, fingerprint, entries.get
        return made

    def put(self, key: K, value: V) -> Self:
        old = self.get(key)
        if old == value:
            return self
        fingerprint = self.fingerprint ^ _stamp(key, value) ^ (0 if old is None else _stamp(key, old))
        if not (shelf := _shelf(fingerprint)):
            entries = self._entries.copy()
            entries[key] = value
            shelf.append(self._holding(entries, fingerprint))
        return shelf[0]  # type: ignore[no-any-return]

    def filled(self, keys: Iterable[K], value: V) -> Self:
        """With this value under each of the keys that has none."""
        entries, fingerprint = self._entries.copy(), self.fingerprint
        for key in keys:
            if entries.get(key) is None:
                entries[key] = value
                fingerprint ^= _stamp(key, value)
        if not (shelf := _shelf(fingerprint)):
            shelf.append(self._holding(entries, fingerprint))
        return shelf[0]  # type: ignore[no-any-return]

    def drop(self, key: K) -> Self:
        old = self.get(key)
        if old is None:
            return self
        fingerprint = self.fingerprint ^ _stamp(key, old)
        if not (shelf := _shelf(fingerprint)):
            entries = self._entries.copy()
            del entries[key]
            shelf.append(self._holding(entries, fingerprint))
        return shelf[0]  # type: ignore[no-any-return]

    def items(self) -> list[tuple[K, V]]:
        """In order of key."""
        return sorted(self._entries.items())

    def values(self) -> list[V]:
        """In no fixed order."""
        return list(self._entries.values())

    def __iter__(self) -> Iterator[K]:
        return (key for key, _ in self.items())

    def __getitem__(self, key: K) -> V:
        value = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: Any) -> bool:
        return self.get(key) is not None

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PersistentMap) and self.fingerprint == other.fingerprint

    def __reduce__(self) -> tuple[Any, ...]:
        return PersistentMap, (self.items(),)

    def __repr__(self) -> str:
        return repr(dict(self.items())) if len(self) <= 12 else f"<{len(self):,} entries>"


class _Spread(Generic[K, V]):
    """A dict in 32 by 32 parts, picked by a key's hash. Copies share them, so a change replaces its part."""

    __slots__ = ("_parts", "_size")

    def __init__(self, entries: Iterable[tuple[K, V]] = ()) -> None:
        self._parts: list[list[dict[K, V]]] = [[{}] * 32] * 32
        self._size = 0
        for key, value in entries:
            self[key] = value

    def copy(self) -> _Spread[K, V]:
        copy: _Spread[K, V] = _Spread()
        copy._parts, copy._size = self._parts.copy(), self._size
        return copy

    def _own_part(self, key: K) -> dict[K, V]:
        bits = hash(key)
        row = self._parts[bits & 31] = self._parts[bits & 31].copy()
        part = row[bits >> 5 & 31] = row[bits >> 5 & 31].copy()
        return part

    def get(self, key: K, /) -> V | None:
        bits = hash(key)
        return self._parts[bits & 31][bits >> 5 & 31].get(key)

    def __setitem__(self, key: K, value: V) -> None:
        part = self._own_part(key)
        self._size += key not in part
        part[key] = value

    def __delitem__(self, key: K) -> None:
        del self._own_part(key)[key]
        self._size -= 1

    def items(self) -> list[tuple[K, V]]:
        return [entry for row in self._parts for part in row if part for entry in part.items()]

    def values(self) -> list[V]:
        return [value for _, value in self.items()]

    def __len__(self) -> int:
        return self._size
