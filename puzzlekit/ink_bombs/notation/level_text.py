"""A whole level as text: a title, settings, lists and room pictures. No line is passed over unread."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from puzzlekit.kit import brief

from ..levels import GOALS
from .room_text import picture_lines

#: The settings that are lists. Each of these parameters finds its own in a level's text.
LISTS = ("rooms", "levels", "checkpoints")
#: Keys that tell about a level, and set nothing.
REMARKS = ("name", "title", "author", "note", "solution")
AS_TITLE = 'If it is the title, write "name:" before it.'

_REQUIREMENTS = ("using", "without")
_HEADINGS = ("room", "level", "checkpoint", "room_type")
_CHOICES = "|".join(("true", "false", "yes", "no", "on", "off", "room", "square", *GOALS))
_EDGES = " \t,;|\"'"
_KEYED = re.compile(r"""([^\W\d][\w \-]{0,60}?)[ \t"']*[:=](.*)""")
_UNPUNCTUATED = re.compile(
    rf"""([^\W\d](?:[^\W\d]|[ \-]){{0,60}}?)[\s,;|"']{{1,20}}([\[(]*-?\d.*|{_CHOICES})""", re.IGNORECASE
)
_REQUIREMENT = re.compile(rf"({'|'.join(_REQUIREMENTS)})[\s,;]+([a-z ,]+)")


class Parts(NamedTuple):
    """`loose` are the lines that are neither settings nor pictures. In `pictures`, all others are blank."""

    settings: dict[str, str]
    loose: list[str]
    pictures: str


def _setting(line: str, names: Collection[str]) -> tuple[str, str] | None:
    """The key and value of `bombs: 2`, `Bombs = 2` or `bombs 2`."""
    words = line.strip(_EDGES).removeprefix("- ")
    found = _KEYED.fullmatch(words) or _UNPUNCTUATED.fullmatch(words) or _REQUIREMENT.fullmatch(words)
    if not found:
        return None
    key, value = re.sub(r"[\s\-]+", "_", found[1].strip().lower()), found[2].strip(_EDGES)
    if key in (*names, *_REQUIREMENTS) or (key in REMARKS and found.re is _KEYED):
        return (key, value) if value else None
    is_value = re.fullmatch(rf"\d+|{_CHOICES}", value, re.IGNORECASE)
    if is_value and not key.startswith(_HEADINGS) and (near := get_close_matches(key, names, 1, 0.8)):
        raise ValueError(f"{brief(words)} sets no parameter. Did you mean {near[0]}? {AS_TITLE}")
    return None


def split_level(cleaned: str, names: Collection[str]) -> Parts:
    """`names` are the parameters that a level may set. A list that ends in a comma runs on."""
    lines, drawn = cleaned.split("\n"), picture_lines(cleaned)
    settings: dict[str, str] = {}
    loose, running = [], ""
    for index, line in enumerate(lines):
        if index in drawn or not line.strip():
            continue
        if pair := _setting(line, names):
            key, value = pair
            if key in settings and key in (*LISTS, "note", "solution"):
                value = f"{settings[key]}\n{value}"
            elif settings.get(key, value) != value:
                raise ValueError(f"{key} is set twice, to {brief(settings[key])} and to {brief(value)}.")
            settings[key] = value
        elif key := running:
            settings[key] += f", {line.strip()}"
        else:
            loose.append(line)
        running = key if key in LISTS and line.rstrip().endswith((",", "[")) else ""
    return Parts(settings, loose, "\n".join(line * (index in drawn) for index, line in enumerate(lines)))


def stray_setting(lines: list[str]) -> str | None:
    """A line such as `speed: 2`, which has the look of a setting, though it names no parameter."""
    pattern = r"[^\W\d][^\d:=]{0,60}[:=]\s*\d+"
    return next((line.strip() for line in lines if re.fullmatch(pattern, line.strip(_EDGES))), None)


def refuse_settings(parts: Parts) -> None:
    """One parameter cannot hold the value of another."""
    for key, value in parts.settings.items():
        if key not in (*LISTS, *REMARKS):
            raise ValueError(
                f"this text also has the setting {brief(f'{key}: {value}')}, which would be lost here. "
                f"Open a whole level with InkBombs.from_level_text(text). {AS_TITLE}"
            )
