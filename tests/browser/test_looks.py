"""Themes, narrow windows, sharp screens, reduced motion and screen readers."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.board import BENCH
from tests.browser.pixels import difference, image
from tests.browser.walk import sees

GAMES = ["GiantsChase"] + [
    pytest.param(game, marks=pytest.mark.release)
    for game in ("Knightfish", "Nibbler", "NibblerCrew", "InkBombs")
]
_COUNT_ANIMATIONS = """stage => {
    const { animate } = Element.prototype;
    window.animations = 0;
    Element.prototype.animate = function (...given) {
        window.animations += stage.contains(this);
        return animate.apply(this, given);
    };
}"""
_STICKING_OUT = """root => [root, ...root.querySelectorAll("button, input, select, textarea, .pk-stage")]
    .filter(each => each.checkVisibility())
    .filter(each => each.getBoundingClientRect().right
        > root.closest(".jp-Cell").getBoundingClientRect().right)
    .map(each => each.cloneNode().outerHTML)"""


def serious_problems(board):
    board.root.evaluate("root => root.querySelectorAll('.pk-group').forEach(each => (each.open = true))")
    board.tab("Verdict")
    return [problem for tab in ("Play", "Rules", "Lines", "Save") for problem in problems_in(board, tab)]


def problems_in(board, tab):
    board.tab(tab)
    board.rest()
    results = Axe().run(board.page, context=BENCH, options={"resultTypes": ["violations"]}).response
    assert results["passes"]
    return [
        f"{violation['id']}: {node['html'][:150]} {node['failureSummary']}"
        for violation in results["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


@pytest.mark.parametrize("dark", [False, pytest.param(True, marks=pytest.mark.release)])
def test_axe_finds_nothing_serious_in_play_or_at_the_end(notebook, painter, dark):
    notebook.emulate(dark=dark)
    board = notebook.play(f"pk.GiantsChase(), seed=1, board={painter!r}")
    board.press("w")
    assert serious_problems(board) == []
    notebook.value("bench.move(pk.solve(bench.game, bench.state).moves)")
    board.shows("You won")
    assert serious_problems(board) == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.release
def test_both_live_boards_show_the_same_picture(notebook, game):
    pictures = []
    for painter in ("svg", "canvas"):
        board = notebook.play(f"pk.{game}(animation=False), seed=1, board={painter!r}")
        notebook.value("for _ in range(2): bench.move(bench.game.moves(bench.state)[0])")
        board.rest()
        pictures.append(image(notebook.screenshot(of=board.stage)))
        notebook.reset()
    assert difference(*pictures, blur=4) < 48


def test_squares_and_events_are_named_for_screen_readers(walk):
    expect(walk.root.get_by_role("button", name="Square")).to_have_count(4)
    expect(walk.root.get_by_role("img", name="Square")).to_have_count(21)
    walk.root.get_by_role("button", name="Square 1,0").dispatch_event("click")
    expect(walk.root.get_by_role("log")).to_have_text("You play E.")
    expect(walk.root.get_by_role("status").filter(has_text="Pat is at 1,0.")).to_be_visible()


@pytest.mark.release
def test_the_board_follows_the_theme(notebook, walk):
    notebook.emulate(dark=True)
    sees(walk, "@,,,, ,,,,, ,,,,, ,,,,, ,,,,G")
    notebook.emulate(dark=False)
    sees(walk, "@.... ..... ..... ..... ....G")


@pytest.mark.release
def test_a_narrow_window_holds_the_whole_workbench(notebook, walk):
    notebook.emulate(width=400)
    notebook.wait(lambda: walk.root.evaluate(_STICKING_OUT), [])
    assert walk.stage.bounding_box()["width"] > 200
    walk.click(0, 1)
    sees(walk, "..... @.... ..... ..... ....G")


@pytest.mark.parametrize("painter", ["svg", "canvas"])
@pytest.mark.release
def test_edges_are_sharp_on_a_screen_of_twice_the_density(notebook, walk):
    def edge_pixels():
        """How many pixels an edge is smeared over, in a row that crosses ten."""
        picture = image(notebook.screenshot(of=walk.stage))
        assert picture.width >= 2 * int(walk.stage.bounding_box()["width"]) - 2
        reds = [picture.getpixel((x, picture.height // 2))[0] for x in range(8, picture.width - 8)]
        return sum(203 < red < 248 for red in reds) / 10

    notebook.emulate(scale=2)
    walk.click(1, 0)
    sees(walk, ".@... ..... ..... ..... ....G")
    notebook.wait(lambda: edge_pixels() < 1.7)


@pytest.mark.parametrize("reduced", [False, True])
@pytest.mark.release
def test_pieces_glide_unless_motion_is_reduced(notebook, walk, reduced):
    notebook.emulate(reduced_motion=reduced)
    walk.stage.evaluate(_COUNT_ANIMATIONS)
    walk.press("d")
    sees(walk, ".@... ..... ..... ..... ....G")
    assert (notebook.page.evaluate("animations") == 0) == reduced
