import pytest

import puzzlekit as pk
from tests.widgets.levels.maps import Coins, MapPage


def test_strokes_and_resizing_are_undone_one_at_a_time(play):
    page = MapPage(bench := play(Coins()))
    page.draw("0,1", "1,1")
    page.send("board", "button", revision=page.scene["revision"], group="Grow", label="+ right")
    page.draw("3,0", "3,1")
    rooms = ["@.o\n...", "@.o\n##.", "@.o.\n##..", "@.o#\n##.#"]
    for by, expected in ((-1, [*rooms[2::-1], rooms[0]]), (1, [*rooms[1:], rooms[3]])):
        for room in expected:
            page.send("editor", "step", by=by)
            assert bench.game.room == room
    page.send("editor", "step", by=-1)
    page.draw("1,0")
    assert not page.panes["editor"]["redo"] and len(page.rooms()) == 1
    page.pick(1)
    assert not page.panes["editor"]["undo"]


@pytest.mark.parametrize(("verb", "values"), [("rename", {"title": "Porch"}), ("move", {"index": 2})])
def test_strokes_can_be_undone_after_their_level_is_arranged_or_left(play, verb, values):
    page = MapPage(bench := play(Coins()))
    page.draw("0,1")
    page.draw("1,1")
    id = page.cards[0]["id"]
    page.arrange(verb, 0, **values)
    page.send("editor", "step", by=-1)
    assert bench.game.room == "@.o\n#.."
    page.pick(1)
    page.send("levels", "go", id=id)
    page.send("editor", "step", by=-1)
    assert bench.game.room == "@.o\n..." and ("Porch" in page.titles) == (verb == "rename")


@pytest.mark.parametrize("game", [pk.GiantsChase, pk.InkBombs])
def test_every_edit_of_our_games_is_undone_and_is_one_drawing(play, game):
    page = MapPage(bench := play(game()))
    page.send("editor", "toggle")
    seen = [bench.game.params]
    for spot, _ in list(page.lists["spots"]):
        page.click(spot)
        seen += [bench.game.params] * (bench.game.params != seen[-1])
        if len(seen) > 3:
            break
    assert len(seen) == 4 and len(page.rooms()) == 1
    for params in seen[-2::-1]:
        page.send("editor", "step", by=-1)
        assert bench.game.params == params


def test_the_hidden_play_stays_at_its_opening_and_play_starts_afresh(play):
    page = MapPage(bench := play(pk.GiantsChase()))
    page.send("timeline", "type", text="NE, N")
    page.send("editor", "toggle")
    page.send("timeline", "step", by=1)
    assert bench.history == [] and page.panes["editor"]["editing"]
    page.send("editor", "toggle")
    assert bench.history == [] and page.panes["timeline"]["total"] == 2


@pytest.mark.parametrize(
    "game",
    [
        pk.GiantsChase(),
        pk.GiantsChase(level=4, reach=3),
        pk.GiantsChase(room='Say """\\\n. . G\n@ . .'),
        pk.InkBombs(rooms=[5, 1], room_types=pk.InkBombs().room_types),
        Coins(room="@..o\n...."),
        pk.kit.at_level(Coins(room="@..o"), 2),
        Coins(level_pack=pk.Pack(["@.o", "@..o"]), level=2),
    ],
)
def test_what_is_copied_runs(play, game, monkeypatch):
    page = MapPage(play(game.replace()))
    page.send("editor", "toggle")
    played, scope = [], {"Coins": Coins}
    monkeypatch.setattr(pk, "play", played.append)
    exec(page.panes["editor"]["cell"], scope)
    for made in (*played, eval(page.panes["parameters"]["code"], scope)):
        assert made.start(0) == game.start(0) and made.level_text() == game.level_text()
    assert played
