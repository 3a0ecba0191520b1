"""The pane's kernel half, spoken to as a page does."""

import base64
import json
import time

import pytest

import puzzlekit as pk
from puzzlekit._session import autosave
from puzzlekit._storage.home import home
from puzzlekit._widgets.saving import open_play
from puzzlekit._widgets.workbench import session_of
from tests.storage.games import Adding
from tests.widgets.page import overhear, tell


class Page:
    def __init__(self, game):
        self.bench, self.heard = pk.play(game, seed=7), []
        overhear(self.bench, self.heard.append)
        self.pane = next(pane for pane in session_of(self.bench).panes if pane.name == "files")
        self.ask("hello")

    def ask(self, do, **values):
        start = len(self.heard)
        tell(self.bench, {"view": "a", "to": "files", "do": do, "with": values})
        return next(iter(self.told(start)), None)

    def move(self, typed):
        tell(self.bench, {"view": "a", "to": "timeline", "do": "type", "with": {"text": typed}})

    def told(self, start=0, pane="files"):
        return [each["tell"][1] for each in self.heard[start:] if each.get("tell", "  ")[0] == pane]

    def browser_copies(self):
        self.pane._autosaver.flush()
        return [json.loads(text)["code"] for changes in self.told(pane="store") for text in changes.values()]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "work" / "mine.ipynb"))
    return tmp_path / "work"


@pytest.fixture
def page(folder):
    pages = []
    yield lambda game=pk.GiantsChase: pages.append(Page(game)) or pages[-1]
    for each in pages:
        each.bench.close()


def autosaved():
    return sorted(open_play(path).play.moves for path in home().glob("autosaves/*.json"))


def test_save_and_load_give_a_workbench(page, folder):
    bench = page().bench
    bench.move("NE N E")
    path = pk.save(bench, folder / "run.json")
    for source in (path, str(path), bench.code):
        loaded = pk.load(source)
        assert (loaded.state, loaded.history, loaded.seed) == (bench.state, bench.history, 7)
        loaded.close()
    with pytest.warns(UserWarning, match=r"Move 2 \(N\) is the first that differs"):
        loaded = pk.load(path, game=pk.GiantsChase(reach=1))
    assert "reach was 2, and is now 1" in session_of(loaded).notice
    loaded.close()


@pytest.mark.parametrize("name", ["../up", "a/b", "a\\b", ".hidden", "", "C:x", "nul", "a\0", "x" * 300, "~"])
def test_a_page_names_only_plain_files(page, tmp_path, name):
    assert "not a plain file name" in page().ask("save", name=name)["text"]
    assert not list(tmp_path.rglob("*.json"))


def test_a_page_writes_over_nothing_but_a_save_and_asks_first(page, folder, tmp_path):
    first, second = page(), page()
    first.move("NE")
    outside = pk.save(second.bench, tmp_path / "outside.json")
    (folder / "link.json").symlink_to(outside)
    (folder / "package.json").write_text('{"name": "mine"}')
    (folder / "newer.json").write_text('{"format": "puzzlekit save", "version": 99}')
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for path in before:
        assert first.ask("save", name=path.name, replace=True)["bad"]
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert "mine.ipynb.json" in first.ask("save", name="mine.ipynb")["text"]

    assert [first.ask("save", name="run").get("ask") for _ in range(2)] == [None, None]
    assert second.ask("save", name="run.json")["ask"] == "replace"
    assert open_play(folder / "run.json").play.moves == ["NE"]
    second.ask("save", name="run", replace=True)
    assert open_play(folder / "run.json").play.moves == []
    assert first.ask("save", name="run")["ask"] == "replace"
    assert first.ask("look")["names"] == ["mine.ipynb.json", "newer.json", "run.json"]


def test_a_load_keeps_what_was_on_the_board_and_does_not_pile_up(page):
    here = page()
    here.move("NE")
    content = here.ask("download")["download"]["data"]
    here.move("N")
    here.ask("upload", data=content)
    assert (here.bench.history, autosaved()) == (["NE"], [["NE", "N"]])
    for _ in range(4):
        here.ask("save", name="run")
        here.ask("load", name="run")
    assert [kept.moves for kept in session_of(here.bench).play.shelf] == [["NE", "N"]]
    assert "damaged" in here.ask("upload", data=base64.b64encode(b'{"form').decode())["text"]
    assert here.bench.history == ["NE"]


def test_a_subclass_is_shown_and_opens_only_when_asked(page):
    class Timid(pk.GiantsChase):
        reach = 1

    theirs, ours = page(Timid), page()
    theirs.bench.move("NE")
    told = ours.ask("upload", data=theirs.ask("download")["download"]["data"])
    assert ("class Timid(pk.GiantsChase):" in told["source"], ours.bench.history) == (True, [])
    assert "played under Timid" in ours.ask("anyway")["text"]
    assert ours.bench.history == ["NE"]
    assert page(Timid).ask("paste", text=theirs.bench.code)["opened"]


def test_an_autosave_is_offered_and_neither_resumed_nor_written_over(page):
    first = page()
    first.move("NE N")
    assert autosaved() == []
    first.bench.close()
    fresh = page()
    [offer] = fresh.pane.model(None)["earlier"]
    assert (offer["about"].endswith("2 moves"), fresh.bench.history) == (True, [])
    page().bench.close()
    fresh.move("E")
    fresh.ask("resume", slot=offer["slot"])
    assert (fresh.bench.history, autosaved()) == (["NE", "N"], [["E"], ["NE", "N"]])
    assert fresh.ask("resume", slot="../../x")["bad"]


def test_a_long_play_is_autosaved_in_slices_once_it_pauses(page, monkeypatch):
    monkeypatch.setattr(autosave, "PAUSE", 0.01)
    here = page(Adding(target=10**6))
    here.move("add 1")
    here.bench.move(["add 1"] * 2999)
    while not list(home().glob("autosaves/*.json")):
        time.sleep(0.01)
    assert open_play(next(home().glob("autosaves/*.json")), Adding).play.state.total == 3000


def test_the_seed_of_a_game_of_chance_stays_in_the_kernel_until_asked_for(page):
    puzzle, chance = page(), page(pk.Knightfish)
    puzzle.move("NE")
    assert open_play(puzzle.browser_copies()[-1]).play.moves == ["NE"]
    chance.move("a1")
    assert (chance.browser_copies(), autosaved()) == ([], [["NE"], ["a1"]])
    chance.ask("allow", allowed=True)
    assert open_play(chance.browser_copies()[-1]).play.moves == ["a1"]
    chance.ask("allow", allowed=False)
    chance.bench.undo()
    assert len(chance.browser_copies()) == 1


def test_a_disk_that_fails_is_reported_and_the_browser_still_gets_its_copy(page):
    home().write_text("in the way")
    here = page()
    here.move("NE")
    assert here.browser_copies()
    assert "could not be written" in session_of(here.bench).stores.store.trouble
