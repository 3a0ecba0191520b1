"""What a release has written must open in every later one. If this fails, mend the code, not the sample."""

import json
import shutil
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit._core.playing.attempts import attempts, credit
from puzzlekit._storage.autosaves import group_of
from puzzlekit._storage.game_names import game_named
from puzzlekit._storage.home import home
from puzzlekit._storage.keys import rules_key
from puzzlekit._storage.progress import Progress
from puzzlekit._storage.saves import reading
from puzzlekit._storage.store import Store
from puzzlekit._widgets.saving import open_play
from tests.widgets.page import Page

SAMPLES = sorted(Path(__file__).parents[1].glob("samples/*/*.expected.json"))


def test_every_built_in_game_has_a_sample():
    assert {path.name.split(".")[0] for path in SAMPLES} == set(filter(game_named, pk.__all__))


@pytest.mark.parametrize(
    "expected", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name.split('.')[0]}"
)
def test_a_sample_opens_as_it_was(expected):
    name, end = expected.name.split(".")[0], json.loads(expected.read_text())
    save, code = (open_play(expected.with_name(name + ending)).play for ending in (".json", ".code.txt"))
    for play in (save, code):
        facts = json.loads(json.dumps(play.game.facts(play.state)))
        assert (play.moves, play.game.score(play.state)) == (end["moves"], end["score"])
        assert {key: facts[key] for key in end["facts"]} == end["facts"]
    assert (list(save.history.names), save.ui(1), len(save.shelf)) == (["a try"], {"sample": "ünïcödé"}, 1)


def test_a_save_of_version_2_keeps_its_journal_and_seats():
    path = Path(__file__).parents[1] / "samples" / "saves-2" / "NibblerCrew.json"
    play = open_play(path).play
    assert (play.moves, reading.read_file(path).bots) == (
        ["3: cart B", "1: cracker C3", "3: cart D", "2: cracker A1", "3: place A6 3"],
        {3: "random"},
    )
    assert [(a.moves, a.undos, a.restarts, a.hints) for a in attempts(play.history)] == [
        (5, 1, 1, 0),
        (5, 0, 0, 1),
    ]
    assert "cell" in credit(play.history, play.at, 1, rules_key(play.game)).why_not
    assert play.history.journal[0].by.rules == rules_key(play.game)


def test_progress_of_version_2_still_belongs_to_its_levels(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "samples" / "progress-2", tmp_path / "progress")
    progress = Progress(Store(tmp_path))
    assert (progress.of(pk.GiantsChase()), progress.furthest(pk.GiantsChase())) == ((True, 8, {}), 2)
    assert progress.of(pk.Knightfish()).best == {"Score": 482, "Strikes": 69}


LEVELS = Path(__file__).parents[1] / "samples" / "levels-1"


@pytest.mark.parametrize("stamp", ["level format: 1", "Level Format = 1", ""])
def test_levels_of_format_1_open_as_they_were(stamp):
    room, dungeon = (
        (LEVELS / f"{name}.txt").read_text().replace("level format: 1", stamp)
        for name in ("GiantsChase", "InkBombs")
    )
    chase = pk.GiantsChase(room=room)
    giants = [["f5", "diagonal"], ["d3", "straight"], ["b2", "straight", "sentry"]]
    assert chase.facts(chase.start()) == {"player": "a1", "giants": giants}
    assert (chase.goals, len(chase.floor), chase.reach, chase.on_south) == ({"e5", "f5"}, 29, 1, "freeze")
    ink = pk.InkBombs(goal="checkpoints", rooms=dungeon, checkpoints=dungeon, room_types=dungeon)
    assert (ink.rooms, ink.checkpoints) == ((2, 1, 2), ((0, 6), (-3, 2)))
    inside = ink.facts(ink.apply(ink.apply(ink.start(0), "N"), "discover N"))
    assert (inside["monsters"], len(inside["floor"])) == ([[0, 0], [1, 3]], 12)


@pytest.mark.parametrize(
    ("name", "parameter"),
    [
        ("GiantsChase", "room"),
        *(("InkBombs", each) for each in ("rooms", "levels", "checkpoints", "room_types")),
    ],
)
def test_a_newer_level_is_refused(name, parameter):
    newer = (LEVELS / f"{name}.txt").read_text().replace("format: 1", "format: 2")
    with pytest.raises(pk.ParameterError, match="format 2, from a newer puzzlekit"):
        getattr(pk, name)(**{parameter: newer})


OWN = Path(__file__).parents[1] / "samples" / "own-rules-2"


def own_rules(tmp_path, monkeypatch, before="", after=""):
    """The designer's file as the samples were played under it, or with one edit."""
    (path := tmp_path / "own_rules.py").write_text((OWN / "rules.txt").read_text().replace(before, after))
    spec = spec_from_file_location(path.stem, path)
    monkeypatch.setitem(sys.modules, path.stem, module := module_from_spec(spec))
    spec.loader.exec_module(module)
    return module


def resumed(play, game):
    """A page that has taken up the offer of the autosave that the last release left."""
    (home() / "autosaves").mkdir(parents=True)
    sample = OWN / "autosaves" / f"{type(game).__name__}.json"
    shutil.copy(sample, home() / "autosaves" / f"{group_of(game)}-5ec250a531972da7.json")
    page = Page(play(game))
    page.send("files", "resume", slot=page.panes["files"]["offer"])
    return page


def test_progress_of_version_2_counts_for_a_class_of_ones_own(tmp_path, monkeypatch):
    shutil.copytree(OWN / "progress", tmp_path / "progress")
    progress, game = Progress(Store(tmp_path)), own_rules(tmp_path, monkeypatch).Coins()
    assert (progress.of(game), progress.furthest(game)) == ((True, 2, {"Steps": 20}), 2)


def test_a_play_of_version_2_can_still_be_won_on_each_of_its_levels(play, tmp_path, monkeypatch):
    page = resumed(play, own_rules(tmp_path, monkeypatch).Coins())
    for level in (2, 3):
        page.bench.game.level = level
        page.send("timeline", "type", text="E E")
        assert (page.panes["outcome"]["uncounted"], page.panes["outcome"]["fewest"]) == ("", 3)


@pytest.mark.parametrize("name", ["Timid", "GiantsChase"])
def test_a_play_of_version_2_counts_in_a_variant_and_in_a_room_of_ones_own(play, tmp_path, monkeypatch, name):
    page = resumed(play, getattr(own_rules(tmp_path, monkeypatch), name, pk.GiantsChase)())
    page.send("timeline", "type", text="N E NW NE NE NE NE" if name == "Timid" else "E E")
    assert (page.panes["outcome"]["uncounted"], page.panes["outcome"]["fewest"]) == (
        "",
        len(page.bench.history),
    )


@pytest.mark.parametrize("edit", [("2 * 5", "3 * 5"), ("STRIDE = 1", "STRIDE = True")])
def test_a_play_of_version_2_does_not_count_under_edited_rules(play, tmp_path, monkeypatch, edit):
    page = resumed(play, own_rules(tmp_path, monkeypatch, *edit).Coins())
    page.send("timeline", "type", text="E E")
    assert "other rules" in page.panes["outcome"]["uncounted"]
