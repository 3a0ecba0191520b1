"""The plays that are kept without being asked for. Each play is a record of its own in the store."""

import hashlib
import json
import os
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from heapq import nlargest
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit, tagged
from puzzlekit._core.errors import SaveError
from puzzlekit._core.text import count
from puzzlekit._core.values import encode

from .game_names import family
from .owners import notebook_id
from .saves import reading, share_codes
from .store import Address, Kind, Store, read_json
from .store.kinds import Where
from .stores import Stores

#: Of all games together: how many plays, and how many characters.
ROOM = {"disk": (200, 64_000_000), "browser": (40, 1_500_000)}


class Autosave(NamedTuple):
    """`content` is a save or its code. It is read only when it is listed, so opening a bad one says why."""

    content: str
    when: float


class Autosaves(Kind[Autosave]):
    noun, file = "autosave", "autosaves/{group}-{name}.json"
    # A save holds the seed, so the browser gets only those that are put there on purpose.
    mirrored = False

    def read(self, text: str, written: float) -> Autosave:
        match None if written else read_json(text, 1):
            case None:
                return Autosave(text, written)
            case {"code": str(code), "when": int() | float() as when}:
                return Autosave(code, when)
        raise ValueError("it is not an autosave")

    def text(self, record: Autosave, where: Where) -> str:
        if where == "disk":
            return record.content
        return json.dumps({"code": share_codes.pack(json.loads(record.content)), "when": record.when})

    def merged(self, known: Autosave, other: Autosave) -> Autosave:
        return other if other.when > known.when else known

    def surplus(self, sizes: Mapping[Address, int], where: Where) -> Iterator[Address]:
        most, room = ROOM[where]
        # The longest play comes right after the newest, so that quick tries cannot push it out.
        order = list(sizes)
        for address in dict.fromkeys([*order[:1], *nlargest(1, order, key=sizes.__getitem__), *order]):
            most, room = most - 1, room - sizes[address]
            if most < 0 or room < 0:
                yield address


AUTOSAVES = Autosaves()


class Listed(NamedTuple):
    """`about` tells nothing that a player may not know."""

    slot: str
    when: float
    about: str
    #: The name of the class whose workbench may offer it unasked, or "" for none.
    offer_to: str


class _Summary(NamedTuple):
    """What a list needs of a save. `values` are its parameters that are short enough to name a level."""

    name: str
    values: dict[str, int | str]
    moves: int
    by_hand: bool


#: By slot, time and length. Every workbench lists all its notebook's plays, and a kernel reads each once.
_summaries: dict[tuple[str, float, int], _Summary | None] = {}


def group_of(game: Game[Any]) -> str:
    """One for a game and its variants, in one notebook."""
    return f"{family(type(game)).__name__[:40]}-{notebook_id(Stores.usual().store)}"


def board_of(game: Game[Any], hints: bool) -> str:
    """Tells a notebook's boards apart: a letter for what the board gives away, and a hash of its cell.

    Where the kernel is not told the cell, the parameters that the board opened with stand in for it.
    """
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    cell = (getattr(shell, "parent_header", None) or {}).get("metadata", {}).get("cellId")
    told = str(cell or encode(explicit(game))).encode(errors="replace")
    return ("r" if game.reveal else "h" if hints else "p") + hashlib.blake2b(told, digest_size=3).hexdigest()


def offer_for(board: str, slots: list[str], open_boards: set[str]) -> str | None:
    """A board's own latest play, or else that of a board like it that is not open, as cells get edited."""
    made_on = {slot: slot.partition("_")[2] for slot in slots}
    own = (slot for slot in slots if made_on[slot] == board)
    alike = (
        slot for slot in slots if made_on[slot][:1] in ("", board[0]) and made_on[slot] not in open_boards
    )
    return next(own, None) or next(alike, None)


def new_slot(board: str) -> str:
    """Slots sort by age, and after those of the first releases, which were random hexadecimal digits."""
    return f"t{time.time_ns():016x}{os.urandom(4).hex()}_{board}"


def listed(store: Store, group: str, game: Game[Any]) -> list[Listed]:
    """Newest first."""
    store.refresh(AUTOSAVES, group)
    kept = sorted(store.records(AUTOSAVES, group).items(), key=lambda item: -item[1].when)
    sizes = {Address(AUTOSAVES, group, slot): len(autosave.content) for slot, autosave in kept}
    # What the browser and the disk have between them may be more than either keeps.
    gone = {address.name for address in AUTOSAVES.surplus(sizes, "disk")} - {slot for slot, _ in kept[:1]}
    return [_listed(slot, each, game) for slot, each in kept if slot not in gone]


def _listed(slot: str, autosave: Autosave, game: Game[Any]) -> Listed:
    if (summary := _summary(slot, autosave)) is None:
        return Listed(slot, autosave.when, "A save that this release cannot read", "")
    titles = {each.__name__: vars(each).get("title") for each in type(game).__mro__}
    chosen = [
        count(value, "player") if name == "players" and isinstance(value, int) else f"{name} {value}"
        for name in tagged(game, "level")
        if (value := summary.values.get(name)) is not None
    ]
    words = ", ".join([titles.get(summary.name) or summary.name, *chosen, count(summary.moves, "move")])
    return Listed(slot, autosave.when, words, summary.name if summary.by_hand else "")


def _summary(slot: str, autosave: Autosave) -> _Summary | None:
    key = slot, autosave.when, len(autosave.content)
    with suppress(KeyError):
        return _summaries[key]
    summary = None
    with suppress(SaveError):
        saved = reading.read(autosave.content)
        values = {
            name: value
            for name, value in (saved.parameters | saved.reached).items()
            if isinstance(value, int | str) and len(f"{name} {value}") < 25
        }
        # A play is offered if a person moved in it. One of version 1 does not say, so it is offered too.
        entries = (entry for history in (saved.history, *saved.shelf) for entry in history.journal)
        by_hand = any(entry.kind == "move" and entry.by.who in ("person", "unknown") for entry in entries)
        summary = _Summary(saved.name, values, len(saved.history.line), by_hand)
    if len(_summaries) > 5 * ROOM["disk"][0]:
        _summaries.clear()
    _summaries[key] = summary
    return summary
