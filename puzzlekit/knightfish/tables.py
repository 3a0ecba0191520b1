"""Tables filled by calling a game's rules, so that play, solver and bots need not call them again."""

from collections.abc import Callable, Mapping
from functools import cache
from numbers import Number
from statistics import fmean
from typing import Any, TypeAlias

from puzzlekit.kit import Memo, ParameterError, blame, brief, mix, overrides, table

from .rules import Rules, legend_of, may_grow, reach_of, squares_of
from .state import BLANK, WILD, Combo, Square, State, Symbol, square_name

#: What a strike scores, the combo that multiplied it, and the part of the sequence to remember.
_Scored: TypeAlias = tuple[float, Combo | None, slice]
#: The last three symbols mostly settle what a strike scores.
GLANCE = slice(-3, None)


@cache
def _keys(square: str, depth: int) -> tuple[int, ...]:
    return tuple(mix(0, "symbol", square, strikes) for strikes in range(depth))


def _number(rule: Callable[..., Any], answer: Any) -> Any:
    if not isinstance(answer, Number):
        blame(rule, ParameterError(f"{rule.__name__} must give a number, not {brief(answer)}."))
    return answer


class Tables:
    """Squares are numbered as in a State."""

    def __init__(self, game: Rules) -> None:
        self._game = game
        self.depth = game.strikes
        self.wild_at_once = game.wild_at_once
        #: A designer's `apply` may reopen a finished square, which is then worth nothing and leads nowhere.
        self.legend = legend_of(game) | {BLANK: Symbol("blank", 0)}
        squares = [(x, y) for y in reversed(range(game.size)) for x in range(game.size)]
        self.names = [square_name(square) for square in squares]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        numbered, reach = {square: number for number, square in enumerate(squares)}, reach_of(game)

        #: targets[square][symbol]: where that symbol leads on an empty board, in the order of their names.
        self.targets = [
            {s: tuple(map(numbered.__getitem__, reach[s, at])) for s in legend_of(game)} | {BLANK: ()}
            for at in squares
        ]
        self.anywhere = tuple(numbered[square] for square in sorted(squares))
        #: bags[square][old symbol]: what the next symbol is drawn from.
        self.bags = [{s: self._bag(square, s) for s in self.legend} for square in squares]
        # Two keyed mixes and one product make a draw, since a fresh mix would be a fifth of a move's time.
        self._luck: Memo[int, int] = Memo(lambda seed: mix(seed, "symbol"), limit=256)
        self._keys = [_keys(name, self.depth) for name in self.names]
        firsts = zip(self.bags, self._keys, strict=True)
        self._first_draws = [(bags[BLANK], len(bags[BLANK]), keys[0]) for bags, keys in firsts]

        self._longest = game.longest_sequence()
        if not isinstance(self._longest, int) or self._longest < 9:
            told = f"longest_sequence must give a whole number from 9, not {brief(self._longest)}."
            blame(game.longest_sequence, ParameterError(told))
        self._only_usual_combos = not overrides(game, Rules, "combos")
        self._scored: Memo[str, _Scored] = Memo(self._score)
        #: By the last symbols, where these settle it. A plain dict is read faster than a Memo.
        self.settled: dict[str, _Scored] = {}
        self._answers: dict[str, _Scored] = {}
        self._may_grow: Memo[str, bool] = Memo(lambda ending: may_grow(game, ending))
        self._combos: Memo[str, dict[str, Combo]] = Memo(self._combos_ending)
        self.typical_points = fmean(abs(self.legend[symbol].points) for symbol in game.symbols) or 1
        layers = range(1, self.depth + 1)
        self.bonuses = [0, *(_number(game.layer_bonus, game.layer_bonus(layer)) for layer in layers)]
        self.wild_layers = {layer for layer in layers[:-1] if game.earns_wild(layer)}

    # Where the hammer can go

    def in_reach(self, state: State) -> dict[str, int]:
        """The squares that the hammer's symbol leads to, finished or not, by their names."""
        squares = self.anywhere if state.at is None else self.targets[state.at][self.steering(state)]
        return {self.names[square]: square for square in squares}

    def steering(self, state: State) -> str:
        """The symbol that says where the next strike may fall."""
        if state.at is None or (self.wild_at_once and self.earned_wild(state)):
            return WILD
        return state.symbols[state.at]

    def strikes_left(self, state: State) -> int:
        return self.depth * len(state.strikes) - sum(state.strikes)

    def is_stranded(self, state: State) -> bool:
        closed = all(state.strikes[square] >= self.depth for square in self.in_reach(state).values())
        return closed and self.strikes_left(state) > 0

    def is_cut_off(self, state: State) -> bool:
        """Whether every symbol to come is in sight, and none of them reaches some unfinished square."""
        at, strikes, depth = state.at, state.strikes, self.depth
        if at is None or strikes[at] < depth or min(strikes) < depth - 1:
            return False
        unfinished = [square for square, count in enumerate(strikes) if count < depth]
        reached = set(self.targets[at][self.steering(state)])
        for square in unfinished:
            reached.update(self.targets[square][state.symbols[square]])
        return not reached.issuperset(unfinished)

    # What a square shows next

    def deal(self, seed: int) -> str:
        """The opening symbols: the first draw of every square at once."""
        luck = self._luck[seed]
        return "".join([bag[(luck * key >> 64) % size] for bag, size, key in self._first_draws])

    def next_symbol(self, state: State, square: int, old: str, struck: int) -> str:
        """What a square shows when the hammer leaves it: nothing, the wild, or a symbol that it draws.

        The draw depends on how often the square has been struck, and not on the order of play.
        """
        if struck >= self.depth:
            return BLANK
        may_be_wild = struck in self.wild_layers and struck - 1 not in state.strikes
        if may_be_wild and square == state.at and self.leaves_wild(state):
            return WILD
        bag = self.bags[square][old]
        luck = self._luck[state.seed]
        return bag[(luck * self._keys[square][struck] >> 64) % len(bag)]

    def earned_wild(self, state: State) -> bool:
        """Whether the latest strike did. One that completes a layer leaves no square with fewer strikes."""
        if state.at is None:
            return False
        layer = state.strikes[state.at]
        return layer in self.wild_layers and layer - 1 not in state.strikes and layer == min(state.strikes)

    def leaves_wild(self, state: State) -> bool:
        """Whether the square just struck gets the wild as its next symbol."""
        return not self.wild_at_once and self.earned_wild(state)

    def _bag(self, square: Square, old: str) -> str:
        game = self._game
        answer = game.bag(square, None if old == BLANK else old)
        bag = "".join(map(str, answer or ()))
        if not bag or not legend_of(game).keys() >= set(bag):
            told = f"The bag for {square_name(square)} must hold symbols from the legend, not {brief(bag)}."
            blame(game.bag, ParameterError(told))
        return bag

    # What a strike scores

    def strike(self, sequence: str, symbol: str) -> tuple[float, Combo | None, str]:
        """The points for striking a symbol next, the combo that multiplied them, and the new sequence."""
        sequence += symbol
        points, combo, remembered = self.settled.get(sequence[GLANCE]) or self.look_back(sequence)
        return points, combo, sequence[remembered]

    def combo(self, sequence: str) -> Combo | None:
        """The combo that multiplied the last of these symbols."""
        return self.strike(sequence[:-1], sequence[-1])[1] if sequence else None

    def look_back(self, sequence: str) -> _Scored:
        """The score of a sequence that a glance does not settle, or has not yet."""
        return self.settled.get(sequence[-4:]) or self._settle(sequence)

    def _settle(self, sequence: str) -> _Scored:
        """Score a sequence by a short ending if no earlier symbol could matter, or else as a whole."""
        if self._stands_aside(sequence[-1]):
            return self.settled.setdefault(sequence[GLANCE], self._scored[sequence[-1]])
        for length in range(3, 7) if self._only_usual_combos else ():
            ending = sequence[-length:]
            if len(ending) < 3 or not self._may_grow[ending]:
                return self.settled.setdefault(ending, self._shared(self._scored[ending]))
        return self._scored[sequence]

    def _shared(self, scored: _Scored) -> _Scored:
        """One copy of each answer keeps the table small enough for the processor's cache."""
        return self._answers.setdefault(repr(scored), scored)

    def _stands_aside(self, symbol: str) -> bool:
        return symbol == BLANK or self._game.stands_aside(symbol)

    def _score(self, sequence: str) -> _Scored:
        game, points = self._game, self.legend[sequence[-1]].points
        if self._stands_aside(sequence[-1]):
            return points, None, slice(-1)
        combos = self._combos[sequence].values()
        times = _number(game.multiplier, game.multiplier([combo.multiplier for combo in combos]))
        remembered = slice(-max([self._longest - 1, *(combo.length for combo in combos)]), None)
        if not combos or times == 1:
            return points * times, None, remembered
        name, length, _ = max(combos, key=lambda combo: combo.multiplier)
        return points * times, Combo(name, length, times), remembered

    def _combos_ending(self, sequence: str) -> dict[str, Combo]:
        """The longest combo of each name that ends where the sequence does."""
        # A loop, since recursion would overflow on a chain of a thousand.
        known = next((i for i in range(1, len(sequence)) if sequence[i:] in self._combos), len(sequence))
        found = self._combos.get(sequence[known:], {})
        for start in reversed(range(known)):
            ending = sequence[start:]
            if made := self._combos_of(ending):
                found = found | {name: Combo(name, len(ending), times) for name, times in made.items()}
            self._combos[ending] = found
        return found

    def _combos_of(self, sequence: str) -> Mapping[str, float]:
        made = self._game.combos(sequence)
        if made and not (isinstance(made, Mapping) and all(isinstance(n, Number) for n in made.values())):
            told = f'combos must give names with multipliers, like {{"Pair": 2}}, not {brief(made)}.'
            blame(self._game.combos, ParameterError(told))
        return made


tables_of = table(Tables)


def listed_squares(game: Rules, state: State) -> list[int]:
    """The squares that `moves` lists. A subclass may list moves of other kinds too."""
    numbers = tables_of(game).numbers
    return [numbers[move] for move in game.moves(state) if move in numbers]


def check_symbols(game: Rules) -> None:
    symbols, size = game.symbols, game.size
    known = [letter for letter in legend_of(game) if letter != WILD]
    if not symbols:
        raise ParameterError(f"symbols needs at least one of {' '.join(known)}.")
    if WILD in symbols:
        raise ParameterError("symbols takes no W: the wild is earned by a layer, never drawn. Set wild=True.")
    for letter in symbols:
        if letter not in known:
            knight = " The knight is N." if letter == "K" else ""
            raise ParameterError(f"There is no symbol {letter!r}. Choose from {' '.join(known)}.{knight}")
        if symbols.count(letter) > 1:
            raise ParameterError(
                f"symbols has {letter!r} twice. To draw it more often, override the rule bag."
            )
        symbol = legend_of(game)[letter]
        if not (symbol.leaps or symbol.slides or any(game.allowed(letter, at) for at in squares_of(game))):
            raise ParameterError(
                f"{letter!r} has no move. Give it leaps or slides, or override the rule reach."
            )
    bare = [
        square_name(square)
        for square in squares_of(game)
        if not any(game.allowed(s, square) for s in symbols)
    ]
    if bare:
        where = ", ".join(bare[:6]) + (f" and {len(bare) - 6} more" if len(bare) > 6 else "")
        raise ParameterError(
            f"With symbols={symbols!r} on a board of size {size}, no symbol is allowed on {where}: "
            "a symbol must have a move from its square. Add a symbol such as 1, or change the size."
        )
