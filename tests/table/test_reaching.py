"""Getting to a table, getting back to it, and what the host can learn from it afterwards."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from tornado import netutil

import puzzlekit as pk
from tests.lab.test_secrets import Prize
from tests.table.games import Cards, Careless, DropThree
from tests.table.guest import Guest, seated, until


def test_a_game_that_hides_something_and_has_no_redraw_is_refused(host):
    with pytest.raises(pk.ParameterError, match=r"'prize'.*redraw"):
        host(Prize())


def test_such_rules_stop_a_game_that_has_begun(host, play):
    bench = play(Cards())
    ann, _ = seated(host(bench), "Ann", "Bob")
    bench.game = Careless
    assert ann.sync().panes["lobby"]["gathering"]
    assert "no redraw" in ann.send("lobby", "start").notice


def test_binder_is_refused_with_the_reason(host, monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example.org/")
    with pytest.raises(RuntimeError, match="token"):
        host(DropThree())


def test_the_link_for_a_home_network_holds_its_address(host, monkeypatch):
    bind = netutil.bind_sockets
    monkeypatch.setattr(netutil, "bind_sockets", lambda port, address: bind(port, "127.0.0.1"))
    monkeypatch.setattr("jupyter_client.localinterfaces.public_ips", lambda: ["172.17.0.1", "192.168.1.20"])
    assert host(DropThree(), address="0.0.0.0").url.startswith("http://192.168.1.20:")


@pytest.mark.parametrize(
    ("rest", "headers"), [("", {"Host": "games.example.org"}), ("reach?origin=https://games.example.org", {})]
)
def test_a_proxy_that_was_not_named_gets_the_cure(host, rest, headers):
    url = urlsplit(host(DropThree()).url)
    connection = HTTPConnection(url.netloc)
    connection.request("GET", url.path + rest, headers=headers)
    answer = connection.getresponse()
    assert answer.status == 403 and b"public_url=" in answer.read()
    connection.close()


def test_a_page_can_test_its_link_and_is_told_in_words_of_a_closed_table(host):
    ann = Guest((table := host(DropThree())).url, "Ann")
    ann.write('{"ping": true}')
    until(lambda: '{"pong":true}' in ann.heard)
    table.close()
    until(lambda: ann.closed)
    assert json.loads(ann.heard[-1]) == {"dismissed": "The host has closed this table."}


@pytest.mark.parametrize("yes", [True, False])
def test_someone_who_lost_their_key_comes_back_if_the_others_agree(host, yes):
    ann, bob = seated(table := host(DropThree()), "Ann", "Bob")
    assert "taken" in Guest(table.url, "bob").notice
    bob.leave()
    until(lambda: not ann.sync().panes["lobby"]["seats"][1]["here"])
    again = Guest(table.url, "bob")
    assert again.seat is None and "Bob would like to come back" in ann.sync().request["text"]
    ann.answer(yes)
    assert again.sync().seat == (2 if yes else None)
    assert table.people == {1: "Ann", 2: "Bob"}


def crew(table):
    ann, bob = seated(table, "Ann", "Bob")
    ann.type("lock")
    return ann, bob


def test_players_go_by_their_names(host):
    ann, bob = crew(host(pk.NibblerCrew(players=2)))
    bob.type("lock")
    shown = json.dumps([ann.sync().scene.get(part) for part in ("log", "status", "tables")])
    assert "Bob" in shown and "eat 2" not in shown


@pytest.mark.parametrize("plays_on", [False, True])
def test_a_game_in_progress_is_studied_with_its_change(host, play, plays_on):
    table = host(bench := play(pk.NibblerCrew(players=2)))
    _, bob = crew(table)
    before, bench.game.crackers = bench.game.crackers, 12
    if plays_on:
        bob.type("lock")
    found = pk.study(table.plays, bench.game)
    assert found.players == ["Ann", "Bob"][: 1 + plays_on] and not found.set_apart
    assert f"crackers {before} → 12 after move 1" in repr(found)
    assert "still playing" in repr(found) and found.table.gave_up[0] == 0
    table.close()
    assert "still playing" not in repr(pk.study(table.plays, bench.game))


def test_a_study_says_that_it_cannot_tell_two_codes_apart(play):
    bench = play(pk.GiantsChase())
    bench.move("NE N")
    assert "two people may have sent the same" in repr(pk.study([bench.code, bench.code]))
