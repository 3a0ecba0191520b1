"""The Python that makes a game as it is on the board."""

from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit
from puzzlekit._levels.choosing import for_sharing
from puzzlekit._storage.game_names import spelt


def as_code(game: Game[Any]) -> str:
    """One line."""
    return (
        f"{spelt(type(game))}({', '.join(f'{name}={value!r}' for name, value in _arguments(game).items())})"
    )


def as_cell(game: Game[Any]) -> str:
    """A cell that plays it, with its pictures laid out. A class of the designer's own must be defined."""
    lines = "".join(f"    {name}={_laid_out(value)},\n" for name, value in _arguments(game).items())
    call = f"{spelt(type(game))}(\n{lines})" if lines else as_code(game)
    return f"import puzzlekit as pk\n\ngame = {call}\npk.play(game)\n"


def _arguments(game: Game[Any]) -> dict[str, Any]:
    given = explicit(for_sharing(game) if "level_pack" in explicit(game) else game)
    return {name: str(value) if name == "level_pack" else value for name, value in given.items()}


def _laid_out(value: Any) -> str:
    if not isinstance(value, str) or "\n" not in value:
        return repr(value)
    awkward = '"' in value or "\\" in value or not value.replace("\n", "").isprintable()
    return repr(value) if awkward else f'"""\\\n{value}"""'
