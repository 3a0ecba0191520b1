import pytest


def test_worlds_are_played_by_keys_by_dragging_and_by_drawing(notebook):
    notebook.value("from tests.world.games import Cars, Frost, Links")
    played = "' | '.join(bench.history[n] for n in range(len(bench.history)))"

    board = notebook.play("Frost(room='.@......M\\nE########')")
    board.press("ArrowLeft", "Space")
    notebook.until(played, "W | wait")

    board = notebook.play("Cars(room='AAB..\\n..B..\\n.....\\n.....')")
    board.drag((2, 1), (2, 2), (2, 3))
    notebook.until(played, "c1 c3")

    board = notebook.play("Links(room='r . . r')")
    board.drag((0, 0), (1, 0), (2, 0), (3, 0))
    notebook.until("bench.game.outcome(bench.state)", "won")


@pytest.mark.release
def test_a_designer_steps_through_the_last_turn(notebook):
    notebook.value("from tests.world.sheepdog import Sheepdog")
    board = notebook.play("Sheepdog(level=2)")
    board.press("ArrowRight")
    board.button("Why?").click()
    board.shows("1 of 2. The dog steps east.")
    board.button("Next beat").click()
    board.shows("world.together(self.startled(world, dog))")
    board.press("ArrowDown")
    # The key comes before the answer to Done, and must still be played.
    notebook.run("import time; time.sleep(1)", wait=False)
    board.button("Done").click()
    board.press("ArrowUp")
    notebook.until("bench.history", ["E", "N"])


_NOTE_STARTS = """() => {
    const { animate } = Element.prototype;
    window.starts = [];
    Element.prototype.animate = function (frames, options) {
        if (this.closest(".pk-pieces")) starts.push(new DOMMatrix(frames[0].transform).m41);
        return animate.call(this, frames, options);
    };
}"""


@pytest.mark.release
def test_a_dropped_piece_goes_on_from_where_it_was_dropped(notebook):
    notebook.value("from tests.world.games import Cars")
    board = notebook.play("Cars(room='AA...>')")
    notebook.page.evaluate(_NOTE_STARTS)
    board.drag((0, 0), (1, 0), (2.8, 0))
    notebook.until("bench.history", ["a1 d1"])
    board.rest()
    assert notebook.page.evaluate("starts") == [pytest.approx(2.8, abs=0.1)]
