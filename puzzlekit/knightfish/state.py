"""The words of the game: squares, symbols, combos and positions."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from puzzlekit.kit import Art

#: A column and a row, counted from (0, 0) at a1.
Square: TypeAlias = tuple[int, int]
Step: TypeAlias = tuple[int, int]

WILD = "W"
#: What a finished square shows in place of a symbol.
BLANK = "-"
KINDS = ("number", "chess", "neither")


class Symbol(NamedTuple):
    """What a square can show. `kind` is "number", "chess" or "neither", and a number has a `value` for runs.

    `leaps` are jumps, and `slides` are lines followed to the edge. Each is also turned and mirrored, so a
    knight is `leaps=[(1, 2)]` and a rook is `slides=[(1, 0)]`. With no `picture`, its letter is drawn.
    A picture should be about 0.6 of a square across. A number named by a digit needs no `value`.
    """

    name: str
    points: int
    kind: str = "neither"
    leaps: Sequence[Step] = ()
    slides: Sequence[Step] = ()
    picture: Art = ()
    value: int | None = None

    def __repr__(self) -> str:
        shown = {name: value for name, value in self._asdict().items() if name != "picture" and value}
        return f"Symbol({', '.join(f'{name}={value!r}' for name, value in shown.items())})"


class Combo(NamedTuple):
    """A combo that was made: its name, how many symbols it took, and what the strike was multiplied by."""

    name: str
    length: int
    multiplier: float

    def __str__(self) -> str:
        return f"{self.name} of {self.length} ×{self.multiplier:g}"


class State(NamedTuple):
    """A position. Squares are numbered in reading order, from 0 at the top left."""

    #: The symbol that each square shows.
    symbols: str
    #: How often each square has been struck.
    strikes: bytes
    #: The square just struck.
    at: int | None
    #: The latest symbols struck, as many as `combos` may yet be asked about.
    sequence: str
    score: float
    #: Every combo made so far.
    combos: frozenset[Combo]
    seed: int


def every_way(steps: Sequence[Step]) -> list[Step]:
    """The steps, turned and mirrored.

    >>> every_way([(1, 0)])
    [(-1, 0), (0, -1), (0, 1), (1, 0)]
    """
    mirrored = {(x * dx, y * dy) for dx, dy in steps for x in (1, -1) for y in (1, -1)}
    return sorted((mirrored | {(dy, dx) for dx, dy in mirrored}) - {(0, 0)})


def square_name(square: Square) -> str:
    return f"{chr(ord('a') + square[0])}{square[1] + 1}"
