"""The one class that a game subclasses."""

from __future__ import annotations

import hashlib
import json
import linecache
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from random import Random
from types import FrameType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar, final

from traitlets import Bool

from puzzlekit._core import text
from puzzlekit._core.errors import brief
from puzzlekit._core.facts import check_fact_names
from puzzlekit._core.frozen import fields, plain, shaped_like, with_fields
from puzzlekit._core.squares import STRAIGHT
from puzzlekit._core.values import revived

from . import adapter, notation, slips, telling
from .additions import Additions, check_names
from .events import Audience, Event
from .hiding import refuse_hidden_overrides
from .marks import Rules, rules_of
from .parameters import Parameterised
from .secrets import keeps_secrets

if TYPE_CHECKING:
    from puzzlekit._scene.parts import Change, Note
    from puzzlekit._scene.scene import Scene

#: The key under which a game class keeps the file, or notebook cell, and line where it was written.
WRITTEN_AT = "_puzzlekit written at"

T = TypeVar("T")
State = TypeVar("State")
Ui: TypeAlias = Mapping[str, Any]
Bot: TypeAlias = Callable[[Any, Any, int, Random], str]


def _may_take_less(method: Callable[..., T]) -> Callable[..., T]:
    """Tells a type checker that an override may leave arguments out."""
    return method


class Hint(NamedTuple):
    """A move, or None, and the words that explain it."""

    move: str | None
    text: str


class Game(Parameterised, Generic[State]):
    """A game is its parameters (traits) and its rules (methods).

    Write `start`, `moves`, `apply`, `outcome` and `scene`; the rest have defaults. A state is any immutable
    value. The defaults know two fields of a NamedTuple: `seed` is the luck to come, and `seat` is who moves.
    """

    title: ClassVar[str] = ""
    designer: ClassVar[str] = ""
    #: Goes up when a release changes what a move does.
    rules_version: ClassVar[int] = 1
    #: Whether several seats win and lose together.
    cooperative: ClassVar[bool] = False
    #: The live board that `play` picks: "svg" or "canvas".
    default_board: ClassVar[str] = "svg"
    #: The bot whose scores stand under the sliders, in a game of luck. It plays thousands of games for them.
    quick_bot: ClassVar[str] = "greedy"
    players: int = 1
    #: Each move's one spelling, such as "bomb {direction}", with any other ways to type it.
    move_patterns: notation.Patterns = ()
    #: Whether, with several players, each move opens with its seat, as in "2: lock". Patterns leave that out.
    moves_name_their_seat: ClassVar[bool] = False
    #: Words that mean nothing in a typed move, such as "the".
    move_fillers: Sequence[str] = ()
    #: The names of inherited shortcuts that this class's overrides cannot make wrong.
    keep_shortcuts: ClassVar[str | tuple[str, ...]] = ()
    #: The counters, things and moves that this class and its bases declare.
    additions: ClassVar[Additions] = Additions()
    #: Whether the kit gives the state a `seed`, for `draw` in a game that has no luck of its own.
    adds_luck: ClassVar[bool] = False
    #: What an added move's `{direction}` may be.
    move_directions: Sequence[str] = STRAIGHT
    #: Whether the game itself holds and draws added things, so that the kit need not.
    keeps_things: ClassVar[bool] = False
    #: The layer of the scene at the bottom of which added things are drawn.
    things_layer: ClassVar[int] = 1

    reveal = Bool(False, help="The designer's view: show what the player may not know.").tag(display=True)
    sound = Bool(True, help="Play sounds.").tag(display=True)
    animation = Bool(True, help="Animate moves.").tag(display=True)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        setattr(cls, WRITTEN_AT, place := _class_statement())
        # A file that is imported again has new text, which Python's cache of lines would not notice.
        linecache.checkcache(place[0])
        cls.additions = Additions(cls)
        check_names(cls)
        slips.check_class(cls, Game)
        adapter.adapt(cls)

    def __init__(self, /, **params: Any) -> None:
        super().__init__(**params)
        refuse_hidden_overrides(self)

    # What every game writes

    @_may_take_less
    def start(self, seed: int | None = None) -> State:
        """The opening position. With no seed, one is picked."""
        raise _unwritten(self, "start(self, seed)")

    @_may_take_less
    def moves(self, state: State, seat: int | None = None) -> list[str]:
        """The legal moves in a fixed order, for one seat or for all. None are left once the game is over."""
        raise _unwritten(self, "moves(self, state)")

    def apply(self, state: State, move: str) -> State:
        """The position after a move. One that `moves` does not list raises IllegalMove instead."""
        raise _unwritten(self, "apply(self, state, move)")

    @_may_take_less
    def outcome(self, state: State, seat: int | None = None) -> str | None:
        """None while play goes on, then "won", "lost", "drawn" or "finished". With no seat, seat 1's."""
        raise _unwritten(self, "outcome(self, state)")

    @_may_take_less
    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        """What a seat sees and can do. `events` are those of the move just made."""
        raise _unwritten(self, "scene(self, state)")

    # Telling what happened

    @final
    def tell(
        self,
        kind: str,
        text: telling.Words = "",
        why: telling.Words = "",
        audience: Audience = None,
        **data: Any,
    ) -> None:
        """Say what has just happened, for the log, the animation, `using=` and `without=`.

        `text` is for the player, and `why` for the designer. Either may be a function, which is called only
        if someone reads it. With no text, this only names what happened. `audience` is the seat or seats that
        alone may hear it. Further keywords are for the scene.
        """
        listener = telling.listener.get()
        if listener is not None and listener.game is self:
            listener.hear(kind, text, why, audience, data)

    def tell_outcome(self, state: State) -> None:
        """Tell how the game stands after any move. It is called only when someone listens."""

    @final
    def quietly(self) -> AbstractContextManager[None]:
        """Nothing is told inside `with self.quietly():`, which is for a rule that looks ahead."""
        return telling.quietly()

    @final
    def events(self, state: State, move: str) -> list[Event]:
        """All that a move tells, in order."""
        return telling.narrate(self, state, move, keeps_secrets(self))[1]

    # Reading moves

    def parse(self, state: State, typed: str) -> str:
        """Typed text, as the one spelling that `apply` takes."""
        return notation.read_move(self, state, typed)

    def move_words(self, state: State, seat: int) -> dict[str, Mapping[str, str]]:
        """For each slot in `move_patterns`, the words that may be typed there, each with its spelling."""
        seats = {str(each): str(each) for each in range(1, self.players + 1)}
        return {"direction": text.DIRECTION_WORDS, "seat": seats}

    def why_not(self, state: State, move: str) -> str:
        """The reason that a move is refused."""
        legal = self.moves(state)
        if not legal:
            return "The game is over."
        listed = ", ".join(map(str, legal[:12])) + (", …" if len(legal) > 12 else ".")
        return f"{brief(move)} is not a legal move here. The moves are: {listed}"

    # For additions

    def named_squares(self, state: State, seat: int = 1) -> Mapping[str, tuple[Any, tuple[float, float]]]:
        """Each square by its name: the square as rules know it, and its place in the scene."""
        raise _unwritten(
            self, "named_squares(self, state, seat=1) before a thing or a move can take a square"
        )

    def starting_squares(self, thing: str) -> Iterable[Any]:
        """The squares on which the level has an added thing."""
        return ()

    def make_added_move(self, state: State, rule: Callable[..., Any], *given: Any) -> State | None:
        """Call the method of an added move."""
        return rule(state, *given)  # type: ignore[no-any-return]

    # Seats and scores

    def to_move(self, state: State) -> tuple[int, ...]:
        """The seats that may move, counting from 1."""
        if self.outcome(state):
            return ()
        if self.players > 1 and not hasattr(state, "seat"):
            raise _unwritten(self, "to_move(self, state), or a state with a field named seat")
        return (getattr(state, "seat", 1),)

    def mover(self, state: State, move: str) -> int:
        """The seat whose move this is."""
        named = str(move).partition(":")[0] if self.moves_name_their_seat else ""
        if named in map(str, range(1, self.players + 1)):
            return int(named)
        seats = self.to_move(state) or (1,)
        if len(seats) == 1:
            return seats[0]
        return next((seat for seat in seats if move in self.moves(state, seat)), seats[0])

    @_may_take_less
    def score(self, state: State, seat: int | None = None) -> float:
        """A seat's points, or with no seat the total. By default a win is one point."""
        if seat is not None or self.players == 1:
            return int(self.outcome(state, seat or 1) == "won")
        return sum(self.outcome(state, each) == "won" for each in range(1, self.players + 1))

    # Positions as data

    def facts(self, state: State) -> dict[str, Any]:
        """The designer's all-seeing view, as plain JSON data."""
        parts = fields(state) or {"state": state}
        return {name: plain(value) for name, value in parts.items() if name != "seed"}

    def position(self, seed: int | None = None, **facts: Any) -> State:
        """The reverse of `facts`: set up a position, with the rest as at the start."""
        start = self.start(seed)
        parts = fields(start) or {"state": start}
        check_fact_names(self, facts, parts)
        given = revived(facts, type(self), start)
        shaped = {name: shaped_like(parts[name], value) for name, value in given.items()}
        return with_fields(start, **shaped) if fields(start) else shaped.get("state", start)  # type: ignore[no-any-return]

    # What is hidden

    def redraw(self, state: State, seat: int, rng: Random) -> State:
        """A state that this seat cannot tell from the given one, with all that is hidden drawn again."""
        return with_fields(state, seed=rng.getrandbits(48)) if hasattr(state, "seed") else state

    # For the lab

    def successors(self, state: State) -> Iterable[tuple[str, State]]:
        """Each legal move with the position it leads to."""
        return [(move, self.apply(state, move)) for move in self.moves(state)]

    def search_key(self, state: State) -> Hashable:
        """Equal for states that a search may treat as one: the same moves win from both."""
        return state

    def estimate(self, state: State) -> float:
        """At least how many moves a win still takes; `math.inf` if none is left. Never too high."""
        return 0

    def evaluate(self, state: State, seat: int) -> float:
        """How good an unfinished position looks to the greedy and search bots. Higher is better."""
        return self.score(state, None if self.cooperative else seat) - self.estimate(state)

    def measures(self, state: State) -> dict[str, float]:
        """The game's own columns in a playtest, read from the last position."""
        return {}

    def ending(self, state: State) -> str:
        """How a finished game ended, in a few words that a playtest can count."""
        return self.outcome(state) or "unfinished"

    def bots(self) -> Mapping[str, Bot]:
        """The game's own bots by name. One named "expert" also gives the hints."""
        return {}

    def vary_level(self, rng: Random) -> Mapping[str, Any]:
        """Parameters for a level much like this one, for `generate` to try."""
        raise _unwritten(self, "vary_level(self, rng) before levels can be generated")

    # For the workbench

    @classmethod
    @final
    def rules(cls) -> Rules:
        """What a subclass can override, each with its help."""
        return rules_of(cls)

    def hint(self, state: State, seat: int, rng: Random) -> Hint | None:
        """A move and its explanation, worked out from a redrawn state. None leaves it to solver or expert."""
        return None

    # For saves, the end of a game, teammates and the editor

    def setup(self, state: State) -> dict[str, Any]:
        """The arguments from which `position` rebuilds this very state, seed and all. Saves hold them."""
        if type(self).position is Game.position:
            return fields(state) or {"state": state}
        seed = {"seed": state.seed} if hasattr(state, "seed") else {}
        return self.facts(state) | seed

    def digest(self, state: State) -> str:
        """A short fingerprint that saves keep of each position. It must not change between releases."""
        told = json.dumps([self.facts(state), float(self.score(state)), self.outcome(state)], sort_keys=True)
        return hashlib.blake2b(told.encode(), digest_size=4).hexdigest()

    def symmetries(self) -> int:
        """How many turned copies a win from the start has, itself included. To `generate` they are one."""
        return 1

    def landing(self, state: State, move: str) -> tuple[float, float] | None:
        """Where on the scene a move falls, for heat maps."""
        spots = self.scene(state, self.mover(state, move)).spots.values()
        return next(((spot.x, spot.y) for spot in spots if spot.click == move), None)

    def summary(self, state: State, seat: int) -> Sequence[str]:
        """Lines for the end of the game."""
        return ()

    def records(self, state: State, seat: int) -> Mapping[str, float]:
        """Figures of which the player's best is kept, higher being better."""
        return {}

    def offer(self, state: State) -> tuple[str, Change] | None:
        """What to offer at the end, such as the next level: a button's label and what it changes."""
        return None

    def advice(self, state: State, seat: int, rng: Random) -> Note | None:
        """What a bot in this seat points out to its teammates, from a redrawn state."""
        return None

    def board_key(self, state: State, seat: int) -> object:
        """While this stays equal, a click made on an earlier picture of the seat's board still stands."""
        return state

    def editor(self, ui: Ui) -> Scene | None:
        """The level editor: a scene whose clicks change parameters."""
        return None

    def level_text(self) -> str:
        """The level as the text that a designer would type."""
        return ""

    def _repr_svg_(self) -> str:
        return self.scene(self.start(0)).svg()

    def _repr_png_(self) -> bytes | None:
        return self.scene(self.start(0))._repr_png_()


adapter.adapt_defaults(Game)


def title_of(game: Game[Any]) -> str:
    """Its title, if its own class has one."""
    return vars(type(game)).get("title") or type(game).__name__


def _unwritten(game: object, call: str) -> NotImplementedError:
    return NotImplementedError(f"{type(game).__name__} needs a method {call}.")


def _class_statement() -> tuple[str, int]:
    """A save carries a class's text, and Python keeps no record of which cell a class came from."""
    frame: FrameType | None = sys._getframe(1)
    while frame and frame.f_code.co_name in ("__init_subclass__", "__new__", "new_class"):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)
