"""`pk.host`: open a table, or take up one that was open when its host stopped."""

import html
import os
import socket
import threading
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.disk import set_aside
from puzzlekit._core.errors import ParameterError, SaveError, brief
from puzzlekit._core.playing.play import Play
from puzzlekit._session.panes.consent import Consent
from puzzlekit._session.panes.outcome import Outcome
from puzzlekit._session.panes.timeline import Timeline
from puzzlekit._session.session import Session
from puzzlekit._session.viewers.connections import Connections, connections_of
from puzzlekit._storage.home import home
from puzzlekit._storage.keys import level_key
from puzzlekit._storage.stores import Stores

from . import limits, record, settings
from .people import new_secret
from .record import Stored
from .room import Room
from .server import Door, Server

LOOPBACK = "127.0.0.1"

#: Held while a table is listed or struck off, and never while waiting for a session.
_lock = threading.RLock()
_servers: dict[tuple[str, int], Server] = {}
_tables: dict[Path, "Table | None"] = {}


class Table:
    """A game that friends join by its link, `url`. Made by `host`, and open until `close`."""

    def __init__(
        self,
        talk: Connections,
        own: bool,
        server: Server,
        folder: Path,
        stored: Stored,
        choices: Sequence[str],
        public_url: str | None,
    ) -> None:
        self._talk, self._own, self._server, self._folder = talk, own, server, folder
        self._secret, self._open = stored.secret, True
        #: The link to give to friends. Whoever has it can come in.
        self.url = f"{public_url or _own_url(server)}/t/{stored.secret}/"
        self._room = Room(talk, folder, stored, choices, self.pause, keeps_shelf=not own)
        server.open(stored.secret, Door(self._room, public_url))

    @property
    def game(self) -> Game[Any]:
        """The game being played. Set one of its parameters to change a rule, and the players are told."""
        return self._talk.session.game

    @property
    def people(self) -> dict[int, str]:
        """By seat, the names of those who hold one."""
        return dict(sorted(self._talk.session.seating.people.items()))

    @property
    def plays(self) -> Path:
        """A folder with a save of each game so far, the one under way included, for `study` and `load`."""
        if self._open:
            with self._talk.session.lock:
                self._room.keeper.save_play()
        self._room.keeper.plays.mkdir(exist_ok=True)
        return self._room.keeper.plays

    @property
    def error(self) -> str | None:
        """The exception that a rule last raised, until the next move. Players are not shown it."""
        return str(fault) if (fault := self._talk.session.fault) else None

    def pause(self) -> None:
        """Stop serving. Hosting the same game again takes the table up where it was, with the same link."""
        self._stop(None)

    def close(self) -> None:
        """End the table for good: its link stops working. The plays are kept."""
        self._stop("The host has closed this table.")

    def _stop(self, words: str | None) -> None:
        with _lock:
            if not self._open:
                if words and self._folder not in _tables:
                    (self._folder / record.FILE).unlink(missing_ok=True)
                return
            self._open = False
            self._server.shut(self._secret, words)

        def finish() -> None:
            if words:
                (self._folder / record.FILE).unlink(missing_ok=True)
            if self._own:
                self._talk.session.close()
            _release(self._folder)

        self._room.close(finish)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Table: {title_of(self.game)}, {f'at {self.url}' if self._open else 'closed'}>"

    def _repr_html_(self) -> str:
        title, url = html.escape(title_of(self.game)), html.escape(self.url)
        if not self._open:
            return f"<p>The table for {title} is closed.</p>"
        local = self._server.loopback and self.url.startswith(_own_url(self._server))
        reach = "Only this computer can reach it." if local else "Whoever has the link can come in."
        link = f'<a href="{url}" target="_blank" rel="noreferrer">{url}</a>'
        return f"<p>A table for <strong>{title}</strong> is open at {link}. {reach}</p>"


def host(
    game: object,
    *,
    address: str = LOOPBACK,
    port: int | None = None,
    public_url: str | None = None,
    choices: str | Sequence[str] | None = None,
    folder: str | os.PathLike[str] | None = None,
    resume: bool = True,
) -> Table:
    """Open a table for a game, its class or a workbench, and return at once. Friends join by `table.url`.

    It listens on this computer alone, unless `address` names another. `public_url` is where a proxy serves
    it. `choices` names the parameters that the lobby offers: by default players, level and rounds. Tables are
    stored under `folder`. One of this game that was never closed is taken up again, unless `resume` is False.

    `choices=""` offers none. By default, `port` is the one that the table had or any free one, and `folder`
    is `tables/` in puzzlekit's folder.
    """
    talk = connections_of(game)
    if talk and talk.session.closed:
        raise RuntimeError("This workbench is closed. Open another with pk.play(bench.game).")
    for table in list(_tables.values()):
        if table and table._talk is talk and table._open:  # noqa: SLF001
            if address != table._server.address or port not in (None, table._server.port):  # noqa: SLF001
                raise ParameterError(f"This workbench is at a table already, {table.url}. Close that first.")
            return table
    rules = talk.session.game if talk else _a_game(game).replace()
    offered, public_url = settings.checked_choices(rules, choices), _checked_url(public_url)
    if not isinstance(address, str) or not address.strip():
        raise ParameterError(f'address is text such as "127.0.0.1" or "0.0.0.0", not {brief(address)}.')
    if port is not None and (type(port) is not int or not 0 <= port < 2**16):
        raise ParameterError(f"port is a whole number from 0 to 65535, not {brief(port)}.")
    own = talk is None
    talk = talk or _own_session(rules)
    place = None
    try:
        root = home() / "tables" if folder is None else Path(folder).expanduser()
        server, place, stored = _claim(
            root.resolve(), level_key(rules), address.strip(), port or None, resume
        )
        table = _tables[place] = Table(talk, own, server, place, stored, offered, public_url)
    except BaseException:
        if own:
            talk.session.close()
        _release(place)
        raise
    return table


def waiting(game: Game[Any], address: str, port: int | None, folder: str | None) -> int:
    """How many stored tables of a game `host` could take up."""
    root = home() / "tables" if folder is None else Path(folder).expanduser()
    return len(list(_stored(root.resolve(), level_key(game), address, port)))


def _a_game(game: object) -> Game[Any]:
    game = game() if isinstance(game, type) and issubclass(game, Game) else game
    if not isinstance(game, Game):
        raise TypeError(
            f"Expected a game such as pk.NibblerCrew(players=3), or a workbench, not {brief(game)}."
        )
    return game


def _own_session(game: Game[Any]) -> Connections:
    session = Session(Play.begin(game), game, stores=Stores(browser=False))
    talk = Connections(session)
    session.begin([Consent, Timeline, Outcome], hints=False)
    return talk


def _checked_url(url: object) -> str | None:
    if url is None:
        return None
    parts = urlsplit(url.strip() if isinstance(url, str) else "")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise ParameterError(
            f'public_url is an address such as "https://games.example.org", not {brief(url)}.'
        )
    usual = {"http": ":80", "https": ":443"}[parts.scheme]
    return f"{parts.scheme}://{parts.netloc.lower().removesuffix(usual)}{parts.path.rstrip('/')}"


def _own_url(server: Server) -> str:
    name = socket.gethostname() if server.address in ("0.0.0.0", "::") else server.address
    return f"http://{f'[{name}]' if ':' in name else name}:{server.port}"


#: The server of each table in `_tables`.
_served_by: dict[Path, Server] = {}


def _claim(root: Path, key: str, address: str, port: int | None, resume: bool) -> tuple[Server, Path, Stored]:
    """Two hosts cannot take up one table, since only one of them can have its port."""
    with _lock:
        if len(_tables) >= limits.TABLES:
            raise RuntimeError(f"A host has room for {limits.TABLES} tables. Close one first.")
        found = None
        for place, stored in _stored(root, key, address, port) if resume else ():
            try:
                found = _server_at(address, stored.port), place, stored
                break
            except OSError:
                if port is None:
                    told = f"Its table was on port {stored.port}, which is in use. This one is new."
                    warnings.warn(told, stacklevel=3)
        if found is None:
            root.mkdir(parents=True, exist_ok=True)
            running = next((each for each in _servers.values() if each.address == address), None)
            server = running if running and port is None else _server_at(address, port or 0)
            place = root / f"{key.rpartition('-')[0]}-{os.urandom(4).hex()}"
            place.mkdir(mode=0o700)
            found = server, place, Stored(new_secret(), address, server.port, key)
        _tables[found[1]], _served_by[found[1]] = None, found[0]
        return found


def _server_at(address: str, port: int) -> Server:
    if (address, port) not in _servers:
        try:
            server = Server(address, port)
        except OSError as error:
            told = f"The table cannot listen on {address}{f', port {port}' * bool(port)}: {error.strerror}"
            raise OSError(error.errno, told) from None
        port = server.port
        _servers[address, port] = server
    return _servers[address, port]


def _release(place: Path | None) -> None:
    with _lock:
        if place:
            del _tables[place], _served_by[place]
        for at, server in list(_servers.items()):
            if server not in _served_by.values():
                del _servers[at]
                server.stop()


def _stored(root: Path, key: str, address: str, port: int | None) -> Iterator[tuple[Path, Stored]]:
    """The tables of a game that are not open here, the one last played first."""
    files = [file for file in root.glob(f"*/{record.FILE}") if file.parent not in _tables]
    for file in sorted(files, key=lambda file: -file.stat().st_mtime):
        try:
            stored = record.read(file)
        except (record.NewerTable, OSError) as error:
            warnings.warn(f"The table in {file.parent} is left as it is. {error}", stacklevel=4)
        except SaveError as error:
            warnings.warn(f"A table's file is set aside as {set_aside(file)}. {error}", stacklevel=4)
        else:
            if (
                key in (stored.opened_as, stored.now)
                and stored.address == address
                and port in (None, stored.port)
            ):
                yield file.parent, stored
