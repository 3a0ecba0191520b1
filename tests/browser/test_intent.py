"""Input does what a new player means by it."""

import pytest
from playwright.sync_api import expect

from puzzlekit.nibbler.signs import CENTRES

pytestmark = pytest.mark.release


def test_a_key_acts_on_a_square_only_under_the_pointer_or_a_cursor_that_shows(notebook):
    board = notebook.play("pk.Nibbler(), seed=1")
    board.click(*CENTRES["D4"], "right")
    board.hover(*CENTRES["A6"])
    notebook.page.keyboard.type("2h")
    board.rest()
    assert notebook.value("bench.history") == []
    expect(board.root.locator(".pk-cursor")).to_have_count(0)
    board.press("ArrowUp")
    cursor = board.root.locator(".pk-cursor")
    expect(board.stage).to_have_attribute("aria-activedescendant", cursor.get_attribute("id"))
    square = cursor.get_attribute("aria-label")[:2]
    board.press("2")
    notebook.until(f"[{square!r} in move for move in bench.history]", [True])


def test_a_key_plays_after_a_slider_and_after_a_click_on_a_margin(notebook, walk):
    page = notebook.page
    notebook.value("bench.game.goal = 'nowhere'")
    slider = walk.tab("Rules").locator('input[type="range"]').first
    slider.click()
    page.keyboard.press("d")
    slider.focus()
    page.keyboard.press("s")
    walk.root.click(position={"x": 2, "y": 200})
    page.keyboard.press("ArrowLeft")
    cell = notebook.cell(0).bounding_box()
    page.mouse.click(cell["x"] - 4, cell["y"] + 300)
    page.keyboard.press("w")
    page.mouse.click(cell["x"] + 40, cell["y"] + 300)
    page.keyboard.type("dd")
    notebook.until("bench.history", list("ESWNEE"))
    # That last click has JupyterLab scroll the cell's output.
    assert "jp-mod-outputsScrolled" in notebook.cell(0).get_attribute("class")
    assert notebook.cell(0).bounding_box()["height"] > walk.root.bounding_box()["height"]


def test_holding_undo_repeats_and_undo_brings_back_a_game_that_was_replaced(notebook):
    board = notebook.play("pk.Knightfish(), seed=1")
    notebook.value("for _ in range(4): bench.move(bench.game.moves(bench.state)[0])")
    played = notebook.value("bench.history")
    for button in ("Restart", "New game"):
        board.rest()
        board.button(button).click()
        notebook.until("bench.history", [])
        board.button("Undo").click()
        notebook.until("bench.history, bench.seed", (played, 1))
    board.button("Undo").hover()
    notebook.page.mouse.down()
    notebook.until("bench.history", [])
    notebook.page.mouse.up()
    for _ in played:
        notebook.page.keyboard.down("Control")
        notebook.page.keyboard.down("y")
    notebook.page.keyboard.up("y")
    notebook.page.keyboard.up("Control")
    notebook.until("bench.history", played)


def test_a_click_that_the_clock_overtakes_says_that_time_ran_out(notebook):
    board = notebook.play("pk.Knightfish(seconds_per_move=3), seed=1")
    notebook.value("from benchmarks._paint import any_move")
    board.click(*notebook.value("any_move(bench, 0)"))
    board.hover(*notebook.value("any_move(bench, 1)"))
    notebook.page.mouse.down()
    board.shows("Time ran out, so")
    notebook.page.mouse.up()
    board.shows("Time ran out just before you played")
