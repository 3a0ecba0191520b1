"""Every game on an exported page and at a table, in Firefox and WebKit."""

from contextlib import closing

import pytest

import puzzlekit as pk
from tests.hosts.games import ENTER, SEED, SITTINGS, play_to_the_end
from tests.page.hosting import pyodide_folder

pytestmark = [pytest.mark.release, pytest.mark.parametrize("name", SITTINGS)]


def test_an_exported_page(window, tmp_path, name):
    page = tmp_path / "game.html"
    pk.export(SITTINGS[name].game(), page, seed=SEED, offline=pyodide_folder())
    window.visit(page.as_uri())
    cover = window.find(".pk-cover[data-state]:not([data-state=loading])")
    assert cover.get_dom_attribute("data-state") == "ready", window.text(cover)
    window.click(window.find("button", cover))
    play_to_the_end(window, SITTINGS[name])


def test_a_table(window, name):
    with closing(pk.play(SITTINGS[name].game(), seed=SEED)) as bench, closing(pk.host(bench)) as table:
        window.visit(table.url)
        window.type("Guest" + ENTER, into=window.find(".pk-lobby input"))
        window.until(lambda: window.text(window.find(".pk-lobby .pk-primary")) == "Start", "Start")
        window.click(window.find(".pk-lobby .pk-primary"))
        window.until(lambda: not window.all(".pk-lobby"), "the lobby to close")
        play_to_the_end(window, SITTINGS[name], seed=bench.seed)
        assert bench.game.outcome(bench.state)
