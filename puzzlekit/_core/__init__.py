"""What every game shares: parameters, chance, events, scenes, history and saves."""

from . import art

__all__ = ["art"]
