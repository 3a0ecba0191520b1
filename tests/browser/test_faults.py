"""Running a cell again leaves nothing behind, and an exception is shown where the designer is looking."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import BENCH, FAULT
from tests.browser.walk import sees

OPEN_WIDGETS = "import ipywidgets; len(ipywidgets.widgets.widget._instances)"
OBSERVERS = "sum(len(each) for kinds in game._trait_notifiers.values() for each in kinds.values())"


def test_running_a_cell_again_closes_the_old_workbench(notebook, painter):
    notebook.run("""
        import weakref
        from tests.browser.walk import Walk
        game, benches = Walk(), []
    """)
    notebook.play(f"game, board={painter!r}")
    once = notebook.value(OPEN_WIDGETS), notebook.value(OBSERVERS)
    for _ in range(3):
        notebook.value("benches.append(weakref.ref(bench))")
        notebook.run(1)
        board = notebook.board()
    assert (notebook.value(OPEN_WIDGETS), notebook.value(OBSERVERS)) == once
    expect(notebook.page.locator(BENCH)).to_have_count(1)
    board.press("d")
    notebook.until("[each() for each in benches], bench.history", ([None] * 3, ["E"]))
    notebook.value("game.stride = 2")
    sees(board, "..@.. ..... ..... ..... ....G")


def test_running_a_cell_again_offers_its_play_and_keeps_its_tables_link(notebook):
    notebook.run("""
        import time, puzzlekit as pk
        display(bench := pk.play(pk.GiantsChase()))
        time.sleep(0.5)
    """)
    board = notebook.board()
    board.press("w")
    board.rest()
    notebook.run(0)
    notebook.board().button(re.compile("^Resume$")).click()
    notebook.until("bench.history", ["N"])

    notebook.run("crew = pk.play(pk.NibblerCrew(players=2))\ntable = pk.host(crew)\ncrew")
    link = notebook.value("table.url")
    notebook.run(1)
    assert notebook.value("table.url") == link
    notebook.value("table.close()")


@pytest.mark.release
def test_running_a_cell_again_stops_the_old_clock(notebook, painter):
    notebook.value("from tests.browser.walk import Walk; seconds = 0.1")
    notebook.play(f"Walk(clock=seconds, goal='nowhere'), board={painter!r}")
    notebook.until("len(bench.history) > 1")
    notebook.value("old, seconds = bench, 0.2")
    notebook.run(0)
    notebook.board()
    stopped_at = notebook.value("len(old.history)")
    # The new clock is the slower, so the old one would have run out several times over by now.
    notebook.until("len(bench.history) > 2")
    assert notebook.value("len(old.history)") == stopped_at


def test_an_exception_in_a_rule_is_shown_with_its_line_and_the_position_is_kept(notebook, walk):
    notebook.run("""
        class Clumsy(Walk):
            def outcome(self, state):
                return None

            def apply(self, state, move):
                if move == "S":
                    return state.x / 0  # <b>oops</b>
                return super().apply(state, move)

        bench.game = Clumsy
    """)
    with notebook.expecting("ZeroDivisionError"):
        walk.press("d", "s")
        expect(walk.root.locator(FAULT)).to_contain_text("return state.x / 0  # <b>oops</b>")
    expect(walk.root.locator(FAULT)).to_contain_text("in apply, line 7")
    sees(walk, ".@... ..... ..... ..... .....")
    walk.press("d")
    sees(walk, "..@.. ..... ..... ..... .....")
    expect(walk.root.locator(FAULT)).to_be_hidden()
    assert notebook.value("bench.history") == ["E", "E"]


@pytest.mark.release
def test_an_exception_in_a_designers_observer_is_shown(notebook, walk):
    notebook.run("bench.game.observe(lambda change: {}['missing'], 'wrap')")
    walk.tab("Rules")
    walk.press("d")
    with notebook.expecting("KeyError"):
        walk.root.get_by_role("switch", name="wrap").click()
        expect(walk.root.locator(FAULT)).to_contain_text("{}['missing']")
    walk.press("s")
    sees(walk, "..... .@... ..... ..... ....G")


def test_a_picture_that_cannot_be_drawn_is_reported_and_the_board_recovers(notebook, walk):
    notebook.run("""
        class Smudged(Walk):
            def scene(self, state, ui):
                scene = super().scene(state, ui=ui)
                if state.x == 1:
                    scene.add("smudge", pk.art.circle(fill="not a colour"))
                return scene

        bench.game = Smudged
    """)
    with notebook.expecting("is not a colour"):
        walk.press("d")
        expect(walk.root.locator(FAULT)).to_contain_text("is not a colour")
    notebook.value("bench.restart(); bench.move('S')")
    sees(walk, "..... @.... ..... ..... ....G")
