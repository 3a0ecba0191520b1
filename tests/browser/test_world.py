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
