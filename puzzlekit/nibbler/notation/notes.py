"""What a seat has pencilled, picked and pointed at. It lives in `ui`, which may hold anything.

All that belongs to one solution starts with that deal's stamp, and is passed over under any other.
"""

import re
from collections.abc import Mapping

from puzzlekit.kit import Note, Ui, brief
from puzzlekit.nibbler.grids.lines import CELLS, FRUITS, INDEX, LINES
from puzzlekit.nibbler.grids.sight import Sight

_CYCLE = {"": "not", "not": "is", "is": ""}
_KEYS = {f"{cell} {fruit}" for cell in CELLS for fruit in FRUITS}


def current(ui: Ui, stamp: str) -> dict[str, str]:
    """The entries that were made under this stamp, without it."""
    start = stamp + " "
    return {k: v[len(start) :] for k, v in ui.items() if isinstance(v, str) and v.startswith(start)}


def write(key: str, stamp: str, value: str) -> Note:
    return Note(**{key: f"{stamp} {value}" if value else None})  # type: ignore[arg-type]


def pencilled(entries: Mapping[str, str]) -> dict[str, bool]:
    """Each note, such as "B3 1": True for its initial, False for not this."""
    return {key: value == "is" for key, value in entries.items() if key in _KEYS and value in ("is", "not")}


def cycles(cell: str, stamp: str, marks: tuple[bool | None, ...]) -> tuple[Note, ...]:
    """What a right click does on each third of a cell."""
    now = ("" if mark is None else "is" if mark else "not" for mark in marks)
    return tuple(
        write(f"{cell} {fruit}", stamp, _CYCLE[mark]) for fruit, mark in zip(FRUITS, now, strict=True)
    )


def wrong(sight: Sight, notes: Mapping[str, bool]) -> list[str]:
    """The notes that are false in every grid that fits."""
    found = []
    for key, is_there in notes.items():
        named = re.fullmatch(r"\s*([A-F][1-6])\W*([1-3])\s*", str(key).upper())
        if not named or is_there not in (True, False):
            raise ValueError(f"A note looks like 'B3 1': True, not {brief(key)}: {brief(is_there)}.")
        having = sight.grids.tallies[INDEX[named[1]]][FRUITS.index(named[2])]
        if having == (0 if is_there else sight.grids.count):
            found.append(key)
    return found


def point(seat: int, number: int, target: str) -> Note:
    """Point every teammate at a cell or a line for the rest of round `number`, or at nothing."""
    return Note(everyone=True, **{f"advice {seat}": f"round{number} {target}" if target else None})


def pointed(ui: Ui, number: int, seats: range) -> dict[int, str]:
    entries = current(ui, f"round{number}")
    targets = {seat: entries.get(f"advice {seat}", "") for seat in seats}
    return {seat: target for seat, target in targets.items() if target in LINES or target in INDEX}
