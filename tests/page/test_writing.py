"""What `pk.export` puts in a page, and what it refuses.

Each export starts an interpreter, so they are few.
"""

import hashlib
import json
import math
import operator
import shutil
import subprocess
import sys
import textwrap
from functools import partial, reduce
from importlib import import_module
from pathlib import Path, PureWindowsPath

import pytest
from IPython.core.interactiveshell import InteractiveShell

import puzzlekit as pk
from puzzlekit._page.player import difference
from puzzlekit._storage.web import luggage, runtime
from tests.page.hosting import FRONTEND, pyodide_folder
from tests.page.inside import Inside, Parts

WALK = """
    from typing import NamedTuple
    import puzzlekit as pk

    class Walk(NamedTuple):
        at: int

    class Stroll(pk.Game):
        def start(self):
            return Walk(0)
        def moves(self, state):
            return [] if self.outcome(state) else ["step"]
        def apply(self, state, move):
            return Walk(state.at + {stride})
        def outcome(self, state):
            return "won" if state.at >= 6 else None
        def scene(self, state):
            return pk.Scene(7, 1, str(state.at))
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The designer's folder. `folder(name, text)` writes a file in it."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def write(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(textwrap.dedent(text))

    yield write
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(vars(module).get("__file__") or vars(module).get("__path__")):
            del sys.modules[name]


@pytest.fixture
def cells(folder, monkeypatch):
    """Runs cells as a notebook does, and gives the variables."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell()

    def run(*cells):
        for cell in cells:
            shell.run_cell(textwrap.dedent(cell), store_history=True).raise_error()
        return shell.user_ns

    return run


def page(game, **options):
    return pk.export(game, format="html", **options)


def test_a_built_in_game_is_one_small_file_with_its_title_screen(tmp_path):
    # What another game has drawn adds next to nothing.
    pk.art.sprite("🧑‍🚀")
    made = pk.export(pk.GiantsChase(reveal=True), tmp_path / "chase.html")
    parts = Parts(made)
    assert made.path.stat().st_size < 900_000
    assert all(words in parts.text for words in ("Giants' Chase", pk.GiantsChase.designer, "rabbit hole"))
    assert "svg" in parts.tags
    assert not json.loads(parts.data["setting"])["parameters"].get("reveal")
    unused = ("_widgets", "nibbler", "ink_bombs", "knightfish", "_lab/experiments", "soupsieve")
    assert not [name for name in parts.files if any(word in name for word in unused)]


def test_a_page_carries_what_it_imports_only_later(tmp_path):
    """To read an uploaded pack, to open a kept play and to send a report."""
    for name, content in Parts(page(pk.GiantsChase())).files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    code = """
        import sys; sys.path.append("library")
        from puzzlekit._levels.packs.files import decoded
        from puzzlekit._storage import reports
        from puzzlekit._storage.saves import loading, reading
        assert decoded(b"Caf\\xe9") == "Caf\\xe9"
        print(len(loading.restore(reading.read_file(sys.argv[1])).play.moves))
    """
    save = Path(__file__).parents[1] / "samples" / "0.1.0" / "GiantsChase.json"
    command = [sys.executable, "-I", "-S", "-c", textwrap.dedent(code), save]
    assert int(subprocess.check_output(command, cwd=tmp_path)) > 0


def test_what_people_type_stays_text(cells):
    words = "</script><!--<img src=x>$title"
    game = cells(f"import puzzlekit as pk\nclass Odd(pk.GiantsChase):\n    title = {words!r}")["Odd"]
    parts = Parts(page(game(room=f"@ . . G\nname: {words}"), designer=words, about=words))
    assert "img" not in parts.tags and parts.tags.count("script") == 4
    assert parts.text.count(words) >= 4 and parts.data["title"] == words
    assert f"A variant of Giants' Chase, by {pk.GiantsChase.designer}" in parts.text


def test_a_game_from_cells_brings_its_helpers_modules_and_files(folder, cells):
    folder("kit/__init__.py", "")
    folder("kit/steps.py", "from . import base\ndef stride(): return base.ONE")
    folder("kit/base.py", "ONE = 1\ntry:\n    import numpy\nexcept ImportError:\n    pass")
    folder("extra.txt", "1")
    folder("more.txt", "1")
    folder("private.txt", "not the game's")
    names = cells(
        "from kit.steps import stride\nfrom pathlib import Path\nNAME = 'more'",
        "def longer():\n    return int(Path('extra.txt').read_text()) + int(Path(NAME + '.txt').read_text())",
        WALK.format(stride="stride() + longer()"),
    )
    folder("rare.txt", "read by no play of the trial")
    made = page(names["Stroll"](), files=["rare.txt"])
    assert sorted(made.files) == [
        "extra.txt",
        *(f"kit/{n}.py" for n in ("__init__", "base", "steps")),
        "more.txt",
        "rare.txt",
    ]


def test_a_file_that_builds_its_tables_as_it_loads_goes_whole(folder):
    folder(
        "mine.py", WALK.format(stride="STRIDES[0]()") + "\n    STRIDES = []\n    STRIDES.append(lambda: 2)"
    )
    assert page(import_module("mine").Stroll()).files == ("mine.py",)


@pytest.mark.parametrize(
    ("helper", "package"),
    [
        ("import numpy as np\ndef stride(): return int(np.sign(3))", "numpy"),
        ("def stride():\n    if False:\n        from scipy import stats\n    return 1", "scipy"),
        ("def stride():\n    if False:\n        import tkinter\n    return 1", "tkinter"),
        ("from helpers import stride", "pandas, which is used by helpers.py"),
        ("def stride(): return len(__import__('joblib').__name__)", "joblib"),
    ],
)
def test_a_package_that_a_page_cannot_have_is_refused_by_name(folder, cells, helper, package, tmp_path):
    folder("helpers.py", "def stride(): return 1\ndef table():\n    import pandas")
    game = cells(helper, WALK.format(stride="stride()"))["Stroll"]()
    with pytest.raises(pk.SaveError, match=f"cannot have the package {package}"):
        pk.export(game, "stroll.html")
    assert not (tmp_path / "stroll.html").exists()


def test_a_page_gets_values_as_they_are_now(cells):
    game = cells(
        "LEVELS = list(range(1000))",
        WALK.format(stride="self.stride + self.extra + LEVELS[1]") + "        stride = 50",
        "Stroll.stride = 40\nStroll.extra = 2\nLEVELS[1] = 20",
    )["Stroll"]
    scope = {}
    exec(Parts(page(game())).files["game/_rules_of_the_page.py"], scope)
    assert scope["GAME"]().apply(scope["Walk"](0), "step").at == 62


@pytest.mark.parametrize(
    ("made", "changed", "read"),
    [
        ("import types\nLATE = types.SimpleNamespace(at=1)", "LATE.at = 2", "LATE.at"),
        ("import late", "late.LATE[0] = 2", "late.LATE[0]"),
    ],
)
def test_a_value_that_its_text_no_longer_gives_is_refused(folder, cells, made, changed, read):
    folder("late.py", "LATE = [1]")
    game = cells(made, WALK.format(stride=f"(1 if state.at < 99 else {read})"), changed)["Stroll"]
    with pytest.raises(pk.SaveError, match="LATE as it is now"):
        page(game())


def test_rules_that_play_otherwise_in_a_new_python_are_refused(cells):
    game = cells("import sys", WALK.format(stride="1 + ('IPython' in sys.modules)"))["Stroll"]
    with pytest.raises(pk.SaveError, match="differs after step"):
        page(game())


def test_a_file_that_is_only_mentioned_stays_behind(folder, cells, tmp_path):
    folder("credentials.json", "a secret")
    folder("data/stride.txt", "2")
    folder(
        "helpers.py",
        """
        from pathlib import Path
        def stride(): return int((Path(__file__).parent / "data" / "stride.txt").read_text())
        def log_in(): return open("credentials.json")
        """,
    )
    made = page(cells("from helpers import stride", WALK.format(stride="stride()"))["Stroll"]())
    assert made.files == ("helpers.py", "data/stride.txt")
    assert not [name for name, content in Parts(made).files.items() if bytes(tmp_path) in content]


class OnWindows(PureWindowsPath):
    """A path that is spelt with backslashes, of a file on this disk."""

    @classmethod
    def cwd(cls):
        return cls(Path.cwd())

    def __getattr__(self, name):
        if name in ("is_file", "stat", "read_bytes"):
            return getattr(Path(self.as_posix()), name)
        raise AttributeError(name)


def test_a_file_in_a_subfolder_is_packed_with_forward_slashes_on_windows(folder, monkeypatch):
    folder("data/stride.txt", "2")
    monkeypatch.setattr(luggage, "Path", OnWindows)
    made = page(pk.GiantsChase(), files=["data\\stride.txt"])
    assert made.files == ("data/stride.txt",)
    assert Parts(made).files["game/data/stride.txt"] == b"2"


def test_a_page_notices_that_its_python_sums_floats_otherwise(cells, monkeypatch):
    """Ten dimes make a dollar from Python 3.12 on, and fall just short before."""
    dimes = WALK.format(stride=1).replace("state.at >= 6", "sum([0.1] * state.at) >= 1")
    parts = Parts(page(cells(dimes)["Stroll"]()))
    Inside(parts, monkeypatch)
    assert difference(parts.data["setting"]) == ""
    other = math.fsum if sum([0.1] * 10) < 1 else partial(reduce, operator.add)
    sys.modules[luggage.RULES].sum = lambda dimes: other([0, *dimes])
    assert "go differently here" in difference(parts.data["setting"])


def test_a_file_named_by_its_full_path_is_refused(folder, cells, tmp_path):
    folder("far/stride.txt", "2")
    reading = f"def stride(): return int(open({str(tmp_path / 'far' / 'stride.txt')!r}).read())"
    with pytest.raises(pk.SaveError, match="no full paths"):
        page(cells(reading, WALK.format(stride="stride()"))["Stroll"]())


@pytest.mark.parametrize(
    "name",
    [
        "GiantsChase",
        *(pytest.param(n, marks=pytest.mark.release) for n in ("Knightfish", "Nibbler", "InkBombs")),
    ],
)
def test_a_copy_of_a_games_folder_plays_saves_and_exports(folder, tmp_path, name):
    home = getattr(pk, name).__module__.split(".")[1]
    shutil.copytree(Path(pk.__file__).parent / home, tmp_path / "mine", ignore=lambda *_: ["__pycache__"])
    game = getattr(import_module("mine"), name)()
    bench = pk.play(game, seed=1)
    bench.move(game.moves(bench.state)[:1])
    again = pk.load(pk.save(bench, "run.json"), game=type(game))
    assert again.state == bench.state
    assert f"from mine import {name}" in pk.export(bench, format="ipynb").data.decode()
    files = {path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("mine/**/*.*")}
    assert {each for each in files if not each.endswith((".md", ".pyc"))} <= set(page(bench).files)
    bench.close()
    again.close()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"format": "svg", "hints": True}, "for a web page"),
        ({"moves": "NE"}, "takes no moves"),
        ({"hints": "no"}, "hints is True or False"),
        ({"files": "levels.txt"}, "a list of file names"),
        ({"files": ["nowhere.txt"]}, "no such file"),
        ({"bots": {2: "expert"}}, "no seat 2"),
        ({"bots": {1: lambda *given: "N"}}, "a function with a name"),
        ({"offline": "nowhere"}, "npm install pyodide@"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        pk.export(pk.GiantsChase(), **{"format": "html"} | options)


def test_the_pinned_runtime_is_the_one_that_the_tests_install():
    pinned = json.loads((FRONTEND / "package.json").read_text())["devDependencies"]["pyodide"]
    lock = json.loads((pyodide_folder() / "pyodide-lock.json").read_text())
    found = {name: (pyodide_folder() / name).read_bytes() for name in runtime.FILES}
    assert (pinned, lock["info"]["abi_version"]) == (runtime.VERSION, runtime.ABI)
    assert {name: (len(it), hashlib.sha256(it).hexdigest()) for name, it in found.items()} == runtime.FILES


def test_the_runtime_is_downloaded_once_and_checked(tmp_path, monkeypatch):
    (tmp_path / "pyodide.mjs").write_text("something else")
    wrong, right = (f"{each.absolute().as_uri()}/" for each in (tmp_path, pyodide_folder()))
    monkeypatch.setattr(runtime, "SOURCES", (wrong,))
    with pytest.raises(pk.SaveError, match="not the file expected"):
        runtime.runtime_files(None)
    with pytest.raises(pk.SaveError, match="is damaged, or is not from Pyodide"):
        runtime.runtime_files(tmp_path)
    monkeypatch.setattr(runtime, "SOURCES", (wrong, right))
    downloaded = runtime.runtime_files(None)
    monkeypatch.setattr(runtime, "SOURCES", (wrong,))
    assert runtime.runtime_files(None) == downloaded == runtime.runtime_files(pyodide_folder())
