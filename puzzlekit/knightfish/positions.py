"""Positions as plain data, read back as people type them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import puzzlekit.kit as kit
from puzzlekit.kit import IllegalMove, ParameterError, brief

from .state import BLANK, Combo, State

if TYPE_CHECKING:
    from .rules import Knightfish

_BETWEEN_SQUARES = re.compile(r"""[\s,;|"']+""")


def facts(game: Knightfish, state: State) -> dict[str, Any]:
    rows = [slice(start, start + game.size) for start in range(0, game.size**2, game.size)]
    return {
        "at": None if state.at is None else game.layout.names[state.at],
        "symbols": [state.symbols[row] for row in rows],
        "strikes": ["".join(map(str, state.strikes[row])) for row in rows],
    }


def beyond_facts(game: Knightfish, state: State) -> dict[str, Any]:
    """What else a save needs to set up this very position."""
    more = {"sequence": state.sequence, "score": state.score, "combos": sorted(map(list, state.combos))}
    if state.taken_back:
        more["taken_back"] = [game.layout.names[at] for at in state.taken_back]
    return more


def position(game: Knightfish, start: State, given: Mapping[str, Any]) -> State:
    kit.check_fact_names(game, given, start._fields)
    at = None if given.get("at") is None else _square(game, start, given["at"])
    strikes, symbols = start.strikes, start.symbols
    if "strikes" in given:
        strikes = bytes(map(int, _grid(game, "strikes", given["strikes"], "0123456789"[: game.strikes + 1])))
    if "symbols" in given:
        symbols = _grid(game, "symbols", given["symbols"], "".join(game.known_symbols))
    bare = [struck == game.strikes and square != at for square, struck in enumerate(strikes)]
    for square, symbol in enumerate(symbols):
        if symbol == BLANK and not bare[square]:
            why = "the hammer is on it" if square == at else "it is not finished"
            raise ParameterError(f"symbols: {game.layout.names[square]} needs a symbol, since {why}.")
    if not isinstance(taken_back := given.get("taken_back", ()), list | tuple):
        raise ParameterError(f"taken_back is a list of squares, not {brief(taken_back)}.")
    return start._replace(
        symbols="".join(BLANK if blank else symbol for symbol, blank in zip(symbols, bare, strict=True)),
        strikes=strikes,
        at=at,
        sequence=_sequence(game, given.get("sequence", "")),
        score=_number("score", given.get("score", 0)),
        combos=_combos(given.get("combos", ())),
        taken_back=tuple(sorted(_square(game, start, name) for name in taken_back)),
    )


def not_a_square(game: Knightfish, typed: object) -> str:
    last = game.layout.names[game.layout.everywhere[-1]]
    return f"{brief(typed)} is not a square. They go from a1, at the bottom left, to {last}."


def _square(game: Knightfish, start: State, typed: Any) -> int:
    try:
        return game.layout.number_named[game.parse(start, typed)]
    except (IllegalMove, KeyError):
        raise ParameterError(not_a_square(game, typed)) from None


def _grid(game: Knightfish, fact: str, picture: object, marks: str) -> str:
    """A mark for each square, from a list of rows or from one text with a row on each line."""
    size = game.size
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
    for name, mark in zip(game.layout.names, grid, strict=True):
        if mark not in marks:
            raise ParameterError(f"{fact}: {name} has {mark!r}, which is not one of {' '.join(marks)}.")
    return grid


def _row_text(row: object) -> str:
    return "".join(map(str, row)) if isinstance(row, list | tuple) else str(row)


def _sequence(game: Knightfish, typed: Any) -> str:
    sequence = kit.squeeze(kit.clean(typed, 2000, ParameterError)).upper()
    if not set(sequence) <= game.known_symbols.keys() - {BLANK}:
        raise ParameterError(f"sequence is the symbols last struck, such as '12', not {brief(typed)}.")
    kept = ""
    for symbol in sequence:
        _, _, kept = game.strike_worth(kept, symbol)
    return kept


def _number(fact: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
        raise ParameterError(f"{fact} must be a number, not {brief(value)}.")
    return value


def _combos(listed: Any) -> frozenset[Combo]:
    try:
        return frozenset(Combo(str(name), int(n), _number("combos", times)) for name, n, times in listed)
    except (TypeError, ValueError, OverflowError):
        told = f"combos is a list of [name, length, multiplier], not {brief(listed)}."
        raise ParameterError(told) from None
