"""Each button that starts work, pressed through the widget's messages and timed until its answer is there."""

import base64
from collections.abc import Callable
from time import monotonic, sleep
from typing import Any
from unittest import mock

import puzzlekit as pk
from puzzlekit._table import limits
from tests.table.guest import Guest
from tests.widgets import page as pages

from ._calls import Timer
from ._inputs import Coins, collection, pacing, room

_PATIENCE_SECONDS = 120


class Page(pages.Page):
    @staticmethod
    def _patch(*_: Any) -> None:
        """The tests' page keeps the picture in a way that is quadratic, and no part of puzzlekit."""


class Hands:
    """A designer at a workbench."""

    def __init__(self, time: Timer, game: pk.Game[Any]) -> None:
        self.time = time
        self.page: Any = time("open a workbench", lambda: Page(pk.play(game)))

    def press(
        self, name: str, to: str, do: str, done: Callable[[Any], Any] | None = None, /, **values: Any
    ) -> None:
        """`done` is given the panes, and says whether work in the background has ended."""

        def until_done() -> None:
            self.page.send(to, do, **values)
            deadline = monotonic() + _PATIENCE_SECONDS
            while done and not done(self.page.panes):
                if monotonic() > deadline:
                    raise TimeoutError(f"{name} has not answered.")
                sleep(0.02)
            if fault := self.page.panes["alerts"]["fault"]:
                raise RuntimeError(f"{name}: {fault}")

        self.time(name, until_done)

    def told(self, key: str) -> Any:
        """What a pane last said under this key."""
        said = (message["tell"][1] for message in reversed(self.page.heard) if "tell" in message)
        return next(each[key] for each in said if key in each)

    def play(self) -> None:
        self.time("a move", lambda: self.page.key("arrowright"))
        self.press("Why?", "board", "why", beat=1)
        self.page.send("board", "why")
        self.press("Undo", "timeline", "step", by=-1)

    def ask(self) -> None:
        self.press("Hint", "assistant", "hint", lambda panes: not panes["assistant"]["thinking"])
        self.press("Solution", "assistant", "solution", lambda panes: not panes["assistant"]["thinking"])
        self.page.send("assistant", "stop")
        self.press("Explain", "explain", "ask", lambda panes: panes["explain"]["done"], on=True)
        self.page.send("explain", "ask", on=False)
        for name, done in (("verdict", _judged), ("strips", _filled)):
            self.press(name, name, "watch", done, page="page", watching=True)
            self.page.send(name, "watch", page="page", watching=False)
        self.press("a slider", "parameters", "set", name="strength", value=2)
        oldest = self.page.panes["tried"]["rows"][-1]["key"]
        self.press("Rules tried, pin", "tried", "pin", key=oldest, pinned=True)
        self.page.send("tried", "pin", key=oldest, pinned=False)

    def keep(self) -> None:
        self.press("Save", "files", "save", name="play", replace=True)
        self.press("Load", "files", "load", name="play")
        self.press("Picture", "files", "export", format="png")
        self.press("Web page", "files", "page")

    def leave(self) -> None:
        """It comes last, since a code holds only one level of a large pack."""
        self.press("Share code", "files", "code")
        self.press("Paste a code", "files", "paste", text=self.told("code"))
        self.time("close", self.page.bench.close)

    def draw(self) -> None:
        self.press("Edit the level", "editor", "toggle")
        self.time("pick a tool", lambda: self.page.key("1"))
        self.time("a first stroke", lambda: self.page.click("1,0"))
        self.time("a stroke", lambda: self.page.click("2,0"))
        self.press("undo a stroke", "editor", "step", by=-1)
        self.page.send("editor", "step", by=-1)


def _judged(panes: Any) -> Any:
    return panes["verdict"].get("done")


def _filled(panes: Any) -> bool:
    strips = panes["strips"]["answers"].values()
    return bool(strips) and all(map(all, strips))


def _checked(panes: Any) -> Any:
    return panes["levels"]["check"]["checked"] == panes["levels"]["check"]["of"]


def packs(time: Timer, levels: int) -> None:
    hands = Hands(time, Coins(level_pack=collection(levels + 1)))
    hands.play()
    hands.ask()
    hands.keep()
    hands.press("Levels", "levels", "show")
    cards = hands.page.panes["levels"]["cards"]
    hands.press("a thumbnail", "levels", "thumbnail", name=cards[1]["picture"])
    hands.press("go to a level", "levels", "go", id=cards[2]["id"])
    hands.press("Check all", "pack", "check", _checked, checking=True)
    hands.page.send("pack", "check", checking=False)
    hands.draw()
    hands.press(
        "What if?", "advice", "effects", lambda panes: not panes["advice"]["effects"]["busy"], on=True
    )
    hands.page.send("advice", "effects", on=False)
    hands.press("Vary", "advice", "suggest", lambda panes: not panes["advice"]["busy"], what="variations")
    hands.press("Tidy", "advice", "suggest", lambda panes: not panes["advice"]["busy"], what="tidying")
    hands.page.send("editor", "toggle")
    hands.press("Arrange, move", "pack", "move", id=cards[3]["id"], index=0)
    hands.press("Arrange, undo", "pack", "step", by=-1)
    data = base64.b64encode(collection(levels + 2).encode()).decode()
    hands.press("upload a pack", "pack", "upload", name="more.txt", data=data)
    hands.press("download a pack", "pack", "download")
    hands.leave()


def boards(time: Timer, squares: int) -> None:
    hands = Hands(time, Coins(room=room(round(squares**0.5), 1, crates=0)))
    hands.play()
    hands.ask()
    hands.keep()
    hands.page.key("arrowright")
    hands.press("GIF", "files", "export", format="gif")
    hands.draw()
    hands.press("Lock squares", "advice", "locking", on=True)
    hands.leave()


def plays(time: Timer, moves: int) -> None:
    hands = Hands(time, Coins(room=room(8, moves)))
    hands.press("type the moves", "timeline", "type", text=" ".join(pacing(moves)))
    hands.play()
    hands.press("the timeline, back", "timeline", "go", index=1)
    hands.press("the timeline, on", "timeline", "go", index=moves)
    hands.press("keep a line", "lines", "keep", name="the long way", expect=None)
    hands.ask()
    hands.keep()
    hands.leave()


def evenings(time: Timer, plays: int) -> None:
    """Each earlier play won a level, and left an autosave."""
    game = Coins(level_pack=collection(plays + 1))
    for level in range(1, plays + 1):
        page = Page(pk.play(game.replace(level=level)))
        page.send("timeline", "type", text="E E E E S S S S")
        page.bench.close()
    hands = Hands(time, game)
    time("a parameter is set", lambda: game.update(strength=2))
    hands.press("Levels", "levels", "show")
    hands.press("Resume", "files", "resume", slot=hands.page.panes["files"]["earlier"][0]["slot"])
    hands.leave()


@mock.patch.object(limits, "RATE", 10_000)
def tables(time: Timer, moves: int) -> None:
    """The guest is in this process, so its time counts too."""
    game = Coins(room=room(8, moves))
    table = time("host", lambda: pk.host(game))
    guest = time("a guest joins", lambda: Guest(table.url, "Guest"))
    time("Start", lambda: guest.send("lobby", "start").sync())
    time("all the moves", lambda: [guest.type(move) for move in pacing(moves)])
    time("a move", lambda: guest.type("E"))
    time("Undo", lambda: guest.send("timeline", "step", by=-1))
    time("a watcher joins", lambda: Guest(table.url, "Watcher"))
    time("a parameter is set", lambda: table.game.update(strength=2))
    time("Table.plays", lambda: table.plays)
    time("Table.pause", table.pause)
    time("Table.close", time("host, taking it up again", lambda: pk.host(game)).close)
