"""The designer's four levels of difficulty."""

from typing import Any

LEVELS: dict[int, dict[str, Any]] = {
    1: {"gem_chance": 0.0, "booch_removes": "nothing", "crackers": 10, "actions": 10},
    2: {"gem_chance": 0.1, "booch_removes": "one", "crackers": 9, "actions": 9},
    3: {"gem_chance": 0.2, "booch_removes": "all", "crackers": 8, "actions": 8},
    4: {"gem_chance": 0.3, "booch_removes": "all", "crackers": 7, "actions": 7},
}
