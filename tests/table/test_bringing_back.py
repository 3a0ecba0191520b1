"""Undo brings back a game that New game, Restart or a load took off the table."""

import json

import puzzlekit as pk
from tests.table.games import Cards, DropThree
from tests.table.guest import Guest, seated
from tests.widgets.page import Page


def test_undo_brings_the_game_back_once_the_others_agree_and_it_is_still_one_game(host):
    table = host(pk.NibblerCrew(players=2))
    ann, bob = seated(table, "Ann", "Bob")
    watcher = Guest(table.url, "Cy")
    board = {id: row[4] for id, row in ann.type("cracker a1, cart a").spots.items()}
    for _ in range(2):
        ann.send("timeline", "deal")
        assert bob.answer().at == 0
    assert bob.panes["timeline"]["replaced"] and not watcher.sync().panes["timeline"]["replaced"]
    assert "watching" in watcher.send("timeline", "step", by=-1).notice
    assert (
        ann.send("timeline", "step", by=-1).request["text"] == "Ann would like to bring back the last game."
    )
    assert bob.answer(False).at == 0
    ann.send("timeline", "step", by=-1)
    assert bob.answer().at == 2 and bob.chat[-1] == "An earlier game is back, at move 2."
    assert {id: row[4] for id, row in ann.sync().spots.items()} == board
    bob.type("cart b")
    (save,) = table.plays.iterdir()
    assert json.loads(save.read_text())["people"] == {"1": "Ann", "2": "Bob"}
    table.pause()
    assert Guest(host(pk.NibblerCrew(players=2)).url, key=bob.key).at == 3


def test_the_offer_leaves_when_a_person_plays_and_not_when_a_bot_does(host):
    ann = Guest(host(DropThree).url, "Ann").send("lobby", "sit", seat=2).send("lobby", "start")
    assert ann.type("1").send("timeline", "deal").sync().at == 1
    assert ann.send("timeline", "step", by=-1).at == 3
    assert not ann.send("timeline", "deal").type("2").panes["timeline"]["replaced"]


def test_no_game_comes_back_from_before_the_lobby_where_seats_may_have_changed(host):
    ann, bob = seated(host(Cards), "Ann", "Bob")
    ann.type("lay ant").send("lobby", "gather")
    bob.answer().send("lobby", "start")
    assert not bob.send("timeline", "step", by=-1).request and bob.at == 0


def test_the_hosts_restart_and_load_can_be_undone(host, tmp_path):
    other = pk.play(DropThree())
    other.move("3")
    pk.save(other, tmp_path / "other.json")
    bench = pk.play(DropThree())
    designer = Page(bench)
    ann, bob = seated(host(bench), "Ann", "Bob")
    ann.type("1")
    bob.type("2")
    for replace in (
        lambda: designer.send("timeline", "restart"),
        lambda: designer.send("files", "paste", text=(tmp_path / "other.json").read_text()),
    ):
        replace()
        ann.answer()
        assert bob.answer().at < 2
        bob.send("timeline", "step", by=-1)
        assert ann.answer().at == 2 and bench.history == ["1", "2"]
    bench.close()
    other.close()


def test_a_table_that_is_taken_up_again_cannot_bring_back_the_designers_own_play(host):
    table = host(DropThree)
    (ann,) = seated(table, "Ann")
    table.pause()
    bench = pk.play(DropThree())
    bench.move("3")
    again = Guest(host(bench).url, key=ann.key)
    assert again.seat == 1 and again.send("timeline", "step", by=-1).at == 0
    bench.close()
