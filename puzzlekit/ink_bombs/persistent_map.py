"""An immutable map that is cheap to change and to hash, however large it grows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Any, Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")

#: Up to this many entries are one dict, which is copied whole. More are spread over 32 by 32 small dicts.
_FLAT = 48
_NO_LEAVES: tuple[dict[Any, Any], ...] = ({},) * 32
#: The small maps made lately, by fingerprint. A search reaches one by many roads, and so keeps one copy.
_RECENT: dict[int, Any] = {}
_MOST_RECENT = 1024


@lru_cache(maxsize=8192)
def _stamp(key: object, value: object) -> int:
    # Saves keep digests made from these, and `hash()` differs from one process to the next.
    told = repr((key, tuple(value) if isinstance(value, tuple) else value))
    return int.from_bytes(blake2b(told.encode(), digest_size=16).digest())


class PersistentMap(Generic[K, V]):
    """A map that never changes: `put` and `drop` give copies, which share most of a large map.

    Values are never None. `fingerprint` is 128 bits that depend on the entries alone.
    """

    __slots__ = ("_entries", "_size", "fingerprint", "get")
    _entries: Any
    _size: int
    fingerprint: int
    get: Callable[[K], V | None]

    def __new__(cls, entries: Iterable[tuple[K, V]] = ()) -> PersistentMap[K, V]:
        flat, fingerprint = dict(entries), 0
        for key, value in flat.items():
            fingerprint ^= _stamp(key, value)
        return _holding(flat, fingerprint)

    def put(self, key: K, value: V) -> PersistentMap[K, V]:
        old = self.get(key)
        if old == value:
            return self
        change = _stamp(key, value) if old is None else _stamp(key, value) ^ _stamp(key, old)
        return self._with(key, value, self.fingerprint ^ change)

    def drop(self, key: K) -> PersistentMap[K, V]:
        old = self.get(key)
        return self if old is None else self._with(key, None, self.fingerprint ^ _stamp(key, old))

    def _with(self, key: K, value: V | None, fingerprint: int) -> PersistentMap[K, V]:
        made: PersistentMap[K, V] | None = _RECENT.get(fingerprint)
        if made is not None:
            return made
        flat = self._entries.copy()
        if value is None:
            del flat[key]
        else:
            flat[key] = value
        if len(_RECENT) >= _MOST_RECENT:
            _RECENT.clear()
        made = _RECENT[fingerprint] = _holding(flat, fingerprint)
        return made

    def _flat(self) -> dict[K, V]:
        return self._entries  # type: ignore[no-any-return]

    def items(self) -> list[tuple[K, V]]:
        """In order of key."""
        return sorted(self._flat().items())

    def values(self) -> Iterable[V]:
        """In no fixed order."""
        return self._flat().values()

    def __iter__(self) -> Iterator[K]:
        return iter(sorted(self._flat()))  # type: ignore[type-var]

    def __getitem__(self, key: K) -> V:
        value = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: Any) -> bool:
        return self.get(key) is not None

    def __len__(self) -> int:
        return self._size

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PersistentMap) or self.fingerprint != other.fingerprint:
            return False
        return self is other or self._entries == other._entries or self._flat() == other._flat()

    def __reduce__(self) -> tuple[Any, ...]:
        return PersistentMap, (self.items(),)

    def __repr__(self) -> str:
        return repr(dict(self.items())) if len(self) <= 12 else f"<{len(self):,} entries>"


class _Spread(PersistentMap[K, V]):
    """A large map. Ten bits of a key's hash pick its dict, and a change copies only the way to that one."""

    __slots__ = ()

    def get(self, key: K) -> V | None:
        bits = hash(key)
        return self._entries[bits & 31][bits >> 5 & 31].get(key)  # type: ignore[no-any-return]

    def _with(self, key: K, value: V | None, fingerprint: int) -> PersistentMap[K, V]:
        bits, root = hash(key), list(self._entries)
        branch = list(root[bits & 31])
        old = branch[bits >> 5 & 31]
        leaf = branch[bits >> 5 & 31] = {**old, key: value}
        if value is None:
            del leaf[key]
        root[bits & 31] = tuple(branch)
        copy: _Spread[K, V] = object.__new__(_Spread)
        copy._entries, copy._size, copy.fingerprint = (
            tuple(root),
            self._size + len(leaf) - len(old),
            fingerprint,
        )
        return copy

    def _flat(self) -> dict[K, V]:
        return {
            key: value for branch in self._entries for leaf in branch if leaf for key, value in leaf.items()
        }


def _holding(flat: dict[K, V], fingerprint: int) -> PersistentMap[K, V]:
    made: PersistentMap[K, V]
    if len(flat) <= _FLAT:
        made = object.__new__(PersistentMap)
        made._entries, made.get = flat, flat.get
    else:
        root = [list(_NO_LEAVES) for _ in range(32)]
        for key, value in flat.items():
            bits = hash(key)
            root[bits & 31][bits >> 5 & 31] = {**root[bits & 31][bits >> 5 & 31], key: value}
        made = object.__new__(_Spread)
        made._entries = tuple(map(tuple, root))
    made._size, made.fingerprint = len(flat), fingerprint
    return made
