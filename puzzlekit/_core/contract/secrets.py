"""What a game hides. It says so with `redraw`, and experiment finds what it has left unsaid.

Two positions that differ, but look the same to a seat, show a secret at which a bot or a hint would peek.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlekit._core.chance import Stream
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.frozen import fields, with_fields
from puzzlekit._core.text import listed

from .tables import table

if TYPE_CHECKING:
    from .game import Game

#: A seat, and two positions that it may be unable to tell apart.
Pair: TypeAlias = tuple[int, Any, Any]

_DEALS = 8
_REDRAWS = 20
_MOST_GRAFTS = 24
_MOVES_FOLLOWED = 6


def hides(game: Game[Any], state: Any, seat: int | None = None) -> bool:
    """Whether there is luck to come, or anything else that this seat, or any seat, cannot see."""
    seats = range(1, game.players + 1) if seat is None else [seat]
    return any(game.redraw(state, each, Stream(n, "hides")) != state for each in seats for n in range(3))


def redraws(game: Game[Any]) -> bool:
    """Whether it says what is hidden, beyond the luck to come, with a `redraw` besides the kit's."""
    return sum("redraw" in vars(base) for base in type(game).__mro__) > 1


def keeps_secrets(game: Game[Any], guest: bool = False) -> bool:
    """Whether one seat may know what another may not. For a guest at a table, a doubt counts as a yes."""
    if game.players == 1 or (game.reveal and not guest):
        return False
    return redraws(game) or (guest and _might_keep_secrets(game))


@table
def _might_keep_secrets(game: Game[Any]) -> bool:
    """With no `redraw`, a game may still draw each seat its own picture, or have all choose at once."""
    # An override that leaves the seat out still passes it on to its base. The last of these is the kit's own.
    *scenes, _ = (vars(base)["scene"] for base in type(game).__mro__ if "scene" in vars(base))
    takes_a_seat = any(len(inspect.signature(scene).parameters) > 2 for scene in scenes)
    return takes_a_seat or len(game.to_move(game.start(0))) > 1


def imagined(game: Game[Any], state: Any, seat: int, number: int = 0) -> Any:
    """A position that the seat cannot tell from this one. What is said of it gives nothing away."""
    return game.redraw(state, seat, Stream(number, "imagined by", seat))


def refuse_peeking(game: Game[Any], peeker: str) -> None:
    """Raise if `peeker`, such as "A bot", would see what the player cannot."""
    if secret := unkept_secret(game):
        raise ParameterError(
            f"{peeker} would peek: {type(game).__name__} hides {secret}, since two positions that differ in "
            "it look the same. Write redraw(self, state, seat, rng), which deals again all that the seat "
            "cannot see, or show it in the scene. Luck belongs in a field named seed."
        )


@table
def unkept_secret(game: Game[Any]) -> str:
    """The facts that the game hides and no `redraw` deals again, in words. Empty if none was found."""
    # The designer's view shows everything, but the bots must not go by it.
    game = game.replace(reveal=False) if game.reveal else game
    deals = [game.start(seed) for seed in range(_DEALS)]
    try:
        for seat, one, other in (*_dealt_pairs(game, deals), *_played_pairs(game, deals)):
            if secret := _unseen_difference(game, seat, one, other):
                return secret
    except NotImplementedError:
        # A game with no scene has no player to keep anything from.
        pass
    return ""


def sight(game: Game[Any], state: Any, seat: int, events: Any = ()) -> dict[str, Any]:
    """All that a seat is shown, by name."""
    scene = game.scene(state, seat, None, events)
    return {
        "the outcome": game.outcome(state, seat),
        "who is to move": game.to_move(state),
        "the legal moves": game.moves(state, seat),
        **{f"the scene's {part.lstrip('_')}": value for part, value in vars(scene).items()},
    }


def grafts(state: Any, other: Any, redrawn: Sequence[Any] = (), depth: int = 3) -> Iterator[Any]:
    """`state` with one part taken from `other`. The parts that redrawing leaves alone come first."""
    parts, donors, drawn = _parts(state), _parts(other), [_parts(each) for each in redrawn]
    if not depth or parts.keys() != donors.keys():
        return
    differing = [name for name in parts if parts[name] != donors[name]]
    for name in sorted(differing, key=lambda name: sum(each.get(name) != parts[name] for each in drawn)):
        yield _with_part(state, name, donors[name])
    for name in differing:
        for graft in grafts(parts[name], donors[name], [each.get(name) for each in drawn], depth - 1):
            yield _with_part(state, name, graft)


def _parts(value: Any) -> dict[Any, Any]:
    if isinstance(value, tuple) and not fields(value):
        return dict(enumerate(value))
    return fields(value)


def _with_part(value: Any, name: Any, part: Any) -> Any:
    return with_fields(value, **{name: part}) if fields(value) else (*value[:name], part, *value[name + 1 :])


def _unseen_difference(game: Game[Any], seat: int, one: Any, other: Any) -> str:
    if _luckless(one) == _luckless(other):
        return ""
    try:
        # Whether a redraw that does something does enough is for `check` to say.
        redrawn = (game.redraw(one, seat, Stream(n, "secrets")) for n in range(_REDRAWS))
        if any(_luckless(each) != _luckless(one) for each in redrawn):
            return ""
        facts, others = game.facts(one), game.facts(other)
        differing = [repr(name) for name in facts if name != "seed" and facts[name] != others.get(name)]
        return listed(differing) if differing and sight(game, one, seat) == sight(game, other, seat) else ""
    except NotImplementedError:
        raise
    except Exception:
        # A graft may be a state that no play reaches, so a rule that chokes on it is not at fault.
        return ""


def _luckless(state: Any) -> Any:
    return with_fields(state, seed=0) if "seed" in fields(state) else state


def _dealt_pairs(game: Game[Any], deals: list[Any]) -> Iterator[Pair]:
    """Where much is dealt in the open, no two deals look the same, so one part is swapped at a time."""
    first, *others = deals
    swapped = islice((graft for other in others[:3] for graft in grafts(first, other, depth=2)), _MOST_GRAFTS)
    for other in (*others, *swapped):
        yield from ((seat, first, other) for seat in range(1, game.players + 1))


def _played_pairs(game: Game[Any], states: list[Any]) -> Iterator[Pair]:
    """What the first few moves deal, and what one seat chooses out of another's sight."""
    rng = Stream(0, "secrets")
    for _ in range(_MOVES_FOLLOWED):
        if not (legal := game.moves(first := states[0])):
            return
        move = rng.choice(legal)
        mover = game.mover(first, move)
        if others := [seat for seat in range(1, game.players + 1) if seat != mover]:
            choices = [game.apply(first, each) for each in game.moves(first, mover)[:3]]
            yield from ((others[0], *pair) for pair in combinations(choices, 2))
        # Only deals that were the same until now are followed, or a difference might have been seen earlier.
        alike = [
            state for state in states if _luckless(state) == _luckless(first) and move in game.moves(state)
        ]
        states = [game.apply(state, move) for state in alike]
        yield from ((seat, states[0], other) for other in states[1:] for seat in (mover, *others[:1]))
