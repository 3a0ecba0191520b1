"""A page with its level map open, and a small game with a pack."""

from typing import NamedTuple

from traitlets import Bool

import puzzlekit as pk
from tests.widgets.page import Page

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
PACK = """
Hall
@.o
...

Pillar
@#o
...
using: S

Well
@..
#.o
without: N
"""


class Walk(NamedTuple):
    player: tuple
    coins: frozenset


class Coins(pk.GridGame):
    level_legend = pk.Legend(
        {".": "floor", "#": "wall", "@": "player", "o": "coin"}, one="player", some="coin"
    )
    level_pack = PACK
    presets = {"ghost": {"ghost": True}, "second": {"level": 2}}
    ghost = Bool(False, help="Walk through walls.")
    south = Bool(True, help="Steps south are allowed.")

    def start(self):
        return Walk(self.level_grid.one("player"), self.level_grid["coin"])

    def moves(self, state):
        room = self.level_grid.squares if self.ghost else self.level_grid.without("wall")
        return [move for move in STEPS if ahead(state, move) in room and (self.south or move != "S")]

    def apply(self, state, move):
        return Walk(ahead(state, move), state.coins - {ahead(state, move)})

    def outcome(self, state):
        return None if state.coins else "won"


def ahead(state, move):
    return state.player[0] + STEPS[move][0], state.player[1] + STEPS[move][1]


class MapPage(Page):
    def __init__(self, bench):
        super().__init__(bench)
        self.send("levels", "show")

    @property
    def cards(self):
        return self.panes["levels"]["cards"]

    @property
    def titles(self):
        return [card["title"] for card in self.cards]

    @property
    def packs(self):
        return [pack["title"] for pack in self.panes["levels"]["packs"]]

    def rooms(self):
        own = self.panes["levels"]["own"]
        self.send("levels", "show", own=True)
        cards = self.cards
        self.send("levels", "show", own=own)
        return cards

    def pick(self, index):
        self.send("levels", "go", id=self.cards[index]["id"])

    def open_pack(self, title):
        self.send("levels", "pack", id=self.panes["levels"]["packs"][self.packs.index(title)]["id"])

    def arrange(self, verb, at, **values):
        self.send("pack", verb, id=self.cards[at]["id"], **values)

    def told(self, pane):
        return [message["tell"][1] for message in self.heard if message.get("tell", [None])[0] == pane]

    def draw(self, *spots):
        """One stroke, with the editor's first tool."""
        if not self.panes["editor"]["editing"]:
            self.send("editor", "toggle")
        self.send("editor", "stroke", down=True)
        for spot in spots:
            self.click(spot)
        self.send("editor", "stroke", down=False)

    def checked(self):
        self.until(lambda: (check := self.panes["levels"]["check"])["checked"] == check["of"])
        return [card["verdict"][1] for card in self.cards]
