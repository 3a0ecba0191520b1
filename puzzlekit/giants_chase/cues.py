"""How each event looks and sounds, and the traces that it leaves on the board."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from puzzlekit.kit import Animate, Cue, Cues, Event, Move, Scene, Show, Sound, act_out

from .pieces import Giant, State
from .room import room_of
from .scenery import HAIR, SPRITES, At, add_giant, bearing, facing, footprints, lunge, parts_of

if TYPE_CHECKING:
    from .rules import GiantsChase

SPARKS = 7


def perform(scene: Scene, game: GiantsChase, state: State, events: Sequence[Event]) -> None:
    """Act a move out on its finished scene."""
    play = _Play(scene, game, state)
    cues: Cues = {
        "step": play.step,
        "turn": play.turn,
        "move": play.move,
        "slide": play.slide,
        "capture": play.capture,
        "vanish": play.vanish,
        "appear": play.appear,
        "freeze": play.freeze,
        "wait": Cue(Animate("shake", "player"), seconds=0.3),
        "escape": play.escape,
    }
    act_out(scene, _numbered(events, state), cues, play.places.get)


def _numbered(events: Sequence[Event], state: State) -> list[Event]:
    """The events, each with its `order`, and with the `numbers` under which the scene holds its giants.

    The scene shows the end of the move, so each giant is followed back from there, by its square.
    """
    stands = {number: giant.square for number, giant in enumerate(state.giants)}
    numbered = []
    for order, event in reversed(list(enumerate(events))):
        giant, numbers = event.data.get("giant"), {}
        if isinstance(giant, Giant):
            there = [
                number for number, square in stands.items() if square == event.data.get("to", giant.square)
            ]
            if event.kind == "vanish":
                # A number that no giant has, and that gives the hair that it had.
                there = [event.data.get("index", 0) + len(HAIR) * (len(state.giants) + order + 1)]
            for number in there[:1]:
                # It goes to the end, since in a swap the other giant is on this square too for a moment.
                stands.pop(number, None)
                numbers = {giant: number}
                if event.kind != "appear":
                    stands[number] = giant.square
        elif isinstance(giants := event.data.get("giants"), tuple):
            on = {square: number for number, square in stands.items()}
            numbers = {each: on[each.square] for each in giants if getattr(each, "square", None) in on}
        found = {"numbers": numbers} if numbers or "giants" in event.data else {}
        numbered.append(Event(event.kind, **{**event.data, "order": order, **found}))
    return numbered[::-1]


def _swing(start: float, end: float) -> float:
    """The short way from one bearing to another, in degrees."""
    return (end - start + 180) % 360 - 180


def _swivel(piece: str, degrees: float, seconds: float, after: float = 0) -> Animate:
    return Animate([(0, {"angle": -degrees}), (seconds, {"angle": 0})], piece, after=after)


class _Play:
    def __init__(self, scene: Scene, game: GiantsChase, state: State) -> None:
        self.scene, self.game, self.places, self.state = scene, game, room_of(game).places, state
        self.player: At = self.places[state.player]

    def step(self, event: Event) -> Cue:
        numbers, origin, heads = event.numbers, self.places[event.origin], []
        for giant, number in numbers.items():
            at = self.places[giant.square]
            if degrees := _swing(facing(giant.stance, at, origin), facing(giant.stance, at, self.player)):
                heads.append(_swivel(f"giant {number}", degrees, 0.13))
        # A giant that has taken another's number must not glide in from that one's square.
        still = Move(piece=[part for n in numbers.values() for part in parts_of(n)], origin=origin, to=origin)
        return Cue(Move("hop", "player"), Sound("tap"), still, *heads, seconds=0.13)

    def turn(self, event: Event) -> Cue:
        acts = []
        for giant, number in event.numbers.items():
            at = self.places[giant.square]
            degrees = _swing(*(facing(each.stance, at, self.player) for each in (giant, giant.turned())))
            acts += [_swivel(f"plate {number}", 45, 0.26), _swivel(f"giant {number}", degrees, 0.26)]
        return Cue(*acts, Sound("creak"), seconds=0.26)

    def move(self, event: Event, to: At | None = None) -> Cue:
        """It faces the way that it will go, hops there, and looks round for the player."""
        ((giant, number),) = event.numbers.items()
        origin, to = self.places[event.origin], to or self.places[event.to]
        before, ahead, after = (
            facing(giant.stance, *line) for line in ((origin, self.player), (origin, to), (to, self.player))
        )
        return Cue(
            _swivel(f"giant {number}", _swing(before, ahead), 0.06),
            Move("leap" if giant.kind == "leaper" else "hop", parts_of(number), to=to, after=0.06),
            _swivel(f"giant {number}", _swing(ahead, after), 0.14, after=0.26),
            Show("dust", at=to, after=0.26),
            Sound("thud", pitch=1 - 0.13 * (number % 3), after=0.26),
            self.trace(event),
            seconds=0.26,
        )

    def slide(self, event: Event) -> Cue:
        ((giant, number),) = event.numbers.items()
        ends = (facing(giant.stance, self.places[end], self.player) for end in (event.origin, event.to))
        acts = Move("glide", parts_of(number)), _swivel(f"giant {number}", _swing(*ends), 0.24)
        return Cue(*acts, Sound("scrape"), self.trace(event), seconds=0.24, together=True)

    def capture(self, event: Event) -> Cue:
        """The captor stops short of the square's centre, and the player reels back from it."""
        (number,) = event.numbers.values()
        captor, held = self.scene.items[f"head {number}"], self.scene.items["player"]
        return Cue(
            *self.move(event, (captor.x, captor.y)).acts,
            Move("glide", "player", origin=self.player, to=(held.x, held.y), seconds=0.12, after=0.26),
            _swivel("player", held.angle, 0.12, after=0.26),
            Animate("pop", "burst", after=0.26),
            Sound("lose", after=0.31),
            seconds=0.26,
        )

    def vanish(self, event: Event) -> Cue:
        ((giant, number),) = event.numbers.items()
        add_giant(self.scene, self.game, number, giant, self.places[giant.square], self.player)
        return Cue(Animate("shrink", parts_of(number)), Sound("fall"), seconds=0.24)

    def appear(self, event: Event) -> Cue:
        (number,) = event.numbers.values()
        return Cue(Animate("grow", parts_of(number)), Sound("rise"), seconds=0.24)

    def freeze(self, event: Event) -> Cue:
        frost = {f"frost {number}": giant for number, giant in enumerate(self.state.giants)}
        for name in [name for name in frost if name not in self.scene.items]:
            self.scene.add(name, SPRITES["frost"], *self.places[frost[name].square], layer=7)
        return Cue(Animate("fade in", list(frost)), Sound("tinkle"), seconds=0.2)

    def escape(self, event: Event) -> Cue:
        """The player, who rests unseen in the hole, is seen on the way there."""
        gone = self.scene.items["player"]
        if gone.opacity:
            return Cue(Sound("win"))
        self.scene.items["player"] = gone._replace(opacity=1)
        return Cue(
            Move("glide", "player", origin=self.player, to=(gone.x, gone.y), seconds=0.2),
            Animate("spin away", "player", after=0.2),
            *(Animate("fade in", f"spark {spark}", after=0.45 + 0.03 * spark) for spark in range(SPARKS)),
            Sound("win"),
        )

    def trace(self, event: Event) -> Animate:
        """Where a giant came from, which stays to be read when nothing is animated."""
        origin, to, name = self.places[event.origin], self.places[event.to], f"trace {event.order}"
        picture = (lunge if event.kind == "capture" else footprints)(round(math.dist(origin, to), 2))
        self.scene.add(name, picture, *origin, bearing(origin, to))
        return Animate("fade in", name)
