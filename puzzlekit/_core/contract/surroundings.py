"""What a designer's rules read besides their arguments and parameters, such as a notebook's variables.

Python gives no notice when a variable changes, so this is the one place that looks into a rule's code. It
lists the names there, and a name too many only costs time.
"""

import builtins
import dis
import inspect
import pickle
import sys
from collections import ChainMap, deque
from collections.abc import Collection, Iterator
from enum import Enum
from functools import cache, cached_property, lru_cache, partial
from itertools import chain, pairwise
from operator import attrgetter, is_
from random import Random
from types import CellType, CodeType, FunctionType, MappingProxyType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

from traitlets import BaseDescriptor, HasTraits

from puzzlekit._core.faults import is_designers, is_installed, written_by_designer
from puzzlekit._core.frozen import FrozenDict

PLAIN = frozenset({type(None), bool, int, float, complex, str, bytes, range, type(...)})
#: Packages that give the same answer each time, which `random` and `time` do not.
_STEADY = {"puzzlekit", "builtins", "collections", "functools", "itertools", "math", "operator", "_operator"}
#: With these, a rule can read a variable that its code does not name.
ANY_VARIABLE = {"globals", "eval", "exec"}
_OUTSIDE = {"open", "input"}
_LOADS = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_DEREF", "LOAD_CLASSDEREF", "LOAD_FROM_DICT_OR_DEREF")
_ATTRIBUTES = ("LOAD_ATTR", "LOAD_METHOD")
_MOST_WATCHED = 300_000
_BOOKKEEPING = frozenset({"_abc_impl", "_field_defaults", *vars(type("", (HasTraits,), {}))})
_CACHED = type(cache(len))
_CODE = attrgetter("__code__")
#: Where a class keeps its surroundings.
_NOTE = "_puzzlekit surroundings"


class Named(NamedTuple):
    variables: tuple[str, ...]
    attributes: frozenset[str]
    modules: tuple[str, ...]
    #: The variables, global or not, with which it does nothing but `.append`.
    logs: frozenset[str]


@lru_cache(maxsize=4096)
def named_in(code: CodeType) -> Named:
    """The global variables, the attributes and the imported modules that some code names."""
    codes, steps = [code], list[dis.Instruction]()
    for each in codes:
        steps += dis.get_instructions(each)
        codes += [inner for inner in each.co_consts if isinstance(inner, CodeType)]

    def named(*operations: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(step.argval for step in steps if step.opname in operations))

    attributes = frozenset(named(*_ATTRIBUTES))
    uses = [
        (step.argval, then.opname in _ATTRIBUTES and then.argval)
        for step, then in pairwise(steps)
        if step.opname in _LOADS
    ]
    read = {name for name, use in uses if use != "append"}
    logs = frozenset(name for name, _ in uses if name not in read)
    return Named(named("LOAD_GLOBAL", "LOAD_NAME"), attributes, named("IMPORT_NAME"), logs)


def wrapped_by(value: Any) -> Any:
    """The function inside a property or another of Python's wrappers, or None if the value is none."""
    if isinstance(value, property):
        return value.fget
    if isinstance(value, cached_property):
        return value.func
    if isinstance(value, (staticmethod, classmethod, _CACHED)):
        return value.__wrapped__
    return None


class Surroundings:
    """All that the rules of a class can reach and somebody could change, as it is at one moment."""

    def __init__(self, cls: type, also: object = None) -> None:
        #: The designer's functions: her rules, and those that they name.
        self.functions: list[FunctionType] = []
        #: Every attribute that they name, of whatever object.
        self.attributes: set[str] = set()
        #: Whether any change would be noticed.
        self.watchable = True
        #: Whether the rules keep away from all that answers differently each time, such as `random`.
        self.steady = True
        self._family = cls.__mro__
        self._variables: dict[tuple[int, str], dict[str, Any]] = {}
        self._cells: list[CellType] = []
        self._collections: list[Collection[Any]] = []
        self._pickled: list[tuple[Any, bytes | None]] = []
        self._waiting: list[Any] = [cls, also]
        self._explore()
        self._scopes, self._names = list(self._variables.values()), [name for _, name in self._variables]
        #: Whether nothing could change, so that `changed` need never be asked.
        self.fixed = self.watchable and not (self._names or self._cells or self._collections or self._pickled)
        self._sizes, self._values = list(map(len, self._collections)), list(self._held())

    def changed(self) -> bool:
        return not (
            list(map(len, self._collections)) == self._sizes
            and all(map(is_, self._held(), self._values))
            and (not self._pickled or all(_pickled(value) == was for value, was in self._pickled))
        )

    @property
    def size(self) -> int:
        """How many values `changed` looks at."""
        return len(self._values)

    def __reduce__(self) -> tuple[Any, ...]:
        """It is kept on a class, and means nothing in a process to which that is sent."""
        return type(None), ()

    def _held(self) -> Iterator[Any]:
        variables = map(dict.get, self._scopes, self._names)
        # A module that is reloaded in place keeps its functions, and gives them new code.
        codes = map(_CODE, self.functions)
        return chain(variables, codes, map(_contents, self._cells), *self._collections)

    def _explore(self) -> None:
        # Holding each value keeps its id its own.
        met: dict[int, Any] = {}
        while self._waiting and len(met) < _MOST_WATCHED:
            if type(value := self._waiting.pop()) not in PLAIN and id(value) not in met:
                met[id(value)] = value
                self._follow(value)
        if self._waiting:
            self._give_up()

    def _give_up(self) -> None:
        self.watchable = self.steady = False

    def _watch(self, collection: Collection[Any]) -> None:
        if len(collection) > _MOST_WATCHED:
            self._give_up()
        else:
            self._collections.append(collection)
            self._waiting += collection

    def _follow(self, value: Any) -> None:
        if isinstance(value, type):
            self._follow_class(value)
        elif isinstance(value, FunctionType):
            self._follow_function(value)
        elif isinstance(value, ModuleType):
            self._follow_module(value)
        elif isinstance(value, partial):
            self._waiting += [value.func, value.args, *value.keywords.values()]
        elif inspect.ismethod(value):
            self._waiting += [value.__func__, value.__self__]
        elif inspect.isbuiltin(value):
            self._waiting.append(value.__self__)
        elif inner := _inside(value):
            self._waiting.append(inner)
        else:
            self._follow_object(value)

    def _follow_class(self, cls: type) -> None:
        self._waiting += cls.__bases__
        is_game = _is_game(cls)
        members = {name: each for name, each in vars(cls).items() if name.isidentifier()}
        # A designer may assign a function of her own to one of our classes.
        self._waiting += [each for each in members.values() if _is_code(each)] if is_game else ()
        if _package(cls) == "puzzlekit" or not (is_game or is_hers(cls)):
            self.steady &= cls in self._family or issubclass(cls, tuple | Enum) or _package(cls) in _STEADY
            return
        # An assignment to the game's own classes gives notice of itself.
        if not (is_game and cls in self._family):
            self._collections.append(vars(cls).values())
        self._waiting += [
            each for name, each in members.items() if _is_code(each) or not _is_bookkeeping(name)
        ]

    def _follow_function(self, function: FunctionType) -> None:
        scope, code = function.__globals__, function.__code__
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        self._waiting.append(vars(function).get("__wrapped__"))
        package = _home(function)
        # A game that someone has published is followed through its own package.
        if not (is_hers(function) or "puzzlekit" != package == _package(self._family[0])):
            self.steady &= package in _STEADY
            self._waiting += [held for held in map(_contents, cells.values()) if _is_code(held)]
            return
        self.functions.append(function)
        named = named_in(code)
        self.attributes |= named.attributes
        cells.pop("__class__", None)
        self._cells += cells.values()
        for name, cell in cells.items():
            self._read(_contents(cell), name in named.logs)
        for name in named.variables:
            if name in scope or not hasattr(builtins, name):
                self._variables[id(scope), name] = scope
                self._read(scope.get(name), name in named.logs)
            # Nobody means to redefine `range` later, and to watch for that would slow every game.
            elif name in ANY_VARIABLE:
                self._give_up()
            elif name in _OUTSIDE:
                self.steady = False
        for name in named.modules:
            self._variables[id(sys.modules), name] = sys.modules
            self._read(sys.modules.get(name))
        self._waiting += [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]

    def _read(self, value: Any, is_log: bool = False) -> None:
        """What is in a list cannot matter to a rule that only adds to it."""
        if not (is_log and type(value) is list):
            self._waiting.append(value)

    def _follow_module(self, module: ModuleType) -> None:
        if is_designers(module):
            self._collections.append(vars(module).values())
            self._waiting += [each for name, each in vars(module).items() if not name.startswith("__")]
        else:
            self.steady &= module.__name__.partition(".")[0] in _STEADY

    def _follow_object(self, value: Any) -> None:
        kind = type(value)
        hers = kind is SimpleNamespace or is_hers(kind)
        self._waiting += [kind] if hers else []
        if isinstance(value, Enum | BaseDescriptor) or inspect.isdatadescriptor(value):
            return
        if isinstance(value, tuple | frozenset | FrozenDict):
            self._waiting += value.values() if isinstance(value, FrozenDict) else value
        elif isinstance(value, dict | MappingProxyType):
            self._watch(value.keys())
            self._watch(value.values())
        elif isinstance(value, ChainMap):
            self._waiting.append(value.maps)
        elif isinstance(value, list | set | deque):
            self._watch(value)
        elif _is_game(kind):
            self._waiting += [kind, vars(value)["_trait_values"]]
        elif hers and hasattr(value, "__dict__") and not hasattr(kind, "__slots__") and _is_bare(kind):
            self._waiting.append(vars(value))
        elif hers or not _is_constant(value):
            self._watch_whole(value)

    def _watch_whole(self, value: Any) -> None:
        """An array, say, is compared by its bytes."""
        self.steady = False
        if isinstance(value, Iterator | HasTraits) or (data := _pickled(value)) is None:
            self._give_up()
        else:
            self._pickled.append((value, data))


def surroundings_of(cls: type) -> Surroundings:
    """Those of a game class as they are now. Its games share them until something changes."""
    known: Surroundings | None = vars(cls).get(_NOTE)
    if known is None or known.changed():
        setattr(cls, _NOTE, known := Surroundings(cls))
    return known


def forget_surroundings(cls: type) -> None:
    if _NOTE in vars(cls):
        setattr(cls, _NOTE, None)


def is_hers(definition: Any) -> bool:
    """Whether a designer wrote a class or a function, in a notebook or in a file that may be edited."""
    if isinstance(definition, FunctionType):
        return not (_home(definition) == "puzzlekit" or is_installed(definition.__code__.co_filename))
    # A debugger or a profiler is itself the module `__main__`, while it runs her script under that name.
    return definition.__module__ == "__main__" or written_by_designer(definition)


def _is_game(cls: type) -> bool:
    return issubclass(cls, HasTraits) and hasattr(cls, "check_parameters")


def _is_code(member: object) -> bool:
    return isinstance(member, FunctionType) or bool(_inside(member))


def _inside(value: Any) -> Any:
    """As `wrapped_by`, and for a table the function that builds it."""
    return wrapped_by(value) or (_package(type(value)) == "puzzlekit" and getattr(value, "build", None))


def _is_bookkeeping(name: str) -> bool:
    """What Python, `enum` and traitlets keep on a class."""
    return name[0] == name[-1] == "_" or name in _BOOKKEEPING


def _is_bare(kind: type) -> bool:
    """Whether all that its objects hold is in their attributes."""
    own = (base for base in kind.__mro__ if base.__module__ not in ("builtins", "typing", "abc", "types"))
    return all(is_hers(base) for base in own)


def _is_constant(value: Any) -> bool:
    """The kit's legends and pictures never change, and nor does what hashes by its value, such as a path."""
    kind: Any = type(value)
    if _package(kind) == "puzzlekit":
        return not isinstance(value, Random | HasTraits)
    is_syntax = kind is slice or _package(kind) in ("typing", "__future__")
    return is_syntax or kind is object or kind.__hash__ not in (None, object.__hash__)


def _home(function: FunctionType) -> str:
    """Its package. A wrapper takes the `__module__` of what it wraps, so that cannot say."""
    return str(function.__globals__.get("__name__")).partition(".")[0]


def _package(cls: type) -> str:
    return str(cls.__module__).partition(".")[0]


def _contents(cell: CellType) -> Any:
    try:
        return cell.cell_contents
    except ValueError:  # The variable has not been given a value yet.
        return None


def _pickled(value: Any) -> bytes | None:
    try:
        return pickle.dumps(value)
    except Exception:  # Pickling runs the object's own code, which may fail in any way.
        return None
