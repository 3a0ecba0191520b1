"""The one way that a value is written as JSON data, and comes back as itself.

Reading runs no code and imports nothing. An enum's member or a record is written with its class's name, and
is only given that class by `revived`, from among those that a game's own code can see.
"""

import dataclasses
import enum
import inspect
import itertools
import math
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple, Self

from traitlets import TraitType

from .errors import SaveError
from .faults import is_installed
from .frozen import fields, freeze
from .squares import Squares

#: So many items of a collection are looked at for their classes.
_SAMPLE = 100


class Opaque(NamedTuple):
    """Stands for a value, such as a function, that only Python code could rebuild."""

    kind: str


class _Member(str):
    """An enum's member that has yet to be given its class, and until then is its name."""

    kind: str


class _Record(tuple[Any, ...]):
    """A NamedTuple or a frozen dataclass that has yet to be given its class, and until then is its values."""

    kind: str
    names: tuple[str, ...]

    def _make(self, items: Iterable[Any]) -> Self:
        return _named(type(self)(items), **vars(self))  # type: ignore[no-any-return]

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self.names, self, strict=True))


def _named(value: Any, **names: Any) -> Any:
    vars(value).update(names)
    return value


def _is_record(kind: type) -> bool:
    frozen = dataclasses.is_dataclass(kind) and kind.__dataclass_params__.frozen  # type: ignore[attr-defined]
    return bool(frozen) or (issubclass(kind, tuple) and hasattr(kind, "_asdict"))


def _kind(value: Any) -> str:
    return value.kind if isinstance(value, _Member | _Record) else type(value).__name__


def encode(value: Any) -> Any:
    """Lists, tuples and ranges are all written alike, and `freeze` makes tuples of them."""
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if isinstance(value, enum.Enum | _Member):
        return {"$enum": [_kind(value), str(value) if isinstance(value, _Member) else value.name]}
    if isinstance(value, float) and not math.isfinite(value):
        return {"$float": str(value)}
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Opaque):
        return {"$python": value.kind}
    if _is_record(type(value)):
        return {"$record": [_kind(value), {name: encode(part) for name, part in fields(value).items()}]}
    if isinstance(value, list | tuple | range):
        return [encode(item) for item in value]
    if isinstance(value, bytes):
        return {"$bytes": list(value)}
    if isinstance(value, Squares):
        return {"$squares": encode(tuple(value))}
    if isinstance(value, set | frozenset):
        return {"$set": sorted(map(encode, value), key=repr)}
    if not isinstance(value, Mapping):
        return {"$python": type(value).__name__}
    if all(type(key) is str and not key.startswith("$") for key in value):
        return {key: encode(item) for key, item in value.items()}
    return {"$dict": [[encode(key), encode(item)] for key, item in value.items()]}


def decode(data: Any) -> Any:
    match data:
        case list():
            return [decode(item) for item in data]
        case {"$float": "inf" | "-inf" | "nan" as spelt}:
            return float(spelt)
        case {"$bytes": list(items)} if all(type(item) is int and 0 <= item < 256 for item in items):
            return bytes(items)
        case {"$squares": list(places)} if all(map(_is_place, places)):
            return Squares(freeze(places))
        case {"$set": list(items)}:
            return frozenset(freeze(decode(item)) for item in items)
        case {"$dict": list(pairs)} if all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
            return {freeze(decode(key)): decode(item) for key, item in pairs}
        case {"$enum": [str(kind), str(name)]}:
            return _named(_Member(name), kind=kind)
        case {"$record": [str(kind), dict(parts)]}:
            return _named(
                _Record(freeze(decode(part)) for part in parts.values()), kind=kind, names=tuple(parts)
            )
        case {"$python": str(kind)}:
            return Opaque(kind)
        case dict():
            return {key: decode(item) for key, item in data.items()}
    return data


def _is_place(data: Any) -> bool:
    return isinstance(data, list) and len(data) == 2 and all(isinstance(each, int | float) for each in data)


def is_opaque(data: Any) -> bool:
    """Whether encoded data lost anything."""
    if isinstance(data, dict):
        return "$python" in data or any(map(is_opaque, data.values()))
    return isinstance(data, list) and any(map(is_opaque, data))


def revived(value: Any, game: type, *examples: Any, strict: bool = True) -> Any:
    """A decoded value with the classes that a game knows, or that are in the examples.

    Where there is no such class, it raises SaveError if `strict`, and otherwise leaves that part as it is.
    """
    return _revived(value, cache(lambda: _classes([*examples, *game.__mro__])), strict)


def _revived(value: Any, classes: Callable[[], dict[str, Any]], strict: bool) -> Any:
    if type(value) in (list, tuple, frozenset):
        return type(value)(_revived(item, classes, strict) for item in value)
    if isinstance(value, dict):
        return dict(_revived(pair, classes, strict) for pair in value.items())
    if not isinstance(value, _Member | _Record):
        return value
    parts = {} if isinstance(value, _Member) else freeze(_revived(fields(value), classes, strict))
    with suppress(KeyError, TypeError):
        kind = classes()[value.kind]
        return kind.__members__[value] if isinstance(value, _Member) else kind(**parts)
    if strict:
        what = f"{value.kind}.{value}" if isinstance(value, _Member) else f"{value.kind}({', '.join(parts)})"
        raise SaveError(f"These rules know no {what}. Define its class beside the game, or import it there.")
    return value


def _classes(waiting: list[Any]) -> dict[str, Any]:
    """The enums and records that some classes and values lead to, by name. The nearest of a name is taken."""
    homes = {each.__module__ for each in waiting if isinstance(each, type)}
    found: dict[str, Any] = {}
    seen = set()
    for each in waiting:
        if id(each) in seen:
            continue
        seen.add(id(each))
        if isinstance(each, type):
            if issubclass(each, enum.Enum) or _is_record(each):
                found.setdefault(each.__name__, each)
            if each.__module__ in homes:
                waiting += [*vars(each).values(), sys.modules.get(each.__module__)]
        elif inspect.ismodule(each):
            if each.__name__ in homes or not is_installed(getattr(each, "__file__", None) or "<frozen"):
                waiting += vars(each).values()
        elif inspect.isfunction(each) and each.__module__ in homes:
            with suppress(ValueError):
                reads = inspect.getclosurevars(inspect.unwrap(each))
                waiting += [*reads.nonlocals.values(), *reads.globals.values()]
        elif isinstance(each, enum.Enum) or _is_record(type(each)):
            waiting += [type(each), *fields(each).values()]
        elif isinstance(each, TraitType):
            waiting += vars(each).values()
        elif isinstance(each, list | tuple | set | frozenset | dict):
            waiting += itertools.islice(each.items() if isinstance(each, dict) else each, _SAMPLE)
    return found
