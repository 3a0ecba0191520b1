"""Stores each change to a table before anyone hears of it, and each game as an ordinary save."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import explicit
from puzzlekit._core.disk import write_atomically
from puzzlekit._core.errors import SaveError
from puzzlekit._core.playing.history import History
from puzzlekit._core.playing.journal import Entry
from puzzlekit._core.playing.play import Play, same_rules
from puzzlekit._core.values import encode
from puzzlekit._lab.results.result import what_changed
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._storage.keys import level_key
from puzzlekit._storage.saves import json_data, writing
from puzzlekit._storage.saves.histories import if_any

from . import record
from .chat import Chat
from .lobby import BOT
from .people import Person
from .record import Line, Stored

#: After this many additions the file is written afresh, so that notes and chat cannot make it grow for ever.
_MOST_ADDITIONS = 5000

log = logging.getLogger("puzzlekit")


class _Left(NamedTuple):
    """The game that Undo may bring back, with what its save says of it."""

    history: History
    file: Path
    sitters: dict[int, str]
    changes: list[str]


class Recorder(Pane):
    """It compares the table with what the file already holds, so it does not matter who made a change."""

    name = "recorder"

    def __init__(
        self, session: Session, folder: Path, stored: Stored, people: dict[str, Person], chat: Chat
    ) -> None:
        super().__init__(session)
        self.plays, self._file = folder / "plays", folder / record.FILE
        self._heading, self._people, self._chat = stored.heading(), people, chat
        #: The game in the file, its number, and who has sat where in it.
        self._game, self._history, self._number = session.play.game, session.play.history, stored.number
        self._sitters: dict[int, str] = {}
        self._bots: dict[int, str | None] = {}
        #: The rules of its last move, or of a later change. One after its end belongs to the next game.
        self._played_under = self._game
        self._changes: list[str] = []
        self._over = bool(self._game.outcome(session.play.state))
        self._saved: object = None
        self._left: _Left | None = None
        self._additions = _MOST_ADDITIONS
        #: Called when the session is closed under the table, as it is with its workbench.
        self.on_close: Callable[[], None] = lambda: None
        self._forget()

    def close(self) -> None:
        self.on_close()

    def _forget(self) -> None:
        self._nodes = self._entries = self._said = 0
        self._last: Entry | None = None
        self._place: object = None
        self._lobby: Line | None = None
        self._notes: dict[int, dict[str, Any]] = {}

    def store(self) -> None:
        """Raises SaveError if the change could not be stored."""
        try:
            self._store()
        except OSError as error:
            # The last line may be torn, and nothing can follow it.
            self._additions = _MOST_ADDITIONS
            log.warning("The table could not be stored: %s", error)
            raise SaveError("The host could not store that, as if its disk were full. Try again.") from None

    def _store(self) -> None:
        play, journal = self.session.play, self.session.play.history.journal
        if play.history is not self._history:
            self._change_game()
        elif self.session.seating.gathering and self._sitters:
            self.save_play()
            self._sitters = {}
        elif not same_rules(self._played_under, play.game) and self._is_under_way():
            self._note_change()
        taken_back = self._entries and journal[self._entries - 1 : self._entries] != [self._last]
        other = play.history is not self._history or play.game is not self._game
        if not (other or taken_back or self._additions >= _MOST_ADDITIONS):
            if line := self._news():
                record.append(self._file, [line], durable=not line.keys().isdisjoint(("played", "lobby")))
                self._additions += 1
            return
        self._forget()
        self._game, self._history, self._additions = play.game, play.history, _MOST_ADDITIONS
        record.rewrite(
            self._file, [self._heading, {"game": self._described(play.game, play.history)}, self._news()]
        )
        self._additions = 0

    def _change_game(self) -> None:
        play, replaced = self.session.play, self.session.controller.replaced
        self.save_play()
        left = _Left(self._history, self._save_file, self._sitters, self._changes)
        self._number += self._history.last_by_hand is not None
        self._sitters, self._bots, self._changes = {}, {}, []
        self._played_under, self._over = play.game, False
        if (back := self._left) and back.history is play.history:
            # It is still one game, and a study must not find it twice.
            self._sitters, self._changes = back.sitters, back.changes
            with suppress(FileNotFoundError):
                back.file.replace(self._save_file)
        if not replaced or replaced.history is left.history:
            self._left = left if replaced else None

    @property
    def _save_file(self) -> Path:
        return self.plays / f"game-{self._number}.json"

    def _is_under_way(self) -> bool:
        session = self.session
        return session.play.history is self._history and not (session.seating.gathering or self._over)

    def _note_change(self) -> None:
        play = self.session.play
        if play.history.moves:
            change = what_changed(self._played_under, play.game) or "a rule was rewritten"
            self._changes.append(f"{change} after move {play.at}")
        self._played_under = play.game

    def _described(self, game: Game[Any], history: History) -> Line:
        return {
            "number": self._number,
            "name": type(game).__name__,
            "key": level_key(game, as_typed=True),
            "parameters": encode(explicit(game)),
            "seed": history.seed,
            "setup": encode(history.setup),
        }

    def _news(self) -> Line:
        """All that differs from the file, as one line, so that a kill cannot leave half of a change."""
        play, history, seating = self.session.play, self.session.play.history, self.session.seating
        line: Line = {}
        place = len(history.journal), history.node_at(len(history.line)), play.at
        if place != self._place:
            with self.session.guard():
                digest = play.game.digest(play.state)
            line["played"] = {
                "moves": list(zip(history.parents[self._nodes :], history.moves[self._nodes :], strict=True)),
                "journal": [[e.kind, e.node, *e.by, e.when] for e in history.journal[self._entries :]],
                "line": place[1],
                "at": play.at,
                "digest": digest,
            }
            self._place, self._nodes, self._entries = place, len(history.moves), len(history.journal)
            self._last = history.journal[-1] if history.journal else None
        notes = {seat: dict(ui) for seat, ui in history.ui.items() if ui != self._notes.get(seat, {})}
        if notes:
            line["notes"] = {seat: encode(ui) for seat, ui in notes.items()}
            self._notes |= notes
        lobby = {
            "gathering": seating.gathering,
            "people": [[each.id, each.name, each.seat] for each in self._people.values() if each.name],
            "bots": {seat: bot or BOT for seat, bot in seating.named().items()},
        }
        if lobby != self._lobby:
            line["lobby"] = self._lobby = lobby
        if not seating.gathering:
            self._sitters, self._bots = self._sitters | seating.people, seating.named()
        if self._chat.lines and self._chat.lines[-1][0] > self._said:
            line["chat"] = [said for said in self._chat.lines if said[0] > self._said]
            self._said = self._chat.lines[-1][0]
        return line

    def changed(self, what: Topics) -> None:
        self.store()

    def sent(self, what: Topics) -> None:
        play = self.session.play
        if "position" in what and "rules" not in what:
            self._over = bool(play.game.outcome(play.state))
        if "move" in what:
            self._played_under = play.game
            if self._over:
                self.save_play()

    def save_play(self, still_open: bool = False) -> None:
        """Write the game that the file holds into `plays`, if the guests have moved in it."""
        history, session = self._history, self.session
        under_way = still_open and self._is_under_way()
        version = self._number, len(history.journal), len(self._changes), under_way
        if not self._sitters or history.last_by_hand is None or version == self._saved:
            return
        try:
            with session.guard(moves=2 * len(history.moves)):
                document = writing.document(Play(self._played_under, history), self._bots)
            document["people"] = {str(seat): name for seat, name in sorted(self._sitters.items())}
            document |= if_any(changes=self._changes, under_way=under_way)
            self.plays.mkdir(exist_ok=True)
            write_atomically(self._save_file, json_data.dumps(document, readable=True))
            self._saved = version
        except Exception as error:
            log.warning("Game %d of the table could not be saved: %s", self._number, error)
