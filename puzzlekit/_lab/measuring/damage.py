"""What a change of rules did to a level, from the two cells of the table."""

from collections.abc import Sequence
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.telling import kinds_told
from puzzlekit._core.playing.play import replay
from puzzlekit._lab.levels import Setting

from .solving import Solved

#: A level has collapsed if it takes at most half its moves, and saves at least this many.
_LEAST_SAVED = 3


def has_collapsed(before: Solved, after: Solved) -> bool:
    """Whether it has become far shorter, or no longer needs what it is meant to."""
    was, now = before.shortest, after.shortest
    if was is None or now is None:
        return False
    bypassed = before.ruling and before.ruling.holds and after.ruling and after.ruling.bypass is not None
    return bool(bypassed) or (2 * now <= was and was - now >= _LEAST_SAVED)


def change(before: Solved, after: Solved, setting: Setting, seed: int = 0) -> str:
    """`setting` is the level under the later rules. It is "same" if the earlier win is still shortest."""
    was, now = before.shortest, after.shortest
    if "unknown" in (before.status, after.status):
        return "unknown"
    if was is None or now is None:
        return "same" if was == now else "broken" if now is None else "mended"
    if has_collapsed(before, after):
        return "collapsed"
    if before.ruling and before.ruling.holds and after.ruling and after.ruling.holds is False:
        return "broken"
    if was != now:
        return "longer" if now > was else "shorter"
    earlier = before.found.moves
    return (
        "same" if earlier == after.found.moves or wins(setting.build(), seed, earlier) else "other solution"
    )


def wins(game: Game[Any], seed: int, moves: Sequence[str]) -> bool:
    states, stop = replay(game, game.start(seed), moves)
    return stop is None and game.outcome(states[-1]) == "won"


def kinds_in(game: Game[Any], seed: int, moves: Sequence[str]) -> set[str]:
    """The kinds of all that a play tells."""
    state, told = game.start(seed), set[str]()
    for move in moves:
        state, kinds = kinds_told(game, state, move)
        told |= kinds
    return told
