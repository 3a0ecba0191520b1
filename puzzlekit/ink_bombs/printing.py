"""For playing with a real pencil: a blank sheet, and cards that fit a wallet."""

import itertools
import textwrap
from collections.abc import Sequence

from puzzlekit.kit import Art, Scene, View, art, count, explain

from . import drawing
from .lists import LEVELS
from .parameters import Parameters, room_lists, rooms_in_play

_PIXELS_A_MILLIMETRE = 96 / 25.4
_SQUARE = 7
#: In squares. At 7 mm each, this fits A4 and US Letter inside their margins.
_COLUMNS, _ROWS, _HEADER = 25, 31, 4
#: A bank card, in centimetres.
_CARD_WIDTH, _CARD_HEIGHT = 8.56, 5.4
_MOST_BOXES = 12
#: Each line of the card of rules, by the rules whose words it gives.
_ON_THE_CARD = (
    ("multiplies",),
    ("attackers",),
    ("take_hit", "regain_poise"),
    ("set_off_bomb", "explosion", "splash"),
    ("backtracks",),
)


class Page(Scene):
    """A scene whose SVG prints at its true size."""

    def __init__(self, title: str, view: View, millimetres: float) -> None:
        super().__init__(1, 1, title, paper=("white", drawing.PAPER[1]))
        self.view = view
        self._millimetres = millimetres

    def svg(self, dark: bool = False, *, caption: bool = False, scale: float | None = None) -> str:
        return super().svg(dark, caption=caption, scale=scale or self._millimetres * _PIXELS_A_MILLIMETRE)


def blank_sheet(game: Parameters) -> Page:
    flags = game.checkpoints if game.goal == "checkpoints" else ()
    across = max([_COLUMNS // 2, *(abs(x) for x, _ in flags)])
    up = max([_ROWS // 2, *(abs(y) for _, y in flags)])
    left, top, columns, rows = -across - 0.5, -up - 0.5, 2 * across + 1, 2 * up + 1
    # Far checkpoints shrink the squares, so that the sheet is still one page.
    grown = max(columns / _COLUMNS, rows / _ROWS)
    page = Page("A blank sheet for Ink Bombs", View(left, top, columns, rows), _SQUARE / grown)
    drawing.draw_map(page, game, game.start(0), {})
    page.items["grid"] = page.items["grid"]._replace(art=drawing.grid(columns, rows), x=left, y=top)
    page.add("you", art.path(drawing.crosses([(0, 0)], 0.4), stroke=drawing.LEAD, width=0.08))
    for x, y in flags:
        page.add(f"checkpoint {x},{y}", drawing.SPRITES["flag"], x, -y)
    page.add("header", _header(game), left, top - _HEADER * grown, scale=grown)
    page.view = View(left - 0.1, top - _HEADER * grown, _COLUMNS * grown + 0.2, rows + _HEADER * grown + 0.1)
    return page


def _words(words: str, size: float, x: float, y: float, bold: bool = False) -> Art:
    return art.text(words, size, x, y, anchor="start", bold=bold)


def _header(game: Parameters) -> Art:
    start = game.start(0)
    header = _words("Ink Bombs", 0.95, 0, 0.8, bold=True) + _words("Rooms", 0.5, 8, 0.85)
    if game.goal in ("rooms", "campaign") and (game.dice or len(room_lists(game)) > 1):
        header += art.line([(10.2, 1.15), (25, 1.15)], stroke="muted", width=0.03)
    else:
        header += _words(textwrap.shorten(_spelt(game.rooms), 44, placeholder=" …"), 0.55, 10.2, 0.85)
    box, dash, ring = (
        art.rect(0.5, 0.5, stroke="ink"),
        art.line([(-0.25, 0), (0.25, 0)], width=0.08),
        art.circle(0.25, stroke="ink"),
    )
    for name, mark, number, x, y, room in (
        ("Health", box, start.health, 0, 2.1, 6),
        ("Poise", dash, start.poise, 0, 3.1, 6),
        ("Bombs", ring, start.bombs, 8, 2.1, _MOST_BOXES),
    ):
        header += _words(name, 0.5, x, y)
        if number > room:
            header += _words(str(number), 0.5, x + 2.2, y)
        else:
            header += tuple(s for n in range(number) for s in art.place(mark, x + 2.45 + 0.8 * n, y))
    for name, left in (("Gap", 8), ("Kills", 13.7), ("Score", 19.4)):
        blank = art.line([(left + 1.7, 3.4), (left + 5.3, 3.4)], stroke="muted", width=0.03)
        header += _words(name, 0.5, left, 3.1) + blank
    return header


def _spelt(rooms: Sequence[int]) -> str:
    return ", ".join(map(str, rooms))


def wallet_cards(game: Parameters) -> Page:
    cards = [*_room_cards(game), *_list_cards(game), _rules_card(game)]
    rows = (len(cards) + 1) // 2
    page = Page(
        "Wallet cards for Ink Bombs",
        View(-0.2, -0.2, 2 * _CARD_WIDTH + 0.6, rows * (_CARD_HEIGHT + 0.2) + 0.2),
        10,
    )
    outline = art.rect(
        _CARD_WIDTH, _CARD_HEIGHT, _CARD_WIDTH / 2, _CARD_HEIGHT / 2, 0.32, stroke="muted", width=0.02
    )
    for n, (title, face) in enumerate(cards):
        face = outline + _words(f"Ink Bombs: {title}", 0.36, 0.4, 0.48, bold=True) + face
        page.add(f"card {n}", face, n % 2 * (_CARD_WIDTH + 0.2), n // 2 * (_CARD_HEIGHT + 0.2))
    return page


def _room_cards(game: Parameters) -> list[tuple[str, Art]]:
    types, cards = list(rooms_in_play(game).items()), []
    for first in range(0, len(types), 6):
        face: Art = ()
        for n, (number, room) in enumerate(types[first : first + 6]):
            x, y = 1.6 + n % 3 * 2.7, 1.9 + n // 3 * 2.2
            face += art.place(drawing.miniature(room, 2.35, 1.35, 0.5), x, y)
            face += _words(str(number), 0.36, x - 1.2, y - 0.8, bold=True)
        cards.append(("rooms", face))
    return cards


def _list_cards(game: Parameters) -> list[tuple[str, Art]]:
    """The designer's twelve lists, then any of this game's own."""
    own = [rooms for rooms in dict.fromkeys(room_lists(game)) if rooms not in LEVELS.values()]
    named = [*((f"{number}.", rooms) for number, rooms in LEVELS.items()), *(("Own", rooms) for rooms in own)]
    lines = [
        line
        for name, rooms in named
        for line in itertools.zip_longest([name], textwrap.wrap(_spelt(rooms), 30), fillvalue="")
    ]
    cards = []
    for first in range(0, len(lines), 6):
        face: Art = ()
        for n, (name, rooms) in enumerate(lines[first : first + 6]):
            face += art.text(name, 0.38, 1.3, 1.3 + 0.7 * n, "muted", "end") + _words(
                rooms, 0.42, 1.6, 1.3 + 0.7 * n
            )
        cards.append(("levels", face))
    return cards


def _rules_card(game: Parameters) -> tuple[str, Art]:
    start = game.start(0)
    rules = [
        f"Start with {start.health} health, {start.poise} poise and {count(start.bombs, 'bomb')}.",
        *(" ".join(explain(game, name) for name in names) for names in _ON_THE_CARD),
        *([explain(game, "follower_steps")] if game.follow_range else []),
    ]
    lines = [
        line
        for rule in rules
        for line in textwrap.wrap(rule, 54, initial_indent="• ", subsequent_indent="\u2002 ")
    ]
    return "rules", tuple(
        shape
        for n, line in enumerate(lines)
        for shape in _words(line, 0.265, 0.4, 1.15 + min(0.45, 4.05 / len(lines)) * n)
    )
