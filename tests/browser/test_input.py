"""Mouse, touch and keys reach the game, in order, and never reach JupyterLab."""

import re
import time
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.walk import KEYS, sees

OPEN_ROOM = "\n".join(["G . . . . . .", *[". . . . . . ."] * 2, ". . . @ . . .", *[". . . . . . ."] * 3])
COMPASS = ["NW", "SE", "N", "S", "NE", "SW", "W", "E"]


@pytest.mark.parametrize("painter", ["svg", "canvas"])
def test_the_mouse_plays_and_a_right_click_opens_no_menu(notebook, walk):
    walk.click(1, 0)
    walk.click(3, 2, button="right")
    sees(walk, ".@... ..... ...x. ..... ....G")
    expect(notebook.page.locator(".lm-Menu")).to_have_count(0)
    walk.click(2, 3, holding="Control")
    sees(walk, ".@... ..... ..... ..x.. ....G")
    assert notebook.value("bench.history") == ["E"]
    notebook.cell(0).locator(".jp-InputPrompt").click(button="right")
    expect(notebook.page.locator(".lm-Menu")).to_have_count(1)


@pytest.mark.release
def test_the_harness_lets_a_slow_kernel_answer_one_click_before_the_next(notebook, walk):
    notebook.value("""
        import time
        class Slow(Walk):
            def apply(self, state, move):
                time.sleep(0.3)
                return super().apply(state, move)
        bench.game = Slow
    """)
    walk.click(1, 0)
    walk.click(3, 2, button="right")
    sees(walk, ".@... ..... ...x. ..... ....G")


def test_a_tap_plays_once_and_a_long_press_is_a_right_click(notebook, walk):
    walk.tap(0, 1)
    sees(walk, "..... @.... ..... ..... ....G")
    walk.tap(1, 1, seconds=0.9)
    sees(walk, "..... @x... ..... ..... ....G")
    walk.rest()
    assert notebook.value("bench.history") == ["S"]


def test_arrows_numpad_and_letters_play_giants_chase(notebook, painter):
    board = notebook.play(f"pk.GiantsChase(room={OPEN_ROOM!r}), board={painter!r}")
    board.press(*"qcwxezad", "w", "s")
    board.press(*(f"Numpad{digit}" for digit in "73829146"))
    board.press("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight")
    notebook.until("bench.history", [*COMPASS, "N", "S", *COMPASS, "N", "S", "W", "E"])


@pytest.mark.parametrize("by", ["a click", "a button", "Tab"])
def test_keys_do_not_leak_to_jupyterlab(notebook, walk, by):
    page = notebook.page
    notebook.run("'the next cell'")
    before = page.evaluate("harness.panel.content.model.toJSON().cells.map(c => [c.cell_type, c.source])")
    if by == "a click":
        walk.click(3, 3)
    elif by == "a button":
        walk.button("Restart").click(force=True)
    else:
        walk.focus()
        page.keyboard.press("Tab")
        expect(walk.stage).not_to_be_focused()
        page.keyboard.press("Shift+Tab")
    # In the notebook these delete the cell, add cells, cut it, make it Markdown and restart the kernel.
    page.keyboard.type("ddabxm00s")
    notebook.until("bench.history", ["E", "E", "W", "S"])
    assert (
        page.evaluate("harness.panel.content.model.toJSON().cells.map(c => [c.cell_type, c.source])")
        == before
    )
    expect(page.locator(".jp-Dialog")).to_have_count(0)


@pytest.mark.release
def test_no_control_of_the_workbench_leaks_keys(notebook, walk):
    notebook.run("'the next cell'")
    walk.tab("Rules")
    for control in ("button", 'input[type="range"]', 'input[type="checkbox"]', "select", "summary"):
        walk.root.locator(f"{control}:visible").first.focus()
        notebook.page.keyboard.type("ddb")
        walk.rest()
        assert (
            notebook.page.evaluate("harness.panel.content.widgets.map(c => !!c.model.sharedModel.source)")
            == [True] * 2
        )


def test_escape_gives_the_keys_back_to_the_notebook(notebook, walk):
    walk.click(3, 3)
    notebook.page.keyboard.press("Escape")
    notebook.page.keyboard.press("b")
    expect(notebook.cells).to_have_count(2)


@pytest.mark.release
def test_fast_keys_all_arrive_in_order(notebook, walk):
    notebook.value("bench.game.goal = 'nowhere'")
    moves = Random(1).choices("NESW", k=200)
    walk.focus()
    # Faster than any driver can type: all are sent before the first is answered.
    walk.stage.evaluate(
        "(stage, keys) => keys.forEach(key => stage.dispatchEvent(new KeyboardEvent('keydown', { key })))",
        [KEYS[move][0] for move in moves],
    )
    notebook.page.keyboard.type("dsds")
    notebook.until("bench.history", [*moves, *"ESES"])
    x, y = notebook.value("tuple(bench.state)")
    sees(walk, " ".join("".join(".@"[(i, j) == (x, y)] for i in range(5)) for j in range(5)))


def test_keys_that_race_with_a_running_cell_lose_nothing(notebook, walk):
    notebook.value("bench.game.goal = 'nowhere'")
    racing = """
        import time
        for _ in range(40):
            bench.move("S")
            time.sleep(0.005)
    """
    notebook.run(racing, wait=False)
    walk.press(*"d" * 23)
    notebook.until("sorted(bench.history)", ["E"] * 23 + ["S"] * 40)
    sees(walk, "...@. ..... ..... ..... .....")


@pytest.mark.release
def test_a_click_during_a_long_cell_is_played(notebook, walk):
    notebook.run("import time; time.sleep(1.5)", wait=False)
    walk.click(1, 0)
    sees(walk, ".@... ..... ..... ..... ....G")
    assert notebook.value("bench.history") == ["E"]


def test_a_click_on_a_stale_picture_is_not_applied_to_the_new_one(notebook, walk):
    # From 0,0 a click on 1,0 is a step east. From 1,1 the same square is a step north.
    notebook.page.mouse.move(*walk.point(1, 0))
    notebook.page.mouse.down()
    notebook.value("bench.move('E S')")
    walk.shows("at 1,1")
    notebook.page.mouse.up()
    walk.shows("not applied")
    assert notebook.value("bench.history") == ["E", "S"]
    walk.click(1, 0)
    notebook.until("bench.history", ["E", "S", "N"])


@pytest.mark.release
def test_the_second_of_two_clicks_made_on_one_picture_is_refused(notebook, walk):
    # The first click is answered at once, by a picture sent ahead. The other two are both made on that.
    walk.root.locator(".pk-stage[data-offers]").wait_for()
    walk.stage.evaluate("""stage => ["1,0", "2,0", "0,0"]
        .map(name => stage.querySelector(`[data-spot="${name}"]`))
        .forEach(spot => spot.dispatchEvent(new MouseEvent("click", { bubbles: true })))""")
    walk.shows("not applied")
    assert notebook.value("bench.history") == ["E", "E"]


def test_a_held_key_reaches_the_game_once(notebook):
    board = notebook.play("pk.InkBombs(), board='svg'")
    board.focus()
    keyboard = notebook.page.keyboard
    for keys in (["ArrowUp"], ["ArrowUp"], ["Shift", "ArrowLeft"]):
        for key in [*keys, *keys[-1:] * 9]:
            keyboard.down(key)
        for key in keys:
            keyboard.up(key)
    board.rest()
    assert notebook.value("bench.history") == ["N", "discover N"]


def test_the_second_half_of_a_double_click_does_not_land_on_the_next_board(notebook):
    board = notebook.play("pk.NibblerCrew(players=2), seed=1, bots={2: 'random'}")
    lock = "next((s.x, s.y) for s in bench.game.scene(bench.state).spots.values() if 'lock' in str(s.click))"
    board.hover(*notebook.value(lock))
    # Each event is given its time, so that a slow machine does not part the halves.
    x, y = board.point(*notebook.value(lock))
    began, played = time.time(), []
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
            notebook.devtools.send("Input.dispatchMouseEvent", event | {"timestamp": began + count / 10})
        board.finish_animations()
        played.append(notebook.value("bench.history"))
    assert played[0] and played[1] == played[0]


@pytest.mark.release
def test_letters_go_by_place_and_digits_by_meaning(notebook):
    board = notebook.play(f"pk.GiantsChase(room={OPEN_ROOM!r})")
    azerty = [{"code": "KeyQ", "key": "a"}, {"code": "KeyW", "key": "z"}, {"code": "KeyZ", "key": "w"}]
    russian = [{"code": "KeyD", "key": "в"}, {"code": "KeyZ", "key": "я", "ctrlKey": True}]
    press = "(stage, keys) => keys.forEach(key => stage.dispatchEvent(new KeyboardEvent('keydown', key)))"
    board.stage.evaluate(press, azerty + russian)
    board.rest()
    assert notebook.value("bench.history") == ["NW", "N", "SW"]
    board = notebook.play("pk.Nibbler(), seed=1")
    for slot, key in enumerate(
        [{"code": "Digit2", "key": "é"}, {"code": "Digit3", "key": "3", "shiftKey": True}], 2
    ):
        board.stage.evaluate(press, [key])
        tray = board.root.locator('[data-spot][aria-label^="Tray"]').nth(slot - 1)
        expect(tray).to_have_attribute("aria-label", re.compile("picked"))


def test_the_board_keeps_the_keys_after_a_button_and_lets_ctrl_enter_through(notebook, walk):
    walk.press("d")
    walk.button("Undo").click()
    expect(walk.stage).to_be_focused()
    notebook.value("earlier = bench")
    notebook.page.keyboard.press("Control+Enter")
    notebook.until("bench is not earlier")


@pytest.mark.release
def test_a_fast_brush_skips_no_square_even_in_a_shadow_root(notebook):
    notebook.value("""
        import puzzlekit as pk
        from tests.browser.walk import Walk
        class Paint(Walk):
            def scene(self, state, ui):
                scene = pk.Scene(5, 5, " ".join(sorted(ui)))
                scene.brush = True
                for x in range(5):
                    scene.spot(x, 0, str(x), pk.Note(**{f"x{x}": True}))
                return scene
    """)
    board = notebook.play("Paint()")
    board.root.evaluate("""root => {
        // JupyterLab's output is hidden while no workbench can be found in it.
        root.closest(".jp-OutputArea-child").style.setProperty("display", "block", "important");
        const shadow = root.parentElement.attachShadow({ mode: "open" });
        const styles = [...document.querySelectorAll("style")].filter(s => s.innerHTML.includes(".pk-"));
        shadow.append(...styles.map(style => style.cloneNode(true)), root);
    }""")
    first, last = board.point(0, 0), board.point(4, 0)
    mouse = notebook.page.mouse
    mouse.move(*first)
    mouse.down()
    mouse.move(*last)
    mouse.up()
    board.shows("x0 x1 x2 x3 x4")


@pytest.mark.release
def test_quick_clicks_repeat_a_button_unless_it_says_not_to(notebook):
    notebook.run(
        "from tests.lab.toys import Climb\n"
        "class Buttons(Climb):\n"
        "    def scene(self, state):\n"
        "        scene = super().scene(state)\n"
        "        scene.button('Walk', '1')\n"
        "        scene.button('Leap', '3', repeats=False)\n"
        "        return scene"
    )
    board = notebook.play("Buttons(top=99)")

    def click_quickly(name, times):
        board.button(name).hover()
        box, began = board.button(name).bounding_box(), time.time()
        for count in range(1, times + 1):
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "button": "left"}
                when = {"clickCount": count, "timestamp": began + count / 10}
                notebook.devtools.send("Input.dispatchMouseEvent", event | when)
            board.finish_animations()
        return "".join(notebook.value("bench.history"))

    assert click_quickly("Leap", 2) == "3"
    assert click_quickly("Leap", 1) == "33"
    assert click_quickly("Walk", 4) == "331111"
