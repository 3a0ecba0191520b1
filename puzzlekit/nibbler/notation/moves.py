"""Moves: their one spelling, and the ways that people type them."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import puzzlekit.kit as kit
from puzzlekit.kit import IllegalMove, brief
from puzzlekit.nibbler.grids.lines import CELLS, FRUITS, LINES
from puzzlekit.nibbler.themes.theme import Fruit, Theme

MOST_PLAYERS = 6


class Move(NamedTuple):
    seat: int
    verb: str
    #: A cell, a line, or nothing.
    target: str = ""
    fruit: str = ""

    def spelt(self, players: int) -> str:
        return prefix(self.seat, players) + " ".join(filter(None, self[1:]))


def prefix(seat: int, players: int) -> str:
    return f"{seat}: " if players > 1 or seat > 1 else ""


@cache
def spellings() -> dict[str, Move]:
    """Every well-spelt move. Seat 1's may come with or without its number."""
    parts = [("place", cell, fruit) for cell in CELLS for fruit in FRUITS]
    parts += [("cracker", cell, "") for cell in CELLS]
    parts += [(verb, line, "") for verb in ("cart", "uncart") for line in LINES] + [("lock", "", "")]
    moves = [Move(seat, *part) for seat in range(1, MOST_PLAYERS + 1) for part in parts]
    return {move.spelt(players): move for move in moves for players in (1, MOST_PLAYERS)}


@cache
def placements(seat: int, players: int) -> list[tuple[str, ...]]:
    """For each cell, the three fruits' moves and then the cracker's."""
    start = prefix(seat, players)
    return [(*(f"{start}place {cell} {f}" for f in FRUITS), f"{start}cracker {cell}") for cell in CELLS]


_SEAT = re.compile(r"(?:seat|player|p)\s*(\d{1,3})\b|(\d{1,3})\s*:|(\d)\s+(?=[a-z]{3})(?!on\b|into\b)")
_VERBS = {
    **dict.fromkeys(("place", "put", "play"), "place"),
    **dict.fromkeys(("cracker", "hint", "h"), "cracker"),
    **dict.fromkeys(("uncart", "remove", "take"), "uncart"),
    "cart": "cart",
    "lock": "lock",
}
_FILLERS = {"on", "at", "in", "into", "to", "the", "an", "my", "use", "set", "board", "cell", "off", "from"}
_FILLERS |= {"row", "column", "col", "back", "is", "fruit"}
_ARTICLE = re.compile(r"\ba (?=[a-z]{3})(?!col)")
_CELL = re.compile(r"\b([a-z]) ?(\d)\b|\b(\d)([a-z])\b")


def read_move(
    typed: str, theme: Theme, fruits_of: Callable[[int], Sequence[Fruit]], examples: str, alone: bool
) -> Move:
    """The move that was meant, legal or not. `fruits_of` gives a seat's three fruits, or refuses the seat.

    A refusal names them only to a player who is `alone`, since anyone may type another seat's move.
    """
    words = kit.clean(typed, kit.MAX_MOVE, IllegalMove).casefold().strip(" \t\n'\"`")
    seat = 1
    if named := _SEAT.match(words):
        seat, words = int(named[named.lastindex or 0]), words[named.end() :]
    fruits = fruits_of(seat)
    unread = IllegalMove(f"{brief(typed)} is not a move. Moves look like {examples}.")

    words = re.sub(r"[\W_]+", " ", re.sub(r"\bun\W+cart", "uncart", words))
    names = {name: f"fruit {f}" for f, each in zip(FRUITS, fruits, strict=True) for name in each[:2]}
    for name, meaning in {
        theme.cracker: "cracker",
        theme.cart: "cart",
        theme.fruit: "fruit",
        **names,
    }.items():
        spaced = re.sub(r"[\W_]+", " ", str(name).casefold())
        words = re.sub(rf"\b(?:a )?{spaced}\b", meaning, words)
    words = re.sub(r"\b(place|cracker|uncart|cart|row|column|col(?!umn))(?=[a-f]?\d|[a-f]\b)", r"\1 ", words)
    words = re.sub(r"(?<=\b[a-f]\d)(?=\d\b)", " ", _ARTICLE.sub("", words))
    words = re.sub(r"\brow ([a-z]) col(?:umn)? (\d)\b", r"\1\2", words)
    tokens = [token for token in words.split() if token not in _FILLERS]
    verbs = {_VERBS[token] for token in tokens if token in _VERBS}
    rest = " ".join(token for token in tokens if token not in _VERBS)
    if len(verbs) > 1:
        verbs -= {"place", "cart"} if "uncart" in verbs else {"place"}
    if len(verbs) > 1:
        raise unread
    verb = verbs.pop() if verbs else "place"

    if verb == "lock":
        if rest:
            raise unread
        return Move(seat, verb)
    if verb in ("cart", "uncart"):
        if rest.upper() not in LINES:
            raise IllegalMove(f"{brief(typed)} needs one line: a row from A to F, or a column from 1 to 6.")
        return Move(seat, verb, rest.upper())
    found = list(_CELL.finditer(rest))
    if len(found) != 1:
        raise unread
    cell = ((found[0][1] or found[0][4]) + (found[0][2] or found[0][3])).upper()
    if cell not in CELLS:
        raise IllegalMove(f"There is no cell {cell}. Rows are A to F, and columns 1 to 6.")
    rest = _CELL.sub("", rest).strip()
    if verb == "cracker":
        if rest:
            raise unread
        return Move(seat, verb, cell)
    known = {word: f for f, each in zip(FRUITS, fruits, strict=True) for word in (f, each.initial.casefold())}
    if rest not in known:
        choices = ", ".join(f"{f} ({each.name})" for f, each in zip(FRUITS, fruits, strict=True))
        advice = f"This board has {choices}" if alone else "Give its number in the tray: 1, 2 or 3"
        raise IllegalMove(f"{brief(typed)} needs one {theme.fruit} for {cell}. {advice}.")
    return Move(seat, verb, cell, known[rest])
