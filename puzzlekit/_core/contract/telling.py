"""Listening to what a move tells, while its one `apply` runs."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeAlias

from .events import Audience, Event
from .marks import first_paragraph

#: A sentence, or a function that makes it only if someone will read it.
Words: TypeAlias = str | Callable[[], str]


class Listener:
    """Hears one game, and keeps only the kinds of what it tells."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.kinds: list[str] = []

    def hear(self, kind: str, text: Words, why: Words, audience: Audience, data: dict[str, Any]) -> None:
        self.kinds.append(kind)

    def follow(self, writer: type, apply: Callable[..., Any], state: Any, move: str) -> Any:
        """Run the `apply` that one class wrote."""
        return apply(self.game, state, move)

    def name_move(self, at: int, kind: str, state: Any, move: str) -> None:
        """Tell of an added move that did not tell of itself, ahead of all that was told from `at` on."""
        self.kinds.insert(at, kind)


class _Call(NamedTuple):
    before: Any
    after: Any
    told: int


class Narrator(Listener):
    """Keeps whole events, and notices an override of `apply` that changes a move without a word."""

    def __init__(self, game: object, secret: bool) -> None:
        super().__init__(game)
        self._secret = secret
        self.events: list[Event] = []
        self._calls: list[_Call] = []

    def hear(self, kind: str, text: Words, why: Words, audience: Audience, data: dict[str, Any]) -> None:
        self.kinds.append(kind)
        token = listener.set(None)
        try:
            sentence, reason = text() if callable(text) else text, why() if callable(why) else why
        finally:
            listener.reset(token)
        self.events.append(Event(kind, sentence, reason, audience, **data))

    def follow(self, writer: type, apply: Callable[..., Any], state: Any, move: str) -> Any:
        outer, began = self._calls, len(self.kinds)
        inner: list[_Call] = []
        self._calls = inner
        try:
            after = apply(self.game, state, move)
        finally:
            self._calls = outer
        told = len(self.kinds) - began
        changed = inner and (inner[0].before != state or inner[-1].after != after)
        if changed and told == sum(call.told for call in inner):
            reason = first_paragraph(apply.__doc__ or writer.__doc__)
            sentence = f"{writer.__name__} changed what this move did. {reason}".strip()
            self.events.append(Event("untold change", sentence, "its apply tells nothing of the change"))
        outer.append(_Call(state, after, told))
        return after

    def name_move(self, at: int, kind: str, state: Any, move: str) -> None:
        at_event = len(self.events) - (len(self.kinds) - at)
        self.events[at_event:at_event] = _naming(self.game, state, move, self._secret, kind)
        super().name_move(at, kind, state, move)


#: A variable of the context, so that two threads that play one game do not hear each other.
listener: ContextVar[Listener | None] = ContextVar("puzzlekit listener", default=None)


def is_heard(game: object) -> bool:
    """Whether anyone hears what a game tells. Bots and most searches do not, so a rule can spare the work."""
    by = listener.get()
    return by is not None and by.game is game


@contextmanager
def quietly() -> Iterator[None]:
    token = listener.set(None)
    try:
        yield
    finally:
        listener.reset(token)


def _heard(by: Listener, state: Any, move: str) -> Any:
    token = listener.set(by)
    try:
        after = by.game.apply(state, move)
        by.game.tell_outcome(after)
        return after
    finally:
        listener.reset(token)


def kinds_told(game: object, state: Any, move: str) -> tuple[Any, set[str]]:
    """The position after a move, and the kinds of all that it told. No sentence is built."""
    by = Listener(game)
    return _heard(by, state, move), set(by.kinds)


def narrate(game: Any, state: Any, move: str, secret: bool = True) -> tuple[Any, list[Event]]:
    """The position after a move, and its events.

    If the rules gave no words, the kit names the move: to every seat or, if it is `secret`, only to its own.
    """
    by = Narrator(game, secret)
    after = _heard(by, state, move)
    if not any(event.text for event in by.events if event.kind != "untold change"):
        by.events[:0] = _naming(game, state, move, secret)
    return after, by.events


def _naming(game: Any, state: Any, move: str, secret: bool, kind: str = "move") -> list[Event]:
    if game.players == 1:
        return [Event(kind, f"You play {move}.", move=move)]
    seat = game.mover(state, move)
    spelt = f"Seat {seat} plays {move.removeprefix(f'{seat}: ')}."
    if not secret:
        return [Event(kind, spelt, move=move)]
    others = [each for each in range(1, game.players + 1) if each != seat]
    return [
        Event(kind, spelt, audience=seat, move=move),
        Event("move", f"Seat {seat} moves.", audience=others),
    ]


def heard_by(events: Iterable[Event], seat: int | None) -> list[Event]:
    """What a seat may hear. A watcher, who has no seat, hears only what everyone does."""
    return [event for event in events if event.audience is None or seat in event.audience]
