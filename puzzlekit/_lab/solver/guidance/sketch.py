"""A quick likeness of a world's rules, learnt by running them.

It guesses that what a move does depends only on what is near the walker, the one piece that moves by itself.
So each turn is run once for each neighbourhood, and afterwards looked up. The guess is tested as it is used.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from puzzlekit._core.chance import Stream
from puzzlekit._world.game import WorldGame
from puzzlekit._world.layout import NOWHERE, Lookup, WorldState, numbers_in

#: A position is a board and the walker's square. A board is one number: for each kind in turn, a bit for
#: each square that it has left or reached, and above those a number for the links, the seat and the counters.
Position: TypeAlias = tuple[int, int]

_MOVES_SAMPLED = 60
_REST = 2**32 - 1


class WrongGuess(Exception):
    """The rules look further from the walker than this sketch does."""


class Turn(NamedTuple):
    """Each move as its text, the bits of the board that it flips, and the walker's square after it."""

    moves: tuple[tuple[str, int, int], ...]
    #: The squares reached by the moves that change nothing else.
    walks: int
    #: The other moves.
    deeds: tuple[tuple[str, int, int], ...]


class Sketch:
    """`sight` is how far the rules are taken to look along each way, or None for the whole board."""

    def __init__(self, game: WorldGame, start: WorldState, sight: int | None) -> None:
        self.game, self.layout, self._start, self._sight = game, game._layout, start, sight  # noqa: SLF001
        self.size = len(self.layout.places)
        self._kinds = range(len(self.layout.names))
        self._top, self._squares = self.size * len(self._kinds), (1 << self.size) - 1
        self._rests: list[tuple[Any, ...]] = []
        self._rest_numbers: dict[tuple[Any, ...], int] = {}
        self._sums: Lookup[int, int] = Lookup(lambda mask: sum(numbers_in(mask)))
        steps = list(self._random_steps())
        self.walker = self._find_walker(steps)
        self._near = [self._near_to(at) for at in range(self.size)]
        self._known: list[dict[int, Turn]] = [{} for _ in range(self.size)]
        #: How many turns have been run by the rules themselves.
        self.turns_run = 0
        # Most wrong guesses show here, before anything has been learnt from them.
        for before, _ in steps:
            self.test(*self.position(before))

    # Between states and positions

    def position(self, state: WorldState) -> Position:
        rest = state.links, *state[3:]
        if rest not in self._rest_numbers:
            self._rest_numbers[rest] = len(self._rests)
            self._rests.append(rest)
        board, at = self._rest_numbers[rest] << self._top, 0
        for kind, change in enumerate(state.changes):
            if kind == self.walker and (mask := change ^ self.layout.start[kind]).bit_count() == 1:
                at = mask.bit_length() - 1
            elif kind == self.walker:
                # It is gone, or is no longer alone, so it goes on the board with the rest.
                board |= (mask ^ 1) << kind * self.size
            else:
                board |= change << kind * self.size
        return board, at

    def state(self, board: int, at: int) -> WorldState:
        changes, spread, sums = [], 0, self._sums
        for kind, start in enumerate(self.layout.start):
            change = board >> kind * self.size & self._squares
            if kind == self.walker:
                change ^= start ^ 1 << at
            if change:
                spread += sums[change & ~start] - sums[change & start]
            changes.append(change)
        links, *rest = self._rests[board >> self._top]
        return tuple.__new__(type(self._start), (tuple(changes), links, spread, *rest))

    def mask(self, board: int, kind: int) -> int:
        """The squares of a kind other than the walker."""
        return (board >> kind * self.size & self._squares) ^ self.layout.start[kind]

    def with_mask(self, board: int, kind: int, mask: int) -> int:
        return board ^ (self.mask(board, kind) ^ mask) << kind * self.size

    # Moves

    def turn(self, board: int, at: int) -> Turn:
        if self._sight is None:
            return self._run(board, at)
        known, near = self._known[at], board & self._near[at]
        if (turn := known.get(near)) is None:
            turn = known[near] = self._run(board, at)
        return turn

    def test(self, board: int, at: int) -> None:
        if self._sight is not None and self.turn(board, at) != self._run(board, at):
            raise WrongGuess

    def roam(self, board: int, at: int) -> tuple[int, list[tuple[int, int, int]]]:
        """The squares that the walker can walk to, and each deed there: from where, and to what position."""
        region = waiting = 1 << at
        deeds, known, near = [], self._known, self._near
        while waiting:
            at = waiting.bit_length() - 1
            _, walks, here = known[at].get(board & near[at]) or self.turn(board, at)
            waiting ^= 1 << at | walks & ~region
            region |= walks
            for _, flips, to in here:
                deeds.append((at, board ^ flips, to))
        return region, deeds

    def way(self, source: Position, target: Position) -> list[str]:
        """A shortest walk and at most one deed, which lead from one position to another."""
        board, first = source
        queue, lines = [first], {first: list[str]()}
        for at in queue:
            if (board, at) == target:
                return lines[at]
            for move, flips, to in self.turn(board, at).moves:
                if flips and (board ^ flips, to) == target:
                    return [*lines[at], move]
                if not flips and to not in lines:
                    lines[to] = [*lines[at], move]
                    queue.append(to)
        raise WrongGuess

    def _run(self, board: int, at: int) -> Turn:
        game, state, moves = self.game, self.state(board, at), []
        self.turns_run += 1
        # With things taken out a level may be won early, and how they move on from there is still wanted.
        for move, after in game.successors(state) or game._turns.after(state).items():  # noqa: SLF001
            if game.outcome(after) != "lost":
                reached, to = self.position(after)
                moves.append((move, board ^ reached, to))
        walks = sum({1 << to for _, flips, to in moves if not flips})
        return Turn(tuple(moves), walks, tuple(each for each in moves if each[1]))

    def _near_to(self, at: int) -> int:
        if self.walker is None or self._sight is None:
            self._sight = None
            return -1
        squares = 1 << at
        for way in self.layout.grid.ways:
            there = at
            for _ in range(self._sight):
                if (there := self.layout.ahead[way][there]) == NOWHERE:
                    break
                squares |= 1 << there
        return sum(squares << kind * self.size for kind in self._kinds) | _REST << self._top

    def _find_walker(self, steps: list[tuple[WorldState, WorldState]]) -> int | None:
        """Of the kinds that have one piece, the one that moves most often, if in half of all moves."""
        moved = Counter(
            kind
            for before, after in steps
            for kind, start in enumerate(self.layout.start)
            if before.changes[kind] != after.changes[kind] and (start ^ before.changes[kind]).bit_count() == 1
        )
        return next((kind for kind, times in moved.most_common(1) if 2 * times >= len(steps)), None)

    def _random_steps(self) -> Iterator[tuple[WorldState, WorldState]]:
        state, rng = self._start, Stream(0, "walker")
        for _ in range(_MOVES_SAMPLED):
            if children := list(self.game.successors(state)):
                yield state, (state := rng.choice(children)[1])
            else:
                state = self._start
