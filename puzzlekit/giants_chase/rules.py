"""The rules of Giants' Chase, by Surya Pasupuleti.

You step one square in any of eight directions, and try to reach a goal square. What the giants do depends
on the step. In level 1 a straight step sets them chasing, closest first. A diagonal step only turns them
45 degrees, but one that then attacks you pounces. On a goal you must last one more turn of the chase.

A giant moves along the four lines of its stance, passes nothing, and keeps off the room's edge, though it
captures there. It looks for a move that attacks you, then for one close to you, then close to the exit.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, final

from puzzlekit.kit import COMPASS, check_outcome, rule

from .parameters import Parameters, exit_of, room_of
from .state import (
    LINES,
    STEPS,
    Direction,
    Effect,
    Giant,
    Giants,
    Phase,
    Point,
    Square,
    State,
    captor,
    square_named,
)
from .tables import Stage, Tables, ranked_moves, tables_of


class Rules(Parameters):
    """Every rule that a designer can override."""

    __tables = tables_of

    # The room

    @rule
    def is_edge(self, square: Square) -> bool:
        """Whether a square is too small for a giant: those of the picture's outer ring."""
        room = room_of(self)
        return square.column in (1, room.columns) or square.row in (1, room.rows)

    @rule
    def distance_between(self, a: Square | Point, b: Square | Point) -> float:
        """How far apart two places are, as giants judge it. Each has a `column` and a `row`."""
        across, up = abs(a.column - b.column), abs(a.row - b.row)
        if self.distance == "euclidean":
            far = math.hypot(across, up)
        else:
            far = across + up if self.distance == "manhattan" else max(across, up)
        # Distances that are equal on paper must tie.
        return round(far, 9)

    @rule
    def distance_to_exit(self, square: Square) -> float:
        """How far a square is from the exit, which is the mean of the goal squares."""
        return self.distance_between(square, exit_of(self))

    # The player's step

    @rule
    def destination(self, player: Square, step: str) -> Square | None:
        """Where a step such as "NE" takes the player. None, a wall or a giant there forbids it."""
        return player.step(step)

    @rule
    def effects(self, step: str) -> Sequence[Effect]:
        """What a step does to the giants, in order, such as [self.turn, self.pounce].

        An effect takes (giants, player), or (giants, player, step), and returns the giants in the same order.
        It may leave some out, and add new ones.
        """
        usual = self.on_diagonal if step in LINES["diagonal"] else self.on_straight
        name = getattr(self, "on_" + COMPASS[step].replace("-", "_")) or usual
        return [getattr(self, name)] if name in ("chase", "freeze") else [getattr(self, name), self.pounce]

    @rule
    def while_escaping(self) -> Sequence[Effect]:
        """What the player must last through on a goal square."""
        return [self.chase] * self.vulnerable_turns

    @rule
    def outcome_on_goal(self, giants: frozenset[Giant], player: Square) -> str | None:
        """What becomes of a player who has lasted on a goal square: "won". With None, play goes on."""
        return "won"

    def outcome(self, state: State, seat: int | None = None) -> str | None:
        return state.outcome

    # What a step can do to the giants

    @rule
    def chase(self, giants: Giants, player: Square) -> Giants:
        """The giants act one after another, until one of them captures."""
        after = list(giants)
        for giant in self.in_order(giants, player):
            after[giants.index(giant)] = moved = self.act(giant, after, player)
            if moved.square is player:
                break
        return after

    @rule
    def turn(self, giants: Giants, player: Square) -> Giants:
        """Every giant turns 45 degrees, into its other stance."""
        return [giant.turned() for giant in giants]

    @rule
    def pounce(self, giants: Giants, player: Square) -> Giants:
        """The first giant that attacks the player captures them. No other moves."""
        hunters = [giant for giant in giants if self.attacks(giant, player, giants)]
        if not hunters:
            return giants
        first = self.in_order(hunters, player)[0]
        return [giant.at(player) if giant is first else giant for giant in giants]

    @rule
    def freeze(self, giants: Giants, player: Square) -> Giants:
        """The giants do nothing at all."""
        return giants

    @rule
    def push(self, giants: Giants, player: Square, step: str) -> Giants:
        """Every giant slides one square the way that the player stepped."""
        return self.slide(giants, player, lambda giant: step)

    @rule
    def lure(self, giants: Giants, player: Square) -> Giants:
        """Every giant slides one square towards the player, whatever its stance."""
        return self.slide(giants, player, lambda giant: giant.square.towards(player))

    @rule
    def swap(self, giants: Giants, player: Square) -> Giants:
        """The closest giant and the farthest trade places. Each keeps its stance."""
        queue = self.in_order(giants, player)
        partner = {queue[0]: queue[-1], queue[-1]: queue[0]} if queue else {}
        return [giant.at(partner.get(giant, giant).square) for giant in giants]

    # How a giant moves

    @rule
    def directions(self, giant: Giant) -> Iterable[Direction]:
        """The lines that a giant moves and attacks along. On a tie it takes the first.

        Each is a compass point, or a leap over anything, such as (1, 2): one column east and two rows north.
        """
        if giant.kind == "leaper":
            return [(2 * STEPS[line][0], 2 * STEPS[line][1]) for line in LINES[giant.stance]]
        return LINES[giant.stance]

    @rule
    def strides(self, giant: Giant) -> Iterable[int]:
        """How many squares, or leaps, a giant may go along a line."""
        if giant.kind == "leaper":
            return [1]
        if giant.kind in ("strider", "sentry") or self.reach is None:
            return range(1, max(room_of(self).columns, room_of(self).rows))
        return [self.reach] if self.exact_reach else range(1, self.reach + 1)

    @rule
    def may_stand(self, giant: Giant, square: Square) -> bool:
        """Whether a giant may end a move on a square that it attacks. A sentry moves only to capture."""
        return giant.kind != "sentry" and (self.open_edges or not self.is_edge(square))

    @rule
    def may_capture(self, giant: Giant, square: Square) -> bool:
        """Whether a giant captures on a square within its reach. It always does, even on the edge."""
        return True

    # How a giant chooses

    @rule
    def precedence(self, giant: Giant, player: Square) -> Any:
        """The lowest acts first: the closest to the player, then a diagonal one, then the first listed."""
        return self.distance_between(giant.square, player), giant.stance != "diagonal"

    @rule
    def act(self, giant: Giant, giants: Giants, player: Square) -> Giant:
        """One giant's go: it captures if it can, or else takes its best move. With none, it stays."""
        if self.attacks(giant, player, giants):
            return giant.at(player)
        return next(ranked_moves(self, giant, giants, player), giant)

    @rule
    def weigh(self, giant: Giant, square: Square, player: Square, attacks: bool) -> Any:
        """The lowest is a giant's best move: one that `attacks` the player, and then by `preference`."""
        return not attacks, self.preference(giant, square, player)

    @rule
    def preference(self, giant: Giant, square: Square, player: Square) -> Any:
        """Of moves that attack alike, a giant takes the lowest: closest to the player, then to the exit."""
        return self.distance_between(square, player), self.distance_to_exit(square)

    # For rules to call

    @final
    def attacks(self, giant: Giant, square: Square, giants: Giants = ()) -> bool:
        """Whether a giant could capture on a square, with these giants in the way."""
        ways = self.__tables.sights[giant].get(square)
        return ways is not None and any(map({other.square for other in giants}.isdisjoint, ways))

    @final
    def in_order(self, giants: Giants, player: Square) -> list[Giant]:
        """The giants in their order of acting."""
        return sorted(giants, key=self.__tables.precedence[player].__getitem__)

    def slide(self, giants: Giants, player: Square, way: Callable[[Giant], Direction | None]) -> Giants:
        """The giants after each in turn has slid one square its `way`, if it is free to stand there."""
        after = list(giants)
        for giant in self.in_order(giants, player):
            direction = way(giant)
            square = giant.square.step(direction) if direction else None
            taken = [player, *(other.square for other in after)]
            if square and square in self.floor and square not in taken and self.may_stand(giant, square):
                after[giants.index(giant)] = giant.at(square)
        return after


# A whole turn


def aim(rules: Rules, player: Square, step: str) -> Square | None:
    """The square of the room, wall or not, that a step is aimed at."""
    named = rules.destination(player, step)
    return square if named and room_of(rules).holds(square := square_named(named)) else None


def take_turn(
    rules: Rules,
    tables: Tables,
    player: Square,
    stages: tuple[Stage, ...],
    giants: tuple[Giant, ...],
    record: list[Phase] | None = None,
) -> State | None:
    """What comes of stepping onto a square: the step's effects, then the wait on a goal.

    It is None if a giant stands there.
    """
    if captor(giants, player):
        return None
    on_goal = player in rules.goals
    for index, (name, effect) in enumerate(stages + tables.escape if on_goal else stages):
        before, giants = giants, tuple(effect(giants, player))
        if record is not None:
            record.append(Phase(name, before, giants, index >= len(stages)))
        if captor(giants, player):
            return State(player, giants, "lost")
    if on_goal and (outcome := welcome(rules, giants, player)):
        return State(player, giants, outcome)
    return standing(tables, player, giants)


def welcome(rules: Rules, giants: Giants, player: Square) -> str | None:
    """What the rabbit hole makes of a player who has lasted on a goal square."""
    outcome = rules.outcome_on_goal(frozenset(giants), player) or None
    check_outcome(rules.outcome_on_goal, outcome)
    return outcome


def standing(tables: Tables, player: Square, giants: tuple[Giant, ...]) -> State:
    """A free player, who has lost all the same if no step is left."""
    for _, square in tables.steps[player]:
        if not captor(giants, square):
            return State(player, giants, None)
    return State(player, giants, "lost")
