"""Lists of rooms, of levels and of checkpoints, as people type them."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from puzzlekit.kit import Pack, brief

from .room_text import MAX_TYPES
from .sheet import Square

MAX_LIST = 200
MAX_LEVELS = 50
MAX_CHECKPOINTS = 20
MAX_REACH = 200
MAX_TEXT = 50_000
AS_TITLE = 'If it is the title, write "name:" before it.'

TWELVE_LISTS = Pack.read(Path(__file__).parent / "levels" / "twelve_lists.txt")
#: The designer's lists, by the numbers that a campaign may give for them.
LEVELS = {n: tuple(json.loads(level.settings["rooms"])) for n, level in enumerate(TWELVE_LISTS.levels, 1)}

_SEPARATORS = re.compile(r"""(?:(?<=\d) ?- ?(?=\d)|->|[\s,;|/\[\]()'"→>]|\band\b|\bthen\b)+""", re.IGNORECASE)
_REMARK = re.compile(r"#\s.*|```.*|(?:- ?)?\([^()\d]+\)")
_WORDS = re.compile(r"""\D*$|["']?[^\W\d]{2}(?!.*[,;\t|] *["']?-?\d)""")
_NUMBERING = re.compile(r"^\s*(?:[^\W\d][^:=]{0,60}[:=]|\d+[.):]\s+(?=\S)|[-*•]\s)")


class Typed(NamedTuple):
    """The bare lines of a list, and the whole text that they came from."""

    lines: list[str]
    whole: str


def is_words(line: str) -> bool:
    """Whether a line is prose, and not a row of numbers whose first cell is a word."""
    return bool(_WORDS.match(line))


def without_remark(line: str) -> str:
    return _REMARK.sub("", line).strip().removesuffix(".")


def stray_setting(lines: list[str]) -> str | None:
    """A line such as `speed: 2`, which has the look of a setting, though it names no parameter."""
    pattern = r"[^\W\d][^\d:=]{0,60}[:=]\s*\d+"
    return next((line.strip() for line in lines if re.fullmatch(pattern, line.strip(" \t,;|\"'"))), None)


def without_title(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines of the title, and those of the list without their numbering or remarks."""
    told = [line for line in lines if _SEPARATORS.sub("", _REMARK.sub("", line))]
    bare = [_NUMBERING.sub("", _REMARK.sub("", line), 1).strip().removesuffix(".") for line in told]
    start = next((n for n, line in enumerate(bare) if not is_words(line)), len(bare))
    for line in bare[:start]:
        if re.search(r"\d\s+\d", line):
            raise ValueError(f"{brief(line)} could be a title or part of a list. {AS_TITLE}")
    listed = told[start:]
    if (stray := stray_setting(listed)) and not all(map(_NUMBERING.match, listed)):
        raise ValueError(f"{brief(stray)} is neither a parameter nor part of the list. {AS_TITLE}")
    return told[:start], [line for line in bare[start:] if _SEPARATORS.sub("", line)]


def _numbers(line: str) -> list[str]:
    words = [word for word in _SEPARATORS.split(line) if word]
    for word in words:
        if not re.fullmatch("[0-9]+", word):
            raise ValueError(f"{brief(word)} is not a number. Write a list such as 5, 5, 6, 4.")
    return words


def _are_lists(lines: list[str]) -> bool:
    """Whether each line is a list of its own. One that ends in a comma runs on."""
    return sum(len(_numbers(line)) > 1 and not re.search(r"[\[(]|,$", line) for line in lines) > 1


def _items(value: object, most: int, what: str, least: int = 1) -> tuple[Any, ...]:
    if not isinstance(value, tuple | list):
        raise ValueError(f"expected a list of {what}, not {brief(value)}.")
    if not least <= len(value) <= most:
        raise ValueError(f"a list holds from {least} to {most} {what}, and this one has {len(value):,}.")
    return tuple(value)


def _whole(value: object, low: int, high: int, what: str) -> int:
    typed = isinstance(value, str) and re.fullmatch(r"([-+]?[0-9]{1,9})(?:\.0+)?", value.strip())
    number = int(typed[1]) if typed else value
    if type(number) is not int or not low <= number <= high:
        raise ValueError(f"{what} is a whole number from {low} to {high}, not {brief(value)}.")
    return number


def read_rooms(value: object) -> tuple[int, ...]:
    """Room types in order: `[5, 5, 6]`, `"5, 5, 6"`, `"5 5 6"`, `"556"` or `"3. 6,6,3 - (no loot)"`."""
    if isinstance(value, Typed):
        lines = value.lines
        if _are_lists(lines):
            raise ValueError("that looks like several lists. Give one, or give them to a campaign as levels.")
        words = [word for line in lines for word in _numbers(line)]
        value = list(words[0]) if len(words) == 1 and len(words[0]) > 2 else words
        if len(value) == 1 and int(value[0]) > MAX_TYPES:
            raise ValueError(f"there is no room type {value[0]}. Put commas between rooms.")
    return tuple(_whole(kind, 1, MAX_TYPES, "a room type") for kind in _items(value, MAX_LIST, "rooms"))


def read_levels(value: object) -> tuple[int | tuple[int, ...], ...]:
    """Each is one of the designer's levels by its number, or a list of rooms, which text puts in brackets."""
    if isinstance(value, Typed):
        lines = value.lines
        if _are_lists(lines):
            if len(re.findall(r"^[ \t]*\d+[.)]\s", value.whole, re.MULTILINE)) < len(lines):
                raise ValueError("are these level numbers or lists of rooms? Put each list in [brackets].")
            return read_levels([_numbers(line) for line in lines])
        whole = " ".join(lines)
        outer = re.fullmatch(r"[\[(]((?:[^\[\]()]|[\[(][^\[\]()]*[\])])*)[\])]", whole)
        parts = re.findall(r"[\[(][^\[\]()]*[\])]|\d+\s*-\s*\d+|[^\s,;|\"']+", outer[1] if outer else whole)
        value = [level for part in parts for level in _levels_in(part)]
    return tuple(
        read_rooms(level) if isinstance(level, tuple | list) else _whole(level, 1, len(LEVELS), "a level")
        for level in _items(value, MAX_LEVELS, "levels")
    )


def _levels_in(part: str) -> list[object]:
    if part[0] in "[(":
        return [_numbers(part)]
    if span := re.fullmatch(r"(\d+)\s*-\s*(\d+)", part):
        first, last = (_whole(end, 1, len(LEVELS), "a level") for end in span.groups())
        return [*range(first, last + 1)] if first <= last else [*range(first, last - 1, -1)]
    return [part]


def _pairs(typed: Typed) -> list[list[str]]:
    """No pair may straddle a line or a bracket, so a number that is missing cannot shift those after it."""
    order = -1 if re.search(r"(?im)^\W{0,9}y\W{1,9}x\W{0,9}$", typed.whole) else 1
    groups = re.split(r"[\n\[\]()]", "\n".join(typed.lines))
    numbers = [re.findall(r"""[^\s,;|'"]+""", group) for group in groups]
    return [words[at : at + 2][::order] for words in numbers for at in range(0, len(words), 2)]


def read_checkpoints(value: object) -> tuple[Square, ...]:
    """Squares: `[[0, 6], [6, 6]]` or `"0,6; 6,6"`."""
    if isinstance(value, Typed):
        value = _pairs(value)
    squares = []
    for pair in _items(value, MAX_CHECKPOINTS, "checkpoints", least=0):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise ValueError(f"a checkpoint is a square [x, y], not {brief(pair)}.")
        x, y = (_whole(number, -MAX_REACH, MAX_REACH, "a checkpoint's x or y") for number in pair)
        if (x, y) == (0, 0) or (x, y) in squares:
            raise ValueError(f"[{x}, {y}] is {'listed twice' if x or y else 'where the player starts'}.")
        squares.append((x, y))
    return tuple(squares)
