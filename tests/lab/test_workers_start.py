"""Workers start wherever the notebook lies, and under whichever backend joblib has been given."""

import os
import subprocess
import sys

import joblib
import pandas as pd
import pytest

import puzzlekit as pk
from tests.lab.toys import Climb

# As in a kernel, the working folder comes after the standard library.
KERNEL = """
import os, sys, time
sys.path.append("")
import joblib, puzzlekit as pk
from tests.lab.toys import Climb

joblib._parallel_backends.cpu_count = lambda: 2
KERNEL = os.getpid()

class Away(Climb):
    def measures(self, state):
        return {"away": int(os.getpid() != KERNEL)}

    def outcome(self, state):
        return "won" if state == 1 + (os.getpid() != KERNEL) else "lost" if state > 1 else None

print(pk.playtest(Away(), games=8, jobs=2).games["away"].min())
bench = pk.play(Away(stride=1))
while bench.verdict.status == "working":
    time.sleep(0.05)
print(bench.verdict.shortest, "PYTHONSAFEPATH" in os.environ)
"""


def test_a_file_named_like_one_of_pythons_own_does_not_stop_workers(tmp_path, pytestconfig):
    for name in ("token", "random"):
        (tmp_path / f"{name}.py").write_text("SECRET = 1\n")
    env = {name: value for name, value in os.environ.items() if name not in ("CPU_LIMIT", "PYTHONSAFEPATH")}
    ran = subprocess.run(
        [sys.executable, "-P", "-c", KERNEL],
        cwd=tmp_path,
        env=env | {"PYTHONPATH": str(pytestconfig.rootpath)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (ran.stdout.split(), "Traceback" in ran.stderr) == (["1", "2", "False"], False), ran.stderr


@pytest.mark.parametrize("backend", ["multiprocessing", "threading", "sequential"])
def test_every_backend_of_joblib_gives_the_same_table(backend, monkeypatch):
    monkeypatch.delenv("CPU_LIMIT", raising=False)
    monkeypatch.setattr(joblib._parallel_backends, "cpu_count", lambda: 2)
    with joblib.parallel_config(backend=backend):
        there = pk.playtest(Climb(), games=40, jobs=2).games
    pd.testing.assert_frame_equal(there, pk.playtest(Climb(), games=40, jobs=1).games)
