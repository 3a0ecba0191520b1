"""The text that a pack is saved as. Levels are not numbered in it, so moving one changes no other line."""

import re
from collections.abc import Callable, Iterator
from textwrap import dedent

from puzzlekit._core.errors import brief
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._levels.grids.lines import LevelError, Line, numbered
from puzzlekit._levels.settings import key_of

from .level import Contents, Level, Problem, check_count

#: Version 1 is the same without ids.
VERSION = 2
#: A setting cannot have one of these names.
KEYS = (
    "level",
    "title",
    "author",
    "note",
    "solution",
    "row",
    "unread",
    "unread_level",
    "level_id",
    "pack_id",
)

_STAMP = re.compile(r"^[ \t]*pack[ _-]?format[ \t]*[:=][ \t]*(\d{1,9})[ \t]*$", re.IGNORECASE | re.MULTILINE)
_ABOUT = re.compile(r"\s*(;|(title|author|note|pack[ _-]id)\s*:)", re.IGNORECASE)
_KEYED = re.compile(r"\s*([^\W\d][\w \-]{0,60}?)\s*: ?(.*)")


def is_own(typed: str) -> bool:
    stamp = _STAMP.search(typed)
    if stamp and int(stamp[1]) > VERSION:
        raise ValueError(f"This pack is in format {stamp[1]}, from a newer puzzlekit. Upgrade to open it.")
    return bool(stamp)


def write(contents: Contents) -> str:
    levels, title, author, notes, problems, id = contents
    lines = [
        f"pack format: {VERSION}",
        *_keyed("title", title),
        *_keyed("author", author),
        *_keyed("note", notes),
        *_keyed("pack id", id),
    ]
    for level in levels:
        lines += ["", f"level: {level.title}".rstrip()]
        lines += (f"row: {row}" if _is_awkward(row) else row for row in level.text.split("\n") if level.text)
        lines += (f"{key}: {value}".rstrip() for key, value in level.settings.items())
        lines += [*_keyed("author", level.author), *_keyed("note", level.notes)]
        lines += (f"solution: {moves}" for moves in level.solutions)
        lines += _keyed("level id", level.id)
    for problem in problems:
        lines += ["", f"unread level: {problem.reason}", *_keyed("unread", problem.text)]
    return "\n".join(lines) + "\n"


def _keyed(key: str, value: str) -> Iterator[str]:
    return (f"{key}: {line}" if line else f"{key}:" for line in value.split("\n") if value)


def _is_awkward(row: str) -> bool:
    return not row.strip() or ":" in row or "=" in row or row.lstrip().startswith(";")


def read(typed: str, check: Callable[[Level, list[int]], None]) -> Contents:
    """`check` raises a LevelError for a bad level. It is given the line of each row."""
    blocks: list[list[Line]] = [[]]
    for line in numbered(dedent(_STAMP.sub("", typed))):
        if line.text.lstrip().lower().startswith(("level:", "level :", "unread level:")):
            blocks.append([])
            check_count(len(blocks) - 1)
        if line.text.strip():
            blocks[-1].append(line)
    levels, problems = [], []
    for number, block in enumerate(blocks[1:], 1):
        try:
            level, rows = _level(block, "level_id")
            check(level, rows or [block[0].number])
            levels.append(level)
        except LevelError as fault:
            kept = [
                re.sub(r"^unread: ?", "", n.text) for n in block if not n.text.startswith("unread level:")
            ]
            problems.append(Problem(number, fault.line, fault.reason, "\n".join(kept)))
    try:
        about, rows = _level(blocks[0], "pack_id")
    except LevelError as fault:
        raise ValueError(f"The pack, line {fault.line}: {fault.reason}") from None
    if rows or about.settings or about.solutions:
        stray = next(line for line in blocks[0] if not _ABOUT.match(line.text))
        raise ValueError(
            f'The pack, line {stray.number}: {brief(stray.text)} belongs to no level. Put "level:" above it.'
        )
    return Contents(levels, about.title, about.author, about.notes, problems, about.id)


def _level(block: list[Line], id_key: str) -> tuple[Level, list[int]]:
    rows: list[Line] = []
    several: dict[str, list[str]] = {"note": [], "solution": []}
    single: dict[str, str] = {}
    for line in block:
        found = _KEYED.fullmatch(line.text) if ":" in line.text else None
        key, value = (key_of(found[1]), found[2]) if found else ("row", line.text)
        if line.text.lstrip().startswith(";"):
            several["note"].append(line.text.lstrip("; \t"))
        elif key == "row":
            rows.append(Line(line.number, value))
        elif key in several:
            several[key].append(value)
        elif key == "unread_level":
            raise LevelError(value, line.number)
        elif value.strip() or key not in KEYS:
            key = "title" if key == "level" else key
            if single.setdefault(key, value.strip()) != value.strip():
                raise LevelError(f"{key} was already set, to {brief(single[key])}.", line.number)
    title, author, id = (single.pop(key, "") for key in ("title", "author", id_key))
    picture, notes = "\n".join(row.text for row in rows), "\n".join(several["note"])
    level = Level(title, picture, author, notes, FrozenDict(single), tuple(several["solution"]), id)
    return level, [row.number for row in rows]
