"""Pencil and ink. The wobble is seeded and baked into the paths, so every painter draws the same lines."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TypeAlias, TypeVar

from puzzlekit.kit import Art, Colour, Stream, art

from ..state.sheet import OFFSET, Square

T = TypeVar("T")
Point: TypeAlias = tuple[float, float]

PAPER = ("#fdfdf8", "#1b1f27")
GRID = ("#a9cbe3", "#3a4a5e")
LEAD = ("#35363b", "#e4e1d8")
INK = ("#2b3a9c", "#8fa2ff")
SPOT = ("#17181f", "#f3f0e8")
PEN = ("#c62f2a", "#ff8478")
WALKED = ("#f1e8d2", "#383630")
UNSEEN = ("#e4e6e8", "#2f3745")
MARKERS = {"yellow": ("#ffe11a", "#b8a000"), "pink": ("#ff7fc2", "#c2478a"), "green": ("#5fe07a", "#2f9e4d")}
ANGLE = {"N": 0, "E": 90, "S": 180, "W": 270}


def pick(variants: Sequence[T], x: int, y: int) -> T:
    """The same variant for the same place, with no pattern that the eye would catch."""
    return variants[((x * 7919 + y * 104729) ** 2 // 97 + x) % len(variants)]


def shaded(d: str, colour: Colour, opacity: float) -> Art:
    return art.path(d, fill=colour, opacity=opacity) if d else ()


def lined(d: str, colour: Colour, width: float, dash: float = 0, opacity: float = 1) -> Art:
    return art.path(d, stroke=colour, width=width, dash=dash, opacity=opacity) if d else ()


def _stroke(rng: Stream, start: Point, end: Point, wobble: float = 0.03) -> str:
    (ax, ay), (bx, by) = start, end
    points = [(ax + (bx - ax) * t / 3, ay + (by - ay) * t / 3) for t in range(4)]
    shaken = [
        f"{x + rng.uniform(-1, 1) * wobble * k:.3f} {y + rng.uniform(-1, 1) * wobble * k:.3f}"
        for (x, y), k in zip(points, (0.6, 1.8, 1.8, 0.6), strict=True)
    ]
    return f"M{shaken[0]}C{' '.join(shaken[1:])}"


def blob(rng: Stream, radii: Iterable[float], x: float = 0, y: float = 0) -> str:
    """A smooth closed outline that heads for each radius in turn."""
    reach = list(radii)
    turn = rng.uniform(0, math.tau)
    angles = [turn + math.tau * n / len(reach) for n in range(len(reach))]
    tips = [(x + r * math.cos(a), y + r * math.sin(a)) for r, a in zip(reach, angles, strict=True)]
    middles = [f"{(a[0] + b[0]) / 2:.3f} {(a[1] + b[1]) / 2:.3f}" for a, b in pairwise([*tips, tips[0]])]
    curves = (f"Q{tx:.3f} {ty:.3f} {middle}" for (tx, ty), middle in zip(tips, middles, strict=True))
    return f"M{middles[-1]}{''.join(curves)}z"


def ring(rng: Stream, radius: float, x: float = 0, y: float = 0, rough: float = 0.1) -> str:
    return blob(rng, [radius * rng.uniform(1 - rough, 1 + rough) * 1.1 for _ in range(7)], x, y)


def _wall(rng: Stream) -> Art:
    light = _stroke(rng, (-0.58, 0), (0.58, 0), 0.05)
    light += "".join(f"M{x / 7 + rng.uniform(-0.02, 0.02):.2f} .08l.08-.16" for x in range(-3, 3))
    return art.path(light, stroke=LEAD, width=0.025, opacity=0.5) + art.path(
        _stroke(rng, (-0.5, 0), (0.5, 0), 0.024), stroke=LEAD, width=rng.uniform(0.07, 0.09)
    )


def _hole(rng: Stream) -> Art:
    stubs = "M-.5 0l.1-.01.04-.06.03.1M.5 0l-.1.01-.04.06-.03-.1"
    crumbs = "".join(
        ring(rng, rng.uniform(0.02, 0.04), x, rng.uniform(-0.2, 0.2)) for x in (-0.25, -0.1, 0.08, 0.24)
    )
    stain = splat(rng, 0.6)
    return (
        art.path(stain, fill=INK, opacity=0.28)
        + art.path(stubs, stroke=LEAD, width=0.06)
        + art.path(crumbs, fill=LEAD)
    )


def _blot(rng: Stream) -> Art:
    return art.path(splat(rng), fill=INK, opacity=0.24)


def splat(rng: Stream, size: float = 1) -> str:
    """A pool with lobes, and drops that flew off it."""
    outline = ring(rng, 0.33 * size, rough=0.22)
    for n in range(12):
        turn = rng.uniform(0, math.tau)
        lobe = n < 6
        far = size * (rng.uniform(0.24, 0.38) if lobe else rng.uniform(0.46, 0.62))
        radius = size * (rng.uniform(0.07, 0.16) if lobe else rng.uniform(0.02, 0.055))
        outline += ring(rng, radius, far * math.cos(turn), far * math.sin(turn))
    return outline


WALLS = tuple(_wall(Stream(n, "wall")) for n in range(7))
HOLES = tuple(_hole(Stream(n, "hole")) for n in range(3))
BLOTS = tuple(_blot(Stream(n, "blot")) for n in range(5))
DOOR = (
    art.path("M-.4 0H.42", stroke=LEAD, width=0.03, dash=0.08, opacity=0.55)
    + art.path("M-.43-.07l.02-.33.15.06-.02.3zM.43-.07l-.02-.33-.15.06.02.3z", "#c98f52", LEAD, 0.028)
    + art.path("M-.53-.05h.1v.1h-.1zM.43-.05h.1v.1h-.1z", LEAD, LEAD, 0.04)
)
_SCUFFS = ("", "", "M-.36.3l.1-.1m-.01.13l.1-.1", "M.2-.36l.06.08-.03.07.09.05", "M.24.33h.07m.06-.06h.01")
#: For a room not yet entered and for one entered, the floors to pick from.
FLOORS = tuple(
    tuple(art.rect(1.02, 1.02, fill=colour) + lined(scuff, LEAD, 0.02, opacity=0.3) for scuff in _SCUFFS)
    for colour in (UNSEEN, WALKED)
)

LOOP = art.circle(0.25, fill=PAPER, stroke="green", width=0.06) + art.path(
    "M-.12.01l.09.1.16-.21", stroke="green", width=0.07
)
LOOP_TO_MAKE = art.circle(0.25, stroke="green", width=0.05, dash=0.1)
FOOTPRINT = art.path("M0 .22V-.22", stroke="green", width=0.07) + art.path(
    "M-.11-.1L0-.23.11-.1", stroke="green", width=0.07
)
POINTER = art.path("M-.2-.5L0-.74.2-.5z", fill=LEAD)
GO = art.path("M-.13.38L0 .25.13.38", stroke="accent", width=0.06)
DANGER = art.path("M0-.2L.2.16H-.2z", fill=PAPER, stroke=PEN, width=0.05) + art.path(
    "M0-.07v.08M0 .09v.001", stroke=PEN, width=0.05
)
DEADLY = art.path("M0-.25L.25.2H-.25z", fill=PEN, stroke=PEN, width=0.05) + art.path(
    "M-.06-.01l.12.13M.06-.01l-.12.13", stroke=PAPER, width=0.045
)
NEW_ROOM = art.rect(0.86, 0.86, corner=0.06, stroke="accent", width=0.07, dash=0.13)
ARROW = art.path("M0 .34V-.32M-.26-.06L0-.34.26-.06", stroke="ink", width=0.12)
UNKNOWN = art.rect(0.72, 0.72, corner=0.14, fill=PAPER, stroke="muted", width=0.06) + art.text(
    "?", 0.55, fill="muted", bold=True
)
#: Each colour slants its own way, for those who cannot tell them apart.
HIGHLIGHTS = {
    name: art.path(d, stroke=MARKERS[name], width=0.3, opacity=0.6)
    for name, d in (
        ("yellow", "M-.36-.3L.36-.33-.36.01.36-.02-.36.32.36.29"),
        ("pink", "M-.3-.36L-.33.36.01-.36-.02.36.32-.36.29.36"),
        ("green", "M-.34-.08L-.08-.34-.3.3.3-.3.08.34.34.08"),
    )
}


@lru_cache(maxsize=32)
def grid(columns: int, rows: int, every: int = 1) -> Art:
    """Graph paper whose top left corner is at the origin."""
    lines = [f"M{x} 0v{rows}" for x in range(0, columns + 1, every)]
    lines += [f"M0 {y}h{columns}" for y in range(0, rows + 1, every)]
    return art.path("".join(lines), stroke=GRID, width=0.022 * every, opacity=0.75)


def edge(square: Square, side: str) -> tuple[float, float, int]:
    """The middle of a square's side in a scene's coordinates, and the angle of a wall along it."""
    dx, dy = OFFSET[side]
    return square[0] + dx / 2, -square[1] - dy / 2, 90 if dx else 0


def boxes(squares: Iterable[Square], size: float = 1) -> str:
    half = size / 2
    return "".join([f"M{x - half:.10g} {-y - half:.10g}h{size}v{size}h-{size}z" for x, y in squares])


def crosses(squares: Iterable[Square], size: float) -> str:
    half = size / 2
    return "".join(
        [f"M{x - half:.10g} {-y - half:.10g}l{size} {size}m0 -{size}l-{size} {size}" for x, y in squares]
    )


def fences(walls: Iterable[tuple[Square, str]]) -> str:
    """Straight lines along the given sides of squares."""
    middles = dict.fromkeys(edge(square, side) for square, sides in walls for side in sides)
    return "".join(
        [
            f"M{x:.10g} {y - 0.5:.10g}v1" if upright else f"M{x - 0.5:.10g} {y:.10g}h1"
            for x, y, upright in middles
        ]
    )
