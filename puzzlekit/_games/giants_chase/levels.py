"""The dungeon."""

from collections.abc import Mapping
from inspect import cleandoc
from typing import Any, NamedTuple


class Level(NamedTuple):
    name: str
    motto: str
    picture: str
    rules: Mapping[str, Any]


def _level(name: str, motto: str, picture: str, **rules: Any) -> Level:
    return Level(name, motto, cleandoc(picture), rules)


FIRST_DRAFT = cleandoc("""
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    . . . G[+]. . .
    . . .[x]G . . .
    . . . . . . . .
    . . . . . . . .
    . . . . . . . .
    @ . . . . . . .
""")

LEVELS = (
    _level(
        "Down the Rabbit Hole",
        "The giants want to catch you. Reach the rabbit hole.",
        """
        . . . . . . . .
        . . . . . G G .
        . . . . . G G .
        . . . . . . . .
        . . . . + . . .
        . . . x . . . .
        . . . . . . . .
        . . . . . . . .
        . . . . . . . .
        @ . . . . . . .
        """,
    ),
)
