"""Catching the slips that a designer makes in writing a subclass, as soon as the class is defined."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from traitlets import BaseDescriptor, HasTraits

from puzzlekit._core.errors import ParameterError, nearest

from .adapter import WRAPPERS
from .marks import call_of, mark_of, marked_in
from .parameters import checked_values, traits_of
from .tables import table

_OF_TRAITLETS = {name for name in dir(HasTraits()) if not name.startswith("__")}
_ALIKE = 0.8


def check_class(cls: type, root: type) -> None:
    """Refuse a name that collides with an inherited one, or that is a near miss for one."""
    games = [base for base in cls.__bases__ if issubclass(base, root)]
    inherited = {name: getattr(base, name, None) for base in reversed(games) for name in dir(base)}
    overridable = {name: member for name, member in vars(root).items() if inspect.isfunction(member)}
    overridable |= {name: member for base in games for name, member in marked_in(base, "rule").items()}
    # What a mixin brings is as much the class's own.
    own = [base for base in cls.__mro__ if not any(issubclass(game, base) for game in games)]
    for name, member in (pair for base in own for pair in vars(base).items()):
        if name == "__init__":
            raise TypeError(
                f"{cls.__name__} may not have an __init__, since a game is copied from its parameters alone. "
                "Write a default as reach = 3 in the class, and work other values out with @pk.table."
            )
        if name in inherited or name in _OF_TRAITLETS:
            if not name.startswith("__"):
                _check_override(cls, name, member, overridable.get(name) or inherited.get(name))
        elif inspect.isfunction(member):
            _check_new_method(cls, name, member, overridable)
        elif not (callable(member) or isinstance(member, BaseDescriptor | property | table)):
            _check_new_value(cls, name, member, games)


def _check_override(cls: type, name: str, member: Any, original: Any) -> None:
    if name == "events":
        raise TypeError(
            f"{cls.__name__}.events cannot be overridden. Call self.tell(...) in apply, or in a rule."
        )
    if name in _OF_TRAITLETS or getattr(getattr(original, "fget", original), "__final__", False):
        raise TypeError(
            f"{cls.__name__}.{name} would hide the game's own {name}, which is not there to be overridden. "
            "Choose another name."
        )
    if inspect.isfunction(original) and not _fits(name, member, original):
        raise TypeError(
            f"{cls.__name__}.{name} does not fit the method {name!r} that it overrides. "
            f"Write: def {call_of(name, original)}: If it is meant as something else, choose another name."
        )


def _fits(name: str, member: Any, original: Callable[..., Any]) -> bool:
    """Whether it can be called as the original is. Some methods may leave their optional arguments out."""
    is_method: bool = inspect.isroutine(member)
    bound = member.__get__(object(), object) if is_method else member
    _, *takes = inspect.signature(original).parameters.values()
    plain = [each for each in takes if each.kind is each.POSITIONAL_OR_KEYWORD]
    needed = sum(each.default is each.empty for each in plain)
    if name in WRAPPERS and name != "scene" and getattr(member, "__kwdefaults__", None):
        return False  # The kit passes their arguments by position.
    for given in range(needed, len(plain) + 1):
        left_out = {} if name in WRAPPERS else {each.name: None for each in plain[given:]}
        with suppress(TypeError):
            inspect.signature(bound).bind(*plain[:given], **left_out)
            return True
    return False


def _check_new_method(cls: type, name: str, member: Any, overridable: Mapping[str, Any]) -> None:
    match = nearest(name, overridable.keys() - vars(cls).keys(), _ALIKE)
    if match and name[0] != "_" and not mark_of(member, "new") and _fits(match, member, overridable[match]):
        raise TypeError(
            f"{cls.__name__}.{name} overrides nothing. Did you mean the rule {match!r}? "
            "If it is a helper of your own, start its name with an underscore."
        )


def _check_new_value(cls: type, name: str, value: Any, games: list[type]) -> None:
    for game in games if name[0].islower() else ():
        if match := nearest(name, traits_of(game).keys() - vars(cls).keys(), _ALIKE):
            with suppress(ParameterError):
                checked_values(game, {match: value})
                raise TypeError(
                    f"{cls.__name__}.{name} is not a parameter. Did you mean {match!r}? "
                    "If it is a constant of your own, write its name in capitals."
                )
