"""What every proof assumes: rules repeat, states never change, and equal states are the same position."""

import dataclasses
import enum
import inspect
import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.frozen import FrozenDict, fields

from .requirement import Restricted

_DEPTH = 6
_ATOMS = (int, str, float, bytes, type(None), frozenset, enum.Enum)
_USE_ROLL = "For chance, keep a seed in the state and use pk.roll."


class Unsound(ValueError):
    """The rules break a promise without which no search proves anything."""


class Audit:
    """Watches one search: every position for the use of `random`, and a sample for the rest."""

    def __init__(self, game: Game[Any], start: Any) -> None:
        self._wrapped = isinstance(game, Restricted)
        self._game = game.unrestricted() if isinstance(game, Restricted) else game
        #: A state that could be changed in place is examined at every position.
        self.always = any(_is_changeable(part) for part in _parts(self._own(start)))
        self._reseeds, self._generators = False, generators_of(self._game)

    def luck(self) -> object:
        return luck(self._generators)

    def _own(self, state: Any) -> Any:
        return state[0] if self._wrapped else state

    def examine(self, state: Any, repeats: int = 1) -> None:
        examine(self._game, self._own(state), repeats)

    def explain_luck(self, states: Sequence[Any]) -> None:
        """The generators moved while these were searched. It may have been another thread's doing."""
        if not self._reseeds:
            self._reseeds = refuse_luck(self._game, [self._own(state) for state in states])


def generators_of(game: Game[Any]) -> list[Any]:
    """The designer's own, which her classes hold or which lie beside her rules."""
    classes = [
        cls for cls in type(game).__mro__ if not cls.__module__.startswith(("puzzlekit.", "traitlets."))
    ]
    members = [member for cls in classes for member in vars(cls).values()]
    rules = (inspect.unwrap(member) for member in members if inspect.isfunction(member))
    homes = {id(home := getattr(rule, "__globals__", {})): home for rule in rules}
    kinds = random.Random, getattr(sys.modules.get("numpy.random"), "Generator", random.Random)
    held = (*members, *(value for home in homes.values() for value in list(home.values())))
    return [each for each in held if issubclass(type(each), kinds) and type(each) is not random.SystemRandom]


def luck(generators: Sequence[Any]) -> object:
    """Where these stand, and Python's and NumPy's shared generators."""
    legacy = getattr(sys.modules.get("numpy.random"), "get_state", None)
    numpy = legacy() if legacy else None
    own = tuple(
        each.getstate() if isinstance(each, random.Random) else str(each.bit_generator.state)
        for each in generators
    )
    return own, random.getstate(), (int(numpy[1][0]), numpy[2]) if isinstance(numpy, tuple) else None


def refuse_luck(game: Game[Any], states: Sequence[Any]) -> bool:
    """Raise if the rules draw from a generator. True if they do, but seed it first, and so repeat."""
    generators = generators_of(game)
    marks = [luck(generators)]
    for _ in range(3):
        # A fresh copy has remembered nothing.
        fresh = game.replace()
        for state in states:
            _results(fresh, state)
        marks.append(luck(generators))
    if len(set(marks)) == len(marks):
        raise Unsound(f"A rule of {type(game).__name__} uses random, so nothing can be proved. {_USE_ROLL}")
    return marks[0] != marks[1] == marks[2]


def examine(game: Game[Any], state: Any, repeats: int = 1) -> None:
    """Raise unless the moves of this position leave it as it is, and give the same again."""
    name, before = type(game).__name__, _contents(state)
    results = _results(game, state)
    if _contents(state) != before:
        raise Unsound(f"{name}.apply changed the state it was given, in place. Return a new one instead.")
    for part in _parts((state, *(after for _, after, _ in results[:2])), _DEPTH + 1):
        for field in dataclasses.fields(part) if dataclasses.is_dataclass(part) else ():
            if not field.compare:
                raise Unsound(
                    f"The field {field.name!r} of {type(part).__name__} has compare=False, so positions that "
                    "differ in it would be taken for one. Remove compare=False."
                )
    for _ in range(repeats):
        again = _results(game, state)
        if again != results and _contents(again) != _contents(results):
            raise Unsound(
                f"The rules of {name} gave two answers for one position. A rule may depend only on its "
                f"arguments and the parameters, and not on random or the time. {_USE_ROLL}"
            )


def _results(game: Game[Any], state: Any) -> list[tuple[str, Any, str | None]]:
    return [(move, after, game.outcome(after)) for move, after in game.successors(state)]


def _inside(value: Any) -> Sequence[Any]:
    if isinstance(value, tuple | list):
        return value
    if isinstance(value, Mapping):
        return list(value.values())
    if dataclasses.is_dataclass(value):
        return list(fields(value).values())
    if not _is_designers(value):
        return ()
    # A private or cached attribute may be filled in late, and changes no position.
    names = (*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ()))
    return [
        getattr(value, name, None)
        for name in names
        if not name.startswith("_") and not isinstance(getattr(type(value), name, None), cached_property)
    ]


def _parts(value: Any, depth: int = _DEPTH) -> Iterator[Any]:
    """The value and all that it holds, but for numbers, text and the like."""
    if depth and not isinstance(value, _ATOMS):
        yield value
        for part in _inside(value):
            if not isinstance(part, _ATOMS):
                yield from _parts(part, depth - 1)


def _contents(value: Any, depth: int = _DEPTH) -> Any:
    """What a value holds just now, in a form that later changes to it leave alone."""
    if isinstance(value, _ATOMS) or not depth:
        return value if depth else None
    if isinstance(value, set | bytearray):
        return value.copy()
    return [_contents(part, depth - 1) for part in _inside(value)]


def _is_designers(value: Any) -> bool:
    return not callable(value) and not type(value).__module__.startswith(("puzzlekit.", "fractions"))


def _is_changeable(value: Any) -> bool:
    if isinstance(value, tuple | FrozenDict):
        return False
    if dataclasses.is_dataclass(value):
        return not value.__dataclass_params__.frozen  # type: ignore[union-attr]
    return _is_designers(value)
