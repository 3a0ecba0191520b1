"""The level editor: while it is open, the board shows the game's editing scene."""

from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.lineage import overrides
from puzzlekit._core.contract.parameters import UNSET, explicit, tagged
from puzzlekit._core.level_text import stamped
from puzzlekit._session.panes.consent import over_the_play
from puzzlekit._session.session import Pane, Session
from puzzlekit._session.viewer import Viewer

from .as_code import as_cell
from .going import drawn_values

MOST_STROKES = 500


class Editor(Pane):
    """A step to undo or redo is the changes of parameters that do so."""

    name = "editor"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._before = session.play.game
        self._undo: list[dict[str, Any]] = []
        self._redo: list[dict[str, Any]] = []
        #: While the pointer is down: whether its stroke has a step yet.
        self._stroke: bool | None = None
        self._texts: dict[str, str] | None = None

    def _available(self) -> bool:
        return overrides(self.session.play.game, Game, "editor")

    def changed(self, what: set[str]) -> None:
        if not self._available() or "move" in what:
            self.session.editor = None
        if what & {"rules", "display"}:
            self._texts = None
        if "rules" not in what:
            return
        before, game = self._before, self.session.play.game
        self._before = game
        if what & {"level", "history"} or type(game) is not type(before):
            if tagged(game, "level") != tagged(before, "level") or drawn_values(game) != drawn_values(before):
                self._undo, self._redo = [], []
        elif "undone" not in what and drawn_values(game) != drawn_values(before):
            old, new = explicit(before), explicit(game)
            step = {n: old.get(n, UNSET) for n in {*old, *new} if old.get(n, UNSET) != new.get(n, UNSET)}
            if self._stroke and self._undo:
                step |= self._undo.pop()
            self._undo, self._redo = [*self._undo[1 - MOST_STROKES :], step], []
            self._stroke = None if self._stroke is None else True

    def settle(self) -> None:
        """The level is edited at its opening, so that the verdict is about the level."""
        if self.session.editor is not None and self.session.play.at:
            self.session.go(0, None)

    def model(self, viewer: Viewer) -> Any:
        if not self._available():
            return None
        if self.session.editor is None:
            return {"editing": False}
        game = self.session.play.game
        self._texts = self._texts or {"text": stamped(game.level_text()), "cell": as_cell(game)}
        return {"editing": True, "undo": bool(self._undo), "redo": bool(self._redo), **self._texts}

    def on_toggle(self, viewer: Viewer) -> None:
        """Play starts afresh. The moves that were made are there to redo."""
        if self.session.editor is None:
            over_the_play(self.session, viewer, "edit the level", self._toggle)
        else:
            self._toggle()

    def _toggle(self) -> None:
        session, self._stroke = self.session, None
        session.editor = {} if session.editor is None else None
        session.restart()

    def on_stroke(self, viewer: Viewer, down: bool) -> None:
        """All that is painted until the pointer is lifted is one step."""
        self._stroke = False if down else None

    def on_step(self, viewer: Viewer, by: int) -> None:
        """Undo (-1) or redo (1) a stroke."""
        game = self.session.game
        source, other = (self._undo, self._redo) if by < 0 else (self._redo, self._undo)
        if self.session.editor is None or not source:
            return
        back = {name: explicit(game).get(name, UNSET) for name in source[-1]}
        game.update(**source[-1])
        source.pop()
        other.append(back)
        self._stroke = None
        self.session.mark("undone")
