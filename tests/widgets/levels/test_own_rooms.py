import shutil
from pathlib import Path

import pytest
from traitlets import Int, Unicode

import puzzlekit as pk
from puzzlekit._storage.home import home
from tests.storage.browser import Browser
from tests.widgets.levels.maps import Coins, MapPage

SAMPLES = Path(__file__).parents[2] / "samples"


def files():
    return sorted((home() / "drawings").glob("*/*"))


def rooms_kept(play, game=Coins):
    """As a new workbench finds them."""
    page, found = MapPage(bench := play(game())), {}
    for card in page.rooms():
        page.send("levels", "go", id=card["id"])
        found[card["title"]] = bench.game.room
    return found


def test_a_drawing_is_one_entry_that_outlasts_the_workbench(play):
    page = MapPage(play(pk.GiantsChase(level=3)))
    for spot in ("0,0", "1,0", "2,0"):
        page.draw(spot)
    drawn = page.bench.game.replace()
    assert len(files()) == 1

    page = MapPage(bench := play(type("Variant", (pk.GiantsChase,), {})()))
    [card] = page.rooms()
    page.send("levels", "go", id=card["id"])
    assert bench.game.start() == drawn.start() and bench.game.room == drawn.room
    page.draw("3,0")
    assert [each["id"] for each in page.rooms()] == [card["id"]] and bench.game.room != drawn.room


def test_typing_another_room_keeps_the_last_and_a_correction_does_not(play):
    page = MapPage(play(Coins()))
    for room in ("@....o", "@..#.o\n......", "@.##.o\n......"):
        page.send("parameters", "set", name="room", value=room)
    page.send("parameters", "reset", name="room")
    rooms = []
    for card in page.rooms():
        page.send("levels", "go", id=card["id"])
        rooms.append(page.bench.game.room)
    assert rooms == ["@.##.o\n......", "@....o"]


def test_a_cell_or_a_preset_makes_no_entry(play):
    page = MapPage(bench := play(pk.InkBombs(rooms=[1, 2])))
    page.send("editor", "toggle")
    bench.game.rooms = [2, 2]
    page.send("parameters", "preset", name="all 5s")
    assert not page.rooms() and not files()


def test_a_list_that_a_preset_replaced_comes_back_with_its_goal(play):
    page = MapPage(bench := play(pk.InkBombs(goal="campaign")))
    page.send("parameters", "set", name="levels", value="[[1, 2], [3]]")
    page.send("parameters", "preset", name="all 5s")
    page.send("levels", "go", id=page.rooms()[0]["id"])
    assert (bench.game.goal, bench.game.levels) == ("campaign", ((1, 2), (3,)))


def test_a_drawing_keeps_the_settings_of_a_level_that_is_gone(play):
    page = MapPage(play(Coins(level_pack="Odd\n@..o\nghost: yes")))
    page.draw("1,0")
    page = MapPage(bench := play(Coins()))
    page.send("levels", "go", id=page.rooms()[0]["id"])
    assert (bench.game.room, bench.game.ghost) == ("@#.o", True)


def test_two_workbenches_that_go_on_with_one_drawing_both_keep_theirs(play):
    one, other = MapPage(play(Coins())), MapPage(play(Coins()))
    one.draw("0,1")
    other.send("levels", "go", id=other.rooms()[0]["id"])
    one.draw("1,1")
    other.draw("2,1")
    assert len(one.rooms()) == 2


def test_drawing_on_a_copy_never_touches_the_original(play):
    page = MapPage(bench := play(Coins()))
    page.draw("0,1")
    page.send("levels", "show", own=True)
    page.arrange("copy", 0)
    page.draw("1,1")
    page.send("editor", "step", by=-1)
    page.draw("2,1")
    assert bench.game.room == "@.o\n#.#"
    assert rooms_kept(play) == {"My room 1 (copy)": "@.o\n#.#", "My room 1": "@.o\n#.."}


def test_drawing_after_a_reset_begins_another_room(play):
    page = MapPage(play(Coins()))
    page.draw("0,1")
    page.send("parameters", "reset", name="room")
    page.draw("1,1")
    assert list(rooms_kept(play).values()) == ["@.o\n.#.", "@.o\n#.."]


def test_an_id_from_a_save_names_no_file(play):
    page = MapPage(
        play(Coins(level_pack="pack format: 2\npack id: your rooms\nlevel: A\n@.o\n...\nlevel id: ../x"))
    )
    page.draw("0,1", "1,1")
    assert [len(path.stem) for path in files()] == [12] and rooms_kept(play) == {"A": "@.o\n##."}


def test_deleted_rooms_come_back_and_the_last_one_leads_to_the_levels(play):
    page = MapPage(bench := play(Coins()))
    page.draw("0,1")
    page.send("levels", "show", own=True)
    page.arrange("rename", 0, title="  The  <Nook> ")
    page.arrange("copy", 0)
    for _ in range(2):
        page.arrange("delete", 0)
    assert not rooms_kept(play) and len(bench.game.level_pack) == 3
    for title in ("The <Nook>", "The <Nook> (copy)"):
        assert page.panes["pack"]["deleted"] == title
        page.send("pack", "restore")
    assert list(rooms_kept(play)) == ["The <Nook> (copy)", "The <Nook>"]


def test_the_browser_brings_back_what_the_disk_lost_but_not_what_was_deleted(play):
    def rooms_with(browser):
        tab = browser.open(play(Coins()))
        tab.send("levels", "show", own=True)
        return tab, tab.panes["levels"]["cards"]

    MapPage(play(Coins())).draw("0,1")
    rooms_with(browser := Browser())
    stale = Browser(browser.texts)
    shutil.rmtree(home() / "drawings")
    tab, [card] = rooms_with(browser)
    tab.send("pack", "delete", id=card["id"])
    assert not rooms_with(stale)[1]


class Words(pk.Game):
    """Its levels are in no pack."""

    level = Int(1, min=1, max=2).tag(level=True)
    word = Unicode().tag(multiline=True)

    def level_defaults(self):
        return {"word": "ab" * self.level}

    def start(self):
        return self.word

    def moves(self, state):
        return ["cut"]

    def apply(self, state, move):
        return state[1:]

    def outcome(self, state):
        return None if state else "won"

    def scene(self, state):
        return pk.Scene(1, 1, state)


def test_a_game_with_no_pack_has_rooms_too(play):
    page = MapPage(bench := play(Words()))
    page.send("parameters", "set", name="word", value="cab")
    page.pick(1)
    assert bench.game.word == "abab"
    page.pick(0)
    assert bench.game.word == "cab" and page.cards[0]["edited"]
    page = MapPage(bench := play(Words(level=2)))
    page.send("levels", "go", id=page.rooms()[0]["id"])
    assert (bench.game.level, bench.game.word) == (1, "cab")
    page.send("parameters", "set", name="word", value="cub")
    assert len(page.rooms()) == 1


@pytest.mark.parametrize("content", [b"", b'{"version": 1}', b"\xff\xfe", b"[" * 100_000])
def test_a_damaged_file_is_set_aside_and_costs_no_other(play, content):
    MapPage(play(Coins())).draw("0,1")
    files()[0].with_name("0123456789ab.json").write_bytes(content)
    page = MapPage(play(Coins()))
    assert len(page.rooms()) == 1 and "set aside" in page.panes["store"]["trouble"]
    assert [path.read_bytes() for path in files() if path.suffix == ".damaged"] == [content]


def test_a_newer_file_is_left_alone(play):
    page = MapPage(play(Coins()))
    page.draw("0,1")
    files()[0].write_text('{"version": 3}')
    page.draw("1,1")
    assert files()[0].read_text() == '{"version": 3}' and "newer" in page.panes["store"]["trouble"]


@pytest.mark.parametrize("version", [1, 2])
def test_the_samples_open(play, version):
    shutil.copytree(SAMPLES / f"drawings-{version}", home() / "drawings")
    page = MapPage(bench := play(pk.GiantsChase()))
    page.send("levels", "go", id=page.rooms()[0]["id"])
    assert (page.titles, bench.game.room) == (["Lobby"], ". . G\n@ . .")
    page.draw("0,0")
    assert rooms_kept(play, pk.GiantsChase) == {"Lobby": "# . G\n@ . ."}
    page.open_pack("Mine, edited")
    assert page.titles == ["Porch"]
    page = MapPage(bench := play(pk.InkBombs()))
    page.send("levels", "go", id=page.rooms()[0]["id"])
    assert (bench.game.rooms, bench.game.goal) == ((5, 1, 5), "loops")
