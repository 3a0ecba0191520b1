"""Which levels a tool covers, and what each is compared with. A level is only ever compared with itself."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.lineage import PLAY, overridden
from puzzlekit._core.contract.parameters import class_defaults, explicit, tagged, traits_of
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.faults import written_by_designer
from puzzlekit._core.text import count, listed
from puzzlekit._levels.choosing import drawn_over, level_of, level_parameter, level_values, pack_of, way_to
from puzzlekit._levels.pack_game import PackGame


class Setting(NamedTuple):
    """A game, and changes to it. Many settings travel to a worker as cheaply as one game."""

    game: Game[Any]
    mix: Mapping[str, Any] = {}

    def build(self) -> Game[Any]:
        picks = level_parameter(self.game) or ""
        way = way_to(self.game, self.mix[picks]) if picks in self.mix else {}
        return self.game.replace(**{**way, **self.mix})

    def made(self) -> Game[Any] | ParameterError:
        """Values that are each in bounds may still not go together. That spoils one row, not the sweep."""
        try:
            return self.build()
        except ParameterError as refusal:
            return refusal


def at(game: Game[Any], level: Any) -> Setting:
    """The game at a level or, with None, as it is."""
    return Setting(game, {} if level is None else {level_parameter(game) or "level": level})


def every_level(game: Game[Any]) -> list[Any]:
    return list(level_values(game) if game.has_trait("level") else ()) or [None]


def levels_asked(game: Game[Any], levels: Any) -> list[Any]:
    """What `levels=` was given: one, several, or None for the whole pack."""
    if levels is None:
        return every_level(game)
    several = [levels] if isinstance(levels, str) or not isinstance(levels, Iterable) else list(levels)
    if not several or level_parameter(game) is None:
        raise ParameterError(f"levels names none of {type(game).__name__}'s levels. Leave it out.")
    return list(dict.fromkeys(level_of(at(game, level).build()) for level in several))


def pairs(a: Game[Any], b: Game[Any]) -> list[tuple[Any, Setting, Setting]]:
    """Each level with the two games at it. If either names its level, there is one pair, as they are."""
    named = any("level" in explicit(game) or drawn_over(game) for game in (a, b)) or level_of(a) != level_of(
        b
    )
    if not named and every_level(a) != [None] and _same_levels(a, b):
        return [(level, counterpart(a, b, level), at(b, level)) for level in every_level(b)]
    return [(None, Setting(a), Setting(b))]


def _same_levels(a: Game[Any], b: Game[Any]) -> bool:
    ours, theirs = pack_of(a), pack_of(b)
    if ours is None or theirs is None:
        return every_level(a) == every_level(b)
    return any(ours.index_of(level.id) is not None for level in theirs)


def coverage(game: Game[Any], levels: Sequence[Any]) -> str:
    """Such as "all 6 levels" or "level 3 alone". Nothing for a game that has only one."""
    every = every_level(game)
    if len(every) < 2:
        return ""
    if list(levels) == every:
        return f"all {count(len(every), 'level')}"
    return numbered([level_of(game) if each is None else each for each in levels]) + " alone"


def numbered(levels: Sequence[Any]) -> str:
    return f"level{'s' if len(levels) > 1 else ''} {listed(map(str, levels))}"


def counterpart(baseline: Game[Any], game: Game[Any], level: Any) -> Setting:
    """The baseline at one of the game's levels. If its own pack lacks that level, it is given it."""
    ours, theirs = pack_of(baseline), pack_of(game)
    if level is None or ours is None or theirs is None or not 1 <= level <= len(theirs):
        return at(baseline, level)
    index = ours.index_of(theirs[level - 1].id)
    return Setting(
        baseline, {"level_pack": theirs, "level": level} if index is None else {"level": index + 1}
    )


def origin(game: Game[Any]) -> type[Game[Any]]:
    """The game that this one varies: the nearest that is installed, or the designer's first whole one."""
    whole = [cls for cls in type(game).__mro__ if issubclass(cls, Game) and _is_whole(cls, game)]
    installed = [cls for cls in whole if not written_by_designer(cls)]
    drawn = [cls for cls in whole if overridden(cls, Game, ["scene"])]
    return installed[0] if installed else (drawn or whole or [type(game)])[-1]


def _is_whole(cls: type[Game[Any]], game: Game[Any]) -> bool:
    needed = ["start", *PLAY]
    if overridden(cls, Game, needed) != needed or ("level" in traits_of(cls)) != game.has_trait("level"):
        return False
    return not issubclass(cls, PackGame) or bool(cls.level_packs or class_defaults(cls).get("level_pack"))


def unchanged(game: Game[Any]) -> Game[Any] | None:
    """The game before its designer's changes, or None if she has made none. Other levels are no change."""
    original = origin(game)()
    changes = explicit(game).keys() & tagged(game, "display", False).keys() - {"level"}
    if not _same_levels(original, game):
        changes -= {"level_pack"}
    return original if changes or type(game) is not type(original) else None
