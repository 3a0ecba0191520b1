"""What a class declares that it adds to a game: fields of the state, and moves."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from puzzlekit._core.errors import ParameterError
from puzzlekit._core.frozen import fields, with_fields
from puzzlekit._core.states import is_widened, widened

from .added_moves import AddedMove, hosts
from .marks import marked_in


class Field:
    """A part of the state that a class declares by name, as a counter or a thing is."""

    name: Any
    is_thing = False
    fixed = False

    def first(self, game: Any, state: Any) -> Any:
        """Its value at the start. The `state` is the game's own, as yet without it."""
        raise NotImplementedError

    def fact(self, value: Any) -> Any:
        """A value as JSON data."""
        raise NotImplementedError

    def read(self, game: Any, state: Any, fact: Any) -> Any:
        """The reverse of `fact`. Raises ParameterError."""
        raise NotImplementedError

    def change(self, game: Any, state: Any, before: Any, after: Any) -> str:
        """A sentence for a change that no rule told, on the way to `state`."""
        raise NotImplementedError

    def show(self, game: Any, scene: Any, state: Any, seat: int) -> None:
        raise NotImplementedError


class Additions:
    """A game class's `counters`, `things` and `moves`, each by name. It is false if there are none."""

    def __init__(self, cls: Any = object) -> None:
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        declared = {name: member for name, member in members.items() if isinstance(member, Field)}
        self.counters: dict[str, Any] = {name: each for name, each in declared.items() if not each.is_thing}
        self.things: dict[str, Any] = {name: each for name, each in declared.items() if each.is_thing}
        self.moves: dict[str, AddedMove] = {
            name: method.puzzlekit["move"].named(name, members[name])
            for name, method in marked_in(cls, "move").items()
        }
        self.listed_by, self.applied_by = hosts(cls, self.moves, "moves"), hosts(cls, self.moves, "apply")
        #: A quick test of whether some text could be an added move.
        self.words = re.compile("|".join(re.escape(move.words) for move in self.moves.values()))
        self.fields: dict[str, Field] = self.counters if getattr(cls, "keeps_things", False) else declared
        #: The things that stay where the level has them.
        self.terrain = tuple(name for name, thing in self.things.items() if thing.fixed)
        self.luck: bool = getattr(cls, "adds_luck", False)
        #: Whether a state has more fields than the game's own class of state.
        self.widens = bool(self.fields or self.luck)
        self.any = bool(self.widens or self.things or self.moves)

    def __bool__(self) -> bool:
        return self.any

    def __repr__(self) -> str:
        return f"<Additions: {', '.join([*self.counters, *self.things, *self.moves]) or 'none'}>"


def check_names(cls: Any) -> None:
    """An addition may replace another of its sort, and nothing else."""
    added = cls.additions
    for name in added.terrain if cls.keeps_things else ():
        raise TypeError(f"{cls.__name__}.{name}: leave out fixed=True, since rules find it in the world.")
    for base in (base for base in cls.__bases__ if hasattr(base, "additions")):
        for sort in ("counters", "things", "moves"):
            for name in getattr(added, sort).keys() - getattr(base.additions, sort).keys():
                if hasattr(base, name):
                    raise TypeError(
                        f"{cls.__name__}.{name} would hide {base.__name__}'s own {name}. Choose another name."
                    )
    for sort, part in (("moves", "pattern"), ("moves", "key"), ("things", "mark")):
        owners: dict[str, str] = {}
        for name, each in getattr(added, sort).items():
            spelling = getattr(each, part)
            if spelling and owners.setdefault(spelling.casefold(), name) != name:
                other = owners[spelling.casefold()]
                raise TypeError(f"{cls.__name__}: {other} and {name} both have the {part} {spelling!r}.")


def started(game: Any, state: Any, seed: int) -> Any:
    """The game's own opening position, with the added fields."""
    if is_widened(state):
        return state
    own = fields(state)
    if not own:
        raise TypeError(
            f"A counter or a thing is a field of the state, so {type(game).__name__}'s state must be a "
            f"NamedTuple or a frozen dataclass, not {type(state).__name__}."
        )
    for name in game.additions.fields:
        if name in own or hasattr(type(state), name):
            raise TypeError(f"The state of {type(game).__name__} has a {name} already. Choose another name.")
    more = {name: field.first(game, state) for name, field in game.additions.fields.items()}
    return widened(state, more | ({"seed": seed} if game.additions.luck and "seed" not in own else {}))


def carried(before: Any, after: Any) -> Any:
    """A game may build its next state from nothing. The added fields then stay as they were."""
    if type(after) is getattr(before, "own_class", None):
        return widened(after, {name: getattr(before, name) for name in before.added_fields})
    return after


def check_unmoved(game: Any, state: Any) -> None:
    """A rule that is given no state reads a fixed thing from the game, and could not follow a change."""
    for name in game.additions.terrain:
        level = getattr(game, name)
        # A state that was built from nothing has yet to be given the thing.
        if (now := getattr(state, name, level)) is not level and now != level:
            raise ParameterError(
                f"state.{name} has changed, but {name} is fixed. Leave it as it is, or take out fixed=True "
                f"and read state.{name} in a rule that takes the state."
            )


def facts_of(game: Any, state: Any) -> dict[str, Any]:
    return {name: field.fact(getattr(state, name)) for name, field in game.additions.fields.items()}


def with_facts(game: Any, state: Any, facts: Mapping[str, Any]) -> Any:
    declared = game.additions.fields
    state = with_fields(state, **{name: declared[name].read(game, state, facts[name]) for name in facts})
    check_unmoved(game, state)
    return state


def tell_changes(game: Any, before: Any, after: Any, told: list[str]) -> None:
    """A rule that tells a kind such as "heart" or "heart found" has said it in its own words."""
    for name, field in game.additions.fields.items():
        old, new = getattr(before, name), getattr(after, name)
        if old != new and all(kind.partition(" ")[0] != name for kind in told):
            game.tell(name, partial(field.change, game, after, old, new))


def show(game: Any, scene: Any, state: Any, seat: int, ui: Mapping[str, Any]) -> None:
    for field in game.additions.fields.values():
        field.show(game, scene, state, seat)
    legal = game.moves(state, seat) if game.additions.moves else ()
    for move in game.additions.moves.values():
        move.show(game, scene, state, seat, ui, legal)
