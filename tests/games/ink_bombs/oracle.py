"""The rules again in the plainest Python, sharing no code with the game. Squares are complex numbers."""

WAYS = {"N": 1j, "E": 1, "S": -1j, "W": -1}
#: Entered from the south at 0: squares, exits as (square, way), monsters, bombs.
SIX = [0, -1, 1, 1j, -1 + 1j, 1 + 1j]
TYPES = {
    1: ([0], [], [], []),
    2: ([0, 1j], [(1j, 1j)], [], []),
    3: ([-1, 0, 1], [(-1, -1), (0, 1j), (1, 1)], [0], []),
    4: ([0, 1, 1j, 1 + 1j], [], [], [1j, 1 + 1j]),
    5: ([-2, -1, 0, 1, 2], [(-2, -1), (2, 1)], [], []),
    6: (SIX, [], SIX, []),
}


class Oracle:
    """Endless play. A line of the paper is named by its middle."""

    def __init__(self, rooms, health, bombs, loot):
        self.rooms, self.health, self.bombs, self.by_room = rooms, health, bombs, loot == "room"
        self.poise, self.safe, self.kills, self.loops, self.drawn = 1, 0, 0, 0, 0
        self.path, self.head = [0], -1
        self.room_of, self.wall, self.lying = {}, {}, []
        self.monsters, self.breaches, self.entered = set(), set(), {0}
        self.draw([x + y * 1j for x in (-1, 0, 1) for y in (-1, 0, 1)], [(way, way) for way in WAYS.values()])

    def draw(self, squares, exits):
        for square in squares:
            self.room_of[square] = self.drawn
            for way in WAYS.values():
                self.wall.setdefault(
                    square + way / 2, square + way not in squares and (square, way) not in exits
                )

    def is_open(self, square, way):
        return not self.wall[square + way / 2] and square + way in self.room_of

    def run(self, square, way, most):
        found = []
        while len(found) < most and self.is_open(square, way):
            square += way
            found.append(square)
        return found

    def moves(self):
        doors = any(
            not self.wall[s + w / 2] and s + w not in self.room_of
            for s in self.room_of
            for w in WAYS.values()
        )
        if self.health == 0 or not (doors or self.bombs or self.lying):
            return []
        at = self.path[-1]
        steps = [name for name, way in WAYS.items() if self.is_open(at, way)]
        blank = [
            f"discover {name}"
            for name, way in WAYS.items()
            if not self.wall[at + way / 2] and name not in steps
        ]
        return steps + blank + [f"bomb {name}" for name in WAYS if self.bombs]

    def play(self, move):
        *verb, name = move.split()
        getattr(self, verb[0] if verb else "step")(self.path[-1], WAYS[name])

    def discover(self, at, way):
        squares, exits, monsters, bombs = TYPES[self.rooms[self.drawn % len(self.rooms)]]
        self.drawn += 1
        turn, door = way / 1j, at + way
        blank = {door + square * turn for square in squares} - self.room_of.keys()
        kept = {door}
        for _ in squares:
            kept |= {square + step for square in kept for step in WAYS.values()} & blank
        self.draw(kept, [(door + square * turn, out * turn) for square, out in exits])
        self.monsters |= {door + square * turn for square in monsters} & kept
        self.lying += [
            (self.drawn, door + s * turn) for s in bombs if self.by_room or door + s * turn in kept
        ]

    def step(self, at, way):
        to = at + way
        if len(self.path) - 2 > self.head and to == self.path[-2]:
            self.path.pop()
        else:
            self.path.append(to)
            self.head += 1
            self.monsters.add(self.path[self.head])
        near = {to, *(to + step for step in WAYS.values() if self.is_open(to, step))} - set(self.path[-2:-1])
        self.safe = 0 if near & self.monsters else self.safe + 1
        if self.safe == 0:
            self.health, self.poise = self.health - (self.poise == 0), 0
        elif self.safe >= 2:
            self.poise = 1
        room = self.room_of[to]
        self.loops += at + way / 2 in self.breaches and room in self.entered
        self.breaches.discard(at + way / 2)
        self.entered.add(room)
        left = [(r, square) for r, square in self.lying if r != room or not (self.by_room or square == to)]
        self.bombs, self.lying = self.bombs + len(self.lying) - len(left), left

    def bomb(self, at, way):
        self.bombs -= 1
        if self.wall[at + way / 2]:
            self.wall[at + way / 2] = False
            self.breaches |= {at + way / 2} if at + way in self.room_of else set()
            return
        blast = []
        for square in self.run(at, way, 10):
            blast += [square, *self.run(square, way * 1j, 3), *self.run(square, way * -1j, 3)]
        blast = blast[:10]
        blast += self.run(at, -way, min(3, 10 - len(blast)))
        self.kills += len(self.monsters & set(blast))
        self.monsters -= set(blast)
        while self.head >= 0 and self.path[self.head] not in self.monsters:
            self.head -= 1

    def facts(self):
        def pair(square):
            return [round(square.real), round(square.imag)]

        counts = {name: getattr(self, name) for name in ("health", "poise", "bombs", "kills", "loops")}
        return counts | {
            "at": pair(self.path[-1]),
            "gap": len(self.path) - 2 - self.head,
            "floor": sorted(map(pair, self.room_of)),
            "monsters": sorted(map(pair, self.monsters)),
        }
