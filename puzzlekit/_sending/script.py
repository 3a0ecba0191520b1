"""A designer's class as text that runs by itself: with its bases, helpers, variables and imports."""

import ast
import builtins
import dataclasses
import enum
import inspect
import math
import sys
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import WRITTEN_AT
from puzzlekit._core.faults import written_by_designer
from puzzlekit._core.frozen import FrozenDict, fields
from puzzlekit._core.squares import Squares

from .origins import public_home
from .statements import bound, definition_at, globals_used, last_binding, parsed, spells

#: In a page, a class keeps under this key the script that it had for its designer. Plays are known by that.
CARRIED = "_puzzlekit source"

#: A longer value is written as the designer laid it out, if that still is its value.
_LONG = 2000


class Part(NamedTuple):
    code: str
    #: The variable that it gives a value to, if it is not a definition.
    variable: str = ""


class Source(NamedTuple):
    """`listing` is the text without the value of any variable, which might be a secret."""

    text: str
    listing: str


class _Inexpressible(Exception):
    pass


def source_of(cls: type) -> Source:
    """Empty for an installed class, and for one whose text Python has not kept."""
    if CARRIED in vars(cls):
        return Source(*vars(cls)[CARRIED])
    script = Script()
    if written_by_designer(cls) or public_home(cls, cls.__name__) != "puzzlekit":
        script.add_class(cls)
    if not script.parts:
        return Source("", "")
    hidden = (
        f"# {name} is a variable, and its value is left out." if name else code for code, name in script.parts
    )
    return Source(script.text, script.joined(hidden))


class Script:
    """Each part comes after the parts that it names.

    With `import_folders`, a game that is written in a package is imported from there, and not written out.
    """

    def __init__(self, import_folders: bool = False) -> None:
        self.imports: set[str] = set()
        self.parts: list[Part] = []
        #: What the text needs, and could not be found.
        self.missing: list[str] = []
        #: The variables that no expression spells. Each is made by its last assignment, which may be stale.
        self.remade: dict[str, Any] = {}
        self._import_folders = import_folders
        self._written: set[str] = set()
        self._seen: set[tuple[str, int]] = set()

    @property
    def text(self) -> str:
        return self.joined(part.code for part in self.parts)

    def joined(self, parts: Iterable[str]) -> str:
        imports = "\n".join(sorted(self.imports, key=lambda line: (line.startswith("from"), line)))
        return "\n\n\n".join(filter(None, [imports, *parts]))

    def expression(self, value: Any) -> str | None:
        """Code that gives the value as it is now, if there is any. The script gains whatever that names."""
        try:
            return self._spelt(value)
        except (_Inexpressible, RecursionError):
            return None

    def _spelt(self, value: Any) -> str:
        kind = type(value)
        if kind is float and not math.isfinite(value):
            return f'float("{value}")'
        if value is None or kind in (bool, int, float, str, bytes, range):
            return repr(value)
        if kind in (list, tuple):
            items = ", ".join(map(self._spelt, value))
            return f"[{items}]" if kind is list else f"({items},)" if len(value) == 1 else f"({items})"
        if kind in (set, frozenset, Squares):
            items = f"{{{', '.join(sorted(map(self._spelt, value)))}}}" if value else ""
            return items if items and kind is set else f"{self._spelt(kind)}({items})"
        if kind in (dict, FrozenDict):
            items = ", ".join(f"{self._spelt(key)}: {self._spelt(item)}" for key, item in value.items())
            return f"{{{items}}}" if kind is dict else f"{self._spelt(kind)}({{{items}}})"
        if isinstance(value, enum.Enum):
            return f"{self._spelt(kind)}({self._spelt(value.value)})"
        if written_by_designer(kind) and _is_made_from_fields(value):
            items = ", ".join(f"{name}={self._spelt(item)}" for name, item in fields(value).items())
            return f"{self._spelt(kind)}({items})"
        name = getattr(value, "__qualname__", "").rpartition("<locals>.")[2]
        if not (isinstance(value, type) or inspect.isroutine(value)) or not name.isidentifier():
            raise _Inexpressible
        # An import would copy a class that the text defines, or need a whole file for one function.
        home = value.__module__
        whole = home in self._written or (inspect.isfunction(value) and written_by_designer(value))
        self.add_name(name, value, {"__name__": home} if whole else {})
        return name

    def _first_time(self, name: str, value: object) -> bool:
        known = (name, id(value)) in self._seen
        self._seen.add((name, id(value)))
        return not known

    def add_class(self, cls: type) -> None:
        if not self._first_time(name := cls.__name__, cls):
            return
        methods = [inspect.unwrap(member) for member in vars(cls).values() if inspect.isfunction(member)]
        own = [method for method in methods if method.__module__ == cls.__module__]
        module = getattr(sys.modules.get(cls.__module__), "__dict__", {})
        scope = dict(own[0].__globals__ if own else module)
        for method in own:
            scope |= _closure(method)
        # A cell that is run again rebinds a base's name, but this class still has the old one.
        scope |= {base.__name__: base for base in cls.__bases__}
        if scope.get(name) not in cls.__bases__:
            scope[name] = cls
        place = vars(cls).get(WRITTEN_AT)
        code = definition_at(place[0], place[1], name) if place else last_binding(name, scope)
        self._add(name, code, scope)
        match parsed(code or "").body:
            case [ast.ClassDef(body=body)] if not issubclass(cls, enum.Enum):
                self._add_attributes(cls, body, scope)

    def _add_attributes(self, cls: type, body: list[ast.stmt], scope: Mapping[str, Any]) -> None:
        """A later cell may have set one, or changed one in place."""
        statements = {name: statement for statement in body for name in bound(statement)}
        for name, value in vars(cls).items():
            statement = statements.get(name)
            if name.startswith("_") or (statement and spells(statement, value, scope)):
                continue
            # The kit wraps a method as its class is made, and to assign it again would undo that.
            if inspect.isfunction(value) and (
                hasattr(value, "__wrapped__") or isinstance(statement, ast.Assign)
            ):
                continue
            if written := self.expression(value):
                self.parts.append(Part(f"{cls.__name__}.{name} = {written}", f"{cls.__name__}.{name}"))
            elif not hasattr(value, "__get__"):
                self.remade[f"{cls.__name__}.{name}"] = value

    def add_name(self, name: str, value: Any, scope: Mapping[str, Any]) -> None:
        inner = inspect.unwrap(value) if callable(value) else None
        # IPython wraps `open` for its cells.
        if name == "__name__" or (inner is not None and inner is getattr(builtins, name, None)):
            return
        if line := self._import_line(name, value, scope):
            self.imports.add(line)
        elif isinstance(value, type) and value.__name__ == name:
            self.add_class(value)
        elif not self._first_time(name, value):
            return
        elif inspect.isfunction(inner) and inner.__name__ == name:
            code = definition_at(inner.__code__.co_filename, inner.__code__.co_firstlineno, name)
            self._add(name, code, inner.__globals__ | _closure(inner))
        elif name.startswith("__"):
            self.missing.append(name)
        else:
            self._add_variable(name, value, scope)

    def _add_variable(self, name: str, value: Any, scope: Mapping[str, Any]) -> None:
        written = self.expression(value)
        binding = None if written and len(written) <= _LONG else last_binding(name, scope)
        if written and not (binding and spells(parsed(binding).body[0], value, {})):
            if (part := Part(f"{name} = {written}", name)) not in self.parts:
                self.parts.append(part)
        else:
            self.remade[name] = value
            self._add(name, binding, scope, variable=name)

    def _add(self, name: str, code: str | None, scope: Mapping[str, Any], variable: str = "") -> None:
        if code is None:
            self.missing.append(name)
            return
        self._written.add(scope.get("__name__", ""))
        for used in globals_used(code):
            if used in scope:
                self.add_name(used, scope[used], scope)
            elif not hasattr(builtins, used) and used not in (name, *self.missing):
                self.missing.append(used)
        if all(part.code != code for part in self.parts):
            self.parts.append(Part(code, variable))

    def _import_line(self, name: str, value: Any, scope: Mapping[str, Any]) -> str | None:
        if inspect.ismodule(value):
            if value.__name__ == "puzzlekit._scene.art":
                return _renamed("from puzzlekit import art", "art", name)
            # It may be `import a.b`, which `import a` would not load.
            binding = (value.__name__ == name and last_binding(name, scope)) or ""
            plain = _renamed(f"import {value.__name__}", value.__name__, name)
            return binding if binding.startswith("import ") else plain
        home, real = getattr(value, "__module__", None), getattr(value, "__name__", None)
        if (
            not isinstance(home, str)
            or not isinstance(real, str)
            or home in ("__main__", scope.get("__name__"))
        ):
            return None
        if isinstance(value, type) and WRITTEN_AT in vars(value) and written_by_designer(value):
            package = sys.modules.get(home.rpartition(".")[0] or home)
            is_folder = hasattr(package, "__path__") and getattr(package, "__file__", None)
            if not (self._import_folders and is_folder):
                return None
        module = public_home(value, real)
        return module and _renamed(f"from {module} import {real}", real, name)


def _renamed(line: str, real: str, name: str) -> str:
    return line if real == name else f"{line} as {name}"


def _is_made_from_fields(value: Any) -> bool:
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return not hasattr(value, "__post_init__") and all(each.init for each in dataclasses.fields(value))
    return isinstance(value, tuple) and hasattr(value, "_fields")


def _closure(function: Any) -> dict[str, Any]:
    try:
        return dict(inspect.getclosurevars(function).nonlocals)
    except ValueError:
        return {}
