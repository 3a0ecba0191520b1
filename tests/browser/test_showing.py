"""A board is never blank: after a reload, in another view, before the page is ready, or with no kernel."""

import base64
import re

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from tests.browser.board import BENCH, Board
from tests.browser.pixels import image
from tests.browser.walk import read, sees

PAINTERS = ("svg", "canvas")
BOTH = [
    f"import puzzlekit as pk\nfrom tests.browser.walk import Walk\n{name} = pk.play(Walk(), board={name!r})\n"
    f"{name}.move('E')\n{name}"
    for name in PAINTERS
]
#: Keeps one package's front end from loading until `gate.open()`.
_GATE = """export default { render({ model: { widget_manager: manager } }) {
    const { loadClass } = manager, { promise, resolve } = Promise.withResolvers();
    window.gate = { open() { delete manager.loadClass; delete window.gate; resolve() } };
    manager.loadClass = async (name, module, version) => {
        if (module === gate.holds) { gate.waiting = true; await promise }
        return loadClass.call(manager, name, module, version);
    };
} }"""


def _boards(notebook):
    """A page is slow to load, so the tests that load one put both boards on it."""
    for index in range(len(PAINTERS)):
        yield Board(notebook, notebook.cell(index).locator(BENCH))


def test_boards_survive_a_reload(notebook):
    for cell in BOTH:
        notebook.run(cell)
    notebook.reload()
    for board in _boards(notebook):
        sees(board, ".@... ..... ..... ..... ....G")
        board.click(1, 1)
        sees(board, "..... .@... ..... ..... ....G")


@pytest.mark.release
def test_boards_play_from_a_second_page(notebook):
    for cell in BOTH:
        notebook.run(cell)
    notebook.value("svg.move('S'), canvas.move('S')")
    other = notebook.second_page()
    for board in _boards(other):
        sees(board, "..... .@... ..... ..... ....G")
        board.press("d")
        sees(board, "..... ..@.. ..... ..... ....G")
    for board in _boards(notebook):
        sees(board, "..... ..@.. ..... ..... ....G")
    assert notebook.value("svg.history, canvas.history") == (["E", "S", "E"],) * 2


@pytest.mark.release
def test_a_second_view_of_the_output_shows_and_plays(notebook, walk):
    notebook.emulate(height=1500)
    walk.click(1, 0)
    second = Board(notebook, notebook.second_view().locator(BENCH))
    sees(second, ".@... ..... ..... ..... ....G")
    second.press("s")
    for board in (second, walk):
        sees(board, "..... .@... ..... ..... ....G")
    notebook.page.evaluate("harness.closeOtherViews()")
    walk.press("s")
    sees(walk, "..... ..... .@... ..... ....G")


def test_a_board_drawn_before_the_front_end_has_loaded_appears(notebook, painter):
    notebook.run(f"import anywidget\nclass Gate(anywidget.AnyWidget):\n    _esm = {_GATE!r}\nGate()")
    notebook.page.wait_for_function("window.gate")
    notebook.page.evaluate(
        "name => (gate.holds = name)", {"svg": "anywidget", "canvas": "ipycanvas"}[painter]
    )
    notebook.run(f"{BOTH[PAINTERS.index(painter)]}\ndisplay({painter})\n{painter}.move('S')", wait=False)
    try:
        notebook.page.wait_for_function("gate.waiting")
        notebook.page.wait_for_timeout(500)
        expect(notebook.page.locator(".pk-stage[data-painter=svg], .pk-stage canvas")).to_have_count(0)
    finally:
        notebook.page.evaluate("gate.open()")
    sees(notebook.board(), "..... .@... ..... ..... ....G")


@pytest.mark.release
def test_a_board_works_on_a_page_too_slow_for_anywidget(notebook, painter):
    """anywidget gives a module two seconds to load, and after that passes it no message."""
    notebook.page.evaluate("""() => {
        const { timeout } = AbortSignal;
        AbortSignal.timeout = () => {
            AbortSignal.timeout = timeout;
            const late = new AbortController();
            queueMicrotask(() => late.abort());
            return late.signal;
        };
    }""")
    notebook.value("from tests.browser.walk import Walk")
    board = notebook.play(f"Walk(), board={painter!r}")
    board.press("d")
    sees(board, ".@... ..... ..... ..... ....G")
    notebook.value(
        "import ipywidgets\nbench.add_class('late')\nbench.layout = ipywidgets.Layout(width='700px')"
    )
    notebook.run("bench")
    expect(notebook.page.locator(".late")).to_have_css("width", "700px")


@pytest.mark.release
def test_a_board_in_a_hidden_tab_is_drawn_when_it_is_shown(notebook, painter):
    notebook.run(f"""
        import ipywidgets, puzzlekit as pk
        from tests.browser.walk import Walk
        bench = pk.play(Walk(), board={painter!r})
        ipywidgets.Tab([ipywidgets.Label("first"), bench], titles=["First", "Board"])
    """)
    notebook.page.locator(".pk-stage[data-revision]").wait_for(state="attached")
    notebook.value("bench.move('S')")
    notebook.page.get_by_role("tab", name="Board").click()
    sees(notebook.board(), "..... @.... ..... ..... ....G")


def _stills(notebook):
    try:
        saved = nbformat.read(notebook.path, 4)
    except nbformat.reader.NotJSONError:
        # The server is writing it.
        return []
    outputs = [output for cell in saved.cells for output in cell.outputs]
    pictures = [output.data["image/png"] for output in outputs if "image/png" in output.get("data", {})]
    return [read(image(base64.b64decode(picture))) for picture in pictures]


@pytest.mark.parametrize("trusted", [pytest.param(True, marks=pytest.mark.release), False])
def test_a_saved_notebook_with_no_kernel_shows_the_position(lab, notebook, trusted):
    played = "..... .@... ..... ..... ....G"
    for cell in BOTH:
        notebook.run(cell)
    if trusted:
        # After this, JupyterLab ignores the kernel's updates of the picture.
        notebook.reload()
    for board in _boards(notebook):
        board.press("s")
        board.rest()
    notebook.save()
    notebook.wait(lambda: _stills(notebook), [played] * 2)
    expect(notebook.page.locator(".pk-run-note:visible")).to_have_count(0)
    expect(notebook.page.locator(".jp-RenderedImage img:visible")).to_have_count(0)
    saved = notebook.save()
    saved.metadata.title = f"trusted: {trusted}"
    name = f"saved-{trusted}.ipynb"
    nbformat.write(saved, lab.notebooks / name)
    if trusted:
        NotebookNotary(data_dir=str(lab.home.parent / "data")).sign(saved)
    # JupyterLab's widget manager throws this by itself when there is no kernel.
    lab.excuse("null (reading 'kernel')")
    reader = lab.open_file(name, kernel=False)
    assert reader.page.evaluate("[!!harness.kernel, harness.panel.content.model.cells.get(0).trusted]") == [
        False,
        trusted,
    ]
    for index in range(2):
        still = reader.cell(index).locator(".jp-RenderedImage img")
        expect(still).to_be_visible()
        assert read(image(reader.screenshot(of=still))) == played
        shown = reader.cell(index).locator(".jp-OutputArea").inner_text()
        assert "Run the cell to play" in shown
        assert not re.search("model not found|Loading widget|moves?>", shown)


def test_a_new_board_takes_the_keys_but_not_from_someone_who_is_typing(notebook):
    notebook.run("import time, puzzlekit as pk\nfrom tests.browser.walk import Walk")
    notebook.page.evaluate("harness.add('first = pk.play(Walk())\\nfirst')")
    notebook.page.evaluate("harness.add('ran = True')")
    notebook.page.evaluate("harness.select(1).node.focus()")
    notebook.page.keyboard.press("Shift+Enter")
    expect(notebook.page.locator(".pk-stage")).to_be_focused()
    notebook.page.keyboard.press("Shift+Enter")
    notebook.until("globals().get('ran')")

    notebook.run("time.sleep(1)\npk.play(Walk())", wait=False)
    editor = notebook.cell(0).locator(".cm-content")
    editor.click()
    expect(notebook.page.locator(".pk-stage[data-revision]")).to_have_count(2)
    notebook.page.wait_for_timeout(300)
    expect(editor).to_be_focused()


def test_workbenches_that_are_no_longer_shown_are_closed_unless_a_variable_holds_them(notebook):
    still_open = "sum(isinstance(each, pk.Workbench) for each in w.widgets.widget._instances.values())"
    notebook.run("""
        import ipywidgets as w, puzzlekit as pk
        from tests.browser.walk import Walk
        slider = w.IntSlider()
        w.interact(lambda seed: pk.play(Walk(), seed), seed=slider)
        w.interact(lambda seed: w.VBox([w.HBox([w.Label("Boxed"), pk.play(Walk(), seed)])]), seed=slider)
        display(w.interactive_output(lambda seed: display(w.HBox([pk.play(Walk(), seed)])), {"seed": slider}))
        w.interactive_output(lambda seed: display(pk.play(Walk(), seed)), {"seed": slider})
    """)
    for seed in (1, 2, 3):
        notebook.value(f"slider.value = {seed}")
    notebook.until(still_open, 4)
    expect(notebook.page.locator(".pk-stage[data-revision]")).to_have_count(4)
    notebook.run("bench = pk.play(Walk())")
    notebook.value("kept = bench")
    notebook.run(1)
    notebook.run(1)
    notebook.value("kept.move('E')")
    assert notebook.value(still_open) == 6


@pytest.mark.release
def test_running_a_cell_again_closes_what_its_slider_opened_and_what_another_cells_box_let_go(notebook):
    notebook.run("""
        import ipywidgets as w, puzzlekit as pk
        from tests.browser.walk import Walk
        ids = globals().get("ids", [])
        @w.interact(seed=w.IntSlider())
        def show(seed):
            ids.append((bench := pk.play(Walk(), seed)).model_id)
            return bench
    """)
    notebook.page.locator(".noUi-handle").press("ArrowRight")
    notebook.until("len(ids)", 2)
    notebook.run(0)
    assert notebook.value("[each in w.widgets.widget._instances for each in ids]") == [False, False, True]
    notebook.run("bench = pk.play(Walk())\nids.append(bench.model_id)")
    notebook.run("display(w.HBox([bench]))")
    notebook.run(1)
    board = notebook.board()
    board.press("s")
    sees(board, "..... @.... ..... ..... ....G")
    notebook.run(2)
    assert notebook.value("[each in w.widgets.widget._instances for each in ids[-2:]]") == [False, True]
    notebook.run("box = w.VBox([w.HBox([bench])])")
    notebook.run(1)
    notebook.value("box.children[0].children[0].move('E')")


@pytest.mark.release
def test_a_cell_that_fills_an_older_output_again_leaves_its_new_workbench_open(notebook):
    notebook.run("""
        import ipywidgets as w, puzzlekit as pk
        from tests.browser.walk import Walk
        out, ids = w.Output(), []
        out
    """)
    notebook.run("""
        with out:
            out.clear_output()
            display(shown := pk.play(Walk()))
        ids.append(shown.model_id)
        del shown
    """)
    notebook.run(1)
    notebook.until("[each in w.widgets.widget._instances for each in ids]", [False, True])
    board = notebook.board()
    board.press("s")
    sees(board, "..... @.... ..... ..... ....G")


@pytest.mark.release
def test_a_workbench_that_a_button_takes_out_of_its_box_is_closed(notebook):
    notebook.run("""
        import ipywidgets as w, puzzlekit as pk
        from tests.browser.walk import Walk
        button, box, ids = w.Button(description="Another"), w.HBox(), []
        @button.on_click
        def swap(_):
            box.children = [pk.play(Walk(), len(ids))]
            ids.append(box.children[0].model_id)
        w.VBox([button, box])
    """)
    for presses in range(1, 5):
        notebook.page.get_by_role("button", name="Another").click()
        notebook.until("len(ids)", presses)
    # The last but one was still in the box when the last was made.
    assert notebook.value("[each in w.widgets.widget._instances for each in ids]") == [
        False,
        False,
        True,
        True,
    ]


@pytest.mark.release
def test_run_all_gives_the_first_board_the_keys_while_later_cells_are_still_running(lab):
    busy = "import pathlib, time\nwhile not pathlib.Path('go on').exists(): time.sleep(0.05)"
    cells = [
        "import puzzlekit as pk\nbench = pk.play(pk.GiantsChase())\nbench",
        *["print('\\n' * 30)"] * 3,
        busy,
    ]
    notebook = lab.open(*cells, run=False)
    notebook.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    bench = notebook.page.locator(".pk-workbench")
    expect(notebook.cell(0).locator("img:visible, .pk-live")).to_be_in_viewport()
    expect(notebook.page.get_by_text("This is only a picture")).to_be_hidden()
    notebook.page.keyboard.type("dd")
    (lab.notebooks / "go on").touch()
    expect(bench.locator(".pk-stage[data-revision]")).to_be_focused()
    expect(bench).to_be_in_viewport()
    assert notebook.page.evaluate("harness.panel.content.widgets.length") == len(cells)
    notebook.until("bench.history", ["E", "E"])


def test_a_live_board_hides_its_own_still_picture_and_no_other_cell(notebook):
    first = notebook.play("pk.GiantsChase()", "first")
    notebook.run("pk.GiantsChase().scene(first.state)")
    second = notebook.play("pk.GiantsChase(level=2)")
    still = notebook.cell(-1).locator(".jp-RenderedImage img")
    for step in ("move('N')", "undo()"):
        before = still.get_attribute("src")
        notebook.value(f"bench.{step}")
        expect(still).not_to_have_attribute("src", before)
        expect(still).to_be_hidden()
    for shown in (first.root, second.root, notebook.cell(-2).locator(".jp-OutputArea-output")):
        shown.scroll_into_view_if_needed()
        expect(shown).to_be_visible()
