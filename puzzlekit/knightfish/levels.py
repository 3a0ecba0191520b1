"""The three difficulties, and the presets."""

from typing import Any, NamedTuple


class Difficulty(NamedTuple):
    symbols: str
    wild: bool


DIFFICULTIES = {
    "easy": Difficulty("123NBR", wild=False),
    "medium": Difficulty("12345NBRQ", wild=False),
    "hard": Difficulty("12345NBRQ", wild=True),
}

PRESETS: dict[str, dict[str, Any]] = {
    **{name: {"difficulty": name} for name in DIFFICULTIES},
    "timed": {"seconds_per_move": 8},
    "quick": {"size": 4, "strikes": 2},
    "knight's tour": {"size": 5, "strikes": 1, "symbols": "N"},
}
