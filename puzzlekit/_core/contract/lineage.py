"""Which class wrote a method, and what has been overridden since."""

from collections.abc import Iterable
from inspect import getattr_static

from .parameters import Parameterised

#: Every shortcut assumes these.
PLAY = ("moves", "apply", "outcome")


def writers(cls: type, name: str) -> list[type]:
    """The game classes that wrote a method, the one in force first.

    A mixin counts as the class that took it in.
    """
    owners = [base for base in cls.__mro__ if name in vars(base)]
    games = [base for base in reversed(cls.__mro__) if issubclass(base, Parameterised)]
    return [next(game for game in games if issubclass(game, owner)) for owner in owners]


def overridden(cls: type, since: type, names: Iterable[str]) -> list[str]:
    """Those of the methods that `cls` does not have as its base `since` had them."""
    return [
        name for name in names if getattr_static(cls, name, None) is not getattr_static(since, name, None)
    ]


def overrides(game: object, since: type, *names: str) -> bool:
    """Whether a game has overridden any of these methods of its base `since`."""
    return bool(overridden(type(game), since, names))
