"""Rules for another process of the same Python. What the kernel has loaded is the truth.

A designer's class arrives as a new object, so two versions of it never mix. Where sending would not be
faithful, `Unsendable` is raised, and the caller does the work in the kernel.
"""

import io
import json
import pickle
import sys
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, cached_property, lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from puzzlekit._core.contract.game import Game
from puzzlekit._core.faults import is_designers

_CACHED_FUNCTION = type(cache(len))
_OF_THE_IMPORTER = ("__builtins__", "__loader__", "__spec__")
#: cloudpickle has one list, for all threads, of the modules that it sends whole.
_registry = threading.RLock()


class Unsendable(Exception):
    """Another process would not play these rules as the kernel does."""


class Parcel(NamedTuple):
    """`classes` are those that went whole. Given as `known`, they keep their identity in a later parcel."""

    data: bytes
    classes: Sequence[type]


@contextmanager
def _or_unsendable() -> Iterator[None]:
    """Pickling runs the designer's own code, so any exception may come of it."""
    try:
        yield
    except Exception as error:
        raise Unsendable(str(error)) from error


@contextmanager
def faithfully() -> Iterator[None]:
    """Around a worker's play. A file that a rule imports as it runs may differ from the kernel's."""
    before = set(sys.modules)
    try:
        yield
    except ImportError as error:
        raise Unsendable(str(error)) from error
    finally:
        if stale := [name for name in sys.modules.keys() - before if is_designers(sys.modules[name])]:
            for name in stale:
                del sys.modules[name]
            raise Unsendable(f"A rule imports {min(stale)} from the disk.")


@_or_unsendable()
def pack(value: object, known: Sequence[type] = ()) -> Parcel:
    pickler = _Pickler(file := io.BytesIO(), known)
    pickler.dump(value)
    games = dict.fromkeys(
        base for cls in pickler.named_games for base in cls.__mro__ if issubclass(base, Game)
    )
    pickler.dump((tuple(pickler.classes), [(cls, _fingerprint(cls)) for cls in games]))
    return Parcel(file.getvalue(), pickler.classes)


@_or_unsendable()
def unpack(data: bytes, known: Sequence[type] = ()) -> tuple[Any, Sequence[type]]:
    """The value, and this side's copies of the parcel's `classes`."""
    unpickler = _Unpickler(io.BytesIO(data), known)
    value, (classes, fingerprints) = unpickler.load(), unpickler.load()
    for cls, fingerprint in fingerprints:
        if _fingerprint(cls) != fingerprint:
            raise pickle.UnpicklingError(f"{cls.__name__} was changed after it was imported.")
    return value, classes


def pickled_copy(value: Any) -> Any:
    """A value after a trip through pickle, with its classes and functions left as they are."""
    kept: list[Any] = []

    class Keeper(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, part: object) -> int | None:
            if not isinstance(part, type | FunctionType):
                return None
            kept.append(part)
            return len(kept) - 1

    Keeper(file := io.BytesIO()).dump(value)
    return _Unpickler(io.BytesIO(file.getvalue()), kept).load()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, known: Sequence[type]) -> None:
        self._numbers = {id(cls): number for number, cls in enumerate(known)}
        super().__init__(file)
        self.classes: list[type] = []
        self.named_games: list[type] = []

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            # cloudpickle drops the names of cells and files, and without them no fault could quote its line.
            return _named_code, (*self.dispatch_table[CodeType](value), value.co_filename)
        if isinstance(value, ModuleType) and is_designers(value):
            # Filled in afterwards, since modules may import each other.
            names = {name: each for name, each in vars(value).items() if name not in _OF_THE_IMPORTER}
            return ModuleType, (value.__name__,), names
        if isinstance(value, cached_property):
            return cached_property, (value.func,), {"attrname": value.attrname}
        if isinstance(value, _CACHED_FUNCTION) and is_designers(sys.modules.get(value.__module__)):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if not isinstance(value, type | FunctionType):
            return NotImplemented
        recipe = self._recipe(value)
        if isinstance(value, type) and recipe is NotImplemented and issubclass(value, Game):
            self.named_games.append(value)
        elif isinstance(value, type) and recipe is not NotImplemented and len(recipe) > 2:
            self.classes.append(value)
            # Given its tracking number, cloudpickle would overwrite the copy that an earlier parcel made.
            make, (*parts, _, extra), *rest = recipe
            return make, (*parts, None, extra), *rest
        return recipe

    def _recipe(self, value: Any) -> Any:
        module = sys.modules.get(value.__module__)
        with _registry:
            if not is_designers(module) or value.__module__ in cloudpickle.list_registry_pickle_by_value():
                return super().reducer_override(value)
            cloudpickle.register_pickle_by_value(module)
            try:
                return super().reducer_override(value)
            finally:
                cloudpickle.unregister_pickle_by_value(module)

    def persistent_id(self, value: object) -> int | None:
        return self._numbers.get(id(value))


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, known: Sequence[Any]) -> None:
        super().__init__(file)
        self._known = known

    def persistent_load(self, number: int) -> Any:
        return self._known[number]

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        if is_designers(sys.modules.get(module)):
            raise pickle.UnpicklingError(f"{module}.{name} came by name, and so may be out of date.")
        return found


def _fingerprint(cls: type) -> int:
    """Changes when a method, a constant or a parameter's default is set on the class."""

    def outline(member: Any) -> Any:
        if code := getattr(member, "__code__", None):
            return code.co_name, code.co_firstlineno
        return (
            vars(member).get("default_value") if hasattr(member, "default_value") else type(member).__name__
        )

    members = {
        name: each for name, each in vars(cls).items() if name[0] != "_" or isinstance(each, FunctionType)
    }
    return zlib.crc32(json.dumps(sorted(members.items()), default=outline, skipkeys=True).encode())


def _named_code(make: Callable[..., CodeType], parts: tuple[Any, ...], filename: str) -> CodeType:
    return make(*parts).replace(co_filename=filename)


def _cached(function: Callable[..., Any], options: dict[str, Any]) -> Any:
    return lru_cache(**options)(function)
