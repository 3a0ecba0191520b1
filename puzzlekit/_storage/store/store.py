"""Records in memory, kept in step with a folder and a browser. Copies of a record are merged."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from puzzlekit._core.disk import set_aside

from .kinds import Address, Kind, NewerFormat, Where
from .places import Browser, Folder, copies_of, key_of

T = TypeVar("T")

_MADE_ROOM = "The oldest {} was deleted to make room. Save or download the plays that you want to keep."


class Store:
    """What goes wrong is told in `trouble`, and never raised. Any thread may call it."""

    def __init__(self, folder: Path | None = None, browser: bool = False) -> None:
        self.folder = Folder(folder) if folder else None
        self.browser = Browser() if browser else None
        #: For each kind, a count that goes up whenever one of its records changes.
        self.revisions: Counter[Kind[Any]] = Counter()
        #: What the disk has yet to take, with the reason.
        self.unwritten: dict[Address, str] = {}
        #: Called when a write has failed, so that someone may `retry` later.
        self.on_unwritten: Callable[[], None] = lambda: None
        #: What else has gone wrong, in words for the player, by what it befell.
        self.troubles: dict[object, str] = {}
        #: By a class's name and its file, the name that its records go by.
        self.names: dict[tuple[str, Path], str] = {}
        self._groups: dict[Address, dict[str, Any]] = {}
        #: The groups that a browser has shown, and the copies that only a newer release may replace.
        self._recalled: set[Address] = set()
        self._newer: set[tuple[Address, Where]] = set()
        self._lock = threading.RLock()

    @property
    def revision(self) -> int:
        return self.revisions.copy().total()

    @property
    def trouble(self) -> str:
        told = [*self.troubles.copy().values(), *self.unwritten.copy().values()]
        return " ".join(dict.fromkeys(filter(None, told)))

    def records(self, kind: Kind[T], group: str) -> Mapping[str, T]:
        """By name. A group is read when it is first asked for, and after that by `refresh`."""
        if Address(kind, group) not in self._groups:
            self.refresh(kind, group)
        return self._groups[Address(kind, group)]

    def refresh(self, kind: Kind[Any], group: str) -> None:
        """Take in what other workbenches have written since."""
        with self._lock:
            self._groups.setdefault(Address(kind, group), {})
            for address in self.folder.sizes(kind, group) if self.folder else ():
                try:
                    self._take_in_file(address)
                except OSError as error:
                    self.troubles[address] = f"{error.filename} could not be read: {error.strerror}."

    def put(self, kind: Kind[T], group: str, name: str, record: T, to_browser: bool = True) -> None:
        """Merge it with its other copies. It is on disk when this returns, or else in `unwritten`."""
        address = Address(kind, group, name)
        with self._changing():
            self.records(kind, group)
            self._merge(address, record)
            self.unwritten[address] = ""
            self.retry()
            # A copy that has not been read yet may hold more. `recall` brings it up to date.
            if to_browser and (Address(kind, group) in self._recalled or not kind.mirrored):
                self._copy(address)

    def discard(self, kind: Kind[Any], group: str, name: str) -> None:
        """Forget a record, and delete its copies. One that cannot be deleted does no harm."""
        address = Address(kind, group, name)
        with self._changing():
            kept = {key: record for key, record in self.records(kind, group).items() if key != name}
            self._groups[Address(kind, group)] = kept
            self.revisions[kind] += 1
            self.unwritten.pop(address, None)
            if self.folder and (address, "disk") not in self._newer:
                with suppress(OSError):
                    self.folder.path(address).unlink()
            if self.browser and (address, "browser") not in self._newer:
                self.browser.write(key_of(address), None)

    def retry(self) -> None:
        with self._lock:
            if not self.folder:
                self.unwritten.clear()
                return
            for address in list(self.unwritten):
                try:
                    self._write(self.folder, address)
                    del self.unwritten[address]
                except OSError as error:
                    reason = error.strerror or "another kernel is using it"
                    self.unwritten[address] = (
                        f"Your {address.kind.noun} could not be written to {self.folder.root}: "
                        f"{reason}. It will be tried again."
                    )
                    self.on_unwritten()

    def wanted(self) -> list[str]:
        """The keys of the groups in use. A browser answers with what it has under them, for `recall`."""
        return [key_of(group) for group in list(self._groups)] if self.browser else []

    def recall(self, keys: list[str], texts: Mapping[str, str], lengths: Mapping[str, int]) -> None:
        """Merge a browser's copies of some groups, and give it whatever it lacks."""
        if not self.browser:
            return
        with self._changing():
            self.browser.lengths = dict(lengths)
            for group in [group for group in self._groups if key_of(group) in keys]:
                self._recalled.add(group)
                theirs = {at: self._take_in_copy(at, text) for at, text in copies_of(group, texts).items()}
                for name, record in self._groups[group].items() if group.kind.mirrored else ():
                    if theirs.get(group._replace(name=name)) != record:
                        self._copy(group._replace(name=name))
            self.retry()

    def set_copy_aside(self, address: Address, text: str) -> None:
        if self.browser:
            self.browser.write(key_of(address).replace("puzzlekit", "puzzlekit damaged", 1), text)
            self.browser.write(key_of(address), None)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Sending takes the session's lock, so it waits until the store's has been let go."""
        with self._lock:
            yield
            changes = self.browser and self.browser.unsent()
        if self.browser and changes:
            self.browser.send(changes)

    def _merge(self, address: Address, record: Any) -> bool:
        """A group is replaced, never changed, so that readers need no lock."""
        kind, group, name = address
        known = self._groups[Address(kind, group)]
        merged = kind.merged(known[name], record) if name in known else record
        if name in known and merged == known[name]:
            return False
        self._groups[Address(kind, group)] = {**known, name: merged}
        self.revisions[kind] += 1
        return True

    def _record(self, address: Address) -> Any:
        return self._groups[address._replace(name="")][address.name]

    def _take_in_file(self, address: Address) -> None:
        if not (self.folder and (news := self.folder.news(address))):
            return
        path, (content, written) = self.folder.path(address), news
        try:
            self._merge(address, address.kind.read(content.decode("utf-8-sig"), written))
        except NewerFormat:
            self._newer.add((address, "disk"))
            self.troubles[address] = f"{path} is from a newer puzzlekit, so it is left as it is."
        except ValueError:
            self.troubles[address] = f"{path.name} was damaged. It is set aside as {set_aside(path)}."

    def _take_in_copy(self, address: Address, text: str) -> Any:
        copy = f"This browser's copy of your {address.kind.noun}"
        try:
            record = address.kind.read(text, 0)
        except NewerFormat:
            self._newer.add((address, "browser"))
            self.troubles[address, "browser"] = f"{copy} is from a newer puzzlekit, so it is left as it is."
            return None
        except ValueError:
            self.troubles[address, "browser"] = f"{copy} was damaged. It is set aside."
            self.set_copy_aside(address, text)
            return None
        if self._merge(address, record) and address.kind.mirrored:
            self.unwritten[address] = ""
        return record

    def _write(self, folder: Folder, address: Address) -> None:
        kind = address.kind
        with folder.locked():
            if kind.mirrored:
                folder.look_again(address)
                self._take_in_file(address)
            if (address, "disk") in self._newer:
                return
            folder.write(address, kind.text(self._record(address), "disk"))
            for old in set(kind.surplus(folder.sizes(kind), "disk")) - {address}:
                folder.path(old).unlink(missing_ok=True)
                self.troubles[kind] = _MADE_ROOM.format(kind.noun)

    def _copy(self, address: Address) -> None:
        if not self.browser or (address, "browser") in self._newer:
            return
        kind = address.kind
        text = kind.text(self._record(address), "browser")
        if len(text) <= kind.largest_copy:
            sizes = {address: 0} | self.browser.sizes(kind) | {address: len(text)}
            for old in set(kind.surplus(sizes, "browser")) - {address}:
                self.browser.write(key_of(old), None)
                if not self.folder:
                    self.troubles[kind] = _MADE_ROOM.format(kind.noun)
            self.browser.write(key_of(address), text)
        elif not self.folder:
            self.troubles[address] = f"Your {kind.noun} is too large for the browser to keep. Download it."
