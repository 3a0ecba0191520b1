import pickle
from pathlib import Path
from random import Random

import pytest

import puzzlekit as pk
from puzzlekit.kit import at_level, current_level
from tests.levels.games import Dotted, Sokoban

EDITS = Path(__file__).parents[1] / "samples" / "level-edits-2"


def test_a_level_supplies_its_room_and_settings():
    game = Dotted(level=2)
    assert (game.room, game.strength, current_level(game).using) == ("@.Bo", 2, ("E", "W"))
    assert (Dotted(level=3).strength, Dotted(level=2, strength=4).strength) == (3, 4)
    assert [level.title for level in game.level_pack] == ["Steps", "Slope", ""]


def test_an_edited_level_keeps_its_title_on_the_board_unless_it_is_given_another():
    games = [Dotted(level=2, room=room) for room in ("@..Bo", "@..Bo\nname: Cliff")]
    assert [game.scene(game.start()).status for game in games] == ["Slope", "Cliff"]


def test_the_pack_bounds_the_level():
    with pytest.raises(pk.ParameterError, match="from 1 up to 1, not 2"):
        Dotted(level_pack="attic", level=2)
    assert Dotted(level_pack=pk.Pack(["@Bo"] * 5), level=5).room == "@Bo"
    game = Dotted(level=3)
    assert game.replace(level_pack="Attic").level == 1


def test_text_never_names_a_file(tmp_path):
    path = pk.Pack(["@B..o"]).write(tmp_path / "a.txt")
    assert Dotted(level_pack=path).room == "@B..o"
    with pytest.raises(pk.ParameterError, match="no pack is named"):
        Dotted(level_pack=str(path))


def test_a_slip_in_a_typed_pack_is_raised():
    with pytest.raises(pk.ParameterError, match=r"Level 2, line 3: '\?' is not a mark"):
        Dotted(level_pack="@Bo\n\n@B?o")


def test_an_edit_stays_with_its_level_even_if_that_moves():
    game = Dotted(room="oB@", strength=5)
    assert [at_level(game, level).room for level in (1, 2, 3)] == ["oB@", "@.Bo", "@B.o"]
    away = at_level(game, 2)
    assert away.strength == 5
    assert (at_level(away, 1).room, at_level(away, 1).level_id) == ("oB@", Dotted().level_id)
    assert game.level_pack == away.level_pack == Dotted().level_pack.replace(0, text="oB@")
    assert at_level(away.replace(level_pack=away.level_pack.move(0, 2)), 3).room == "oB@"


@pytest.mark.parametrize(
    ("cls", "name", "value"),
    [(pk.GiantsChase, "room", "@ G"), (Dotted, "room", "oB@"), (pk.InkBombs, "rooms", (1, 2))],
)
def test_setting_a_part_edits_the_picked_level_until_it_is_unset(cls, name, value):
    game = cls()
    setattr(game, name, value)
    game.level = 2
    assert game.params[name] == cls(level=2).params[name]
    game.level = 1
    assert game.params[name] == value
    game.unset(name)
    assert game.params == cls().params
    with pytest.raises(pk.ParameterError, match=f"Did you mean '{name}'"):
        game.unset(name + "z")


def test_a_typed_title_and_settings_go_into_the_level_and_an_outdated_solution_goes():
    game = Dotted(level_pack="@Bo\nsolution: E\n\n@B.o", room="  Cliff\n  @.Bo\n  strength 2\n  using: E")
    assert game.level_pack[0] == pk.Level("Cliff", "@.Bo", settings={"strength": "2", "using": "E"})
    assert (at_level(game, 2).strength, at_level(at_level(game, 2), 1).strength) == (1, 2)
    assert game.replace(room=" @ B o").level_pack[0].solutions == ("E",)


def test_an_identity_outlasts_every_change_and_a_file(tmp_path):
    pack = pk.Pack(["@Bo", "@Bo", "@B.o"])
    first, twin, third = (level.id for level in pack)
    pack = pack.rename(0, "One").replace(1, text="oB@").move(0, 2).copy(0).add(pack[2], at=0)
    again = pk.Pack.read(pack.write(tmp_path / "pack.txt"))
    ids = [level.id for level in again]
    assert (ids[1], ids[3], ids[4], len(set(ids))) == (twin, third, first, 5)
    assert [level.id for level in pk.Pack(["@Bo", "@Bo"])] == [first, twin]


def test_the_picked_level_is_followed_into_a_rearranged_pack():
    game = Dotted(level=2, room="oB@")
    game.level_pack = game.level_pack.move(1, 0)
    assert (game.level, game.room) == (1, "oB@")


def test_the_second_format_of_a_pack_opens_whole():
    path = Path(__file__).with_name("pack-2.txt")
    pack = pk.Pack.read(path)
    assert ([level.id for level in pack], pack.id) == (["4a543d9221f3", "porch"], "0b997240f407")
    assert pack.text == path.read_text(encoding="utf-8")


def test_a_code_names_the_games_own_pack_and_holds_no_other_edit():
    game = at_level(at_level(pk.GiantsChase(level=2, room="@ G"), 3).replace(room="G @"), 2)
    bench = pk.play(game)
    again = pk.load(bench.code)
    assert again.game.params == pk.GiantsChase(level=2, room="@ G").params
    bench.close()
    again.close()


def test_a_released_save_keeps_the_edits_to_other_levels():
    chase, ink = (pk.load(EDITS / f"{name}.json") for name in ("GiantsChase", "InkBombs"))
    game = chase.game
    assert (game.level, game.room, chase.history) == (3, "Lobby\n. . G\n@ . .", ["N"])
    assert (at_level(game, 1).room, at_level(game, 1).reach, at_level(game, 1).level_pack[2].title) == (
        "@ G\nreach: 3",
        3,
        "Lobby",
    )
    assert at_level(game, 2).room == pk.GiantsChase(level=2).room
    # That was drawn in the other pack.
    assert at_level(game, 15).room == "G . @"
    assert (ink.game.level, at_level(ink.game, 1).rooms) == (2, (7, 1))
    assert len(pk.study(EDITS / "GiantsChase.json").attempts) == 1
    chase.close()
    ink.close()


def test_a_subclasss_room_belongs_to_its_level_too():
    class Mine(Dotted):
        room = "oB@"

    assert at_level(Mine(), 2).room == "@.Bo"
    assert at_level(at_level(at_level(Mine(), 2), 3), 1).room == "oB@"


def test_games_without_a_pack_go_to_their_levels():
    assert at_level(pk.Knightfish(), "hard").difficulty == "hard"
    assert at_level(pk.InkBombs(rooms=[1]), 2).rooms == pk.InkBombs(level=2).rooms
    assert at_level(pk.Nibbler(crackers=3), 2).crackers == 3


def test_a_win_offers_the_next_level():
    game = Dotted()
    won = game.apply(game.start(), "E")
    assert game.offer(game.start()) is None
    assert game.offer(won) == ("Level 2: Slope", pk.Change(level=2))
    assert Dotted(level=3, room="@Bo").offer(won) is None


def test_a_score_is_a_record():
    class Scored(Dotted):
        def score(self, state):
            return 7

    assert Scored().records(Scored().start(), 1) == {"Score": 7}
    assert Dotted().records(Dotted().start(), 1) == {}


def test_a_save_holds_the_pack_and_the_edits(tmp_path):
    pack = pk.Pack(["@Bo", "@B.o"], "Mine")
    bench = pk.play(at_level(Dotted(level_pack=pack, room="oB@"), 2))
    pk.save(bench, tmp_path / "play.json")
    again = pk.load(tmp_path / "play.json", Dotted)
    assert (again.game.level_pack, at_level(again.game, 1).room) == (bench.game.level_pack, "oB@")
    assert pickle.loads(pickle.dumps(bench.game)).level_pack == pack.replace(0, text="oB@")
    bench.close()
    again.close()


def test_a_large_pack_is_shared_by_copies_and_left_out_of_a_code():
    pack = pk.Pack([pk.Level(str(number), "@Bo") for number in range(10_000)])
    game = Dotted(level_pack=pack, level=9_999)
    assert game.replace(strength=2).level_pack is pack
    assert len(repr(game)) < 100
    bench = pk.play(game)
    again = pk.load(bench.code, Dotted)
    assert list(again.game.level_pack) == [pack[9_998]]
    bench.close()
    again.close()


def test_the_board_answers_to_keys_and_clicks():
    game = Sokoban(level=2)
    scene = game.scene(game.apply(game.start(), "E"))
    assert (scene.keys["arrowup"], scene.spots["1,2"].click) == ("N", "W")
    assert scene.spots["3,2"].label.endswith("box")
    assert "0,4" not in scene.spots


def paint(game, tool, *spots):
    for spot in spots:
        action = game.editor({"tool": tool}).spots[spot].click
        if isinstance(action, pk.Note):
            return action.changes["refused"]
        game.update(**action.changes)
    return None


def test_the_editor_paints_what_the_marks_can_spell():
    game = Sokoban(room="@ $ .\nwithout: N")
    paint(game, "goal", "0,0", "2,0")
    paint(game, "wall", "1,0", "4,0")
    assert game.room == "+#* #\nwithout: N"
    paint(game, "player", "3,0")
    assert "last box" in paint(game, "erase", "2,0")
    assert "player" in paint(game, "wall", "3,0")
    assert game.room == ".#*@#\nwithout: N"


@pytest.mark.parametrize(
    ("side", "size"), [("left", (8, 3)), ("right", (8, 3)), ("top", (7, 4)), ("bottom", (7, 4))]
)
def test_a_new_line_of_spaces_is_not_lost(side, size):
    game = Sokoban()
    game.update(**next(each for each in game.editor({}).buttons if each.label == f"+ {side}").click.changes)
    assert (game.level_grid.columns, game.level_grid.rows) == size


def test_varied_levels_keep_their_pieces_and_their_outer_wall():
    game, rng, seen = Sokoban(level=3), Random(0), set()
    inside = set(game.scene(game.start()).spots)
    for _ in range(60):
        game = game.replace(**game.vary_level(rng))
        seen.add(game.room)
        assert (len(game.level_grid["box"]), len(game.level_grid["goal"])) == (2, 2)
        assert set(game.scene(game.start()).spots) <= inside
    assert len(seen) > 40


def test_generate_makes_a_level():
    assert len(pk.solve(pk.generate(Sokoban(level=2), shortest=7)).moves) == 7


def test_a_pack_that_was_misread_as_sokoban_says_what_to_do():
    with pytest.raises(pk.ParameterError, match="give level_pack the file's text"):
        pk.GiantsChase(level_pack=pk.Pack.read("#####\n#@$$#\n#####"))
