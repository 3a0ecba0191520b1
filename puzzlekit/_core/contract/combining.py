"""`combine`: several changes to one game, all at once."""

import linecache
import types
from collections import Counter
from typing import Any

from puzzlekit._core.errors import brief

from .game import WRITTEN_AT, Game
from .parameters import explicit


def combine(*variants: type[Game[Any]] | Game[Any]) -> type[Game[Any]]:
    """A class with the changes of them all: `pk.combine(Skater, Slow)`. A game brings its parameters.

    Where two override one rule, the earlier must call `super()`. If it would hide the other's, or if two set
    a parameter differently, they are refused by that name.
    """
    for each in variants:
        if not (isinstance(each, Game) or (isinstance(each, type) and issubclass(each, Game))):
            raise TypeError(f"combine takes games or their classes, not {brief(each)}.")
    if len(variants) < 2:
        raise TypeError("combine takes two variants or more, as in pk.combine(Skater, Slow).")
    classes = list(dict.fromkeys(each if isinstance(each, type) else type(each) for each in variants))
    bases = [
        cls for cls in classes if not any(issubclass(other, cls) for other in classes if other is not cls)
    ]
    _check_one_game(bases)
    values: dict[str, Any] = {}
    for game in (each for each in variants if isinstance(each, Game)):
        for name, value in explicit(game).items():
            if values.setdefault(name, value) != value:
                raise TypeError(
                    f"Two variants both change {name}: to {brief(values[name])}, and to {brief(value)}."
                )
    name = "And".join(base.__name__ for base in bases) + ("" if len(bases) > 1 else "Combined")
    body = {"__module__": "__main__", **values}
    cls = types.new_class(name, tuple(bases), exec_body=lambda names: names.update(body))
    # A save or a page carries a class as text, so this one is given the text that a designer would write.
    lines = [f"class {name}({', '.join(base.__name__ for base in bases)}):\n"]
    lines += [f"    {each} = {value!r}\n" for each, value in values.items()] or ["    pass\n"]
    file = f"<combined {id(cls)}>"
    linecache.cache[file] = sum(map(len, lines)), None, lines, file
    setattr(cls, WRITTEN_AT, (file, 1))
    # Its first game is what shows whether one of them hides another.
    cls()
    return cls


def _check_one_game(bases: list[type[Game[Any]]]) -> None:
    """A base that was defined again is another class, and would hide every rule of its namesake."""
    family = {each for base in bases for each in base.__mro__ if each.__module__ == base.__module__}
    for name, times in Counter(each.__name__ for each in family).items():
        if times > 1:
            raise TypeError(f"These come from different versions of {name}. Run their cells again, in order.")
