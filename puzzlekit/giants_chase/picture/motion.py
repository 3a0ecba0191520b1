"""A turn acted out: the events, one after another, as keyframes and sounds."""

import math
from collections.abc import Sequence
from itertools import groupby

from puzzlekit.kit import Event, Item, Keyframe, Scene

from ..notation import Room
from ..state import Giant, State
from . import sprites
from .ground import place

#: The kinds of event in which a giant goes from one square to another.
JOURNEYS = ("move", "slide", "capture")

_SECONDS = {
    "step": 0.13,
    "turn": 0.26,
    "move": 0.26,
    "slide": 0.24,
    "capture": 0.26,
    "wait": 0.3,
    "freeze": 0.2,
    "vanish": 0.24,
    "appear": 0.24,
}
#: A crowded room plays faster, so that no turn takes longer than this.
_LONGEST = 2.0

Place = tuple[float, float]


def facing(stance: str, at: Place, quarry: Place) -> float:
    """The bearing, of the four that a stance allows, that looks most nearly at the quarry."""
    offset = 45 * (stance == "diagonal")
    wanted = sprites.bearing(quarry[0] - at[0], quarry[1] - at[1])
    return (offset + 90 * math.floor((wanted - offset) / 90 + 0.5)) % 360


def add_giant(scene: Scene, index: int, giant: Giant, at: Place, quarry: Place) -> None:
    figure = sprites.figure(giant.kind, index % 3)
    (x, y), gaze = at, math.atan2(quarry[1] - at[1], quarry[0] - at[0])
    scene.add(f"plate {index}", figure.plate, x, y, 45 * (giant.stance == "diagonal"), layer=2)
    scene.add(f"giant {index}", figure.body, x, y, facing(giant.stance, at, quarry), layer=3)
    scene.add(f"head {index}", figure.head, x, y, layer=4)
    look = round(x + 0.03 * math.cos(gaze), 3), round(y + 0.03 * math.sin(gaze), 3)
    scene.add(f"eyes {index}", figure.pupils, *look, layer=5)


class _Track:
    """The poses of one picture in time."""

    def __init__(self, at: Place, angle: float = 0, scale: float = 1) -> None:
        self.pose = {"x": at[0], "y": at[1], "angle": angle, "scale": scale}
        self.frames: list[Keyframe] = [(0, self.pose)]

    def go(self, start: float, end: float, **changes: float) -> None:
        if "angle" in changes:
            changes["angle"] = self.pose["angle"] + (changes["angle"] - self.pose["angle"] + 180) % 360 - 180
        if self.pose | changes != self.pose:
            if start > self.frames[-1][0]:
                self.frames.append((start, self.pose))
            self.pose = self.pose | changes
            self.frames.append((max(end, self.frames[-1][0]), self.pose))

    def hop(self, start: float, end: float, to: Place, rise: float) -> None:
        """Go most of the way growing, as a thing in the air is nearer the eye, then land."""
        landing, scale = end - (end - start) / 4, self.pose["scale"]
        self.go(start, landing if rise > 1 else end, x=to[0], y=to[1], scale=scale * rise)
        self.go(landing, end, scale=scale)

    def lead(self, scene: Scene, item: Item, *parts: str, always: bool = False) -> None:
        """Animate an item with these parts of the poses, shifted so that they end where it rests."""
        shifts = [(part, getattr(item, part) - self.pose[part]) for part in parts]
        frames = [
            (round(t, 3), {part: round(pose[part] + by, 3) for part, by in shifts}) for t, pose in self.frames
        ]
        if any(values != frames[0][1] for _, values in frames):
            scene.animate(item.id, *frames)
        elif always:
            scene.animate(item.id, frames[0], (0.01, frames[0][1]))


class _Play:
    def __init__(self, scene: Scene, room: Room, state: State, step: Event) -> None:
        self.scene, self.room = scene, room
        #: By its square, the index under which the scene holds each giant that is left.
        self.drawn = {giant.square: index for index, giant in enumerate(state.giants)}
        origin, self.quarry = place(room, step.origin), place(room, step.to)
        self.player = _Track(
            origin, scale=scene.items["player"].scale if scene.items["player"].opacity else 1
        )
        #: Every giant of the turn under its number, those that have gone too.
        self.giants: list[Giant] = []
        self.bodies: list[_Track] = []
        self.plates: list[_Track] = []
        self.gone: set[int] = set()
        for giant in step.giants:
            self.enter(giant, origin, 1)

    def enter(self, giant: Giant, quarry: Place, scale: float) -> None:
        at = place(self.room, giant.square)
        self.giants.append(giant)
        self.bodies.append(_Track(at, facing(giant.stance, at, quarry), scale))
        self.plates.append(_Track(at, 45 * (giant.stance == "diagonal"), scale))

    def fade_in(self, id: str, when: float) -> None:
        if id in self.scene.items:
            self.scene.animate(id, (0, {"opacity": 0}), (when, {"opacity": 0}), (when + 0.12, {"opacity": 1}))

    def appear(self, event: Event, start: float, end: float) -> None:
        self.enter(event.piece, self.quarry, 0)
        for track in (self.bodies[-1], self.plates[-1]):
            track.go(start, end, scale=1)
        self.scene.tone(90, start, end - start, "triangle", 0.15, 220)

    def vanish(self, event: Event, start: float, end: float) -> None:
        self.gone.add(event.giant)
        for track in (self.bodies[event.giant], self.plates[event.giant]):
            track.go(start, end, scale=0)
        self.scene.tone(220, start, end - start, "triangle", 0.15, 60)

    def step(self, event: Event, start: float, end: float) -> None:
        self.player.hop(start, end, self.quarry, 1.12)
        self.scene.tone(520, start, 0.06, "triangle", 0.08, 640)

    def turn(self, event: Event, start: float, end: float) -> None:
        for index in event.giants:
            giant = self.giants[index] = self.giants[index].turned()
            self.plates[index].go(start, end, angle=self.plates[index].pose["angle"] + 45)
            at = place(self.room, giant.square)
            self.bodies[index].go(start, end, angle=facing(giant.stance, at, self.quarry))
        self.scene.tone(95, start, end - start, "sawtooth", 0.05, 140)

    def move(self, event: Event, start: float, end: float) -> None:
        giant = self.giants[event.giant] = self.giants[event.giant].at(event.to)
        origin, body = place(self.room, event.origin), self.bodies[event.giant]
        to: Place = place(self.room, event.to)
        rise = 1 if event.kind == "slide" else 1.45 if giant.kind == "leaper" else 1.14
        if event.kind == "capture" and event.to in self.drawn:
            resting = self.scene.items[f"giant {self.drawn[event.to]}"]
            to = resting.x, resting.y
        set_off = start + (end - start) / 4
        if event.kind != "slide":
            body.go(start, set_off, angle=facing(giant.stance, origin, to))
            self.scene.tone(110 - 14 * (event.giant % 3), end, 0.16, "sine", 0.3, 45)
            self.scene.effect(
                sprites.DUST,
                *to,
                (end, {"scale": 0.8, "opacity": 0.6}),
                (end + 0.25, {"scale": 1.4, "opacity": 0}),
            )
        else:
            self.scene.tone(300, start, end - start, "noise", 0.04)
        for track in (body, self.plates[event.giant]):
            track.hop(set_off, end, to, rise)

    slide = move

    def capture(self, event: Event, start: float, end: float) -> None:
        self.move(event, start, end)
        held = self.scene.items["player"]
        self.player.go(end, end + 0.12, x=held.x, y=held.y, angle=held.angle)
        if "burst" in self.scene.items:
            sizes = (0, 0), (end, 0), (end + 0.1, 1.3), (end + 0.2, 1)
            self.scene.animate("burst", *((when, {"scale": size}) for when, size in sizes))
        self.scene.tone(330, end + 0.05, 0.5, "triangle", 0.2, 110)

    def wait(self, event: Event, start: float, end: float) -> None:
        third = (end - start) / 3
        for beat, angle in enumerate((-14, 14, 0)):
            self.player.go(start + beat * third, start + (beat + 1) * third, angle=angle)

    def freeze(self, event: Event, start: float, end: float) -> None:
        for index in self.drawn.values():
            self.fade_in(f"frost {index}", start)
        self.scene.tone(1760, start, 0.3, "sine", 0.06, 2350)

    def escape(self, start: float) -> None:
        hole, end = self.scene.items["player"], start + 0.55
        frames = [(round(t, 3), {**pose, "opacity": 1}) for t, pose in self.player.frames]
        fall = {"x": hole.x, "y": hole.y, "scale": 0.8, "angle": 0}
        gone = {"scale": hole.scale, "angle": 360, "opacity": 0}
        self.scene.animate("player", *frames, (round(start, 3), {}), (start + 0.2, fall), (end, gone))
        for spark in range(7):
            self.fade_in(f"spark {spark}", end - 0.1 + 0.03 * spark)
        for note, hertz in enumerate((523, 659, 784, 1047)):
            self.scene.tone(hertz, start + 0.11 * note, 0.3, "triangle", 0.14)


def _is_acted(event: Event) -> bool:
    """A designer's event, or the kit's, may have one of our kinds and name no giant."""
    needs = {"step": "giants", "turn": "giants", "wait": None, "freeze": None}.get(event.kind, "giant")
    return event.kind in _SECONDS and (needs is None or needs in event.data)


def stage(scene: Scene, room: Room, state: State, events: Sequence[Event], escaped: bool) -> None:
    play = _Play(scene, room, state, events[0])
    # Giants take their own moves in turn, but those that are made to slide all go at once.
    timed = [(number, event) for number, event in enumerate(events) if _is_acted(event)]
    beats = [
        list(beat) for _, beat in groupby(timed, lambda pair: -1 if pair[1].kind == "slide" else pair[0])
    ]
    lengths = [_SECONDS[beat[0][1].kind] for beat in beats]
    pace, now = min(1, _LONGEST / sum(lengths)), 0.0
    for beat, length in zip(beats, lengths, strict=True):
        end = round(now + length * pace, 3)
        for number, event in beat:
            getattr(play, event.kind)(event, now, end)
            play.fade_in(f"trace {number}", now)
        now = end
    if escaped:
        play.escape(now)
    else:
        play.player.lead(scene, scene.items["player"], "x", "y", "angle", "scale")
    for number, (giant, body, plate) in enumerate(zip(play.giants, play.bodies, play.plates, strict=True)):
        index = play.drawn.get(giant.square)
        if number in play.gone:
            # An index that no giant has, and that gives the same hair.
            index = number + 3 * (len(play.giants) + len(state.giants))
            add_giant(scene, index, giant, place(room, giant.square), play.quarry)
            for id in (f"{part} {index}" for part in ("plate", "giant", "head", "eyes")):
                scene.items[id] = scene.items[id]._replace(scale=0)
        if index is None:
            continue
        resting = scene.items[f"giant {index}"]
        settles = max(body.frames[-1][0], now if len(body.frames) == 1 else 0)
        body.go(settles, settles + 0.14, angle=resting.angle)
        # A picture that has taken over another giant's id would glide in from that giant's square.
        renamed = index != number
        body.lead(scene, resting, "x", "y", "angle", "scale", always=renamed)
        plate.lead(scene, scene.items[f"plate {index}"], "x", "y", "angle", "scale", always=renamed)
        for part in ("head", "eyes"):
            plate.lead(scene, scene.items[f"{part} {index}"], "x", "y", "scale", always=renamed)
