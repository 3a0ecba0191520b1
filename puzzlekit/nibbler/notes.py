"""What a seat has pencilled, picked and pointed at. It lives in `ui`, which may hold anything.

All that belongs to one solution starts with that deal's stamp, and is passed over under any other.
"""

from functools import lru_cache

from puzzlekit.kit import Note, Ui

from .lines import CELLS, LINES


def current(ui: Ui, stamp: str) -> dict[str, str]:
    """The entries that were made under this stamp, without it."""
    start = stamp + " "
    return {k: v.removeprefix(start) for k, v in ui.items() if isinstance(v, str) and v.startswith(start)}


@lru_cache(maxsize=2048)
def write(key: str, stamp: str, value: str) -> Note:
    return Note(**{key: f"{stamp} {value}" if value else None})  # type: ignore[arg-type]


def point(seat: int, number: int, target: str) -> Note:
    """Point every teammate at a cell or a line for the rest of round `number`, or at nothing."""
    return Note(everyone=True, **{f"advice {seat}": f"round{number} {target}" if target else None})


def pointed(ui: Ui, number: int, players: int) -> dict[int, str]:
    entries = current(ui, f"round{number}")
    targets = {seat: entries.get(f"advice {seat}", "") for seat in range(1, players + 1)}
    return {seat: target for seat, target in targets.items() if target in LINES or target in CELLS}
