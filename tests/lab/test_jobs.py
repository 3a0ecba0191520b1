import os
import signal
import sys
import threading

import joblib
import pandas as pd
import pytest

import puzzlekit as pk
from puzzlekit._lab.results import progress
from puzzlekit._lab.workers import jobs
from puzzlekit._lab.workers.jobs import Job

# Run as a cell is, so that the class is in no module that a worker could import.
CELL = """
class Tagged(pk.Knightfish):
    def measures(self, state):
        return {"bonus": BONUS, "process": os.getpid()}

def first(game, state, seat, rng):
    return rng.choice(game.moves(state, seat)[:2])
"""


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.delenv("CPU_LIMIT", raising=False)
    monkeypatch.setattr(joblib._parallel_backends, "cpu_count", lambda: 2)


@pytest.fixture
def cell():
    names = {"__name__": "__main__", "pk": pk, "os": os, "BONUS": 7777}
    exec(CELL, names)
    return names


def dying(marker):
    """A bot that kills the first worker to reach its fortieth move, and plays as any other does."""
    parent, calls = os.getpid(), []

    def bot(game, state, seat, rng):
        if os.getpid() != parent:
            calls.append(None)
            (marker.parent / f"worker {os.getpid()}").touch()
            if len(calls) >= 40 and not marker.exists():
                marker.touch()
                os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
        return rng.choice(game.moves(state, seat))

    return bot


def pids(job, workers):
    return {pid for _, batch in job.finish(workers) for pid in batch}


def test_workers_play_a_notebook_class_and_follow_its_changes(cell):
    game = cell["Tagged"](size=4, strikes=1)
    for bonus in (7777, 1):
        cell["BONUS"] = bonus
        here, away = (pk.playtest(game, cell["first"], games=60, jobs=n).games for n in (1, 2))
        assert set(away["bonus"]) == {bonus} and set(away.pop("process")).isdisjoint(here.pop("process"))
        pd.testing.assert_frame_equal(here, away)


def test_sweep_and_compare_are_the_same_on_workers():
    for call in (
        lambda n: pk.sweep(pk.GiantsChase(), {"reach": [1, 2], "may_stay": [False, True]}, jobs=n),
        lambda n: pk.compare(pk.Knightfish(), pk.GiantsChase(), "random", games=21, jobs=n),
    ):
        pd.testing.assert_frame_equal(call(1).table, call(2).table)


def test_work_lost_with_a_worker_is_submitted_again(tmp_path):
    bot = dying(tmp_path / "killed")
    here, away = (pk.playtest(pk.GiantsChase(), bot, games=150, jobs=n).games for n in (1, 2))
    assert (tmp_path / "killed").exists()
    assert len(list(tmp_path.glob("worker *"))) >= 2
    pd.testing.assert_frame_equal(here, away)


@pytest.mark.release
def test_work_that_always_kills_its_worker_is_given_up(monkeypatch):
    monkeypatch.setattr(jobs, "MAX_CRASHES", 2)
    parent = os.getpid()
    with pytest.raises(RuntimeError, match="workers died 2 times"):
        Job(lambda _: os.getpid() == parent or os._exit(1), 4, list).finish(2)


@pytest.mark.release
def test_a_dask_cluster_gives_the_same_table_even_with_a_worker_killed(cell, tmp_path):
    distributed = pytest.importorskip("distributed")
    game, bot = cell["Tagged"](size=4, strikes=1), dying(tmp_path / "killed")
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "local_directory": tmp_path,
        "silence_logs": 50,
    }
    http = {"scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options, **http) as cluster,
        distributed.Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        away = pk.playtest(game, bot, games=100).games
    assert (tmp_path / "killed").exists()
    here = pk.playtest(game, bot, games=100, jobs=1).games
    assert set(away.pop("process")).isdisjoint(here.pop("process"))
    pd.testing.assert_frame_equal(here, away)


def test_a_small_job_starts_no_workers_and_a_long_one_does(monkeypatch):
    assert pids(Job(lambda _: os.getpid(), 50, list), -1) == {os.getpid()}
    monkeypatch.setattr(jobs, "BATCH_SECONDS", 0)
    monkeypatch.setattr(jobs, "WORTH_WORKERS", 0)
    assert pids(Job(lambda _: os.getpid(), 6, list), -1) > {os.getpid()}


@pytest.mark.parametrize(
    ("limit", "asked", "given"), [("1.0", -1, 1), ("0.5", 8, 1), ("", 8, 2), ("16", -2, 1)]
)
def test_the_containers_limit_is_respected(monkeypatch, limit, asked, given):
    monkeypatch.setenv("CPU_LIMIT", limit)
    assert jobs.worker_count(asked) == given


def test_what_will_not_pickle_is_done_here():
    lock = threading.Lock()
    assert pids(Job(lambda _: lock and os.getpid(), 4, list), 2) == {os.getpid()}


def test_the_lab_needs_neither_processes_nor_threads(monkeypatch):
    def refuse(*args, **kwargs):
        raise RuntimeError("can't start new thread")

    expected = pk.playtest(pk.GiantsChase(), games=30, jobs=1).games
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(joblib, "Parallel", refuse)
    pd.testing.assert_frame_equal(pk.playtest(pk.GiantsChase(), games=30, jobs=2).games, expected)
    assert pk.tune(pk.GiantsChase(), {"reach": (1, 6)}, 0.0, "random", games=10, trials=5, jobs=2).met
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert jobs.worker_count(-1) == 1


def test_an_error_in_a_worker_is_raised_from_the_designers_own_line():
    def clumsy(game, state, seat, rng):
        return 1 / 0

    with pytest.raises(ZeroDivisionError, match="In game 0") as caught:
        pk.playtest(pk.GiantsChase(), clumsy, games=4, jobs=2)
    assert caught.traceback[-1].name == "clumsy"


def test_an_interrupted_job_keeps_what_is_done_and_can_go_on():
    stops = [7]

    def square(number):
        if number in stops:
            stops.clear()
            raise KeyboardInterrupt
        return number**2

    job = Job(square, 10, list)
    job.finish(1)
    assert job.todo == [range(7, 10)]
    assert [each for _, batch in job.finish(1) for each in batch] == [n**2 for n in range(10)]


def test_an_interrupt_while_workers_run_keeps_their_finished_batches():
    def interrupt(size):
        raise KeyboardInterrupt

    job = Job(abs, 1000, list, interrupt)
    ((span, batch),) = job.finish(2)
    assert batch == list(span) and job.todo


def test_the_progress_bar_is_html_in_a_notebook_and_is_cleared(monkeypatch):
    import IPython
    from IPython.display import DisplayHandle

    shown = []
    monkeypatch.setattr(IPython, "get_ipython", lambda: type("Shell", (), {"kernel": None}))
    for method in ("display", "update"):
        monkeypatch.setattr(DisplayHandle, method, lambda self, bundle, raw: shown.append(bundle))
    pk.playtest(pk.GiantsChase(), games=2)
    assert shown == []
    monkeypatch.setattr(progress, "DELAY", 0)
    monkeypatch.setattr(progress, "INTERVAL", 0)
    pk.playtest(pk.GiantsChase(), games=20)
    assert 'max="20"></progress>' in shown[0]["text/html"]
    assert shown[-1] == {"text/plain": ""}
