"""Games to export. A page would carry the whole of a module that is in a package, as the tests are."""

import sys
from typing import NamedTuple

import puzzlekit as pk


class Walk(NamedTuple):
    player: tuple
    coins: frozenset


class Coins(pk.GridGame):
    level_legend = pk.Legend({".": "floor", "@": "player", "o": "coin"}, one="player")
    level_pack = "The Hall\n@.o.o\n\nThe Porch\n@o"

    def start(self):
        return Walk(self.level_grid.one("player"), self.level_grid["coin"])

    def moves(self, state):
        return ["E"] if state.coins else []

    def apply(self, state, move):
        square = state.player[0] + 1, 0
        return Walk(square, state.coins - {square})

    def outcome(self, state):
        return None if state.coins else "won"


class Stuck(pk.GiantsChase):
    def hint(self, state, seat, rng):
        while True:
            pass


class Wide(Coins):
    """A browser's Python has 32 bits, which is why it orders a set differently."""

    def outcome(self, state):
        return "won" if state.player[0] >= (2 if sys.maxsize > 2**32 else 3) else None
