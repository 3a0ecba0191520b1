"""Drags, paths and swipes, and keys that act where the player expects."""

import pytest
from playwright.sync_api import expect

_IMPORT = "from tests.gesture_games import *; from tests.levels.games import Sokoban"
_LAG = """ms => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), ms); };
}"""


def test_a_piece_is_dragged_a_path_drawn_and_a_board_swiped(notebook):
    notebook.value(_IMPORT)
    board = notebook.play("Rook()")
    board.drag((0, 0), (1, 1), (3, 0))
    board.drag((3, 0), (2, 1))
    board.touch([(3, 0)], [(2, 0)], [(1, 0)])
    notebook.until("bench.history", ["3", "1"])
    board = notebook.play("DrawnTrail()")
    board.drag((1, 0), (3, 0), (2, 1.73), (1, 1.73))
    notebook.until("bench.history", ["E", "E", "SW", "SW", "W"])
    board = notebook.play("HexTrail()")
    for end in ((3, 0.87), (1, 0.87), (1.5, 1.73)):
        board.touch([(2, 0.87)], [end])
    notebook.until("bench.history", ["E", "SW"])


def test_every_arrow_plays_in_order_over_a_slow_link_and_a_wall_leaves_no_cursor(notebook):
    notebook.value(_IMPORT)
    board = notebook.play(r"Sokoban(room='######\n#@ ###\n## $.#\n######')")
    notebook.page.evaluate(_LAG, 250)
    board.press("ArrowUp", "ArrowRight", "ArrowDown", "ArrowDown", "ArrowRight")
    notebook.until("bench.history", ["E", "S", "E"])
    expect(board.root.locator(".pk-cursor")).to_have_count(0)


@pytest.mark.release
def test_keys_act_on_a_spot_only_while_its_cursor_shows(notebook):
    board = notebook.play("pk.Nibbler(), seed=1")
    cells = "[(s.x, s.y) for s in bench.game.scene(bench.state).spots.values() if '2' in s.keys]"
    first, *_, last = notebook.value(cells)
    board.click(*first, button="right")
    board.hover(*last)
    board.press("2", "h")
    board.rest()
    assert notebook.value("bench.history") == []
    board.press("Enter")
    expect(board.root.locator(".pk-cursor")).to_have_count(1)
    board.press("2")
    notebook.until("len(bench.history)", 1)


@pytest.mark.release
def test_a_key_plays_after_a_slider_or_a_click_on_the_margin(notebook):
    board = notebook.play(
        "pk.GiantsChase(room='G . . . . . .\\n' + '. . . . . . .\\n' * 4 + '@ . . . . . .')"
    )
    board.root.focus()
    notebook.page.keyboard.press("ArrowRight")
    notebook.until("bench.history", ["E"])
    slider = board.root.locator('input[type="range"]:visible').first
    slider.focus()
    notebook.page.keyboard.press("d")
    notebook.until("bench.history", ["E", "E"])
    slider.click()
    expect(board.stage).to_be_focused()
