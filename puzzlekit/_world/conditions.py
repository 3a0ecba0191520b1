"""Declared ways to win and to lose. Join them with `&` and `|`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from .layout import Layout, Things, WorldState

#: How many things are still amiss in a position. It is 0 when the condition holds.
Count: TypeAlias = Callable[[WorldState], int]


@dataclass(frozen=True)
class Condition:
    """The `name` of the function that made it, or "and" or "or", with the `parts` that it was given."""

    name: str
    parts: tuple[Any, ...] = ()

    def __and__(self, other: "Condition") -> "Condition":
        return Condition("and", (self, other)) if isinstance(other, Condition) else NotImplemented

    def __or__(self, other: "Condition") -> "Condition":
        return Condition("or", (self, other)) if isinstance(other, Condition) else NotImplemented

    def __bool__(self) -> bool:
        raise TypeError("Declare a condition as wins_when or loses_when, and join two with & or |.")

    def __repr__(self) -> str:
        if self.name in ("and", "or"):
            return f"({self.parts[0]} {'&' if self.name == 'and' else '|'} {self.parts[1]})"
        return f"{self.name}({', '.join(map(repr, self.parts))})"


def all_on(things: Things, places: Things) -> Condition:
    """Every square of these things is on one of those: `all_on("box", "goal")`."""
    return Condition("all_on", (things, places))


def any_on(things: Things, places: Things) -> Condition:
    """At least one of these things is on one of those: `any_on("player", "exit")`."""
    return Condition("any_on", (things, places))


def none_on(things: Things, places: Things) -> Condition:
    """None of these things is on one of those."""
    return Condition("none_on", (things, places))


def none_left(things: Things) -> Condition:
    """The board has none of these things."""
    return Condition("none_left", (things,))


def no_moves() -> Condition:
    """Whoever is to move has no move."""
    return Condition("no_moves")


def counting(condition: Condition, layout: Layout, moves_left: Count) -> Count:
    """A condition as a quick function of a state."""
    if condition.name == "no_moves":
        return moves_left
    if condition.name in ("and", "or"):
        a, b = (counting(part, layout, moves_left) for part in condition.parts)
        return (lambda state: a(state) + b(state)) if condition.name == "and" else lambda s: min(a(s), b(s))
    things, places = (_mask(layout, names) for names in (condition.parts[0], condition.parts[-1]))
    counts: dict[str, Count] = {
        "all_on": lambda state: (things(state) & ~places(state)).bit_count(),
        "any_on": lambda state: 0 if things(state) & places(state) else 1,
        "none_on": lambda state: (things(state) & places(state)).bit_count(),
        "none_left": lambda state: things(state).bit_count(),
    }
    return counts[condition.name]


def _mask(layout: Layout, things: Things) -> Count:
    starts = [(kind, layout.start[kind]) for kind in layout.kinds_of(things)]

    def mask(state: WorldState) -> int:
        squares = 0
        for kind, start in starts:
            squares |= start ^ state[0][kind]
        return squares

    return mask
