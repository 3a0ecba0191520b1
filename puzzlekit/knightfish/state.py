"""The words of the game: squares, symbols, combos and positions."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from puzzlekit.kit import Art, Squares, quick_replace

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


@quick_replace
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
    #: A square is listed once for each strike that a rule has taken back from it, to keep its draws fresh.
    taken_back: tuple[int, ...] = ()


class Layout:
    """A board's squares, each by its number in a `State`, by its `Square` and by its name."""

    def __init__(self, size: int, depth: int) -> None:
        #: The strikes that finish a square. A parameter takes several times as long to read.
        self.depth = depth
        self.plate = Squares.rectangle(size, size)
        self.squares = [(x, y) for y in reversed(range(size)) for x in range(size)]
        self.names = [f"{chr(ord('a') + x)}{y + 1}" for x, y in self.squares]
        self.number_of = {square: number for number, square in enumerate(self.squares)}
        self.number_named = {name: number for number, name in enumerate(self.names)}
        self.square_named = dict(zip(self.names, self.squares, strict=True))
        #: Where each name is in a scene, whose rows count from the top.
        self.places = {name: (number % size, number // size) for name, number in self.number_named.items()}
        #: In the order in which moves are listed: a1, a2 and so on.
        self.everywhere = tuple(self.number_of[square] for square in sorted(self.squares))
