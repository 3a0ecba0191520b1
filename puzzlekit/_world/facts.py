"""A world's position as plain data, and back."""

from collections.abc import Mapping
from typing import Any

from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.facts import check_fact_names

from .layout import Layout, Things, WorldState, numbers_in


def facts_of(layout: Layout, state: WorldState, players: int, must_move: Things) -> dict[str, Any]:
    """The squares of each thing, by name."""
    masks = zip(layout.names, layout.start, state.changes, strict=True)
    facts: dict[str, Any] = {
        name: [list(place) for place in layout.squares[start ^ change]] for name, start, change in masks
    }
    facts["links"] = [[list(layout.places[at]) for at in link] for link in sorted(state.links)]
    if must_move:
        facts["must_move"] = bool(state.awaited)
    return facts | ({"seat": state.seat} if players > 1 else {})


def position_of(game: Any, layout: Layout, start: WorldState, given: Mapping[str, Any]) -> WorldState:
    check_fact_names(
        game, given, [*layout.names, "links", "seat", *(["must_move"] if game.must_move else [])]
    )
    changes, links = list(start.changes), start.links
    for kind, name in enumerate(layout.names):
        if name in given:
            changes[kind] = layout.start[kind] ^ sum(
                1 << at for at in set(_numbers(layout, name, given[name]))
            )
    if "links" in given:
        pairs = [sorted(set(_numbers(layout, "links", link))) for link in _listed("links", given["links"])]
        if any(len(pair) != 2 for pair in pairs):
            raise ParameterError("Each of the links must be two different squares.")
        links = frozenset((a, b) for a, b in pairs)
    seat = given.get("seat", start.seat)
    if type(seat) is not int or not 1 <= seat <= game.players:
        raise ParameterError(f"seat must be a whole number from 1 up to {game.players}, not {brief(seat)}.")
    spread = sum(
        sum(numbers_in(change & ~was)) - sum(numbers_in(change & was))
        for was, change in zip(layout.start, changes, strict=True)
    )
    waits = given.get("must_move", bool(start.awaited))
    if type(waits) is not bool:
        raise ParameterError(f"must_move must be True or False, not {brief(waits)}.")
    awaited = layout.kinds_of(game.must_move) if waits else ()
    return start._replace(changes=tuple(changes), links=links, spread=spread, seat=seat, awaited=awaited)


def _listed(name: str, value: Any) -> list[Any]:
    if not isinstance(value, list | tuple | set | frozenset):
        raise ParameterError(f"{name} must be a list of squares, such as [(0, 0)], not {brief(value)}.")
    return list(value)


def _numbers(layout: Layout, name: str, squares: Any) -> list[int]:
    """One square may be given bare."""
    listed = _listed(name, squares)
    listed = [listed] if listed and type(listed[0]) is int else listed
    try:
        return [layout.number(tuple(each) if isinstance(each, list) else each) for each in listed]
    except ValueError as error:
        raise ParameterError(f"{name}: {error}") from None
