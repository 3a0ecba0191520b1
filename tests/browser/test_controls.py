"""The parameter panel, the history's controls and the outcome."""

import pytest
from playwright.sync_api import expect

from tests.browser.walk import sees


def test_undo_redo_restart_and_the_scrubber(notebook, walk):
    walk.press(*"dsds")
    for button, rows in (
        ("Undo", "..... ..@.. ..... ..... ....G"),
        ("Restart", "@.... ..... ..... ..... ....G"),
        ("Redo", ".@... ..... ..... ..... ....G"),
    ):
        walk.button(button).click()
        sees(walk, rows)
    scrubber = walk.root.get_by_role("slider", name="Move history")
    scrubber.press("End")
    sees(walk, "..... ..... ..@.. ..... ....G")
    expect(walk.button("Redo")).to_be_disabled()
    scrubber.click()
    sees(walk, "..... .@... ..... ..... ....G")
    walk.press("Control+z", "Control+z", "Control+y")
    notebook.until("bench.history", ["E"])


def test_the_panel_has_the_right_control_for_each_kind_and_replays_at_once(notebook, walk):
    root = walk.root
    walk.tab("Rules")
    walk.press("d", "s")
    root.get_by_role("slider", name="stride").press("ArrowRight")
    sees(walk, "..... ..... ..@.. ..... ....G")
    root.get_by_role("combobox", name="goal").select_option("nowhere")
    sees(walk, "..... ..... ..@.. ..... .....")
    root.get_by_role("switch", name="wrap").uncheck()
    name = root.get_by_role("textbox", name="Name", exact=True)
    name.click()
    name.press("Control+a")
    name.press_sequentially("<i>Edda</i>\n")
    walk.shows("<i>Edda</i> is at 2,2.")
    expect(root.get_by_title("Squares a step.")).to_contain_text("stride")
    walk.button("Copy as code").click()
    code = notebook.wait(lambda: notebook.page.evaluate("navigator.clipboard.readText()"))
    copied = notebook.value(f"{code}.params")
    assert copied == notebook.value("bench.game.params")
    assert [copied[name] for name in ("stride", "goal", "wrap")] == [2, "nowhere", False]
    root.get_by_role("button", name="Reset", exact=True).click()
    sees(walk, "..... .@... ..... ..... ....G")
    root.get_by_role("combobox", name="Preset").select_option("leaps")
    sees(walk, "@.... ..... ..... ..... ....G")
    walk.press("d", "s")
    sees(walk, "..... ..... ..@.. ..... ....G")


@pytest.mark.release
def test_a_value_out_of_bounds_is_refused_in_the_panel(notebook, walk):
    walk.tab("Rules")
    field = walk.root.get_by_role("spinbutton", name="stride")
    field.fill("9")
    field.press("Enter")
    expect(walk.root.locator('[data-name="stride"] [role="alert"]')).to_contain_text("4")
    assert notebook.value("bench.game.stride") == 1


def test_a_change_in_a_cell_moves_the_panel_and_a_refused_move_is_kept(notebook, walk):
    walk.tab("Rules")
    walk.press(*"add")
    walk.rest()
    notebook.run("bench.game.wrap = False")
    expect(walk.root.get_by_role("switch", name="wrap")).not_to_be_checked()
    walk.shows("Move 1 (W) cannot be played")
    sees(walk, "@.... ..... ..... ..... ....G")
    walk.root.get_by_role("switch", name="wrap").check()
    sees(walk, ".@... ..... ..... ..... ....G")


@pytest.mark.release
def test_the_outcome_is_shown_and_play_can_begin_again(notebook, walk):
    walk.press("a", "w")
    expect(walk.root.get_by_text("You won!")).to_be_visible()
    walk.button("Play again").click()
    sees(walk, "@.... ..... ..... ..... ....G")
    notebook.page.keyboard.press("d")
    notebook.until("bench.history", ["E"])
