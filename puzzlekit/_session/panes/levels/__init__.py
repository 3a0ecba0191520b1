"""The level map, and the panes that edit what it shows. Only `LevelMap` is meant for players."""

from .editor import Editor
from .level_map import LevelMap
from .pack_editor import PackEditor

__all__ = ["Editor", "LevelMap", "PackEditor"]
