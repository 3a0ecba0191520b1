import json
import socket
import threading
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import psutil
import pytest
from tornado.httpclient import HTTPClientError
from tornado.websocket import WebSocketClosedError

import puzzlekit as pk
from puzzlekit._session import controller
from puzzlekit._table import limits
from tests.table.games import DropThree
from tests.table.guest import Guest, connect, run, seated, until


def fetch(url, **headers):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        return direct.open(urllib.request.Request(url, headers=headers), timeout=10)
    except urllib.error.HTTPError as refusal:
        return refusal


def test_it_listens_on_loopback_and_serves_only_the_page(host):
    table = host(type("Own", (DropThree,), {"title": "<b>"}))
    port = urlsplit(table.url).port
    listening = [each.laddr for each in psutil.Process().net_connections() if each.status == "LISTEN"]
    assert [ip for ip, at in listening if at == port] == ["127.0.0.1"]
    page = fetch(table.url.rstrip("/"))
    assert (
        b"<title>&lt;b&gt;" in page.read() and "script-src 'self'" in page.headers["Content-Security-Policy"]
    )
    assert fetch(table.url + "table.js").status == 200
    for url in table.url[:-2] + "/", table.url + "table.jsonl", table.url + "..", f"http://127.0.0.1:{port}/":
        assert fetch(url).status == 404
    assert len(table.url.split("/")[-2]) >= 22 and len(Guest(table.url).key) >= 22
    table.close()
    with pytest.raises(OSError):
        fetch(table.url)


def test_origins_and_host_names_are_checked(host):
    table = host(DropThree, public_url="https://Games.example:443/club/")
    assert table.url.startswith("https://games.example/club/t/")
    port = urlsplit(host(DropThree).url).port
    local = table.url.replace("https://games.example/club", f"http://127.0.0.1:{port}")
    for origin in "https://games.example", f"http://127.0.0.1:{port}":
        assert Guest(local, Origin=origin).key
    for origin in "https://other.example", "http://games.example", "http://127.0.0.1:1", "null":
        with pytest.raises(HTTPClientError, match="403"):
            Guest(local, Origin=origin)
    assert fetch(local, Host="other.example").status == 403


@pytest.mark.parametrize(
    "text", ["x" * 5000, "[" * 4000, "7", "{", '{"n": [1]}', b"\xff"], ids=lambda t: str(t[:8])
)
def test_a_message_that_is_too_long_or_unreadable_closes_only_its_own_socket(host, text):
    ann, bob = seated(host(DropThree), "Ann", "Bob")
    bob.write(text)
    until(lambda: bob.closed)
    assert ann.type("1").at == 1


def test_a_flood_is_cut_off(host, monkeypatch):
    table = host(DropThree)
    (ann,) = seated(table, "Ann")
    monkeypatch.setattr(limits, "RATE", 1)
    flooder = Guest(table.url)
    with suppress(WebSocketClosedError):
        for _ in range(3 * limits.BURST):
            flooder.post("workbench", "here")
    until(lambda: flooder.closed)
    assert len(flooder.heard) < 2 * limits.BURST and ann.type("1").sync().at == 2


def test_chat_is_one_bounded_line_of_text_at_a_bounded_rate(host):
    ann = Guest(host(DropThree).url, "<b>Ann</b>")
    ann.send("chat", "say", text="\ufeff<img src=x>\r\n\u202ehi\x00\ud800")
    assert ann.panes["chat"]["lines"][-1][1:] == ["<b>Ann</b>", "<img src=x> hi"]
    assert "300 characters" in ann.send("chat", "say", text="x" * 301).notice
    for _ in range(3 * limits.CHAT_BURST):
        ann.send("chat", "say", text="again")
    assert "too many" in ann.notice and len(ann.chat) < 2 * limits.CHAT_BURST


def test_a_full_table_refuses_newcomers_but_not_its_players(host, monkeypatch):
    monkeypatch.setattr(limits, "PEOPLE", 2)
    table = host(DropThree)
    ann, _ = seated(table, "Ann", "Bob")
    assert "full" in Guest(table.url).socket.close_reason
    pages = [Guest(table.url, key=ann.key) for _ in range(limits.PAGES)]
    until(lambda: ann.closed)
    assert pages[0].type("1").at == 1


def test_tables_connections_and_silent_sockets_have_limits(host, monkeypatch):
    table = host(DropThree)
    for name, value in {"TABLES": 1, "STRANGERS": 1, "CONNECTIONS": 4}.items():
        monkeypatch.setattr(limits, name, value)
    with pytest.raises(RuntimeError, match="room for 1 tables"):
        host(DropThree)
    (ann,) = seated(table, "Ann")
    monkeypatch.setattr(limits, "GREETING_SECONDS", 1)
    silent = run(connect(table.url, lambda text: None))
    with pytest.raises(HTTPClientError, match="503"):
        Guest(table.url)
    with ExitStack() as stack:
        address = "127.0.0.1", urlsplit(table.url).port
        *_, last = [stack.enter_context(socket.create_connection(address, 5)) for _ in range(5)]
        assert last.recv(1) == b"" and ann.type("1").sync().at == 2
    until(lambda: silent.close_reason == "Too slow.")


def test_a_page_that_does_not_read_is_dropped(host, monkeypatch):
    class Wordy(DropThree):
        def scene(self, state):
            return pk.Scene(1, 1, f"{state}" + "x" * 500_000)

    monkeypatch.setattr(limits, "UNREAD_BYTES", 600_000)
    table = host(Wordy)
    ann, bob = seated(table, "Ann", "Bob")
    # With no callback, Tornado's client stops reading once a message is waiting to be taken.
    deaf = run(connect(table.url))

    async def ask_for_pictures():
        await deaf.write_message(json.dumps({"key": bob.key}))
        assert json.loads(await deaf.read_message()) == {"key": bob.key}
        # The table may drop the page before it has finished asking.
        with suppress(WebSocketClosedError):
            for _ in range(50):
                await deaf.write_message(json.dumps({"do": "hello"}))

    run(ask_for_pictures())
    bob.leave()
    until(lambda: not ann.sync().panes["lobby"]["seats"][1]["here"])
    assert ann.type("1").at == 1


def test_a_rule_that_hangs_stops_only_its_own_table_and_only_for_a_time(host, monkeypatch, faults):
    began, free = threading.Event(), threading.Event()

    class Stuck(DropThree):
        def apply(self, state, move):
            while move == "4" and not free.is_set():
                began.set()
                time.sleep(0.001)
            return super().apply(state, move)

    # A host plays a few moves as it opens, to find any secret.
    free.set()
    stuck, other = seated(host(Stuck), "Ann", "Bob")
    free.clear()
    ann, bob = seated(host(DropThree), "Ann", "Bob")
    waiting = stuck.post("timeline", "type", text="4")
    assert began.wait(10)
    assert (ann.type("1").at, bob.type("1").at, stuck.at) == (1, 2, 0)
    free.set()
    assert stuck.wait(waiting).at == 1
    stuck.send("timeline", "deal")
    other.answer()
    free.clear()
    monkeypatch.setattr(controller, "RULE_SECONDS", 0.2)
    assert stuck.type("4").panes["alerts"]["fault"] and "too long" in faults.pop()
    monkeypatch.setattr(controller, "RULE_SECONDS", 8)
    assert stuck.type("1").at == 1


def test_a_slow_bot_holds_up_only_its_own_table_whose_backlog_is_bounded(host, monkeypatch):
    free = threading.Event()

    class Slow(DropThree):
        def bots(self):
            return {"expert": lambda game, state, seat, rng: free.wait(20) and game.moves(state)[0]}

    monkeypatch.setattr(limits, "BACKLOG", 5)
    (slow,), (ann, _) = seated(host(Slow), "Ann"), seated(host(DropThree), "Ann", "Bob")
    assert slow.type("1").at == 1 and ann.type("1").at == 1
    with suppress(WebSocketClosedError):
        for _ in range(6):
            slow.post("workbench", "here")
    until(lambda: slow.closed)
    assert slow.socket.close_reason == "The table is busy."
    free.set()
    assert Guest(slow.url, key=slow.key).at == 2
