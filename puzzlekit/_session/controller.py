"""Every change to a play: moves, steps along the history, notes, other rules and the mode."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple, Protocol

from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Game, title_of
from puzzlekit._core.contract.parameters import become, explicit
from puzzlekit._core.contract.secrets import keeps_secrets
from puzzlekit._core.contract.tables import forget_tables
from puzzlekit._core.contract.telling import narrate
from puzzlekit._core.playing.attempts import Credit, credit
from puzzlekit._core.playing.history import History
from puzzlekit._core.playing.journal import Hand, Kind, Who
from puzzlekit._core.playing.play import Play, same_rules
from puzzlekit._core.watchdog import watchdog
from puzzlekit._levels.choosing import is_retyped
from puzzlekit._scene.parts import Note
from puzzlekit._storage.keys import rules_key

from .messages import Topic, Topics
from .mode import Editing, Mode, Playing, Showing
from .seating import Seating
from .viewer import Viewer

#: How long a designer's rules may take over one move, or one picture.
RULE_SECONDS = 8.0
_SECONDS_A_REPLAYED_MOVE = 0.005


def guard(moves: int = 0) -> AbstractContextManager[None]:
    """A time limit around the rules, with more for each move that they are to replay."""
    return watchdog(RULE_SECONDS + moves * _SECONDS_A_REPLAYED_MOVE)


class Replaced(NamedTuple):
    """A game that was under way when another took its place."""

    play: Play
    held: Game[Any]
    history: History
    at: int
    bots: dict[int, str | None]


class Owner(Protocol):
    """What a controller needs of its session."""

    asker: Viewer | None

    def attempt(self) -> AbstractContextManager[None]: ...
    def say(self, notice: str) -> None: ...
    def marked(self, what: Topics) -> None: ...
    def leaving(self) -> None: ...
    def accepts_rules(self, game: Game[Any], history: History) -> bool: ...
    def try_position(self, game: Game[Any], state: Any) -> None: ...
    def accept_move(self, events: Sequence[Event]) -> None: ...


class Controller:
    """`game` is the designer's own object, and `play.game` a snapshot of it that only this class replaces.

    If a rule raises, the play stays as it was.
    """

    def __init__(self, play: Play, game: Game[Any], seat: int, owner: Owner) -> None:
        self.play, self.game, self._owner = play, game, owner
        self.seating = Seating(play.game.players, seat)
        self.mode: Mode = Playing()
        #: Counts changes of position, and of rules.
        self.serial = 0
        #: The key of the rules in force, as the journal records it.
        self.rules = rules_key(play.game)
        #: What has changed since the session last sent a frame.
        self.unsent: set[Topic] = set()
        #: What Undo would bring back, until someone plays on or goes elsewhere.
        self.replaced: Replaced | None = None
        game.observe(self._follow_game)

    def mark(self, *what: Topic) -> None:
        """Say what changed."""
        self.unsent.update(what)
        if "position" in what:
            self.serial += 1
            if "move" not in what:
                self.replaced = None
            if "move" in what or isinstance(self.mode, Showing):
                self.mode = Playing()
        self._owner.marked(set(what))

    def close(self) -> None:
        self.game.unobserve(self._follow_game)
        forget_tables(self.play.game)

    # The mode

    def enter(self, mode: Mode) -> None:
        if mode != self.mode:
            self.mode = mode
            self.mark("ui")

    def show(self, move: str | None, seat: int) -> None:
        """Point a move out to a seat, or with None stop. It never closes the editor."""
        if not isinstance(self.mode, Editing):
            self.enter(Playing() if move is None else Showing(move, seat))

    def settle(self) -> None:
        """A level is edited at its opening, so that the verdict is about the level."""
        if isinstance(self.mode, Editing) and self.play.at:
            self.go(0, None)

    # Playing

    def move(self, *moves: str, who: Who = "person") -> None:
        """Play all of the moves, spelt as `apply` takes them, or none. Bots do not answer."""
        play, game = self.play, self.play.game
        with play.all_or_nothing():
            with guard(len(moves)):
                for move in moves[:-1]:
                    self._play(move, game.apply(play.state, move), who)
                after, events = narrate(game, play.state, moves[-1], keeps_secrets(game))
                self._play(moves[-1], after, who)
            self._owner.accept_move(events)
        if who not in ("bot", "clock"):
            self.replaced = None
        self.mark("position", "move")

    def _play(self, move: str, after: Any, who: Who) -> None:
        game = self.play.game
        seat = game.mover(self.play.state, move) if game.players > 1 else 1
        self.play.move(move, after, Hand(who, seat, self.rules))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If the block is left by any exception, an interrupt included, its moves were never played."""
        serial = self.serial
        try:
            with self.play.all_or_nothing():
                yield
        except BaseException:
            if serial != self.serial:
                self.unsent.discard("move")
                self.mark("position", "lines")
            raise

    def record(self, kind: Kind) -> None:
        """Write in the journal what the asker, or else a cell, just did."""
        asker, history = self._owner.asker, self.play.history
        by = Hand("person", asker.seat, self.rules) if asker else Hand("cell", 0, self.rules)
        history.note(kind, history.node_at(self.play.at), by)
        self.mark("journal")

    def credit(self, seat: int) -> Credit:
        """Whether the position on the board is a seat's own work."""
        return credit(self.play.history, self.play.at, seat, self.rules)

    def note(self, seat: int, note: Note) -> None:
        for each in range(1, self.play.game.players + 1) if note.everyone else (seat,):
            ui = self.mode.ui if isinstance(self.mode, Editing) else self.play.ui(each)
            ui.update(note.changes)
            for key in [key for key, value in note.changes.items() if value is None]:
                del ui[key]
        self._owner.say("")
        self.mark("ui")

    def go(self, index: int, kind: Kind | None = "jump") -> None:
        """Stand after `index` moves of the line. With no `kind`, the journal is not told."""
        before = self.play.at
        with guard(moves=len(self.play.history.line)):
            self.play.go(index)
        if kind and (self.play.at != before or (kind == "restart" and self.play.history.looking_back)):
            self.record(kind)
        self.mark("position")

    def restart(self) -> None:
        self.go(0, "restart")

    def follow(self, node: int) -> None:
        """Stand at the end of another line of the tree."""
        with guard(moves=len(self.play.history.moves)):
            self.play.follow(node)
        self.record("jump")
        self.mark("position", "lines")

    @contextmanager
    def replacing(self) -> Iterator[None]:
        """Remember the game under way, which the block takes off the board."""
        play, serial = self.play, self.serial
        before = Replaced(play, self.game, play.history, play.at, self.seating.named())
        # Pressing New game twice should not lose the way back.
        kept = self.replaced or (before if play.at else None)
        yield
        if serial != self.serial:
            self.replaced = kept

    def bring_back(self, replaced: Replaced) -> None:
        if replaced.play is not self.play:
            self.open(replaced.play, replaced.play.game.replace())
            self.return_to(replaced.held)
        if replaced.history is not self.play.history:
            self.adopt(self.game, replaced.history)
        self.go(replaced.at)

    # Changing the rules

    def _follow_game(self, _: object) -> None:
        with self._owner.attempt():
            if explicit(self.game) != explicit(self.play.game):
                try:
                    self.adopt(self.game)
                finally:
                    # If the replay was refused, the designer's object goes back to the rules on the board.
                    self.return_to(self.game)

    def follow_variables(self) -> None:
        """Replay, if a cell has changed something that the rules read."""
        if self.play.is_outdated():
            with self._owner.attempt():
                self.adopt(self.game)

    def adopt(self, game: Game[Any], history: History | None = None) -> None:
        """Replay under other rules, or take up another of the play's histories."""
        play, before, kept = self.play, self.play.game, self.play.history
        history = history or (kept if is_retyped(before, game) else play.history_for(game))
        outdated = play.is_outdated()
        refusal = f"That change was not made, and you are still playing {title_of(before)} as it was."
        if not self._owner.accepts_rules(game, history):
            self._owner.say(refusal)
            return
        try:
            with guard(len(history.line)):
                play.change(game, history, self._owner.try_position)
        except Exception:
            self._owner.say(refusal)
            raise
        self._hold(game)
        if history is kept and same_rules(game, before) and not outdated:
            self.mark("display")
            return
        self.rules = rules_key(play.game)
        self.mark("rules", "position")
        if history is not kept:
            self.mark("history")

    def open(self, play: Play, game: Game[Any]) -> None:
        """Take up a loaded play. What was on the board goes to its shelf, if it is the same game."""
        with self.replacing():
            self._open(play, game)

    def _open(self, play: Play, game: Game[Any]) -> None:
        self._owner.leaving()
        if isinstance(game, type(self.game)) or isinstance(self.game, type(game)):
            # A save's shelf may well hold what was on the board, and each load would double it.
            histories = (*self.play.shelf, self.play.history, *play.shelf, play.history)
            distinct = {(h.seed, repr(h.level), h.last_by_hand, *h.moves, *h.parents): h for h in histories}
            play.shelf = [kept for kept in distinct.values() if kept.moves and kept is not play.history]
        self.play, self.mode, self.rules = play, Playing(), rules_key(play.game)
        self._hold(game)
        self.mark("rules", "position", "history")

    def return_to(self, held: Game[Any]) -> None:
        """Follow the designer's own object again, which takes on the parameters of the board."""
        self._hold(held)
        become(held, self.play.game)

    def _hold(self, game: Game[Any]) -> None:
        if game is not self.game:
            self.game.unobserve(self._follow_game)
            self.game = game
            game.observe(self._follow_game)
        self.seating.fit(game.players)
