"""The workbench fits the screen, holds still, and works wherever it is put."""

import re
from contextlib import closing
from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

import puzzlekit as pk
from tests.browser.bare_page import LAPTOP, PHONE, BarePage
from tests.browser.board import BENCH, Board
from tests.lab.toys import Climb

SHORT = (1366, 650, 930)
SIZES = pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
_BOXES = """root => Object.fromEntries(
    [...root.querySelectorAll(
        ".pk-stage, .pk-stats, .pk-status, .pk-bulletin, .pk-seat, :is(.pk-card, .pk-verdict) > summary, "
        + ":is(.pk-board, .pk-controls) button"
    )].filter(each => each.checkVisibility()).map(each => {
        const { x, y, width, bottom, height } = each.getBoundingClientRect();
        const name = each.dataset.seat ?? (each.matches("button") ? each.ariaLabel ?? each.innerText : "");
        const tab = each.matches("summary") && each.firstChild.textContent;
        // The news may grow upwards over the side pane, or down over a phone's tabs, when the game ends.
        const edge = root.offsetWidth > 640 ? bottom : y;
        const box = each.matches(".pk-bulletin") ? [x, width, edge] : [x, y, width, height];
        return [tab || name || each.classList[0], box.map(Math.round)];
    }))"""
#: Whether nothing covers the element or scrolls it away, near its top left corner and at its middle.
_SEEN = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [[x + 10, y + 10], [x + width / 2, y + Math.min(height / 2, 40)]]
        .every(point => element.contains(element.getRootNode().elementFromPoint(...point)));
}"""


@pytest.fixture(scope="module")
def page(_lab):
    with closing(_lab.browser.new_page()) as page:
        yield page


@pytest.fixture
def show(page):
    """Opens a game in a bare page."""
    benches, errors = [], []
    page.on("pageerror", listener := lambda error: errors.append(error))

    def show(game, size=LAPTOP, hints=True, **where):
        benches.append(pk.play(game, seed=1, board="svg", hints=hints))
        return BarePage(page, benches[-1], size, **where)

    yield show
    page.remove_listener("pageerror", listener)
    page.mouse.move(0, 0)
    for bench in benches:
        bench.close()
    assert errors == []


def seen(view, *selectors):
    return all(view.root.locator(selector).evaluate(_SEEN) for selector in selectors)


OTHER_GAMES = [
    pytest.param(pk.InkBombs, marks=pytest.mark.release),
    pytest.param(pk.Knightfish, marks=pytest.mark.release),
    pytest.param(pk.Nibbler, marks=pytest.mark.release),
    pytest.param(partial(pk.NibblerCrew, players=2), marks=pytest.mark.release, id="NibblerCrew"),
]


@SIZES
@pytest.mark.parametrize("game", [pk.GiantsChase, *OTHER_GAMES])
def test_nothing_moves_during_a_whole_game(show, game, size):
    view, luck = show(game(animation=False), size), Random(0)
    bench, first = view.bench, view.root.evaluate(_BOXES)
    assert first["pk-stage"][2] > 200
    assert view.root.bounding_box()["height"] <= size[1] - 125
    while not bench.game.outcome(bench.state):
        bench.move(luck.choice(bench.game.moves(bench.state)))
        view.settle()
        now = view.root.evaluate(_BOXES)
        assert {name: box for name, box in now.items() if first.get(name, box) != box} == {}, bench.history
    assert seen(view, ".pk-stage", ".pk-status", ".pk-outcome")


@SIZES
@pytest.mark.release
def test_whatever_appears_is_in_view_with_the_board(show, size):
    view = show(pk.GiantsChase(animation=False), size)
    first = view.root.evaluate(_BOXES)
    view.bench.move("NE N")
    view.settle()
    assert seen(view, ".pk-log")
    view.press("Hint")
    view.until(view.root.get_by_role("button", name="Play it").is_visible)
    assert seen(view, ".pk-advice")
    view.root.locator(".pk-stage").press("e")
    view.until(view.root.locator(".pk-notice").count)
    assert seen(view, ".pk-notice")
    view.bench.game.reach = 3
    view.until(view.root.get_by_role("button", name="Go there").count)
    assert seen(view, ".pk-changed", ".pk-stage", ".pk-status")
    assert view.root.evaluate(_BOXES) == first


@pytest.mark.release
def test_a_long_hint_flows_under_its_buttons_on_a_phone(show):
    view = show(pk.Nibbler(), PHONE)
    view.press("Hint")
    take = view.root.get_by_role("button", name="Play it")
    view.until(take.is_visible)
    words = view.root.locator(".pk-advice-words").evaluate(
        "p => { const all = new Range(); all.selectNodeContents(p); return all.getBoundingClientRect(); }"
    )
    assert words["right"] > take.bounding_box()["x"]


def whole(view, selector):
    """Whether all of these elements lie within the news, with no scrolling."""
    news, parts = view.root.locator(".pk-bulletin").bounding_box(), view.root.locator(selector).all()
    return parts and all(
        box[start] + box[size] <= news[start] + news[size] + 1
        for box in (part.bounding_box() for part in parts)
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.release
def test_a_phone_shows_a_hint_and_the_buttons_of_a_win_whole(show):
    view = show(pk.NibblerCrew(players=3), PHONE)
    board = view.root.locator(".pk-stage").bounding_box()
    view.press("Hint")
    view.until(view.root.get_by_role("button", name="Play it").is_visible)
    assert whole(view, ".pk-advice")
    assert view.root.bounding_box()["height"] <= PHONE[1] - 125
    assert view.root.locator(".pk-stage").bounding_box() == board
    view = show(pk.GiantsChase(animation=False), PHONE)
    view.bench.move(" ".join(pk.solve(view.bench.game).moves))
    view.settle()
    assert whole(view, ".pk-outcome button")


@pytest.mark.release
def test_a_change_that_ends_the_game_is_explained_whole(show):
    view = show(pk.GiantsChase(animation=False))
    view.bench.move("NE N E")
    view.bench.game.reach = 3
    view.until(view.root.get_by_role("button", name="Go there").count)
    assert whole(view, ".pk-changed")
    expect(view.root.locator(".pk-changed")).to_contain_text("The game is over. The later moves are kept.")


@SIZES
@pytest.mark.release
def test_the_highlighter_leaves_the_board_as_it_is(show, size):
    view = show(pk.InkBombs(), size)
    board = view.root.locator(".pk-stage").bounding_box()
    view.press("Highlighter")
    assert view.root.locator(".pk-stage").bounding_box() == board


@pytest.mark.parametrize("game", [pk.GiantsChase, pk.InkBombs])
@pytest.mark.release
def test_an_editor_fits_a_phone(show, game):
    view = show(game(), PHONE)
    view.press("Edit the level")
    assert view.root.bounding_box()["height"] <= PHONE[1] - 125
    assert seen(view, ".pk-stage", ".pk-strokes")
    assert view.root.locator(".pk-stage").bounding_box()["width"] > 230


@pytest.mark.release
def test_a_phone_shows_an_open_tab_with_the_board_and_leaves_the_tabs_where_they_are(show):
    view = show(pk.GiantsChase(animation=False), PHONE)
    first, frame = view.root.evaluate(_BOXES), view.root.bounding_box()
    tab = view.root.get_by_text("Rules", exact=True)
    tab.click()
    view.bench.move("NE N E")
    view.bench.game.reach = 3
    view.until(view.root.get_by_role("button", name="Go there").count)
    assert seen(view, ".pk-stage", ".pk-status", ".pk-changed", ".pk-card[open] > .pk-card-body")
    assert view.root.bounding_box() == frame
    assert view.root.evaluate(_BOXES)["Rules"][1] == first["Rules"][1]
    tab.click()
    assert view.root.evaluate(_BOXES)["pk-stage"] == first["pk-stage"]


@pytest.mark.release
def test_a_finger_gets_squares_of_its_size(notebook):
    def square():
        return round(board.surface.evaluate("svg => svg.getScreenCTM().a"))

    notebook.emulate(width=390, height=720, touch=True)
    board = notebook.play("pk.InkBombs(), board='svg'")
    notebook.wait(square, 44)
    board.button("Zoom out").click()
    notebook.wait(square, 35)
    board.button("Back to the player").click()
    notebook.wait(square, 44)

    board = notebook.play("pk.NibblerCrew(players=2), board='svg'")
    board.button("Fill the screen").click()
    assert board.root.bounding_box() == {"x": 0, "y": 0, "width": 390, "height": 720}
    assert square() >= 34
    board.button("Larger squares").click()
    assert square() == 44
    for corner in ("A1", "F6"):
        assert board.root.locator(f'.pk-spots [aria-label^="{corner}:"]').evaluate(_SEEN)
    board.button("Back to the notebook").click()
    assert board.root.bounding_box()["width"] < 390


def filling(notebook, height=720):
    notebook.emulate(width=390, height=height, touch=True)
    board = notebook.play("pk.GiantsChase(), board='svg'")
    board.button("Fill the screen").click()
    assert board.root.bounding_box()["width"] == 390
    return board


def test_the_notebook_never_has_the_keys_while_the_workbench_hides_it(notebook):
    board = filling(notebook, height=780)
    first = board.root.locator(":is(button, [tabindex]):visible").first
    for control, key in ((board.stage, "Escape"), (first, "Shift+Tab")):
        # It goes a frame after the squares have grown, and cannot then be given a key.
        expect(board.button("Larger squares")).to_be_hidden()
        control.press(key)
        expect(board.root).not_to_have_attribute("popover", "manual")
        board.button("Fill the screen").click()
    board.stage.press("Control+Enter")
    expect(notebook.page.locator(".pk-workbench[popover]")).to_have_count(0)


@pytest.mark.release
def test_a_closed_workbench_stops_filling_the_screen(notebook):
    filling(notebook)
    notebook.value("bench.close()")
    left = notebook.cell(-1).locator(".pk-workbench[data-closed]")
    expect(left).to_have_css("position", re.compile("static|relative"))
    assert left.bounding_box()["width"] < 390


@pytest.mark.release
def test_a_workbench_stops_filling_the_screen_when_its_kernel_goes(lab):
    notebook = lab.open()
    board = filling(notebook)
    notebook.page.evaluate("harness.panel.sessionContext.restartKernel()")
    expect(notebook.page.locator(".pk-closed")).to_be_visible()
    assert board.root.bounding_box()["width"] < 390
    notebook.close()


@pytest.mark.release
def test_larger_squares_keep_the_moves_in_view(notebook):
    def in_view():
        # A click may leave the notebook scrolled, and only the board's own frame is in question.
        board.root.evaluate("root => root.scrollIntoView({ block: 'nearest' })")
        moves = board.root.locator('.pk-spots [role="button"]').all()
        return moves and all(move.evaluate(_SEEN) for move in moves)

    board = filling(notebook)
    board.button("Back to the notebook").click()
    board.button("Larger squares").click()
    board.shows("Drag to see the rest")
    notebook.wait(in_view)
    board.root.get_by_text("Levels", exact=True).click()
    notebook.wait(in_view)
    notebook.value("bench.move('N N N')")
    notebook.wait(lambda: board.root.locator(".pk-drag-advice").is_hidden() and in_view())
    board.button("Fill the screen").click()
    expect(board.button("Larger squares")).to_have_attribute("aria-pressed", "true")


@pytest.mark.release
def test_a_phone_shows_the_end_of_a_round_that_the_bots_bring_about(notebook):
    notebook.emulate(width=390, height=720, touch=True)
    board = notebook.play("pk.NibblerCrew(players=3), bots={2: 'expert', 3: 'expert'}, seed=3")
    notebook.value("bench.move('1: lock')")
    expect(board.root.locator(".pk-status")).to_contain_text("Round 1 paid you 0.")
    assert whole(board, '.pk-log > :has-text("Round 1 ends.")'), board.root.locator(".pk-log").inner_html()


def test_it_opens_on_the_rules_with_one_message_and_a_player_sees_no_parameter(show):
    view = show(pk.GiantsChase(animation=False), SHORT)
    opened = view.root.locator(".pk-card[open] > summary")
    expect(view.root.locator(".pk-card > summary:visible")).to_have_text(["Rules", "Play", "Levels", "Save"])
    expect(opened).to_have_text(["Rules"])
    expect(view.root.locator('[data-name="reach"] .pk-name > *')).to_have_text(["Reach", "reach"])
    view.root.locator(".pk-verdict > summary").click()
    slider = view.root.get_by_label("reach slider")
    place = slider.bounding_box()
    assert place["width"] > 240
    view.bench.move("NE N E")
    slider.press("ArrowRight")
    view.until(view.root.get_by_role("button", name="Go there").count)
    view.until(view.root.get_by_title("Reach 3: won in 9 moves").count)
    assert slider.bounding_box() == place
    assert seen(view, ".pk-stage", ".pk-answer", '[data-name="reach"] .pk-answers', ".pk-changed")
    expect(view.root.locator(".pk-item:visible")).to_have_count(1)
    view.press("Compare")
    expect(view.root.locator(".pk-pair")).to_be_in_viewport()
    view.press("Player's view")
    expect(opened).to_have_text(["Play"])
    assert "Solvable" not in view.root.inner_text()
    expect(view.root.locator(".pk-changed")).not_to_contain_text("reach", use_inner_text=True)


def test_a_refused_save_is_in_view_by_its_button_and_a_held_undo_repeats(show):
    view = show(pk.GiantsChase(animation=False), SHORT)
    view.root.locator(".pk-files > summary").click()
    view.root.get_by_label("File name").fill("../out")
    view.root.get_by_role("button", name="Save", exact=True).click()
    view.until(view.root.locator(".pk-files-answer [data-tone=bad]").count)
    assert seen(view, ".pk-files .pk-row:first-child + .pk-files-answer")
    view.bench.move("NE N E")
    view.settle()
    view.root.get_by_role("button", name="Undo").hover()
    view.page.mouse.down()
    view.until(lambda: not view.bench.history)
    view.page.mouse.up()


@pytest.mark.release
def test_on_a_phone_the_map_makes_way_once_a_level_is_picked(show):
    view = show(pk.GiantsChase(), PHONE)
    view.root.locator(".pk-levels > summary").click()
    view.until(view.root.locator(".pk-level").count)
    view.press("2. A Private Lesson")
    assert seen(view, '[aria-label="Undo"]')


@pytest.mark.release
def test_the_button_that_lets_the_bots_move_is_whole(show):
    view = show(pk.NibblerCrew(players=4), PHONE)
    view.press("Hand to a bot")
    button, frame = view.root.get_by_text("Let the bots move").bounding_box(), view.root.bounding_box()
    assert button["x"] + button["width"] <= frame["x"] + frame["width"]


@pytest.mark.release
def test_a_figure_explains_itself_without_hiding_the_status(show):
    view = show(pk.InkBombs(), PHONE)
    figures, tip = view.root.locator(".pk-stat"), view.root.get_by_role("tooltip")
    for figure, reach in ((figures.first, figures.first.hover), (figures.last, figures.last.focus)):
        reach()
        expect(tip).to_contain_text(figure.locator("small").inner_text())
        expect(tip.locator("p")).not_to_be_empty()
        status = view.root.locator(".pk-status").bounding_box()
        assert tip.bounding_box()["y"] >= status["y"] + status["height"]
    figures.last.press("Escape")
    expect(tip).to_be_hidden()


def test_only_the_panes_that_the_session_has_are_shown(show):
    view = show(pk.NibblerCrew(players=2), hints=False)
    expect(view.root.locator(".pk-seats > button")).to_have_count(2)
    expect(view.root.locator(".pk-verdict, .pk-assistant, .pk-which-bot, .pk-fault:visible")).to_have_count(0)


@pytest.mark.release
def test_a_move_that_a_seat_may_not_see_is_told_in_words(show):
    view = show(pk.NibblerCrew(players=2))
    view.bench.move("2: cart A")
    view.settle()
    expect(view.root.locator(".pk-done")).to_have_text("a hidden move by seat 2")


@SIZES
@pytest.mark.release
def test_it_fills_a_page_of_its_own(show, size):
    view = show(pk.Knightfish(), size, whole=True)
    assert view.root.bounding_box() == {"x": 0, "y": 0, "width": size[0], "height": size[1]}


def test_in_a_shadow_root_it_follows_the_theme_and_keeps_the_keys(show):
    view = show(Climb(), shadow=True, dark=True)
    expect(view.root).to_have_attribute("data-theme", "dark")
    view.press("Hint")
    view.until(view.root.get_by_role("button", name="Play it").is_visible)
    view.root.get_by_role("button", name="Dismiss").press("Enter")
    view.settle()
    expect(view.root.locator(".pk-stage")).to_be_focused()


def test_only_the_picture_that_follows_a_live_board_is_hidden(show):
    view = show(Climb())
    view.page.evaluate("""() => {
        const output = '<section><p><img width="9" height="9"></p></section>';
        const note = '<section><p class="pk-run-note"></p></section>';
        document.querySelector("main").insertAdjacentHTML("afterend", output + note + output);
    }""")
    expect(view.page.locator("img").first).to_be_hidden()
    expect(view.page.locator("img").last).to_be_visible()


@pytest.mark.release
def test_it_lays_out_in_any_box_of_widgets(notebook):
    notebook.run("import ipywidgets as w, puzzlekit as pk")
    for box in ("HBox([{}])", "HBox([w.VBox([{}]), w.Button()])", "GridBox([{}])", "Tab([{}])"):
        notebook.run("w." + box.format("pk.play(pk.GiantsChase())"))
        board = Board(notebook, notebook.cell(-1).locator(BENCH))
        inner, outer = board.root.bounding_box(), notebook.cell(-1).bounding_box()
        assert inner["width"] > 800, box
        assert inner["x"] + inner["width"] <= outer["x"] + outer["width"], box
        assert board.stage.bounding_box()["width"] > 300, box
