"""What was told, acted out. A cue says how one kind of event looks and sounds, as a few acts.

Every act has `after`, its delay in seconds from the start of its beat. A `piece` is the id of a picture in
the scene, or a list of them, and is the event's own `piece` unless given. A place is (x, y) in the scene, a
list of those, or the name of the event's field that holds the square or squares.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar

from puzzlekit._core.contract.events import Event

from . import art
from .effects import LOOKS, PICTURES, SOUNDS, Look
from .palette import Colour
from .parts import Item, Keyframe, Tone
from .scene import Scene
from .shape import Art

#: A crowded move plays faster, so that its beats take no more seconds than this.
_LONGEST = 2.0
_GLIDE = 0.16
#: How much a piece grows in the air, where it is nearer the eye.
_WAYS = {"glide": 1, "hop": 1.13, "leap": 1.45}
#: Semitones of the major pentatonic scale, in which any notes that overlap agree.
_SCALE = (0, 2, 4, 7, 9)
_HIGH_C = 523.25

_Point: TypeAlias = tuple[float, float]
_Where: TypeAlias = str | _Point | Sequence[_Point] | None
_Pieces: TypeAlias = str | Sequence[str] | None
_Named = TypeVar("_Named")


@dataclass(frozen=True, kw_only=True)
class Act:
    """One part of a cue: a `Move`, `Animate`, `Show`, `Say`, `Sound` or `Chime`."""

    after: float = 0

    def play(self, beat: _Beat) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Move(Act):
    """A piece goes from `origin` to `to` by a "glide", "hop" or "leap". It takes the beat, or `seconds`."""

    way: str = "glide"
    piece: _Pieces = None
    _: KW_ONLY
    origin: _Where = "origin"
    to: _Where = "to"
    seconds: float | None = None

    def play(self, beat: _Beat) -> None:
        rise = _named(self.way, _WAYS, "way to move")
        seconds = self.seconds or max(beat.seconds - self.after, 0) or _GLIDE
        for (x, y), (to_x, to_y) in zip(beat.places(self.origin), beat.places(self.to), strict=False):
            look: list[Keyframe] = [(0, {"x": x - to_x, "y": y - to_y})]
            if rise > 1:
                look.append((0.75 * seconds, {"x": 0, "y": 0, "scale": rise}))
            look.append((seconds, {"x": 0, "y": 0, "scale": 1}))
            beat.animate(self.piece, beat.track(look, self.after))


@dataclass(frozen=True)
class Animate(Act):
    """A piece takes a look, such as "pop" or "shake", stretched to `seconds`. It stays as the look ends."""

    look: str | Look
    piece: _Pieces = None
    _: KW_ONLY
    seconds: float | None = None

    def play(self, beat: _Beat) -> None:
        beat.animate(self.piece, beat.track(self.look, self.after, self.seconds))


@dataclass(frozen=True)
class Show(Act):
    """A passing picture, such as "dust" or your own, `at` the event's square or at each of several places.

    `each` is the delay from one place to the next, and `to` is where it drifts. With `waits`, it is there
    from the start of the move, as a thing that the move removed should be.
    """

    picture: str | Art
    look: str | Look | None = None
    _: KW_ONLY
    at: _Where = None
    to: _Where = None
    seconds: float | None = None
    each: float = 0
    waits: bool = False

    def play(self, beat: _Beat) -> None:
        named = self.picture
        picture, usual = _named(named, PICTURES, "picture") if isinstance(named, str) else (named, "burst")
        for number, (x, y) in enumerate(beat.places(self.at)):
            track = beat.track(self.look or usual, self.after + number * self.each, self.seconds)
            tracks = [[(0.0, track[0][1]), *track] if self.waits else track]
            for to_x, to_y in beat.places(self.to)[:1] if self.to else ():
                tracks.append([(track[0][0], _Pose()), (track[-1][0], _Pose(to_x - x, to_y - y))])
            beat.stage.scene.effect(picture, x, y, *_keyframes(Item("", picture, x, y), tracks))


@dataclass(frozen=True)
class Say(Act):
    """Words on a plate, `above` the event's square, or else in the middle. They keep inside the view."""

    words: str
    colour: Colour = "ink"
    _: KW_ONLY
    size: float = 0.38
    look: str | Look = "float"
    at: _Where = None
    above: float = 0.6
    plate: Colour = "paper"
    edge: Colour | None = None

    def play(self, beat: _Beat) -> None:
        view, width, height = (
            beat.stage.scene.view,
            self.size * (0.63 * len(self.words) + 0.8),
            1.45 * self.size,
        )
        label = art.rect(width, height, corner=self.size / 2, fill=self.plate, stroke=self.edge, width=0.03)
        label += art.text(self.words, self.size, fill=self.colour, bold=True)
        middle = view.left + view.width / 2, view.top + view.height / 2 + self.above
        x, y = next(iter(beat.places(self.at)), middle)
        # Words that start from one place stack up, so that all can be read.
        lift = self.above + 1.05 * height * beat.stage.said[x, y, self.above]
        beat.stage.said[x, y, self.above] += 1
        at = _within(x, 0, width, view.left, view.width), _within(y, -lift, height, view.top, view.height)
        Show(label, self.look, at=at, after=self.after).play(beat)


@dataclass(frozen=True)
class Sound(Act):
    """A sound, such as "thud", with its pitch, length and volume multiplied by these."""

    sound: str | Sequence[Tone]
    _: KW_ONLY
    pitch: float = 1
    length: float = 1
    volume: float = 1

    def play(self, beat: _Beat) -> None:
        tones = _named(self.sound, SOUNDS, "sound") if isinstance(self.sound, str) else self.sound
        for hertz, start, seconds, wave, volume, slide_to in tones:
            beat.stage.scene.tone(
                round(hertz * self.pitch, 1),
                beat.time(self.after + start),
                round(seconds * self.length, 3),
                wave,
                volume * self.volume,
                slide_to and slide_to * self.pitch,
            )


@dataclass(frozen=True)
class Chime(Act):
    """Notes, `gap` seconds apart. Each is a step of a five-note scale: 0 is a high C, and 5 the next C."""

    notes: Sequence[int] = (2, 4)
    _: KW_ONLY
    gap: float = 0.08
    wave: str = "triangle"

    def play(self, beat: _Beat) -> None:
        for number, note in enumerate(self.notes):
            octave, step = divmod(note, len(_SCALE))
            hertz = _HIGH_C * 2 ** (octave + _SCALE[step] / 12)
            Sound([Tone(hertz, number * self.gap, 0.25, self.wave, 0.14, None)], after=self.after).play(beat)


class Cue:
    """How an event is played: its acts, and the `seconds` that pass before the next event's begin.

    With `together`, events of this kind that come in a row share one beat.
    """

    def __init__(self, *acts: Act, seconds: float = 0, together: bool = False) -> None:
        self.acts = acts
        self.seconds = seconds
        self.together = together


#: By kind of event, its cue, or a function that makes the cue from the event.
Cues: TypeAlias = Mapping[str, Cue | Callable[[Event], Cue]]


def act_out(
    scene: Scene, events: Iterable[Event], cues: Cues, place: Callable[[Any], _Point | None] = tuple
) -> None:
    """Add the motion and sound of `events` to a finished scene. `place` gives (x, y) for a square.

    An event that has no cue, or lacks what its cue asks for, sparkles on its `square` if it names one.

    >>> scene = Scene(3, 1)
    >>> scene.add("hero", art.token(), 2, 0)
    >>> step = Event("step", piece="hero", origin=(0, 0), to=(2, 0))
    >>> act_out(scene, [step], {"step": Cue(Move("glide"), Sound("tap"), seconds=0.2)})
    >>> scene.motions["hero"]
    ((0.0, {'x': 0.0}), (0.2, {'x': 2}))
    """
    beats: list[tuple[Event, Cue, float]] = []
    start = end = 0.0
    for event in events:
        cue = _cue_for(event, cues, place)
        if not (cue.together and beats and beats[-1][0].kind == event.kind):
            start = end
        end = max(end, start + cue.seconds)
        beats.append((event, cue, start))
    stage = _Stage(scene, place, _LONGEST / max(end, _LONGEST), {}, Counter())
    for event, cue, start in beats:
        for act in cue.acts:
            act.play(_Beat(stage, event, start, cue.seconds))
    for piece, tracks in stage.tracks.items():
        frames = _keyframes(scene.items[piece], tracks)
        scene.animate(piece, *frames)
        scene.items[piece] = scene.items[piece]._replace(**frames[-1][1])  # type: ignore[arg-type]


def _cue_for(event: Event, cues: Cues, place: Callable[[Any], _Point | None]) -> Cue:
    if cue := cues.get(event.kind):
        try:
            return cue if isinstance(cue, Cue) else cue(event)
        except AttributeError as error:
            # A designer's event may share a kind with the game's, and have none of its data.
            if error.obj is not event:
                raise
    if places := _placed(event.data.get("square"), place):
        return Cue(Show("sparkle", at=places), Chime(), seconds=0.2, together=True)
    return Cue()


class _Pose(NamedTuple):
    """How a picture differs from itself at rest."""

    x: float = 0
    y: float = 0
    angle: float = 0
    scale: float = 1
    opacity: float = 1

    def plus(self, other: _Pose) -> _Pose:
        moved = self.x + other.x, self.y + other.y, self.angle + other.angle
        return _Pose(*moved, self.scale * other.scale, self.opacity * other.opacity)


#: Poses in time. The first holds before it, and the last after it, so the tracks of one picture add up.
_Track: TypeAlias = list[tuple[float, _Pose]]


class _Stage(NamedTuple):
    scene: Scene
    place: Callable[[Any], _Point | None]
    pace: float
    tracks: dict[str, list[_Track]]
    said: Counter[tuple[float, float, float]]


class _Beat(NamedTuple):
    """One event's time on the stage."""

    stage: _Stage
    event: Event
    start: float
    seconds: float

    def time(self, after: float) -> float:
        return round((self.start + after) * self.stage.pace, 3)

    def places(self, where: _Where) -> list[_Point]:
        if where is None:
            return self.places("square") or self.places("squares") or self.places("to")
        if isinstance(where, str):
            return _placed(self.event.data.get(where), self.stage.place)
        return _placed(where, tuple)

    def track(self, look: str | Look, after: float, seconds: float | None = None) -> _Track:
        frames = _named(look, LOOKS, "look") if isinstance(look, str) else look
        stretch = seconds / frames[-1][0] if seconds else 1
        pose, track = _Pose(), []
        for when, changes in frames:
            pose = pose._replace(**changes)
            track.append((self.time(after + when * stretch), pose))
        return track

    def animate(self, pieces: _Pieces, track: _Track) -> None:
        named = self.event.data.get("piece") if pieces is None else pieces
        for piece in map(str, named if isinstance(named, list | tuple) else [named]):
            if piece in self.stage.scene.items:
                self.stage.tracks.setdefault(piece, []).append(track)


def _placed(squares: Any, place: Callable[[Any], Any]) -> list[_Point]:
    """Where one square is, or each of several. What is no square of this board is left out."""
    many = isinstance(squares, Iterable) and not isinstance(squares, str)
    many = many and not any(isinstance(part, int | float) for part in squares)
    places = []
    for square in squares if many else [squares]:
        try:
            x, y = place(square)
            places.append((float(x), float(y)))
        except (LookupError, TypeError, ValueError):
            continue
    return places


def _keyframes(item: Item, tracks: Sequence[_Track]) -> list[Keyframe]:
    """The picture's own pose with all its tracks added, in the parts that they change."""
    times = sorted({when for track in tracks for when, _ in track})
    poses = [pose for track in tracks for _, pose in track]
    parts = [part for part, rest in _Pose()._asdict().items() if any(getattr(p, part) != rest for p in poses)]
    frames: list[Keyframe] = []
    for when in times if len(times) > 1 else times * 2:
        pose = _Pose(item.x, item.y, item.angle, item.scale, item.opacity)
        for track in tracks:
            pose = pose.plus(_pose_at(track, when))
        frames.append((when, {part: round(getattr(pose, part), 3) for part in parts}))
    return frames


def _pose_at(track: _Track, when: float) -> _Pose:
    if when < track[0][0]:
        return track[0][1]
    for (start, before), (end, after) in itertools.pairwise(track):
        if when < end:
            share = (when - start) / (end - start)
            return _Pose(*(a + (b - a) * share for a, b in zip(before, after, strict=True)))
    return track[-1][1]


def _within(anchor: float, shift: float, size: float, low: float, span: float) -> float:
    """The middle of a label, moved in from the view's edge unless what it points at is itself out of view."""
    if not low <= anchor <= low + span:
        return anchor + shift
    return max(low + size / 2, min(anchor + shift, low + span - size / 2))


def _named(name: str, known: Mapping[str, _Named], what: str) -> _Named:
    if name not in known:
        raise ValueError(f"{name!r} is not a {what}. These are: {', '.join(known)}.")
    return known[name]
