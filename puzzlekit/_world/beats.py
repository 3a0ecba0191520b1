"""Telling each edit of a world, with the line of the rule that made it."""

import linecache
import sys
from types import FrameType
from typing import Any, NamedTuple

from puzzlekit._core.contract import telling
from puzzlekit._core.text import COMPASS

from .layout import Layout

#: What is said of the player, and of any other thing.
_WORDS = {
    "step": ("You step{way}.", "The {thing} steps{way}."),
    "slide": ("You slide{way}.", "The {thing} slides{way}."),
    "push": ("You are pushed{way}.", "The {thing} is pushed{way}."),
    "pull": ("You are pulled{way}.", "The {thing} is pulled{way}."),
    "move": ("You move to {to}.", "The {thing} moves to {to}."),
    "swap": ("You swap to {to}.", "The {thing} swaps to {to}."),
    "add": ("You appear on {to}.", "The {thing} appears on {to}."),
    "remove": ("You are gone.", "The {thing} on {origin} is gone."),
    "change": ("The {was} becomes you.", "The {was} becomes the {thing}."),
    "link": ("", "A line joins {origin} to {to}."),
    "unlink": ("", "The line from {origin} to {to} is gone."),
}


class Edit(NamedTuple):
    """What happened to one thing. Its squares before and after are given by number."""

    verb: str
    kind: int | None
    origin: tuple[int, ...]
    to: tuple[int, ...]
    way: str | None = None
    was: int | None = None


class Beats:
    """Tells the edits of one turn. Those that happen at once share the number of their `beat`."""

    def __init__(self, game: Any, layout: Layout) -> None:
        self._game, self._layout = game, layout
        self._count = 0
        self._said: set[str] = set()

    def __call__(self, world: Any, edits: list[Edit]) -> None:
        if not isinstance(telling.listener.get(), telling.Narrator):
            for edit in edits:
                self._game.tell(edit.verb)
            return
        self._count += 1
        rule, line, code = _caller()
        why = f"{rule}, line {line}: {code}".removesuffix(": ")
        source = {"beat": self._count, "rule": rule, "line": line, "code": code, "after": world.state}
        said = set(self._said)
        self._said.clear()
        for edit in edits:
            data = self._data(edit)
            sentence = self._sentence(edit, data)
            # A long slide, or a row of boxes, is said once.
            repeats = sentence in self._said or (sentence in said and edit.verb != "step")
            self._said.add(sentence)
            self._game.tell(edit.verb, "" if repeats else sentence, why, **data, **source)

    def _data(self, edit: Edit) -> dict[str, Any]:
        names, places = self._layout.names, self._layout.places
        origin, to = (places[body[0]] if body else None for body in (edit.origin, edit.to))
        thing, was = (None if kind is None else names[kind] for kind in (edit.kind, edit.was))
        return {
            "thing": thing,
            "was": was,
            "origin": origin,
            "to": to,
            "square": to or origin,
            "way": edit.way,
        }

    def _sentence(self, edit: Edit, data: dict[str, Any]) -> str:
        squares = {end: data[end] and self._layout.labels[data[end]] for end in ("origin", "to")}
        way = f" {COMPASS[edit.way]}" if edit.way else ""
        of_player, of_thing = _WORDS[edit.verb]
        return (of_player if data["thing"] == "player" else of_thing).format(**data | squares | {"way": way})


def _caller() -> tuple[str, int, str]:
    """The rule that called a verb, with the number and the text of its line."""
    frame: FrameType = sys._getframe(1)
    while frame.f_back and (frame.f_globals.get("__package__") == __package__ or "<" in frame.f_code.co_name):
        frame = frame.f_back
    code = linecache.getline(frame.f_code.co_filename, frame.f_lineno).strip()
    return frame.f_code.co_qualname.rpartition("<locals>.")[2], frame.f_lineno, code
