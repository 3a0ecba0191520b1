"""A theme is all that ties the game to one craft: what is placed, how it looks, and what it is called."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

import puzzlekit.kit as kit
from puzzlekit.kit import Art, ParameterError, Shape, brief
from puzzlekit.nibbler.grids.clues import FRUIT_ARGUMENTS, Clue

from . import drawings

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


def a(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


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
        for name in self.pictures.keys() - _PICTURES.keys():
            raise ParameterError(f"A theme has pictures for {', '.join(_PICTURES)}, not for {name!r}.")
        if not all(word.strip() for word in (self.fruit, self.cracker, self.gem, self.cart)):
            raise ParameterError("A theme's words cannot be empty.")
        fruits = [_fruit(names, picture) for names, picture in self.basket.items()]
        initials = {fruit.initial for fruit in fruits if fruit.name}
        if not 3 <= len(initials) == len(fruits) <= _MOST_FRUITS:
            raise ParameterError(
                f"A basket needs 3 to {_MOST_FRUITS} things with different initials, "
                f"not {brief(list(self.basket))}."
            )
        object.__setattr__(self, "_trios", list(permutations(fruits, 3)))

    def fruits_in(self, basket: int) -> tuple[Fruit, ...]:
        return self._trios[basket % len(self._trios)]

    def picture_of(self, name: str) -> Art:
        return self.pictures.get(name, _PICTURES[name])

    def words_for(self, clue: Clue, basket: int, pirate: bool = False) -> str:
        """What a clue says of its line, to follow "Row B"."""
        fields: dict[str, object] = {"fruit": self.fruit}
        for name, value in clue.values.items():
            if name in FRUIT_ARGUMENTS:
                fruit = self.fruits_in(basket)[value - 1]
                fields |= {name: fruit.name, f"a_{name}": fruit.one, f"{name}s": fruit.plural}
            else:
                fields |= {name: value, f"{name}_cells": kit.count(value, "cell") if value else "no cells"}
        # The stock themes' words are for the stock meaning of each kind.
        own = {} if clue.kind.redefined and self in THEMES.values() else self.clues
        wording = own.get(clue.name, (clue.kind.english, clue.kind.pirate))[pirate]
        try:
            return wording.format_map(fields)
        except KeyError as unknown:
            raise ParameterError(
                f"The theme's words for {clue.name!r} use {unknown}. They can use: {', '.join(fields)}."
            ) from None

    def __repr__(self) -> str:
        return f"<Theme: {', '.join(name.partition('/')[0] for name in self.basket)}>"


def _fruit(names: str, picture: Art) -> Fruit:
    name, _, plural = (part.strip() for part in names.partition("/"))
    return Fruit(name, plural or name + "s", picture)


_PICTURES = {"cracker": drawings.CRACKER, "gem": drawings.GEM, "hole": drawings.HOLE, "cart": drawings.CART}

THEMES = {
    "foraging": Theme(
        {
            "cherry/cherries": drawings.CHERRY,
            "banana": drawings.BANANA,
            "grape": drawings.GRAPES,
            "pear": drawings.PEAR,
            "orange": drawings.ORANGE,
            "melon": drawings.MELON,
        }
    ),
    "tailoring": Theme(
        {
            "button": drawings.BUTTON,
            "spool": drawings.SPOOL,
            "thimble": drawings.THIMBLE,
            "ribbon": drawings.RIBBON,
        },
        fruit="notion",
        cracker="pattern",
        gem="jewel",
        pictures={"cracker": drawings.PATTERN},
        clues={
            "mirror": ("is cut on the fold, the same from both ends", "be folded like a stowed sail"),
            "repeat": ("repeats its first half, like a print", "be stamped twice from the one block"),
            "next": ("has {a_f} stitched just before {a_g}", "has {a_f} lashed just afore {a_g}"),
        },
    ),
}
