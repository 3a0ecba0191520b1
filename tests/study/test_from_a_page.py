"""Export, win a level, reload, send the play and study it, with the page's own session."""

import pytest

import puzzlekit as pk
from tests.page.inside import Inside, Parts

WIN = "NE N E NW NE NE NE NE"


class Patient(pk.GiantsChase):
    def why_not(self, state, move):
        return "Not that way."


@pytest.mark.parametrize("game", [pk.GiantsChase(), Patient()], ids=repr)
def test_what_a_page_sends_is_studied(game, monkeypatch):
    parts = Parts(pk.export(game, format="html"))
    first = Inside(parts, monkeypatch, "")
    first.send("timeline", "type", text=WIN)
    first.send("page", "report", kind="code", name="A", comments={})
    first.send("outcome", "accept")
    first.send("keeping", "flush")
    again = Inside(parts, monkeypatch, first.stored["puzzlekit page play"])
    again.send("timeline", "type", text="N")
    again.send("page", "report", kind="file", name="A", comments={"2": "Hard"})
    for inside in (first, again):
        inside.session.close()
    monkeypatch.undo()
    for given in (game, None):
        found = pk.study([first.told["code"], again.told["file"]], given)
        assert (found.players, found.set_apart, len(found.duplicates)) == (["A"], [], 1)
        assert found.table[["level", "won", "gave_up"]].to_numpy().tolist() == [[1, 1, 0], [2, 0, 1]]
        assert found.comments().table.to_numpy().tolist() == [[2, "A", "Hard"]]


@pytest.mark.parametrize("game", [pk.GiantsChase(), Patient()], ids=repr)
def test_plays_and_comments_in_two_packs_each_count_with_their_level(game, monkeypatch):
    page = Inside(Parts(pk.export(game, format="html")), monkeypatch, "")
    page.send("timeline", "type", text=WIN)
    page.send("levels", "show")
    page.send("levels", "pack", id=page.panes["levels"]["packs"][1]["id"])
    page.send("page", "review")
    (warren, _), (dungeon, _) = page.told["review"]["levels"]
    page.send("page", "report", kind="code", name="A", comments={warren: "Tight", dungeon: "Easy"})
    page.session.close()
    monkeypatch.undo()
    for given in (game, None):
        found = pk.study(page.told["code"], given)
        assert (found.table[["level", "won"]].to_numpy().tolist(), found.set_apart) == ([[1, 1]], [])
        assert found.comments().table[["level", "comment"]].to_numpy().tolist() == [
            [1, "Easy"],
            ["Warren 1", "Tight"],
        ]


@pytest.mark.parametrize("given", [{"room": "Lobby\n@ . G"}, {"level_pack": pk.Pack(["@ . G", "G . @"])}])
@pytest.mark.parametrize("to_another_pack", [False, True])
def test_a_tester_who_leaves_what_was_exported_is_studied_without_the_game(
    given, to_another_pack, monkeypatch
):
    parts = Parts(pk.export(pk.GiantsChase(**given), format="html"))
    first = Inside(parts, monkeypatch, "")
    first.send("timeline", "type", text="E E")
    first.send("outcome", "accept")
    if to_another_pack:
        first.send("levels", "show")
        first.send("levels", "pack", id=first.panes["levels"]["packs"][1]["id"])
    first.session.close()
    again = Inside(parts, monkeypatch, first.stored["puzzlekit page play"])
    again.send("page", "report", kind="code", name="A", comments={})
    again.session.close()
    monkeypatch.undo()
    found = pk.study(again.told["code"])
    assert (found.table[["level", "won"]].to_numpy().tolist(), found.set_apart) == ([[1, 1]], [])
    assert found.attempts[0].game.start() == pk.GiantsChase(**given).start()
