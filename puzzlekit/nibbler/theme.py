"""A theme is all that ties the game to one craft: what is placed, how it looks, and what it is called."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import permutations
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from puzzlekit.kit import Art, ParameterError, Shape, Sprites, a, brief, count, refuse_answer, table

from .board import EMPTY, FRUITS, GEM, HOLE, NEXT_LINE, title

if TYPE_CHECKING:
    from .base import Boards
    from .clues import Clue

THEMES = tomllib.loads(Path(__file__).with_name("themes.toml").read_text(encoding="utf-8"))
WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
SPRITES = Sprites(Path(__file__).with_name("sprites"))
_PICTURED = ("cracker", "gem", "hole", "cart")
_MOST_FRUITS = 26


class Fruit(NamedTuple):
    name: str
    plural: str
    picture: Art

    @property
    def one(self) -> str:
        return a(self.name)

    @property
    def initial(self) -> str:
        return self.name[0].upper()


@dataclass(frozen=True, eq=False, repr=False)
class Theme:
    """`basket` maps three or more names, with different initials, to their pictures.

    A name whose plural is not made with an s gives both: "cherry/cherries". `fruit`, `cracker`, `gem` and
    `cart` are this craft's words for those things, and `pictures` replaces those of "cracker", "gem", "hole"
    or "cart". `clues` maps a kind of clue to new words for it: (English, Pirate).
    """

    basket: Mapping[str, Art]
    fruit: str = "fruit"
    cracker: str = "cracker"
    gem: str = "gem"
    cart: str = "cart"
    pictures: Mapping[str, Art] = field(default_factory=dict)
    clues: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    _trios: list[tuple[Fruit, ...]] = field(init=False)

    def __post_init__(self) -> None:
        for name, picture in {**self.basket, **self.pictures}.items():
            if not isinstance(picture, tuple) or not all(isinstance(shape, Shape) for shape in picture):
                raise ParameterError(f"The picture of {name!r} must come from pk.art, not {brief(picture)}.")
        for name in self.pictures.keys() - _PICTURED:
            raise ParameterError(f"A theme has pictures for {', '.join(_PICTURED)}, not for {name!r}.")
        if not all(word.strip() for word in (self.fruit, self.cracker, self.gem, self.cart)):
            raise ParameterError("A theme's words cannot be empty.")
        fruits = []
        for names, picture in self.basket.items():
            name, _, plural = (part.strip() for part in names.partition("/"))
            fruits.append(Fruit(name, plural or name + "s", picture))
        if not 3 <= len({fruit.initial for fruit in fruits if fruit.name}) == len(fruits) <= _MOST_FRUITS:
            needs = f"A basket needs 3 to {_MOST_FRUITS} things with different initials"
            raise ParameterError(f"{needs}, not {brief(list(self.basket))}.")
        object.__setattr__(self, "_trios", list(permutations(fruits, 3)))

    def fruits_in(self, basket: int) -> tuple[Fruit, ...]:
        """The three things that picture 1, 2 and 3 on a board with this `basket`."""
        return self._trios[basket % len(self._trios)]

    def picture_of(self, name: str) -> Art:
        return self.pictures[name] if name in self.pictures else SPRITES[name]

    def called(self, held: str, basket: int) -> str:
        """What a cell holds, in words: "a cherry", "a hole" or "empty"."""
        if held in FRUITS:
            return self.fruits_in(basket)[int(held) - 1].one
        return {EMPTY: "empty", GEM: a(self.gem), HOLE: "a hole"}.get(held, held)

    def say(self, sentence: str, **parts: object) -> str:
        """A sentence of words.toml in this craft's words, with each `{name}` in it filled in."""
        return self.reword(WORDS["said"][sentence]).format_map(parts)

    def reword(self, text: str) -> str:
        """A text about fruit, crackers, gems and carts, in this craft's words."""
        return _reworded(self, text)

    def words_for(self, clue: Clue, line: str, basket: int, pirate: bool = False) -> str:
        """What a clue says of its line, to follow "Row B"."""
        fields: dict[str, object] = {"fruit": self.fruit}
        if clue.pairs:
            fields["next_line"] = title(NEXT_LINE[line])
        for name, value in clue.values.items():
            if name == "n":
                fields |= {"n": value, "n_cells": count(value, "cell") if value else "no cells"}
            else:
                fruit = self.fruits_in(basket)[value - 1]
                fields |= {name: fruit.name, f"a_{name}": fruit.one, f"{name}s": fruit.plural}
        # The stock themes' words are for the stock meaning of each kind.
        own = {} if clue.kind.redefined and self in map(stock_theme, THEMES) else self.clues
        wording = own.get(clue.name, (clue.kind.english, clue.kind.pirate))[pirate]
        try:
            return wording.format_map(fields)
        except KeyError as unknown:
            raise ParameterError(
                f"The theme's words for {clue.name!r} use {unknown}. They can use: {', '.join(fields)}."
            ) from None

    def __repr__(self) -> str:
        return f"<Theme: {', '.join(name.partition('/')[0] for name in self.basket)}>"


@lru_cache(maxsize=256)
def _reworded(theme: Theme, text: str) -> str:
    def own_word(found: re.Match[str]) -> str:
        word: str = getattr(theme, found[2].lower())
        word = a(word) if found[1] else word
        return word[0].upper() + word[1:] if found[0][0].isupper() else word

    return re.sub(r"(?i)\b(a )?(fruit|cracker|gem|cart)(?=s?\b)", own_word, text)


@cache
def stock_theme(name: str) -> Theme:
    data = THEMES[name]
    basket = {names: SPRITES[names.partition("/")[0]] for names in data["basket"]}
    pictures = {thing: SPRITES[sprite] for thing, sprite in data.get("pictures", {}).items()}
    return Theme(**data | {"basket": basket, "pictures": pictures})


@table
def theme_of(game: Boards) -> Theme:
    theme = game.craft()
    if not isinstance(theme, Theme):
        refuse_answer(game.craft, "self.Theme(...)", theme)
    return theme
