"""What the board is being used for. A session is in one mode at a time."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias


@dataclass(frozen=True)
class Playing:
    """Clicks and keys play moves."""


@dataclass(frozen=True)
class Showing:
    """Play goes on, with a move pointed out to a seat. It ends when the position changes."""

    move: str
    seat: int


@dataclass(frozen=True)
class Editing:
    """The board shows the game's editor, and the play stands at its opening. A move or a load ends it."""

    #: The editor's own brush and viewport.
    ui: dict[str, Any] = field(default_factory=dict)


Mode: TypeAlias = Playing | Showing | Editing
