import base64
from pathlib import Path

import pytest

import puzzlekit as pk
from tests.widgets.levels.maps import Coins, MapPage


@pytest.fixture(autouse=True)
def beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_change_can_be_undone_and_the_pack_is_kept(play):
    page = MapPage(bench := play(Coins(level=2)))
    steps = [
        (lambda: page.arrange("copy", 1), ["Hall", "Pillar", "Pillar (copy)", "Well"]),
        (lambda: page.arrange("rename", 2, title="Post"), ["Hall", "Pillar", "Post", "Well"]),
        (lambda: page.arrange("move", 2, index=0), ["Post", "Hall", "Pillar", "Well"]),
        (lambda: page.arrange("delete", 1), ["Post", "Pillar", "Well"]),
        (lambda: page.send("pack", "add"), ["Post", "Pillar", "Well", "New level"]),
    ]
    seen = [page.titles]
    for act, titles in steps:
        act()
        assert page.titles == titles
        seen.append(titles)
    assert bench.game.room == "@.o\n..."
    for titles in seen[-2::-1]:
        page.send("pack", "step", by=-1)
        assert page.titles == titles
    assert repr(bench.game) == "Coins(level=2)" and len(page.panes["levels"]["packs"]) == 1
    for _ in steps:
        page.send("pack", "step", by=1)

    later = MapPage(play(Coins()))
    own, kept = later.packs
    later.open_pack(kept)
    assert later.titles == seen[-1]
    later.open_pack(own)
    assert later.titles == seen[0]


def kept_pictures(play):
    """Those of the newest kept pack, as a new workbench finds them."""
    page = MapPage(bench := play(Coins()))
    page.open_pack(page.packs[1])
    return [level.text for level in bench.game.level_pack]


def test_two_new_levels_are_each_saved_as_drawn(play):
    page = MapPage(play(Coins()))
    for _ in range(2):
        page.send("pack", "add")
    page.pick(3)
    page.draw("0,1")
    page.pick(4)
    page.send("pack", "save", name="mine")
    assert [level.text for level in pk.Pack.read("mine.txt")][3:] == ["@.o\n#..", "@.o\n..."]


def test_each_stroke_is_in_the_kept_pack_at_once(play):
    page = MapPage(play(Coins()))
    page.send("pack", "add")
    page.draw("0,1", "1,1")
    assert kept_pictures(play)[3] == "@.o\n##."
    page.pick(0)
    assert kept_pictures(play)[::3] == ["@.o\n...", "@.o\n##."] and not page.rooms()


def test_what_is_drawn_on_a_cells_pack_adds_up_in_one_kept_copy(play):
    mine = pk.Pack(["@.o\n...", "@..o\n...."], "Mine")
    for index in (0, 1):
        page = MapPage(play(Coins(level_pack=mine)))
        page.pick(index)
        page.draw("0,1")
        page.pick(1 - index)
        assert page.packs == ["The game's levels", "Mine", "Mine, edited"]
    assert kept_pictures(play) == ["@.o\n#..", "@..o\n#..."]


def test_arranging_goes_on_in_the_copy_that_drawing_made(play):
    page = MapPage(play(Coins(level_pack=pk.Pack(["@.o\n...", "@o"], "Mine"))))
    page.draw("0,1")
    page.arrange("move", 0, index=1)
    assert page.packs[2:] == ["Mine, edited"] and kept_pictures(play) == ["@o", "@.o\n#.."]


def test_typing_another_room_over_a_kept_level_does_not_lose_it(play):
    page = MapPage(bench := play(Coins()))
    page.send("pack", "add")
    page.draw("0,1")
    page.send("parameters", "set", name="room", value="o......@")
    page.send("levels", "go", id=page.rooms()[0]["id"])
    assert (bench.game.room, kept_pictures(play)[3]) == ("@.o\n#..", "o......@")


@pytest.mark.parametrize(
    ("verb", "values", "titles"),
    [("delete", {}, ["Hall", "Well"]), ("move", {"index": 0}, ["Pillar", "Hall", "Well"])],
)
def test_a_click_that_comes_twice_is_one_change(play, verb, values, titles):
    page = MapPage(play(Coins(level=2)))
    id = page.cards[1]["id"]
    for _ in range(2):
        page.send("pack", verb, id=id, **values)
    assert page.titles == titles
    page.send("pack", "step", by=-1)
    assert page.titles == ["Hall", "Pillar", "Well"] and page.cards[1]["current"]


def test_undoing_a_change_keeps_what_was_drawn_since(play):
    page = MapPage(bench := play(Coins()))
    page.arrange("rename", 0, title="Porch")
    page.draw("0,1")
    page.send("pack", "step", by=-1)
    assert (page.titles[0], bench.game.room, kept_pictures(play)[0]) == ("Hall", "@.o\n#..", "@.o\n#..")


def test_redoing_a_new_level_brings_back_what_was_drawn_on_it(play):
    page = MapPage(bench := play(Coins()))
    page.send("pack", "add")
    page.draw("0,1")
    for by in (-1, 1):
        page.send("pack", "step", by=by)
    assert bench.game.room == kept_pictures(play)[3] == "@.o\n#.."


def test_two_workbenches_on_one_pack_lose_nothing(play):
    one, other = MapPage(play(Coins())), MapPage(play(Coins()))
    one.arrange("rename", 0, title="Porch")
    other.send("levels", "show")
    other.open_pack(other.packs[1])
    one.send("pack", "add")
    one.pick(0)
    one.draw("0,1")
    other.draw("1,1")
    assert kept_pictures(play) == ["@.o\n.#.", "@#o\n...", "@..\n#.o", "@.o\n...", "@.o\n#.."]


def test_a_given_or_uploaded_pack_stays_in_the_menu_under_its_own_name(play):
    page = MapPage(play(Coins(level_pack=pk.Pack(["@o"], "Given"))))
    for _ in range(2):
        page.send("pack", "upload", name="Attic.txt", data=base64.b64encode(b"Loft\n@..o").decode())
        page.open_pack("The game's levels")
    assert page.packs == ["The game's levels", "Given", "Attic"]
    page.open_pack("Given")
    assert page.bench.game.room == "@o" and kept_pictures(play) == ["@..o"]


def test_a_pack_too_large_to_keep_is_arranged_all_the_same(play):
    page = MapPage(play(Coins(level_pack=pk.Pack(["@o", "o@"], notes="é" * 1_400_000))))
    page.arrange("rename", 0, title="Porch")
    assert page.titles == ["Porch", "Level 2"] and "too large" in page.told("pack")[-1]["text"]
    assert MapPage(play(Coins())).packs == ["The game's levels"]


def test_a_deleted_pack_can_be_brought_back(play):
    page = MapPage(play(Coins()))
    page.arrange("delete", 0)
    page.send("pack", "forget", id=page.panes["levels"]["packs"][1]["id"])
    assert (len(page.packs), len(page.titles)) == (1, 3)
    page.send("pack", "restore")
    assert len(kept_pictures(play)) == 2


def test_a_tick_and_an_edit_follow_their_level(play):
    page = MapPage(bench := play(Coins()))
    page.draw("0,1")
    page.send("editor", "toggle")
    page.send("timeline", "type", text="E E")
    page.send("levels", "go", id=1)
    page.arrange("rename", 0, title="Porch")
    page.arrange("move", 0, index=2)
    assert [card["won"] for card in page.cards] == [False, False, True]
    assert (bench.game.room, bench.history) == ("@.o\n#..", [])


def test_a_room_joins_the_pack_and_leaves_the_level_that_it_was_drawn_on(play):
    page = MapPage(bench := play(Coins(south=False)))
    page.send("parameters", "set", name="room", value="Nook\n@#o\nghost: yes")
    page.send("pack", "add", room=page.rooms()[0]["id"])
    first, *_, last = bench.game.level_pack
    assert (first.text, last.title, last.text, last.settings) == ("@.o\n...", "Nook", "@#o", {"ghost": "yes"})
    assert bench.game.level == 4 and bench.game.ghost


def test_the_last_level_and_its_name_stay(play):
    page = MapPage(play(Coins(level_pack="Only\n@.o")))
    page.arrange("delete", 0)
    page.arrange("rename", 0, title=" ")
    assert [told["bad"] for told in page.told("pack")] == [True, True] and page.titles == ["Only"]


def test_a_rule_change_shows_which_levels_broke(play):
    page = MapPage(bench := play(Coins()))
    page.send("pack", "check", checking=True)
    assert page.checked() == [
        "Solvable in 2 moves",
        "Solvable in 4 moves, needs S",
        "Solvable in 3 moves, also without N",
    ]
    bench.game.ghost = True
    assert page.checked()[1] == "It can be won without 'S' in 2 moves."
    assert [(each["number"], each["broke"]) for each in page.panes["levels"]["check"]["faults"]] == [
        (2, True)
    ]
    bench.game.update(ghost=False, south=False)
    assert page.checked() == ["Solvable in 2 moves", "Unsolvable", "Unsolvable"]
    page.draw("1,0")
    assert page.checked()[0] == "Unsolvable"
    assert [fault["broke"] for fault in page.panes["levels"]["check"]["faults"]] == [False, True, True]


def test_a_requirement_that_fails_or_means_nothing_is_at_fault(play):
    page = MapPage(play(Coins(level_pack="@#o\n...\nwithout: S\n\n@.o\nusing: jump")))
    page.send("pack", "check", checking=True)
    failed, senseless = page.checked()
    assert failed == "It cannot be won without 'S'." and "matched 'jump'" in senseless


def test_a_collection_opens_with_its_problems(play):
    page = MapPage(bench := play(Coins()))

    def upload(content):
        page.send("pack", "upload", name="a.txt", data=base64.b64encode(content).decode())

    upload(b"One\r\n@.o\r\n\r\nTwo\r\n@@o\r\n\r\nThree\r\n@..o\r\n")
    assert page.titles == ["One", "Three"] and page.panes["pack"]["problems"][0].startswith("Level 2, line 5")
    for junk in (b"", b"PK\0\0zip", b"@@o"):
        upload(junk)
        assert page.told("pack")[-1]["bad"] and len(bench.game.level_pack) == 2


def test_saving_holds_the_edits_and_overwrites_nothing_unasked(play):
    page = MapPage(play(Coins()))
    page.draw("0,1")
    Path("notes.txt").write_text("@.o")
    Path("link.txt").symlink_to("notes.txt")
    for name in ("notes", "link", "../out", "a/b", "con", "", "mine.sok"):
        page.send("pack", "save", name=name, replace=True)
        assert page.told("pack")[-1]["bad"]
    assert Path("notes.txt").read_text() == "@.o"
    for _ in range(2):
        page.send("pack", "save", name="mine")
        assert page.told("pack")[-1]["text"].startswith("Saved as mine.txt")
    page.send("pack", "download")
    assert page.told("pack")[-1]["download"] == Path("mine.txt").read_text()

    other = MapPage(bench := play(Coins()))
    other.send("pack", "save", name="mine")
    assert other.told("pack")[-1]["replace"] == "mine.txt"
    other.send("pack", "look")
    assert other.told("pack")[-1]["names"] == ["mine.txt", "notes.txt"]
    other.send("pack", "open", name="mine")
    assert bench.game.room == pk.Pack.read("mine.txt")[0].text == "@.o\n#.."


def test_a_collection_in_xml_is_listed_beside_the_notebook(play):
    Path("many.slc").write_text("<SokobanLevels/>")
    page = MapPage(play(Coins()))
    page.send("pack", "look")
    assert page.told("pack")[-1]["names"] == ["many.slc"]
