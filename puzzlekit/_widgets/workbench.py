"""The workbench: a game on its board, with its parameters, history and verdict."""

import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import anywidget
from IPython.display import display
from traitlets import All, Bool, Unicode, default

from puzzlekit._core.contract.game import Bot, Game, title_of
from puzzlekit._core.contract.parameters import explicit, traits_of
from puzzlekit._core.errors import ParameterError, brief, did_you_mean, nearest
from puzzlekit._core.playing.move_lists import read_moves
from puzzlekit._core.playing.play import Play, as_game
from puzzlekit._core.text import count
from puzzlekit._frontend import bundled
from puzzlekit._session import turns
from puzzlekit._session.panes import PANES
from puzzlekit._session.panes.lines import keep_line
from puzzlekit._session.panes.verdict import Verdict as VerdictPane
from puzzlekit._session.panes.verdict.brief import Verdict
from puzzlekit._session.session import Session
from puzzlekit._session.viewers.connections import Connections, connections_of
from puzzlekit._storage.export import bots_of, holding
from puzzlekit._storage.keys import rules_key
from puzzlekit._storage.saves.writing import share_code

from . import closing
from .comm import Comm
from .still_picture import StillPicture
from .traits import Observers, SessionTrait

_EXAMPLE = "pk.GiantsChase(), or its class"


class Workbench(anywidget.AnyWidget):
    """Made by `play` and `load`.

    `game`, `seed`, `history`, `state` and `verdict` are traits, to observe or link.

    An observer is called once a change is complete, whether it came from a click, a cell, a bot or an undo.
    So it is called once for a list of moves, or for a move and the bots' answers. It may make moves of its
    own, and an exception that it raises is shown beside the board. `game` changes when you assign it, and
    when any parameter changes.

    `verdict` is worked out in the background, from the moment that you read or observe it. Its `status` is
    "working", and then "solved", "unsolvable" or "unknown". `shortest` counts the moves that a win needs from
    here, and `sentence` puts it in words.
    """

    _esm = Unicode().tag(sync=True)
    _css = Unicode().tag(sync=True)
    _view = Unicode().tag(sync=True)
    #: The model's id, which anywidget does not tell a page. Pages remember their seats under it.
    _name = Unicode().tag(sync=True)
    #: Whether any page has shown it. The first to do so may bring it into view and give it the keys.
    _seen = Bool(False).tag(sync=True)

    @default("_esm")
    def _script(self) -> str:
        return bundled("widget.js")

    @default("_css")
    def _stylesheet(self) -> str:
        return bundled("workbench.css")

    def __init__(
        self,
        play: Play,
        game: Game[Any],
        seat: int = 1,
        bots: Mapping[int, str | Bot] | None = None,
        board: str | None = None,
        view: str = "designer",
        hints: bool = True,
    ) -> None:
        board = _one_of("board", board or game.default_board, ("svg", "canvas"))
        view = _one_of("view", view, ("designer", "player"))
        session = Session(play, game, seat)
        try:
            for each, bot in (bots or {}).items():
                turns.hand_over(session, each, bot)
        except Exception:
            session.close()
            raise
        name = uuid.uuid4().hex
        super().__init__(model_id=name, _name=name, _view=view)
        self._session = session
        self._carrier = Comm(session, board, self.send)
        closing.made(name, self._carrier)
        session.begin([*PANES, StillPicture], hints)
        self.on_msg(self._receive)
        self._observers = Observers(self, session)
        session.on_rest = self._observers.announce
        self._observers.follow()

    def __setattr__(self, name: str, value: Any) -> None:
        # traitlets swaps notify_change while it holds notifications.
        if not (name.startswith("_") or name == "notify_change" or hasattr(type(self), name)):
            meant = ["game", "seed", *(f"game.{parameter}" for parameter in self.game.params)]
            closest = f"game.{name}" if name in self.game.params else nearest(name, meant)
            raise AttributeError(f"A workbench has no {brief(name)}. Did you mean bench.{closest}?")
        super().__setattr__(name, value)

    def _receive(self, widget: object, message: dict[str, Any], buffers: object) -> None:
        if message["do"] == "picture":
            self.send({"picture": self._still().bundle()})
            return
        self._seen = True
        self._carrier.receive(message)

    def observe(self, handler: Any, names: Any = All, type: Any = "change") -> None:
        super().observe(handler, names, type)
        if hasattr(self, "_observers"):
            with self._session.lock:
                self._observers.follow()

    @contextmanager
    def _changing(self) -> Iterator[Session]:
        if self._session.closed:
            raise RuntimeError("This workbench is closed. Open another with pk.play(bench.game).")
        with self._session.change():
            yield self._session

    def _game(self) -> Game[Any]:
        """The game being played. Assign a class to keep the parameters, or an instance to bring its own."""
        return self._session.game

    def _set_game(self, game: Game[Any] | type[Game[Any]]) -> None:
        with self._changing() as session:
            if isinstance(game, type) and issubclass(game, Game):
                game = _with_parameters_of(session.game, game)
            game = as_game(game, _EXAMPLE)
            with session.reporting():
                session.controller.adopt(game)

    game = SessionTrait(_game).written_by(_set_game)

    @SessionTrait
    def state(self) -> Any:
        """The position on the board."""
        with self._session.lock:
            return self._session.play.state

    @SessionTrait
    def history(self) -> list[str]:
        """The moves that led to it."""
        with self._session.lock:
            return self._session.play.moves

    def _seed(self) -> int:
        """The luck of this play. Assigning another starts a new history and keeps the old one."""
        return self._session.play.history.seed

    def _set_seed(self, seed: int) -> None:
        with self._changing() as session:
            session.controller.adopt(session.game, session.play.history_for(session.game, seed))

    seed = SessionTrait(_seed).written_by(_set_seed)

    @SessionTrait
    def verdict(self) -> Verdict | None:
        """Whether the position can be won, or None without hints. Reading or observing it starts the work."""
        with self._session.lock:
            return next((pane.read() for pane in self._session.panes if isinstance(pane, VerdictPane)), None)

    @property
    def error(self) -> str | None:
        """The exception that is shown beside the board, if there is one."""
        return str(self._session.fault) if self._session.fault else None

    @property
    def code(self) -> str:
        """A share code: game, parameters, seed and moves in one line of text."""
        with self._session.lock:
            return share_code(self._session.play)

    def move(self, moves: str | Iterable[str]) -> None:
        """Play a move or a list of them, as typed. If one is illegal, none is played."""
        with self._changing() as session:
            if session.seating.bots:
                self._move_among_bots(moves)
                return
            with session.guard(moves=10_000):
                spelt = read_moves(session.play.game, session.play.state, moves)
            if spelt:
                session.controller.move(*spelt, who="cell")

    def _move_among_bots(self, moves: str | Iterable[str]) -> None:
        """Each move is read only once the bots have answered the last."""
        session = self._session
        with session.controller.all_or_nothing():
            for typed in [moves] if isinstance(moves, str) else moves:
                turns.catch_up(session)
                for move in read_moves(session.play.game, session.play.state, typed):
                    turns.move(session, move, who="cell")

    def undo(self) -> None:
        """Take back a move, and the bots' answers to it."""
        with self._changing() as session:
            turns.step(session, -1)

    def redo(self) -> None:
        with self._changing() as session:
            turns.step(session, 1)

    def restart(self) -> None:
        """Go back to the opening. The moves are kept, to redo."""
        with self._changing() as session:
            session.controller.restart()

    def keep(self, name: str, expect: str | None = None) -> None:
        """Name the line played so far. With `expect="won"`, each change of rule checks it still wins."""
        with self._changing() as session:
            keep_line(session, name, expect)

    def close(self) -> None:
        """Stop all its work and take it off the page. Its state and history can still be read and saved."""
        if hasattr(self, "_session") and not self._session.closed:
            with self._session.lock:
                self._session.close()
                self._carrier.connections.close()
            self.on_msg(self._receive, remove=True)
            self.layout.close()
        super().close()

    def _ipython_display_(self) -> None:
        if self._session.closed:
            display({"text/plain": repr(self)}, raw=True)  # type: ignore[no-untyped-call]
            return
        bundle, metadata = self._repr_mimebundle_() or ({}, {})
        closing.displayed(self._name)
        # What a notebook that is not trusted shows above the picture. A count of moves would go stale.
        bundle["text/plain"] = title_of(self.game)
        # From now on, keys that are meant for the board are kept from JupyterLab, and held for it.
        script = {"text/html": f"<script>{bundled('arrival.js')}</script>", "text/plain": ""}
        display(script, raw=True)  # type: ignore[no-untyped-call]
        display(bundle, metadata=metadata, raw=True)  # type: ignore[no-untyped-call]
        self._still().show(self._name)

    def _still(self) -> StillPicture:
        return next(pane for pane in self._session.panes if isinstance(pane, StillPicture))

    def __repr__(self) -> str:
        play, closed = self._session.play, ", closed" if self._session.closed else ""
        return f"<Workbench: {title_of(play.game)}, {count(play.at, 'move')}{closed}>"


def play(
    game: Game[Any] | type[Game[Any]],
    seed: int | None = None,
    *,
    state: Any = None,
    seat: int = 1,
    bots: Mapping[int, str | Bot] | None = None,
    board: str | None = None,
    view: str = "designer",
    reveal: bool | None = None,
    hints: bool = True,
) -> Workbench:
    """Open a workbench on a game, from its start or from `state`.

    `seat` is the one that a page first shows, and `bots` fills others: `{2: "expert"}`. `board` is "svg" or
    "canvas". With `view="player"` the parameters and the verdict are folded away.
    `reveal` sets the game's own option. With `hints=False` the player has no hint, solution, verdict or bot.
    """
    game = as_game(game, _EXAMPLE)
    if reveal is not None:
        game.reveal = reveal
    if joined := closing.played_elsewhere(lambda bench: rules_key(bench.game) == rules_key(game)):
        return joined  # type: ignore[no-any-return]
    return Workbench(Play.begin(game, seed, state), game, seat, bots, board, view, hints)


def session_of(bench: Workbench) -> Session:
    return bench._session  # noqa: SLF001


@connections_of.register(Workbench)
def _connections_of(bench: Workbench) -> Connections:
    # If this cell hosted a workbench the last time it ran, that one must close for its table to be taken up.
    closing.sweep()
    return bench._carrier.connections  # noqa: SLF001


@holding.register(Workbench)
@contextmanager
def _holding(bench: Workbench) -> Iterator[tuple[Play, int]]:
    """Clicks wait until the block ends."""
    session = session_of(bench)
    with session.lock:
        yield session.play, session.seating.seat


@bots_of.register(Workbench)
def _bots_of(bench: Workbench) -> Mapping[int, str | Bot]:
    return dict(session_of(bench).seating.bots)


def _with_parameters_of(old: Game[Any], cls: type[Game[Any]]) -> Game[Any]:
    """What was set by hand is kept. Another game's parameters mean other things, whatever their names."""
    ours = set(cls.__mro__) - set(Game.__mro__)
    related = cls.__name__ == type(old).__name__ or isinstance(old, tuple(ours))
    return cls(**{name: value for name, value in explicit(old).items() if related and name in traits_of(cls)})


def _one_of(name: str, value: str, choices: tuple[str, ...]) -> str:
    if str(value).lower() not in choices:
        wanted = " or ".join(map(repr, choices))
        raise ParameterError(f"{name} is {wanted}, not {brief(value)}.{did_you_mean(str(value), choices)}")
    return value.lower()
