"""Things that must stay where the level has them, since a rule that is given no state could not follow."""

import dis
import inspect
from collections.abc import Collection, Iterator
from itertools import pairwise
from types import CodeType
from typing import Any

from puzzlekit._core.errors import ParameterError
from puzzlekit._core.faults import blame

#: These speak of the level, and not of a position in play.
_BEFORE_PLAY = ("start", "check_parameters")


def terrain_of(cls: type, things: Collection[str]) -> dict[str, Any]:
    """Each thing that a method with no `state` reads from `self`, with that method."""
    terrain: dict[str, Any] = {}
    for base in cls.__mro__ if things else ():
        for name, member in vars(base).items():
            method = inspect.unwrap(getattr(member, "build", None) or getattr(member, "fget", member))
            if inspect.isfunction(method) and name not in _BEFORE_PLAY:
                takes = method.__code__.co_varnames[: method.__code__.co_argcount]
                if takes and "state" not in takes:
                    terrain |= dict.fromkeys(_read_from(takes[0], method.__code__, things), method)
    return terrain


def _read_from(owner: str, code: CodeType, names: Collection[str]) -> Iterator[str]:
    if any(name in code.co_names for name in names):
        for load, read in pairwise(dis.get_instructions(code)):
            # From Python 3.13, one instruction may load two variables.
            loaded = load.argval[-1:] if isinstance(load.argval, tuple) else (load.argval,)
            if read.opname == "LOAD_ATTR" and read.argval in names and loaded == (owner,):
                yield read.argval
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _read_from(owner, inner, names)


def check_unmoved(game: Any, state: Any) -> None:
    for name, method in game.additions.terrain.items():
        level = getattr(game, name)
        # A state that was built from nothing has yet to be given the thing.
        if (now := getattr(state, name, level)) is not level and now != level:
            told = (
                f"state.{name} has changed, but {method.__name__} is given no state, and its self.{name} is "
                f"only where the level starts with it. Leave state.{name} as it is, or read it in a rule "
                f"that takes the state. If you do mean the start, read self.start().{name}."
            )
            blame(method, ParameterError(told))
