"""The files that a designer's rules have read, so that nothing measured outlasts a change to one."""

import os
import sys
from functools import cache
from types import FrameType
from typing import Any, TypeAlias

from puzzlekit._core.faults import is_installed

#: By path, as the rule wrote it. A file that is missing has no stamp.
Stamps: TypeAlias = dict[str, tuple[int, ...] | None]

_READING = frozenset({"open", "os.listdir", "os.scandir", "sqlite3.connect"})
_stamps: Stamps = {}
_edition = 0


def edition() -> int:
    """A number that goes up when one of the files has changed. Reading is watched from the first call on."""
    global _edition
    _watch()
    if changed := {path: now for path, was in stamps().items() if (now := _stamp(path)) != was}:
        _stamps.update(changed)
        _edition += 1
    return _edition


def stamps() -> Stamps:
    """For a worker to send back with its answers."""
    return _stamps.copy()


def adopt(theirs: Stamps) -> None:
    for path, stamp in theirs.items():
        _stamps.setdefault(path, stamp)


def _stamp(path: str) -> tuple[int, ...] | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@cache
def _watch() -> None:
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _READING or not isinstance(arguments[0], str | bytes | os.PathLike):
        return
    if event == "open" and arguments[2] & os.O_WRONLY:
        return
    path = os.fsdecode(arguments[0])
    if path not in _stamps and _is_in_a_rule(sys._getframe().f_back) and not is_installed(path):
        _stamps[path] = _stamp(path)


def _is_in_a_rule(frame: FrameType | None) -> bool:
    """Whether the kit called a designer's code, which is doing this. What it imports is known by its code."""
    hers = False
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        if not is_installed(frame.f_code.co_filename):
            hers = True
        elif hers and frame.f_globals.get("__name__", "").startswith("puzzlekit."):
            return True
        frame = frame.f_back
    return False
