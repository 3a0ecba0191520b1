"""What the kit remembers for a game: values and the answers of rules, until a parameter changes."""

import functools
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar, cast, overload

from puzzlekit._core.faults import blame

from . import telling

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

#: What the kit keeps on a game has a key with a space in it, which no name of a designer's can have.
KEPT = "_puzzlekit kept"
#: Past this many answers, a remembered rule starts again.
MOST_ANSWERS = 200_000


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
                kept[self] = self.build(game)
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


def remembered(rule: F) -> F:
    """Keep a rule's answers, so that it runs once for each set of arguments and parameters.

    The answer may depend on nothing else, and must be a value that nobody can change, such as a tuple. A call
    that tells something still runs afresh for whoever listens.
    """

    @functools.wraps(rule)
    def recall(game: Any, *given: Any, **named: Any) -> Any:
        if named:
            return rule(game, *given, **named)
        try:
            if telling.listener.get() is None:
                return game.__dict__[KEPT][rule][given]
        except (KeyError, TypeError):
            pass
        return _work_out(rule, game, given)

    return cast(F, recall)


def _work_out(rule: Callable[..., Any], game: Any, given: tuple[Any, ...]) -> Any:
    """Under a listener, only the answers of calls that were heard to tell nothing are kept, and apart."""
    listener = telling.listener.get()
    listening = listener is not None and listener.game is game
    answers: dict[Hashable, Any] = game.__dict__[KEPT].setdefault((rule, "silent") if listening else rule, {})
    try:
        return answers[given]
    except KeyError:
        hashable = True
    except TypeError:
        hashable = False
    told = len(listener.kinds) if listener else 0
    answer = rule(game, *given)
    if type(answer) in (list, set, dict):
        wanted = "a tuple, a frozenset or a FrozenDict"
        blame(
            rule, TypeError(f"{rule.__name__} is remembered, so it must return {wanted}, not {answer!r:.60}.")
        )
    if hashable and not (listener and len(listener.kinds) > told):
        if len(answers) >= MOST_ANSWERS:
            answers.clear()
        answers[given] = answer
    return answer


def forget_tables(game: object) -> None:
    own = vars(game)
    own[KEPT] = {}
    for name in list(own):
        if isinstance(getattr(type(game), name, None), table | functools.cached_property):
            del own[name]
