"""The parameters of Ink Bombs, and the lists and room types that they spell."""

from collections.abc import Mapping
from typing import Any, ClassVar

from traitlets import Bool, Enum, Int, TraitType, validate

from puzzlekit.kit import (
    Level,
    PackGame,
    brief,
    checked_values,
    chosen,
    did_you_mean,
    pack_level,
    settable,
    table,
)

from .levels import CAMPAIGN, CHECKPOINTS, CLOISTER, GOALS, LAST_DROP, LEVELS, ROOM_TYPES, WALLET
from .notation.level_text import LISTS, refuse_settings, split_level
from .notation.room_text import read_rooms, write_rooms
from .notation.typed import MAX_LEVELS, Checkpoints, LevelList, RoomList, RoomPictures, read_list
from .state import State
from .state.monsters import PLAIN, Monster
from .state.rooms import Room
from .state.sheet import Square

#: What the editor draws besides the list, and so what a level supplies even if it does not name it.
_DRAWN = ("room_types", "checkpoints")


def _points(default: int, what: str) -> "Int[int, int]":
    return Int(default, min=0, max=1000, help=f"Points for {what}.").tag(group="Score")


class Parameters(PackGame[State]):
    level_packs = {"Twelve Lists": WALLET, "Last Drop": LAST_DROP}
    presets = {
        "campaign": {"goal": "campaign"},
        "all 5s": {"rooms": (5,) * 6},
        "all 6s": {"rooms": (6,) * 4},
        "dice": {"dice": True, "rooms": (1,) * 10},
        "followers": {"follow_range": 3},
        "seventh room": {"rooms": (7, 6, 7, 3, 4)},
        "loops": {"goal": "loops", "rooms": (2, 4, 5)},
        "checkpoints": {"goal": "checkpoints", "rooms": (2, 4, 5)},
        "endless": {"goal": "endless", "rooms": (2, 4, 5)},
    }

    goal = Enum(GOALS, "rooms", help="What wins the game.")
    rooms = RoomList(LEVELS[1], help="The room types to discover, in order. In a campaign, its first list.")
    dice = Bool(False, help="Keep the list's length, but roll each room's type as it is discovered.").tag(
        label="Roll for rooms"
    )
    health = Int(3, min=1, max=99, help="Health at the start. It never comes back.")
    poise = Int(1, min=0, max=99, help="Hits that are taken before health is touched.")
    poise_turns = Int(2, min=1, max=20, help="Steps in a row without a hit that restore all poise.").tag(
        label="Steps to regain poise"
    )
    bombs = Int(5, min=0, max=9999, help="Bombs at the start.")
    follow_range = Int(
        0, min=0, max=12, help="Monsters from rooms follow you from this many steps away. At 0 they stay put."
    ).tag(label="Monsters follow within")
    blast = Int(10, min=0, max=50, help="Squares that a bomb has to spend.").tag(
        group="Bombs", label="Blast size"
    )
    branch = Int(3, min=0, max=20, help="How far a blast runs to each side.").tag(
        group="Bombs", label="Sideways reach"
    )
    backsplash = Int(3, min=0, max=20, help="How far a stopped blast runs behind you.").tag(group="Bombs")
    loot = Enum(
        ("room", "square"),
        "room",
        help="Whether bombs are collected on entering their room, or where they lie.",
    ).tag(group="Bombs", label="Collect bombs by")
    levels = LevelList(
        CAMPAIGN, help="A campaign: numbers or lists. If set, it overrules level and rooms."
    ).tag(group="Goals", label="Campaign levels")
    loops_to_win = Int(2, min=1, max=50, help="Loops that win a game of loops.").tag(group="Goals")
    checkpoints = Checkpoints(CHECKPOINTS, help="The squares [x, y] that win a game of checkpoints.").tag(
        group="Goals"
    )
    room_types = RoomPictures(ROOM_TYPES, help="The picture of each room type, under its number.").tag(
        multiline=True, picture=True, group="Room types"
    )
    kill_points = _points(1, "a monster killed")
    room_points = _points(5, "a new room entered")
    loop_points = _points(25, "a loop")
    checkpoint_points = _points(25, "a checkpoint")
    level_points = _points(50, "a level won")

    __written: ClassVar[Mapping[str, Any]] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        plain = {name: value for name in _DRAWN if not isinstance(value := getattr(cls, name), TraitType)}
        super().__init_subclass__(**kwargs)
        cls.__written = {**cls.__written, **checked_values(cls, plain)}

    def level_defaults(self) -> Mapping[str, Any]:
        """A campaign opens with the level, or with a list given in its place, and runs to the pack's end."""
        own = {**_in_text(self, pack_level(self)), **super().level_defaults()}
        for name in _DRAWN:
            # What a subclass wrote holds for every level, and only a change to it is an edit.
            if name not in self.__written:
                own.setdefault(name, self.trait_defaults(name))
            elif chosen(self)[name] != self.__written[name]:
                own[name] = self.__written[name]
        own.setdefault("rooms", LEVELS[1])
        if chosen(self).get("goal", own.get("goal")) == "campaign" and "levels" not in own:
            later = self.level_pack.levels[self.level :][: MAX_LEVELS - 1]
            lists = [chosen(self).get("rooms", own["rooms"]), *(_list_of(self, level) for level in later)]
            own["levels"] = tuple(
                number if LEVELS.get(number) == rooms else rooms
                for number, rooms in enumerate(lists, self.level)
            )
        return own

    @validate("room_types")
    def __tidy_pictures(self, proposal: Any) -> str:
        kinds = tuple(monster_kinds(self).values())
        try:
            return write_rooms(read_rooms(proposal["value"], kinds))
        except ValueError as fault:
            raise ValueError(f"{type(self).__name__}: room_types: {fault}") from None

    def check_parameters(self) -> None:
        if self.goal == "checkpoints" and not self.checkpoints:
            raise ValueError("A game of checkpoints needs at least one: checkpoints=[[0, 6]].")
        missing = sorted({kind for rooms in room_lists(self) for kind in rooms} - every_room(self).keys())
        if missing and not self.dice:
            raise ValueError(
                f"There is no room type {missing[0]}: room_types has pictures of "
                f"{', '.join(map(str, room_pictures(self)))}. Draw it there, or take it out of the list."
            )


def _in_text(game: Parameters, level: Level) -> dict[str, Any]:
    """The room types and the lists that a level of a pack has in its text."""
    parts = split_level(level.text, settable(type(game)))
    refuse_settings(parts)
    found = {name: level.text for name in LISTS if name in parts.settings}
    if parts.pictures.strip():
        found["room_types"] = level.text
    if parts.loose and "rooms" not in {*found, *level.settings}:
        found["rooms"] = level.text
    return checked_values(type(game), found)


def _list_of(game: Parameters, level: Level) -> tuple[int, ...]:
    return read_list(level.settings.get("rooms") or _in_text(game, level).get("rooms", LEVELS[1]))


@table
def monster_kinds(game: Parameters) -> Mapping[str, Monster]:
    """The plain monster, then each kind that the class holds, by name."""
    members = {name: member for base in reversed(type(game).__mro__) for name, member in vars(base).items()}
    kinds = {PLAIN.name: PLAIN}
    for kind in dict.fromkeys(member for member in members.values() if isinstance(member, Monster)):
        for other in kinds.values():
            if kind.name == other.name or kind.mark == other.mark:
                raise ValueError(f"{kind} and {other} need different names and different marks.")
        kinds[kind.name] = kind
    return kinds


def monster_on(game: Parameters, state: State, square: Square) -> Monster:
    """The kind of the monster that is on a square."""
    name, kinds = state.monster_at(square) or PLAIN.name, monster_kinds(game)
    if name not in kinds:
        raise ValueError(f"{type(game).__name__} has no monster {brief(name)}.{did_you_mean(name, kinds)}")
    return kinds[name]


@table
def room_pictures(game: Parameters) -> Mapping[int, Room]:
    return read_rooms(game.room_types, tuple(monster_kinds(game).values()))


@table
def every_room(game: Parameters) -> Mapping[int, Room]:
    """All that a list may name: `room_types`, and the cloister unless they have a seventh of their own."""
    return dict(sorted({**read_rooms(CLOISTER), **room_pictures(game)}.items()))


@table
def rooms_in_play(game: Parameters) -> Mapping[int, Room]:
    """`room_types`, and the cloister if a list calls for it."""
    named = () if game.dice else {kind for rooms in room_lists(game) for kind in rooms}
    return {
        kind: room for kind, room in every_room(game).items() if kind in room_pictures(game) or kind in named
    }


@table
def room_lists(game: Parameters) -> tuple[tuple[int, ...], ...]:
    """The lists of rooms that are played in turn."""
    if game.goal != "campaign":
        return (game.rooms,)
    return tuple(LEVELS[level] if isinstance(level, int) else level for level in game.levels)


@table
def repeats(game: Parameters) -> bool:
    return game.goal not in ("rooms", "campaign")


def to_come(game: Parameters, state: State) -> tuple[int, ...]:
    """What is left of the list being played. One that repeats comes round again."""
    lists = room_lists(game)
    if repeats(game):
        return lists[0][state.listed :] + lists[0][: state.listed]
    return lists[state.levels_won][state.listed :] if state.levels_won < len(lists) else ()
