"""A fingerprint of each position in a play's tree, kept so that an autosave pays only for new moves."""

from collections.abc import Iterator
from typing import Any
from weakref import WeakKeyDictionary

from puzzlekit._core.contract.game import Game
from puzzlekit._core.playing.history import ROOT, History
from puzzlekit._core.playing.play import Play, same_rules

#: In place of a digest: the rules refuse this move, or one before it.
UNREACHED = "-"

_NOWHERE = object()
_known: WeakKeyDictionary[Play, tuple[Game[Any], History, dict[int, str]]] = WeakKeyDictionary()


def digests(play: Play) -> dict[int, str]:
    """By node, with the opening's under ROOT."""
    for _ in catch_up(play):
        pass
    return _known[play][2]


def catch_up(play: Play) -> Iterator[None]:
    """Work out the missing digests, a position a step. Drop the iterator once the play has changed."""
    known, game, history = _cache(play), play.game, play.history
    missing = range(len(known) - 1, len(history.moves))
    if not missing:
        return
    states = dict(zip([ROOT, *history.line], play.states, strict=False))
    for node in missing:
        way_back, step = [], node
        while step not in states:
            way_back.append(step)
            step = history.parents[step]
        for step in reversed(way_back):
            states[step] = _after(game, states[history.parents[step]], history.moves[step])
        known[node] = UNREACHED if states[node] is _NOWHERE else game.digest(states[node])
        yield


def _after(game: Game[Any], state: Any, move: str) -> Any:
    if state is _NOWHERE:
        return state
    try:
        return game.apply(state, move)
    except Exception:
        # A rule that breaks on a line that nobody is playing must not cost the player the save.
        return _NOWHERE


def _cache(play: Play) -> dict[int, str]:
    if play in _known:
        game, history, known = _known[play]
        if history is play.history and same_rules(game, play.game) and _still_true(play, known):
            return known
    _known[play] = (play.game, play.history, {})
    return _known[play][2]


def _still_true(play: Play, known: dict[int, str]) -> bool:
    """A rule may read a helper that a cell has since redefined, which no comparison of games can see."""
    done = len(play.states) - 1
    node = play.history.line[done - 1] if done else ROOT
    return node not in known or known[node] == play.game.digest(play.states[done])
