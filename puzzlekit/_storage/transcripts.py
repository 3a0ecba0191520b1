"""What a game does and what its variables hold, as data by which two interpreters can compare their rules."""

import hashlib
import json
import sys
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.errors import IllegalMove
from puzzlekit._core.faults import written_by_designer
from puzzlekit._core.values import encode
from puzzlekit._levels.choosing import at_level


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


def transcript_digest(game: Game[Any], level: Any, seed: int, moves: list[str]) -> str:
    return outline(transcript(game, level, seed, moves))


def variables_of(modules: Iterable[str]) -> dict[str, Any]:
    """The public variables of those that are loaded, as far as they are plain data."""
    return {
        f"{module}.{name}": value
        for module in modules
        for name, value in getattr(sys.modules.get(module), "__dict__", {}).items()
        if not name.startswith("_") and isinstance(value, int | float | str | list | tuple | set | dict)
    }


def outline(value: Any, depth: int = 6) -> str:
    """A digest of the data in a value. An object of an installed class counts only by its kind."""
    parts: Iterable[Any] = ()
    if value is None or isinstance(value, int | float | str | bytes):
        return hashlib.blake2b(repr(value).encode(errors="replace"), digest_size=8).hexdigest()
    if isinstance(value, dict):
        parts = value.items()
    elif isinstance(value, list | tuple | set | frozenset):
        parts = value
    elif isinstance(value, SimpleNamespace) or written_by_designer(type(value)):
        parts = getattr(value, "__dict__", {}).items()
    outlines = [outline(part, depth - 1) for part in parts] if depth else []
    if isinstance(value, set | frozenset):
        outlines.sort()
    return outline(f"{type(value).__name__} {outlines}")
