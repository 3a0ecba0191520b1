"""The conversation between a workbench and its pages."""

import json
import subprocess
import sys

import pytest

import puzzlekit as pk
from tests.widgets.page import Page, overhear, tell


@pytest.fixture
def crew(play):
    bench = play(pk.NibblerCrew(players=2), seed=1)
    return Page(bench, 1, person="ann"), Page(bench, 2, person="bob")


def test_each_viewer_gets_the_picture_of_their_own_seat(crew):
    ann, bob = crew
    assert (ann.seat, bob.seat) == (1, 2)
    assert ann.lists["spots"] != bob.lists["spots"]


def test_a_refusal_goes_only_to_whoever_was_refused(crew):
    ann, bob = crew
    bob.send("timeline", "type", text="juggle")
    assert "juggle" in bob.notice
    assert "juggle" not in json.dumps(ann.heard)


@pytest.mark.parametrize("values", [{"index": "1"}, {"index": True}, {"index": 0, "more": 1}, {}])
def test_a_message_of_the_wrong_type_does_nothing_and_is_named(play, faults, values):
    bench = play(pk.GiantsChase())
    bench.move("NE N")
    Page(bench).send("timeline", "go", **values)
    assert bench.history == ["NE", "N"]
    assert "timeline.go" in faults.pop()


def test_a_page_that_has_gone_is_sent_nothing_and_its_seat_is_freed(play):
    bench, heard = play(pk.NibblerCrew(players=2)), []
    staying = Page(bench)
    tell(bench, {"view": "gone", "do": "hello", "seat": 2})
    Page(bench, 1)
    overhear(bench, heard.append)
    bench.move("1: cart A")
    assert staying.panes["seats"]["watched"] == [1, 2]
    assert {message["view"] for message in heard}.isdisjoint(["gone"])
    Page(bench, 1)
    assert (staying.panes["seats"]["watched"], staying.panes["timeline"]["at"]) == ([1], 1)


def test_a_hosted_table_loads_nothing_of_jupyters():
    script = """
import sys, puzzlekit as pk
with pk.host(pk.GiantsChase()) as table:
    table.game.reach = 3
print(*{"ipywidgets", "IPython", "comm", "numpy"} & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "\n"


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
