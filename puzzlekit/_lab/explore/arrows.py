"""Arrows between numbered things, such as moves between positions: how far they lead, and what they join."""

from __future__ import annotations

from collections import deque
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

NEVER = np.iinfo(np.int32).max


class Arrows:
    """`counts` says how many leave each thing, and `targets` where they lead, the first thing's first."""

    def __init__(self, counts: Array, targets: Array) -> None:
        self.size, self.counts, self.targets = len(counts), counts, targets
        # A loop reads a memory view far faster than an array, and a list would take ten times the room.
        self._bounds, self._targets = np.append(0, counts.cumsum()).data, targets.data

    @classmethod
    def between(cls, size: int, sources: Array, targets: Array) -> Arrows:
        return cls(np.bincount(sources, minlength=size), targets[sources.argsort()])

    def sources(self) -> Array:
        return np.repeat(np.arange(self.size, dtype=np.int32), self.counts)

    def following(self, number: int) -> memoryview:
        return self._targets[self._bounds[number] : self._bounds[number + 1]]

    def steps_to(self, goals: Array) -> Array:
        """For each thing, the fewest arrows that lead from it to any of the goals, or NEVER."""
        if not len(goals):
            return np.full(self.size, NEVER, np.int32)
        return Arrows.between(self.size, self.targets, self.sources()).steps_from(goals)

    def steps_from(self, starts: Array) -> Array:
        """For each thing, the fewest arrows that lead to it from any of the starts, or NEVER."""
        steps = np.full(self.size, NEVER, np.int32)
        steps[starts] = 0
        unseen, noted, waiting = bytearray(steps == NEVER), steps.data, deque(starts.tolist())
        while waiting:
            number = waiting.popleft()
            for to in self.following(number):
                if unseen[to]:
                    unseen[to], noted[to] = False, noted[number] + 1
                    waiting.append(to)
        return steps


def lowest_joined(size: int, ones: Array, others: Array) -> Array:
    """For each number below `size`, the lowest that a chain of these pairs joins it to.

    >>> lowest_joined(5, np.array([4, 2]), np.array([2, 1])).tolist()
    [0, 1, 1, 3, 1]
    """
    lowest = np.arange(size)
    while len(ones):
        # Each group's lowest number points to the lowest of a group beside it, and then all its members do.
        np.minimum.at(lowest, np.maximum(ones, others), np.minimum(ones, others))
        while (lowest[lowest] != lowest).any():
            lowest = lowest[lowest]
        apart = lowest[ones] != lowest[others]
        ones, others = lowest[ones[apart]], lowest[others[apart]]
    return lowest
