"""Finding out about rules by playing them a little."""

from collections.abc import Iterator
from typing import Any

from puzzlekit._core.chance import Stream

from .tables import forget_tables

#: Seconds after which such plays are taken for a rule that never returns.
PATIENCE = 20.0


def random_play(game: Any, seed: int, most: int) -> Iterator[tuple[Any, str | None]]:
    """Each position with the move that is made there, or with None at the game's end."""
    state, rng = game.start(seed), Stream(seed, "sampling")
    for _ in range(most):
        legal = game.moves(state)
        yield state, (move := rng.choice(legal) if legal else None)
        if move is None:
            return
        state = game.apply(state, move)


class _Noting(dict[str, Any]):
    """A game's parameters, which note each one that is read."""

    def __init__(self, values: dict[str, Any]) -> None:
        super().__init__(values)
        self.read: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        self.read.add(name)
        return super().__getitem__(name)


def parameters_read(game: object) -> set[str]:
    """A set that gains the name of each parameter that is read from now on. Give it a copy of your own."""
    vars(game)["_trait_values"] = values = _Noting(vars(game)["_trait_values"])
    forget_tables(game)
    return values.read
