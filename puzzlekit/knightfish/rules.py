"""Knightfish, by Aenor: hammer every square of a hot iron plate until it has cooled to silver.

Each square shows a symbol and takes three strikes. You open on any square, and from then on the symbol under
the hammer limits where it can go. A square draws a new symbol when the hammer leaves it, or none if it
is finished. Play ends when the hammer has nowhere to go, and is won if every square is finished by then.

A strike scores its symbol's points, times the best combo that it ends. Completing a layer of strikes over the
whole board earns a bonus and, on hard, a wild.

A turn reads from `apply` downwards. Then come where the hammer can go, what a square shows next, and what a
strike scores. Every number is in parameters.py, and the sentences are in themes/.
"""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from numbers import Number
from random import Random
from typing import Any, TypeAlias

from puzzlekit.kit import (
    Bot,
    Change,
    Event,
    Hint,
    IllegalMove,
    ParameterError,
    Scene,
    Ui,
    blame,
    brief,
    count,
    follows_moves,
    has_moves,
    is_heard,
    listed,
    mirrored,
    mix,
    number_from,
    refuse_answer,
    remembered,
    rule,
    shortcut,
    step,
    table,
)

from . import bot, picture, rating
from .parameters import DIFFICULTIES, Parameters, check_symbols, checked_legend
from .state import (
    BLANK,
    WILD,
    Combo,
    Layout,
    Square,
    State,
    Step,
    Symbol,
    beyond_facts,
    facts_of,
    not_a_square,
    read_position,
)
from .theme import CRAFTS, Theme, figure

#: A strike's points, the combo that multiplied them, and the part of the sequence that may matter later.
_Scored: TypeAlias = tuple[float, Combo | None, slice]

_ALONG, _DIAGONALLY = (1, 0), (1, 1)
#: The search's shortcuts hold for any symbols and any score, but not if one of these is overridden.
_READ_THE_STATE = ("strike_square", "end_turn", "steering_symbol", "next_symbol", "earned_wild")
_NO_COMBOS = frozenset[Combo]()


class Knightfish(Parameters):
    """A hammering puzzle by Aenor. To strike a square, play its name, such as "c4".

    In the rules that a subclass may override, a symbol is its letter, a sequence is a string of letters, and
    a square is (column, row), counted from (0, 0) at a1.
    """

    title = "Knightfish"
    designer = "Aenor"
    ranks = rating.RANKS
    move_patterns = {"{column}{row}": ("{row}{column}", "strike {column}{row}", "x {column}{row}")}
    move_fillers = ("strike", "hit")

    # A turn

    def start(self, seed: int) -> State:
        symbols = "".join([_draw(seed, bag, key) for bag, key in _opening_draws(self)])
        return State(symbols, bytes(len(symbols)), None, "", 0, _NO_COMBOS, seed)

    def moves(self, state: State, seat: int | None = None) -> list[str]:
        if seat and seat != 1:
            return []
        layout, moves = self.layout, []
        for to in self.targets_from(state.at, self.steering_symbol(state)):
            if state.strikes[to] < layout.depth:
                moves.append(layout.names[to])
        return moves

    def apply(self, state: State, move: str) -> State:
        square = self.layout.square_named.get(move)
        if square is None:
            raise IllegalMove(self.why_not(state, move))
        struck = self.strike_square(state, square)
        if state.at is not None and is_heard(self):
            self.tell(self._move_kinds[self.steering_symbol(state)])
        return self.end_turn(struck)

    @rule
    def strike_square(self, state: State, square: Square) -> State:
        """The hammer leaves its square and strikes this one, which scores its symbol and cools."""
        layout, symbols, strikes, combos = self.layout, state.symbols, bytearray(state.strikes), state.combos
        heard = is_heard(self)

        # The square that the hammer leaves shows a new symbol, or none if it is finished.
        if (left := state.at) is not None:
            new = self.next_symbol(state, left, strikes[left])
            symbols = f"{symbols[:left]}{new}{symbols[left + 1 :]}"
            if heard:
                self._tell_symbol(layout.names[left], new)

        # The square struck cools by one strike. Its symbol scores, times the best combo that it ends.
        at = layout.number_of[square]
        strikes[at] += 1
        points, combo, sequence = self.strike_worth(state.sequence, symbols[at])
        if combo:
            combos |= {combo}
        if heard:
            self._tell_strike(layout.names[at], strikes[at], symbols[at], points, combo, sequence)

        # Completing a layer earns a bonus, and may earn the wild.
        if layer := _layer_completed(strikes, at):
            bonus = self.layer_bonus(layer)
            points += bonus
            self._tell_layer(layout.names[at], layer, bonus)

        return state._replace(
            symbols=symbols,
            strikes=bytes(strikes),
            at=at,
            sequence=sequence,
            score=state.score + points,
            combos=combos,
        )

    @rule
    def end_turn(self, state: State) -> State:
        """What happens after every move. In Aenor's game, nothing does."""
        return state

    @follows_moves
    def outcome(self, state: State) -> str | None:
        # A finished plate is won, though an added move could still be made.
        is_done = state.strikes == self.layout.finished and self.additions.moves
        if not is_done and has_moves(self, state):
            return None
        return "finished" if self.strikes_left(state) else "won"

    def score(self, state: State) -> float:
        return state.score

    # What a turn tells

    def _tell_symbol(self, square: str, symbol: str) -> None:
        if symbol != BLANK:
            words = self.theme.later("symbol", square=square, symbol=self.known_symbols[symbol].name)
            why = self.theme.words["why_wild" if symbol == WILD else "why_symbol"]
            self.tell("symbol", words, why, square=square, symbol=symbol)

    def _tell_strike(
        self, square: str, struck: int, symbol: str, points: float, combo: Combo | None, sequence: str
    ) -> None:
        name, plain = self.known_symbols[symbol].name, self.known_symbols[symbol].points
        words = self.theme.later("strike", symbol=name, square=square, points=figure(points))
        why = f"{figure(plain)} points"
        if combo or points != plain:
            why += f" × {combo.multiplier if combo else points / plain:g}"
        self.tell("strike", words, why, square=square, symbol=symbol, points=points, strikes=struck)
        if combo:
            made_of = " ".join(sequence[-combo.length :])
            self.tell("combo", f"{combo}!", made_of, square=square, **combo._asdict())
            self.tell(f"{combo.name} combo".lower())
        if struck == self.strikes:
            words = self.theme.later("silver", square=square)
            self.tell("silver", words, count(struck, "strike"), square=square)

    def _tell_layer(self, square: str, layer: int, bonus: float) -> None:
        done = self.theme.say("last_layer" if layer == self.strikes else "layer", layer=layer)
        words = f"{done}: {figure(bonus)} more!" if bonus else f"{done}!"
        self.tell("layer", words, f"every square has had {count(layer, 'strike')}", layer=layer, bonus=bonus)
        if layer in self.wild_layers:
            words = self.theme.say("wild_now" if self.wild_at_once else "wild_later", square=square)
            self.tell("wild", words, "a layer is complete", square=square)

    def tell_outcome(self, state: State) -> None:
        outcome = self.outcome(state)
        if outcome not in (None, "won") and state.at is not None and self.is_stranded(state):
            name, symbol = self.layout.names[state.at], self.known_symbols[self.steering_symbol(state)].name
            why = f"no square that the {symbol} reaches from {name} can be struck"
            self.tell("stranded", self.theme.say("stranded"), why, square=name)
        elif outcome and (outcome != "won" or self.strikes_left(state)):
            self.tell("over", f"The game is {outcome}.", "outcome says so")

    # Where the hammer can go

    @rule
    def legend(self) -> dict[str, Symbol]:
        """Each symbol by its letter. One that you add, made with `self.Symbol`, joins every difficulty."""
        legend = {}
        for n in range(1, 6):
            leaps = [(n, k) for k in (range(n + 1) if self.number_moves == "ring" else (0, n))]
            legend[str(n)] = Symbol(str(n), getattr(self, f"points_{n}"), "number", leaps, value=n)
        legend |= {
            "N": Symbol("knight", self.points_knight, "chess", leaps=[(1, 2)]),
            "B": Symbol("bishop", self.points_bishop, "chess", slides=[_DIAGONALLY]),
            "R": Symbol("rook", self.points_rook, "chess", slides=[_ALONG]),
            "Q": Symbol("queen", self.points_queen, "chess", slides=[_ALONG, _DIAGONALLY]),
            WILD: Symbol("wild", self.points_wild),
        }
        return {letter: s._replace(picture=self.theme.sprites[s.name]) for letter, s in legend.items()}

    @rule
    def reach(self, symbol: str, square: Square) -> Iterable[Square]:
        """A number goes exactly that far, and a knight jumps.

        This lists where any symbol leads from a square. Finished squares and any off the board drop out.
        """
        if symbol == WILD:
            return sorted(self.layout.squares)
        reached = [step(square, leap) for leap in _every_way(self.known_symbols[symbol].leaps)]
        for slide in _every_way(self.known_symbols[symbol].slides):
            if line := list(self.layout.plate.ray(square, slide)):
                reached += self.stops(line)
        return reached

    @rule
    def stops(self, line: list[Square]) -> Iterable[Square]:
        """Other pieces go to the edge.

        This lists where a bishop, rook or queen may stop, given its line out to the edge.
        """
        return line[-1:]

    def hammer_square(self, state: State) -> Square | None:
        """The square just struck, or None before the first strike."""
        return None if state.at is None else self.layout.squares[state.at]

    def neighbours(self, square: Square) -> tuple[Square, ...]:
        """The squares that share a side with this one."""
        return self.layout.plate.neighbours(square)

    def is_finished(self, state: State, square: Square) -> bool:
        """Whether a square has had all its strikes."""
        return state.strikes[self.layout.number_of[square]] >= self.layout.depth

    def steering_symbol(self, state: State) -> str:
        """The symbol that says where the next strike may fall."""
        if state.at is None or (self.wild_layers and self.wild_at_once and self.earned_wild(state)):
            return WILD
        return state.symbols[state.at]

    def in_reach(self, state: State) -> tuple[int, ...]:
        """The numbers of the squares that the hammer's symbol leads to, finished or not."""
        return self.targets_from(state.at, self.steering_symbol(state))

    @remembered
    def targets_from(self, at: int | None, symbol: str) -> tuple[int, ...]:
        """What `reach` gives, as the numbers of other squares on the board. A first strike goes anywhere."""
        if at is None:
            return self.layout.everywhere
        square = self.layout.squares[at]
        answer = () if symbol == BLANK else self.reach(symbol, square)
        places = list(answer) if isinstance(answer, Iterable) else [answer]
        if not all(isinstance(place, Iterable) and not isinstance(place, str) for place in places):
            refuse_answer(self.reach, "a list like [(0, 2)]", answer)
        reached = self.layout.number_of.keys() & map(tuple, places)
        return tuple(self.layout.number_of[place] for place in sorted(reached - {square}))

    def strikes_left(self, state: State) -> int:
        """How many strikes would finish every square."""
        depth = self.layout.depth
        return sum(depth - struck for struck in state.strikes if struck < depth)

    def is_stranded(self, state: State) -> bool:
        """Whether there is work left, and the hammer's symbol reaches none of it."""
        closed = all(state.strikes[to] >= self.strikes for to in self.in_reach(state))
        return closed and self.strikes_left(state) > 0

    # What a square shows next

    @rule
    def allowed(self, symbol: str, square: Square) -> bool:
        """Whether a symbol may appear on a square: only if it has a move from there on an empty board."""
        return bool(self.targets_from(self.layout.number_of[square], symbol))

    @rule
    def bag(self, square: Square, old: str | None) -> Sequence[str]:
        """What a square's next symbol is drawn from, evenly; list one twice to double its chance.

        `old` is the symbol that it had, or None at the opening.
        """
        return [s for s in self.known_symbols if s in self.symbols and self.allowed(s, square)]

    @rule
    def earns_wild(self, layer: int) -> bool:
        """Whether the strike that completes this layer earns the wild."""
        return self.wild

    def earned_wild(self, state: State) -> bool:
        """Whether the latest strike earned the wild."""
        return state.at is not None and _layer_completed(state.strikes, state.at) in self.wild_layers

    @table
    def wild_layers(self) -> frozenset[int]:
        """The layers that earn a wild. After the last, there would be no use for one."""
        return frozenset(layer for layer in range(1, self.strikes) if self.earns_wild(layer))

    def next_symbol(self, state: State, at: int, struck: int) -> str:
        """What a square struck so often shows once the hammer leaves: nothing, the wild, or a draw."""
        if struck >= self.layout.depth:
            return BLANK
        if (
            struck in self.wild_layers
            and at == state.at
            and self.earned_wild(state)
            and not self.wild_at_once
        ):
            return WILD
        bag, key = _bag_and_key(self, at, state.symbols[at], struck + state.taken_back.count(at))
        return _draw(state.seed, bag, key)

    @remembered
    def bag_letters(self, at: int, old: str) -> str:
        """What `bag` gives for the square of this number, as one string."""
        bag = "".join(map(str, self.bag(self.layout.squares[at], None if old == BLANK else old)))
        if not bag or not set(bag) <= self.known_symbols.keys() - {BLANK}:
            told = f"The bag for {self.layout.names[at]} must hold symbols from the legend, not {brief(bag)}."
            blame(self.bag, ParameterError(told))
        return bag

    def take_back_strike(self, state: State, square: Square) -> State:
        """For a rule that reheats a square: it has one strike fewer, and its draws to come are fresh."""
        at, strikes = self.layout.number_of.get(square), bytearray(state.strikes)
        if at is None or not strikes[at]:
            return state
        strikes[at] -= 1
        state = state._replace(strikes=bytes(strikes), taken_back=tuple(sorted((*state.taken_back, at))))
        if state.symbols[at] != BLANK:
            return state
        symbol = self.next_symbol(state, at, strikes[at])
        return state._replace(symbols=state.symbols[:at] + symbol + state.symbols[at + 1 :])

    # What a strike scores

    @rule
    def combos(self, sequence: str) -> dict[str, float]:
        """Combos include numbers in a run, different pieces, one symbol repeated and different numbers.

        This names the combos that the whole sequence makes, each with its multiplier. At each strike it is
        asked about the last symbol, the last two, and so on up to `longest_sequence`.
        """
        n, made = len(sequence), dict[str, float]()
        different = len(set(sequence))
        if different == n <= self.longest_combo:
            kinds = {self.known_symbols[symbol].kind for symbol in sequence}
            values = [self.known_symbols[symbol].value or 0 for symbol in sequence]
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

    def strike_worth(self, sequence: str, symbol: str) -> tuple[float, Combo | None, str]:
        """The points for striking a symbol next, the combo that multiplied them, and the new sequence."""
        sequence += symbol
        # The last few symbols mostly settle it, and so short an ending has been scored before.
        points, combo, kept = (
            _score_ending(self, sequence[-3:])
            or _score_ending(self, sequence[-4:])
            or _score_sequence(self, sequence)
        )
        return points, combo, sequence[kept]

    def may_grow(self, ending: str) -> bool:
        """Whether these symbols could be part of a longer combo, by `combos` as it is written above."""
        kinds, different = {self.known_symbols[symbol].kind for symbol in ending}, len(set(ending))
        return different == 1 or (len(kinds) == 1 and different == len(ending) < self.longest_combo)

    def rating(self, score: float) -> str:
        """A score in a word, "Botched" to "Incredible", against bots' games under these rules."""
        return rating.word_for(self, score)

    # The board and its parameters

    @table
    def theme(self) -> Theme:
        """The craft's look and words."""
        return CRAFTS[str(self.craft)]

    @table
    def layout(self) -> Layout:
        """The board's squares by number, by (column, row) and by name."""
        return Layout(self.size, self.strikes)

    @table
    def known_symbols(self) -> dict[str, Symbol]:
        """The legend, checked. A finished square that a rule reopens is blank: worthless, and a dead end."""
        try:
            return checked_legend(self.legend()) | {BLANK: Symbol("blank", 0)}
        except ParameterError as error:
            blame(self.legend, error)

    @table
    def _move_kinds(self) -> dict[str, str]:
        """The kind of event that names each symbol as it steers a move, such as "knight move"."""
        return {letter: f"{symbol.name} move".lower() for letter, symbol in self.known_symbols.items()}

    def level_defaults(self) -> Mapping[str, Any]:
        usual, known = DIFFICULTIES[self.difficulty], self.known_symbols
        added = [letter for letter in known if letter not in DIFFICULTIES["hard"]["symbols"] + WILD + BLANK]
        return usual | {"symbols": "".join(s for s in [*usual["symbols"], *added] if s in known)}

    def check_parameters(self) -> None:
        check_symbols(self)
        for layer in range(1, self.strikes + 1):
            number_from(self.layer_bonus, layer)

    def facts(self, state: State) -> dict[str, Any]:
        return facts_of(self, state)

    def position(self, seed: int | None = None, **facts: Any) -> State:
        """A position from `at`, `symbols` and `strikes`. It also takes `sequence`, `score` and `combos`."""
        # The kit fills in a seed that was left out.
        return read_position(self, self.start(seed), facts)  # type: ignore[arg-type]

    def setup(self, state: State) -> dict[str, Any]:
        return super().setup(state) | beyond_facts(self, state)

    # For the player

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        return picture.draw(self, state, events)

    def named_squares(self, state: State, seat: int = 1) -> Mapping[str, tuple[Square, tuple[float, float]]]:
        return {name: (square, self.layout.places[name]) for name, square in self.layout.square_named.items()}

    def move_words(self, state: State, seat: int) -> dict[str, Mapping[str, str]]:
        columns = {name[0]: name[0] for name in self.layout.names}
        rows = {zero + name[1:]: name[1:] for name in self.layout.names for zero in ("", "0")}
        return super().move_words(state, seat) | {"column": columns, "row": rows}

    def why_not(self, state: State, move: str) -> str:
        say, legal = self.theme.say, listed(self.moves(state), most=8, joint="or")
        to = self.layout.number_named.get(move) if isinstance(move, str) else None
        if not legal:
            return super().why_not(state, move)
        if to is None:
            return not_a_square(self, move)
        if to == state.at:
            return say("must_leave", square=move, moves=legal)
        if state.strikes[to] >= self.strikes:
            return say("is_finished", square=move)
        if state.at is None or to in self.in_reach(state):
            return super().why_not(state, move)
        symbol = self.known_symbols[self.steering_symbol(state)].name
        return say("out_of_reach", symbol=symbol, square=self.layout.names[state.at], move=move, moves=legal)

    def hint(self, state: State, seat: int, rng: Random) -> Hint | None:
        expert = self.bots().get("expert")
        if not expert or not self.moves(state):
            return None
        move = expert(self, state, seat, rng)
        is_strike = move in self.layout.names
        advice = self.theme.say("hint", move=move) if is_strike else f"The expert would play {move}."
        return Hint(move, f"{advice} {picture.prospect(self, state, move, self.apply(state, move))}")

    def summary(self, state: State, seat: int) -> Sequence[str]:
        return rating.summary(self, state)

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        return {"Score": self.score(state), "Strikes": sum(state.strikes)}

    def rank_earned(self, state: State, seat: int) -> str | None:
        return rating.rank_for(self, self.score(state))

    def offer(self, state: State) -> tuple[str, Change] | None:
        harder = dict(pairwise(DIFFICULTIES)).get(self.difficulty)
        if not (harder and self.outcome(state) and rating.reaches(self, self.score(state), "Good")):
            return None
        # Symbols that were chosen by hand overrule the difficulty's.
        same = self.replace(difficulty=harder).params == {**self.params, "difficulty": harder}
        return None if same else (f"Try {harder}", Change(difficulty=harder))

    # For the lab

    @shortcut(*_READ_THE_STATE)
    def search_key(self, state: State) -> Hashable:
        return state._replace(sequence="", score=0, combos=_NO_COMBOS)

    @shortcut(*_READ_THE_STATE)
    def estimate(self, state: State) -> float:
        at, strikes, finished = state.at, state.strikes, self.strikes
        if at is not None and strikes[at] >= finished and min(strikes) >= finished - 1:
            # Every symbol to come is in sight, so a square that none of them reaches is lost.
            unfinished = [square for square, struck in enumerate(strikes) if struck < finished]
            reached = set(self.in_reach(state))
            reached.update(*(self.targets_from(square, state.symbols[square]) for square in unfinished))
            if not reached.issuperset(unfinished):
                return math.inf
        return self.strikes_left(state)

    def evaluate(self, state: State, seat: int) -> float:
        return self.score(state)

    def measures(self, state: State) -> dict[str, float]:
        return {
            "strikes": sum(state.strikes),
            "silver": state.strikes.count(self.strikes),
            "layers": min(state.strikes),
            "best_multiplier": max((combo.multiplier for combo in state.combos), default=1),
        }

    def ending(self, state: State) -> str:
        outcome = self.outcome(state)
        if outcome == "finished" and self.is_stranded(state):
            return f"stranded in layer {min(state.strikes) + 1}"
        if outcome == "won" and not self.strikes_left(state):
            return self.theme.say("ending")
        return super().ending(state)

    def landing(self, state: State, move: str) -> tuple[float, float] | None:
        return self.layout.places.get(move)

    def bots(self) -> Mapping[str, Bot]:
        return {each.__name__: each for each in (bot.expert, bot.scorer, bot.safe, bot.combo, bot.crafty)}


def _layer_completed(strikes: bytes | bytearray, at: int) -> int:
    """The layer that the latest strike on a square completed, or else 0. It leaves no square with fewer."""
    layer = strikes[at]
    return layer if layer and layer - 1 not in strikes and layer == min(strikes) else 0


def _draw(seed: int, bag: str, key: int) -> str:
    """Saves depend on these exact numbers."""
    return bag[(_luck(seed) * key >> 64) % len(bag)]


@remembered
def _bag_and_key(game: Knightfish, at: int, old: str, number: int) -> tuple[str, int]:
    """A square's draws are numbered, so they do not depend on the order of play."""
    return game.bag_letters(at, old), mix(0, "symbol", game.layout.names[at], number)


@table
def _opening_draws(game: Knightfish) -> list[tuple[str, int]]:
    return [_bag_and_key(game, at, BLANK, 0) for at in range(game.size**2)]


@lru_cache(maxsize=256)
def _luck(seed: int) -> int:
    return mix(seed, "symbol")


@remembered
def _score_ending(game: Knightfish, ending: str) -> _Scored | None:
    """The score of any sequence that ends so, or None if earlier symbols could matter."""
    if ending[-1] == BLANK or game.stands_aside(ending[-1]):
        return game.known_symbols[ending[-1]].points, None, slice(-1)
    # A designer's own combos may be of any shape, so her rule is asked about the whole sequence.
    if type(game).combos is not Knightfish.combos or game.may_grow(ending):
        return None
    return _score_sequence(game, ending)


@remembered
def _score_sequence(game: Knightfish, sequence: str) -> _Scored:
    longest_by_name: dict[str, Combo] = {}
    for length in range(1, len(sequence) + 1):
        longest_by_name |= {combo.name: combo for combo in _combos_made(game, sequence[-length:])}
    combos = longest_by_name.values()
    times = number_from(game.multiplier, [combo.multiplier for combo in combos])
    best = max(combos, key=lambda combo: combo.multiplier) if combos and times != 1 else None
    longest = game.longest_sequence()
    if not isinstance(longest, int) or longest < 9:
        refuse_answer(game.longest_sequence, "a whole number from 9", longest)
    kept = slice(-max([longest - 1, *(combo.length for combo in combos)]), None)
    return game.known_symbols[sequence[-1]].points * times, best and best._replace(multiplier=times), kept


@remembered
def _combos_made(game: Knightfish, sequence: str) -> tuple[Combo, ...]:
    made = game.combos(sequence) or {}
    if not (isinstance(made, Mapping) and all(isinstance(times, Number) for times in made.values())):
        refuse_answer(game.combos, 'names with multipliers, like {"Pair": 2}', made)
    return tuple(Combo(name, len(sequence), times) for name, times in made.items())


def _every_way(steps: Sequence[Step]) -> list[Step]:
    return sorted({way for x, y in steps if x or y for way in mirrored((x, y))})
