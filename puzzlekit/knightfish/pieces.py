"""The symbols and the hammer, drawn pale with a dark edge so that they show on iron at any heat."""

from puzzlekit.kit import Art, art

from .state import WILD

PALE, EDGE, GOLD = "#fff6e3", "#2a1412", "#ffd24a"


def _numeral(outline: str) -> Art:
    return art.path(outline, stroke=EDGE, width=0.135) + art.path(outline, stroke=PALE, width=0.085)


def _carved(outline: str) -> Art:
    return art.path(outline, fill=PALE, stroke=EDGE, width=0.026)


def _cut(outline: str) -> Art:
    return art.path(outline, stroke=EDGE, width=0.026)


_FOOT = art.rect(0.44, 0.08, y=0.24, corner=0.03, fill=PALE, stroke=EDGE, width=0.026)
_CROWN_TIPS = ((-0.26, -0.14), (-0.14, -0.23), (0, -0.27), (0.14, -0.23), (0.26, -0.14))

ART: dict[str, Art] = {
    "1": _numeral("M-.1 -.12L.02 -.21V.21M-.1 .21H.13"),
    "2": _numeral("M-.125 -.11C-.11 -.25 .125 -.25 .125 -.1C.125 0 -.04 .08 -.125 .21H.135"),
    "3": _numeral(
        "M-.12 -.15C-.05 -.25 .12 -.22 .115 -.11Q.11 -.02 -.02 -.01Q.13 -.01 .13 .1C.13 .23 -.06 .25 -.13 .15"
    ),
    "4": _numeral("M.07 .21V-.21L-.15 .1H.16"),
    "5": _numeral("M.115 -.21H-.085L-.11 -.02C0 -.09 .135 -.04 .135 .08C.135 .23 -.05 .25 -.125 .16"),
    "N": _carved(
        "M-.15 .2C-.15 .08 -.03 .05 -.02 -.05C-.07 -.01 -.11 -.02 -.16 .03Q-.21 .07 -.25 .02"
        "Q-.28 -.02 -.25 -.06L-.12 -.21L-.11 -.31L-.03 -.24L.01 -.31L.05 -.23C.21 -.19 .23 0 .19 .2z"
    )
    + art.circle(0.021, -0.1, -0.135, fill=EDGE)
    + _cut("M.07 -.14Q.14 -.05 .125 .1")
    + _FOOT,
    "B": art.circle(0.045, y=-0.285, fill=PALE, stroke=EDGE, width=0.026)
    + _carved("M-.06 .08H.06Q.07 .16 .14 .2H-.14Q-.07 .16 -.06 .08z")
    + _carved("M0 -.25C.17 -.14 .19 -.02 .09 .06H-.09C-.19 -.02 -.17 -.14 0 -.25z")
    + art.rect(0.26, 0.055, y=0.075, corner=0.025, fill=PALE, stroke=EDGE, width=0.026)
    + _cut("M.075 -.17L-.005 -.06")
    + _FOOT,
    "R": _carved(
        "M-.2 -.28h.1v.075h.052v-.075h.096v.075h.052v-.075h.1v.16L.125 -.06L.15 .2H-.15L-.125 -.06L-.2 -.12z"
    )
    + _cut("M-.12 -.06H.12")
    + _FOOT,
    "Q": _carved(
        "M-.16 .2L-.26 -.14L-.13 0L-.14 -.23L-.045 -.03L0 -.27L.045 -.03L.14 -.23L.13 0L.26 -.14L.16 .2z"
    )
    + sum((art.circle(0.04, x, y, fill=PALE, stroke=EDGE, width=0.022) for x, y in _CROWN_TIPS), ())
    + _cut("M-.17 .12Q0 .08 .17 .12")
    + _FOOT,
    WILD: art.star(0.35, 8, 0.58, fill=GOLD, stroke=EDGE, width=0.026)
    + art.path("M-.125 -.08L-.065 .09L0 -.04L.065 .09L.125 -.08", stroke=EDGE, width=0.045),
}

#: Held by the end of its handle at (0, 0), with its face down at (-1, 0.3).
HAMMER = (
    art.rect(1.25, 0.13, x=-0.58, corner=0.05, fill="#b9814a", stroke=EDGE, width=0.035)
    + art.path("M-1.17 .3V-.12L-1.07 -.34H-.93L-.83 -.12V.3z", fill="#aeb7c2", stroke="#14161a", width=0.04)
    + art.path("M-1.1 .16V-.1L-1.04 -.25", stroke="#f3f6fa", width=0.04)
    + art.path("M-1.16 .22H-.84", stroke="#14161a", width=0.025)
)


def lettered(letter: str) -> Art:
    """For a symbol that came with no picture."""
    return art.circle(0.27, fill=PALE, stroke=EDGE, width=0.026) + art.text(
        letter, 0.36, fill=EDGE, bold=True
    )
