"""A table's file: lines of JSON, to which each change is added. docs/formats.md describes the format."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from puzzlekit._core.disk import write_atomically
from puzzlekit._core.errors import SaveError
from puzzlekit._core.playing.history import ROOT, History
from puzzlekit._core.playing.journal import Entry, Hand
from puzzlekit._storage.saves import histories, json_data, schema

from . import limits
from .people import Person

FORMAT = "puzzlekit table"
VERSION = 1
FILE = "table.jsonl"

Line = dict[str, Any]


class NewerTable(SaveError):
    """It is left alone, for the release that wrote it."""


@dataclass
class Stored:
    """All that a table's file adds up to."""

    secret: str
    address: str
    port: int
    #: The key of the game that it was opened with, and of the one that it has now.
    opened_as: str
    now: str = ""
    number: int = 1
    game: str = ""
    parameters: dict[str, Any] = field(default_factory=dict)
    history: History = field(default_factory=lambda: History(0))
    digest: str = ""
    gathering: bool = True
    people: list[Person] = field(default_factory=list)
    bots: dict[int, str] = field(default_factory=dict)
    chat: list[tuple[int, str, str]] = field(default_factory=list)

    def heading(self) -> Line:
        own = {name: getattr(self, name) for name in ("secret", "address", "port", "opened_as")}
        return {"format": FORMAT, "version": VERSION, **own}


def rewrite(file: Path, lines: list[Line]) -> None:
    write_atomically(file, _encoded(lines))


def append(file: Path, lines: list[Line], durable: bool) -> None:
    """With `durable`, they have reached the disk when this returns. The file must be there already."""
    content = _encoded(lines)
    descriptor = os.open(file, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
    try:
        while content:
            content = content[os.write(descriptor, content) :]
        if durable:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _encoded(lines: list[Line]) -> bytes:
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines).encode()


def read(file: Path) -> Stored:
    """A last line that was cut short was never acknowledged, and is passed over."""
    with file.open("rb") as opened:
        content = opened.read(json_data.MAX_BYTES + 1)
    if len(content) > json_data.MAX_BYTES:
        raise json_data.too_large()
    try:
        *whole, _ = content.decode("utf-8-sig").split("\n")
        return _added_up([json_data.loads(line) for line in whole if line.strip()])
    except UnicodeDecodeError:
        raise json_data.damaged("it is not UTF-8 text") from None


def _added_up(lines: list[Line]) -> Stored:
    match lines:
        case [{"format": format, "version": int(version)} as heading, *changes] if format == FORMAT:
            if version > VERSION:
                raise NewerTable("It is from a newer puzzlekit.")
        case _:
            raise json_data.damaged("it is not a table")
    schema.check(heading, "table")
    stored = Stored(heading["secret"], heading["address"], int(heading["port"]), heading["opened_as"])
    game: Line = {}
    played: list[Line] = []
    notes: Line = {}
    for line in changes:
        schema.check(line, "change at a table")
        if "game" in line:
            game, played, notes = line["game"], [], {}
        played += [line["played"]] if "played" in line else []
        notes |= line.get("notes", {})
        if lobby := line.get("lobby"):
            stored.gathering, stored.people = lobby["gathering"], [Person(*each) for each in lobby["people"]]
            stored.bots = {int(seat): bot for seat, bot in lobby["bots"].items()}
        stored.chat += [tuple(said) for said in line.get("chat", ())]
    if not game:
        raise json_data.damaged("it has no game")
    stored.now, stored.game, stored.number = game["key"], game["name"], int(game["number"])
    stored.parameters, stored.chat = game["parameters"], stored.chat[-limits.CHAT_LINES :]
    moves = [(int(parent), move) for each in played for parent, move in each["moves"]]
    entries = (entry for each in played for entry in each["journal"])
    journal = [Entry(kind, int(node), Hand(*hand), when) for kind, node, *hand, when in entries]
    if any(each["line"] >= len(moves) for each in played):
        raise json_data.damaged("a line ends at a move that is not there")
    last: Line = played[-1] if played else {"line": ROOT, "at": 0, "digest": ""}
    parts = {"seed": game["seed"], "setup": game["setup"], "notes": notes}
    stored.history = histories.assembled(parts, moves, int(last["line"]), int(last["at"]), journal)
    stored.digest = last["digest"]
    return stored
