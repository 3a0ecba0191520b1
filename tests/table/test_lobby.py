import itertools
import json

import pytest

import puzzlekit as pk
from puzzlekit._session.panes import consent
from puzzlekit._table import limits
from tests.table.games import DropThree
from tests.table.guest import Guest, seated, until
from tests.widgets.page import Page


def test_a_crew_meets_sets_the_game_and_plays_it_through(host):
    table = host(pk.NibblerCrew)
    rylla = Guest(table.url, "Rylla")
    for name, option in ("players", 2), ("level", 1), ("rounds", 1):
        rylla.send("lobby", "set", name=name, option=option)
    kalvan, delm = Guest(table.url, "Lordkalvan"), Guest(table.url, "Delmkorval")
    assert table.people == {1: "Rylla", 2: "Lordkalvan", 3: "Delmkorval"}
    assert (table.game.level, table.game.rounds, delm.scene) == (2, 2, {})
    delm.send("chat", "say", text="I am new to this")
    assert rylla.sync().panes["chat"]["lines"][-1][1:] == ["Delmkorval", "I am new to this"]
    delm.send("lobby", "start")
    for cell in "A1", "F6":
        assert delm.type(f"cracker {cell}").panes["timeline"]["done"][-1] == f"3: cracker {cell}"
        rylla.sync().click("Lock")
        at = rylla.at
        assert (
            kalvan.sync().click("Lock").panes["consent"]["warning"] == "This ends the round for Delmkorval."
        )
        assert kalvan.at == at
        assert kalvan.send("consent", "confirm", yes=True).at == at + 1
    assert delm.sync().panes["outcome"]["ending"]
    (save,) = table.plays.iterdir()
    assert json.loads(save.read_text())["people"] == {"1": "Rylla", "2": "Lordkalvan", "3": "Delmkorval"}
    table.game.rounds = 3
    assert list(pk.study(table.plays).table.players) == [3]
    bench = pk.load(save)
    assert bench.game.outcome(bench.state) and bench.seed >= 2**32
    bench.close()


def test_a_study_knows_each_person_by_name_across_games_and_seats(host):
    table = host(DropThree)
    ann, bob = seated(table, "Ann", "Bob")
    for first, second in (ann, bob), (bob, ann):
        for player, move in zip(itertools.cycle([first, second]), "12121"):
            player.type(move)
        first.send("lobby", "gather")
        if second.sync().request:
            second.answer()
        first.send("lobby", "stand")
        second.send("lobby", "sit", seat=1)
        first.send("lobby", "sit", seat=2).send("lobby", "start")
    assert "pass game=DropThree" in repr(pk.study(table.plays))
    found = pk.study(table.plays, DropThree)
    assert found.players == ["Ann", "Bob"]
    assert (found.table.players[0], found.table.won[0]) == (2, 2)
    told = [(each.player, each.number, each.seat, each.outcome) for each in found.attempts]
    assert told == [("Ann", 1, 1, "won"), ("Ann", 2, 2, "lost"), ("Bob", 1, 2, "lost"), ("Bob", 2, 1, "won")]

    save = table.plays / "game-1.json"
    save.write_text(json.dumps(json.loads(save.read_text()) | {"people": {"1": 7}}))
    assert "'people.1' must be string, not 7" in pk.study(table.plays, DropThree).skipped[0].reason


def test_a_bot_takes_an_empty_seat_and_may_open_the_game(host):
    ann = Guest(host(DropThree).url, "Ann")
    ann.send("lobby", "sit", seat=2).send("lobby", "start").sync()
    assert (ann.seat, ann.at) == (2, 1)
    assert ann.type("1").sync().at == 3
    assert ann.send("timeline", "step", by=-1).at == 1


def test_a_seat_is_kept_over_a_lost_connection_and_a_bot_stands_in_meanwhile(host, monkeypatch):
    table = host(DropThree)
    ann, bob = seated(table, "Ann", "Bob")
    assert "Bob has seat 2" in ann.type("1").send("lobby", "cover", seat=2).notice
    bob.leave()
    until(lambda: not ann.panes["lobby"]["seats"][1]["here"])
    monkeypatch.setattr(limits, "GRACE_SECONDS", 60)
    assert "reloading" in ann.send("lobby", "cover", seat=2).notice
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0)
    assert ann.send("lobby", "cover", seat=2).sync().at == 2
    assert Guest(table.url, key=bob.key[:-1]).seat is None
    again = Guest(table.url, key=bob.key)
    assert (again.seat, ann.type("2").at, again.type("2").at) == (2, 3, 4)


def test_a_latecomer_takes_a_bots_seat_only_with_consent(host):
    table = host(pk.NibblerCrew(players=2))
    (ann,) = seated(table, "Ann")
    bob = Guest(table.url, "Bob").send("lobby", "sit", seat=2)
    assert (bob.seat, ann.sync().request["text"]) == (None, "Bob would like to take seat 2.")
    ann.answer()
    assert bob.sync().seat == 2 and bob.type("cart a").panes["timeline"]["done"][-1] == "2: cart A"
    assert "cannot change seats" in bob.send("lobby", "sit", seat=1).notice


def test_nobody_takes_the_seat_of_someone_who_has_gone_without_the_players_who_are_left(host):
    table = host(DropThree)
    ann, bob = seated(table, "Ann", "Bob")
    bob.leave()
    until(lambda: not ann.panes["lobby"]["seats"][1]["here"])
    cy = Guest(table.url, "Cy").send("lobby", "sit", seat=2)
    assert cy.seat is None and cy.send("consent", "insist").seat is None


@pytest.mark.parametrize("wish", [("timeline", "step", {"by": -1}), ("timeline", "deal", {})])
def test_undo_and_a_new_game_need_every_other_player(host, wish):
    table = host(pk.NibblerCrew(players=3))
    ann, bob, cy = seated(table, "Ann", "Bob", "Cy")
    watcher = Guest(table.url, "Di")
    bob.type("cart a")
    to, do, values = wish
    assert "watching" in watcher.send(to, do, **values).notice
    ann.send(to, do, **values)
    bob.answer(False)
    assert (ann.sync().notice, ann.at) == ("Bob would rather not.", 1)
    ann.send(to, do, **values)
    for guest in ann, watcher, bob, bob:
        assert guest.answer().at == 1
    assert cy.answer().at == 0


def test_only_someone_whose_page_never_showed_the_question_can_be_passed_over(host, monkeypatch):
    ann, bob = seated(host(DropThree), "Ann", "Bob")
    ann.type("1").send("timeline", "step", by=-1)
    assert ann.send("consent", "insist").at == 1
    monkeypatch.setattr(consent, "PATIENCE_SECONDS", 0)
    assert ann.send("consent", "insist").at == 0
    ann.type("2").send("timeline", "step", by=-1)
    bob.send("consent", "seen", number=ann.request["number"])
    assert ann.send("consent", "insist").at == 1
    bob.type("2")
    assert ann.sync().request is None and "lapsed" in ann.notice


def test_going_back_to_the_lobby_keeps_the_play_and_lets_the_settings_change(host):
    table = host(pk.NibblerCrew(players=2))
    ann, bob = seated(table, "Ann", "Bob")
    assert "has begun" in ann.type("cart a").send("lobby", "set", name="level", option=1).notice
    ann.send("lobby", "gather")
    assert bob.answer().panes["lobby"]["gathering"] and "not begun" in bob.type("cart a").notice
    bob.send("lobby", "set", name="rounds", option=0).send("lobby", "set", name="level", option=1)
    bob.send("lobby", "start").type("cart b")
    saved = [json.loads(save.read_text())["parameters"] for save in sorted(table.plays.iterdir())]
    assert [(each["level"], each["rounds"]) for each in saved] == [(1, 4), (2, 1)]


@pytest.mark.parametrize("name", ["", " \u200b ", "ann", " A N N ", "host", "The Host", "bot 2", "x" * 25])
def test_a_name_that_would_confuse_is_refused(host, name):
    table = host(DropThree)
    Guest(table.url, "Ann")
    guest = Guest(table.url).send("lobby", "name", name=name)
    assert guest.notice and table.people == {1: "Ann"}


def test_the_designer_watches_and_changes_a_rule_and_the_players_are_told(host):
    class Generous(pk.NibblerCrew):
        def ladder(self, lines):
            return 100 * lines

    bench = pk.play(pk.NibblerCrew(players=2))
    designer, table = Page(bench), host(bench)
    assert host(bench) is table and table.url in table._repr_html_()
    ann, bob = seated(table, "Ann", "Bob")
    bob.type("cart a")
    assert bench.history == ["2: cart A"] and designer.panes["lobby"]["seats"][1]["name"] == "Bob"
    designer.send("timeline", "type", text="lock")
    assert "Ann has seat 1" in designer.notice
    bench.game.rounds = 2
    bench.game = Generous
    assert ann.sync().chat[-2:] == [
        "The host has changed the rules: Rounds is now 2.",
        "The host has changed the rules: the game is now Generous.",
    ]
    assert ann.at == 1 and ann.scene["stats"][0][1] == "1 of 2"
    designer.send("timeline", "step", by=-1)
    assert ann.sync().request["text"] == "The host would like to take back the last move."
    table.close()
    until(lambda: ann.closed)
    assert ann.socket.close_reason == "The host has closed this table." and designer.panes["lobby"] is None
    designer.send("timeline", "type", text="lock")
    assert bench.history == ["2: cart A", "1: lock"]
    bench.close()


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"port": "80"}, "port is"),
        ({"address": ""}, "address is"),
        ({"public_url": "example.org"}, "public_url is"),
        ({"choices": "widht"}, "width"),
        ({"choices": ["reveal"]}, "A lobby offers"),
    ],
)
def test_a_mistaken_option_is_named(host, options, told):
    with pytest.raises(pk.ParameterError, match=told):
        host(DropThree, **options)


def test_a_watcher_is_sent_a_move_and_the_bots_answers_as_one_picture(host):
    table = host(pk.NibblerCrew(players=3))
    (ann,) = seated(table, "Ann")
    watcher = Guest(table.url, "Di")
    before = len(watcher.heard)
    at = ann.type("cart a").sync().at
    assert watcher.sync().at == at and watcher.scene["log"][0] == "Ann sets a cart on row A."
    assert sum("board" in json.loads(text) for text in watcher.heard[before:]) == 1
