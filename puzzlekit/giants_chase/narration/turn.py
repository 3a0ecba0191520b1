"""A turn told as events. `text` is what the player sees happen; `why` is for the designer alone.

An event names a giant by its number: its place in the list as the turn began, or the next free one if it is
new.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from puzzlekit.kit import COMPASS, Event

from ..rules import Rules, standing, welcome
from ..state import Giant, Giants, Phase, Square, State, captor
from ..tables import ranked_moves, tables_of

_SLIDES = {"push": "is pushed", "lure": "is lured", "swap": "is whisked"}
_LAST_WORDS = {
    "escaped": ("escape", "You slip through. You are free!"),
    "trapped": ("trapped", "You have nowhere left to step."),
    "turned away": ("refused", "The rabbit hole will not take you."),
}


def fate(rules: Rules, state: State) -> str | None:
    """How the game ended: "escaped", "caught", "turned away" or "trapped", or else just its outcome."""
    outcome, on_goal = rules.outcome(state), state.player in rules.goals
    if outcome == state.outcome == "won" and on_goal:
        return "escaped"
    if outcome == "lost":
        if captor(state.giants, state.player):
            return "caught"
        if on_goal and state.outcome and welcome(rules, state.giants, state.player) == "lost":
            return "turned away"
        if standing(tables_of(rules), state.player, state.giants).outcome:
            return "trapped"
    return outcome


def tell(rules: Rules, before: State, step: str, phases: Sequence[Phase], after: State) -> list[Event]:
    player = after.player
    said = f"You step {COMPASS[step]} to {player}."
    events = [Event("step", said, origin=before.player, to=player, giants=before.giants)]
    cast: list[Giant | None] = list(before.giants)
    for phase in phases:
        if phase.escaping:
            why = "A player on a goal square is vulnerable before they escape."
            events.append(Event("wait", "You squeeze into the rabbit hole…", why))
        events += _happenings(rules, phase, step, player, cast)
        if phase.before != phase.after:
            events.append(Event(phase.effect))
    ended = fate(rules, after)
    if ended and ended != "caught":
        events.append(Event(*_LAST_WORDS.get(ended, ("end", f"The game is {ended}."))))
    return events


def _follow(before: Giants, after: Giants) -> dict[Giant, Giant]:
    """What became of each giant that is still there.

    If the list holds the same kinds as it did, each has kept its place in it. If not, the nearest are paired.
    """
    if [giant.kind for giant in before] == [giant.kind for giant in after]:
        return dict(zip(before, after, strict=True))

    def apart(pair: tuple[Giant, Giant]) -> float:
        return math.dist(*((giant.square.column, giant.square.row) for giant in pair))

    became: dict[Giant, Giant] = {}
    for old, new in sorted(product(before, after), key=apart):
        if old.kind == new.kind and old not in became and new not in became.values():
            became[old] = new
    return became


def _happenings(
    rules: Rules, phase: Phase, step: str, player: Square, cast: list[Giant | None]
) -> Iterator[Event]:
    """The events of one effect. `cast` holds each giant under its number, and is kept up to date."""
    cause = f"A step {COMPASS[step]} has the effect {phase.effect}."
    if phase.escaping:
        cause = f"Waiting on a goal square has the effect {phase.effect}."
    became, numbers = _follow(phase.before, phase.after), {giant: n for n, giant in enumerate(cast) if giant}
    if phase.effect == "freeze" and phase.before and phase.before == phase.after:
        yield Event("freeze", "The giants freeze.", cause)
    for giant, number in numbers.items():
        if giant not in became:
            cast[number] = None
            said = f"The {giant.stance} {giant.kind} on {giant.square} vanishes."
            yield Event("vanish", said, cause, giant=number, at=giant.square)
    if turned := [giant for giant in numbers if became.get(giant, giant).stance != giant.stance]:
        named = " and the ".join(f"{giant.kind} on {giant.square}" for giant in turned)
        said = f"The {'giants' if len(turned) == len(became) > 1 else named} turn{'s' * (len(turned) == 1)}."
        yield Event("turn", said, cause, giants=tuple(numbers[giant] for giant in turned))
    for giant in rules.in_order([giant for giant in phase.before if giant in became], player):
        giants, moved, chasing = list(filter(None, cast)), became[giant], phase.effect == "chase"
        who = f"The {moved.stance} {giant.kind} on {giant.square}"
        where = {"giant": numbers[giant], "origin": giant.square, "to": moved.square}
        if moved.square is player:
            line = COMPASS[giant.square.towards(player) or step]
            attacked = chasing and rules.attacks(giant, player, giants)
            why = "It attacked your square when its go came." if attacked else cause
            yield Event("capture", f"{who} lunges {line} and catches you on {player}.", why, **where)
        elif moved.square is not giant.square and chasing:
            why = _why(rules, giant, giants, player, moved)
            yield Event("move", f"{who} moves to {moved.square}.", why, **where)
        elif moved.square is not giant.square:
            verb = _SLIDES.get(phase.effect, "goes")
            yield Event("slide", f"{who} {verb} to {moved.square}.", cause, **where)
        elif chasing and not captor(giants, player):
            yield Event("stay", f"{who} stays.", _why(rules, giant, giants, player, moved), **where)
        cast[numbers[giant]] = moved
    for giant in phase.after:
        if giant not in became.values():
            said = f"A {giant.stance} {giant.kind} appears on {giant.square}"
            said += " and catches you." if giant.square is player else "."
            yield Event("appear", said, cause, giant=len(cast), piece=giant)
            cast.append(giant)


def _why(rules: Rules, giant: Giant, giants: Giants, player: Square, moved: Giant) -> str:
    """What set the move that a giant took apart from its next best."""
    if moved is not Rules.act(rules, giant, giants, player):
        return "The rule act, or chase, decided so."
    options = list(ranked_moves(rules, giant, giants, player))
    if len(options) < 2:
        return "It had no other move." if options else "It had no move."
    others = [other for other in giants if other is not giant]
    attacks = {option.square: rules.attacks(option, player, others) for option in options}
    lead = f"From {moved.square} it attacks you. " if attacks[moved.square] else ""
    return lead + _margin(rules, giant, player, attacks)


def _margin(rules: Rules, giant: Giant, player: Square, attacks: dict[Square, bool]) -> str:
    """`attacks` has the squares open to the giant, best first, and whether each attacks the player."""
    weights = {to: rules.weigh(giant, to, player, attacking) for to, attacking in attacks.items()}
    square, rival, *_ = attacks
    if weights[square] == weights[rival]:
        return f"{square} ties with {rival}, and comes first in its order of directions."
    near = {to: (rules.distance_between(to, player), rules.distance_to_exit(to)) for to in attacks}
    if any(weights[to] != (not attacks[to], near[to]) for to in attacks):
        return f"{square} weighs {weights[square]}, and its next best, {rival}, weighs {weights[rival]}."
    if attacks[square] != attacks[rival]:
        return "No other move does."
    among = "such move" if attacks[square] else "move, since none attacks you"
    if near[square][0] != near[rival][0]:
        return f"{square} is closer to you than {rival}, its next best {among}."
    return f"{square} is as close to you as {rival}, and closer to the exit."
