"""`generate`: a new level of a wanted difficulty, found by local search and proved by the solver."""

import math
import warnings
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, TypeVar

from puzzlekit._core import text
from puzzlekit._core.chance import Stream, settle_seed
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.steps import Work

from .graph import Finding
from .needs import Ruling, own_ruling
from .requirement import Requirement, Wanted
from .solve import search, snapshot, state_limit

G = TypeVar("G", bound=Game[Any])

TRIES = 1000
MAX_STATES = 30_000
_MOST_LENGTHS = 10_000
#: A level that is this many moves further from the target is still stepped to about one time in three.
_TEMPERATURE = 0.15
#: It rises by as much again with each run of this many tries in which no step is taken.
_PATIENCE = 10
#: How many moves too long a level may be and still be solved to the end.
_OVERSHOOT = 2
#: A requirement is slow to check, so it is checked only within this many moves of the target.
_NEAR = 1


class NoLevelFound(RuntimeError):
    """`generate` used up its tries, or was interrupted. `nearest` is the game that came closest, or None."""

    def __init__(self, message: str, nearest: Game[Any] | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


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
    """The game with a new level, whose shortest win has one of the lengths in `shortest`.

    With `unique`, only one win is that short; copies of it that are merely turned count as one. It tries up
    to `tries` levels from `game.vary_level`, each for up to `max_states` positions. The same seed gives the
    same level; where a game has chance, the proof is for `start(seed)`.

    With `using="bomb"`, every win of the new level uses a bomb. With `without="bomb"`, some win does not.
    """
    current = snapshot(game)
    wanted, seed = _lengths(shortest), settle_seed(seed)
    check_whole("tries", tries, 1)
    max_states = state_limit(max_states)
    rng, fates, refusal, ruling = Stream(seed, "generate"), Counter[str](), "", Ruling()
    note = for_proofs(current).note
    nearest: tuple[float, Game[Any], Finding] | None = None
    opening, needs = "Interrupted. ", Requirement.of(using, without)
    with suppress(KeyboardInterrupt), Progress("Generating", tries, "level") as bar:
        judged: dict[tuple[Any, ...], Finding] = {}
        misses: dict[tuple[Any, ...], float] = {}
        # The given level is never the answer, however well it fits.
        given, here, miss, stuck = _level(current), Finding(), math.inf, 0
        for _ in range(tries):
            bar.update()
            changes = current.vary_level(rng)
            try:
                candidate = current.replace(**changes)
            except ParameterError as error:
                fates["refused by the game"] += 1
                refusal = f" The last refusal: {error}"
                continue
            if not judged:
                here = judged[given] = _judge(current, seed, math.inf, False, max_states)
            level, stuck = _level(candidate), stuck + 1
            if level in judged:
                fates["tried before"] += 1
                if level == given:
                    continue
            else:
                longest = max(*wanted, len(here.moves)) + _OVERSHOOT
                found = judged[level] = _judge(candidate, seed, longest, unique, max_states)
                off, fate = _miss(found, wanted, unique), _fate(found, wanted)
                if needs and off < math.inf:
                    if off <= _NEAR:
                        start = candidate.start(seed)
                        ruling = own_ruling(candidate, start, found, max_states, needs, own=False) or ruling
                    unmet = _unmet(found, ruling) if off <= _NEAR else 1
                    off, fate = off + unmet, fate if off else "not proved to meet the requirement"
                misses[level] = off
                if not off:
                    if caveat := f"{ruling.why} {note}".strip():
                        warnings.warn(caveat, stacklevel=2)
                    return candidate.replace()  # type: ignore[return-value]
                fates[fate] += 1
                if off < (nearest[0] if nearest else math.inf):
                    nearest = off, candidate.replace(), found
            # Levels that cannot be won give no sense of direction, so there is no way back from among them.
            if judged[level].status == "solved" or here.status != "solved":
                off, heat = misses[level], _TEMPERATURE * (1 + stuck / _PATIENCE)
                if off <= miss or rng.random() < math.exp((miss - off) / heat):
                    current, here, miss, stuck = candidate, judged[level], off, 0
        opening = ""
    told = ", ".join(f"{number:,} {fate}" for fate, number in fates.most_common())
    closest = f" The nearest, the error's .nearest, takes {len(nearest[2].moves)} moves." if nearest else ""
    asked = ", and meeting the requirement," if needs else ""
    closest += f" Of the last that was checked: {ruling.why}" if ruling.why else ""
    win = f"{'unique ' if unique else ''}shortest win of {_spoken(wanted)} moves"
    raise NoLevelFound(
        f"{opening}No level with a {win}{asked} "
        f"turned up in {text.count(fates.total(), 'try', 'tries')} ({told}).{closest} "
        "Widen shortest, start from a level of another size, raise tries or max_states, "
        f"or change the seed.{refusal} {note}".rstrip(),
        nearest and nearest[1],
    )


def _level(game: Game[Any]) -> tuple[Any, ...]:
    return tuple(game.params.values())


def _judge(game: Game[Any], seed: int, longest: float, unique: bool, max_states: int) -> Finding:
    """Solve, but stop once every win is known to be too long: proving that there is none is the slow case."""
    for found in (solving := Work(search(game, game.start(seed), 1, max_states, unique))):
        if found.at_least > longest:
            break
    found = solving.latest
    copies = game.symmetries()
    return found._replace(wins=found.wins and -(-found.wins // copies))


def _miss(found: Finding, wanted: frozenset[int], unique: bool) -> float:
    """How far a level is from the target, in moves. Zero only for a proved hit."""
    if found.status == "solved":
        spare = math.log2(found.wins or 16) / 4 if unique else 0
        return min(abs(len(found.moves) - length) for length in wanted) + spare
    return math.inf


def _unmet(found: Finding, ruling: Ruling) -> float:
    """From 0, where the requirement holds, to 1.

    The longer the way round an idea, the nearer it is to needed.
    """
    holds, bypass = ruling.holds, ruling.bypass
    detour = len(bypass) - len(found.moves) if bypass else 0
    return 0 if holds else 0.5 + 0.5 / (1 + detour)


def _fate(found: Finding, wanted: frozenset[int]) -> str:
    if found.status == "unknown":
        return "too long or unsolvable" if found.at_least > max(wanted) else "past max_states"
    if found.status == "unsolvable":
        return "unsolvable"
    if len(found.moves) in wanted:
        return "not proved unique"
    return "too short" if len(found.moves) < max(wanted) else "too long or unsolvable"


def _lengths(shortest: Any) -> frozenset[int]:
    several = isinstance(shortest, Iterable) and not isinstance(shortest, str | bytes)
    lengths = list(islice(shortest, _MOST_LENGTHS + 1)) if several else [shortest]
    if not 0 < len(lengths) <= _MOST_LENGTHS:
        raise ParameterError(
            f"shortest must hold 1 to {_MOST_LENGTHS:,} lengths, as in range(10, 15), not {brief(shortest)}."
        )
    for length in lengths:
        check_whole("Each length in shortest", length, 1)
    return frozenset(lengths)


def _spoken(lengths: frozenset[int]) -> str:
    low, high = min(lengths), max(lengths)
    if len(lengths) == high - low + 1 > 2:
        return f"{low} to {high}"
    return " or ".join(map(str, sorted(lengths)[:12])) + (" …" if len(lengths) > 12 else "")
