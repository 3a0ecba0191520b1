"""Best play, for a game that hides nothing and is small enough to solve.

What is solved is kept on the game.

With no rivals and no win left, it plays as the search bot does.
"""

import math
from collections.abc import Hashable
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._core.contract.tables import table
from puzzlekit._core.errors import ParameterError
from puzzlekit._lab.solver.graph import FINISHED, LOST, WON
from puzzlekit._lab.solver.rivals import Contest
from puzzlekit._lab.solver.solve import has_rivals, search
from puzzlekit._lab.steps import finish

MAX_STATES = 500_000
#: The most positions that a game may need for "expert" to be the perfect bot.
SMALL = 20_000
_ENDINGS = {"won": (1, 0), "lost": (-1, 0)}


class NoBestPlay(ParameterError):
    """The game hides something, is too big, or is played for points."""


def best_moves(game: Game[Any], state: Any, seat: int, limit: int = MAX_STATES) -> list[str]:
    """The moves that win soonest, else that hold a draw, else that lose latest.

    With no rivals and no win left, there are none.
    """
    refuse_secrets(game, state)
    if not has_rivals(game):
        return _alone(game, state, seat, limit)
    key, known = for_proofs(game).key, _solved(game).setdefault(seat, {})
    if key(state) not in known:
        known |= _standings(game, state, seat, limit)
    ranks = {}
    for move in game.moves(state, seat):
        ended = game.outcome(after := game.apply(state, move), seat)
        ranks[move] = _ENDINGS.get(ended, (0, 0)) if ended else known[key(after)]
    return [move for move, rank in ranks.items() if rank == max(ranks.values())]


def _standings(game: Game[Any], state: Any, seat: int, limit: int) -> dict[Hashable, tuple[int, int]]:
    """Higher is better: a forced win in n moves is (1, -n), a forced loss (-1, n), and a draw (0, 0)."""
    contest = Contest(game, state, seat, limit)
    finish(contest.deepen(math.inf))
    if contest.full:
        raise _too_big(game, limit)
    if FINISHED in contest.endings:
        raise NoBestPlay(
            f"The perfect bot plays to win, and {type(game).__name__} can finish with no winner "
            "and no draw. Try the 'search' bot."
        )
    wins, losses = (finish(contest.distances(goal)) for goal in (WON, LOST))
    return {
        key: (-1, losses[number]) if number in losses else (1, -wins[number]) if number in wins else (0, 0)
        for key, number in contest.numbers.items()
    }


def _alone(game: Game[Any], state: Any, seat: int, limit: int) -> list[str]:
    """One search gives the whole line. A teammate who is not next on it looks at its own moves."""
    legal, win = game.moves(state, seat), _win(game, state, limit)
    if win is None:
        _solved(game)[0].update((after, None) for _, after in game.successors(state))
        return []
    if win[0] in legal:
        return [win[0]]
    wins = {move: _win(game, game.apply(state, move), limit) for move in legal}
    lengths = {move: len(line) for move, line in wins.items() if line is not None}
    return [move for move, length in lengths.items() if length == min(lengths.values())]


def _win(game: Game[Any], state: Any, limit: int) -> tuple[str, ...] | None:
    known: dict[Any, tuple[str, ...] | None] = _solved(game).setdefault(0, {})
    if state not in known:
        if (found := finish(search(game, state, 1, limit))).status == "unknown":
            raise _too_big(game, limit)
        known[on := state] = found.moves if found.status == "solved" else None
        for made, move in enumerate(found.moves, 1):
            known.setdefault(on := game.apply(on, move), found.moves[made:])
    return known[state]


@table
def _solved(game: Game[Any]) -> dict[int, dict[Hashable, Any]]:
    """For each seat, how each position stands.

    Under 0, the win from each position where nobody is a rival.
    """
    return {}


@table
def is_small(game: Game[Any]) -> bool:
    """Judged on one opening, so that which bot plays never depends on the games before."""
    start = game.start(0)
    try:
        return all(best_moves(game, start, seat, SMALL) for seat in game.to_move(start)[:1])
    except NoBestPlay:
        return False


def refuse_secrets(game: Game[Any], state: Any) -> None:
    if hides(game, state):
        raise NoBestPlay(
            f"The perfect bot needs a game that hides nothing, and {type(game).__name__} has luck to come or "
            "something that a seat cannot see. Try the 'expert' or 'search' bot."
        )


def _too_big(game: Game[Any], limit: int) -> NoBestPlay:
    return NoBestPlay(
        f"{type(game).__name__} is too big for the perfect bot: {limit:,} positions did not solve it. "
        "Try the 'expert' or 'search' bot."
    )
