"""Whether a file that is in the way was written by puzzlekit, and holds no work of the designer's."""

import json
from collections import Counter

from puzzlekit._core.errors import SaveError
from puzzlekit._core.seals import digest

from .saves import json_data, reading


def seal_of_cells(sources: list[str]) -> str:
    """Running a notebook changes its outputs, and leaves this as it was."""
    return digest(json.dumps([source for source in sources if source.strip()]).encode())


def is_untouched_notebook(content: bytes) -> bool:
    try:
        notebook = json.loads(content)
        sources = ["".join(cell["source"]) for cell in notebook["cells"]]
        return bool(notebook["metadata"]["puzzlekit"]["seal"] == seal_of_cells(sources))
    except (ValueError, LookupError, TypeError):
        return False


def is_earlier_save(content: bytes, new: bytes) -> bool:
    """Whether it is a save, and the new one holds every move that a person made in it."""
    try:
        return not (made := _by_hand(content)) or made <= _by_hand(new)
    except SaveError:
        return False


def _by_hand(content: bytes) -> Counter[object]:
    saved = reading.saved_from(json_data.loads(reading.as_text(content)))
    return Counter(
        (history.seed, history.moves[entry.node], entry.when)
        for history in (saved.history, *saved.shelf)
        for entry in history.journal
        if entry.kind == "move" and entry.by.who == "person"
    )
