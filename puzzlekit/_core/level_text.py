"""The line that gives a level's text its version. Text without one is version 1."""

import re

from . import text

VERSION = 1

_STAMP = re.compile(r"""^[ \t"]*level[ _-]?format[ \t]*[:=][ \t]*(\d{1,9})[ \t",;]*$""", re.I | re.MULTILINE)


def stamped(level: str) -> str:
    return f"{level.rstrip()}\nlevel format: {VERSION}"


def unstamped(typed: str) -> str:
    """A level's text with its version checked. That line is left blank, so the others keep their numbers."""
    for version in map(int, _STAMP.findall(typed)):
        if version > VERSION:
            raise ValueError(
                f"This level is in format {version}, from a newer puzzlekit. Upgrade to open it."
            )
    return _STAMP.sub("", typed)


def clean_level(typed: str, limit: int) -> str:
    """A level's text, cleaned, with its version checked."""
    return unstamped(text.clean(typed, limit))
