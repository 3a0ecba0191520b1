"""The JupyterLite site. npm's Pyodide, with pure Python wheels beside it, stands in for the distribution."""

import hashlib
import json
import runpy
import shutil
import subprocess
import sys
import threading
import tomllib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from tests.hosts.games import SITTINGS, Notebook
from tests.page.hosting import pyodide_folder

ROOT = Path(__file__).parents[2]
SCRIPT = ROOT / "lite" / "build.py"
BUILD = runpy.run_path(str(SCRIPT))
PLAY = """
import sys
sys.modules.update(dict.fromkeys({missing}))
import puzzlekit as pk
for game in [{games}]:
    pk.play(game).close()
"""


def with_install_cell(name):
    return BUILD["with_install_cell"](ROOT / "notebooks" / f"{name}.ipynb")


def lock():
    return json.loads((pyodide_folder() / "pyodide-lock.json").read_text("utf-8"))


def with_dependencies(names, packages):
    names = set(map(canonicalize_name, names))
    return names.union(*(with_dependencies(packages[name]["depends"], packages) for name in names))


def test_every_dependency_is_carried_or_is_in_pyodides_distribution():
    packages = lock()["packages"]
    assert set(BUILD["FETCHED"]) <= packages.keys()
    there = with_dependencies([*BUILD["FETCHED"], "ipython"], packages)
    there |= set(map(canonicalize_name, BUILD["CARRIED"]))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = map(Requirement, project["dependencies"])
    needed = [
        need for need in needs if not need.marker or need.marker.evaluate({"sys_platform": "emscripten"})
    ]
    assert {canonicalize_name(need.name) for need in needed} <= there


def test_every_game_opens_without_the_libraries_that_the_site_fetches():
    fetched = set(BUILD["FETCHED"])
    missing = [module for module, names in packages_distributions().items() if fetched.intersection(names)]
    assert len(missing) >= len(fetched)
    program = PLAY.format(missing=missing, games=", ".join(each.source for each in SITTINGS.values()))
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("kind", [None, "bztar", "gztar", "zip"])
def test_pyodide_comes_from_a_folder_or_any_archive(tmp_path, kind):
    source = tmp_path / "given" / "pyodide"
    source.mkdir(parents=True)
    for name in ("pyodide.mjs", "micropip-1-py3-none-any.whl"):
        (source / name).write_text(name)
    if kind:
        source = Path(shutil.make_archive(tmp_path / "archive", kind, source.parent))
    BUILD["unpack_pyodide"](source, tmp_path / "site")
    assert (tmp_path / "site" / "pyodide.mjs").read_text() == "pyodide.mjs"


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ("missing", "no file or folder"),
        ("broken.tar.bz2", "not a whole"),
        ("bare/pyodide.mjs", "not a whole"),
        ("empty", "no pyodide.mjs"),
        ("bare", "bare runtime"),
        ("http://127.0.0.1/pyodide.zip", "must be that of a .tar.bz2"),
    ],
)
def test_a_wrong_pyodide_is_named_before_anything_is_built(tmp_path, monkeypatch, capsys, given, words):
    for name in ("empty", "bare"):
        (tmp_path / name).mkdir()
    for name in ("broken.tar.bz2", "bare/pyodide.mjs"):
        (tmp_path / name).write_text("words")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["build.py", "site", f"--pyodide={given}"])
    with pytest.raises(SystemExit):
        BUILD["main"]()
    assert words in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def stand_in(folder):
    """Pyodide with what a kernel needs to start, at the distribution's versions, and nothing compiled."""
    shutil.copytree(pyodide_folder(), folder)
    locked = lock()
    known = locked["packages"]
    locked["packages"] = kept = {
        name: known[name] for name in with_dependencies(["micropip", "ipython", "jedi"], known)
    }
    pins = [f"{name}=={package['version']}" for name, package in kept.items()]
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    subprocess.run(
        [*download, "--platform=any", "--python-version=3.14", "--dest", folder, *pins], check=True
    )
    for wheel in folder.glob("*.whl"):
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        kept[parse_wheel_filename(wheel.name)[0]].update(file_name=wheel.name, sha256=digest)
    (folder / "pyodide-lock.json").write_text(json.dumps(locked))
    return folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lite")
    site = folder / "site"
    subprocess.run([sys.executable, SCRIPT, site, f"--pyodide={stand_in(folder / 'pyodide')}"], check=True)
    settings = json.loads((site / "jupyter-lite.json").read_text("utf-8"))
    config = settings["jupyter-config-data"]
    config["exposeAppInBrowser"] = True
    config["litePluginSettings"]["@jupyterlite/pyodide-kernel-extension:kernel"]["disablePyPIFallback"] = True
    (site / "jupyter-lite.json").write_text(json.dumps(settings))
    return site


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def address(site):
    """A port for each test, so that the browser restores no other test's notebook."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/lab/index.html"
        server.shutdown()


@pytest.mark.release
@pytest.mark.parametrize("name", SITTINGS)
def test_jupyterlite(firefox, address, name):
    """The game's own notebook runs as far as its first board, though NumPy and the rest cannot be had."""
    notebook = Notebook(firefox, f"{address}?path={name}.ipynb")
    assert "Games will play" in notebook.run(1)
    cells = with_install_cell(name).cells
    notebook.run(next(index for index, cell in enumerate(cells[2:], 2) if cell.cell_type == "code"))
    firefox.find(".pk-live .pk-stage[data-revision]")
    firefox.run("harness.clear()")
    notebook.play(SITTINGS[name])


@pytest.mark.release
def test_jupyterlites_start_notebook_runs_whole_and_fetches_nothing(firefox, address):
    notebook = Notebook(firefox, f"{address}?path=start.ipynb")
    for index, cell in enumerate(with_install_cell("start").cells):
        if cell.cell_type == "code":
            assert notebook.run(index) == ""
    firefox.until(lambda: len(firefox.all(".pk-live .pk-stage[data-revision]")) == 2, "both boards")
