"""All that the kit does round a game's methods. Each gets one wrapper, on the class that wrote it.

Arguments that were left out are filled in, a finished game lists no moves, an illegal move is refused,
`moves` and `outcome` are silent, and an override of a rule must answer. The wrappers are pickled with a
notebook's classes, so they reach what cannot be pickled only through functions and modules.
"""

import functools
import inspect
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.errors import IllegalMove, brief, did_you_mean
from puzzlekit._core.faults import blame

from . import shortcuts, telling
from .lineage import writers
from .marks import marked_in
from .tables import KEPT

Method: TypeAlias = Callable[..., Any]

OUTCOMES = ("won", "lost", "drawn", "finished")
_OPPOSITE = {"won": "lost", "lost": "won"}
#: The position whose moves were last listed, with those moves, so that `apply` need not list them again.
_LISTED = "listed"


class _Busy(threading.local):
    """The game whose moves this thread is listing, and the `start` that it is running."""

    listing: object = None
    starting: object = None


_busy = _Busy()


def adapt(cls: type) -> None:
    for name, wrap in WRAPPERS.items():
        method = getattr(cls, name)
        if writers(cls, name)[0] is cls and inspect.isfunction(method):
            _, *takes = inspect.signature(method).parameters.values()
            takes_any = any(each.kind is each.VAR_POSITIONAL for each in takes)
            names = ["*"] * 4 if takes_any else [each.name for each in takes]
            setattr(cls, name, functools.wraps(method)(wrap(cls, method, names)))
    for base in cls.__bases__:
        for name, original in marked_in(base, "rule").items():
            if inspect.isfunction(method := vars(cls).get(name)) and _must_answer(original):
                setattr(cls, name, functools.wraps(method)(_answering(method)))


def _start(cls: Any, method: Method, takes: list[str]) -> Method:
    def start(self: Any, seed: int | None = None) -> Any:
        return _started(cls, method, self, settle_seed(seed), bool(takes))

    return start


def _started(cls: Any, method: Method, game: Any, seed: int, takes_seed: bool) -> Any:
    """`position` asks `start`. If an override of `start` asks `position`, its base answers that question."""
    outer = _busy.starting
    if outer == (game, method) and len(writers(cls, "start")) > 2:
        return super(cls, game).start(seed)
    _busy.starting = game, method
    try:
        return method(game, seed) if takes_seed else method(game)
    finally:
        _busy.starting = outer


def _moves(cls: Any, method: Method, takes: list[str]) -> Method:
    written = method if len(takes) > 1 else _by_seat(cls, method)

    def moves(self: Any, state: Any, seat: int | None = None) -> list[str]:
        return _listed(self, written, state, seat, type(self).moves is moves)

    return moves


def _by_seat(cls: Any, method: Method) -> Method:
    def moves(self: Any, state: Any, seat: int | None) -> Any:
        if seat is None:
            return method(self, state)
        seats = self.to_move(state)
        if seat not in seats:
            return []
        others: set[str] = set()
        with suppress(NotImplementedError):
            if len(seats) > 1:
                # Where seats move at once, the base knows whose moves are whose.
                others = set(super(cls, self).moves(state)).difference(super(cls, self).moves(state, seat))
        return [move for move in method(self, state) if move not in others]

    return moves


def _listed(game: Any, written: Method, state: Any, seat: int | None, in_force: bool) -> list[str]:
    """While a game lists its moves, its methods run as written, so that they may look ahead."""
    outer = _busy.listing
    if outer is game:
        return list(written(game, state, seat))
    _busy.listing = game
    token = telling.listener.get() and telling.listener.set(None)
    try:
        over = "follows_moves" not in type(game).outcome.__dict__ and game.outcome(state)
        legal = [] if over else list(written(game, state, seat))
    finally:
        _busy.listing = outer
        if token:
            telling.listener.reset(token)
    if in_force:
        game.__dict__[KEPT][_LISTED] = state, tuple(legal)
    return legal


def _apply(cls: Any, method: Method, takes: list[str]) -> Method:
    def apply(self: Any, state: Any, move: str) -> Any:
        listed = self.__dict__[KEPT].get(_LISTED)
        if listed is None or listed[0] is not state or move not in listed[1]:
            _refuse_if_illegal(self, state, move, None if type(self).apply is apply else cls)
        listener = telling.listener.get()
        if listener is None or listener.game is not self:
            return method(self, state, move)
        return listener.follow(cls, method, state, move)

    return apply


def _refuse_if_illegal(game: Any, state: Any, move: str, base: Any) -> None:
    """An override may hand its `base` any move that the base itself lists."""
    if _busy.listing is game:
        return
    seat = game.mover(state, move) if game.moves_name_their_seat else None
    if move in game.moves(state, seat) or (base and move in base.moves(game, state, seat)):
        return
    with telling.quietly():
        raise IllegalMove(game.why_not(state, move))


def _outcome(cls: Any, method: Method, takes: list[str]) -> Method:
    takes_seat = len(takes) > 1

    def outcome(self: Any, state: Any, seat: int | None = None) -> Any:
        if telling.listener.get() is not None:
            with telling.quietly():
                return outcome(self, state, seat)
        result = method(self, state, seat or 1) if takes_seat else method(self, state)
        if result is None:
            return None
        if result not in OUTCOMES:
            check_outcome(method, result)
        if takes_seat or seat in (None, 1) or self.cooperative:
            return result
        if result == "lost" and self.players > 2:
            blame(
                method, TypeError("With three or more rivals, say who won: def outcome(self, state, seat):")
            )
        return _OPPOSITE.get(result, result)

    return outcome


def check_outcome(method: Method, result: object) -> None:
    """Raise, at the designer's own method, unless what a rule returned is None or an outcome."""
    if result is not None and result not in OUTCOMES:
        offer = did_you_mean(result, OUTCOMES) if isinstance(result, str) else ""
        told = (
            f"{method.__name__} must give None or one of {', '.join(OUTCOMES)}, not {brief(result)}.{offer}"
        )
        blame(method, ValueError(told))


def _score(cls: Any, method: Method, takes: list[str]) -> Method:
    def score(self: Any, state: Any, seat: int | None = None) -> Any:
        if len(takes) == 1:
            total = method(self, state)
            # A total that is left as the base has it is shared out as the base shares it.
            inherited = seat and self.players > 1 and super(cls, self).score
            return inherited(state, seat) if inherited and total == inherited(state) else total
        if seat is None and not _totals(method):
            return sum(method(self, state, each) for each in range(1, self.players + 1))
        return method(self, state, seat)

    return score


def _totals(score: Method) -> bool:
    """Whether a `score` is declared with `seat=None`, and so gives the total itself."""
    return score.__defaults__ == (None,)


def _scene(cls: Any, method: Method, takes: list[str]) -> Method:
    def scene(self: Any, state: Any, seat: int = 1, ui: Any = None, events: Any = ()) -> Any:
        given = {"seat": seat, "ui": ui or {}, "events": telling.heard_by(events, seat)}
        if given.keys() >= set(takes[1:]):
            return method(self, state, **{name: given[name] for name in takes[1:]})
        return method(self, state, *given.values())

    return scene


def _successors(cls: Any, method: Method, takes: list[str]) -> Method:
    def successors(self: Any, state: Any) -> Any:
        if type(self) is cls or "successors" not in shortcuts.for_proofs(self).dropped:
            return method(self, state)
        return [(move, self.apply(state, move)) for move in self.moves(state)]

    return successors


WRAPPERS = {
    "start": _start,
    "moves": _moves,
    "apply": _apply,
    "outcome": _outcome,
    "score": _score,
    "scene": _scene,
    "successors": _successors,
}


def _must_answer(rule: Method) -> bool:
    """By its annotation. For a yes or no, None is as good as False."""
    answer = rule.__annotations__.get("return")
    return answer not in (bool, "bool") and "None" not in str(answer)


def _answering(method: Method) -> Method:
    def rule(self: Any, *given: Any, **named: Any) -> Any:
        answer = method(self, *given, **named)
        if answer is None:
            blame(method, TypeError(f"{method.__qualname__} gave no answer. Is a `return` missing?"))
        return answer

    return rule
