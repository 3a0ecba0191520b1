"""Positions as plain data, and back again with every part checked."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from puzzlekit.kit import (
    MAX_MOVE,
    ParameterError,
    Stream,
    brief,
    check_list,
    check_whole,
    did_you_mean,
    read_rows,
    squeeze,
)

from .board import (
    CELLS,
    EMPTY,
    FRUITS,
    GEM,
    HOLE,
    LINES,
    NEXT_LINE,
    ROWS,
    SIZE,
    Board,
    Pay,
    State,
    Tally,
    read,
    title,
)
from .clues import BLANK, Clues, basket_for, clues_of, deal_clues
from .deduction import Sight
from .grids import BIT, draw_agreeing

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
    cells = read_rows("cells", facts.get("cells", start.cells), ROWS, SIZE, FRUITS + EMPTY + GEM + HOLE)
    given = _clues(game, facts.get("clues", {}))
    rng = Stream(seed, "position", seat)
    if "solution" in facts:
        solution = read_rows("solution", facts["solution"], ROWS, SIZE, FRUITS)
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
        marks=tuple(_mark(mark, game.players) for mark in check_list("marks", facts.get("marks", ()))),
        **{name: _whole(facts[name], name) for name in _COUNTS if name in facts},
    )


def read_tallies(data: object, players: int) -> tuple[Tally, ...]:
    tallies = []
    for row in check_list("tallies", data):
        *team, seats = check_list("A tally", row, len(Tally._fields))
        rows = [check_list("A pay", each, len(Pay._fields)) for each in check_list("pay", seats, players)]
        tallies.append(Tally._make([*_scored(team), tuple(Pay._make(_scored(each)) for each in rows)]))
    return tuple(tallies)


def _scored(row: Sequence[object]) -> list[object]:
    """Some lines, and then figures."""
    return [_lines(row[0], "A tally's lines"), *(_whole(points, "A tally", -_LARGEST) for points in row[1:])]


def _line(name: object) -> str:
    line = re.sub(r"^(row|column|col)", "", squeeze(str(name)[:20])).upper()
    if line not in LINES:
        raise ParameterError(f"There is no line {brief(name)}. Rows are A to F, and columns 1 to 6.")
    return line


def _lines(names: object, what: str) -> tuple[str, ...]:
    return tuple(map(_line, check_list(what, names)))


def _mark(mark: object, players: int) -> tuple[int, str]:
    seat, line = check_list("A mark (seat, line)", mark, 2)
    return _whole(seat, "A mark's seat", 1, players), _line(line)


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
        if known[spelling].pairs and _line(line) not in NEXT_LINE:
            raise ParameterError(
                f"The clue {spelling!r} needs a next line, and {title(_line(line))} has none."
            )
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
