"""On a phone, both ways up, every control takes a finger and every label can be read."""

from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

import puzzlekit as pk
from tests.browser.board import BENCH
from tests.page.hosting import Visit
from tests.world.sheepdog import Sheepdog

_FAULTS = Path(__file__).with_name("phone.js").read_text()
UPRIGHT, ON_ITS_SIDE = {"width": 360, "height": 700}, {"width": 667, "height": 360}
GAMES = pytest.mark.parametrize(
    "game",
    [pk.GiantsChase]
    + [
        pytest.param(game, marks=pytest.mark.release)
        for game in (pk.InkBombs, pk.Knightfish, pk.Nibbler, pk.NibblerCrew, Sheepdog)
    ],
)


def faults_in_each_tab(root):
    faults = root.evaluate(_FAULTS)
    root.evaluate("root => root.querySelectorAll('.pk-group').forEach(each => (each.open = true))")
    for tab in root.locator(".pk-card > summary:visible").all():
        tab.click()
        if tab.inner_text() == "Levels":
            root.locator(".pk-level").first.wait_for()
        faults += root.evaluate(_FAULTS)
        tab.click()
    return faults


def fills_its_side(root):
    """Whether the board is as high as the screen, or takes nearly half of its width."""
    board = root.locator(".pk-frame").bounding_box()
    return board["height"] > 0.95 * ON_ITS_SIDE["height"] and board["width"] > 0.45 * ON_ITS_SIDE["width"]


@GAMES
@pytest.mark.parametrize("size", [UPRIGHT, ON_ITS_SIDE], ids=["upright", "on its side"])
def test_in_a_notebook(notebook, game, size):
    notebook.emulate(**size, touch=True)
    notebook.value(f"from {game.__module__} import {game.__name__}")
    board = notebook.play(f"{game.__name__}(), seed=1, board='svg'")
    root = board.root
    if size is ON_ITS_SIDE:
        board.button("Fill the screen").click()
        assert fills_its_side(root)
    board.tab("Rules")
    board.tab("Verdict")
    root.locator(".pk-answer[data-tone=good], .pk-odds-now").first.wait_for(state="attached")
    root.locator(".pk-answers [title]").first.wait_for(state="attached")
    faults = root.evaluate(_FAULTS)
    root.locator(".pk-verdict > summary").click()
    root.locator(".pk-card[open] > summary").click()
    faults += faults_in_each_tab(root)

    board.button("Hint").click()
    board.button("Play it").wait_for()
    faults += root.evaluate(_FAULTS)
    board.button("Dismiss").click()
    if board.button("Edit the level").count():
        board.button("Edit the level").click()
        board.button("Undo stroke").wait_for()
        faults += root.evaluate(_FAULTS)
    assert sorted(set(faults)) == []


@GAMES
def test_on_a_page(lab, tmp_path, game):
    friend = Visit(lab.browser, has_touch=True, viewport=UPRIGHT)
    with closing(friend.context):
        friend.page.goto(pk.export(game(), tmp_path / "game.html", hints=True).path.as_uri())
        friend.enter()
        root, faults = friend.page.locator(BENCH), []
        for size in (UPRIGHT, ON_ITS_SIDE):
            friend.page.set_viewport_size(size)
            faults += faults_in_each_tab(root)
            friend.press("Send my play")
            expect(root.get_by_role("dialog")).to_be_visible()
            faults += root.evaluate(_FAULTS)
            friend.press("Close")
        assert fills_its_side(root)
    assert sorted(set(faults)) == friend.errors == []
