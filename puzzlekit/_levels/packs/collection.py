"""Collections as they are published or typed: pictures, with titles, notes and solutions around them.

The pictures are found first. The text between two of them is then shared out between the two.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from puzzlekit._core.errors import brief
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._levels.grids.legend import SOKOBAN, Legend
from puzzlekit._levels.grids.lines import (
    LevelError,
    Line,
    could_be_row,
    is_all_marks,
    is_doubtful_note,
    is_row,
    is_ruler,
    is_title,
    numbered,
)
from puzzlekit._levels.settings import REQUIREMENTS, key_of, keyed, unpunctuated

from . import sokoban
from .level import Contents, Level, Problem, check_count
from .own_format import KEYS

_BLOCK_START = re.compile(r"\s*comments?\s*:\s*", re.IGNORECASE)
_BLOCK_END = re.compile(r"\s*comments?[-_ ]?end\s*:?\s*", re.IGNORECASE)
_NUMBERING = re.compile(
    r"(?:(?:level|maze|puzzle|room|no\.?)\s*[:#]?\s*|#\s*)?\d+(?![\d/.-]*\d)(?:\W.*)?", re.I
)
_MOVES = re.compile(r"(?=.*[lurd])[lurd\d()\[\]* ]+", re.IGNORECASE)
_SOLUTION = re.compile(r"(best_|optimal_)?solutions?")
_UNFINISHED = re.compile(r"reverse|snapshot|saved? ?game", re.IGNORECASE)
_TITLE_KEYS = ("title", "name")
_PROPERTIES = ("author", "collection", "set", "date", "solution", "comment", "note", *_TITLE_KEYS)


class _Text(NamedTuple):
    """A line that is no row. `words` lack the `;` of a comment. A line in a comment block is only a note."""

    number: int
    words: str
    key: str = ""
    value: str = ""
    is_comment: bool = False
    in_block: bool = False


def read(typed: str, legend: Legend | None, names: tuple[str, ...], check: Callable[..., None]) -> Contents:
    """`names` are the game's parameters.

    `check` raises a LevelError for a level that the game cannot take.
    """
    lines = [line for line in numbered(typed) if not line.text.lstrip().startswith("::")]
    quoted = _in_blocks(lines)
    outside = [line._replace(text="") if line.number in quoted else line for line in lines]
    walled = _sokoban_rows(outside, legend)
    boards, gaps = _split(lines, quoted, walled or _rows(outside, legend))
    above, below = _share_out(gaps, names, bool(walled))
    if other := _other_game(below[0]):
        raise ValueError(f"This collection cannot be read: {other.reason}")
    levels, problems = [], []
    for number, (board, heading, rest) in enumerate(zip(boards, above, below[1:], strict=True), 1):
        try:
            if other := _other_game([*heading, *rest]):
                raise other
            if walled:
                picture, rows = sokoban.picture(board, legend)
            else:
                picture, rows = _as_typed(board), [line.number for line in board]
            level = _described(picture, heading, rest, names, bool(walled))
            if doubtful := _row_or_note(level, board, [*heading[1:], *rest], legend, bool(walled)):
                doubt = (
                    f'{brief(doubtful.text.strip())} could be a row or a note. Write "note:" before a note.'
                )
                raise LevelError(doubt, doubtful.number)
            check(level, rows, {line.key: line.number for line in (*heading, *rest)})
            levels.append(level)
        except LevelError as fault:
            kept = [*(n.words for n in heading), *(n.text for n in board), *(n.words for n in rest)]
            problems.append(Problem(number, fault.line, fault.reason, "\n".join(kept).strip("\n")))
    title = next((n for key in ("collection", "set", *_TITLE_KEYS) for n in below[0] if n.key == key), None)
    author = next((n for n in below[0] if n.key == "author"), None)
    notes = "\n".join(n.words for n in below[0] if n is not title and n is not author).strip("\n")
    return Contents(levels, title.value if title else "", author.value if author else "", notes, problems)


def _row_or_note(
    level: Level, board: list[Line], texts: list[_Text], legend: Legend | None, walled: bool
) -> Line | None:
    """A line at the edge of a picture that may have been put on the wrong side of it."""
    if legend and level.title and len(board) > 1 and is_title(board[0], board[-1].text, legend):
        return board[0]
    touching = board[0].number - 1, board[-1].number + 1
    notes = (line for line in texts if line.words and not (line.key or line.is_comment or line.in_block))
    for line in () if walled else notes:
        if line.number in touching and is_doubtful_note(line.words, board[-1].text, legend):
            return Line(line.number, line.words)
    return None


def _as_typed(board: list[Line]) -> str:
    rows = "\n".join(line.text.rstrip(" ") for line in board)
    # A tab at the start of a spreadsheet's row is an empty cell.
    return rows if any("\t" in line.text.strip() for line in board) or "\t\n" in rows + "\n" else dedent(rows)


def _in_blocks(lines: list[Line]) -> set[int]:
    """The lines from each `Comment:` to its `Comment-End:`. A picture in there is no level."""
    quoted: set[int] = set()
    start = 0
    for number, line in lines:
        if _BLOCK_START.match(line):
            start = number
        elif start and _BLOCK_END.fullmatch(line):
            quoted.update(range(start, number + 1))
            start = 0
    return quoted


def _other_game(texts: list[_Text]) -> LevelError | None:
    """Sokoban's cousins share its format, and would be read as levels on squares."""
    for line in texts:
        if line.key == "game" and re.search(r"hexoban|trioban|multiban|octoban", line.value, re.IGNORECASE):
            return LevelError(
                f"it is for the game {line.value}, which is not played as Sokoban is.", line.number
            )
    return None


def _sokoban_rows(lines: list[Line], legend: Legend | None) -> list[bool] | None:
    """Which lines are rows, if the pictures are walled in and have spaces for floor, as Sokoban's are."""
    if legend and any(legend.cell(mark) != SOKOBAN.marks[mark] for mark in " #"):
        return None
    rows = [sokoban.is_row(line.text) for line in lines]
    if not legend:
        drawn = [
            line for (_, line), row in zip(lines[:5000], rows, strict=False) if row or is_row(line, None)
        ]
        walled = [line for line in drawn if sokoban.is_row(line) and sokoban.is_enclosed(line)]
        has_boxes = any("$" in line or "*" in line or "b" in line.lower() for line in walled)
        if len(walled) <= (0.3 if has_boxes else 0.9) * len(drawn):
            return None
    elif legend.marks.keys() - SOKOBAN.marks.keys():
        own = _rows(lines, legend)
        rows = [row or (own[at] and not is_ruler(lines[at].text)) for at, row in enumerate(rows)]
    _spread(rows, lambda at, _: sokoban.is_like_row(lines[at].text))
    return _joined(rows, lines, legend) if any(rows) else None


def _rows(lines: list[Line], legend: Legend | None) -> list[bool]:
    """Which lines are rows, in any other game."""
    rows = [is_row(line.text, legend) for line in lines]
    _spread(rows, lambda at, beside: could_be_row(lines[at].text, lines[beside].text, legend))
    for at in range(len(lines) - 1):
        opens_paragraph = at == 0 or not lines[at - 1].text.strip()
        if legend and opens_paragraph and rows[at] and rows[at + 1] and lines[at].text.strip():
            # One that could be either stays in the picture, and is refused with that level alone.
            with suppress(LevelError):
                rows[at] = not is_title(lines[at], lines[at + 1].text, legend)
    return _joined(rows, lines, legend)


def _spread(rows: list[bool], is_like_row: Callable[[int, int], bool]) -> None:
    """Let each picture take in the lines above and below it that are like its rows."""
    for order, step in ((range(1, len(rows)), -1), (range(len(rows) - 2, -1, -1), 1)):
        for at in order:
            rows[at] = rows[at] or (rows[at + step] and is_like_row(at, at + step))


def _joined(rows: list[bool], lines: list[Line], legend: Legend | None) -> list[bool]:
    """What lies right between two rows is a row, unless it heads the second picture."""
    for at in range(1, len(lines) - 1):
        words = lines[at].text.strip()
        if not rows[at] and rows[at - 1] and rows[at + 1] and words:
            rows[at] = bool(legend and is_all_marks(words, legend)) or not re.search(
                r"[^\W_]{2}|^[;\d]", words
            )
    return rows


def _split(
    lines: list[Line], quoted: set[int], rows: list[bool]
) -> tuple[list[list[Line]], list[list[_Text]]]:
    """The pictures, and the text before, between and after them."""
    boards: list[list[Line]] = []
    gaps: list[list[_Text]] = [[]]
    widths = {line.number: len(line.text.strip()) for line, drawn in zip(lines, rows, strict=True) if drawn}

    def is_ornament(run: list[Line]) -> bool:
        """A line or two of nothing but hashes, unless one blank line parts it from a row that is as wide."""
        nearby = widths.get(run[0].number - 2), widths.get(run[-1].number + 2)
        only_hashes = len(run) <= 2 and not any(line.text.strip("#*-=_ \t") for line in run)
        return only_hashes and widths[run[0].number] not in nearby

    for drawn, pairs in groupby(zip(rows, lines, strict=True), key=lambda pair: pair[0]):
        run = [line for _, line in pairs]
        if drawn and not is_ornament(run):
            one_a_line = all(sokoban.is_row(n.text) and sokoban.is_whole_level(n.text) for n in run)
            for board in [[line] for line in run] if one_a_line else [run]:
                boards.append(board)
                gaps.append([])
            check_count(len(boards))
        else:
            gaps[-1] += filter(None, (_text(line, line.number in quoted) for line in run))
    return boards, gaps


def _text(line: Line, in_block: bool) -> _Text | None:
    bare = line.text.strip()
    if in_block:
        if _BLOCK_START.fullmatch(bare) or _BLOCK_END.fullmatch(bare):
            return None
        return _Text(line.number, _BLOCK_START.sub("", line.text.rstrip(), 1), in_block=True)
    words = "" if is_ruler(bare) else bare.lstrip("; \t")
    key, value = keyed(words) or ("", "")
    return _Text(line.number, words, key_of(key), value.strip(), bare.startswith(";"))


def _share_out(
    gaps: list[list[_Text]], names: tuple[str, ...], walled: bool
) -> tuple[list[list[_Text]], list[list[_Text]]]:
    """What heads each picture, and what is left: the file's notes, then what follows each picture."""
    after = gaps[1:]
    titles = [[line for line in gap if line.key in _TITLE_KEYS] for gap in gaps]
    opens_with_title = bool(titles[0]) and titles[0][-1] is gaps[0][-1]
    attached = all(
        _is_attached(gap, line) for gap, lines in zip(after, titles[1:], strict=True) for line in lines
    )
    keys_below = bool(titles[-1]) or (attached and not opens_with_title and len(after) > 1)
    if after and all(gap and gap[0].is_comment and gap[0].words for gap in after):
        last = next((n for n in reversed(gaps[0]) if n.words), None)
        if not (last and _NUMBERING.fullmatch(last.words)):
            return [gap[:1] for gap in after], [gaps[0], *(gap[1:] for gap in after)]
    above: list[list[_Text]] = []
    below: list[list[_Text]] = []
    for index, gap in enumerate(gaps[:-1]):
        titled = keys_below and bool(titles[index + 1])
        expected = bool(above and above[0])
        cut = _heading_start(gap, index == 0, keys_below, titled, expected, names, walled)
        above.append(gap[cut:])
        below.append(gap[:cut])
    return above, [*below, gaps[-1]]


def _is_attached(gap: list[_Text], line: _Text) -> bool:
    """Whether no blank line parts it from the picture before."""
    return all(each.words or each.in_block for each in gap[: gap.index(line)])


def _heading_start(
    gap: list[_Text],
    is_first: bool,
    keys_below: bool,
    titled: bool,
    expected: bool,
    names: tuple[str, ...],
    walled: bool,
) -> int:
    """Where the next picture's heading begins. One is `expected` if the first picture has one."""
    end = max((at for at, line in enumerate(gap, 1) if line.words), default=0)
    start = max((at for at, line in enumerate(gap[:end], 1) if not line.words or line.in_block), default=0)
    if start == end:
        return len(gap)
    paragraph, touches = gap[start:end], end == len(gap)
    own_paragraph = start > 0 or is_first or touches
    for at, line in enumerate(paragraph, start):
        is_numbering = (
            _NUMBERING.fullmatch(line.words) and not _MOVES.fullmatch(line.words) and len(line.words) < 80
        )
        heads = line.key == "level" or (line.key in _TITLE_KEYS and not keys_below)
        if own_paragraph and (heads or (is_numbering and (at == start or at == end - 1))):
            return at
    last = paragraph[-1]
    after_solution = len(paragraph) > 1 and paragraph[-2].key == "solution" and paragraph[-2].value
    if touches and after_solution and not (last.key or _MOVES.fullmatch(last.words)):
        return end - 1
    sets = [n.key in (*names, *REQUIREMENTS) or bool(unpunctuated(n.words, names)) for n in paragraph]
    # Sokoban's files have titles of one line. Elsewhere a whole paragraph goes with the picture it touches.
    is_whole = not (walled or titled or paragraph[0].is_comment or (is_first and paragraph[0].key))
    if touches and (start > 0 or is_first) and (is_whole or (any(sets) and all(sets[1:]))):
        return start
    if len(paragraph) > 1 or any(sets) or (titled and not touches):
        return len(gap)
    could_head = is_first or last.is_comment or last.words.istitle() or (expected and start > 0)
    if _MOVES.fullmatch(last.words) and not could_head:
        return len(gap)
    return len(gap) if last.key in _PROPERTIES or (last.key and not own_paragraph) else start


def _described(
    picture: str, heading: list[_Text], rest: list[_Text], names: tuple[str, ...], walled: bool
) -> Level:
    found = {"title": "", "author": ""}
    settings: dict[str, str] = {}
    notes: list[str] = []
    solutions, rest = _lists_of_steps(rest) if walled else ([], rest)
    title_line = ""
    titling = next((line for line in heading if line.key not in (*names, *REQUIREMENTS)), None)
    for line in (*heading, *rest):
        key, value = line.key, line.value
        if not key and not line.in_block and line.words:
            key, value = unpunctuated(line.words, names) or ("", "")
        if key == "solution":
            solutions += [value] if value else []
        elif (name := "title" if key in _TITLE_KEYS else key) in found and not found[name]:
            found[name] = value
        elif key in (*names, *REQUIREMENTS) or (key and not line.key):
            _set(settings, key, value, line)
        elif line is titling:
            title_line = value if key == "level" and not value.isdigit() else line.words
        elif key in ("note", "comment"):
            notes.append(value)
        elif key and not walled and not line.is_comment and key not in (*KEYS, "level_format"):
            _set(settings, key, value, line)
        else:
            notes.append(line.words)
    if found["title"] and title_line not in ("", found["title"]):
        notes.insert(0, title_line)
    title = found["title"] or re.sub(r"^'(.+)'$|^#+ +(.+)$", r"\1\2", title_line)
    told = "\n".join(notes).strip("\n")
    return Level(title, picture, found["author"], told, FrozenDict(settings), tuple(solutions))


def _set(settings: dict[str, str], key: str, value: str, line: _Text) -> None:
    if settings.setdefault(key, value) != value:
        raise LevelError(f"{key} was already set, to {brief(settings[key])}.", line.number)


def _lists_of_steps(texts: list[_Text]) -> tuple[list[str], list[_Text]]:
    """Sokoban's solutions, and the other lines. A saved game, or a solution in reverse, stays as a note."""
    lists: list[Line] = []
    others: list[_Text] = []
    label, runs_on = "", False
    for line in texts:
        moves = line.value if _SOLUTION.fullmatch(line.key) else line.words
        label = line.words if moves != line.words else label
        is_steps = not line.in_block and bool(_MOVES.fullmatch(moves))
        if is_steps and not _UNFINISHED.search(label) and "[" not in moves:
            begun = lists.pop().text if runs_on and moves == line.words else ""
            lists.append(Line(line.number, begun + moves))
            runs_on = True
            continue
        if line.words and not is_steps:
            label = line.words
        if line.in_block or not _SOLUTION.fullmatch(key_of(line.words.rstrip(":"))):
            others.append(line)
        runs_on = False
    return [sokoban.steps(moves, number) for number, moves in lists], others
