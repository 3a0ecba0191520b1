"""The files that a pack comes from: our own format, collections in text, and Sokoban's XML."""

import os
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

from puzzlekit._core import text
from puzzlekit._core.errors import brief
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._levels.grids.legend import Legend
from puzzlekit._levels.grids.lines import LevelError
from puzzlekit._levels.grids.reading import read_grid
from puzzlekit._levels.settings import Setting, read_settings, settable

from . import collection, own_format, sokoban
from .level import MAX_PACK_TEXT, Contents, Level

_TOO_LARGE = f"This is too large: the limit for a pack is {MAX_PACK_TEXT:,} characters."
_XML = re.compile(r"\s*(<\?xml|<SokobanLevels)")


def opened(source: str | bytes | os.PathLike[str]) -> str | bytes:
    """The bytes of the file that `source` names, or else `source` itself."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        with Path(source).expanduser().open("rb") as file:
            return file.read(MAX_PACK_TEXT + 1)
    return source


def _is_path(source: str) -> bool:
    """One line is a file's name, unless it is a picture: a row or two in run-length text, say."""
    if "\n" in source or "\r" in source or not source.strip() or _XML.match(source):
        return False
    return os.path.exists(source) or bool(
        re.search(r"[^\W\d_]{2}", source) and not re.search(r"#.*[|#]", source)
    )


def read(
    source: str | bytes, legend: Legend | None, rules: type | None, encoding: str | None = None
) -> Contents:
    """`rules` is a game's class, against which each level is checked."""
    if not isinstance(source, str | bytes):
        raise TypeError(f"A pack is read from a file's name or from text, not from {brief(source)}.")
    if len(source) > MAX_PACK_TEXT:
        raise ValueError(_TOO_LARGE)
    typed = text.plain_lines(source if isinstance(source, str) else decoded(source, encoding)).rstrip("\0")
    if "\0" in typed:
        raise ValueError("This is not a text file. If it is an archive, unpack it first.")
    names = tuple(settable(rules)) if rules else ()
    check = partial(_check, legend, rules, names)
    if own_format.is_own(typed):
        return own_format.read(typed, check)
    if _XML.match(typed):
        contents = sokoban.read_xml(_parsed(typed), legend, check)
    else:
        contents = collection.read(typed, legend, names, check)
    if not contents.levels and not contents.problems:
        raise ValueError(f"There is no level's picture in {brief(typed.strip(), 40)}.")
    return contents


def decoded(content: bytes, encoding: str | None = None) -> str:
    """An `encoding` that is given, or that XML declares, is taken at its word."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    if encoding := encoding or EncodingDetector.find_declared_encoding(content):
        return content.decode(encoding)
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _parsed(typed: str) -> ElementTree.Element:
    if "<!ENTITY" in typed:
        raise ValueError("This XML defines entities, which no collection of levels needs.")
    try:
        return ElementTree.fromstring(typed.strip())
    except ElementTree.ParseError as error:
        raise ValueError(f"This XML cannot be read: {error}.") from None


def _check(
    legend: Legend | None,
    rules: type | None,
    names: tuple[str, ...],
    level: Level,
    rows: list[int],
    set_at: Mapping[str, int] = FrozenDict(),
) -> None:
    """`rows` are the lines of the picture in its file, and `set_at` those of the settings, where known."""
    line = rows[0]
    try:
        settings = [*read_grid(level.text, legend, names).settings] if legend else []
        if rules:
            read_settings(rules, settings, "a setting")
            for key, value in level.settings.items():
                line = set_at.get(key, rows[0])
                read_settings(rules, [*settings, Setting(0, key, value)], "a setting")
    except LevelError as fault:
        raise LevelError(fault.reason, rows[min(max(fault.line, 1), len(rows)) - 1]) from None
    except ValueError as fault:
        raise LevelError(str(fault), line) from None


def written(contents: Contents, path: str | os.PathLike[str]) -> bytes:
    """A pack in the format that a file's name asks for."""
    suffix = Path(path).suffix.lower()
    if suffix == ".slc":
        raise ValueError("A pack cannot be written as .slc. Use .sok for Sokoban's programs, or else .txt.")
    content = (sokoban.write if suffix in (".sok", ".xsb") else own_format.write)(contents).encode()
    if len(content) > MAX_PACK_TEXT:
        raise ValueError(_TOO_LARGE)
    return content
