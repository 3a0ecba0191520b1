"""Games small enough that the right answer can be worked out some other way."""

from typing import NamedTuple

from traitlets import Int, Tuple, Unicode

import puzzlekit as pk


class Walk(pk.Game):
    """A token on a graph. `edges[n]` lists where it can go from n; -1 wins and -2 loses."""

    edges = Tuple(((-1,),), help="Where each node leads.")

    def start(self):
        return 0

    def moves(self, state):
        return [] if state < 0 else [str(index) for index in range(len(self.edges[state]))]

    def apply(self, state, move):
        return self.edges[state][int(move)]

    def outcome(self, state):
        return {-1: "won", -2: "lost"}.get(state)

    def scene(self, state):
        return pk.Scene(1, 1, f"At {state}")


class GuidedWalk(Walk):
    guesses = Tuple((0,), help="The estimate at each node.")

    def estimate(self, state):
        return self.guesses[state] if state >= 0 else 0


class Duel(Walk):
    players = 2
    owners = Tuple((1,), help="Who moves at each node.")

    def to_move(self, state):
        return () if state < 0 else (self.owners[state],)


class Climb(pk.Game):
    """Reach the top exactly, in steps of one to `stride`, avoiding the holes."""

    top = Int(10, min=1, max=10**9, help="The step to reach.")
    stride = Int(3, min=1, max=9, help="The longest step.")
    holes = Tuple((), help="Steps that lose.").tag(level=True)

    def start(self):
        return 0

    def moves(self, state):
        return [] if self.outcome(state) else [str(n) for n in range(1, self.stride + 1)]

    @pk.rule
    def step(self, height, stride):
        """Where a stride lands."""
        return height + stride

    def apply(self, state, move):
        return self.step(state, int(move))

    def outcome(self, state):
        return "won" if state == self.top else "lost" if state > self.top or state in self.holes else None

    def scene(self, state):
        scene = pk.Scene(1, 1, f"On step {state}")
        scene.square(0, 0, f"step {state}", piece=pk.art.token(label=state))
        return scene

    def vary_level(self, rng):
        return {"holes": sorted(set(self.holes) ^ {rng.randrange(1, self.top)})}


class Pile(NamedTuple):
    stones: int
    seat: int


class Nim(pk.Game):
    """Take one to three stones; who takes the last wins. A multiple of four is lost for the mover."""

    players = 2
    stones = Int(10, min=1, max=1000, help="Stones at the start.")

    def start(self):
        return Pile(self.stones, 1)

    def moves(self, state):
        return [f"take {n}" for n in range(1, min(3, state.stones) + 1)]

    def apply(self, state, move):
        return Pile(state.stones - int(move[-1]), 3 - state.seat)

    def outcome(self, state):
        return None if state.stones else "won" if state.seat == 2 else "lost"

    def scene(self, state):
        return pk.Scene(1, 1, f"{state.stones} left")


class Table(NamedTuple):
    prize: int
    opened: tuple[int, ...]
    seed: int


class Doors(pk.Game):
    """A prize is behind one door. Each miss is remembered, and the tries are few."""

    doors = Int(6, min=2, max=20, help="How many doors there are.")
    tries = Int(2, min=1, max=20, help="How many may be opened.")
    motto = Unicode("Pick a door", help="The line above the board.")

    def start(self, seed):
        return Table(pk.roll(seed, range(self.doors), "prize"), (), seed)

    def moves(self, state):
        return [] if self.outcome(state) else [str(n) for n in range(self.doors) if n not in state.opened]

    def apply(self, state, move):
        return state._replace(opened=(*state.opened, int(move)))

    def outcome(self, state):
        return "won" if state.prize in state.opened else "lost" if len(state.opened) >= self.tries else None

    def redraw(self, state, seat, rng):
        shut = [n for n in range(self.doors) if n not in state.opened]
        prize = state.prize if state.prize in state.opened else rng.choice(shut)
        return Table(prize, state.opened, rng.getrandbits(48))

    def scene(self, state):
        scene = pk.Scene(self.doors, 1, self.motto)
        for door in range(self.doors):
            told = "shut" if door not in state.opened else "the prize" if door == state.prize else "empty"
            scene.square(door, 0, told, str(door) if str(door) in self.moves(state) else None)
        return scene
