"""One error for each kind of bad input, and the wording they share."""

from collections.abc import Iterable
from difflib import get_close_matches

from traitlets import TraitError


class IllegalMove(ValueError):
    """A move that cannot be read, or cannot be made here. The message gives the reason."""


class ParameterError(TraitError, ValueError):
    """An unknown parameter, or a value that the game cannot take."""


class SaveError(ValueError):
    """A save or share code that cannot be written or opened."""


def nearest(name: str, names: Iterable[str], cutoff: float = 0.0) -> str | None:
    """The one of `names` that `name` most resembles, ignoring case."""
    by_lower = {candidate.lower(): candidate for candidate in names}
    matches = get_close_matches(name[:80].lower(), by_lower, n=1, cutoff=cutoff)
    return by_lower[matches[0]] if matches else None


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A sentence to end an error with, or nothing when there is no name to offer."""
    match = nearest(name, names)
    return f" Did you mean {match!r}?" if match else ""


def brief(value: object, limit: int = 60) -> str:
    """`repr(value)`, cut short enough to quote in a message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
