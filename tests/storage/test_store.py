"""What is kept without being asked for: with two kernels, a disk that fails, and a browser's copies."""

import errno
import json
import os
import threading
from contextlib import suppress
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit._storage.home import home
from tests.storage.browser import Browser
from tests.storage.games import Adding
from tests.widgets.page import Page

SAMPLES = Path(__file__).parents[1] / "samples"
PROGRESS = "puzzlekit progress Adding"


def win(page):
    page.send("timeline", "type", text=", ".join(["add 2"] * (page.bench.game.target // 2)))


def fewest(page):
    return page.panes["outcome"]["fewest"]


def tried(page, moves=1):
    page.send("timeline", "type", text=", ".join(["add 1"] * moves))
    page.bench.close()


def listed(page):
    return [each["about"] for each in page.panes["files"]["earlier"]]


def test_two_kernels_that_win_at_the_same_moment_lose_nothing(play, monkeypatch):
    pages, both_writing = [Page(play(Adding(level=n))) for n in (1, 2)], threading.Barrier(2)

    def fsync(descriptor):
        with suppress(threading.BrokenBarrierError):
            both_writing.wait(0.5)

    monkeypatch.setattr(os, "fsync", fsync)
    threads = [threading.Thread(target=win, args=[page]) for page in pages]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert [fewest(Page(play(Adding(level=n)))) for n in (1, 2)] == [5, 10]


def test_what_a_full_disk_refused_is_written_once_there_is_room(play, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("puzzlekit._session.panes.store.RETRY_SECONDS", 0.02)
    monkeypatch.setattr("puzzlekit._session.autosave.PAUSE", 0.01)
    page = (browser := Browser()).open(play(Adding(reveal=True)))
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        win(page)
        page.until(lambda: "autosave could not be written" in page.panes["store"]["trouble"])
        assert ("No space left" in page.panes["store"]["trouble"], len(browser.texts)) == (True, 2)
    page.until(lambda: not page.panes["store"]["trouble"])
    later = Page(play(Adding()))
    assert (fewest(later), listed(later)) == (5, ["Adding, level 1, 5 moves"])


def test_a_rename_that_is_briefly_refused_is_tried_again(play, monkeypatch, tmp_path):
    refusals, replace = [PermissionError(errno.EACCES, "Access is denied")] * 2, Path.replace

    def refusing(*paths):
        if refusals:
            raise refusals.pop()
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", refusing)
    assert json.loads(pk.save(play(Adding()), tmp_path / "run.json").read_text())["game"]["name"] == "Adding"


def test_the_disk_and_a_browser_each_get_what_only_the_other_has(play, monkeypatch):
    win(Page(play(Adding(level=1))))
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("PUZZLEKIT_STORE", "browser")
        win((browser := Browser()).open(play(Adding(level=2))))
    assert fewest(browser.open(play(Adding(level=2)))) == fewest(Page(play(Adding(level=2)))) == 10
    assert browser.texts[PROGRESS] == (home() / "progress" / "Adding.json").read_text()


def test_what_is_cleared_does_not_come_back_from_an_older_copy(play):
    win((browser := Browser()).open(play(Adding())))
    Page(play(Adding())).send("outcome", "clear")
    assert fewest(browser.open(play(Adding()))) is None


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe", b"[" * 100_000, b'{"version": 2, "cleared": 0, "levels": {"a": {"won": 3}}}'],
    ids=range(4),
)
def test_a_damaged_copy_is_set_aside_with_a_message(play, content):
    (home() / "progress").mkdir(parents=True)
    (home() / "progress" / "Adding.json").write_bytes(content)
    browser = Browser({PROGRESS: content.decode("latin-1")})
    win(page := browser.open(play(Adding())))
    [aside] = home().glob("progress/*.damaged")
    assert (
        aside.read_bytes() == content == browser.texts["puzzlekit damaged progress Adding"].encode("latin-1")
    )
    assert all(words in page.panes["store"]["trouble"] for words in (aside.name, "browser's copy"))
    assert fewest(Page(play(Adding()))) == 5 and "fewest" in browser.texts[PROGRESS]


def test_a_newer_copy_is_left_untouched(play):
    path, newer = home() / "progress" / "Adding.json", '{"version": 99}'
    path.parent.mkdir(parents=True)
    path.write_text(newer)
    win(page := (browser := Browser({PROGRESS: newer})).open(play(Adding())))
    assert (path.read_text(), browser.texts[PROGRESS], fewest(page)) == (newer, newer, 5)
    assert "newer" in page.panes["store"]["trouble"]


def test_a_browser_cannot_name_a_file_outside_the_folder(play):
    book = (SAMPLES / "progress-2" / "GiantsChase.json").read_text()
    Browser({f"{PROGRESS} ../../x": book, f"{PROGRESS}/../x": book}).open(play(Adding()))
    assert not list(home().parent.rglob("*.json"))


@pytest.mark.parametrize("store", ["", "browser"])
def test_quick_tries_do_not_push_out_a_long_play(play, monkeypatch, store):
    monkeypatch.setenv("PUZZLEKIT_STORE", store)
    browser = Browser()
    for moves in (200, *range(1, 11)):
        tried(browser.open(play(Adding(target=999))), moves)
    kept = [f"Adding, level 1, {n} {'moves' if n > 1 else 'move'}" for n in (*range(10, 0, -1), 200)]
    assert listed(browser.open(play(Adding()))) == kept
    assert len(browser.texts if store else list(home().glob("autosaves/*"))) == 11
    monkeypatch.setattr("puzzlekit._storage.autosaves.ROOM", dict.fromkeys(("disk", "browser"), (2, 10**6)))
    page = browser.open(play(Adding(target=999)))
    page.send("timeline", "type", text="add 2")
    page.send("files", "resume", slot=page.panes["files"]["offer"])
    assert "deleted to make room" in page.panes["store"]["trouble"]
    assert listed(browser.open(play(Adding()))) == ["Adding, level 1, 1 move", kept[-1]]


@pytest.mark.parametrize("room", [(2, 10**6), (9, 1)], ids=["plays", "characters"])
def test_autosaves_are_bounded_over_all_notebooks(play, monkeypatch, room):
    monkeypatch.setattr("puzzlekit._storage.autosaves.ROOM", {"disk": room, "browser": room})
    browser = Browser()
    for number in range(3):
        monkeypatch.setenv("JPY_SESSION_NAME", f"{number}.ipynb")
        page = browser.open(play(Adding(reveal=True)))
        assert not listed(page)
        tried(page)
    assert len(browser.texts) == len(list(home().glob("autosaves/*"))) == min(room)
    assert listed(Page(play(Adding()))) == ["Adding, level 1, 1 move"]


def test_variants_share_their_autosaves_and_other_games_do_not(play):
    class Other(pk.Game):
        start, moves, outcome = (lambda self: 0), (lambda self, state: ["go"]), (lambda self, state: None)

        def apply(self, state, move):
            return state + 1

        def scene(self, state):
            return pk.Scene(1, 1)

    tried(Page(play(Adding())))
    variant = Page(play(type("Variant", (Adding,), {})()))
    assert (len(listed(variant)), variant.panes["files"]["offer"], listed(Page(play(Other())))) == (
        1,
        None,
        [],
    )


def test_an_autosave_that_a_release_left_in_the_browser_is_resumed(play):
    group = Page(play(pk.GiantsChase())).panes["files"]["group"]
    copy = (SAMPLES / "autosaves-2" / "in-a-browser.json").read_text()
    page = Browser({f"puzzlekit autosave {group} 0123456789abcdef": copy}).open(play(pk.GiantsChase()))
    page.send("files", "resume", slot=page.panes["files"]["offer"])
    assert page.bench.history == ["NE", "N"]


def test_a_write_clears_only_abandoned_drafts(play, tmp_path):
    old, fresh, theirs = (tmp_path / n for n in (".0123456789ab.part", ".ba9876543210.part", "film.part"))
    for path in (old, fresh, theirs):
        path.touch()
    for path in (old, theirs):
        os.utime(path, (0, 0))
    pk.save(play(Adding()), tmp_path / "run.json")
    assert [path.exists() for path in (old, fresh, theirs)] == [False, True, True]
