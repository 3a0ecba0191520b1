"""The two places that keep text for the store: a folder, and a browser's storage. Neither reads it."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from puzzlekit._core.disk import write_atomically

from .kinds import Address, Kind

_PATIENCE_SECONDS = 2


class Folder:
    """Other kernels write here too. Every method may raise OSError."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._seen: dict[Address, tuple[int, int, int]] = {}

    def path(self, address: Address) -> Path:
        return self.root / address.kind.file.format(group=address.group, name=address.name)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """No other kernel writes between this one's reading a file and its replacing it."""
        self.root.mkdir(parents=True, exist_ok=True)
        if sys.platform == "emscripten":
            # A kernel in a browser has a disk to itself, and no real locks.
            yield
            return
        from filelock import FileLock

        with FileLock(self.root / ".lock", timeout=_PATIENCE_SECONDS):
            yield

    def sizes(self, kind: Kind[Any], group: str = "*") -> dict[Address, int]:
        """Newest first."""
        pattern = re.compile(kind.file.format(group="(?P<group>.+)", name="(?P<name>.+)"))
        found = []
        for path in self.root.glob(kind.file.format(group=group, name="*")):
            if named := pattern.fullmatch(path.relative_to(self.root).as_posix()):
                with suppress(FileNotFoundError):
                    found.append((path.stat(), Address(kind, **named.groupdict())))
        found.sort(key=lambda pair: pair[0].st_mtime_ns, reverse=True)
        return {address: status.st_size for status, address in found}

    def news(self, address: Address) -> tuple[bytes, float] | None:
        """A file's content and time, unless it is missing or is as this kernel last saw it."""
        with suppress(FileNotFoundError, NotADirectoryError), self.path(address).open("rb") as file:
            status = os.fstat(file.fileno())
            if self._seen.get(address) != _stamp(status):
                content, self._seen[address] = file.read(), _stamp(status)
                return content, status.st_mtime
        return None

    def look_again(self, address: Address) -> None:
        """Before a write, stamps are not trusted: two files made in one tick of the clock may share one."""
        self._seen.pop(address, None)

    def write(self, address: Address, text: str) -> None:
        path = self.path(address)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, text.encode(errors="backslashreplace"))
        self._seen[address] = _stamp(path.stat())


def _stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_mtime_ns, status.st_ino, status.st_size


class Browser:
    """What is known of a browser's storage. Changes reach it through `send`, as text or None by key."""

    def __init__(self) -> None:
        self.send: Callable[[dict[str, str | None]], None] = lambda changes: None
        #: The length of all that it keeps, by key.
        self.lengths: dict[str, int] = {}
        self._unsent: dict[str, str | None] = {}

    def sizes(self, kind: Kind[Any]) -> dict[Address, int]:
        """Newest first, if names sort by age. A browser keeps no times."""
        found = {at: length for key, length in self.lengths.items() if (at := address_of(kind, key))}
        return dict(sorted(found.items(), key=lambda item: item[0].name, reverse=True))

    def write(self, key: str, text: str | None) -> None:
        self._unsent[key] = text
        if text is None:
            self.lengths.pop(key, None)
        else:
            self.lengths[key] = len(text)

    def unsent(self) -> dict[str, str | None]:
        changes, self._unsent = self._unsent, {}
        return changes


def key_of(address: Address) -> str:
    return f"puzzlekit {address.kind.noun} {address.group} {address.name}".rstrip()


def address_of(kind: Kind[Any], key: str) -> Address | None:
    """A name becomes part of a path, so only a plain one is taken."""
    named = re.fullmatch(rf"puzzlekit {kind.noun} ([\w-]+)(?: (\w+))?", key)
    return named and Address(kind, named[1], named[2] or "")


def copies_of(group: Address, texts: Mapping[str, str]) -> dict[Address, str]:
    found = {address_of(group.kind, key): text for key, text in texts.items()}
    return {address: text for address, text in found.items() if address and address.group == group.group}
