"""Ink Bombs in real JupyterLab. A scene's y runs down, so the square north of the start is (0, -1)."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("painter", [pytest.param("svg", marks=pytest.mark.release), "canvas"])
def test_the_keyboard_steps_discovers_and_bombs_its_way_to_a_win(notebook, painter):
    board = notebook.play(f"pk.InkBombs(level=5), board={painter!r}")
    board.press("ArrowUp", "ArrowUp", "w", "Shift+ArrowLeft")
    board.shows("Aimed west")
    assert notebook.value("bench.history") == ["N", "discover N", "N"]
    board.press("Shift+ArrowLeft", "ArrowLeft", "a")
    board.shows("60 points")
    board.button("Level 6").click()
    notebook.until("bench.game.rooms", (4, 4, 6))


def test_touch_previews_a_bomb_before_it_goes_off(notebook):
    board = notebook.play("pk.InkBombs(rooms=[6, 1])")
    expect(board.stage).to_have_attribute("data-painter", "canvas")
    for moves, y in enumerate((-1, -2), 1):
        board.tap(0, y)
        notebook.until("len(bench.history)", moves)
        board.rest()
    board.tap(0, -2, seconds=0.8)
    board.shows("and kills 7")
    board.tap(0, -2)
    notebook.until("bench.history", ["N", "discover N", "bomb N"])


def test_a_drag_of_the_highlighter_marks_the_exported_map(notebook):
    board = notebook.play("pk.InkBombs()")
    board.button("Highlighter").click()
    board.shows("Click or drag to mark")
    board.drag((-3, 2), (-2, 2), (-1, 2))
    notebook.until("pk.export(bench, format='svg').data.count(b'#ffe11a')", 3)
    assert notebook.value("bench.history") == []


@pytest.mark.release
def test_the_editor_paints_a_room(notebook):
    board = notebook.play("pk.InkBombs(rooms=[1])")
    board.button("Edit the level").click()
    board.stage.page.get_by_role("button", name="Room types", exact=True).click()
    board.shows("Room 1, entered from below")
    board.drag((0, -1), (1, -1))
    notebook.until("bench.game.room_types.split('\\n')[1:4]", ["+---+---+", "|       |", "+   +---+"])
