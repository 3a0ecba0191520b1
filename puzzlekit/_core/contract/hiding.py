"""Refusing a game of several bases where one base's change would silently hide another's."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from puzzlekit._core.chance import Stream
from puzzlekit._core.watchdog import watchdog

from .parameters import Parameterised, class_defaults, explicit
from .sampling import PATIENCE, random_play

#: These say nothing of play, or are gathered from every base.
_HARMLESS = ("title", "designer", "presets", "keep_shortcuts", "additions", "level_legend")
_CLEARED = "_puzzlekit hides nothing"
_PLAYS, _MOVES = 24, 60


def refuse_hidden_overrides(game: Parameterised) -> None:
    """Asked as a class makes its first game, since only play shows whether an override hands on."""
    cls = type(game)
    if _CLEARED in vars(cls):
        return
    for name, first, hidden in _clashes(cls):
        both = f"{first.__name__} and {hidden.__name__} both change {name}"
        if not hasattr(_changes(first)[name], "__get__"):
            raise TypeError(
                f"{both}, and {cls.__name__} would drop {hidden.__name__}'s. Set {name} in a class of both."
            )
        if not _is_reached(game, hidden, name):
            raise TypeError(
                f"{both}, and trial plays of {cls.__name__} never reached {hidden.__name__}'s. Have "
                f"{first.__name__}.{name} call super().{name}(...). If it is right as it stands, "
                f"say so in a class of both: {name} = {first.__name__}.{name}"
            )
    setattr(cls, _CLEARED, True)


def _clashes(cls: type) -> Iterator[tuple[str, type, type]]:
    """Each name that two unrelated bases change, with the one that comes first and the other."""
    family = [base for base in cls.__mro__ if base not in Parameterised.__mro__]
    ours = [base for base in family if base.__module__.startswith("puzzlekit.")]
    if all(len(base.__bases__) < 2 or base in ours for base in family):
        return
    changes = {base: _changes(base) for base in family}
    for name in sorted({name for each in changes.values() for name in each}):
        owners = [base for base in family if name in changes[base]]
        for place, hidden in enumerate(owners):
            for first in reversed(owners[:place]):
                # A mixin is there to override its game, and a class of both that writes the name has chosen.
                alike = issubclass(first, Parameterised) == issubclass(hidden, Parameterised)
                chosen = any(issubclass(base, first) and issubclass(base, hidden) for base in owners + ours)
                if alike and not chosen and changes[first][name] != changes[hidden][name]:
                    yield name, first, hidden
                    break


def _changes(cls: type) -> dict[str, Any]:
    """The methods, constants and defaults that a class itself has written."""
    written = {
        name: member
        for name, member in vars(cls).items()
        if name.isidentifier()
        and (inspect.isfunction(member) if name[0] == "_" else name not in getattr(cls, "_traits", ()))
    }
    parts = written | _own_defaults(cls)
    return {name: part for name, part in parts.items() if name not in _HARMLESS and name[:2] != "__"}


def _own_defaults(cls: type) -> dict[str, Any]:
    return {name: value for name, value in class_defaults(cls).items() if name in vars(cls)}


class _Reached(BaseException):
    """Not an Exception, so that no rule can catch it by the way."""


def _reach(game: object) -> None:
    raise _Reached


def _is_reached(game: Parameterised, hidden: type, name: str) -> bool:
    """Play a class that has a trap just before `hidden` among its bases."""
    trap = type(hidden.__name__, (hidden,), {})
    trial = type(type(game).__name__, (type(game), trap), {_CLEARED: True})
    setattr(trap, name, property(_reach))
    try:
        with watchdog(PATIENCE):
            for number in range(_PLAYS):
                _try_out(trial(**explicit(game)), name, number)
    except _Reached:
        return True
    return False


def _try_out(game: Any, name: str, number: int) -> None:
    """Random play, at another level each time. What play never asks, such as `estimate`, is asked here."""
    with suppress(ValueError):
        game = game.replace(level=number // 2) if number % 2 else game
    for made, (state, move) in enumerate(random_play(game, number, _MOVES)):
        known = {"state": state, "move": move, "seat": 1, "rng": Stream(number)}
        for asked in (name, "scene") if made < 2 else (name,):
            # It may need other arguments than these, or not be written at all.
            with suppress(TypeError, NotImplementedError):
                method = getattr(game, asked)
                method(
                    **{each: known[each] for each in inspect.signature(method).parameters if each in known}
                )
