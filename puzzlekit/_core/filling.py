"""Lets a designer's class leave out the arguments it has no use for, and the refusing of bad moves."""

import functools
import inspect
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

from .authoring import arguments, is_built_in
from .chance import settle_seed
from .errors import IllegalMove, brief

Method: TypeAlias = Callable[..., Any]

OUTCOMES = ("won", "lost", "drawn", "finished")
_OPPOSITE = {"won": "lost", "lost": "won"}


class _Running(threading.local):
    """What this thread is in the middle of. Only the outermost call on a game is checked, so that its own
    methods may call each other freely: to look ahead, or to hand a base class a move by another name."""

    def __init__(self) -> None:
        self.game: object = None
        self.calls: set[tuple[int, ...]] = set()


def _running() -> _Running:
    # Reached through a function, since a notebook's class is pickled with the globals that its methods name.
    return _RUNNING


_RUNNING = _Running()


def fill_in(cls: Any, root: Any) -> None:
    owners = {name: next(base for base in cls.__mro__ if name in vars(base)) for name in vars(root)}
    written = {
        name
        for name, owner in owners.items()
        if (owner is cls or not issubclass(owner, root)) and inspect.isfunction(vars(owner)[name])
    }
    stock = next(base for base in cls.__mro__ if is_built_in(base))
    for name in written & _ADAPTERS.keys():
        method = getattr(cls, name)
        adapted = _ADAPTERS[name](method, arguments(method))
        if name in ("start", "moves") and stock is not root:
            adapted = _once(adapted, getattr(stock, name))
        setattr(cls, name, functools.wraps(method)(adapted))
    if written & {"moves", "apply", "outcome"}:
        for name, guard in ("moves", _ending), ("apply", _refusing):
            method = getattr(cls, name) if name in written else _inherited(cls, name)
            setattr(cls, name, functools.wraps(getattr(cls, name))(guard(method)))
        for name, widen in {"parse": _parse_added, "events": _events_added}.items():
            if name not in written and stock is not root:
                setattr(cls, name, widen(_inherited(cls, name), stock, root))
        # A base's shortcuts for search were worked out for the methods that this class has just replaced.
        for shortcut in {"successors", "search_key", "estimate"} - written:
            setattr(cls, shortcut, getattr(root, shortcut))


def _inherited(cls: type, name: str) -> Method:
    return lambda self, *given: getattr(super(cls, self), name)(*given)


def _once(method: Method, stock: Method) -> Method:
    """A built-in `position` asks `start`, and `outcome` may ask `moves`. If an override of the one asks the
    other, the built-in method answers the question that comes back."""

    def once(self: Any, *given: Any, **named: Any) -> Any:
        about = id(given[0]) if stock.__name__ == "moves" else 0
        running, call = _running(), (id(once), id(self), about)
        if call in running.calls:
            return stock(self, *given, **named)
        running.calls.add(call)
        try:
            return method(self, *given, **named)
        finally:
            running.calls.discard(call)

    return once


def _ending(moves: Method) -> Method:
    def listed(self: Any, state: Any, seat: int | None = None) -> Any:
        running = _running()
        if running.game is self:
            return moves(self, state, seat)
        last = self.__dict__.get("_last_listed")
        if seat is None and last and last[0] is state:
            return list(last[1])
        outer, running.game = running.game, self
        try:
            legal = [] if self.outcome(state) else moves(self, state, seat)
        finally:
            running.game = outer
        if seat is None:
            # Each move that is then applied is checked against this same list.
            self.__dict__["_last_listed"] = state, tuple(legal)
        return legal

    return listed


def _refusing(apply: Method) -> Method:
    explains = "IllegalMove" in inspect.unwrap(apply).__code__.co_names

    def checked(self: Any, state: Any, move: str) -> Any:
        running = _running()
        if running.game is self:
            return apply(self, state, move)
        legal = move in self.moves(state)
        outer, running.game = running.game, self
        try:
            if legal:
                return apply(self, state, move)
            reason = explains and _own_reason(apply, self, state, move)
        finally:
            running.game = outer
        raise IllegalMove(reason or self.why_not(state, move))

    return checked


def _parse_added(parse: Method, stock: Any, root: Any) -> Method:
    """A built-in game cannot read a move that a subclass added."""

    def either(self: Any, state: Any, typed: str) -> Any:
        with suppress(IllegalMove):
            if (move := root.parse(self, state, typed)) not in stock.moves(self, state):
                return move
        return parse(self, state, typed)

    return either


def _events_added(events: Method, stock: Any, root: Any) -> Method:
    """Nor can it tell what such a move does."""

    def either(self: Any, state: Any, move: str) -> Any:
        return (
            events(self, state, move) if move in stock.moves(self, state) else root.events(self, state, move)
        )

    return either


def _own_reason(apply: Method, *call: Any) -> str:
    try:
        apply(*call)
    except Exception as error:
        # Any other exception is only this method meeting a move that it was never meant to get.
        return str(error) if isinstance(error, IllegalMove) else ""
    return ""


def _start(method: Method, takes: list[str]) -> Method:
    def start(self: Any, seed: int | None = None) -> Any:
        seed = settle_seed(seed)
        return method(self, seed) if takes else method(self)

    return start


def _moves(method: Method, takes: list[str]) -> Method:
    def moves(self: Any, state: Any, seat: int | None = None) -> list[str]:
        if len(takes) > 1:
            return list(method(self, state, seat))
        return list(method(self, state)) if seat is None or seat in self.to_move(state) else []

    return moves


def _outcome(method: Method, takes: list[str]) -> Method:
    def outcome(self: Any, state: Any, seat: int | None = None) -> Any:
        result = method(self, state, seat or 1) if len(takes) > 1 else method(self, state)
        if result is not None and result not in OUTCOMES:
            raise ValueError(f"outcome must give None or one of {', '.join(OUTCOMES)}, not {brief(result)}.")
        if len(takes) > 1 or seat in (None, 1) or self.cooperative:
            return result
        if result == "lost" and self.players > 2:
            raise TypeError("With three or more rivals, say who won: def outcome(self, state, seat):")
        return _OPPOSITE.get(result, result)

    return outcome


def _score(method: Method, takes: list[str]) -> Method:
    def score(self: Any, state: Any, seat: int | None = None) -> Any:
        if len(takes) == 1:
            return method(self, state)
        if seat is None:
            return sum(method(self, state, each) for each in range(1, self.players + 1))
        return method(self, state, seat)

    return score


def _scene(method: Method, takes: list[str]) -> Method:
    def scene(self: Any, state: Any, seat: int = 1, ui: Any = None, events: Any = ()) -> Any:
        given = {"seat": seat, "ui": ui or {}, "events": events}
        if given.keys() >= set(takes[1:]):
            return method(self, state, **{name: given[name] for name in takes[1:]})
        return method(self, state, *given.values())

    return scene


_ADAPTERS = {"start": _start, "moves": _moves, "outcome": _outcome, "score": _score, "scene": _scene}
