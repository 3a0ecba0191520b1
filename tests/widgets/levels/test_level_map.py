import json

import pytest
from traitlets import Int

import puzzlekit as pk
from tests.page.inside import Inside, Parts
from tests.widgets.levels.maps import Coins, MapPage


@pytest.mark.parametrize(
    ("game", "parameter", "third"),
    [
        (pk.GiantsChase, "level", 3),
        (pk.InkBombs, "level", 3),
        (pk.Nibbler, "level", 3),
        (pk.Knightfish, "difficulty", "hard"),
        (Coins, "level", 3),
    ],
)
def test_the_map_takes_the_place_of_the_slider(play, game, parameter, third):
    page = MapPage(bench := play(game()))
    controls = {control["name"] for control in page.panes["parameters"]["controls"]}
    assert not controls & {parameter, "level_pack"}
    page.send("levels", "go", id=2)
    assert bench.game.params[parameter] == third
    assert [card["number"] for card in page.cards if card["current"]] == [3]
    page.send("levels", "thumbnail", name=page.cards[0]["picture"])
    assert "<use" in page.told("levels")[-1]["picture"]["markup"]
    page.send("levels", "go", id=99)
    assert "run from 1 to" in page.notice and bench.game.params[parameter] == third


def test_a_card_shows_the_score_even_when_it_is_0(play):
    class Modest(Coins):
        def records(self, state, seat):
            return {"squares": 36, "score": 0}

    page = MapPage(play(Modest()))
    page.send("timeline", "type", text="S E E N")
    page.until(lambda: page.cards[0]["best"])
    assert list(page.cards[0]["best"]) == ["score", 0]


def test_a_thumbnail_shows_nothing_hidden_and_nothing_of_the_deal(play):
    pictures = []
    for game, seed in ((pk.Nibbler(), 1), (pk.Nibbler(reveal=True), 2)):
        page = MapPage(play(game, seed=seed))
        page.send("levels", "thumbnail", name=page.cards[0]["picture"])
        pictures.append(page.told("levels")[-1]["picture"])
    assert pictures[0] and pictures[0] == pictures[1]


def test_the_shortest_is_told_only_of_a_level_that_is_won(play):
    page = MapPage(play(Coins()))
    page.send("timeline", "type", text="S E E N")
    page.until(lambda: page.cards[0]["shortest"])
    assert [(card["won"], card["fewest"], card["shortest"], card["verdict"]) for card in page.cards[:2]] == [
        (True, 4, 2, None),
        (False, None, None, None),
    ]


def test_without_hints_the_shortest_is_never_told(play):
    usual, strict = MapPage(play(Coins())), MapPage(play(Coins(), hints=False))
    strict.send("pack", "check", checking=True)
    assert "without hints" in strict.notice
    for page in (strict, usual):
        page.send("timeline", "type", text="S E E N")
    usual.until(lambda: usual.cards[0]["shortest"])
    assert [strict.cards[0][part] for part in ("fewest", "shortest", "verdict")] == [4, None, None]


def test_ten_thousand_levels_are_read_a_page_at_a_time(play):
    read = set()

    class Counted(Coins):
        def check_parameters(self):
            read.add(self.level)

    pack = pk.Pack([f"@{n:014b}o".replace("0", ".").replace("1", "#") for n in range(10_000)])
    page = MapPage(play(Counted(level_pack=pack, level=5000)))
    assert page.panes["levels"]["span"] == [4992, 5016, 10_000] and len(read) <= 25
    page.send("levels", "show", page=10**6)
    assert page.cards[-1]["number"] == 10_000 and len(read) <= 50


@pytest.mark.parametrize("leave", ["map", "offer", "preset"])
def test_an_edit_stays_with_its_level(play, leave):
    page = MapPage(bench := play(Coins()))
    page.draw("0,1")
    page.send("editor", "toggle")
    page.send("timeline", "type", text="E E")
    if leave == "map":
        page.send("levels", "go", id=1)
    elif leave == "offer":
        page.send("outcome", "accept")
    else:
        page.send("parameters", "preset", name="second")
    assert bench.game.room == "@#o\n..." and [card["edited"] for card in page.cards] == [True, False, False]
    page.send("levels", "go", id=0)
    assert (bench.game.room, bench.history) == ("@.o\n#..", [])
    page.send("parameters", "preset", name="ghost")
    assert (bench.game.room, bench.game.ghost) == ("@.o\n#..", True)


def test_a_typed_list_stays_with_its_level(play):
    page = MapPage(bench := play(pk.InkBombs()))
    page.send("parameters", "set", name="rooms", value="5 5 1")
    page.send("levels", "go", id=1)
    assert bench.game.rooms == pk.InkBombs(level=2).rooms and page.cards[0]["edited"]
    page.send("levels", "go", id=0)
    assert bench.game.rooms == (5, 5, 1)


def test_an_unfinished_play_waits_at_its_level_and_never_crosses_to_another_pack(play):
    class Two(Coins):
        level_packs = {"Cellar": "@..o\n\n@...o", "Attic": "o.@.\n...."}

    page = MapPage(bench := play(Two()))
    page.send("timeline", "type", text="E")
    page.send("levels", "go", id=1)
    page.send("levels", "go", id=0)
    assert bench.history == ["E"]
    page.open_pack("Attic")
    assert (bench.game.room, bench.history) == ("o.@.\n....", [])
    assert [(each["title"], each["current"]) for each in page.panes["levels"]["packs"]] == [
        ("Cellar", False),
        ("Attic", True),
    ]


def test_levels_with_no_end_keep_their_control(play):
    class Endless(pk.Knightfish):
        level = Int(1, min=1).tag(level=True)

    page = MapPage(play(Endless()))
    assert page.panes["levels"] is None
    assert "level" in {control["name"] for control in page.panes["parameters"]["controls"]}


def test_the_offered_level_never_opens_on_a_play_from_another_pack(play):
    class Two(Coins):
        level_packs = {"Cellar": "@o\n\n@...o", "Attic": "o@\n\no.@.\n...."}

    page = MapPage(bench := play(Two(level=2)))
    page.send("timeline", "type", text="E")
    page.open_pack("Attic")
    page.send("timeline", "type", text="W")
    page.send("outcome", "accept")
    assert (bench.game.room, bench.history) == ("o.@.\n....", [])


def test_a_preset_with_a_room_of_its_own_only_covers_a_drawing(play):
    page = MapPage(bench := play(pk.GiantsChase()))
    page.draw("0,0")
    drawn = bench.game.room
    page.send("parameters", "preset", name="v0.1")
    assert bench.game.room == pk.GiantsChase.preset("v0.1").room
    page.send("parameters", "preset", name="v0.2")
    assert bench.game.room == drawn and len(page.rooms()) == 1


def test_a_preset_never_becomes_an_edit(play):
    page = MapPage(bench := play(pk.InkBombs()))
    page.send("parameters", "preset", name="all 5s")
    page.pick(1)
    page.pick(0)
    assert bench.game.params == pk.InkBombs().params


def test_a_room_is_reset_after_its_level_was_left(play):
    page = MapPage(bench := play(Coins()))
    page.draw("0,1")
    page.pick(1)
    page.pick(0)
    assert next(each for each in page.panes["parameters"]["controls"] if each["name"] == "room")["set"]
    page.send("parameters", "reset", name="room")
    assert bench.game.params == Coins().params and len(page.rooms()) == 1


def test_a_typed_room_keeps_its_tick_when_it_is_left(play):
    page = MapPage(play(Coins(room="  Nook\n  @ o")))
    page.send("timeline", "type", text="E")
    page.send("outcome", "accept")
    assert [(card["title"], card["won"]) for card in page.cards[:2]] == [("Nook", True), ("Pillar", False)]


def test_a_play_follows_its_level_when_that_moves_and_through_a_save(play, tmp_path):
    page = MapPage(bench := play(Coins()))
    page.send("timeline", "type", text="S")
    page.arrange("move", 0, index=2)
    assert (bench.game.level, bench.history) == (3, ["S"])
    page.pick(0)
    page.arrange("move", 2, index=1)
    page.pick(0)
    assert bench.history == []
    page = MapPage(again := pk.load(pk.save(bench, tmp_path / "play.json"), Coins))
    page.pick(1)
    assert again.history == ["S"]
    again.close()


def test_a_level_that_is_retyped_in_a_cell_replays_and_a_stranger_does_not(play):
    bench = play(Coins())
    bench.move("S")
    bench.game = type("Coins", (Coins,), {"level_pack": "@..o\n...."})
    assert bench.history == ["S"]
    bench.game.level_pack = "@...o\n....."
    assert bench.history == []


def test_an_earlier_game_is_found_in_its_own_pack(play):
    page = MapPage(bench := play(pk.GiantsChase()))
    page.send("timeline", "type", text="NE")
    page.open_pack("Warren")
    page.send("lines", "unshelve", index=0)
    assert (bench.game.room, bench.history) == (pk.GiantsChase().room, ["NE"])


def test_levels_won_in_one_pack_make_no_offer_in_another(play):
    page = MapPage(bench := play(pk.GiantsChase()))
    for _ in range(2):
        page.send("timeline", "type", text=" ".join(pk.solve(bench.game).moves))
        page.send("outcome", "accept")
    page = MapPage(bench := play(pk.GiantsChase()))
    assert page.panes["files"]["furthest"] == 3
    bench.game = pk.GiantsChase(level_pack="Warren")
    assert page.panes["files"]["furthest"] is None


def test_a_campaign_has_one_number_everywhere_and_ticks_what_it_passes(play):
    game = pk.InkBombs(level_pack=pk.Pack([pk.Level(settings={"rooms": f"[{n}]"}) for n in (1, 2, 3)]))
    moves = pk.solve(game).moves
    page = MapPage(bench := play(game.replace(goal="campaign")))
    page.send("timeline", "type", text=", ".join(moves))
    assert [(card["won"], card["current"]) for card in page.cards] == [
        (True, False),
        (False, True),
        (False, False),
    ]
    assert "2 of 3" in json.dumps(page.scene)
    bench.close()
    page = MapPage(play(game.replace(goal="campaign")))
    assert "level 2," in page.panes["files"]["earlier"][0]["about"]
    page.pick(1)
    assert "2 of 3" in json.dumps(page.scene)


def test_a_page_keeps_the_exported_pack_in_its_menu(monkeypatch):
    parts = Parts(pk.export(pk.GiantsChase(level_pack=pk.Pack(["@ . G", "G . @"], "Mine")), format="html"))
    kept = ""
    for title, room in (("Dungeon", pk.GiantsChase().room), ("Mine", "@ . G")):
        page = Inside(parts, monkeypatch, kept)
        page.send("levels", "show")
        packs = {pack["title"]: pack["id"] for pack in page.panes["levels"]["packs"]}
        page.send("levels", "pack", id=packs[title])
        assert (list(packs), page.session.game.room) == (["Dungeon", "Warren", "Mine"], room)
        assert len(page.panes["levels"]["packs"]) == 3
        page.session.close()
        kept = page.stored["puzzlekit page play"]
