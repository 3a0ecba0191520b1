"""A room: what is drawn on a board, as a level that can be kept, and back."""

import json
from collections.abc import Mapping
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import UNSET, checked_values
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.values import decode, encode, is_opaque
from puzzlekit._levels.choosing import drawn_over, level_of, level_parameter, rules_set
from puzzlekit._levels.grid_game import GridGame
from puzzlekit._levels.pack_game import PackGame, edited, picked_level
from puzzlekit._levels.packs.level import Level
from puzzlekit._levels.settings import settable
from puzzlekit._storage.saves.json_data import loads


def place_of(game: Game[Any]) -> Any:
    """What tells the level on the board from the others: its id, or with no pack the value that picks it."""
    return game.level_id if isinstance(game, PackGame) else level_of(game)


def room_on(game: Game[Any]) -> Level:
    """A list means little without the rules that it was made for, such as the goal, so they go with it."""
    if isinstance(game, GridGame):
        return picked_level(game)
    rules = {name: value for name, value in rules_set(game).items() if not is_opaque(encode(value))}
    if isinstance(game, PackGame):
        return room_from(game, picked_level(game), rules, None)
    return room_from(game, Level(), rules | drawn_over(game), level_of(game))


def room_from(game: Game[Any], level: Level, values: Mapping[str, Any], number: Any) -> Level:
    """A level with parameters written into it. In a game with no pack, its text is those as JSON."""
    if isinstance(game, PackGame):
        allowed = {*settable(type(game)), *game.trait_names(picture=True)}
        return edited(game, level, checked_values(type(game), {n: values[n] for n in values if n in allowed}))
    name = level_parameter(game)
    values = {**values, name: number} if name else values
    return level._replace(
        text=json.dumps({n: data for n in values if not is_opaque(data := encode(values[n]))})
    )


def parameters_in(game: Game[Any], room: Level) -> dict[str, Any]:
    """The changes that put a room on the board of a game with no pack."""
    if not isinstance(values := loads(room.text), dict):
        raise ParameterError(f"{room.title} cannot be read.")
    return dict.fromkeys(drawn_over(game), UNSET) | {name: decode(data) for name, data in values.items()}
