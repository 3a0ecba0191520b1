"""The words that a game is known to use, as the first word of a move or as the kind of an event."""

import dis
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from types import CodeType
from typing import Any

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.telling import kinds_told

_MOVES_SAMPLED = 1500
_LONGEST_WALK = 80
_MOST_TRIED = 8


def folded(word: str) -> str:
    return " ".join(word.split()).casefold()


def sampled(game: Game[Any], start: Any) -> Iterator[tuple[list[str], list[str]]]:
    """The legal moves, and the kinds of event of some of them, at each position of some random play."""
    rng, state, walked, tried = Stream(0, "vocabulary"), start, 0, 0
    while tried < _MOVES_SAMPLED and (moves := game.moves(state)):
        some = rng.sample(moves, min(len(moves), _MOST_TRIED))
        yield moves, [kind for move in some for kind in kinds_told(game, state, move)[1]]
        going_on = (after for move in some if game.moves(after := game.apply(state, move)))
        state, walked, tried = next(going_on, start), walked + 1, tried + len(some)
        if walked == _LONGEST_WALK:
            state, walked = start, 0


@lru_cache(maxsize=32)
def written(cls: type) -> tuple[frozenset[str], frozenset[str]]:
    """The kinds in the game's `Event("kind", ...)` calls, and the words in its `moves`.

    Random play misses what is rare, and cannot meet what this level lacks.
    """
    kinds, words = set(), set()
    for code in _code_of(cls):
        if code.co_name == "moves":
            texts = [
                each for const in code.co_consts for each in (const if type(const) is tuple else [const])
            ]
            words |= {folded(each) for each in texts if isinstance(each, str) and len(each.split()) == 1}
        if "Event" in code.co_names:
            steps = (step for step in dis.get_instructions(code) if step.opname != "PUSH_NULL")
            kinds |= {
                folded(kind.argval)
                for call, kind in pairwise(steps)
                if call.argval == "Event" and kind.opname == "LOAD_CONST" and isinstance(kind.argval, str)
            }
    return frozenset(kinds), frozenset(words)


def _code_of(cls: type) -> Iterator[CodeType]:
    """The class's methods and, where it is written in a package, the functions in its folder."""
    own = [base for base in cls.__mro__ if base not in Game.__mro__]
    members = [member for base in own for member in vars(base).values()]
    folders = {getattr(sys.modules.get(base.__module__), "__package__", None) for base in own}
    prefixes = tuple(f"{folder}." for folder in folders if folder)
    for name, module in list(sys.modules.items()):
        if f"{name}.".startswith(prefixes):
            members += [each for each in vars(module).values() if getattr(each, "__module__", None) == name]
    waiting: list[CodeType] = []
    for member in members:
        with suppress(AttributeError):
            waiting.append(getattr(member, "__wrapped__", member).__code__)
    while waiting:
        yield (code := waiting.pop())
        waiting += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
