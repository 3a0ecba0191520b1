"""Any game's levels, whether or not they come from a pack, and the way from one to another."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from traitlets import Bool, Enum, Int

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import UNSET, explicit, tagged, traits_of
from puzzlekit._core.errors import ParameterError

from .pack_game import PackGame, edits_of, level_title, own_packs, picked_level, redrawn_parts
from .packs.level import MAX_LEVELS
from .packs.pack import Pack

G = TypeVar("G", bound=Game[Any])

#: A pack of fewer characters than this adds little to a share code.
SMALL_PACK = 2_000
#: The id of the pack of the rooms that someone has drawn.
YOUR_ROOMS = "your rooms"


def level_parameter(game: Game[Any]) -> str | None:
    """The parameter that picks the level: `level`, or else the first that is tagged as such."""
    return "level" if game.has_trait("level") else next(iter(tagged(game, "level")), None)


def level_of(game: Game[Any]) -> Any:
    """The value that picks the level, such as its number."""
    return game.params.get(level_parameter(game) or "")


def pack_of(game: Game[Any]) -> Pack | None:
    return game.level_pack if isinstance(game, PackGame) else None


def level_values(game: Game[Any]) -> Sequence[Any]:
    """Each value that picks a level. There are none if the game has no levels, or no end of them."""
    if (pack := pack_of(game)) is not None:
        return range(1, len(pack) + 1)
    trait = traits_of(type(game)).get(level_parameter(game) or "")
    if isinstance(trait, Int) and trait.min is not None and trait.max is not None:
        return range(trait.min, trait.max + 1) if trait.max - trait.min < MAX_LEVELS else ()
    if isinstance(trait, Enum):
        return tuple(trait.values or ())
    return (False, True) if isinstance(trait, Bool) else ()


def title_at(pack: Pack | None, value: Any) -> str:
    if pack:
        return level_title(pack[value - 1], value)
    return value.capitalize() if isinstance(value, str) and not value.isdigit() else f"Level {value}"


def at_level(game: G, level: Any) -> G:
    """The game at another level, with that level's own room, or with the edit that was made there."""
    return game.replace(**way_to(game, level))


def way_to(game: Game[Any], level: Any) -> dict[str, Any]:
    """The changes that pick a level. With no pack to hold it, what was drawn over this level is taken off."""
    name = level_parameter(game)
    if name is None:
        raise ParameterError(f"{type(game).__name__} has no levels.")
    if isinstance(game, PackGame) or level == level_of(game):
        return {name: level}
    return dict.fromkeys(drawn_over(game).keys() & game.level_defaults().keys(), UNSET) | {name: level}


def at_level_id(game: G, id: str, packs: Iterable[Pack] = ()) -> G | None:
    """The game at a level, wherever that is now in the game's pack or else in `packs`."""
    if not isinstance(game, PackGame):
        return None
    for pack in (game.level_pack, *packs):
        if (index := pack.index_of(id)) is not None:
            return game.replace(level=index + 1, **({} if pack is game.level_pack else {"level_pack": pack}))
    return None


def packs_of(game: Game[Any]) -> list[Pack]:
    """Its pack, then each of its own that shares no level with that, and so is no version of it."""
    if not isinstance(game, PackGame):
        return []
    ids = {level.id for level in game.level_pack}
    others = (pack for pack in own_packs(game).values() if ids.isdisjoint(level.id for level in pack))
    return [game.level_pack, *others]


def is_retyped(before: Game[Any], game: Game[Any]) -> bool:
    """Whether one game's level is the other's, typed afresh. Typed text has no ids, so it has a new one.

    It must stand at the same number of another version of the pack, and neither may be in the other's pack.
    """
    if not (isinstance(before, PackGame) and isinstance(game, PackGame)):
        return False
    old, new = before.level_pack, game.level_pack
    if new.index_of(before.level_id) is not None or old.index_of(game.level_id) is not None:
        return False
    redefined = type(before) is not type(game) and type(before).__name__ == type(game).__name__
    is_version = redefined or any(old.index_of(level.id) is not None for level in new)
    return is_version and tagged(before, "level") == tagged(game, "level")


def pack_title(game: Game[Any]) -> str:
    """The name of the game's own pack that has the level, or else the title of the pack."""
    if not isinstance(game, PackGame):
        return ""
    names = (name for name, pack in own_packs(game).items() if pack.index_of(game.level_id) is not None)
    return next(names, game.level_pack.title)


def drawn_over(game: Game[Any]) -> dict[str, Any]:
    """The pictures and lists that were set by hand. A number or a switch is a rule for every level."""
    if isinstance(game, PackGame):
        return edits_of(game)
    pictures, picks = tagged(game, "multiline"), tagged(game, "level")
    return {
        name: value
        for name, value in explicit(game).items()
        if name not in picks and (name in pictures or isinstance(value, tuple | frozenset | Mapping))
    }


def rules_set(game: Game[Any]) -> dict[str, Any]:
    """The parameters that were set by hand and hold for every level."""
    apart = {*tagged(game, "pack"), *tagged(game, "display"), *drawn_over(game), level_parameter(game)}
    return {name: value for name, value in explicit(game).items() if name not in apart}


def for_sharing(game: G) -> G:
    """The same level under the same rules, without other levels' edits, or the rest of a large pack."""
    if not isinstance(game, PackGame):
        return game
    level, pack = picked_level(game), game.level_pack
    for name, own in own_packs(game).items() if "level_pack" in explicit(game) else ():
        if (index := own.index_of(level.id)) is not None and (name or len(own.text) < SMALL_PACK):
            parts = {part: game.params[part] for part in (*redrawn_parts(game), *edits_of(game))}
            plain = game.replace(level_pack=name or UNSET, level=index + 1, **parts)
            if picked_level(plain) == level:
                return plain
    if len(game.params["level_pack"]) < SMALL_PACK and pack.id != YOUR_ROOMS:
        return game
    return game.replace(level_pack=Pack((level._replace(solutions=()),), pack.title, pack.author), level=1)
