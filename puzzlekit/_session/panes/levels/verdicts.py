"""What is known of each level under the rules on the board, and which were sound under earlier rules."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from puzzlekit._core.faults import Fault
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed

if TYPE_CHECKING:
    from puzzlekit._lab.measuring.table import Setting
    from puzzlekit._session.panes.verdict.cells import Cells

    from .judging import Judgement

#: No work starts while a slider or a brush is being dragged.
_PAUSE_SECONDS = 0.25


class Verdicts:
    """A level goes by a name that its content decides."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._cells: Cells | None = None
        self._asked: dict[str, Setting] = {}
        self._pause = Delayed(_PAUSE_SECONDS, self._start)
        self._wanted: dict[str, Mapping[str, Any]] = {}
        self.known: dict[str, Judgement] = {}
        self.once_sound: set[str] = set()
        self.trouble = ""
        self.revision = 0

    def want(self, levels: Mapping[str, Mapping[str, Any]]) -> None:
        """Work on these and no others. Each has the changes that lead there from the game on the board."""
        if levels.keys() - self.known.keys() != self._wanted.keys() - self.known.keys():
            self._cancel()
            self._pause.start()
        self._wanted = dict(levels)

    def rules_changed(self) -> None:
        self.once_sound |= {name for name, each in self.known.items() if each.tone == "good"}
        self._cancel()
        self.known, self._wanted, self.trouble = {}, {}, ""
        self.revision += 1

    def close(self) -> None:
        self._wanted = {}
        self._pause.cancel()
        if self._cells:
            self._cells.close()

    def _cancel(self) -> None:
        if self._cells:
            self._cells.cancel()

    def _start(self) -> None:
        with self._session.lock:
            if waiting := [each for each in self._wanted.items() if each[0] not in self.known]:
                from puzzlekit._lab.measuring.table import Setting
                from puzzlekit._session.panes.verdict.cells import Cells

                from .judging import question

                self._cells = self._cells or Cells(self._session, self._receive, question)
                self._asked = {name: Setting(self._session.play.game, way) for name, way in waiting}
                with self._session.attempt():
                    self._cells.want(self._asked)

    def _receive(self, cells: dict[str, Any], fault: Fault | None) -> None:
        from .judging import judged

        self.known |= {name: judged(self._asked[name], cell) for name, cell in cells.items()}
        self.trouble = f"The check stopped. {fault.message}" if fault else ""
        self.revision += 1
