"""A game whose levels come from a pack."""

import os
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, ClassVar

from traitlets import Dict, Int, TraitType

from puzzlekit._core import text
from puzzlekit._core.contract.game import Game, State
from puzzlekit._core.errors import brief, did_you_mean
from puzzlekit._scene.parts import Change

from .choosing import level_changes, title_at
from .grids.legend import Legend
from .packs.level import Level
from .packs.pack import Pack, parse
from .settings import Setting, key_of, keyed, read_settings, settable


class _PackText(str):
    """A pack as a parameter holds it: plain text to a save, yet never read twice or shown whole."""

    pack: Pack

    @classmethod
    def of(cls, pack: Pack, typed: str) -> "_PackText":
        written = cls(typed)
        written.pack = pack
        return written

    def __repr__(self) -> str:
        return repr(self.pack)


class _LevelNumber(Int[int, int]):
    """`max` is the length of the game's first pack. The real bound is the chosen pack's."""

    def validate(self, obj: Any, value: Any) -> int:
        return (
            Int(min=1).validate(obj, value)
            if isinstance(value, int) and value > 0
            else self.error(obj, value)
        )


class _PackChoice(TraitType[Pack, Any]):
    """Its value is the name of one of the game's packs, or a pack's text. Reading it gives the Pack."""

    info_text = "a pk.Pack, its text, or the name of one of the game's packs"

    def __init__(self, names: tuple[str, ...] = ()) -> None:
        super().__init__(names[0] if names else "", help="The pack that the levels come from.")
        self.names = names
        self.tag(pack=True, multiline=True)

    def validate(self, obj: Any, value: Any) -> Any:
        if isinstance(value, os.PathLike):
            value = Pack.read(value)
        if isinstance(value, Pack):
            if value.problems and not len(value):
                raise ValueError(
                    f"no level of that pack could be read. {value.problems[0]} If they are not Sokoban "
                    "levels, give level_pack the file's text, so that the game's own legend reads it."
                )
            return _PackText.of(value, value.text)
        if not isinstance(value, str):
            self.error(obj, value)
        if value == self.default_value or isinstance(value, _PackText):
            return value
        if value.startswith("pack format:"):
            # A saved pack is taken as it stands, so that its levels keep their numbers under any rules.
            return _PackText.of(_read(value), value)
        if "\n" in value or "\r" in value:
            return value
        for name in self.names:
            if name.casefold() == value.strip().casefold():
                return name
        # Text is never a file's name here, or a save could make us read any file.
        raise ValueError(
            f"no pack is named {brief(value)}.{did_you_mean(value, self.names)} "
            "For a file, give pk.Pack.read(its_name)."
        )

    def __get__(self, game: Any, cls: Any = None) -> Any:
        if game is None:
            return self
        value: Any = self.get(game, cls)
        source = game.level_packs.get(value, value) if len(value) < 200 else value
        if source == "":
            raise ValueError(
                f'{type(game).__name__} has no levels. Write level_pack = """...""" in the class.'
            )
        if isinstance(source, Pack | _PackText):
            return source if isinstance(source, Pack) else source.pack
        rules: type = type(game)
        return _read(source, getattr(game, "level_legend", None), rules)


@lru_cache(maxsize=16)
def _read(typed: str, legend: Legend | None = None, rules: type | None = None) -> Pack:
    """A fault in text that a designer typed for a game is raised, since nobody would look for it."""
    pack = parse(typed, legend, rules)
    if rules and pack.problems:
        raise ValueError(f"{rules.__name__}'s pack: {pack.problems[0]}")
    return pack


def _level_number(most: int | None) -> Any:
    return _LevelNumber(1, min=1, max=most, help="Which level of the pack.").tag(level=True)


class PackGame(Game[State]):
    """A game whose levels come from a pack. Each level sets parameters, in lines such as `reach: 3`.

    Write `level_pack = ...` in the class, or name several packs in `level_packs`.
    """

    #: The game's own packs by name, each a Pack or its text. The first is the default.
    level_packs: ClassVar[Mapping[str, Pack | str]] = {}

    level = _level_number(None)
    level_pack = _PackChoice()
    level_edits = Dict(help="The edits to other levels than this one, each under its level's key.").tag(
        pack=True, display=True
    )

    def __init_subclass__(cls, **kwargs: Any) -> None:
        own = vars(cls).get("level_pack")
        if "level_packs" in vars(cls):
            if own is not None:
                raise TypeError(f"{cls.__name__} may have level_pack or level_packs, but not both.")
            _install(cls, "level_pack", _PackChoice(tuple(cls.level_packs)))
            own = next(iter(cls.level_packs), None)
        super().__init_subclass__(**kwargs)
        own = cls.level_packs.get(own, own) if isinstance(own, str) else own
        legend = getattr(cls, "level_legend", None)
        if isinstance(own, str) and "\n" in own and isinstance(legend, Legend | None):
            own = parse(own, legend)
        if isinstance(own, Pack) and isinstance(cls.level, _LevelNumber):
            _install(cls, "level", _level_number(len(own)))

    def level_defaults(self) -> Mapping[str, Any]:
        level = pack_level(self)
        settings = [Setting(0, *each) for each in level.settings.items()]
        # A collection that was read without this game could not tell its settings from its notes.
        noted = (Setting(0, key_of(pair[0]), pair[1]) for pair in map(keyed, level.notes.split("\n")) if pair)
        settings += (each for each in noted if each.key in settable(type(self)))
        return read_settings(type(self), settings, f"Level {self.level}")

    def offer(self, state: State) -> tuple[str, Change] | None:
        return next_level(self) if self.outcome(state) == "won" else None

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        """The score, where it says more than that the level was won."""
        score = self.score(state, seat)
        return {} if score == (self.outcome(state, seat) == "won") else {"Score": score}


def _install(cls: type, name: str, trait: TraitType[Any, Any]) -> None:
    trait.class_init(cls, name)
    setattr(cls, name, trait)


def pack_level(game: PackGame[Any]) -> Level:
    """The chosen level as its pack has it, without any edit."""
    pack: Pack = game.level_pack
    if game.level > len(pack):
        raise ValueError(
            f"{type(game).__name__}: level must be a whole number from 1 up to {len(pack):,}, "
            f"not {game.level}, since the pack has {text.count(len(pack), 'level')}."
        )
    return pack[int(game.level) - 1]


def next_level(game: PackGame[Any]) -> tuple[str, Change] | None:
    """The label and the change for a button that leads on, unless this is the last level."""
    number, pack = game.level + 1, game.level_pack
    if number > len(pack):
        return None
    title = title_at(pack, number)
    label = title if title.lower() == f"level {number}" else f"Level {number}: {title}"
    return label, Change(**level_changes(game, {"level": number}))
