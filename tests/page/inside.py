"""An exported page taken apart, and its Python half run in this process."""

import base64
import gzip
import json
import re
import sys
from html.parser import HTMLParser

from puzzlekit._page.player import Player
from puzzlekit._storage.web.luggage import RULES


class Parts(HTMLParser):
    """`tags` are all the elements that a browser would make, and `text` is what it would show."""

    def __init__(self, export):
        super().__init__()
        self.tags, self.text, self.scripts, self._open = [], "", {}, None
        self.feed(export.data.decode())
        self.data = json.loads(self.scripts["pk-data"])
        self.files, contents = {}, self.parcel("files")
        for name, size in self.data["files"]:
            self.files[name], contents = contents[:size], contents[size:]

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self._open = dict(attributes).get("id", tag) if tag in ("script", "style") else None

    def handle_endtag(self, tag):
        self._open = None

    def handle_data(self, data):
        if self._open:
            self.scripts[self._open] = data
        else:
            self.text += re.sub(r"\s+", " ", data)

    def parcel(self, name):
        return gzip.decompress(base64.b64decode(self.scripts[f"pk-parcel-{name}"]))


class Inside:
    """Stands in for the page's script. `panes` are the latest models, and `told` the one-off messages."""

    def __init__(self, parts, monkeypatch, kept=""):
        rules = type(sys)(RULES)
        monkeypatch.setitem(sys.modules, RULES, rules)
        exec(compile(parts.files[f"game/{RULES}.py"], RULES, "exec", dont_inherit=True), vars(rules))
        self.panes, self.told, self.heard = {}, {}, []
        self.stored, self._key = {}, parts.data["key"]
        self._player = Player(parts.data["setting"], kept, self._hear)
        self.session = self._player.session
        self.send("workbench", "hello")

    def _hear(self, text):
        self.heard.append(message := json.loads(text))
        self.panes |= message.get("panes", {})
        if "tell" in message and message["tell"][0] == "page":
            self.told |= message["tell"][1]
        if "tell" in message and message["tell"][0] == "store":
            self.stored |= {
                key.replace(f" {self._key}", ""): text for key, text in message["tell"][1].items()
            }

    def send(self, to, do, **values):
        self._player.receive(json.dumps({"view": "v", "to": to, "do": do, "with": values}))
