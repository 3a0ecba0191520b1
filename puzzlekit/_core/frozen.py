"""Between immutable values, which parameters and states are, and plain JSON data."""

import dataclasses
import enum
from collections.abc import Mapping
from typing import Any, NoReturn

from .errors import ParameterError

MAX_DEPTH = 12
MAX_ITEMS = 100_000


class FrozenDict(dict[Any, Any]):
    """A dict that hashes and refuses to change."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("This value is immutable: assign a changed copy, such as {**old, key: value}.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def freeze(value: Any, depth: int = 0) -> Any:
    """Lists and ranges become tuples, sets and dicts their frozen kinds, and NumPy values plain ones."""
    if type(value).__module__ == "numpy":
        value = value.tolist()
    if not isinstance(value, list | tuple | range | set | frozenset | Mapping):
        return value
    if depth >= MAX_DEPTH or len(value) > MAX_ITEMS:
        raise ParameterError(f"A value may nest {MAX_DEPTH} deep and hold {MAX_ITEMS:,} items at most.")
    if isinstance(value, frozenset) and type(value) is not frozenset:
        # It may have an order of its own, as Squares has.
        return value
    if isinstance(value, Mapping):
        return FrozenDict({key: freeze(item, depth + 1) for key, item in value.items()})
    items = (freeze(item, depth + 1) for item in value)
    if hasattr(value, "_make"):
        return value._make(items)
    return frozenset(items) if isinstance(value, set | frozenset) else tuple(items)


def plain(value: Any) -> Any:
    """The value as JSON data. Sets are sorted, so equal values give equal data."""
    if isinstance(value, enum.Enum):
        return value.name
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if isinstance(value, list | tuple | range | bytes):
        return [plain(item) for item in value]
    return plain(fields(value)) if fields(value) else repr(value)


def fields(state: Any) -> dict[str, Any]:
    """The named parts of a NamedTuple or dataclass. Any other state has none."""
    if hasattr(state, "_asdict"):
        return dict(state._asdict())
    if dataclasses.is_dataclass(state):
        return {field.name: getattr(state, field.name) for field in dataclasses.fields(state)}
    return {}


def with_fields(state: Any, **changes: Any) -> Any:
    """A copy of a NamedTuple or dataclass with some parts changed."""
    return state._replace(**changes) if hasattr(state, "_replace") else dataclasses.replace(state, **changes)


def shaped_like(model: Any, data: Any) -> Any:
    """The reverse of `plain`, with `model` showing which kinds are meant. A record stays as it is."""
    if isinstance(data, enum.Enum) or fields(data):
        return freeze(data)
    if isinstance(model, enum.Enum) and isinstance(data, str):
        return type(model).__members__.get(data, data)
    if isinstance(data, Mapping) and (parts := fields(model)) and data.keys() <= parts.keys():
        return with_fields(model, **{name: shaped_like(parts[name], data[name]) for name in data})
    if not isinstance(data, list | tuple):
        return freeze(data)
    if isinstance(model, bytes):
        return bytes(data)
    if hasattr(model, "_make") and len(model) == len(data):
        return model._make(map(shaped_like, model, data))
    if isinstance(model, tuple) and len(model) == len(data):
        return tuple(map(shaped_like, model, data))
    sample = next(iter(model), None) if isinstance(model, tuple | frozenset) else None
    items = (shaped_like(sample, item) for item in data)
    return type(model)(items) if isinstance(model, frozenset) else tuple(items)
