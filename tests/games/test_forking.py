"""A copy of a game's folder, under another name, is a designer's own game."""

import importlib
import random
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

import puzzlekit as pk


@pytest.fixture(params=["GiantsChase", "Knightfish", "Nibbler", "NibblerCrew", "InkBombs"])
def forked(request, tmp_path, monkeypatch):
    ours = getattr(pk, request.param)
    folder = Path(pk.__file__).parent / ours.__module__.split(".")[1]
    shutil.copytree(folder, tmp_path / "my_fork", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    yield ours, getattr(importlib.import_module("my_fork"), request.param)
    for name in [name for name in sys.modules if name.partition(".")[0] == "my_fork"]:
        del sys.modules[name]


def test_a_copy_plays_saves_and_exports(forked, tmp_path):
    ours, fork = forked
    assert not issubclass(fork, ours)
    with closing(pk.play(fork(), seed=3)) as bench, closing(pk.play(ours(), seed=3)) as original:
        for _ in range(2):
            move = random.Random(1).choice(bench.game.moves(bench.state))
            bench.move(move)
            original.move(move)
        assert bench.game.scene(bench.state).svg() == original.game.scene(original.state).svg()
        with closing(pk.load(pk.save(bench, tmp_path / "play.json"), game=fork)) as again:
            assert (type(again.game), again.state) == (fork, bench.state)
        pk.export(bench, tmp_path / "board.png")
        pk.export(bench.game, tmp_path / "page.html")
    assert (tmp_path / "board.png").read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "page.html").stat().st_size > 100_000
