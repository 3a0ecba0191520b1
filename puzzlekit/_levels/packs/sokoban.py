"""Sokoban's formats: rows and moves in their several spellings, its XML, and the text that we write."""

import re
from collections.abc import Callable, Iterator
from textwrap import dedent
from xml.etree.ElementTree import Element

from puzzlekit._core import text
from puzzlekit._core.errors import brief
from puzzlekit._levels.grids.legend import MAX_SIDE, Legend
from puzzlekit._levels.grids.lines import LevelError, Line

from .level import Contents, Level, Problem, check_count

MAX_RUN_TEXT = 200_000

_ROW = re.compile(r"[-_ \t#W@+$*.pPbB\d|()]+")
_WALLED = re.compile(r"[-_\s\d(]*[#W*B].*[#W*B][-_\s\d|)]*|[-_\s]*\d*#[-_\s]*")
_PLAIN = str.maketrans("-_pPbBW", "  @+$*#")
_STRANGE = re.compile(r"[^ #@+$*.]")
_RUN = re.compile(r"(\d*)(\D)|\d+")


def is_row(line: str) -> bool:
    has_wall = "#" in line or bool(re.fullmatch(r"[-_\s]*W.+W[-_\s]*", line))
    return has_wall and bool(_ROW.fullmatch(line)) and not re.fullmatch(r"\s*# ?\d+\s*", line)


def is_like_row(line: str) -> bool:
    """Next to a row, these are rows too: one without a wall, and one with a slip in it."""
    bare = line.strip()
    if _ROW.fullmatch(line):
        return "*" in bare or "$" in bare or "@" in bare
    if bare.startswith("#") and re.search(r"[^\W\d_]{3}", bare):
        return bool(re.match(r"#[-_ #@+$*.]*#[-_ #@+$*.]*#", bare)) and not re.fullmatch(
            r"(#+) [^#]+ \1", bare
        )
    return bare.startswith("#") or (bare.endswith("#") and bool(_WALLED.fullmatch(bare[1:])))


def is_enclosed(line: str) -> bool:
    return bool(_WALLED.fullmatch(line))


def is_whole_level(line: str) -> bool:
    """Whether run-length text holds rows and a player on this one line."""
    return "|" in line.rstrip("| ") and any(mark in line for mark in "@+pP")


def steps(packed: str, line: int) -> str:
    """A solution written out. A damaged one is kept as it came, since it is no fault of the level's."""
    moves = re.sub(r"[\s*]", "", packed)
    if moves[-1:].isdigit() and moves[0].isalpha():
        moves = re.sub(r"([a-zA-Z])(\d+)", r"\2\1", moves)
    try:
        return _expanded(moves, line)
    except LevelError:
        return packed


def _expanded(packed: str, line: int) -> str:
    """Run-length text written out: `3#` is `###`, and `2(ab)` is `abab`."""
    groups: list[tuple[int, list[str]]] = [(1, [])]
    size = 0
    for run in _RUN.finditer(packed):
        if not run[2] or len(run[1]) > 6 or (run[2] == ")" and (run[1] or len(groups) == 1)):
            raise LevelError(f"{brief(run[0])} does not make sense as a run length.", line)
        times, piece = int(run[1] or 1), run[2]
        if piece == "(":
            groups.append((times, []))
            continue
        if piece == ")":
            times, pieces = groups.pop()
            piece = "".join(pieces)
        if (size := size + times * len(piece)) > MAX_RUN_TEXT:
            raise LevelError(f"its run lengths come to more than {MAX_RUN_TEXT:,} marks.", line)
        groups[-1][1].append(piece * times)
    if len(groups) > 1:
        raise LevelError("a bracket is not closed.", line)
    return "".join(groups[0][1])


def picture(lines: list[Line], legend: Legend | None) -> tuple[str, list[int]]:
    """The rows with a space for floor, and the line of each. A legend's own marks are left as they are."""
    own_marks, tidy = ("".join(legend.marks), legend.tidy) if legend else ("", text.clean)
    spelling = {char: to for char, to in _PLAIN.items() if chr(char) not in own_marks}
    rows: list[Line] = []
    for number, typed in lines:
        row = typed.rstrip().expandtabs() if typed.isascii() else tidy(typed).rstrip()
        if re.search(r"[\d|(]", row) and _ROW.fullmatch(row) and not any(map(str.isdigit, own_marks)):
            rows += (
                Line(number, each) for each in _expanded(row.strip(), number).removesuffix("|").split("|")
            )
        else:
            rows.append(Line(number, row))
        if len(rows) > MAX_SIDE:
            raise LevelError(f"a level has at most {MAX_SIDE} rows.", number)
    drawn = dedent("\n".join(row.text for row in rows)).translate(spelling).split("\n")
    for row, line in zip(drawn, rows, strict=True):
        if len(row.rstrip()) > MAX_SIDE:
            raise LevelError(f"a level is at most {MAX_SIDE} columns wide.", line.number)
    # A row of nothing but floor keeps one hyphen, or it would read as a blank line.
    whole, numbers = "\n".join(row.rstrip() or "-" for row in drawn), [row.number for row in rows]
    if not legend:
        _check(whole, numbers)
    return whole, numbers


def _check(drawn: str, lines: list[int]) -> None:
    """Raise a LevelError unless the picture is a level of Sokoban."""
    for row, line in zip(drawn.split("\n"), lines, strict=True):
        if row != "-" and (strange := _STRANGE.search(row)):
            raise LevelError(f"{strange[0]!r} is not one of Sokoban's marks.", line)
    players, boxes, goals = (sum(map(drawn.count, marks)) for marks in ("@+", "$*", ".*+"))
    if players != 1:
        raise LevelError(f"it has {text.count(players, 'player') if players else 'no player'}.", lines[0])
    if boxes != goals or not boxes:
        has = f"{text.count(boxes, 'box', 'boxes')} and {text.count(goals, 'goal')}"
        raise LevelError(f"it has {has}.", lines[0])


def read_xml(root: Element, legend: Legend | None, check: Callable[[Level, list[int]], None]) -> Contents:
    """An `.slc` file. It has no lines to speak of, so a problem gives the number of the row."""
    levels, problems = [], []
    found = root.findall(".//{*}Level")
    check_count(len(found))
    for number, element in enumerate(found, 1):
        rows = [Line(n, row.text or "") for n, row in enumerate(element.findall("{*}L"), 1)] or [Line(1, "")]
        title, author = (" ".join(element.get(name, "").split()) for name in ("Id", "Copyright"))
        try:
            drawn, numbers = picture(rows, legend)
            check(level := Level(title, drawn, author), numbers)
            levels.append(level)
        except LevelError as fault:
            kept = "\n".join([title, *(row.text for row in rows)])
            problems.append(Problem(number, fault.line, fault.reason, kept))
    credit = next((each.get("Copyright", "") for each in root.iterfind("{*}LevelCollection")), "")
    about = (root.findtext(f"{{*}}{name}", "") for name in ("Description", "Email", "Url"))
    notes = "\n".join(line.strip() for part in about for line in part.strip().splitlines())
    return Contents(levels, root.findtext("{*}Title", "").strip(), credit, notes, problems)


def write(contents: Contents) -> str:
    """The text of an `.sok` or `.xsb` file. A level that could not be read is kept in a comment."""
    lines = [*_credits("Collection", contents.title, contents.author, contents.notes)]
    for number, level in enumerate(contents.levels, 1):
        try:
            drawn, _ = picture([Line(*row) for row in enumerate(level.text.split("\n"), 1)], None)
        except LevelError as fault:
            raise ValueError(
                f"Level {number} is not a level of Sokoban: {fault.reason} Write this pack as .txt."
            ) from None
        lines += ["", drawn, *_credits("Title", level.title, level.author, level.notes)]
        lines += (f"{key}: {value}" for key, value in level.settings.items())
        lines += (f"Solution: {moves}" for moves in level.solutions)
    lines += (f":: {line}" for each in contents.problems for line in (each.reason, *each.text.split("\n")))
    return "\n".join(lines).lstrip("\n") + "\n"


def _credits(heading: str, title: str, author: str, notes: str) -> Iterator[str]:
    yield from (f"{key}: {value}" for key, value in ((heading, title), ("Author", author)) if value)
    if notes:
        yield from ("Comment:", notes, "Comment-End:")
