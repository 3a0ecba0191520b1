"""Tables filled by calling a game's rules, so that play, solver and bots need not call them again."""

from __future__ import annotations

from collections.abc import Callable
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..._core.chance import mix
from ..._core.errors import ParameterError, brief
from .state import BLANK, WILD, Combo, State, square_name

if TYPE_CHECKING:
    from .rules import Knightfish

K = TypeVar("K")
V = TypeVar("V")

#: A designer's combo can make sequences of any length, so a table starts afresh when it gets this big.
_MOST_ENTRIES = 200_000
#: Every sequence of up to this many symbols is shown to the `combos` rule, whatever `longest_combo` is.
_LEAST_MEMORY = 5


class Memo(dict[K, V]):
    """A dict that works out what it lacks."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class Strike(NamedTuple):
    """What a symbol scores, the combo that multiplied it, and the sequence that it leaves."""

    score: float
    combo: Combo | None
    sequence: str


class Forge:
    """Squares are numbered as in a State."""

    def __init__(self, game: Knightfish) -> None:
        self._game = game
        size = game.size
        self.depth = game.strikes
        self.wild_at_once = game.wild_at_once
        self.legend = game._legend
        self.squares = [(x, y) for y in reversed(range(size)) for x in range(size)]
        self.names = [square_name(square) for square in self.squares]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self._numbers_by_place = {square: number for number, square in enumerate(self.squares)}
        self._memory = max(_LEAST_MEMORY, game.longest_combo)
        everywhere = range(len(self.squares))

        #: targets[square][symbol]: where that symbol leads on an empty board, in the order of their names.
        self.targets = [self._targets_from(square) for square in everywhere]
        #: bags[square][old symbol]: what the next symbol is drawn from.
        self.bags = [self._bags_of(square) for square in everywhere]
        #: keys[square][strikes]: names the draw, so that it does not depend on the order of play.
        self.keys = [[mix(0, "symbol", name, n) for n in range(self.depth)] for name in self.names]
        self.anywhere = self._in_order(set(everywhere))
        #: strike[sequence + symbol]
        self.strike: Memo[str, Strike] = Memo(self._strike)
        self._combos: Memo[str, dict[str, Combo]] = Memo(self._combos_ending)
        self.typical_points = fmean(abs(self.legend[symbol].points) for symbol in game.symbols) or 1
        self.bonuses = [0, *(game.layer_bonus(layer) for layer in range(1, self.depth + 1))]
        self.wild_layers = {layer for layer in range(1, self.depth) if game.earns_wild(layer)}

    def earned_wild(self, state: State) -> bool:
        """Whether the latest strike did. One that completes a layer leaves no square with fewer strikes."""
        if state.at is None:
            return False
        layer = state.strikes[state.at]
        return layer in self.wild_layers and layer - 1 not in state.strikes and layer == min(state.strikes)

    def steering(self, state: State) -> str:
        """The symbol that says where the next strike may fall."""
        if state.at is None or (self.wild_at_once and self.earned_wild(state)):
            return WILD
        return state.symbols[state.at]

    def _in_order(self, squares: set[int]) -> tuple[int, ...]:
        return tuple(sorted(squares, key=self.squares.__getitem__))

    def _targets_from(self, square: int) -> Memo[str, tuple[int, ...]]:
        def targets(symbol: str) -> tuple[int, ...]:
            places = self._game._reached(symbol, self.squares[square])
            return self._in_order({self._numbers_by_place[place] for place in places})

        return Memo(targets)

    def _bags_of(self, square: int) -> Memo[str, str]:
        def bag(old: str) -> str:
            symbols = "".join(self._game.bag(self.squares[square], None if old == BLANK else old))
            if not symbols or not set(symbols) <= self.legend.keys():
                raise ParameterError(
                    f"The bag for {self.names[square]} must hold symbols from the legend, not {brief(symbols)}."
                )
            return symbols

        return Memo(bag)

    def _combos_ending(self, sequence: str) -> dict[str, Combo]:
        """The longest combo of each name that ends where the sequence does."""
        # A loop, since recursion would overflow on a chain of a thousand.
        known = next((i for i in range(1, len(sequence)) if sequence[i:] in self._combos), len(sequence))
        found = self._combos.get(sequence[known:], {})
        for start in reversed(range(known)):
            ending = sequence[start:]
            if made := self._game.combos(ending):
                found = found | {name: Combo(name, len(ending), times) for name, times in made.items()}
            self._combos[ending] = found
        return found

    def _strike(self, sequence: str) -> Strike:
        symbol = sequence[-1]
        points = self.legend[symbol].points
        if self._game.stands_aside(symbol):
            return Strike(points, None, sequence[:-1])
        combos = self._combos[sequence].values()
        if not combos:
            return Strike(points * self._game.multiplier([]), None, sequence[1 - self._memory :])
        times = self._game.multiplier([combo.multiplier for combo in combos])
        name, length, _ = max(combos, key=lambda combo: combo.multiplier)
        kept = max(self._memory - 1, *(combo.length for combo in combos))
        return Strike(points * times, Combo(name, length, times) if times != 1 else None, sequence[-kept:])
