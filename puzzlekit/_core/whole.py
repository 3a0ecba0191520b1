"""Whole numbers as callers pass them: NumPy's count, and True does not."""

from typing import SupportsIndex, TypeGuard

from .errors import ParameterError, brief


def is_whole(value: object) -> TypeGuard[SupportsIndex]:
    return hasattr(value, "__index__") and not isinstance(value, bool)


def check_whole(name: str, value: object, least: int, most: int | None = None) -> int:
    """The value as a plain int, or a ParameterError that gives the bounds."""
    if is_whole(value) and least <= (number := value.__index__()) and (most is None or number <= most):
        return number
    top = "" if most is None else f" to {most:,}"
    raise ParameterError(f"{name} must be a whole number from {least:,}{top}, not {brief(value)}.")
