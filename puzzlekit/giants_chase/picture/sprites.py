"""The pieces and marks, drawn in code. Whatever turns is drawn facing north."""

import math
from functools import lru_cache
from typing import NamedTuple

from puzzlekit.kit import Art, art

_OUTLINE = "#33221a"
_WHITE = "#fffdf6"
_GOLD = ("#f4b62e", "#ffd15c")


class Figure(NamedTuple):
    """A giant in parts: the plate shows its stance, the body faces the player, and the head stays upright."""

    plate: Art
    body: Art
    head: Art
    pupils: Art


def _inked(d: str, fill: str) -> Art:
    return art.path(d, fill=fill, stroke=_OUTLINE, width=0.022)


def _ball(r: float, x: float, y: float, fill: str) -> Art:
    return art.circle(r, x, y, fill=fill, stroke=_OUTLINE, width=0.022)


def _pair(picture: Art) -> Art:
    """A picture and its mirror image."""
    return picture + tuple(shape._replace(matrix=(-1, 0, 0, 1, 0, 0)) for shape in picture)


def _plate(tip: str, colour: str) -> Art:
    arm = art.path(tip, fill=colour, stroke=_WHITE, width=0.028)
    arms = tuple(shape for quarter in range(4) for shape in art.place(arm, angle=90 * quarter))
    return art.circle(0.44, y=0.02, fill="black", opacity=0.16) + arms


def _body(skin: str, cloth: str) -> Art:
    foot = _inked("M.04 -.15V-.33a.085 .085 0 0 1 .17 0V-.15z", "#5d4030")
    hand = _ball(0.108, 0.34, -0.13, skin) + art.path(
        "M.315 -.23v.06M.37 -.225v.06", stroke=_OUTLINE, width=0.016
    )
    shoulders = _inked(
        "M-.42 .02C-.42 -.14 -.2 -.2 0 -.2S.42 -.14 .42 .02C.42 .24 .2 .35 0 .35S-.42 .24 -.42 .02z", cloth
    )
    return _pair(foot) + shoulders + _pair(hand)


def _face(skin: str) -> Art:
    return _pair(_ball(0.055, 0.25, -0.01, skin)) + art.ellipse(
        0.25, 0.255, y=-0.02, fill=skin, stroke=_OUTLINE, width=0.024
    )


_EYES = _pair(art.circle(0.068, 0.098, -0.055, fill=_WHITE, stroke=_OUTLINE, width=0.014))
_PUPILS = _pair(art.circle(0.033, 0.098, -0.055, fill=_OUTLINE))
_TUSKS = art.path("M-.1 .15Q0 .115 .1 .15", stroke=_OUTLINE, width=0.028) + _pair(
    art.path("M.045 .14l.03 -.075l.028 .085z", fill=_WHITE, stroke=_OUTLINE, width=0.012)
)
_SPEAR = "M0 -.65L.15 -.45H.06V0H-.06V-.45H-.15z"


def _scowl(colour: str) -> Art:
    return _pair(art.path("M.03 -.1L.18 -.16", stroke=colour, width=0.05))


def _nose(colour: str) -> Art:
    return art.ellipse(0.06, 0.05, y=0.04, fill=colour, stroke=_OUTLINE, width=0.014)


def _giant(cloth: str, hair: str, initial: str = "") -> Figure:
    skin = "#efb88d"
    beard = _inked(
        "M-.245 0Q-.12 .1 0 .05Q.12 .1 .245 0Q.29 .17 .18 .26L.14 .23L.09 .32L.045 .28L0 .36"
        "L-.045 .28L-.09 .32L-.14 .23L-.18 .26Q-.29 .17 -.245 0z",
        hair,
    )
    tuft = _inked("M-.12 -.24L-.14 -.34L-.05 -.29L0 -.39L.05 -.29L.14 -.34L.12 -.24Q0 -.19 -.12 -.24z", hair)
    badge = (
        _ball(0.13, 0, -0.3, cloth) + art.text(initial, 0.19, y=-0.3, fill=_WHITE, bold=True)
        if initial
        else tuft
    )
    head = _face(skin) + beard + badge + _EYES + _scowl(_OUTLINE) + _TUSKS + _nose("#e28d6c")
    return Figure(_plate(_SPEAR, cloth), _body(skin, cloth), head, _PUPILS)


def _strider() -> Figure:
    skin, cloth = "#cdb8e6", "#7445b5"
    horns = _pair(_inked("M.1 -.24Q.25 -.29 .24 -.45Q.37 -.26 .22 -.14z", "#f6ead0"))
    head = horns + _face(skin) + _EYES + _scowl("#43266e") + _TUSKS + _nose("#a98ad1")
    barbs = "M0 -.68L.14 -.53H.06L.18 -.4H.06V0H-.06V-.4H-.18L-.06 -.53H-.14z"
    return Figure(_plate(barbs, cloth), _body(skin, cloth), head, _PUPILS)


def _leaper() -> Figure:
    skin, cloth = "#a9d070", "#1d8073"
    ears = _pair(
        _inked("M.05 -.24Q.03 -.47 .19 -.53Q.28 -.36 .19 -.18z", skin)
        + art.path("M.13 -.27Q.12 -.38 .18 -.44", stroke="#e79a9a", width=0.04)
    )
    grin = art.path("M-.14 .11Q0 .19 .14 .11", stroke=_OUTLINE, width=0.026)
    teeth = _pair(
        art.rect(0.05, 0.075, 0.026, 0.185, corner=0.012, fill=_WHITE, stroke=_OUTLINE, width=0.012)
    )
    head = ears + _face(skin) + _EYES + _scowl("#35591f") + teeth + grin + _nose("#e79a9a")
    knob = "M.045 0V-.43A.105 .105 0 1 0 -.045 -.43V0z"
    return Figure(_plate(knob, cloth), _body(skin, cloth), head, _PUPILS)


def _sentry() -> Figure:
    stone, cloth = "#b9c1cb", "#476285"
    crown = _inked("M-.25 -.17V-.36h.11v.07h.085v-.07h.11v.07H.14v-.07h.11V-.17z", "#8b96a5")
    block = art.rect(0.5, 0.46, y=0.02, corner=0.1, fill=stone, stroke=_OUTLINE, width=0.024)
    eye = art.circle(0.125, y=-0.035, fill=_WHITE, stroke=_OUTLINE, width=0.018)
    lines = art.path("M-.15 -.15L0 -.115L.15 -.15", stroke=_OUTLINE, width=0.05) + art.path(
        "M-.11 .17h.22M-.04 .145v.05M.04 .145v.05M.25 .06l-.06 .03l.02 .05", stroke=_OUTLINE, width=0.02
    )
    iris = art.circle(0.062, y=-0.025, fill="#d9442f") + art.circle(0.028, y=-0.025, fill=_OUTLINE)
    beam = "M-.13 -.6H.13L.04 0H-.04z"
    return Figure(_plate(beam, cloth), _body(stone, cloth), crown + block + eye + lines, iris)


_OTHER_KINDS = {"strider": _strider(), "leaper": _leaper(), "sentry": _sentry()}
#: Giants are a little too big for their squares.
_STATURE = 1.13
_HAIR = ("#d9701e", "#6b4630", "#d9d5cc")


@lru_cache(maxsize=64)
def figure(kind: str, variant: int = 0) -> Figure:
    """Plain giants differ in their hair, so the eye can follow each. A new kind wears its initial."""
    if kind == "giant":
        parts = _giant("#c0392f", _HAIR[variant % len(_HAIR)])
    else:
        parts = _OTHER_KINDS.get(kind) or _giant("#a8418c", "#3d3550", kind[:1].upper())
    return Figure(*(art.place(part, scale=_STATURE) for part in parts))


def portrait(kind: str, stance: str) -> Art:
    """A whole giant in one picture."""
    plate, body, head, pupils = figure(kind)
    angle = 45 * (stance == "diagonal")
    return art.place(plate, angle=angle) + art.place(body, angle=180 + angle) + head + pupils


def _alice(face: Art) -> Art:
    skin, hair = "#ffdcbc", "#f3c94f"
    return (
        art.ellipse(0.24, 0.07, y=0.39, fill="black", opacity=0.22)
        + _inked("M-.19 -.2Q-.26 .03 -.2 .08H.2Q.26 .03 .19 -.2z", hair)
        + _pair(
            art.path("M.07 .26V.37", stroke=_WHITE, width=0.06)
            + art.ellipse(0.058, 0.035, 0.08, 0.385, fill=_OUTLINE)
        )
        + _pair(_ball(0.042, 0.2, 0.15, skin))
        + _inked("M-.1 -.03H.1L.18 .08L.13 .11L.23 .28Q0 .35 -.23 .28L-.13 .11L-.18 .08z", "#3d8be0")
        + art.path("M-.055 0H.055L.06 .11L.12 .26Q0 .3 -.12 .26L-.06 .11z", fill=_WHITE)
        + _ball(0.175, 0, -0.18, skin)
        + _inked("M-.19 -.15C-.23 -.45 .23 -.45 .19 -.15Q.09 -.19 .04 -.28Q-.05 -.19 -.19 -.15z", hair)
        + _pair(art.path("M0 -.38L.11 -.45V-.33z", fill="#24344f", stroke="#24344f", width=0.03))
        + _pair(art.circle(0.028, 0.115, -0.1, fill="#f39b8f", opacity=0.7))
        + face
    )


_OPEN_EYES = _pair(art.circle(0.022, 0.065, -0.15, fill=_OUTLINE))
PLAYER = _alice(_OPEN_EYES + art.path("M-.035 -.08Q0 -.055 .035 -.08", stroke=_OUTLINE, width=0.016))
STARTLED = _alice(_OPEN_EYES + art.ellipse(0.026, 0.034, y=-0.07, fill=_OUTLINE))

LEGAL = art.rect(0.78, 0.78, corner=0.18, fill=("#ffffff", "#6fb1ff"), opacity=0.16) + art.rect(
    0.78, 0.78, corner=0.18, stroke="accent", width=0.025, opacity=0.5
)
ARROW = art.path("M0 -.17L.15 0H.05V.16H-.05V0H-.15z", fill="accent", stroke="accent", width=0.035)
ATTACKED = art.rect(0.94, 0.94, corner=0.08, fill="red", opacity=0.17) + art.path(
    "M-.44 0L0 -.44M-.42 .42L.42 -.42M0 .44L.44 0", stroke="red", width=0.025, opacity=0.55
)
BURST = art.star(0.74, 11, 0.66, fill=_GOLD, stroke="red", width=0.04)
SPARK = art.star(0.14, 4, 0.36, fill=_GOLD, stroke="#a8740c", width=0.012)
DUST = art.circle(0.5, stroke=("#a58a62", "#a39a8c"), width=0.06)
_FLAKE_ARM = "M0 0V-.13M-.04 -.11L0 -.075L.04 -.11"
FROST = (
    art.circle(0.5, fill="#a9defa", stroke="#e9f8ff", width=0.035, opacity=0.5)
    + _ball(0.17, 0.33, -0.33, "#2b7fc4")
    + tuple(
        shape
        for arm in range(6)
        for shape in art.place(art.path(_FLAKE_ARM, stroke=_WHITE, width=0.02), 0.33, -0.33, angle=60 * arm)
    )
)


@lru_cache(maxsize=64)
def footprints(length: float) -> Art:
    """The prints of a giant that walked this far north."""
    sole = "m-.045 0a.045 .07 0 1 1 .09 0l-.012 .08a.034 .034 0 0 1 -.066 0z"
    prints = "".join(f"M{0.08 * (-1) ** i} {0.1 - 0.27 * i:.2f}{sole}" for i in range(int(length / 0.27)))
    return art.path(prints, fill=("#7a5a36", "#c9bba4"), opacity=0.36)


@lru_cache(maxsize=64)
def lunge(length: float) -> Art:
    """An arrow from where a captor stood to a player this far north."""
    end = min(-0.3, 0.85 - length)
    shaft = art.line([(0, 0), (0, end + 0.1)], stroke="red", width=0.11)
    head = art.polygon([(0, end - 0.14), (0.2, end + 0.14), (-0.2, end + 0.14)], fill="red")
    return (
        art.circle(0.36, stroke="red", width=0.05, dash=0.113) + art.circle(0.11, fill="red") + shaft + head
    )


def bearing(across: float, down: float) -> float:
    """Degrees clockwise from north."""
    return round(math.degrees(math.atan2(across, -down)) % 360, 2)
