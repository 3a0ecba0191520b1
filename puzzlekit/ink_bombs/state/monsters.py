"""Kinds of monster."""

import re
from dataclasses import dataclass, field

from puzzlekit.kit import Art, Shape, brief


@dataclass(frozen=True)
class Monster:
    """A kind of monster. A subclass gains one by holding it: `ghost = Monster("ghost", "g")`.

    `mark` is its letter in room pictures. `picture` fits a square one unit wide, and is by default that
    letter in a ring. `plural` is needed only where an added "s" would be wrong.

    The mark may be any letter but "o".
    """

    name: str
    mark: str
    picture: Art = field(default=(), repr=False)
    plural: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not self.name.strip():
            raise ValueError(f"A monster's name is a word, such as 'ghost', not {brief(self.name)}.")
        if self.name != PLAIN_NAME and not re.fullmatch("[a-np-zA-NP-Z]", str(self.mark)):
            raise ValueError(f"A monster's mark is one letter other than o, not {brief(self.mark)}.")
        if not isinstance(self.picture, tuple) or not all(isinstance(s, Shape) for s in self.picture):
            raise ValueError(f"A monster's picture is made with pk.art, not {brief(self.picture)}.")
        object.__setattr__(self, "mark", self.mark.lower())

    @property
    def one(self) -> str:
        """Such as "a ghost" or "an ogre"."""
        return f"{'an' if self.name[0].lower() in 'aeiou' else 'a'} {self.name}"

    def counted(self, number: int) -> str:
        """Such as "1 ghost" or "2 ghosts"."""
        return f"{number:,} {self.name if number == 1 else self.plural or self.name + 's'}"


PLAIN_NAME = "monster"
PLAIN = Monster(PLAIN_NAME, ".")
