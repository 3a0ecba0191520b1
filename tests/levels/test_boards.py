"""Sprites, things that share a square, hexagons, and walls between squares."""

import io
from random import Random

import pytest
from PIL import Image, ImageSequence

import puzzlekit as pk
from puzzlekit import art
from tests.gesture_games import HexTrail, Rook

MARKS = {".": "floor", "#": "wall", "~": "ice", "k": "key", "$": "box", "@": "player"}
SOLID = ["wall", "box", "player"]
MAZE = "+-+-+-+\n|@ .|k|\n+ +-+ +\n|. . .|\n+-+-+-+"


def game_of(room, marks=MARKS, **options):
    class Room(HexTrail):
        level_legend = pk.Legend(marks, solid=SOLID, one="player", **options)
        level_pack = pk.Pack(["@"])

    return Room(room=room)


def edited(game, tool, spot, button="click"):
    return game.replace(**getattr(game.editor({"tool": tool}).spots[spot], button).changes)


def test_a_name_an_emoji_a_file_and_a_picture_are_sprites(tmp_path):
    (file := tmp_path / "dot.svg").write_text('<svg viewBox="0 0 2 2"><circle r="1" cx="1" cy="1"/></svg>')
    assert art.sprite(file) == art.sprite(str(file)) == art.svg(file)
    assert art.sprite(art.token()) == art.token()
    assert art.sprite("❤") == art.sprite("❤️") == art.sprite("heart")
    assert art.sprite("open gate") == art.sprite("gate", "open")
    names = ["gate", "open gate", "red gate", "plate", "pressed plate", "👍", "👍🏽", "🧑‍🚀", "1️⃣"]
    drawn = [*map(art.sprite, names), *(art.sprite("player", facing=way) for way in "NESW")]
    assert len(set(drawn)) == len(drawn)
    # Text would be drawn in whatever font each machine has.
    assert all(shape.path for picture in drawn for shape in picture)


@pytest.mark.parametrize("name", ["", "dor", "🍎🍎", "é", "door-open"])
def test_what_is_no_sprite_is_refused_with_the_names_that_are(name):
    with pytest.raises(ValueError, match=r"not a stock sprite.* door, "):
        pk.Legend(MARKS, {"key": name})


def test_a_colour_that_shows_after_one_move_only_is_in_the_gif(tmp_path):
    class Lamp(Rook):
        def scene(self, state):
            scene = pk.Scene(4, 2)
            scene.add("lamp", art.circle(0.3, fill="#ff0000" if state == 3 else "#888888"))
            scene.add("hand", art.sprite("👹"), state, 1)
            return scene

    bench = pk.play(Lamp())
    bench.move("1 2 3 2 1 2 1 2")
    pk.export(bench, file := tmp_path / "lamp.gif")
    bench.close()
    frames = ImageSequence.Iterator(Image.open(io.BytesIO(file.read_bytes())))
    assert any((255, 0, 0) in [c for _, c in frame.convert("RGB").getcolors()] for frame in frames)


@pytest.mark.parametrize("floor", [".", " "])
def test_the_editor_stacks_things_that_have_no_mark_together(floor):
    marks = {floor: "floor"} | {mark: thing for mark, thing in MARKS.items() if mark != "."}
    game = game_of(f"@{floor}#", marks)
    for tool in ("box", "ice", "key"):
        game = edited(game, tool, "1,0")
    assert game.room == "@[$k~]#"
    assert game.level_grid.squares[1, 0] == ("box", "key", "ice")
    assert edited(game, "player", "1,0").level_grid.squares[1, 0] == ("player", "key", "ice")
    assert edited(game, "ice", "1,0", "right").room == "@[k~]#"
    assert edited(game, "wall", "1,0").room == "@##"
    with pytest.raises(ValueError, match="at most one of them solid"):
        game_of("@[$#]", marks)


def test_hexagons_have_six_neighbours_and_the_editor_adds_and_removes_them():
    game = game_of("\ufeffname: Hive\r\n\r\n   . k\r\n  . @ .\r\n   ~ .\r\n", hexagons=True)
    grid = game.level_grid
    near = {way: grid.squares[grid.beside(grid.one("player"), way)] for way in grid.ways}
    assert near == {"NE": ("key",), "E": (), "SE": (), "SW": ("ice",), "W": (), "NW": ()}
    assert edited(game, "a hexagon", "-1,1").room.startswith("   . k\n. . @ .\n   ~ .")
    assert edited(game, "a hexagon", "0,1").room.startswith(". k\n @ .\n~ .")


def test_walls_between_squares_are_read_edited_and_kept_when_the_room_grows():
    game = game_of(MAZE, edges=True)
    wide = "+---+---+---+\n| @     | k |\n+   +---+   +\n|           |\n+---+---+---+"
    assert game_of(wide, edges=True).level_grid == game.level_grid
    assert game.level_grid.walls == {frozenset({(1, 0), (2, 0)}), frozenset({(1, 0), (1, 1)})}
    assert edited(game, "wall between", "0.5,0").moves(game.start(0)) == ["S"]
    assert edited(game, "wall between", "1.5,0").room == MAZE.replace(".|k", ". k")
    grow = next(button for button in game.editor({}).buttons if button.label == "+ left")
    assert grow.click.changes["room"].splitlines()[1:3] == ["|. @ .|k|", "+ + +-+ +"]


@pytest.mark.parametrize(
    ("room", "option", "fault"),
    [
        ("@ .\n. .", "hexagons", "line 2, column 1: this mark is between two hexagons"),
        ("@ .\n ? .", "hexagons", "line 2, column 2: '\\?' is not a mark"),
        ("@ .\n\t. .", "hexagons", "how wide a tab is"),
        (MAZE.replace("+ +-+ +\n", ""), "edges", "rows take turns with lines of walls"),
        (MAZE.replace("@ .|", "@. |"), "edges", "line 2, column 3: '.' is out of line"),
    ],
)
def test_a_slip_in_a_layout_is_refused_by_its_place(room, option, fault):
    with pytest.raises(ValueError, match=fault):
        game_of(room, **{option: True})


@pytest.mark.parametrize(
    ("room", "option"), [(MAZE, "edges"), (" . .\n. @ .", "hexagons"), ("@..\n...", "spaced")]
)
def test_whatever_the_editor_draws_comes_back_from_a_pack(room, option):
    game, rng = game_of(room, **{option: True}), Random(1)
    tools = [*game.level_legend.things, "erase", "wall between", "a hexagon", "a hexagon"]
    for _ in range(60):
        clicks = [spot.click for spot in game.editor({"tool": rng.choice(tools)}).spots.values()]
        if changes := [click for click in clicks if isinstance(click, pk.Change)]:
            game = game.replace(**rng.choice(changes).changes)
        (level,) = pk.Pack.read(game.room + "\n", type(game))
        assert game.replace(room=level.text).level_grid == game.level_grid
