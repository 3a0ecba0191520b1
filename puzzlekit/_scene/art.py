"""Pictures made in code. A unit is one square, (0, 0) is the picture's centre, and y runs down.

Every function returns a picture, and `+` lays one over another:

>>> len(circle(0.4, fill="red") + text("7", fill="paper"))
2
"""

import math as _math
import os as _os
from collections.abc import Iterable as _Iterable
from collections.abc import Mapping as _Mapping

from puzzlekit._core.errors import brief as _brief

from . import emoji as _emoji
from . import shape as _shape
from . import stock as _stock
from .palette import Colour as _Colour
from .shape import Art as _Art
from .shape import Sprite as _Sprite
from .shape import placed as place
from .sprites import svg

__all__ = [
    "circle",
    "ellipse",
    "line",
    "path",
    "place",
    "polygon",
    "rect",
    "sprite",
    "star",
    "svg",
    "text",
    "tinted",
    "token",
]

_Points = _Iterable[tuple[float, float]]


def path(
    d: str,
    fill: _Colour | None = None,
    stroke: _Colour | None = None,
    width: float = 0.04,
    opacity: float = 1,
    dash: float = 0,
) -> _Art:
    """Any outline, as SVG path data. With neither colour it is filled with ink."""
    fill = "ink" if fill is None and stroke is None else fill
    return (_shape.Shape(d, "", fill, stroke, width, opacity, dash),)


def rect(
    w: float = 1, h: float = 1, x: float = 0, y: float = 0, corner: float = 0, **style: "_Style"
) -> _Art:
    """A rectangle centred on (x, y). `style` is as for `path`."""
    r = min(corner, w / 2, h / 2)
    across, down = w - 2 * r, h - 2 * r
    turns = [f"a{r:.4g} {r:.4g} 0 0 1 {dx:.4g} {dy:.4g}" if r else "" for dx, dy in _corners(r)]
    return _styled(
        f"M{x - across / 2:.6g} {y - h / 2:.6g}h{across:.6g}{turns[0]}v{down:.6g}{turns[1]}"
        f"h{-across:.6g}{turns[2]}v{-down:.6g}{turns[3]}z",
        style,
    )


def ellipse(rx: float, ry: float, x: float = 0, y: float = 0, **style: "_Style") -> _Art:
    half = f"a{rx:.4g} {ry:.4g} 0 1 0"
    return _styled(f"M{x - rx:.6g} {y:.6g}{half} {2 * rx:.4g} 0{half} {-2 * rx:.4g} 0z", style)


def circle(r: float = 0.4, x: float = 0, y: float = 0, **style: "_Style") -> _Art:
    return ellipse(r, r, x, y, **style)


def line(points: _Points, **style: "_Style") -> _Art:
    """An open line through the points."""
    return _styled(_through(points), {"stroke": "ink", **style})


def polygon(points: _Points, **style: "_Style") -> _Art:
    return _styled(_through(points) + "z", style)


def star(r: float = 0.4, points: int = 5, inner: float = 0.45, **style: "_Style") -> _Art:
    """A star whose dips are `inner` of the way out."""
    spokes = [(r * (inner if i % 2 else 1), i * _math.pi / points) for i in range(2 * points)]
    return polygon(
        [(length * _math.sin(turn), -length * _math.cos(turn)) for length, turn in spokes], **style
    )


def text(
    words: object,
    size: float = 0.5,
    x: float = 0,
    y: float = 0,
    fill: _Colour = "ink",
    anchor: str = "middle",
    bold: bool = False,
    opacity: float = 1,
) -> _Art:
    """One line of text with its middle at y. `anchor` is "start", "middle" or "end"."""
    if anchor not in ("start", "middle", "end"):
        raise ValueError(f"anchor is 'start', 'middle' or 'end', not {anchor!r}.")
    scale = size / _shape.FONT_SIZE
    matrix = (scale, 0, 0, scale, x, y + 0.35 * size)
    return (
        _shape.Shape(text=str(words), fill=fill, opacity=opacity, anchor=anchor, bold=bold, matrix=matrix),
    )


def token(colour: _Colour = "blue", label: object = "") -> _Art:
    """A ready-made round piece, with a letter or number so that colour is not all that tells it apart."""
    return (
        circle(0.37, y=0.05, fill="black", opacity=0.22)
        + circle(0.37, fill=colour)
        + circle(0.29, stroke="paper", width=0.025, opacity=0.55)
        + text(label, 0.38 if len(str(label)) < 2 else 0.28, fill="paper", bold=True)
    )


def sprite(what: _Sprite, state: str = "", facing: str = "") -> _Art:
    """The picture for a stock name such as "door" or "red key", an emoji, an SVG file's path, or a picture.

    A stock sprite may have a `state`, such as "open", and look the way that it is `facing`, such as "NE".
    Any other is the same in every state and direction.
    """
    if isinstance(what, tuple) and all(isinstance(each, _shape.Shape) for each in what):
        return what
    if isinstance(what, _os.PathLike) or (isinstance(what, str) and what.lower().endswith(".svg")):
        return svg(what)
    if not isinstance(what, str):
        raise TypeError(f"A sprite is a stock name, an emoji, an SVG file or a picture, not {_brief(what)}.")
    if found := _stock.picture(what, state, facing):
        return found
    if found := _emoji.picture(what.strip()):
        return place(found, scale=_stock.EMOJI_SCALE)
    raise ValueError(
        f"{_brief(what)} is not a stock sprite, a .svg file or one emoji of the kit's set, which has no "
        f"countries' flags or families. The stock sprites are: {', '.join(_stock.names())}."
    )


def tinted(picture: _Art, colours: _Mapping[_Colour, _Colour]) -> _Art:
    """The picture with some of its colours exchanged: `tinted(hat, {"red": "blue"})`."""

    def tint(colour: _Colour | None) -> _Colour | None:
        return None if colour is None else colours.get(colour, colour)

    return tuple(shape._replace(fill=tint(shape.fill), stroke=tint(shape.stroke)) for shape in picture)


_Style = _Colour | float | None


def _styled(d: str, style: dict[str, _Style]) -> _Art:
    return path(d, **style)  # type: ignore[arg-type]


def _corners(r: float) -> _Points:
    return (r, r), (-r, r), (-r, -r), (r, -r)


def _through(points: _Points) -> str:
    return "M" + "L".join(f"{x:.6g} {y:.6g}" for x, y in points)
