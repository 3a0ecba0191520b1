"""Forced wins against rivals: grow the graph, then work back from an ending. Cycles never count as wins."""

import math
from array import array
from collections.abc import Generator
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._lab.steps import Work, amended

from .graph import FINISHED, LOST, OPEN, WON, Children, Finding, Graph, Search, unsound

#: Positions worked back from between two pauses.
_SLICE = 1024


class Contest(Graph):
    """The graph with its moves turned round. The seat plays for the goal WON, and its rivals for LOST."""

    linked = True

    def __init__(self, game: Game[Any], start: Any, seat: int, limit: int) -> None:
        super().__init__(game, start, seat, limit)
        #: For each position, those that lead to it: n if by the seat's move, ~n if by a rival's.
        self._sources: list[list[int]] = [[]]
        self._last_moves: dict[int, list[int]] = {~WON: [], ~LOST: []}
        #: For each position, how many moves the seat has, and how many its rivals have.
        self._own, self._theirs = array("i", [0]), array("i", [0])
        self._layer, self._depth, self.full = range(1), 0, False

    def link(self, source: int, children: Children, targets: list[int]) -> None:
        seats = self.game.to_move(state := self.states[source])
        ours = set(self.game.moves(state, self.seat)) if self.seat in seats and len(seats) > 1 else ()
        for (move, _), target in zip(children, targets, strict=False):
            own = seats == (self.seat,) or move in ours
            (self._own if own else self._theirs)[source] += 1
            if target == len(self._sources):
                self._sources.append([])
                self._own.append(0)
                self._theirs.append(0)
            if target >= 0 or target in self._last_moves:
                self._leading_to(target).append(source if own else ~source)

    def _leading_to(self, target: int) -> list[int]:
        return self._sources[target] if target >= 0 else self._last_moves[target]

    def deepen(self, positions: float) -> Generator[Finding, None, None]:
        """Add whole layers until there are that many positions, or no more, or the graph is `full`."""
        while self._layer and not self.full and len(self.kinds) < positions:
            yield self.progress()
            if (yield from self.expand(self._layer)):
                self._layer, self._depth = range(self._layer.stop, len(self.kinds)), self._depth + 1
            else:
                self.full = True

    def distances(
        self, goal: int, hopeful: bool = False, lucky: bool = False
    ) -> Generator[Finding, None, dict[int, int]]:
        """Moves until the goal is forced, wherever it can be. `hopeful` takes open positions for it.

        Where both sides may move, the goal must follow whoever is first, or if `lucky` for either of them.
        """
        choosers, others = (self._own, self._theirs) if goal == WON else (self._theirs, self._own)
        # Every move of the other side must lead to the goal, and any one of the chooser's.
        needs, chosen = (
            [
                max(other, 1) if lucky else other + bool(chooser)
                for chooser, other in zip(choosers, others, strict=True)
            ],
            set(),
        )
        beyond = range(self._layer.start, len(self.kinds)) if hopeful else ()
        queue = [~goal, *(number for number in beyond if self.kinds[number] == OPEN)]
        distances = dict.fromkeys(queue, 0)
        for done, number in enumerate(queue):
            if not done % _SLICE:
                yield self.progress()
            for way in self._leading_to(number):
                source = max(way, ~way)
                if (way >= 0) == (goal == WON):
                    if source in chosen:
                        continue
                    chosen.add(source)
                    if lucky:
                        needs[source] = min(needs[source], 1)
                needs[source] -= 1
                # The limit may have left a position with only some of its moves.
                if not needs[source] and self.kinds[source] != OPEN:
                    distances[source] = distances[number] + 1
                    queue.append(source)
        return distances

    def is_guesswork(self) -> Generator[Finding, None, bool | None]:
        """Whether a side that forces nothing could still win by a guess. None if that is not known."""
        if not any(own and theirs for own, theirs in zip(self._own, self._theirs, strict=True)):
            return False
        yield from self.deepen(math.inf)
        for goal in (WON, LOST):
            if 0 in (yield from self.distances(goal, lucky=True)):
                return True
        return None if self.full else False

    def forced(self, goal: int) -> Search:
        """The fastest way to force the goal, or a proof that there is none."""
        while True:
            distances = yield from self.distances(goal)
            length, states = distances.get(0), len(self.kinds)
            # Every line of up to `_depth` moves lies within the graph, so none shorter was missed.
            if length is not None and (length <= self._depth + 1 or not self._layer):
                return (yield from self._best_play(goal, distances))
            if length is None and 0 not in (yield from self.distances(goal, hopeful=True)):
                return self.unsolvable(0)._replace(value=None)
            self.at_least = self._depth + 1
            if self.full:
                note = f"A win can be forced in {length} moves, but a faster one is not ruled out."
                return self.progress()._replace(note=note) if length else self.progress()
            # Working back only when the graph has doubled keeps the whole search linear.
            yield from self.deepen(2 * states)

    def _best_play(self, goal: int, distances: dict[int, int]) -> Search:
        """A line on which one side hurries and the other holds out, and how many such lines there are."""
        layer: dict[int, tuple[Any, list[str], int]] = {0: (self.start, [], 1)}
        for left in reversed(range(distances[0])):
            following: dict[int, tuple[Any, list[str], int]] = {}
            for state, line, ways in layer.values():
                yield self.progress()
                for move, child in self.tools.successors(state):
                    number = self.number(child)
                    if number is not None and distances.get(number) == left:
                        kept, moves, so_far = following.get(number, (child, [*line, move], 0))
                        following[number] = kept, moves, so_far + ways
            layer = following
        if ~goal not in layer:
            raise unsound(self.game)
        _, line, ways = layer[~goal]
        return Finding("solved", len(self.kinds), len(line), tuple(line), ways)


def forced_win(game: Game[Any], start: Any, seat: int, limit: int, count: bool) -> Search:
    """The fastest win that `seat` can force, whatever the other seats do together.

    If there is none, its `value` says whether the seat can at least keep from losing.
    """
    contest = Contest(game, start, seat, limit)
    found = yield from contest.forced(WON)
    found = found if count else found._replace(wins=None)
    if found.status != "unsolvable":
        return found
    beaten = yield from amended(contest.forced(LOST), lambda it: it if it.status != "unknown" else found)
    if beaten is found or (beaten.status != "solved" and FINISHED in contest.endings):
        # A game that is played for points is not drawn just because nobody wins it.
        return found
    if beaten.status == "solved":
        return found._replace(value="lost", loss=beaten.moves)
    for _ in (guessing := Work(contest.is_guesswork())):
        yield found
    return found._replace(
        value="drawn" if guessing.latest is False else None, guesswork=bool(guessing.latest)
    )
