import pytest


def test_level_one_is_won_by_mouse_and_keys_and_leads_to_level_two(notebook, painter):
    board = notebook.play(f"pk.GiantsChase(), board={painter!r}")
    board.click(1, 8)
    board.press("ArrowUp", "d", "Numpad7", "e", "Numpad9", "PageUp", "e")
    notebook.until("' '.join(bench.history)", "NE N E NW NE NE NE NE")
    board.shows("You escaped")
    board.button("Level 2: A Private Lesson").click()
    notebook.until("bench.game.level, bench.history", (2, []))


@pytest.mark.release
def test_a_blocked_step_and_a_capture_are_explained(notebook):
    board = notebook.play("pk.GiantsChase()")
    board.press("e", "w", "e")
    board.shows("A giant stands on c4.")
    board.press("w")
    board.shows("Caught on b4 by the straight giant from b5.")


@pytest.mark.release
def test_the_editor_paints_a_room(notebook):
    board = notebook.play("pk.GiantsChase(room='. . . G\\n. . . .\\n@ . . .')")
    board.button("Edit").first.click()
    board.shows("build walls")
    board.drag((0, 0), (1, 0))
    board.button("Sentry").click()
    board.shows("place a sentry")
    board.click(2, 1)
    board.click(2, 1)
    board.click(0, 0, button="right")
    notebook.until("bench.game.room", ". # . G\n. . y .\n@ . . .")
