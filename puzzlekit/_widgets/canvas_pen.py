"""Shapes as ipycanvas's drawing commands.

The commands are written straight as the JSON that its front end reads, so that an outline is spelt out once
and kept. Its `Path2D` would do that too, but is a widget for every outline, which each reload must restore.
"""

import json
import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ipycanvas.canvas import COMMANDS, Canvas
from svg.path import Arc, Close, CubicBezier, Move, QuadraticBezier, parse_path

from puzzlekit._core.errors import brief
from puzzlekit._scene.palette import Colour, shade
from puzzlekit._scene.shape import FONT, FONT_SIZE, IDENTITY, Art, Matrix, Shape, multiply

_ALIGNMENT = {"start": "left", "middle": "center", "end": "right"}
_SPACES = re.compile("[ \t\r\n]+")
#: In font sizes. The kernel cannot measure the page's font, so these allow for the widest of letters.
_LETTER_WIDTH, _LETTER_RISE, _LETTER_DROP = 1.4, 1.3, 0.6


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    def through(self, matrix: Matrix, margin: float = 0) -> "Box":
        """The upright box that holds this one, grown by `margin` and then transformed."""
        a, b, c, d, e, f = matrix
        left, top, right, bottom = self
        x, y = (left + right) / 2, (top + bottom) / 2
        across, down = (right - left) / 2 + margin, (bottom - top) / 2 + margin
        x, y = a * x + c * y + e, b * x + d * y + f
        across, down = abs(a) * across + abs(c) * down, abs(b) * across + abs(d) * down
        # One such number in a message would stop the front end from ever drawing again.
        if not math.isfinite(x + y + across + down):
            raise ValueError("A picture's place, size or outline is not a finite number.")
        return Box(x - across, y - down, x + across, y + down)

    @property
    def rect(self) -> tuple[float, float, float, float]:
        return self.left, self.top, self.right - self.left, self.bottom - self.top


def _command(name: str, *numbers: float) -> str:
    return f"[{COMMANDS[name]},[{','.join([f'{number:.6g}' for number in numbers])}]]"


def _worded(name: str, *arguments: object) -> str:
    return json.dumps([COMMANDS[name], arguments], separators=(",", ":"))


_BEGIN, _FILL, _STROKE = map(_command, ("beginPath", "fill", "stroke"))


@lru_cache(maxsize=4096)
def _traced(path: str) -> tuple[str, Box]:
    """The commands that trace SVG path data, and a box that holds it."""
    try:
        segments = parse_path(path)
    except (ValueError, IndexError, AssertionError):
        raise ValueError(f"{brief(path)} is not SVG path data, such as 'M0 0 L1 1'.") from None
    commands, reached = [_BEGIN], []
    for segment in segments:
        name, points = "lineTo", [segment.end]
        if isinstance(segment, Arc) and hasattr(segment, "center"):
            commands.append(_arc(segment))
            reach = max(segment.radius.real, segment.radius.imag) * segment.radius_scale * (1 + 1j)
            reached += [segment.center - reach, segment.center + reach]
            continue
        if isinstance(segment, Move):
            name = "moveTo"
        elif isinstance(segment, Close):
            name, points = "closePath", []
        elif isinstance(segment, CubicBezier):
            name, points = "bezierCurveTo", [segment.control1, segment.control2, segment.end]
        elif isinstance(segment, QuadraticBezier):
            name, points = "quadraticCurveTo", [segment.control, segment.end]
        elif segment.start == segment.end:
            # SVG draws a line of no length as a dot, where a canvas drops it.
            points = [segment.end + 0.001]
        commands.append(_command(name, *(round(n, 4) for point in points for n in (point.real, point.imag))))
        reached += points
    xs, ys = [point.real for point in reached] or [0], [point.imag for point in reached] or [0]
    return ",".join(commands), Box(min(xs), min(ys), max(xs), max(ys))


def _arc(arc: Arc) -> str:
    radius = arc.radius * arc.radius_scale
    turns = map(math.radians, (arc.rotation, arc.theta, arc.theta + arc.delta))
    centre = (round(arc.center.real, 5), round(arc.center.imag, 5))
    return _command("ellipse", *centre, radius.real, radius.imag, *turns, not arc.sweep)


def _shape_box(shape: Shape) -> Box:
    if shape.path:
        box = _traced(shape.path)[1]
    else:
        width = len(shape.text) * _LETTER_WIDTH * FONT_SIZE
        left = -width * {"start": 0.1, "middle": 0.5}.get(shape.anchor, 0.9)
        box = Box(left, -_LETTER_RISE * FONT_SIZE, left + width, _LETTER_DROP * FONT_SIZE)
    return box.through(shape.matrix, abs(shape.width) / 2 if shape.stroke else 0)


@lru_cache(maxsize=4096)
def extent(picture: Art) -> Box:
    """A box that holds all of a picture, which must have a shape."""
    return Box.around(map(_shape_box, picture))


@lru_cache(maxsize=512)
def _setting(name: str, value: str | float) -> str:
    if name == "dash":
        return _worded("setLineDash", [value] if value else [])
    return _worded("set", Canvas.ATTRS[name], value)


class Pen:
    """Gathers the commands of one message, leaving out each setting that already holds."""

    def __init__(self, dark: bool) -> None:
        self.commands: list[str] = []
        self._dark = dark
        self._settings: dict[str, str | float] = {}
        self._matrix = IDENTITY

    def switch(self, canvas: Canvas) -> None:
        self.commands.append(_worded("switchCanvas", f"IPY_MODEL_{canvas.model_id}"))

    def begin(self, boxes: Iterable[Box]) -> None:
        """Draw only inside these boxes of pixels, until `end`."""
        self._transform(IDENTITY)
        self.commands += [_command("save"), _BEGIN, *(_command("rect", *box.rect) for box in boxes)]
        self.commands.append(_command("clip"))

    def end(self) -> None:
        self.commands.append(_command("restore"))
        self._settings.clear()
        self._matrix = IDENTITY

    def wipe(self, box: Box, paper: Colour | None = None) -> None:
        self._transform(IDENTITY)
        self.commands.append(_command("clearRect", *box.rect))
        if paper and self._colour("fill_style", paper):
            self._set("global_alpha", 1)
            self.commands.append(_command("fillRect", *box.rect))

    def stamp(self, canvas: Canvas, x: float, y: float, opacity: float) -> None:
        self._transform(IDENTITY)
        self._set("global_alpha", opacity)
        self.commands.append(_worded("drawImage", f"IPY_MODEL_{canvas.model_id}", x, y))

    def draw(self, shape: Shape, matrix: Matrix, opacity: float) -> None:
        self._transform(matrix if shape.matrix == IDENTITY else multiply(matrix, shape.matrix))
        self._set("global_alpha", float(opacity))
        if shape.path:
            self.commands.append(_traced(shape.path)[0])
            fill, stroke = _worded("fill", "evenodd") if shape.even_odd else _FILL, _STROKE
        else:
            self._set("font", f"{700 if shape.bold else 400} {FONT_SIZE}px {FONT}")
            self._set("text_align", _ALIGNMENT.get(shape.anchor, "left"))
            words = _SPACES.sub(" ", shape.text).strip(" ")
            fill, stroke = _worded("fillText", words, 0, 0), _worded("strokeText", words, 0, 0)
        if self._colour("fill_style", shape.fill):
            self.commands.append(fill)
        if shape.width > 0 and self._colour("stroke_style", shape.stroke):
            self._set("line_cap", "round")
            self._set("line_join", "round")
            self._set("line_width", float(shape.width))
            self._set("dash", float(shape.dash) if 0 < shape.dash < math.inf else 0)
            self.commands.append(stroke)

    def _colour(self, name: str, colour: Colour | None) -> bool:
        css = shade(colour, self._dark) if colour else "none"
        if css != "none":
            self._set(name, css)
        return css != "none"

    def _set(self, name: str, value: str | float) -> None:
        if self._settings.get(name) != value:
            self._settings[name] = value
            self.commands.append(_setting(name, value))

    def _transform(self, matrix: Matrix) -> None:
        if matrix != self._matrix:
            self._matrix = matrix
            self.commands.append(_command("setTransform", *matrix))
