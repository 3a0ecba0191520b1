"""The one thing that every painter can draw: a path or a line of text."""

import math
import os
from typing import NamedTuple, TypeAlias

from .palette import Colour

#: a, b, c, d, e, f, as in SVG's matrix().
Matrix: TypeAlias = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)

FONT = "'Segoe UI', 'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif"
#: Text is set at this size and scaled by its matrix, since browsers round very small font sizes.
FONT_SIZE = 32


class Shape(NamedTuple):
    """SVG path data, or text on its baseline. Lines have round ends and joins."""

    path: str = ""
    text: str = ""
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0.04
    opacity: float = 1
    dash: float = 0
    anchor: str = "middle"
    bold: bool = False
    matrix: Matrix = IDENTITY
    #: Whether it is filled by SVG's rule "evenodd", so that any outline inside another is a hole.
    even_odd: bool = False


#: Shapes from back to front. Join two pictures with `+`.
Art: TypeAlias = tuple[Shape, ...]
#: A picture, or what names one: a stock name, an emoji or the path of an SVG file.
Sprite: TypeAlias = Art | str | os.PathLike[str]


def multiply(outer: Matrix, inner: Matrix) -> Matrix:
    a, b, c, d, e, f = outer
    g, h, i, j, k, m = inner
    return (a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * m + e, b * k + d * m + f)


def placed(
    picture: Art, x: float = 0, y: float = 0, scale: float = 1, angle: float = 0, opacity: float = 1
) -> Art:
    """The picture scaled, turned clockwise by `angle` degrees, moved and faded, to use inside another."""
    cos, sin = scale * math.cos(math.radians(angle)), scale * math.sin(math.radians(angle))
    move = (cos, sin, -sin, cos, x, y)
    # Scenes place hundreds of shapes, and `_replace` takes three times as long.
    return tuple(
        Shape(path, text, fill, stroke, width, own * opacity, dash, anchor, bold, multiply(move, matrix), odd)
        for path, text, fill, stroke, width, own, dash, anchor, bold, matrix, odd in picture
    )
