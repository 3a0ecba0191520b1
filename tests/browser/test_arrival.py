"""Keys that are meant for a board which is not yet live are played in order, and never reach JupyterLab."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

WALK = "import puzzlekit as pk\nfrom tests.browser.walk import Walk\nbench = pk.play(Walk())\n"
#: In command mode these delete a cell, add two, cut one and make one Markdown.
KEYS, MOVES = "ddsabxm", ["E", "E", "S", "W"]
#: Keeps every board from asking for its first picture until `greet()`.
_SILENCE = """void (() => {
    const { send } = WebSocket.prototype, { promise, resolve } = Promise.withResolvers();
    window.greet = () => resolve(void (WebSocket.prototype.send = send));
    WebSocket.prototype.send = function (data) {
        const greets = typeof data !== "string" && new TextDecoder().decode(data).includes('"hello"');
        greets ? promise.then(() => send.call(this, data)) : send.call(this, data);
    };
})()"""


def _cells(notebook):
    return notebook.page.evaluate(
        "harness.panel.content.model.toJSON().cells.map(c => c.cell_type + c.source)"
    )


def _add(notebook, *sources):
    for source in sources:
        notebook.page.evaluate("source => harness.add(source)", source)
    return _cells(notebook)


@contextmanager
def _no_live_board(notebook):
    notebook.page.evaluate(_SILENCE)
    try:
        yield
    finally:
        notebook.page.evaluate("greet()")


def _picture(notebook, index):
    picture = notebook.cell(index).locator(".jp-RenderedImage img")
    expect(picture).to_be_visible()
    return picture


@pytest.mark.parametrize("clicked", [False, pytest.param(True, marks=pytest.mark.release)])
def test_keys_pressed_at_the_picture_are_played_on_the_first_board_of_a_run(notebook, clicked):
    with _no_live_board(notebook):
        cells = _add(
            notebook, f"{WALK}bench", "print('\\n' * 90)", "second = pk.play(Walk())\nsecond", "'last'"
        )
        notebook.page.evaluate("harness.select(0).node.focus()")
        notebook.command("notebook:run-all-cells")
        picture = _picture(notebook, 0)
        expect(picture).to_be_in_viewport()
        if clicked:
            picture.click()
        notebook.page.keyboard.type(KEYS)
        notebook.page.keyboard.press("ArrowDown")
        expect(notebook.page.locator(".pk-live")).to_have_count(0)
    expect(notebook.cell(0).locator(".pk-stage")).to_be_focused()
    notebook.page.keyboard.press("d")
    notebook.until("bench.history, second.history", ([*MOVES, "S", "E"], []))
    assert _cells(notebook) == cells


def test_keys_play_though_jupyterlab_takes_the_focus_back(notebook, walk):
    cells = _add(notebook, "'last'")
    walk.click(3, 3)
    notebook.page.evaluate("harness.select(1).node.focus()")
    notebook.page.keyboard.type(KEYS)
    notebook.until("bench.history", MOVES)
    assert _cells(notebook) == cells


def test_keys_pressed_while_a_boards_cell_runs_again_are_played_on_the_new_board(lab, notebook):
    gate = lab.notebooks / "go on again"
    gate.touch()
    notebook.run(f"import os, time\nwhile not os.path.exists({gate.name!r}): time.sleep(0.02)\n{WALK}bench")
    cells = _add(notebook, "'last'")
    notebook.board().press("s")
    gate.unlink()
    try:
        notebook.page.keyboard.press("Control+Enter")
        expect(notebook.page.locator(".pk-workbench")).to_have_count(0)
        notebook.page.keyboard.type(KEYS)
    finally:
        gate.touch()
    notebook.until("bench.history", MOVES)
    assert _cells(notebook) == cells


def test_someone_who_turns_to_a_cell_keeps_the_keys(notebook):
    with _no_live_board(notebook):
        notebook.run("'first'")
        notebook.run(f"{WALK}bench")
        _picture(notebook, 1)
        editor = notebook.cell(0).locator(".cm-content")
        editor.click()
        notebook.page.keyboard.type("dds")
    notebook.page.locator(".pk-stage[data-revision]").wait_for()
    notebook.page.keyboard.type("aw")
    expect(editor).to_contain_text("ddsaw")
    notebook.page.keyboard.press("Escape")
    notebook.page.keyboard.type("dd")
    expect(notebook.cells).to_have_count(1)
    assert notebook.value("bench.history") == []


@pytest.mark.release
@pytest.mark.parametrize("shown", ["w.VBox([bench])", "w.interactive_output(lambda: display(bench), {})"])
def test_a_board_inside_another_widget_takes_the_keys(notebook, shown):
    cells = _add(notebook, f"{WALK}import ipywidgets as w\n{shown}", "'last'")
    notebook.cell(0).locator(".cm-content").click()
    notebook.page.keyboard.press("Shift+Enter")
    expect(notebook.page.locator(".pk-stage")).to_be_visible()
    notebook.page.keyboard.type(KEYS)
    notebook.until("bench.history", MOVES)
    assert _cells(notebook) == cells


@pytest.mark.release
def test_keys_are_played_after_a_reload_and_do_no_harm_after_a_restart(lab):
    notebook = lab.open(f"{WALK}bench", "'last'")
    cells = _cells(notebook)
    notebook.page.add_init_script(_SILENCE)
    notebook.reload()
    _picture(notebook, 0)
    notebook.page.keyboard.type(KEYS)
    notebook.page.evaluate("greet()")
    notebook.until("bench.history", MOVES)

    notebook.page.evaluate("harness.kernel.restart()")
    expect(notebook.page.locator(".pk-closed")).to_be_visible()
    notebook.page.evaluate("harness.select(0).node.focus()")
    notebook.page.keyboard.type(KEYS)
    assert _cells(notebook) == cells
    notebook.page.keyboard.press("Control+Enter")
    expect(notebook.page.locator(".pk-live:not([data-closed]) .pk-stage")).to_be_focused()
    notebook.page.keyboard.press("s")
    notebook.until("bench.history", ["S"])
