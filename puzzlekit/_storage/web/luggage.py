"""The files that a page carries: puzzlekit, its libraries, and the designer's that the rules use."""

import ast
import os
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import metadata
from importlib.util import resolve_name
from pathlib import Path

import puzzlekit
from puzzlekit._core.errors import SaveError
from puzzlekit._sending.origins import own_folder

from .runtime import LACKS

#: A page has two folders side by side, both on its path. The second is also its working folder.
LIBRARY, OWN = "library", "game"
RULES = "_rules_of_the_page"
MAX_OWN_BYTES = 50_000_000

#: All pure Python. Beautiful Soup, which needs the last two, turns an uploaded pack into text.
_DISTRIBUTIONS = ("traitlets", "fastjsonschema", "beautifulsoup4", "soupsieve", "typing_extensions")
_OFFERED = ("puzzlekit", "traitlets", *(sys.stdlib_module_names - LACKS))
_LEFT_BEHIND = ("_docs", "_frontend", "_launch", "_notebooks", "_study", "_table", "_widgets")
#: These import every pane, and to compile the designer's would only delay the player.
_EMPTIED = ("_session/panes/__init__.py", "_session/panes/levels/__init__.py")
_NEVER_TRUE = ("TYPE_CHECKING", "__name__ == '__main__'")


@cache
def library() -> dict[str, bytes]:
    """By their paths in the page."""
    files, root = {}, Path(puzzlekit.__file__).parent
    for path in sorted(root.rglob("*")):
        place = path.relative_to(root).as_posix()
        if path.is_file() and path.suffix != ".pyc" and not place.startswith(_LEFT_BEHIND):
            files[f"{LIBRARY}/puzzlekit/{place}"] = b"" if place in _EMPTIED else path.read_bytes()
    for file in (file for name in _DISTRIBUTIONS for file in metadata.files(name) or ()):
        if (file.suffix == ".py" and "tests" not in file.parts) or file.name.startswith("LICENSE"):
            files[f"{LIBRARY}/{file.as_posix()}"] = file.read_binary()
    return files


class OwnFiles:
    """The rules' script, every module of the designer's that it imports, and what is added to them."""

    def __init__(self, script: str) -> None:
        #: By their paths in the page's working folder.
        self.files = {f"{RULES}.py": script.encode()}
        #: The designer's folders, which that one folder stands for.
        self.roots = [Path.cwd()]
        self._follow(script, "", "the rules")

    @property
    def names(self) -> list[str]:
        return list(self.files)[1:]

    def add(self, name: str | os.PathLike[str]) -> None:
        """A relative name is from the working folder. No path of this machine goes into the page."""
        path = Path(os.path.abspath(name))
        if not path.is_file():
            raise SaveError(f"files names {os.fspath(name)!r}, and there is no such file in {Path.cwd()}.")
        root = next((root for root in self.roots if path.is_relative_to(root)), None)
        if root is None:
            raise SaveError(f"A page cannot carry {path}, which is outside your folder. Move it in.")
        self._carry(path.relative_to(root).as_posix(), path)
        # A file beside a module may be named from the module or from the working folder.
        for other in self.roots[1:]:
            if path.is_relative_to(other):
                self._carry(path.relative_to(other).as_posix(), path)

    def _carry(self, place: str, path: Path) -> None:
        if place in self.files:
            return
        if path.stat().st_size + sum(map(len, self.files.values())) > MAX_OWN_BYTES:
            raise SaveError(
                f"With {place}, the page's files would pass the limit of {MAX_OWN_BYTES:,} bytes."
            )
        self.files[place] = path.read_bytes()

    def _follow(self, code: str | bytes, package: str, user: str) -> None:
        """Every import statement counts, since a trial cannot reach every line."""
        for module, optional in _imports(ast.parse(code), package):
            top = module.partition(".")[0]
            if top not in _OFFERED and (root := own_folder(top)):
                self._add_module(root, module.split("."))
            elif top not in _OFFERED and not optional:
                raise lacking(top, user)

    def _add_module(self, root: Path, parts: list[str]) -> None:
        if len(parts) > 1:
            self._add_module(root, parts[:-1])
        folder = root.joinpath(*parts[:-1])
        # Names are listed, since on some systems `Scene.py` would find `scene.py`.
        names = os.listdir(folder) if folder.is_dir() else ()
        is_package = parts[-1] in names and (folder / parts[-1] / "__init__.py").is_file()
        place = "/".join(parts) + ("/__init__.py" if is_package else ".py")
        if place not in self.files and (is_package or f"{parts[-1]}.py" in names):
            self.roots += [] if root in self.roots else [root]
            self._carry(place, root / place)
            self._follow(self.files[place], ".".join(parts if is_package else parts[:-1]), place)


def lacking(package: str, user: str) -> SaveError:
    return SaveError(
        f"A page cannot have the package {package}, which is used by {user}. It has only Python's standard "
        "library, traitlets, puzzlekit's games and your own files."
    )


def _imports(node: ast.AST, package: str, optional: bool = False) -> Iterator[tuple[str, bool]]:
    """Each module that the code may come to import, and whether an ImportError there is caught."""
    children: Iterable[ast.AST] = ast.iter_child_nodes(node)
    match node:
        case ast.Import(names=names):
            yield from ((each.name, optional) for each in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            base = resolve_name("." * level + (module or ""), package)
            yield from ((f"{base}.{each.name}", optional) for each in names)
        case ast.If(test=test, orelse=orelse) if ast.unparse(test).endswith(_NEVER_TRUE):
            children = orelse
        case ast.Try(body=body, handlers=handlers) if any(map(_catches_imports, handlers)):
            yield from (found for child in body for found in _imports(child, package, True))
            children = [child for child in children if child not in body]
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _imports(child, package, optional)


def _catches_imports(handler: ast.ExceptHandler) -> bool:
    caught = ast.unparse(handler.type) if handler.type else ""
    return "ImportError" in caught or "ModuleNotFoundError" in caught
