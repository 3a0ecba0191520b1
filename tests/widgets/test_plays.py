"""A play belongs to someone: what is credited, what is kept, and what is offered again."""

import ast
import json
import shutil
from pathlib import Path

import pytest

import puzzlekit as pk
from puzzlekit._core.playing.attempts import attempts
from puzzlekit._storage.home import home
from puzzlekit._storage.progress import Progress
from puzzlekit._storage.saves import histories, writing
from puzzlekit._storage.store import Store
from puzzlekit._widgets.saving import open_play
from puzzlekit._widgets.workbench import session_of
from tests.small_games import DropThree
from tests.storage.browser import Browser
from tests.widgets.page import Page

ROOT = Path(__file__).parents[2]
ESCAPE = "NE, N, E, NW, NE, NE, NE, NE"


def by_hand(page, moves=1, pick=0):
    """Play so many moves, or fewer if the game ends."""
    bench = page.bench
    for _ in range(moves):
        if legal := bench.game.moves(bench.state, page.seat):
            page.send("timeline", "type", text=legal[pick])


def by_bot(page, moves):
    page.send("assistant", "bot", bot="random")
    for _ in range(moves):
        page.until(lambda: page.panes["assistant"].get("line"))
        page.send("assistant", "step", serial=page.panes["assistant"]["serial"])
    page.send("assistant", "stop")


def offered(page):
    """The play that the page would offer, if any."""
    files = page.panes["files"]
    return [each for each in files["earlier"] if each["slot"] == files["offer"]]


def resume(page):
    page.send("files", "resume", slot=offered(page)[0]["slot"])


def stored(game):
    return Progress(Store(home())).of(game)


def leftmost(game, state, seat, rng):
    return game.moves(state, seat)[0]


# Credit


def test_a_new_best_is_on_disk_and_with_the_browser_before_it_is_announced(play):
    page = (browser := Browser()).open(play(pk.Knightfish(), seed=1))
    by_hand(page, 200)
    assert "Score" in page.panes["outcome"]["ending"]["records"]
    assert stored(page.bench.game).best["Score"] == page.bench.game.score(page.bench.state)
    assert browser.texts["puzzlekit progress Knightfish"] == (home() / "progress/Knightfish.json").read_text()


def test_a_win_by_hand_counts_after_a_cell_played_the_same_moves_but_not_by_redoing_them(play):
    page = Page(bench := play(pk.GiantsChase()))
    bench.move(ESCAPE)
    page.send("timeline", "go", index=0)
    page.send("timeline", "type", text="NE")
    page.send("timeline", "go", index=7)
    page.send("timeline", "type", text="NE")
    assert (stored(bench.game).won, "cell" in page.panes["outcome"]["uncounted"]) == (False, True)
    page.send("timeline", "go", index=0)
    page.send("timeline", "type", text=ESCAPE)
    assert (stored(bench.game), page.panes["outcome"]["uncounted"]) == ((True, 8, {}), "")


def test_a_bot_on_another_level_does_not_spoil_this_one(play):
    page = Page(bench := play(pk.Knightfish(difficulty="medium"), seed=1))
    by_hand(page, 3)
    page.bench.game.difficulty = "hard"
    by_bot(page, 2)
    page.bench.game.difficulty = "medium"
    by_hand(page, 200)
    assert stored(bench.game).best["Score"] == bench.game.score(bench.state)
    assert stored(pk.Knightfish(difficulty="hard")).best == {}


def test_a_bots_help_is_remembered_through_an_undo_and_a_resume(play):
    page = Page(bench := play(pk.Knightfish(), seed=1))
    by_hand(page)
    by_bot(page, 1)
    helped = bench.history[-1]
    page.send("timeline", "step", by=-1)
    page.send("timeline", "type", text=helped)
    bench.close()
    before = stored(bench.game)
    resume(page := Page(play(pk.Knightfish())))
    by_hand(page, 200)
    assert (stored(bench.game), "bot" in page.panes["outcome"]["uncounted"]) == (before, True)


def test_a_code_and_a_position_set_up_credit_nobody(play):
    first = Page(play(pk.GiantsChase()))
    first.send("timeline", "type", text=ESCAPE.removesuffix(", NE"))
    pasted, placed = Page(play(pk.GiantsChase())), Page(play(pk.GiantsChase(), state=first.bench.state))
    pasted.send("files", "paste", text=first.bench.code)
    for page, why in ((pasted, "not known"), (placed, "set up")):
        page.send("timeline", "type", text="NE")
        assert page.panes["outcome"]["ending"] and why in page.panes["outcome"]["uncounted"]
    assert not stored(pk.GiantsChase()).won


def test_a_move_made_under_other_rules_does_not_count_under_these(play):
    page = Page(bench := play(pk.Knightfish(), seed=1))
    by_hand(page, 5)
    bench.game.seconds_per_move = 8
    by_hand(page, 200)
    assert (stored(bench.game).best, "other rules" in page.panes["outcome"]["uncounted"]) == ({}, True)


# The journal


def test_a_save_gives_every_attempt_back(play, tmp_path):
    page = Page(bench := play(pk.GiantsChase()))
    page.send("assistant", "hint")
    page.send("timeline", "type", text="NE, N")
    page.send("timeline", "step", by=-1)
    page.send("timeline", "step", by=1)
    page.send("timeline", "go", index=0)
    page.send("timeline", "type", text=ESCAPE)
    found = attempts(open_play(pk.save(bench, tmp_path / "run.json")).play.history)
    assert found == attempts(session_of(bench).play.history)
    assert [(a.moves, a.undos, a.restarts, a.hints) for a in found] == [(2, 1, 1, 1), (8, 0, 0, 0)]
    assert all(0 <= each.seconds < 600 for each in found)


def test_a_journal_that_is_cut_to_its_limit_hides_no_help(play, tmp_path, monkeypatch):
    page = Page(bench := play(pk.Knightfish(), seed=1))
    by_hand(page)
    bench.move(bench.game.moves(bench.state)[0])
    bench.undo()
    by_hand(page, 3)
    monkeypatch.setattr(histories, "MAX_ENTRIES", 3)
    history = open_play(pk.save(bench, tmp_path / "run.json")).play.history
    assert [entry.by.who for entry in history.journal] == ["unknown", "person", "person"]


@pytest.mark.parametrize(
    "damage",
    [{"did": [9]}, {"steps": [0]}, {"steps": [2]}, {"waits": ["x"]}, {"waits": []}, {"acts": [[[], 1]]}],
    ids=str,
)
def test_a_damaged_journal_is_refused(play, tmp_path, damage):
    bench = play(pk.GiantsChase())
    bench.move("NE")
    data = json.loads(pk.save(bench, tmp_path / "run.json").read_text())
    data["history"]["journal"] |= damage
    with pytest.raises(pk.SaveError, match="journal"):
        pk.load(json.dumps(data))


@pytest.mark.parametrize("bots", [{}, {2: leftmost}])
def test_an_interrupted_list_of_moves_plays_none(play, monkeypatch, bots):
    bench = play(DropThree(), bots=bots)
    bench.move(["4"])
    history = session_of(bench).play.history
    before, record = (bench.state, history.copy()), history.record

    def interrupted(index, *more):
        if index == len(before[1].line) + 2:
            raise KeyboardInterrupt
        record(index, *more)

    monkeypatch.setattr(history, "record", interrupted)
    with pytest.raises(KeyboardInterrupt):
        bench.move(["2", "3", "2"])
    assert (bench.state, history) == before


def test_a_code_too_long_to_load_is_not_made(play, monkeypatch):
    bench = play(pk.GiantsChase())
    bench.move(ESCAPE)
    monkeypatch.setattr(writing.share_codes, "MAX_CODE", len(bench.code) - 1)
    with pytest.raises(pk.SaveError, match="too long for a share code"):
        _ = bench.code
    monkeypatch.setattr(histories, "MAX_MOVES", 7)
    with pytest.raises(pk.SaveError, match="7 moves at most"):
        _ = bench.code


# The clock, bots and the log


def test_a_preset_is_a_fresh_game_at_the_same_level(play):
    page = Page(bench := play(pk.Knightfish(difficulty="medium"), seed=1))
    by_hand(page, 200)
    page.send("parameters", "preset", name="timed")
    assert (bench.game.difficulty, bench.game.seconds_per_move, bench.history) == ("medium", 8, [])
    assert (bench.seed != 1, len(page.panes["lines"]["shelf"]), stored(bench.game).best) == (True, 1, {})


def test_the_clock_rests_while_one_looks_back(play):
    page = Page(bench := play(pk.Knightfish.preset("timed"), seed=1))
    by_hand(page, 4)
    for _ in range(2):
        page.send("timeline", "step", by=-1)
    page.send("board", "timeout", serial=session_of(bench).controller.serial)
    assert (page.scene["clock"], len(bench.history)) == (None, 2)
    by_hand(page)
    page.send("board", "timeout", serial=page.scene["clock"][1])
    assert (len(bench.history), page.panes["outcome"]["uncounted"]) == (4, "")


@pytest.mark.parametrize(
    "change",
    [pk.Workbench.restart, lambda bench: setattr(bench, "seed", 99), lambda b: (b.undo(), b.undo())],
    ids=["restart", "seed", "undo"],
)
def test_a_bot_opens_however_the_opening_came_about(play, change):
    bench = play(DropThree(), seat=2, bots={1: leftmost})
    bench.move("3")
    change(bench)
    assert bench.history == ["1"]


def test_a_bot_waits_while_one_scrubs_and_a_cell_never_takes_its_turn(play):
    page = Page(bench := play(DropThree(), bots={2: leftmost}))
    bench.move(["4", "3"])
    page.send("timeline", "go", index=1)
    assert bench.history == ["4"]
    bench.move("2")
    assert bench.history == ["4", "1", "2", "1"]


def test_the_log_is_that_of_the_position(play):
    page = Page(play(pk.NibblerCrew(players=3), seed=1, bots={2: "random", 3: "random"}))
    logs = [page.scene["log"]]
    for move in ("cracker a1", "cracker b2"):
        page.send("timeline", "type", text=move)
        logs.append(page.scene["log"])
    assert "A1" in " ".join(logs[1]) and "A1" not in " ".join(logs[2])
    page.send("timeline", "step", by=-1)
    later = Page(page.bench, seat=1)
    assert page.scene["log"] == logs[1] == later.scene["log"]
    later.send("workbench", "bye")
    page.send("timeline", "deal")
    assert not set(logs[1]) - set(logs[0]) <= set(page.scene["log"])


# Resume


def test_resume_brings_the_seats_back_and_stays_within_reach_after_a_move(play):
    def crew():
        return Page(play(pk.NibblerCrew(players=3), seed=1, bots={2: "random", 3: "random"}))

    by_hand(first := crew(), 2)
    first.send("seats", "hand", which=2, bot=False)
    assert not offered(crew())
    first.bench.close()
    page = crew()
    assert page.panes["files"]["offering"] == "board"
    by_hand(page)
    assert page.panes["files"]["offering"] == "toolbar"
    resume(page)
    assert (page.bench.history, page.panes["seats"]["bots"]) == (first.bench.history, {"3": "random"})


def test_an_autosave_of_version_1_is_offered_and_leaves_the_seats_alone(play):
    def nibbler():
        return Page(play(pk.Nibbler(players=2), bots={2: "random"}))

    name, sample = nibbler().panes["files"]["group"], ROOT / "tests" / "samples" / "0.1.0"
    (home() / "autosaves").mkdir(parents=True)
    shutil.copy(sample / "Nibbler.json", home() / "autosaves" / f"{name}-0123456789abcdef.json")
    resume(page := nibbler())
    moves = json.loads((sample / "Nibbler.expected.json").read_text())["moves"]
    assert (page.bench.history[: len(moves)], page.panes["seats"]["bots"]) == (moves, {"2": "random"})
    assert "not known" in page.panes["outcome"]["uncounted"]


def test_visitors_to_a_shared_server_get_nothing_of_each_other(play, monkeypatch, tmp_path):
    monkeypatch.setenv("PUZZLEKIT_STORE", "browser")
    monkeypatch.chdir(tmp_path)
    first = (browser := Browser()).open(play(pk.GiantsChase()))
    first.send("timeline", "type", text=ESCAPE)
    first.send("files", "save", name="mine")
    first.bench.close()
    second = Page(play(pk.GiantsChase()))
    assert (list(tmp_path.iterdir()), offered(second), second.panes["files"]["furthest"]) == ([], [], None)
    second = browser.open(second.bench)
    assert (second.panes["files"]["furthest"], second.panes["outcome"]["fewest"]) == (2, 8)
    resume(second)
    assert second.bench.history == first.bench.history


def board_cells(name):
    """A notebook's code cells, without the statements that run experiments."""
    cells = json.loads((ROOT / "notebooks" / f"{name}.ipynb").read_text(encoding="utf-8"))["cells"]
    for source in ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"):
        opens_a_board = any(sign in source for sign in ("pk.play(", "bench.game =", "escape ="))
        wanted = (part for part in ast.parse(source).body if opens_a_board or isinstance(part, ast.ClassDef))
        yield "\n".join(
            s for s in map(ast.unparse, wanted) if "pk.compare(" not in s and "pk.playtest(" not in s
        )


@pytest.mark.parametrize(
    "name", ["start", "giants_chase", "knightfish", "nibbler", "nibbler_crew", "ink_bombs"]
)
def test_a_notebooks_demo_cells_never_push_out_a_persons_play(name, monkeypatch):
    pages, (first, *demos) = [], board_cells(name)
    real = pk.play
    monkeypatch.setattr(
        pk, "play", lambda *args, **more: pages.append(Page(real(*args, **more))) or pages[-1].bench
    )
    names = {}
    try:
        exec(first, names)
        mine = pages[0]
        if name == "start":
            for _ in range(2):
                mine.send("timeline", "type", text=", ".join(pk.solve(mine.bench.game).moves))
                mine.send("outcome", "accept")
        by_hand(mine, 2)
        left = mine.bench.history, mine.bench.game.params
        for _ in range(8):
            for cell in (*demos, first):
                exec(cell, names)
            while len(pages) > 1:
                pages.pop(0).bench.close()
        pages.pop().bench.close()
        exec(first, names)
        assert len(list(home().glob("autosaves/*.json"))) == 1
        assert name != "start" or pages[0].panes["files"]["furthest"] == 3
        resume(pages[0])
        assert left[0] and (pages[0].bench.history, pages[0].bench.game.params) == left
    finally:
        for page in pages:
            page.bench.close()
