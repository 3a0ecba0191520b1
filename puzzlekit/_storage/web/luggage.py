"""The designer's files that a page carries."""

import os
import sys
from pathlib import Path

from puzzlekit._core.errors import SaveError
from puzzlekit._sending.origins import own_folder

from .imports import files_of, imports_in
from .runtime import LACKS

#: A page has two folders side by side, both on its path. The second is also its working folder.
LIBRARY, OWN = "library", "game"
RULES = "_rules_of_the_page"
MAX_OWN_BYTES = 50_000_000

_OFFERED = ("puzzlekit", "traitlets", *(sys.stdlib_module_names - LACKS))


class OwnFiles:
    """The rules' script, every module of the designer's that it imports, and what is added to them."""

    def __init__(self, script: str) -> None:
        #: By their paths in the page's working folder.
        self.files = {f"{RULES}.py": script.encode()}
        #: The designer's folders, which that one folder stands for.
        self.roots = [Path.cwd()]
        self._follow(f"{RULES}.py", "the rules")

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

    def _follow(self, place: str, user: str) -> None:
        """Every import statement counts, since a trial cannot reach every line."""
        for module, optional in imports_in(self.files[place], place):
            top = module.partition(".")[0]
            if top not in _OFFERED and (root := own_folder(top)):
                self._add_module(root, module)
            elif top not in _OFFERED and not optional:
                raise lacking(top, user)

    def _add_module(self, root: Path, module: str) -> None:
        for place in files_of(module, root):
            if place not in self.files:
                self.roots += [] if root in self.roots else [root]
                self._carry(place, root / place)
                self._follow(place, place)


def lacking(package: str, user: str) -> SaveError:
    return SaveError(
        f"A page cannot have the package {package}, which is used by {user}. It has only Python's standard "
        "library, traitlets, puzzlekit's games and your own files."
    )
