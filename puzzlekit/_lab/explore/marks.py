"""What each move does to a win, and where a line of play threw it away. Both only ask about positions."""

import math
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._lab.solver.graph import DRAWN, Finding, Graph
from puzzlekit._lab.solver.solve import has_rivals
from puzzlekit._lab.steps import Work

_SEARCHED_FOR_A_DRAW = 20_000

#: Says of a position whether it is "solved", in `at_least` moves, "unsolvable" or "unknown".
Judge: TypeAlias = Callable[[Any], Generator[None, None, Finding]]


class Mark(NamedTuple):
    """`kind` is "winning", "slower", "fatal", "drawing" or "unknown". `moves` to win includes this one."""

    kind: str
    moves: int | None = None


class NoReturn(NamedTuple):
    """`move_index` counts from 0 to the move after which the line never again had a win. None if there is
    none.

    Without `proved`, the solver gave up somewhere, and the win may have gone sooner.
    """

    move_index: int | None
    proved: bool = True


def marked(
    game: Game[Any], state: Any, moves: Sequence[str], judge: Judge
) -> Generator[None, None, dict[str, Mark]]:
    after, legal = {}, dict(game.successors(state))
    for move in moves:
        found = after[move] = yield from judge(legal[move])
        if found.status == "unsolvable" and not found.value and not has_rivals(game):
            # An estimate rules out a win, and says nothing of a draw.
            after[move] = found._replace(value=(yield from _value_with_no_win(game, legal[move])))
    # No win is faster than this, whatever the moves that are not settled turn out to be.
    floor = min((found.at_least for found in after.values() if found.status != "unsolvable"), default=0)
    best = min((found.at_least for found in after.values() if found.status == "solved"), default=floor)
    if floor < best and (here := (yield from judge(state))).status == "solved":
        floor = here.at_least - 1

    def mark(found: Finding) -> Mark:
        if found.status == "solved":
            kind = "winning" if found.at_least <= floor else "slower"
            unsure = floor < best == found.at_least
            return Mark("unknown" if unsure else kind, found.at_least + 1)
        if found.status == "unsolvable" and (found.value or has_rivals(game)):
            return Mark("drawing" if found.value == "drawn" else "fatal")
        return Mark("unknown")

    return {move: mark(found) for move, found in after.items()}


def _value_with_no_win(game: Game[Any], state: Any) -> Generator[None, None, str | None]:
    if ended := game.outcome(state):
        return "drawn" if ended == "drawn" else "lost"
    graph, layer = Graph(game, state, 1, _SEARCHED_FOR_A_DRAW), range(1)
    while layer and DRAWN not in graph.endings:
        if not (yield from Work(graph.expand(layer)).until(math.inf)):
            break
        layer = range(layer.stop, len(graph.kinds))
    return "drawn" if DRAWN in graph.endings else None if layer else "lost"


def no_return(game: Game[Any], states: Sequence[Any], judge: Judge) -> Generator[None, None, NoReturn]:
    """`states` are the positions of a line, from its start."""
    lost = len(states)
    found = yield from judge(states[-1])
    if found.status != "unsolvable":
        return NoReturn(None, found.status == "solved")
    # Alone, a win that is gone never comes back, so the line can be halved. A rival can hand one back.
    hopeful, lost, proved = -1, lost - 1, True
    while lost - hopeful > 1:
        middle = lost - 1 if has_rivals(game) else (hopeful + lost) // 2
        found = yield from judge(states[middle])
        if found.status == "unsolvable":
            lost = middle
        else:
            hopeful, proved = middle, found.status == "solved"
    return NoReturn(lost - 1 if lost else None, proved)
