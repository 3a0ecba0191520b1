"""Searches for a shortest win where nobody plays against us. Each yields whenever its `at_least` rises."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.shortcuts import Shortcuts, for_proofs
from puzzlekit._lab.steps import Work

from .endings import orders_of
from .graph import OPEN, PRUNED, WON, Children, Finding, Graph, Search

_MOST_GUESSED = 20_000
#: An estimate is a float, and may be a rounding error too high.
ROUNDING = 1e-9


class _Counting(Graph):
    """Counts the shortest ways to each position of the next layer, and to a win."""

    linked = True

    def __init__(self, game: Game[Any], start: Any, seat: int, limit: int, within: int | None) -> None:
        super().__init__(game, start, seat, limit)
        self._within, self.wins = within, 0
        #: The shortest ways to each won position.
        self.won: Counter[Hashable] = Counter()
        self._layer, self._ways, self._ways_on = range(0), list[int](), [1]

    def begin(self, layer: range) -> None:
        self._layer, self._ways, self._ways_on = layer, self._ways_on, []
        # No shortest way leads here any more, and the numbers would be a third of the memory.
        self.numbers.update(dict.fromkeys(islice(reversed(self.numbers), len(layer)), 0))

    def admits(self, state: Any) -> bool:
        if WON in self.endings:
            return False
        estimate = self.tools.estimate
        return not (self._within and estimate) or self.at_least + estimate(state) <= self._within + ROUNDING

    def link(self, source: int, children: Children, targets: list[int]) -> None:
        ways, ways_on, first = self._ways[source - self._layer.start], self._ways_on, self._layer.stop
        for place, target in enumerate(targets):
            if target < first:
                if target == ~WON:
                    self.wins += ways
                    self.won[self.tools.key(children[place][1])] += ways
            elif target - first < len(ways_on):
                ways_on[target - first] += ways
            else:
                ways_on.append(ways)

    def counted(self) -> Search:
        found = self.solved(self.wins)._replace(endings=len(self.won))
        if self.wins == len(self.won):
            return found
        for _ in (reordering := Work(orders_of(self.game, self.start, found.moves))):
            yield found._replace(wins=None)
        ending, orders = reordering.latest
        return found._replace(reordered=0 < orders == self.won[ending])


def breadth_first(
    game: Game[Any], start: Any, seat: int, limit: int, count: bool, within: int | None = None
) -> Search:
    """A layer at a time. A count leaves out what the estimate puts further away than `within`."""
    counting = _Counting(game, start, seat, limit, within) if count else None
    graph, layer = counting or Graph(game, start, seat, limit), range(1)
    while layer:
        graph.at_least += 1
        yield graph.progress()
        if counting:
            counting.begin(layer)
        if not (yield from graph.expand(layer, until_won=not count)):
            return graph.progress()
        if WON in graph.endings:
            return (yield from counting.counted()) if counting else graph.solved()
        layer = range(layer.stop, len(graph.kinds))
    return graph.unsolvable(0 if count else None)


class _BestFirst(Graph):
    """A*. A position is opened again when a shorter way to it turns up, so the estimate may jump about.

    Every unfinished position is at least one move from a win, so the first win that is seen is a shortest.
    """

    linked = True

    def __init__(self, game: Game[Any], start: Any, seat: int, limit: int, tools: Shortcuts) -> None:
        super().__init__(game, start, seat, limit, tools)
        assert tools.estimate
        self._estimate = tools.estimate
        #: For each position, the moves made to reach it, and the fewest that are left.
        self._depths, self._left = array("i", [0]), list[int]()
        #: A stack for each bound on the whole line: among equals, the deepest position is nearest to a win.
        self._waiting: defaultdict[int, list[int]] = defaultdict(list)

    def admits(self, state: Any) -> bool:
        if (left := self._estimate(state)) == math.inf:
            return False
        self._left.append(math.ceil(left - ROUNDING) if left > 1 else 1)
        return True

    def link(self, source: int, children: Children, targets: list[int]) -> None:
        depths = self._depths
        depth = depths[source] + 1
        for place, target in enumerate(targets):
            if target == len(depths):
                depths.append(depth)
            elif target >= 0 and depth < depths[target]:
                depths[target], self.parents[target] = depth, source
                self.states[target], self.kinds[target] = children[place][1], OPEN
            else:
                continue
            self._waiting[depth + self._left[target]].append(target)

    def _most_promising(self) -> Iterator[int]:
        waiting = self._waiting
        while waiting and (bound := min(waiting)) <= self.at_least:
            number = waiting[bound].pop()
            if not waiting[bound]:
                del waiting[bound]
            if self.kinds[number] == OPEN:
                yield number

    def search(self) -> Search:
        if not self.admits(self.start):
            self.endings[PRUNED] = 0
            return self.unsolvable()
        self._waiting[self._left[0]].append(0)
        while self._waiting:
            self.at_least = min(self._waiting)
            yield self.progress()
            if not (yield from self.expand(self._most_promising(), until_won=True)):
                return self.progress()
            if WON in self.endings:
                return self.solved()
        return self.unsolvable()


def guided(game: Game[Any], start: Any, seat: int, limit: int, count: bool) -> Search:
    """A*, then a count of the wins of that length. An estimate that is caught too high is set aside."""
    found = yield from _BestFirst(game, start, seat, limit, for_proofs(game)).search()
    if found.status != "solved":
        return found._replace(wins=0) if count and found.status == "unsolvable" else found
    if overestimate(game, start, found.moves):
        found = yield from breadth_first(game, start, seat, limit, count)
        return found._replace(note="The game's estimate was too high, so the search did without it.")
    if not count:
        return found
    return (yield from counted(found, breadth_first(game, start, seat, limit, True, len(found.moves)), limit))


def counted(found: Finding, counting: Search, limit: int) -> Search:
    """A win that has been found stays the answer while the wins are counted, and if they cannot be."""
    for _ in (work := Work(counting)):
        yield found
    return work.latest if work.latest.status == "solved" else _uncounted(found, limit, work.latest.note)


def _uncounted(found: Finding, limit: int, why: str = "") -> Finding:
    stopped = f"They were not counted. {why}" if why else ""
    return found._replace(note=stopped or f"Counting them stopped at the limit of {limit:,} positions.")


def after_a_guess(game: Game[Any], start: Any, seat: int, limit: int, count: bool, proof: Search) -> Search:
    """An estimate that was dropped proves nothing, but a win that it leads to is still a win.

    Once the proof has ruled out every shorter one, that win is the answer.
    """
    hopeful = for_proofs(game)._replace(search_key=game.search_key, estimate=game.estimate)
    win: tuple[str, ...] = ()
    # The shortcuts may choke on positions that they were not written for.
    with suppress(Exception):
        guess = Work(_BestFirst(game, start, seat, min(limit, _MOST_GUESSED), hopeful).search())
        for found in guess:
            yield found._replace(at_least=0)
        win = guess.latest.moves

    def with_the_win(found: Finding) -> Finding:
        if win and found.status != "unsolvable" and (len(found.moves) or found.at_least) >= len(win):
            return found._replace(status="solved", moves=win, at_least=len(win))
        return found._replace(known_win=win) if found.status == "unknown" else found

    for found in map(with_the_win, work := Work(proof)):
        if found.status == "solved" and not count:
            return found
        yield found
    found = with_the_win(work.latest)
    return _uncounted(found, limit) if count and found.status != work.latest.status else found


def overestimate(game: Game[Any], state: Any, win: tuple[str, ...]) -> tuple[int, float] | None:
    """The first place on a winning line where the estimate exceeds the moves that are left, and its value."""
    estimate = for_proofs(game).estimate
    for index, move in enumerate(win):
        if estimate and (left := estimate(state)) > len(win) - index + ROUNDING:
            return index, left
        state = game.apply(state, move)
    return None
