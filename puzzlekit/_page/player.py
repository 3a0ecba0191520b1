"""The page's session, and the messages between it and the one view that the page has."""

import json
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.playing.history import History
from puzzlekit._core.playing.play import Play
from puzzlekit._core.values import decode, is_opaque, revived
from puzzlekit._sending.script import CARRIED
from puzzlekit._session import turns
from puzzlekit._session.messages import Message
from puzzlekit._session.pane import Pane
from puzzlekit._session.panes.levels.level_map import LevelMap
from puzzlekit._session.panes.levels.library import library_of
from puzzlekit._session.panes.outcome import Outcome
from puzzlekit._session.panes.store import StorePane
from puzzlekit._session.panes.timeline import Timeline
from puzzlekit._session.session import Session, log
from puzzlekit._session.viewers.connections import Connections
from puzzlekit._storage.stores import Stores
from puzzlekit._storage.transcripts import transcript_digest

from .keeping import Keeping, set_aside
from .panes import Page, PlayersSeats

_FAULT = {"message": "Something went wrong in this game's rules. Its designer would like to know."}
_LOST = "The play that this browser kept could not be opened, so this is a new one."


class Setting(NamedTuple):
    """What the designer exported, as the page holds it. `parameters` and `setup` are encoded as in a save."""

    #: The name of the module whose `GAME` is the class. Its `OBJECTS` are the functions that JSON cannot
    #: hold.
    module: str
    source: tuple[str, str]
    parameters: dict[str, Any]
    seed: str
    setup: Any
    seat: int
    bots: dict[str, str | None]
    hints: bool
    #: Under this the browser keeps the play.
    key: str = ""
    #: Plays from the notebook: the level, the seed, the moves and the digest of how they went.
    plays: Sequence[tuple[Any, str, list[str], str]] = ()

    def game(self, parameters: Mapping[str, Any]) -> Game[Any]:
        rules = import_module(self.module)
        if any(self.source):
            setattr(rules.GAME, CARRIED, self.source)
        values = {
            name: rules.OBJECTS[name] if is_opaque(data) else revived(decode(data), rules.GAME)
            for name, data in parameters.items()
        }
        return rules.GAME(**values)  # type: ignore[no-any-return]

    def opening(self) -> tuple[Play, Game[Any]]:
        game = self.game(self.parameters)
        return Play(game, History(int(self.seed), tagged(game, "level"), decode(self.setup))), game

    def seated(self, bots: Mapping[Any, str | None]) -> dict[int, Any]:
        functions = import_module(self.module).OBJECTS
        return {int(seat): bot or functions[int(seat)] for seat, bot in bots.items()}


def difference(setting: str) -> str:
    """In words for the designer, how this Python plays the game otherwise than hers did, if it does."""
    exported = Setting(**json.loads(setting))
    _, game = exported.opening()
    for level, seed, moves, digest in exported.plays:
        if transcript_digest(game, level, int(seed), moves) != digest:
            where = "" if level is None else f" at level {level}"
            return (
                f"The moves {', '.join(moves)}{where} go differently here "
                "than in the notebook. Does a rule depend on the order of a set, or on a sum of floats?"
            )
    return ""


class Player:
    """Takes and posts JSON text. `kept` is the save that the browser has from an earlier visit, if any."""

    def __init__(self, setting: str, kept: str, post: Callable[[str], object]) -> None:
        self._setting = Setting(**json.loads(setting))
        self._post, self._view = post, ""
        try:
            self.session = self._resumed(kept) if kept else self._opened(*self._setting.opening())
        except Exception:
            if not kept:
                raise
            log.warning("The kept play could not be opened.", exc_info=True)
            self.session = self._opened(*self._setting.opening())
            set_aside(self.session, self._setting.key, kept)
            self.session.say(_LOST)
        self._connections = Connections(self.session)

    def _resumed(self, kept: str) -> Session:
        from puzzlekit._storage.saves import loading, reading

        saved = loading.up_to_date(reading.read(kept), import_module(self._setting.module).GAME)
        game = self._setting.game({name: saved.parameters[name] for name in saved.explicit})
        return self._opened(loading.restore(saved, game).play, game, saved.bots)

    def _opened(self, play: Play, game: Game[Any], bots: Mapping[int, str | None] | None = None) -> Session:
        setting = self._setting
        session = Session(play, game, setting.seat, Stores())
        for seat, bot in setting.seated(setting.bots if bots is None else bots).items():
            turns.hand_over(session, seat, bot)
        session.seating.seat = session.seating.free(setting.seat)
        panes: list[type[Pane]] = [PlayersSeats, Timeline, Outcome, LevelMap]
        if setting.hints:
            from puzzlekit._session.panes.assistant import Assistant

            panes.insert(2, Assistant)
        # The exported pack stays in the menu, whichever pack the kept play is in.
        exported = setting.game(setting.parameters)
        library_of(session).meet(exported)
        session.begin([*panes, StorePane], setting.hints)
        session.panes += [Page(session, exported), Keeping(session, setting.key)]
        return session

    def receive(self, text: str) -> None:
        message = json.loads(text)
        if message["view"] != self._view:
            self._connections.leave(self._view)
            self._view = message["view"]
            self._connections.join(self._view, self._send)
        self._connections.receive(self._view, message)

    def _send(self, message: Message) -> None:
        """A fault names a line of the rules, which is for the browser's console and not for the player."""
        panes = message.get("panes", {})
        if panes.get("alerts", {}).get("fault"):
            message = message | {"panes": panes | {"alerts": panes["alerts"] | {"fault": _FAULT}}}
        self._post(json.dumps({"view": self._view, **message}))
