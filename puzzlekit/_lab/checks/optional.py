"""Checks on the answers of a game's optional methods."""

from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.lineage import overrides
from puzzlekit._core.errors import brief
from puzzlekit._core.whole import is_whole
from puzzlekit._scene.parts import Change, Note
from puzzlekit._scene.scene import Scene

from .samples import Position, require


def _is_row(answer: object, *kinds: type) -> bool:
    return (
        isinstance(answer, tuple | list) and len(answer) == len(kinds) and all(map(isinstance, answer, kinds))
    )


_ANSWERS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "digest": ("a string", lambda it: isinstance(it, str)),
    "level_text": ("a string", lambda it: isinstance(it, str)),
    "symmetries": ("a whole number from 1 up", lambda it: is_whole(it) and int(it) >= 1),
    "editor": ("a pk.Scene or None", lambda it: it is None or isinstance(it, Scene)),
    "advice": ("a pk.Note or None", lambda it: it is None or isinstance(it, Note)),
    "landing": ("(x, y) or None", lambda it: it is None or _is_row(it, Real, Real)),
    "offer": ("(label, pk.Change) or None", lambda it: it is None or _is_row(it, str, Change)),
    "summary": (
        "a list of lines",
        lambda it: isinstance(it, Sequence) and _is_row(it, *[str] * len(it)),
    ),
    "records": (
        "a dict of numbers by name",
        lambda it: isinstance(it, Mapping) and all(_is_row(pair, str, Real) for pair in it.items()),
    ),
}


def answering(game: Game[Any], at: Position) -> None:
    state, seats = at.state, range(1, game.players + 1)
    calls: list[tuple[Any, ...]] = [("digest", state)]
    if not at.moves:
        calls += [("level_text",), ("symmetries",), ("editor", {})]
    if game.outcome(state):
        calls += [
            ("offer", state),
            *((name, state, seat) for name in ("summary", "records") for seat in seats),
        ]
    calls += [("landing", state, move) for move in game.moves(state)[:3]]
    for seat in game.to_move(state) if overrides(game, Game, "advice") else ():
        calls.append(("advice", game.redraw(state, seat, Stream(0, "advice")), seat, Stream(1, "advice")))
    for name, *given in calls:
        if overrides(game, Game, name):
            answer, (wanted, fits) = getattr(game, name)(*given), _ANSWERS[name]
            require(fits(answer), f"{name}() must give {wanted}, not {brief(answer)}.")
    for name, seen_by in {"digest": (), "board_key": (1,)}.items():
        if overrides(game, Game, name):
            hook = getattr(game, name)
            require(
                hook(state, *seen_by) == hook(state, *seen_by), f"{name}() differs when it is asked again."
            )
