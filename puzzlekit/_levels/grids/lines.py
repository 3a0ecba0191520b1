"""The lines of level text as people type it: which are rows of a picture, and which tell about it.

One level and a whole collection are both read by these. A line that could be a row is taken for one, so that
a slip in it is refused by its number rather than passed over.
"""

import re
from collections.abc import Callable, Collection
from itertools import takewhile
from string import ascii_lowercase
from typing import NamedTuple

from puzzlekit._core import text
from puzzlekit._core.errors import brief
from puzzlekit._core.level_text import unstamped
from puzzlekit._levels.settings import Setting, key_of, keyed, unpunctuated, unquoted

from .legend import MAX_SIDE, SEPARATORS, Legend

AS_TITLE = 'If it is the title, write "name:" before it.'

_RULER = re.compile(r"```\w*|[-=_~\s|:+]*[-=_~]{3}[-=_~\s|:+]*")
_TITLE_KEY = re.compile(r"name|title|(level|room)_\d+")
_WORDS = re.compile(r"(?=.*[aeiouy])(?=.*[^\W\d_aeiou])(?=.*[^\W\d_]{2})[\w '!?-]+", re.IGNORECASE)
_TWO_LETTERS = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")
_OPENS_WITH_WORD = re.compile(r"""([#*=/-]+ +)?["'(]?\w""")
ROW_NUMBER = re.compile(r"^[\s|]*\d{1,2}(?!\d)|(?<!\d)\d{1,2}[\s|]*$")


class Line(NamedTuple):
    number: int
    text: str


class LevelError(ValueError):
    """A fault in a level's text, with its place."""

    def __init__(self, reason: str, line: int = 0, column: int = 0) -> None:
        place = (f", line {line}" if line else "") + (f", column {column}" if column else "")
        super().__init__(f"The room{place}: {reason}")
        self.reason, self.line = reason, line


def numbered(typed: str) -> list[Line]:
    """A longer run of blank lines than a picture has rows can mean nothing more, so it is cut short."""
    lines, blanks = [], 0
    for number, line in enumerate(typed.split("\n"), 1):
        blanks = 0 if line and not line.isspace() else blanks + 1
        if blanks <= MAX_SIDE:
            lines.append(Line(number, line))
    return lines


# What tells about a level


class LevelText(NamedTuple):
    title: str
    settings: list[Setting]
    #: All the other lines, the blank ones too.
    rest: list[Line]


def split_level(typed: str, names: Collection[str], is_picture: Callable[[str], bool]) -> LevelText:
    """Take the title and the settings out of one level's text.

    `names` are the parameters that it may set. A line that `is_picture` is always left in the rest.
    """
    title, settings, rest, begun = "", [], [], False
    lines = numbered(unstamped(text.plain_lines(typed)))
    for at, line in enumerate(lines):
        if is_picture(line.text):
            begun = True
            rest.append(line)
        elif is_ruler(line.text):
            # One that is drawn like the rows on both sides of it is a row, with a slip in it.
            around = [each.text for each in lines[max(at - 1, 0) : at + 2] if each is not line]
            if sum(is_picture(row) and fits(line.text, row, None) for row in around) == 2:
                rest.append(line)
        elif not (pair := caption(line.text, names)):
            rest.append(line)
        elif not pair[1] and not keyed(bare(line.text)):
            words = brief(bare(line.text))
            raise LevelError(f'{words} needs a value, as in "{pair[0]}: ...". {AS_TITLE}', line.number)
        elif _TITLE_KEY.fullmatch(key := key_of(pair[0])) and key not in names:
            if title and title != unquoted(pair[1]):
                settings.append(Setting(line.number, "note", title))
            title = unquoted(pair[1])
        elif pair[1] or begun or key in names:
            settings.append(Setting(line.number, key, pair[1]))
        else:
            title = pair[0]
    return LevelText(title, settings, rest)


def bare(line: str) -> str:
    """Without the empty cells and the pair of quotes that a spreadsheet puts round words."""
    words = line.strip(" \t,;|")
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', words)
    return quoted[1].replace('""', '"').strip() if quoted else words


def caption(line: str, names: Collection[str]) -> tuple[str, str] | None:
    """The key and the value of a line such as `reach: 3`, `reach 3` or `name = Porch`."""
    words = bare(line)
    pair = words and (keyed(words) or unpunctuated(words, names))
    return (pair[0], bare(pair[1])) if pair else None


def title_in(line: str) -> str:
    """The words of a heading, without a comment's or Markdown's mark."""
    return bare(line).lstrip("#/; ").strip()


def is_ruler(line: str) -> bool:
    return bool(_RULER.fullmatch(line.strip()))


# What is a row


class _Tally(NamedTuple):
    """What a line is made of. With no legend, every sign counts as a mark, and no letter or digit does."""

    size: int
    #: Those that are no marks.
    strange: list[str]
    #: How many are marks that no word would hold.
    signs: int


def _tally(line: str, legend: Legend | None) -> _Tally:
    marks = [m for _, m in legend.split(line)] if legend else [c for c in line if c not in SEPARATORS]
    strange = [m for m in marks if (legend.cell(m) is None if legend else m.isalnum())]
    signs = sum(not mark.isalnum() and mark not in " -_" for mark in marks if mark not in strange)
    return _Tally(len(marks), strange, signs)


def is_all_marks(line: str, legend: Legend) -> bool:
    size, strange, _ = _tally(line.strip(), legend)
    return not strange and (size > 0 or (legend.edges and line.strip().startswith(("+", "|"))))


def is_row(line: str, legend: Legend | None) -> bool:
    """Whether a line is a row wherever it stands."""
    words = line.strip()
    if not words:
        return "\t" in line and legend is not None
    if ":" in words or re.match(r";\s*\w", words) or _is_name(words):
        return False
    size, strange, signs = _tally(words, legend)
    if legend and not strange:
        return True
    if is_ruler(words):
        return False
    if legend:
        return (
            2 * len(strange) <= size and not _WORDS.fullmatch(words) and not re.search(r"[^\W\d_]{3}", words)
        )
    is_prose = _OPENS_WITH_WORD.match(words) and _TWO_LETTERS.search(words) and len(strange) >= signs
    return signs > 0 and not is_prose


def _is_name(words: str) -> bool:
    return bool(_WORDS.fullmatch(words)) and words[0].isupper() and words[1:2].islower()


def fits(line: str, row: str, legend: Legend | None) -> bool:
    """Whether a line has as many marks as a row, spaced alike."""
    line, row = line.strip(), row.strip()
    return len(line) == len(row) and _tally(line, legend).size == _tally(row, legend).size


def could_be_row(line: str, row: str, legend: Legend | None) -> bool:
    """Whether a line that touches a row may be one too, though it is not sure to be."""
    words = line.strip()
    if not words or ":" in words or words.startswith(";") or _is_name(words) or words.isdigit():
        return False
    size, strange, _ = _tally(words, legend)
    few_slips = 2 * len(strange) <= size or len(set(strange)) <= (1 if legend else 2)
    return fits(words, row, legend) or (few_slips and size > 2 and " " not in words and not is_ruler(words))


def is_doubtful_note(line: str, row: str, legend: Legend | None) -> bool:
    """Whether a note that touches a row is about as wide, and has too few other letters to pass for words."""
    size, strange, _ = _tally(line.strip(), legend)
    is_wordless = len({*map(str.lower, strange)}) <= (1 if legend else 2)
    as_wide = abs(size - _tally(row.strip(), legend).size) <= 1
    return is_wordless and as_wide and not is_column_letters(line)


def is_column_letters(line: str) -> bool:
    letters = "".join(char for char in line if char not in SEPARATORS).lower()
    return len(letters) > 1 and ascii_lowercase.startswith(letters)


def is_title(line: Line, row: str, legend: Legend) -> bool:
    """Whether the line above a picture is prose. A row with a slip in it is not, and must be refused."""
    words = line.text.strip(legend.separators + " ")
    if _opens_as_row(line.text, row, legend):
        return False
    size, strange, signs = _tally(words.lstrip("#"), legend)
    letters = {mark.lower() for mark in strange if mark.isalnum()}
    if len(letters) == 2 and signs and fits(words, row, legend):
        return False
    if len(letters) > max(1, signs) and re.search(r"[^\W\d_]{2}", words):
        return True
    as_wide = size == _tally(row, legend).size and not legend.counts_spaces
    if letters and words.isdigit():
        return not as_wide and not re.search(r"\d", row)
    if not _WORDS.fullmatch(words):
        return False
    row_is_spaced = not legend.counts_spaces and len(row.strip()) >= 2 * _tally(row, legend).size - 1 > 1
    like_a_name = words.istitle() and (bool(letters) or words[0] not in legend.marks)
    if letters:
        return like_a_name or row_is_spaced or not as_wide
    if not as_wide and not legend.counts_spaces and (like_a_name or row_is_spaced):
        return True
    if like_a_name:
        doubt = f"{brief(words)} could be the title or a row. {AS_TITLE} Write a row in lower case."
        raise LevelError(doubt, line.number)
    return False


def _opens_as_row(line: str, row: str, legend: Legend) -> bool:
    """Whether a line is a row like another, with only a number before it or a remark after it."""
    if ROW_NUMBER.match(row) and (number := ROW_NUMBER.match(line)):
        return is_all_marks(line[number.end() :], legend)
    for between in "\t,;":
        if line.count(between) >= row.count(between) > 1:
            return any(cell and legend.cell(cell) is not None for cell in line.split(between))
    marks = [mark for _, mark in legend.split(line.strip())]
    opening = "".join(takewhile(lambda mark: legend.cell(mark) is not None, marks))
    drawn = opening.strip("# ") and not opening.strip("# ").isalpha()
    return bool(drawn) and len(opening) >= len(legend.split(row.strip()))
