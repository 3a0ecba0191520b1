"""Small changes to a room, for `generate` to search through."""

from collections.abc import Callable
from random import Random

from ..notation import Room
from ..state import LINES, STEPS, Giant, Square

_ATTEMPTS = 40
#: Past this share of walls a room is a maze, and its length owes nothing to the giants.
_MOST_WALLS = 0.12


def neighbour(room: Room, rng: Random) -> Room:
    """A room one change away that is still worth solving. Its size, giants and rules are kept."""
    changes: dict[Callable[[Room, Random], Room], int] = {
        _move_giant: 8 * bool(room.giants),
        _turn_giant: 2 * bool(room.giants),
        _add_giant: 4 * (len(room.giants) < 2),
        _add_wall: 4 * (len(room.walls) < _MOST_WALLS * room.columns * room.rows),
        _remove_wall: 2 * bool(room.walls),
        _move_goal: 1,
        _move_player: 1,
    }
    least = max(1, min(3, _steps_to_goal(room)))
    for change in rng.choices(list(changes), list(changes.values()), k=_ATTEMPTS):
        varied = change(room, rng)
        if varied != room and _steps_to_goal(varied) >= least:
            return varied
    return room


def _empty(room: Room) -> list[Square]:
    taken = {room.player, *room.goals, *room.walls, *(giant.square for giant in room.giants)}
    return [square for square in room.squares() if square not in taken]


def _apart(a: Square, b: Square) -> int:
    return max(abs(a.column - b.column), abs(a.row - b.row))


def _near_the_way(room: Room, squares: list[Square], slack: int) -> list[Square]:
    """Those on a walk to the goal that is little longer than need be. Elsewhere a piece seldom matters."""

    def to_goal(square: Square) -> int:
        return min(_apart(square, goal) for goal in room.goals)

    longest = to_goal(room.player) + slack
    return [
        square for square in squares if _apart(room.player, square) + to_goal(square) <= longest
    ] or squares


def _lairs(room: Room) -> list[Square]:
    """Where a giant may fairly start: off the edge, and not on top of the player."""
    inner = (s for s in _empty(room) if 1 < s.column < room.columns and 1 < s.row < room.rows)
    return _near_the_way(room, [square for square in inner if _apart(square, room.player) > 1], 2)


def _with_giant(room: Room, old: Giant | None, new: Giant) -> Room:
    return room._replace(giants=(*(giant for giant in room.giants if giant is not old), new))


def _move_giant(room: Room, rng: Random) -> Room:
    giant, lairs = rng.choice(room.giants), _lairs(room)
    near = [square for square in lairs if _apart(square, giant.square) <= 2]
    return _with_giant(room, giant, giant.at(rng.choice(near + near + lairs))) if lairs else room


def _turn_giant(room: Room, rng: Random) -> Room:
    giant = rng.choice(room.giants)
    return _with_giant(room, giant, giant.turned())


def _add_giant(room: Room, rng: Random) -> Room:
    lairs = _lairs(room)
    return _with_giant(room, None, Giant(rng.choice(lairs), rng.choice(list(LINES)))) if lairs else room


def _add_wall(room: Room, rng: Random) -> Room:
    empty = _near_the_way(room, _empty(room), rng.choice((0, 1, 2)))
    return room._replace(walls=room.walls | {rng.choice(empty)}) if empty else room


def _remove_wall(room: Room, rng: Random) -> Room:
    return room._replace(walls=room.walls - {rng.choice(sorted(room.walls))})


def _move_goal(room: Room, rng: Random) -> Room:
    step, free = rng.choice(list(STEPS)), {*_empty(room), *room.goals}
    goals = frozenset(to for goal in room.goals if (to := goal.step(step)) and to in free)
    return room._replace(goals=goals) if len(goals) == len(room.goals) else room


def _move_player(room: Room, rng: Random) -> Room:
    near = [square for square in _empty(room) if _apart(square, room.player) <= 2]
    clear = [square for square in near if all(_apart(square, giant.square) > 1 for giant in room.giants)]
    return room._replace(player=rng.choice(clear)) if clear else room


def _steps_to_goal(room: Room) -> int:
    """The fewest steps round the walls, or 0 if there is no way."""
    unseen = set(room.squares()) - room.walls - {room.player}
    ring = {room.player}
    for steps in range(1, len(unseen) + 1):
        ring = unseen & {square.step(step) for square in ring for step in STEPS}
        unseen -= ring
        if not ring or ring & room.goals:
            return steps if ring else 0
    return 0
