"""A folder and a port for each table: those that it had when its host stopped, or new ones."""

import os
import threading
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from puzzlekit._core.disk import set_aside
from puzzlekit._core.errors import SaveError
from puzzlekit._storage.home import home

from . import limits, record
from .people import new_secret
from .record import Stored
from .server import Server

#: Held while a place is claimed or released, and never while waiting for a session.
_lock = threading.RLock()
#: By the folder of each open table, its server.
_servers: dict[Path, Server] = {}


class Place(NamedTuple):
    folder: Path
    server: Server
    stored: Stored

    def release(self) -> None:
        with _lock:
            del _servers[self.folder]
            if self.server not in _servers.values():
                self.server.stop()

    def forget(self) -> None:
        """Delete the table's file, unless it has been taken up again."""
        with _lock:
            if self.folder not in _servers:
                (self.folder / record.FILE).unlink(missing_ok=True)


def root_of(folder: str | os.PathLike[str] | None) -> Path:
    return (home() / "tables" if folder is None else Path(folder).expanduser()).resolve()


def claim(root: Path, key: str, address: str, port: int | None, resume: bool) -> Place:
    """Two hosts cannot take up one table, since only one of them can have its port."""
    with _lock:
        if len(_servers) >= limits.TABLES:
            raise RuntimeError(f"A host has room for {limits.TABLES} tables. Close one first.")
        for folder, stored in stored_tables(root, key, address, port) if resume else ():
            try:
                return Place(folder, _serve(folder, address, stored.port), stored)
            except OSError:
                if port is None:
                    told = f"Its table was on port {stored.port}, which is in use. This one is new."
                    warnings.warn(told, stacklevel=3)
        folder = root / f"{key.rpartition('-')[0]}-{os.urandom(4).hex()}"
        server = _serve(folder, address, port)
        return Place(folder, server, Stored(new_secret(), address, server.port, key))


def _serve(folder: Path, address: str, port: int | None) -> Server:
    running = (each for each in _servers.values() if each.address == address and port in (None, each.port))
    try:
        _servers[folder] = next(running, None) or Server(address, port or 0)
    except OSError as error:
        where = f"{address}, port {port}" if port else address
        raise OSError(error.errno, f"The table cannot listen on {where}: {error.strerror}") from None
    return _servers[folder]


def stored_tables(root: Path, key: str, address: str, port: int | None) -> Iterator[tuple[Path, Stored]]:
    """The tables of a game that are not open here, the one last played first."""
    files = [file for file in root.glob(f"*/{record.FILE}") if file.parent not in _servers]
    for file in sorted(files, key=lambda file: -file.stat().st_mtime):
        try:
            stored = record.read(file)
        except (record.NewerTable, OSError) as error:
            warnings.warn(f"The table in {file.parent} is left as it is. {error}", stacklevel=4)
        except SaveError as error:
            warnings.warn(f"A table's file is set aside as {set_aside(file)}. {error}", stacklevel=4)
        else:
            here = stored.address == address and port in (None, stored.port)
            if here and key in (stored.opened_as, stored.now):
                yield file.parent, stored
