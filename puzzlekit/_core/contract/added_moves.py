"""Moves that a class declares. Each is one method, and is legal wherever that gives a state."""

import copy
import inspect
import re
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, Self

from puzzlekit._core import text
from puzzlekit._core.errors import IllegalMove, brief
from puzzlekit._core.faults import blame
from puzzlekit._core.frozen import fields
from puzzlekit._core.given import refuse_answer

from . import telling
from .lineage import writers
from .marks import first_paragraph
from .tables import KEPT

_SLOTS = {"direction": "[NSEW]{1,2}", "square": ".+", "seat": r"\d+"}
_PATTERN = re.compile(rf"([^{{}}:,]*\w[^{{}}:,]*?)(?: \{{({'|'.join(_SLOTS)})\}})?")
#: The position at which the added moves were last tried, and what each gave.
_TRIED = "added moves"
_NO_SLOT = (("", None),)


class _Busy(threading.local):
    #: The game that lists only its own moves for now, so that an added move may ask `moves` and `apply`.
    game: object = None


_busy = _Busy()


class AddedMove:
    """A move's `pattern`, which is its `words` and perhaps a `slot`, and the `key` that plays it."""

    name = ""
    help = ""
    takes_seat = False

    def __init__(self, pattern: str, key: str) -> None:
        parts = _PATTERN.fullmatch(" ".join(pattern.split())) if isinstance(pattern, str) else None
        if not parts:
            raise TypeError(
                'A move is its words, as in @pk.move("shout"). One of {direction}, {square} and {seat} may '
                f'follow them, as in @pk.move("dash {{direction}}"). Not: {brief(pattern)}.'
            )
        self.pattern, self.words, self.slot, self.key = parts[0], parts[1], parts[2] or "", key
        slot = f" ({_SLOTS[self.slot]})" if self.slot else "()"
        self.spelling = re.compile(rf"(?:(\d+): )?{re.escape(self.words)}{slot}")

    def named(self, name: str, method: Callable[..., Any]) -> Self:
        """This move as one class has it, where an override may be in force."""
        wanted = ["self", "state", *filter(None, [self.slot])]
        takes = inspect.signature(method).parameters.values() if inspect.isfunction(method) else ()
        more = sum(each.default is each.empty for each in takes) - len(wanted)
        if more not in (0, 1):
            raise TypeError(
                f"{name} does not fit the move {self.pattern!r}. Write: def {name}({', '.join(wanted)}):"
            )
        move = copy.copy(self)
        move.name, move.help, move.takes_seat = name, first_paragraph(method.__doc__), bool(more)
        return move

    def choices(self, game: Any, state: Any, seat: int) -> Mapping[str, Any]:
        """The words that may fill its slot, each with what the method is then given."""
        if self.slot == "direction":
            return {way: way for way in game.move_directions}
        if self.slot == "seat":
            return {str(other): other for other in range(1, game.players + 1) if other != seat}
        if self.slot == "square":
            return {name: square for name, (square, _) in game.named_squares(state, seat).items()}
        return {"": None}

    def spelt(self, game: Any, seat: int, word: str) -> str:
        move = f"{self.words} {word}" if word else self.words
        return f"{seat}: {move}" if game.moves_name_their_seat and game.players > 1 else move

    def make(self, game: Any, state: Any, seat: int, choice: Any) -> Any:
        """The state after it, or None. It may raise IllegalMove. Call it only `as_written`."""
        rule = getattr(game, self.name)
        if self.slot or self.takes_seat:
            given = (seat, choice) if self.slot and self.takes_seat else (choice if self.slot else seat,)
            after = game.make_added_move(state, rule, *given)
        else:
            after = game.make_added_move(state, rule)
        if after is not None and type(after) is not type(state) and fields(state) and not fields(after):
            refuse_answer(rule, "the next state, or None where the move is not legal", after)
        return after

    def show(
        self, game: Any, scene: Any, state: Any, seat: int, ui: Mapping[str, Any], legal: Collection[str]
    ) -> None:
        raise NotImplementedError


class Found(NamedTuple):
    move: AddedMove
    seat: int
    choice: Any


def as_written(game: Any, method: Callable[..., Any], *given: Any) -> Any:
    """Call a method, while the game lists none but its own moves."""
    outer, _busy.game = _busy.game, game
    try:
        return method(*given)
    finally:
        _busy.game = outer


def are_listed(game: Any) -> bool:
    return _busy.game is not game


def hosts(cls: type, moves: Mapping[str, AddedMove], method: str) -> dict[type, tuple[AddedMove, ...]]:
    """For each class that wrote `moves`, or `apply`, the added moves that join in there.

    That is just beneath the class that declared them, so that its overrides, and later ones, meet them
    through `super()`. A class that was written before them never does.
    """
    joined: dict[type, tuple[AddedMove, ...]] = {}
    written = writers(cls, method)[:-1] if moves else []
    for name, move in moves.items() if written else ():
        declarer = writers(cls, name)[-1]
        host = next((base for base in written if base in declarer.__mro__[1:]), written[-1])
        joined[host] = (*joined.get(host, ()), move)
    return joined


def tried(game: Any, state: Any, moves: Collection[AddedMove], seats: Sequence[int]) -> dict[str, Any]:
    """Each legal way for these seats to make these moves, with the state after it. Nobody may listen."""
    made = {}
    outer, _busy.game = _busy.game, game
    try:
        for seat in seats:
            for move in moves:
                for word, choice in move.choices(game, state, seat).items() if move.slot else _NO_SLOT:
                    try:
                        after = move.make(game, state, seat, choice)
                    except IllegalMove:
                        continue
                    if after is not None:
                        made[move.spelt(game, seat, word)] = after
    finally:
        _busy.game = outer
    return made


def seats_of(game: Any, state: Any, seat: int | None = None) -> Sequence[int]:
    """Those to move. With one player there is no need to ask `to_move`, which asks `outcome`."""
    seats: Sequence[int] = (1,) if game.players == 1 else as_written(game, game.to_move, state)
    return seats if seat is None else [each for each in seats if each == seat]


def listed_after(own: list[str], cls: type, game: Any, state: Any, seat: int | None) -> list[str]:
    """The moves that one class lists, and then the added ones that join in there."""
    moves = game.additions.listed_by.get(cls)
    if not moves or _busy.game is game:
        return own
    alone = seat is None and game.players == 1
    added = tried(game, state, moves, (1,) if alone else seats_of(game, state, seat))
    if not added:
        return own
    for spelling in added.keys() & own:
        rule = getattr(game, added_move(game, spelling) or "moves")
        blame(rule, TypeError(f"The game has a move {spelling!r} already."))
    game.__dict__[KEPT][_TRIED] = state, added
    return [*own, *added]


def find(game: Any, state: Any, spelling: Any, among: Collection[AddedMove]) -> Found | None:
    """The added move that some text spells, whether or not it is legal."""
    for move in among if isinstance(spelling, str) else ():
        if move.words in spelling and (parts := move.spelling.fullmatch(spelling)):
            seat = int(parts[1]) if parts[1] else next(iter(seats_of(game, state)), 1)
            choices = move.choices(game, state, seat) if 1 <= seat <= game.players else {}
            if parts[2] in choices and spelling == move.spelt(game, seat, parts[2]):
                return Found(move, seat, choices[parts[2]])
    return None


def play(game: Any, state: Any, spelling: str, found: Found) -> Any:
    """It was tried when it was listed, so it seldom runs again but for a listener."""
    move, seat, choice = found
    make = partial(as_written, game, move.make, game, state, seat, choice)
    if (listener := telling.listener.get()) is None:
        at, made = game.__dict__[KEPT].get(_TRIED, (None, {}))
        after = made[spelling] if at is state and spelling in made else make()
    else:
        told = len(listener.kinds)
        after = make()
        if move.name not in listener.kinds[told:]:
            listener.name_move(told, move.name, state, spelling)
    if after is None:
        raise IllegalMove(game.why_not(state, spelling))
    return after


def refusal(game: Any, state: Any, spelling: object) -> str:
    """Why an added move is not legal, or nothing if this is none."""
    for move in (
        game.additions.moves.values() if isinstance(spelling, str) and not game.outcome(state) else ()
    ):
        if found := find(game, state, spelling, [move]):
            try:
                with telling.quietly():
                    if found.seat in game.to_move(state):
                        as_written(game, move.make, game, state, found.seat, found.choice)
            except IllegalMove as reason:
                return str(reason)
            return f"You cannot play {str(spelling).rpartition(': ')[2]} now. {move.help}".strip()
        if move.slot and str(spelling).rpartition(": ")[2].strip().casefold() == move.words.casefold():
            words = [move.spelt(game, 1, word).rpartition(": ")[2] for word in move.choices(game, state, 1)]
            return f"{move.words.capitalize()} takes a {move.slot}: {text.listed(words, 4, 'or')}."
    return ""


def added_move(game: Any, move: str) -> str | None:
    """The name of the method that makes this move, if it is one that was added with `@pk.move`."""
    moves = game.additions.moves.items()
    return next((name for name, added in moves if added.spelling.fullmatch(move)), None)


def added_successors(game: Any, state: Any, seat: int | None = None) -> list[tuple[str, Any]]:
    """Each legal added move with the position that it leads to, for a game's expert to weigh."""
    legal = game.moves(state, seat) if game.additions.moves else ()
    return [(move, game.apply(state, move)) for move in legal if added_move(game, move)]
