"""The files that a page carries: the designer's rules and all that they need, and that much of puzzlekit."""

import ast
import inspect
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from importlib import metadata
from importlib.util import find_spec, resolve_name
from pathlib import Path, PurePath
from typing import NamedTuple

import puzzlekit
from puzzlekit._core.errors import SaveError
from puzzlekit._core.faults import is_installed

from .runtime import LACKS

#: The page has two folders side by side, both on its path. The second is also its working folder.
LIBRARY, OWN = "library", "game"
RULES = "_rules_of_the_page"
MAX_OWN_BYTES = 50_000_000

_CARRIED = ("puzzlekit", "traitlets")
#: What only a notebook uses. Imports inside functions would lead there.
_LEFT_BEHIND = ("puzzlekit._widgets", "puzzlekit._storage.export", "puzzlekit._lab.workers")
#: These import every pane, and to compile the designer's would only delay the player.
_EMPTIED = ("puzzlekit._session.panes", "puzzlekit._session.panes.levels")
_NEVER_TRUE = ("TYPE_CHECKING", "__name__ == '__main__'")


class Needs(NamedTuple):
    """What some code imports, what it imports only if it can, and its strings that might name files."""

    modules: frozenset[str]
    optional: frozenset[str]
    strings: frozenset[str]


class Luggage:
    """`files` are by their paths in the page. `own` names those that came from the designer's disk."""

    def __init__(self, rules: str, folders: Iterable[Path], extra: Iterable[str | os.PathLike[str]]) -> None:
        self.files = {f"{OWN}/{RULES}.py": rules.encode()}
        self.own: list[str] = []
        self._seen: set[str] = set()
        self._folders = [Path.cwd(), *folders]
        self._follow(_needs(rules, ""), "the rules")
        for name in (os.fspath(each) for each in extra):
            if not self._add_file(name):
                raise SaveError(f"files names {name!r}, and there is no such file in {Path.cwd()}.")
        with suppress(metadata.PackageNotFoundError):
            if licence := metadata.distribution("traitlets").read_text("licenses/LICENSE"):
                self.files[f"{LIBRARY}/traitlets/LICENSE"] = licence.encode()

    def add_library(self, module: str) -> None:
        """A module of puzzlekit or traitlets, with all of either that it may import."""
        if module in self._seen or module.startswith(_LEFT_BEHIND):
            return
        self._seen.add(module)
        top, *rest = module.split(".")
        if found := _file_in(Path(inspect.getfile(sys.modules[top])).parent.parent, module):
            path, package = found
            content = b"" if module in _EMPTIED else path.read_bytes()
            self.files[f"{LIBRARY}/{_place(module, package)}"] = content
            if module == package and len(rest) == 1:
                self._add_data(path.parent, f"{LIBRARY}/{top}/{rest[0]}")
            needs = _needs(content, package)
            for each in (*needs.modules, *needs.optional, ".".join([top, *rest[:-1]])):
                if each.partition(".")[0] in _CARRIED:
                    self.add_library(each)

    def _add_data(self, folder: Path, place: str) -> None:
        for path in folder.rglob("*"):
            if path.is_file() and path.suffix not in (".py", ".pyc", ".js", ".css"):
                self.files[f"{place}/{path.relative_to(folder).as_posix()}"] = path.read_bytes()

    def _follow(self, needs: Needs, user: str) -> None:
        for module in sorted(needs.modules | needs.optional):
            top = module.partition(".")[0]
            if top in _CARRIED:
                self.add_library(home_of(module))
            elif folder := _own_folder(top):
                self._add_own(folder, module)
            elif module in needs.modules and (top not in sys.stdlib_module_names or top in LACKS):
                raise lacking(top, user)
        for name in sorted(needs.strings):
            self._add_file(name)

    def _add_own(self, folder: Path, module: str) -> None:
        if not module or module in self._seen:
            return
        self._seen.add(module)
        self._add_own(folder, module.rpartition(".")[0])
        if found := _file_in(folder, module):
            path, package = found
            place = _place(module, package)
            self._carry(place, path)
            self._folders += [folder, path.parent]
            self._follow(_needs(path.read_bytes(), package), place)
            for name in sorted(_needs(path.read_bytes(), package).strings) if package else ():
                self._add_file(str(PurePath(place).parent / name))

    def _add_file(self, name: str) -> bool:
        for folder in self._folders:
            if os.path.isfile(folder / name):
                self._carry(name, folder / name)
                return True
        return False

    def _carry(self, name: str, path: Path) -> None:
        if name in self.own:
            return
        if path.stat().st_size + sum(map(len, self.files.values())) > MAX_OWN_BYTES:
            raise SaveError(f"With {name}, the page's files would pass the limit of {MAX_OWN_BYTES:,} bytes.")
        if not os.path.isabs(name) and ".." in PurePath(name).parts:
            raise SaveError(f"A page cannot carry {name}, which is outside your folder. Move it in.")
        # A full path from Windows is one long name to the page.
        place = name if name.startswith("/") else f"{OWN}/{name}"
        self.files[place] = path.read_bytes()
        self.own.append(name)


def lacking(package: str, user: str) -> SaveError:
    return SaveError(
        f"A page cannot have the package {package}, which is used by {user}. It has only Python's standard "
        "library, traitlets, puzzlekit's games and your own files."
    )


def home_of(module: str) -> str:
    """`puzzlekit.Scene` is loaded on first use, from a module that no import statement names."""
    name = module.removeprefix("puzzlekit.")
    if name not in puzzlekit.__all__:
        return module
    value = getattr(puzzlekit, name)
    return str(value.__name__ if inspect.ismodule(value) else value.__module__)


def _own_folder(top: str) -> Path | None:
    """The folder from which a module is imported, if it is one that the designer writes."""
    if top == "__main__":
        return None
    if file := getattr(sys.modules.get(top), "__file__", None):
        places = [os.path.dirname(file) if hasattr(sys.modules[top], "__path__") else file]
    else:
        spec = None if top in sys.stdlib_module_names else find_spec(top)
        places = list(spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    own = (place for place in places if os.path.isdir(place) or place.endswith(".py"))
    return next((Path(place).parent for place in own if not is_installed(place)), None)


def _file_in(folder: Path, module: str) -> tuple[Path, str] | None:
    """A module's file, and the package that its relative imports start from."""
    *above, name = module.split(".")
    folder = folder.joinpath(*above)
    # Names are listed, since on some systems `Scene.py` would find `scene.py`.
    names = os.listdir(folder) if folder.is_dir() else ()
    if name in names and (folder / name / "__init__.py").is_file():
        return folder / name / "__init__.py", module
    return (folder / f"{name}.py", ".".join(above)) if f"{name}.py" in names else None


def _place(module: str, package: str) -> str:
    return module.replace(".", "/") + ("/__init__.py" if module == package else ".py")


@lru_cache(maxsize=1024)
def _needs(code: str | bytes, package: str) -> Needs:
    found: dict[bool, set[str]] = {False: set(), True: set()}
    aliases, attributes, strings = set(), set(), set()
    for node, optional in _run(ast.parse(code), False):
        match node:
            case ast.Import(names=names):
                found[optional].update(each.name for each in names)
                aliases |= {each.asname or each.name for each in names if each.name == "puzzlekit"}
            case ast.ImportFrom(module=module, names=names, level=level):
                base = resolve_name("." * level + (module or ""), package)
                found[optional].update([base, *(f"{base}.{each.name}" for each in names)])
            case ast.Attribute(value=ast.Name(id=owner), attr=name):
                attributes.add((owner, name))
            case ast.Constant(value=str(words)) if len(words) < 260 and words.isprintable():
                strings |= {words} if PurePath(words).suffix and not words.endswith(".html") else set()
    found[False] |= {f"puzzlekit.{name}" for owner, name in attributes if owner in aliases}
    return Needs(frozenset(found[False]), frozenset(found[True]), frozenset(strings))


def _run(tree: ast.AST, optional: bool) -> Iterator[tuple[ast.AST, bool]]:
    """The nodes that an import of the code may come to run, and whether an ImportError there is caught."""
    waiting = [(tree, optional)]
    while waiting:
        node, optional = waiting.pop()
        yield node, optional
        children: Iterable[ast.AST] = ast.iter_child_nodes(node)
        if isinstance(node, ast.If) and ast.unparse(node.test).endswith(_NEVER_TRUE):
            children = node.orelse
        elif isinstance(node, ast.Try) and any(map(_catches_imports, node.handlers)):
            waiting += [(child, True) for child in node.body]
            children = [*node.handlers, *node.orelse, *node.finalbody]
        waiting += [(child, optional) for child in children]


def _catches_imports(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else ""
    return "ImportError" in caught or "ModuleNotFoundError" in caught
