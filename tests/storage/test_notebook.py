"""A class written over several cells, exported, and run where none of those cells has been."""

import json
import subprocess
import sys

import nbformat
import pytest

import puzzlekit as pk
from tests.storage.games import Adding

CELLS = [
    "import puzzlekit as pk\nimport math as m\nfrom typing import NamedTuple\nfrom traitlets import Int",
    "SECRET = 'not for sharing'\nSTEPS = {'short': 1}\nPIECE = pk.art.token('red')\n%pwd",
    "STEPS['long'] = 4",
    "class Spot(NamedTuple):\n    at: int\n    seed: int",
    "def halved(n):\n    return n",
    "import functools\n@functools.cache\ndef halved(n):\n    return m.ceil(n / 2)  # rounds up",
    """
class Race(pk.Game):
    goal = Int(20, min=1, max=99, help="Where it ends.")
    def start(self, seed):
        return Spot(pk.roll(seed, range(3), "start"), seed)
    def moves(self, state):
        return list(STEPS)
    @pk.rule
    def stride(self, move):
        return STEPS[move]
    def apply(self, state, move):
        return state._replace(at=state.at + self.stride(move))
    def outcome(self, state):
        return None
    def scene(self, state):
        scene = pk.Scene(1, 1)
        scene.add("piece", PIECE)
        return scene
""",
    "class Muddy(Race):\n    def stride(self, move):\n        return 0",
    "class Muddy(Race):\n    def stride(self, move):\n        return halved(super().stride(move))",
    "bench = pk.play(Muddy(goal=30), seed=5)\nbench.move('long short')\nbench.keep('first')\nbench.undo()",
    "bench.move('long')\npk.export(bench, 'shared.ipynb')",
]
REPORT = """from puzzlekit._widgets.workbench import session_of
print("REPORT", bench.state, bench.history, bench.game, list(session_of(bench).play.history.names))"""
RUN = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell in json.load(sys.stdin):
    shell.run_cell(cell, store_history=True).raise_error()
"""


def run(cells, folder, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(folder / "ipython"))
    command = [sys.executable, "-W", "error::UserWarning:__main__", "-c", RUN]
    done = subprocess.run(
        command, input=json.dumps([*cells, REPORT]), cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.partition("REPORT ")[2]


def code_cells(content):
    notebook = nbformat.reads(content, as_version=4)
    nbformat.validate(notebook)
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def test_the_exported_notebook_plays_the_same_game_by_itself(tmp_path, monkeypatch):
    here = run(CELLS, tmp_path, monkeypatch)
    assert "['long', 'long'] Muddy(goal=30) ['first']" in here
    content = (tmp_path / "shared.ipynb").read_text()
    assert run(code_cells(content), tmp_path, monkeypatch) == here
    assert "# rounds up" in content
    assert "SECRET" not in content
    assert "was not found" not in content


def test_a_built_in_game_brings_its_parameters():
    game = pk.GiantsChase(room="G . .\n. . .\n@ . .", reach=None)
    scope = {}
    for cell in code_cells(pk.export(game, format="ipynb", moves="N", seed=3).data.decode()):
        exec(cell, scope)
    bench = scope["bench"]
    assert (bench.game.params, bench.history, bench.seed) == (game.params, ["N"], 3)
    bench.close()


def test_a_class_inside_a_function_brings_what_it_closes_over():
    bonus = 2

    class Generous(Adding):
        def added(self, total, number):
            return total + number + bonus

    scope = {"__name__": "elsewhere"}
    for cell in code_cells(pk.export(Generous(), format="ipynb", moves=["add 1"]).data.decode()):
        exec(cell, scope)
    scope["bench"].close()
    assert scope["bench"].state.total == 3


def listing(*moves):
    def listed(self, state):
        return list(moves)

    return listed


def test_a_method_that_was_made_or_assigned_elsewhere_is_the_same_in_the_notebook():
    def doubled(self, total, number):
        return total + 2 * number

    class Odd(Adding):
        moves = listing("add 1", "add 3")

    Odd.added = doubled
    scope = {"__name__": "elsewhere"}
    for cell in code_cells(pk.export(Odd(), format="ipynb", moves=["add 3"]).data.decode()):
        exec(cell, scope)
    bench = scope["bench"]
    bench.close()
    assert (bench.state.total, bench.game.moves(bench.state, 1)) == (6, ["add 1", "add 3"])


def test_what_is_missing_is_said():
    class Broken(Adding):
        def helper_of_mine(self):
            return nowhere  # noqa: F821

    assert "uses `nowhere`" in pk.export(Broken(), format="ipynb").data.decode()
    with pytest.raises(pk.SaveError, match="not kept the source of Made"):
        pk.export(type("Made", (Adding,), {})(), format="ipynb")
