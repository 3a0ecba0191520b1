"""Every number and switch of Knightfish, and what a symbol must have."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any

from traitlets import Bool, Enum, Float, Int, Unicode, validate

import puzzlekit.kit as kit
from puzzlekit.kit import ParameterError, Ranked, Shape, brief

from .state import BLANK, KINDS, WILD, State, Symbol
from .theme import CRAFTS

if TYPE_CHECKING:
    from .rules import Knightfish

#: What each difficulty supplies, unless you set it yourself.
DIFFICULTIES: dict[str, dict[str, Any]] = {
    "easy": {"symbols": "123NBR", "wild": False},
    "medium": {"symbols": "12345NBRQ", "wild": False},
    "hard": {"symbols": "12345NBRQ", "wild": True},
}


def _points(default: int, symbol: str) -> "Int[int, int]":
    return Int(default, min=0, max=100, help=f"Points for striking {symbol}.").tag(
        group="Points", label=f"Points for {symbol}"
    )


def _shortest(default: int, combo: str) -> "Int[int, int]":
    return Int(default, min=2, max=9, help=f"The fewest symbols that make a {combo}.").tag(
        group="Combos", label=f"Shortest {combo}"
    )


def _times(default: int, combo: str) -> "Int[int, int]":
    words = f"A {combo} of n multiplies by this times n, plus the offset."
    return Int(default, min=0, max=20, help=words).tag(
        group="Combos", label=f"{combo.capitalize()}: per symbol"
    )


def _offset(default: int, combo: str) -> "Int[int, int]":
    return Int(default, min=-20, max=20, help=f"Added to a {combo}'s multiplier.").tag(
        group="Combos", label=f"{combo.capitalize()}: added"
    )


def _bonus(default: int, strike: str) -> "Int[int, int]":
    return Int(default, min=0, max=100_000, help=f"For the strike that {strike}.").tag(group="Bonuses")


class Parameters(Ranked[State]):
    presets = {
        **{name: {"difficulty": name} for name in DIFFICULTIES},
        "timed": {"seconds_per_move": 8},
        "quick": {"size": 4, "strikes": 2},
        "knight's tour": {"size": 5, "strikes": 1, "symbols": "N"},
        "high stakes": {"number_moves": "ring", "run_times": 5, "chess_set_times": 4},
    }
    #: Here so that a designer's `legend` needs no import.
    Symbol = Symbol

    difficulty = Enum(
        list(DIFFICULTIES), "easy", help="Medium adds 4, 5 and the queen. Hard adds the wild as well."
    ).tag(level=True)
    symbols = Unicode(help="The symbols that are drawn: 1 to 5, N (knight), B (bishop), R (rook), Q (queen).")
    size = Int(6, min=2, max=12, help="Squares along each side of the board.").tag(label="Board size")
    wild = Bool(False, help="Whether the strike that completes a layer earns a wild.").tag(
        label="Layers earn a wild"
    )
    strikes = Int(3, min=1, max=9, help="Strikes that finish a square.").tag(label="Strikes per square")
    seconds_per_move = Float(
        0, min=0, max=60, help="Seconds before a random move is played for you. 0 turns the clock off."
    )
    wild_at_once = Bool(False, help="The wild steers the very next move, instead of waiting on its square.")
    number_moves = Enum(
        ["lines", "ring"],
        "lines",
        help="A number goes along a row, column or diagonal, or to the whole ring that many steps away.",
    ).tag(label="Numbers move in")
    craft = Enum(list(CRAFTS), "smithy", help="The craft: its pictures and words.").tag(display=True)

    points_1 = _points(2, "a 1")
    points_2 = _points(4, "a 2")
    points_3 = _points(6, "a 3")
    points_4 = _points(8, "a 4")
    points_5 = _points(10, "a 5")
    points_knight = _points(6, "a knight")
    points_bishop = _points(6, "a bishop")
    points_rook = _points(6, "a rook")
    points_queen = _points(6, "a queen")
    points_wild = _points(2, "a wild")

    run_from = _shortest(3, "run")
    run_times = _times(3, "run")
    run_offset = _offset(-1, "run")
    chess_set_from = _shortest(3, "chess set")
    chess_set_times = _times(2, "chess set")
    chess_set_offset = _offset(-1, "chess set")
    chain_from = _shortest(2, "chain")
    chain_times = _times(1, "chain")
    chain_offset = _offset(0, "chain")
    number_set_from = _shortest(3, "number set")
    number_set_times = _times(1, "number set")
    number_set_offset = _offset(-1, "number set")
    longest_combo = Int(5, min=2, max=9, help="The most symbols that a run or set counts.").tag(
        group="Combos"
    )

    first_layer_bonus = _bonus(100, "gives every square one strike")
    later_layer_bonus = _bonus(300, "completes each later layer but the last")
    finish_bonus = _bonus(3000, "finishes the board")

    @validate("symbols")
    def __tidy_symbols(self, proposal: Any) -> str:
        typed = kit.clean(proposal["value"], kit.MAX_MOVE)
        if "-" in typed or ".." in typed:
            raise ValueError(f"symbols takes no range. List each symbol, as in '123N', not {typed!r}.")
        return kit.squeeze(typed).upper()


def check_symbols(game: "Knightfish") -> None:
    """Refuse `symbols` unless each is known and can move, and every square has one that is allowed there."""
    symbols, layout = game.symbols, game.layout
    known = [letter for letter in game.known_symbols if letter not in (WILD, BLANK)]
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
        symbol = game.known_symbols[letter]
        if not (symbol.leaps or symbol.slides or any(game.allowed(letter, at) for at in layout.squares)):
            raise ParameterError(
                f"{letter!r} has no move. Give it leaps or slides, or override the rule reach."
            )
    bare = [at for at in layout.everywhere if not any(game.allowed(s, layout.squares[at]) for s in symbols)]
    if bare:
        where = kit.listed((layout.names[at] for at in bare), most=6)
        raise ParameterError(
            f"With symbols={symbols!r} on a board of size {game.size}, no symbol is allowed on {where}: "
            "a symbol must have a move from its square. Add a symbol such as 1, or change the size."
        )


def checked_legend(legend: Mapping[str, Symbol]) -> dict[str, Symbol]:
    """The legend, with a value for each number."""
    if not isinstance(legend, Mapping) or WILD not in legend:
        raise ParameterError('legend must keep the wild. Write: return super().legend() | {"C": camel}')
    return {letter: _checked(letter, symbol) for letter, symbol in legend.items()}


def _checked(letter: str, symbol: Symbol) -> Symbol:
    if not (isinstance(letter, str) and len(letter) == 1 and letter.isalnum() and letter == letter.upper()):
        raise ParameterError(f"A symbol's letter is one capital or digit in quotes, not {brief(letter)}.")
    if not isinstance(symbol, Symbol):
        raise ParameterError(f"Make the symbol {letter!r} with self.Symbol(name, points, ...).")
    if symbol.kind not in KINDS:
        raise ParameterError(
            f"The kind of {letter!r} is one of {', '.join(KINDS)}, not {brief(symbol.kind)}."
        )
    if not isinstance(symbol.points, Real) or not math.isfinite(symbol.points):
        raise ParameterError(f"The points of {letter!r} must be a number, not {brief(symbol.points)}.")
    if not isinstance(symbol.picture, tuple) or not all(isinstance(part, Shape) for part in symbol.picture):
        raise ParameterError(f"Draw the picture of {letter!r} with pk.art, as in pk.art.star(0.3).")
    for name, steps in (("leaps", symbol.leaps), ("slides", symbol.slides)):
        if not isinstance(steps, list | tuple) or not all(map(_is_step, steps)):
            raise ParameterError(f"The {name} of {letter!r} are a list like [(1, 2)], not {brief(steps)}.")
    if symbol.kind == "number" and symbol.value is None:
        if not letter.isdecimal():
            raise ParameterError(f"The number {letter!r} needs a value, so that it can join a run.")
        symbol = symbol._replace(value=int(letter))
    return symbol


def _is_step(step: object) -> bool:
    return isinstance(step, list | tuple) and len(step) == 2 and all(isinstance(n, int) for n in step)
