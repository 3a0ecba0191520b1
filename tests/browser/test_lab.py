import nbformat
import pytest

import puzzlekit as pk
from tests.lab.known_odds import Coins


def test_a_chart_and_a_heat_map_show_in_an_untrusted_notebook(lab):
    result = pk.playtest(Coins(), games=30)
    bundles = [result._repr_mimebundle_()[0], result.heat_map()._repr_mimebundle_()]
    outputs = [nbformat.v4.new_output("display_data", bundle) for bundle in bundles]
    content = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("result", outputs=outputs)])
    nbformat.write(content, lab.notebooks / "cloned.ipynb")
    # The widget manager stumbles in any notebook that has no kernel.
    lab.excuse("null (reading 'kernel')")
    page = lab.open_file("cloned.ipynb", kernel=False).page
    page.locator(".jp-OutputArea img[src^='data:image/png']").nth(1).wait_for()
    assert not page.evaluate("harness.panel.content.widgets[0].model.trusted")


@pytest.mark.release
def test_jupyterlab_draws_a_chart_itself_where_there_is_no_rasteriser(notebook):
    notebook.run("""
        import sys, unittest.mock, puzzlekit as pk
        result = pk.playtest(pk.GiantsChase(), games=30)
        str(result), result._spec()
        with unittest.mock.patch.dict(sys.modules, vl_convert=None):
            display(result)
    """)
    notebook.page.locator(".jp-OutputArea svg text", has_text="How games end").wait_for()


def test_the_stop_button_keeps_what_the_workers_have_done(notebook):
    notebook.value("import puzzlekit as pk")
    notebook.run("stopped = pk.playtest(pk.Knightfish(), games=10**7, jobs=2)", wait=False)
    bar = notebook.page.locator(".jp-OutputArea progress")
    notebook.page.locator('.jp-OutputArea progress[value]:not([value="0"])').wait_for()
    notebook.command("notebook:interrupt-kernel")
    assert notebook.value("stopped.interrupted and 0 < len(stopped.games) < 10**7")
    bar.wait_for(state="detached")
    assert notebook.cell(-1).locator(".jp-OutputArea").inner_text().strip() == ""
    assert notebook.value("pk.playtest(pk.Knightfish(), games=1, jobs=2).games.seed[0] > 0")


def test_a_cell_of_variants_opens_the_two_plays_side_by_side_on_a_phone(notebook):
    notebook.emulate(width=420)
    notebook.run("import puzzlekit as pk\npk.variants(pk.GiantsChase, pk.GiantsChase(reach=3), levels=1)")
    notebook.page.locator("button.pk-cell").click()
    panel = notebook.page.locator(":popover-open")
    left, right = (each.bounding_box() for each in panel.locator("img").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
    panel.get_by_role("button", name="Close").click()
    assert not panel.count()


@pytest.mark.release
def test_under_a_button_the_bar_moves_and_then_goes(notebook):
    notebook.run("""
        import time, puzzlekit as pk
        from ipywidgets import interact_manual

        def slow(game, state, seat, rng):
            time.sleep(0.02)
            return rng.choice(game.moves(state))

        @interact_manual
        def experiment():
            print(pk.playtest(pk.Knightfish(size=4, strikes=1), slow, games=30, jobs=1))
    """)
    notebook.page.get_by_role("button", name="Run Interact").click()
    bar = notebook.page.locator(".jp-OutputArea progress")
    first = bar.get_attribute("value")
    notebook.page.locator(f'.jp-OutputArea progress:not([value="{first}"])').wait_for()
    bar.wait_for(state="detached")
