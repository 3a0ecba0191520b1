"""`using=` and `without=`: what a win must do and must not do, and the game in which only such wins count."""

import inspect
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.lineage import writers
from puzzlekit._core.contract.shortcuts import Shortcuts, for_proofs
from puzzlekit._core.contract.telling import kinds_told
from puzzlekit._core.errors import IllegalMove, ParameterError, brief, did_you_mean

from .vocabulary import folded, sampled, written

Test: TypeAlias = Callable[[Any, str], object]
#: An event's kind, a move's first word, `f(state, move)`, or a list of these.
Wanted: TypeAlias = str | Test | Sequence[str | Test] | None


class Condition(NamedTuple):
    """One thing that a move may do. `in_events` is False for a word that only ever begins a move."""

    name: str
    test: Test | None = None
    in_events: bool = False

    def is_in(self, game: Game[Any], state: Any, move: str) -> bool:
        if self.test:
            return bool(self.test(state, move))
        if _begins(move, self.name):
            return True
        return self.in_events and self.name in map(folded, kinds_told(game, state, move)[1])


class Requirement(NamedTuple):
    """A win does each of `using` at least once, and none of `without`. It holds for any level of its game."""

    using: tuple[Condition, ...] = ()
    without: tuple[Condition, ...] = ()

    def __str__(self) -> str:
        parts = [
            f"{word} {text.listed((repr(condition.name) for condition in conditions), joint=joint)}"
            for word, conditions, joint in (("using", self.using, "and"), ("without", self.without, "or"))
            if conditions
        ]
        return " and ".join(parts)


def requirement(
    game: Game[Any], using: Wanted = None, without: Wanted = None, state: Any = None
) -> Requirement | None:
    """The arguments, checked against the game. None if they ask for nothing."""
    needs = Requirement(
        _conditions(game, state, "using", using), _conditions(game, state, "without", without)
    )
    for condition in needs.using:
        if condition in needs.without:
            raise ParameterError(f"No win can be both using and without {condition.name!r}.")
    return needs if needs.using or needs.without else None


def _conditions(game: Game[Any], state: Any, argument: str, wanted: Wanted) -> tuple[Condition, ...]:
    several = () if wanted is None else wanted if isinstance(wanted, list | tuple) else [wanted]
    return tuple(_condition(game, state, argument, each) for each in several)


def _condition(game: Game[Any], state: Any, argument: str, wanted: object) -> Condition:
    if callable(wanted):
        try:
            with suppress(ValueError):
                inspect.signature(wanted).bind("state", "move")
        except TypeError:
            raise ParameterError(f"A function for {argument} takes two arguments: f(state, move).") from None
        name = getattr(wanted, "__name__", "<lambda>")
        return Condition("your function" if name == "<lambda>" else name, wanted)
    if not isinstance(wanted, str) or not (word := folded(text.clean(wanted, text.MAX_MOVE, ParameterError))):
        raise ParameterError(
            f"{argument} is an event's kind, a move's first word or a function f(state, move), "
            f"not {brief(wanted)}."
        )
    kinds, words = map(set, written(type(game)))
    if word in kinds:
        return Condition(word, in_events=True)
    listed = word in words
    words.clear()
    for moves, told in _samples(game, state):
        kinds.update(map(folded, told))
        words.update(folded(move).partition(" ")[0] for move in moves)
        if word in kinds or any(_begins(move, word) for move in moves):
            return Condition(word, in_events=word in kinds)
    if listed:
        return Condition(word, in_events=True)
    raise ParameterError(
        f"{argument}={brief(wanted)} matches no move or event that {type(game).__name__} is known to have."
        f"{did_you_mean(word, sorted(kinds | words))} Its moves begin with {text.listed(sorted(words), 16)}. "
        f"Its events are {text.listed(sorted(kinds), 30)}. For anything else, pass a function f(state, move)."
    )


def _samples(game: Game[Any], state: Any) -> Iterator[tuple[list[str], list[str]]]:
    """This level may lack what the game has, so the game's default level is tried as well."""
    yield from sampled(game, game.start(0) if state is None else state)
    # A designer's class need not be playable with its defaults.
    with suppress(Exception):
        usual = type(game)()
        yield from sampled(usual, usual.start(0))


def _begins(move: str, word: str) -> bool:
    return f"{move.casefold()} ".startswith(f"{word} ")


class Restricted(Game[tuple[Any, int]]):
    """A game without its forbidden moves, where a win that has not used everything is a loss.

    A state is the game's own, with a bit for each condition that is still to be used. Against rivals, only
    the moves of `seat` are held to the requirement.
    """

    game: Game[Any]
    needs: Requirement
    #: The one seat that is held to it, or None for all.
    bound: int | None
    tools: Shortcuts
    keeps_key: bool
    #: The conditions that no move has matched so far.
    unmet: dict[str, None]

    @property
    def caveat(self) -> str:
        """An `apply` that differs from the transition may have undone what an event says."""
        cls = type(self.game)
        asks_events = any(each.in_events for part in self.needs for each in part)
        if asks_events and len(writers(cls, "apply")) > 2:
            return f"{cls.__name__} overrides apply, and an event counts here if its base would tell it."
        return ""

    def does(self, condition: Condition, state: Any, move: str) -> bool:
        if matched := condition.is_in(self.game, state, move):
            self.unmet.pop(condition.name, None)
        return matched

    def owed_after(self, state: tuple[Any, int], move: str) -> int | None:
        """None if the move is forbidden."""
        game, (inner, owed) = self.game, state
        if self.bound and game.mover(inner, move) != self.bound:
            return owed
        if any(self.does(condition, inner, move) for condition in self.needs.without):
            return None
        for bit, condition in enumerate(self.needs.using):
            if owed >> bit & 1 and self.does(condition, inner, move):
                owed ^= 1 << bit
        return owed

    def successors(self, state: tuple[Any, int]) -> list[tuple[str, tuple[Any, int]]]:
        found, outcome, may_skip = [], self.game.outcome, not self.bound and not self.needs.without
        for move, child in self.tools.successors(state[0]):
            # Events are slow to tell, and what a losing move used makes no difference.
            owed = state[1] if may_skip and outcome(child) == "lost" else self.owed_after(state, move)
            if owed is not None:
                found.append((move, (child, owed)))
        return found

    def moves(self, state: tuple[Any, int], seat: int | None = None) -> list[str]:
        return [move for move in self.game.moves(state[0], seat) if self.owed_after(state, move) is not None]

    def apply(self, state: tuple[Any, int], move: str) -> tuple[Any, int]:
        if (owed := self.owed_after(state, move)) is None:
            raise IllegalMove(f"{brief(move)} has no place in a win {self.needs}.")
        return self.game.apply(state[0], move), owed

    def outcome(self, state: tuple[Any, int], seat: int | None = None) -> str | None:
        ended: str | None = self.game.outcome(state[0], seat)
        return "lost" if ended == "won" and state[1] else ended

    def to_move(self, state: tuple[Any, int]) -> tuple[int, ...]:
        return self.game.to_move(state[0])

    def search_key(self, state: tuple[Any, int]) -> Hashable:
        return (self.tools.key(state[0]), state[1]) if self.keeps_key else state

    def estimate(self, state: tuple[Any, int]) -> float:
        """Every win here is a win of the game, so its estimate is still never too high."""
        return self.tools.estimate(state[0]) if self.tools.estimate else 0

    def evaluate(self, state: tuple[Any, int], seat: int) -> float:
        return self.game.evaluate(state[0], seat)


def restricted(game: Game[Any], state: Any, seat: int, needs: Requirement | None) -> tuple[Game[Any], Any]:
    """The game and the position to search."""
    if not needs:
        return game, state
    # It is never copied and has no parameters, and the game inside has the adapter.
    narrowed = Restricted.__new__(Restricted)
    vars(narrowed).update(
        game=game,
        needs=needs,
        players=game.players,
        cooperative=game.cooperative,
        bound=seat if game.players > 1 and not game.cooperative else None,
        unmet=dict.fromkeys(condition.name for conditions in needs for condition in conditions),
        tools=for_proofs(game),
        # A key promises only that the same moves win. It may drop what an event or a function depends on.
        keeps_key=not any(
            condition.test or condition.in_events for conditions in needs for condition in conditions
        ),
    )
    return narrowed, (state, (1 << len(needs.using)) - 1)
