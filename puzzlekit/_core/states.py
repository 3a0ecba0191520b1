"""A quicker way to make one position from another."""

from typing import Any, NamedTuple, TypeVar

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
    values = "".join(f"_old[{n}] if {name} is _same else {name}, " for n, name in enumerate(state._fields))
    exec(f"def _replace(_old, /, *, {takes}): return _new(_old.__class__, ({values}))", known)
    state._replace = known["_replace"]  # type: ignore[method-assign, misc]
    return state
