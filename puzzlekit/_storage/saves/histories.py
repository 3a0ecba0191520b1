"""The one format of a play: a history as JSON data, as saves, codes, autosaves and testers' plays hold it.

A file numbers the moves from 1, and 0 is the opening.
"""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from puzzlekit._core.errors import ParameterError, SaveError, brief
from puzzlekit._core.playing.history import ROOT, History, NamedLine, path
from puzzlekit._core.playing.journal import UNKNOWN, Entry, Hand, Kind, Who
from puzzlekit._core.playing.move_lists import MAX_MOVES
from puzzlekit._core.values import decode, encode

from .json_data import damaged

#: Of its journals, a save keeps this many of the newest entries.
MAX_ENTRIES = 200_000

_LAST_MILLISECOND = 2**45

Data = dict[str, Any]


# Writing


def write_histories(kept: Sequence[History], digests: Mapping[int, str] | None = None) -> list[Data]:
    """Each with its level and journal, oldest first. The `digests` are those of the last."""
    _check_length(sum(len(history.moves) for history in kept))
    written: list[Data] = []
    room = MAX_ENTRIES
    for history in reversed(kept):
        entries = _newest(history, room)
        data = write_tree(history, None if written else digests)
        written.append(data | {"level": encode(history.level), "journal": _written_journal(entries)})
        room -= len(entries)
    return written[::-1]


def write_tree(history: History, digests: Mapping[int, str] | None) -> Data:
    _check_length(len(history.moves))
    branches: list[Data] = []
    for node, (parent, move) in enumerate(zip(history.parents, history.moves, strict=True)):
        if not branches or parent != node - 1:
            branches.append({"after": parent + 1, "moves": []} | ({"digests": []} if digests else {}))
        branches[-1]["moves"].append(move)
        if digests:
            branches[-1]["digests"].append(digests[node])
    return {
        "seed": history.seed,
        **({} if history.setup is None else {"setup": encode(history.setup)}),
        **if_any(level_id=history.level_id, opening=digests and digests[ROOT]),
        "branches": branches,
        "line": history.line[-1] + 1 if history.line else 0,
        "played": history.cursor,
        **if_any(
            names={name: {"line": node + 1, "expect": to} for name, (node, to) in history.names.items()},
            notes={str(seat): encode(ui) for seat, ui in history.ui.items() if ui},
        ),
    }


def if_any(**parts: Any) -> Data:
    return {name: part for name, part in parts.items() if part}


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise SaveError(
            f"This play is too long: a save holds {MAX_MOVES:,} moves at most, over all its lines."
        )


def _newest(history: History, most: int) -> list[Entry]:
    """An attempt that loses its beginning may have had help there, so it is marked as not known."""
    if len(history.journal) <= most:
        return history.journal
    entries = history.journal[len(history.journal) - most :]
    first = next((index for index, entry in enumerate(entries) if entry.kind == "move"), None)
    if first is not None and not history.opens_attempt(entries[first]):
        entries[first] = entries[first]._replace(by=UNKNOWN)
    return entries


def _written_journal(entries: list[Entry]) -> Data:
    """Nodes and times are written as differences, which are short and compress well."""
    acts: dict[tuple[Any, ...], int] = {}
    did, steps, waits = [], [], []
    began = next((round(entry.when * 1000) for entry in entries if entry.when is not None), 0)
    node, clock = ROOT, began
    for entry in entries:
        now = None if entry.when is None else round(entry.when * 1000)
        did.append(acts.setdefault((entry.kind, *entry.by), len(acts)))
        steps.append(entry.node - node)
        waits.append(None if now is None else now - clock)
        node, clock = entry.node, clock if now is None else now
    return {"began": began, "acts": [list(act) for act in acts], "did": did, "steps": steps, "waits": waits}


# Reading data whose shape has been checked


def read_histories(listed: Sequence[Data]) -> list[History]:
    _check_length(sum(len(branch["moves"]) for data in listed for branch in data["branches"]))
    if sum(len(data["journal"]["did"]) for data in listed if "journal" in data) > MAX_ENTRIES:
        raise SaveError(f"This save is too long: the limit is {MAX_ENTRIES:,} entries in its journals.")
    return [_history(data) for data in listed]


def _history(data: Data) -> History:
    moves: list[tuple[int, str]] = []
    for branch in data["branches"]:
        for index, move in enumerate(branch["moves"]):
            moves.append((len(moves) - 1 if index else int(branch["after"]) - 1, move))
    journal = _journal(data["journal"]) if "journal" in data else None
    return assembled(data, moves, int(data["line"]) - 1, int(data["played"]), journal)


def assembled(
    data: Data, moves: Sequence[tuple[int, str]], last: int, played: int, journal: list[Entry] | None
) -> History:
    """From moves, each with the node that it follows, and the other parts in `data`, if they fit."""
    parents = [parent for parent, _ in moves]
    names = {
        name: NamedLine(int(named["line"]) - 1, named.get("expect"))
        for name, named in data.get("names", {}).items()
    }
    if not all(ROOT <= parent < node for node, parent in enumerate(parents)):
        raise damaged("a branch follows a move that is not there")
    if len(set(moves)) < len(moves):
        raise damaged("two of its branches make the same move from the same position")
    if not all(ROOT <= node < len(moves) for node in (last, *(node for node, _ in names.values()))):
        raise damaged("a line ends at a move that is not there")
    if played > len(line := path(parents, last)):
        raise damaged("it stands past its last move")
    if isinstance(data["seed"], float) and data["seed"] >= 2**53:
        raise damaged("its seed has been rounded")
    if journal is None:
        # A code, or a save of version 1, tells only that someone made the moves on the board.
        journal = [Entry("move", node) for node in line[:played]]
    kinds, makers = get_args(Kind), get_args(Who)
    for number, (kind, node, by, _) in enumerate(journal, 1):
        known = kind in kinds and by.who in makers
        if not (known and (0 if kind == "move" else ROOT) <= node < len(moves)):
            raise damaged(f"entry {number} of its journal cannot be read")
    return History(
        int(data["seed"]),
        mapping(data.get("level", {})),
        None if data.get("setup") is None else mapping(data["setup"]),
        [move for _, move in moves],
        parents,
        line,
        played,
        names,
        {int(seat): mapping(notes) for seat, notes in data.get("notes", {}).items()},
        journal,
        level_id=data.get("level_id", ""),
    )


def _journal(data: Data) -> list[Entry]:
    acts = [(kind, Hand(who, int(seat), rules)) for kind, who, seat, rules in data["acts"]]
    if not len(data["did"]) == len(data["steps"]) == len(data["waits"]):
        raise damaged("the lists of its journal differ in length")
    node, clock, entries = ROOT, int(data["began"]), list[Entry]()
    for act, step, wait in zip(data["did"], data["steps"], data["waits"], strict=True):
        node, clock = node + int(step), clock + int(wait or 0)
        if act >= len(acts) or not 0 <= clock <= _LAST_MILLISECOND:
            raise damaged(f"entry {len(entries) + 1} of its journal cannot be read")
        kind, by = acts[int(act)]
        entries.append(Entry(kind, node, by, None if wait is None else clock / 1000))
    return entries


def mapping(data: Data) -> Data:
    try:
        if isinstance(decoded := decode(data), dict):
            return decoded
    except ParameterError as error:
        raise damaged(str(error).rstrip(".")) from None
    raise damaged(f"{brief(data)} should be an object")
