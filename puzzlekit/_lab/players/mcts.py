"""Monte Carlo tree search over what one seat knows: each simulation plays in a freshly redrawn world.

A leaf is judged by its outcome and then by `evaluate`. Each seat plays for itself, or for the team in a
cooperative game. Where nothing is hidden, wins and losses are proved too.
"""

import math
from random import Random
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.lineage import overrides
from puzzlekit._core.contract.secrets import hides

_EXPLORATION = 0.7
_ROLLOUT = 24
_RESULTS = {"won": 1.0, "lost": 0.0}
#: How much the game's own evaluation counts beside winning, once a win or loss has been seen.
_MERIT_BESIDE_RESULT = 0.3


class _Node:
    """A sequence of moves. Its sums are for the seat that made the last one."""

    __slots__ = ("children", "merit", "offered", "proved", "result", "seat", "visits")

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.children: dict[str, _Node] = {}
        self.visits = 0
        #: How often the move was legal, which varies with what is hidden.
        self.offered = 1
        self.result = self.merit = 0.0
        #: With nothing hidden: each seat's result under best play, and how many moves off it is.
        self.proved: tuple[dict[int, float], int] | None = None


class _Tree:
    def __init__(self, game: Game[Any], seat: int, hides: bool, rng: Random) -> None:
        self.game, self.seat, self.hides, self.rng = game, seat, hides, rng
        self.seats = range(1, game.players + 1)
        self.root = _Node(seat)
        self.low, self.high = math.inf, -math.inf
        self.merit_weight = 1.0
        # A game's own judgement beats random play, which in most puzzles only loses.
        self.rollout = 0 if overrides(game, Game, "estimate", "evaluate") else _ROLLOUT

    def simulate(self, state: Any) -> None:
        game, node, seat = self.game, self.root, self.seat
        path: list[tuple[_Node, int]] = []
        while moves := game.moves(state, seat):
            path.append((node, len(moves)))
            move, node = self.select(node, moves, seat)
            state = game.apply(state, move)
            if not node.visits or game.outcome(state):
                break
            seat = self.next_seat(state)
        if not self.hides and game.outcome(state) in ("won", "lost", "drawn"):
            node.proved = {each: self.result(state, each) for each in self.seats}, 0
            for parent, options in reversed(path):
                self.prove(parent, options)
        state = self.roll_out(state)
        judged = {each: self.judge(state, each) for each in self.seats}
        for visited in (node, *(parent for parent, _ in path)):
            result, merit = judged[visited.seat]
            visited.visits += 1
            visited.result += result
            visited.merit += merit

    def next_seat(self, state: Any) -> int:
        """Where several may move, a teammate's moves are left to the teammate."""
        seats = self.game.to_move(state) or (self.seat,)
        if len(seats) == 1:
            return seats[0]
        return self.seat if self.game.cooperative and self.seat in seats else self.rng.choice(seats)

    def select(self, node: _Node, moves: list[str], seat: int) -> tuple[str, _Node]:
        children = node.children
        untried = [move for move in moves if move not in children]
        best, best_value = moves[0], -math.inf
        for move in moves:
            if child := children.get(move):
                child.offered += 1
                if untried:
                    continue
                value = self.mean(child) + _EXPLORATION * math.sqrt(math.log(child.offered) / child.visits)
                if child.proved and not child.proved[0][seat]:
                    value -= 100
                if value > best_value:
                    best, best_value = move, value
        if untried:
            best = self.rng.choice(untried)
            children[best] = _Node(seat)
        return best, children[best]

    def mean(self, node: _Node) -> float:
        spread = self.high - self.low
        merit = (node.merit / node.visits - self.low) / spread if spread > 0 else 0
        return node.result / node.visits + self.merit_weight * merit

    def prove(self, node: _Node, options: int) -> None:
        children = node.children.values()
        if len({child.seat for child in children}) > 1:
            return
        proofs = [(child.proved[0][child.seat], child.proved) for child in children if child.proved]
        if proofs and (len(proofs) == options or max(result for result, _ in proofs) == 1):
            _, (results, moves) = max(proofs, key=lambda p: (p[0], -p[1][1] if p[0] == 1 else p[1][1]))
            node.proved = results, moves + 1

    def roll_out(self, state: Any) -> Any:
        game, choice = self.game, self.rng.choice
        for _ in range(self.rollout):
            moves = game.moves(state, self.next_seat(state) if game.players > 1 else None)
            if not moves:
                break
            state = game.apply(state, choice(moves))
        return state

    def result(self, state: Any, seat: int) -> float:
        return _RESULTS.get(self.game.outcome(state, seat) or "", 0.5)

    def judge(self, state: Any, seat: int) -> tuple[float, float]:
        result, value = self.result(state, seat), merit(self.game, state, seat)
        if not math.isfinite(value):
            result, value = float(value > 0), self.game.score(state, None if self.game.cooperative else seat)
        if result != 0.5:
            self.merit_weight = _MERIT_BESIDE_RESULT
        self.low, self.high = min(self.low, value), max(self.high, value)
        return result, value

    def preference(self, move: str) -> tuple[float, float, float]:
        """Proved wins first, the fastest of them; proved losses last, the slowest of them first."""
        child = self.root.children[move]
        if child.proved and (result := child.proved[0][self.seat]) != 0.5:
            return result, -child.proved[1] if result else child.proved[1], 0
        return 0.5, child.visits, self.mean(child)


def merit(game: Game[Any], state: Any, seat: int) -> float:
    """How good a position is, apart from who won: the score once it is over, else the game's evaluation."""
    if game.outcome(state, seat):
        return game.score(state, None if game.cooperative else seat)
    return game.evaluate(state, seat)


def best_move(game: Game[Any], state: Any, seat: int, rng: Random, simulations: int) -> str:
    moves = game.moves(state, seat)
    if len(moves) == 1:
        return moves[0]
    tree = _Tree(game, seat, hides(game, state, seat), rng)
    for _ in range(simulations):
        tree.simulate(game.redraw(state, seat, rng) if tree.hides else state)
        if tree.root.proved:
            break
    return max((move for move in moves if move in tree.root.children), key=tree.preference)
