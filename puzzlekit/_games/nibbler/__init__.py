"""Nibbler, by Tcarr, in both its generations."""

from .crew import NibblerCrew
from .harvest import Nibbler

__all__ = ["Nibbler", "NibblerCrew"]
