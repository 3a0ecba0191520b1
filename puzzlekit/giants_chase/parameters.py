"""What a designer can set without writing a rule, and the room that those settings describe."""

from collections.abc import Mapping
from typing import Any, ClassVar

from traitlets import Bool, Enum, Int, Unicode

from puzzlekit.kit import FrozenDict, GridGame, Legend, Level, is_redrawn, pack_level, table

from .levels.dungeon import DUNGEON
from .levels.warren import WARREN
from .notation import Room, legend_for, room_in
from .state import Point, Square, State

EFFECTS = ("chase", "turn", "freeze", "push", "lure", "swap")


def _one_step(name: str) -> Any:
    told = f"What a step {name} does to the giants. With None, the same as other steps of its sort."
    return Enum(EFFECTS, None, allow_none=True, help=told).tag(group="Single steps")


class Parameters(GridGame[State]):
    """The parameters of Giants' Chase."""

    #: Each kind of giant, with its marks in a room's picture: straight, then diagonal.
    kinds: ClassVar[Mapping[str, str]] = {"giant": "+x", "strider": "rb", "leaper": "lj", "sentry": "ty"}

    level_packs = {"Dungeon": DUNGEON, "Warren": WARREN}

    room = Unicode(
        help="A picture: . floor, # wall, G goal, @ you, + and x giants. Lines of key: value may follow."
    ).tag(multiline=True, picture=True)
    reach = Int(2, min=1, max=25, allow_none=True, help="How many squares a giant moves. None is unlimited.")
    exact_reach = Bool(False, help="Giants move and attack at exactly their reach, never less.")
    open_edges = Bool(False, help="Giants may stand on the room's outer ring.")
    may_stay = Bool(False, help="A giant may stay where it is, even when it could move.")
    distance = Enum(
        ("euclidean", "manhattan", "chebyshev"), "euclidean", help="How giants judge what is closest."
    )
    vulnerable_turns = Int(1, min=0, max=9, help="How many turns you must last on a goal square.")
    on_straight = Enum(EFFECTS, "chase", help="What a straight step does to the giants.")
    on_diagonal = Enum(EFFECTS, "turn", help="What a diagonal step does to the giants.")
    on_north = _one_step("north")
    on_north_east = _one_step("north-east")
    on_east = _one_step("east")
    on_south_east = _one_step("south-east")
    on_south = _one_step("south")
    on_south_west = _one_step("south-west")
    on_west = _one_step("west")
    on_north_west = _one_step("north-west")

    @table
    def level_legend(self) -> Legend:
        return legend_for(FrozenDict(self.kinds))

    def check_parameters(self) -> None:
        super().check_parameters()
        if self.exact_reach and self.reach is None:
            raise ValueError("exact_reach needs a number for reach, and reach is unlimited.")

    @table
    def floor(self) -> frozenset[Square]:
        """Every square that is not a wall."""
        return frozenset(room_of(self).squares()) - room_of(self).walls

    @table
    def goals(self) -> frozenset[Square]:
        """The goal squares."""
        return room_of(self).goals


@table
def room_of(game: Parameters) -> Room:
    return room_in(game.level_grid, game.kinds)


@table
def exit_of(game: Parameters) -> Point:
    goals = game.goals
    return Point(sum(g.column for g in goals) / len(goals), sum(g.row for g in goals) / len(goals))


@table
def stock_level(game: Parameters) -> Level | None:
    """The level of the pack, unless its room has been redrawn."""
    return None if is_redrawn(game) else pack_level(game)


def room_name(game: Parameters) -> str:
    level = stock_level(game)
    return game.level_grid.title or (level.title if level else "")
