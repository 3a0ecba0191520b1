"""A whole level as text, and the parameters that each read their own part of one. No line is passed over."""

import json
import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple

from traitlets import TraitType, Unicode

from puzzlekit.kit import (
    FrozenDict,
    Level,
    Setting,
    brief,
    clean,
    clean_level,
    read_settings,
    settable,
    split_level,
)

from . import lists
from .lists import AS_TITLE, MAX_TEXT
from .room_text import UnknownLetter, read_rooms, split_pictures, write_rooms

#: The settings that are lists, each with its reader.
_LISTS = {"rooms": lists.read_rooms, "levels": lists.read_levels, "checkpoints": lists.read_checkpoints}
_REMARKS = ("name", "author", "note", "solution")
_REQUIREMENTS = ("using", "without")
#: A key as a list, a table or JSON sets it off from a value that may have several words.
_KEY = re.compile(r"""[\s,;|"'-]*([^\W\d][\w \-]{0,60}?)(?:["' ]*([:=])|[\s,;|"']+(?=[\[(]*-?\d))""")
_REQUIREMENT = re.compile(r"\W*(using|without)[\s,;]+(?=[a-z ,]+$)")
#: Numbers alone, one word alone, or a heading such as "Level 3: 6, 6, 3".
_NO_SETTING = re.compile(r"[\W\d]*$|\W*\w+\W*$|\W*(level|room|checkpoint|room[ _]type)[ _-]*[\d:=]", re.I)


class _Parts(NamedTuple):
    """`loose` are the lines that are neither settings nor pictures. In `pictures`, all others are blank."""

    settings: dict[str, str]
    loose: list[str]
    pictures: str


def _split(typed: str, cls: type) -> _Parts:
    """The kit finds the settings. Pictures are kept from it, and a list that ends in a comma runs on."""
    cleaned, names = clean_level(typed, MAX_TEXT), settable(cls)
    lines, (_, words) = list(enumerate(cleaned.split("\n"), 1)), split_pictures(cleaned)
    for_kit = "\n".join(_with_colon(words.get(number, ""), names) for number, _ in lines)
    title, found, rest = split_level(for_kit, names, lambda line: bool(_NO_SETTING.match(line)))
    settings, loose, running = {"name": title} if title else {}, [], ""
    setting_on, others = {each.line: each for each in found}, {line.number for line in rest}
    for number, line in words.items():
        each, key = setting_on.get(number), ""
        if not line.strip():
            continue
        if each and _sets_something(each, line, cls):
            key, value = each.key, each.value.strip("\"'")
            if key in settings and key in (*_LISTS, "note", "solution"):
                value = f"{settings[key]}\n{value}"
            elif settings.get(key, value) != value:
                raise ValueError(f"{key} is set twice, to {brief(settings[key])} and to {brief(value)}.")
            settings[key] = value
        elif each or number in others:
            if key := running:
                settings[key] += f", {line.strip()}"
            else:
                loose.append(line)
        running = key if key in _LISTS and line.rstrip().endswith((",", "[")) else ""
    return _Parts(settings, loose, "\n".join("" if number in words else line for number, line in lines))


def _with_colon(line: str, names: list[str]) -> str:
    """`rooms 6, 6, 3` and `"rooms": [6, 6, 3]` in the form that the kit reads."""
    if key := _KEY.match(line):
        known = [*names, *_REQUIREMENTS, *_REMARKS, "title"] if key[2] else names
        if re.sub(r"[ \-]+", "_", key[1].lower()) in known:
            return f"{key[1]}: {line[key.end() :]}"
    key = _REQUIREMENT.match(line)
    return f"{key[1]}: {line[key.end() :]}" if key else line


def _sets_something(setting: Setting, line: str, cls: type) -> bool:
    """`Bombs Away` is a title, and `My dungeon: 6, 6, 3` a list, though each has the look of a setting."""
    if setting.key not in (*settable(cls), *_REMARKS, *_REQUIREMENTS):
        if " " not in setting.value and (near := get_close_matches(setting.key, settable(cls), 1, 0.8)):
            raise ValueError(f"{brief(line.strip())} sets no parameter. Did you mean {near[0]}? {AS_TITLE}")
        return False
    if not re.search(r"[:=\d]", line):
        try:
            read_settings(cls, [setting], "")
        except ValueError:
            return False
    return bool(setting.value)


def _one_part(typed: str, cls: type) -> _Parts:
    """A level's text, given to one parameter, which cannot hold the value of another."""
    parts = _split(typed, cls)
    for key, value in parts.settings.items():
        if key not in (*_LISTS, *_REMARKS):
            raise ValueError(
                f"this text also has the setting {brief(f'{key}: {value}')}, which would be lost here. "
                f"Open a whole level with InkBombs.from_level_text(text). {AS_TITLE}"
            )
    return parts


def parts_held(level: Level, cls: type) -> list[str]:
    """The parameters that the text of a pack's level gives, apart from its settings."""
    settings, loose, pictures = _one_part(level.text, cls)
    held = [name for name in _LISTS if name in settings]
    if loose and "rooms" not in (*held, *level.settings):
        held.append("rooms")
    return [*held, "room_types"] if pictures.strip() else held


def read_level(typed: str, cls: type) -> Level:
    """A whole level. A list with no label is its rooms."""
    settings, loose, pictures = _split(typed, cls)
    if stray := lists.stray_setting(loose):
        raise ValueError(f"{brief(stray)} sets no parameter. {AS_TITLE}")
    words = [line for line in loose if not lists.without_title([line])[1]]
    if listed := [line for line in loose if line not in words]:
        if "rooms" in settings:
            raise _no_list(listed[0], "rooms")
        settings["rooms"] = "\n".join(listed)
    if drawing := next((line.strip() for line in words if re.search(r"[+^]|\|.*\|", line)), None):
        raise ValueError(f"{brief(drawing)} is in no whole picture, which runs from +---+ down to a ^.")
    if not settings.keys() & {"rooms", "levels"}:
        raise ValueError('this level has no list. Add a line such as "rooms: 6, 6, 3".')
    headings = [settings.pop("name")] if "name" in settings else []
    headings += [line.strip(" \t#,;|") for line in lists.without_title(words)[0]]
    headings += [line.strip("# ") for line in words if line.lstrip().startswith("# ")]
    title, *notes = headings or [""]
    notes += [settings.pop("note")] if "note" in settings else []
    author, solutions = settings.pop("author", ""), tuple(settings.pop("solution", "").splitlines())
    if "levels" in settings or "checkpoints" in settings:
        settings.setdefault("goal", "campaign" if "levels" in settings else "checkpoints")
    settings |= {key: json.dumps(_read_list(key, settings[key], cls)) for key in _LISTS if key in settings}
    return Level(title, pictures.strip("\n"), author, "\n".join(notes), FrozenDict(settings), solutions)


def write_level(level: Level, params: Mapping[str, Any]) -> str:
    lines, goal = [f"name: {level.title}"] if level.title else [], params["goal"]
    if goal == "campaign":
        lines.append(f"levels: {json.dumps(params['levels'])}")
    else:
        lines.append(f"rooms: {', '.join(map(str, params['rooms']))}")
    if goal == "checkpoints":
        lines.append(f"checkpoints: {'; '.join(f'{x}, {y}' for x, y in params['checkpoints'])}")
    implied = {*_LISTS, "goal"} if goal == "campaign" else _LISTS
    lines += (
        f"{key}: {params.get(key, value)}" for key, value in level.settings.items() if key not in implied
    )
    return "\n".join([*lines, "", params["room_types"]])


def _no_list(line: str, name: str) -> ValueError:
    return ValueError(f'{brief(line.strip())} belongs to no list. Put it after "{name}:". {AS_TITLE}')


def _read_list(name: str, value: object, cls: type) -> Any:
    """One of the lists, from Python's values, or from text that may be a whole level."""
    if not isinstance(value, str):
        return _LISTS[name](value)
    parts = _one_part(value, cls)
    title, lines = lists.without_title(parts.loose)
    if name in parts.settings:
        if stray := next((line for line in lines if not lists.is_words(line)), None):
            raise _no_list(stray, name)
        lines = [lists.without_remark(line) for line in parts.settings[name].split("\n")]
    elif not lines and (parts.settings or parts.pictures.strip()):
        raise ValueError(f'this text has no {name}. Add a line that begins "{name}:".')
    return _LISTS[name](lists.Typed(lines or [line.strip() for line in title], clean(value, MAX_TEXT)))


class TypedList(TraitType[tuple[Any, ...], Any]):
    """`rooms`, `levels` or `checkpoints`, whichever it is named in the class."""

    info_text = "a list"

    def validate(self, obj: Any, value: object) -> tuple[Any, ...]:
        return tuple(_read_list(str(self.name), value, self.this_class or object))


class RoomPictures(Unicode[str, Any]):
    """Text, a list of pictures, or pictures by number. It is kept as tidy text."""

    def validate(self, obj: Any, value: object) -> str:
        if isinstance(value, Mapping) and all(isinstance(picture, str) for picture in value.values()):
            value = "\n".join(f"{number}\n{picture}" for number, picture in value.items())
        elif isinstance(value, tuple) and all(isinstance(picture, str) for picture in value):
            value = "\n".join(value)
        if not isinstance(value, str):
            raise ValueError(f"expected room pictures as text, not {brief(value)}.")
        if stray := lists.stray_setting(_one_part(value, self.this_class or object).loose):
            raise ValueError(f"{brief(stray)} sets no parameter. {AS_TITLE}")
        try:
            return write_rooms(read_rooms(value))
        except UnknownLetter:
            # Only the game knows its kinds of monster, and it reads the text next.
            return value
