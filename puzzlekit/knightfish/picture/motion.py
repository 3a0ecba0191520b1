"""The motion and sound of a strike: the swing, the sparks, the ring of the anvil, and celebrations."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from puzzlekit.kit import Art, Event, Keyframe, Scene, art

from ..narration import signed
from ..pieces import ART, EDGE, GOLD, HAMMER, PALE
from ..rules import Rules
from ..state import WILD
from ..tables import tables_of

#: Seconds from the click to the blow.
_BLOW = 0.09
#: A major pentatonic scale in semitones, so that any notes that overlap agree.
_SCALE = (0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24)
_SPARKS = art.path(
    "".join(
        f"M{near * math.cos(n * 0.57):.2f} {near * math.sin(n * 0.57):.2f}"
        f"l{0.16 * math.cos(n * 0.57):.2f} {0.16 * math.sin(n * 0.57):.2f}"
        for n, near in enumerate((0.4, 0.55, 0.33, 0.5, 0.42, 0.6, 0.35, 0.52, 0.38, 0.58, 0.45))
    ),
    stroke="#ffe9a0",
    width=0.04,
)
_FLASH = art.rect(0.91, 0.91, corner=0.09, fill="#fff3c4")
_GLINT = art.star(0.3, 4, 0.2, fill="#ffffff")

_Motion: TypeAlias = tuple[Keyframe, ...]
_SWING: _Motion = (0, {"angle": 55}), (_BLOW, {"angle": 0}), (0.2, {"angle": 16}), (0.36, {"opacity": 0})
_GROW: _Motion = (0, {"scale": 0.2}), (0.18, {"scale": 1.15}), (0.26, {"scale": 1})
_POP: _Motion = (_BLOW, {"scale": 0.4}), (0.22, {"scale": 1}), (0.8, {}), (1, {"opacity": 0})
_TWINKLE: _Motion = (0.2, {"scale": 0.1}), (0.4, {"scale": 1.2, "angle": 45}), (0.65, {"scale": 0.1})
_PROCLAIM: _Motion = (0.25, {"scale": 0.3}), (0.45, {"scale": 1}), (1.4, {}), (1.7, {"opacity": 0})
_SPIN_IN: _Motion = (
    (1.2, {"scale": 0.2, "angle": -180}),
    (1.6, {"scale": 2.4, "angle": 0}),
    (2.3, {"scale": 0.8, "opacity": 0}),
)


def add(scene: Scene, game: Rules, events: Sequence[Event]) -> None:
    size, depth = game.size, game.strikes
    x = y = 0
    for event in events:
        if event.data.get("square") in tables_of(game).numbers:
            y, x = divmod(tables_of(game).numbers[event.square], size)
        if event.kind == "symbol":
            scene.animate(f"symbol {event.square}", *_GROW)
        elif event.kind == "strike":
            _strike(scene, x, y, event.points, event.strikes / depth)
        elif event.kind == "combo":
            _float(scene, _plaque(f"{event.name} ×{event.multiplier:g}", 0.26), x, y + 0.75, size)
            _chime(scene, _SCALE[1 : min(event.length, 8) + 1], start=0.17, gap=0.06)
        elif event.kind == "silver":
            scene.effect(_GLINT, x - 0.25, y - 0.25, *_TWINKLE)
        elif event.kind == "layer":
            _layer(scene, size, event.layer, event.bonus, last=event.layer == depth)
        elif event.kind == "wild":
            scene.effect(ART[WILD], x, y, *_SPIN_IN)
            scene.tone(660, 1.2, 0.6, "triangle", 0.12, slide_to=2640)
        elif event.kind == "stranded":
            scene.tone(4000, 0.35, 0.9, "noise", 0.05)
            scene.tone(220, 0.35, 0.7, "triangle", 0.14, slide_to=110)


def _strike(scene: Scene, x: int, y: int, points: float, cooled: float) -> None:
    scene.effect(_FLASH, x, y, (_BLOW, {"opacity": 0.8}), (_BLOW + 0.25, {"opacity": 0}))
    scene.effect(_SPARKS, x, y, (_BLOW, {"scale": 0.4}), (_BLOW + 0.3, {"scale": 1.6, "opacity": 0}))
    scene.effect(HAMMER, x + 1, y - 0.3, *_SWING)
    rise = (0.22, {"y": y - 0.3}), (0.6, {"y": y - 0.6}), (0.85, {"y": y - 0.7, "opacity": 0})
    scene.effect(_plaque(signed(points), 0.24), x, y, *rise)
    # Hot iron thuds and cold iron rings. A struck bar's overtones are not whole multiples of its note.
    hertz = 330 * 2**cooled
    scene.tone(2500, _BLOW, 0.04, "noise", 0.14)
    scene.tone(hertz, _BLOW, 0.12 + 0.35 * cooled, "triangle", 0.16)
    scene.tone(hertz * 2.76, _BLOW, 0.08 + 0.3 * cooled, "sine", 0.07)


def _layer(scene: Scene, size: int, layer: int, bonus: float, last: bool) -> None:
    for diagonal in range(2 * size - 1):
        start = 0.2 + 0.6 * diagonal / (2 * size)
        wave = (start, {"opacity": 0}), (start + 0.12, {"opacity": 0.75}), (start + 0.4, {"opacity": 0})
        scene.effect(_diagonal(size, diagonal), 0, 0, *wave)
    words = f"{'All silver' if last else f'Layer {layer}'}" + f"  {signed(bonus)}" * bool(bonus)
    middle = (size - 1) / 2
    scene.effect(_plaque(words, size / 14), middle, middle, *_PROCLAIM)
    _chime(scene, (0, 4, 7, 12, 7, 12, 16, 19, 24) if last else (0, 4, 7, 12), start=0.35, gap=0.12)


def _float(scene: Scene, picture: Art, x: float, y: float, size: int) -> None:
    """Show a plaque near (x, y), moved in from the edge so that all of it is on the board."""
    x, y = min(max(x, 0.6), size - 1.6), min(y, size - 0.4)
    scene.effect(picture, x, y, *_POP)


def _chime(scene: Scene, semitones: Sequence[int], start: float, gap: float) -> None:
    for n, semitone in enumerate(semitones):
        scene.tone(523.25 * 2 ** (semitone / 12), start + n * gap, 0.3, "sine", 0.12)


def _diagonal(size: int, diagonal: int) -> Art:
    return sum((art.place(_FLASH, x, diagonal - x) for x in range(size) if 0 <= diagonal - x < size), ())


@lru_cache(maxsize=256)
def _plaque(words: str, size: float) -> Art:
    plate = art.rect(
        size * (0.64 * len(words) + 1), size * 1.6, corner=size / 2, fill=EDGE, stroke=GOLD, width=0.03
    )
    return plate + art.text(words, size, fill=PALE, bold=True)
