"""The one table of measurements: what the solver, or the bots, found for each set of rules and each level."""

from .table import INVALID, Setting, measure_each

__all__ = ["INVALID", "Setting", "measure_each"]
