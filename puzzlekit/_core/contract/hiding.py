"""Refusing a class of several bases where one base's change would silently hide another's."""

import inspect
from types import CodeType
from typing import Any

from .parameters import Parameterised, class_defaults

#: These say nothing of play, or are gathered from every base.
_HARMLESS = ("title", "designer", "presets", "keep_shortcuts", "additions", "level_legend")


def refuse_hidden_overrides(cls: type) -> None:
    if len(cls.__bases__) < 2:
        return
    changes = {base: _changes(base) for base in cls.__mro__[1:] if base not in Parameterised.__mro__}
    for name in sorted({name for each in changes.values() for name in each} - _changes(cls).keys()):
        owners = [base for base in changes if name in changes[base]]
        while len(owners) > 1 and _hands_on(changes[owners[0]][name], name):
            del owners[0]
        first = owners[0]
        for hidden in owners[1:]:
            # A mixin is there to override its game, and a base that has both has already chosen.
            alike = issubclass(first, Parameterised) == issubclass(hidden, Parameterised)
            chosen = any(issubclass(base, first) and issubclass(base, hidden) for base in changes)
            ours, theirs = changes[first][name], changes[hidden][name]
            if alike and not chosen and ours != theirs:
                mend = (
                    f"Have {first.__name__}.{name} call super().{name}(...), or write it in a subclass."
                    if callable(ours)
                    else f"Set {name} in a class of both."
                )
                raise TypeError(
                    f"{first.__name__} and {hidden.__name__} both change {name}, "
                    f"and {cls.__name__} would drop {hidden.__name__}'s. {mend}"
                )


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


def _hands_on(member: Any, name: str) -> bool:
    """A method that names neither `super` nor itself can never reach the next base's."""
    function = inspect.unwrap(getattr(member, "fget", None) or getattr(member, "__func__", member))
    return inspect.isfunction(function) and {"super", name} <= _names(function.__code__)


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names(each) for each in code.co_consts if isinstance(each, CodeType)))
