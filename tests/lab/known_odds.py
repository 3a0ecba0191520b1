"""Small games whose statistics are known exactly, written as a designer would write them in a cell."""

import itertools
from typing import NamedTuple

from traitlets import Bool, Int

import puzzlekit as pk


class Tosses(NamedTuple):
    seed: int
    tossed: int = 0
    heads: int = 0


class Coins(pk.Game):
    """Toss `coins` coins, and win if the last is heads."""

    chance = Int(50, min=0, max=100, help="The chance of heads, in percent.")
    coins = Int(4, min=1, max=50, help="How many tosses.")
    mint = Int(0, min=0, max=9, help="Coins from another mint have other luck.")
    shiny = Bool(False, help="Changes nothing.")

    def start(self, seed):
        return Tosses(seed)

    def moves(self, state):
        return ["left", "right"] if state.tossed < self.coins else []

    def apply(self, state, move):
        return Tosses(state.seed, state.tossed + 1, state.heads + self._heads(state.seed, state.tossed))

    def _heads(self, seed, toss):
        return pk.roll(seed, range(100), self.mint, toss) < self.chance

    def outcome(self, state):
        if state.tossed < self.coins:
            return None
        return "won" if self._heads(state.seed, self.coins - 1) else "lost"

    def score(self, state):
        return state.heads

    def measures(self, state):
        return {"tails": state.tossed - state.heads}

    def scene(self, state):
        scene = pk.Scene(2, 1, status=f"{state.heads} heads")
        for x, hand in enumerate(["left", "right"]):
            scene.square(x, 0, hand, hand if self.moves(state) else None)
        return scene


class Walk(pk.Game):
    """Step or leap along a lane to its last square. Each level is longer, with a wider pit in it."""

    level = Int(1, min=1, max=4, help="The level.").tag(level=True)
    leap = Int(3, min=1, max=6, help="The longest leap.")

    def start(self):
        return 0

    def moves(self, state):
        return (
            []
            if self.outcome(state)
            else [f"+{n}" for n in range(1, self.leap + 1) if state + n <= self._end]
        )

    @property
    def _end(self):
        return 4 + self.level

    def apply(self, state, move):
        return state + int(move)

    def outcome(self, state):
        return "won" if state == self._end else "lost" if 2 <= state < 1 + self.level else None

    def scene(self, state):
        scene = pk.Scene(self._end + 1, 1)
        for x in range(self._end + 1):
            move = f"+{x - state}"
            piece = pk.art.token() if x == state else ()
            scene.square(x, 0, f"square {x}", move if move in self.moves(state) else None, piece)
        return scene


class Heap(NamedTuple):
    stones: int
    seat: int = 1


class Nim(pk.Game):
    """Take one or two stones. Whoever takes the last wins."""

    players = 2
    stones = Int(7, min=1, max=30, help="Stones at the start.")

    def start(self):
        return Heap(self.stones)

    def moves(self, state):
        return ["1", "2"][: state.stones]

    def apply(self, state, move):
        return Heap(state.stones - int(move), 3 - state.seat)

    def outcome(self, state):
        return None if state.stones else "won" if state.seat == 2 else "lost"

    def scene(self, state):
        scene = pk.Scene(self.stones, 1)
        for x in range(self.stones):
            take = str(state.stones - x)
            piece = pk.art.token() if x < state.stones else ()
            scene.square(
                x, 0, "stone" if piece else "empty", take if take in self.moves(state) else None, piece
            )
        return scene


class Treadmill(Walk):
    """Never ends."""

    def apply(self, state, move):
        return state


def interrupted_after(moves):
    """A bot that plays the first move, until the designer presses the stop button."""
    made = itertools.count()

    def bot(game, state, seat, rng):
        if next(made) == moves:
            raise KeyboardInterrupt
        return game.moves(state, seat)[0]

    return bot
