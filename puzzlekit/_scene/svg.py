"""The SVG painter, for static pictures and for the sprites of the live board."""

import re
import textwrap
from functools import lru_cache
from html import escape
from itertools import groupby

from . import art
from .palette import Colour, shade
from .parts import Item, Parts, View
from .shape import FONT, FONT_SIZE, IDENTITY, Art, Shape

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_PIXELS_A_SQUARE = 56
_LONGEST_SIDE = 560


def _safe(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def css_colour(colour: Colour | None, dark: bool | None) -> str:
    """With `dark` None, the page picks the theme."""
    if colour is None:
        return "none"
    if dark is not None:
        return shade(colour, dark)
    by_day, by_night = shade(colour, False), shade(colour, True)
    # Safari has light-dark() only since 17.5.
    return by_day if by_day == by_night else f"color-mix(in srgb,{by_day},{by_night} var(--pk-night,0%))"


def _element(shape: Shape, dark: bool | None) -> str:
    style = f"fill:{css_colour(shape.fill, dark)}"
    if shape.stroke:
        style += f";stroke:{css_colour(shape.stroke, dark)};stroke-width:{shape.width:g}"
    if shape.even_odd:
        style += ";fill-rule:evenodd"
    if shape.dash:
        style += f";stroke-dasharray:{shape.dash:g}"
    if shape.opacity != 1:
        # Plain opacity costs a browser a group of its own. Only a line that overlaps a fill needs that.
        kind = "fill-" if not shape.stroke else "stroke-" if not (shape.fill or shape.text) else ""
        style += f";{kind}opacity:{shape.opacity:.3g}"
    if shape.path:
        return f'<path d="{_safe(shape.path)}" style="{style}"/>'
    style += f";font-size:{FONT_SIZE}px;text-anchor:{_safe(shape.anchor)}" + ";font-weight:700" * shape.bold
    return f'<text style="{style}">{_safe(shape.text)}</text>'


def _numbers(values: tuple[float, ...]) -> str:
    return " ".join(f"{round(value, 5):.7g}" for value in values)


@lru_cache(maxsize=512)
def markup(picture: Art, dark: bool | None = None) -> str:
    """A picture as SVG elements."""
    parts = []
    # Every frame costs a browser more for each transform on the page, so neighbours share theirs.
    for matrix, shapes in groupby(picture, lambda shape: shape.matrix):
        run = "".join(_element(shape, dark) for shape in shapes)
        parts.append(run if matrix == IDENTITY else f'<g transform="matrix({_numbers(matrix)})">{run}</g>')
    return "".join(parts)


def _placed(item: Item, dark: bool | None) -> str:
    transform = f"translate({_numbers((item.x, item.y))})"
    transform += f" rotate({item.angle:g})" if item.angle else ""
    transform += f" scale({item.scale:g})" if item.scale != 1 else ""
    faded = f' opacity="{item.opacity:g}"' if item.opacity != 1 else ""
    return f'<g transform="{transform}"{faded}>{markup(item.art, dark)}</g>'


def document(body: str, view: View, scale: float, title: str = "") -> str:
    """A standalone SVG file around some elements, at `scale` pixels a unit."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="{_numbers(view)}" '
        f'width="{view.width * scale:.0f}" height="{view.height * scale:.0f}" font-family="{FONT}" '
        f'stroke-linecap="round" stroke-linejoin="round"><title>{_safe(title)}</title>{body}</svg>'
    )


def picture(scene: Parts, dark: bool | None = False, caption: bool = True, scale: float | None = None) -> str:
    """The scene at rest, with its figures and status written under it."""
    left, top, width, height = scene.view
    scale = scale or min(_PIXELS_A_SQUARE, _LONGEST_SIDE / max(width, height))
    body = markup(art.rect(width, height, left + width / 2, top + height / 2, fill=scene.paper), dark)
    body += "".join(_placed(item, dark) for item in scene.painted())
    figures = "  ·  ".join(f"{stat.label} {stat.value}" for stat in scene.stats)
    size = max(13 / scale, width / 48)
    texts = (figures, scene.status) if caption else ()
    lines = [line for words in texts for line in textwrap.wrap(words, max(8, int(width / size / 0.58)))]
    strip = (len(lines) + 0.6) * size * 1.4 if lines else 0
    if lines:
        words = art.rect(width, strip, left + width / 2, top + height + strip / 2, fill="paper")
        for row, line in enumerate(lines):
            words += art.text(line, size, left + width / 2, top + height + (row + 0.8) * size * 1.4)
        body += markup(words, dark)
    return document(body, View(left, top, width, height + strip), scale, scene.status or "A game board")
