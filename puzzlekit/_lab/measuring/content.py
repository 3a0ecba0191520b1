"""A name for what rules and a level hold. Where they were written, and when, makes no difference to it.

Two things that might play differently never share a name. What cannot be read through gets a new one each
time, and so is always measured afresh.
"""

import hashlib
import os
import sys
from collections.abc import Collection, Iterator
from re import Pattern
from types import BuiltinFunctionType, CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

from traitlets import HasTraits, TraitType

import puzzlekit
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.lineage import overrides
from puzzlekit._core.contract.parameters import class_defaults, tagged, traits_of
from puzzlekit._core.contract.surroundings import ANY_VARIABLE, PLAIN, is_hers, named_in, wrapped_by
from puzzlekit._core.faults import is_designers
from puzzlekit._levels.pack_game import PackGame, picked_level

_MOST_PARTS = 300_000
#: A game's parameters and its level are named apart from its class, and the rest is Python's bookkeeping.
_APART = (
    *(
        "level_packs",
        "_puzzlekit",
        "__firstlineno__",
        "__dict__",
        "__weakref__",
        "__slotnames__",
        "_abc_impl",
    ),
    *("__annotat", "__orig_bases__", "__parameters__", "__dataclass_", *vars(type("", (HasTraits,), {}))),
)


class Names:
    """Gives names at one moment. A class is read once, so make another after any cell may have run."""

    def __init__(self) -> None:
        self._classes: dict[type, tuple[str, bool]] = {}

    def of_rules(self, cls: type) -> str:
        """A class with all that its rules read, but without its parameters and levels."""
        if cls not in self._classes:
            reader = _Reader(cls.__mro__)
            self._classes[cls] = reader.name(cls), reader.reads_pack
        return self._classes[cls][0]

    def of_game(self, game: Game[Any]) -> str:
        """The rules, the parameters, and the level that is picked."""
        rules, values = self.of_rules(type(game)), tagged(game, "display", False)
        if isinstance(game, PackGame):
            every = self._classes[type(game)][1] or overrides(game, PackGame, "level_in")
            levels = game.level_pack if every else [picked_level(game)]
            values["level_pack"] = [level.key for level in levels]
        return name_of((rules, values))


def name_of(value: object) -> str:
    return _Reader().name(value)


class _Reader:
    def __init__(self, family: Collection[type] = ()) -> None:
        """The parameters and levels of the classes in `family` are named apart."""
        self._family = family
        #: Each object that was met keeps its number, so that circles end. Holding it keeps its id its own.
        self._met: dict[int, tuple[int, object]] = {}
        self._parts = 0
        #: Whether a designer's rule may look at other levels than the one that is picked.
        self.reads_pack = False

    def name(self, value: object) -> str:
        try:
            told = f"{puzzlekit.__version__} {sys.version_info[:2]} {self._told(value)}"
        except Exception:
            # Taking an object apart runs its own code, which may fail in any way.
            return os.urandom(16).hex()
        return hashlib.blake2b(told.encode(errors="backslashreplace"), digest_size=16).hexdigest()

    def _told(self, value: Any) -> str:
        kind = type(value)
        if kind in PLAIN:
            return repr(value)
        self._parts += 1
        if self._parts > _MOST_PARTS:
            raise OverflowError
        if kind in (tuple, list):
            return f"{kind.__name__}({','.join(map(self._told, value))})"
        if kind in (dict, MappingProxyType):
            return f"dict({','.join(map(self._told, value.items()))})"
        if kind in (set, frozenset):
            return f"set({','.join(sorted(map(self._told, value)))})"
        if id(value) in self._met:
            return f"#{self._met[id(value)][0]}"
        self._met[id(value)] = len(self._met), value
        return f"<{self._told(self._pieces(value))}>"

    def _pieces(self, value: Any) -> Any:
        if isinstance(value, type):
            own = is_hers(value) or (issubclass(value, Game) and value not in Game.__mro__)
            defaults = own and value not in self._family and issubclass(value, Game) and _defaults(value)
            return value.__module__, value.__qualname__, own and (value.__bases__, _members(value)), defaults
        if isinstance(value, Game):
            return type(value), value.params
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, CodeType):
            arguments = value.co_argcount, value.co_kwonlyargcount, value.co_varnames, value.co_freevars
            return value.co_code, value.co_consts, value.co_names, value.co_exceptiontable, arguments
        if isinstance(value, ModuleType):
            return value.__name__, is_designers(value) and _members(value)
        if inner := wrapped_by(value):
            return type(value), inner
        if isinstance(value, Pattern):
            return value.pattern, value.flags
        if isinstance(value, BuiltinFunctionType):
            return value.__name__, value.__self__
        if type(value).__module__.startswith("puzzlekit._scene") and hasattr(value, "__dict__"):
            # Pictures are read from their files as they are first drawn.
            return type(value), {name: part for name, part in vars(value).items() if name[0] != "_"}
        recipe = value.__reduce_ex__(4)
        if isinstance(recipe, str):
            return recipe
        return [list(part) if isinstance(part, Iterator) else part for part in recipe]

    def _function(self, function: FunctionType) -> Any:
        scope, code = function.__globals__, function.__code__
        held = [cell.cell_contents for cell in function.__closure__ or ()]
        if not is_hers(function):
            return scope.get("__name__"), code.co_qualname, code.co_code, held, vars(function)
        variables, attributes, modules, _ = named_in(code)
        if not ANY_VARIABLE.isdisjoint(variables):
            raise LookupError
        self.reads_pack |= "level_pack" in attributes
        read = [(name, scope[name]) for name in variables if name in scope]
        imported = [sys.modules.get(name) for name in modules]
        return code, function.__defaults__, function.__kwdefaults__, held, vars(function), read, imported


def _defaults(cls: type[Game[Any]]) -> Any:
    own = {name: trait.default() for name, trait in traits_of(cls).items()}
    return own, class_defaults(cls), getattr(cls, "level_packs", None)


def _members(owner: object) -> dict[str, Any]:
    return {
        name: member
        for name, member in vars(owner).items()
        if not name.startswith(_APART if isinstance(owner, type) else "__")
        and not isinstance(member, TraitType)
    }
