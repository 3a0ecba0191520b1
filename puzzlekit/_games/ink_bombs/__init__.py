"""Ink Bombs: a pen-and-paper dungeon that is drawn as you walk."""

from .game import InkBombs

__all__ = ["InkBombs"]
