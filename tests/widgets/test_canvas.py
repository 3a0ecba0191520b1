"""What the ipycanvas painter sends. tests/browser/test_canvas.py looks at the pixels."""

import json
import math
import sys

import pytest
from ipycanvas.canvas import COMMANDS

import puzzlekit as pk
from puzzlekit import Scene, art
from puzzlekit._widgets.canvas import CanvasPainter
from puzzlekit._widgets.kernel import OPEN_WIDGETS
from tests.widgets.page import Page


@pytest.fixture
def painter():
    painter = CanvasPainter()
    painter.sent = []
    painter._manager.send = lambda _, buffers: painter.sent.append(json.loads(buffers[0]))
    yield painter
    painter.close()


def room(x, size=9, piece=None):
    scene = Scene(9, 9)
    for column in range(size):
        for row in range(size):
            scene.add((column, row), art.rect(0.9, 0.9, fill="tile"), column, row, layer=0)
    scene.add("piece", piece or art.circle(), x, 4)
    return scene


def fills(message):
    return sum(command[0] == COMMANDS["fill"] for command in message)


def test_nothing_is_sent_until_a_page_appears(painter):
    painter.paint(room(0))
    assert not painter.sent
    painter.fit(500, False)
    assert list(map(fills, painter.sent)) == [82]


def test_only_what_changed_is_sent_and_in_one_message(painter):
    painter.fit(500, False)
    for x in (0, 1, 1):
        painter.paint(room(x))
    assert list(map(fills, painter.sent)) == [82, 1]


def test_a_changed_square_of_ground_is_drawn_alone(painter):
    painter.fit(500, False)
    painter.paint(scene := room(0))
    scene.items["(2, 2)"] = scene.items["(2, 2)"]._replace(art=art.rect(0.9, 0.9, fill="red"))
    painter.paint(scene)
    assert list(map(fills, painter.sent)) == [82, 1]


def test_only_what_is_in_view_is_sent_and_all_of_it_when_the_view_moves(painter):
    painter.fit(500, False)
    painter.paint(scene := room(4, size=40))
    scene.view = scene.view._replace(left=20.35, top=20.35)
    painter.paint(scene)
    assert list(map(fills, painter.sent)) == [10 * 10 + 1, 11 * 11]


@pytest.mark.parametrize(
    ("scene", "reason"),
    [
        (room(math.nan), "not a finite number"),
        (room(1, piece=art.circle(stroke="red", width=math.inf)), "not a finite number"),
        (room(1, piece=art.path("circle")), "'circle' is not SVG path data"),
        (room(1, piece=art.circle(fill="rgb(")), "is not a colour"),
        (Scene(0, 0, margin=0), "width and height above 0"),
    ],
)
def test_a_scene_that_cannot_be_drawn_sends_nothing_and_is_forgotten(painter, scene, reason):
    painter.fit(500, False)
    painter.paint(room(0))
    with pytest.raises(ValueError, match=reason):
        painter.paint(scene)
    painter.paint(room(0))
    painter.fit(500, False)
    assert painter.sent == [painter.sent[0]] * 2


@pytest.mark.parametrize(
    ("asked", "rows", "size"),
    [(500, 5, (500, 250)), (0, 5, (1, 1)), (10**9, 5, (4096, 2048)), (900, 80, (512, 4096))],
)
def test_the_canvases_take_the_shape_of_the_view_within_limits(painter, asked, rows, size):
    painter.fit(asked, False)
    painter.paint(Scene(10, rows, margin=0))
    assert [(layer.width, layer.height) for layer in painter.layers] == [size, size]


def test_painting_opens_no_widget_and_closing_leaves_none():
    before = set(OPEN_WIDGETS)
    painter = CanvasPainter()
    own = set(OPEN_WIDGETS)
    painter.fit(500, True)
    painter.paint(room(0))
    assert set(OPEN_WIDGETS) == own != before
    painter.close()
    painter.paint(room(1))
    assert set(OPEN_WIDGETS) == before


@pytest.mark.parametrize("library", ["numpy", "PIL"])
def test_without_a_library_that_ipycanvas_needs_the_board_is_svg(play, monkeypatch, library):
    assert Page(play(pk.InkBombs())).scene["canvas"]
    monkeypatch.setitem(sys.modules, library, None)
    page = Page(play(pk.InkBombs()))
    assert not page.scene["canvas"]
    assert page.lists["ground"]
