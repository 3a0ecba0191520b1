"""A class with additions, written in a cell, on a page and in worker processes."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

import puzzlekit as pk
from tests.page.inside import Inside, Parts

CELL = """
import puzzlekit as pk

class Gardening(pk.GiantsChase):
    seeds = pk.Counter(2)
    carrot = pk.Thing("c", "🥕")

    @pk.move("plant", key="v")
    def plant(self, state):
        if state.seeds:
            return state._replace(seeds=state.seeds - 1, carrot=state.carrot | {state.player})
"""


@pytest.fixture
def game():
    shell = InteractiveShell.instance()
    shell.run_cell(CELL, store_history=True).raise_error()
    yield shell.user_ns["Gardening"]()
    InteractiveShell.clear_instance()


def test_additions_play_on_a_page(game, monkeypatch):
    inside = Inside(Parts(pk.export(game, format="html")), monkeypatch, "")
    inside.send("timeline", "type", text="Plant, NE")
    play = inside.session.play
    assert (play.state.seeds, list(play.state.carrot)) == (1, ["a1"])
    assert "carrot 0,9" in play.game.scene(play.state).items
    inside.session.close()


def test_additions_reach_worker_processes(game):
    played = pk.playtest(game, "random", games=6, jobs=2)
    assert any("plant" in played.history(number) for number in range(6))
