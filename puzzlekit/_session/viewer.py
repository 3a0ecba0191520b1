"""Someone who is looking at the play: one page, or one view in a page."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Warned(NamedTuple):
    """A move that is held back until its player confirms it, and why."""

    move: str
    text: str


@dataclass(eq=False)
class Viewer:
    """A viewer is sent a picture, a log and notices for their seat alone."""

    id: str
    seat: int
    #: The same for all the views that one person has open.
    person: str
    #: A guest reaches only what `guest_verbs` allow, and is told nothing of files, parameters or code.
    guest: bool = False
    #: Why the last thing that they asked for was refused, or other news.
    notice: str = ""
    #: What a pane remembers of this viewer, under the pane's name.
    memory: dict[str, Any] = field(default_factory=dict)
    #: A watcher has no seat. They are shown the public side of `seat`, and cannot act.
    watching: bool = False
    warning: Warned | None = None

    @property
    def own_seat(self) -> int | None:
        return None if self.watching else self.seat
