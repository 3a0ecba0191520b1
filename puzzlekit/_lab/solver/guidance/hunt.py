"""A search for some win in a world game, by what was learnt. Positions that differ by a walk count as one."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import Any, NamedTuple

from puzzlekit._core.watchdog import RuleTimeout
from puzzlekit._lab.solver.graph import check_win
from puzzlekit._lab.steps import Work
from puzzlekit._world.game import WorldGame
from puzzlekit._world.layout import Lookup, WorldState, numbers_in

from .lessons import LOST, Gathering, Lesson, learn
from .sketch import Position, Sketch

#: How far the rules are taken to look: at what is pushed and beyond it, along whole lines, or everywhere.
_SIGHTS = (2, 64, None)
#: One turn in this many goes to a position that looks lost, since it only looks so.
_DOUBT = 16
#: One position in this many tests the sketch, and each of the first few.
_TEST = 32
#: Looking at a board takes about as long as the plain search takes over this many positions.
_EFFORT = 4


class _Node(NamedTuple):
    cost: int
    order: int
    board: int
    at: int
    parent: Any


def hunt(game: WorldGame, start: WorldState, seat: int) -> Generator[int, None, tuple[str, ...]]:
    """Yields its effort, in positions. Returns a win that has been replayed, or nothing."""
    for sight in _SIGHTS:
        try:
            sketch, charged = Sketch(game, start, sight), 0
            if sight and sketch.walker is None:
                continue
            for _ in (work := Work(_hunt(sketch, sketch.position(start), seat))):
                yield _EFFORT + sketch.turns_run - charged
                charged = sketch.turns_run
            check_win(game, start, seat, work.latest)
            return tuple(work.latest)
        except RuleTimeout:
            raise
        except Exception:
            # A sketch that is wrong makes positions that no play reaches, where a rule may do anything.
            continue
    return ()


class _Frontier:
    """Positions wait in groups that take turns, so that one false trail cannot use up all the time."""

    def __init__(self) -> None:
        self.groups: defaultdict[object, list[_Node]] = defaultdict(list)
        self.doubtful: list[_Node] = []

    def __iter__(self) -> Iterator[tuple[_Node, bool]]:
        turns = count(1)
        while (groups := [group for group in self.groups.values() if group]) or self.doubtful:
            for group in groups:
                yield heappop(group), False
                if not next(turns) % _DOUBT and self.doubtful:
                    yield heappop(self.doubtful), True
            if not groups:
                yield heappop(self.doubtful), True


def _hunt(sketch: Sketch, start: Position, seat: int) -> Generator[None, None, list[str]]:
    game, lessons = sketch.game, (yield from learn(sketch, start))
    of_things = [lesson for lesson in lessons if lesson.kind != sketch.walker]
    of_walker = next((lesson for lesson in lessons if lesson.kind == sketch.walker), None)
    costs: Lookup[int, int] = Lookup(
        lambda board: sum(it.cost[sketch.mask(board, it.kind)] for it in of_things)
    )
    gathering = Gathering(sketch, start, lessons)
    frontier, order = _Frontier(), count(1)
    frontier.doubtful.append(_Node(0, 0, *start, None))
    #: For each board, the squares from which it has been searched.
    seen: dict[int, int] = {}
    for number, (node, doubted) in enumerate(frontier):
        _, _, board, at, parent = node
        if seen.get(board, 0) >> at & 1:
            continue
        if not doubted and _is_jammed(sketch, of_things, parent.board, board, at):
            heappush(frontier.doubtful, node)
            continue
        if number < _TEST or not number % _TEST:
            sketch.test(board, at)
        state = sketch.state(board, at)
        region, deeds = sketch.roam(board, at)
        seen[board] = seen.get(board, 0) | region
        # With more amiss than one thing, no walk is likely to win.
        amiss = game.unmet(state)
        for end in (at, *numbers_in(region)) if amiss <= 1 and (of_walker or not of_things) else (at,):
            if game.outcome(state if end == at else sketch.state(board, end), seat) == "won":
                return _line(sketch, node, end)
        group = frontier.groups[amiss, region.bit_count() // 4]
        for _, after, to in () if game.outcome(state, seat) else deeds:
            if not seen.get(after, 0) >> to & 1:
                errands = gathering.cost(after, to) if gathering.kinds else 0
                if of_walker and not errands:
                    errands = min(of_walker.cost[1 << to], sketch.size) - sketch.size
                cost = costs[after] + errands
                # With no lesson of the things, only what is amiss tells one board from another.
                cost += 0 if of_things else game.unmet(sketch.state(after, to))
                waiting = frontier.doubtful if (doubted and parent) or costs[after] >= LOST else group
                heappush(waiting, _Node(cost, next(order), after, to, node))
        yield
    return []


def _is_jammed(sketch: Sketch, lessons: list[Lesson], before: int, board: int, at: int) -> bool:
    return any(it.is_jammed(sketch.mask(before, it.kind), sketch.mask(board, it.kind), at) for it in lessons)


def _line(sketch: Sketch, node: _Node, end: int) -> list[str]:
    positions = [(node.board, end)]
    while node:
        positions.append((node.board, node.at))
        node = node.parent
    return [move for source, target in pairwise(reversed(positions)) for move in sketch.way(source, target)]
