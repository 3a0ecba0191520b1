"""Typed moves, read and refused for the typist's own seat.

The game reads them in a position that the seat cannot tell from the true one, so no refusal can give anything
away. For the same reason, each move of a list is played before the next is read.
"""

import re
from collections.abc import Callable
from typing import Any

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.notation import seat_named
from puzzlekit._core.contract.secrets import imagined
from puzzlekit._core.errors import IllegalMove, brief
from puzzlekit._core.playing.move_lists import read_moves
from puzzlekit._session.controller import guard

from .view import View

MAX_TEXT = 1000
MAX_MOVES = 50
_TITLE = re.compile(r"#\s.*|```\w*|.*[^\W\d]:")
_BETWEEN_MOVES = re.compile(r"[,;|\n]")


def play_own(view: View, typed: str, play: Callable[[str], bool]) -> None:
    """Call `play` with each move, until it answers False."""
    game, seat, controller = view.game, view.viewer.seat, view.controller
    typed = text.clean(typed, MAX_TEXT, IllegalMove).strip()
    with guard():
        whole = text.squeeze(typed) in map(text.squeeze, game.moves(controller.play.state, seat))
    pieces = [typed] if whole else [piece.strip() for piece in _BETWEEN_MOVES.split(typed) if piece.strip()]
    pieces = [piece for piece in pieces if len(pieces) == 1 or not _TITLE.fullmatch(piece)]
    if not pieces:
        raise IllegalMove("There is no move in that text.")
    played = 0
    for piece in pieces:
        try:
            for move in _read(view, piece):
                if played == MAX_MOVES:
                    raise IllegalMove(f"Type {MAX_MOVES} moves at most.")
                if not play(move):
                    return
                played += 1
        except IllegalMove as refusal:
            if not played:
                raise
            raise IllegalMove(f"After {text.count(played, 'move')}, {brief(piece)}: {refusal}") from None


def _read(view: View, typed: str) -> list[str]:
    game, seat = view.game, view.viewer.seat
    try:
        with guard():
            seen = imagined(game, view.controller.play.state, seat)
            return read_moves(_OneSeat(game, seat), seen, typed)  # type: ignore[arg-type]
    except IllegalMove as refusal:
        raise IllegalMove(view.named(str(refusal))) from None


def why_not_own(game: Game[Any], state: Any, seat: int, move: str) -> str:
    """Why a move is not one of a seat's, from only what that seat knows."""
    return _OneSeat(game, seat).why_not(imagined(game, state, seat), move)


class _OneSeat:
    """Stands in for the game while moves are read, and knows of no other seat's."""

    def __init__(self, game: Game[Any], seat: int) -> None:
        self._game, self._seat = game, seat

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def moves(self, state: Any, seat: int | None = None) -> list[str]:
        return self._game.moves(state, self._seat)

    def apply(self, state: Any, move: str) -> Any:
        if move not in self.moves(state):
            raise IllegalMove(self.why_not(state, move))
        return self._game.apply(state, move)

    def parse(self, state: Any, typed: str) -> str:
        own = self.moves(state)
        if typed in own:
            return typed
        if not own:
            raise IllegalMove(self.why_not(state, typed))
        # Where all of a seat's moves begin with its number, the typist need not give it.
        self.moves_name_their_seat = all(move.startswith(f"{self._seat}:") for move in own)
        if self.moves_name_their_seat:
            seat, rest = seat_named(self, typed, otherwise=self._seat)
            if seat != self._seat:
                raise IllegalMove("You can move only for your own seat.")
            typed = f"{seat}: {rest}"
        if type(self._game).parse is Game.parse:
            return Game.parse(self, state, typed)  # type: ignore[arg-type]
        return self._game.parse(state, typed)

    def why_not(self, state: Any, move: str) -> str:
        game = self._game
        if not self.moves(state):
            return "The game is over." if game.outcome(state) else f"Seat {self._seat} has no move just now."
        if type(game).why_not is Game.why_not or move in game.moves(state):
            return Game.why_not(self, state, move)  # type: ignore[arg-type]
        return game.why_not(state, move)
