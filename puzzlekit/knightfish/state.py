"""The words of the game: squares, symbols, combos, and a position, which is also plain data."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import puzzlekit.kit as kit
from puzzlekit.kit import Art, ParameterError, Squares, brief, check_list, check_number, read_rows

if TYPE_CHECKING:
    from .rules import Knightfish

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


@kit.quick_replace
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
        self.finished = bytes([depth]) * size**2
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


# A position as plain data, read back as people type it


def facts_of(game: "Knightfish", state: State) -> dict[str, Any]:
    rows = [slice(start, start + game.size) for start in range(0, game.size**2, game.size)]
    return {
        "at": None if state.at is None else game.layout.names[state.at],
        "symbols": [state.symbols[row] for row in rows],
        "strikes": ["".join(map(str, state.strikes[row])) for row in rows],
    }


def beyond_facts(game: "Knightfish", state: State) -> dict[str, Any]:
    """What else a save needs to set up this very position."""
    more = {"sequence": state.sequence, "score": state.score, "combos": sorted(map(list, state.combos))}
    if state.taken_back:
        more["taken_back"] = [game.layout.names[at] for at in state.taken_back]
    return more


def read_position(game: "Knightfish", start: State, given: Mapping[str, Any]) -> State:
    kit.check_fact_names(game, given, start._fields)
    at = None if given.get("at") is None else _square(game, start, given["at"])
    strikes, symbols = start.strikes, start.symbols
    rows, counts = [str(row) for row in range(game.size, 0, -1)], "0123456789"[: game.strikes + 1]
    if "strikes" in given:
        strikes = bytes(map(int, read_rows("strikes", given["strikes"], rows, game.size, counts)))
    if "symbols" in given:
        symbols = read_rows("symbols", given["symbols"], rows, game.size, "".join(game.known_symbols))
    bare = [struck == game.strikes and square != at for square, struck in enumerate(strikes)]
    for square, symbol in enumerate(symbols):
        if symbol == BLANK and not bare[square]:
            why = "the hammer is on it" if square == at else "it is not finished"
            raise ParameterError(f"symbols: {game.layout.names[square]} needs a symbol, since {why}.")
    taken_back = check_list("taken_back", given.get("taken_back", ()))
    return start._replace(
        symbols="".join(BLANK if blank else symbol for symbol, blank in zip(symbols, bare, strict=True)),
        strikes=strikes,
        at=at,
        sequence=_sequence(game, given.get("sequence", "")),
        score=check_number("score", given.get("score", 0)),
        combos=_combos(given.get("combos", ())),
        taken_back=tuple(sorted(_square(game, start, name) for name in taken_back)),
    )


def not_a_square(game: "Knightfish", typed: object) -> str:
    last = game.layout.names[game.layout.everywhere[-1]]
    return f"{brief(typed)} is not a square. They go from a1, at the bottom left, to {last}."


def _square(game: "Knightfish", start: State, typed: Any) -> int:
    try:
        return game.layout.number_named[game.parse(start, typed)]
    except (kit.IllegalMove, KeyError):
        raise ParameterError(not_a_square(game, typed)) from None


def _sequence(game: "Knightfish", typed: Any) -> str:
    sequence = kit.squeeze(kit.clean(typed, 2000, ParameterError)).upper()
    if not set(sequence) <= game.known_symbols.keys() - {BLANK}:
        raise ParameterError(f"sequence is the symbols last struck, such as '12', not {brief(typed)}.")
    kept = ""
    for symbol in sequence:
        _, _, kept = game.strike_worth(kept, symbol)
    return kept


def _combos(listed: Any) -> frozenset[Combo]:
    try:
        return frozenset(Combo(str(name), int(n), check_number("combos", times)) for name, n, times in listed)
    except (TypeError, ValueError, OverflowError):
        told = f"combos is a list of [name, length, multiplier], not {brief(listed)}."
        raise ParameterError(told) from None
