"""What a kind of thing does when it is alone on the level, or with only its neighbours."""

from collections import defaultdict
from collections.abc import Generator
from heapq import heappop, heappush

from puzzlekit._world.layout import NOWHERE, Lookup, numbers_in

from .sketch import Position, Sketch

#: The distance of a thing that can reach no home.
LOST = 1000
#: A lesson is given up after this many positions, or once the rules have run this often for each square.
_MOST_POSITIONS = 100_000
_MOST_TURNS = 16
#: How many steps of the walker one thing that is still to be gathered counts for.
_GATHERING = 6
_BOARDS_SAMPLED = 40
_LARGEST_HUDDLE = 4
#: A huddle that has this many ways to go on is taken to be free.
_HUDDLE_BOARDS = 12


class Lesson:
    """How far a kind is from its homes: the squares on which less is amiss for the win than elsewhere.

    `bare` is the board with all that moves taken off, and a distance counts the moves of the thing itself.
    """

    def __init__(self, sketch: Sketch, kind: int, bare: int, distances: list[dict[int, int]]) -> None:
        self._sketch, self.kind, self._bare, self._homes = sketch, kind, bare, len(distances)
        #: For each square, each home that can be reached from it, as (distance, square, home).
        self._ways: Lookup[int, list[tuple[int, int, int]]] = Lookup(
            lambda at: sorted((steps[at], at, home) for home, steps in enumerate(distances) if at in steps)
        )
        #: The number of the home that each square is, if it is one.
        self._home_at = {at: home for home, steps in enumerate(distances) for at in steps if not steps[at]}
        self.cost: Lookup[int, int] = Lookup(self._cost)
        self._touching: Lookup[int, int] = Lookup(self._touching_square)
        self._stuck: Lookup[tuple[int, int], bool] = Lookup(self._is_stuck)

    def _cost(self, mask: int) -> int:
        """Each thing is given a home of its own, nearest pairs first."""
        wanted, ways = min(mask.bit_count(), self._homes), []
        cost = taken = 0
        for at in numbers_in(mask):
            if (home := self._home_at.get(at)) is not None:
                mask, taken = mask ^ 1 << at, taken | 1 << home
            elif self._ways[at]:
                ways.append(self._ways[at])
        if len(ways) + taken.bit_count() < wanted:
            return LOST
        for distance, at, home in sorted([way for each in ways for way in each if not taken >> way[2] & 1]):
            if mask >> at & 1 and not taken >> home & 1:
                cost, mask, taken = cost + distance, mask ^ 1 << at, taken | 1 << home
        if taken.bit_count() < wanted:
            # The pairing was too greedy, or two things need the same home.
            cost += sum(self._ways[at][-1][0] + 2 for at in numbers_in(mask) if self._ways[at])
        return min(cost, LOST - 1)

    def is_jammed(self, before: int, mask: int, walker: int) -> bool:
        """Whether the things that have just moved, with those that they touch, could not get home alone."""
        huddle = mask & ~before
        if mask.bit_count() > self._homes:
            return False
        while True:
            wider = huddle
            for at in numbers_in(huddle):
                wider |= self._touching[at] & mask
            if wider == huddle or (wider.bit_count() > _LARGEST_HUDDLE and huddle.bit_count() > 1):
                break
            huddle = wider
        return 1 < huddle.bit_count() < mask.bit_count() and self._stuck[huddle, walker]

    def _touching_square(self, at: int) -> int:
        """The squares that are one step away, or two with a turn between them."""
        layout = self._sketch.layout
        ahead = [layout.ahead[way] for way in layout.grid.ways]
        near = {a[at] for a in ahead} | {b[a[at]] for a in ahead for b in ahead if a is not b}
        return sum(1 << each for each in near - {NOWHERE})

    def _is_stuck(self, key: tuple[int, int]) -> bool:
        sketch, (mask, walker) = self._sketch, key
        waiting = [(self.cost[mask], sketch.with_mask(self._bare, self.kind, mask), walker)]
        seen: dict[int, int] = {}
        while waiting:
            cost, board, at = heappop(waiting)
            if not cost or len(seen) > _HUDDLE_BOARDS:
                return False
            if not seen.get(board, 0) >> at & 1:
                region, deeds = sketch.roam(board, at)
                seen[board] = seen.get(board, 0) | region
                for _, after, to in deeds:
                    if (cost := self.cost[sketch.mask(after, self.kind)]) < LOST:
                        heappush(waiting, (cost, after, to))
        return True


class Gathering:
    """The kinds that the win wants gone, such as gems, and how far the walker is from the nearest."""

    def __init__(self, sketch: Sketch, start: Position, lessons: list[Lesson]) -> None:
        (board, at), unmet = start, sketch.game.unmet
        self._sketch, amiss = sketch, unmet(sketch.state(board, at))
        self.kinds = [
            kind
            for kind in range(len(sketch.layout.names) if sketch.walker is not None else 0)
            if kind not in (sketch.walker, *(lesson.kind for lesson in lessons))
            and unmet(sketch.state(sketch.with_mask(board, kind, 0), at)) < amiss
        ]
        self._rings: Lookup[int, list[int]] = Lookup(self._rings_round)

    def cost(self, board: int, at: int) -> int:
        left = 0
        for kind in self.kinds:
            left |= self._sketch.mask(board, kind)
        if not left:
            return 0
        nearest = next((steps for steps, ring in enumerate(self._rings[at]) if ring & left), 0)
        return _GATHERING * left.bit_count() + nearest

    def _rings_round(self, at: int) -> list[int]:
        """The squares at each distance, whatever stands between."""
        layout = self._sketch.layout
        rings, ring, seen = [], {at}, {at, NOWHERE}
        while ring:
            rings.append(sum(1 << each for each in ring))
            ring = {layout.ahead[way][each] for each in ring for way in layout.grid.ways} - seen
            seen |= ring
        return rings


def learn(sketch: Sketch, start: Position) -> Generator[None, None, list[Lesson]]:
    """A lesson for each kind that moves and has a home."""
    (bare, at), lessons = start, []
    movers = yield from _movers(sketch, start)
    for kind in movers:
        bare = sketch.with_mask(bare, kind, 0)
    for kind in movers if sketch.walker is None else (*movers, sketch.walker):
        singles = () if kind == sketch.walker else numbers_in(sketch.mask(start[0], kind))
        starts = [(sketch.with_mask(bare, kind, 1 << each), at) for each in singles] or [(bare, at)]
        try:
            if not _bears_on_the_win(sketch, kind, bare, at):
                continue
            distances = yield from _distances(sketch, kind, starts)
        except Exception:
            # The rules may insist on something that was taken out. Then there is nothing to learn here.
            continue
        if distances:
            lessons.append(Lesson(sketch, kind, bare, distances))
    return lessons


def _bears_on_the_win(sketch: Sketch, kind: int, bare: int, at: int) -> bool:
    """Whether more is amiss with a lone thing on one square than on another, or than with none."""
    if kind == sketch.walker:
        positions = [(bare, square) for square in range(sketch.size)]
    else:
        masks = (0, *(1 << square for square in range(sketch.size)))
        positions = [(sketch.with_mask(bare, kind, mask), at) for mask in masks]
    return len({sketch.game.unmet(sketch.state(*each)) for each in positions}) > 1


def _movers(sketch: Sketch, start: Position) -> Generator[None, None, list[int]]:
    """The kinds that are seen to go from square to square. One that is joined cannot be taken apart."""
    queue, seen, movers = [start], {start[0]}, set[int]()
    kinds = set(range(len(sketch.layout.names))) - sketch.layout.joined - {sketch.walker}
    for board, at in queue:
        for _, after, to in sketch.roam(board, at)[1]:
            for kind in kinds - movers:
                was, now = sketch.mask(board, kind), sketch.mask(after, kind)
                if was & ~now and now & ~was:
                    movers.add(kind)
            if after not in seen and len(queue) < _BOARDS_SAMPLED:
                seen.add(after)
                queue.append((after, to))
        yield
    return sorted(movers)


def _distances(
    sketch: Sketch, kind: int, starts: list[Position]
) -> Generator[None, None, list[dict[int, int]]]:
    """For each home, the distance to it from each square that the lone thing can come from."""

    def square(board: int, at: int) -> int:
        return at if kind == sketch.walker else sketch.mask(board, kind).bit_length() - 1

    queue, seen = list(starts), {(square(*each), each[1]) for each in starts}
    sources: defaultdict[int, set[int]] = defaultdict(set)
    amiss: dict[int, int] = {}
    most_turns = sketch.turns_run + _MOST_TURNS * sketch.size
    for number, (board, at) in enumerate(queue):
        if (here := square(board, at)) not in amiss:
            amiss[here] = sketch.game.unmet(sketch.state(board, at))
        for _, flips, to in sketch.turn(board, at).moves:
            if flips or kind == sketch.walker:
                sources[square(board ^ flips, to)].add(here)
            # Only the two squares count, or each key and switch on the level would double the work.
            after = board ^ flips, to
            if (squares := (square(*after), to)) not in seen:
                seen.add(squares)
                queue.append(after)
        if len(queue) > _MOST_POSITIONS or sketch.turns_run > most_turns:
            return []
        if not number % 50:
            yield
    # A thing that is won by being got rid of, as down a hole, has no one home.
    if NOWHERE in amiss and amiss.pop(NOWHERE) < min(amiss.values(), default=0):
        return [_steps_back(sources, NOWHERE)] * len(starts)
    most = max(amiss.values(), default=0)
    return [_steps_back(sources, home) for home, count in amiss.items() if count < most]


def _steps_back(sources: defaultdict[int, set[int]], home: int) -> dict[int, int]:
    queue, steps = [home], {home: 0}
    for at in queue:
        for source in sources[at] - steps.keys():
            steps[source] = steps[at] + 1
            queue.append(source)
    return steps
