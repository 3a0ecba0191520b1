"""The Tornado server. It carries messages and holds clients to the limits, and never runs a rule."""

import asyncio
import html
import ipaddress
import itertools
import json
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from tornado import httpserver, iostream, netutil, web, websocket

from puzzlekit._core.contract.game import title_of
from puzzlekit._frontend import bundled
from puzzlekit._session.messages import Message

from . import limits
from .guests import Guests
from .limits import Allowance
from .people import digest

#: The codes with which a socket is closed. After the first, a page does not try again.
DISMISSED, TRY_LATER = 4000, 1013
_ASSETS = {"table.js": "text/javascript", "workbench.css": "text/css", "page.css": "text/css"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_PING_SECONDS = 20
_UNKNOWN_ADDRESS = (
    "This table was not told that it is served at this address. If it is behind a proxy, its host must give "
    'the address, as in pk.host(game, public_url="https://games.example.org"), or with --public-url.'
)
_page_ids = itertools.count(1)


@dataclass(eq=False)
class Route:
    """The way in to one table. Only the server's thread touches it once it is open."""

    guests: Guests
    #: The address that guests use, if a proxy stands in front.
    public_url: str | None
    sockets: set["_Socket"] = field(default_factory=set)
    #: Sockets that the table has not finished with, closed or not.
    held: int = 0
    arrivals: Allowance = field(default_factory=lambda: Allowance(limits.ARRIVAL_RATE, limits.ARRIVAL_BURST))


class Server:
    """One port, and one thread for all the tables on it. It listens as soon as it is made."""

    def __init__(self, address: str, port: int) -> None:
        sockets = netutil.bind_sockets(port, address)
        self.address, self.port = address, int(sockets[0].getsockname()[1])
        self.loopback = all(ipaddress.ip_address(each.getsockname()[0]).is_loopback for each in sockets)
        self.routes: dict[str, Route] = {}
        self.loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = threading.Thread(
            target=self._run, args=(sockets,), name="puzzlekit server", daemon=True
        )
        self._thread.start()

    def _run(self, sockets: list[socket.socket]) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:
            runner.run(self._serve(sockets))

    async def _serve(self, sockets: list[socket.socket]) -> None:
        routes: Any = [(r"/t/([\w-]+)/socket", _Socket), (r"/t/([\w-]+)(/[\w.]*)?", _Files)]
        application = web.Application(
            routes,
            server=self,
            default_handler_class=_Handler,
            # The path holds the table's secret, so it is not logged.
            log_function=lambda handler: None,
            websocket_max_message_size=limits.MESSAGE_BYTES,
            websocket_ping_interval=_PING_SECONDS,
            websocket_ping_timeout=_PING_SECONDS,
        )
        listener = _Listener(
            application,
            max_header_size=32_768,
            max_body_size=1,
            max_buffer_size=131_072,
            idle_connection_timeout=limits.GREETING_SECONDS,
            body_timeout=limits.GREETING_SECONDS,
        )
        listener.add_sockets(sockets)
        await self._stopping.wait()
        listener.stop()
        for stream in listener.streams:
            stream.close()
        await listener.close_all_connections()

    def call(self, work: Callable[..., object], *arguments: object) -> None:
        """On the server's thread, from any other."""
        with suppress(RuntimeError):
            self.loop.call_soon_threadsafe(work, *arguments)

    def open(self, secret: str, route: Route) -> None:
        self.routes[digest(secret)] = route

    def shut(self, secret: str, words: str | None) -> None:
        """With no `words`, the pages keep trying to come back."""
        route, done = self.routes.pop(digest(secret)), Future[None]()

        def close_sockets() -> None:
            try:
                for each in list(route.sockets):
                    each.end(DISMISSED if words else TRY_LATER, words or "The host has stopped.")
            finally:
                done.set_result(None)

        self.call(close_sockets)
        done.result()

    def stop(self) -> None:
        self.call(self._stopping.set)
        self._thread.join()


class _Listener(httpserver.HTTPServer):
    streams: tuple[iostream.IOStream, ...] = ()

    def handle_stream(self, stream: iostream.IOStream, address: tuple[Any, ...]) -> None:
        self.streams = tuple(each for each in self.streams if not each.closed())
        if len(self.streams) >= limits.CONNECTIONS:
            stream.close()
            return
        self.streams += (stream,)
        stream.max_write_buffer_size = 2 * limits.UNREAD_BYTES
        super().handle_stream(stream, address)


class _Handler(web.RequestHandler):
    route: Route

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "private, no-cache")

    def prepare(self) -> None:
        self.server: Server = self.settings["server"]
        route = self.server.routes.get(digest(self.path_args[0])) if self.path_args else None
        if route is None:
            raise web.HTTPError(404)
        self.route = route
        public = urlsplit(route.public_url or "").hostname
        own = ("localhost", "127.0.0.1", "::1", self.server.address, public)
        # Another site's name that leads to this machine would pass for the page's own origin.
        if self.server.loopback and self.request.host_name.strip("[]") not in own:
            raise web.HTTPError(403)

    def is_own_origin(self, origin: str) -> bool:
        public = urlsplit(self.route.public_url or "")
        if public.netloc and origin.lower() == f"{public.scheme}://{public.netloc}".lower():
            return True
        return origin.lower() == f"http://{self.request.host}".lower()

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        told = {
            403: _UNKNOWN_ADDRESS,
            404: "There is no table at this link.",
            503: "This table is busy. Try again in a moment.",
        }
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.finish(told.get(status_code, "That request is refused."))


class _Files(_Handler):
    def get(self, secret: str, name: str | None) -> None:
        if name is None:
            self.redirect(f"{secret}/")
        elif name == "/":
            page = files(__package__).joinpath("page.html").read_text("utf-8")
            self.finish(page.replace("{title}", html.escape(title_of(self.route.guests.session.play.game))))
        elif name == "/reach":
            # A browser does not tell a page why its socket was refused, so the page asks here.
            if not self.is_own_origin(self.get_query_argument("origin", "")):
                raise web.HTTPError(403)
        elif kind := _ASSETS.get(name[1:]):
            self.set_header("Content-Type", f"{kind}; charset=utf-8")
            self.finish(bundled(name[1:]))
        else:
            raise web.HTTPError(404)


class _Socket(_Handler, websocket.WebSocketHandler):
    """A page's first message is `{"key": ...}`, and the answer has the key to use from then on."""

    def initialize(self) -> None:
        self.id = f"guest {next(_page_ids)}"
        self._allowance = Allowance(limits.RATE, limits.BURST)
        self._entered = self._ended = self._refused = False
        #: Each count is written by one thread alone.
        self._asked = self._answered = self._unread = 0

    def prepare(self) -> None:
        super().prepare()
        route = self.route
        strangers = sum(not each._entered for each in route.sockets)  # noqa: SLF001
        crowded = (
            strangers >= limits.STRANGERS or route.held >= limits.PEOPLE * limits.PAGES + limits.STRANGERS
        )
        if crowded or not route.arrivals.take():
            raise web.HTTPError(503)

    def check_origin(self, origin: str) -> bool:
        return self.is_own_origin(origin)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.route.sockets.add(self)
        self._timer = self.server.loop.call_later(limits.GREETING_SECONDS, self.end, TRY_LATER, "Too slow.")

    def _within_limits(self) -> bool:
        if not self._ended and not self._allowance.take():
            self.end(TRY_LATER, "Too many messages.")
        elif not self._ended and self._asked - self._answered >= limits.BACKLOG:
            self.end(TRY_LATER, "The table is busy.")
        elif self._ended and not self._allowance.take():
            self._abort()
        return not self._ended

    def on_ping(self, data: bytes) -> None:
        self._within_limits()

    on_pong = on_ping

    def on_message(self, message: str | bytes) -> None:
        if not self._within_limits():
            return
        try:
            data = json.loads(message)
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict) or type(data.get("n", 0)) is not int:
            self.end(DISMISSED, "That message could not be read.")
        elif self._entered and "ping" in data:
            # A page cannot see the protocol's own pings. This is answered even while a rule is slow.
            self._write('{"pong":true}')
        elif self._entered:
            self._asked += 1
            self.route.guests.later(partial(self._deliver, data))
        else:
            self._entered, key = True, data.get("key")
            self._timer.cancel()
            self.route.held += 1
            self.route.guests.later(
                partial(self.route.guests.enter, self, key if isinstance(key, str) else "")
            )

    def _deliver(self, message: Message) -> None:
        self._answered += 1
        if not self._refused:
            self.route.guests.receive(self, message)

    def post(self, message: Message) -> None:
        self.server.call(self._write, json.dumps(message, separators=(",", ":")))

    def dismiss(self, words: str) -> None:
        self.server.call(self.end, DISMISSED, words)

    def _write(self, text: str) -> None:
        if self._ended:
            return
        if self._unread > limits.UNREAD_BYTES:
            self._abort()
            return
        try:
            self._unread += len(text)
            self.write_message(text).add_done_callback(partial(self._written, len(text)))
        except (websocket.WebSocketClosedError, iostream.StreamBufferFullError):
            self._abort()

    def _written(self, size: int, done: "asyncio.Future[None]") -> None:
        self._unread -= size
        if not done.cancelled():
            done.exception()

    def end(self, code: int, words: str) -> None:
        if code == DISMISSED:
            # Some proxies drop the code and the reason with which a socket is closed.
            self._write(json.dumps({"dismissed": words}))
        self._refused = True
        self._stream = self.ws_connection and self.ws_connection.stream
        self.close(code, words)
        self.on_close()

    def _abort(self) -> None:
        """Without a goodbye, which would only join what the page has not read."""
        if stream := (self.ws_connection and self.ws_connection.stream) or getattr(self, "_stream", None):
            stream.close()
        self.on_close()

    def on_close(self) -> None:
        if self._ended or self not in self.route.sockets:
            return
        self._ended = True
        self._timer.cancel()
        self.route.sockets.discard(self)
        if self._entered:
            self.route.guests.later(self._depart)

    def _depart(self) -> None:
        self.server.call(self._let_go)
        self.route.guests.leave(self)

    def _let_go(self) -> None:
        self.route.held -= 1
