"""Positions as plain data, and back again with every part checked."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import puzzlekit.kit as kit
from puzzlekit.kit import ParameterError, Stream, brief, check_whole, did_you_mean, plain
from puzzlekit.nibbler.grids.fitting import Grids, draw_agreeing
from puzzlekit.nibbler.grids.lines import (
    BIT,
    CELLS,
    EMPTY,
    FRUITS,
    GEM,
    HOLE,
    LINES,
    ROWS,
    SIZE,
    agreeing,
    read,
    title,
)
from puzzlekit.nibbler.rules.boards import basket_for
from puzzlekit.nibbler.rules.clues import Clues, clues_of, deal_clues
from puzzlekit.nibbler.state import Board, Pay, State, Tally

G = TypeVar("G", bound=Clues)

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


def whole(value: object, name: str, least: int = 0, most: int = _LARGEST) -> int:
    return check_whole(name, value, least, most)


def read_board(game: Clues, start: Board, facts: object, seed: int, seat: int) -> Board:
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
        lines = [agreeing(read(cells, n)) & clues_of(game)[given.get(n, "blank")].patterns for n in LINES]
        if not (grids := Grids(lines)).count:
            raise ParameterError("No solution fits these cells and clues.")
        solution = grids.draw(rng) if given else draw_agreeing(cells, rng)
    clues = tuple((dict(zip(LINES, deal_clues(game, solution, seed, seat, 0), strict=True)) | given).values())
    if not isinstance(closed := facts.get("closed", False), bool):
        raise ParameterError(f"closed is True or False, not {brief(closed)}.")
    carts = _lines(facts.get("carts", ()), "carts")
    return start._replace(basket=basket_for(clues, seat))._replace(
        cells=cells,
        solution=solution,
        clues=clues,
        score=whole(facts.get("score", 0), "score", -_LARGEST),
        closed=closed,
        carts=tuple(line for line in LINES if line in carts),
        marks=tuple(_mark(mark, game.players) for mark in _list(facts.get("marks", ()), "marks")),
        **{name: whole(facts[name], name) for name in _COUNTS if name in facts},
    )


def read_tallies(data: object, players: int) -> tuple[Tally, ...]:
    def scored(row: object, length: int) -> list[Any]:
        lines, *points = _list(row, "A part of tallies", length)
        return [_lines(lines, "tallies"), *(whole(p, "A tally", -_LARGEST) for p in points[:3]), *points[3:]]

    tallies = []
    for row in _list(data, "tallies"):
        filled, ladder, gems, piggyback, pay = scored(row, len(Tally._fields))
        seats = [scored(each, len(Pay._fields)) for each in _list(pay, "A tally's pay", players)]
        paid = tuple(Pay._make([*each[:4], whole(each[4], "A share", -_LARGEST)]) for each in seats)
        tallies.append(Tally(filled, ladder, gems, piggyback, paid))
    return tuple(tallies)


def _list(value: object, name: str, length: int | None = None) -> Sequence[Any]:
    if not isinstance(value, list | tuple) or len(value) > 1000 or length not in (None, len(value)):
        raise ParameterError(f"{name} must be a list{f' of {length}' if length else ''}, not {brief(value)}.")
    return value


def _line(name: object) -> str:
    line = re.sub(r"^(row|column|col)", "", kit.squeeze(str(name)[:20])).upper()
    if line not in LINES:
        raise ParameterError(f"There is no line {brief(name)}. Rows are A to F, and columns 1 to 6.")
    return line


def _lines(names: object, what: str) -> tuple[str, ...]:
    return tuple(map(_line, _list(names, what)))


def _mark(mark: object, players: int) -> tuple[int, str]:
    seat, line = _list(mark, "A mark (seat, line)", 2)
    return whole(seat, "A mark's seat", 1, players), _line(line)


def _grid(picture: object, name: str, allowed: str) -> str:
    """Six rows, as a list or one text. Spacing, row letters, column numbers and a title are passed over."""
    if not isinstance(picture, str):
        if not all(isinstance(row, str) for row in _list(picture, name)):
            raise ParameterError(f"{name} needs a string for each row, not {brief(picture)}.")
        picture = "\n".join(_list(picture, name))
    lines = re.split(r"[\n/]", kit.clean(picture, 2000, ParameterError))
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
    spellings = {kit.squeeze(spelling): spelling for spelling in clues_of(game)}
    clues = {}
    for line, typed in given.items():
        spelling = typed if isinstance(typed, str) and typed in clues_of(game) else None
        if not (spelling := spelling or spellings.get(kit.squeeze(str(typed)[: kit.MAX_MOVE]))):
            raise ParameterError(
                f"There is no clue {brief(typed)}.{did_you_mean(str(typed), clues_of(game))}"
            )
        clues[_line(line)] = spelling
    return clues


def _misfit(game: Clues, solution: str, cells: str, clues: Mapping[str, str]) -> str:
    """The first reason that this cannot be the solution, or nothing."""
    return next(iter(_misfits(game, solution, cells, clues)), "")


def _misfits(game: Clues, solution: str, cells: str, clues: Mapping[str, str]) -> Iterable[str]:
    for line in LINES:
        if (pattern := read(solution, line)) not in BIT:
            yield f"The solution needs two of each fruit in {title(line)}, which reads {pattern}."
        elif line in clues and not clues_of(game)[clues[line]].patterns & BIT[pattern]:
            yield f"The clue {clues[line]!r} is not true of {title(line)}, which reads {pattern}."
    for name, held, right in zip(CELLS, cells, solution, strict=True):
        if held in FRUITS and held != right:
            yield f"{name} holds a {held}, but the solution has a {right} there."


def position_of(
    game: G, seed: int | None, facts: Mapping[str, Any], checked: Callable[[G, Board], Board]
) -> State:
    """`checked` refuses a board from which play could not go on."""
    start = game.start(seed)
    given = facts.get("boards", [{}] * game.players)
    if not isinstance(given, list | tuple) or len(given) != game.players:
        raise ParameterError(f"boards needs a dict for each of {game.players} seats, not {brief(given)}.")
    boards = []
    for seat, (board, told) in enumerate(zip(start.boards, given, strict=True), 1):
        try:
            boards.append(checked(game, read_board(game, board, told, start.seed, seat)))
        except ParameterError as error:
            raise ParameterError(f"Board {seat}: {error}") from None
    return start._replace(boards=tuple(boards))


def setup_of(game: Clues, state: State) -> dict[str, Any]:
    boards = [plain(board._asdict()) | board_facts(board) for board in state.boards]
    return game.facts(state) | {"boards": boards, "seed": state.seed}
