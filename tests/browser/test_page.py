"""An exported page in a real browser, on the real Pyodide."""

import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

import puzzlekit as pk
from puzzlekit._storage.web import runtime
from tests.page.games import Coins, Stuck, Wide
from tests.page.hosting import Visit, pyodide_folder

WIN = "NE N E NW NE NE NE NE"
ODD = "</script><img src=x>"


@pytest.fixture
def visit(lab):
    """Opens an address in a browser profile of its own."""
    visits = []

    def visit(address, **options):
        visits.append(Visit(lab.browser, **options))
        visits[-1].page.goto(address)
        return visits[-1]

    yield visit
    for each in visits:
        each.context.close()
        assert each.errors == []


@pytest.fixture
def exported(tmp_path):
    return lambda game, **options: pk.export(game, tmp_path / "game.html", **options).path.as_uri()


@pytest.fixture
def site(tmp_path):
    """The address of a loopback server for the folder that pages are exported to."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.mark.release
def test_a_page_that_would_play_another_game_says_so(visit, exported):
    friend = visit(exported(Wide()))
    assert friend.loaded() == "failed"
    friend.shows("does not play here as it did for its designer")


def test_the_way_on_is_in_view_in_a_low_frame(visit, exported):
    friend = visit(exported(pk.GiantsChase()), viewport={"width": 640, "height": 360})
    expect(friend.page.locator(".pk-cover-about p").first).to_be_in_viewport()
    friend.enter()
    friend.type(WIN)
    friend.page.evaluate("scrollTo(0, 0)")
    way_on = friend.page.locator(".pk-outcome .pk-primary")
    expect(way_on).to_be_in_viewport(ratio=1)
    way_on.click(trial=True)


@pytest.mark.parametrize("host", ["file", pytest.param("server", marks=pytest.mark.release)])
def test_a_friend_wins_comes_back_and_sends_the_play(visit, exported, site, host, tmp_path):
    address = exported(pk.GiantsChase())
    friend = visit(address if host == "file" else f"{site}game.html")
    page = friend.page
    friend.shows(pk.GiantsChase.designer)
    friend.enter()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    for key in "ewdqeeee":
        page.keyboard.press(key)
    friend.shows("You won!")
    friend.settle()

    page.reload()
    friend.enter("Continue")
    friend.shows("won in 8 moves")
    friend.press("Send my play")
    page.get_by_label("Your name").fill(ODD)
    page.get_by_label("Comments on").fill("Too easy")
    with page.expect_download() as saving:
        friend.press("Save a file")
    saving.value.save_as(sent := tmp_path / "play.json")
    friend.press("Copy a code")
    code = page.get_by_label("Your code").input_value()

    for given in (sent, code):
        study = pk.study(given)
        assert (study.players, study.set_apart, study.table["won"].tolist()) == ([ODD], [], [1])
        assert study.comments().table["comment"].tolist() == ["Too easy"]
    assert set(friend.asked) == {runtime.SOURCES[0] + name for name in runtime.FILES}


@pytest.mark.release
@pytest.mark.parametrize(
    "game", [pk.GiantsChase, pk.InkBombs, pk.Knightfish, pk.Nibbler, pk.NibblerCrew, Coins]
)
def test_each_game_plays_with_its_bot_on_the_bare_runtime(visit, exported, game):
    friend = visit(exported(game(), hints=True, seed=1))
    friend.enter()
    friend.press("Let the bot play")
    friend.page.wait_for_function("document.querySelector('.pk-scrubber input').max >= 3", polling=200)
    expect(friend.page.locator(".pk-fault:visible")).to_have_count(0)


@pytest.mark.release
def test_it_plays_by_touch_in_a_frame_that_may_keep_nothing(visit, exported, site, tmp_path):
    exported(pk.GiantsChase())
    frame = '<iframe sandbox="allow-scripts" src="game.html" width="370" height="700"></iframe>'
    (tmp_path / "index.html").write_text(frame)
    friend = visit(site, has_touch=True)
    friend.frame = friend.page.frame_locator("iframe")
    friend.shows("will not keep your play")
    friend.enter()
    friend.frame.locator(".pk-front [role=button]").first.tap()
    expect(friend.frame.get_by_label("Move history")).to_have_attribute("max", "1")
    friend.press("Send my play")
    friend.press("Copy a code")
    assert friend.frame.get_by_label("Your code").input_value().startswith("pkplay")


@pytest.mark.release
def test_a_page_that_carries_the_runtime_needs_no_network_and_stops_an_endless_rule(visit, exported):
    friend = visit(exported(Stuck(), offline=pyodide_folder(), about=ODD, hints=True), cdn=lambda name: None)
    friend.shows(ODD)
    friend.enter()
    friend.press("Hint")
    friend.shows("Something went wrong in this game's rules")
    assert "while" not in friend.page.inner_text("body").split()
    friend.type(WIN)
    friend.shows("You won!")
    assert friend.asked == []


@pytest.mark.release
def test_a_runtime_that_is_missing_or_altered_gets_a_plain_message(visit, exported):
    address = exported(pk.GiantsChase())
    visit(address, cdn=lambda name: None).shows("Check your connection")
    altered = visit(address, cdn=lambda name: (pyodide_folder() / name).read_bytes()[:-1] + b" ")
    altered.shows("so it was not run")
    altered.shows("Try again")


@pytest.mark.release
def test_a_tab_gives_way_to_another_that_plays_on(visit, exported, site):
    exported(pk.GiantsChase())
    friend = visit(f"{site}game.html")
    friend.enter()
    first, friend.frame = friend.page, friend.context.new_page()
    friend.frame.goto(first.url)
    friend.enter()
    friend.type("NE")
    friend.frame = first
    friend.shows("played on in another tab")
