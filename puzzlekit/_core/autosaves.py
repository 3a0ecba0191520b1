"""The plays kept on disk without being asked for. Each workbench has a file of its own."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from . import json_data, saved
from .disk import write_atomically
from .errors import SaveError
from .game import Game
from .home import home
from .saves import built_in_base
from .text import count

#: Of one game in one notebook. The largest is kept besides, so that quick tries cannot push out a long play.
MOST_OF_A_GAME = 8
MOST_FILES = 200
MOST_BYTES = 64_000_000


class Autosave(NamedTuple):
    """`about` tells nothing that a player may not know."""

    path: Path
    when: float
    about: str


def drawer(game: Game[Any]) -> str:
    """A name shared by the plays of this game and its variants in this notebook."""
    cls = built_in_base(type(game)) or [base for base in type(game).__mro__ if _is_a_game(base)][-1]
    notebook = os.environ.get("JPY_SESSION_NAME", "")
    place = os.path.abspath(Path(notebook).name) if notebook.endswith(".ipynb") else os.getcwd()
    return f"{cls.__name__[:40]}-{hashlib.blake2b(os.fsencode(place), digest_size=4).hexdigest()}"


def _is_a_game(cls: type) -> bool:
    return issubclass(cls, Game) and cls is not Game


def describe(name: str, level: dict[str, Any], moves: int) -> str:
    chosen = [f"{key} {value}" for key, value in level.items() if isinstance(value, int | str)]
    return ", ".join([name, *(words for words in chosen if len(words) < 25), count(moves, "move")])


def folder() -> Path:
    return home() / "autosaves"


def write(drawer: str, slot: str, content: bytes) -> None:
    folder().mkdir(parents=True, exist_ok=True)
    path = folder() / f"{drawer}-{slot}.json"
    is_new = not path.exists()
    write_atomically(path, content)
    if is_new:
        _prune(drawer, path)


def listed(drawer: str, game: Game[Any]) -> list[Autosave]:
    """Newest first. One that cannot be read is listed too, so that opening it says why."""
    found = []
    for path, status in _files(drawer):
        try:
            kept = saved.read(read(path))
            level = {name: kept.parameters.get(name) for name in game._tagged("level")}
            about = describe(kept.name, level, len(kept.history.line))
        except SaveError:
            about = "A save that this release cannot read"
        except OSError:
            continue
        found.append(Autosave(path, status.st_mtime, about))
    return found


def read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(json_data.MAX_BYTES + 1)


def _files(drawer: str) -> list[tuple[Path, os.stat_result]]:
    """Newest first. Another kernel may be deleting them meanwhile."""
    files = []
    for path in folder().glob(f"{drawer}-*.json"):
        with suppress(OSError):
            files.append((path, path.stat()))
    return sorted(files, key=lambda file: file[1].st_mtime_ns, reverse=True)


def _prune(drawer: str, newest: Path) -> None:
    own = _files(drawer)
    largest = max(own, key=lambda file: file[1].st_size, default=None)
    for file in own[MOST_OF_A_GAME:]:
        if file is not largest and file[0] != newest:
            file[0].unlink(missing_ok=True)
    total = 0
    for number, (path, status) in enumerate(_files("*-????????"), 1):
        total += status.st_size
        if (number > MOST_FILES or total > MOST_BYTES) and path != newest:
            path.unlink(missing_ok=True)
