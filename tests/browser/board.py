"""A workbench in a page, as a player meets it."""

import re

from playwright.sync_api import expect

BENCH = ".pk-workbench"
#: The SVG that takes a board's input. Its own coordinates are the scene's.
SURFACE = "svg.pk-front"
FAULT = ".pk-fault"

#: JupyterLab goes on scrolling for a moment after a cell has run, so this waits until the point holds still.
_TO_PAGE = """async (svg, [x, y]) => {
    const at = () => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
    const seen = () => svg.closest('.pk-frame').contains(document.elementFromPoint(at().x, at().y));
    if (!seen()) svg.scrollIntoView({ block: "center" });
    for (let before = {}, tries = 0; tries < 100 && (before.x !== at().x || before.y !== at().y); tries++) {
        before = at();
        await new Promise(done => (requestAnimationFrame(done), setTimeout(done, 100)));
    }
    return [at().x, at().y];
}"""
_AT_REST = """root => !("busy" in root.dataset) && root.getAnimations({ subtree: true })
    .every(each => each.playState !== "running" || each.effect.getComputedTiming().endTime === Infinity)"""
_FINISH = """root => root.getAnimations({ subtree: true })
    .forEach(each => each.effect.getComputedTiming().endTime === Infinity || each.finish())"""


class Board:
    """`root` locates the whole workbench, and `stage` the board itself. Positions are the scene's."""

    def __init__(self, notebook, root):
        self.notebook, self.page, self.root = notebook, notebook.page, root
        self.stage, self.surface = root.locator(".pk-stage"), root.locator(SURFACE)
        try:
            root.locator(".pk-stage[data-revision]").wait_for(state="attached")
            self.surface.evaluate("svg => svg.scrollIntoView({ block: 'center' })")
            if self.stage.get_attribute("data-painter") == "canvas":
                self.stage.locator('canvas:not([width="1"])').last.wait_for(state="attached")
        except Exception as error:
            error.add_note("\n".join(notebook.troubles()))
            raise

    def point(self, x, y):
        """Where a point of the scene is in the window, scrolled into view if need be."""
        return tuple(self.surface.evaluate(_TO_PAGE, [x, y]))

    def hover(self, x, y):
        self.page.mouse.move(*self.point(x, y))

    def answered(self):
        """Wait until the answer to all input is on the screen. A click on an older picture may be refused."""
        expect(self.root).not_to_have_attribute("data-busy", "")

    def click(self, x, y, button="left", holding=None, wait=True):
        """`button` may be "right" or "middle", and `holding` a key such as "Control".

        With `wait=False` the click does not wait for the answer to earlier input.
        """
        if wait:
            self.answered()
        if holding:
            self.page.keyboard.down(holding)
        self.page.mouse.click(*self.point(x, y), button=button)
        if holding:
            self.page.keyboard.up(holding)

    def drag(self, *points):
        self.answered()
        first, *rest = [self.point(x, y) for x, y in points]
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point, steps=4)
        self.page.mouse.up()

    def tap(self, x, y, seconds=0):
        """Touch a point, and hold it that long."""
        self.touch([(x, y)], seconds=seconds)

    def touch(self, *steps, seconds=0):
        """Each step lists the fingers: a swipe is `touch([a], [b])`, a pinch `touch([a, b], [c, d])`."""
        self.notebook.emulate(touch=True)
        self.answered()
        steps = [[self.point(x, y) for x, y in fingers] for fingers in steps]
        for index, fingers in enumerate(steps):
            self._fingers("touchMove" if index else "touchStart", fingers)
        if seconds:
            self.page.wait_for_timeout(seconds * 1000)
        self._fingers("touchEnd", [])

    def _fingers(self, kind, fingers):
        points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
        self.notebook.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def focus(self):
        self.stage.focus()

    def press(self, *keys):
        """Focus the board and press keys, by Playwright's names: "w", "ArrowUp", "Numpad8", "Shift+W"."""
        self.focus()
        for key in keys:
            self.page.keyboard.press(key)

    def button(self, name):
        """The locator of a button, by the name that a screen reader gives it."""
        return self.root.get_by_role("button", name=name)

    def tab(self, name):
        """Bring a tab to the front, or unfold the verdict or a part of a tab, and return its locator."""
        titled = self.root.locator("details > summary", has_text=re.compile(rf"^{name}\b"))
        titled.first.wait_for(state="attached")
        # A fold's tab must be opened before the fold.
        for pane in titled.first.locator("xpath=ancestor::details").all():
            if pane.get_attribute("open") is None:
                pane.locator("summary").first.click()
        return titled.first.locator("..")

    def shows(self, text):
        """Wait until the workbench holds this text."""
        expect(self.root).to_contain_text(text)

    def rest(self):
        """Wait until the kernel has answered all input so far, and nothing moves."""
        self.notebook.value("None")
        self.notebook.wait(lambda: self.root.evaluate(_AT_REST), what="The board's being at rest")
        self.page.evaluate("harness.frames()")

    def finish_animations(self):
        """Like `rest`, but jump to the end of whatever moves."""
        self.notebook.value("None")
        self.skip_animations()
        self.rest()

    def skip_animations(self):
        """It needs no kernel, so it works on an exported page too."""
        self.root.evaluate(_FINISH)

    def screenshot(self, path=None):
        """The whole workbench at rest, as PNG."""
        self.rest()
        return self.notebook.screenshot(path, of=self.root)
