"""What a module may come to import, and which files that would run."""

import ast
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.util import resolve_name
from pathlib import Path

from puzzlekit._core import syntax

_NEVER_TRUE = ("TYPE_CHECKING", "__name__ == '__main__'")


def files_of(module: str, root: Path) -> Iterator[str]:
    """Its packages' files and then its own, by their paths from `root`. A name that has none is skipped."""
    parts = module.split(".")
    for depth, name in enumerate(parts):
        folder, place = root.joinpath(*parts[:depth]), "/".join(parts[: depth + 1])
        # Names are listed, since on some systems `Scene.py` would find `scene.py`.
        names = os.listdir(folder) if folder.is_dir() else ()
        if name in names and (folder / name / "__init__.py").is_file():
            yield f"{place}/__init__.py"
        elif f"{name}.py" in names:
            yield f"{place}.py"


@lru_cache(maxsize=1024)
def imports_in(code: bytes, place: str) -> tuple[tuple[str, bool], ...]:
    """Each module that the file at `place` names, and whether an ImportError there is caught."""
    return tuple(_imports(syntax.parse(code), ".".join(place.split("/")[:-1])))


def _imports(node: ast.AST, package: str, optional: bool = False) -> Iterator[tuple[str, bool]]:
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
