"""What follows from a graph: how far each position is from the start and from a win, and which are traps."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from puzzlekit._lab.solver.graph import DRAWN, MAPPED, OPEN, WON, Finding

from .arrows import NEVER, Array, Arrows

if TYPE_CHECKING:
    from .map import Map


class Analysis:
    """Each array has an entry for each position. A distance is NEVER where the map has no way."""

    def __init__(self, graph: "Map") -> None:
        self.graph, self.size = graph, len(graph.kinds)
        self.kinds = np.array(graph.kinds, np.uint8)
        # Copies, since the map may go on growing.
        self._first, self._last = np.array(graph.first, np.int32), np.array(graph.last, np.int32)
        self.complete = not (self.kinds == OPEN).any()
        self.to_win = self.forward().steps_to(np.flatnonzero(self.kinds == WON))
        self.winnable = self.to_win < NEVER
        if self.complete or graph.proof.status == "unsolvable":
            self.undecided = np.zeros(self.size, bool)
        else:
            self.undecided = self._leaves_the_map & ~self.winnable
        self.traps = (self.kinds <= MAPPED) & ~self.winnable & ~self.undecided

    def forward(self) -> Arrows:
        # An interrupt may have left a position with a first and no last.
        counts = np.maximum(self._last - self._first, 0)
        begins = counts.cumsum(dtype=np.int32) - counts
        places = np.repeat(self._first - begins, counts)
        places += np.arange(len(places), dtype=np.int32)
        return Arrows(counts, np.frombuffer(self.graph.targets, np.int32)[places])

    def finding(self, number: int) -> Finding | None:
        """What the map proves of a position, with no rivals. None if it is not sure."""
        if number >= self.size or self.undecided[number]:
            return None
        if self.winnable[number]:
            return (
                Finding("solved", at_least=int(self.to_win[number]), value="won") if self.complete else None
            )
        value = "drawn" if self._may_draw[number] else None if self._leaves_the_map[number] else "lost"
        return Finding("unsolvable", value=value)

    @cached_property
    def _may_draw(self) -> Array:
        return self._reaching(DRAWN)

    @cached_property
    def _leaves_the_map(self) -> Array:
        return self._reaching(OPEN)

    def _reaching(self, kind: int) -> Array:
        return self.forward().steps_to(np.flatnonzero(self.kinds == kind)) < NEVER

    @cached_property
    def depth(self) -> Array:
        return self.forward().steps_from(np.array([0]))

    @cached_property
    def exact_to(self) -> int:
        """Every win of up to this many moves is on the map."""
        return max(self.graph.exact_to, int(self.depth[self.kinds == OPEN].min(initial=NEVER)))

    @cached_property
    def bottlenecks(self) -> list[int]:
        """The positions, start and end apart, that every win passes through. What is not mapped may win.

        They all lie on any one shortest win. One is avoided just if some way leaves that win before it and
        first comes back after it.
        """
        if not self.winnable[0] or not self.to_win[0]:
            return []
        forward, path = self.forward(), [0]
        while self.to_win[path[-1]] > 1:
            path.append(min(forward.following(path[-1]), key=self.to_win.item))
        places = {number: place for place, number in enumerate(path)}
        may_win = ((self.kinds == WON) | (self.kinds == OPEN)).tolist()
        found, furthest, seen = list[int](), 0, set(path)
        for place, number in enumerate(path):
            if place and furthest <= place:
                found.append(number)
            waiting = [number]
            for aside in waiting:
                if may_win[aside]:
                    return found
                for to in forward.following(aside):
                    if to not in seen:
                        seen.add(to)
                        waiting.append(to)
                    elif to in places:
                        furthest = max(furthest, places[to])
        return found
