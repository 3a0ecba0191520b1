"""The rules of Giants' Chase, by Surya Pasupuleti.

You step one square in any of eight directions, and try to reach a goal square. What the giants do depends
on the step. In level 1 a straight step sets them chasing, closest first. A diagonal step only turns them
45 degrees, but one that then attacks you pounces. On a goal you must last one more turn of the chase.

A giant moves along the four lines of its stance, passes nothing, and keeps off the room's edge, though it
captures there. It looks for a move that attacks you, then for one close to you, then close to the exit.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple, final

from puzzlekit import kit
from puzzlekit.kit import COMPASS, DIRECTIONS, Event, Scene, Ui, is_heard, remembered, rule, shortcut

from . import bot, picture, varying
from .effects import OUR_EFFECTS, effects_of, name_of, named, undergo
from .pieces import (
    LINES,
    Direction,
    Effect,
    Giant,
    Giants,
    Point,
    Square,
    State,
    Weight,
    giant_on,
    offset,
    square_named,
)
from .room import DUNGEON, Parameters, read_giants, read_square, room_of

#: Random play meets few positions again and again. A proof, which meets each once, goes by `successors`.
_MOST_POSITIONS = 20_000
_OUTCOMES = {"caught": "lost", "escaped": "won", "turned away": "lost", "trapped": "lost"}
_LAST_WORDS = {
    "escaped": ("escape", "You slip through. You are free!"),
    "turned away": ("refused", "The rabbit hole will not take you."),
    "trapped": ("trapped", "You have nowhere left to step."),
}


class GiantsChase(Parameters):
    """Slip past the giants to the rabbit hole. A chase puzzle by Surya Pasupuleti.

    >>> game = GiantsChase()
    >>> game.facts(game.apply(game.start(), "NE"))
    {'player': 'b2', 'giants': [['e6', 'diagonal'], ['d5', 'straight']]}
    """

    title = "Giants' Chase"
    designer = "Surya Pasupuleti"
    move_patterns = ("{direction}",)
    move_fillers = ("move", "step", "go", "to")

    # A turn

    def start(self, seed: int | None = None) -> State:
        return State(room_of(self).player, room_of(self).giants)

    def moves(self, state: State, seat: int | None = None) -> list[str]:
        return list(_open_steps(self, state.player, state.giants)) if seat in (None, 1) else []

    def apply(self, state: State, move: str) -> State:
        square, effects = _steps_from(self, state.player)[move]
        if is_heard(self):
            _tell_step(self, state, move, square, effects)
        return self.rest_of_turn(self.enter(state, square), effects)

    @rule
    def enter(self, state: State, square: Square) -> State:
        """The player lands on a square, before any giant stirs."""
        return state._replace(player=square)

    @rule
    def rest_of_turn(self, state: State, effects: Sequence[Effect]) -> State:
        """The effects work on the giants. A player who is then free on a goal square must last there.

        An added move ends with this, as in `self.rest_of_turn(state, [self.turn, self.pounce])`.
        """
        player = state.player
        giants = undergo(self, tuple(effects), state.giants, player)
        on_goal = player in self.goals
        for effect in effects_of(self, None) if on_goal else ():
            if not giant_on(player, giants):
                why = f"Waiting on a goal square has {named(self, [effect])}."
                self.tell("wait", "You squeeze into the rabbit hole…", why)
                giants = undergo(self, (effect,), giants, player)
        return state._replace(giants=giants, arrived=on_goal and not giant_on(player, giants))

    def outcome(self, state: State, seat: int | None = None) -> str | None:
        """The giants want to catch you.

        You lose if one does, or if you have no step left. Otherwise `outcome_on_goal` decides.
        """
        fate = _fate(self, state)
        return fate and _OUTCOMES.get(fate, fate)

    def tell_outcome(self, state: State) -> None:
        if words := _LAST_WORDS.get(self.ending(state)):
            self.tell(*words)

    # The player's step

    @rule
    def destination(self, player: Square, step: str) -> Square | None:
        """A step goes one square, but not onto a wall or a giant.

        `step` is a compass point, such as "NE". An answer of None forbids it. This only names the square: the
        game then sees that it is in `self.floor` and has no giant, as an added move must too.
        """
        return player.step(step)

    @rule
    def effects(self, step: str) -> Sequence[Effect]:
        """What a step does to the giants, in order, such as [self.turn, self.pounce].

        An effect takes (giants, player), or (giants, player, step), and returns the giants in the same order.
        It may leave some out, or add new ones.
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
        """Reach the rabbit hole.

        This is what becomes of a player who has lasted on a goal square: "won". With None, play goes on.
        """
        return "won"

    # The chase, and how a giant chooses

    @rule
    def chase(self, giants: Giants, player: Square) -> Giants:
        """The giants act one after another, until one of them captures."""
        after = list(giants)
        for giant in self.in_order(giants, player):
            moved = self.act(giant, after, player)
            if moved.square == player:
                after[giants.index(giant)] = moved
                break
            _tell_choice(self, giant, moved, after, player)
            after[giants.index(giant)] = moved
        return after

    @rule
    @remembered
    def precedence(self, giant: Giant, player: Square) -> Weight:
        """The closest to the player acts first, then a diagonal one, then the first listed.

        The lowest answer goes first.
        """
        return self.distance_between(giant.square, player), giant.stance != "diagonal"

    @rule
    def act(self, giant: Giant, giants: Giants, player: Square) -> Giant:
        """A giant captures if it can, or else takes its best move. With none, it stays."""
        if self.attacks(giant, player, giants):
            return giant.at(player)
        return next(ranked_moves(self, giant, giants, player), giant)

    @rule
    def weigh(self, giant: Giant, square: Square, player: Square, attacks: bool) -> Weight:
        """A move that attacks the player is better than one that does not.

        The lowest answer is the best move. Among those that attack alike, `preference` decides.
        """
        return not attacks, self.preference(giant, square, player)

    @rule
    def preference(self, giant: Giant, square: Square, player: Square) -> Weight:
        """It then prefers the square closest to the player, and then the one closest to the exit.

        The lowest answer is preferred.
        """
        return self.distance_between(square, player), self.distance_to_exit(square)

    @rule
    def distance_between(self, a: Square | Point, b: Square | Point) -> float:
        """How far apart two places are, as giants judge it. Each has a `column` and a `row`."""
        across, up = abs(a.column - b.column), abs(a.row - b.row)
        if self.distance == "euclidean":
            # Distances that are equal on paper must tie.
            return round(math.hypot(across, up), 9)
        return round(across + up if self.distance == "manhattan" else max(across, up), 9)

    @rule
    def distance_to_exit(self, square: Square) -> float:
        """How far a square is from the exit, which is the mean of the goal squares."""
        return self.distance_between(square, room_of(self).exit)

    # How a giant moves

    @rule
    def directions(self, giant: Giant) -> Iterable[Direction]:
        """A giant moves and attacks along the four lines of its stance. A leaper jumps two squares on them.

        Each is a compass point, or a leap over anything, such as (1, 2): one column east and two rows north.
        On a tie a giant takes the first.
        """
        if giant.kind == "leaper":
            return [offset(line, times=2) for line in LINES[giant.stance]]
        return LINES[giant.stance]

    @rule
    def strides(self, giant: Giant) -> Iterable[int]:
        """Each number of squares, or leaps, that a giant may go along a line, such as [1, 2]."""
        if giant.kind == "leaper":
            return [1]
        if giant.kind in ("strider", "sentry") or self.reach is None:
            return range(1, max(room_of(self).columns, room_of(self).rows))
        return [self.reach] if self.exact_reach else range(1, self.reach + 1)

    @rule
    def may_pass(self, giant: Giant, square: Square) -> bool:
        """Unless it leaps, walls and pieces stop it on its way.

        With False, a giant that enters the square can go no farther in that move, and attacks nothing beyond.
        """
        return True

    @rule
    def may_stand(self, giant: Giant, square: Square) -> bool:
        """It ends no move on the edge, unless the edges are open. A sentry moves only to capture."""
        return giant.kind != "sentry" and (self.open_edges or not self.is_edge(square))

    @rule
    def may_capture(self, giant: Giant, square: Square) -> bool:
        """It captures on any square within its reach."""
        return True

    @rule
    def is_edge(self, square: Square) -> bool:
        """The edge is the room's outer ring."""
        room = room_of(self)
        return square.column in (1, room.columns) or square.row in (1, room.rows)

    # What else a step can do to the giants

    @rule
    def turn(self, giants: Giants, player: Square) -> Giants:
        """Every giant turns 45 degrees, into its other stance."""
        if giants:
            said = (
                "The giants turn."
                if len(giants) > 1
                else f"The {giants[0].kind} on {giants[0].square} turns."
            )
            self.tell("turn", said, giants=tuple(giants))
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
        if giants:
            self.tell("freeze", "The giants freeze.")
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
        places = {queue[0]: queue[-1].square, queue[-1]: queue[0].square} if len(queue) > 1 else {}
        for giant, square in places.items():
            _tell_slide(self, giant, "is whisked", square)
        return [giant.at(places.get(giant, giant.square)) for giant in giants]

    # For rules to call

    @rule
    def slide(self, giants: Giants, player: Square, way: Callable[[Giant], Direction | None]) -> Giants:
        """Each giant in turn slides one square its `way`, if it is free to stand there."""
        after = list(giants)
        for giant in self.in_order(giants, player):
            direction = way(giant)
            square = giant.square.step(direction) if direction else None
            taken = [player, *(other.square for other in after)]
            if square and square in self.floor and square not in taken and self.may_stand(giant, square):
                _tell_slide(self, giant, "slides", square)
                after[giants.index(giant)] = giant.at(square)
        return after

    @final
    def attacks(self, giant: Giant, square: Square, giants: Giants = ()) -> bool:
        """Whether a giant could capture on a square, with these giants in the way."""
        for between in _lines_of_attack(self, giant, square):
            if between.isdisjoint([other.square for other in giants]):
                return True
        return False

    @final
    def in_order(self, giants: Giants, player: Square) -> list[Giant]:
        """The giants in their order of acting."""
        return sorted(giants, key=lambda giant: self.precedence(giant, player))

    # Typed moves

    def move_words(self, state: State, seat: int) -> dict[str, Mapping[str, str]]:
        """A step may also be typed as the square that it leads to."""
        words = super().move_words(state, seat)
        ends = {
            str(end): step for step in reversed(DIRECTIONS) if (end := self.destination(state.player, step))
        }
        return words | {"direction": {**words["direction"], **ends}}

    def why_not(self, state: State, move: str) -> str:
        if self.outcome(state) or not isinstance(move, str) or move not in DIRECTIONS:
            return super().why_not(state, move)
        square = self.destination(state.player, move)
        if square is None or square not in room_of(self).places:
            return f"There is no way {COMPASS[move]} from {state.player}."
        if square not in self.floor:
            return f"A wall stands on {square}."
        if giant := giant_on(square, state.giants):
            return f"{kit.a(giant.kind).capitalize()} stands on {square}."
        return super().why_not(state, move)

    # Positions as data

    def facts(self, state: State) -> dict[str, Any]:
        """The player's square, and each giant's square and stance. A giant of another kind adds its kind."""
        giants = [
            [str(giant.square), giant.stance, *([] if giant.kind == "giant" else [giant.kind])]
            for giant in state.giants
        ]
        return {"player": str(state.player), "giants": giants}

    def position(self, seed: int | None = None, **facts: Any) -> State:
        """A position from `player` and `giants`. A free player on a goal has won, unless `arrived=False`."""
        kit.check_fact_names(self, facts, ("player", "giants", "arrived"))
        start = self.start(seed)
        try:
            player = read_square(self, facts.get("player", start.player))
            giants = read_giants(self, facts["giants"]) if "giants" in facts else start.giants
        except ValueError as error:
            raise kit.ParameterError(str(error)) from None
        state = start._replace(player=player, giants=giants)
        may_arrive = player in self.goals and not giant_on(player, giants)
        return state._replace(arrived=may_arrive and bool(facts.get("arrived", state != start)))

    def setup(self, state: State) -> dict[str, Any]:
        return self.facts(state) | {"arrived": state.arrived}

    # For the lab

    @shortcut()
    def successors(self, state: State) -> Iterable[tuple[str, State]]:
        """The rules that `apply` calls, without its telling, which is a fifth of a proof's time."""
        taken = [giant.square for giant in state.giants]
        steps = () if _fate(self, state) else _steps_from(self, state.player).items()
        return [
            (step, self.rest_of_turn(self.enter(state, square), effects))
            for step, (square, effects) in steps
            if square not in taken
        ]

    @shortcut(
        *OUR_EFFECTS, "effects", "while_escaping", "act", "precedence", "slide", "enter", "rest_of_turn"
    )
    def search_key(self, state: State) -> Hashable:
        line_up = _line_up(self, state.giants)
        return state if line_up == state.giants else state._replace(giants=line_up)

    @shortcut("enter", "rest_of_turn")
    def estimate(self, state: State) -> float:
        if outcome := self.outcome(state):
            return 0 if outcome == "won" else math.inf
        # An added move may cross what no step can.
        return _steps_to_goal(self).get(state.player, 1 if self.additions.moves else math.inf)

    def measures(self, state: State) -> dict[str, float]:
        steps = _steps_to_goal(self).get(state.player, len(self.floor))
        return {"steps_from_goal": 0 if state.player in self.goals else steps}

    def ending(self, state: State) -> str:
        fate, outcome = _fate(self, state), self.outcome(state)
        if not fate or _OUTCOMES.get(fate) != outcome:
            return outcome or "unfinished"
        if fate != "caught":
            return fate
        if state.player in self.goals:
            return "caught on the goal"
        return "caught on the edge" if self.is_edge(state.player) else "caught in the open"

    def bots(self) -> Mapping[str, kit.Bot]:
        return {"expert": bot.expert}

    def vary_level(self, rng: Random) -> Mapping[str, Any]:
        return {"room": self.level_legend.write(varying.neighbour(self, rng))}

    def landing(self, state: State, move: str) -> tuple[float, float] | None:
        return room_of(self).places[self.apply(state, move).player]

    # For the workbench

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return picture.board(self, state, events, _motto(self))

    def editor(self, ui: Ui) -> Scene:
        return picture.editor(self, ui)

    def summary(self, state: State, seat: int) -> Sequence[str]:
        last = self.level == len(self.level_pack) and not kit.is_redrawn(self)
        whole = "dungeon" if self.level_pack.title == DUNGEON.title else "pack"
        return [f"That was the last room of the {whole}."] if last and self.outcome(state) == "won" else []

    def offer(self, state: State) -> tuple[str, kit.Change] | None:
        if not (onward := super().offer(state)):
            return None
        # Each level is proved under its own rules, so none of this one's may follow the player there.
        label, change = onward
        return label, kit.Change(**dict.fromkeys(kit.settable(Parameters), kit.UNSET), **change.changes)


# A giant's moves, from best to worst


def ranked_moves(game: GiantsChase, giant: Giant, giants: Giants, player: Square) -> Iterator[Giant]:
    """The giant after each move that is open to it, best first. A capture is not among them."""
    is_clear = {other.square for other in giants if other.square is not giant.square}.isdisjoint
    for moved, route, lines, attacks in _weighed_moves(game, giant, player):
        if is_clear(route) and (not lines or any(map(is_clear, lines)) == attacks):
            yield moved


class _Move(NamedTuple):
    moved: Giant
    route: tuple[Square, ...]
    lines_of_attack: tuple[frozenset[Square], ...]
    attacks: bool


@remembered
def _weighed_moves(game: GiantsChase, giant: Giant, player: Square) -> tuple[_Move, ...]:
    """Its moves if it were the only giant, best first.

    Another giant may stand in the way of an attack, so a move that could attack is also weighed as one that
    does not. On a tie, the order of `directions` holds, then the shorter move, and staying comes last.
    """
    routes = [route for route in _routes(game, giant) if game.may_stand(giant, route[-1])]
    ends = [(giant.at(route[-1]), route) for route in routes if player not in route]
    if game.may_stay:
        ends.append((giant, ()))
    moves = [
        _Move(moved, route, _lines_of_attack(game, moved, player), attacks)
        for moved, route in ends
        for attacks in ((True, False) if game.attacks(moved, player) else (False,))
    ]
    return tuple(sorted(moves, key=lambda move: game.weigh(giant, move.moved.square, player, move.attacks)))


@remembered
def _routes(game: GiantsChase, giant: Giant) -> tuple[tuple[Square, ...], ...]:
    """Each run of squares that a giant could go along in an empty room."""
    strides, routes = set(game.strides(giant)), []
    for direction in game.directions(giant):
        route: tuple[Square, ...] = ()
        square = giant.square.step(direction)
        while square and square in game.floor and square != giant.square:
            route += (square,)
            if len(route) in strides:
                routes.append(route)
            square = square.step(direction) if game.may_pass(giant, square) else None
    return tuple(routes)


@remembered
def _lines_of_attack(game: GiantsChase, giant: Giant, square: Square) -> tuple[frozenset[Square], ...]:
    """For each way in which a giant could capture on a square, the squares between, which must be empty."""
    routes = [route for route in _routes(game, giant) if route[-1] == square]
    return tuple(frozenset(route[:-1]) for route in routes if game.may_capture(giant, route[-1]))


def _reason(game: GiantsChase, giant: Giant, moved: Giant, giants: Giants, player: Square) -> str:
    """What set the move that a giant took apart from its next best."""
    moves = list(ranked_moves(game, giant, giants, player))
    if moved is not (moves[0] if moves else giant) or game.attacks(giant, player, giants):
        return kit.explain(game, "act")
    if len(moves) < 2:
        return "It had no other move." if moves else "It had no move."
    others = [other for other in giants if other is not giant]
    attacks = {move.square: game.attacks(move, player, others) for move in moves}
    weights = {to: game.weigh(giant, to, player, attacks[to]) for to in attacks}
    near = {to: (game.distance_between(to, player), game.distance_to_exit(to)) for to in attacks}
    best, rival = moves[0].square, moves[1].square
    lead = f"From {best} it attacks you. " if attacks[best] else ""
    if weights[best] == weights[rival]:
        return f"{lead}{best} ties with {rival}, and comes first in its order of directions."
    if any(weights[to] != (not attacks[to], near[to]) for to in attacks):
        return f"{lead}{best} weighs {weights[best]}, and its next best, {rival}, weighs {weights[rival]}."
    if attacks[best] != attacks[rival]:
        return f"{lead}No other move does."
    if near[best][0] != near[rival][0]:
        among = "such move" if attacks[best] else "move, since none attacks you"
        return f"{lead}{best} is closer to you than {rival}, its next best {among}."
    return f"{lead}{best} is as close to you as {rival}, and closer to the exit."


def _tell_step(game: GiantsChase, state: State, step: str, to: Square, effects: Sequence[Effect]) -> None:
    game.tell(
        "step",
        lambda: f"You step {COMPASS[step]} to {to}.",
        lambda: f"That has {named(game, effects)}.",
        origin=state.player,
        to=to,
        giants=state.giants,
    )


def _tell_choice(game: GiantsChase, giant: Giant, moved: Giant, giants: Giants, player: Square) -> None:
    stays = moved.square is giant.square
    game.tell(
        "stay" if stays else "move",
        lambda: f"The {giant} stays." if stays else f"The {giant} moves to {moved.square}.",
        lambda: _reason(game, giant, moved, giants, player),
        giant=giant,
        origin=giant.square,
        to=moved.square,
    )


def _tell_slide(game: GiantsChase, giant: Giant, verb: str, to: Square) -> None:
    game.tell("slide", lambda: f"The {giant} {verb} to {to}.", giant=giant, origin=giant.square, to=to)


# The player's steps, and the end of the game


@remembered
def _steps_from(game: GiantsChase, player: Square) -> Mapping[str, tuple[Square, tuple[Effect, ...]]]:
    """Each step that ends on the floor, with its square and its effects."""
    ends = {step: game.destination(player, step) for step in DIRECTIONS}
    return kit.FrozenDict(
        {step: (square_named(end), effects_of(game, step)) for step, end in ends.items() if end in game.floor}
    )


@partial(remembered, most=_MOST_POSITIONS)
def _open_steps(game: GiantsChase, player: Square, giants: tuple[Giant, ...]) -> tuple[str, ...]:
    return tuple(step for step, (end, _) in _steps_from(game, player).items() if not giant_on(end, giants))


def _fate(game: GiantsChase, state: State) -> str | None:
    """How the game has ended: one of `_OUTCOMES`, or else whatever outcome the rabbit hole gave."""
    player, giants = state.player, state.giants
    if giant_on(player, giants):
        return "caught"
    if state.arrived and (outcome := game.outcome_on_goal(frozenset(giants), player)):
        kit.check_outcome(game.outcome_on_goal, outcome)
        return {"won": "escaped", "lost": "turned away"}.get(outcome, outcome)
    steps = _steps_from(game, player)
    hemmed_in = len(steps) <= len(giants) and all(giant_on(end, giants) for end, _ in steps.values())
    return "trapped" if hemmed_in and not (game.additions.moves and game.moves(state)) else None


@kit.table
def _steps_to_goal(game: GiantsChase) -> dict[Square, int]:
    """The fewest steps that end on a goal, were there no giants. A square with no way is left out."""
    sources: dict[Square, list[Square]] = {square: [] for square in game.floor}
    for square in sources:
        for end, _ in _steps_from(game, square).values():
            sources[end].append(square)
    steps = {source: 1 for goal in game.goals for source in sources[goal]}
    reached = list(steps)
    for square in reached:
        for source in sources[square]:
            if source not in steps:
                steps[source] = steps[square] + 1
                reached.append(source)
    return steps


@kit.table
def _motto(game: GiantsChase) -> str:
    """A level's first note hints at its rules, so it is shown only while they are still the level's."""
    as_set = all(getattr(game, name) == value for name, value in kit.PackGame.level_defaults(game).items())
    as_written = game.rules() == GiantsChase.rules() and game.outcome.__doc__ == GiantsChase.outcome.__doc__
    return (
        kit.pack_level(game).notes.partition("\n")[0]
        if as_set and as_written and not kit.is_redrawn(game)
        else ""
    )


@remembered
def _line_up(game: GiantsChase, giants: tuple[Giant, ...]) -> tuple[Giant, ...]:
    """The giants in an order that plays the same.

    Under our effects they all turn together, and their order only breaks ties within a stance.
    """
    return tuple(sorted(giants, key=attrgetter("stance"))) if _has_our_effects(game) else giants


@kit.table
def _has_our_effects(game: GiantsChase) -> bool:
    """A parameter can name an effect of a designer's with no rule overridden."""
    return all(
        name_of(game, effect) in OUR_EFFECTS for step in DIRECTIONS for effect in effects_of(game, step)
    )
