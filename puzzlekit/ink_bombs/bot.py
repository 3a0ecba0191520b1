"""The expert, which plans by beam search through the game's own rules, and what the solver takes as read."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from itertools import chain
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from puzzlekit.kit import Hint, remembered, shortcut

from .controls import preview
from .parameters import every_room, rolls, room_lists, to_come, type_of_room
from .persistent_map import PersistentMap
from .sheet import Square, beside, distance
from .state import State

if TYPE_CHECKING:
    from .rules import InkBombs

#: An estimate holds however monsters behave, but not if the map is drawn or the goal is met in another way.
MAP_RULES = (
    "take_step",
    "end_turn",
    "enter_square",
    "clears_level",
    "discover_room",
    "set_off_bomb",
    "has_won",
)

#: A search in which every line dies is made again, wider.
_WIDTHS = (16, 80)
_DEPTH, _ENDLESS_DEPTH = 48, 20
_ALIKE = 2
_WON, _DOOMED = 1e7, -1e5
_ROLLS, _STOPS, _ROLL_DEPTH, _AFTER_A_ROLL = 40, 6, 8, (3, 6)
_MOST_SEEN = 40
_BOMB_WORTH = (0, 22, 38, 50, 59, 66)
_NO_BLOTS: PersistentMap[Square, int] = PersistentMap()


def plain(game: InkBombs, state: State, seat: int, rng: Random) -> str:
    """Discover north if it is blank, bomb it if it is a wall, else step north."""
    legal = game.moves(state)
    return next((move for move in ("discover N", "N", "bomb N") if move in legal), legal[0])


def promise(game: InkBombs, state: State, seat: int) -> float:
    """How good a position looks: progress, what is left to spend, and how far off the next thing is."""
    bombs = state.bombs
    value: float = 45 * state.health + 8 * min(state.poise, game.poise + 2) + 0.3 * state.kills
    value += _BOMB_WORTH[bombs] if bombs < len(_BOMB_WORTH) else _BOMB_WORTH[-1] + 4 * (bombs - 5)
    if game.goal == "checkpoints":
        wanted = not state.reached.issuperset(game.checkpoints)
        value += 60 * len(state.reached) - 10 * (wanted and _tour(game, state))
        # With few bombs, drawing on through the list is the way to more.
        return value + 3 * state.discovered - (bombs < 2) * 2 * _way_on(game, state)
    if game.goal == "loops":
        value += 120 * state.loops + 30 * bool(state.sheet.tiles[state.at].breaches) + 3 * state.discovered
    else:
        value += 30 * state.levels_won + 24 * state.discovered
    return value - 3 * _way_on(game, state)


def _way_on(game: InkBombs, state: State) -> int:
    """Steps to the nearest opening or loot, four at most with a bomb; or to the last room, if drawn."""
    sheet = state.sheet
    drawing = bool(to_come(game, state))
    most = 4 if drawing and state.bombs else _MOST_SEEN
    seen, ring, steps = {state.at}, [state.at], 0
    while ring and steps < most and len(seen) <= _MOST_SEEN:
        for square in ring:
            if (
                (sheet.doors.get(square) or state.loot.get(sheet.tiles[square].room))
                if drawing
                else square in state.newest
            ):
                return steps
        ring = list(
            dict.fromkeys(way for square in ring for way in sheet.neighbours(square) if way not in seen)
        )
        seen.update(ring)
        steps += 1
    return min(most, steps + 10)


class _Line(NamedTuple):
    value: float
    moves: tuple[str, ...]
    state: State


def plan(game: InkBombs, state: State, rng: Random) -> tuple[str, ...]:
    """A win if one is in sight, else half of the best line; the rest keeps it clear of dead ends."""
    if rolls(game) and to_come(game, state) and (moves := _plan_for_a_roll(game, state, rng)):
        return moves
    depth = _ENDLESS_DEPTH if game.goal == "endless" else _DEPTH
    for width in _WIDTHS:
        best = _beam(game, state, width, depth)
        if best.value > _DOOMED:
            break
    return best.moves if game.outcome(best.state) else best.moves[: depth // 2]


def _plan_for_a_roll(game: InkBombs, state: State, rng: Random) -> tuple[str, ...]:
    """The way to the next discovery that does best on average over the rooms that it might bring."""
    stops: list[_Line] = []
    best = _beam(game, state, _WIDTHS[0], _ROLL_DEPTH, stops)
    if game.outcome(best.state) == "won":
        return best.moves
    listed, seeds = to_come(game, state)[0], [rng.getrandbits(48) for _ in range(_ROLLS)]
    futures = {game.room_type(listed, state.discovered + 1, seed): seed for seed in seeds}.values()

    def prospect(stop: _Line) -> float:
        rolled = (game.apply(stop.state._replace(seed=seed), stop.moves[-1]) for seed in futures)
        return sum(_beam(game, after, *_AFTER_A_ROLL).value - len(stop.moves) for after in rolled)

    choices = _unalike(stops, _STOPS, lambda stop: (stop.state.at, stop.state.bombs, stop.moves[-1]), 1)
    return max(choices, key=prospect).moves if choices else ()


def _beam(game: InkBombs, state: State, width: int, depth: int, stops: list[_Line] | None = None) -> _Line:
    """The best line. With `stops`, a line about to discover a room is put there and goes no further."""
    beam = [_line(game, (), state)]
    for made in range(depth):
        following: dict[Hashable, _Line] = {}
        for value, moves, before in beam:
            for move, after in game.successors(before):
                if stops is not None and after.discovered > before.discovered:
                    stops.append(_Line(value - made, (*moves, move), before))
                elif (key := game.search_key(after)) not in following:
                    following[key] = line = _line(game, (*moves, move), after)
                    if line.value >= _WON:
                        return line
        if not following:
            break
        # A bomb or a hit costs now and pays later, so lines that are merely alike must not crowd those out.
        beam = _unalike(following.values(), width, lambda line: (line.state.at, line.state.bombs), _ALIKE)
    return beam[0]


def _line(game: InkBombs, moves: tuple[str, ...], state: State) -> _Line:
    outcome = game.outcome(state)
    if outcome:
        return _Line(
            _WON if outcome == "won" else _DOOMED - 1 / (2 + max(0, game.score(state))), moves, state
        )
    return _Line(game.evaluate(state, 1), moves, state)


def _unalike(lines: Iterable[_Line], most: int, kind: Callable[[_Line], Hashable], alike: int) -> list[_Line]:
    """The best lines, with no more than `alike` of a kind."""
    kept: list[_Line] = []
    kinds: Counter[Hashable] = Counter()
    for line in sorted(lines, key=lambda line: -line.value):
        kinds[kind(line)] += 1
        if kinds[kind(line)] <= alike:
            kept.append(line)
            if len(kept) == most:
                break
    return kept


class Expert:
    """It keeps to its plan for as long as the game goes as planned, and otherwise plans afresh."""

    def __init__(self) -> None:
        self._rules: object = None
        self._next: list[tuple[State, str]] = []

    def __call__(self, game: InkBombs, state: State, seat: int, rng: Random) -> str:
        # The seed is redrawn for every move, so it is no part of what was expected.
        here, rules = state._replace(seed=0), (type(game), game.params)
        expected = [position for position, _ in self._next[:2]] if rules == self._rules else []
        if here in expected:
            del self._next[: expected.index(here)]
        else:
            self._rules, self._next = rules, []
            for move in plan(game, state, rng):
                self._next.append((state._replace(seed=0), move))
                state = game.apply(state, move)
        return self._next[0][1]

    def __repr__(self) -> str:
        return "expert"


def hint(game: InkBombs, state: State, seat: int, rng: Random) -> Hint | None:
    """The expert's move, unless a win is so near that the hint can be left to the solver."""
    near = 15 if game.goal in ("rooms", "campaign") else 4
    if game.outcome(state) or (not rolls(game) and game.estimate(state) <= near):
        return None
    move = plan(game, state, rng)[0]
    return Hint(move, f"The expert would play {move}. {preview(game, state, move).words}".strip())


# For the solver


def search_key(game: InkBombs, state: State) -> Hashable:
    """The position without what only the score and the picture read, and without idle luck or calm."""
    calm = state.calm if state.poise < game.poise else 0
    seed = state.seed if game.dice or game.adds_luck else 0
    return state._replace(seed=seed, calm=calm, turns=0, kills=0, blots=_NO_BLOTS)


def estimate(game: InkBombs, state: State, usual_shapes: bool = True) -> float:
    """Monsters are left out of account, so no change to how they behave can make this too high."""
    if outcome := game.outcome(state):
        return 0 if outcome == "won" else math.inf
    if game.goal == "loops":
        wanted = max(1, game.loops_to_win - state.loops)
        return wanted + max(0, wanted - state.sheet.breaches)
    if game.goal == "checkpoints":
        return _tour(game, state)
    return math.inf if game.goal == "endless" else _through_lists(game, state, usual_shapes)


def _estimate_for_any_goal(game: InkBombs, state: State) -> float:
    return {None: 1, "won": 0}.get(game.outcome(state), math.inf)


@shortcut(*MAP_RULES, otherwise=_estimate_for_any_goal)
def estimate_for_any_shapes(game: InkBombs, state: State) -> float:
    """A weaker estimate, which takes nothing for granted about the openings of the rooms to come."""
    return estimate(game, state, usual_shapes=False)


def _tour(game: InkBombs, state: State) -> int:
    """The way to the nearest checkpoint, a spanning tree of them all, and a room if one is needed."""
    left = [square for square in game.checkpoints if square not in state.reached]
    if not left:
        return 1
    moves = min(distance(state.at, square) for square in left) + (not all(map(state.sheet.is_drawn, left)))
    apart = {square: distance(left[0], square) for square in left[1:]}
    while apart:
        joined = min(apart, key=apart.__getitem__)
        moves += apart.pop(joined)
        apart = {square: min(far, distance(joined, square)) for square, far in apart.items()}
    return moves


def _through_lists(game: InkBombs, state: State, usual_shapes: bool) -> int:
    """A room takes a move to discover, and one to make or reach its opening. Then comes a last step.

    The second move is saved where a square has openings to spare, and the first step away from here is
    an extra one unless it can land on an opening.
    """
    sheet, at, left = state.sheet, state.at, to_come(game, state)
    rooms, spare, first_open = _outlook(game, left, state.levels_won, state.discovered, state.seed)
    walk = 0 if left else max(1, min((distance(at, s) for s in state.newest), default=1))
    if not rooms or not usual_shapes:
        return rooms + max(1, walk)
    doors = sheet.doors.values()
    spare += sum(map(len, doors)) - len(doors)
    if walk:
        return rooms + walk + max(0, rooms - spare)
    openings = len(sheet.doors.get(at) or "")
    to_blank = sum([not sheet.is_drawn(beside(at, side)) for side in sheet.tiles[at].walls])
    from_here = openings + min(state.bombs, to_blank)
    extra = (
        from_here < rooms and from_here <= first_open and not any(map(sheet.doors.get, sheet.neighbours(at)))
    )
    return rooms + 1 + max(0, rooms - spare - bool(openings) + extra)


@remembered
def _outlook(game: InkBombs, left: tuple[int, ...], won: int, drawn: int, seed: int) -> tuple[int, int, int]:
    """How many rooms are still to come, their spare openings, and the first whose entrance has one."""
    listed = enumerate(chain(left, *room_lists(game)[won + 1 :]), drawn + 1)
    rooms = [every_room(game)[type_of_room(game, kind, number, seed)] for number, kind in listed]
    spare = sum(max(0, len(room.exits(square)) - 1) for room in rooms for square in room.walls)
    first_open = next((n for n, room in enumerate(rooms) if room.exits(room.entrance)), len(rooms))
    return len(rooms), spare, first_open
