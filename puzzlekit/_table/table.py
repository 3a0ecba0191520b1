"""`pk.host`: open a table, or take up one that was open when its host stopped."""

import html
import ipaddress
import os
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.secrets import refuse_peeking
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.playing.play import Play, as_game
from puzzlekit._session.panes.consent import Consent
from puzzlekit._session.panes.outcome import Outcome
from puzzlekit._session.panes.timeline import Timeline
from puzzlekit._session.session import Session
from puzzlekit._session.viewers.connections import Connections, connections_of
from puzzlekit._storage.keys import level_key
from puzzlekit._storage.stores import Stores

from . import settings
from .guests import Guests
from .places import Place, claim, root_of
from .server import Route, Server

LOOPBACK = "127.0.0.1"
_SET_BY_BINDER = ("BINDER_LAUNCH_HOST", "BINDER_REPO_URL", "BINDER_REQUEST")

#: The open tables with their servers, by the session that each serves.
_hosted: dict[Connections, tuple["Table", Server]] = {}
_stopping = threading.Lock()


class Table:
    """A game that friends join by its link, `url`. Made by `host`, and open until `close`."""

    def __init__(self, guests: Guests, place: Place, public_url: str | None, resources: ExitStack) -> None:
        self._guests, self._session, self._place = guests, guests.session, place
        self._resources, self._open = resources, True
        #: The link to give to friends. Whoever has it can come in.
        self.url = f"{public_url or _own_url(place.server)}/t/{place.stored.secret}/"
        guests.recorder.on_close = self.pause
        _hosted[guests.connections] = self, place.server
        place.server.open(place.stored.secret, Route(guests, public_url))

    @property
    def game(self) -> Game[Any]:
        """The game being played. Set one of its parameters to change a rule, and the players are told."""
        return self._session.game

    @property
    def people(self) -> dict[int, str]:
        """By seat, the names of those who hold one."""
        return dict(sorted(self._session.seating.people.items()))

    @property
    def plays(self) -> Path:
        """A folder with a save of each game so far, the one under way included, for `study` and `load`."""
        if self._open:
            with self._session.lock:
                self._guests.recorder.save_play(still_open=True)
        self._guests.recorder.plays.mkdir(exist_ok=True)
        return self._guests.recorder.plays

    @property
    def error(self) -> str | None:
        """The exception that a rule last raised, until the next move. Players are not shown it."""
        return str(fault) if (fault := self._session.fault) else None

    def pause(self) -> None:
        """Stop serving. Hosting the same game again takes the table up where it was, with the same link."""
        self._stop(None)

    def close(self) -> None:
        """End the table for good: its link stops working. The plays are kept."""
        self._stop("The host has closed this table.")

    def _stop(self, words: str | None) -> None:
        with _stopping:
            was_open, self._open = self._open, False
        if was_open:
            del _hosted[self._guests.connections]
            self._place.server.shut(self._place.stored.secret, words)
            self._guests.close(then=lambda: self._give_up(forget=bool(words)))
        elif words:
            self._place.forget()

    def _give_up(self, forget: bool) -> None:
        self._resources.close()
        if forget:
            self._place.forget()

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
        local = self._place.server.loopback and self.url.startswith(_own_url(self._place.server))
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
    shared = connections_of(game)
    if shared and shared.session.closed:
        raise RuntimeError("This workbench is closed. Open another with pk.play(bench.game).")
    if shared and (hosted := _hosted.get(shared)):
        table, server = hosted
        if address != server.address or port not in (None, server.port):
            raise ParameterError(f"This workbench is at a table already, {table.url}. Close that first.")
        return table
    rules = shared.session.game if shared else as_game(game, "pk.NibblerCrew(), or a workbench").replace()
    offered, public_url = settings.checked_choices(rules, choices), _checked_url(public_url)
    refuse_peeking(rules, "A table")
    if not public_url and any(name in os.environ for name in _SET_BY_BINDER):
        raise RuntimeError(
            "Friends cannot reach a table on Binder. The only way in, jupyter-server-proxy included, needs "
            "this Jupyter server's token, with which a guest could run any code and read every secret. "
            'Host it on your own computer, or send a page: pk.export(game, "game.html").'
        )
    if not isinstance(address, str) or not address.strip():
        raise ParameterError(f'address is text such as "127.0.0.1" or "0.0.0.0", not {brief(address)}.')
    if port is not None and (type(port) is not int or not 0 <= port < 2**16):
        raise ParameterError(f"port is a whole number from 0 to 65535, not {brief(port)}.")
    with ExitStack() as undo:
        connections = shared or _own_session(rules)
        if not shared:
            undo.callback(connections.session.close)
        place = claim(root_of(folder), level_key(rules, as_typed=True), address.strip(), port or None, resume)
        undo.callback(place.release)
        place.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        guests = Guests(connections, place.folder, place.stored, offered, keeps_shelf=bool(shared))
        return Table(guests, place, public_url, undo.pop_all())


def _own_session(game: Game[Any]) -> Connections:
    session = Session(Play.begin(game), game, stores=Stores(browser=False))
    connections = Connections(session)
    session.begin([Consent, Timeline, Outcome], hints=False)
    return connections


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


def _network_address() -> str:
    """Phones seldom know a machine's name. Home routers give out 192.168, while Docker and VPNs do not."""
    from jupyter_client.localinterfaces import public_ips

    found = [each for each in public_ips() if not ipaddress.ip_address(each).is_link_local]
    return str(min(found, key=lambda each: (each[:8] != "192.168.", each[:3] != "10."), default=LOOPBACK))


def _own_url(server: Server) -> str:
    name = _network_address() if server.address in ("0.0.0.0", "::") else server.address
    return f"http://{f'[{name}]' if ':' in name else name}:{server.port}"
