"""Asking a rule, so that a bad answer is refused at the line that gave it."""

from collections.abc import Callable, Iterable, Sequence
from numbers import Number
from typing import TypeVar

from puzzlekit.kit import blame, brief

T = TypeVar("T")


def number_from(rule: Callable[..., T], *arguments: object) -> T:
    answer = rule(*arguments)
    if type(answer) is not int and not isinstance(answer, Number):
        blame(rule, TypeError(f"{rule.__name__} must give a number, not {brief(answer)}."))
    return answer


def list_from(rule: Callable[..., Iterable[T]], *arguments: object, among: Sequence[T] = ()) -> list[T]:
    """With `among`, the list may hold nothing else."""
    answer = rule(*arguments)
    if not isinstance(answer, Iterable):
        blame(rule, TypeError(f"{rule.__name__} must give a list, not {brief(answer)}."))
    items = list(answer)
    for item in items:
        if among and item not in among:
            told = f"{rule.__name__} must give names from {among[0]!r} to {among[-1]!r}, not {brief(item)}."
            blame(rule, ValueError(told))
    return items
