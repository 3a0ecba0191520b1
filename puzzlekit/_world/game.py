"""The class for a game of things on a board."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract import added_moves, additions, telling
from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Ui
from puzzlekit._core.contract.marks import rule, shortcut
from puzzlekit._core.contract.tables import table
from puzzlekit._core.errors import IllegalMove, nearest
from puzzlekit._core.frozen import FrozenDict
from puzzlekit._levels.grid_game import GridGame
from puzzlekit._scene import stock
from puzzlekit._scene.motion import Cues
from puzzlekit._scene.scene import Scene

from . import facts, picture
from .conditions import Condition, Count, counting
from .layout import Layout, Things, WorldState
from .reading import Piece
from .turns import Turns, in_a_turn
from .world import Refusal, World

_CHANGES_NOTHING = "That would change nothing."
_TRIAL_MOVES = 300
_ALIKE = 0.8


class WorldGame(GridGame[WorldState]):
    """A game of things on a board. Write `level_legend`, `level_pack`, `wins_when` and `turn`.

    The docstring of your class is its help.
    """

    #: A condition, such as `all_on("box", "goal")`, or a method that is given the world and says yes or no.
    wins_when: ClassVar[Any] = None
    #: As `wins_when`. If both hold, the game is lost, unless that is only for want of a move.
    loses_when: ClassVar[Any] = None
    #: A level that starts out won goes on until one of these things has moved.
    must_move: ClassVar[Things] = ()
    #: How an option of two squares is played: "drag", which may also be two clicks, or "path".
    gesture: ClassVar[str] = "drag"
    #: How kinds of event look and sound, where that is not as usual.
    cues: ClassVar[Cues] = FrozenDict()
    keeps_things = True
    tells_beats = True

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for name in ("wins_when", "loses_when"):
            if not (callable(given := getattr(cls, name)) or isinstance(given, Condition | None)):
                raise TypeError(
                    f'{cls.__name__}.{name} must be a condition, such as pk.all_on("box", "goal"), '
                    "or a method. Join several conditions with & or |."
                )
        unset = {"wins_when", "loses_when", "must_move"} - vars(cls).keys()
        for name, member in vars(cls).items():
            is_stray = isinstance(member, Condition) and cls.wins_when is None
            match = nearest(name, unset, _ALIKE) or (is_stray and "wins_when")
            if match and name[0].islower() and not hasattr(cls.__base__, name):
                raise TypeError(
                    f"{cls.__name__}.{name} means nothing to the game. Did you mean {match!r}? "
                    "If it is your own, start its name with an underscore."
                )
        things = getattr(getattr(cls, "level_legend", None), "things", ())
        for name in {*cls.additions.counters, "links", "must_move", "seat", "seed"}.intersection(things):
            raise TypeError(
                f"{name!r} is the name of a thing and of another fact of {cls.__name__}. Rename one."
            )
        if cls.gesture not in picture.GESTURES:
            raise ValueError(f"{cls.__name__}.gesture is one of {', '.join(picture.GESTURES)}.")

    # The rules

    @rule
    def turn(self, world: World, way: Any) -> object | None:
        """Edit the world for one of the `options`. A turn that changes nothing is no move."""
        raise NotImplementedError(f"{type(self).__name__} needs a method turn(self, world, way).")

    @rule
    def options(self, world: World) -> Iterable[Any]:
        """What the player may try. Each is a direction, a word, a square, a piece, or a tuple of those."""
        return world.ways

    @rule
    def begin(self, world: World) -> None:
        """Edit the world once, before the first move."""

    @rule
    def enter(self, world: World, piece: Piece) -> None:
        """React to a piece that has just moved onto a square."""

    def look(self, world: World, piece: Piece) -> str | None:
        """The state in which a stock sprite is drawn, such as "open"."""
        if stock.kind_of(piece.name) == "plate" and world.at(piece, self.level_legend.solid):
            return "pressed"
        goal = self.wins_when.parts if getattr(self.wins_when, "name", "") == "all_on" else ()
        return "done" if goal and goal[0] == piece.name and world.at(piece, goal[1]) else None

    # Reading a position

    def world(self, state: WorldState) -> World:
        """A draft of a position, to read or to edit. Its `state` is the position that it has become."""
        return self._turns.draft(state)

    def unmet(self, state: WorldState) -> int:
        """How many things are still amiss for `wins_when`, such as boxes that are off their goals."""
        return self._to_win(state)

    @table
    def movers(self) -> tuple[str, ...]:
        """The things that a few hundred random moves were seen to change. It proves nothing."""
        rng, state, seen = Stream(0, "movers"), (start := self.start(0)), set[int]()
        for _ in range(_TRIAL_MOVES):
            children = [after for _, after in self.successors(state)]
            for after in children:
                seen |= {kind for kind, change in enumerate(after.changes) if change != start.changes[kind]}
            state = rng.choice(children) if children else start
        return tuple(self._layout.names[kind] for kind in sorted(seen))

    @table
    def _layout(self) -> Layout:
        return Layout(self.level_grid, self.level_legend)

    @table
    def _turns(self) -> Turns:
        return Turns(self, self._layout)

    @table
    def _to_win(self) -> Count:
        return self._counting(self.wins_when, self._count_moves)

    @table
    def _to_lose(self) -> Count | None:
        if self.loses_when is None:
            return None
        # The move that wins may well be the last that there is.
        return self._counting(self.loses_when, lambda state: self._count_moves(state) or self._is_won(state))

    def _is_won(self, state: WorldState) -> bool:
        return not self._to_win(state) and not state.awaited

    def _counting(self, condition: Condition | Callable[[World], object] | None, moves_left: Count) -> Count:
        if isinstance(condition, Condition):
            return counting(condition, self._layout, moves_left)
        return lambda state: 0 if condition and condition(self.world(state)) else 1

    def _count_moves(self, state: WorldState) -> int:
        """`moves` cannot say, since it asks `outcome` first."""
        if in_a_turn.get():
            # Nobody is stuck in the middle of a turn, and to try the next one would never end.
            return 1
        added = self.additions.moves.values()
        return len(self._turns.after(state) or added_moves.tried(self, state, added, [state.seat]))

    # The contract

    def start(self, seed: int | None = None) -> WorldState:
        as_drawn = WorldState((0,) * len(self._layout.names), frozenset(), 0, 1)
        world = self.world(
            additions.started(self, as_drawn, seed or 0) if self.additions.widens else as_drawn
        )
        for name, thing in self.additions.things.items():
            for square in thing.read(self, as_drawn, thing.at):
                world.add(name, square)
        with self.quietly():
            self.begin(world)
        state, awaited = world.state, self._layout.kinds_of(self.must_move)
        return state._replace(awaited=awaited) if awaited and self._is_won(state) else state

    def moves(self, state: WorldState) -> list[str]:
        return list(self._turns.after(state))

    def apply(self, state: WorldState, move: str) -> WorldState:
        turns = self._turns
        after = turns.after(state).get(move)
        if after is None:
            raise IllegalMove(self.why_not(state, move))
        if telling.listener.get() is not None:
            turns.run(state, self.turn, turns.options(turns.draft(state))[move])
        return after

    @shortcut()
    def successors(self, state: WorldState) -> Iterable[tuple[str, WorldState]]:
        # `_is_won` is written out, here and in `outcome`, since a search asks it of every position.
        over = (self._to_lose and not self._to_lose(state)) or not (self._to_win(state) or state.awaited)
        return [] if over else self._turns.children(state)

    def outcome(self, state: WorldState, seat: int | None = None) -> str | None:
        if self._to_lose and not self._to_lose(state):
            result, about = "lost", state.seat
        elif not (self._to_win(state) or state.awaited):
            result, about = "won", (state.seat - 2) % self.players + 1
        else:
            return None
        return result if (seat or 1) == about or self.cooperative else "won" if result == "lost" else "lost"

    def tell_outcome(self, state: WorldState) -> None:
        if (result := self.outcome(state)) and self.players > 1 and not self.cooperative:
            winners = [seat for seat in range(1, self.players + 1) if self.outcome(state, seat) == "won"]
            self.tell("won", " ".join(f"Seat {seat} wins." for seat in winners))
        elif result in ("won", "lost"):
            self.tell(result, "You win." if result == "won" else "You lose.")

    def make_added_move(self, state: WorldState, rule: Callable[..., Any], *arguments: Any) -> Any:
        try:
            return self._turns.run(state, rule, *arguments)
        except Refusal as refusal:
            raise IllegalMove(str(refusal) or _CHANGES_NOTHING) from None

    def why_not(self, state: WorldState, move: str) -> str:
        given = self._turns.options(self.world(state)).get(move)
        if given is None or self.outcome(state):
            return super().why_not(state, move)
        try:
            with self.quietly():
                changes = self._turns.run(state, self.turn, given) is not None
        except Refusal as refusal:
            return str(refusal) or _CHANGES_NOTHING
        return super().why_not(state, move) if changes else _CHANGES_NOTHING

    def facts(self, state: WorldState) -> dict[str, Any]:
        return facts.facts_of(self._layout, state, self.players, self.must_move)

    def position(self, seed: int | None = None, **given: Any) -> WorldState:
        return facts.position_of(self, self._layout, self.start(seed), given)

    def scene(
        self, state: WorldState, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()
    ) -> Scene:
        return picture.draw(
            self, self._layout, state, self._turns.options(self.world(state)), seat, ui or {}, events
        )
