"""Pictures read from SVG files, as shapes that every painter can draw."""

import itertools
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from puzzlekit._core.errors import brief, did_you_mean

from .outlines import number, numbers, outline, resized, transform
from .palette import PALETTE, Colour, shade
from .shape import FONT_SIZE, Art, Matrix, Shape, multiply

MAX_BYTES = 1_000_000
#: A part counts each time that a <use> repeats it.
MAX_ELEMENTS = 5_000
MAX_DEPTH = 50

_SVG = "{http://www.w3.org/2000/svg}"
_OUTLINES = ("path", "rect", "circle", "ellipse", "line", "polygon", "polyline")
_UNSEEN = ("defs", "title", "desc", "metadata")
#: What an element takes from the group around it, with SVG's defaults.
_INHERITED = {
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-dasharray": "none",
    "font-size": "16",
    "font-weight": "normal",
    "text-anchor": "start",
    "dominant-baseline": "auto",
    "color": "var(--ink)",
}
#: The other attributes that are read, and then those that make no difference here.
_UNDERSTOOD = re.compile(
    r"d|points|c?[xy]|[xy][12]|r[xy]?|width|height|viewBox|href|transform|opacity|display"
    r"|id|class|role|version|overflow|color-scheme|clip-rule|preserveAspectRatio|enable-background"
    r"|font-family|line-height|stroke-(linecap|linejoin|miterlimit)|(data-|aria-|stop-|-|\{).*"
)
#: Any other attribute is harmless while it has one of these values.
_IDLE = ("none", "normal", "auto", "visible", "0", "0px")
#: The palette has these names too, for softer colours than a browser gives them.
_CSS_NAMES = {"red": "#ff0000", "orange": "#ffa500", "yellow": "#ffff00", "green": "#008000"}
_CSS_NAMES |= {"blue": "#0000ff", "purple": "#800080", "brown": "#a52a2a"}


def svg(path: str | os.PathLike[str]) -> Art:
    """The picture in an SVG file, with its `viewBox` centred and fitted into one square.

    With `data-squares="3"` on `<svg>`, the box's longer side is three squares. Nothing is clipped.
    Paths, plain shapes, `text`, `g`, `use` and transforms are drawn. Lines have round ends and corners, and
    text is in the board's font. `var(--ink, #222)` is a colour of the palette, and `light-dark(#fff, #000)`
    follows the page. Anything else that would show, such as a gradient, raises a `ValueError` that names it.
    """
    file = Path(path)
    if file.stat().st_size > MAX_BYTES:
        raise ValueError(f"{file.name} is too big for a sprite. The limit is {MAX_BYTES:,} bytes.")
    return read_svg(file.read_bytes(), file.name)


def read_svg(data: bytes, name: str) -> Art:
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise ValueError(f"{name} is not an SVG file: {error}.") from None
    try:
        return tuple(_Drawing(root).shapes(root, _INHERITED, _fitted(root), 1, ()))
    except ValueError as error:
        raise ValueError(f"{name} cannot be drawn. {error}") from None


class Sprites(Mapping[str, Art]):
    """The SVG files of a folder, by name without `.svg`. Each is read by `art.svg` when first asked for."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder).absolute()
        self._files = {file.stem: file for file in self.folder.iterdir() if file.suffix.lower() == ".svg"}
        self._read: dict[str, Art] = {}

    def __getitem__(self, name: str) -> Art:
        if name not in self._read:
            if name not in self._files:
                offer = did_you_mean(str(name), self._files)
                raise KeyError(f"The folder {self.folder.name} has no {name}.svg.{offer}")
            self._read[name] = svg(self._files[name])
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._files))

    def __len__(self) -> int:
        return len(self._files)


def _fitted(root: Element) -> Matrix:
    """From the file's units to squares."""
    if root.tag.removeprefix(_SVG) != "svg":
        raise ValueError("Its outermost element is not <svg>.")
    box = numbers(root.get("viewBox") or f"0 0 {root.get('width', 0)} {root.get('height', 0)}")
    if len(box) != 4 or min(box[2:]) <= 0:
        raise ValueError('Its <svg> needs a size, such as viewBox="-50 -50 100 100".')
    left, top, width, height = box
    scale = number(root.get("data-squares", "1")) / max(width, height)
    return scale, 0, 0, scale, -scale * (left + width / 2), -scale * (top + height / 2)


class _Drawing:
    """One walk through a file's elements."""

    def __init__(self, root: Element) -> None:
        if root.find(".//{*}style") is not None:
            raise ValueError("It has a <style> sheet. Save it with each shape's colours as attributes.")
        self.by_link = {f"#{part.get('id')}": part for part in root.iter() if part.get("id")}
        self.visits = itertools.count(1)

    def shapes(
        self,
        element: Element,
        inherited: Mapping[str, str],
        matrix: Matrix,
        opacity: float,
        within: tuple[Element, ...],
    ) -> Iterator[Shape]:
        if element in within:
            raise ValueError("A <use> refers to a part that holds it.")
        if next(self.visits) > MAX_ELEMENTS or len(within) > MAX_DEPTH:
            raise ValueError(f"A sprite may have {MAX_ELEMENTS:,} elements, nested {MAX_DEPTH} deep.")
        tag = element.tag.removeprefix(_SVG)
        # A drawing program keeps its own notes in other namespaces.
        if tag in _UNSEEN or tag.startswith("{"):
            return
        if tag not in (*_OUTLINES, "text", "g", "use") and within:
            raise ValueError(f"It has a <{tag}>. Use only {', '.join(_OUTLINES)}, text, g and use.")
        given = {**inherited, **_attributes(element, tag)}
        if given.get("display") == "none":
            return
        matrix = multiply(matrix, transform(given.get("transform", "")))
        opacity *= number(given.get("opacity", "1"))
        if tag in ("use", "text"):
            matrix = multiply(matrix, (1, 0, 0, 1, number(given.get("x", "0")), number(given.get("y", "0"))))
        if tag == "text":
            yield from _painted(_text(element, given, matrix), given, opacity)
        elif tag in _OUTLINES and (data := outline(tag, given)):
            yield from _painted(_path(data, given, matrix), given, opacity)
        passed_on = {name: given[name] for name in _INHERITED}
        for part in [self.linked(element)] if tag == "use" else element:
            yield from self.shapes(part, passed_on, matrix, opacity, (*within, element))

    def linked(self, use: Element) -> Element:
        link = use.get("href") or use.get("{http://www.w3.org/1999/xlink}href", "")
        if link not in self.by_link:
            raise ValueError(f"A <use> refers to {brief(link)}, which is no id in this file.")
        return self.by_link[link]


def _attributes(element: Element, tag: str) -> dict[str, str]:
    given = dict(element.attrib)
    for declaration in given.pop("style", "").split(";"):
        name, _, value = declaration.partition(":")
        if name.strip():
            given[name.strip()] = value
    given = {name: value.strip() for name, value in given.items() if value.strip() != "inherit"}
    for name, value in given.items():
        if name not in _INHERITED and not _UNDERSTOOD.fullmatch(name) and value not in _IDLE:
            raise ValueError(f"A <{tag}> has {name}={brief(value)}, which a sprite cannot have.")
    return given


def _path(data: str, given: Mapping[str, str], matrix: Matrix) -> Shape:
    dashes = set(numbers(given["stroke-dasharray"].replace("none", "0"))) or {0.0}
    if len(dashes) > 1:
        raise ValueError("The dashes and gaps of a stroke-dasharray must be of one length.")
    width, dash = number(given["stroke-width"]), dashes.pop()
    shape = Shape(even_odd=given["fill-rule"] == "evenodd")
    scale, b, c, d, x, y = matrix
    if b or c or scale != d or scale <= 0:
        return shape._replace(path=resized(data), width=width, dash=dash, matrix=matrix)
    # Each transform on the page costs a browser time in every frame, so a plain one goes into the numbers.
    return shape._replace(
        path=resized(data, scale, x, y), width=round(width * scale, 6), dash=round(dash * scale, 6)
    )


def _text(element: Element, given: Mapping[str, str], matrix: Matrix) -> Shape:
    drops = {"auto": 0, "alphabetic": 0, "middle": 0.26, "central": 0.35}
    for name, known in (("dominant-baseline", drops), ("text-anchor", ("start", "middle", "end"))):
        if given[name] not in known:
            raise ValueError(f"A {name} is one of {', '.join(known)}, and not {brief(given[name])}.")
    if given["stroke"] != "none":
        raise ValueError('A <text> cannot have an outline. Give it stroke="none", or turn it into a path.')
    size = number(given["font-size"])
    scale, drop = size / FONT_SIZE, size * drops[given["dominant-baseline"]]
    return Shape(
        text=" ".join("".join([element.text or "", *(part.tail or "" for part in element)]).split()),
        anchor=given["text-anchor"],
        bold=given["font-weight"] in ("bold", "bolder", "600", "700", "800", "900"),
        matrix=multiply(matrix, (scale, 0, 0, scale, 0, drop)),
    )


def _painted(shape: Shape, given: Mapping[str, str], opacity: float) -> Iterator[Shape]:
    fill, stroke = (
        _colour(given["color"] if given[paint].lower() == "currentcolor" else given[paint])
        for paint in ("fill", "stroke")
    )
    fill_opacity, stroke_opacity = number(given["fill-opacity"]), number(given["stroke-opacity"])
    if fill and stroke and fill_opacity == stroke_opacity == 1:
        yield shape._replace(fill=fill, stroke=stroke, opacity=opacity)
        return
    if fill:
        yield shape._replace(fill=fill, opacity=opacity * fill_opacity)
    if stroke:
        yield shape._replace(stroke=stroke, opacity=opacity * stroke_opacity)


def _colour(text: str) -> Colour | None:
    text = text.strip().lower()
    if text in ("none", "transparent"):
        return None
    if pair := re.fullmatch(r"light-dark\(((?:[^,()]|\([^()]*\))+),(.+)\)", text):
        return _one_colour(pair[1]), _one_colour(pair[2])
    return _one_colour(text)


def _one_colour(text: str) -> str:
    text = text.strip()
    if variable := re.fullmatch(r"var\(\s*--([\w-]+)\s*(?:,.+)?\)", text):
        if variable[1] not in PALETTE:
            raise ValueError(f"The palette has no {brief(variable[1])}.{did_you_mean(variable[1], PALETTE)}")
        return variable[1]
    if channels := re.fullmatch(r"rgb\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})\s*\)", text):
        return "#" + bytes(min(int(channel), 255) for channel in channels.groups()).hex()
    if text.startswith("url("):
        raise ValueError("It has a gradient or a pattern. Use plain colours.")
    shade(text, dark=False)  # Refuses what is no colour now, and not when the picture is first painted.
    return _CSS_NAMES.get(text, text)
