"""As much of puzzlekit and its libraries as a page's player and rules may come to import."""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module, metadata
from pathlib import Path

import puzzlekit
from puzzlekit._scene import emoji

from .imports import files_of, imports_in
from .luggage import LIBRARY, OwnFiles

#: By package, its distribution. All are pure Python. Beautiful Soup turns an uploaded pack into text.
_LIBRARIES = {"traitlets": "traitlets", "fastjsonschema": "fastjsonschema", "bs4": "beautifulsoup4"}
#: The files in which a game may name an emoji.
_TEXT = (".py", ".txt", ".toml", ".json")
#: What only a notebook uses. Imports inside functions would lead there.
_LEFT_BEHIND = tuple(
    f"puzzlekit.{name}" for name in ("_frontend", "_storage.export", "_study", "_table", "_widgets")
)
#: In place of files that bring far more than a page uses: the designer's panes, parsers of HTML, and
#: backports that its Python does not need.
_STAND_INS = {
    "puzzlekit/_session/panes/__init__.py": b"",
    "puzzlekit/_session/panes/levels/__init__.py": b"",
    "bs4/__init__.py": b"",
    "typing_extensions.py": b"from typing import *\n",
}


def library(own: OwnFiles) -> dict[str, bytes]:
    """By their paths in the page."""
    files = dict(_STAND_INS)
    waiting, seen = ["puzzlekit._page.trial", *_wanted_by(own)], set[str]()
    while waiting:
        module = _home(waiting.pop())
        top = module.partition(".")[0]
        if module in seen or top not in ("puzzlekit", *_LIBRARIES) or module.startswith(_LEFT_BEHIND):
            continue
        seen.add(module)
        root = Path(inspect.getfile(import_module(top))).parents[1]
        for place in files_of(module, root):
            if place not in files:
                files[place] = (root / place).read_bytes()
                waiting += [name for name, _ in imports_in(files[place], place)]
                if top == "puzzlekit" and place.endswith("/__init__.py") and place.count("/") > 1:
                    for path in _data_in((root / place).parent):
                        files[path.relative_to(root).as_posix()] = path.read_bytes()
    code = (text for place, text in (files | own.files).items() if place.endswith(_TEXT))
    files["puzzlekit/_scene/emoji/fluent.zip"] = emoji.archive_for(b"".join(code).decode(errors="replace"))
    for file in (file for name in _LIBRARIES.values() for file in metadata.files(name) or ()):
        if file.name.startswith("LICENSE"):
            files[file.as_posix()] = file.read_binary()
    return {f"{LIBRARY}/{place}": content for place, content in sorted(files.items())}


def _wanted_by(own: OwnFiles) -> Iterator[str]:
    """`pk.Scene` needs no import statement, so any mention of a public name counts."""
    for place, code in own.files.items():
        if place.endswith(".py"):
            yield from (module for module, _ in imports_in(code, place))
            words = set(re.findall(r"\w+", code.decode(errors="replace")))
            yield from (f"puzzlekit.{name}" for name in words.intersection(puzzlekit.__all__))


def _home(module: str) -> str:
    """A public name loads on first use, from a module that no import statement names."""
    name = module.removeprefix("puzzlekit.")
    if name == module or name not in puzzlekit.__all__:
        return module
    value = getattr(puzzlekit, name)
    return str(value.__name__ if inspect.ismodule(value) else value.__module__)


def _data_in(folder: Path) -> Iterator[Path]:
    """A package's levels, pictures and the like, without those of the packages inside it."""
    for path in folder.iterdir():
        if path.is_dir() and not (path / "__init__.py").exists():
            yield from _data_in(path)
        elif path.is_file() and path.suffix not in (".py", ".pyc"):
            yield path
