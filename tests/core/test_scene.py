from xml.etree import ElementTree

import pytest

import puzzlekit as pk
from puzzlekit.kit import View, follow

MARKUP = '</text><script>alert("&")</script>'


def test_text_stays_text():
    scene = pk.Scene(30, 1, MARKUP)
    scene.add("words", pk.art.text(MARKUP + "\x00") + pk.art.path(f'M0 0" onload="{MARKUP}'))
    root = ElementTree.fromstring(scene.svg())
    assert {element.tag.split("}")[1] for element in root.iter()} == {"svg", "title", "path", "g", "text"}
    assert not any("onload" in element.attrib for element in root.iter())
    assert MARKUP + "\ufffd" in root.itertext()


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda scene: scene.add("dot", ()), "already has a picture with the id 'dot'"),
        (lambda scene: scene.add("odd", pk.art.circle(fill="url(#x)")), "not a colour"),
        (lambda scene: scene.animate("dot", (0, {"left": 1}), (1, {})), "'left' cannot be animated"),
        (lambda scene: scene.animate("dot", (1, {}), (0, {})), "in order of time"),
        (lambda scene: scene.tone(440, wave="sin"), "not a wave"),
    ],
)
def test_slips_are_named(slip, words):
    scene = pk.Scene(1, 1)
    scene.add("dot", pk.art.circle())
    with pytest.raises(ValueError, match=words):
        slip(scene)
        scene.svg()


def aimed(ui, focus):
    scene = pk.Scene(12, 12, margin=0)
    follow(scene, ui, focus, View(-50, 0, 99, 9))
    return scene


def test_the_view_rests_until_the_player_nears_its_edge():
    ui, centres = {}, []
    for x in range(6):
        ui = {"view": aimed(ui, (x, 0)).camera}
        centres.append(ui["view"]["x"])
    assert centres == [0, 0, 0, 0, 4, 4]


def test_the_view_fits_the_map_and_shrugs_off_junk():
    assert aimed({"view": {"fit": True}}, (0, 0)).view.width == 100
    assert aimed({"view": {"x": "far", "span": float("inf")}}, (0, 0)).view == View(-6, -6, 12, 12)
