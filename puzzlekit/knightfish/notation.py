"""Squares and positions as text, read as people type them."""

import math
import re
from collections.abc import Mapping
from typing import Any

import puzzlekit.kit as kit
from puzzlekit.kit import IllegalMove, ParameterError, brief

from .state import BLANK, Combo, State
from .tables import Tables

_SQUARE = re.compile(r"(?:strike|hit|x)?([a-z])0?([0-9]{1,2})|0?([0-9]{1,2})([a-z])")
_BETWEEN_SQUARES = re.compile(r"""[\s,;|"']+""")


def read_square(tables: Tables, typed: str, error: type[ValueError] = IllegalMove) -> str:
    """The square that "b3", "B3", "b-3", "(b, 3)" or "3b" names, whether or not it can be struck."""
    found = _SQUARE.fullmatch(kit.squeeze(kit.clean(typed, kit.MAX_MOVE, error)).strip("()[]`!?"))
    # "b1 2" is a slip, and squeezing it must not make it b12.
    if found and not re.search(r"\d\D+\d", typed):
        name = (found[1] or found[4]) + (found[2] or found[3])
        if name in tables.numbers:
            return name
    raise error(not_a_square(tables, typed))


def not_a_square(tables: Tables, typed: object) -> str:
    last = tables.names[tables.anywhere[-1]]
    return f"{brief(typed)} is not a square. They go from a1, at the bottom left, to {last}."


def facts(tables: Tables, state: State) -> dict[str, Any]:
    size = math.isqrt(len(state.symbols))
    rows = [slice(start, start + size) for start in range(0, size * size, size)]
    return {
        "at": None if state.at is None else tables.names[state.at],
        "symbols": [state.symbols[row] for row in rows],
        "strikes": ["".join(map(str, state.strikes[row])) for row in rows],
    }


def position(tables: Tables, start: State, given: Mapping[str, Any]) -> State:
    at = given.get("at")
    if at is not None:
        at = tables.numbers[read_square(tables, at, ParameterError)]
    strikes, symbols = start.strikes, start.symbols
    if "strikes" in given:
        counts = "0123456789"[: tables.depth + 1]
        strikes = bytes(map(int, _grid(tables, "strikes", given["strikes"], counts)))
    if "symbols" in given:
        symbols = _grid(tables, "symbols", given["symbols"], "".join(tables.legend))
    bare = [count == tables.depth and square != at for square, count in enumerate(strikes)]
    for square, symbol in enumerate(symbols):
        if symbol == BLANK and not bare[square]:
            why = "the hammer is on it" if square == at else "it is not finished"
            raise ParameterError(f"symbols: {tables.names[square]} needs a symbol, since {why}.")
    symbols = "".join(BLANK if blank else symbol for symbol, blank in zip(symbols, bare, strict=True))
    return State(
        symbols,
        strikes,
        at,
        _sequence(tables, given.get("sequence", "")),
        _number("score", given.get("score", 0)),
        _combos(given.get("combos", ())),
        start.seed,
    )


def _grid(tables: Tables, fact: str, picture: object, marks: str) -> str:
    """A mark for each square, from a list of rows or from one text with a row on each line."""
    size = math.isqrt(len(tables.names))
    if isinstance(picture, list | tuple) and len(picture) <= kit.MAX_MOVE:
        picture = "\n".join(map(_row_text, picture))
    if not isinstance(picture, str):
        raise ParameterError(f"{fact} is a string for each row, top row first, not {brief(picture)}.")
    lines = re.split("[\n/]", kit.clean(picture, error=ParameterError).upper())
    rows = [row for line in lines if (row := _BETWEEN_SQUARES.sub("", line))]
    if len(rows) != size:
        raise ParameterError(f"{fact} needs {size} rows and nothing else, but has {len(rows)} lines.")
    for number, row in enumerate(rows):
        if len(row) != size:
            raise ParameterError(f"{fact}: row {size - number} needs {size} squares, but is {brief(row)}.")
    grid = "".join(rows)
    for name, mark in zip(tables.names, grid, strict=True):
        if mark not in marks:
            raise ParameterError(f"{fact}: {name} has {mark!r}, which is not one of {' '.join(marks)}.")
    return grid


def _row_text(row: object) -> str:
    return "".join(map(str, row)) if isinstance(row, list | tuple) else str(row)


def _sequence(tables: Tables, typed: Any) -> str:
    sequence = kit.squeeze(kit.clean(typed, 2000, ParameterError)).upper()
    if not set(sequence) <= tables.legend.keys() - {BLANK}:
        raise ParameterError(f"sequence is the symbols last struck, such as '12', not {brief(typed)}.")
    kept = ""
    for symbol in sequence:
        _, _, kept = tables.strike(kept, symbol)
    return kept


def _number(fact: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
        raise ParameterError(f"{fact} must be a number, not {brief(value)}.")
    return value


def _combos(listed: Any) -> frozenset[Combo]:
    try:
        return frozenset(Combo(str(name), int(n), _number("combos", times)) for name, n, times in listed)
    except (TypeError, ValueError, OverflowError):
        raise ParameterError(
            f"combos is a list of [name, length, multiplier], not {brief(listed)}."
        ) from None
