"""What a save says, read and checked for damage. No game is needed for that."""

import json
import os
import re
from typing import Any, NamedTuple, TypeVar, get_args

from puzzlekit._core.errors import SaveError, brief
from puzzlekit._core.playing.history import ROOT, History, NamedLine, path
from puzzlekit._core.playing.journal import Entry, Hand, Kind, Who
from puzzlekit._core.playing.move_lists import MAX_MOVES

from . import json_data, share_codes
from .digests import UNREACHED
from .json_data import damaged, decode
from .writing import FORMAT, MAX_ENTRIES, REPORT_FORMAT, VERSION, Bots

T = TypeVar("T")

_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
_DIGEST = re.compile(rf"[0-9a-f]{{4,64}}|{UNREACHED}")
_SEAT = re.compile("[0-9]{1,4}")
_LAST_MILLISECOND = 2**45
_FENCED = re.compile(r"```(?:json)?\r?\n(.*)```", re.DOTALL)
_NOT_A_SAVE = "This is not a puzzlekit save or share code."
# A terminal obeys these, and the ones that turn text around would disguise the source.
UNSHOWABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Saved(NamedTuple):
    """`parameters` are still encoded. `source` is None for a built-in game, `bots` if it is not known."""

    name: str
    rules_version: int
    extends: str | None
    source: str | None
    parameters: dict[str, Any]
    explicit: list[str]
    history: History
    digests: dict[int, str]
    shelf: list[History]
    bots: Bots | None
    #: The level that play had got to, where a game moves on from the one that it began at.
    reached: dict[str, Any]
    #: Of the class, as the journal's keys were made from it.
    fingerprint: str


def read_file(name: str | os.PathLike[str]) -> Saved:
    with open(name, "rb") as file:
        return read(file.read(json_data.MAX_BYTES + 1))


def read(content: str | bytes) -> Saved:
    """From a save's JSON, or from text with a share code in it."""
    content = as_text(content)
    if content.lstrip()[:1] != "{" and share_codes.is_code(content):
        return saved_from(share_codes.unpack(content))
    if content.lstrip()[:1] in "{[" or FORMAT in content:
        return saved_from(json_data.loads(content))
    raise SaveError(_NOT_A_SAVE)


def as_text(content: str | bytes) -> str:
    """What a file holds, without the marks that editors and chats put around it."""
    if len(content) > json_data.MAX_BYTES:
        raise json_data.too_large()
    if isinstance(content, bytes):
        try:
            content = content.decode(json.detect_encoding(content))
        except UnicodeDecodeError:
            raise SaveError("This is not a puzzlekit save, or it is damaged: it is not UTF-8 text.") from None
    content = content.lstrip("\ufeff").rstrip("\x1a")
    if fenced := _FENCED.fullmatch(content.strip()):
        content = fenced[1]
    if not content.strip():
        raise damaged("it is empty")
    return content


def saved_from(data: Any) -> Saved:
    if isinstance(data, dict) and data.get("format") == REPORT_FORMAT:
        raise SaveError("This is a play that a tester sent, not a save. Open it with pk.study.")
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SaveError(_NOT_A_SAVE)
    version = number_of(data, "version", lowest=1)
    if version > VERSION:
        raise SaveError(
            f"This save is from a newer puzzlekit: its format is version {brief(version)}, and this release "
            f"reads up to {VERSION}. Upgrade to open it."
        )
    game, parameters = part_of(data, "game", dict), part_of(data, "parameters", dict)
    name, explicit = part_of(game, "name", str), items_of(data, "explicit", str)
    extends = None if game.get("extends") is None else part_of(game, "extends", str)
    if not name.isidentifier() or len(name) > 200 or not (extends or name).isidentifier():
        raise damaged(f"{brief(name)} is not the name of a game")
    for unknown in set(explicit) - parameters.keys():
        raise damaged(f"the parameter {brief(unknown)} has no value")
    source = UNSHOWABLE.sub("\ufffd", "\n".join(items_of(game, "source", str))) if "source" in game else None
    current, shelved = part_of(data, "history", dict), items_of(data, "shelf", dict, optional=True)
    history, *shelf = read_histories([current, *shelved])
    return Saved(
        name,
        number_of(game, "rules_version"),
        extends,
        source,
        parameters,
        explicit,
        history,
        _digests(current),
        shelf,
        _bots(part_of(data, "bots", dict)) if "bots" in data else None,
        part_of(data, "reached", dict, optional=True),
        part_of(game, "fingerprint", str, optional=True) or source or "",
    )


def read_histories(listed: list[dict[str, Any]]) -> list[History]:
    branches = [branch for history in listed for branch in items_of(history, "branches", dict)]
    if sum(len(part_of(branch, "moves", list)) for branch in branches) > MAX_MOVES:
        raise SaveError(f"This save is too long: the limit is {MAX_MOVES:,} moves.")
    journals = [part_of(history, "journal", dict, optional=True) for history in listed]
    if sum(len(part_of(journal, "did", list, optional=True)) for journal in journals) > MAX_ENTRIES:
        raise SaveError(f"This save is too long: the limit is {MAX_ENTRIES:,} entries in its journals.")
    return [_history(history) for history in listed]


def _bots(data: dict[str, Any]) -> Bots:
    for seat, bot in data.items():
        if not (_SEAT.fullmatch(seat) and isinstance(bot, str | None)):
            raise damaged(f"it gives seat {brief(seat)} to {brief(bot)}")
    return {int(seat): bot for seat, bot in data.items()}


def _journal(data: dict[str, Any], nodes: int) -> list[Entry]:
    acts = [_act(act) for act in items_of(data, "acts", list)]
    did, steps, waits = items_of(data, "did", int), items_of(data, "steps", int), part_of(data, "waits", list)
    if not len(did) == len(steps) == len(waits):
        raise damaged("the lists of its journal differ in length")
    node, clock, entries = ROOT, number_of(data, "began", highest=_LAST_MILLISECOND), []
    for number, (act, step, wait) in enumerate(zip(did, steps, waits, strict=True), 1):
        node, clock = node + step, clock + (wait if type(wait) is int else 0)
        timed = (wait is None or type(wait) is int) and 0 <= clock <= _LAST_MILLISECOND
        if not (timed and 0 <= act < len(acts) and (0 if acts[act][0] == "move" else ROOT) <= node < nodes):
            raise damaged(f"entry {number} of its journal cannot be read")
        kind, by = acts[act]
        entries.append(Entry(kind, node, by, None if wait is None else clock / 1000))
    return entries


def _act(data: list[Any]) -> tuple[Kind, Hand]:
    match data:
        case [kind, who, int(seat), str(rules)] if kind in get_args(Kind) and who in get_args(Who):
            return kind, Hand(who, seat, rules)
    raise damaged(f"its journal cannot hold {brief(data)}")


def _history(data: dict[str, Any]) -> History:
    moves: list[str] = []
    parents: list[int] = []
    for branch in data["branches"]:
        parent = number_of(branch, "after", highest=len(moves)) - 1
        for move in items_of(branch, "moves", str):
            parents.append(parent)
            parent = len(moves)
            moves.append(move)
    if len(set(zip(parents, moves, strict=True))) < len(moves):
        raise damaged("two of its branches make the same move from the same position")
    setup = _mapping(data, "setup") if "setup" in data else None
    seed, level = number_of(data, "seed", highest=2**64 - 1), _mapping(data, "level")
    line = path(parents, number_of(data, "line", highest=len(moves)) - 1)
    cursor = number_of(data, "played", highest=len(line))
    if "journal" in data:
        journal = _journal(part_of(data, "journal", dict), len(moves))
    else:
        # Version 1 tells only that someone made the moves on the board.
        journal = [Entry("move", node) for node in line[:cursor]]
    history = History(seed, level, setup, moves, parents, line, cursor, journal=journal)
    history.level_id = part_of(data, "level_id", str, optional=True)
    names, notes = part_of(data, "names", dict, optional=True), part_of(data, "notes", dict, optional=True)
    for name in names:
        named = part_of(names, name, dict)
        expect = None if named.get("expect") is None else part_of(named, "expect", str)
        history.names[name] = NamedLine(number_of(named, "line", highest=len(moves)) - 1, expect)
    for seat in notes:
        if not _SEAT.fullmatch(seat):
            raise damaged(f"it has notes for {brief(seat)}, which is not a seat")
        history.ui[int(seat)] = _mapping(notes, seat)
    return history


def _digests(data: dict[str, Any]) -> dict[int, str]:
    listed = [part_of(data, "opening", str)]
    for branch in data["branches"]:
        if len(items_of(branch, "digests", str)) != len(branch["moves"]):
            raise damaged(f"a branch has {len(branch['moves'])} moves and {len(branch['digests'])} digests")
        listed += branch["digests"]
    for digest in listed:
        if not _DIGEST.fullmatch(digest):
            raise damaged(f"{brief(digest)} is not a digest")
    return dict(enumerate(listed, ROOT))


def part_of(data: dict[str, Any], key: str, kind: type[T], optional: bool = False) -> T:
    if key not in data:
        if optional:
            return kind()
        raise damaged(f"{brief(key)} is missing")
    part = data[key]
    if type(part) is not kind:
        raise damaged(f"{brief(key)} should be {_KINDS[kind]}, not {brief(part)}")
    return part


def items_of(data: dict[str, Any], key: str, kind: type[T], optional: bool = False) -> list[T]:
    items = part_of(data, key, list, optional)
    for item in items:
        if type(item) is not kind:
            raise damaged(f"each of {brief(key)} should be {_KINDS[kind]}, not {brief(item)}")
    return items


def number_of(data: dict[str, Any], key: str, lowest: int = 0, highest: float = float("inf")) -> int:
    number = data.get(key)
    # Some tools write 1 as 1.0. A large seed would not have survived that.
    whole = isinstance(number, float) and number.is_integer() and abs(number) < 2**53
    number = int(data[key]) if whole else part_of(data, key, int)
    if not lowest <= number <= highest:
        raise damaged(f"{brief(key)} cannot be {brief(number)}")
    return number


def _mapping(data: dict[str, Any], key: str) -> dict[str, Any]:
    decoded = decode(part_of(data, key, dict, optional=True))
    if not isinstance(decoded, dict):
        raise damaged(f"{brief(key)} should be an object")
    return decoded
