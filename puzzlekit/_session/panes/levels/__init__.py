"""The level map, and the panes that edit what it shows. Only `LevelMap` is meant for players."""

from .advice import Advice
from .editor import Editor
from .level_map import LevelMap
from .pack_editor import PackEditor

__all__ = ["Advice", "Editor", "LevelMap", "PackEditor"]
