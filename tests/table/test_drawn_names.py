"""Where a board draws "Seat 2", a table draws that player's name."""

import puzzlekit as pk
from tests.table.guest import seated


def test_a_teammates_thumbnail_bears_their_name(host):
    ann, *_ = seated(host(pk.NibblerCrew(players=3)), "Ann", "Bob", "Bartholomew")
    heard = str(ann.sync().heard)
    assert "Barthol" in heard.replace("Bartholomew", "")
