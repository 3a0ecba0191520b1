"""Reading a move as a person types it: by the legal moves, and by the patterns that a game declares."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Any, TypeAlias

from puzzlekit._core import text
from puzzlekit._core.errors import IllegalMove, brief

#: Each move's one spelling, such as "bomb {direction}", alone or with other ways to type it.
Patterns: TypeAlias = Mapping[str, Sequence[str]] | Sequence[str]
#: For each slot of a pattern, the words that may be typed there, with the one spelling of each.
Words: TypeAlias = Mapping[str, Mapping[str, str]]

_SLOT = re.compile(r"\{(\w+)\}")
#: A hyphen is punctuation, but the minus of a number is not.
_PUNCTUATION = re.compile(r"(?:[\s_,.;:()\[\]!?=]|(?<=\w)-|-(?!\d))+")
_QUOTED = re.compile(r"""(?<![\w'"`])(['"`])((?:(?!\1).)+\1*)\1(?!\w)""", re.DOTALL)
_SEAT = re.compile(r"['\"]?(?:(?:seat|player|p) ?(\d{1,3})\b|(\d{1,3}) ?:|(\d) (?=(?!into)[a-z]{4}))", re.I)
_MOST_WORDINGS = 64


def read_move(game: Any, state: Any, typed: str) -> str:
    """A move that fits a pattern is returned even if it is not legal, so that `why_not` can say why."""
    legal = game.moves(state)
    if typed in legal:
        return typed
    tidy = " ".join(text.clean(typed, text.MAX_MOVE, IllegalMove).split())
    for matches in _readings(game, state, tidy, legal):
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise IllegalMove(f"{brief(typed)} could mean {text.listed(map(repr, matches), 4, 'or')}.")
    raise IllegalMove(game.why_not(state, typed))


def without_quotes(typed: str) -> str:
    """Only quotes that pair up are punctuation. A lone one is part of its move, as in R'."""
    return _QUOTED.sub(r"\2", typed)


def _readings(game: Any, state: Any, typed: str, legal: list[str]) -> Iterator[list[str]]:
    """The moves that the text could mean, from the strictest reading to the loosest."""
    yield [move for move in legal if move.casefold() == typed.casefold()]
    seat, rest = seat_named(game, without_quotes(typed))
    prefix = f"{seat}: " if game.moves_name_their_seat and game.players > 1 else ""
    # Which of two readings is legal says nothing of which was meant, so both are given.
    yield [prefix + move for move in dict.fromkeys(_by_patterns(game, state, seat, rest))]
    for spelling in (_letters, _direction):
        wanted = spelling(prefix + rest)
        yield [move for move in legal if wanted and spelling(move) == wanted]


def seat_named(game: Any, typed: str, otherwise: int = 1) -> tuple[int, str]:
    """The seat that a move opens with, as in "2: lock" or "player 2, lock", and the rest of it."""
    named = game.moves_name_their_seat and _SEAT.match(typed)
    if not named:
        return otherwise, typed
    seat = int(named[named.lastindex or 0])
    if not 1 <= seat <= game.players:
        raise IllegalMove(f"There is no seat {seat}: this game has {text.count(game.players, 'seat')}.")
    return seat, typed[named.end() :]


@lru_cache(maxsize=8192)
def _letters(typed: str) -> str:
    """Without case or punctuation. A space stays between two numbers, so that "b1 2" is never b12."""
    spaced = _PUNCTUATION.sub(" ", without_quotes(typed).casefold())
    return re.sub(r"(?<!\d) | (?!\d)", "", spaced)


def _direction(typed: str) -> str | None:
    return None if {*"'\""} & {*without_quotes(typed)} else text.direction(typed)


def _by_patterns(game: Any, state: Any, seat: int, typed: str) -> Iterator[str]:
    own, added = game.move_patterns, game.additions.moves.values()
    patterns = dict(own) if isinstance(own, Mapping) else dict.fromkeys(_several(own), ())
    patterns |= {move.pattern: () for move in added}
    if not patterns:
        return
    words, wordings = game.move_words(state, seat), dict(_wordings(typed, _several(game.move_fillers)))
    if any(move.slot == "square" for move in added):
        words = {"square": {name: name for name in game.named_squares(state, seat)}, **words}
    for pattern, others in patterns.items():
        for spelling in (pattern, *_several(others)):
            parts = _SLOT.split(spelling)
            for slot in set(parts[1::2]) - words.keys():
                raise ValueError(f"The pattern {spelling!r} needs move_words to give the words for {slot!r}.")
            for letters, tails in wordings.items():
                for found in _matches(parts, letters, words, tails):
                    yield _filled(pattern, found)


def _several(texts: Iterable[str]) -> list[str]:
    """`("the")` is one word, not three letters."""
    return [texts] if isinstance(texts, str) else list(texts)


def _wordings(typed: str, fillers: Sequence[str]) -> Iterator[tuple[str, set[str]]]:
    """The letters of the text, and what is left of them after each word.

    Each filler is both dropped and kept, since it may mean something, as "a" does in "a cherry on a 3".
    """
    choices = [("", word) if word in fillers else (word,) for word in _PUNCTUATION.split(typed.lower())]
    for kept in islice(product(*choices), _MOST_WORDINGS):
        yield _letters(" ".join(kept)), {_letters(" ".join(kept[at:])) for at in range(len(kept) + 1)}


def _matches(
    parts: list[str], letters: str, words: Words, tails: set[str]
) -> Iterator[list[tuple[str, str]]]:
    """Each way to fill the slots. `parts` are a pattern's own words and its slots, by turns."""

    def after(word: str, letters: str) -> str | None:
        """A part lies within one typed word, or is made of whole ones: "3 b2" is never "3b 2"."""
        if not letters.startswith(_letters(word)):
            return None
        rest = letters.removeprefix(_letters(word)).lstrip()
        spans_words = any(len(rest) < len(tail) < len(letters) for tail in tails)
        return None if spans_words and not {letters, rest} <= tails else rest

    literal, *more = parts
    if (rest := after(literal, letters)) is None:
        return
    if not more:
        yield from [] if rest else [[]]
        return
    slot, *later = more
    for word, spelling in words[slot].items():
        if (left := after(word, rest)) is not None:
            for found in _matches(later, left, words, tails):
                yield [(slot, spelling), *found]


def _filled(pattern: str, found: list[tuple[str, str]]) -> str:
    for slot, spelling in found:
        pattern = pattern.replace(f"{{{slot}}}", spelling, 1)
    return pattern
