"""The two parameters that pick a level: `level_pack` and `level`."""

import os
from functools import lru_cache
from typing import Any

from traitlets import Int, TraitType

from puzzlekit._core.errors import brief, did_you_mean

from .grids.legend import Legend
from .packs.pack import Pack, parse

#: Longer text is a pack's own, and not its name.
_LONGEST_NAME = 200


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


class LevelNumber(Int[int, int]):
    """`max` is the length of the game's first pack. The real bound is the chosen pack's."""

    def __init__(self, most: int | None = None) -> None:
        super().__init__(1, min=1, max=most, help="Which level of the pack.")
        self.tag(level=True)

    def validate(self, obj: Any, value: Any) -> int:
        if not isinstance(value, int) or value < 1:
            self.error(obj, value)
        return value


class PackChoice(TraitType[Pack, Any]):
    """Its value is the name of one of the game's packs, or a pack's text."""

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


def pack_in(game: Any, value: str) -> Pack:
    """The pack that a value of `level_pack` stands for."""
    source = game.level_packs.get(value, value) if len(value) < _LONGEST_NAME else value
    if source == "":
        raise ValueError(f'{type(game).__name__} has no levels. Write level_pack = """...""" in the class.')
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
