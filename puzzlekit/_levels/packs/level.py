"""One level of a pack, and what is kept of one that could not be read."""

import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from puzzlekit._core.frozen import FrozenDict

MAX_LEVELS = 50_000
MAX_PACK_TEXT = 20_000_000


class Level(NamedTuple):
    """`text` is the picture. `settings` are its `key: value` lines, as text.

    `id` is given by the first pack that holds it, and outlasts renaming, redrawing and reordering. Two levels
    are equal if all else is.
    """

    title: str = ""
    text: str = ""
    author: str = ""
    notes: str = ""
    settings: Mapping[str, str] = FrozenDict()
    solutions: tuple[str, ...] = ()
    id: str = ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Level) and self[:-1] == other[:-1]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self[:-1])

    @property
    def using(self) -> tuple[str, ...]:
        """What every win is meant to need, from a line such as `using: bomb`."""
        return _items(self.settings.get("using", ""))

    @property
    def without(self) -> tuple[str, ...]:
        """What a win is meant to be possible without, from a line such as `without: freeze`."""
        return _items(self.settings.get("without", ""))

    @property
    def key(self) -> str:
        """A fingerprint of the picture and settings. It outlasts renaming, and moving within a pack."""
        told = json.dumps([self.text, self.settings], sort_keys=True)
        return hashlib.blake2b(told.encode(), digest_size=8).hexdigest()


class Problem(NamedTuple):
    """A level that was left out: its number in the file, the line at fault, why, and its text."""

    number: int
    line: int
    reason: str
    text: str = ""

    def __repr__(self) -> str:
        return f"Level {self.number}, line {self.line}: {self.reason}"


class Contents(NamedTuple):
    levels: list[Level]
    title: str
    author: str
    notes: str
    problems: list[Problem]
    id: str = ""


def identified(levels: Iterable[Level]) -> tuple[Level, ...]:
    """Each with an id of its own. A new id is made from the level, so running a cell again gives the same."""
    found = list(levels)
    owners = {level.id: index for index, level in reversed(list(enumerate(found))) if level.id}
    twins = Counter[str]()
    for index, level in enumerate(found):
        if owners.get(level.id) != index:
            made_from = repr((level.title, level.text, sorted(level.settings.items())))
            while (id := id_from(f"{made_from} {twins[made_from]}")) in owners:
                twins[made_from] += 1
            owners[id], found[index] = index, level._replace(id=id)
    return tuple(found)


def id_from(told: str) -> str:
    return hashlib.blake2b(told.encode(errors="replace"), digest_size=6).hexdigest()


def new_id() -> str:
    return os.urandom(6).hex()


def _items(typed: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split("[,;]", typed))))


def check_count(levels: int) -> None:
    if levels > MAX_LEVELS:
        raise ValueError(f"A pack holds {MAX_LEVELS:,} levels at most. Split it into several.")
