"""What follows from a graph: how far each position is from the start and from a win, and which are traps."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from puzzlekit._lab.solver.graph import DRAWN, MAPPED, OPEN, WON, Finding

if TYPE_CHECKING:
    from .map import Map

Array: TypeAlias = NDArray[Any]

NEVER = np.iinfo(np.int32).max


class Analysis:
    """Each array has an entry for each position. A distance is NEVER where the map has no way."""

    def __init__(self, graph: "Map") -> None:
        self.graph, self.size = graph, len(graph.kinds)
        self.kinds = np.array(graph.kinds, np.uint8)
        # Copies, since the map may go on growing.
        self._first, self._last = np.array(graph.first, np.int32), np.array(graph.last, np.int32)
        self.complete = not (self.kinds == OPEN).any()
        self.to_win = fewest_moves(self.forward().T.tocsr(), np.flatnonzero(self.kinds == WON))
        self.winnable = self.to_win < NEVER
        if self.complete or graph.proof.status == "unsolvable":
            self.undecided = np.zeros(self.size, bool)
        else:
            self.undecided = self._leaves_the_map & ~self.winnable
        self.traps = (self.kinds <= MAPPED) & ~self.winnable & ~self.undecided

    def forward(self) -> Any:
        graph, size = self.graph, self.size
        first, last = self._first, self._last
        # An interrupt may have left a position with a first and no last.
        counts = np.maximum(last - first, 0)
        ends = np.zeros(size + 1, np.int32)
        np.cumsum(counts, out=ends[1:])
        places = np.repeat(first - ends[:-1], counts)
        places += np.arange(len(places), dtype=np.int32)
        targets = np.frombuffer(graph.targets, np.int32)[places]
        return csr_array((np.ones(len(targets), bool), targets, ends), shape=(size, size))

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
        return fewest_moves(self.forward().T.tocsr(), np.flatnonzero(self.kinds == kind)) < NEVER

    @cached_property
    def depth(self) -> Array:
        return fewest_moves(self.forward(), np.array([0]))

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
        forward, path, size = self.forward(), [0], self.size
        while self.to_win[path[-1]] > 1:
            near = forward.indices[forward.indptr[path[-1]] : forward.indptr[path[-1] + 1]]
            path.append(int(near[self.to_win[near].argmin()]))
        # From the end of the path, how many places short each landing is.
        short = np.full(size, -1)
        short[(self.kinds == WON) | (self.kinds == OPEN)] = 0
        short[path] = np.where(self.kinds[path] == OPEN, 0, np.arange(len(path), 0, -1))
        landings, (sources, targets) = np.flatnonzero(short >= 0), forward.nonzero()
        off = short[sources] < 0
        # Backwards from an added position. A place short costs more than any number of moves.
        costs = np.concatenate([np.ones(off.sum()), short[landings] * (size + 1.0) + 1])
        rows = np.concatenate([targets[off], np.full(len(landings), size)]).astype(np.int32)
        columns = np.concatenate([sources[off], landings]).astype(np.int32)
        ways = csr_array((costs, (rows, columns)), shape=(size + 1, size + 1))
        ways.data[: ways.indptr[size]] = 1
        best = np.floor(dijkstra(ways, indices=size) / (size + 1))
        found, furthest = [], np.inf
        for place, number in enumerate(path):
            if place and furthest >= len(path) - place:
                found.append(number)
            near = forward.indices[forward.indptr[number] : forward.indptr[number + 1]]
            furthest = min(furthest, best[near].min(), best[number])
        return found


def fewest_moves(ways: Any, sources: Array) -> Array:
    """The fewest moves from any of the sources, by one breadth-first search from an added position."""
    size = ways.shape[0]
    steps = np.full(size + 1, NEVER, np.int32)
    if len(sources):
        targets = np.concatenate([ways.indices, sources], dtype=np.int32)
        ends = np.concatenate([ways.indptr, [len(targets)]], dtype=np.int32)
        joined = csr_array((np.ones(len(targets)), targets, ends), shape=(size + 1, size + 1))
        order, parents = breadth_first_order(joined, size)
        del joined, targets
        # A layer ends where the children of the layer before it do.
        children = np.cumsum(np.bincount(parents[order[1:]], minlength=size + 1)[order]) + 1
        begin, step = 1, 0
        while begin < len(order):
            end = children[begin - 1]
            steps[order[begin:end]] = step
            begin, step = end, step + 1
    return steps[:size]
