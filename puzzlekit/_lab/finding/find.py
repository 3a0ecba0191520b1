"""`find_levels` and `generate`: new levels, found by local search and proved by the solver."""

import math
import time
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from itertools import count, takewhile
from numbers import Real
from typing import Any, TypeVar

from puzzlekit._core.chance import Stream, settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._core.errors import ParameterError, brief, did_you_mean
from puzzlekit._core.whole import check_whole, is_whole
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.solver.requirement import Requirement, Wanted
from puzzlekit._lab.solver.solve import snapshot, state_limit
from puzzlekit._lab.workers.jobs import Job
from puzzlekit._levels.grid_game import GridGame, current_level
from puzzlekit._levels.pack_game import PackGame
from puzzlekit._levels.packs.pack import Pack

from .brief import Brief, lengths_in
from .climb import Climb, nothing_found
from .gallery import Found, Gallery, best_of, described

G = TypeVar("G", bound=Game[Any])

TRIES = 1000
MAX_STATES = 30_000
_MOST_CLIMBS = 100_000
#: The search ends early once it has this many times as many different levels as were asked for.
_CHOICE = 2


def generate(
    game: G,
    shortest: int | Iterable[int] = range(10, 15),
    seed: int | None = 0,
    unique: bool = False,
    tries: int = TRIES,
    max_states: int = MAX_STATES,
    *,
    using: Wanted = None,
    without: Wanted = None,
) -> G:
    """The game with one new level, found as `find_levels` finds them, in up to `tries` small changes.

    The same seed gives the same level. Where a game has chance, the proof is for `start(seed)`.
    """
    given, seed = snapshot(game), settle_seed(seed)
    check_whole("tries", tries, 1)
    asked = Brief(lengths_in(shortest), seed, state_limit(max_states), unique, Requirement.of(using, without))
    climb, opening = Climb(), "Interrupted. "
    with suppress(KeyboardInterrupt), Progress("Generating", tries, "level") as bar:
        tried = 0
        for _ in climb.go(given, asked, Stream(seed, "generate"), tries):
            bar.update(climb.faults.total() - tried)
            tried = climb.faults.total()
        opening = ""
    if not climb.hit:
        raise nothing_found(game, asked, [climb], opening)
    if caveat := f"{climb.hit.ruling.why} {for_proofs(game).note}".strip():
        warnings.warn(caveat, stacklevel=2)
    return climb.hit.game.replace()  # type: ignore[return-value]


def find_levels(
    game: Game[Any],
    n: int = 12,
    *,
    place: Mapping[str, int | tuple[int, int] | range] | None = None,
    needs: str | Iterable[str] = (),
    using: Wanted = None,
    without: Wanted = None,
    differs_from: Game[Any] | type[Game[Any]] | None = None,
    shortest: int | Iterable[int] = range(10, 41),
    unique: bool = False,
    seconds: float = 60,
    seed: int | None = 0,
    jobs: int = -1,
    max_states: int = MAX_STATES,
) -> Pack:
    """A pack of up to `n` different levels, the hardest first, each grown from the game's room.

    `place` gives how many of a thing a level has in all, as a number or a range with both ends included.
    Walls come and go, and any other thing is only moved or taken out. Each level is proved to:

    - Have a shortest win of one of the lengths in `shortest`, and with `unique`, only one.
    - Need each thing in `needs`: without them all, its shortest win has another length, or it has none.
    - Be won only `using` some moves or events, and yet `without` others.
    - Have another shortest win, or none, under the rules `differs_from`.

    A thing is taken out if the level would be as long, and would meet `using`, `without` and `unique`,
    without it. The search ends after `seconds`, or when it has plenty to choose from. If it ends early, the
    same seed gives the same levels. If there are none, NoLevelFound names the condition that failed.
    """
    game, seed = snapshot(game), settle_seed(seed)
    check_whole("n", n, 1)
    if not isinstance(seconds, Real) or not 0 < float(seconds) < math.inf:
        raise ParameterError(f"seconds must be a number above 0, not {brief(seconds)}.")
    if not isinstance(game, PackGame):
        raise ParameterError(
            f"{type(game).__name__} keeps no levels in packs. pk.generate can vary its level."
        )
    things = (needs,) if isinstance(needs, str) else tuple(needs)
    asked = Brief(
        lengths_in(shortest),
        seed,
        state_limit(max_states),
        unique,
        Requirement.of(using, without),
        _amounts(game, place or {}, things),
        things,
        _other_rules(game, differs_from),
    )
    climbs, found = _search(alone(game), asked, n, time.time() + seconds, jobs)
    if not found:
        raise nothing_found(game, asked, climbs)
    return Gallery.of(game, found[:n], n, seed)


def alone(game: G) -> G:
    """Each change to a level is an edit to its pack, so the rest of the pack is left behind."""
    return game.replace(level_pack=Pack((current_level(game)._replace(solutions=()),)), level=1)


def _amounts(game: Game[Any], place: Mapping[str, Any], needs: tuple[str, ...]) -> dict[str, range]:
    """A thing that is needed, and is neither placed nor in the room, is placed once."""
    if not isinstance(game, GridGame):
        if place or needs:
            raise ParameterError(
                f"place and needs are for things of a legend, and {type(game).__name__} has none."
            )
        return {}
    if not isinstance(place, Mapping):
        raise ParameterError(f'place is a dict such as {{"ice": (4, 10), "key": 1}}, not {brief(place)}.')
    grid, amounts = game.level_grid, {}
    for thing in {*place, *needs} - set(grid.things):
        raise ParameterError(f"The legend has no {brief(thing)}.{did_you_mean(str(thing), grid.things)}")
    for thing, given in {**{each: 1 for each in needs if not grid[each]}, **place}.items():
        ends = (given[0], given[-1]) if isinstance(given, range) and given else given
        ends = tuple(ends) if isinstance(ends, tuple | list) else (ends, ends)
        if len(ends) != 2 or not all(map(is_whole, ends)) or not 0 <= ends[0] <= ends[1]:
            raise ParameterError(f"place[{thing!r}] is a number, or two such as (4, 10), not {brief(given)}.")
        amounts[thing] = range(ends[0], min(ends[1], len(grid.squares)) + 1)
    if sum(amount.start for amount in amounts.values()) > len(grid.squares):
        raise ParameterError(f"place asks for more things than the room's {len(grid.squares)} squares hold.")
    return amounts


def _other_rules(game: Game[Any], given: Any) -> Game[Any] | None:
    """A class is given those of the game's parameters that it has."""
    if given is None:
        return None
    if isinstance(given, type) and issubclass(given, GridGame):
        shared = given.class_trait_names()
        given = given(**{name: value for name, value in explicit(game).items() if name in shared})
    if not isinstance(given, GridGame) or not isinstance(game, GridGame):
        raise ParameterError(f"differs_from takes a game with rooms, or its class, not {brief(given)}.")
    return alone(snapshot(given))


class _Enough(Exception):
    """Ends a job that has more climbs left than are needed."""


def _search(
    game: Game[Any], asked: Brief, n: int, until: float, jobs: int
) -> tuple[list[Climb], list[Found]]:
    """Climbs count in the order of their numbers, so that the answer does not depend on the workers."""
    shown = 0

    def done(in_order: bool) -> list[tuple[Climb, Found | None]]:
        pieces = {
            k: piece for span, batch in job.batches.items() for k, piece in zip(span, batch, strict=True)
        }
        numbers = takewhile(pieces.__contains__, count()) if in_order else sorted(pieces)
        return [pieces[number] for number in numbers]

    def hits(in_order: bool) -> list[Found]:
        different: list[Found] = []
        for _, found in done(in_order):
            if found and len(different) < _CHOICE * n and not any(map(found.is_like, different)):
                different.append(found)
        return different

    def advance(_: int) -> None:
        nonlocal shown
        so_far = len(hits(in_order=True))
        bar.update(so_far - shown)
        shown = so_far
        if so_far >= _CHOICE * n or time.time() > until:
            raise _Enough

    job: Job[Any, Any] = Job(partial(_climb, game, asked, until), _MOST_CLIMBS, list, advance)
    with suppress(_Enough), Progress("Finding levels", _CHOICE * n, "level") as bar:
        job.finish(jobs)
    return [climb for climb, _ in done(False)], best_of(hits(in_order=shown >= _CHOICE * n), n)


def _climb(game: Game[Any], asked: Brief, until: float, number: int) -> tuple[Climb, Found | None]:
    climb = Climb()
    if time.time() <= until:
        for _ in climb.go(game, asked, Stream(asked.seed, "find", number), TRIES):
            if time.time() > until:
                break
    return climb, climb.hit and described(climb.hit, asked)
