"""One play, the game that the designer holds, the viewers, and one queue for all changes."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import accumulate
from typing import Any, ClassVar

from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.parameters import become, explicit
from puzzlekit._core.contract.tables import forget_tables
from puzzlekit._core.errors import IllegalMove, ParameterError, SaveError
from puzzlekit._core.faults import Fault
from puzzlekit._core.playing.attempts import Credit, credit
from puzzlekit._core.playing.history import History
from puzzlekit._core.playing.journal import Hand, Kind, Who
from puzzlekit._core.playing.play import Play, same_rules
from puzzlekit._scene.parts import Note
from puzzlekit._scene.scene import Scene
from puzzlekit._storage.keys import rules_key
from puzzlekit._storage.stores import Stores

from .pictures import Log, drawn
from .privacy.seat_secrets import keeps_secrets, told_moves
from .privacy.watching import watchers_scene
from .seating import Seating
from .viewer import Viewer
from .watchdog import watchdog

#: How long a designer's rules may take over one move, or one picture.
RULE_SECONDS = 8.0
_SECONDS_A_REPLAYED_MOVE = 0.005

log = logging.getLogger("puzzlekit")


class Pane:
    """The session's half of a part of the workbench. The page's half is the script of the same name.

    Every method is called with the session held. From a timer or another thread, take it with
    `with session.attempt():`, which also shows an exception beside the board and sends what changed.
    """

    name: ClassVar[str]
    #: Whether it gives away how to win. A session without hints leaves it out, and asks it only to
    #: `rehearse`.
    spoils: ClassVar[bool] = False
    #: What a guest may ask of it. With None, a guest is not sent its model either.
    guest_verbs: ClassVar[tuple[str, ...] | None] = None

    def __init__(self, session: Session) -> None:
        self.session = session

    def model(self, viewer: Viewer) -> Any:
        """JSON data for a viewer's page. It is asked for on every frame, and sent only if it differs."""
        return None

    def handle(self, viewer: Viewer, do: str, **values: Any) -> None:
        """The page's `send("undo", {...})` calls `on_undo(viewer, ...)`."""
        getattr(self, f"on_{do}")(viewer, **values)

    def changed(self, what: set[str]) -> None:
        """Called before a frame is sent, so keep it quick. `what` holds any of:

        "rules" (class or parameters), "display" (reveal, sound, animation), "history" (another level, seed or
        save), "position", "move" (one was just played), "ui", "seats" (bots or watchers), "lines" (names),
        "journal" (an entry that is no move), "progress" (merged or cleared).
        """

    def settle(self) -> None:
        """Called when a change ends on a position that no move led to. It may play on from there."""

    def sent(self, what: set[str]) -> None:
        """As `changed`, once the frame is on its way."""

    def leaving(self) -> None:
        """Called before the play, or the class of its game, gives way to another."""

    def rehearse(self, game: Game[Any], history: History) -> Fault | None:
        """A chance to try a designer's rules somewhere safe before the kernel replays a history with them."""
        return None

    def close(self) -> None:
        """Stop all timers and background work."""


class Session:
    """`game` is the designer's own object, and `play.game` a snapshot of it that only this class replaces.

    Clicks and cells run on different threads, so every change is made inside `change` or `attempt`.
    """

    def __init__(self, play: Play, game: Game[Any], seat: int = 1, stores: Stores | None = None) -> None:
        self.stores = stores or Stores.usual()
        self.play = play
        self.game = game
        self.seating = Seating(play.game.players, seat)
        self.viewers: dict[str, Viewer] = {}
        #: The viewer whose message is being dealt with.
        self.asker: Viewer | None = None
        self.panes: list[Pane] = []
        #: Whether players may have hints, solutions, verdicts and a bot's help.
        self.hints = True
        self._withheld: list[Pane] = []
        self.fault: Fault | None = None
        #: The latest news for everyone, which a viewer who comes later gets too.
        self.notice = ""
        #: Counts changes of position, and of rules.
        self.serial = 0
        #: The key of the rules in force, as the journal records it.
        self.rules = rules_key(play.game)
        #: The level editor's `ui` while it is open.
        self.editor: dict[str, Any] | None = None
        #: A move to point out on the board, until the position changes. Mark "ui" after setting it.
        self.pointer: str | None = None
        #: The seat that is shown it.
        self.pointer_seat = 1
        self.closed = False
        #: Set by the protocol: send a frame, and send a one-off message to a pane's `receive`.
        self.on_frame: Callable[[set[str]], None] = lambda what: None
        self.tell: Callable[[str, Any], None] = lambda pane, data: None
        #: Called when a change is complete and sent. It may begin another.
        self.on_rest: Callable[[], None] = lambda: None
        #: Stores moves before anyone hears of them. If it raises, they were never played.
        self.on_move: Callable[[], None] | None = None
        self.lock = threading.RLock()
        self._depth = 0
        self._what: set[str] = set()
        self._events: Sequence[Event] | None = None
        #: By seat, and whether they are for guests.
        self._scenes: dict[tuple[int, bool], Scene] = {}
        self._public_scenes: dict[int, Scene] = {}
        self._guests_game: Game[Any] | None = None
        self._log = Log()
        self._unsettled = False
        game.observe(self._follow_game)

    def begin(self, panes: Iterable[type[Pane]], hints: bool = True) -> None:
        """Put the panes that a front end shows around the board."""
        with self.attempt():
            self.hints = hints
            for pane in panes:
                (self.panes if hints or not pane.spoils else self._withheld).append(pane(self))
            self.mark("rules", "position", "history")

    # The queue

    @contextmanager
    def change(self) -> Iterator[None]:
        """Hold the session, then send what changed. Exceptions reach the caller."""
        with self.lock:
            self._depth += 1
            try:
                yield
            finally:
                try:
                    if self._depth == 1:
                        self._settle()
                        self.publish()
                finally:
                    self._depth -= 1
                if not self._depth:
                    self.on_rest()

    def _settle(self) -> None:
        for pane in self.panes if self._unsettled else ():
            with self.reporting():
                pane.settle()
        self._unsettled = False

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block is left by any exception, an interrupt included, its moves were never played."""
        serial = self.serial
        try:
            with self.play.all_or_nothing():
                yield
        except BaseException:
            if serial != self.serial:
                self._what.discard("move")
                self._log = Log()
                self.mark("position", "lines")
            raise

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """As `change`, for callbacks: an exception is shown beside the board."""
        with self.change(), self.reporting():
            yield

    @contextmanager
    def asked_by(self, viewer: Viewer | None) -> Iterator[None]:
        before, self.asker = self.asker, viewer
        try:
            yield
        finally:
            self.asker = before

    def require_hints(self) -> None:
        """Refuse what would give something away, where hints are off."""
        if not self.hints:
            raise IllegalMove("This game is being played without hints.")

    def require_seat(self, seat: int) -> None:
        """Refuse an asker who may not act for a seat."""
        asker, seating = self.asker, self.seating
        if asker is None:
            return
        if asker.watching:
            raise IllegalMove("You are watching. Take a seat to play.")
        if not asker.guest:
            if seat in seating.people:
                raise IllegalMove(f"{seating.people[seat]} has seat {seat}. To play, open the table's link.")
        elif seating.gathering:
            raise IllegalMove("The game has not begun.")
        elif self.editor is not None:
            raise IllegalMove("The host is changing the level.")

    def other_people(self, viewer: Viewer) -> dict[int, str]:
        """By seat, the names of those besides this viewer who are playing."""
        if self.seating.hosted:
            own = viewer.own_seat if viewer.guest else None
            found = {seat: name for seat, name in self.seating.people.items() if seat != own}
        else:
            others = (v for v in self.viewers.values() if v.person != viewer.person and not v.watching)
            found = {v.seat: f"seat {v.seat}" for v in others if self.play.game.players > 1}
        return {seat: found[seat] for seat in sorted(found) if seat not in self.seating.bots}

    def name_of(self, viewer: Viewer) -> str:
        if self.seating.hosted and not viewer.guest:
            return "The host"
        return self.seating.people.get(viewer.seat, f"Seat {viewer.seat}")

    def say(self, notice: str, everyone: bool = False) -> None:
        """A notice for the viewer who asked; with no asker, for everyone but the guests."""
        if self.asker and not everyone:
            self.asker.notice = notice
            return
        self.notice = notice
        for viewer in self.viewers.values():
            viewer.notice = "" if viewer.guest else notice

    @contextmanager
    def reporting(self) -> Iterator[None]:
        try:
            yield
        except (IllegalMove, ParameterError, SaveError) as refusal:
            self.say(str(refusal))
        except Exception as error:
            self.report(Fault.of(error))

    def report(self, fault: Fault) -> None:
        if fault != self.fault:
            log.error("%s", fault)
        self.fault = fault

    def mark(self, *what: str) -> None:
        """Say what changed, in the words of `Pane.changed`."""
        self._what.update(what)
        if {"position", "ui", "display"}.intersection(what):
            self._scenes = {}
        if {"rules", "display"}.intersection(what):
            self._log, self._guests_game = Log(), None
        if {"position", "display"}.intersection(what):
            self._public_scenes = {}
        if "position" in what:
            for viewer in self.viewers.values():
                # A teammate's move does not take a question away from someone who is about to answer it.
                viewer.warning = viewer.warning if "move" in what and self._still_open(viewer) else None
            self.serial += 1
            self.fault, self.pointer, self._events = None, None, None
            self.say("", everyone=True)
            self._unsettled = "move" not in what

    def _still_open(self, viewer: Viewer) -> bool:
        game, play, seat = self.play.game, self.play, viewer.seat
        if not viewer.warning:
            return False
        return game.board_key(play.states[play.at - 1], seat) == game.board_key(play.state, seat)

    def publish(self) -> None:
        what, self._what = self._what, set()
        if self.closed:
            return
        for pane in self.panes if what else ():
            with self.reporting():
                pane.changed(what)
        self.on_frame(what)
        fault = self.fault
        for pane in self.panes if what else ():
            with self.reporting():
                pane.sent(what)
        if self.fault is not fault:
            self.on_frame(set())

    def guard(self, moves: int = 0) -> AbstractContextManager[None]:
        """A time limit around the rules, with more for each move that they are to replay."""
        return watchdog(RULE_SECONDS + moves * _SECONDS_A_REPLAYED_MOVE)

    def watched_seats(self) -> set[int]:
        return {viewer.seat for viewer in self.viewers.values() if not viewer.watching}

    # Playing

    @property
    def events(self) -> Sequence[Event]:
        """Those of the move that led to the position."""
        if self._events is None:
            play, index = self.play, self.play.at - 1
            self._events = play.game.events(play.states[index], play.spelt(index)) if play.at else ()
        return self._events

    def game_for(self, guest: bool) -> Game[Any]:
        """The rules on the board. What the designer reveals is not revealed to guests."""
        if not (guest and self.play.game.reveal):
            return self.play.game
        if self._guests_game is None:
            self._guests_game = self.play.game.replace(reveal=False)
        return self._guests_game

    def scene(self, seat: int, guest: bool = False) -> Scene:
        """What a seat sees. All its viewers share one."""
        if (seat, guest) not in self._scenes:
            play, game, events = self.play, self.game_for(guest), self.events
            if game is not play.game and play.at:
                events = game.events(play.states[play.at - 1], play.spelt(play.at - 1))
            scene = drawn(game, play.state, seat, play.ui(seat), events, guest)
            self._scenes[seat, guest] = self._log.completed(scene, play, game, seat, guest)
        return self._scenes[seat, guest]

    def public_scene(self, seat: int) -> Scene:
        """As much of a seat's picture as every seat may know."""
        if seat not in self._public_scenes:
            self._public_scenes[seat] = watchers_scene(
                self.game_for(guest=True), self.play.state, seat, lambda each: self.scene(each, True).log
            )
        return self._public_scenes[seat]

    def keeps_secrets_from(self, viewer: Viewer) -> bool:
        return keeps_secrets(self.game_for(viewer.guest), viewer.guest)

    def spelt_for(self, viewer: Viewer, nodes: Iterable[int]) -> list[str]:
        """Moves of the history, as far as a viewer may know them."""
        if self.keeps_secrets_from(viewer):
            return told_moves(self.play.history, nodes, viewer.own_seat)
        return self.play.history.spelt(nodes)

    def move(self, *moves: str, who: Who = "person") -> None:
        """Play all of the moves, spelt as `apply` takes them, or none if a rule raises.

        Bots do not answer.
        """
        play, game = self.play, self.play.game
        with self.guard(len(moves)):
            states = list(accumulate(moves, game.apply, initial=play.state))
            events = game.events(states[-2], moves[-1])
            _probe(game, states[-1])
            seen = {(v.seat, v.guest and not game.reveal) for v in self.viewers.values() if not v.watching}
            scenes = {
                (seat, guest): drawn(game, states[-1], seat, play.ui(seat), events, guest)
                for seat, guest in seen or {(self.seating.seat, False)}
            }
            movers = list(map(game.mover, states, moves)) if game.players > 1 else [1] * len(moves)
        with play.all_or_nothing() if len(moves) > 1 or self.on_move else nullcontext():
            for move, after, seat in zip(moves, states[1:], movers, strict=True):
                play.move(move, after, Hand(who, seat, self.rules))
            if self.on_move:
                self.on_move()
        self.mark("position", "move")
        self._events = events
        with self.guard():
            self._scenes = {
                key: self._log.completed(scene, play, game, *key) for key, scene in scenes.items()
            }

    def record(self, kind: Kind) -> None:
        """Write in the journal what the asker, or else a cell, just did."""
        by = Hand("person", self.asker.seat, self.rules) if self.asker else Hand("cell", 0, self.rules)
        self.play.history.note(kind, self.play.history.node_at(self.play.at), by)
        self.mark("journal")

    def credit(self, seat: int) -> Credit:
        """Whether the position on the board is a seat's own work."""
        return credit(self.play.history, self.play.at, seat, self.rules)

    def ui(self, seat: int) -> dict[str, Any]:
        return self.play.ui(seat) if self.editor is None else self.editor

    def note(self, seat: int, note: Note) -> None:
        for each in range(1, self.play.game.players + 1) if note.everyone else (seat,):
            ui = self.ui(each)
            ui.update(note.changes)
            for key in [key for key, value in note.changes.items() if value is None]:
                del ui[key]
        self.say("")
        kept = {key: scene for key, scene in self._scenes.items() if key[0] != seat and not note.everyone}
        self.mark("ui")
        self._scenes = kept

    def go(self, index: int, kind: Kind | None = "jump") -> None:
        """Stand after `index` moves of the line. With no `kind`, the journal is not told."""
        before = self.play.at
        with self.guard(moves=len(self.play.history.line)):
            self.play.go(index)
        if kind and (self.play.at != before or (kind == "restart" and self.play.history.looking_back)):
            self.record(kind)
        self.mark("position")

    def restart(self) -> None:
        self.go(0, "restart")

    def follow(self, node: int) -> None:
        """Stand at the end of another line of the tree."""
        with self.guard(moves=len(self.play.history.moves)):
            self.play.follow(node)
        self.record("jump")
        self.mark("position", "lines")

    # Changing the rules

    def _follow_game(self, _: object) -> None:
        with self.attempt():
            if explicit(self.game) != explicit(self.play.game):
                try:
                    self.adopt(self.game)
                finally:
                    # If the replay was refused, the designer's object goes back to the rules on the board.
                    become(self.game, self.play.game)

    def adopt(self, game: Game[Any], history: History | None = None) -> None:
        """Replay under other rules. If they raise, the old rules and position stay."""
        play, before, kept = self.play, self.play.game, self.play.history
        if self.asker and game.reveal and not before.reveal:
            self.require_hints()
        history = history or play.history_for(game)
        if history is kept and same_rules(game, before):
            play.change(game)
            if self.fault:
                self.fault = None
                self.say("")
            self.mark("display")
        else:
            refusal = f"That change was not made, and you are still playing {title_of(before)} as it was."
            for pane in () if type(game) is type(before) else (*self.panes, *self._withheld):
                if fault := pane.rehearse(game, history):
                    self.say(refusal)
                    self.report(fault)
                    return
                pane.leaving()
            try:
                with self.guard(len(history.line)):
                    play.change(game, history, _probe_with_scene)
            except Exception:
                self.say(refusal)
                raise
            self.rules = rules_key(play.game)
            self.mark("rules", "position", *(() if history is kept else ("history",)))
        self._hold(game)

    def open(self, play: Play, game: Game[Any]) -> None:
        """Take up a loaded play. What was on the board goes to its shelf, if it is the same game."""
        for pane in self.panes:
            pane.leaving()
        if isinstance(game, type(self.game)) or isinstance(self.game, type(game)):
            # A save's shelf may well hold what was on the board, and each load would double it.
            histories = (*self.play.shelf, self.play.history, *play.shelf, play.history)
            distinct = {(h.seed, repr(h.level), h.last_by_hand, *h.moves, *h.parents): h for h in histories}
            play.shelf = [kept for kept in distinct.values() if kept.moves and kept is not play.history]
        self.play, self.editor, self.rules = play, None, rules_key(play.game)
        self._hold(game)
        self.mark("rules", "position", "history")

    def _hold(self, game: Game[Any]) -> None:
        if game is not self.game:
            self.game.unobserve(self._follow_game)
            self.game = game
            game.observe(self._follow_game)
        self.seating.fit(game.players)
        for viewer in self.viewers.values():
            viewer.seat = min(viewer.seat, game.players)

    def close(self) -> None:
        with self.lock:
            if not self.closed:
                self.game.unobserve(self._follow_game)
                for pane in (*self.panes, *self._withheld):
                    with self.reporting():
                        pane.close()
                self.closed = True
                self.panes, self._withheld = [], []
                forget_tables(self.play.game)


def _probe(game: Game[Any], state: Any) -> None:
    """Raise now, before the position is left, whatever showing the new one would raise."""
    game.outcome(state)
    game.moves(state)


def _probe_with_scene(game: Game[Any], state: Any) -> None:
    _probe(game, state)
    drawn(game, state, 1, {}, ())
