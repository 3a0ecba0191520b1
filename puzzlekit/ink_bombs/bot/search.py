"""What the solver needs: which positions are the same, and how many moves a win takes at least."""

import math
from collections.abc import Hashable
from itertools import chain

from puzzlekit.kit import shortcut, table

from ..parameters import room_lists, to_come
from ..rules.moves import Engine, next_room
from ..state import State
from ..state.sheet import beside, distance

_MOST_OUTLOOKS = 1000


def search_key(game: Engine, state: State) -> Hashable:
    return (
        state.sheet.tiles.fingerprint,
        state.monsters.fingerprint,
        state.room_monsters.fingerprint,
        state.path.fingerprint,
        state.loot.fingerprint,
        state.entered.fingerprint,
        state.loops if game.goal == "loops" else 0,
        state.head,
        state.health,
        state.poise,
        state.calm if state.poise < game.poise else 0,
        state.bombs,
        state.levels_won,
        state.listed,
        state.reached,
        state.seed if game.dice else 0,
    )


def estimate(game: Engine, state: State, usual_shapes: bool = True) -> float:
    """Monsters are left out of account, so no change to how they behave can make this too high."""
    if outcome := game.outcome(state):
        return 0 if outcome == "won" else math.inf
    if game.goal == "loops":
        wanted = max(1, game.loops_to_win - state.loops)
        return wanted + max(0, wanted - state.sheet.breaches)
    if game.goal == "checkpoints":
        return tour(game, state)
    return math.inf if game.goal == "endless" else _through_lists(game, state, usual_shapes)


def _for_any_goal(game: Engine, state: State) -> float:
    return {None: 1, "won": 0}.get(game.outcome(state), math.inf)


@shortcut("has_won", "clears_level", otherwise=_for_any_goal)
def for_any_shapes(game: Engine, state: State) -> float:
    """A weaker estimate, which takes nothing for granted about the openings of the rooms to come."""
    return estimate(game, state, usual_shapes=False)


def tour(game: Engine, state: State) -> int:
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


def _through_lists(game: Engine, state: State, usual_shapes: bool) -> int:
    """A room takes a move to discover, and one to make or reach its opening. Then comes a last step.

    The second move is saved where a square has openings to spare, and the first step away from here is
    an extra one unless it can land on an opening.
    """
    sheet, at = state.sheet, state.at
    rooms, spare, first_open = _outlook(game, state)
    walk = 0 if to_come(game, state) else max(1, min((distance(at, s) for s in state.newest), default=1))
    if not rooms or not usual_shapes:
        return rooms + max(1, walk)
    spare += sum(map(len, sheet.doors.values())) - len(sheet.doors)
    if walk:
        return rooms + walk + max(0, rooms - spare)
    openings = len(sheet.doors.get(at) or "")
    to_blank = sum(not sheet.is_drawn(beside(at, side)) for side in sheet.tiles[at].walls)
    from_here = openings + min(state.bombs, to_blank)
    extra = (
        from_here < rooms and from_here <= first_open and not any(map(sheet.doors.get, sheet.neighbours(at)))
    )
    return rooms + 1 + max(0, rooms - spare - bool(openings) + extra)


@table
def _outlooks(game: Engine) -> dict[tuple[int, ...], tuple[int, int, int]]:
    return {}


def _outlook(game: Engine, state: State) -> tuple[int, int, int]:
    """How many rooms are still to come, their spare openings, and the first whose entrance has one."""
    key = state.levels_won, state.listed, state.discovered, state.seed
    if key not in _outlooks(game):
        if len(_outlooks(game)) > _MOST_OUTLOOKS:
            _outlooks(game).clear()
        listed = chain(to_come(game, state), *room_lists(game)[state.levels_won + 1 :])
        rooms = [
            next_room(game, kind, number, state.seed)[1]
            for number, kind in enumerate(listed, state.discovered + 1)
        ]
        spare = sum(max(0, len(room.exits(square)) - 1) for room in rooms for square in room.walls)
        first_open = next((n for n, room in enumerate(rooms) if room.exits(room.entrance)), len(rooms))
        _outlooks(game)[key] = len(rooms), spare, first_open
    return _outlooks(game)[key]
