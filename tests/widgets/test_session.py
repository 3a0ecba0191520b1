"""The session by itself, as a front end other than the notebook would use it."""

import json
import subprocess
import sys

import pytest

import puzzlekit as pk
from puzzlekit._core.playing.play import Play
from puzzlekit._session.panes import PANES
from puzzlekit._session.session import Session
from puzzlekit._session.viewers.connections import Connections
from puzzlekit._widgets.workbench import session_of
from tests.widgets.page import Page, tell


@pytest.fixture
def table():
    game = pk.NibblerCrew(players=2)
    session, heard = Session(Play.begin(game, 1), game), {1: [], 2: []}
    protocol = Connections(session)
    session.begin(PANES)
    for seat, inbox in heard.items():
        protocol.join(f"seat {seat}", inbox.append, seat)
        protocol.receive(f"seat {seat}", {"do": "hello"})
    yield protocol, heard
    session.close()


def test_each_viewer_gets_the_picture_of_their_own_seat(table):
    _, heard = table
    first, second = (next(message for message in heard[seat] if "board" in message) for seat in (1, 2))
    assert (first["seat"], second["seat"]) == (1, 2)
    assert first["board"]["full"]
    assert first["board"]["spots"] != second["board"]["spots"]


def test_a_refusal_goes_only_to_whoever_was_refused(table):
    protocol, heard = table
    protocol.receive("seat 2", {"n": 5, "to": "timeline", "do": "type", "with": {"text": "juggle"}})
    assert heard[2][-1]["ack"] == 5
    assert "juggle" in heard[2][-1]["panes"]["alerts"]["notice"]
    assert "juggle" not in json.dumps(heard[1])


def test_a_page_that_has_gone_is_sent_nothing_and_then_forgotten(play):
    bench = play(pk.GiantsChase())
    staying = Page(bench)
    tell(bench, {"view": "gone", "do": "hello"})
    Page(bench)
    assert "gone" in session_of(bench).viewers
    Page(bench)
    assert "gone" not in session_of(bench).viewers
    bench.move("NE")
    assert staying.panes["timeline"]["at"] == 1


def test_a_session_loads_nothing_of_jupyters():
    script = """
import sys, puzzlekit as pk
from puzzlekit._core.playing.play import Play
from puzzlekit._session import panes, session
from puzzlekit._session.viewers import protocol
game, heard = pk.GiantsChase(), []
played = session.Session(Play.begin(game), game)
carrier = protocol.Protocol(played)
played.begin(panes.PANES)
carrier.join("a", heard.append)
carrier.receive("a", {"to": "timeline", "do": "type", "with": {"text": "ne"}})
print(played.play.moves, *{"ipywidgets", "IPython", "comm", "tornado", "numpy"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "['NE']\n"


def test_a_message_that_arrives_twice_is_played_once(play):
    bench = play(pk.GiantsChase())
    page = Page(bench)
    for n in (1, 1, 2, 1):
        key = {"revision": 0, "names": ["w"]}
        tell(bench, {"view": page.view, "n": n, "to": "board", "do": "key", "with": key})
    assert bench.history == ["N", "N"]
    assert [message["ack"] for message in page.heard if "ack" in message] == [1, 2]


def test_a_page_that_was_forgotten_sees_a_gap_and_no_repeat(play):
    bench = play(pk.GiantsChase())
    page = Page(bench)
    last = page.heard[-1]["serial"]
    page.send("workbench", "bye")
    page.send("workbench", "here")
    assert page.heard[-1]["serial"] > last + 1


def test_a_page_is_told_that_its_workbench_has_closed(play):
    bench = play(pk.GiantsChase())
    page = Page(bench)
    bench.close()
    assert page.heard[-1]["closed"]
