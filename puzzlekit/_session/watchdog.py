"""Moved."""

from puzzlekit._core.watchdog import RuleTimeout as RuleTimeout
from puzzlekit._core.watchdog import watchdog as watchdog
