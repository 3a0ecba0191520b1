"""The things that themes picture. Each has an outline of its own, so colour is never all that differs."""

from puzzlekit.kit import Art, art

_LEAF, _STEM = "#3f9b4b", ("#6b4a2b", "#b98a66")


def _shine(x: float, y: float, r: float = 0.05) -> Art:
    return art.ellipse(r * 0.7, r, x, y, fill="white", opacity=0.55)


def _solid(d: str, fill: str, edge: str) -> Art:
    return art.path(d, fill=fill, stroke=edge, width=0.025)


def _ball(r: float, x: float, y: float, fill: str, edge: str) -> Art:
    return art.circle(r, x, y, fill=fill, stroke=edge, width=0.025)


CHERRY = (
    art.path("M-.18 .06Q-.1-.2 .07-.35Q.08-.12 .19 .08", stroke=_STEM, width=0.04)
    + art.path("M.07-.35Q.26-.42 .36-.25Q.18-.19 .07-.35z", fill=_LEAF)
    + _ball(0.17, -0.19, 0.17, "#dc2b3d", "#8e1522")
    + _ball(0.17, 0.18, 0.21, "#dc2b3d", "#8e1522")
    + _shine(-0.25, 0.12)
    + _shine(0.12, 0.16)
)
BANANA = (
    _solid(
        "M.2-.36L.29-.35L.29-.24C.46 .1 .1 .48-.34 .26L-.37 .17C-.04 .18 .17 .02 .2-.24z",
        "#f7d23e",
        "#a27c0c",
    )
    + art.path("M.25-.18C.28 .1 .02 .3-.28 .22", stroke="#c9a019", width=0.02)
    + art.path("M.21-.36L.28-.35M-.36 .18L-.34 .25", stroke="#6b4a2b", width=0.05)
)
GRAPES = art.path("M0-.2Q0-.33 .07-.38", stroke=_STEM, width=0.045) + art.path(
    "M0-.27Q-.14-.43-.29-.33Q-.16-.2 0-.27z", fill=_LEAF
)
for _x, _y in ((0, 0.27), (-0.11, 0.08), (0.11, 0.08), (-0.21, -0.11), (0.21, -0.11), (0, -0.11)):
    GRAPES += _ball(0.115, _x, _y, "#9257cf", "#522a80")
PEAR = (
    art.path("M0-.25Q0-.34 .07-.39", stroke=_STEM, width=0.045)
    + _solid(
        "M0-.28C.15-.28 .12-.09 .22 .03C.36 .22 .2 .38 0 .38S-.36 .22-.22 .03C-.12-.09-.15-.28 0-.28z",
        "#9ccb47",
        "#55801c",
    )
    + _shine(-0.13, 0.13, 0.07)
)
ORANGE = (
    _ball(0.32, 0, 0.04, "#f7921e", "#ad5a06")
    + art.path("M0-.24Q.08-.44 .3-.36Q.2-.18 0-.24z", fill=_LEAF)
    + art.path("M.12 .2h.001M.2 .1h.001M.09 .09h.001", stroke="#c76c0b", width=0.035)
    + _shine(-0.15, -0.07, 0.07)
)
MELON = (
    _solid("M-.39-.17A.39 .42 0 0 0 .39-.17z", "#3f9b4b", "#1f6129")
    + art.path("M-.32-.17A.32 .35 0 0 0 .32-.17z", fill="#f7f3d6")
    + art.path("M-.28-.17A.28 .31 0 0 0 .28-.17z", fill="#f4718a")
    + art.path("M-.15-.08l-.015 .03M0-.02v.04M.15-.08l.015 .03", stroke="#3a2026", width=0.04)
)
CRACKER = art.rect(0.6, 0.6, corner=0.1, fill="#e9c27d", stroke="#a97a2e", width=0.035) + art.path(
    "".join(f"M{x} {y}h.001" for x in (-0.15, 0, 0.15) for y in (-0.15, 0, 0.15)),
    stroke="#a97a2e",
    width=0.05,
)
GEM = (
    _solid("M-.2-.27H.2L.36-.07L0 .35L-.36-.07z", "#4fd0ea", "#13708a")
    + art.path("M-.13-.07L0-.27L.13-.07L0 .35z", fill="#c9f5fc")
    + art.path("M-.36-.07H.36M-.2-.27L-.13-.07M.2-.27L.13-.07", stroke="#13708a", width=0.018)
)
HOLE = art.path(
    "M-.36-.1L-.24-.2L-.2-.35L-.02-.29L.16-.37L.23-.21L.38-.1L.31 .07L.35 .25L.15 .28L.02 .38L-.13 .28"
    "L-.32 .28L-.3 .09z",
    fill=("#3b2f26", "#08090b"),
    stroke=("#a58c62", "#747b88"),
    width=0.04,
) + art.ellipse(0.2, 0.17, 0, 0.04, fill="black", opacity=0.6)
CART = (
    art.path("M.24-.14L.38-.24", stroke=_STEM, width=0.05)
    + _solid("M-.32-.18H.27L.2 .1H-.25z", "#c48a4d", "#6b4a2b")
    + art.path("M-.28-.04H.23", stroke="#6b4a2b", width=0.02)
    + _ball(0.085, -0.15, 0.16, "#f0e0bd", "#6b4a2b")
    + _ball(0.085, 0.11, 0.16, "#f0e0bd", "#6b4a2b")
)

BUTTON = (
    _ball(0.32, 0, 0, "#dc4a4a", "#8e1522")
    + art.circle(0.23, stroke="#8e1522", width=0.02)
    + art.path("M-.07-.07h.001M.07-.07h.001M-.07 .07h.001M.07 .07h.001", stroke="#fbe9e0", width=0.08)
)
SPOOL = (
    art.rect(0.38, 0.5, fill="#3f86dc", stroke="#1c4c8a", width=0.025)
    + art.path("M-.19-.1L.19-.15M-.19 .02L.19-.03M-.19 .14L.19 .09", stroke="#a9cdf7", width=0.02)
    + art.rect(0.56, 0.11, 0, -0.29, 0.04, fill="#d9ac6c", stroke="#6b4a2b", width=0.025)
    + art.rect(0.56, 0.11, 0, 0.29, 0.04, fill="#d9ac6c", stroke="#6b4a2b", width=0.025)
)
THIMBLE = (
    _solid("M-.24 .24L-.18-.18C-.15-.38 .15-.38 .18-.18L.24 .24z", "#e7bd3f", "#8a6a0c")
    + art.rect(0.58, 0.11, 0, 0.27, 0.05, fill="#e7bd3f", stroke="#8a6a0c", width=0.025)
    + art.path(
        "M-.07-.16h.001M.07-.16h.001M0-.04h.001M-.1 .08h.001M.1 .08h.001", stroke="#8a6a0c", width=0.05
    )
)
RIBBON = (
    _solid("M0-.05L-.24 .33L-.09 .28L0 0L.09 .28L.24 .33z", "#3c9e5a", "#1f6129")
    + _solid("M0-.06C-.45-.5-.52 .25 0-.06C.45-.5 .52 .25 0-.06z", "#57bd75", "#1f6129")
    + _ball(0.075, 0, -0.06, "#3c9e5a", "#1f6129")
)
PATTERN = _solid("M-.26-.33H.12L.27-.18V.33H-.26z", "#f3e6c4", "#a97a2e") + art.path(
    "M-.06-.18H.06L.16 .22H-.16z", stroke="#6b4a2b", width=0.025, dash=0.05
)
