"""Room types as text pictures, read and written.

A line with `+` in it is a line of the graph paper, and a row of squares lies between two such lines. A
picture ends at the line with its entrance, `^`, because a blank line may be a row of squares with open ends.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from puzzlekit.kit import FrozenDict, brief, clean_level

from .rooms import PLAIN, Monster, Room, furnished
from .sheet import Square, beside

MAX_TYPES = 20
MAX_SIDE = 9
MAX_TEXT = 40_000
MAX_MARKS = 3

_LOOKALIKES = str.maketrans(
    dict.fromkeys("┌┐└┘├┤┬┴┼", "+")
    | dict.fromkeys("─_=", "-")
    | dict.fromkeys("│¦", "|")
    | dict.fromkeys("·•●*", ".")
    | dict.fromkeys("O0○", "o")
    | dict.fromkeys("↑ˆ", "^")
)
#: A picture's number. `rooms: 7` is none, for it is a list of one room.
_NUMBER = re.compile(
    r"(?!\W*rooms\s*[:=])\W*(?:(?:room|type)s?\W*)*(\d{1,6})(?![\dx×]|\s*[,;x×]\s*\d|\s+\d)", re.IGNORECASE
)
#: What shows that a line with a + in it is no line of corners.
_WORDS_OR_NUMBERS = re.compile(r"[a-np-zA-NP-Z]{2}|\+\d+(?![-\d])|\d *\+ *\d")


class UnknownLetter(ValueError):
    """A picture holds a mark that only another game's monsters or things could explain."""


class _Line(NamedTuple):
    number: int
    text: str

    def fault(self, reason: str) -> ValueError:
        return ValueError(f"line {self.number} ({brief(self.text.strip(), 44)}): {reason}")


class _Picture(NamedTuple):
    #: The line above it that gives its number.
    title: _Line | None
    lines: list[_Line]


def could_be_mark(mark: str) -> bool:
    """Whether a character is free to stand for a monster or a thing."""
    return len(mark) == 1 and mark.translate(_LOOKALIKES) not in "+-|.o^#" and not mark.isdigit()


@lru_cache(maxsize=64)
def read_rooms(typed: str, kinds: tuple[Monster, ...] = (PLAIN,)) -> Mapping[int, Room]:
    """Each picture by its number: the one written above it, or else the next one free."""
    rooms: dict[int, Room] = {}
    pictures, others = split_pictures(clean_level(typed, MAX_TEXT))
    for number, text in others.items():
        marks = set(text.translate(_LOOKALIKES))
        if marks <= set(" \t|.o^#-") and marks & set("|.o^") and "0" not in text:
            reason = "a picture begins with a line of corners, such as +---+, and ends at its ^."
            raise _Line(number, text).fault(reason)
    for title, lines in pictures:
        named = title and _NUMBER.match(title.text)
        number = int(named[1]) if named else max(rooms, default=0) + 1
        if number in rooms:
            raise (title or lines[0]).fault(f"there are two pictures of room {number}.")
        if not 1 <= number <= MAX_TYPES:
            raise (title or lines[0]).fault(f"room types are numbered from 1 to {MAX_TYPES} at most.")
        rooms[number] = _room_despite_indents(lines, {kind.mark: kind for kind in kinds})
    if not rooms:
        raise ValueError(
            "there is no room picture. Draw corners as +, walls as - and |, and the entrance as ^."
        )
    return FrozenDict(sorted(rooms.items()))


def split_pictures(cleaned: str) -> tuple[list[_Picture], dict[int, str]]:
    """The pictures in a text, and its other lines by their numbers."""
    pictures: list[_Picture] = []
    others: dict[int, str] = {}
    title: _Line | None = None
    lines: list[_Line] = []
    for number, typed in enumerate(cleaned.split("\n"), 1):
        if lines and not typed.strip():
            continue
        drawn = typed.translate(_LOOKALIKES).rstrip()
        if lines or ("+" in drawn and not _WORDS_OR_NUMBERS.search(typed)):
            lines.append(_Line(number, drawn))
            if "^" in drawn:
                pictures.append(_Picture(title, lines))
                if title:
                    del others[title.number]
                title, lines = None, []
        else:
            others[number] = typed
            title = _Line(number, typed) if _NUMBER.match(typed) else title
    if lines:
        raise lines[0].fault("this picture has no entrance. Put ^ between two + in its bottom line.")
    return pictures, others


def _room_despite_indents(lines: list[_Line], kinds: Mapping[str, Monster]) -> Room:
    readings: set[Room] = set()
    faults = []
    for tab in (4, 8, 2) if any("\t" in line.text for line in lines) else (4,):
        try:
            readings.add(_room([_Line(line.number, line.text.expandtabs(tab)) for line in lines], kinds))
        except ValueError as fault:
            faults.append(fault)
    if len(readings) > 1:
        raise lines[0].fault("this picture depends on how wide a tab is. Use spaces inside it.")
    if readings:
        return readings.pop()
    first, *rest = lines
    if rest and first.text == first.text.lstrip():
        # Triple quotes and strip() both take the indent from the first line alone.
        indent = min((line.text[: -len(line.text.lstrip())] for line in rest), key=len)
        if indent:
            with suppress(ValueError):
                return _room_despite_indents([_Line(first.number, indent + first.text), *rest], kinds)
    raise faults[0]


def _room(lines: list[_Line], kinds: Mapping[str, Monster]) -> Room:
    bottom = lines[-1]
    door = re.search(r"\+ *\^ *\+", bottom.text)
    if bottom.text.count("^") > 1:
        raise bottom.fault("a room has one entrance. Put several pictures one under another.")
    if not door or len(lines) < 2:
        raise bottom.fault("the entrance ^ goes between two + in the bottom line, under a square.")
    origin, pitch = door.start(), len(door[0]) - 1
    rules = [index for index, line in enumerate(lines) if "+" in line.text]
    spans = [_span(lines[index], origin, pitch) for index in rules]
    if max(len(rules) - 1, max(span.stop for span in spans) - min(span.start for span in spans)) > MAX_SIDE:
        raise lines[0].fault(f"a room may be {MAX_SIDE} squares by {MAX_SIDE} at most.")
    walls: dict[Square, str] = {}
    marks: dict[Square, tuple[str, _Line]] = {}
    for row, (above, below) in enumerate(pairwise(rules)):
        if below - above > 2:
            raise lines[above + 2].fault("a line of corners (+) must come between two rows of squares.")
        middle = lines[above + 1] if below - above == 2 else _Line(lines[above].number + 1, "")
        inside = [x for x in spans[row] if x in spans[row + 1]]
        _check_row(middle, [origin + x * pitch for x in inside], pitch, kinds)
        for x in inside:
            left, square = origin + x * pitch, (x, len(rules) - 2 - row)
            across = slice(left + 1, left + pitch)
            sides = {
                "N": "-" in lines[above].text[across],
                "E": middle.text[left + pitch : left + pitch + 1] == "|",
                "S": "-" in lines[below].text[across],
                "W": middle.text[left : left + 1] == "|",
            }
            held = middle.text[across].replace(" ", "").lower()
            if "#" not in held:
                walls[square] = "".join(side for side, walled in sides.items() if walled)
                marks[square] = held, middle
    if (0, 0) not in walls:
        raise bottom.fault("there is no square above the entrance.")
    return _furnished(walls, marks, kinds)


def _span(line: _Line, origin: int, pitch: int) -> range:
    """The columns of squares that a line of corners runs along."""
    if stray := re.search(r"[^-+^ ]", line.text):
        raise line.fault(f"a line of corners holds only +, - and ^, not {stray[0]!r}.")
    corners = [found.start() - origin for found in re.finditer(r"\+", line.text)]
    if (
        len(corners) < 2
        or any(corner % pitch for corner in corners)
        or line.text.strip().strip("-") != line.text.strip()
    ):
        raise line.fault(f"it must run from + to +, in line with the corners at the entrance, {pitch} apart.")
    return range(corners[0] // pitch, corners[-1] // pitch)


def _check_row(line: _Line, lefts: list[int], pitch: int, kinds: Mapping[str, Monster]) -> None:
    edges = {edge for left in lefts for edge in (left, left + pitch)}
    for found in re.finditer(r"\S", line.text):
        mark, column = found[0], found.start()
        if mark not in "|o#" and mark.lower() not in kinds:
            known = ", ".join(f"{kind.one} ({kind.mark})" for kind in kinds.values())
            fault = line.fault(f"{mark!r} is not a wall (|), {known}, a bomb (o) or blank paper (#).")
            raise UnknownLetter(*fault.args) if could_be_mark(mark) else fault
        if (mark == "|") != (column in edges) or not edges or not min(edges) <= column <= max(edges):
            where = "in line with the corners" if mark == "|" else "inside a square"
            raise line.fault(f"the {mark!r} in column {column + 1} is not {where}.")


def _furnished(
    walls: dict[Square, str], marks: dict[Square, tuple[str, _Line]], kinds: Mapping[str, Monster]
) -> Room:
    floor = sorted(Room(walls).reached())
    for square, (held, line) in marks.items():
        if held and square not in floor:
            raise line.fault(f"the square with {held!r} in it is walled off from the entrance.")
        if len(held.replace("o", "")) > 1 or len(held) > MAX_MARKS:
            raise line.fault(
                f"a square holds one monster or added thing at most, and {MAX_MARKS} things in all."
            )
    occupants = {square: kinds[mark] for square in floor for mark in marks[square][0] if mark != "o"}
    bombs = [square for square in floor for mark in marks[square][0] if mark == "o"]
    return furnished({square: walls[square] for square in floor}, occupants, bombs)


def write_rooms(rooms: Mapping[int, Room]) -> str:
    return "\n".join(f"{number}\n{_write_room(room)}\n" for number, room in sorted(rooms.items()))


@lru_cache(maxsize=256)
def _write_room(room: Room) -> str:
    floor, marks = room.walls, {square: kind.mark for square, kind in room.occupants.items()}
    xs = range(min(x for x, _ in floor), max(x for x, _ in floor) + 1)

    def walled(square: Square, side: str, facing: str) -> bool:
        return side in floor.get(square, "") or facing in floor.get(beside(square, side), "")

    def west(square: Square) -> str:
        return "|" if walled(square, "W", "E") else " "

    def corner(x: int, y: int) -> str:
        around = [(x - 1, y), (x, y), (x - 1, y - 1), (x, y - 1)]
        drawn = sum(square in floor for square in around)
        joins = drawn < 4 or {*"SW"} & {*floor[x, y]} or {*"NE"} & {*floor[x - 1, y - 1]}
        return "+" if drawn and joins else " "

    def under(y: int) -> str:
        edges = (" ^ " if (x, y) == (0, 0) else "---" if walled((x, y), "S", "N") else "   " for x in xs)
        return "".join(corner(x, y) + edge for x, edge in zip(xs, edges, strict=True)) + corner(xs.stop, y)

    def held(x: int, y: int) -> str:
        if (x, y) in floor:
            return (marks.get((x, y), "") + "o" * room.bombs.count((x, y))).center(3)
        spanned = all("+" in line[: 4 * (x - xs.start) + 1] and "+" in line[4 * (x - xs.start + 1) :]
                      for line in (under(y), under(y + 1)))  # fmt: skip
        return " # " if spanned else "   "

    top = max(y for _, y in floor)
    lines = [under(top + 1)]
    for y in range(top, -1, -1):
        row = "".join(west((x, y)) + held(x, y) for x in xs)
        lines += [row + west((xs.stop, y)), under(y)]
    return "\n".join(line.rstrip() for line in lines)
