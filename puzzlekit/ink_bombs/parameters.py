"""The parameters of Ink Bombs, and the levels, lists and room types that they spell."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Self

from traitlets import Bool, Enum, Int, validate

from puzzlekit.kit import (
    Change,
    Level,
    Pack,
    PackGame,
    ParameterError,
    art,
    brief,
    checked_values,
    chosen,
    did_you_mean,
    next_level,
    pack_level,
    refuse_answer,
    remembered,
    table,
)

from .level_text import RoomPictures, TypedList, parts_held, read_level, write_level
from .lists import LEVELS, MAX_LEVELS, TWELVE_LISTS
from .room_text import could_be_mark, read_rooms, write_rooms
from .rooms import PLAIN, AddedThing, Monster, Room, placed
from .sheet import Square
from .state import State

if TYPE_CHECKING:
    from .rules import InkBombs

_FOLDER = Path(__file__).parent / "levels"
_ROOM_TYPES = (_FOLDER / "room_types.txt").read_text(encoding="utf-8")
#: Among `room_types` it would change every roll of the dice, and take the number of a designer's seventh.
_CLOISTER = (_FOLDER / "cloister.txt").read_text(encoding="utf-8")
_LONGEST_VARIED = 8


def _points(default: int, what: str) -> "Int[int, int]":
    return Int(default, min=0, max=1000, help=f"Points for {what}.").tag(group="Score")


class Parameters(PackGame[State]):
    level_packs = {"Twelve Lists": TWELVE_LISTS, "Last Drop": Pack.read(_FOLDER / "last_drop.txt")}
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
        "one life": {"health": 1, "bombs": 1},
    }

    rooms = TypedList(
        LEVELS[1], help="The room types to discover, in order. In a campaign, its first list."
    ).tag(drawn=True)
    health = Int(3, min=1, max=99, help="Health at the start. It never comes back.")
    poise = Int(1, min=0, max=99, help="Hits that are taken before health is touched.")
    bombs = Int(5, min=0, max=9999, help="Bombs at the start.")
    goal = Enum(("rooms", "campaign", "loops", "checkpoints", "endless"), "rooms", help="What wins the game.")
    dice = Bool(False, help="Keep the list's length, but roll each room's type as it is discovered.").tag(
        label="Roll for rooms"
    )
    poise_turns = Int(2, min=1, max=20, help="Steps in a row without a hit that restore all poise.").tag(
        label="Steps to regain poise"
    )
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
    levels = TypedList(
        tuple(LEVELS), help="A campaign: numbers or lists. If set, it overrules level and rooms."
    ).tag(group="Goals", label="Campaign levels", drawn=True)
    loops_to_win = Int(2, min=1, max=50, help="Loops that win a game of loops.").tag(group="Goals")
    checkpoints = TypedList(
        ((0, 6), (6, 6), (6, 0)), help="The squares [x, y] that win a game of checkpoints."
    ).tag(group="Goals", drawn=True)
    room_types = RoomPictures(_ROOM_TYPES, help="The picture of each room type, under its number.").tag(
        multiline=True, picture=True, group="Room types"
    )
    kill_points = _points(1, "a monster killed")
    room_points = _points(5, "a new room entered")
    loop_points = _points(25, "a loop")
    checkpoint_points = _points(25, "a checkpoint")
    level_points = _points(50, "a level won")

    def level_defaults(self) -> Mapping[str, Any]:
        """A campaign opens with the level, or with a list given in its place, and runs to the pack's end."""
        own = {"rooms": LEVELS[1], **_in_picture(self, pack_level(self)), **super().level_defaults()}
        own = {name: self.trait_defaults(name) for name in ("room_types", "checkpoints")} | own
        if chosen(self).get("goal", own.get("goal")) == "campaign" and "levels" not in own:
            lists = [chosen(self).get("rooms", own["rooms"]), *_later_lists(self)]
            own["levels"] = tuple(
                number if LEVELS.get(number) == rooms else rooms
                for number, rooms in enumerate(lists, self.level)
            )
        return own

    @validate("room_types")
    def __tidy_pictures(self, proposal: Any) -> str:
        kinds = occupant_kinds(self)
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

    def named_squares(self, state: State, seat: int = 1) -> Mapping[str, tuple[Square, tuple[float, float]]]:
        """A square's name is its x and y, such as "0 -1". A comma would split a list of moves."""
        return {f"{x} {y}": ((x, y), (x, -y)) for x, y in state.sheet.tiles}

    def level_with(self, level: Level, edits: Mapping[str, Any]) -> Level:
        """A list in a level's text becomes a setting, so that an edit neither loses nor contradicts it."""
        held = {name: value for name, value in _in_picture(self, level).items() if name not in level.settings}
        if held.keys() <= {"room_types"}:
            return super().level_with(level, edits)
        return super().level_with(level._replace(text=""), {**held, **edits})

    def level_in(self, state: State) -> int:
        if not follows_pack(self):
            return super().level_in(state)
        return int(self.level) + min(state.levels_won, len(self.levels) - 1)

    def levels_passed(self, state: State) -> tuple[int, ...]:
        if not follows_pack(self):
            return super().levels_passed(state)
        return tuple(range(self.level, self.level + min(state.levels_won, len(self.levels))))

    def offer(self, state: State) -> tuple[str, Change] | None:
        """The next level, or the campaign after the twelfth, if the level was won as its pack has it."""
        own = self.level_defaults()
        if (
            self.outcome(state) != "won"
            or self.goal != own.get("goal", "rooms")
            or self.rooms != own["rooms"]
        ):
            return None
        onward = next_level(self)
        if not onward and self.level_pack.title == TWELVE_LISTS.title:
            onward = "Play the campaign", Change(goal="campaign", level=1)
        try:
            self.replace(**onward[1].changes if onward else {})
        except ParameterError:
            # The next list may name a room that a designer's own room types lack.
            return None
        return onward

    def vary_level(self, rng: Random) -> Mapping[str, Any]:
        """The list with one room changed, added, removed or moved. In a campaign, one of its lists."""
        index = rng.randrange(len(room_lists(self)))
        rooms = list(room_lists(self)[index])
        edits = ["change", "add"] if len(rooms) < _LONGEST_VARIED else ["change"]
        edit = rng.choice([*edits, "remove", "move"] if len(rooms) > 1 else edits)
        taken = rooms.pop(rng.randrange(len(rooms))) if edit != "add" else 0
        if edit != "remove":
            place = rng.randrange(len(rooms) + 1)
            rooms.insert(place, taken if edit == "move" else rng.choice(list(room_pictures(self))))
        return with_list(self, index, tuple(rooms))

    def symmetries(self) -> int:
        """How many turned copies each win has, itself included: only checkpoints tell north from east."""
        flags = set(self.checkpoints) if self.goal == "checkpoints" else set()
        if flags == {(y, -x) for x, y in flags}:
            return 4
        return 2 if flags == {(-x, -y) for x, y in flags} else 1

    def level_text(self) -> str:
        """`from_level_text` reads this back. Of the rules, it has those that the level itself sets."""
        return write_level(pack_level(self), self.params)

    @classmethod
    def from_level_text(cls, text: str, **params: Any) -> Self:
        """The game of one level, from its title, lists, settings and room pictures."""
        try:
            level = read_level(text, cls)
        except ValueError as fault:
            raise ParameterError(f"{cls.__name__}: {fault}") from None
        return cls(**{"level_pack": Pack((level,)), "level": 1, **params})


# Lists


def _in_picture(game: Parameters, level: Level) -> dict[str, Any]:
    """The room types and the lists that a level of a pack has in its text, rather than in its settings."""
    names = parts_held(level, type(game)) if level.text else ()
    return checked_values(type(game), dict.fromkeys(names, level.text))


def _later_lists(game: Parameters) -> list[tuple[int, ...]]:
    def rooms(level: Level) -> Any:
        typed = level.settings.get("rooms") or _in_picture(game, level).get("rooms", LEVELS[1])
        return checked_values(type(game), {"rooms": typed})["rooms"]

    return [rooms(level) for level in game.level_pack.levels[game.level :][: MAX_LEVELS - 1]]


@table
def room_lists(game: Parameters) -> tuple[tuple[int, ...], ...]:
    """The lists of rooms that are played in turn."""
    if game.goal != "campaign":
        return (game.rooms,)
    return tuple(LEVELS[level] if isinstance(level, int) else level for level in game.levels)


def with_list(game: Parameters, index: int, rooms: tuple[int, ...]) -> dict[str, Any]:
    """The change of parameters that puts another list in place of one of `room_lists`."""
    if game.goal == "campaign":
        return {"levels": (*game.levels[:index], rooms, *game.levels[index + 1 :])}
    return {"rooms": rooms}


def repeats(game: Parameters) -> bool:
    return game.goal not in ("rooms", "campaign")


def to_come(game: Parameters, state: State) -> tuple[int, ...]:
    """What is left of the list being played. One that repeats comes round again."""
    lists = room_lists(game)
    if repeats(game):
        return lists[0][state.listed :] + lists[0][: state.listed]
    return lists[state.levels_won][state.listed :] if state.levels_won < len(lists) else ()


@table
def follows_pack(game: Parameters) -> bool:
    """Whether this is a campaign through the pack's own levels, from the chosen one on."""
    return game.goal == "campaign" and room_lists(game) == (game.rooms, *_later_lists(game))


def level_name(game: Parameters, state: State) -> str:
    """Where a campaign stands. A designer's own lists are no levels of the pack, so they are called lists."""
    if follows_pack(game):
        return f"level {game.level_in(state)} of {len(game.level_pack)}"
    return f"list {state.levels_won + 1} of {len(game.levels)}"


# Rooms and monsters


@table
def room_pictures(game: Parameters) -> Mapping[int, Room]:
    return read_rooms(game.room_types, occupant_kinds(game))


@table
def every_room(game: Parameters) -> Mapping[int, Room]:
    """All that a list may name: `room_types`, and the cloister unless they have a seventh of their own."""
    return dict(sorted({**read_rooms(_CLOISTER), **room_pictures(game)}.items()))


def rooms_in_play(game: Parameters) -> Mapping[int, Room]:
    """`room_types`, and the cloister if a list calls for it."""
    named = () if game.dice else {kind for rooms in room_lists(game) for kind in rooms}
    return {n: room for n, room in every_room(game).items() if n in room_pictures(game) or n in named}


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


@table
def occupant_kinds(game: Parameters) -> tuple[Monster, ...]:
    """All that a room's picture may put on a square, but for bombs: the monsters, then the added things."""
    kinds = list(monster_kinds(game).values())
    for name, thing in game.additions.things.items():
        if not could_be_mark(thing.mark) or any(kind.mark == thing.mark.lower() for kind in kinds):
            raise ValueError(f"{name}: the mark {thing.mark!r} means something else in a room's picture.")
        kinds.append(AddedThing(thing.label, thing.mark, art.place(thing.picture, scale=0.8), attribute=name))
    return tuple(kinds)


def things_on(game: Parameters, state: State, square: Square) -> list[AddedThing]:
    added = (kind for kind in occupant_kinds(game) if isinstance(kind, AddedThing))
    return [kind for kind in added if square in getattr(state, kind.attribute)]


def monster_on(game: Parameters, state: State, square: Square) -> Monster:
    """The kind of the monster that is on a square."""
    name, kinds = state.monster_at(square) or PLAIN.name, monster_kinds(game)
    if name not in kinds:
        raise ValueError(f"{type(game).__name__} has no monster {brief(name)}.{did_you_mean(name, kinds)}")
    return kinds[name]


def kind_born(game: "InkBombs", born: bool | Monster) -> Monster:
    """The answer of the rule `multiplies`, as a kind that the game knows."""
    if not isinstance(born, Monster):
        return PLAIN
    if monster_kinds(game).get(born.name) != born:
        refuse_answer(game.multiplies, "a kind of monster that is written in the class too", born)
    return born


@remembered
def room_beyond(game: Parameters, kind: int, door: Square, direction: str) -> Room:
    return placed(every_room(game)[kind], door, direction)


def type_of_room(game: "InkBombs", listed: int, number: int, seed: int) -> int:
    """The answer of the rule `room_type`, which must be a type that has a picture."""
    kind = game.room_type(listed, number, seed)
    if kind not in every_room(game):
        refuse_answer(game.room_type, "a type that has a picture in room_types", kind)
    return kind


@table
def rolls(game: "InkBombs") -> bool:
    """Whether a room's type is luck: by the dice, or because `room_type` varies with the seed."""
    listed = [kind for rooms in room_lists(game) for kind in rooms] * (8 if repeats(game) else 1)
    return game.dice or any(
        len({game.room_type(kind, number, seed) for seed in range(32)}) > 1
        for number, kind in enumerate(listed, 1)
    )
