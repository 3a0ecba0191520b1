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
    things, places = (
        [(kind, layout.start[kind]) for kind in layout.kinds_of(names)]
        for names in (condition.parts[0], condition.parts[-1])
    )
    name = condition.name
    if name == "all_on" and len(things) == len(places) == 1:
        # A search asks this twice for each position.
        ((top, tops),), ((under, unders),) = things, places
        return lambda state: ((tops ^ state[0][top]) & ~(unders ^ state[0][under])).bit_count()

    def count(state: WorldState) -> int:
        changes, these, those = state[0], 0, 0
        for kind, start in things:
            these |= start ^ changes[kind]
        for kind, start in places:
            those |= start ^ changes[kind]
        if name == "all_on":
            return (these & ~those).bit_count()
        # For "none_left", the things are their own places.
        return (0 if these & those else 1) if name == "any_on" else (these & those).bit_count()

    return count
