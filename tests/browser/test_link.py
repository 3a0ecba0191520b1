"""A slow, lossy or dead connection, and the pictures that are shown before the kernel answers."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import BENCH, Board
from tests.browser.walk import sees

#: Until `release()`, what the page sends to a widget is held back.
_HOLD = """() => {
    const { send } = WebSocket.prototype, held = [];
    WebSocket.prototype.send = function (data) {
        const text = typeof data === "string" ? data : new TextDecoder().decode(data);
        if (text.includes('"comm_msg"')) held.push(() => send.call(this, data));
        else send.call(this, data);
    };
    window.release = () => { WebSocket.prototype.send = send; held.forEach(each => each()); };
}"""
_COUNT_EFFECTS = """stage => {
    window.effects = { motions: 0, tones: 0 };
    const walker = stage.querySelector('[data-id="walker"]'), { animate } = walker;
    walker.animate = (...given) => (effects.motions++, animate.apply(walker, given));
    OscillatorNode.prototype.start = function (at) {
        effects.tones++;
        AudioScheduledSourceNode.prototype.start.call(this, at);
    };
}"""
_SOUNDING = """
    class Sounding(Walk):
        def scene(self, state, ui):
            scene = super().scene(state, ui)
            scene.tone(440)
            return scene
    bench.game = Sounding
"""
_METER = """
    import puzzlekit as pk
    from tests.browser.walk import Walk
    bench = pk.play(Walk())
    def send(data, plain=bench.comm.send, **more):
        for _ in range(copies(data["content"]) if data["method"] == "custom" else 1):
            plain(data=data, **more)
    bench.comm.send = send
    bench
"""


@pytest.fixture
def walk(notebook, painter):
    """A busy machine must not cut short the pictures that these tests wait for."""
    notebook.value("""
        from puzzlekit._session.viewers import ahead
        from tests.browser.walk import Walk
        usual, ahead.MAX_SECONDS = ahead.MAX_SECONDS, 20
    """)
    yield notebook.play(f"Walk(), board={painter!r}")
    notebook.value("ahead.MAX_SECONDS = usual")


def hold(board):
    board.rest()
    board.root.locator(".pk-stage[data-offers]").wait_for()
    board.page.evaluate(_HOLD)


def release(board):
    board.page.evaluate("release()")
    board.rest()


@pytest.mark.parametrize("painter", ["svg", "canvas"])
def test_a_move_shows_before_the_kernel_hears_of_it_and_plays_once(notebook, walk):
    notebook.value(_SOUNDING)
    hold(walk)
    walk.stage.evaluate(_COUNT_EFFECTS)
    walk.click(1, 0)
    sees(walk, ".@... ..... ..... ..... ....G")
    assert notebook.value("bench.history") == []
    walk.click(2, 0, wait=False)
    expect(walk.root.locator(".pk-pressed")).to_have_attribute("data-spot", "2,0")
    release(walk)
    sees(walk, "..@.. ..... ..... ..... ....G")
    expect(walk.root.locator(".pk-pressed, [data-ahead]")).to_have_count(0)
    assert notebook.page.evaluate("effects") == {"motions": 2, "tones": 2}


def test_a_wrong_guess_is_taken_back(notebook, walk):
    hold(walk)
    walk.press("d", "s")
    sees(walk, ".@... ..... ..... ..... ....G")
    notebook.value("bench.game.stride = 2")
    release(walk)
    sees(walk, "..... ..... ..@.. ..... ....G")

    hold(walk)
    walk.click(4, 2)
    sees(walk, "..... ..... ....@ ..... ....G")
    notebook.value("bench.undo()")
    release(walk)
    walk.shows("not applied")
    sees(walk, "..@.. ..... ..... ..... ....G")


@pytest.mark.release
def test_a_guess_is_taken_back_if_its_move_is_refused(notebook, walk):
    notebook.value("""
        class Moody(Walk):
            def apply(self, state, move):
                if refusing:
                    raise pk.IllegalMove("Not now.")
                return super().apply(state, move)
        refusing = False
        bench.game = Moody
    """)
    hold(walk)
    walk.press("d")
    walk.shows("at 1,0")
    notebook.value("refusing = True")
    release(walk)
    walk.shows("Not now.")
    walk.shows("at 0,0")
    sees(walk, "@.... ..... ..... ..... ....G")


@pytest.mark.release
def test_two_views_that_guess_at_once_end_up_alike(notebook, walk):
    notebook.emulate(height=1500)
    other = notebook.second_view()
    other.locator(".pk-stage[data-offers]").wait_for()
    hold(walk)
    walk.press("d")
    other.locator(".pk-stage").press("s")
    expect(other).to_contain_text("at 0,1")
    walk.shows("at 1,0")
    release(walk)
    expect(other).to_contain_text("at 1,1")
    walk.shows("at 1,1")
    for board in (walk, Board(notebook, other.locator(BENCH))):
        sees(board, "..... .@... ..... ..... ....G")


def test_the_page_asks_again_if_an_answer_is_lost(notebook):
    notebook.value("copies = lambda message: message.get('ack') not in (1, 3)")
    notebook.run(_METER)
    board = notebook.board()
    board.click(3, 3, button="right")
    sees(board, "@.... ..... ..... ...x. ....G")


def test_messages_that_arrive_twice_are_shown_once(notebook):
    notebook.value("wholes = []; copies = lambda m: wholes.append('full' in m.get('board', ())) or 2")
    notebook.run(_METER)
    board = notebook.board()
    board.press(*"dds")
    sees(board, "..... ..@.. ..... ..... ....G")
    assert notebook.value("bench.history, sum(wholes)") == (["E", "E", "S"], 1)


def test_a_busy_kernel_is_waited_for_and_a_closed_workbench_says_so(notebook, walk):
    hold(walk)
    walk.press("d")
    notebook.page.wait_for_timeout(2500)
    expect(walk.root.locator(".pk-closed")).to_have_count(0)
    release(walk)
    assert notebook.value("bench.history") == ["E"]
    notebook.value("bench.close()")
    expect(walk.root.locator(".pk-closed")).to_be_visible()
    walk.shows("Run the cell again")


@pytest.mark.parametrize("how", ["restartKernel", pytest.param("shutdown", marks=pytest.mark.release)])
def test_the_board_dims_when_its_kernel_has_gone(lab, how):
    notebook = lab.open()
    board = notebook.play("pk.GiantsChase()")
    notebook.page.evaluate(f"harness.panel.sessionContext.{how}()")
    board.shows("Run the cell again")
    expect(board.root.locator(".pk-world")).to_have_css("opacity", "0.35")
