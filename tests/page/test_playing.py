"""The session inside a page, without a browser."""

import base64
import json

import pytest

import puzzlekit as pk
from puzzlekit._storage.keys import rules_key
from puzzlekit._storage.reports import read_report
from tests.page.inside import Inside, Parts
from tests.widgets.page import Page

WIN = "NE N E NW NE NE NE NE"


class Brittle(pk.GiantsChase):
    def why_not(self, state, move):
        return {}["a secret of the rules"]


def first_move(game, state, seat, rng):
    return game.moves(state, seat)[0]


@pytest.fixture(scope="module")
def chase():
    return Parts(pk.export(pk.GiantsChase(), format="html", seed=7))


@pytest.fixture
def visit(monkeypatch):
    opened = []
    yield lambda parts, kept="": opened.append(Inside(parts, monkeypatch, kept)) or opened[-1]
    for inside in opened:
        inside.session.close()


def test_there_are_no_hints_or_parameters_unless_allowed(chase, visit):
    inside = visit(chase)
    assert not {"assistant", "verdict", "parameters", "editor", "files"} & inside.panes.keys()
    inside.send("assistant", "solution")
    assert "without hints" in inside.panes["alerts"]["notice"]


def test_the_kept_play_comes_back_with_its_levels_attempts_and_sound(chase, visit):
    inside = visit(chase)
    inside.send("keeping", "flush")
    assert not inside.stored
    inside.send("timeline", "type", text=WIN)
    assert (
        visit(chase, inside.stored["puzzlekit page play"]).panes["outcome"]["ending"]["seats"][0][0] == "won"
    )
    inside.send("outcome", "accept")
    inside.send("page", "sound", on=False)
    inside.send("keeping", "flush")
    play = visit(chase, inside.stored["puzzlekit page play"]).session.play
    assert (play.game.level, play.game.sound, play.shelf[0].moves) == (2, False, WIN.split())
    assert [entry.by.who for entry in play.shelf[0].journal] == ["person"] * 8


def test_the_designers_parameters_hold_on_the_next_level(visit):
    inside = visit(Parts(pk.export(pk.GiantsChase(vulnerable_turns=0), format="html")))
    inside.send("timeline", "type", text=WIN)
    inside.send("outcome", "accept")
    assert (inside.session.game.level, inside.session.game.vulnerable_turns) == (2, 0)


def test_a_damaged_kept_play_gives_a_new_one(chase, visit):
    inside = visit(chase, '{"format": "puzzlekit sa')
    inside.send("store", "recall", keys=[], texts={}, lengths={})
    assert inside.stored == {
        "puzzlekit damaged page play": '{"format": "puzzlekit sa',
        "puzzlekit page play": None,
    }
    assert "could not be opened" in inside.panes["alerts"]["notice"]


def test_a_report_has_the_name_and_a_comment_for_each_level(chase, visit):
    inside = visit(chase)
    inside.send("timeline", "type", text=WIN)
    inside.send("outcome", "accept")
    inside.send("page", "review")
    (second, title), _ = inside.told["review"]["levels"]
    assert title == "A Private Lesson"
    # The browser of someone who played an earlier release has a comment under the level's number.
    inside.send("page", "report", kind="file", name="A tester", comments={"1": "Easy", second: "Hard"})
    report = read_report(json.loads(inside.told["file"]))
    assert (report.name, [each.comment for each in report.plays]) == ("A tester", ["Easy", "Hard"])
    inside.send("page", "report", kind="code", name="x" * 200, comments={})
    assert "limit" in inside.told["refusal"]


def test_a_variant_keeps_its_key_and_a_fault_shows_no_code(visit, faults):
    inside = visit(Parts(pk.export(Brittle(), format="html", hints=True)))
    assert inside.session.controller.rules == rules_key(Brittle()) and "assistant" in inside.panes
    inside.send("timeline", "type", text="SW")
    assert "a secret" in faults.pop() and inside.panes["alerts"]["fault"]
    assert "a secret" not in json.dumps(inside.heard)


def test_bots_take_seats_without_hints_but_never_the_last(visit):
    inside = visit(Parts(pk.export(pk.NibblerCrew(players=3), format="html", bots={3: first_move})))
    inside.send("seats", "hand", which=2, bot=True)
    inside.send("seats", "hand", which=1, bot=True)
    assert inside.panes["seats"]["bots"] == {"2": "expert", "3": "first_move"}
    assert inside.panes["alerts"]["notice"] == "Keep one seat for yourself."


def test_a_workbench_brings_its_bots():
    bench = pk.play(pk.NibblerCrew(players=2), bots={2: "random"})
    setting = json.loads(Parts(pk.export(bench, format="html")).data["setting"])
    bench.close()
    assert setting["bots"] == {"2": "random"}


def test_the_workbench_has_a_button_for_it():
    bench = pk.play(pk.GiantsChase(level=2), seed=3)
    view = Page(bench)
    view.send("files", "page", hints=True)
    (_, told), *_ = (message["tell"] for message in reversed(view.heard) if "tell" in message)
    made = pk.Export("html", base64.b64decode(told["download"]["data"]), None)
    setting = json.loads(Parts(made).data["setting"])
    bench.close()
    assert (setting["parameters"]["level"], setting["seed"], setting["hints"]) == (2, "3", True)
