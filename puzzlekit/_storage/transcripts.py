"""What a game does along a line of moves, as data by which two interpreters can compare their rules."""

import json
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import IllegalMove
from puzzlekit._levels.choosing import at_level

from .saves.json_data import encode


def transcript(game: Game[Any], level: Any, seed: int, moves: list[str]) -> list[str]:
    """The parameters, then each position with its legal moves. With `level` None, the game is as given."""
    game = game if level is None else at_level(game, level)
    told, state = [json.dumps(encode(game.params), sort_keys=True)], game.start(seed)
    for move in (None, *moves):
        try:
            state = state if move is None else game.apply(state, move)
        except IllegalMove:
            break
        told.append(json.dumps([game.digest(state), sorted(game.moves(state))]))
    return told
