"""Positions as plain data, and back again with every part checked."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from puzzlekit.kit import MAX_MOVE, ParameterError, Stream, brief, check_whole, clean, did_you_mean, squeeze

from .clues import BLANK, Clues, basket_for, clues_of, deal_clues
from .deduction import Sight
from .grids import BIT, draw_agreeing
from .lines import CELLS, EMPTY, FRUITS, GEM, HOLE, LINES, ROWS, SIZE, read, title
from .state import Board, Pay, State, Tally

_LARGEST = 10**12
_COUNTS = ("crackers", "basket", "deal", "used", "nibbled", "streak", "placed", "harvested", "best_streak")


def board_facts(board: Board) -> dict[str, Any]:
    return {
        "cells": [read(board.cells, row) for row in ROWS],
        "solution": [read(board.solution, row) for row in ROWS],
        "clues": dict(zip(LINES, board.clues, strict=True)),
        "crackers": board.crackers,
        "score": board.score,
    }


def _whole(value: object, name: str, least: int = 0, most: int = _LARGEST) -> int:
    return check_whole(name, value, least, most)


def read_boards(
    game: Clues, seed: int | None, position: Mapping[str, Any], checked: Callable[[Board], Board]
) -> State:
    """The opening, with a dict of facts for each board. `checked` refuses one that cannot be played."""
    given = position.get("boards", [{}] * game.players)
    if not isinstance(given, list | tuple) or len(given) != game.players:
        raise ParameterError(f"boards needs a dict for each of {game.players} seats, not {brief(given)}.")
    state = start = game.start(seed)
    for seat, facts in enumerate(given, 1):
        try:
            state = state.with_board(seat, checked(_board(game, start.board(seat), facts, start.seed, seat)))
        except ParameterError as error:
            raise ParameterError(f"Board {seat}: {error}") from None
    return state


def _board(game: Clues, start: Board, facts: object, seed: int, seat: int) -> Board:
    """`start`, with the given facts. A solution or clues that are left out are drawn to fit the rest."""
    if not isinstance(facts, Mapping):
        raise ParameterError(f"Expected a dict of facts, not {brief(facts)}.")
    for name in facts.keys() - set(Board._fields):
        raise ParameterError(f"A board has no fact {brief(name)}.{did_you_mean(str(name), Board._fields)}")
    cells = _grid(facts.get("cells", start.cells), "cells", FRUITS + EMPTY + GEM + HOLE)
    given = _clues(game, facts.get("clues", {}))
    rng = Stream(seed, "position", seat)
    if "solution" in facts:
        solution = _grid(facts["solution"], "solution", FRUITS)
        if fault := _misfit(game, solution, cells, given):
            raise ParameterError(fault)
    elif not _misfit(game, start.solution, cells, given):
        solution = start.solution
    else:
        grids = Sight(cells, {line: clues_of(game)[given.get(line, BLANK)] for line in LINES}).grids
        if not grids.count:
            raise ParameterError("No solution fits these cells and clues.")
        solution = grids.draw(rng) if given else draw_agreeing(cells, rng)
    dealt = deal_clues(game, solution, seed, seat, 0)
    clues = tuple(given.get(line, clue) for line, clue in zip(LINES, dealt, strict=True))
    if not isinstance(closed := facts.get("closed", False), bool):
        raise ParameterError(f"closed is True or False, not {brief(closed)}.")
    carts = _lines(facts.get("carts", ()), "carts")
    return start._replace(basket=basket_for(clues, seat))._replace(
        cells=cells,
        solution=solution,
        clues=clues,
        score=_whole(facts.get("score", 0), "score", -_LARGEST),
        closed=closed,
        carts=tuple(line for line in LINES if line in carts),
        marks=tuple(_mark(mark, game.players) for mark in _list(facts.get("marks", ()), "marks")),
        **{name: _whole(facts[name], name) for name in _COUNTS if name in facts},
    )


def read_tallies(data: object, players: int) -> tuple[Tally, ...]:
    def scored(row: object, length: int) -> list[Any]:
        lines, *points = _list(row, "A part of tallies", length)
        return [_lines(lines, "tallies"), *(_whole(p, "A tally", -_LARGEST) for p in points[:3]), *points[3:]]

    tallies = []
    for row in _list(data, "tallies"):
        filled, ladder, gems, piggyback, pay = scored(row, len(Tally._fields))
        seats = [scored(each, len(Pay._fields)) for each in _list(pay, "A tally's pay", players)]
        paid = tuple(Pay._make([*each[:4], _whole(each[4], "A share", -_LARGEST)]) for each in seats)
        tallies.append(Tally(filled, ladder, gems, piggyback, paid))
    return tuple(tallies)


def _list(value: object, name: str, length: int | None = None) -> Sequence[Any]:
    if not isinstance(value, list | tuple) or len(value) > 1000 or length not in (None, len(value)):
        raise ParameterError(f"{name} must be a list{f' of {length}' if length else ''}, not {brief(value)}.")
    return value


def _line(name: object) -> str:
    line = re.sub(r"^(row|column|col)", "", squeeze(str(name)[:20])).upper()
    if line not in LINES:
        raise ParameterError(f"There is no line {brief(name)}. Rows are A to F, and columns 1 to 6.")
    return line


def _lines(names: object, what: str) -> tuple[str, ...]:
    return tuple(map(_line, _list(names, what)))


def _mark(mark: object, players: int) -> tuple[int, str]:
    seat, line = _list(mark, "A mark (seat, line)", 2)
    return _whole(seat, "A mark's seat", 1, players), _line(line)


def _grid(picture: object, name: str, allowed: str) -> str:
    """Six rows, as a list or one text. Spacing, row letters, column numbers and a title are passed over."""
    if not isinstance(picture, str):
        if not all(isinstance(row, str) for row in _list(picture, name)):
            raise ParameterError(f"{name} needs a string for each row, not {brief(picture)}.")
        picture = "\n".join(_list(picture, name))
    lines = re.split(r"[\n/]", clean(picture, 2000, ParameterError))
    rows = [row for line in lines if (row := re.sub(r"""[\s,;:|"']""", "", line))]
    while rows and (rows[0] == "123456" or re.search(r"[^\W\d]{2}", rows[0])):
        del rows[0]
    if len(rows) == 1 and len(rows[0]) == len(CELLS):
        rows = [read(rows[0], row) for row in ROWS]
    if len(rows) != SIZE:
        raise ParameterError(f"{name} needs {SIZE} rows, not {len(rows)}.")
    rows = [row[1:] if row[0].upper() == letter else row for letter, row in zip(ROWS, rows, strict=True)]
    for letter, row in zip(ROWS, rows, strict=True):
        if len(row) != SIZE or not set(row) <= set(allowed):
            raise ParameterError(
                f"Row {letter} of {name} needs {SIZE} of {' '.join(allowed)}, not {brief(row)}."
            )
    return "".join(rows)


def _clues(game: Clues, given: object) -> dict[str, str]:
    if not isinstance(given, Mapping):
        raise ParameterError(f"clues is a dict such as {{'A': 'mirror'}}, not {brief(given)}.")
    known = clues_of(game)
    spellings = {squeeze(spelling): spelling for spelling in known}
    clues = {}
    for line, typed in given.items():
        text = str(typed)[:MAX_MOVE]
        spelling = text if text in known else spellings.get(squeeze(text))
        if not spelling:
            raise ParameterError(f"There is no clue {brief(typed)}.{did_you_mean(text, known)}")
        clues[_line(line)] = spelling
    return clues


def _misfit(game: Clues, solution: str, cells: str, clues: Mapping[str, str]) -> str:
    """The first reason that this cannot be the solution, or nothing."""
    for line in LINES:
        if (pattern := read(solution, line)) not in BIT:
            return f"The solution needs two of each fruit in {title(line)}, which reads {pattern}."
    for line, clue in clues.items():
        if not clues_of(game)[clue].holds(solution, line):
            return f"The clue {clue!r} is not true of {title(line)}, which reads {read(solution, line)}."
    for cell, held, right in zip(CELLS, cells, solution, strict=True):
        if held in FRUITS and held != right:
            return f"{cell} holds a {held}, but the solution has a {right} there."
    return ""
