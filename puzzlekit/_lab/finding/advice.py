"""Advice on the level that a designer is drawing: what an edit would do, and rooms that she might prefer."""

import time
from collections.abc import Generator
from dataclasses import replace
from typing import Any, NamedTuple

from puzzlekit._core import text
from puzzlekit._core.chance import Stream
from puzzlekit._lab.measuring.solving import MAX_STATES, Solved
from puzzlekit._lab.solver.requirement import Requirement
from puzzlekit._levels.grid_game import GridGame, current_level
from puzzlekit._levels.grids.grid import Grid, Place

from . import find
from .brief import Brief
from .climb import Climb

#: For each variation.
_SECONDS = 6


class Offer(NamedTuple):
    grid: Grid
    words: str


class Offers(NamedTuple):
    """The rooms that have been found so far, or `why` there are none."""

    rooms: tuple[Offer, ...] = ()
    why: str = ""


def effect(before: Solved, after: Solved) -> tuple[str, int]:
    """What an edit does to the shortest win, and by how many moves. A lost requirement breaks a level too."""
    was, now = before.shortest, after.shortest
    if after.status == "unsolvable":
        return "same" if before.status == "unsolvable" else "broken", 0
    if now is None or before.status == "unknown":
        return "unknown", 0
    if was is None:
        return "mended", now
    if before.ruling and before.ruling.holds and after.ruling and not after.ruling.holds:
        return "unknown" if after.ruling.holds is None else "broken", 0
    return "longer" if now > was else "shorter" if now < was else "same", abs(now - was)


def _brief(game: GridGame[Any], locked: frozenset[Place]) -> Brief:
    level = current_level(game)
    needs = Requirement.of(level.using, level.without)
    return Brief(frozenset(), 0, MAX_STATES, requirement=needs, locked=locked)


def variations(game: GridGame[Any], locked: frozenset[Place], seed: int) -> Generator[Any, None, Offers]:
    """Rooms much like this one that are a little longer, much longer and shorter."""
    game, rooms = find.alone(game), dict[Grid, Offer]()
    asked = _brief(game, locked)
    found = yield from asked.solved(game)
    now = len(found.moves)
    wanted = [range(now + 1, now + 4), range(now + 4, 2 * now + 12), range((now + 1) // 2, now)]
    if found.status != "solved":
        wanted = [range(1, 8), range(8, 14), range(14, 40)]
    for lengths in filter(None, wanted):
        climb, rng = Climb(), Stream(seed, "variation", lengths.start)
        limit = min(max(find.MAX_STATES, 4 * found.states), MAX_STATES)
        near = replace(asked, lengths=frozenset(lengths), max_states=limit, original=game.level_grid)
        until = time.time() + _SECONDS
        for _ in climb.go(game, near, rng, find.TRIES):
            if time.time() > until:
                break
            yield None
        if climb.hit and isinstance(varied := climb.hit.game, GridGame):
            grid, moves = varied.level_grid, len(climb.hit.found.moves)
            difference = f" ({moves - now:+})".replace("-", "−") if found.status == "solved" else ""
            rooms[grid] = Offer(grid, text.count(moves, "move") + difference)
            yield Offers(tuple(rooms.values()))
    advice = "Unlock some squares, or ask again." if locked else "Ask again to try others."
    return Offers(tuple(rooms.values()), "" if rooms else f"No variation was found in the time. {advice}")


def tidying(game: GridGame[Any], locked: frozenset[Place], seed: int) -> Generator[Any, None, Offers]:
    """The room without what makes no difference to its shortest win, or to a requirement that it meets."""
    game = find.alone(game)
    asked = _brief(game, locked)
    found = yield from asked.solved(game)
    if found.status != "solved":
        return Offers(why="Only a level whose shortest win is known can be tidied.")
    if not (yield from asked.is_as_good(game, found)):
        asked = replace(asked, requirement=None)
    tidy: Any = yield from asked.tidied(game, found)
    if not (gone := _things(game.level_grid) - _things(tidy.level_grid)):
        return Offers(why=f"Nothing {'that is unlocked ' if locked else ''}was found to be needless.")
    words = f"{text.count(gone, 'thing')} fewer, still {text.count(len(found.moves), 'move')}"
    return Offers((Offer(tidy.level_grid, words),))


def _things(grid: Grid) -> int:
    return sum(map(len, grid.squares.values())) + len(grid.walls)
