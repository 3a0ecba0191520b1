"""What both generations share: a board for each player, and what a placement does to one."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from puzzlekit.kit import (
    Event,
    IllegalMove,
    Stream,
    blame,
    brief,
    listed,
    mix,
    rule,
    settle_seed,
    table,
)
from puzzlekit.nibbler.grids.fitting import draw_agreeing
from puzzlekit.nibbler.grids.lines import CELLS, EMPTY, FRUITS, GEM, HOLE, INDEX, PIECES, put, where
from puzzlekit.nibbler.narration import called, who, whose
from puzzlekit.nibbler.notation.moves import Move, placements, read_move, spellings
from puzzlekit.nibbler.state import Board, State, board_of
from puzzlekit.nibbler.themes import theme as themes

from .answers import list_from, number_from
from .clues import Clues, deal_clues

G = TypeVar("G", bound="Boards")


class Boards(Clues):
    """The rules of a placement, and who may make one."""

    designer = "Tcarr"
    cooperative = True
    Theme = themes.Theme

    @rule
    def booch_losses(self, pieces: list[str], rng: Random) -> list[str]:
        """Which of the cells that hold a fruit or gem, such as "B3", a booch empties."""
        if self.booch_removes == "one" and pieces:
            return [rng.choice(pieces)]
        return pieces if self.booch_removes == "all" else []

    @rule
    def gem_odds(self, lines: int) -> float:
        """The chance of one new gem, when a player has just filled this many lines."""
        return self.gem_chance * lines

    @rule
    def craft(self) -> themes.Theme:
        """The things that are placed, their pictures and the wording. Your own is a `self.Theme(...)`."""
        return themes.THEMES[str(self.theme)]

    def start(self, seed: int | None = None) -> State:
        seed = settle_seed(seed)
        boards = []
        for seat in range(1, self.players + 1):
            cells = EMPTY * len(CELLS)
            solution = draw_agreeing(cells, Stream(seed, "solution", seat, 0))
            clues = deal_clues(self, solution, seed, seat, 0)
            boards.append(Board(cells, solution, clues, self.crackers, basket_for(clues, seat)))
        return State(tuple(boards), seed)

    def to_move(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat, board in enumerate(state.boards, 1) if not board.closed)

    def mover(self, state: State, move: str) -> int:
        known = spellings().get(move)
        return known.seat if known else super().mover(state, move)

    def outcome(self, state: State, seat: int | None = None) -> str | None:
        return None if self.to_move(state) else "finished"

    def score(self, state: State, seat: int | None = None) -> int:
        return sum(board.score for board in state.boards) if seat is None else board_of(state, seat).score


@table
def theme_of(game: Boards) -> themes.Theme:
    theme = game.craft()
    if not isinstance(theme, themes.Theme):
        blame(game.craft, TypeError(f"craft must return self.Theme(...), not {brief(theme)}."))
    return theme


def basket_for(clues: Sequence[str], seat: int) -> int:
    """Drawn from the first clues, not the seed, so that the pictures tell nothing that is not in sight."""
    return mix(seat, *clues) >> 44


def placing_moves(game: Boards, board: Board, seat: int, crackers: bool) -> list[str]:
    spelt, tools = placements(seat, game.players), 4 if crackers else 3
    return [move for cell in where(board.cells, EMPTY) for move in spelt[cell][:tools]]


def parse_move(game: Boards, state: State, typed: str, examples: str) -> str:
    def fruits_of(seat: int) -> Sequence[themes.Fruit]:
        return theme_of(game).fruits_in(board_of(state, seat, IllegalMove).basket)

    return read_move(typed, theme_of(game), fruits_of, examples, game.players == 1).spelt(game.players)


def refusal(
    game: G, state: State, spelt: str, refused: Callable[[G, Board, Move], str], examples: str
) -> str:
    """Why a move is not legal, or nothing if it is. `refused` says why a board cannot take a move."""
    move, seats = spellings().get(spelt) if isinstance(spelt, str) else None, game.to_move(state)
    if not seats:
        return "The game is over."
    if move is None:
        return f"{brief(spelt)} is not a move. Moves look like {examples}."
    try:
        reason = refused(game, board_of(state, move.seat, IllegalMove), move)
    except IllegalMove as no_such_seat:
        return str(no_such_seat)
    return reason or ("" if move.seat in seats else f"It is not seat {move.seat}'s turn.")


def cell_refused(game: Boards, board: Board, move: Move) -> str:
    if (held := board.cells[INDEX[move.target]]) == EMPTY:
        return ""
    # Any seat may ask about any other's move, and which fruit is which is for its owner to tell.
    theme = theme_of(game)
    what = themes.a(theme.fruit) if held in FRUITS and game.players > 1 else called(theme, board, held)
    return f"{move.target} {'is' if held == HOLE else 'already has'} {what}."


def cracker_refused(game: Boards, board: Board, verb: str) -> str:
    return f"No {theme_of(game).cracker}s are left." if verb == "cracker" and not board.crackers else ""


def place(game: Boards, state: State, move: Move, events: list[Event]) -> Board:
    """The mover's board after a fruit or a cracker, before anything is scored."""
    board, seat, cell = state.boards[move.seat - 1], move.seat, INDEX[move.target]
    right = board.solution[cell]
    if move.verb == "place" and move.fruit != right:
        return _booch(game, state, move, events)
    found = f"{called(theme_of(game), board, right)} on {move.target}"
    told = f"{who(game, seat, 'place')} {found}."
    if move.verb == "cracker":
        board = board._replace(crackers=board.crackers - 1, nibbled=board.nibbled + 1)
        told = f"{whose(game, seat)} {theme_of(game).cracker} finds {found}."
    events.append(Event(move.verb, told, seat=seat, cell=move.target, piece=right))
    return board._replace(cells=put(board.cells, [cell], right), used=board.used + 1, placed=board.placed + 1)


def _booch(game: Boards, state: State, move: Move, events: list[Event]) -> Board:
    board, seat, name = state.boards[move.seat - 1], move.seat, move.target
    told = f"Booch! {name} is not {called(theme_of(game), board, move.fruit)}, and now it is a hole."
    events.append(Event("booch", told, "a wrong fruit", seat=seat, cell=name, piece=move.fruit))
    pieces = [CELLS[cell] for cell in where(board.cells, PIECES)]
    chosen = list_from(
        game.booch_losses, list(pieces), Stream(state.seed, "booch", seat, board.cells.count(HOLE))
    )
    lost = {each: board.cells[INDEX[each]] for each in pieces if each in chosen}
    if lost:
        told = f"It shakes off {listed(list(lost)) if len(lost) < 4 else f'{len(lost)} pieces'}."
        as_set = len(lost) == {"one": 1, "all": len(pieces)}.get(str(game.booch_removes))
        why = f"booch_removes is {game.booch_removes!r}" if as_set else "booch_losses chose them"
        events.append(Event("spill", told, why, seat=seat, pieces=lost))
    cells = put(put(board.cells, map(INDEX.__getitem__, lost), EMPTY), [INDEX[name]], HOLE)
    return board._replace(cells=cells, used=board.used + 1)


def dealt(game: Boards, board: Board, solution: str, seed: int, seat: int) -> Board:
    """The board under its next solution."""
    deal = board.deal + 1
    clues = deal_clues(game, solution, seed, seat, deal)
    return board._replace(solution=solution, clues=clues, deal=deal, used=0, nibbled=0, streak=0)


def with_gem(
    game: Boards,
    board: Board,
    lines: int,
    homes: Callable[[str], list[int]],
    seed: int,
    seat: int,
    events: list[Event],
) -> Board:
    """The board after its one roll for a gem, which would go on one of its `homes`."""
    luck, odds = Stream(seed, "gem", seat, board.deal), number_from(game.gem_odds, lines)
    if luck.random() >= odds or not (cells := homes(board.cells)):
        return board
    cell = luck.choice(cells)
    told = f"{who(game, seat, 'find')} {called(theme_of(game), board, GEM)} on {CELLS[cell]}."
    why = f"a chance of {min(odds, 1):.0%}"
    events.append(Event("gem", told, why, seat=seat, cell=CELLS[cell], piece=board.cells[cell]))
    return board._replace(cells=put(board.cells, [cell], GEM))
