import logging
import os
import tempfile
from importlib.metadata import version

import pytest
from hypothesis import settings

import puzzlekit as pk
from puzzlekit._lab.measuring.table import TABLE

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_configure(config):
    """Notebooks and docstrings get no fixtures, and must not write to the user's own folder either."""
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    config.add_cleanup(folder.cleanup)
    os.environ["PUZZLEKIT_HOME"] = folder.name
    if version("ipykernel").startswith("6.17."):
        _start_an_idle_kernel()


def _start_an_idle_kernel():
    """With Colab's ipykernel, a widget neither hears nor sends unless its process has a kernel."""
    from ipykernel.comm import CommManager
    from ipykernel.kernelbase import Kernel
    from jupyter_client.session import Session

    kernel = Kernel.instance(session=Session())
    kernel.shell, kernel.comm_manager = None, CommManager(kernel=kernel)
    kernel.session.send = lambda *_, **__: None


@pytest.fixture
def play():
    """`pk.play`, with each workbench closed at the end of the test."""
    opened = []
    yield lambda *args, **options: opened.append(pk.play(*args, **options)) or opened[-1]
    for bench in opened:
        bench.close()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """Autosaves and best scores go to a folder of the test's own."""
    monkeypatch.setenv("PUZZLEKIT_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def own_measurements():
    """No test is handed what an earlier one worked out."""
    TABLE.clear()


@pytest.fixture(autouse=True)
def faults():
    """The errors shown beside any board. A test that expects one pops it; any that is left fails the test."""
    shown = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: shown.append(record.getMessage())
    logger = logging.getLogger("puzzlekit")
    logger.addHandler(handler)
    yield shown
    logger.removeHandler(handler)
    assert shown == []
