"""The ways in, each started as a user would: `puzzlekit lab`, the Voilà arcade and Jupyter Notebook 7."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.server import PATIENCE, _stop

ESCAPE = "ewdqeeee"
KERNEL_IS_IDLE = """() => {
    fetch("/api/kernels").then(reply => reply.json()).then(kernels => { window.kernel = kernels[0]; });
    return window.kernel?.connections > 0 && window.kernel.execution_state === "idle";
}"""
#: JupyterLab 4.4 shows a cell only once it is nearly in view.
SCROLLED_TO_THE_MANUAL = """() => {
    document.querySelector(".jp-WindowedPanel-outer").scrollBy(0, 400);
    return [...document.links].some(link => link.textContent === "The manual" && link.checkVisibility());
}"""


@contextmanager
def served(folder, *command, quietly="--no-browser"):
    """Run a server on a free port of the loopback address, and yield its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR", "PUZZLEKIT_HOME")
    environment = os.environ | {name: str(folder / name) for name in homes} | {"JUPYTER_TOKEN": "for-tests"}
    log = folder / "server.log"
    with log.open("w") as output:
        arguments = [*command, f"--port={port}", quietly]
        server = psutil.Popen(arguments, cwd=folder, env=environment, stdout=output, stderr=subprocess.STDOUT)
    try:
        deadline = time.monotonic() + PATIENCE
        while not listening(port):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        _stop(server)


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def page(lab):
    with closing(lab.browser.new_context(viewport={"width": 1280, "height": 800})) as context:
        context.set_default_timeout(PATIENCE * 1000)
        yield context.new_page()


def run_all(page):
    # Until the kernel has introduced itself, Run All runs nothing.
    page.locator(".jp-Toolbar-kernelName", has_text="Python 3").wait_for()
    page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(state="attached")
    page.wait_for_function(KERNEL_IS_IDLE, polling=200)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu-item[data-command$=':run-all']").click()
    expect(page.locator(".pk-live")).to_have_count(2, timeout=PATIENCE * 1000)
    bench = page.locator(".pk-workbench").first
    stage = bench.locator(".pk-stage[data-revision]")
    expect(stage).to_be_focused()
    # JupyterLab's own scrolling goes on for a moment.
    page.wait_for_timeout(2000)
    expect(stage).to_be_in_viewport(ratio=0.99)
    return bench


def escape_the_giants(bench):
    bench.page.keyboard.type(ESCAPE)
    expect(bench.locator(".pk-outcome")).to_contain_text("You won")
    expect(bench.page.locator(".pk-fault:visible")).to_have_count(0)


def test_puzzlekit_lab_opens_on_the_games_and_run_all_gives_a_board_the_keys(page, tmp_path):
    for name in ("JUPYTER_CONFIG_DIR", "elsewhere"):
        (tmp_path / name).mkdir()
    configured = {"ServerApp": dict.fromkeys(["root_dir", "preferred_dir"], str(tmp_path / "elsewhere"))}
    configured["FileContentsManager"] = configured["ServerApp"]
    (tmp_path / "JUPYTER_CONFIG_DIR" / "jupyter_server_config.json").write_text(json.dumps(configured))
    with served(tmp_path, sys.executable, "-m", "puzzlekit", "lab", "my games", "--ip=127.0.0.1") as address:
        page.goto(f"{address}/?token=for-tests")
        page.get_by_role("heading", name="Run All Cells").wait_for()
        expect(page.get_by_role("heading", name="Run All Cells")).to_be_in_viewport()
        page.wait_for_function(
            "[...document.querySelectorAll('.jp-MarkdownCell img')]"
            ".filter(image => image.naturalWidth).length === 4"
        )
        escape_the_giants(run_all(page))
        expect(page.locator(".Toastify__toast")).to_have_count(0)
        page.wait_for_function(SCROLLED_TO_THE_MANUAL, polling=200)
        page.get_by_role("link", name="The manual").click()
        page.locator(".jp-MarkdownViewer h1", has_text="manual").wait_for()
    assert (tmp_path / "my games" / "start.ipynb").exists()


@pytest.mark.release
def test_the_top_board_gets_the_keys_on_a_slow_page_that_hides_cells_out_of_view(page, tmp_path):
    settings = tmp_path / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text(json.dumps({"windowingMode": "full"}))
    with served(tmp_path, sys.executable, "-m", "puzzlekit", "lab", "my games", "--ip=127.0.0.1") as address:
        page.goto(f"{address}/?token=for-tests")
        page.get_by_role("heading", name="Run All Cells").wait_for()
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        escape_the_giants(run_all(page))


@pytest.mark.release
def test_notebook_7_plays(page, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "notebooks" / "start.ipynb", tmp_path)
    with served(tmp_path, sys.executable, "-m", "notebook", "--allow-root", "--ip=127.0.0.1") as address:
        page.goto(f"{address}/notebooks/start.ipynb?token=for-tests")
        escape_the_giants(run_all(page))


@pytest.mark.release
def test_the_arcade_serves_every_game_with_no_code(page, tmp_path):
    with served(tmp_path, sys.executable, "-m", "puzzlekit", "arcade", "--Voila.ip=127.0.0.1") as address:
        page.goto(address)
        page.locator(".pk-stage[data-revision]").click(position={"x": 5, "y": 5})
        escape_the_giants(page.locator(".pk-workbench"))
        for name, keys in [
            ("Knightfish", ["ArrowRight", "Enter"]),
            ("Nibbler", []),
            ("Nibbler crew", []),
            ("Ink Bombs", ["ArrowUp"]),
        ]:
            page.get_by_role("button", name=name, exact=True).click()
            expect(page.locator(".pk-title")).to_have_text(name, ignore_case=True)
            stage = page.locator(".pk-stage[data-revision]")
            stage.focus()
            if not keys:
                page.locator(".pk-card.pk-play").evaluate("card => card.open = true")
                page.get_by_role("textbox", name="Type moves").fill("cracker a1")
                keys = ["Enter"]
            for key in keys:
                page.keyboard.press(key)
            expect(page.locator(".pk-count")).not_to_have_text("0 / 0")
        expect(page.locator(".pk-canvases canvas")).to_have_count(2)
        expect(page.locator(".pk-side")).to_be_hidden()
        assert "import" not in page.inner_text("body")
