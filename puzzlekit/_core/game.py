"""The one class that a game subclasses."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from traitlets import Bool

from . import authoring, filling, text
from .chance import Stream
from .errors import IllegalMove, ParameterError, brief, did_you_mean
from .events import Event
from .frozen import fields, plain, shaped_like, with_fields
from .parameters import Parameterised
from .scene import Change, Note, Scene

State = TypeVar("State")
Ui: TypeAlias = Mapping[str, Any]
Bot: TypeAlias = Callable[[Any, Any, int, Random], str]


class Hint(NamedTuple):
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
    players: int = 1
    _defined_at: ClassVar[tuple[str, int]] = ("", 0)

    reveal = Bool(False, help="The designer's view: show what the player may not know.").tag(display=True)
    sound = Bool(True, help="Play sounds.").tag(display=True)
    animation = Bool(True, help="Animate moves.").tag(display=True)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._defined_at = authoring.defining_line()
        if not authoring.is_built_in(cls):
            authoring.check_overrides(cls, Game)
            filling.fill_in(cls, Game)

    # What every game writes

    def start(self, seed: int | None = None) -> State:
        """The opening position. With no seed, one is picked."""
        raise self._unwritten("start(self, seed)")

    def moves(self, state: State, seat: int | None = None) -> list[str]:
        """The legal moves in a fixed order, for one seat or for all. None are left once the game is over."""
        raise self._unwritten("moves(self, state)")

    def apply(self, state: State, move: str) -> State:
        """The position after a move. Raises IllegalMove, with the reason."""
        raise self._unwritten("apply(self, state, move)")

    def outcome(self, state: State, seat: int | None = None) -> str | None:
        """None while play goes on, then "won", "lost", "drawn" or "finished". With no seat, seat 1's."""
        raise self._unwritten("outcome(self, state)")

    def scene(self, state: State, seat: int = 1, ui: Ui | None = None, events: Sequence[Event] = ()) -> Scene:
        """What a seat sees and can do. `events` are those of the move just made."""
        raise self._unwritten("scene(self, state)")

    def _unwritten(self, call: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} needs a method {call}.")

    # Moves

    def parse(self, state: State, typed: str) -> str:
        """Typed text, as the one spelling that `apply` takes."""
        legal = self.moves(state)
        if typed in legal:
            return typed
        tidy = " ".join(text.clean(typed, text.MAX_MOVE, IllegalMove).split())
        for spelling in (str.casefold, text.squeeze, text.direction):
            matches = [move for move in legal if spelling(tidy) and spelling(move) == spelling(tidy)]
            if len(matches) == 1:
                return matches[0]
            if matches:
                raise IllegalMove(f"{brief(typed)} could mean {' or '.join(map(repr, matches))}.")
        raise IllegalMove(self.why_not(state, typed))

    def why_not(self, state: State, move: str) -> str:
        """The reason that a move is refused."""
        legal = self.moves(state)
        if not legal:
            return "The game is over."
        listed = ", ".join(map(str, legal[:12])) + (", …" if len(legal) > 12 else ".")
        return f"{brief(move)} is not a legal move here. The moves are: {listed}"

    def events(self, state: State, move: str) -> Sequence[Event]:
        """What a move does, in order and with reasons."""
        self.apply(state, move)
        who = f"Seat {self.mover(state, move)} plays" if self.players > 1 else "You play"
        return (Event("move", f"{who} {move}.", move=move),)

    # Seats and scores

    def to_move(self, state: State) -> tuple[int, ...]:
        """The seats that may move, counting from 1."""
        if self.outcome(state):
            return ()
        if self.players > 1 and not hasattr(state, "seat"):
            raise self._unwritten("to_move(self, state), or a state with a field named seat")
        return (getattr(state, "seat", 1),)

    def mover(self, state: State, move: str) -> int:
        """The seat whose move this is."""
        seats = self.to_move(state) or (1,)
        if len(seats) == 1:
            return seats[0]
        return next((seat for seat in seats if move in self.moves(state, seat)), seats[0])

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
        self._check_fact_names(facts, parts)
        shaped = {name: shaped_like(parts[name], value) for name, value in facts.items()}
        return with_fields(start, **shaped) if fields(start) else shaped.get("state", start)  # type: ignore[no-any-return]

    def _check_fact_names(self, given: Iterable[str], known: Iterable[str]) -> None:
        for name in set(given) - set(known):
            raise ParameterError(
                f"{type(self).__name__} has no fact {brief(name)}.{did_you_mean(name, known)}"
            )

    def _setup(self, state: State) -> dict[str, Any]:
        """JSON data from which `position` rebuilds this very state, seed and all. Saves hold it."""
        seed = {"seed": state.seed} if hasattr(state, "seed") else {}
        return self.facts(state) | seed

    def _digest(self, state: State) -> str:
        """A short fingerprint that saves keep of each position. It must not change between releases."""
        told = json.dumps([self.facts(state), float(self.score(state)), self.outcome(state)], sort_keys=True)
        return hashlib.blake2b(told.encode(), digest_size=4).hexdigest()

    # What is hidden

    def redraw(self, state: State, seat: int, rng: Random) -> State:
        """A state that this seat cannot tell from the given one, with all that is hidden drawn again."""
        return with_fields(state, seed=rng.getrandbits(48)) if hasattr(state, "seed") else state

    def _hides(self, state: State, seat: int = 1) -> bool:
        """Whether there is luck to come, or anything else that this seat cannot see."""
        return any(self.redraw(state, seat, Stream(attempt, "hides")) != state for attempt in range(3))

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
        raise self._unwritten("vary_level(self, rng) before levels can be generated")

    def _symmetries(self) -> int:
        """How many turned copies a win from the start has, itself included. To `generate` they are one."""
        return 1

    def _landing(self, state: State, move: str) -> tuple[float, float] | None:
        """Where on the scene a move falls, for heat maps."""
        spots = self.scene(state, self.mover(state, move))._spots.values()
        return next(((spot.x, spot.y) for spot in spots if spot.click == move), None)

    # For the workbench

    @classmethod
    def rules(cls) -> authoring.Rules:
        """What a subclass can override, each with its help."""
        return authoring.rules_of(cls)

    def hint(self, state: State, seat: int, rng: Random) -> Hint | None:
        """A move and its explanation, worked out from a redrawn state. None leaves it to solver or expert."""
        return None

    def _summary(self, state: State, seat: int) -> Sequence[str]:
        """Lines for the end of the game."""
        return ()

    def _records(self, state: State, seat: int) -> Mapping[str, float]:
        """Figures of which the player's best is kept, higher being better."""
        return {}

    def _offer(self, state: State) -> tuple[str, Change] | None:
        """What to offer at the end, such as the next level: a button's label and what it changes."""
        return None

    def _advice(self, state: State, seat: int, rng: Random) -> Note | None:
        """What a bot in this seat points out to its teammates, from a redrawn state."""
        return None

    def _board_key(self, state: State, seat: int) -> object:
        """While this stays equal, a click made on an earlier picture of the seat's board still stands."""
        return state

    def _editor(self, ui: Ui) -> Scene | None:
        """The level editor: a scene whose clicks change parameters."""
        return None

    def _level_text(self) -> str:
        """The level as the text that a designer would type."""
        return ""

    def _name(self) -> str:
        cls = type(self)
        return vars(cls).get("title") or cls.__name__

    def _repr_svg_(self) -> str:
        return self.scene(self.start(0)).svg()
