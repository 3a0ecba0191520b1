"""The wins on a map: each of them, and grouped into ideas."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from .analysis import Analysis
from .arrows import lowest_joined

#: How many lines of one length are followed while grouping.
MOST_LINES = 1000
_LONGEST_DETOUR = 3


class Line(NamedTuple):
    """Moves, the positions along them from the start on, and how many wins it stands for."""

    moves: tuple[str, ...]
    path: tuple[int, ...]
    wins: int = 1


def _hopeful_ways(known: Analysis) -> Callable[[int], list[tuple[str, int, int]]]:
    """For a position, each move that can still win, where it leads, and the moves left from there."""

    @cache
    def ways(number: int) -> list[tuple[str, int, int]]:
        return [
            (move, to, int(known.to_win[to])) for move, to in known.graph.ways(number) if known.winnable[to]
        ]

    return ways


def each_win(known: Analysis, slack: int) -> Iterator[list[str]]:
    """Shorter wins first. Only the line in hand is kept."""
    if not known.winnable[0]:
        return
    ways, shortest = _hopeful_ways(known), int(known.to_win[0])
    if not shortest:
        yield []
    for length in range(shortest, shortest + slack + 1):
        line, waiting, longer = list[str](), [iter(ways(0))], False
        while waiting:
            for move, to, left in waiting[-1]:
                if len(waiting) + left > length:
                    longer = True
                elif left:
                    line.append(move)
                    waiting.append(iter(ways(to)))
                    break
                elif len(waiting) == length:
                    yield [*line, move]
            else:
                waiting.pop()
                del line[-1:]
        if not longer:
            return


def count_shortest(known: Analysis) -> int:
    ways, layer = _hopeful_ways(known), {0: 1}
    for wanted in reversed(range(known.to_win[0])):
        following: dict[int, int] = {}
        for number, routes in layer.items():
            for _, to, left in ways(number):
                if left == wanted:
                    following[to] = following.get(to, 0) + routes
        layer = following
    return sum(layer.values())


def grouped(known: Analysis, slack: int) -> tuple[list[Line], bool]:
    """The shortest win of each idea, standing for all its wins, and whether every win was looked at."""
    lines, whole = _lines(known, slack)
    return [
        lines[min(group)]._replace(wins=sum(lines[each].wins for each in group)) for group in by_idea(lines)
    ], whole


def by_idea(lines: Sequence[Line]) -> list[set[int]]:
    """The places in `lines` of the wins of each idea.

    Two wins are one idea if they make the same moves in another order, or part for a few moves and meet
    again or win.
    """
    alike, owners, names = set[tuple[int, int]](), dict[Hashable, int](), dict[Hashable, int]()

    def named(before: int, move: str) -> int:
        return names.setdefault((before, move), len(names) + 1)

    for index, (moves, path, _) in enumerate(lines):
        heads = list(accumulate(moves, named, initial=0))
        tails = list(accumulate(reversed(moves), named, initial=0))[::-1]
        widest = min(_LONGEST_DETOUR, len(moves) // 2)
        detours = (
            (heads[left], path[back] if back < len(moves) else None, tails[back])
            for left in range(len(path))
            for back in range(left, min(left + widest + 1, len(path)))
        )
        for sign in (tuple(sorted(moves)), *detours):
            alike.add((index, owners.setdefault(sign, index)))
    ones, others = np.array(list(alike), int).reshape(-1, 2).T
    ideas: dict[int, set[int]] = {}
    for index, first in enumerate(lowest_joined(len(lines), ones, others).tolist()):
        ideas.setdefault(first, set()).add(index)
    return list(ideas.values())


def _lines(known: Analysis, slack: int) -> tuple[list[Line], bool]:
    """Where lines grow many, one stands for all its reorderings, so that they crowd out no other idea."""
    if not known.winnable[0] or not known.to_win[0]:
        return [], True
    ways, longest = _hopeful_ways(known), int(known.to_win[0]) + slack
    # The work for a line grows with the square of its length.
    most = max(8, min(MOST_LINES, MOST_LINES * 900 // int(known.to_win[0]) ** 2))
    layer, wins, whole = [Line((), (0,))], list[Line](), True
    while layer and len(wins) <= 4 * MOST_LINES:
        layer = [
            Line((*moves, move), (*path, to), routes)
            for moves, path, routes in layer
            for move, to, left in ways(path[-1])
            if len(path) + left <= longest
        ]
        if len(layer) > most:
            alike: dict[Hashable, Line] = {}
            for line in layer:
                if (kept := alike.setdefault(key := (line.path[-1], *sorted(line.moves)), line)) is not line:
                    alike[key] = kept._replace(wins=kept.wins + line.wins)
            whole &= len(alike) <= most
            layer = sorted(alike.values(), key=lambda line: known.to_win[line.path[-1]])[:most]
        wins += [line for line in layer if not known.to_win[line.path[-1]]]
    return wins, whole and not layer
