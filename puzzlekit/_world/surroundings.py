"""What a game's rules read besides the world and the parameters, such as a notebook's variables.

A remembered turn holds only while all of that stays as it was.
"""

import builtins
import dis
import inspect
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import lru_cache
from itertools import chain
from operator import is_
from types import CodeType, FunctionType, ModuleType
from typing import Any

from puzzlekit._core.contract.lineage import writers
from puzzlekit._core.contract.parameters import traits_of
from puzzlekit._levels.grids.legend import Legend

from .conditions import Condition

_PLAIN = type(None), bool, int, float, str, bytes, range, Enum
#: Packages that give the same answer each time, which `random` and `time` do not.
_STEADY = {"puzzlekit", "builtins", "collections", "functools", "itertools", "math", "operator", "_operator"}
#: With these, a rule can read something that its code does not name.
_INDIRECT = {"getattr", "hasattr", "globals", "vars", "eval", "exec", "open", "input", "__dict__"}
#: To check more values than this would take longer than to run the turn again.
_MOST_WATCHED = 300


class _Unwatchable(Exception):
    """The rules read something in which a change would not be noticed."""


class Surroundings:
    """The variables and attributes that a game's code names, and all that they hold, at one moment."""

    def __init__(self, game: Any) -> None:
        self._game = game
        kits_own = writers(type(game), "turn")[-1].__mro__
        self._classes = [base for base in type(game).__mro__ if base not in kits_own]
        self._readers: list[Callable[[], Iterable[Any]]] = []
        self._values: list[Any] = []
        self._met: set[int] = {id(game), *map(id, self._classes)}
        self._attributes = set(traits_of(type(game)))
        #: Whether a change would be noticed. If not, no turn may be remembered.
        self.watchable = True
        try:
            for member in chain.from_iterable(vars(base).values() for base in self._classes):
                if isinstance(member, FunctionType | staticmethod | classmethod | property):
                    self._follow(member)
        except _Unwatchable:
            self.watchable = False
        #: Whether the rules read nothing that could change, so that `changed` need never be asked.
        self.fixed = self.watchable and not self._readers

    def changed(self) -> bool:
        now = [value for read in self._readers for value in read()]
        return len(now) != len(self._values) or not all(map(is_, now, self._values))

    def _watch(self, read: Callable[[], Iterable[Any]]) -> None:
        self._readers.append(read)
        self._values += (values := list(read()))
        if len(self._values) > _MOST_WATCHED:
            raise _Unwatchable
        for value in values:
            self._follow(value)

    def _watch_name(self, scope: Mapping[str, Any], name: str) -> None:
        self._watch(lambda: (scope.get(name),))

    def _follow(self, value: Any) -> None:
        if isinstance(value, _PLAIN) or id(value) in self._met:
            return
        self._met.add(id(value))
        if isinstance(value, tuple | frozenset):
            for part in value:
                self._follow(part)
        elif isinstance(value, list | set):
            self._watch(lambda: value)
        elif isinstance(value, dict):
            self._watch(lambda: (*value, *value.values()))
        elif isinstance(value, property):
            self._follow(value.fget)
        elif isinstance(value, FunctionType) and _package(value) != "puzzlekit":
            self._follow_function(value)
        elif hasattr(value, "__wrapped__"):
            self._follow(value.__wrapped__)
        elif not _is_steady(value):
            raise _Unwatchable

    def _follow_function(self, function: FunctionType) -> None:
        variables, attributes, modules = _names_in(function.__code__)
        if not _INDIRECT.isdisjoint(variables | attributes) or not modules <= _STEADY:
            raise _Unwatchable
        for name in variables:
            # Nobody means to redefine `range`, and to watch for that would slow every game.
            if name in function.__globals__ or not hasattr(builtins, name):
                self._watch_name(function.__globals__, name)
        for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
            if name != "__class__":
                self._watch(lambda cell=cell: _contents(cell))  # type: ignore[misc]
        for held in (function.__defaults__, function.__kwdefaults__, vars(function).get("__wrapped__")):
            self._follow(held)
        for name in attributes - self._attributes:
            self._follow_attribute(name)

    def _follow_attribute(self, name: str) -> None:
        """Any attribute may be the game's. Its methods are followed already."""
        self._attributes.add(name)
        member = inspect.getattr_static(type(self._game), name, None)
        own = name in vars(self._game) or any(name in vars(base) for base in self._classes)
        if own and not hasattr(member, "__get__"):
            self._watch(lambda: (getattr(self._game, name, None),))


def _contents(cell: Any) -> tuple[Any, ...]:
    try:
        return (cell.cell_contents,)
    except ValueError:  # The variable has not been given a value yet.
        return ()


def _package(value: Any) -> str:
    if isinstance(value, FunctionType):
        # A wrapper takes the `__module__` of what it wraps.
        name = value.__globals__.get("__name__")
    else:
        name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return str(name).partition(".")[0]


def _is_steady(value: Any) -> bool:
    if isinstance(value, type) and issubclass(value, Enum):
        return True
    if isinstance(value, ModuleType | type | FunctionType) or inspect.isbuiltin(value):
        return _package(value) in _STEADY
    return isinstance(value, Legend | Condition)


@lru_cache(maxsize=4096)
def _names_in(code: CodeType) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The global variables, the attributes and the packages that some code names."""
    codes, steps = [code], list[dis.Instruction]()
    for each in codes:
        steps += dis.get_instructions(each)
        codes += [inner for inner in each.co_consts if isinstance(inner, CodeType)]

    def named(*operations: str) -> frozenset[str]:
        return frozenset(step.argval.partition(".")[0] for step in steps if step.opname in operations)

    return named("LOAD_GLOBAL", "LOAD_NAME"), named("LOAD_ATTR", "LOAD_METHOD"), named("IMPORT_NAME")
