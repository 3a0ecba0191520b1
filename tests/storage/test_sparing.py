"""Nothing of the designer's is written over, mixed up with another game's, or sent along unasked."""

import inspect
import json
import sys
import textwrap
from pathlib import Path

import pytest
from IPython.core.interactiveshell import InteractiveShell

import puzzlekit as pk
from puzzlekit._storage.home import home
from puzzlekit._storage.keys import level_key
from tests.storage.games import Adding
from tests.widgets.levels.maps import Coins, MapPage
from tests.widgets.page import Page

MY_GAME = """
    import puzzlekit as pk
    CONFIG = {"step": 1, "key": "hunter2"}

    class MyGame(pk.Game):
        title = "Mine"
        def start(self):
            return 0
        def moves(self, state):
            return ["up"]
        def apply(self, state, move):
            return state + CONFIG["step"]
        def outcome(self, state):
            return "won" if state >= 2 else None
        def scene(self, state):
            return pk.Scene(1, 1)
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    """Gives the MyGame of a cell, run in the notebook of that name. A new notebook has a cell of its own."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell()

    def run(name, cell=MY_GAME):
        if not (path := tmp_path / name).exists():
            path.write_text(json.dumps({"cells": [{"id": f"cell-{shell.execution_count}"}]}))
        monkeypatch.setenv("JPY_SESSION_NAME", str(path))
        shell.run_cell(textwrap.dedent(cell), store_history=True).raise_error()
        return shell.user_ns["MyGame"]()

    return run


def played(bench, moves):
    page = Page(bench)
    page.send("timeline", "type", text=moves)
    return bench


WRITERS = {
    "chase.ipynb": lambda bench, **options: pk.export(bench, "chase.ipynb", **options),
    "notes.txt": lambda bench, **options: pk.export(bench, "notes.txt", format="svg", **options),
    "my_game.py": lambda bench, **options: pk.save(bench, "my_game.py", **options),
    "levels.txt": lambda bench, **options: pk.Pack(["@.G"]).write("levels.txt", **options),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("hers", [b'{"cells": [], "metadata": {}}', b"# To do\n@ . G\n", b"\xff\x00"])
def test_her_own_file_goes_only_with_overwrite(play, name, hers):
    Path(name).write_bytes(hers)
    bench = play(pk.GiantsChase())
    with pytest.raises(pk.SaveError, match="overwrite=True"):
        WRITERS[name](bench)
    assert Path(name).read_bytes() == hers
    WRITERS[name](bench, overwrite=True)
    assert Path(name).read_bytes() != hers
    Path(name).chmod(0o444)
    with pytest.raises(pk.SaveError, match="read-only"):
        WRITERS[name](bench)


@pytest.mark.parametrize("name", ["chase.ipynb", "chase.html"])
def test_an_export_is_replaced_until_she_edits_it(name):
    pk.export(pk.GiantsChase(), name)
    made = pk.export(pk.GiantsChase(level=2), name)
    assert made.path.read_bytes() == made.data
    made.path.write_bytes(made.data.replace(b"Giants", b"Ogres", 1))
    with pytest.raises(pk.SaveError, match="overwrite=True"):
        pk.export(pk.GiantsChase(), name)


def test_a_save_of_her_play_is_replaced_only_by_more_of_it(play):
    pk.save(play(Adding()), "run.json")
    pk.save(bench := played(play(Adding()), "add 1"), "run.json")
    pk.save(played(bench, "add 2"), "run.json")
    pk.save(played(pk.load("run.json", Adding), "add 1"), "run.json")
    with pytest.raises(pk.SaveError, match="overwrite=True"):
        pk.save(play(Adding()), "run.json")
    assert pk.load("run.json", Adding).history == ["add 1", "add 2", "add 1"]


def test_a_pack_replaces_levels_only_if_the_kernel_has_had_them():
    path = pk.Pack(["@.G"]).write("levels.txt")
    pk.Pack(["@..G"]).write(path)
    path.write_text(path.read_text().replace("@..G", "@.#.G"))
    with pytest.raises(pk.SaveError, match="overwrite=True"):
        pk.Pack(["@..G"]).write(path)
    pk.Pack.read(path).add("@G").write(path)
    assert [level.text for level in pk.Pack.read(path)] == ["@.#.G", "@G"]


def fewest(bench):
    return Page(bench).panes["outcome"]["fewest"]


def test_two_games_of_one_name_keep_their_own_progress(play, notebook):
    played(play(notebook("a.ipynb")), "up up").close()
    other = Page(play(notebook("b.ipynb")))
    assert other.panes["outcome"]["fewest"] is None
    other.send("outcome", "clear")
    assert fewest(play(notebook("a.ipynb"))) == 2


def test_two_games_of_one_name_keep_their_own_rooms(play, notebook):
    cell = (
        "import puzzlekit as pk\nclass MyGame(pk.GridGame):\n" + inspect.getsource(Coins).partition("\n")[2]
    )
    cell = "from tests.widgets.levels.maps import *\n" + cell
    MapPage(play(notebook("a.ipynb", cell))).send("parameters", "set", name="room", value="@....o")
    assert [len(MapPage(play(notebook(name, cell))).rooms()) for name in ("b.ipynb", "a.ipynb")] == [0, 1]


def test_what_a_release_kept_by_name_alone_opens_for_each_game_of_that_name(play, notebook):
    standing = {"won": True, "fewest": 7, "best": {}, "when": 1}
    book = {"version": 2, "cleared": 0, "levels": {level_key(notebook("a.ipynb")): standing}}
    (home() / "progress").mkdir(parents=True)
    (home() / "progress" / "MyGame.json").write_text(json.dumps(book))
    assert [fewest(play(notebook(name))) for name in ("a.ipynb", "b.ipynb")] == [7, 7]


@pytest.mark.parametrize(
    ("ledger", "apart"),
    [
        (
            '{"version": 1, "files": {}, "names": {"MyGame": {"owner": "0", "inherited": [], "heirs": []}}}',
            True,
        ),
        ('{"version": 1, "files": {"0": 3}, "names": {}}', False),
        ('{"version": 2}', False),
        ("{", False),
    ],
)
def test_any_ledger_of_owners_lets_her_play(play, notebook, ledger, apart):
    home().mkdir()
    (home() / ".owners").write_text(ledger)
    played(play(notebook("a.ipynb")), "up up").close()
    assert fewest(play(notebook("a.ipynb"))) == 2
    assert (home() / "progress" / "MyGame.json").exists() != apart


def test_a_result_of_the_lab_is_exported_as_a_page():
    assert "Solved" in pk.export(pk.solve(Adding()), "why.html").path.read_text("utf-8")
    with pytest.raises(ValueError, match=r"why\.html"):
        pk.export(pk.solve(Adding()), "why.gif")


def test_records_belong_to_their_rules(play, notebook):
    played(play(notebook("a.ipynb")), "up up").close()
    for old, new in [(">= 2", ">= 3"), ('"step": 1', '"step": 2')]:
        assert fewest(play(notebook("a.ipynb", MY_GAME.replace(old, new)))) is None
    restyled = (
        MY_GAME.replace("Mine", "Ours").replace("(1, 1)", "(2, 2)").replace("return 0", "return 0  # low")
    )
    assert fewest(play(notebook("a.ipynb", restyled))) == 2


@pytest.mark.parametrize("name_is_used_again", [False, True])
def test_a_renamed_notebook_keeps_resume_and_progress(play, notebook, name_is_used_again):
    played(play(notebook("Untitled.ipynb")), "up up").close()
    Path("Untitled.ipynb").rename("tower.ipynb")
    if name_is_used_again:
        assert not Page(play(notebook("Untitled.ipynb"))).panes["files"]["offer"]
    page = Page(play(notebook("tower.ipynb")))
    assert page.panes["outcome"]["fewest"] == 2
    page.send("files", "resume", slot=page.panes["files"]["offer"])
    assert page.bench.history == ["up", "up"]


def test_each_board_resumes_its_own_play(play):
    def boards():
        return play(pk.GiantsChase(), hints=False), play(pk.GiantsChase(reveal=True))

    for bench, moves in zip(boards(), ["NE", "N"], strict=True):
        played(bench, moves).close()
    fair, revealing = pages = [Page(bench) for bench in boards()]
    offers = [page.panes["files"]["offer"] for page in pages]
    for page, offer in zip(pages, offers, strict=True):
        page.send("files", "resume", slot=offer)
    assert (fair.bench.history, revealing.bench.history) == (["NE"], ["N"])
    fair.send("files", "resume", slot=offers[1])
    assert (fair.bench.history, fair.bench.game.reveal) == (["N"], False)


def test_no_variable_travels_in_a_save_or_a_code(play, notebook):
    bench = play(notebook("a.ipynb"))
    assert "hunter2" not in pk.save(bench, "run.json").read_text()
    for sent in (bench.code, "run.json"):
        with pytest.raises(pk.SaveError) as refusal:
            pk.load(sent)
        assert "hunter2" not in str(refusal.value)
    assert "def apply" in str(refusal.value)


def test_the_save_of_a_game_in_a_module_says_what_to_import(play):
    with pytest.raises(pk.SaveError, match=r"from tests\.storage\.games import Adding") as refusal:
        pk.load(pk.save(play(Adding()), "run.json"))
    assert "def " not in str(refusal.value)


def test_a_table_replaces_only_a_table(tmp_path):
    result = pk.playtest(pk.GiantsChase(), games=2)
    for name in ("my_game.py", "old.csv"):
        (tmp_path / name).write_text("mine")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        result.to_csv(tmp_path / "my_game.py")
    result.to_csv(tmp_path / "old.csv")
    assert [(tmp_path / name).read_bytes() == b"mine" for name in ("my_game.py", "old.csv")] == [True, False]
