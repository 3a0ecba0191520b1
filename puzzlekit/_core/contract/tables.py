"""What the kit remembers for a game: values and the answers of rules, until what they rest on changes.

A parameter and a class give notice of a change. A notebook's variable does not, so a game whose rules read
any is checked whenever a call comes in from outside.
"""

import functools
import threading
import weakref
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import GeneratorType
from typing import Any, Generic, TypeVar, cast, overload

from puzzlekit._core.given import refuse_answer

from . import telling
from .surroundings import Surroundings, surroundings_of

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

#: What the kit keeps on a game has a key with a space in it, which no name of a designer's can have.
KEPT = "_puzzlekit kept"
#: The game's `Watch`, or None if its rules read nothing that could change.
WATCH = "_puzzlekit watch"
MOST_ANSWERS = 200_000
#: A caller could change these, or use them up, for the next caller.
_CHANGEABLE: set[object] = {list, set, dict, Counter, defaultdict, deque, GeneratorType, map, filter, zip}
_LONGEST_REST = 1000


class table(Generic[T]):
    """A value worked out on first use, and never copied. It is dropped when anything that rules read changes.

    On a method, it is read as an attribute. On a function of a game, it is called as before, and takes up no
    name in the class.
    """

    def __init__(self, build: Callable[[Any], T]) -> None:
        self.build = build
        self.name = ""
        self.__doc__ = build.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __call__(self, game: object) -> T:
        own = game.__dict__
        if own.get(WATCH) and is_unchecked(game):
            return checked(self, game)
        kept = own.get(KEPT) or own.setdefault(KEPT, {})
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
        value, watch = self(game), game.__dict__.get(WATCH)
        # An attribute is read without a check, so a game that is watched has it only for a stretch.
        if watch is None or not is_unchecked(game):
            game.__dict__[self.name] = value
            if watch:
                watch.lent.add(self.name)
        return value


def remembered(rule: F, most: int = MOST_ANSWERS) -> F:
    """Keep a rule's answers, so that it runs once for each set of arguments.

    They are dropped when a parameter, the class or a variable that rules read changes. An answer must be a
    value that nobody can change, such as a tuple. A call that tells something still runs afresh for whoever
    listens. Past `most` answers, it starts again.
    """

    # For a listener, the answers of calls that were heard to tell nothing are kept apart.
    silent = rule, "silent"

    @functools.wraps(rule)
    def recall(game: Any, *given: Any, **named: Any) -> Any:
        if named:
            return rule(game, *given, **named)
        own = game.__dict__
        if own[WATCH] and is_unchecked(game):
            return checked(recall, game, *given)
        listener = telling.listener.get()
        heard = listener.kinds if listener is not None and listener.game is game else None
        try:
            answers = own[KEPT][rule if heard is None else silent]
            # A search misses about as often as it hits, so a miss raises nothing.
            answer = answers.get(given, answers)
        except KeyError:
            own[KEPT][rule if heard is None else silent] = {}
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
    held = own[WATCH].held if own.get(WATCH) else {}
    held |= {name: value for name, value in own["_trait_values"].items() if callable(value)}
    own[WATCH] = Watch(held) if held or not surroundings_of(type(game)).fixed else None
    _drop_answers(game)


def _drop_answers(game: object) -> None:
    own = vars(game)
    own[KEPT] = {}
    for name in list(own):
        if isinstance(getattr(type(game), name, None), table | functools.cached_property):
            own.pop(name, None)


# Noticing that a variable has changed


class Watch:
    """The surroundings in which one game's answers were worked out."""

    def __init__(self, held: dict[str, Any]) -> None:
        #: What rules can reach on the game itself: private attributes, and parameters that are functions.
        self.held = held
        self.seen: Surroundings | None = None
        #: The stretch in which it was last checked, and the tables that are attributes until that ends.
        self.stretch: object = self
        self.lent: set[str] = set()
        # A dict that a rule fills differs at every check, and to look it over each time would crawl.
        self._rest = self._next_rest = 0

    def check(self, game: object) -> None:
        if self.seen is None:
            self._rest -= 1
        elif self.seen.changed():
            self._rest, self._next_rest = self._next_rest, min(2 * self._next_rest + 1, _LONGEST_REST)
        else:
            self._next_rest = 0
            if not self.seen.watchable:
                _drop_answers(game)
            return
        _drop_answers(game)
        if self._rest > 0:
            self.seen = None
        else:
            self.seen = Surroundings(type(game), self.held) if self.held else surroundings_of(type(game))


class _Thread(threading.local):
    #: While none of the designer's cells can run on this thread: the games that have been checked.
    stretch: list[weakref.ref[object]] | None = None


_thread = _Thread()


def is_unchecked(game: object) -> bool:
    return game.__dict__[WATCH].stretch is not _thread.stretch


def checked(call: Callable[..., T], game: object, *given: Any) -> T:
    """Drop what has gone stale, and make a call within which there is no need to check again."""
    # This is `unchanging`, written out since a move takes less time than a context manager.
    if (stretch := _thread.stretch) is None:
        _thread.stretch = []
        try:
            return checked(call, game, *given)
        finally:
            _end_stretch()
    watch = game.__dict__[WATCH]
    watch.check(game)
    watch.stretch = stretch
    stretch.append(weakref.ref(game))
    return call(game, *given)


@contextmanager
def unchanging() -> Iterator[None]:
    """Round long work of the kit's, such as a search: each game is checked once. Never yield inside it."""
    if _thread.stretch is not None:
        yield
        return
    _thread.stretch = []
    try:
        yield
    finally:
        _end_stretch()


def _end_stretch() -> None:
    stretch, _thread.stretch = _thread.stretch, None
    for reference in stretch or ():
        own = getattr(reference(), "__dict__", {})
        lent = own[WATCH].lent if own.get(WATCH) else ()
        for name in list(lent):
            own.pop(name, None)


def watch_attribute(game: object, name: str, value: Any) -> None:
    """A private attribute of a game is like a variable, if a designer's rule names it."""
    if WATCH in (own := vars(game)) and name in surroundings_of(type(game)).attributes:
        if not own[WATCH]:
            own[WATCH] = Watch({})
            _drop_answers(game)
        if name not in own[WATCH].held:
            own[WATCH].seen = None
        own[WATCH].held[name] = value


def surroundings_now(game: object) -> Surroundings | None:
    """As at the game's last check. None while they keep changing."""
    watch: Watch | None = game.__dict__[WATCH]
    return watch.seen if watch else surroundings_of(type(game))
