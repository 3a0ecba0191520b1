"""The geometry of an SVG file: its numbers, its transforms, and each shape as path data."""

import math
import re
from collections.abc import Mapping

from puzzlekit._core.errors import brief

from .shape import IDENTITY, Matrix, multiply

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
#: What each path command takes: an x, a y, a radius, an angle or a flag.
_TAKES = {"M": "xy", "L": "xy", "H": "x", "V": "y", "C": "xyxyxy", "S": "xyxy", "Q": "xyxy", "T": "xy"}
_TAKES |= {"A": "rraffxy", "Z": ""}
_COMMAND = re.compile(r"[\s,]*([MLHVCSQTAZ])", re.IGNORECASE | re.ASCII)
_VALUE = re.compile(rf"[\s,]*({_NUMBER})")
#: Tools that shrink files write an arc's flags with nothing between them.
_FLAG = re.compile(r"[\s,]*([01])")


def number(text: str) -> float:
    """A length in the file's own units."""
    digits = text.strip().removesuffix("px")
    if not re.fullmatch(_NUMBER, digits) or not math.isfinite(float(digits)):
        raise ValueError(f"{brief(text)} is not a plain number. Write it with no unit or percent sign.")
    return float(digits)


def numbers(text: str) -> list[float]:
    """Numbers parted by commas, spaces or their own signs."""
    return [number(part) for part in re.findall(rf"{_NUMBER}(?:px)?|[^\s,]+", text)]


def transform(text: str) -> Matrix:
    """The matrix of a `transform` attribute."""
    *steps, rest = text.split(")")
    if rest.strip() not in ("", "none"):
        raise ValueError(f"The transform {brief(text)} cannot be read.")
    matrix = IDENTITY
    for step in steps:
        name, _, values = step.partition("(")
        matrix = multiply(matrix, _one_transform(name.strip(", \t\r\n"), numbers(values)))
    return matrix


def _one_transform(name: str, values: list[float]) -> Matrix:
    match name, values:
        case "matrix", [a, b, c, d, e, f]:
            return a, b, c, d, e, f
        case "translate", [x]:
            return 1, 0, 0, 1, x, 0
        case "translate", [x, y]:
            return 1, 0, 0, 1, x, y
        case "scale", [_] | [_, _]:
            return values[0], 0, 0, values[-1], 0, 0
        case "rotate", [degrees]:
            return _one_transform(name, [degrees, 0, 0])
        case "rotate", [degrees, x, y]:
            cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            return multiply((cos, sin, -sin, cos, x, y), (1, 0, 0, 1, -x, -y))
        case "skewX", [degrees]:
            return 1, 0, math.tan(math.radians(degrees)), 1, 0, 0
        case "skewY", [degrees]:
            return 1, math.tan(math.radians(degrees)), 0, 1, 0, 0
    raise ValueError(f"There is no transform {brief(name)} of {len(values)} numbers.")


def outline(tag: str, given: Mapping[str, str]) -> str:
    """The path data of a path, a rectangle, a circle, an ellipse, a line, a polygon or a polyline."""

    def read(*names: str) -> list[float]:
        return [number(given.get(name, "0")) for name in names]

    if tag == "path":
        return given.get("d", "").strip()
    if tag == "line":
        return "M{} {}L{} {}".format(*read("x1", "y1", "x2", "y2"))
    if tag in ("polygon", "polyline"):
        points = " ".join(map(str, numbers(given.get("points", ""))))
        return points and f"M{points}{'z' if tag == 'polygon' else ''}"
    rx, ry = (number(given.get(one, given.get(other, "0"))) for one, other in (("rx", "ry"), ("ry", "rx")))
    if tag == "rect":
        x, y, width, height = read("x", "y", "width", "height")
        return _rectangle(x, y, width, height, rx, ry)
    x, y = read("cx", "cy")
    if tag == "circle":
        rx, ry = read("r", "r")
    half = f"a{rx} {ry} 0 1 0"
    return f"M{x - rx} {y}{half} {2 * rx} 0{half} {-2 * rx} 0z" if min(rx, ry) > 0 else ""


def _rectangle(x: float, y: float, width: float, height: float, rx: float, ry: float) -> str:
    if min(width, height) <= 0:
        return ""
    if min(rx, ry) <= 0:
        return f"M{x} {y}h{width}v{height}h{-width}z"
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    across, down, turn = width - 2 * rx, height - 2 * ry, f"a{rx} {ry} 0 0 1"
    return (
        f"M{x + rx} {y}h{across}{turn} {rx} {ry}v{down}{turn} {-rx} {ry}"
        f"h{-across}{turn} {-rx} {-ry}v{-down}{turn} {rx} {-ry}z"
    )


def resized(data: str, scale: float = 1, x: float = 0, y: float = 0) -> str:
    """Path data, checked, scaled and then moved."""
    written: list[str] = []
    command, at = "", 0
    while at < len(data):
        if named := _COMMAND.match(data, at):
            command, at = named[1], named.end()
        elif command in ("", "z", "Z"):
            raise _unreadable(data, at)
        else:
            # Numbers with no command repeat the last one, and after a move they draw lines.
            command = {"M": "L", "m": "l"}.get(command, command)
        if not written and command not in "Mm":
            raise _unreadable(data, 0)
        # A path's first move is from the origin, even in lower case.
        shift = {"x": x, "y": y} if command.isupper() or not written else {}
        values = []
        for kind in _TAKES[command.upper()]:
            if not (found := (_FLAG if kind == "f" else _VALUE).match(data, at)):
                raise _unreadable(data, at)
            value, at = number(found[1]), found.end()
            values.append(value if kind in "af" else value * scale + shift.get(kind, 0))
        written.append(command + " ".join(f"{round(value, 6) + 0.0:.6g}" for value in values))
    return "".join(written)


def _unreadable(data: str, at: int) -> ValueError:
    return ValueError(f"The path cannot be read at {brief(data[at:], 24) if data[at:] else 'its end'}.")
