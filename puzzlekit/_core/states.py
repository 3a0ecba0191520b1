"""Making one position from another: quickly, with more fields, or with fresh luck."""

import dataclasses
from collections import namedtuple
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from .chance import mix, roll
from .frozen import fields, with_fields

T = TypeVar("T")
S = TypeVar("S")
_State = TypeVar("_State", bound=type[NamedTuple])


def quick_replace(state: _State) -> _State:
    """Give a NamedTuple class a `_replace` that takes a third of the time, for games that are searched hard.

    It is written out for the class's own fields, as the standard library writes the class's constructor.

    >>> @quick_replace
    ... class State(NamedTuple):
    ...     at: int
    ...     keys: int | None
    >>> State(1, 2)._replace(keys=None)
    State(at=1, keys=None)
    """
    # No field of a NamedTuple starts with an underscore, so these names are free.
    known: dict[str, Any] = {"_same": object(), "_new": tuple.__new__, "__name__": state.__module__}
    takes = "".join(f"{name}=_same, " for name in state._fields)
    olds = "".join(f"_{n}, " for n in range(len(state._fields)))
    values = "".join(f"_{n} if {name} is _same else {name}, " for n, name in enumerate(state._fields))
    # Python fills in keyword-only defaults one look-up at a time, so these are ordinary ones.
    exec(f"def _replace(_old, /, {takes}): ({olds}) = _old; return _new(_old.__class__, ({values}))", known)
    state._replace = known["_replace"]  # type: ignore[method-assign, misc]
    return state


def draw(state: S, options: Collection[T]) -> tuple[T, S]:
    """One of `options`, evenly, and the state with fresh luck for the next draw.

    >>> class State(NamedTuple):
    ...     seed: int
    >>> first, state = draw(State(7), range(100))
    >>> second, state = draw(state, range(100))
    >>> first == second
    False
    """
    seed = getattr(state, "seed", None)
    if seed is None:
        raise TypeError("This game's state has no seed to draw from. Write adds_luck = True in your class.")
    # As many bits as a fresh seed has, so that JavaScript can hold it.
    return roll(seed, options, "draw"), with_fields(state, seed=mix(seed, "drawn") >> 16)


def is_widened(state: object) -> bool:
    return hasattr(state, "own_class")


def added_values(state: Any) -> tuple[Any, ...]:
    if isinstance(state, tuple):
        return state[-len(state.added_fields) :]  # type: ignore[attr-defined]
    return tuple(getattr(state, name) for name in state.added_fields)


def widened(state: Any, more: Mapping[str, Any]) -> Any:
    """A state with more fields at its end. Its class is a subclass, so its methods still work."""
    return _rebuilt(type(state), tuple(more), {**fields(state), **more})


def _rebuilt(narrow: type, added: tuple[str, ...], parts: Mapping[str, Any]) -> Any:
    return _wider(narrow, added)(**parts)


def _reduce(state: Any) -> tuple[Any, ...]:
    """The class has no name to be imported by."""
    return _rebuilt, (state.own_class, state.added_fields, fields(state))


@cache
def _wider(narrow: Any, added: tuple[str, ...]) -> Any:
    name, own = narrow.__name__, {"own_class": narrow, "added_fields": added, "__reduce__": _reduce}
    if dataclasses.is_dataclass(narrow):
        more = [(each, Any, dataclasses.field(kw_only=True)) for each in added]
        own["_replace"] = lambda state, **changes: dataclasses.replace(state, **changes)
        return dataclasses.make_dataclass(name, more, bases=(narrow,), namespace=own, frozen=True)  # type: ignore[arg-type]
    every = namedtuple(name, [*narrow._fields, *added])  # type: ignore[misc]
    return quick_replace(type(name, (every, narrow), {**own, "__slots__": ()}))
