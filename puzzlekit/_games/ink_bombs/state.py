"""A position. Whatever grows with the map is a `Ledger`, so a move costs the same on any sheet."""

from typing import NamedTuple

from .ledger import Ledger
from .sheet import ENTRYWAY, Sheet, Square


class State(NamedTuple):
    seed: int
    health: int
    poise: int
    bombs: int
    at: Square = (0, 0)
    #: Steps in a row without a hit, counted no higher than `poise_turns`.
    calm: int = 0
    #: The squares from the start, at place 0, to the player.
    path: Ledger[int, Square] = Ledger([(0, (0, 0))])
    #: The trail's place on the path; -1 is just off its start.
    head: int = -1
    monsters: Ledger[Square, int] = Ledger()
    sheet: Sheet = Sheet().with_room(0, ENTRYWAY)
    #: For each room that holds any, the squares where bombs lie.
    loot: Ledger[int, tuple[Square, ...]] = Ledger()
    entered: Ledger[int, int] = Ledger([(0, 1)])
    #: How many rooms have been discovered in all, and how many of the list being played.
    discovered: int = 0
    listed: int = 0
    #: The squares of the room discovered last.
    newest: tuple[Square, ...] = ()
    levels_won: int = 0
    kills: int = 0
    loops: int = 0
    #: The checkpoints stood on.
    reached: frozenset[Square] = frozenset()
    #: Where bombs went off. No rule reads it.
    blots: Ledger[Square, int] = Ledger()
    turns: int = 0

    @property
    def gap(self) -> int:
        """How many squares of the path lie between the trail's head and the player."""
        return len(self.path) - 2 - self.head

    @property
    def previous(self) -> Square | None:
        """The path's square before the player's."""
        return self.path.get(len(self.path) - 2)

    def __repr__(self) -> str:
        return (
            f"<Ink Bombs at {list(self.at)}: health {self.health}, poise {self.poise}, bombs {self.bombs}, "
            f"gap {self.gap}, {len(self.sheet.tiles):,} squares, {len(self.monsters):,} monsters>"
        )
