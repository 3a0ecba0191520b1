"""A pack: levels in order, with a title, an author and notes."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from textwrap import dedent
from typing import Any, overload

from puzzlekit._core import text
from puzzlekit._core.disk import write_sparing
from puzzlekit._core.errors import brief, did_you_mean
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._levels.grids.legend import Legend
from puzzlekit._levels.settings import REQUIREMENTS, key_of, spelt

from . import files, own_format
from .level import Contents, Level, Problem, check_count, identified

#: The hashes of the files that this kernel has read or written, whose levels the designer has had in hand.
_met: set[int] = set()


@dataclass(frozen=True, repr=False)
class Pack:
    """Levels in order. A pack never changes: `add`, `move` and the like give a changed copy.

    `pack[0]` is the first level. `problems` names each level that could not be read, and was left out.

    `read` takes Sokoban collections (`.xsb`, `.sok`, `.slc` or `.txt`). It understands
    file notes, `;` comments, titles above a picture or `Title:` and `Author:` below it, comment
    blocks, `-` or `_` for floor, the letters `p` and `b` for pieces, run-length rows, and stored solutions.
    Floor comes out as a space, or as one hyphen in a row of nothing else. A level needs one player, and as
    many boxes as goals.

    A stored solution can be played as it stands, since moves may be run together: `dlUrrrdL`. In a game with
    diagonal steps, `NE` is north-east, and `NNE` is refused because it could be two moves or three.
    """

    levels: tuple[Level, ...] = ()
    title: str = ""
    author: str = ""
    notes: str = ""
    problems: tuple[Problem, ...] = field(default=(), compare=False)
    #: Which of the packs that a workbench keeps this is, if any.
    id: str = field(default="", compare=False)

    def __post_init__(self) -> None:
        if isinstance(self.levels, str):
            raise TypeError("Pack takes a list of levels. For a text or a file, use Pack.read(...).")
        levels = tuple(
            each if isinstance(each, Level) else _changed(Level(), {"text": each}) for each in self.levels
        )
        check_count(len(levels))
        object.__setattr__(self, "levels", identified(levels))
        object.__setattr__(self, "notes", _lines("notes", self.notes))
        for name in ("title", "author"):
            object.__setattr__(self, name, _one_line(name, getattr(self, name)))

    @classmethod
    def read(
        cls, source: str | bytes | os.PathLike[str], game: Any = None, *, encoding: str | None = None
    ) -> "Pack":
        """A pack from a file or from text: one that `write` wrote, or a collection such as Sokoban's.

        Given a game, or its class, it goes by that game's marks and checks each level against them. A file is
        read as UTF-8, UTF-16 or Windows-1252, unless you name its `encoding`, such as "cp1251".
        """
        if isinstance(game, type) and not isinstance(getattr(game, "level_legend", None), Legend | None):
            game = game()
        rules = game if game is None or isinstance(game, type) else type(game)
        _met.add(hash(content := files.opened(source)))
        return parse(content, getattr(game, "level_legend", None), rules, encoding)

    @cached_property
    def text(self) -> str:
        """The pack as `write` saves it."""
        return own_format.write(self._contents())

    def _contents(self) -> Contents:
        return Contents([*self.levels], self.title, self.author, self.notes, [*self.problems], self.id)

    def write(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> Path:
        """Save it as a text file, in Sokoban's format if the name ends in `.sok` or `.xsb`.

        If that fails part of the way, the old file is still whole. Without `overwrite`, it replaces only
        a pack as `write` leaves it, whose levels are all in this one or which this kernel read or wrote.
        """
        content = files.written(self._contents(), path)
        write_sparing(Path(path).expanduser(), content, overwrite, lambda old: self._supersedes(old, path))
        _met.add(hash(content))
        return Path(path)

    def _supersedes(self, content: bytes, path: str | os.PathLike[str]) -> bool:
        try:
            old = files.read(content, None, None)
            if files.written(old, path) != content.replace(b"\r\n", b"\n"):
                return False
        except ValueError:
            return False
        ours = {level._replace(id="") for level in self.levels}
        return hash(content) in _met or all(level._replace(id="") in ours for level in old.levels)

    def add(self, level: Level | str = "", at: int | None = None, **parts: Any) -> "Pack":
        """With one more level, at the end or at an index: `pack.add(picture, title="Attic")`.

        `parts` are those of a `Level`, or `using`, `without` and `solution`, as in a pack's file.
        """
        index = len(self) if at is None or at == len(self) else self._index(at)
        new = (
            _changed(level, parts)
            if isinstance(level, Level)
            else _changed(Level(), {"text": level, **parts})
        )
        # Identified last, so that a level which is here already keeps its id from its copy.
        new = identified([*self.levels, new])[-1]
        return replace(self, levels=(*self.levels[:index], new, *self.levels[index:]))

    def copy(self, index: int) -> "Pack":
        """With a copy of a level straight after it."""
        level = self[index]
        return self.add(level, self._index(index) + 1, title=f"{level.title} (copy)".strip())

    def rename(self, index: int, title: str) -> "Pack":
        return self.replace(index, title=title)

    def move(self, index: int, to: int) -> "Pack":
        """With a level moved, so that its index is `to`."""
        levels = list(self.levels)
        levels.insert(self._index(to), levels.pop(self._index(index)))
        return replace(self, levels=tuple(levels))

    def delete(self, index: int) -> "Pack":
        index = self._index(index)
        return replace(self, levels=self.levels[:index] + self.levels[index + 1 :])

    def replace(self, index: int, level: Level | None = None, **parts: Any) -> "Pack":
        """With another level at an index, or with parts of that one changed: `pack.replace(0, text=...)`."""
        index = self._index(index)
        new = _changed(level or self.levels[index], parts)._replace(id=self.levels[index].id)
        return replace(self, levels=(*self.levels[:index], new, *self.levels[index + 1 :]))

    def index_of(self, id: str) -> int | None:
        """Where the level with this id stands, if it is in the pack."""
        return self._indexes.get(id)

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {level.id: index for index, level in enumerate(self.levels)}

    def _index(self, index: int) -> int:
        try:
            return range(len(self))[index]
        except IndexError:
            has = text.count(len(self), "level")
            raise IndexError(f"This pack has {has}, counted from 0, so it has no index {index}.") from None

    def __len__(self) -> int:
        return len(self.levels)

    def __iter__(self) -> Iterator[Level]:
        return iter(self.levels)

    @overload
    def __getitem__(self, index: int) -> Level: ...
    @overload
    def __getitem__(self, index: slice) -> "Pack": ...
    def __getitem__(self, index: int | slice) -> "Level | Pack":
        if isinstance(index, slice):
            return replace(self, levels=self.levels[index], problems=(), id="")
        return self.levels[self._index(index)]

    def __repr__(self) -> str:
        title = f" {brief(self.title)}" if self.title else ""
        left_out = f", and {len(self.problems):,} left out. {self.problems[0]}" if self.problems else ""
        return f"<Pack{title}: {text.count(len(self), 'level')}{left_out}>"


def parse(
    source: str | bytes, legend: Legend | None = None, rules: type | None = None, encoding: str | None = None
) -> Pack:
    """As `Pack.read`, but text is never taken for the name of a file. `rules` is a game's class."""
    levels, title, author, notes, problems, id = files.read(source, legend, rules, encoding)
    return Pack(tuple(levels), title, author, notes, tuple(problems), id)


def _changed(level: Level, parts: Mapping[str, Any]) -> Level:
    known = (*Level._fields, *REQUIREMENTS, "solution")
    for name in parts.keys() - set(known):
        raise TypeError(f"A level has no {name!r}.{did_you_mean(name, known)}")
    level = level._replace(**{name: parts[name] for name in Level._fields if name in parts})
    if "text" in parts:
        level = level._replace(text=dedent(_lines("text", level.text)))
    if "solution" in parts:
        level = level._replace(solutions=(parts["solution"],) if parts["solution"] else ())
    settings = dict(level.settings)
    for name in filter(parts.__contains__, REQUIREMENTS):
        settings.pop(name, None)
        if words := parts[name]:
            settings[name] = ", ".join(words) if isinstance(words, list | tuple) else _one_line(name, words)
    return _tidied(level._replace(settings=settings))


def _tidied(level: Level) -> Level:
    """The level as it would read back from a file."""
    settings = {
        key_of(key): _one_line(key, value if isinstance(value, str) else spelt(value))
        for key, value in level.settings.items()
    }
    for key in settings:
        if key in own_format.KEYS or not re.fullmatch(r"[^\W\d]\w{0,60}", key):
            raise ValueError(f"{brief(key)} cannot be the name of a setting.")
    solutions: Iterable[Any] = [level.solutions] if isinstance(level.solutions, str) else level.solutions
    return Level(
        _one_line("title", level.title),
        _lines("text", level.text),
        _one_line("author", level.author),
        _lines("notes", level.notes),
        FrozenDict(settings),
        tuple(
            _one_line("solution", each if isinstance(each, str) else ", ".join(each)) for each in solutions
        ),
        _one_line("id", level.id),
    )


def _lines(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"The {name} must be text, not {brief(value)}.")
    return text.plain_lines(value).strip("\n")


def _one_line(name: str, value: object) -> str:
    return " ".join(_lines(name, value).split("\n")).strip()
