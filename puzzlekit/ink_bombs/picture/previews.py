"""What a move would do, drawn from its events, so a preview follows any change of rule."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlekit.kit import COMPASS, Art, Event, art, count

from ..state.sheet import Square, beside
from . import pencil, plans, sprites


class Preview(NamedTuple):
    words: str = ""
    picture: Art = ()
    #: For a step that would be hit, the sign to put on its square.
    warning: Art = ()
    #: What the sign means, after "A step north would".
    danger: str = "be hit"


def of(events: Sequence[Event]) -> Preview:
    told = {event.kind: event for event in events}
    if "change" in told:
        return _changes([event for event in events if event.kind == "change"])
    draw = next((draw for kind, draw in _DRAWN.items() if kind in told), None)
    preview = draw(told) if draw else Preview()
    if "end" in told:
        last = " It wins." if told["end"].outcome == "won" else " It ends the game."
        return preview._replace(words=preview.words + last)
    return preview


def _changes(changes: Sequence[Event]) -> Preview:
    """A move that an override worked out is known only by the facts that it changes."""
    left = {e.fact: e.after for e in changes if e.fact in ("health", "poise") and e.after < e.before}
    sign = (pencil.DEADLY if left.get("health", 1) <= 0 else pencil.DANGER) if left else ()
    figures = [event.text for event in changes if not isinstance(event.after, list)]
    return Preview(" ".join(figures), (), sign, "hurt you")


def of_a_roll(at: Square, side: str) -> Preview:
    x, y = beside(at, side)
    return Preview(f"Roll for a room to the {COMPASS[side]}.", art.place(pencil.UNKNOWN, x, -y))


def _step(told: dict[str, Event]) -> Preview:
    step, hit = told["step"], told.get("hit")
    gains = " It makes a loop." * ("loop" in told) + " It would not count as a loop." * ("no loop" in told)
    steps = told["follow"].steps if "follow" in told else ()
    chase = pencil.lined("".join(f"M{a} {-b}L{x} {-y}" for (a, b), (x, y) in steps), "purple", 0.07, 0.12)
    gains += f" {count(len(steps), 'monster')} would move." * bool(steps)
    if not hit:
        words = "A free step back." if step.back else "A safe step."
        return Preview(words + gains, chase + pencil.lined(pencil.boxes([step.to], 0.8), "accent", 0.05))
    picture = chase + pencil.shaded(pencil.boxes([step.to], 0.9), pencil.PEN, 0.18)
    for x, y in hit.attackers:
        picture += art.circle(0.44, x, -y, stroke=pencil.PEN, width=0.06)
    sign = pencil.DEADLY if hit.fatal else pencil.DANGER
    return Preview(f"You would be hit, and lose {hit.cost}.{gains}", picture, sign)


def _room(told: dict[str, Event]) -> Preview:
    room = told["discover"]
    picture = (
        pencil.shaded(pencil.boxes(room.squares), "accent", 0.1)
        + pencil.lined(pencil.fences(room.walls), "accent", 0.045, 0.125, 0.85)
        + art.place(plans.contents(room.kinds, room.bombs), opacity=0.35)
        + pencil.lined(pencil.crosses(room.lost, 0.6), "orange", 0.045, 0.1)
    )
    cut = f" {count(len(room.lost), 'square')} would be cut off." if room.lost else " All of it fits."
    return Preview(f"Draws a room of type {room.type}.{cut}", picture)


def _hole(told: dict[str, Event]) -> Preview:
    x, y, _ = pencil.edge(told["hole"].at, told["hole"].side)
    return Preview("Opens this wall.", art.place(sprites.BURST, x, y, 0.7, opacity=0.75))


def _blast(told: dict[str, Event]) -> Preview:
    blast = told["blast"]
    picture = (
        pencil.shaded(pencil.boxes(blast.ahead, 0.88), pencil.INK, 0.35)
        + pencil.shaded(pencil.boxes(blast.behind, 0.76), pencil.INK, 0.16)
        + pencil.lined(pencil.boxes(blast.behind, 0.76), pencil.INK, 0.045, 0.095)
        + pencil.lined(pencil.crosses(blast.killed, 0.6), pencil.PEN, 0.07)
    )
    splash = f", {len(blast.behind)} of them {'behind you' if blast.backward else 'by backsplash'}" * bool(
        blast.behind
    )
    covered = count(len(blast.ahead + blast.behind), "square")
    words = f"Covers {covered}{splash}, and kills {len(blast.killed) or 'nothing'}."
    return Preview(words + f" Gap +{blast.widened}." * bool(blast.widened), picture)


_DRAWN = {"step": _step, "discover": _room, "hole": _hole, "blast": _blast}
