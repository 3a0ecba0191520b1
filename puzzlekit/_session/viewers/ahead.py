"""Pictures of the legal moves, sent ahead so that a page can answer a click without waiting.

They are drawn from redrawn states and never from the true one. So neither a picture nor the lack of one can
tell a viewer anything that `redraw` hides. Each is only a guess, which the session's answer overrules.
"""

import json
import time
from collections.abc import Callable, Iterator
from typing import Any

from puzzlekit._core.chance import Stream
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import unkept_secret
from puzzlekit._core.frozen import with_fields
from puzzlekit._core.watchdog import RuleTimeout, watchdog
from puzzlekit._scene.parts import Action, Note
from puzzlekit._scene.scene import Scene
from puzzlekit._session.messages import Message
from puzzlekit._session.privacy.pictures import drawn
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed

from .board import Input, LiveBoard, move_of, noted

#: The limits for one position. Moves that are past them wait for the session's answer.
MAX_MOVES = 24
MAX_BYTES = 200_000
MAX_SECONDS = 0.25
#: Rules so slow that one move passes the limit are left alone for this many pictures.
_REST = 20
#: A move must give the same position from this many redrawn states, and the same scene from the first few.
_REDRAWS, _SCENES = 16, 3
_OPENINGS = 4


class Ahead:
    """Works on one move at a time, and lets go of the session in between, so that a click can go first."""

    def __init__(self, session: Session, board: LiveBoard, post: Callable[[Message], None]) -> None:
        self._session, self._board, self._post = session, board, post
        # The first wait leaves the processor to the frame that has just been sent.
        self._begin, self._go_on = Delayed(0.03, self._step), Delayed(0.001, self._step)
        self._work: Iterator[None] | None = None
        self._spent = 0.0
        self._resting = 0
        #: Whether these rules hide nothing but luck, once that is known.
        self._open: bool | None = None
        #: Whether the page was last sent any. It is then told when there are none.
        self._offered = False

    def start(self, new_rules: bool) -> None:
        """Drop what is under way, and begin on the picture that the viewer has now."""
        self.stop()
        self._resting = 0 if new_rules else max(0, self._resting - 1)
        self._open = None if new_rules else self._open
        if self._open is not False:
            self._work, self._spent = self._prepare(), 0
            self._begin.start()

    def stop(self) -> None:
        self._work = None
        self._begin.cancel()
        self._go_on.cancel()

    def _step(self) -> None:
        with self._session.lock:
            if self._work is None or self._session.closed:
                return
            began = _effort()
            try:
                next(self._work)
            except StopIteration:
                self._work = None
            else:
                self._spent += _effort() - began
                self._go_on.start()

    def _prepare(self) -> Iterator[None]:
        session, board, seat = self._session, self._board, self._board.viewer.seat
        game, pictures, size = session.play.game, [], 0
        draft = board.diff.fork()
        wanted = not (self._resting or session.seating.bots or session.editing)
        if wanted and self._open is None:
            self._open = self._tried(_hides_only_luck, game, seat)
        states = (wanted and self._open and self._tried(_redrawn, game, session.play.state, seat)) or []
        choices = (states and self._tried(_choices, game, states[0], seat, board)) or []
        for action, inputs in choices[:MAX_MOVES]:
            yield
            if self._spent > MAX_SECONDS:
                break
            trial = draft.fork()
            guess = self._tried(_guess, game, states, seat, session.play.ui(seat), action)
            frame = guess and self._tried(board.frame_ahead, trial, states[0], *guess)
            if frame and "full" not in frame and size + (more := len(json.dumps(frame))) <= MAX_BYTES:
                size += more
                draft.keep_sprites(trial)
                pictures.append([inputs, frame])
        if pictures or self._offered:
            board.diff.keep_sprites(draft)
            keyed = [spot.id for spot in board.scene.spots.values() if spot.keys] if pictures else []
            self._post({"pictures": pictures, "keyed": keyed})
        self._offered = bool(pictures)

    def _tried(self, work: Callable[..., Any], *arguments: Any) -> Any:
        """A rule that fails on a move that nobody has played is reported if they do play it."""
        try:
            with watchdog(MAX_SECONDS, _effort):
                return work(*arguments)
        except RuleTimeout:
            self._resting = _REST
        except Exception:
            return None
        return None


def _effort() -> float:
    """Processor time, which a busy machine does not stretch, and a little more for a rule that sleeps."""
    return time.process_time() + time.monotonic() / 20


def _but_for_luck(state: Any) -> Any:
    return with_fields(state, seed=0) if hasattr(state, "seed") else state


def _alike(states: Iterator[Any]) -> list[Any]:
    """The states, if they differ in nothing but the luck to come. Otherwise none."""
    found = [next(states)]
    first = _but_for_luck(found[0])
    for state in states:
        if _but_for_luck(state) != first:
            return []
        found.append(state)
    return found


def _redrawn(game: Game[Any], state: Any, seat: int) -> list[Any]:
    """States that the seat cannot tell from this one: one if nothing is hidden, and none if a fact is."""
    states = _alike(game.redraw(state, seat, Stream(n, "ahead")) for n in range(_REDRAWS))
    return states[:1] if all(each == states[0] for each in states) else states


def _hides_only_luck(game: Game[Any], seat: int) -> bool:
    """Where a game hides facts, even one that could be deduced is the player's to find."""
    openings = (game.start(seed) for seed in range(_OPENINGS))
    return not unkept_secret(game) and all(_redrawn(game, opening, seat) for opening in openings)


def _choices(game: Game[Any], state: Any, seat: int, board: LiveBoard) -> list[tuple[Action, list[Input]]]:
    """Each action of the scene that plays a legal move, with the inputs that stand for it."""
    legal = set(game.moves(state, seat))
    found: dict[tuple[str | None, str], tuple[Action, list[Input]]] = {}
    for way, action in board.inputs():
        if move_of(action) in legal:
            found.setdefault((move_of(action), repr(action)), (action, []))[1].append(way)
    return list(found.values())


def _guess(
    game: Game[Any], states: list[Any], seat: int, ui: dict[str, Any], action: Action
) -> tuple[Any, Scene] | None:
    """The position and scene that an action leads to, unless luck has a say in them."""
    move = move_of(action) or ""
    ui = noted(ui, action) if isinstance(action, Note) else ui
    afters = _alike(game.apply(state, move) for state in states)
    scenes = [
        drawn(game, after, seat, dict(ui), game.events(state, move))
        for state, after in zip(states[:_SCENES], afters, strict=False)
    ]
    return (afters[0], scenes[0]) if scenes and all(each == scenes[0] for each in scenes[1:]) else None
