"""Giants' Chase, by Surya Pasupuleti."""

from .game import GiantsChase

__all__ = ["GiantsChase"]
