"""A craft's look and words, read from a folder of data."""

import re
import tomllib
from collections import ChainMap
from collections.abc import Callable, Mapping
from pathlib import Path
from string import Template
from typing import Any

from puzzlekit.kit import Art, Sprites, count, listed

_THEMES = Path(__file__).parent / "themes"
_SMITHY = _THEMES / "smithy"
_SYMBOLS = Sprites(Path(__file__).parent / "sprites")


class Theme:
    """A folder that holds `theme.toml` and SVG pictures. It needs all that `themes/smithy` has."""

    def __init__(self, folder: str | Path) -> None:
        data, sprites = _read(folder), Sprites(folder)
        missing = [f"{name}.svg" for name in Sprites(_SMITHY) if name not in sprites]
        for section, entries in _read(_SMITHY).items():
            missing += [f"{name} under [{section}]" for name in entries if name not in data.get(section, ())]
        if missing:
            raise ValueError(f"The theme in {folder} lacks {listed(missing)}.")
        self.colours, self.effects, self.words = data["colours"], data["effects"], data["words"]
        self.sprites: Mapping[str, Art] = ChainMap(sprites, _SYMBOLS)  # type: ignore[arg-type]
        stages = self.colours["stages"]
        if not stages or not all(re.fullmatch("#[0-9a-fA-F]{6}", str(colour)) for colour in stages):
            raise ValueError(
                f'The stages of the theme in {folder} must be a list like ["#f47058", "#242126"].'
            )

    def say(self, sentence: str, **parts: object) -> str:
        """One of the theme's sentences, with each `$name` in it filled in."""
        return Template(self.words[sentence]).safe_substitute(parts)

    def later(self, sentence: str, **parts: object) -> Callable[[], str]:
        """A sentence for `tell`, filled in only if someone reads it."""
        return lambda: self.say(sentence, **parts)

    def strikes(self, number: int) -> str:
        """Such as "3 strikes"."""
        return count(number, self.say("one_strike"), self.say("many_strikes"))


def _read(folder: str | Path) -> dict[str, Any]:
    file = Path(folder, "theme.toml")
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise ValueError(f"{file} cannot be read: {error}") from None


#: Each folder in themes/ is a craft that a player can pick.
CRAFTS = {file.parent.name: Theme(file.parent) for file in sorted(_THEMES.glob("*/theme.toml"))}


def figure(points: float) -> str:
    """Points as a player reads them, such as "1,200" or "7.5"."""
    return f"{points:,.2f}".rstrip("0").rstrip(".")
