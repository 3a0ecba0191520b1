"""Two people on one kernel. The session keeps their seats apart, as it does at a table."""

import json

import puzzlekit as pk
from tests.small_games import DropThree
from tests.table.games import Cards
from tests.widgets.page import Page, overhear, tell


def test_each_person_opens_on_a_seat_of_their_own_or_watches(play):
    bench = play(Cards())
    ann, bob, cy, bob_again = (Page(bench, person=person) for person in ("ann", "bob", "cy", "bob"))
    assert (ann.seat, bob.seat, bob_again.seat, cy.panes["seats"]["watching"]) == (1, 2, 2, True)
    assert "hold ant" not in json.dumps([bob.heard, cy.heard, bob_again.heard])
    for verb in (
        ("timeline", "type", {"text": "lay ant"}),
        ("assistant", "hint", {}),
        ("timeline", "deal", {}),
    ):
        cy.send(verb[0], verb[1], **verb[2])
        assert "watching" in cy.notice


def test_another_seats_moves_and_refusals_are_not_told(play):
    bench = play(pk.NibblerCrew(players=2), seed=1)
    one, two = Page(bench), Page(bench, person="bob")
    for text in "b1 2", "b1 2":
        one.send("timeline", "type", text=text)
    assert one.notice.startswith("B1 ") and one.panes["timeline"]["done"] == ["1: place B1 2"]
    assert (two.notice, two.panes["timeline"]["done"]) == ("", ["a hidden move by seat 1"])
    bench.undo()
    bench.move("1: cart A")
    assert two.panes["lines"]["others"][0]["first"] == ["a hidden move by seat 1"]
    assert "place B1" not in json.dumps(two.heard)


def test_what_changed_shows_each_seat_its_own_side(play):
    class Stubborn(Cards):
        def moves(self, state):
            return [move for move in super().moves(state) if move != "lay ant"]

    bench = play(Cards())
    one, two = Page(bench), Page(bench, person="bob")
    bench.move("lay ant")
    bench.game = Stubborn
    two.until(lambda: "pictures" in (two.panes["changes"] or ()) and "pictures" in one.panes["changes"])
    assert one.panes["changes"]["move"] == "lay ant" and ">bee<" in one.panes["changes"]["pictures"][0]
    assert not [secret for secret in ("lay ant", ">bee<") if secret in json.dumps(two.heard)]


def test_typed_moves_are_the_typists_own(play):
    bench = play(pk.NibblerCrew(players=2), seed=1)
    two = Page(bench, seat=2)
    two.send("timeline", "type", text="d1 1, d2 1, d3 1")
    assert bench.history == ["2: place D1 1", "2: place D2 1", "2: place D3 1"]
    for text in "1: a1 kiwi", "Seat 1 lock", " P1: cart a", "1 place a1 2":
        two.send("timeline", "type", text=text)
        assert two.notice == "You can move only for your own seat."
    for text in "seat 2 cart column 5", "Moves:\r\n1. 2:cart b", "2 Cart C\r\n":
        two.send("timeline", "type", text=text)
    assert bench.history[3:] == ["2: cart 5", "2: cart B", "2: cart C"]


def test_undo_needs_the_other_person_but_never_one_person_at_a_hot_seat(play):
    bench = play(DropThree())
    ann, _ = Page(bench, 1, person="ann"), Page(bench, 2, person="ann")
    ann.send("timeline", "type", text="1, 2, 3")
    ann.send("timeline", "step", by=-1)
    assert bench.history == ["1", "2"]
    bob = Page(bench, 2, person="bob")
    for to, do, values in (
        ("timeline", "go", {"index": 0}),
        ("files", "paste", {"text": play(DropThree()).code}),
        ("timeline", "step", {"by": -1}),
    ):
        ann.send(to, do, **values)
        assert bench.history == ["1", "2"]
    bob.send("consent", "answer", number=bob.panes["consent"]["request"]["number"], yes=True)
    assert bench.history == ["1"]


def test_the_still_picture_holds_no_seats_secrets(play):
    def still(deal, **options):
        bench, heard = play(Cards(deal=deal), **options), []
        overhear(bench, heard.append)
        tell(bench, {"do": "picture"})
        return heard[-1]["picture"]

    assert still("ant bee cat dog") == still("eel fox gnu hen")
    assert still("ant bee cat dog", bots={2: "random"}) != still("eel fox cat dog", bots={2: "random"})
