"""Checking what a designer gives a game: the answers of her rules, and the facts of a `position`."""

import re
from collections.abc import Callable, Iterable, Sequence
from numbers import Number
from typing import Any, NoReturn, TypeVar

from .errors import ParameterError, brief
from .faults import blame
from .text import clean

T = TypeVar("T")

_LONGEST_LIST = 1000


def refuse_answer(rule: Callable[..., Any], wanted: str, answer: object) -> NoReturn:
    """Say what a rule should have given, at the line of the rule in force."""
    blame(rule, ParameterError(f"{rule.__name__} must give {wanted}, not {brief(answer)}."))


def number_from(rule: Callable[..., T], *arguments: object) -> T:
    """Ask a rule for a number."""
    answer = rule(*arguments)
    if type(answer) is not int and not isinstance(answer, Number):
        refuse_answer(rule, "a number", answer)
    return answer


def list_from(rule: Callable[..., Iterable[T]], *arguments: object, among: Sequence[T] = ()) -> list[T]:
    """Ask a rule for a list. With `among`, it may hold nothing else."""
    answer = rule(*arguments)
    if not isinstance(answer, Iterable):
        refuse_answer(rule, "a list", answer)
    items = list(answer)
    for item in items:
        if among and item not in among:
            refuse_answer(rule, f"names from {among[0]!r} to {among[-1]!r}", item)
    return items


def check_number(name: str, value: object) -> float:
    """The value if it is a finite number, or else a ParameterError."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
        raise ParameterError(f"{name} must be a number, not {brief(value)}.")
    return value


def check_list(name: str, value: object, length: int | None = None) -> Sequence[Any]:
    """The value if it is a list or a tuple, of this length if one is given, or else a ParameterError."""
    if not isinstance(value, list | tuple) or len(value) > _LONGEST_LIST or length not in (None, len(value)):
        raise ParameterError(f"{name} must be a list{f' of {length}' if length else ''}, not {brief(value)}.")
    return value


def read_rows(name: str, picture: object, labels: Sequence[str], width: int, marks: str) -> str:
    """One of `marks` for each square, in reading order, from a list of rows or from one text.

    `labels` name the rows from the top. Case, spacing and a title are passed over, and so is a row's label
    where it could not be a mark.
    """
    if not isinstance(picture, str):
        listed = check_list(name, picture)
        picture = "\n".join("".join(map(str, r)) if isinstance(r, list | tuple) else str(r) for r in listed)
    lines = re.split("[\n/]", clean(picture, error=ParameterError).upper())
    rows = [row for line in lines if (row := re.sub(r"""[\s,;:|"']""", "", line))]
    while len(rows) > len(labels) and not set(rows[0][1:]) <= set(marks):
        del rows[0]
    if len(rows) == 1 and len(rows[0]) == width * len(labels):
        rows = re.findall("." * width, rows[0])
    if len(rows) != len(labels):
        raise ParameterError(f"{name} needs {len(labels)} rows, not {len(rows)}.")
    grid = ""
    for label, row in zip(labels, rows, strict=True):
        squares = row if label.isdecimal() or label in marks else row.removeprefix(label)
        if len(squares) != width or not set(squares) <= set(marks):
            raise ParameterError(
                f"Row {label} of {name} needs {width} of {' '.join(marks)}, not {brief(row)}."
            )
        grid += squares
    return grid
