"""A game whose levels come from a pack.

Some parameters are parts of the level, such as `room`. Setting one edits the level that is picked: the game's
`level_pack` shows the edit at once, and holds it from the moment that another level is picked.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Self

from traitlets import TraitType

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game, State
from puzzlekit._core.contract.parameters import (
    UNSET,
    checked_values,
    chosen,
    class_defaults,
    explicit,
    traits_of,
)
from puzzlekit._core.contract.tables import table
from puzzlekit._core.errors import ParameterError
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._scene.parts import Change

from .grids.legend import Legend
from .pack_traits import LevelNumber, PackChoice, pack_in
from .packs.level import Level
from .packs.pack import Pack, parse
from .settings import Setting, noted_settings, read_settings, spelt


class _EditedPack(PackChoice):
    """Reading it gives the Pack, with any edit of the level that is picked."""

    def __get__(self, game: Any, cls: Any = None) -> Any:
        return self if game is None else _edited_pack(game)


class PackGame(Game[State]):
    """A game whose levels come from a pack. Each level sets parameters, in lines such as `reach: 3`.

    Write `level_pack = ...` in the class, or name several packs in `level_packs`. A parameter is a part of
    the level if it is tagged `picture=True` or `drawn=True`, or is a list that the level sets.
    """

    #: The game's own packs by name, each a Pack or its text. The first is the default.
    level_packs: ClassVar[Mapping[str, Pack | str]] = {}

    level = LevelNumber()
    level_pack = _EditedPack()

    def __init_subclass__(cls, **kwargs: Any) -> None:
        own = vars(cls).get("level_pack")
        if "level_packs" in vars(cls):
            if own is not None:
                raise TypeError(f"{cls.__name__} may have level_pack or level_packs, but not both.")
            _install(cls, "level_pack", _EditedPack(tuple(cls.level_packs)))
            own = next(iter(cls.level_packs), None)
        super().__init_subclass__(**kwargs)
        own = cls.level_packs.get(own, own) if isinstance(own, str) else own
        legend = getattr(cls, "level_legend", None)
        if isinstance(own, str) and "\n" in own and isinstance(legend, Legend | None):
            own = parse(own, legend)
        if isinstance(own, Pack) and isinstance(cls.level, LevelNumber):
            _install(cls, "level", LevelNumber(len(own)))

    @property
    def level_id(self) -> str:
        """The identity of the level that is picked."""
        return pack_level(self).id

    def _with_parameters(self, changes: Mapping[str, Any]) -> Self:
        """In another pack the same level is picked if it is there, or else the same number, or the first."""
        way = _way_out(self, changes)
        if way is None:
            return super()._with_parameters(changes)
        there = super()._with_parameters({**dict.fromkeys(edits_of(self), UNSET), **way, **changes})
        # What a subclass wrote cannot be unset, only outranked.
        written = edits_of(there).keys() - explicit(there).keys()
        return there.replace(**{name: there.level_defaults()[name] for name in written}) if written else there

    def _without_parameters(self, names: Sequence[str]) -> Self:
        """One of the game's own levels gets its own parts back, even if its pack has taken the edit."""
        game = super()._without_parameters(names)
        if not (parts := redrawn_parts(game).intersection(names)):
            return game
        pack = _given_pack(game).replace(game.level - 1, _restored(game, parts))
        own = (name for name, each in own_packs(game).items() if each == pack and not pack.id)
        return game.replace(level_pack=next(own, pack) or UNSET, **edits_of(game))

    def level_defaults(self) -> Mapping[str, Any]:
        level = pack_level(self)
        settings = [Setting(0, *each) for each in level.settings.items()]
        # A collection that was read without this game could not tell its settings from its notes.
        # One that stood first became the title, which its lower case gives away.
        for told in (level.title if level.title.islower() else "", level.notes):
            settings += noted_settings(type(self), told)
        return read_settings(type(self), settings, f"Level {self.level}")

    def level_with(self, level: Level, edits: Mapping[str, Any]) -> Level:
        """A level with parameters written into it: the picture as its text, and the others as settings.

        It may be called before the game's own parameters are settled.
        """
        cls, settings = type(self), dict(level.settings)
        for name, value in edits.items():
            if traits_of(cls)[name].metadata.get("picture"):
                level = level._replace(text=value.strip("\n"))
            elif name not in settings or read_settings(cls, [Setting(0, name, settings[name])], "") != {
                name: value
            }:
                settings[name] = spelt(value)
        return level._replace(settings=FrozenDict(settings))

    def level_in(self, state: State) -> int:
        """The number of the level that a position is in. Override it if one play runs through several."""
        return self.level

    def levels_passed(self, state: State) -> tuple[int, ...]:
        """The numbers of the levels that were won on the way to a position."""
        return (self.level,) if self.outcome(state) == "won" else ()

    def offer(self, state: State) -> tuple[str, Change] | None:
        return next_level(self) if self.outcome(state) == "won" else None

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        """The score, where it says more than that the level was won."""
        score = self.score(state, seat)
        return {} if score == (self.outcome(state, seat) == "won") else {"Score": score}


def _install(cls: type, name: str, trait: TraitType[Any, Any]) -> None:
    trait.class_init(cls, name)
    setattr(cls, name, trait)


def _given_pack(game: PackGame[Any]) -> Pack:
    value: Any = type(game).level_pack.get(game)
    return pack_in(game, value)


def pack_level(game: PackGame[Any]) -> Level:
    """The level that is picked, as it was before `room` or any other of its parts was set."""
    pack = _given_pack(game)
    if game.level > len(pack):
        raise ValueError(
            f"{type(game).__name__}: level must be a whole number from 1 up to {len(pack):,}, "
            f"not {game.level}, since the pack has {text.count(len(pack), 'level')}."
        )
    return pack[game.level - 1]


@table
def picked_level(game: PackGame[Any]) -> Level:
    """The level that is picked, as `level_pack` has it."""
    return edited(game, pack_level(game), edits_of(game))


@table
def _edited_pack(game: PackGame[Any]) -> Pack:
    pack, level = _given_pack(game), picked_level(game)
    return pack if level == pack_level(game) else pack.replace(game.level - 1, level)


def edited(game: PackGame[Any], level: Level, edits: Mapping[str, Any]) -> Level:
    """As `level_with`, but a level that becomes another puzzle loses its solutions."""
    new = game.level_with(level, edits) if edits else level
    return new._replace(solutions=()) if new.key != level.key and new.solutions is level.solutions else new


def is_part(game: PackGame[Any], name: str, value: Any) -> bool:
    """Whether a parameter belongs to the level. Any other is a rule, and holds for every level."""
    tags = traits_of(type(game))[name].metadata
    is_list = isinstance(value, tuple | frozenset | Mapping)
    return bool(tags.get("picture") or tags.get("drawn") or (is_list and name in pack_level(game).settings))


def edits_of(game: PackGame[Any]) -> dict[str, Any]:
    """The parts of the level that are set. What a subclass wrote is an edit where the level has its own."""
    level = pack_level(game)
    return {
        name: value
        for name, value in chosen(game).items()
        if is_part(game, name, value) and (name in explicit(game) or _part_of(game, level, name))
    }


def _part_of(game: PackGame[Any], level: Level, name: str) -> str | None:
    return level.text if traits_of(type(game))[name].metadata.get("picture") else level.settings.get(name)


def _way_out(game: PackGame[Any], changes: Mapping[str, Any]) -> dict[str, Any] | None:
    """What else changes if these changes pick another level or pack, and None if they do not."""
    if "level_pack" in changes:
        try:
            pack = pack_in(game, _value(game, "level_pack", changes["level_pack"]))
        except ValueError as error:
            raise ParameterError(str(error)) from None
        index = pack.index_of(game.level_id)
        number = index + 1 if index is not None else game.level if game.level <= len(pack) else 1
        return {} if number == game.level else {"level": number}
    if "level" in changes and _value(game, "level", changes["level"]) != game.level:
        return {} if game.level_pack is _given_pack(game) else {"level_pack": game.level_pack}
    return None


def _value(game: PackGame[Any], name: str, given: Any) -> Any:
    cls = type(game)
    if given is UNSET:
        return class_defaults(cls).get(name, traits_of(cls)[name].default())
    return checked_values(cls, {name: given})[name]


@table
def own_packs(game: PackGame[Any]) -> dict[str, Pack]:
    """The game's own packs by name. One that is written in the class as `level_pack` has the name ""."""
    packs = {name: pack_in(game, name) for name in game.level_packs}
    written = _value(game, "level_pack", UNSET)
    return {"": pack_in(game, written)} | packs if written and written not in packs else packs


def original(game: PackGame[Any], id: str) -> Level | None:
    """A level as one of the game's own packs has it."""
    indexes = ((pack, pack.index_of(id)) for pack in own_packs(game).values())
    return next((pack[index] for pack, index in indexes if index is not None), None)


@table
def redrawn_parts(game: PackGame[Any]) -> frozenset[str]:
    """The parts in which the pack's level differs from the game's own level of the same identity."""
    level = pack_level(game)
    own = original(game, level.id) or level
    differing = (name for name in game.params if _part_of(game, level, name) != _part_of(game, own, name))
    return frozenset(name for name in differing if is_part(game, name, game.params[name]))


def _restored(game: PackGame[Any], names: Collection[str]) -> Level:
    level = pack_level(game)
    own = (original(game, level.id) or level)._replace(title=level.title)
    others = redrawn_parts(game).difference(names)
    return edited(game, own, {name: value for name, value in game.level_defaults().items() if name in others})


def level_title(level: Level, number: int) -> str:
    return f"Level {level.title or number}" if not level.title or level.title.isdigit() else level.title


def next_level(game: PackGame[Any]) -> tuple[str, Change] | None:
    """The label and the change for a button that leads on, unless this is the last level."""
    number, pack = game.level + 1, _given_pack(game)
    if number > len(pack):
        return None
    title = level_title(pack[number - 1], number)
    label = title if title.lower() == f"level {number}" else f"Level {number}: {title}"
    return label, Change(level=number)
