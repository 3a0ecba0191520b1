"""The named movements, pictures and sounds that a cue can ask for."""

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from . import art
from .parts import Keyframe, Tone
from .shape import Art

#: Keyframes that start at 0 seconds. x, y and angle are added to a picture's own. Scale and opacity multiply.
Look: TypeAlias = Sequence[Keyframe]

LOOKS: Mapping[str, Look] = {
    # Ways to arrive, or to draw the eye.
    "grow": ((0, {"scale": 0}), (0.24, {"scale": 1})),
    "pop": ((0, {"scale": 0}), (0.14, {"scale": 1.2}), (0.24, {"scale": 1})),
    "fade in": ((0, {"opacity": 0}), (0.12, {"opacity": 1})),
    "swell": ((0, {}), (0.1, {"scale": 1.25}), (0.25, {"scale": 1})),
    "shake": ((0, {}), (0.1, {"angle": -14}), (0.2, {"angle": 14}), (0.3, {"angle": 0})),
    # Ways to leave.
    "shrink": ((0, {}), (0.24, {"scale": 0})),
    "fade": ((0, {}), (0.25, {"opacity": 0})),
    "rise": ((0, {}), (0.5, {"y": -0.6, "opacity": 0})),
    "fall": ((0, {}), (0.4, {"y": 1.4, "angle": 70, "opacity": 0})),
    "crumble": ((0, {}), (0.3, {"scale": 1.5, "angle": 40, "opacity": 0})),
    "spin away": ((0, {}), (0.35, {"scale": 0.1, "angle": 360, "opacity": 0})),
    # Ways to come and go.
    "burst": ((0, {"scale": 0.2}), (0.1, {"scale": 1.15}), (0.4, {"scale": 1, "opacity": 0})),
    "spread": ((0, {"scale": 0.6}), (0.3, {"scale": 1.4, "opacity": 0})),
    "flash": ((0, {"opacity": 0}), (0.12, {"opacity": 0.75}), (0.4, {"opacity": 0})),
    "twinkle": ((0, {"scale": 0.1}), (0.2, {"scale": 1.2, "angle": 45}), (0.45, {"scale": 0.1})),
    "float": (
        (0, {"scale": 0.6}),
        (0.12, {"scale": 1}),
        (0.65, {"y": -0.3}),
        (0.9, {"y": -0.4, "opacity": 0}),
    ),
    "proclaim": ((0, {"scale": 0.3}), (0.2, {"scale": 1}), (1.15, {}), (1.45, {"opacity": 0})),
}


def _spark(number: int, near: float) -> Art:
    ray = art.line([(near, 0), (near + 0.18, 0)], stroke="#ffe9a0", width=0.045)
    return art.place(ray, angle=math.degrees(0.57 * number))


_SPARKS_FROM = (0.45, 0.62, 0.37, 0.56, 0.47, 0.67, 0.39, 0.58, 0.43, 0.65, 0.5)

#: Each picture, and the look that it has unless the cue gives another.
PICTURES: Mapping[str, tuple[Art, str]] = {
    "burst": (art.star(0.55, 9, 0.6, fill="yellow", stroke="red", width=0.04), "burst"),
    "dust": (art.circle(0.5, stroke=("#a58a62", "#a39a8c"), width=0.06, opacity=0.7), "spread"),
    "sparks": (sum((_spark(*each) for each in enumerate(_SPARKS_FROM)), ()), "spread"),
    "sparkle": (art.star(0.4, 4, 0.25, fill="yellow", stroke="orange", width=0.02), "twinkle"),
    "flash": (art.rect(0.91, 0.91, corner=0.09, fill="#fff3c4"), "flash"),
}

#: A tone is hertz, start, seconds, wave, volume, and the hertz that it slides to.
SOUNDS: Mapping[str, Sequence[Tone]] = {
    "tap": [Tone(520, 0, 0.06, "triangle", 0.08, 640)],
    "tick": [Tone(1400, 0, 0.04, "noise", 0.04, None)],
    "click": [Tone(520, 0, 0.06, "square", 0.08, None)],
    "knock": [Tone(140, 0, 0.2, "triangle", 0.18, None)],
    "thud": [Tone(110, 0, 0.16, "sine", 0.3, 45)],
    "creak": [Tone(95, 0, 0.26, "sawtooth", 0.05, 140)],
    "scrape": [Tone(300, 0, 0.24, "noise", 0.04, None)],
    "scribble": [Tone(2200 + 500 * stroke, 0.08 * stroke, 0.07, "noise", 0.06, None) for stroke in range(3)],
    "crunch": [Tone(900, 0, 0.09, "noise", 0.14, None)],
    "crash": [Tone(300, 0, 0.2, "noise", 0.25, None)],
    "boom": [Tone(180, 0, 0.45, "noise", 0.3, None), Tone(110, 0, 0.35, "sine", 0.3, 40)],
    "hiss": [Tone(4000, 0, 0.9, "noise", 0.05, None)],
    "buzz": [Tone(220, 0, 0.45, "sawtooth", 0.12, 70)],
    # A struck bar's overtones are not whole multiples of its note.
    "clang": [
        Tone(2500, 0, 0.04, "noise", 0.14, None),
        Tone(330, 0, 0.12, "triangle", 0.16, None),
        Tone(911, 0, 0.09, "sine", 0.07, None),
    ],
    "tinkle": [Tone(1760, 0, 0.3, "sine", 0.06, 2350)],
    "rise": [Tone(90, 0, 0.24, "triangle", 0.15, 220)],
    "fall": [Tone(220, 0, 0.24, "triangle", 0.15, 60)],
    "win": [Tone(hz, 0.11 * n, 0.3, "triangle", 0.14, None) for n, hz in enumerate((523, 659, 784, 1047))],
    "lose": [Tone(330, 0, 0.5, "triangle", 0.2, 110)],
}
