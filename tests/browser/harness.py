"""Real JupyterLab in a real browser, for tests, benchmarks and scripts.

In a test, ask for `notebook`. It is one page and one kernel, emptied between tests:

    def test_a_click_moves(notebook):
        board = notebook.play("pk.GiantsChase(), seed=1, board='canvas'")   # runs `bench = pk.play(...)`
        board.click(3, 4)                                                   # scene coordinates
        board.press("ArrowUp")
        notebook.until("len(bench.history)", 2)
        assert notebook.value("bench.history[-1]") == "N"

In a script, run from the repository's root:

    with Lab() as lab:
        notebook = lab.open("import puzzlekit as pk", "pk.play(pk.Nibbler())")
        notebook.emulate(dark=True, width=420)
        notebook.board().screenshot("narrow.png")

An error in a cell raises at once. An error beside a board, in the page or in JupyterLab's log fails the test
at its end, unless it came inside `with notebook.expecting("words of the error"):`.
"""

import ast
import base64
import itertools
import re
import tempfile
import textwrap
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.browser.board import BENCH, FAULT, Board
from tests.browser.server import PATIENCE, chromium, jupyter

_TRUTHY = object()
#: anywidget reports this whenever a page is slow. A board must work all the same, and a test sees if it does.
_SLOW_PAGE = "[anywidget] Failed to initialize model."
_LOOKS = {"dark": False, "width": 1280, "height": 1000, "scale": 1, "touch": False, "reduced_motion": False}
_FORGET = """
import sys
if "puzzlekit._widgets.workbench" in sys.modules:
    from puzzlekit import Workbench
    from puzzlekit._widgets.kernel import OPEN_WIDGETS
    for widget in list(OPEN_WIDGETS.values()):
        if isinstance(widget, Workbench):
            widget.close()
if "ipywidgets" in sys.modules:
    sys.modules["ipywidgets"].Widget.close_all()
get_ipython().run_line_magic("reset", "-sf")
"""


class KernelError(AssertionError):
    """Python raised in the kernel."""

    def __init__(self, reply):
        super().__init__(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(reply.get("traceback") or [str(reply)])))


class Lab(ExitStack):
    """A server and a browser. `notebooks` is the kernels' working folder, and `home` is PUZZLEKIT_HOME."""

    def __enter__(self):
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
            self.notebooks, self.home = folder / "notebooks", folder / "home"
            self.url, self.token = stack.enter_context(jupyter(folder))
            self.browser = chromium(stack.enter_context(sync_playwright()))
            stack.callback(self.browser.close)
            self.push(stack.pop_all())
        expect.set_options(timeout=PATIENCE * 1000 / 3)
        self.pages, self._excused, self.left_over = [], [], []
        self.numbers = itertools.count(1)
        self.context = self.browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        self.context.set_default_timeout(PATIENCE * 1000 / 3)
        self.context.add_init_script(path=Path(__file__).with_suffix(".js"))
        return self

    def open(self, *cells, run=True, **looks):
        """A new notebook of these cells, in a new page with a new kernel. `looks` are as for `emulate`."""
        name = f"notebook{next(self.numbers)}.ipynb"
        content = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(_source(cell)) for cell in cells or [""]],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        )
        nbformat.write(content, self.notebooks / name)
        notebook = self.open_file(name, **looks)
        for index in range(len(cells) * run):
            notebook.run(index)
        return notebook

    def open_file(self, name, kernel=True, **looks):
        """A new page on a file in `notebooks`. Nothing is run."""
        return Notebook(self, name, kernel, looks)

    def excuse(self, words):
        """Let errors with these words pass, until the next `check`."""
        self._excused.append(words)

    def check(self):
        """Raise if any page has shown an error that was not expected."""
        seen = self.left_over + [trouble for page in self.pages for trouble in page.troubles()]
        excused = [_SLOW_PAGE, *self._excused]
        unexpected = [trouble for trouble in seen if not any(words in trouble for words in excused)]
        self.left_over, self._excused = [], []
        if unexpected:
            raise AssertionError("\n\n".join(dict.fromkeys(unexpected)))


class Notebook:
    """One page on one notebook. `page` is Playwright's, for whatever is not here."""

    def __init__(self, lab, name, kernel, looks):
        self.lab, self.name, self.path = lab, name, lab.notebooks / name
        self.page = lab.context.new_page()
        self.devtools = lab.context.new_cdp_session(self.page)
        self._kernel, self._errors, self._listeners = kernel, [], []
        self._owns_kernel = kernel and all(other.name != name for other in lab.pages)
        self._looks = dict.fromkeys(_LOOKS)
        lab.pages.append(self)
        self.page.on("pageerror", lambda error: self._errors.append(f"In the page: {error.stack or error}"))
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._received))
        # JupyterLab sends a second page on the same workspace elsewhere.
        address = f"{lab.url}lab/workspaces/page{next(lab.numbers)}{f'/tree/{name}' * kernel}"
        self.page.goto(f"{address}?token={lab.token}", wait_until="commit")
        if not kernel:
            self.page.locator(".jp-Launcher").wait_for(timeout=PATIENCE * 1000)
            self.command(
                "docmanager:open", path=name, factory="Notebook", kernelPreference={"shouldStart": False}
            )
        self._arrive(_LOOKS | looks)

    def _arrive(self, looks):
        self.page.wait_for_function(
            "kernel => harness.ready(kernel)", arg=self._kernel, timeout=PATIENCE * 1000, polling=100
        )
        self.page.evaluate("faults => harness.settle(faults)", FAULT)
        self._looks["dark"] = None
        self.emulate(**looks)

    # Cells and the kernel

    def run(self, cell, wait=True):
        """Add a cell of this source and run it, or run again the cell of this index. Returns its outputs."""
        if isinstance(cell, str):
            cell = self.page.evaluate("source => harness.add(source)", _source(cell))
        outputs = self._awaited("harness.run", cell, wait)
        for output in outputs:
            if output["output_type"] == "error":
                raise KernelError(output)
        return outputs

    def play(self, arguments, name="bench"):
        """Run `bench = pk.play(arguments)` in a new cell, and return its board once that is drawn."""
        self.run(f"import puzzlekit as pk\n{name} = pk.play({arguments})\n{name}")
        return Board(self, self.cell(-1).locator(BENCH))

    def value(self, code):
        """Run code in the kernel, in no cell. Returns its last expression: a literal, or else its repr."""
        body = ast.parse(_source(code)).body
        last = ast.unparse(body.pop()) if isinstance(body[-1], ast.Expr) else "None"
        reply = self._awaited("harness.execute", "\n".join(map(ast.unparse, body)), f"repr(({last}))")
        result = reply.get("user_expressions", {}).get("value", reply)
        if result["status"] != "ok":
            raise KernelError(result)
        text = ast.literal_eval(result["data"]["text/plain"])
        try:
            return ast.literal_eval(text)
        except (ValueError, SyntaxError):
            return text

    def until(self, code, equals=_TRUTHY):
        """Wait until `value(code)` is true, or equals what is given."""
        return self.wait(lambda: self.value(code), equals, code)

    def wait(self, look, equals=_TRUTHY, what="The condition"):
        """Wait until `look()` is true, or equals what is given."""
        deadline, pause = time.monotonic() + PATIENCE / 3, 10
        while True:
            seen = look()
            if seen if equals is _TRUTHY else seen == equals:
                return seen
            if time.monotonic() > deadline:
                wanted = "true" if equals is _TRUTHY else repr(equals)
                raise AssertionError("\n".join([f"{what} is {seen!r}, not {wanted}.", *self.troubles()]))
            self.page.wait_for_timeout(pause)
            pause = min(2 * pause, 250)

    def _awaited(self, function, *arguments):
        late = f"new Promise((_, fail) => setTimeout(fail, {PATIENCE * 2000}, 'The kernel did not answer.'))"
        return self.page.evaluate(f"given => Promise.race([{function}(...given), {late}])", list(arguments))

    # The page

    @property
    def cells(self):
        return self.page.locator(".jp-Notebook .jp-Cell")

    def cell(self, index):
        """A cell's locator. A negative index counts from the cells that there are now."""
        count = self.page.evaluate("harness.panel.content.widgets.length")
        return self.page.locator(f'.jp-Notebook .jp-Cell[data-windowed-list-index="{index % count}"]')

    def board(self, index=-1):
        """One of the page's workbenches, by default the last, once it is drawn."""
        return Board(self, self.page.locator(BENCH).nth(index))

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands, such as "docmanager:save"."""
        self.page.evaluate(
            "async ([n, a]) => void await jupyterapp.commands.execute(n, a)", [name, arguments]
        )

    def emulate(self, **looks):
        """Change any of dark, width, height, scale (the pixel ratio), touch and reduced_motion."""
        changed = {name for name, value in looks.items() if self._looks[name] != value}
        now = self._looks = self._looks | looks
        if changed & {"width", "height", "scale"}:
            size = {"width": now["width"], "height": now["height"]}
            self.page.set_viewport_size(size)
            metrics = {**size, "deviceScaleFactor": now["scale"], "mobile": False}
            self.devtools.send("Emulation.setDeviceMetricsOverride", metrics)
        if "touch" in changed:
            self.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": now["touch"]})
        if "reduced_motion" in changed:
            self.page.emulate_media(reduced_motion="reduce" if now["reduced_motion"] else "no-preference")
        if "dark" in changed:
            theme = "JupyterLab Dark" if now["dark"] else "JupyterLab Light"
            self.page.wait_for_function("document.body.dataset.jpThemeName")
            if self.page.evaluate("document.body.dataset.jpThemeName") != theme:
                self.command("apputils:change-theme", theme=theme)
                self.page.wait_for_function("name => document.body.dataset.jpThemeName === name", arg=theme)
                self.page.wait_for_function("kernel => harness.ready(kernel)", arg=False)
        if changed:
            self.page.evaluate("harness.frames()")

    def save(self):
        """Save as a user would, and return the file's content."""
        self._awaited("harness.save")
        return nbformat.read(self.path, as_version=4)

    def reload(self):
        """Save, and load the page again. The kernel lives on."""
        self.save()
        self._errors = self.troubles()
        self.page.reload(wait_until="commit")
        self._arrive(dict(self._looks))

    def second_page(self, **looks):
        """Save, and open the same notebook and kernel in another page."""
        self.save()
        return self.lab.open_file(self.name, **looks)

    def second_view(self, cell=-1):
        """Open "Create New View for Cell Output" on a cell, and return the locator of that view."""
        self.page.evaluate("index => void harness.select(index)", cell)
        self.command("notebook:create-output-view")
        return self.page.locator(".jp-LinkedOutputView").last

    def screenshot(self, path=None, of=None):
        """The window, or the locator `of`, as PNG. Playwright's own screenshots undo `emulate(scale=2)`."""
        options = {}
        if of:
            of.scroll_into_view_if_needed()
            options["clip"] = of.bounding_box() | {"scale": 1}
        self.page.evaluate("harness.frames()")
        picture = base64.b64decode(self.devtools.send("Page.captureScreenshot", options)["data"])
        if path:
            Path(path).write_bytes(picture)
        return picture

    @contextmanager
    def frames(self):
        """Yield a list that gathers, as bytes, every websocket frame that the page gets meanwhile."""
        self._listeners.append(frames := [])
        try:
            yield frames
            self.value("None")
        finally:
            self._listeners.pop()

    def _received(self, frame):
        for frames in self._listeners:
            frames.append(frame.encode() if isinstance(frame, str) else frame)

    # Errors and tidying up

    def troubles(self):
        """Take the errors seen since the last call: in the page, in the log, or beside a board."""
        found = self.page.evaluate("harness.takeTroubles()")
        found, self._errors = self._errors + found, []
        return found

    @contextmanager
    def expecting(self, words):
        """An error with these words must appear in the block. It is then excused until the test ends."""
        yield
        seen = []
        self.wait(lambda: seen.extend(self.troubles()) or any(words in each for each in seen), what=words)
        self._errors += seen
        self.lab.excuse(words)

    def reset(self):
        """Leave one empty cell, no widget, no variable, and the usual looks."""
        self.page.keyboard.press("Escape")
        self.page.evaluate("harness.clear()")
        self.page.evaluate("localStorage.removeItem('puzzlekit verdict open')")
        self.value(_FORGET)
        # Or the next board would offer this test's play, over its squares.
        self.page.evaluate("localStorage.clear()")
        self.emulate(**_LOOKS)
        self.troubles()

    def close(self):
        """Close the page, and its kernel unless that is another page's. Its errors still count."""
        self.lab.left_over += self.troubles()
        if self._owns_kernel:
            self._awaited("harness.panel.sessionContext.shutdown")
        self.page.close()
        self.lab.pages.remove(self)


def _source(cell):
    return textwrap.dedent(cell).strip()
