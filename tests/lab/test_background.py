"""The verdict's process, for real."""

import contextlib
import importlib
import os
import shutil
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from puzzlekit._lab.workers import worker as module
from puzzlekit._lab.workers.background import Background, Task
from tests.lab.toys import Climb


@pytest.fixture(scope="module")
def shared():
    yield (started := Background())
    started.stop()


@pytest.fixture
def own():
    yield (started := Background())
    started.stop()


def ran(background, job, game=None, **options):
    task = Task(job, game or Climb(), **options)
    background.send(task)
    assert task.finished.wait(60)
    return task


def answering(look):
    def job(game):
        yield
        return look(game)

    return job


def under_way(background, job):
    told = threading.Event()
    task = Task(job, Climb(), notify=told.set, patience=600)
    background.send(task)
    assert told.wait(60)
    return task


PID = answering(lambda game: os.getpid())


def endless(game):
    yield "started"
    while True:
        yield


def stuck(game):
    yield "started"
    while True:
        pass


def test_one_other_process_serves_at_a_lower_priority(shared):
    assert ran(shared, PID).value == ran(shared, PID).value != os.getpid()
    assert ran(shared, answering(lambda game: os.nice(0))).value == min(os.nice(0) + 5, 19)


def test_tables_stay_warm_for_the_same_rules_only(shared):
    def visits(game):
        game._visits = getattr(game, "_visits", 0) + 1
        return game._visits

    assert [ran(shared, answering(visits), Climb(top=top)).value for top in (77, 77, 78)] == [1, 2, 1]


def test_a_class_from_a_cell_travels_with_its_variables_as_they_are_now(shared):
    cell = {"__name__": "__main__", "Climb": Climb, "BOOST": 1}
    exec("class Boosted(Climb):\n    top = 12\n    def step(self, h, s): return h + s + BOOST", cell)
    game, job = cell["Boosted"](), answering(lambda game: (game.top, game.apply(0, "1")))
    assert ran(shared, job, game).value == (12, 2)
    cell["BOOST"] = 5
    assert ran(shared, job, game).value == (12, 6)


def test_a_designers_file_that_is_edited_and_reloaded_is_not_stale(shared, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    source = "from tests.lab.toys import Climb\nclass Mine(Climb):\n    def step(self, h, s): return {}\n"
    for answer in (1, 200):
        (tmp_path / "my_rules.py").write_text(source.format(answer))
        rules = importlib.reload(importlib.import_module("my_rules"))
        assert ran(shared, answering(lambda game: game.apply(0, "1")), rules.Mine()).value == answer
    del sys.modules["my_rules"]


def test_a_rule_that_prints_does_no_harm(shared):
    assert ran(shared, answering(lambda game: print("x" * 100_000, flush=True) or 7)).value == 7


def test_an_exception_comes_back_with_the_designers_line(shared):
    def job(game):
        yield
        return 1 // 0

    fault = ran(shared, job).fault
    assert (fault.message.split(":")[0], fault.code) == ("ZeroDivisionError", "return 1 // 0")


def test_jobs_take_turns_and_a_cancelled_one_never_reports(shared):
    task = under_way(shared, endless)
    pid = ran(shared, PID).value
    shared.cancel(task)
    assert ran(shared, PID).value == pid
    assert not task.finished.is_set()


def test_an_interrupt_of_the_kernel_leaves_it_running(shared):
    os.kill(pid := ran(shared, PID).value, signal.SIGINT)
    assert ran(shared, PID).value == pid


def test_an_endless_loop_is_stopped_and_located(shared):
    fault = ran(shared, stuck, patience=0.1).fault
    assert "loop for ever" in fault.message
    assert fault.where.startswith("in stuck")
    assert ran(shared, PID).value


def test_a_crash_is_blamed_on_its_job_and_the_others_go_on(shared):
    innocent = under_way(shared, endless)
    assert "crashed Python" in ran(shared, answering(lambda game: os._exit(3))).fault.message
    assert ran(shared, PID).value
    assert not innocent.finished.is_set()
    shared.cancel(innocent)


@pytest.mark.release
def test_a_stuck_job_gives_way_when_it_is_cancelled(shared):
    shared.cancel(under_way(shared, stuck))
    assert ran(shared, PID).value


@pytest.mark.release
def test_a_loop_in_compiled_code_is_killed(shared, monkeypatch):
    monkeypatch.setattr(module, "GRACE_SECONDS", 0.5)
    task = ran(shared, answering(lambda game: sum(range(10**15))), patience=0.1)
    assert "never came back" in task.fault.message


@pytest.mark.release
def test_a_search_that_grows_large_is_not_begun_again(shared):
    def job(game):
        yield "small"
        hoard, pid = b"x" * 350_000_000, os.getpid()
        time.sleep(1.1)
        yield "large"
        return len(hoard) and pid

    before = ran(shared, PID).value
    assert ran(shared, job).value == before


@pytest.mark.release
def test_a_process_that_was_lost_while_idle_is_blamed_on_no_job(shared):
    lost = psutil.Process(ran(shared, PID).value)
    lost.kill()
    while lost.is_running():
        time.sleep(0.01)
    assert ran(shared, PID).value not in (None, lost.pid)


def test_what_will_not_pickle_or_unpickle_is_handed_back(shared):
    class Locked(Climb):
        _lock = threading.Lock()

    class Fragile:
        def __reduce__(self):
            return int, ("no number",)

    class Brittle(Climb):
        _part = Fragile()

    assert ran(shared, PID, Locked()).stranded
    assert ran(shared, PID, Brittle()).stranded


@pytest.mark.parametrize("python", ["/no/such/python", shutil.which("false")])
def test_with_no_processes_all_is_handed_back(shared, own, monkeypatch, python):
    assert ran(shared, PID).value
    monkeypatch.setattr(sys, "executable", python)
    assert ran(own, PID).stranded


KERNEL = """
import os, sys, threading
from puzzlekit._lab.workers.background import Task, background
from tests.lab.toys import Climb

def job(game):
    yield os.getpid()
    while True:
        pass

told = threading.Event()
background().send(task := Task(job, Climb(), notify=told.set, patience=600))
told.wait()
print(task.value, flush=True)
sys.stdin.read()
"""


@pytest.mark.release
def test_it_dies_with_a_kernel_that_is_killed(pytestconfig):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", KERNEL], cwd=pytestconfig.rootpath, **pipes) as kernel:
        worker = psutil.Process(int(kernel.stdout.readline()))
        kernel.kill()
    deadline = time.monotonic() + 30
    with contextlib.suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.02)
