"""Each of the five games takes a few typed moves in JupyterLab, on an exported page and at a table.

Each test leaves pictures in its temporary folder, for a person to look at before a release.
"""

from contextlib import closing

import pytest
from playwright.sync_api import expect

import puzzlekit as pk
from tests.browser.test_table import Friend
from tests.page.hosting import Visit

pytestmark = [
    pytest.mark.release,
    pytest.mark.parametrize("name", ["GiantsChase", "Knightfish", "Nibbler", "NibblerCrew", "InkBombs"]),
]
LOOKS = {"laptop": (1280, "light"), "phone": (390, "dark")}


def type_three_moves(root, game, state):
    root.locator(".pk-card.pk-play").evaluate("card => card.open = true")
    for made in (1, 2, 3):
        move = game.moves(state, 1)[0]
        root.get_by_label("Type moves").fill(move)
        root.get_by_label("Type moves").press("Enter")
        expect(root).to_contain_text(f"{made} / {made}")
        state = game.apply(state, move)
    expect(root.locator(".pk-fault:visible")).to_have_count(0)
    return state


def photograph(page, folder):
    for look, (width, scheme) in LOOKS.items():
        page.set_viewport_size({"width": width, "height": 900})
        page.emulate_media(color_scheme=scheme)
        page.screenshot(path=folder / f"{look}.png", animations="disabled")


def test_in_jupyterlab(notebook, name, tmp_path):
    game = getattr(pk, name)()
    board = notebook.play(f"pk.{name}(), seed=1")
    state = type_three_moves(board.root, game, game.start(1))
    assert notebook.value("bench.game.digest(bench.state)") == game.digest(state)
    for look, (width, scheme) in LOOKS.items():
        notebook.emulate(width=width, dark=scheme == "dark")
        board.screenshot(tmp_path / f"{look}.png")


def test_on_a_page(_lab, name, tmp_path):
    game = getattr(pk, name)()
    friend = Visit(_lab.browser)
    with friend.context:
        friend.page.goto(pk.export(game, tmp_path / "game.html", seed=1).path.as_uri())
        friend.enter()
        type_three_moves(friend.page.locator(".pk-workbench"), game, game.start(1))
        photograph(friend.page, tmp_path)
    assert friend.errors == []


def test_at_a_table(_lab, name, tmp_path):
    bench = pk.play(getattr(pk, name)())
    with closing(bench), pk.host(bench) as table:
        friend = Friend(_lab.browser, table.url, "Ann")
        with friend.context:
            friend.press("Start")
            friend.shows("0 / 0")
            # A table deals from a secret seed, which only the host's workbench knows.
            type_three_moves(friend.root, bench.game, bench.state)
            photograph(friend.page, tmp_path)
    assert friend.errors == []
