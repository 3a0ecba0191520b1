"""Two small games of other kinds, written with the public API alone."""

from typing import NamedTuple

from traitlets import Int

import puzzlekit as pk


class Lamps(NamedTuple):
    lit: frozenset
    presses: int


class LampLighter(pk.Game):
    """Pressing a lamp flips it and its neighbours. Put them all out before your presses run out."""

    size = Int(4, min=2, max=6, help="Lamps along a side.")
    shuffles = Int(4, min=1, max=12, help="Random presses that make the puzzle.")
    presses = Int(6, min=1, max=20, help="Presses allowed.")

    @pk.table
    def lamps(self):
        return {f"{'abcdef'[x]}{self.size - y}": (x, y) for y in range(self.size) for x in range(self.size)}

    @pk.rule
    def flips(self, dx, dy):
        """Whether a press flips the lamp this far across and down from it."""
        return abs(dx) + abs(dy) <= 1

    def flipped(self, name):
        x, y = self.lamps[name]
        return {other for other, (u, v) in self.lamps.items() if self.flips(u - x, v - y)}

    def start(self, seed):
        lit = frozenset()
        for n in range(self.shuffles):
            lit ^= self.flipped(pk.roll(seed, list(self.lamps), "shuffle", n))
        return Lamps(lit, 0)

    def moves(self, state):
        return list(self.lamps)

    def apply(self, state, move):
        return Lamps(state.lit ^ self.flipped(move), state.presses + 1)

    def outcome(self, state):
        return "won" if not state.lit else "lost" if state.presses >= self.presses else None

    def scene(self, state):
        scene = pk.Scene(self.size, self.size, f"Presses left: {self.presses - state.presses}")
        for name, (x, y) in self.lamps.items():
            lamp = pk.art.star(0.36, 8, 0.6, fill="orange") if name in state.lit else pk.art.circle(0.1)
            scene.square(x, y, f"{name}, {'lit' if name in state.lit else 'out'}", name, lamp)
        return scene


class Stacks(NamedTuple):
    columns: tuple
    seat: int


class DropThree(pk.Game):
    """Two rivals drop counters into columns. The first to line up enough of their own wins."""

    players = 2
    width = Int(4, min=3, max=7, help="Columns.")
    height = Int(3, min=3, max=6, help="Counters that a column holds.")
    line = Int(3, min=3, max=4, help="Counters in a line that win.")

    def start(self):
        return Stacks(("",) * self.width, 1)

    def moves(self, state):
        return [str(x + 1) for x, column in enumerate(state.columns) if len(column) < self.height]

    def apply(self, state, move):
        columns = list(state.columns)
        columns[int(move) - 1] += str(state.seat)
        return Stacks(tuple(columns), 3 - state.seat)

    def outcome(self, state):
        at = {(x, y): seat for x, column in enumerate(state.columns) for y, seat in enumerate(column)}
        for (x, y), seat in at.items():
            for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
                if all(at.get((x + dx * n, y + dy * n)) == seat for n in range(self.line)):
                    return "won" if seat == "1" else "lost"
        return "drawn" if len(at) == self.width * self.height else None

    def scene(self, state):
        scene, moves = pk.Scene(self.width, self.height, f"Seat {state.seat} to drop"), self.moves(state)
        for x, column in enumerate(state.columns):
            for y in range(self.height):
                seat = column[y : y + 1]
                counter = pk.art.token("red" if seat == "1" else "blue", seat) if seat else ()
                move = str(x + 1) if str(x + 1) in moves and y == len(column) else None
                scene.square(x, self.height - 1 - y, f"column {x + 1}, {seat or 'empty'}", move, counter)
        return scene
