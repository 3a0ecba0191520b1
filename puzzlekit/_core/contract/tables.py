"""What the kit remembers for a game: values and the answers of rules, until a parameter changes."""

import functools
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from types import GeneratorType
from typing import Any, Generic, TypeVar, cast, overload

from puzzlekit._core.given import refuse_answer

from . import telling

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

#: What the kit keeps on a game has a key with a space in it, which no name of a designer's can have.
KEPT = "_puzzlekit kept"
MOST_ANSWERS = 200_000
#: A caller could change these, or use them up, for the next caller.
_CHANGEABLE: set[object] = {list, set, dict, Counter, defaultdict, deque, GeneratorType, map, filter, zip}


class table(Generic[T]):
    """A value worked out from the parameters on first use. It is dropped when one changes, and never copied.

    On a method, it is read as fast as a plain attribute. On a function of a game, it is called as before, and
    takes up no name in the class.
    """

    def __init__(self, build: Callable[[Any], T]) -> None:
        self.build = build
        self.name = ""
        self.__doc__ = build.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __call__(self, game: object) -> T:
        kept = game.__dict__.setdefault(KEPT, {})
        if self not in kept:
            with telling.quietly():
                value = self.build(game)
            if isinstance(value, Iterator):
                refuse_answer(self.build, "a value that can be read twice, such as a tuple", value)
            kept[self] = value
        return kept[self]  # type: ignore[no-any-return]

    @overload
    def __get__(self, game: None, owner: type) -> "table[T]": ...
    @overload
    def __get__(self, game: object, owner: type) -> T: ...
    def __get__(self, game: object, owner: type) -> "T | table[T]":
        if game is None:
            return self
        value = game.__dict__[self.name] = self(game)
        return value


def remembered(rule: F, most: int = MOST_ANSWERS) -> F:
    """Keep a rule's answers, so that it runs once for each set of arguments and parameters.

    The answer may depend on nothing else, and must be a value that nobody can change, such as a tuple. A call
    that tells something still runs afresh for whoever listens. Past `most` answers, it starts again.
    """

    # For a listener, the answers of calls that were heard to tell nothing are kept apart.
    silent = rule, "silent"

    @functools.wraps(rule)
    def recall(game: Any, *given: Any, **named: Any) -> Any:
        if named:
            return rule(game, *given, **named)
        listener = telling.listener.get()
        heard = listener.kinds if listener is not None and listener.game is game else None
        try:
            answers = game.__dict__[KEPT][rule if heard is None else silent]
            # A search misses about as often as it hits, so a miss raises nothing.
            answer = answers.get(given, answers)
        except KeyError:
            game.__dict__[KEPT][rule if heard is None else silent] = {}
            return recall(game, *given)
        except TypeError:  # An argument that does not hash cannot be looked up.
            answer = answers = None
        if answer is not answers:
            return answer
        told = len(heard) if heard else 0
        answer = rule(game, *given)
        if type(answer) in _CHANGEABLE:
            refuse_answer(rule, "a tuple, a frozenset or a FrozenDict, since it is remembered", answer)
        if answers is not None and (not heard or len(heard) == told):
            if len(answers) >= most:
                answers.clear()
            answers[given] = answer
        return answer

    return cast(F, recall)


def forget_tables(game: object) -> None:
    own = vars(game)
    own[KEPT] = {}
    for name in list(own):
        if isinstance(getattr(type(game), name, None), table | functools.cached_property):
            del own[name]
