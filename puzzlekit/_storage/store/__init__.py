"""One store for all that is kept without being asked for: autosaves, progress and drawings."""

from .kinds import Address, Kind, NewerFormat, read_json
from .store import Store

__all__ = ["Address", "Kind", "NewerFormat", "Store", "read_json"]
