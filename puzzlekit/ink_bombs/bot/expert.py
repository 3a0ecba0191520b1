"""The expert, which plans by beam search through the game's own rules, and the plain strategy."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from random import Random
from typing import NamedTuple

from ..parameters import to_come
from ..rules.moves import Engine, rolls
from ..state import State
from .search import tour

#: A search in which every line dies is made again, wider.
_WIDTHS = (16, 80)
_DEPTH, _ENDLESS_DEPTH = 48, 20
_ALIKE = 2
_WON, _DOOMED = 1e7, -1e5
_ROLLS, _STOPS, _ROLL_DEPTH, _AFTER_A_ROLL = 40, 6, 8, (3, 6)
_MOST_SEEN = 40
_BOMB_WORTH = (0, 22, 38, 50, 59, 66)


def plain(game: Engine, state: State, seat: int, rng: Random) -> str:
    """Discover north if it is blank, bomb it if it is a wall, else step north."""
    legal = game.moves(state)
    return next((move for move in ("discover N", "N", "bomb N") if move in legal), legal[0])


def promise(game: Engine, state: State) -> float:
    """How good a position looks: progress, what is left to spend, and how far off the next thing is."""
    bombs = state.bombs
    value: float = 45 * state.health + 8 * min(state.poise, game.poise + 2) + 0.3 * state.kills
    value += _BOMB_WORTH[bombs] if bombs < len(_BOMB_WORTH) else _BOMB_WORTH[-1] + 4 * (bombs - 5)
    if game.goal == "checkpoints":
        wanted = not state.reached.issuperset(game.checkpoints)
        value += 60 * len(state.reached) - 10 * (wanted and tour(game, state))
        # With few bombs, drawing on through the list is the way to more.
        return value + 3 * state.discovered - (bombs < 2) * 2 * _way_on(game, state)
    if game.goal == "loops":
        value += 120 * state.loops + 30 * bool(state.sheet.tiles[state.at].breaches) + 3 * state.discovered
    else:
        value += 30 * state.levels_won + 24 * state.discovered
    return value - 3 * _way_on(game, state)


def _way_on(game: Engine, state: State) -> int:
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


def plan(game: Engine, state: State, rng: Random) -> tuple[str, ...]:
    """A win if one is in sight, else half of the best line; the rest keeps it clear of dead ends."""
    if rolls(game) and to_come(game, state) and (moves := _plan_for_a_roll(game, state, rng)):
        return moves
    depth = _ENDLESS_DEPTH if game.goal == "endless" else _DEPTH
    for width in _WIDTHS:
        best = _beam(game, state, width, depth)
        if best.value > _DOOMED:
            break
    return best.moves if game.outcome(best.state) else best.moves[: depth // 2]


def _plan_for_a_roll(game: Engine, state: State, rng: Random) -> tuple[str, ...]:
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


def _beam(game: Engine, state: State, width: int, depth: int, stops: list[_Line] | None = None) -> _Line:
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


def _line(game: Engine, moves: tuple[str, ...], state: State) -> _Line:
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

    def __call__(self, game: Engine, state: State, seat: int, rng: Random) -> str:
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
