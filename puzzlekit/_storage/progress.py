"""Levels won, fewest moves, best scores and a rank, kept until the player clears them.

Each class of game has one record in the store, and merging two copies of it loses nothing.
"""

import itertools
import json
import math
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.errors import ParameterError
from puzzlekit._levels.choosing import at_level, level_values

from .keys import level_key, records_key, rules_mark
from .owners import stored_name
from .store import Kind, Store, read_json
from .store.kinds import Where

FORMAT = "puzzlekit progress"
VERSION = 2
#: Where levels have no last one, `furthest` looks this far past the last win.
_LONGEST_GAP = 100
#: A rank is kept as the best figure of a level with this key, so it merges and is cleared as they are.
_RANK = "rank"


class Standing(NamedTuple):
    """What a player has done at one level. `fewest` is the length of their shortest win."""

    won: bool = False
    fewest: int | None = None
    best: Mapping[str, float] = {}

    def merged(self, other: "Standing") -> "Standing":
        best = dict(self.best)
        for name, value in other.best.items():
            if best.get(name, 0) < value < math.inf:
                best[name] = value
        lengths = [each.fewest for each in (self, other) if each.fewest is not None]
        return Standing(self.won or other.won, min(lengths, default=None), best)


class _Book(NamedTuple):
    """By level key, a standing and when it last rose. What is older than `cleared` is gone in every copy."""

    levels: Mapping[str, tuple[Standing, float]] = {}
    cleared: float = 0


class _Books(Kind[_Book]):
    noun, file = "progress", "progress/{group}.json"
    largest_copy = math.inf

    def read(self, text: str, written: float) -> _Book:
        match read_json(text, VERSION):
            case {"version": 2, "cleared": cleared, "levels": dict(levels)} if _numbers(cleared):
                return _Book({key: _level(data) for key, data in levels.items()}, cleared)
        raise ValueError("it is not a record of progress")

    def text(self, record: _Book, where: Where) -> str:
        levels = {key: {**each._asdict(), "when": when} for key, (each, when) in record.levels.items()}
        document = {"format": FORMAT, "version": VERSION, "cleared": record.cleared, "levels": levels}
        return json.dumps(document, sort_keys=True)

    def merged(self, known: _Book, other: _Book) -> _Book:
        cleared = max(known.cleared, other.cleared)
        levels = {key: pair for key, pair in known.levels.items() if pair[1] > cleared}
        for key, (standing, when) in other.levels.items():
            if when > cleared:
                before, since = levels.get(key, (Standing(), when))
                levels[key] = before.merged(standing), max(when, since)
        return _Book(levels, cleared)


class _BestScores(Kind[Standing]):
    """Version 1, with a file for each set of parameters."""

    noun, file = "scores", "records/{group}-{name}.json"
    mirrored = False

    def read(self, text: str, written: float) -> Standing:
        match read_json(text, 1):
            case {"version": 1, "best": dict(best)} if _numbers(*best.values()):
                return Standing(best=best)
        raise ValueError("it is not a file of best scores")

    def text(self, record: Standing, where: Where) -> str:
        return json.dumps({"version": 1, "best": record.best})


_BOOKS, _BEST_SCORES = _Books(), _BestScores()


class Progress:
    def __init__(self, store: Store) -> None:
        self._store = store
        #: The class last asked about and the mark of its rules, until the next `refresh`.
        self._marked: tuple[type | None, str] = None, ""

    @property
    def revision(self) -> int:
        """Goes up whenever any answer of `of` may have changed."""
        return self._store.revisions[_BOOKS]

    def of(self, game: Game[Any]) -> Standing:
        book, name = self._book(game), type(game).__name__
        standing = Standing()
        for key in self._keys(game) & book.levels.keys():
            standing = standing.merged(book.levels[key][0])
        if not book.cleared and (older := self._store.records(_BEST_SCORES, name)):
            return standing.merged(older.get(records_key(game).removeprefix(f"{name}-"), Standing()))
        return standing

    def furthest(self, game: Game[Any]) -> int | None:
        """The level after the highest that is won, as far as there is one. None if levels have no numbers."""
        if type(tagged(game, "level").get("level")) is not int:
            return None
        numbers = level_values(game)
        reached: int = numbers[0] if numbers else 1
        to_find = {key for key, (standing, _) in self._book(game).levels.items() if standing.won}
        after_win = False
        for number in numbers or itertools.count(1):
            if not (to_find or after_win) or (not numbers and number > reached + _LONGEST_GAP):
                break
            try:
                keys = self._keys(at_level(game, number))
            except ParameterError:
                break
            reached = number if after_win or keys & to_find else reached
            after_win = bool(keys & to_find)
            to_find -= keys
        return reached

    def add(self, game: Game[Any], standing: Standing) -> None:
        now = self._now(game)
        news = _Book({level_key(game) + self._mark(game): (self.of(game).merged(standing), now)})
        self._store.put(_BOOKS, self._name(game), "", news)

    def rank(self, game: Game[Any]) -> int:
        """The player's place among the game's ranks, from 0, whatever its parameters."""
        standing, _ = self._book(game).levels.get(_RANK, (Standing(), 0))
        return max(int(standing.best.get(_RANK, 0)), 0)

    def promote(self, game: Game[Any], rank: int) -> None:
        news = _Book({_RANK: (Standing(best={_RANK: max(rank, self.rank(game))}), self._now(game))})
        self._store.put(_BOOKS, self._name(game), "", news)

    def clear(self, game: Game[Any]) -> None:
        """Forget every level of this class of game."""
        self._store.put(_BOOKS, self._name(game), "", _Book({}, self._now(game)))

    def refresh(self, game: Game[Any]) -> None:
        self._marked = None, ""
        self._store.refresh(_BOOKS, self._name(game))

    def _name(self, game: Game[Any]) -> str:
        return stored_name(self._store, type(game))

    def _mark(self, game: Game[Any]) -> str:
        if self._marked[0] is not type(game):
            self._marked = type(game), rules_mark(type(game))
        return self._marked[1] and f"-{self._marked[1]}"

    def _keys(self, game: Game[Any]) -> set[str]:
        """Records from before keys had a mark count under any rules, since theirs are not known."""
        key = level_key(game)
        return {key + self._mark(game), key, level_key(game, as_typed=True)}

    def _book(self, game: Game[Any]) -> _Book:
        return self._store.records(_BOOKS, self._name(game)).get("", _Book())

    def _now(self, game: Game[Any]) -> float:
        """Later than all that the book holds, even if that came from a machine whose clock is ahead."""
        self.refresh(game)
        book = self._book(game)
        latest = max([book.cleared, *(when for _, when in book.levels.values())])
        return round(max(time.time(), latest + 0.01), 3)


def _numbers(*values: object) -> bool:
    return all(isinstance(value, int) or (type(value) is float and math.isfinite(value)) for value in values)


def _level(data: Any) -> tuple[Standing, float]:
    match data:
        case {"won": bool(won), "fewest": int() | None as fewest, "best": dict(best), "when": when}:
            if _numbers(when, *best.values()):
                return Standing(won, fewest, best), when
    raise ValueError("one of its levels cannot be read")
