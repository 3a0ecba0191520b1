"""A page without a browser: it speaks the workbench's messages and keeps the picture that they add up to."""

import itertools
import json
import time

_views = itertools.count(1)


class Page:
    def __init__(self, bench, seat=None):
        self.bench, self.seat, self.view = bench, seat, f"view{next(_views)}"
        self.heard, self.panes, self.scene, self.lists = [], {}, {}, {}
        earlier = bench._link._send
        bench._link._send = lambda message: (earlier(message), self._hear(message))
        self.send("workbench", "hello")

    def send(self, to, do, **values):
        self.bench._link.receive({"view": self.view, "seat": self.seat, "to": to, "do": do, "with": values})

    def click(self, spot, **values):
        self.send("board", "click", **{"revision": self.scene["revision"], "spot": spot, **values})

    def key(self, name):
        self.send("board", "key", revision=self.scene["revision"], names=[name])

    def until(self, look):
        deadline = time.monotonic() + 60
        while not (seen := look()):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return seen

    @property
    def notice(self):
        return self.panes["alerts"]["notice"]

    def _hear(self, message):
        message = json.loads(json.dumps(message, allow_nan=False))
        self.heard.append(message)
        self.panes.update(message.get("panes", {}))
        self.seat = self.panes["views"].get(self.view, self.seat) if self.panes else self.seat
        if frame := message.get("boards", {}).get(str(self.seat)):
            self.frame = frame
            if frame.get("full"):
                self.lists = {"ground": [], "pieces": [], "spots": []}
            self.scene.update(frame["set"])
            for name in self.lists.keys() & frame.keys():
                self._patch(self.lists[name], *frame[name])

    @staticmethod
    def _patch(rows, put, dropped):
        rows[:] = [row for row in rows if row[0] not in dropped]
        for id, after, row in put:
            rows[:] = [each for each in rows if each[0] != id]
            rows.insert(0 if after is None else [each[0] for each in rows].index(after) + 1, (id, row))
