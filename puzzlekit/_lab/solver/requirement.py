"""`using=` and `without=`: what a win must do and must not do, and the game in which only such wins count."""

import inspect
from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.shortcuts import for_proofs
from puzzlekit._core.contract.tables import table
from puzzlekit._core.contract.telling import kinds_told
from puzzlekit._core.errors import IllegalMove, ParameterError, brief, did_you_mean

Test: TypeAlias = Callable[[Any, str], object]
#: An event's kind, a move's first word, `f(state, move)`, or a list of these.
Wanted: TypeAlias = str | Test | Sequence[str | Test] | None

_POSITIONS_SAMPLED = 500


class Condition(NamedTuple):
    """One thing that a move may do. A word stands for the moves that it begins, and for a kind of event.

    Its letter case counts only in a game where that tells two moves or kinds apart.
    """

    name: str
    test: Test | None = None

    def matches(self, game: Game[Any], state: Any, move: str, kinds: Collection[str] = ()) -> bool:
        if self.test:
            return bool(self.test(state, move))
        word = _folded(self.name)
        if not _begins(word, _folded(move)) and word not in map(_folded, kinds):
            return False
        return (
            self.name in kinds or _begins(self.name, move) or not _case_matters(_vocabulary(game), self.name)
        )

    def is_in(self, game: Game[Any], state: Any, move: str) -> bool:
        return self.matches(game, state, move, kinds_told(game, state, move)[1])


class Requirement(NamedTuple):
    """A win does each of `using` at least once, and none of `without`."""

    using: tuple[Condition, ...] = ()
    without: tuple[Condition, ...] = ()

    @classmethod
    def of(cls, using: Wanted, without: Wanted) -> "Requirement | None":
        """None if they ask for nothing. Only a search can tell whether the game has such a word."""
        needs = cls(_conditions("using", using), _conditions("without", without))
        for condition in needs.using:
            if condition in needs.without:
                raise ParameterError(f"No win can be both using and without {condition.name!r}.")
        return needs if needs.using or needs.without else None

    def __str__(self) -> str:
        parts = [
            f"{word} {text.listed((repr(condition.name) for condition in conditions), joint=joint)}"
            for word, conditions, joint in (("using", self.using, "and"), ("without", self.without, "or"))
            if conditions
        ]
        return " and ".join(parts)


def _conditions(argument: str, wanted: Wanted) -> tuple[Condition, ...]:
    several = () if wanted is None else wanted if isinstance(wanted, list | tuple) else [wanted]
    return tuple(_condition(argument, each) for each in several)


def _condition(argument: str, wanted: object) -> Condition:
    if callable(wanted):
        try:
            with suppress(ValueError):
                inspect.signature(wanted).bind("state", "move")
        except TypeError:
            raise ParameterError(f"A function for {argument} takes two arguments: f(state, move).") from None
        name = getattr(wanted, "__name__", "<lambda>")
        return Condition("your function" if name == "<lambda>" else name, wanted)
    if isinstance(wanted, str) and (
        word := " ".join(text.clean(wanted, text.MAX_MOVE, ParameterError).split())
    ):
        return Condition(word)
    raise ParameterError(
        f"{argument} is an event's kind, a move's first word or a function f(state, move), "
        f"not {brief(wanted)}."
    )


@lru_cache(maxsize=4096)
def _folded(word: str) -> str:
    return " ".join(word.split()).casefold()


def _begins(word: str, move: str) -> bool:
    return f"{move} ".startswith(f"{word} ")


@table
def _vocabulary(game: Game[Any]) -> frozenset[str]:
    """The moves and the kinds of event that are met near the start."""
    states, words = [game.start(0)], set[str]()
    seen = set(states)
    for state in states:
        for move in game.moves(state):
            after, kinds = kinds_told(game, state, move)
            words.update([move, *kinds])
            if after not in seen and len(states) < _POSITIONS_SAMPLED:
                seen.add(after)
                states.append(after)
    return frozenset(words)


@lru_cache(maxsize=64)
def _case_matters(words: frozenset[str], word: str) -> bool:
    return any(_begins(word, each) for each in words) or _has_case_twins(words)


def _has_case_twins(words: frozenset[str]) -> bool:
    return len(set(map(_folded, words))) < len(words)


class EventForbidden(Exception):
    """A search that merged positions has met an event that it must avoid, and so must start again."""


class Restricted(Game[tuple[Any, int]]):
    """A game without its forbidden moves, where a win that has not used everything is a loss.

    A state is the game's own, with a bit for each condition that is still to be used. Against rivals, only
    the moves of `seat` are held to the requirement.

    A search key promises only that the same moves win, so it may drop what an event depends on. With `merges`
    it is used all the same, where nothing is still to be used, for as long as only names of moves are banned.
    """

    def restrict(self, game: Game[Any], needs: Requirement, seat: int, merges: bool) -> None:
        banned = {_folded(each.name) for each in needs.without if not each.test}
        for name in (each.name for each in needs.using if not each.test and _folded(each.name) in banned):
            if not _has_case_twins(_vocabulary(game)):
                raise ParameterError(f"No win can be both using and without {name!r}.")
        vars(self).update(players=game.players, cooperative=game.cooperative)
        self._game, self._needs, self._tools, self._merges = game, needs, for_proofs(game), merges
        #: The one seat that is held to it, or None for all.
        self._bound = seat if game.players > 1 and not game.cooperative else None
        #: The moves and the kinds of event that have been met, and the conditions that they matched.
        self._words: set[str] = set()
        self._matched: set[str] = set()

    def unrestricted(self) -> Game[Any]:
        return self._game

    def unmet(self) -> dict[str, str]:
        """A sentence for each condition that no move has matched. It may be a slip, or just not be here."""
        words = sorted({*self._words, *(word.partition(" ")[0] for word in self._words)})
        names = dict.fromkeys(each.name for each in (*self._needs.using, *self._needs.without))
        return {
            name: f"No move that was tried matched {name!r}.{did_you_mean(name, words)}"
            for name in names
            if name not in self._matched
        }

    def _does(self, condition: Condition, state: Any, move: str, kinds: Collection[str] = ()) -> bool:
        if matches := condition.matches(self._game, state, move, kinds):
            self._matched.add(condition.name)
        return matches

    def _after(self, state: tuple[Any, int], move: str) -> tuple[Any, int] | None:
        """Where a move leads, from its one `apply`. None if it is forbidden."""
        game, (using, without), (before, owed) = self._game, self._needs, state
        if not (owed or without) or (self._bound and game.mover(before, move) != self._bound):
            return game.apply(before, move), owed
        self._words.add(move)
        if any(self._does(condition, before, move) for condition in without):
            return None
        after, kinds = kinds_told(game, before, move)
        self._words.update(kinds)
        if kinds and [each for each in without if not each.test and self._does(each, before, move, kinds)]:
            if self._merges:
                raise EventForbidden
            return None
        for bit, condition in enumerate(using):
            if owed >> bit & 1 and self._does(condition, before, move, kinds):
                owed ^= 1 << bit
        return after, owed

    def successors(self, state: tuple[Any, int]) -> list[tuple[str, tuple[Any, int]]]:
        return [(move, after) for move in self._game.moves(state[0]) if (after := self._after(state, move))]

    def moves(self, state: tuple[Any, int], seat: int | None = None) -> list[str]:
        return [move for move in self._game.moves(state[0], seat) if self._after(state, move)]

    def apply(self, state: tuple[Any, int], move: str) -> tuple[Any, int]:
        if (after := self._after(state, move)) is None:
            raise IllegalMove(f"{brief(move)} has no place in a win {self._needs}.")
        return after

    def outcome(self, state: tuple[Any, int], seat: int | None = None) -> str | None:
        ended: str | None = self._game.outcome(state[0], seat)
        return "lost" if ended == "won" and state[1] else ended

    def to_move(self, state: tuple[Any, int]) -> tuple[int, ...]:
        return self._game.to_move(state[0])

    def search_key(self, state: tuple[Any, int]) -> Hashable:
        return (self._tools.key(state[0]), 0) if self._merges and not state[1] else state

    def estimate(self, state: tuple[Any, int]) -> float:
        """Every win here is a win of the game, so its estimate is still never too high."""
        return self._tools.estimate(state[0]) if self._tools.estimate else 0

    def evaluate(self, state: tuple[Any, int], seat: int) -> float:
        return self._game.evaluate(state[0], seat)


def restricted(
    game: Game[Any], state: Any, seat: int, needs: Requirement | None, merges: bool = False
) -> tuple[Game[Any], Any]:
    """The game and the position to search."""
    if not needs:
        return game, state
    (narrowed := Restricted()).restrict(game, needs, seat, merges)
    return narrowed, (state, (1 << len(needs.using)) - 1)
