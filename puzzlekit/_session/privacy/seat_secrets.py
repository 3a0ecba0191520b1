"""Whether a game keeps things from some of its seats, and what a seat might take the position for."""

import inspect
from typing import Any

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.tables import table


def redraws(game: Game[Any]) -> bool:
    """Whether it says what is hidden, beyond the luck to come."""
    return type(game).redraw is not Game.redraw


def keeps_secrets(game: Game[Any], guest: bool = False) -> bool:
    """Whether one seat may know what another may not. For a guest, a doubt counts as a yes."""
    if game.players == 1 or (game.reveal and not guest):
        return False
    return redraws(game) or (guest and _might_keep_secrets(game))


@table
def _might_keep_secrets(game: Game[Any]) -> bool:
    """With no `redraw`, a game may still draw each seat its own picture, or have all choose at once."""
    return len(inspect.signature(type(game).scene).parameters) > 2 or len(game.to_move(game.start(0))) > 1


def imagined(game: Game[Any], state: Any, seat: int, number: int = 0) -> Any:
    """A position that the seat cannot tell from this one. What is said of it gives nothing away."""
    return game.redraw(state, seat, Stream(number, "imagined by", seat))
