"""Running a rule on a draft, and freezing what it made."""

# A draft hides its workings from the rules that edit it, and this module alone drives them.
# ruff: noqa: SLF001

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, TypeAlias, TypeGuard

from puzzlekit._core.contract import telling
from puzzlekit._core.contract.lineage import writers
from puzzlekit._core.contract.tables import surroundings_now
from puzzlekit._core.squares import Place

from .beats import Beats
from .layout import Layout, WorldState
from .memory import Children, Memory
from .reading import Piece
from .world import Refusal, World

#: A move's text, and the option that `turn` is given for it.
Options: TypeAlias = dict[str, Any]

_OWN_FIELDS = len(WorldState._fields)
#: To check more values than this after each new turn would cost more than remembering saves.
_MOST_WATCHED = 500
#: Whether a rule is editing a draft at this moment.
in_a_turn = ContextVar("puzzlekit turn", default=False)


@lru_cache(maxsize=64)
def _with_counters(fields: tuple[str, ...]) -> type[World]:
    """The class of drafts for a state that has these fields."""
    counters = fields[_OWN_FIELDS:]
    for name in (name for name in counters if hasattr(World, name)):
        raise TypeError(f"A counter named {name} would hide world.{name}. Choose another name.")
    return type("World", (World,), {"__slots__": ()} | {name: _counter(n) for n, name in enumerate(counters)})


def _counter(index: int) -> property:
    def write(world: World, value: Any) -> None:
        world._counts = (*world._counts[:index], value, *world._counts[index + 1 :])

    return property(lambda world: world._counts[index], write)


class Turns:
    """The turns of one game on one level."""

    def __init__(self, game: Any, layout: Layout) -> None:
        self._game, self._layout, self._players = game, layout, game.players
        self._on_entry = game.enter if len(writers(type(game), "enter")) > 1 else None
        self._has_options = len(writers(type(game), "options")) > 1
        self._ways: Options = {way: way for way in layout.grid.ways}
        self._classes: dict[type, type[World]] = {}
        self._memory, seen = Memory(), surroundings_now(game)
        #: None if a turn may come out differently each time, and so must never be remembered.
        self._surroundings = seen if seen and seen.steady and seen.size <= _MOST_WATCHED else None
        self._last: tuple[WorldState | None, dict[str, WorldState]] = None, {}

    def draft(self, state: WorldState) -> World:
        try:
            made = self._classes[type(state)]
        except KeyError:
            made = self._classes[type(state)] = _with_counters(state._fields)
        return made(self._layout, state, self._on_entry)

    def options(self, world: World) -> Options:
        if not self._has_options:
            return self._ways
        with telling.quietly():
            return _spelt(self._layout, self._game.options(world))

    def after(self, state: WorldState) -> dict[str, WorldState]:
        """As `children`. The last answer is kept, so that `moves` and `apply` share it."""
        last = self._last
        if last[0] is not state or not self._surroundings:
            last = self._last = state, dict(self.children(state))
        return last[1]

    def children(self, state: WorldState) -> Children:
        """Each move that changes something, with where it leads."""
        if (children := self._memory.recall(state)) is not None:
            return children
        if telling.listener.get() is not None:
            with telling.quietly():
                return self.children(state)
        token = in_a_turn.set(True)
        try:
            return self._afresh(state)
        finally:
            in_a_turn.reset(token)

    def _afresh(self, state: WorldState) -> Children:
        children, turn, world = [], self._game.turn, self.draft(state)
        masks, options = world._masks.copy(), self.options(world)
        # The pieces that the options hold must stay where they are, whatever a turn does.
        world._restore(masks)
        for move, option in options.items():
            try:
                turn(world, option if type(option) is str else _held(world, option))
            except Refusal:
                pass
            else:
                if (after := world._frozen()) == state:
                    continue
                children.append((move, after if self._players == 1 else self._passed_on(state, after)))
            world._restore(masks)
        # A turn that has itself changed a variable would not do the same again.
        if self._surroundings and (self._surroundings.fixed or not self._surroundings.changed()):
            self._memory.keep(state, world._looked_at, children)
        return children

    def run(self, state: WorldState, rule: Callable[..., object], *given: Any) -> WorldState | None:
        """One rule, told beat by beat to whoever listens. None if it changed nothing."""
        world = self.draft(state)
        if telling.listener.get() is not None:
            world._on_beat = Beats(self._game, self._layout)
        token = in_a_turn.set(True)
        try:
            rule(world, *_held(world, given))
        finally:
            in_a_turn.reset(token)
        return None if (after := world.state) == state else self._passed_on(state, after)

    def _passed_on(self, before: WorldState, after: WorldState) -> WorldState:
        """It is the next seat's turn, unless the rule has named another."""
        return after._replace(seat=before.seat % self._players + 1) if after.seat == before.seat else after


def _held(world: World, option: Any) -> Any:
    """A piece from another draft of the position gives way to this draft's own."""
    if type(option) is Piece:
        return world._piece(option.kind, option.body[0])
    return tuple([_held(world, each) for each in option]) if type(option) is tuple else option


def parts_of(option: Any) -> tuple[Any, ...]:
    return option if isinstance(option, tuple) and not is_square(option) else (option,)


def is_square(value: object) -> TypeGuard[Place]:
    return isinstance(value, tuple) and len(value) == 2 and type(value[0]) is type(value[1]) is int


def _spelt(layout: Layout, options: Iterable[Any]) -> Options:
    spelt: Options = {}
    for option in options:
        squares = [each.square if type(each) is Piece else each for each in parts_of(option)]
        move = " ".join([layout.labels[each] if is_square(each) else str(each) for each in squares])
        if spelt.setdefault(move, option) != option:
            raise ValueError(f"Two options are both spelt {move!r}. Add a word that tells them apart.")
    return spelt
