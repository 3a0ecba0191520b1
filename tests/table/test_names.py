"""Where a game says or draws "Seat 2", a table has that player's name."""

import json
import re

import puzzlekit as pk
from tests.table.guest import seated


def test_a_teammates_thumbnail_bears_their_name(host):
    ann, *_ = seated(host(pk.NibblerCrew(players=3)), "Ann", "Bob", "Bartholomew")
    heard = str(ann.sync().heard)
    assert "Barthol" in heard.replace("Bartholomew", "")


def test_several_seats_a_bot_and_a_refusal_are_named(host):
    ann, bob, cy, *_ = seated(host(pk.NibblerCrew(players=6)), "Ann", "Bob", "Cy", "Di", "Ed")
    bob.type("lock")
    cy.type("lock")
    assert "Bob and Cy have locked." in ann.sync().scene["status"]
    crew = [row[0] for row in ann.scene["tables"][0][1][1:]]
    assert crew == ["Ann (you)", "Bob", "Cy", "Di", "Ed", "Bot 6"]
    assert bob.sync().click("A1").notice == bob.type("a1 1").notice == "Bob has no move just now."
    assert not re.search(
        r"[Ss]eats? \d", json.dumps([ann.scene, ann.spots.values(), ann.panes], default=list)
    )
