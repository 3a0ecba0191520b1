"""What a clue is, and how a method becomes a kind of clue."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from string import Formatter
from typing import Any, NamedTuple, TypeAlias, TypeVar

from puzzlekit.kit import Art, rule

from .lines import SIZE, Patterns

Line: TypeAlias = tuple[int, ...]
Test = TypeVar("Test", bound=Callable[..., Any])

#: What a line gets when no kind with any weight is true of it.
BLANK = "blank"
FRUIT_ARGUMENTS = ("f", "g", "h")
_RANGES = {**dict.fromkeys(FRUIT_ARGUMENTS, range(1, 4)), "n": range(SIZE + 1)}


class Kind(NamedTuple):
    arguments: tuple[str, ...]
    english: str
    pirate: str
    picture: str | Callable[..., Art]
    weight: float
    #: Whether it is true of other lines than the kind that first had its name.
    redefined: bool = False


class Clue(NamedTuple):
    """A kind with its arguments, and the patterns of which it is true."""

    name: str
    kind: Kind
    values: Mapping[str, int]
    patterns: Patterns


def clue(
    english: str, pirate: str = "", picture: str | Callable[..., Art] = "?", weight: float = 10
) -> Callable[[Test], Test]:
    """Make a method a kind of clue, named after it. The method says whether the clue is true of a line.

    It takes `line`, six fruits from 1 to 3, then any of `f`, `g`, `h` (different fruits) and `n` (0 to 6).
    The words follow "Row B", and may hold {f} (cherry), {a_f} (a cherry), {fs} (cherries), {n}, {n_cells}
    and {fruit}. `picture` is a strip of signs such as "f . . f", or a function that gets the fruits' pictures
    and `n`, and returns art two squares wide.

    The signs are `f`, `g` and `h`; `a`, `b` and `c` for any fruit; `.` for a cell and `n` for that many
    cells; `x` for not, `>` for an arrow, `:` for equals and `|` for a mirror. Other words are written as they
    are. A trait named after the clue, such as `bookends_weight`, puts its weight in the Parameters tab.

    If you override a kind such as `mirror`, mark it again to give it new words. Otherwise the board shows the
    kind's name and your docstring.
    """
    if not isinstance(english, str):
        raise TypeError('A clue needs its words: write @clue("starts with {a_f}") above the method.')

    def mark(test: Test) -> Test:
        arguments = tuple(inspect.signature(test).parameters)[2:]
        if test.__name__ == BLANK or not set(arguments) <= _RANGES.keys():
            raise TypeError(
                f"The clue {test.__name__!r} must take (self, line), then any of f, g, h and n, "
                f"and may not be named {BLANK!r}."
            )
        known = {"fruit"}.union(*({a, "n_cells"} if a == "n" else {a, f"a_{a}", f"{a}s"} for a in arguments))
        for _, field, _, _ in Formatter().parse(f"{english} {pirate}"):
            if field is not None and field not in known:
                raise TypeError(
                    f"The words of the clue {test.__name__!r} use {{{field}}}. "
                    f"They can use: {', '.join(sorted(known))}."
                )
        test.__doc__ = test.__doc__ or f"Whether the line {english}."
        test.clue_kind = Kind(arguments, english, pirate or f"{english}, arr", picture, weight)  # type: ignore[attr-defined]
        return rule(test, new=True)

    return mark


def argument_lists(arguments: tuple[str, ...]) -> Iterator[dict[str, int]]:
    for values in product(*(_RANGES[name] for name in arguments)):
        named = dict(zip(arguments, values, strict=True))
        fruits = [value for name, value in named.items() if name in FRUIT_ARGUMENTS]
        if len(set(fruits)) == len(fruits):
            yield named
