"""Asking a rule, so that a bad answer is refused at the line that gave it."""

from collections.abc import Callable, Iterable
from numbers import Number
from typing import TypeVar

from puzzlekit.kit import blame, brief

T = TypeVar("T")


def number_from(rule: Callable[..., T], *arguments: object) -> T:
    answer = rule(*arguments)
    if type(answer) is not int and not isinstance(answer, Number):
        blame(rule, TypeError(f"{rule.__name__} must give a number, not {brief(answer)}."))
    return answer


def list_from(rule: Callable[..., Iterable[T]], *arguments: object) -> list[T]:
    answer = rule(*arguments)
    if not isinstance(answer, Iterable):
        blame(rule, TypeError(f"{rule.__name__} must give a list, not {brief(answer)}."))
    return list(answer)
