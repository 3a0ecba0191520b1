"""Knightfish, by Aenor: hammer every square of a hot iron plate until it has cooled to silver.

Each square shows a symbol and takes three strikes. You open on any square, and from then on the symbol under
the hammer limits where it can go. A square draws a new symbol when the hammer leaves it, or none if it
is finished. Play ends when the hammer has nowhere to go, and is won if every square is finished by then.

A strike scores its symbol's points, times the best combo that it ends. Completing a layer of strikes over the
whole board earns a bonus and, on hard, a wild.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product

from puzzlekit.kit import Memo, ParameterError, blame, brief, rule, table

from .parameters import Parameters, checked_legend
from .pieces import ART
from .state import WILD, Square, Symbol

_STRAIGHT, _DIAGONAL = (1, 0), (1, 1)


class Rules(Parameters):
    """The rules that a subclass may override. `Knightfish` makes a move out of them."""

    # Symbols

    @rule
    def legend(self) -> dict[str, Symbol]:
        """Each symbol by its letter. One that you add, made with `self.Symbol`, joins every difficulty."""
        legend = {}
        for n in range(1, 6):
            leaps = [(n, k) for k in (range(n + 1) if self.number_moves == "ring" else (0, n))]
            legend[str(n)] = Symbol(str(n), getattr(self, f"points_{n}"), "number", leaps, value=n)
        legend |= {
            "N": Symbol("knight", self.points_knight, "chess", leaps=[(1, 2)]),
            "B": Symbol("bishop", self.points_bishop, "chess", slides=[_DIAGONAL]),
            "R": Symbol("rook", self.points_rook, "chess", slides=[_STRAIGHT]),
            "Q": Symbol("queen", self.points_queen, "chess", slides=[_STRAIGHT, _DIAGONAL]),
            WILD: Symbol("wild", self.points_wild),
        }
        return {letter: symbol._replace(picture=ART[letter]) for letter, symbol in legend.items()}

    @rule
    def reach(self, symbol: str, square: Square) -> Iterable[Square]:
        """Where a symbol sends the hammer from a square. Finished squares and any off the board drop out."""
        if symbol == WILD:
            return list(squares_of(self))
        (x, y), on_board = square, range(self.size)
        reached = [(x + dx, y + dy) for dx, dy in legend_of(self)[symbol].leaps]
        for dx, dy in legend_of(self)[symbol].slides:
            ray = [(x + n * dx, y + n * dy) for n in on_board[1:]]
            if line := [(column, row) for column, row in ray if column in on_board and row in on_board]:
                reached += self.stops(line)
        return reached

    @rule
    def stops(self, line: list[Square]) -> Iterable[Square]:
        """Where a bishop, rook or queen may stop, given its line out to the edge: only on the last square."""
        return line[-1:]

    @rule
    def allowed(self, symbol: str, square: Square) -> bool:
        """Whether a symbol may appear on a square: only if it has a move from there on an empty board."""
        return bool(reach_of(self)[symbol, square])

    @rule
    def bag(self, square: Square, old: str | None) -> Sequence[str]:
        """What a square's next symbol is drawn from, evenly; list one twice to double its chance.

        `old` is the symbol that it had, or None at the opening.
        """
        return list(_allowed(self)[square])

    # Score

    @rule
    def combos(self, sequence: str) -> dict[str, float]:
        """The combos that this whole sequence makes, by name, each with its multiplier.

        At each strike it is asked about the last symbol, the last two, and so on up to `longest_sequence`.
        """
        n, made = len(sequence), dict[str, float]()
        different = len(set(sequence))
        if different == n <= self.longest_combo:
            legend = legend_of(self)
            kinds = {legend[symbol].kind for symbol in sequence}
            values = [legend[symbol].value or 0 for symbol in sequence]
            if kinds == {"number"} and n >= self.run_from and self.is_run(values):
                made["Run"] = self.run_times * n + self.run_offset
            if kinds == {"chess"} and n >= self.chess_set_from:
                made["Chess set"] = self.chess_set_times * n + self.chess_set_offset
            if kinds == {"number"} and n >= self.number_set_from:
                made["Number set"] = self.number_set_times * n + self.number_set_offset
        if different == 1 and n >= self.chain_from:
            made["Chain"] = self.chain_times * n + self.chain_offset
        return made

    @rule
    def longest_sequence(self) -> int:
        """The most symbols that `combos` is asked about: 12. A combo already made may grow past that."""
        return 12

    @rule
    def is_run(self, numbers: list[int]) -> bool:
        """Whether different numbers make a run: each goes up by one, or each goes down by one."""
        return {after - before for before, after in pairwise(numbers)} in ({1}, {-1})

    @rule
    def multiplier(self, multipliers: list[float]) -> float:
        """What a strike's points are multiplied by, given each combo that it ends: the highest, or else 1."""
        return max([1, *multipliers])

    @rule
    def stands_aside(self, symbol: str) -> bool:
        """Whether a symbol scores its points once and neither extends nor breaks a combo, like the wild."""
        return symbol == WILD

    @rule
    def layer_bonus(self, layer: int) -> float:
        """The bonus for the strike that brings every square up to `layer` strikes."""
        if layer == self.strikes:
            return self.finish_bonus
        return self.first_layer_bonus if layer == 1 else self.later_layer_bonus

    @rule
    def earns_wild(self, layer: int) -> bool:
        """Whether the strike that completes this layer earns the wild."""
        return self.wild


def may_grow(game: Rules, ending: str) -> bool:
    """Whether these symbols could be part of a longer combo, by `Rules.combos` as it is written above."""
    kinds, different = {legend_of(game)[symbol].kind for symbol in ending}, len(set(ending))
    return different == 1 or (len(kinds) == 1 and different == len(ending) < game.longest_combo)


@table
def squares_of(game: Rules) -> list[Square]:
    return list(product(range(game.size), range(game.size)))


@table
def legend_of(game: Rules) -> dict[str, Symbol]:
    try:
        return checked_legend(game.legend())
    except ParameterError as error:
        blame(game.legend, error)


@table
def reach_of(game: Rules) -> Memo[tuple[str, Square], list[Square]]:
    """The other squares of the board that a symbol reaches from a square."""
    board = set(squares_of(game))

    def reached(key: tuple[str, Square]) -> list[Square]:
        answer = game.reach(*key)
        places = list(answer) if isinstance(answer, Iterable) else [answer]
        if not all(isinstance(place, Iterable) and not isinstance(place, str) for place in places):
            blame(game.reach, ParameterError(f"reach must give a list like [(0, 2)], not {brief(answer)}."))
        return sorted(board.intersection(map(tuple, places)) - {key[1]})

    return Memo(reached)


@table
def _allowed(game: Rules) -> dict[Square, list[str]]:
    in_play = [symbol for symbol in legend_of(game) if symbol in game.symbols]
    return {square: [s for s in in_play if game.allowed(s, square)] for square in squares_of(game)}
