"""The messages between a page and its session, and the words in which a session says what changed.

A page sends `{"n": 1, "to": "board", "do": "click", "with": {...}}`, to the board or to a pane by its name.
That calls the method `on_click`, whose annotations are the type of the message. The answer is an `Update`.
"""

import inspect
from collections.abc import Callable, Set
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeAlias, TypedDict, get_args, get_origin, get_type_hints

Topic: TypeAlias = Literal[
    "rules",  # the class, or a parameter that is a rule
    "display",  # reveal, sound or animation
    "history",  # another level, seed or save
    "position",
    "move",  # one was just played
    "ui",  # notes, the viewport or the mode
    "seats",  # people, bots or watchers
    "lines",  # the lines of play that have names
    "journal",  # an entry that is no move
    "progress",  # merged or cleared
    "chat",
    "baseline",  # rules were pinned, or unpinned
    "typed",  # a parameter was set in its control
]
Topics: TypeAlias = Set[Topic]

#: What a page sent, before anything is known of it.
Message: TypeAlias = dict[str, Any]


class Update(TypedDict, total=False):
    """All that one change did for one viewer. After a "hello", it is all that the viewer is to show."""

    #: It counts a viewer's updates, so that a page can tell a repeat or a gap.
    serial: int
    seat: int
    #: The `n` that it answers.
    ack: int | None
    #: What changed in the picture, and the models of the panes that changed.
    board: dict[str, Any] | None
    panes: dict[str, Any]
    #: A pane's name, and something that it says once.
    tell: tuple[str, Any]
    #: Pictures of the moves that might come next, if the viewer's "hello" asked for them.
    ahead: dict[str, Any]
    #: It is the last.
    closed: bool


#: Beyond this, JavaScript cannot hold every whole number.
_LARGEST = 2**53


def fits(method: Callable[..., None], values: object) -> bool:
    """Whether these are values that the method takes, each of the type that it declares."""
    kinds, needed = _takes(method)
    return (
        isinstance(values, dict)
        and needed <= values.keys() <= kinds.keys()
        and all(_is_a(value, kinds[name]) for name, value in values.items())
    )


@cache
def _takes(method: Callable[..., None]) -> tuple[dict[str, Any], set[str]]:
    hints, given = get_type_hints(method), inspect.signature(method).parameters
    kinds = {name: hints[name] for name in given if name not in ("self", "viewer")}
    return kinds, {name for name in kinds if given[name].default is inspect.Parameter.empty}


def _is_a(value: Any, kind: Any) -> bool:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return any(_is_a(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin is list:
        return type(value) is list and all(_is_a(item, parts[0]) for item in value)
    if origin is dict:
        return type(value) is dict and all(_is_a(item, parts[1]) for item in value.values())
    if type(value) in (int, float) and kind in (float, type(value)):
        return bool(abs(value) < _LARGEST)
    return kind is Any or type(value) is kind
