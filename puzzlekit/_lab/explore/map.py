"""A level's map: the graph kept whole, with its moves. It is under `explore`, `grade` and the Explain tab."""

from __future__ import annotations

import math
from array import array
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._lab.solver.graph import MAPPED, OPEN, WON, Children, Finding, Graph, Search
from puzzlekit._lab.solver.requirement import Requirement, restricted
from puzzlekit._lab.solver.searches import ROUNDING
from puzzlekit._lab.solver.solve import has_rivals, search
from puzzlekit._lab.steps import Work

if TYPE_CHECKING:
    from .analysis import Analysis

#: Its answer is False if the limit came first.
Growth: TypeAlias = Generator[Finding, None, bool]


class Map(Graph):
    """`targets[first[n] : last[n]]` are where the moves of position n lead.

    A move's name is not kept, since asking the game again is cheap for the few that are ever shown.
    """

    whole = linked = True

    def __init__(
        self, game: Game[Any], state: Any, seat: int, limit: int, needs: Requirement | None = None
    ) -> None:
        self.question, self.needs = (game, state, seat), needs
        game, state = restricted(game, state, seat, needs)
        super().__init__(game, state, seat, limit, for_proofs(game)._replace(search_key=None))
        self.targets, self.first, self.last = array("i"), array("i", [0]), array("i", [0])
        #: The solver's answer, if the map had to ask for it.
        self.proof = Finding()
        #: Every win of up to this many moves is on the map.
        self.exact_to = 0
        #: The most positions that `judge` lets the solver keep.
        self.solver_limit = limit
        self._known: Analysis | None = None
        #: By seat and position: what the solver found, and how long it was given.
        self._judged: dict[tuple[int, Any], tuple[Finding, float]] = {}

    def link(self, source: int, children: Children, targets: list[int]) -> None:
        no_moves_yet = [0] * (len(self.kinds) - len(self.last))
        self.first.fromlist(no_moves_yet)
        self.last.fromlist(no_moves_yet)
        self.first[source] = len(self.targets)
        self.targets.fromlist(targets)
        self.last[source] = len(self.targets)

    def following(self, number: int) -> Sequence[int]:
        return self.targets[self.first[number] : self.last[number]]

    def ways(self, number: int) -> list[tuple[str, int]]:
        """The mapped moves of a position, each with where it leads."""
        targets = self.following(number)
        moves = (move for move, _ in self.tools.successors(self.states[number])) if targets else ()
        return list(zip(moves, targets, strict=False))

    def state(self, number: int) -> Any:
        """The game's own state, without what a requirement keeps beside it."""
        return self.states[number][0] if self.needs else self.states[number]

    # Growing

    def everything(self) -> Search:
        """Nearest positions first. If half the limit brings no win, the solver shows where to look."""
        room = yield from self._grow(self._outwards(self.limit // 2))
        if room and WON not in self.kinds and OPEN in self.kinds and not has_rivals(self.game):
            room = yield from self.round_the_wins(0)
        if room:
            yield from self._grow(self._outwards(math.inf))
        return self.progress()

    def round_the_wins(self, slack: int) -> Growth:
        """Map a shortest win, then all that the game's estimate cannot rule out of a win `slack` longer."""
        if self.proof.status == "unknown":
            for found in (solving := Work(search(*self.question, self.limit, needs=self.needs))):
                yield self.progress()._replace(at_least=found.at_least)
            self.proof = solving.latest
        if win := self.proof.moves:
            longest = len(win) + slack
            if not (yield from self._grow(self._along(win))) or not (
                yield from self._grow(self._near(longest))
            ):
                return False
            self.exact_to = longest
        return True

    def _grow(self, order: Iterable[int]) -> Growth:
        return self.expand(number for number in order if self.kinds[number] == OPEN)

    def _outwards(self, positions: float) -> Iterator[int]:
        number = 0
        while number < len(self.kinds) < positions:
            yield number
            number += 1

    def _along(self, moves: Sequence[str]) -> Iterator[int]:
        number = 0
        for move in moves:
            yield number
            number = dict(self.ways(number))[move]

    def _near(self, longest: int) -> Iterator[int]:
        waiting, seen, estimate = deque([(0, 0)]), {0}, self.tools.estimate
        while waiting:
            number, depth = waiting.popleft()
            if self.kinds[number] > MAPPED:
                continue
            if depth + max(1, estimate(self.states[number]) if estimate else 1) <= longest + ROUNDING:
                yield number
                fresh = dict.fromkeys(to for to in self.following(number) if to not in seen)
                seen.update(fresh)
                waiting += [(to, depth + 1) for to in fresh]

    # Reading

    def analysed(self) -> Analysis:
        """What follows from the map as it now is. `judge` goes by this from then on."""
        # A page that only plays has no NumPy.
        from .analysis import Analysis

        # An interrupt may have left positions that no move is linked to.
        size = len(self.last)
        del self.kinds[size:], self.states[size:], self.parents[size:], self.first[size:]
        while len(self.numbers) > size:
            self.numbers.popitem()
        self._known = Analysis(self)
        return self._known

    def judge(self, seat: int, seconds: float, state: Any) -> Generator[None, None, Finding]:
        """Whether a position can be won. The map answers where it is sure, and the solver elsewhere."""
        found, given = self._judged.get((seat, state), (Finding(), 0))
        if found.status != "unknown":
            return found
        rivals, number = has_rivals(self.game), self.numbers.get(state)
        if self._known and number is not None and not rivals and (sure := self._known.finding(number)):
            return sure
        if given < seconds:
            found = yield from Work(search(self.game, state, seat, self.solver_limit)).until(seconds)
            self._judged[seat, state] = found, seconds
            # The rest of a shortest win is a shortest win.
            for done, move in enumerate(() if rivals else found.moves, 1):
                state, left = self.game.apply(state, move), found.moves[done:]
                self._judged[seat, state] = found._replace(moves=left, at_least=len(left)), seconds
        return found
