"""A list of moves, as people type or paste it.

Moves may hold spaces (`bomb N`) and even commas, so only the game can say where one ends. It is asked about
each run of words in turn, in the position that the moves before have led to.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import IllegalMove, brief

MAX_MOVES = 100_000
MAX_LIST_TEXT = 2_000_000

_MOST_WORDS = 8
_TOKEN = re.compile(r"(?P<mark>[,;|⇒⟶➔➜]|(?<!\S)(?:[-=]+>|[>/-])(?!\S))|[^\s,;|⇒⟶➔➜]+")
#: This arrow is also the move east.
_THEN = "→"
_ARROWS = "↑↗→↘↓↙←↖"
_DIAGONALS = ("NE", "SE", "SW", "NW")
_BULLET = re.compile(r"^\s*[-*•]\s+(?=\S)")
_NUMBER = re.compile(r"(?<![^\s,;])\(?(\d{1,6})[.)](?=\s+\S|[^\W\d])")
_TITLE = re.compile(r"#\s.*|```\w*|.*[^\W\d].*[^\d\s]:")
_QUOTES = "'\"`"
_FILLER = re.compile(r"and|then|moves:", re.IGNORECASE)


class _Word(NamedTuple):
    spelt: str
    #: The separator that follows it, if that is more than a space.
    mark: str = ""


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
        listed = [item for item, _ in zip(items, range(MAX_MOVES + 1), strict=False)]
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
        lines = _lines(tidy)
        self._doubts_arrows = not set(tidy) & set(_ARROWS) - {_THEN} and any(map(str.isalnum, tidy))
        for line in lines:
            if len(lines) > 1 and self._is_heading(line):
                continue
            line = _unnumbered(_BULLET.sub("", line, 1))
            if self._doubts_arrows and _THEN in line and self._try(map(_words, line.split(_THEN))):
                continue
            words, at = _words(line), 0
            while at < len(words):
                at += self._take(words, at, only_line=len(lines) == 1)
                _check_length(len(self.moves))
        if not self.moves:
            raise IllegalMove("There is no move in that text.")

    def _is_heading(self, line: str) -> bool:
        """One that holds moves, or breaks off in the middle of one, is refused."""
        if len(line) > text.MAX_MOVE or not _TITLE.fullmatch(line):
            return False
        words = _words(line.strip("#: "))
        legal = {word.casefold() for move in self.game.moves(self.state) for word in move.split()}
        known = [
            _joined([word]).casefold() in legal or bool(self._readings(self.state, [word])) for word in words
        ]
        if known and (all(known) or (known[0] and not line.startswith("#"))):
            raise IllegalMove(f"{brief(line)} could be a heading or moves. Delete it, or its # or colon.")
        return True

    def _try(self, links: Iterable[list[_Word]]) -> bool:
        """Play one move for each run of words, or else none at all."""
        state, moves = self.state, []
        for link in links:
            readings = [] if any(word.mark for word in link) else self._readings(state, link)
            if not readings or readings[-1].words != len(link):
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
            own_letters = run.isalpha() and all(len(move) == 1 for move in legal)
            return own_letters and self._try([_Word(letter)] for letter in run)
        letters = set(run.lower())
        if letters <= text.SCREEN_LETTERS.keys() and not legal & {*"udlra"}:
            points = [text.SCREEN_LETTERS[letter] for letter in run.lower()]
            # "ur" alone may be short for up-right. A longer run is a solution, as Sokoban spells them.
            doubtful = "".join(sorted(points, key="NSEW".index)) if len(run) == 2 else ""
            self._play_steps(run, [text.COMPASS[point] for point in points], doubtful)
        elif letters <= set("nesw") or letters <= set(_ARROWS):
            self._play_steps(run, list(run), run.upper())
        else:
            return run.isalpha() and legal <= set("wasd") and self._try([_Word(letter)] for letter in run)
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

    def _take(self, words: list[_Word], at: int, only_line: bool) -> int:
        """Play the move that starts at this word, and say how many words it took."""
        ahead = words[at : at + 2 * _MOST_WORDS]
        if self._is_filler(ahead[0].spelt) and self._readings(self.state, ahead[1:]):
            return 1
        piece = _piece(ahead)
        readings = self._readings(self.state, ahead)
        opens_piece = at == 0 or words[at - 1].mark
        if ahead[0].spelt == _THEN and self._doubts_arrows and not (opens_piece and len(piece) == 1):
            raise IllegalMove(
                f'Move {len(self.moves) + 1}: {_THEN} could be the move east, or only mean "then". '
                "Put commas between the moves."
            )
        if not readings:
            if self._read_run(_joined(ahead[:1])):
                return 1
            self._play_unread(piece, alone=only_line and len(piece) == len(words))
            return 1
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

    def _is_filler(self, word: str) -> bool:
        """With several players, "2:" is a seat, and must not be passed over as the move's number."""
        numbers_it = self.game.players == 1 and word == f"{len(self.moves) + 1}:"
        if not (numbers_it or _FILLER.fullmatch(word)):
            return False
        return not any(
            move.casefold().split()[:1] == [word.casefold()] for move in self.game.moves(self.state)
        )

    def _play_unread(self, piece: list[_Word], alone: bool) -> None:
        """Let the game give its reason, about the fewest words that can be meant as this move."""
        first = piece[0].spelt.casefold()
        longer = [move.split() for move in self.game.moves(self.state) if " " in move]
        if text.direction(first) or not (longer or alone):
            self._play(_joined(piece[:1]), alone and len(piece) == 1)
            return
        sizes = [len(words) for words in longer if words[0].casefold() == first]
        self._play(_joined(piece[: max(sizes, default=_MOST_WORDS)]), alone)

    def _readings(self, state: Any, words: list[_Word]) -> list[_Reading]:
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
        return self._with_marks(state, words) or found

    def _with_marks(self, state: Any, words: list[_Word]) -> list[_Reading]:
        """The legal move, such as "2,3", that these words spell across a separator."""
        if not any(word.mark for word in words[:-1]):
            return []
        marked = {"".join(move.split()).casefold(): move for move in self.game.moves(state)}
        for size in range(min(len(words), _MOST_WORDS), len(_piece(words)), -1):
            spelt = "".join(word.spelt + word.mark for word in words[: size - 1]) + words[size - 1].spelt
            if move := marked.get(spelt.strip(_QUOTES).casefold()):
                return [_Reading(size, move)]
        return []

    def _leads_on(self, reading: _Reading, words: list[_Word]) -> bool:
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
    first = _NUMBER.match(line)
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


def _words(line: str) -> list[_Word]:
    words: list[_Word] = []
    for token in _TOKEN.finditer(line):
        if not token["mark"]:
            words.append(_Word(token[0]))
        elif words and not words[-1].mark:
            words[-1] = words[-1]._replace(mark=token[0])
    return words


def _piece(words: list[_Word]) -> list[_Word]:
    """The words up to the next separator."""
    return words[: next((index + 1 for index, word in enumerate(words) if word.mark), len(words))]


def _joined(words: list[_Word]) -> str:
    spelt = " ".join(word.spelt for word in words)
    bare = spelt.removesuffix(".")
    return (bare.strip(_QUOTES) if bare[:1] in _QUOTES else bare) or spelt
