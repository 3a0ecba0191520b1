"""Running the effects of a step. A designer's effect may do anything, so what it gives back is checked."""

import inspect
from collections import Counter
from collections.abc import Iterable
from functools import partial, wraps
from typing import Any, NamedTuple

from puzzlekit.kit import COMPASS, blame, brief, explain, listed, remembered

from .pieces import LINES, Effect, Giant, Giants, Square, giant_on
from .room import EFFECTS, Parameters

OUR_EFFECTS = (*EFFECTS, "pounce")
#: Enough for a proof of level 1 to work out each turn only once.
_MOST_TURNS = 600_000


@remembered
def effects_of(game: Any, step: str | None) -> tuple[Effect, ...]:
    """The effects of a step, or with None of the wait on a goal, each taking just (giants, player)."""
    effects: list[Effect] = []
    for effect in game.effects(step) if step else game.while_escaping():
        if not callable(effect):
            fault = ValueError(f"An effect is a method such as self.turn, not {brief(effect)}.")
            blame(game.effects if step else game.while_escaping, fault)
        effects.append(_with_step(game, effect, step))
    return tuple(effects)


def _with_step(game: Any, effect: Effect, step: str | None) -> Effect:
    by_name = "step" in inspect.signature(effect).parameters
    if not by_name and effect != game.push:
        return effect

    @wraps(effect)
    def bound(giants: Giants, player: Square) -> Giants:
        return effect(giants, player, step=step) if by_name else effect(giants, player, step)

    bound.__name__ = name_of(game, effect)
    return bound


@remembered
def name_of(game: Parameters, effect: Effect) -> str:
    ours = (name for name in OUR_EFFECTS if getattr(game, name) == effect)
    return next(ours, getattr(effect, "__name__", "effect"))


def named(game: Parameters, effects: Iterable[Effect]) -> str:
    names = [name_of(game, effect) for effect in effects]
    return f"the effect{'s' if len(names) > 1 else ''} {listed(names)}" if names else "no effect"


def described(game: Parameters, effect: Effect) -> str:
    """An effect in its own words, if it has any."""
    if (name := name_of(game, effect)) in OUR_EFFECTS:
        return explain(game, name)
    return " ".join((effect.__doc__ or "").strip().split("\n\n")[0].split())


@partial(remembered, most=_MOST_TURNS)
def undergo(
    game: Parameters, effects: tuple[Effect, ...], giants: tuple[Giant, ...], player: Square
) -> tuple[Giant, ...]:
    """The giants after each effect in turn, up to a capture."""
    before = _cast(game, giants)
    for effect in effects:
        given: Any = effect(before.giants, player)
        if given is before.giants:
            continue
        alone = isinstance(given, Giant) and len(before.giants) == 1
        after = _cast(game, tuple(given) if isinstance(given, list) else (given,) if alone else given)
        name = name_of(game, effect)
        if after.fault:
            blame(effect, ValueError(f"The effect {name} {after.fault}. It gave {brief(given)}."))
        if after.kinds != before.kinds:
            _tell_comings_and_goings(game, before.giants, after.giants, player)
        # So that a pack can require any effect by its name. A turn has told its own.
        if after.giants != before.giants and name != "turn":
            game.tell(name, "" if name in OUR_EFFECTS else partial(described, game, effect))
        if captor := giant_on(player, after.giants):
            if after.kinds == before.kinds:
                _tell_capture(game, before.giants[after.giants.index(captor)], captor, name)
            return after.giants
        before = after
    return before.giants


class _Cast(NamedTuple):
    """Giants that have been looked over. Equal casts share one tuple, which speeds a search."""

    giants: tuple[Giant, ...]
    kinds: tuple[str, ...]
    fault: str


@remembered
def _cast(game: Parameters, giants: object) -> _Cast:
    if not isinstance(giants, tuple) or not all(isinstance(giant, Giant) for giant in giants):
        return _Cast((), (), "must return a list of giants")
    fault = ""
    if len({giant.square for giant in giants} & game.floor) < len(giants):
        fault = "left a giant on another, or off the floor"
    elif any(giant.stance not in LINES or giant.kind not in game.kinds for giant in giants):
        fault = "made a giant whose kind is not in kinds, or whose stance is not straight or diagonal"
    return _Cast(giants, tuple(giant.kind for giant in giants), fault)


def _tell_comings_and_goings(game: Parameters, before: Giants, after: Giants, player: Square) -> None:
    for giant in _extra(before, after):
        game.tell("vanish", f"The {giant} vanishes.", giant=giant, index=before.index(giant))
    for giant in _extra(after, before):
        catches = " and catches you" if giant.square == player else ""
        game.tell("appear", f"A {giant.stance} {giant.kind} appears on {giant.square}{catches}.", giant=giant)


def _extra(giants: Giants, others: Giants) -> list[Giant]:
    """Those of the giants that make them more, kind for kind, than the others."""
    surplus = Counter(giant.kind for giant in giants) - Counter(other.kind for other in others)
    taken = {other.square for other in others}
    likeliest = sorted(giants, key=lambda giant: giant.square in taken)
    return [g for kind, many in surplus.items() for g in [g for g in likeliest if g.kind == kind][:many]]


def _tell_capture(game: Parameters, giant: Giant, captor: Giant, by: str) -> None:
    def said() -> str:
        line = COMPASS[giant.square.towards(captor.square) or "N"]
        return f"The {giant} lunges {line} and catches you on {captor.square}."

    why = "It attacked your square." if by in ("chase", "pounce") else f"The effect {by} did that."
    game.tell("capture", said, why, giant=giant, origin=giant.square, to=captor.square)
