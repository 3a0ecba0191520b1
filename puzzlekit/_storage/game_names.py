"""A save names a class that `import puzzlekit` gives, and carries the text of any other."""

from itertools import takewhile
from typing import Any

import puzzlekit
from puzzlekit._core.contract.game import Game


def _offered(name: str) -> type[Game[Any]] | None:
    found = getattr(puzzlekit, name) if name in puzzlekit.__all__ else None
    return found if isinstance(found, type) and issubclass(found, Game) else None


def game_named(name: str) -> type[Game[Any]] | None:
    """A game has a public folder. The other classes, such as `Game`, are there to build on."""
    found = _offered(name)
    return found if found and not found.__module__.startswith("puzzlekit._") else None


def family(cls: type) -> type:
    """The game of which a class is a variant, or the class itself."""
    own = takewhile(lambda base: _offered(base.__name__) is not base, cls.__mro__)
    return named_base(cls) or [cls, *(base for base in own if issubclass(base, Game))][-1]


def goes_by_name(cls: type) -> bool:
    return game_named(cls.__name__) is cls


def named_base(cls: type) -> type[Game[Any]] | None:
    """The class itself if it goes by name, or else the nearest base that does."""
    return next(filter(goes_by_name, cls.__mro__), None)


def spelt(cls: type) -> str:
    """The class as a cell would write it."""
    return "pk." * (_offered(cls.__name__) is cls) + cls.__name__
