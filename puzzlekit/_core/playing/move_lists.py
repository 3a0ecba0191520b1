"""A list of moves, as people type or paste it.

Moves may hold spaces (`bomb N`) and even commas, so only the game can say where one ends. It is asked about
each run of words in turn, in the position that the moves before have led to.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any, NamedTuple

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.notation import without_quotes
from puzzlekit._core.errors import IllegalMove, brief

MAX_MOVES = 100_000
MAX_LIST_TEXT = 2_000_000

_MOST_WORDS = 8
_SEPARATOR = re.compile(r"[,;|⇒⟶➔➜>/*•-]|[-=]+>")
_WORD = re.compile(r"[,;|⇒⟶➔➜]|[^\s,;|⇒⟶➔➜]+")
#: This arrow is also the move east.
_THEN = "→"
_ARROWS = "↑↗→↘↓↙←↖"
_DIAGONALS = ("NE", "SE", "SW", "NW")
_BULLET = re.compile(r"^\s*[-*•]\s+(?=\S)")
_NUMBER = re.compile(r"(?<![^\s,;])\(?(\d{1,6})[.)](?=\s+\S|[^\W\d])")
_TITLE = re.compile(r"#\s.*|```\w*|.*[^\W\d].*[^\d\s]:")
_FILLER = re.compile(r"and|then|moves:", re.IGNORECASE)


class _Reading(NamedTuple):
    """One way to take the next words as a move."""

    words: int
    move: str


def read_moves(game: Game[Any], state: Any, typed: str | Iterable[object]) -> list[str]:
    """The moves as `apply` spells them, each legal after those before it. Raises IllegalMove otherwise.

    In text, commas, semicolons and line breaks part moves, and so do spaces where there is one way to read
    them. Moves of one letter may be run together, as in `dlUrr`. In a list, each item is one move.
    """
    reader = _Reader(game, state)
    if isinstance(typed, str):
        reader.read_text(typed)
    elif isinstance(typed, Iterable) and not isinstance(typed, bytes):
        reader.read_items(typed)
    else:
        reader.read_items([typed])
    return reader.moves


class _Reader:
    def __init__(self, game: Game[Any], state: Any) -> None:
        self.game = game
        self.state = state
        self.moves: list[str] = []
        #: Whether an arrow that stands alone between words could as well mean "then" as east.
        self._doubts_arrows = False

    def read_items(self, items: Iterable[object]) -> None:
        listed = list(islice(items, MAX_MOVES + 1))
        _check_length(len(listed))
        for item in listed:
            if isinstance(item, bool) or not isinstance(item, str | int):
                raise IllegalMove(f"A move is text, not {brief(item)}.")
            self._play(str(item), alone=len(listed) == 1)

    def read_text(self, typed: str) -> None:
        if typed in self.game.moves(self.state):
            self._play(typed, alone=True)
            return
        tidy = text.clean(typed, MAX_LIST_TEXT, IllegalMove)
        lines = _lines(without_quotes(tidy))
        self._doubts_arrows = not set(tidy) & set(_ARROWS) - {_THEN} and any(map(str.isalnum, tidy))
        for line in lines:
            if len(lines) > 1 and self._is_heading(line):
                continue
            line = _unnumbered(line)
            if self._doubts_arrows and _THEN in line and self._try(line.split(_THEN)):
                continue
            words, at = _WORD.findall(line), 0
            while at < len(words):
                at += self._take(words, at, only_line=len(lines) == 1)
                _check_length(len(self.moves))
        if not self.moves:
            raise IllegalMove("There is no move in that text.")

    def _is_heading(self, line: str) -> bool:
        """One that may hold a move, or the start of one, is refused."""
        if len(line) > text.MAX_MOVE or not _TITLE.fullmatch(line):
            return False
        words = [word for word in _WORD.findall(line.strip("#: ")) if not _SEPARATOR.fullmatch(word)]
        legal = {word.casefold() for move in self.game.moves(self.state) for word in move.split()}
        known = [_joined([word]).casefold() in legal or self._readings(self.state, [word]) for word in words]
        if any(known) and (all(known) or not line.startswith("#")):
            raise IllegalMove(f"{brief(line)} could be a heading or moves. Delete it, or its # or colon.")
        return True

    def _try(self, links: Iterable[str]) -> bool:
        """Play one move for each text, or else none at all."""
        state, moves = self.state, []
        for words in map(_WORD.findall, links):
            readings = self._readings(state, words)
            if not readings or readings[-1].words != len(words):
                return False
            try:
                state = self.game.apply(state, readings[-1].move)
            except IllegalMove:
                return False
            moves.append(readings[-1].move)
            _check_length(len(self.moves) + len(moves))
        self.state = state
        self.moves += moves
        return True

    def _read_run(self, run: str) -> bool:
        """Play moves that are run together, if that is what a word is. It keeps to one way of spelling."""
        legal = {move.lower() for move in self.game.moves(self.state)}
        if text.direction(run):
            return False
        if not any(map(text.direction, legal)):
            return run.isalpha() and all(len(move) == 1 for move in legal) and self._try(run)
        letters = set(run.lower())
        if letters <= text.SCREEN_LETTERS.keys() and not legal & {*"udlra"}:
            points = [text.SCREEN_LETTERS[letter] for letter in run.lower()]
            # "ur" alone may be short for up-right. A longer run is a solution, as Sokoban spells them.
            doubtful = "".join(sorted(points, key="NSEW".index)) if len(run) == 2 else ""
            self._play_steps(run, [text.COMPASS[point] for point in points], doubtful)
        elif letters <= set("nesw") or letters <= set(_ARROWS):
            self._play_steps(run, list(run), run.upper())
        else:
            return run.isalpha() and legal <= set("wasd") and self._try(run)
        return True

    def _play_steps(self, run: str, steps: list[str], doubtful: str) -> None:
        """Where `doubtful` spells a diagonal, the run is refused as soon as the game offers any diagonal."""
        _check_length(len(self.moves) + len(steps))
        first, pair = len(self.moves) + 1, next((each for each in _DIAGONALS if each in doubtful), None)
        for step in steps:
            if pair and any(text.direction(move) in _DIAGONALS for move in self.game.moves(self.state)):
                raise IllegalMove(
                    f"Move {first}: in {brief(run)}, there could be the one move {pair}, "
                    f"or {pair[0]} and then {pair[1]}. Put spaces between the moves."
                )
            self._play(step, alone=False)

    def _play(self, typed: str, alone: bool) -> None:
        try:
            move = self.game.parse(self.state, typed)
            self.state = self.game.apply(self.state, move)
        except IllegalMove as refusal:
            if alone:
                raise
            raise IllegalMove(f"Move {len(self.moves) + 1}, {brief(typed)}: {refusal}") from None
        self.moves.append(move)

    def _take(self, words: list[str], at: int, only_line: bool) -> int:
        """Play the move that starts at this word, and say how many words it took."""
        ahead = words[at : at + 4 * _MOST_WORDS]
        if self._means_nothing(ahead):
            return 1
        piece = _piece(ahead)
        readings = self._readings(self.state, ahead)
        opens_piece = at == 0 or _SEPARATOR.fullmatch(words[at - 1])
        if ahead[0] == _THEN and self._doubts_arrows and not (opens_piece and len(piece) == 1):
            raise IllegalMove(
                f'Move {len(self.moves) + 1}: {_THEN} could be the move east, or only mean "then". '
                "Put commas between the moves."
            )
        if not readings:
            if self._read_run(_joined(ahead[:1])):
                return 1
            # The game gives its own reason.
            size = self._likely_size(ahead, alone=only_line and len(piece) == len(words))
            self._play(_joined(ahead[:size]), alone=only_line and size >= len(words))
            return size
        if opens_piece and readings[-1].words >= len(piece):
            readings = readings[-1:]
        if len(readings) > 1:
            longest = [each for each in readings if each.move == readings[-1].move]
            readings = [each for each in readings if self._leads_on(each, ahead)] or longest
        if len({each.move for each in readings}) > 1:
            raise IllegalMove(
                f"Move {len(self.moves) + 1}: {brief(_joined(ahead[: readings[-1].words]))} could be the one "
                f"move {readings[-1].move}, or {readings[0].move} and then another. "
                "Put commas between the moves."
            )
        # A lenient game may take the next move's first word as more of this one, so the fewest words count.
        size, move = readings[0]
        self._play(move, alone=only_line and size == len(words))
        return size

    def _means_nothing(self, words: list[str]) -> bool:
        """Whether the first word only parts moves or leads to one. In some games `-` or "and" is a move."""
        first, *rest = words
        # With several players, "2:" is a seat, and must not be passed over as the move's number.
        numbers_it = self.game.players == 1 and first == f"{len(self.moves) + 1}:"
        leads = (numbers_it or _FILLER.fullmatch(first)) and self._readings(self.state, rest)
        return bool(leads or _SEPARATOR.fullmatch(first)) and not any(
            move.casefold().split()[:1] == [first.casefold()] for move in self.game.moves(self.state)
        )

    def _likely_size(self, words: list[str], alone: bool) -> int:
        """How many words were meant as one move, though they spell none."""
        longer = [each for each in map(_WORD.findall, self.game.moves(self.state)) if len(each) > 1]
        if sizes := [len(move) for move in longer if move[1] == "," and words[1:2] == [","]]:
            return max(sizes)
        if text.direction(words[0]) or not (longer or alone):
            return 1
        sizes = [len(move) for move in longer if move[0].casefold() == words[0].casefold()]
        return min(max(sizes, default=_MOST_WORDS), len(_piece(words)))

    def _readings(self, state: Any, words: list[str]) -> list[_Reading]:
        """Shortest first."""
        piece = _piece(words)
        found: list[_Reading] = []
        # "N E" is two moves, though a game that is asked about it alone reads it as NE. So after a word that
        # is a move as it stands, a longer reading must be a legal move as it stands too.
        only: set[str] | None = None
        for size in range(1, min(len(piece), _MOST_WORDS) + 1):
            typed = _joined(piece[:size])
            points = size > 1 and all(_joined([word]).upper() in text.COMPASS for word in piece[:size])
            if only is None and (
                points or (found and found[0].move.casefold() == _joined(piece[:1]).casefold())
            ):
                only = {move.casefold() for move in self.game.moves(state) if " " in move}
            if only is None or typed.casefold() in only:
                with suppress(IllegalMove):
                    found.append(_Reading(size, self.game.parse(state, typed)))
            elif not only:
                break
        return self._across_separators(state, words) or found

    def _across_separators(self, state: Any, words: list[str]) -> list[_Reading]:
        """The legal move, such as "2,3", that these words spell with a separator among them."""
        sizes = range(len(words), len(_piece(words)) + 1, -1)
        legal = {_unspaced([move]): move for move in self.game.moves(state)} if sizes else {}
        found = (_Reading(size, move) for size in sizes if (move := legal.get(_unspaced(words[:size]))))
        return list(islice(found, 1))

    def _leads_on(self, reading: _Reading, words: list[str]) -> bool:
        """Whether the move is legal, and what follows it can be read."""
        try:
            after = self.game.apply(self.state, reading.move)
        except IllegalMove:
            return False
        return reading.words >= len(_piece(words)) or bool(self._readings(after, words[reading.words :]))


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise IllegalMove(f"A list may hold {MAX_MOVES:,} moves at most.")


def _lines(typed: str) -> list[str]:
    """Those that are not blank, without the brackets of a pasted Python list."""
    typed = typed.strip()
    if typed.startswith("[") and typed.endswith("]") and typed.count("[") == 1:
        typed = typed[1:-1]
    return [line.strip() for line in typed.split("\n") if line.strip()]


def _unnumbered(line: str) -> str:
    """Within a line, a number is a label only if it is the next one, since moves may end in numbers."""
    first = _NUMBER.match(_BULLET.sub("", line, 1))
    if not first:
        return line
    expected = int(first[1])

    def drop(label: re.Match[str]) -> str:
        nonlocal expected
        if int(label[1]) != expected:
            return label[0]
        expected += 1
        return ";"

    return _NUMBER.sub(drop, line)


def _piece(words: list[str]) -> list[str]:
    """The words up to the next separator."""
    return [*words[:1], *takewhile(lambda word: not _SEPARATOR.fullmatch(word), words[1:])]


def _joined(words: list[str]) -> str:
    spelt = " ".join(words).replace(" , ", ",")
    return spelt.removesuffix(".") or spelt


def _unspaced(words: list[str]) -> str:
    return without_quotes("".join(words)).replace(" ", "").removesuffix(".").strip("()").casefold()
