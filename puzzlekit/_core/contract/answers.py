"""Whether an override's answer is of the sort that the rule's annotation asks for.

Without this, the fault would show later, at a line of the game's. It is lenient: a list will do for a tuple,
and a plain tuple for a record.
"""

import enum
import typing
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from numbers import Number
from types import NoneType, UnionType
from typing import Any, NamedTuple

from puzzlekit._core.frozen import fields

_PLAIN = (int, float, str, bytes, tuple, list, set, frozenset, dict)


class Wanted(NamedTuple):
    words: str
    fits: Callable[[Any], bool]


ANYTHING = Wanted("anything", lambda answer: True)


@lru_cache(maxsize=1024)
def wanted_by(rule: Callable[..., Any]) -> Wanted:
    try:
        return _wanted(typing.get_type_hints(rule, include_extras=True).get("return", Any))
    except (NameError, TypeError):  # The annotation names what only a type checker imports.
        return ANYTHING


def _wanted(hint: Any) -> Wanted:
    kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if kind in (UnionType, typing.Union):
        return _any_of([_wanted(part) for part in parts])
    # Any value is true or false. With Annotated, a game says that it checks the answer itself.
    if (
        kind in (Any, bool, object, typing.Annotated)
        or not isinstance(kind, type)
        or issubclass(kind, enum.Enum)
    ):
        return ANYTHING
    if kind is NoneType:
        return Wanted("None", lambda answer: answer is None or answer is False)
    if kind in (int, float):
        return Wanted("a number", lambda answer: type(answer) in (int, float) or _is_number(answer))
    if issubclass(kind, str):
        return Wanted("text" if kind is str else f"a {kind.__name__}", lambda answer: isinstance(answer, str))
    if issubclass(kind, Mapping):
        return Wanted("a dict", lambda answer: isinstance(answer, Mapping))
    if hasattr(kind, "_fields"):
        return Wanted(f"a {kind.__name__}", lambda answer: _is_record(answer, kind))
    if kind is tuple and parts and ... not in parts:
        return _row([_wanted(part) for part in parts])
    if parts and issubclass(kind, Iterable):
        return _list(_wanted(parts[0]))
    if kind.__name__ == "Callable":
        return Wanted("a method", callable)
    return Wanted(f"a {kind.__name__}", lambda answer: isinstance(answer, kind) or type(answer) not in _PLAIN)


def _is_number(answer: object) -> bool:
    return isinstance(answer, Number) or type(answer).__module__ == "numpy"


def _is_record(answer: Any, kind: Any) -> bool:
    """A designer may have a class of her own, with the same fields and more."""
    if isinstance(answer, kind):
        return True
    if own := fields(answer):
        return own.keys() >= set(kind._fields)
    return isinstance(answer, tuple | list) and len(answer) == len(kind._fields)


def _any_of(options: list[Wanted]) -> Wanted:
    if ANYTHING in options:
        return ANYTHING
    words = " or ".join(option.words for option in options)
    return Wanted(words, lambda answer: any(option.fits(answer) for option in options))


def _row(parts: list[Wanted]) -> Wanted:
    def fits(answer: Any) -> bool:
        if not isinstance(answer, Collection):
            return isinstance(answer, Iterable)
        return len(answer) == len(parts) and all(p.fits(item) for p, item in zip(parts, answer, strict=True))

    return Wanted(f"({', '.join(part.words for part in parts)})", fits)


def _list(item: Wanted) -> Wanted:
    def fits(answer: Any) -> bool:
        # To look into a generator would use it up.
        if not isinstance(answer, Collection):
            return isinstance(answer, Iterable)
        return all(map(item.fits, islice(answer, 1)))

    return Wanted("a list" if item is ANYTHING else f"a list, with each item {item.words}", fits)
