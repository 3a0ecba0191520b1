"""Marking rules and tables, and catching the slips that a designer makes in overriding them."""

import dis
import inspect
import sys
import warnings
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any, Generic, TypeVar, overload

from traitlets import BaseDescriptor

from .errors import nearest

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")


def rule(method: F) -> F:
    """Mark a method as a rule that a subclass may override. Its docstring is its help."""
    method._is_rule = True  # type: ignore[attr-defined]
    return method


def derived(from_rules: str) -> Callable[[F], F]:
    """Mark a method that looks like a rule but only reads tables, so that overriding it is refused."""

    def mark(method: F) -> F:
        method._instead = from_rules  # type: ignore[attr-defined]
        return method

    return mark


class table(Generic[T]):
    """A value worked out from the parameters on first use, then read as fast as a plain attribute.

    It is dropped when a parameter changes, and is never copied or pickled.
    """

    def __init__(self, build: Callable[[Any], T]) -> None:
        self._build = build
        self.__doc__ = build.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, game: None, owner: type) -> "table[T]": ...
    @overload
    def __get__(self, game: object, owner: type) -> T: ...
    def __get__(self, game: object, owner: type) -> "T | table[T]":
        if game is None:
            return self
        value = game.__dict__[self._name] = self._build(game)
        game.__dict__.setdefault("_tables", []).append(self._name)
        return value


class Rules(dict[str, str]):
    """Each overridable rule's name, and its signature with its help."""

    def __repr__(self) -> str:
        return "\n\n".join(self.values()) or "This game marks no rules."


def rules_of(cls: type) -> Rules:
    """The marked methods of a class and its bases, in the order they were written."""
    found = Rules()
    for base in reversed(cls.__mro__):
        for name, member in vars(base).items():
            if getattr(member, "_is_rule", False):
                help_text = (inspect.getdoc(member) or "").replace("\n", "\n    ")
                found[name] = f"{_call(name, member)}\n    {help_text}"
    return found


def overrides(game: object, stock: type, *names: str) -> bool:
    """Whether any of these methods of a game is not the one that `stock` has."""
    return any(getattr(type(game), name) is not getattr(stock, name, None) for name in names)


def is_built_in(cls: type) -> bool:
    return cls.__module__.startswith("puzzlekit.")


def defining_line() -> tuple[str, int]:
    """The file, or notebook cell, and line of the class statement that is running."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_code.co_name in ("__init_subclass__", "__new__", "new_class"):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)


def check_overrides(cls: type, root: type) -> None:
    """Refuse a near miss for an inherited name, and a rule that cannot take the rule's arguments."""
    rules = {name: getattr(base, name) for base in reversed(cls.__bases__) for name in rules_of(base)}
    inherited = {name for base in cls.__bases__ for name in dir(base) if not name.startswith("_")}
    traits = {name for base in cls.__bases__ for name in getattr(base, "_traits", ())}
    hooks = {name for name in vars(root) if not name.startswith("_")}
    used = {name for member in vars(cls).values() for name in _names_used(member)}
    for name, member in vars(cls).items():
        if name == "__init__":
            raise TypeError(
                f"{cls.__name__} may not have an __init__, since a game is copied from its parameters alone. "
                "Write a default as reach = 3 in the class, and work other values out with @pk.table."
            )
        if instead := next(
            filter(None, (getattr(getattr(b, name, 0), "_instead", "") for b in cls.__bases__)), ""
        ):
            raise TypeError(f"{name} is there to be called, and is no rule. Override {instead} instead.")
        if name in rules:
            _check_signature(cls, name, member, rules[name])
        elif name.startswith("_") or name in inherited or name in used or isinstance(member, BaseDescriptor):
            continue
        elif getattr(member, "_is_addition", False):
            # A game's own decorator, such as one for a new kind of clue, says that the name is new.
            continue
        elif inspect.isfunction(member) and (match := nearest(name, rules.keys() | hooks, cutoff=0.75)):
            raise TypeError(
                f"{cls.__name__}.{name} overrides nothing. Did you mean the rule {match!r}? "
                "If it is a helper of your own, start its name with an underscore."
            )
        elif not callable(member) and (match := nearest(name, traits, cutoff=0.75)):
            raise TypeError(f"{cls.__name__}.{name} is not a parameter. Did you mean {match!r}?")


def _names_used(member: object) -> Iterator[str]:
    inner = getattr(member, "fget", None) or getattr(member, "_build", None) or member
    code = inner if isinstance(inner, CodeType) else getattr(inner, "__code__", None)
    if isinstance(code, CodeType):
        # A misspelt override may well call super() by the same wrong name.
        yield from (name for name in code.co_names if name != code.co_name)
        for constant in code.co_consts:
            yield from _names_used(constant)


def arguments(method: Callable[..., Any]) -> list[str]:
    return list(inspect.signature(method).parameters)[1:]


def _call(name: str, method: Callable[..., Any]) -> str:
    return f"{name}({', '.join(['self', *arguments(method)])})"


def _check_signature(cls: type, name: str, override: object, original: Callable[..., Any]) -> None:
    bound = override.__get__(object(), cls) if inspect.isroutine(override) else override  # type: ignore[union-attr]
    try:
        inspect.signature(bound).bind(*arguments(original))  # type: ignore[arg-type]
    except TypeError:
        raise TypeError(
            f"{cls.__name__}.{name} does not fit the rule {name!r}. Write: def {_call(name, original)}:"
        ) from None
    may_be_none = "None" in str(original.__annotations__.get("return", "")) or _returns_nothing(original)
    if _returns_nothing(override) and not may_be_none:
        warnings.warn(f"{cls.__name__}.{name} gives no answer. Is a `return` missing?", stacklevel=5)


def _returns_nothing(method: object) -> bool:
    """Whether a function ends only with None, which is all that one without a `return` can."""
    if not inspect.isfunction(method) or inspect.isgeneratorfunction(method):
        return False
    endings = [
        step if step.opname == "RETURN_CONST" else before
        for before, step in pairwise(dis.get_instructions(method))
        if step.opname.startswith("RETURN_") and not (step.is_jump_target and step.opname == "RETURN_VALUE")
    ]
    returns = sum(step.opname.startswith("RETURN_") for step in dis.get_instructions(method))
    return 0 < returns == sum("CONST" in step.opname and step.argval is None for step in endings)
