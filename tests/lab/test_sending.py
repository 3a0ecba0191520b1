"""Another process runs the rules that the kernel has now, wherever they were written."""

import importlib
import os
import sys

import joblib
import pytest

import puzzlekit as pk
from puzzlekit._lab.workers.background import Background, Task
from tests.lab.toys import Climb

GAME = """
import os
from tests.lab.toys import Climb
{imports}
class Mine(Climb):
    def measures(self, state):
        {inside}
        return {{"answer": {answer}, "process": os.getpid()}}
"""
HELPER = "import functools, shop\n@functools.cache\ndef cached(): return {0}\ndef plain(): return {0}\n"


@pytest.fixture(scope="module")
def process():
    yield (started := Background())
    started.stop()


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.delenv("CPU_LIMIT", raising=False)
    monkeypatch.setattr(joblib._parallel_backends, "cpu_count", lambda: 2)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "shop").mkdir()
    (tmp_path / "shop" / "__init__.py").touch()

    def write(name, source, reload=True):
        (tmp_path / "shop" / f"{name}.py").write_text(source)
        importlib.invalidate_caches()
        return reload and importlib.reload(importlib.import_module(f"shop.{name}"))

    yield write
    for name in [name for name in sys.modules if name.split(".")[0] == "shop"]:
        del sys.modules[name]


def asked(process, game, look=lambda game: game.measures(0)["answer"], *arguments):
    def job(game, *arguments):
        yield
        return look(game, *arguments)

    process.send(task := Task(job, game, *arguments))
    assert task.finished.wait(60) and not task.fault
    return "left to the kernel" if task.stranded else task.value


def played(game, away=True):
    games = pk.playtest(game, games=4, jobs=2).games
    assert (os.getpid() not in set(games["process"])) == away
    return set(games["answer"])


def in_a_cell(answer, **names):
    cell = {"__name__": "__main__", **names}
    exec(GAME.format(imports="", inside="", answer=answer), cell)
    return cell


@pytest.mark.parametrize(
    ("imports", "answer"),
    [
        ("", "{}"),
        ("import shop.helper", "shop.helper.plain()"),
        ("from .helper import plain", "plain()"),
        ("from .helper import cached", "cached()"),
    ],
)
def test_files_count_as_the_kernel_last_loaded_them(process, write, imports, answer):
    for value in (1, 2):
        write("helper", HELPER.format(value))
        game = write("game", GAME.format(imports=imports, inside="", answer=answer.format(value))).Mine()
        write("helper", HELPER.format(99), reload=False)
        write("game", "raise SystemError", reload=False)
        assert played(game) == {value} == {asked(process, game)}


def test_a_bot_from_a_file_follows_a_reload(write):
    for move in "12":
        bot = write("bots", f"def bot(game, state, seat, rng): return '{move}'").bot
        here, away = (pk.playtest(Climb(), bot, games=4, jobs=jobs).games for jobs in (1, 2))
        assert here.equals(away)


def test_a_rule_that_imports_a_designers_file_as_it_runs_stays_in_the_kernel(process, write):
    source = GAME.format(imports="", inside="from shop.helper import plain", answer="plain()")
    write("helper", HELPER.format(1))
    game = write("game", source).Mine()
    assert played(game, away=False) == {1} and asked(process, game) == "left to the kernel"


def test_a_variable_that_goes_back_to_an_earlier_value(process):
    cell = in_a_cell("GOAL")
    for cell["GOAL"] in (3, 7, 3):
        assert asked(process, cell["Mine"]()) == cell["GOAL"]


def test_a_designers_class_that_is_patched(process, write):
    cls = write("game", GAME.format(imports="", inside="", answer="self.prize")).Mine
    for cls.prize in (3, 7, 3):
        assert played(cls()) == {cls.prize} == {asked(process, cls())}


def test_an_installed_class_that_is_patched_stays_in_the_kernel(process, write, monkeypatch):
    assert asked(process, pk.GiantsChase(), lambda game: 1) == 1
    monkeypatch.setattr(pk.GiantsChase, "measures", in_a_cell("5")["Mine"].measures)
    assert played(pk.GiantsChase(), away=False) == {5}
    assert asked(process, pk.GiantsChase()) == "left to the kernel"


def test_a_state_keeps_the_class_that_its_rules_know(process, write):
    source = "import enum\nclass Mood(enum.Enum):\n    GLAD = 1"
    rules = write("game", GAME.format(imports=source, inside="", answer="state is Mood.GLAD"))
    assert asked(process, rules.Mine(), lambda game, s: game.measures(s)["answer"], rules.Mood.GLAD) is True


def test_checking_a_class_leaves_it_reading_the_notebooks_variables():
    cell = in_a_cell("GOAL", GOAL=3)
    pk.check(cell["Mine"](), games=1)
    cell["GOAL"] = 7
    assert cell["Mine"]().measures(0)["answer"] == 7
