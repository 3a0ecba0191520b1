"""What could be better in a game that keeps the contract."""

import math
from collections.abc import Iterator
from typing import Any

from traitlets import Float, Int

from puzzlekit._core.contract import shortcuts
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import traits_of
from puzzlekit._core.errors import did_you_mean


def advice(game: Game[Any]) -> Iterator[str]:
    for name, trait in traits_of(type(game)).items():
        if not trait.help:
            yield f"Give {name} a line of help=, for the panel to show."
        if isinstance(trait, Int | Float) and any(b is None or math.isinf(b) for b in (trait.min, trait.max)):
            yield f"Give {name} a min= and a max=, to get a slider."
    if note := shortcuts.for_proofs(game).note:
        yield note
    for name in [game.keep_shortcuts] if isinstance(game.keep_shortcuts, str) else game.keep_shortcuts:
        if name not in shortcuts.NAMES:
            yield f"keep_shortcuts names {name!r}, which is no shortcut.{did_you_mean(name, shortcuts.NAMES)}"
