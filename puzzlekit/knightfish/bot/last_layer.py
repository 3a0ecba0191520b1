"""The last layer has no chance in it: it asks for the longest path through a known graph.

Sets of squares are bit masks. Two bounds make the search small: a path holds only squares that can still be
reached, and it pairs each of them with a different square to come from, so it is no longer than a matching.
"""

from collections.abc import Iterator, Mapping, Sequence

#: Positions tried for each length of path. Past it, a shorter path is looked for instead.
_BUDGET = 1500


def _members(squares: int) -> Iterator[int]:
    while squares:
        lowest = squares & -squares
        yield lowest.bit_length() - 1
        squares ^= lowest


class LastLayer:
    """`targets` holds each square that takes one more strike, with the squares that it leads to."""

    def __init__(self, targets: Mapping[int, Sequence[int]]) -> None:
        self._open = sum(1 << square for square in targets)
        self._exits = {square: sum(1 << to for to in tos) for square, tos in targets.items()}
        self._entrances = {
            to: sum(1 << square for square, exits in self._exits.items() if exits >> to & 1) for to in targets
        }
        self._too_long: dict[tuple[int, int], int] = {}
        self._budget = 0
        self._tried = 0

    def best_start(self, starts: Sequence[int]) -> int:
        """The first of `starts` that begins a longest path."""
        # A position costs more on a board bigger than the usual 36 squares, so fewer are tried.
        budget = _BUDGET * 36 // max(36, len(self._exits))
        for length in range(len(self._exits), 0, -1):
            self._budget = budget
            for start in starts:
                if self._goes_on(start, self._open ^ 1 << start, length - 1, {}):
                    return start
                if self._budget <= 0:
                    break
        return starts[0]

    def _goes_on(self, at: int, left: int, strikes: int, pairs: dict[int, int]) -> bool:
        """Whether so many more strikes can follow. `pairs` is the previous position's matching."""
        if not strikes:
            return True
        left = self._reachable(at, left)
        if left.bit_count() < strikes or self._too_long.get((at, left), strikes + 1) <= strikes:
            return False
        pairs = self._matching(at, left, pairs)
        if len(pairs) < strikes:
            self._too_long[at, left] = len(pairs) + 1
            return False
        # A square with few other ways in is the likeliest to be cut off.
        for to in sorted(
            _members(self._exits[at] & left), key=lambda to: (self._entrances[to] & left).bit_count()
        ):
            if self._budget <= 0:
                return False
            self._budget -= 1
            if self._goes_on(to, left ^ 1 << to, strikes - 1, pairs):
                return True
        if self._budget > 0:
            self._too_long[at, left] = strikes
        return False

    def _reachable(self, at: int, left: int) -> int:
        exits = self._exits
        reached = waiting = exits[at] & left
        while waiting and reached != left:
            square = waiting.bit_length() - 1
            new = exits[square] & left & ~reached
            reached |= new
            waiting ^= new | 1 << square
        return reached

    def _matching(self, at: int, left: int, before: dict[int, int]) -> dict[int, int]:
        """For as many squares as possible, a different square that each leads to."""
        sources = left | 1 << at
        pairs = {source: to for source, to in before.items() if sources >> source & 1 and left >> to & 1}
        for to in _members(left ^ sum(1 << to for to in pairs.values())):
            self._tried = ~sources
            self._pair(to, pairs)
        return pairs

    def _pair(self, to: int, pairs: dict[int, int]) -> bool:
        while untried := self._entrances[to] & ~self._tried:
            source = untried.bit_length() - 1
            self._tried |= 1 << source
            if source not in pairs or self._pair(pairs[source], pairs):
                pairs[source] = to
                return True
        return False
