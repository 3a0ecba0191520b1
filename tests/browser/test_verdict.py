"""The verdict and the assistant, in JupyterLab."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CLIMB = "from tests.lab.toys import Climb"


def card(board):
    return board.tab("Verdict")


def test_the_verdict_follows_a_slider_and_stays_put(notebook):
    board = notebook.play("pk.GiantsChase()")
    expect(card(board)).to_contain_text("Solvable in 8 moves")
    expect(card(board)).to_contain_text("Exactly one shortest win")
    height = card(board).bounding_box()["height"]
    board.tab("Rules").get_by_label("reach slider").press("ArrowRight")
    expect(card(board)).to_contain_text("Solvable in 9 moves")
    expect(card(board)).to_contain_text("Before the change: solvable in 8 moves (1 way)")
    assert card(board).bounding_box()["height"] == height


def test_a_verdict_reaches_the_page_only_once_asked_for_and_then_stays_open(notebook):
    notebook.value(CLIMB)
    with notebook.frames() as frames:
        board = notebook.play("Climb()")
        board.button("Hint").click()
        board.shows("leads to a win")
    assert not any(b"Solvable" in frame for frame in frames)
    expect(card(board)).to_contain_text("Solvable in 4 moves")
    with notebook.frames() as frames:
        board = notebook.play("Climb(top=13), view='player'")
        board.button("Hint").click()
        board.shows("leads to a win")
    assert not any(b"Solvable in 5" in frame for frame in frames)
    board.button("Designer's view").click()
    board.shows("Solvable in 5 moves")
    card(board).get_by_text("Hide").click()
    expect(board.root).not_to_contain_text("Solvable")


@pytest.mark.release
def test_a_game_of_chance_gets_bars_over_a_ghost(notebook):
    board = notebook.play("pk.Knightfish(size=3, strikes=1, symbols='12N'), seed=1")
    expect(card(board)).to_contain_text("300 games")
    expect(card(board).locator(".pk-odds-before")).to_have_count(0)
    notebook.value("bench.game.strikes = 2")
    expect(card(board)).to_contain_text("before the change")
    expect(card(board).locator(".pk-odds-before").first).to_be_visible()
    expect(card(board).locator(".pk-odds-now")).to_have_count(3)


def test_a_rule_that_loops_is_shown_with_its_line_and_play_goes_on(notebook):
    notebook.value(CLIMB)
    board = notebook.play("Climb()")
    with notebook.expecting("loop for ever"):
        notebook.run("""
            class Spinner(Climb):
                def step(self, height, stride):
                    while height < 1: pass
                    return height

            bench.game = Spinner
        """)
    board.shows("while height < 1")
    notebook.value("bench.move('1')")
    expect(card(board)).to_contain_text("Solvable in 3 moves")


def test_hint_then_solution_with_pause_and_step(notebook, painter):
    board = notebook.play(f"pk.GiantsChase(animation=False), board={painter!r}")
    notebook.value("bench.move('NE N E')")
    board.button("Hint").click()
    board.shows("NW leads to a win in 5 moves")
    board.button("Play it").click()
    notebook.until("len(bench.history)", 4)
    board.button("Solution").click()
    board.button("Pause").click()
    board.rest()
    paused = notebook.value("len(bench.history)")
    notebook.page.wait_for_timeout(700)
    assert notebook.value("len(bench.history)") == paused < 8
    board.root.get_by_label("Step", exact=True).click()
    notebook.until("len(bench.history)", paused + 1)
    if paused < 7:
        board.button("Play on").click()
    notebook.until("bench.game.outcome(bench.state)", "won")


@pytest.mark.release
def test_the_bot_plays_until_the_player_takes_over(notebook):
    notebook.value(CLIMB)
    board = notebook.play("Climb(top=500)")
    board.tab("Play").get_by_label("Which bot").select_option("greedy")
    board.button("Let the bot play").click()
    notebook.until("len(bench.history) >= 2")
    board.shows("The greedy bot")
    taken_back = notebook.value("bench.undo(); bench.history")
    expect(board.root.locator(".pk-advice")).to_be_hidden()
    notebook.page.wait_for_timeout(700)
    assert notebook.value("bench.history") == taken_back


@pytest.mark.release
def test_axe_finds_nothing_serious_in_the_chart_or_the_advice(notebook):
    board = notebook.play("pk.Knightfish(size=3, strikes=1, symbols='1', reveal=True), seed=1")
    expect(card(board).locator(".pk-odds-now, [data-tone=good]").first).to_be_visible()
    board.button("Solution").click()
    board.button("Pause").click()
    found = Axe().run(notebook.page, context=".pk-verdict, .pk-assistant, .pk-advice").response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []
