"""All that the kit does round a game's methods. Each gets one wrapper, on the class that wrote it.

Arguments that were left out are filled in, a finished game lists no moves, an illegal move is refused,
`moves` and `outcome` are silent, a forgotten `return` is named, what a class adds is joined in, and stale
answers are dropped. The wrappers are pickled with a notebook's classes, so they reach what cannot be pickled
only through functions and modules.
"""

import functools
import inspect
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn, TypeAlias

from puzzlekit._core.chance import settle_seed
from puzzlekit._core.errors import IllegalMove, brief, did_you_mean
from puzzlekit._core.faults import blame
from puzzlekit._core.frozen import fields
from puzzlekit._core.given import number_from, refuse_answer

from . import added_moves, added_wrappers, additions, answers, shortcuts, telling
from .lineage import writers
from .marks import marked_in
from .tables import KEPT, WATCH, checked, is_unchecked

Method: TypeAlias = Callable[..., Any]

OUTCOMES = ("won", "lost", "drawn", "finished")
_OPPOSITE = {"won": "lost", "lost": "won"}
#: The position whose moves were last listed, with those moves, so that `apply` need not list them again.
_LISTED = "listed"


class _Busy(threading.local):
    """The calls that this thread is in the middle of."""

    #: The game that is listing its moves.
    listing: object = None
    #: The `moves` that was asked meanwhile, and about which state.
    relisting: tuple[object, object] = (None, None)
    #: The game that is starting, the `start` that runs, and its seed.
    starting: tuple[object, object, int] = (None, None, 0)
    #: The game that is drawing, and the arguments that its `scene` left out.
    drawing: tuple[object, dict[str, Any]] = (None, {})


_busy = _Busy()


def adapt(cls: type) -> None:
    for name, wrap in WRAPPERS.items():
        method = getattr(cls, name)
        if writers(cls, name)[0] is cls and inspect.isfunction(method):
            setattr(cls, name, functools.wraps(method)(wrap(cls, method, _arguments(method))))
    _admit_additions(cls, added_wrappers.WRAPPERS)
    for base in cls.__bases__:
        for name, original in marked_in(base, "rule").items():
            if inspect.isfunction(method := vars(cls).get(name)) and not _is_yes_or_no(original):
                setattr(cls, name, functools.wraps(method)(_answering(method, original)))


def adapt_defaults(root: type) -> None:
    _admit_additions(root, ("facts", "position", "setup", "why_not"))


def _admit_additions(cls: type, names: Iterable[str]) -> None:
    for name in names:
        method = getattr(cls, name)
        if writers(cls, name)[0] is cls and inspect.isfunction(method):
            setattr(cls, name, functools.wraps(method)(added_wrappers.WRAPPERS[name](method)))


def _arguments(method: Method) -> list[str]:
    """The names after `self`. With `*args` it takes all that any of ours is given."""
    _, *takes = inspect.signature(method).parameters.values()
    if any(each.kind is each.VAR_POSITIONAL for each in takes):
        return ["*"] * 4
    return [each.name for each in takes if each.kind is not each.VAR_KEYWORD]


def _unanswered(method: Method) -> NoReturn:
    blame(method, TypeError(f"{method.__qualname__} gave no answer. Is a `return` missing?"))


def _start(cls: Any, method: Method, takes: list[str]) -> Method:
    def start(self: Any, seed: int | None = None) -> Any:
        if self.__dict__[WATCH] and is_unchecked(self):
            return checked(start, self, seed)
        state = _started(cls, method, self, seed, bool(takes))
        return _unanswered(method) if state is None else state

    return start


def _started(cls: Any, method: Method, game: Any, seed: int | None, takes_seed: bool) -> Any:
    """An override that asks its base with no seed means its own seed, not a fresh one."""
    starter, running, its_seed = outer = _busy.starting
    seed = its_seed if seed is None and starter is game else settle_seed(seed)
    # `position` asks `start`. If an override of `start` asks `position`, its base answers that question.
    if starter is game and running is method and len(writers(cls, "start")) > 2:
        return super(cls, game).start(seed)
    _busy.starting = game, method, seed
    try:
        state = method(game, seed) if takes_seed else method(game)
        return additions.started(game, state, seed) if game.additions.widens and state is not None else state
    finally:
        _busy.starting = outer


def _moves(cls: Any, method: Method, takes: list[str]) -> Method:
    written = method if len(takes) > 1 else _by_seat(cls, method)

    def moves(self: Any, state: Any, seat: int | None = None) -> list[str]:
        if self.__dict__[WATCH] and is_unchecked(self):
            return checked(moves, self, state, seat)
        return _listed(cls, written, self, state, seat, type(self).moves is moves)

    vars(moves)["wrapping"] = moves, cls, written
    return moves


def has_moves(game: Any, state: Any) -> bool:
    """Whether any move is legal. It is quicker than `moves`, which has to try each added move."""
    moves = type(game).moves
    wrapping = getattr(moves, "wrapping", None)
    # A decorator copies the attributes of what it wraps.
    if not wrapping or wrapping[0] is not moves:
        return bool(game.moves(state))
    _, cls, written = wrapping
    return bool(_listed(cls, written, game, state, None, True, True))


def _by_seat(cls: Any, method: Method) -> Method:
    def moves(self: Any, state: Any, seat: int | None) -> Any:
        seats = () if seat is None else self.to_move(state)
        if seat is not None and seat not in seats:
            return []
        listed = method(self, state)
        if type(listed) is not list:
            listed = _as_list(method, listed)
        if len(seats) < 2:
            return listed
        others: set[str] = set()
        with suppress(NotImplementedError):
            # Where seats move at once, the base knows whose moves are whose.
            others = set(super(cls, self).moves(state)).difference(super(cls, self).moves(state, seat))
        return [move for move in listed if move not in others]

    return moves


def _listed(
    cls: Any, written: Method, game: Any, state: Any, seat: int | None, in_force: bool, some: bool = False
) -> list[str]:
    """While a game lists its moves, its methods run as written, so that they may look ahead.

    If `some` of the moves will do, the added ones are tried only when there is no other.
    """
    outer = _busy.listing
    if outer is game:
        return _listed_within(cls, written, game, state, seat)
    _busy.listing = game
    token = telling.listener.get() and telling.listener.set(None)
    try:
        follows = "follows_moves" in type(game).outcome.__dict__
        over = not follows and game.outcome(state)
        listed = () if over else written(game, state, seat)
        legal = listed[:] if type(listed) is list else _as_list(written, listed)
        if not (some and legal) and game.additions.moves and not over:
            # An added move may be made of the game's own, and `apply` must refuse those that are not legal.
            _busy.listing = None
            own, legal = legal, added_moves.listed_after(legal, cls, game, state, seat)
            # The promise to follow the moves was made of the game's own, and not of added ones.
            if follows and legal and not own:
                _busy.listing = game
                legal = [] if game.outcome(state) else legal
    finally:
        _busy.listing = outer
        if token:
            telling.listener.reset(token)
    if in_force:
        game.__dict__[KEPT][_LISTED] = state, tuple(legal)
    return legal


def _as_list(moves: Method, listed: Any) -> list[str]:
    if listed is None:
        _unanswered(moves)
    if not isinstance(listed, Iterable):
        refuse_answer(moves, "a list of moves", listed)
    return list(listed)


def _listed_within(cls: Any, written: Method, game: Any, state: Any, seat: int | None) -> list[str]:
    """An override may ask an `outcome` that asks `moves` again. Its base then answers that question."""
    running, its_state = outer = _busy.relisting
    if running is written and its_state is state and len(writers(cls, "moves")) > 2:
        return list(super(cls, game).moves(state, seat))
    _busy.relisting = written, state
    try:
        legal = list(written(game, state, seat))
    finally:
        _busy.relisting = outer
    if not game.additions.moves:
        return legal
    _busy.listing = None
    try:
        return added_moves.listed_after(legal, cls, game, state, seat)
    finally:
        _busy.listing = game


def _apply(cls: Any, method: Method, takes: list[str]) -> Method:
    def apply(self: Any, state: Any, move: str) -> Any:
        if self.__dict__[WATCH] and is_unchecked(self):
            return checked(apply, self, state, move)
        listed = self.__dict__[KEPT].get(_LISTED)
        if listed is None or listed[0] is not state or move not in listed[1]:
            _refuse_if_illegal(self, state, move, None if type(self).apply is apply else cls)
        listener, added = telling.listener.get(), self.additions
        if added.any and (
            listener is not None or added.terrain or (added.moves and added.words.search(move))
        ):
            after = _applied_with_additions(cls, method, self, state, move, type(self).apply is apply)
            additions.check_unmoved(self, after)
        elif listener is None or listener.game is not self:
            after = method(self, state, move)
        else:
            after = listener.follow(cls, method, state, move)
        return after if type(after) is type(state) else _checked_state(method, state, after)

    return apply


def _checked_state(method: Method, before: Any, after: Any) -> Any:
    if after is None:
        _unanswered(method)
    if fields(before) and not fields(after):
        refuse_answer(method, f"the next state, which is a {type(before).__name__}", after)
    return additions.carried(before, after)


def _applied_with_additions(
    cls: Any, method: Method, game: Any, state: Any, move: str, in_force: bool
) -> Any:
    hosted = game.additions.applied_by.get(cls)
    found = hosted and added_moves.find(game, state, move, hosted)
    run = functools.partial(added_moves.play, found=found) if found else method
    listener = telling.listener.get()
    if listener is None or listener.game is not game:
        return run(game, state, move)
    began = len(listener.kinds)
    after = _checked_state(method, state, listener.follow(cls, run, state, move))
    if in_force and added_moves.are_listed(game):
        additions.tell_changes(game, state, after, listener.kinds[began:])
    return after


def _refuse_if_illegal(game: Any, state: Any, move: str, base: Any) -> None:
    """An override may hand its `base` any move that the base itself lists."""
    if _busy.listing is game:
        return
    seat = game.mover(state, move) if game.moves_name_their_seat else None
    if move in game.moves(state, seat) or (base and move in base.moves(game, state, seat)):
        return
    with telling.quietly():
        raise IllegalMove(game.why_not(state, move))


def _outcome(cls: Any, method: Method, takes: list[str]) -> Method:
    takes_seat = len(takes) > 1

    def outcome(self: Any, state: Any, seat: int | None = None) -> Any:
        if self.__dict__[WATCH] and is_unchecked(self):
            return checked(outcome, self, state, seat)
        if telling.listener.get() is not None:
            with telling.quietly():
                return outcome(self, state, seat)
        result = method(self, state, seat or 1) if takes_seat else method(self, state)
        if result is None:
            return None
        if result not in OUTCOMES:
            check_outcome(method, result)
        if takes_seat or seat in (None, 1) or self.cooperative:
            return result
        if result == "lost" and self.players > 2:
            blame(
                method, TypeError("With three or more rivals, say who won: def outcome(self, state, seat):")
            )
        return _OPPOSITE.get(result, result)

    return outcome


def check_outcome(method: Method, result: object) -> None:
    """Raise, at the designer's own method, unless what a rule returned is None or an outcome."""
    if result is not None and result not in OUTCOMES:
        offer = did_you_mean(result, OUTCOMES) if isinstance(result, str) else ""
        told = (
            f"{method.__name__} must give None or one of {', '.join(OUTCOMES)}, not {brief(result)}.{offer}"
        )
        blame(method, ValueError(told))


def _score(cls: Any, method: Method, takes: list[str]) -> Method:
    def score(self: Any, state: Any, seat: int | None = None) -> Any:
        if len(takes) == 1:
            total = number_from(method, self, state)
            # A total that is left as the base has it is shared out as the base shares it.
            inherited = seat and self.players > 1 and super(cls, self).score
            return inherited(state, seat) if inherited and total == inherited(state) else total
        if seat is None and not _totals(method):
            return sum(number_from(method, self, state, each) for each in range(1, self.players + 1))
        return number_from(method, self, state, seat)

    return score


def _totals(score: Method) -> bool:
    """Whether a `score` is declared with `seat=None`, and so gives the total itself."""
    return score.__defaults__ == (None,)


def _scene(cls: Any, method: Method, takes: list[str]) -> Method:
    def scene(self: Any, state: Any, seat: int | None = None, ui: Any = None, events: Any = None) -> Any:
        if self.__dict__[WATCH] and is_unchecked(self):
            return checked(scene, self, state, seat, ui, events)
        drawn = _drawn(method, takes[1:], self, state, {"seat": seat, "ui": ui, "events": events})
        if drawn is None:
            _unanswered(method)
        if not hasattr(drawn, "spots"):
            refuse_answer(method, "a pk.Scene", drawn)
        if self.additions.any and type(self).scene is scene:
            additions.show(self, drawn, state, seat or 1, ui or {})
        return drawn

    return scene


def _drawn(method: Method, takes: list[str], game: Any, state: Any, passed: dict[str, Any]) -> Any:
    """What an override leaves out still reaches its base, which would else draw seat 1's view for all."""
    drawer, left_out = outer = _busy.drawing
    given: dict[str, Any] = {"seat": 1, "ui": {}, "events": ()} | (left_out if drawer is game else {})
    given |= {name: value for name, value in passed.items() if value is not None}
    given["events"] = telling.heard_by(given["events"], given["seat"])
    by_name = given.keys() >= set(takes)
    taken = {name: given.pop(name) for name in (takes if by_name else [*given][: len(takes)])}
    _busy.drawing = game, given
    try:
        return method(game, state, **taken) if by_name else method(game, state, *taken.values())
    finally:
        _busy.drawing = outer


def _successors(cls: Any, method: Method, takes: list[str]) -> Method:
    def successors(self: Any, state: Any) -> Any:
        if self.__dict__[WATCH] and is_unchecked(self):
            return checked(successors, self, state)
        if type(self) is cls or "successors" not in shortcuts.for_proofs(self).dropped:
            return _with_added_successors(method, self, state) if self.additions.any else method(self, state)
        return [(move, self.apply(state, move)) for move in self.moves(state)]

    return successors


def _with_added_successors(method: Method, game: Any, state: Any) -> list[tuple[str, Any]]:
    joins = game.additions.moves and added_moves.are_listed(game)
    ways: list[tuple[str, Any]] = added_moves.as_written(game, lambda: list(method(game, state)))
    if joins and (ways or not game.outcome(state)):
        seats = added_moves.seats_of(game, state)
        ways += added_moves.tried(game, state, game.additions.moves.values(), seats).items()
    for _, after in ways if game.additions.terrain else ():
        additions.check_unmoved(game, after)
    # The game's own moves come first, and the added ones last. Either may build a state from nothing.
    if ways and not type(ways[0][1]) is type(ways[-1][1]) is type(state):
        return [(move, additions.carried(state, after)) for move, after in ways]
    return ways


WRAPPERS = {
    "start": _start,
    "moves": _moves,
    "apply": _apply,
    "outcome": _outcome,
    "score": _score,
    "scene": _scene,
    "successors": _successors,
}


def _is_yes_or_no(rule: Method) -> bool:
    """Any answer will do for that, and None is as good as False."""
    return rule.__annotations__.get("return") in (bool, "bool")


def _answering(method: Method, original: Method) -> Method:
    must_answer = "None" not in str(original.__annotations__.get("return"))

    def rule(self: Any, *given: Any, **named: Any) -> Any:
        answer = method(self, *given, **named)
        if answer is None:
            return _unanswered(method) if must_answer else None
        if not (wanted := answers.wanted_by(original)).fits(answer):
            refuse_answer(method, wanted.words, answer)
        return answer

    return rule
