"""Nibbler in real JupyterLab: every control, seats in several pages, and what travels to them."""

import json
import re

import pytest
from playwright.sync_api import expect

import puzzlekit as pk
from puzzlekit.nibbler.signs import CENTRES, STANDS
from tests.games.nibbler.boards import placing, seen

SEED = 3**29


def spot(board, start):
    """The part of the board whose name for screen readers starts with these words."""
    return board.root.get_by_label(re.compile("^" + re.escape(start))).first


def named(board, start):
    expect(spot(board, start)).to_be_attached()


def click_on(board, start):
    board.click(*map(float, spot(board, start).get_attribute("data-spot").split(",")))


def right(game, state, cell, seat=1):
    """The number and name of the fruit that belongs on a cell."""
    number = placing(game, state, cell, seat)[-1]
    return number, game.craft().fruits_in(state.boards[seat - 1].basket)[int(number) - 1].name


def sit(board, seat):
    tab = board.root.locator(f'.pk-seat[data-seat="{seat}"]')
    tab.click()
    expect(tab).to_have_attribute("aria-pressed", "true")
    named(board, f"Seat {1 + (seat == 1)}")


def test_each_way_to_place(notebook, painter):
    game = pk.Nibbler()
    start = game.start(SEED)
    board = notebook.play(f"pk.Nibbler(), seed=3**29, board={painter!r}, view='player'")
    ways = {"A1": {}, "B2": {"button": "middle"}, "C3": {"holding": "Alt"}}
    for cell, how in ways.items():
        fruit = right(game, start, cell)[1]
        click_on(board, f"Tray: {fruit}")
        named(board, f"Tray: {fruit}, picked")
        board.click(*CENTRES[cell], **how)
    click_on(board, "Tray: cracker")
    board.click(*CENTRES["D4"])
    board.press("ArrowRight", right(game, start, "D5")[0], "ArrowDown", "h")
    fruits = [placing(game, start, cell) for cell in (*ways, "D5")]
    notebook.until("bench.history", [*fruits[:3], "cracker D4", fruits[3], "cracker E5"])
    board.click(*CENTRES["D4"])
    board.shows("D4 already has")


def test_notes_and_clues_are_not_moves_and_a_booch_clears_them(notebook):
    game = pk.Nibbler()
    start = game.start(SEED)
    first, second, third = (fruit.one for fruit in game.craft().fruits_in(start.boards[0].basket))
    board = notebook.play("pk.Nibbler(), seed=3**29, view='player'")
    x, y = CENTRES["B3"]
    board.click(x - 0.33, y, "right")
    board.click(x, y, holding="Control")
    board.click(x, y, holding="Control")
    board.click(x + 0.33, y, "right")
    named(board, f"B3: empty, noted not {first}, noted as {second}, noted not {third}")
    board.press("w", "q")
    named(board, f"B3: empty, noted as {first}, noted not {third}")
    board.button("Check notes").click()
    board.shows(re.compile("could be right|cannot be right"))
    board.button("Chances").click()
    expect(spot(board, "F6")).to_have_attribute("aria-label", re.compile(r"\d%"))

    status, english = board.root.locator(".pk-status"), spot(board, "Row C").get_attribute("aria-label")
    board.click(*CENTRES["C"])
    board.shows("Arr! Row C")
    board.click(*CENTRES["C"])
    board.shows(english)
    expect(status).to_contain_text("Fill a row")
    board.click(*CENTRES["4"], "right")
    named(board, "Column 4: clue hidden")
    board.press("x")
    expect(spot(board, "Column 4: clue hidden")).to_have_count(0)
    board.press("x")
    named(board, "Column 4: clue hidden")
    board.click(*CENTRES["4"], "right")
    expect(spot(board, "Column 4: clue hidden")).to_have_count(0)
    board.click(*CENTRES["5"], "right")
    assert notebook.value("bench.history") == []

    board.click(*CENTRES["A1"], "right")
    board.press(placing(game, start, "A1", right=False)[-1])
    named(board, "A1: a hole")
    board.shows("Booch!")
    expect(board.root.get_by_label(re.compile("noted|clue hidden"))).to_have_count(0)


@pytest.mark.release
def test_a_reset_is_animated(notebook):
    board = notebook.play("pk.Nibbler(), seed=3**29, view='player'")
    notebook.value("bench.move('cracker A1, cracker A2, cracker A3, cracker C3')")
    board.finish_animations()
    board.stage.evaluate(
        """stage => new MutationObserver(() => {
            const moving = stage.getAnimations({ subtree: true }).length;
            window.mostMoving = Math.max(window.mostMoving ?? 0, moving);
        }).observe(stage, { attributes: true, childList: true, subtree: true })"""
    )
    board.click(*CENTRES["F6"], "right")
    board.press(placing(pk.Nibbler(), pk.Nibbler().start(SEED), "F6", right=False)[-1])
    # Four fruits, twelve clues and the hole.
    notebook.wait(lambda: board.page.evaluate("window.mostMoving >= 17"))


def test_a_hot_seat_crew_points_carts_and_locks(notebook):
    board = notebook.play("pk.NibblerCrew(players=3), seed=3**29, view='player'")
    notebook.value("bench.move([f'{1 + n // 4}: cracker A{n}' for n in range(1, 7)])")
    named(board, "A4: empty, covered by seat 2")
    board.click(*STANDS["A"])
    click_on(board, "Tray: flag")
    board.click(*CENTRES["A"])
    sit(board, 2)
    board.shows("Seat 1 points at row A.")
    board.click(*STANDS["B"])
    board.press("Enter")
    board.click(*STANDS["A"])
    named(board, "A1: empty, covered by seat 1, in a filled line")
    click_on(board, "Lock your board")
    sit(board, 3)
    board.shows("Seat 2 has locked.")
    click_on(board, "Lock your board")
    board.shows("Round 1. The team fills row A: 10 (Full cart).")
    moves = ["1: cart A", "2: cart B", "2: uncart B", "2: cart A", "2: lock", "3: lock"]
    assert notebook.value("bench.history[6:]") == moves


def test_bots_keep_pace_give_advice_and_hand_a_seat_back(notebook):
    board = notebook.play(
        "pk.NibblerCrew(players=3), seed=3**29, bots={2: 'expert', 3: 'expert'}, view='player'"
    )
    board.press("h")
    for cell in ("A1", "B2", "C3", "D4"):
        board.click(*CENTRES[cell])
    board.shows(re.compile(r"Seats? [23].* points? at"))
    click_on(board, "Lock your board")
    board.shows("2 of 4")
    sit(board, 2)
    board.button("Take this seat back").click()
    before = notebook.value("len(bench.history)")
    board.click(*STANDS["F"])
    notebook.until(f"[move[0] for move in bench.history[{before}:]]", ["2", "3"])


@pytest.mark.release
def test_two_pages_move_at_once_and_a_reload_gets_its_seat_back(notebook):
    first = notebook.play("pk.NibblerCrew(players=3), seed=3**29, view='player'")
    other = notebook.second_page()
    second = other.board()
    sit(second, 2)
    for board in (first, second):
        board.press("h")
        named(board, "Tray: cracker, 10 left, picked")

    # While the desk is held, each page's clicks are all made on a picture that the other's will outdate.
    notebook.value(
        """
        import threading
        held, go = threading.Event(), threading.Event()
        def hold():
            with bench._session.lock:
                held.set()
                go.wait(3)
        threading.Thread(target=hold).start()
        held.wait()
        """
    )
    for board, cell in ((first, "A1"), (second, "A1"), (first, "A2"), (second, "B2")):
        board.click(*CENTRES[cell], wait=False)
    notebook.value("go.set()")
    notebook.until(
        "sorted(bench.history)", ["1: cracker A1", "1: cracker A2", "2: cracker A1", "2: cracker B2"]
    )
    named(first, "B2: empty, covered by seat 2")
    named(second, "A2: empty, covered by seat 1")

    other.reload()
    second = other.board()
    expect(second.root.locator('.pk-seat[data-seat="2"]')).to_have_attribute("aria-pressed", "true")
    second.click(*CENTRES["C3"])
    notebook.until("bench.history[-1]", "2: cracker C3")
    expect(first.root.locator('.pk-seat[data-seat="1"]')).to_have_attribute("aria-pressed", "true")


def secrets(game, states):
    """The seed, and each two rows of each solution as bare digits, which any list or table of them holds."""
    found = {str(SEED), f"{SEED:x}"}
    for state in states:
        for seat in range(1, game.players + 1):
            rows = seen(game, state, seat)["solution"]
            found |= {rows[i] + rows[i + 1] for i in range(5)}
    return found


def told(frames, wanted):
    text = b"\n".join(frames).decode("latin-1")
    bare = re.sub(r"""[\s,/\[\]"'\\]""", "", text)
    return {secret for secret in wanted if secret in bare}


def test_neither_solution_nor_seed_is_on_the_wire_until_asked_for(notebook):
    game = pk.Nibbler(players=2)
    with notebook.frames() as frames:
        board = notebook.play("pk.Nibbler(players=2), seed=3**29, bots={2: 'expert'}")
        board.button("Hint").click()
        board.shows(re.compile(r", so [A-F]\d is|No cell is certain|So [A-F]\d is|trial and error"))
        board.button("Chances").click()
        board.click(*CENTRES["F6"], "right")
        board.press("h", "ArrowUp", placing(game, game.start(SEED), "E6", right=False)[-1])
        named(board, "E6: a hole")
        board.button("Undo").click()
        board.button("Redo").click()
        sit(board, 2)
        notebook.value("bench.game.actions = 9")
        notebook.reload()
        board = notebook.board()
        notebook.page.wait_for_timeout(2500)
    states = [game.start(SEED)]
    for move in notebook.value("bench.history"):
        states.append(game.apply(states[-1], move))
    wanted = secrets(game, states)
    assert b"a hole" in b"".join(frames) and b"belongs here" not in b"".join(frames)
    assert told(frames, wanted) == set()
    assert not any(secret in json.dumps(notebook.page.evaluate("({...localStorage})")) for secret in wanted)

    with notebook.frames() as frames:
        notebook.value("bench.game.reveal = True")
        notebook.value("bench.game.facts(bench.state)")
    assert str(SEED) in told(frames, wanted) and len(told(frames, wanted)) > 5
    assert b"belongs here" in b"".join(frames)
