"""Checks on the shortcuts that proofs use, be they a class's own or kept with `keep_shortcuts`."""

from collections.abc import Hashable, Sequence
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._lab.solver.searches import breadth_first, overestimate
from puzzlekit._lab.solver.solve import has_rivals, spelt
from puzzlekit._lab.steps import finish

from .samples import Objection, Position, require, some_moves

_SEARCHED = 400


def expanding(game: Game[Any], at: Position) -> None:
    if type(game).successors is Game.successors:
        return
    given = dict(game.successors(at.state))
    require(given.keys() == set(game.moves(at.state)), "successors() and moves() list different moves.")
    for move in some_moves(game, at):
        require(given[move] == game.apply(at.state, move), f"successors() and apply() disagree on {move!r}.")


def merging(game: Game[Any], start: Position) -> None:
    """Positions that share a search key must be won by the same moves, looking a move ahead."""
    if not (key_of := for_proofs(game).search_key):
        return

    def wins(state: Any) -> list[tuple[str, ...]]:
        if ended := game.outcome(state):
            return [()] * (ended == "won")
        return [(move,) for move, after in game.successors(state) if game.outcome(after) == "won"]

    first: dict[Hashable, Position] = {key_of(start.state): start}
    queue, merged = [start], 0
    for at in queue:
        for move, after in game.successors(at.state):
            here = Position(at.seed, (*at.moves, move), after)
            twin = first.setdefault(key_of(after), here)
            if twin is here:
                queue.append(here)
            elif twin.state != after:
                merged += 1
                if sorted(wins(twin.state)) != sorted(wins(after)):
                    raise Objection(
                        f"search_key() is the same here as {twin}, but not the same moves win from both.",
                        here,
                    )
            if len(queue) > _SEARCHED or merged > _SEARCHED // 4:
                return


def estimating(game: Game[Any], play: Sequence[Position]) -> None:
    if not for_proofs(game).estimate or has_rivals(game):
        return
    last = play[-1]
    lines = [(play[0], last.moves)] if game.outcome(last.state) == "won" else []
    for at in (play[0], *play[-3:-2]):
        if not game.outcome(at.state):
            lines.append((at, finish(breadth_first(game, at.state, 1, _SEARCHED, False)).moves))
    for at, win in lines:
        if caught := overestimate(game, at.state, win):
            index, left = caught
            raise Objection(
                f"estimate() says {left:g}, but {spelt(win[index:])} wins in {len(win) - index}. "
                "It must never be too high, or the solver may miss the shortest win.",
                Position(at.seed, at.moves + win[:index], None),
            )
