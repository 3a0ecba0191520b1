"""Moves, lists and room pictures as people type them, and the traits that take them."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any

from traitlets import TraitType, Unicode

import puzzlekit.kit as kit
from puzzlekit.kit import FrozenDict, IllegalMove, Level, brief

from ..levels import LEVELS
from ..state.sheet import OFFSET, Square
from .level_text import AS_TITLE, LISTS, refuse_settings, split_level, stray_setting
from .room_text import MAX_TEXT, MAX_TYPES, UnknownLetter, read_rooms, write_rooms

MAX_LIST = 200
MAX_LEVELS = 50
MAX_CHECKPOINTS = 20
MAX_REACH = 200
MAX_LIST_TEXT = 50_000

_VERBS = {
    "": ("", "step", "go", "move", "walk"),
    "discover ": ("discover", "disc", "d", "draw", "explore"),
    "bomb ": ("bomb", "b", "blast"),
}
_SEPARATORS = re.compile(r"""(?:(?<=\d) ?- ?(?=\d)|->|[\s,;|/\[\]()'"→>]|\band\b|\bthen\b)+""", re.IGNORECASE)
_REMARK = re.compile(r"#\s.*|```.*|(?:- ?)?\([^()\d]+\)")
#: Words, unless they are the first cell of a row of numbers.
_TITLE = re.compile(r"""\D*$|["']?[^\W\d]{2}(?!.*[,;\t|] *["']?-?\d)""")
_NUMBERING = re.compile(r"^\s*(?:[^\W\d][^:=]{0,60}[:=]|\d+[.):]\s+(?=\S)|[-*•]\s)")


def read_move(typed: str) -> str:
    """`B north` is `bomb N`, whether or not that is legal."""
    word = re.sub(r"[()!]", "", kit.squeeze(kit.clean(typed, kit.MAX_MOVE, IllegalMove)))
    for verb, spellings in _VERBS.items():
        for spelling in spellings:
            direction = word.startswith(spelling) and kit.direction(word[len(spelling) :])
            if direction and direction in OFFSET:
                return verb + direction
            if direction:
                raise IllegalMove(f"{brief(typed)} is diagonal. Everything here goes N, E, S or W.")
    raise IllegalMove(f"{brief(typed)} is not a move. Type a step (N, E, S or W), 'discover N' or 'bomb N'.")


def _without_title(lines: list[str]) -> tuple[list[str], list[str]]:
    """The lines of the title, and those of the list without their numbering or remarks."""
    told = [line for line in lines if _SEPARATORS.sub("", _REMARK.sub("", line))]
    bare = [_NUMBERING.sub("", _REMARK.sub("", line), 1).strip().removesuffix(".") for line in told]
    start = next((n for n, line in enumerate(bare) if not _TITLE.match(line)), len(bare))
    for line in bare[:start]:
        if re.search(r"\d\s+\d", line):
            raise ValueError(f"{brief(line)} could be a title or part of a list. {AS_TITLE}")
    listed = told[start:]
    if (stray := stray_setting(listed)) and not all(map(_NUMBERING.match, listed)):
        raise ValueError(f"{brief(stray)} is neither a parameter nor part of the list. {AS_TITLE}")
    return told[:start], [line for line in bare[start:] if _SEPARATORS.sub("", line)]


def _lines(typed: str, label: str, names: Collection[str]) -> list[str]:
    """The lines of one list, from text that may be a whole level."""
    parts = split_level(kit.clean_level(typed, MAX_LIST_TEXT), {*names, *LISTS})
    refuse_settings(parts)
    title, loose = _without_title(parts.loose)
    if label not in parts.settings:
        if not loose and (parts.settings or parts.pictures.strip()):
            raise ValueError(f'this text has no {label}. Add a line that begins "{label}:".')
        return loose or [line.strip() for line in title]
    if stray := next((line for line in loose if not _TITLE.match(line)), None):
        raise ValueError(f'{brief(stray)} belongs to no list. Put it after "{label}:". {AS_TITLE}')
    return [_REMARK.sub("", line).strip().removesuffix(".") for line in parts.settings[label].split("\n")]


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


def read_list(value: object, names: Collection[str] = ()) -> tuple[int, ...]:
    """Room types in order: `[5, 5, 6]`, `"5, 5, 6"`, `"5 5 6"`, `"556"` or `"3. 6,6,3 - (no loot)"`."""
    if isinstance(value, str):
        lines = _lines(value, "rooms", names)
        if _are_lists(lines):
            raise ValueError("that looks like several lists. Give one, or give them to a campaign as levels.")
        words = [word for line in lines for word in _numbers(line)]
        value = list(words[0]) if len(words) == 1 and len(words[0]) > 2 else words
        if len(value) == 1 and int(value[0]) > MAX_TYPES:
            raise ValueError(f"there is no room type {value[0]}. Put commas between rooms.")
    return tuple(_whole(kind, 1, MAX_TYPES, "a room type") for kind in _items(value, MAX_LIST, "rooms"))


def read_levels(value: object, names: Collection[str] = ()) -> tuple[int | tuple[int, ...], ...]:
    """Each is one of the designer's levels by its number, or a list of rooms, which text puts in brackets."""
    if isinstance(value, str):
        lines = _lines(value, "levels", names)
        if _are_lists(lines):
            if len(re.findall(r"^[ \t]*\d+[.)]\s", value, re.MULTILINE)) < len(lines):
                raise ValueError("are these level numbers or lists of rooms? Put each list in [brackets].")
            return read_levels([_numbers(line) for line in lines])
        whole = " ".join(lines)
        outer = re.fullmatch(r"[\[(]((?:[^\[\]()]|[\[(][^\[\]()]*[\])])*)[\])]", whole)
        parts = re.findall(r"[\[(][^\[\]()]*[\])]|\d+\s*-\s*\d+|[^\s,;|\"']+", outer[1] if outer else whole)
        value = [level for part in parts for level in _levels_in(part)]
    return tuple(
        read_list(level) if isinstance(level, tuple | list) else _whole(level, 1, len(LEVELS), "a level")
        for level in _items(value, MAX_LEVELS, "levels")
    )


def _levels_in(part: str) -> list[object]:
    if part[0] in "[(":
        return [_numbers(part)]
    if span := re.fullmatch(r"(\d+)\s*-\s*(\d+)", part):
        first, last = (_whole(end, 1, len(LEVELS), "a level") for end in span.groups())
        return [*range(first, last + 1)] if first <= last else [*range(first, last - 1, -1)]
    return [part]


def _pairs(typed: str, names: Collection[str]) -> list[list[str]]:
    """No pair may straddle a line or a bracket, so a number that is missing cannot shift those after it."""
    order = -1 if re.search(r"(?im)^\W{0,9}y\W{1,9}x\W{0,9}$", kit.clean(typed, MAX_LIST_TEXT)) else 1
    groups = re.split(r"[\n\[\]()]", "\n".join(_lines(typed, "checkpoints", names)))
    numbers = [re.findall(r"""[^\s,;|'"]+""", group) for group in groups]
    return [words[at : at + 2][::order] for words in numbers for at in range(0, len(words), 2)]


def read_checkpoints(value: object, names: Collection[str] = ()) -> tuple[Square, ...]:
    """Squares: `[[0, 6], [6, 6]]` or `"0,6; 6,6"`."""
    if isinstance(value, str):
        value = _pairs(value, names)
    squares = []
    for pair in _items(value, MAX_CHECKPOINTS, "checkpoints", least=0):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise ValueError(f"a checkpoint is a square [x, y], not {brief(pair)}.")
        x, y = (_whole(number, -MAX_REACH, MAX_REACH, "a checkpoint's x or y") for number in pair)
        if (x, y) == (0, 0) or (x, y) in squares:
            raise ValueError(f"[{x}, {y}] is {'listed twice' if x or y else 'where the player starts'}.")
        squares.append((x, y))
    return tuple(squares)


def read_level(typed: str, names: Collection[str]) -> Level:
    """A whole level. A list with no label is its rooms, and `names` are the parameters that it may set."""
    settings, loose, pictures = split_level(kit.clean_level(typed, MAX_LIST_TEXT), names)
    if stray := stray_setting(loose):
        raise ValueError(f"{brief(stray)} sets no parameter. {AS_TITLE}")
    words = [line for line in loose if not _without_title([line])[1]]
    if listed := [line for line in loose if line not in words]:
        if "rooms" in settings:
            raise ValueError(
                f'{brief(listed[0].strip())} belongs to no list. Put it after "rooms:". {AS_TITLE}'
            )
        settings["rooms"] = "\n".join(listed)
    if drawing := next((line for line in words if re.search(r"[+^]|\|.*\|", line)), None):
        raise ValueError(
            f"{brief(drawing.strip())} is in no whole picture, which runs from +---+ down to a ^."
        )
    if not settings.keys() & {"rooms", "levels"}:
        raise ValueError('this level has no list. Add a line such as "rooms: 6, 6, 3".')
    headings = [line.strip(" \t#,;|") for line in _without_title(words)[0]]
    headings += [line.strip("# ") for line in words if line.lstrip().startswith("# ")]
    title, *notes = [settings.pop(key) for key in ("name", "title") if key in settings] + headings or [""]
    notes += [settings.pop("note")] if "note" in settings else []
    author, solutions = settings.pop("author", ""), settings.pop("solution", "").splitlines()
    if "levels" in settings:
        settings.setdefault("goal", "campaign")
    elif "checkpoints" in settings:
        settings.setdefault("goal", "checkpoints")
    readers = {"rooms": read_list, "levels": read_levels, "checkpoints": read_checkpoints}
    settings |= {key: json.dumps(readers[key](settings[key])) for key in LISTS if key in settings}
    return Level(
        title, pictures.strip("\n"), author, "\n".join(notes), FrozenDict(settings), tuple(solutions)
    )


def _names(trait: TraitType[Any, Any]) -> list[str]:
    """The parameters that a level of this trait's game may set."""
    return kit.settable(trait.this_class) if trait.this_class else []


class RoomList(TraitType[tuple[int, ...], Any]):
    info_text = "a list of room types"

    def validate(self, obj: Any, value: object) -> tuple[int, ...]:
        return read_list(value, _names(self))


class LevelList(TraitType[tuple[int | tuple[int, ...], ...], Any]):
    info_text = "a list of levels"

    def validate(self, obj: Any, value: object) -> tuple[int | tuple[int, ...], ...]:
        return read_levels(value, _names(self))


class Checkpoints(TraitType[tuple[Square, ...], Any]):
    info_text = "a list of squares"

    def validate(self, obj: Any, value: object) -> tuple[Square, ...]:
        return read_checkpoints(value, _names(self))


class RoomPictures(Unicode[str, Any]):
    """Text, a list of pictures, or pictures by number. It is kept as tidy text."""

    def validate(self, obj: Any, value: object) -> str:
        if isinstance(value, Mapping) and all(isinstance(picture, str) for picture in value.values()):
            value = "\n".join(f"{number}\n{picture}" for number, picture in value.items())
        elif isinstance(value, tuple) and all(isinstance(picture, str) for picture in value):
            value = "\n".join(value)
        if not isinstance(value, str):
            raise ValueError(f"expected room pictures as text, not {brief(value)}.")
        parts = split_level(kit.clean_level(value, MAX_TEXT), _names(self))
        refuse_settings(parts)
        if stray := stray_setting(parts.loose):
            raise ValueError(f"{brief(stray)} sets no parameter. {AS_TITLE}")
        try:
            return write_rooms(read_rooms(value))
        except UnknownLetter:
            # Only the game knows its kinds of monster, and it reads the text next.
            return value
