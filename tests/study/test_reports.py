import json

import pytest

import puzzlekit as pk
from puzzlekit._core.playing.journal import Hand
from puzzlekit._core.playing.play import Play
from puzzlekit._storage import reports
from puzzlekit._storage.saves import share_codes

WIN = ["NE", "N", "E", "NW", "NE", "NE", "NE", "NE"]


def played(moves=WIN):
    play = Play.begin(pk.GiantsChase(), seed=7)
    for move in moves:
        play.move(move, by=Hand("person", 1, "r"))
    return play


def read(content):
    return reports.read_report(json.loads(content))


def test_a_report_holds_every_level_with_its_journal_and_comment():
    play = played()
    journal = play.history.journal[:]
    play.change(pk.GiantsChase(level=2))
    report = read(reports.report_bytes(play, " Tester\n1 ", {1: "easy\r\nenough", 3: "never tried"}))
    unplayed, first, second = report.plays
    assert (report.name, report.game, report.built_in) == ("Tester 1", "GiantsChase", True)
    assert (unplayed.history.level, unplayed.comment) == ({"level": 3}, "never tried")
    assert (first.history.journal, first.comment) == (journal, "easy\nenough")
    assert first.ends[7].outcomes == ("won",)
    assert len({unplayed.key, first.key, second.key}) == 3


def test_a_code_holds_what_the_file_does():
    play = played()
    prefix, letters = reports.report_code(play, "A").split("-")
    assert prefix == "pkplay1"
    assert json.loads(share_codes.inflated(letters)) == json.loads(reports.report_bytes(play, "A"))


def test_a_longer_report_is_of_the_same_player():
    play = played(WIN[:2])
    early = read(reports.report_bytes(play)).player
    play.move(WIN[2], by=Hand("person", 1, "r"))
    assert read(reports.report_bytes(play)).player == early


def test_a_comment_past_the_limit_is_refused():
    with pytest.raises(pk.SaveError, match="limit is 2,000"):
        reports.report_bytes(played(), comments={1: "x" * 2001})
