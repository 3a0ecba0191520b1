"""An exported page in a real browser with no network. npm's Pyodide stands in for the CDN's."""

import subprocess
from pathlib import Path

from playwright.sync_api import expect

from puzzlekit._storage.web import runtime

FRONTEND = Path(__file__).parents[2] / "frontend"
PATIENCE_MS = 90_000


def pyodide_folder():
    """It is installed on first use."""
    folder = FRONTEND / "node_modules" / "pyodide"
    if not folder.is_dir():
        subprocess.run(["npm", "ci", "--silent", "--prefix", FRONTEND], check=True)
    return folder


class Visit:
    """One browser profile. `asked` lists what the page has asked of any host but this machine."""

    def __init__(self, browser, cdn=lambda name: (pyodide_folder() / name).read_bytes(), **options):
        self.context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.asked, self.errors, self._cdn = [], [], cdn
        self.context.route(lambda url: url.startswith("http") and "//127.0.0.1:" not in url, self._answer)
        self.page = self.frame = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _answer(self, route):
        self.asked.append(url := route.request.url)
        if content := url.startswith(runtime.SOURCES) and self._cdn(url.rpartition("/")[2]):
            kind = "application/wasm" if url.endswith("wasm") else "text/javascript"
            route.fulfill(body=content, content_type=kind, headers={"Access-Control-Allow-Origin": "*"})
        else:
            route.abort()

    def loaded(self):
        """The state in which loading ends: "ready" or "failed"."""
        cover = self.frame.locator(".pk-cover[data-state]:not([data-state=loading])")
        return cover.get_attribute("data-state")

    def enter(self, button="Play"):
        assert self.loaded() == "ready", self.frame.locator(".pk-cover").inner_text()
        self.press(button)

    def press(self, name):
        self.frame.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def type(self, moves):
        box = self.frame.get_by_label("Type moves")
        box.evaluate("box => box.closest('details').open = true")
        box.fill(moves)
        box.press("Enter")
        self.settle()

    def settle(self):
        expect(self.frame.locator("[data-busy]")).to_have_count(0, timeout=PATIENCE_MS)

    def shows(self, words):
        expect(self.frame.get_by_text(words).locator("visible=true").first).to_be_visible(timeout=PATIENCE_MS)
