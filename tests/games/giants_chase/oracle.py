"""The rules transcribed as directly as can be, and a plain breadth-first search over them.

It shares no code with the game. A square is (x, y) from the bottom left, a giant is (square, stance, kind),
and a position is (player, giants).
"""

from collections import deque

STEPS = {
    step: (("E" in step) - ("W" in step), ("N" in step) - ("S" in step))
    for step in ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
}
LINES = {"straight": ["N", "E", "S", "W"], "diagonal": ["NE", "SE", "SW", "NW"]}
MARKS = {"giant": "+x", "strider": "rb", "leaper": "lj", "sentry": "ty"}
NAMES = ["north", "north_east", "east", "south_east", "south", "south_west", "west", "north_west"]


def sign(number):
    return (number > 0) - (number < 0)


def name(square):
    return f"{chr(ord('a') + square[0])}{square[1] + 1}"


def facts(player, giants):
    listed = [[name(square), stance] + [kind] * (kind != "giant") for square, stance, kind in giants]
    return {"player": name(player), "giants": listed}


class Oracle:
    def __init__(self, room, reach, exact_reach, open_edges, may_stay, distance, vulnerable_turns, **params):
        self.reach, self.exact_reach, self.open_edges = reach, exact_reach, open_edges
        self.may_stay, self.metric, self.vulnerable_turns = may_stay, distance, vulnerable_turns
        self.effect = {
            step: params[f"on_{long}"] or params["on_diagonal" if len(step) == 2 else "on_straight"]
            for step, long in zip(STEPS, NAMES, strict=True)
        }
        lines = [line for line in room.splitlines() if ":" not in line]
        rows = [line.replace("[", " G").replace("]", " ").split() for line in lines]
        self.width, self.height = len(rows[0]), len(rows)
        cells = {(x, self.height - 1 - y): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}
        self.walls = {square for square, cell in cells.items() if cell == "#"}
        self.goals = {square for square, cell in cells.items() if "G" in cell}
        self.goal_sums = sum(x for x, _ in self.goals), sum(y for _, y in self.goals)
        player = next(square for square, cell in cells.items() if "@" in cell)
        giants = tuple(
            (square, stance, kind)
            for square, cell in cells.items()
            for kind, marks in MARKS.items()
            for mark, stance in zip(marks, LINES, strict=True)
            if mark in cell
        )
        self.start = player, giants

    def is_floor(self, square):
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height and square not in self.walls

    def may_stand(self, giant, square):
        on_edge = square[0] in (0, self.width - 1) or square[1] in (0, self.height - 1)
        return giant[2] != "sentry" and (self.open_edges or not on_edge)

    def distance(self, a, b):
        """A whole number that ranks as the distance does, so that ties are exact."""
        dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
        if self.metric == "euclidean":
            return dx * dx + dy * dy
        return dx + dy if self.metric == "manhattan" else max(dx, dy)

    def distance_to_exit(self, square):
        return self.distance((square[0] * len(self.goals), square[1] * len(self.goals)), self.goal_sums)

    def attacked(self, giant, others, player):
        (x, y), stance, kind = giant
        limited = kind == "giant" and self.reach is not None
        squares = []
        for line in LINES[stance]:
            dx, dy = STEPS[line]
            if kind == "leaper":
                square = x + 2 * dx, y + 2 * dy
                if self.is_floor(square) and square not in others:
                    squares.append(square)
                continue
            for far in range(1, self.reach + 1 if limited else 100):
                square = x + far * dx, y + far * dy
                if not self.is_floor(square) or square in others:
                    break
                if not (limited and self.exact_reach) or far == self.reach:
                    squares.append(square)
                if square == player:
                    break
        return squares

    def order(self, giants, player):
        return sorted(
            range(len(giants)),
            key=lambda i: (self.distance(giants[i][0], player), giants[i][1] != "diagonal"),
        )

    def act(self, giant, others, player):
        squares = self.attacked(giant, others, player)
        if player in squares:
            return player
        choices = [square for square in squares if self.may_stand(giant, square)]
        if self.may_stay or not choices:
            choices.append(giant[0])
        return min(
            choices,
            key=lambda square: (
                player not in self.attacked((square, *giant[1:]), others, player),
                self.distance(square, player),
                self.distance_to_exit(square),
            ),
        )

    def chase(self, giants, player):
        for i in self.order(giants, player):
            others = [giant[0] for j, giant in enumerate(giants) if j != i]
            giants[i] = (self.act(giants[i], others, player), *giants[i][1:])
            if giants[i][0] == player:
                return True
        return False

    def pounce(self, giants, player):
        for i in self.order(giants, player):
            others = [giant[0] for j, giant in enumerate(giants) if j != i]
            if player in self.attacked(giants[i], others, player):
                giants[i] = (player, *giants[i][1:])
                return True
        return False

    def react(self, giants, player, step):
        """Do to the list of giants what the step does, and say whether the player is caught."""
        effect = self.effect[step]
        if effect == "chase":
            return self.chase(giants, player)
        if effect == "freeze":
            return False
        if effect == "turn":
            giants[:] = [
                (s, "straight" if stance == "diagonal" else "diagonal", k) for s, stance, k in giants
            ]
        elif effect == "swap" and giants:
            order = self.order(giants, player)
            near, far = giants[order[0]], giants[order[-1]]
            giants[order[0]], giants[order[-1]] = (far[0], *near[1:]), (near[0], *far[1:])
        else:
            for i in self.order(giants, player):
                x, y = giants[i][0]
                dx, dy = STEPS[step] if effect == "push" else (sign(player[0] - x), sign(player[1] - y))
                square = x + dx, y + dy
                free = self.is_floor(square) and square != player and all(square != g[0] for g in giants)
                if free and self.may_stand(giants[i], square):
                    giants[i] = (square, *giants[i][1:])
        return self.pounce(giants, player)

    def steps(self, player, giants):
        for step, (dx, dy) in STEPS.items():
            square = player[0] + dx, player[1] + dy
            if self.is_floor(square) and all(square != giant[0] for giant in giants):
                yield step, square

    def turns(self, player, giants):
        """Each legal step, with the position after it and the outcome."""
        for step, square in self.steps(player, giants):
            after = list(giants)
            caught = self.react(after, square, step)
            if square in self.goals:
                for _ in range(self.vulnerable_turns):
                    caught = caught or self.chase(after, square)
                outcome = "lost" if caught else "won"
            else:
                outcome = "lost" if caught or not any(self.steps(square, after)) else None
            yield step, (square, tuple(after)), outcome

    def search(self, sealed=False):
        """The shortest escape's length (None if there is none), how many there are, and positions seen.

        With `sealed`, the goal ends the game but never wins it.
        """
        depth, ways = {self.start: 0}, {self.start: 1}
        queue = deque([self.start])
        shortest, escapes = None, 0
        while queue and (shortest is None or depth[queue[0]] < shortest):
            position = queue.popleft()
            for _, after, outcome in self.turns(*position):
                if outcome == "won" and not sealed:
                    shortest = depth[position] + 1
                    escapes += ways[position]
                elif outcome is None:
                    if after not in depth:
                        depth[after], ways[after] = depth[position] + 1, 0
                        queue.append(after)
                    if depth[after] == depth[position] + 1:
                        ways[after] += ways[position]
        return shortest, escapes, len(depth)
