"""Conformance checks on `redraw`: it must keep all that a seat sees, and none of what the seat does not.

What is hidden is found by experiment. Two positions are twins if the seat has seen the same in both from the
start. A redrawn state may not favour the twin that it was drawn from.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import grafts, sight
from puzzlekit._lab.solver.solve import has_rivals

from .samples import Objection, Position, require

_OTHER_SEEDS = 12
_MOST_GRAFTS = 80
_MOST_TWINS = 6
_FOLLOWED = 24
_SAMPLES = 60
#: Standard deviations. An honest redraw gets this far less than once in a million comparisons.
_ALARM = 5


def keeping(game: Game[Any], at: Position) -> None:
    for seat in game.to_move(at.state):
        seen = sight(game, at.state, seat)
        for attempt in range(2):
            drawn = game.redraw(at.state, seat, Stream(attempt, "keep"))
            require(drawn is not None, "redraw() returned None. Return the new state.")
            require(
                drawn == game.redraw(at.state, seat, Stream(attempt, "keep")),
                "redraw() does not repeat. It may draw only from the rng that it is given.",
            )
            for name, value in sight(game, drawn, seat).items():
                require(
                    value == seen[name],
                    f"redraw() changes what seat {seat} sees: {name}. Either it redraws something that is "
                    "in sight, or something hidden shows there.",
                )


def forgetting(game: Game[Any], play: Sequence[Position]) -> None:
    for seat in range(1, min(game.players, 2) + 1):
        sights: dict[int, dict[str, Any]] = {}
        for index, twin in (*_opening_twins(game, play[0], seat), *_secret_moves(game, play, seat)):
            pairs, parted = _follow(game, play[index:][:_FOLLOWED], twin, seat, sights)
            live = [(at, other) for at, other in pairs if seat in game.to_move(at.state)]
            for at, other in (*live[:1], *live[1:][-1:]):
                if leak := _leak(game, at.state, other, seat, parted):
                    raise Objection(
                        f"redraw() leaks {leak!r}: seat {seat} cannot see it, yet a redrawn state tends to "
                        "keep its true value, so bots can peek. Draw it again in redraw(). If the player may "
                        "know it, show it in the scene; if it only caches what is shown, leave it out of "
                        "facts().",
                        at,
                    )


def _opening_twins(game: Game[Any], start: Position, seat: int) -> Iterator[tuple[int, Any]]:
    """Other seeds' openings, whole or one part at a time, that look the same to the seat."""
    state, seen = start.state, sight(game, start.state, seat)
    others = [game.start(start.seed + 1000 + number) for number in range(_OTHER_SEEDS)]
    redrawn = [game.redraw(state, seat, Stream(attempt, "graft")) for attempt in range(2)]
    swapped = (graft for other in others[:4] for graft in grafts(state, other, redrawn))
    for candidates in (others, islice(swapped, _MOST_GRAFTS)):
        alike = (twin for twin in candidates if twin != state and _could_be(game, twin, seat, seen))
        yield from ((0, twin) for twin in islice(alike, _MOST_TWINS))


def _secret_moves(game: Game[Any], play: Sequence[Position], seat: int) -> Iterator[tuple[int, Any]]:
    """Positions that a rival could have reached by another move, without the seat seeing any difference."""
    for index in range(1, min(len(play), 6) if has_rivals(game) else 0):
        before, at = play[index - 1].state, play[index]
        rival = game.mover(before, at.moves[-1])
        if rival != seat:
            seen = sight(game, at.state, seat, game.events(before, at.moves[-1]))
            for move in game.moves(before, rival)[:3]:
                twin = game.apply(before, move)
                if twin != at.state and sight(game, twin, seat, game.events(before, move)) == seen:
                    yield index, twin


def _survives(experiment: Callable[[], Any]) -> Any:
    """A graft may be a state that no play reaches, so a rule that chokes on it is not at fault."""
    try:
        return experiment()
    except Exception:
        return None


def _could_be(game: Game[Any], twin: Any, seat: int, seen: dict[str, Any]) -> bool:
    return bool(_survives(lambda: sight(game, twin, seat) == seen))


def _follow(
    game: Game[Any], play: Sequence[Position], twin: Any, seat: int, sights: dict[int, dict[str, Any]]
) -> tuple[list[tuple[Position, Any]], bool]:
    """The play beside its twin for as long as they look alike, and whether they then stopped doing so."""
    pairs = [(play[0], twin)]

    def after(state: Any, move: str) -> tuple[Any, dict[str, Any]]:
        following = game.apply(state, move)
        return following, sight(game, following, seat, game.events(state, move))

    for at in play[1:]:
        (before, twin), move = pairs[-1], at.moves[-1]
        theirs = _survives(lambda: after(twin, move))  # noqa: B023
        if len(at.moves) not in sights:
            sights[len(at.moves)] = after(before.state, move)[1]
        if theirs is None or theirs[1] != sights[len(at.moves)]:
            return pairs, True
        pairs.append((at, theirs[0]))
    return pairs, False


def _leak(game: Game[Any], state: Any, twin: Any, seat: int, seed_matters: bool) -> str | None:
    """A fact whose redrawn values lean towards the twin that they were drawn from."""

    def drawn(source: Any, *key: int) -> Any:
        return game.redraw(source, seat, Stream(0, "leak", *key))

    if (
        _survives(lambda: all(drawn(state, number) == drawn(twin, number) for number in range(3)))
        is not False
    ):
        return None
    truths = _leaves(game, state), _leaves(game, twin)
    secrets = [name for name in truths[0] if truths[0][name] != truths[1].get(name)]
    own, crossed = Counter[str](), Counter[str]()
    for side, source in enumerate((state, twin)):
        for number in range(_SAMPLES):
            leaves = _survives(lambda: _leaves(game, drawn(source, side, number)))  # noqa: B023
            if leaves is None:
                return None
            own.update(name for name in secrets if leaves.get(name) == truths[side].get(name))
            crossed.update(name for name in secrets if leaves.get(name) == truths[1 - side].get(name))
    leaks = (
        name for name in secrets if own[name] - crossed[name] > _ALARM * math.sqrt(own[name] + crossed[name])
    )
    return next((name for name in leaks if name != "seed" or seed_matters), None)


def _leaves(game: Game[Any], state: Any) -> dict[str, Any]:
    """Every fact and every part of one, by name, with the seed."""
    found: dict[str, Any] = {}

    def walk(name: str, value: Any) -> None:
        found[name] = value
        if isinstance(value, dict):
            for key, item in value.items():
                walk(f"{name}.{key}", item)
        elif isinstance(value, list) and len(value) <= 64:
            for index, item in enumerate(value):
                walk(f"{name}[{index}]", item)

    for name, value in game.facts(state).items():
        walk(name, value)
    return found | {"seed": getattr(state, "seed", None)}
