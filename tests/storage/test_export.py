import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageSequence

import puzzlekit as pk
from tests.storage.games import BUILT_IN, Adding, played, wandered


def words(export):
    return [text.text for text in ElementTree.fromstring(export.data).iterfind(".//{*}text")]


def frames(export):
    film = Image.open(io.BytesIO(export.data))
    return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(film)]


def token_at(picture):
    """The red token's square."""
    square = picture.width / 12.3
    red = [x for x in range(picture.width) if picture.getpixel((x, int(0.65 * square)))[1] < 40]
    return round(sum(red) / len(red) / square - 0.65, 1)


def test_a_position_is_its_scene(tmp_path):
    game = Adding()
    scene = game.scene(game.apply(game.start(1), "add 2"))
    pk.export(game, tmp_path / "a.SVG", moves="add 2")
    assert (tmp_path / "a.SVG").read_text() == scene.svg()
    assert pk.export(scene, format="svg", dark=True).data.decode() == scene.svg(dark=True)
    picture = Image.open(io.BytesIO(pk.export(game, state=game.position(total=5), zoom=2).data))
    assert (picture.format, picture.width, token_at(picture)) == ("PNG", 1120, 5)


def test_a_gif_rests_on_each_position_and_moves_between_them():
    film = frames(pk.export(Adding(), format="gif", moves="add 3, add 2", seconds=0.5))
    places = [token_at(picture) for picture, _ in film]
    assert [place for place, (_, held) in zip(places, film, strict=True) if held >= 500] == [0, 3, 5]
    assert places == sorted(set(places))
    assert len(places) > 5
    assert len(frames(pk.export(Adding(animation=False), format="gif", moves="add 3, add 2"))) == 3


def test_a_gif_follows_the_scenes_own_motion():
    class Overshooting(Adding):
        def scene(self, state):
            scene = super().scene(state)
            scene.animate("token", (0, {"x": 0}), (0.2, {"x": 10}), (0.4, {"x": state.total}))
            return scene

    assert (
        max(token_at(each) for each, _ in frames(pk.export(Overshooting(), format="gif", moves="add 1"))) > 7
    )


def test_a_strip_has_a_panel_for_each_position():
    play = played(Adding(), ["add 3", "add 2", "add 1"])
    labels = [each for each in words(pk.export(play, format="svg", strip=True)) if "Total" not in each]
    assert labels == ["Adding: 3 moves", "Start", "1. add 3", "2. add 2", "3. add 1"]
    part = words(pk.export(play, format="svg", strip=True, between=(2, 2)))
    assert part[1:] == ["2. add 2", "Total 5"]


def test_a_long_strip_goes_over_pages():
    pdf = pk.export(played(Adding(target=99), ["add 1"] * 4), format="pdf", columns=1).data
    assert pdf.startswith(b"%PDF")
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 2


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_game_exports(name):
    play = wandered(getattr(pk, name)(animation=False), 2)
    assert f"2. {play.moves[1]}" in words(pk.export(play, format="svg", strip=True))
    assert len(frames(pk.export(play, format="gif", zoom=0.4))) == 3


def test_a_designers_text_stays_text():
    class Marked(Adding):
        title = "<script>&"

    assert words(pk.export(Marked(), format="svg", strip=True))[0] == "<script>&: 0 moves"


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("a.jpg", {}, "The formats are"),
        ("a.png", {"format": "gif"}, "ends in .png"),
        ("a.png", {"zoom": 500}, "zoom is"),
        ("a.png", {"seat": 2}, "no seat 2"),
        ("a.png", {"moves": "add 1, add 9"}, "Move 2"),
        ("a.gif", {"between": (0, 4)}, "from 0 to 0"),
        ("a.gif", {"moves": ["add 1"] * 301}, r"between=\(1, 301\)"),
    ],
)
def test_a_bad_request_is_named_and_writes_nothing(tmp_path, name, options, said):
    with pytest.raises(ValueError, match=said):
        pk.export(Adding(target=999), tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
