"""Knightfish in JupyterLab: the forge, the end of a game, and above all the clock."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import BENCH, Board

SECONDS = 0.4
#: Only the second strike is hurried. The clock then runs on slowly, so a second firing would show as a move.
HURRIED_ONCE = f"""
    import puzzlekit as pk

    class HurriedOnce(pk.Knightfish):
        def scene(self, state, seat=1, ui=None, events=()):
            scene = super().scene(state, seat, ui, events)
            if self.measures(state)["strikes"] == 1:
                scene.clock = {SECONDS}
            return scene

    game = HurriedOnce(seconds_per_move=60)
"""
RUNNING = ".pk-clock[data-running]"
SPY = """() => {
    window.made = { tones: 0, motions: 0 };
    if (window.spying) return;
    window.spying = true;
    const count = (owner, method, name) => {
        const original = owner[method];
        owner[method] = function (...given) {
            if (name === "tones" || this.closest(".pk-stage svg")) window.made[name]++;
            return original.apply(this, given);
        };
    };
    count(AudioScheduledSourceNode.prototype, "start", "tones");
    count(Element.prototype, "animate", "motions");
}"""


def outwait_the_clock(notebook):
    notebook.page.wait_for_timeout(2.5 * SECONDS * 1000)


def test_pointing_foretells_a_strike_and_a_click_makes_it(notebook, painter):
    notebook.value("""
        import puzzlekit as pk
        game = pk.Knightfish(size=3, symbols="1")
        state = game.position(1, at="a1", sequence="12", symbols="111/131/111", strikes="000/000/100")
    """)
    board = notebook.play(f"game, state=state, board={painter!r}")
    board.hover(1, 1)
    board.shows("Scores 48 (run of 3 ×8)")
    board.click(2, 0)
    board.shows("The 1 on a1 does not reach c3")
    board.click(1, 1)
    notebook.until("bench.history, bench.game.score(bench.state)", (["b2"], 48))
    board.shows("Run of 3 ×8")


@pytest.mark.release
def test_sound_and_animation_each_have_a_switch(notebook):
    board = notebook.play("pk.Knightfish(symbols='1'), seed=1")

    def strike(x):
        notebook.page.evaluate(SPY)
        board.click(x, 0)
        notebook.until("len(bench.history)", x + 1)
        board.rest()
        return {name for name, count in notebook.page.evaluate("made").items() if count}

    assert strike(0) == {"tones", "motions"}
    board.button("Sound").click()
    notebook.until("bench.game.sound", False)
    assert strike(1) == {"motions"}
    board.button("Sound").click()
    board.tab("Play").get_by_label("Animate the moves").uncheck()
    notebook.until("bench.game.sound, bench.game.animation", (True, False))
    assert strike(2) == {"tones"}


@pytest.mark.release
def test_a_good_ending_is_rated_and_leads_to_medium(notebook):
    notebook.value("""
        import puzzlekit as pk
        game = pk.Knightfish()
        state = game.position(1, sequence="12", symbols=["333333"] * 6, strikes=["233333"] + ["333333"] * 5)
    """)
    board = notebook.play("game, state=state")
    board.click(0, 0)
    board.shows("Incredible: 3,048 points")
    board.shows("108 of 108 strikes made")
    board.shows("Best combos: Run of 3 ×8")
    board.shows("does not count")
    board.button("Try medium").click()
    notebook.until("bench.game.difficulty, bench.history", ("medium", []))


def test_the_clock_waits_for_the_first_strike_then_plays_once_in_two_views(notebook, painter):
    notebook.value(HURRIED_ONCE)
    board = notebook.play(f"game, seed=1, board={painter!r}")
    other = Board(notebook, notebook.second_view().locator(BENCH))
    outwait_the_clock(notebook)
    assert notebook.value("bench.history") == []
    board.click(2, 2)
    board.shows("Time ran out")
    for view in board, other:
        expect(view.root.locator(RUNNING)).to_have_count(1)
    outwait_the_clock(notebook)
    first, second = notebook.value("bench.history")
    assert second in notebook.value(f"game.moves(game.apply(game.start(1), {first!r}))")


def test_the_clock_stops_while_the_board_is_out_of_sight(notebook):
    notebook.value(HURRIED_ONCE)
    board = notebook.play("game, seed=1")
    # A board that has just opened holds itself in view until someone scrolls.
    expect(board.stage).to_be_focused()
    notebook.page.mouse.wheel(0, 1)
    notebook.run("from IPython.display import HTML\nHTML('<p style=\"padding-top: 3000px\">far below</p>')")
    notebook.cell(-1).locator("p").evaluate("p => p.scrollIntoView({ block: 'end' })")
    expect(board.stage).not_to_be_in_viewport()
    notebook.value("bench.move('c3')")
    outwait_the_clock(notebook)
    assert notebook.value("bench.history") == ["c3"]
    notebook.page.evaluate("harness.panel.content.scrollToItem(harness.panel.content.widgets.length - 2)")
    board.point(2, 2)
    notebook.until("len(bench.history)", 2)


def test_the_clock_stops_when_the_cell_is_run_again(notebook):
    notebook.value(f"seconds = {SECONDS}")
    board = notebook.play("pk.Knightfish(symbols='1', strikes=9, seconds_per_move=seconds), seed=1")
    board.click(2, 2)
    notebook.until("len(bench.history) > 1")
    notebook.value("old = bench")
    notebook.run(0)
    board = notebook.board()
    stopped_at = notebook.value("len(old.history)")
    outwait_the_clock(notebook)
    assert notebook.value("len(old.history), bench.history") == (stopped_at, [])
    expect(notebook.page.locator(RUNNING)).to_have_count(0)


@pytest.mark.release
def test_the_clock_stops_when_the_game_ends(notebook):
    board = notebook.play(f"pk.Knightfish(size=2, strikes=1, symbols='1', seconds_per_move={SECONDS / 4})")
    board.click(0, 0)
    board.shows("4 of 4 strikes made")
    expect(board.root.locator(".pk-clock")).to_be_hidden()
    assert sorted(notebook.value("bench.history")) == ["a1", "a2", "b1", "b2"]


@pytest.mark.parametrize(
    "answering", [True, pytest.param(False, marks=pytest.mark.release)], ids=["answering", "not answering"]
)
def test_the_clock_fires_once_while_another_cell_keeps_the_kernel_busy(notebook, tmp_path, answering):
    notebook.value(HURRIED_ONCE)
    board = notebook.play("game, seed=1")
    done = tmp_path / "done"
    # ipykernel 7 hands widget messages to another thread; under the lock they wait, as with ipykernel 6.
    busy = f"""
        import contextlib, os
        with {"contextlib.nullcontext()" if answering else "bench._session.lock"}:
            bench.move("c3")
            while not os.path.exists({str(done)!r}):
                sum(range(10_000))
    """
    try:
        notebook.run(busy, wait=False)
        board.point(2, 2)
        if not answering:
            expect(board.root.locator(".pk-clock-digits")).to_have_text("0 s")
        outwait_the_clock(notebook)
    finally:
        done.touch()
    notebook.until("len(bench.history) > 1")
    outwait_the_clock(notebook)
    assert notebook.value("len(bench.history)") == 2
