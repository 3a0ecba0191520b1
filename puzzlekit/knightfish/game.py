"""The game: a strike, step by step, and what the lab and the workbench ask of it."""

import math
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from puzzlekit.kit import (
    Bot,
    Change,
    Event,
    Hint,
    IllegalMove,
    Scene,
    Ui,
    check_fact_names,
    listening,
    settle_seed,
    shortcut,
    table,
)

from . import narration, notation
from .bot import planning, quick
from .bot.rating import field_of
from .levels import DIFFICULTIES
from .picture import board
from .pieces import ART
from .rules import Rules, legend_of
from .state import State
from .tables import GLANCE, Tables, check_symbols, tables_of

_COUNTS = [bytes([count]) for count in range(256)]
# A NamedTuple's own constructor would take a tenth of the time of a move.
_new = tuple.__new__


def _add_strike(strikes: bytes, square: int) -> tuple[bytes, int]:
    """The counts with one more on a square, and the layer that this completes, or else 0."""
    had = strikes[square]
    strikes = strikes[:square] + _COUNTS[had + 1] + strikes[square + 1 :]
    return strikes, had + 1 if had not in strikes and min(strikes) > had else 0


def _check_listed(game: Rules, state: State, move: str) -> None:
    """Refuse a square out of reach, unless a subclass's `moves` has added it."""
    if move not in game.moves(state):
        raise IllegalMove(game.why_not(state, move))


class Knightfish(Rules):
    """A hammering puzzle by Aenor. To strike a square, play its name, such as "c4".

    In the rules that a subclass may override, a symbol is its letter, a sequence is a string of letters, and
    a square is (column, row), counted from (0, 0) at a1.
    """

    title = "Knightfish"
    designer = "Aenor"

    @table
    def __tables(self) -> Tables:
        return tables_of(self)

    # Play

    def start(self, seed: int | None = None) -> State:
        seed = settle_seed(seed)
        symbols = self.__tables.deal(seed)
        return State(symbols, bytes(len(symbols)), None, "", 0, frozenset(), seed)

    def moves(self, state: State, seat: int | None = None) -> list[str]:
        if seat and seat != 1:
            return []
        tables, strikes, at = self.__tables, state.strikes, state.at
        if at is None:
            reach = tables.anywhere
        else:
            reach = tables.targets[at][tables.steering(state) if tables.wild_at_once else state.symbols[at]]
        # On Python 3.11 a comprehension costs a call, which is a tenth of the time of a move.
        moves, depth = [], tables.depth
        for square in reach:
            if strikes[square] < depth:
                moves.append(tables.names[square])
        return moves

    def apply(self, state: State, move: str) -> State:
        told: list[Event] = []
        after = self._play(state, move, told if listening() else None)
        for event in told:
            self.tell(event.kind, event.text, event.why, **event.data)
        return after

    def _play(self, state: State, move: str, events: list[Event] | None = None) -> State:
        tables = self.__tables
        symbols, strikes, at, sequence, score, combos, seed = state
        try:
            square = tables.numbers[move]
        except (KeyError, TypeError):
            raise IllegalMove(self.why_not(state, move)) from None
        if strikes[square] >= tables.depth:
            raise IllegalMove(self.why_not(state, move))

        # The hammer goes where its symbol leads, and the square that it leaves gets a new one.
        if at is not None:
            symbol = symbols[at]
            if square not in tables.targets[at][tables.steering(state) if tables.wild_at_once else symbol]:
                _check_listed(self, state, move)
            symbol = tables.next_symbol(state, at, symbol, strikes[at])
            symbols = f"{symbols[:at]}{symbol}{symbols[at + 1 :]}"

        # The symbol struck scores its points, times any combo that it ends.
        sequence += symbols[square]
        points, combo, remembered = tables.settled.get(sequence[GLANCE]) or tables.look_back(sequence)
        if combo and combo not in combos:
            combos |= {combo}

        # The square cools by one strike, which may complete a layer.
        strikes, layer = _add_strike(strikes, square)
        if layer:
            points += tables.bonuses[layer]

        after = _new(State, (symbols, strikes, square, sequence[remembered], score + points, combos, seed))
        if events is not None:
            events += narration.of_strike(self, state, after, square)
        return after

    def outcome(self, state: State, seat: int | None = None) -> str | None:
        if self.moves(state):
            return None
        return "finished" if self.__tables.strikes_left(state) else "won"

    def score(self, state: State, seat: int | None = None) -> float:
        return state.score

    def rating(self, score: float) -> str:
        """A score in a word, "Botched" to "Incredible", by its rank among bots' games under these rules."""
        return field_of(self).word(score)

    def why_not(self, state: State, move: str) -> str:
        return narration.refusal(self, state, move) or super().why_not(state, move)

    def parse(self, state: State, typed: str) -> str:
        return notation.read_square(self.__tables, typed)

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return board.draw(self, state, events)

    def facts(self, state: State) -> dict[str, Any]:
        return notation.facts(self.__tables, state)

    def position(self, seed: int | None = None, **facts: Any) -> State:
        """A position from `at`, `symbols` and `strikes`. It also takes `sequence`, `score` and `combos`."""
        check_fact_names(self, facts, State._fields)
        return notation.position(self.__tables, self.start(seed), facts)

    def setup(self, state: State) -> dict[str, Any]:
        combos = sorted(map(list, state.combos))
        return super().setup(state) | {"sequence": state.sequence, "score": state.score, "combos": combos}

    def level_defaults(self) -> Mapping[str, Any]:
        symbols, wild = DIFFICULTIES[self.difficulty]
        added = "".join(letter for letter in legend_of(self) if letter not in ART)
        return {"symbols": "".join(s for s in symbols if s in legend_of(self)) + added, "wild": wild}

    def check_parameters(self) -> None:
        check_symbols(self)

    # For the lab and the workbench

    @shortcut()
    def search_key(self, state: State) -> Hashable:
        return state.symbols, state.strikes, state.at, state.seed

    @shortcut()
    def estimate(self, state: State) -> float:
        return math.inf if self.__tables.is_cut_off(state) else self.__tables.strikes_left(state)

    def evaluate(self, state: State, seat: int) -> float:
        return self.score(state)

    def measures(self, state: State) -> dict[str, float]:
        return {
            "strikes": sum(state.strikes),
            "silver": state.strikes.count(self.__tables.depth),
            "layers": min(state.strikes),
            "best_multiplier": max((combo.multiplier for combo in state.combos), default=1),
        }

    def ending(self, state: State) -> str:
        outcome, tables = self.outcome(state), self.__tables
        if outcome == "finished" and tables.is_stranded(state):
            return f"stranded in layer {min(state.strikes) + 1}"
        return "all silver" if outcome == "won" and not tables.strikes_left(state) else super().ending(state)

    def bots(self) -> Mapping[str, Bot]:
        return {
            "expert": planning.expert,
            "scorer": planning.scorer,
            "safe": quick.safe,
            "combo": quick.combo,
            "crafty": quick.crafty,
        }

    def hint(self, state: State, seat: int, rng: Random) -> Hint | None:
        expert = self.bots().get("expert")
        if not expert or not self.moves(state):
            return None
        return narration.hint(self, state, expert(self, state, seat, rng))

    def landing(self, state: State, move: str) -> tuple[float, float] | None:
        square = self.__tables.numbers.get(move)
        return None if square is None else (square % self.size, square // self.size)

    def summary(self, state: State, seat: int) -> Sequence[str]:
        return narration.summary(self, state, self.rating(self.score(state)))

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        return {"Score": self.score(state), "Strikes": sum(state.strikes)}

    def offer(self, state: State) -> tuple[str, Change] | None:
        harder = dict(pairwise(DIFFICULTIES)).get(self.difficulty)
        if not (harder and self.outcome(state) and field_of(self).is_good(self.score(state))):
            return None
        # Symbols that were chosen by hand overrule the difficulty's.
        same = self.replace(difficulty=harder).params == {**self.params, "difficulty": harder}
        return None if same else (f"Try {harder}", Change(difficulty=harder))
