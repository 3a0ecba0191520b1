"""What a designer can set without writing a rule, and the room that those settings describe."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from traitlets import Bool, Enum, Int, Unicode

from puzzlekit.kit import (
    DIRECTIONS,
    Art,
    FrozenDict,
    GridGame,
    Legend,
    Pack,
    Place,
    brief,
    did_you_mean,
    table,
)

from .pieces import (
    LINES,
    MAX_COLUMNS,
    MAX_ROWS,
    Giant,
    Point,
    Square,
    State,
    giant_on,
    square_at,
    square_named,
)

EFFECTS = ("chase", "turn", "freeze", "push", "lure", "swap")

_LEVELS = Path(__file__).parent / "levels"
DUNGEON = Pack.read(_LEVELS / "dungeon.txt")
WARREN = Pack.read(_LEVELS / "warren.txt")

_FIRST_DRAFT = """\
. . . . . . . .
. . . . . . . .
. . . . . . . .
. . . . . . . .
. . . G[+]. . .
. . .[x]G . . .
. . . . . . . .
. . . . . . . .
. . . . . . . .
@ . . . . . . .
name: Version 0.1"""

_TAKEN_MARKS = '.#g@[]():= \t,;|"'


def _one_step(name: str) -> Any:
    told = f"What a step {name} does to the giants. With None, the same as other steps of its sort."
    return Enum(EFFECTS, None, allow_none=True, help=told).tag(group="Single steps")


class Parameters(GridGame[State]):
    """The parameters of Giants' Chase."""

    #: Each kind of giant, with its marks in a room's picture: straight, then diagonal.
    kinds: ClassVar[Mapping[str, str]] = {"giant": "+x", "strider": "rb", "leaper": "lj", "sentry": "ty"}
    #: A picture for any kind: an emoji, a stock name, an SVG file or `pk.art`.
    kind_pictures: ClassVar[Mapping[str, str | Art]] = {}
    move_directions = tuple(DIRECTIONS)

    level_packs = {"Dungeon": DUNGEON, "Warren": WARREN}
    presets = {
        "v0.2": {},
        "v0.1": {"room": _FIRST_DRAFT, "reach": None, "open_edges": True, "reveal": True},
        "long wait": {"vulnerable_turns": 2},
    }

    room = Unicode(
        help="A picture: . floor, # wall, G goal, @ you, + and x giants. Lines of key: value may follow."
    ).tag(multiline=True, picture=True)
    reach = Int(2, min=1, max=25, allow_none=True, help="How many squares a giant moves. None is unlimited.")
    on_diagonal = Enum(EFFECTS, "turn", help="What a diagonal step does to the giants.").tag(
        label="A diagonal step"
    )
    on_straight = Enum(EFFECTS, "chase", help="What a straight step does to the giants.").tag(
        label="A straight step"
    )
    exact_reach = Bool(False, help="Giants move and attack at exactly their reach, never less.")
    open_edges = Bool(False, help="Giants may stand on the room's outer ring.")
    may_stay = Bool(False, help="A giant may stay where it is, even when it could move.")
    vulnerable_turns = Int(1, min=0, max=9, help="How many turns you must last on a goal square.")
    distance = Enum(
        ("euclidean", "manhattan", "chebyshev"), "euclidean", help="How giants judge what is closest."
    )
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
        things = {name: each.mark for name, each in self.additions.things.items()}
        return _legend(FrozenDict(self.kinds), FrozenDict(things))

    def check_parameters(self) -> None:
        super().check_parameters()
        if self.exact_reach and self.reach is None:
            raise ValueError("exact_reach needs a number for reach, and reach is unlimited.")
        for kind in self.kind_pictures.keys() - self.kinds.keys():
            raise ValueError(
                f"kind_pictures: there is no kind {brief(kind)}.{did_you_mean(kind, self.kinds)}"
            )

    def named_squares(self, state: State, seat: int = 1) -> Mapping[str, tuple[Any, tuple[float, float]]]:
        return _floor_by_name(self)

    def starting_squares(self, thing: str) -> list[Any]:
        return [square for square, place in room_of(self).places.items() if place in self.level_grid[thing]]

    @table
    def floor(self) -> frozenset[Square]:
        """Every square that is not a wall."""
        return frozenset(room_of(self).places) - room_of(self).walls

    @table
    def goals(self) -> frozenset[Square]:
        """The goal squares."""
        return room_of(self).goals


def thing(kind: str, stance: str) -> str:
    """A giant's name in the legend."""
    return f"{stance} {kind.replace(' ', '_')}"


@lru_cache(maxsize=32)
def _legend(kinds: Mapping[str, str], things: Mapping[str, str]) -> Legend:
    pieces = {"@": "player"}
    for kind, marks in kinds.items():
        if not isinstance(marks, str) or len(marks) != 2:
            raise ValueError(f"kinds[{kind!r}] must be two marks, straight then diagonal, such as 'cd'.")
        for mark, stance in zip(marks.lower(), LINES, strict=True):
            if mark in pieces or mark in _TAKEN_MARKS or mark.isdigit():
                raise ValueError(f"kinds[{kind!r}]: the mark {mark!r} already means something else.")
            pieces[mark] = thing(kind, stance)
    for name, mark in things.items():
        if mark.lower() in pieces or mark.lower() in _TAKEN_MARKS or mark.isdigit():
            raise ValueError(f"{name}: the mark {mark!r} already means something else.")
        pieces[mark.lower()] = name
    on_goals = {f"[{mark}]": f"{piece} on goal" for mark, piece in pieces.items()}
    return Legend(
        {".": "floor", "#": "wall", "G": "goal", **pieces, **on_goals, "[.]": "goal", "[G]": "goal"},
        one="player",
        some="goal",
        spaced=True,
        largest=(MAX_COLUMNS, MAX_ROWS),
    )


class Room(NamedTuple):
    """The level's grid in the game's own squares. `places` has each square's place in a scene."""

    columns: int
    rows: int
    places: Mapping[Square, Place]
    player: Square
    giants: tuple[Giant, ...]
    goals: frozenset[Square]
    walls: frozenset[Square]
    exit: Point


@table
def room_of(game: Parameters) -> Room:
    grid = game.level_grid
    names = {(x, y): square_at(x + 1, grid.rows - y) for x, y in grid.squares}
    sorts = {thing(kind, stance): (stance, kind) for kind in game.kinds for stance in LINES}
    things = [(names[place], each) for place, cell in grid.squares.items() for each in cell]
    goals = frozenset(names[place] for place in grid["goal"])
    return Room(
        grid.columns,
        grid.rows,
        {square: place for place, square in names.items()},
        names[grid.one("player")],
        tuple(Giant(square, *sorts[each]) for square, each in things if each in sorts),
        goals,
        frozenset(names[place] for place in grid["wall"]),
        Point(sum(goal.column for goal in goals) / len(goals), sum(goal.row for goal in goals) / len(goals)),
    )


@table
def _floor_by_name(game: Parameters) -> Mapping[str, tuple[Square, Place]]:
    return {str(at): (at, place) for at, place in room_of(game).places.items() if at in game.floor}


def read_square(game: Parameters, name: object) -> Square:
    """A square that a designer has named, which must be on the floor."""
    square = square_named(name)
    if square not in game.floor:
        raise ValueError(f"{square} is {'a wall' if square in room_of(game).walls else 'outside the room'}.")
    return square


def read_giants(game: Parameters, listed: object) -> tuple[Giant, ...]:
    """Giants as `facts` lists them."""
    giants: list[Giant] = []
    for entry in listed if isinstance(listed, list | tuple) else [listed]:
        if not isinstance(entry, list | tuple) or len(entry) not in (2, 3):
            raise ValueError(
                f"giants is a list such as [['e6', 'straight']], and {brief(entry)} is no giant."
            )
        stance, kind = (str(word).strip().lower() for word in [*entry, "giant"][1:3])
        kind = next((known for known in game.kinds if known.lower() == kind), kind)
        for word, known in ((stance, LINES), (kind, game.kinds)):
            if word not in known:
                raise ValueError(f"A giant cannot be {brief(word)}. Choose from: {', '.join(known)}.")
        square = read_square(game, entry[0])
        if giant_on(square, giants):
            raise ValueError(f"Two giants stand on {square}.")
        giants.append(Giant(square, stance, kind))
    return tuple(giants)
