"""Keyed chance: the same on every machine, and unmoved by undo or by other draws.

Saves depend on these exact numbers. Keys are folded with FNV-1a and mixed with SplitMix64's finaliser.
"""

import operator
import os
import random
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

from .errors import ParameterError, brief

Key: TypeAlias = "int | str | tuple[Key, ...]"
T = TypeVar("T")

_MASK = 2**64 - 1
_WIDE_MASK = 2**128 - 1
_GOLDEN = 0x9E3779B97F4A7C15
_LEHMER = 0xDA942042E4DD58B5


def stir(word: int, number: int) -> int:
    """One step of `mix`: `stir(mix(seed, a), b) == mix(seed, a, b)`, so a hot loop can keep the prefix."""
    z = (word + _GOLDEN * (number + 1)) & _MASK
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
    return z ^ (z >> 31)


@lru_cache(maxsize=4096)
def _fold(text: str) -> int:
    word = 0xCBF29CE484222325
    for byte in text.encode():
        word = ((word ^ byte) * 0x100000001B3) & _MASK
    return word


def mix(seed: int, *key: Key) -> int:
    """Sixty-four bits that depend on the seed and on every part of the key."""
    word = stir(0, seed)
    for part in key:
        if isinstance(part, str):
            word = stir(word, _fold(part))
        elif isinstance(part, tuple):
            word = stir(word, mix(len(part), *part))
        else:
            word = stir(word, operator.index(part))
    return word


def roll(seed: int, options: Collection[T], *key: Key) -> T:
    """One of `options`, evenly. The key says what the draw is for and which occurrence it is.

    >>> roll(7, range(1, 7), "die", 0) == roll(7, range(1, 7), "die", 0)
    True
    """
    if not isinstance(options, Sequence):
        # A plain set has no order to count on, and the kit's own sets have one.
        if type(options) in (set, frozenset) or not isinstance(options, Collection):
            raise TypeError(
                f"roll picks from a list or range, such as range(1, 7), not from {brief(options)}."
            )
        options = tuple(options)
    if not options:
        raise ValueError(f"There is nothing to roll for {key!r}: the options are empty.")
    return options[mix(seed, *key) * len(options) >> 64]


def settle_seed(seed: object) -> int:
    """The seed as a plain int. None picks a fresh one."""
    if seed is None:
        return int.from_bytes(os.urandom(6))
    if isinstance(seed, bool) or not hasattr(seed, "__index__") or not 0 <= seed.__index__() <= _MASK:
        raise ParameterError(f"A seed is a whole number from 0 to 2**64 - 1, not {brief(seed)}.")
    return int(seed.__index__())


class Stream(random.Random):
    """As many draws as one key needs, behind the interface of `random.Random` (a 128-bit Lehmer sequence)."""

    def __init__(self, seed: int = 0, *key: Key) -> None:
        self.gauss_next = None
        self.seed(mix(seed, *key))

    def seed(self, a: Any = 0, version: int = 2) -> None:
        self._word = stir(a, 0) << 64 | stir(a, 1) | 1

    def _next(self) -> int:
        self._word = word = self._word * _LEHMER & _WIDE_MASK
        return word >> 64

    def random(self) -> float:
        return (self._next() >> 11) / 2**53

    def getrandbits(self, k: int, /) -> int:
        bits = 0
        for _ in range((k + 63) // 64):
            bits = bits << 64 | self._next()
        return bits >> (-k % 64)

    def _randbelow(self, n: int) -> int:
        # Sixty-four spare bits put the bias far below anything a test could see.
        bits = n.bit_length() + 64
        return self.getrandbits(bits) * n >> bits

    def choice(self, seq: Any) -> Any:
        self._word = word = self._word * _LEHMER & _WIDE_MASK
        return seq[word * len(seq) >> 128]

    def getstate(self) -> tuple[int]:
        return (self._word,)

    def setstate(self, state: tuple[Any, ...]) -> None:
        (self._word,) = state
