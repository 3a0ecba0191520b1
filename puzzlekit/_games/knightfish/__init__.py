"""Knightfish, a hammering puzzle by Aenor."""

from .rules import Knightfish

__all__ = ["Knightfish"]
