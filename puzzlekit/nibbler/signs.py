"""Where things lie on the scene, and the pictures that depend on the position. The rest are in sprites/.

Cell A1 is at (FIRST, FIRST), with the clues above and to the left, as in ground.svg.
"""

from functools import lru_cache

from puzzlekit.kit import Art, Colour, art

from .board import CELLS, COLUMNS, EMPTY, FRUITS, GEM, HOLE, LINES, ROWS, SIZE, where
from .clues import Clue
from .theme import SPRITES, Fruit

FIRST = 2
MIDDLE = FIRST + (SIZE - 1) / 2
CLUE_LENGTH = 2.6
#: The top and left edge of the scene.
EDGE = -1.28


def _along(distance: float) -> dict[str, tuple[float, float]]:
    return {
        line: (distance, FIRST + ROWS.index(line))
        if line in ROWS
        else (FIRST + COLUMNS.index(line), distance)
        for line in LINES
    }


#: The middle of each cell, and of each line's clue.
CENTRES = _along(0.12)
CENTRES.update({cell: (CENTRES[cell[1]][0], CENTRES[cell[0]][1]) for cell in CELLS})
#: The middle of each line, and the stand for a cart at its far end.
MIDDLES, STANDS = _along(MIDDLE), _along(FIRST + SIZE - 0.08)


def extent(line: str, length: float, breadth: float) -> tuple[float, float]:
    """The width and height of something that lies along a line."""
    return (length, breadth) if line in ROWS else (breadth, length)


#: Where a cell's three notes go, from its middle, and where the tray's four tools go.
THIRDS = (-0.3, 0, 0.3)
SLOTS = (FIRST, FIRST + 1.15, FIRST + 2.3, FIRST + 3.7)
#: Each sign of a clue's strip: its sprite, the room that it takes, and whether it turns with the line.
_SIGNS = {
    "a": ("sign-a", 0.72, False),
    "b": ("sign-b", 0.72, False),
    "c": ("sign-c", 0.72, False),
    ".": ("sign-cell", 0.58, False),
    "x": ("sign-not", 0.85, False),
    "|": ("sign-mirror", 0.36, True),
    ":": ("sign-equals", 0.5, True),
    ">": ("sign-arrow", 0.7, True),
}
_LARGEST_SIGN = 0.7
#: A mirror is taller than the other signs, and any larger would not fit on its card.
_LARGEST_MIRROR = 0.48


def clue_picture(clue: Clue, fruits: tuple[Fruit, ...], across: bool) -> Art:
    """A clue, laid along a row or else down a column."""
    picture = clue.kind.picture
    line, angle = (ROWS[0], 0) if across else (COLUMNS[0], 90)
    values = {k: v if k == "n" else fruits[v - 1].picture for k, v in clue.values.items()}
    if callable(picture):
        return art.place(picture(*values.values()), angle=angle)
    signs: list[tuple[Art, float]] = []
    words = picture.split()
    for word, before in zip(words, ["", *words], strict=False):
        value = values.get(word)
        if isinstance(value, int):
            signs += [_sign(".", angle)] * value
        elif value is not None and word == before and len(words) > 3 and signs[-1][1] == 1:
            # Twins overlap in a long clue, so that every sign can be larger.
            twins = (art.place(value, *extent(line, 0.22 * way, 0.16 * way), 1.2) for way in (-1, 1))
            signs[-1] = (sum(twins, ()), 1.45)
        elif value is not None:
            signs.append((art.place(value, scale=1.2), 1))
        elif word == "next_line":
            signs.append(_sign(">", 90 - angle))
        elif word in _SIGNS:
            signs.append(_sign(word, angle))
        else:
            signs.append((art.text(word, 0.8, bold=True), max(0.8, 0.55 * len(word))))
    length = sum(room for _, room in signs)
    scale = min(_LARGEST_MIRROR if "|" in words else _LARGEST_SIGN, (CLUE_LENGTH - 0.36) / (length or 1))
    drawn: Art = ()
    along = -0.12 - length * scale / 2
    for sign, room in signs:
        drawn += art.place(sign, *extent(line, along + room * scale / 2, 0), scale)
        along += room * scale
    return drawn


def _sign(word: str, angle: float) -> tuple[Art, float]:
    sprite, room, turns = _SIGNS[word]
    return art.place(SPRITES[sprite], angle=angle if turns else 0), room


@lru_cache(maxsize=256)
def pencil(fruit: Fruit, is_there: bool, wrong: bool) -> Art:
    """One third of a cell's notes. A note that cannot be right is boxed and flagged."""
    drawn = art.text(fruit.initial, 0.34, bold=True)
    if not is_there:
        drawn = art.place(fruit.picture, scale=0.27, opacity=0.8) + art.place(SPRITES["sign-not"], scale=0.41)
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
            drawn += art.place(fruit.picture, -0.3, y, 0.32)
            drawn += art.text(percent, 0.33, 0.16, y, bold=percent == 100)
        else:
            x = THIRDS[number]
            drawn += art.place(fruit.picture, x, -0.24, 0.28) + art.text(percent, 0.23, x, 0.04)
    return drawn


@lru_cache(maxsize=1024)
def frame(line: str, colour: Colour, dash: float = 0, inset: float = 0) -> Art:
    """An outline around a whole line."""
    w, h = extent(line, SIZE - inset, 1 - inset)
    wash = art.rect(w, h, corner=0.12, fill=colour, opacity=0.12)
    return wash + art.rect(w, h, corner=0.12, stroke=colour, width=0.06, dash=dash)


@lru_cache(maxsize=1024)
def badge(words: str, colour: Colour) -> Art:
    """A few characters on a coloured pill."""
    pill = art.rect(0.18 + 0.115 * len(words), 0.3, corner=0.15, fill=colour)
    return pill + art.text(words, 0.22, fill="paper", bold=True)


@lru_cache(maxsize=256)
def thumbnail(shape: str) -> Art:
    """A teammate's board, one square wide: a dot for a fruit, a diamond for a gem, a cross for a hole."""

    def marks(held: str, outline: str) -> str:
        places = (CENTRES[cell] for cell in where(shape, held))
        return "".join(f"M{(x - MIDDLE) * 0.16:.2f} {(y - MIDDLE) * 0.16:.2f}{outline}" for x, y in places)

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


@lru_cache(maxsize=64)
def caption(words: str) -> Art:
    return art.text(words, 0.3, fill="muted", bold=True)


@lru_cache(maxsize=16)
def stand(cart: Art) -> Art:
    """Where a cart may be set."""
    return SPRITES["stand"] + art.place(cart, scale=0.7, opacity=0.25)
