import importlib
import shutil
import sys
from pathlib import Path

import pytest
from traitlets import Int, Unicode

import puzzlekit as pk
from puzzlekit._storage.progress import Progress, Standing
from puzzlekit._storage.store import Store

TESTS = Path(__file__).parents[1]
WON = Standing(True, 8)


def pack(*pictures, **more):
    """A game whose levels are these pictures, in this order."""
    members = {
        "level": Int(1, min=1, max=len(pictures)).tag(level=True),
        "picture": Unicode(pictures[0]).tag(multiline=True),
        "level_defaults": lambda self: {"picture": pictures[self.level - 1]},
    }
    return type("Pack", (pk.Game,), members | more)


def test_progress_follows_a_level_when_the_pack_is_reordered_or_gains_a_parameter(tmp_path):
    Progress(Store(tmp_path)).add(pack("a", "b", "c")(level=1), WON)
    later, progress = pack("b", "c", "a", extra=Int(5)), Progress(Store(tmp_path))
    assert [progress.of(later(level=n, sound=False)).won for n in (1, 2, 3)] == [False, False, True]
    assert not progress.of(later(level=3, extra=6)).won


def test_progress_follows_a_level_into_another_pack():
    class Rooms(pk.GridGame):
        level_legend = pk.Legend({".": "floor", "@": "player"}, one="player")
        level_pack = "One\n@.\n\nTwo\n@..\n"

    progress, other = Progress(Store()), "Three\n@...\n\nRenamed\n@.\n\nTwo\n@..\n"
    progress.add(Rooms(), WON)
    assert [progress.of(Rooms(level_pack=other, level=n)).won for n in (1, 2, 3)] == [False, True, False]
    assert (progress.furthest(Rooms(level_pack=other)), progress.furthest(Rooms(room="@...."))) == (3, 1)


def test_levels_that_are_only_numbers_are_kept_apart():
    numbered, progress = pack("a", "b", level_defaults=lambda self: {}), Progress(Store())
    progress.add(numbered(level=1), WON)
    assert not progress.of(numbered(level=2)).won


def test_levels_that_supply_the_same_are_kept_apart_if_the_rules_read_their_number():
    rules = {
        "start": lambda self: 0,
        "moves": lambda self, state: ["on"],
        "apply": lambda self, state, move: state + 1,
        "outcome": lambda self, state: "won" if state == 2 * self.level else None,
    }
    same, progress = pack("a", "a", **rules), Progress(Store())
    progress.add(same(level=1), WON)
    assert [progress.of(same(level=n)).won for n in (1, 2)] == [True, False]


@pytest.mark.parametrize(("won", "furthest"), [((), 1), ((1, 2), 3), ((2,), 3), ((4,), 4)])
def test_the_furthest_level_is_the_one_after_the_highest_win(won, furthest):
    game, progress = pack(*"abcd"), Progress(Store())
    progress.add(game(picture="drawn"), WON)
    for level in won:
        progress.add(game(level=level), WON)
    assert progress.furthest(game()) == furthest
    assert progress.furthest(pk.Knightfish()) is None


def test_version_1_best_scores_open_and_are_carried_over_until_cleared(tmp_path):
    shutil.copytree(TESTS / "widgets" / "records-1", tmp_path / "records")
    game, progress = pk.Knightfish(strikes=2), Progress(Store(tmp_path))
    assert (progress.of(game).best, progress.of(pk.Knightfish()).best) == ({"score": 1234}, {})
    progress.add(game, Standing(best={"score": 5}))
    assert "1234" in (tmp_path / "progress" / "Knightfish.json").read_text()
    progress.clear(game)
    assert Progress(Store(tmp_path)).of(game).best == {}


@pytest.mark.parametrize("edited", ["my_chase", "my_helper"])
def test_records_of_a_game_in_files_belong_to_its_rules(tmp_path, monkeypatch, edited):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    texts = {
        "my_helper": "def passes():\n    return True",
        "my_chase": "import my_helper, puzzlekit as pk\nclass Mine(pk.GiantsChase):\n"
        "    def may_pass(self, giant, square):\n        return my_helper.passes()",
    }
    progress, won = Progress(Store()), []
    for ending in ("", " and False", "  # as it was"):
        for name, text in texts.items():
            (tmp_path / f"{name}.py").write_text(text + (ending if name == edited else ""))
        game = importlib.import_module("my_chase").Mine()
        if not won:
            progress.add(game, WON)
        won.append(progress.of(game).won)
        del sys.modules["my_chase"], sys.modules["my_helper"]
    assert won == [True, False, True]
