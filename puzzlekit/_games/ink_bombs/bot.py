"""The expert, which plans by beam search through the game's own rules, and the plain strategy."""

from collections import Counter
from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from .search import Searchable
from .state import State

WIDTH = 16
DEPTH = 16
#: How many moves of a plan are played before the next is made. The rest is there to keep clear of dead ends.
TRUSTED = 8
_ALIKE = 2
_MOST_SEEN = 40
_BOMB_WORTH = (0, 22, 38, 50, 59, 66)


def plain(game: Searchable, state: State, seat: int, rng: Random) -> str:
    """Discover north if it is blank, bomb it if it is a wall, else step north."""
    legal = game.moves(state)
    return next((move for move in ("discover N", "N", "bomb N") if move in legal), legal[0])


def promise(game: Searchable, state: State) -> float:
    """How good an unfinished position looks: progress, what is left to spend, and how far the next thing is."""
    bombs = state.bombs
    value: float = 45 * state.health + 8 * min(state.poise, game.poise + 2) + 0.3 * state.kills
    value += _BOMB_WORTH[bombs] if bombs < len(_BOMB_WORTH) else _BOMB_WORTH[-1] + 4 * (bombs - 5)
    if game.goal == "checkpoints":
        wanted = not state.reached.issuperset(game.checkpoints)
        return value + 50 * len(state.reached) + 4 * state.discovered - 12 * (wanted and game._tour(state))
    value += 30 * state.levels_won + (8 if game.goal == "loops" else 24) * state.discovered
    if game.goal == "loops":
        value += 90 * state.loops + 4 * len(state.entered)
    return value - 3 * _way_on(game, state)


def _way_on(game: Searchable, state: State) -> int:
    """Steps to the nearest opening or loot, or to the last room once it is drawn. A bomb is as good as four."""
    sheet = state.sheet
    drawing = bool(game._to_come(state))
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


def plan(game: Searchable, state: State) -> tuple[str, ...]:
    """A win if one is in sight, else the start of the best line. A line that dies is tried again, wider."""
    for width in (WIDTH, 6 * WIDTH):
        moves, ended = _beam(game, state, width)
        if ended != "stuck":
            break
    return moves if ended == "won" else moves[:TRUSTED]


def _beam(game: Searchable, state: State, width: int) -> tuple[tuple[str, ...], str]:
    beam = [_Line(0, (), state)]
    for _ in range(DEPTH):
        following: dict[Hashable, _Line] = {}
        over = []
        for _, moves, before in beam:
            for move, after in game.successors(before):
                outcome = game.outcome(after)
                if outcome == "won":
                    return (*moves, move), "won"
                if outcome:
                    over.append(_Line(game.score(after), (*moves, move), after))
                elif (key := game.search_key(after)) not in following:
                    following[key] = _Line(game.evaluate(after, 1), (*moves, move), after)
        if not following:
            return max(over or beam, key=lambda line: line.value).moves, "stuck"
        # A bomb or a hit costs now and pays later, so lines that are merely alike must not crowd those out.
        alike: Counter[Hashable] = Counter()
        beam = []
        for line in sorted(following.values(), key=lambda line: -line.value):
            kind = line.state.at, line.state.bombs, line.state.discovered
            alike[kind] += 1
            if alike[kind] <= _ALIKE:
                beam.append(line)
                if len(beam) == width:
                    break
    return beam[0].moves, "open"


class Expert:
    """It keeps to its plan for as long as the game goes as planned, and otherwise plans afresh."""

    def __init__(self) -> None:
        self._rules: object = None
        self._next: list[tuple[State, str]] = []

    def __call__(self, game: Searchable, state: State, seat: int, rng: Random) -> str:
        # The seed is redrawn for every move, so it is no part of what was expected.
        here, rules = state._replace(seed=0), (type(game), game.params)
        expected = [position for position, _ in self._next[:2]] if rules == self._rules else []
        if here in expected:
            del self._next[: expected.index(here)]
        else:
            self._rules, self._next = rules, []
            for move in plan(game, state):
                self._next.append((state._replace(seed=0), move))
                state = game.apply(state, move)
        return self._next[0][1]

    def __repr__(self) -> str:
        return "expert"
