"""The board's small pictures: clues, pencil notes, chances and frames."""

from functools import lru_cache

from puzzlekit.kit import Art, Colour, art
from puzzlekit.nibbler.grids.clues import FRUIT_ARGUMENTS, Clue
from puzzlekit.nibbler.grids.lines import EMPTY, FRUITS, GEM, HOLE, ROWS, SIZE, where
from puzzlekit.nibbler.themes.theme import Fruit

from .layout import CLUE_LENGTH, extent

THIRDS = (-0.3, 0, 0.3)
NARY = art.circle(0.4, stroke="red", width=0.11) + art.line(
    [(-0.28, 0.28), (0.28, -0.28)], stroke="red", width=0.11
)
LOCK = (
    art.path("M-.17-.04V-.17A.17 .17 0 0 1 .17-.17V-.04", stroke="muted", width=0.08)
    + art.rect(0.56, 0.42, 0, 0.15, 0.07, fill="#e9b92c", stroke="#8a6a0c", width=0.03)
    + art.path("M0 .09V.21", stroke="#5c4607", width=0.08)
)
FLAG = art.line([(-0.2, 0.36), (-0.2, -0.34)], width=0.06) + art.polygon(
    [(-0.2, -0.36), (0.34, -0.14), (-0.2, 0.08)], fill="purple"
)
#: Each sign of a clue's strip, drawn for a row, and how much of the strip it takes.
_SIGNS: dict[str, tuple[Art, float]] = {
    "a": (art.circle(0.33, fill="ink"), 0.72),
    "b": (art.polygon([(0, -0.36), (0.35, 0.32), (-0.35, 0.32)], fill="ink"), 0.72),
    "c": (art.rect(0.48, 0.48, stroke="ink", width=0.13), 0.72),
    ".": (art.rect(0.42, 0.42, corner=0.08, stroke="muted", width=0.08), 0.58),
    "x": (art.place(NARY, scale=0.75), 0.85),
    "|": (art.rect(0.2, 1.9, corner=0.1, fill=("#8fd0ee", "#4c9cc2"), stroke="blue", width=0.05), 0.36),
    ":": (
        art.line([(-0.14, -0.12), (0.14, -0.12)], width=0.09)
        + art.line([(-0.14, 0.12), (0.14, 0.12)], width=0.09),
        0.5,
    ),
    ">": (art.path("M-.28 0H.26M.04-.22L.28 0L.04 .22", stroke="ink", width=0.12), 0.7),
}
PICKED = art.rect(1.02, 1.02, corner=0.12, stroke="green", width=0.09)
_TURNING = "|:>"
_LARGEST_SIGN = 0.7


def clue_picture(clue: Clue, fruits: tuple[Fruit, ...], line: str) -> Art:
    """A clue, laid along its line."""
    picture, across = clue.kind.picture, line in ROWS
    values = {k: fruits[v - 1].picture if k in FRUIT_ARGUMENTS else v for k, v in clue.values.items()}
    if callable(picture):
        return art.place(picture(*values.values()), angle=0 if across else 90)
    signs: list[tuple[Art, float]] = []
    words = picture.split()
    for word, before in zip(words, ["", *words], strict=False):
        value = values.get(word)
        if isinstance(value, int):
            signs += [_SIGNS["."]] * value
        elif value is not None and word == before and len(words) > 3 and signs[-1][1] == 1:
            # Twins overlap in a long clue, so that every sign can be larger.
            twins = (art.place(value, *extent(line, 0.22 * way, 0.16 * way), 1.2) for way in (-1, 1))
            signs[-1] = (sum(twins, ()), 1.45)
        elif value is not None:
            signs.append((art.place(value, scale=1.2), 1))
        elif word in _SIGNS:
            sign, room = _SIGNS[word]
            signs.append((sign if across or word not in _TURNING else art.place(sign, angle=90), room))
        else:
            signs.append((art.text(word, 0.8, bold=True), max(0.8, 0.55 * len(word))))
    length = sum(room for _, room in signs)
    scale = min(_LARGEST_SIGN, (CLUE_LENGTH - 0.36) / (length or 1))
    drawn: Art = ()
    along = -0.12 - length * scale / 2
    for sign, room in signs:
        drawn += art.place(sign, *extent(line, along + room * scale / 2, 0), scale)
        along += room * scale
    return drawn


@lru_cache(maxsize=256)
def pencil(fruit: Fruit, is_there: bool, wrong: bool) -> Art:
    """One third of a cell's notes. A note that cannot be right is boxed and flagged."""
    drawn = art.text(fruit.initial, 0.34, bold=True)
    if not is_there:
        drawn = art.place(fruit.picture, scale=0.27, opacity=0.8) + art.place(NARY, scale=0.31)
    if wrong:
        box = art.rect(0.3, 0.62, 0, -0.12, 0.06, fill=("#ffe2a8", "#6b4a12"), stroke="orange", width=0.025)
        return box + art.text("!", 0.26, 0, -0.29, bold=True) + drawn
    return drawn


@lru_cache(maxsize=512)
def chances(shares: tuple[tuple[Fruit, int], ...]) -> Art:
    """Percentages, clear of the notes. One or two have a line each, and three stand side by side."""
    drawn: Art = ()
    for number, (fruit, percent) in enumerate(shares):
        if len(shares) < len(THIRDS):
            y = 0.32 * number - 0.14 * len(shares)
            drawn += art.place(fruit.picture, -0.3, y, 0.32) + art.text(
                percent, 0.33, 0.16, y, bold=percent == 100
            )
        else:
            x = THIRDS[number]
            drawn += art.place(fruit.picture, x, -0.24, 0.28) + art.text(percent, 0.23, x, 0.04)
    return drawn


@lru_cache(maxsize=1024)
def frame(line: str, colour: Colour, dash: float = 0, inset: float = 0) -> Art:
    """An outline around a whole line."""
    w, h = extent(line, SIZE - inset, 1 - inset)
    return art.rect(w, h, corner=0.12, fill=colour, opacity=0.12) + art.rect(
        w, h, corner=0.12, stroke=colour, width=0.06, dash=dash
    )


@lru_cache(maxsize=1024)
def badge(words: str, colour: Colour) -> Art:
    """A few characters on a coloured pill."""
    pill = art.rect(0.18 + 0.115 * len(words), 0.3, corner=0.15, fill=colour)
    return pill + art.text(words, 0.22, fill="paper", bold=True)


@lru_cache(maxsize=1024)
def thumbnail(shape: str) -> Art:
    """A teammate's board, one square wide: a dot for a fruit, a diamond for a gem, a cross for a hole."""

    def marks(held: str, outline: str) -> str:
        places = (divmod(cell, SIZE) for cell in where(shape, held))
        return "".join(f"M{(x - 2.5) * 0.16:.2f} {(y - 2.5) * 0.16:.2f}{outline}" for y, x in places)

    drawn = art.rect(1.08, 1.08, corner=0.08, fill="tile", stroke="line", width=0.02)
    drawn += art.path(marks(EMPTY, "h.001") or "M0 0", stroke="line", width=0.04)
    styles: list[tuple[str, str, Colour, float]] = [
        (FRUITS, "h.001", "blue", 0.13),
        (GEM, "m0-.06l.06 .06l-.06 .06l-.06-.06z", "green", 0.03),
        (HOLE, "m-.05-.05l.1 .1m0-.1l-.1 .1", "red", 0.035),
    ]
    for held, outline, colour, width in styles:
        if path := marks(held, outline):
            drawn += art.path(path, stroke=colour, width=width)
    return drawn


@lru_cache(maxsize=128)
def pips(left: int, total: int) -> Art:
    """The actions of a deal: a dot for each that is left, a ring for each that is spent."""
    columns = 5 if total <= 10 else 9
    step = 1.5 / columns
    drawn: Art = ()
    for i in range(total):
        x, y = (i % columns - (columns - 1) / 2) * step, i // columns * step
        style: dict[str, Colour] = {"fill": "accent"} if i < left else {"stroke": "line"}
        drawn += art.circle(step * 0.33, x, y, **style)
    return drawn
