"""The hero, the monsters and what they find: doodles in coloured pencil, each one square wide."""

from puzzlekit.kit import Art, Colour, Stream, art

from .pencil import INK, LEAD, PEN, blob, ring, splat

_DARK, _WHITE, _SKIN, _TEAL, _GOLD = "#26262e", "#fffdf5", "#ffdcb4", "#1fa7a6", "#f6c531"
#: Dark things keep a pale edge on dark paper.
_RIM = (_DARK, "#d9dcf0")


def _drawn(d: str, fill: Colour, edge: Colour = _DARK) -> Art:
    return art.path(d, fill, edge, 0.03)


def _dots(*places: tuple[float, float], size: float, colour: Colour = _DARK) -> Art:
    return art.path("".join(f"M{x:.3f} {y:.3f}v.001" for x, y in places), stroke=colour, width=size)


def _hero(face: Art) -> Art:
    """A small explorer in a feathered cap, with a pencil for a spear."""
    spear = (
        _drawn("M-.05-.24h.1v.56h-.1z", _GOLD)
        + _drawn("M-.05.32h.1v.08h-.1z", "#f58fa8")
        + _drawn("M-.05-.24L0-.42l.05.18z", _SKIN)
        + art.path("M-.015-.37L0-.42l.015.05z", _DARK, _DARK, 0.03)
    )
    return (
        art.ellipse(0.3, 0.06, -0.03, 0.42, fill="black", opacity=0.18)
        + art.place(spear, 0.33, 0, angle=8)
        + _drawn("M-.09.3v.13h-.15q0-.07.06-.07V.3zM.01.3v.13h.15q0-.07-.06-.07V.3z", "#8a5a35")
        + _drawn("M-.17.06Q-.28.2-.27.32q.23.06.46 0Q.19.26.16.2L.3.2.29.11.09.06z", _TEAL)
        + _drawn("M-.2.03l-.22.03.06.05-.04.07.2-.07q.16.09.33-.02V.03z", "#e2483d")
        + art.circle(0.05, 0.31, 0.15, fill=_SKIN, stroke=_DARK, width=0.025)
        + art.ellipse(0.22, 0.19, -0.04, -0.11, fill=_SKIN, stroke=_DARK, width=0.03)
        + _dots((-0.18, -0.04), (0.1, -0.04), size=0.07, colour="#f7a18f")
        + _drawn("M-.15-.33Q-.38-.32-.42-.48q.2-.02.27.15z", _WHITE)
        + _drawn("M-.31-.17Q-.24-.44.02-.45q.14.08.21.26Q-.04-.26-.31-.17z", _TEAL)
        + face
    )


def _lines(d: str) -> Art:
    return art.path(d, stroke=_DARK, width=0.028)


HERO = {
    "calm": _hero(_dots((-0.12, -0.11), (0.04, -0.11), size=0.055) + _lines("M-.09-.02q.05.05.1 0")),
    "hurt": _hero(_lines("M-.16-.15l.07.04-.07.03M.08-.15l-.07.04.07.03") + _dots((-0.04, 0), size=0.08)),
    "won": _hero(_lines("M-.16-.1q.04-.07.08 0M0-.1q.04-.07.08 0") + _drawn("M-.1-.04q.06.14.12 0z", _WHITE)),
    "lost": _hero(_lines("M-.16-.15l.07.07m0-.07l-.07.07M.01-.15l.07.07m0-.07l-.07.07M-.09.02q.05-.05.1 0")),
}


def _eyes(rng: Stream, places: list[tuple[float, float]], size: float) -> Art:
    aside = rng.uniform(-0.03, 0.03)
    pupils = [(x + aside, y + 0.015) for x, y in places]
    return _dots(*places, size=size, colour=_WHITE) + _dots(*pupils, size=size * 0.48)


def _inkling(number: int) -> Art:
    """One of the trail: a drop of ink that has got up to follow."""
    rng = Stream(number, "inkling")
    lean = rng.uniform(-0.14, 0.14)
    body = (
        f"M{lean:.2f}-.35Q.04-.22.17-.16.3-.08.28.1q0 .1.04.17-.08.08-.16 0-.08.1-.16.01-.08.09-.16-.01"
        f"-.08.08-.16 0Q-.27.18-.28.08-.29-.1-.16-.17-.06-.22 {lean:.2f}-.35z"
    )
    eyes = _eyes(rng, [(0, -0.02)], 0.24) if number == 2 else _eyes(rng, [(-0.1, -0.01), (0.1, -0.01)], 0.17)
    mouth = ("M-.08.14q.08.07.16 0", "M-.1.17l.05-.04.05.04.05-.04.05.04", "M-.05.17h.1")[number % 3]
    return _drawn(body, ("#3d4bb0", "#5c6fe0"), _RIM) + eyes + art.path(mouth, stroke=_WHITE, width=0.03)


def _guard(number: int) -> Art:
    """A monster that came with a room: a shaggy ball with horns and fangs."""
    rng = Stream(number, "guard")
    fur = blob(rng, [rng.uniform(0.36, 0.42) if n % 2 else 0.25 for n in range(26)], 0, 0.05)
    return (
        _drawn("M-.24-.1Q-.39-.22-.31-.4q.05.13.21.18zM.24-.1Q.39-.22.31-.4q-.05.13-.21.18z", _GOLD)
        + _drawn(fur, ("#9552c4", "#a765d8"))
        + _eyes(rng, [(-0.11, 0), (0.11, 0)], 0.17)
        + art.path("M-.21-.13l.17.07M.21-.13l-.17.07M-.14.16q.14.04.28 0", stroke=_DARK, width=0.04)
        + art.path("M-.12.18l.04.1.04-.09zM.12.18l-.04.1-.04-.09z", fill=_WHITE)
    )


INKLINGS = tuple(map(_inkling, range(5)))
GUARDS = tuple(map(_guard, range(5)))

_hand = Stream(0, "hand")
BOMB = (
    art.path("M.12-.16q.04-.2.19-.15", stroke="brown", width=0.055)
    + _drawn("M0-.16l.07-.1.15.1-.06.1z", "#b9bcc8", _RIM)
    + _drawn(ring(_hand, 0.29, -0.04, 0.11, 0.02), ("#232b6b", "#39469f"), _RIM)
    + art.path("M-.22.08q.02-.11.12-.14", stroke=_WHITE, width=0.05)
    + art.place(art.star(0.14, 7, fill=_GOLD, stroke="orange", width=0.025), 0.33, -0.32)
)
_HEART = "M0 .38C-.62-.04-.3-.56 0-.2.3-.56.62-.04 0 .38z"
_SHIELD = "M0-.4q.16.1.34.09Q.37.22 0 .42-.37.22-.34-.31-.16-.3 0-.4z"
HEALTH = art.path(_HEART, PEN, LEAD, 0.06)
HEALTH_LOST = art.path(_HEART, stroke="muted", width=0.06)
POISE = art.path(_SHIELD, "green", LEAD, 0.06)
POISE_LOST = art.path(_SHIELD, stroke="muted", width=0.06)
POISE_MENDING = art.path("M0-.4V.42Q-.37.22-.34-.31-.16-.3 0-.4z", fill="green") + POISE_LOST
FINISH = (
    art.star(0.4, inner=0.55, fill=_GOLD, stroke=_DARK, width=0.035)
    + _dots((-0.07, -0.02), (0.07, -0.02), size=0.05)
    + _lines("M-.06.07q.06.06.12 0")
)


def _flag(colour: Colour, emblem: str) -> Art:
    return (
        _drawn("M-.38.4q.14-.18.3 0z", "#b9bcc8", LEAD)
        + art.path("M-.23.32V-.38", stroke=LEAD, width=0.055)
        + _drawn("M-.21-.35q.15-.08.3 0t.3 0l-.1.18.1.2q-.15.08-.3 0t-.3 0z", colour, LEAD)
        + art.path(emblem, stroke=_WHITE, width=0.055)
        + _dots((-0.23, -0.41), size=0.11, colour=_GOLD)
    )


FLAG = _flag("orange", "M0-.26v.11m0 .09v.001")
FLAG_REACHED = _flag("green", "M-.1-.17l.08.08.15-.15")
BURST = art.path(splat(_hand, 1.1), fill=INK) + art.star(0.3, 8, 0.5, fill=_WHITE, stroke=_GOLD, width=0.05)
OUCH = art.star(0.62, points=9, inner=0.7, stroke=PEN, width=0.06) + art.path(
    "M.02-.3l-.26.4M.16-.24l-.28.44M.27-.13l-.22.35", stroke=PEN, width=0.06
)
#: What floats away from a monster that is blown up.
GHOST = art.path("M-.2.22V-.04a.2.2 0 0 1 .4 0v.26l-.1-.07-.1.07-.1-.07z", _WHITE, _DARK, 0.03) + _lines(
    "M-.12-.07l.07.07m0-.07l-.07.07M.05-.07l.07.07m0-.07l-.07.07"
)
