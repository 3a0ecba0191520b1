"""A position. Whatever grows with the map is a `PersistentMap`, so a move costs the same on any sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlekit.kit import quick_replace

from .persistent_map import PersistentMap
from .rooms import PLAIN, AddedThing, Monster
from .sheet import ENTRYWAY, SIDES, Sheet, Square

#: Each of the game's own moves, with its verb and its direction. A step has no verb.
MOVES = {f"{verb} {side}".strip(): (verb, side) for verb in ("", "discover", "bomb") for side in SIDES}


@quick_replace
class State(NamedTuple):
    """A position of Ink Bombs. Squares are (x, y), and north is +y.

    A rule can read `at`, `previous`, `health`, `poise`, `bombs`, `gap`, `kills`, `loops`, `turns`,
    `discovered` and `levels_won`. It can test `square in state.monsters` or `state.room_monsters`, and ask
    `state.sheet` about walls and neighbours.
    """

    seed: int
    health: int
    poise: int
    bombs: int
    at: Square = (0, 0)
    #: Steps in a row without a hit, counted no higher than `poise_turns`.
    calm: int = 0
    #: The squares from the start, at place 0, to the player.
    path: PersistentMap[int, Square] = PersistentMap([(0, (0, 0))])
    #: The trail's place on the path; -1 is just off its start.
    head: int = -1
    #: What `held` gives for each monster.
    monsters: PersistentMap[Square, int | str] = PersistentMap()
    sheet: Sheet = Sheet().with_room(0, ENTRYWAY)
    #: For each room that holds any, the squares where bombs lie.
    loot: PersistentMap[int, tuple[Square, ...]] = PersistentMap()
    entered: PersistentMap[int, int] = PersistentMap([(0, 1)])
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
    blots: PersistentMap[Square, int] = PersistentMap()
    turns: int = 0
    #: The squares of those monsters that came with a room, and are no part of the trail.
    room_monsters: PersistentMap[Square, int] = PersistentMap()

    @property
    def gap(self) -> int:
        """How many squares of the path lie between the trail's head and the player."""
        return len(self.path) - 2 - self.head

    @property
    def previous(self) -> Square | None:
        """The path's square before the player's."""
        return self.path.get(len(self.path) - 2)

    def monster_at(self, square: Square) -> str | None:
        """The name of the kind of monster on a square, which is "monster" for a plain one, or None."""
        kind = self.monsters.get(square)
        return kind if kind is None or isinstance(kind, str) else PLAIN.name

    def stepped_on(self, to: Square) -> "State":
        """This position, with the path a square longer and the trail's head one place further along it."""
        path, head = self.path.put(len(self.path), to), self.head + 1
        # A monster from a room that the head reaches becomes part of the trail.
        return self._replace(at=to, path=path, head=head, room_monsters=self.room_monsters.drop(path[head]))

    def stepped_back(self, to: Square) -> "State":
        """This position, with the path a square shorter. The trail's head stays behind the player."""
        last = len(self.path) - 2
        return self._replace(
            at=to, path=self.path.drop(last + 1).put(last, to), head=min(self.head, last - 1)
        )

    def with_trail_monster(self, kind: Monster) -> "State":
        """This position, with a monster at the trail's head, unless one is there already."""
        square = self.path[self.head]
        if square in self.monsters:
            return self
        return self._replace(monsters=self.monsters.put(square, held(kind)))

    def with_occupant(self, square: Square, kind: Monster) -> "State":
        """This position, with a monster or an added thing from a room's picture put on a square."""
        if isinstance(kind, AddedThing):
            return self._replace(**{kind.attribute: getattr(self, kind.attribute) | {square}})
        return self.with_room_monster(square, kind)

    def with_room_monster(self, square: Square, kind: Monster) -> "State":
        """This position, with a monster that is no part of the trail put on a square."""
        return self._replace(
            monsters=self.monsters.put(square, held(kind)), room_monsters=self.room_monsters.put(square, 1)
        )

    def without_monster(self, square: Square) -> "State":
        """This position, with no monster on a square. That counts as no kill."""
        return self._replace(
            monsters=self.monsters.drop(square), room_monsters=self.room_monsters.drop(square)
        )

    def blasted(self, squares: Sequence[Square]) -> "State":
        """This position, with ink and no monster on these squares. That counts as no kill.

        The trail's head falls back along the path to the nearest of its monsters, which opens a gap.
        """
        blots, monsters, roomed, head = (
            self.blots.filled(squares, 1),
            self.monsters,
            self.room_monsters,
            self.head,
        )
        for square in filter(self.monsters.get, squares):
            monsters, roomed = monsters.drop(square), roomed.drop(square)
        while head >= 0 and (self.path[head] not in monsters or self.path[head] in roomed):
            head -= 1
        return self._replace(blots=blots, monsters=monsters, room_monsters=roomed, head=head)

    def with_loot(self, room: int, bombs: Sequence[Square]) -> "State":
        """This position, with the bombs that lie in a room on just these squares."""
        return self._replace(loot=self.loot.put(room, tuple(bombs)) if bombs else self.loot.drop(room))

    def __repr__(self) -> str:
        return (
            f"<Ink Bombs at {list(self.at)}: health {self.health}, poise {self.poise}, bombs {self.bombs}, "
            f"gap {self.gap}, {len(self.sheet.tiles):,} squares, {len(self.monsters):,} monsters>"
        )


def held(kind: Monster) -> int | str:
    """A monster as a state holds it: 1 for a plain one, or else its name. Saved digests depend on this."""
    return 1 if kind.name == PLAIN.name else kind.name


def losses(before: State, after: State) -> str:
    """The poise and health that went between two positions, such as "1 poise". It is empty if none did."""
    lost = {"poise": before.poise - after.poise, "health": before.health - after.health}
    return " and ".join(f"{amount} {name}" for name, amount in lost.items() if amount > 0)
