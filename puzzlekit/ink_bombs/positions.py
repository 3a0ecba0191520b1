"""Positions as plain data, both ways."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from puzzlekit.kit import ParameterError, brief, check_fact_names, check_whole, did_you_mean, plain

from .parameters import Parameters, monster_kinds
from .persistent_map import PersistentMap
from .rooms import PLAIN
from .sheet import BACK, ENTRYWAY, SIDES, Sheet, Square, Tile, beside, distance, in_order
from .state import State, held

_MAX_SQUARES = 200_000
_MAX_NUMBER = 10**9
_COUNTS = ("health", "poise", "bombs", "kills", "loops")
_HIDDEN_COUNTS = ("calm", "discovered", "listed", "levels_won", "turns")
#: All that `position` takes: the facts, then what a save adds to them.
_NAMES = (
    *("at", *_COUNTS, "gap", "floor", "monsters", "monster_kinds", "room_monsters"),
    *("tiles", "path", "loot", "entered", "newest", "reached", "blots", *_HIDDEN_COUNTS),
)


def facts(game: Parameters, state: State) -> dict[str, Any]:
    """`monsters` lists them all. A game adds their kinds if it has several, and who may follow if any do."""
    found: dict[str, Any] = {
        "at": list(state.at),
        "health": state.health,
        "poise": state.poise,
        "bombs": state.bombs,
        "gap": state.gap,
        "kills": state.kills,
        "loops": state.loops,
        "floor": [list(square) for square in state.sheet.tiles],
        "monsters": [list(square) for square in state.monsters],
    }
    if others := [name for name in monster_kinds(game) if name != PLAIN.name]:
        found["monster_kinds"] = {
            name: [list(square) for square, kind in state.monsters.items() if kind == name] for name in others
        }
    if game.follow_range:
        found["room_monsters"] = [list(square) for square in state.room_monsters]
    return found


def setup(game: Parameters, state: State) -> dict[str, Any]:
    found = {name: value for name, value in facts(game, state).items() if name != "room_monsters"}
    if state.room_monsters != _off_the_trail(state):
        found["room_monsters"] = [list(square) for square in state.room_monsters]
    return found | {
        "seed": state.seed,
        "tiles": [list(tile) for _, tile in state.sheet.tiles.items()],
        "path": [list(square) for _, square in state.path.items()],
        "loot": [list(square) for _, squares in state.loot.items() for square in squares],
        "entered": list(state.entered),
        "newest": [list(square) for square in state.newest],
        "reached": [list(square) for square in sorted(state.reached)],
        "blots": [list(square) for square in state.blots],
        **{name: getattr(state, name) for name in _HIDDEN_COUNTS},
    }


def digest(game: Parameters, state: State) -> str:
    """Made from fingerprints and not from the facts, so that it costs the same on any sheet."""
    maps = state.sheet.tiles.fingerprint, state.monsters.fingerprint
    counts = state.health, state.poise, state.bombs, state.gap, state.kills, state.loops
    told = repr((maps, state.at, counts, float(game.score(state)), game.outcome(state)))
    told += "".join(repr(plain(getattr(state, name))) for name in game.additions.fields)
    return blake2b(told.encode(), digest_size=4).hexdigest()


def _off_the_trail(state: State) -> PersistentMap[Square, int]:
    """The monsters that are taken to have come with a room, if a position does not say."""
    trail = {state.path[place] for place in range(state.head + 1)}
    return PersistentMap((square, 1) for square in state.monsters if square not in trail)


def position(game: Parameters, seed: int | None = None, **given: Any) -> State:
    """A `floor` with no `tiles` is one open space. A `gap` with no `path` leads back towards (0, 0)."""
    check_fact_names(game, given, _NAMES)
    start, kinds = game.start(seed), monster_kinds(game)
    counts: dict[str, Any] = {
        name: _count(name, given[name]) for name in (*_COUNTS, *_HIDDEN_COUNTS) if name in given
    }
    sheet = _sheet(given) if "floor" in given or "tiles" in given else start.sheet

    def drawn(name: str, value: object) -> list[Square]:
        squares = _squares(name, value)
        for square in squares:
            if not sheet.is_drawn(square):
                raise ParameterError(f"{name}: {list(square)} is blank paper. Add it to floor.")
        return squares

    listed = {
        name: drawn(name, given.get(name, ())) for name in ("monsters", "path", "loot", "newest", "reached")
    }
    monsters: dict[Square, int | str] = dict.fromkeys(listed["monsters"], 1)
    others = given.get("monster_kinds", {})
    if not isinstance(others, Mapping):
        raise ParameterError(
            f"monster_kinds gives squares by name, as {{'ghost': [[0, 1]]}}, not {brief(others)}."
        )
    for name, squares in others.items():
        if name not in kinds:
            raise ParameterError(f"monster_kinds: there is no {brief(name)}.{did_you_mean(str(name), kinds)}")
        monsters |= dict.fromkeys(drawn("monster_kinds", squares), held(kinds[name]))
    (at,) = drawn("at", [given.get("at", listed["path"][-1] if listed["path"] else start.at)])
    gap = _count("gap", given.get("gap", 0), _MAX_SQUARES)
    path = listed["path"] or _path_to(at, gap, sheet, set(monsters))
    if path[-1] != at or gap >= len(path):
        raise ParameterError("path must end on the player's square, and be longer than the gap.")
    loot: dict[int, tuple[Square, ...]] = {}
    for square in listed["loot"]:
        loot[sheet.tiles[square].room] = (*loot.get(sheet.tiles[square].room, ()), square)
    entered = [0, *(_count("entered", room) for room in _list("entered", given.get("entered", ())))]
    state = start._replace(
        at=at,
        sheet=sheet,
        path=PersistentMap(enumerate(path)),
        head=len(path) - 2 - gap,
        monsters=PersistentMap(monsters.items()),
        loot=PersistentMap(loot.items()),
        entered=PersistentMap((room, 1) for room in entered),
        newest=tuple(listed["newest"]),
        reached=frozenset(listed["reached"]),
        blots=PersistentMap((square, 1) for square in _squares("blots", given.get("blots", ()))),
        **counts,
    )
    if "room_monsters" not in given:
        return state._replace(room_monsters=_off_the_trail(state))
    roomed = drawn("room_monsters", given["room_monsters"])
    return state._replace(room_monsters=PersistentMap((square, 1) for square in roomed))


def _count(name: str, value: Any, most: int = _MAX_NUMBER) -> int:
    return check_whole(name, value, 0, most)


def _list(name: str, value: Any) -> list[Any]:
    if not isinstance(value, list | tuple | set | frozenset) or len(value) > _MAX_SQUARES:
        raise ParameterError(f"{name} must be a list of {_MAX_SQUARES:,} items at most, not {brief(value)}.")
    return list(value)


def _squares(name: str, value: object) -> list[Square]:
    squares = _list(name, value)
    for square in squares:
        is_pair = isinstance(square, list | tuple) and len(square) == 2
        if not is_pair or not all(type(number) is int and abs(number) <= _MAX_NUMBER for number in square):
            raise ParameterError(f"{name}: a square is [x, y], two whole numbers, not {brief(square)}.")
    return [(x, y) for x, y in squares]


def _sheet(given: Mapping[str, Any]) -> Sheet:
    floor = _squares("floor", given.get("floor", ()))
    if not floor:
        raise ParameterError("floor needs a square for the player to stand on.")
    if "tiles" in given:
        rows = _list("tiles", given["tiles"])
        if len(rows) != len(floor):
            raise ParameterError("tiles must have one entry for each square of floor.")
        tiles = dict(zip(floor, map(_tile, rows), strict=True))
    else:
        space = set(floor)
        doors = ENTRYWAY if space >= ENTRYWAY.keys() else {}
        tiles = {
            square: Tile(0, "".join(s for s in doors.get(square, SIDES) if beside(square, s) not in space))
            for square in floor
        }
    openings = []
    for square, tile in tiles.items():
        for side in SIDES:
            other = tiles.get(beside(square, side))
            if other and any(
                (side in a) != (BACK[side] in b) for a, b in zip(tile[1:], other[1:], strict=True)
            ):
                raise ParameterError(
                    f"tiles: {list(square)} and its neighbour disagree about its {side} side."
                )
        if sides := "".join(s for s in SIDES if s not in tile.walls and beside(square, s) not in tiles):
            openings.append((square, sides))
    xs, ys = zip((0, 0), *floor, strict=True)
    breaches = sum(len(tile.breaches) for tile in tiles.values()) // 2
    return Sheet(
        PersistentMap(tiles.items()), PersistentMap(openings), breaches, (min(xs), min(ys), max(xs), max(ys))
    )


def _tile(row: Any) -> Tile:
    fits = isinstance(row, list | tuple) and 2 <= len(row) <= len(Tile._fields)
    if not fits or not all(isinstance(sides, str) and set(sides) <= set(SIDES) for sides in row[1:]):
        raise ParameterError(
            f"tiles: an entry is a room's number and its walls, as [0, 'NW'], not {brief(row)}."
        )
    return Tile(_count("a room's number", row[0]), *map(in_order, row[1:]))


def _path_to(at: Square, gap: int, sheet: Sheet, monsters: set[Square]) -> list[Square]:
    path, walked = [at], {at}
    for _ in range(gap):
        ways = sheet.neighbours(path[-1])
        if not ways:
            raise ParameterError("gap: the player is walled in, so no path leads there.")
        path.append(min(ways, key=lambda way: (way in monsters, way in walked, distance(way, (0, 0)))))
        walked.add(path[-1])
    return path[::-1]
