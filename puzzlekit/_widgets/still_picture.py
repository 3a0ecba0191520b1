"""The position as a PNG in an output of its own, and a note: all that shows when there is no kernel.

The page hides them while the live board is there. An untrusted notebook shows no SVG, hence a PNG.
"""

import base64
from importlib.resources import files
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle, display

from puzzlekit._core.contract.game import title_of
from puzzlekit._scene.raster import png
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.privacy.view import scene_for_anyone
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed

#: The rasteriser holds up every thread for a tenth of a second, so it waits for more than a breath in play.
_PAUSE_SECONDS = 2.0
_NOTE = "This is only a picture. Run the cell to play."


class StillPicture(Pane):
    """It is brought up to date when play pauses, when a cell ends, and when a page saves the notebook."""

    name = "still"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._handle: Any = None
        self._metadata: dict[str, str] = {}
        self._stale = False
        self._timer = Delayed(_PAUSE_SECONDS, self.refresh)
        self._shell: Any = get_ipython()

    def show(self, name: str) -> None:
        """A page finds the picture among the notebook's outputs by `name`."""
        if not (bundle := self.bundle()):
            return
        if self._handle is None:
            self._handle, self._metadata = DisplayHandle(), {"puzzlekit": name}  # type: ignore[no-untyped-call]
            if self._shell:
                self._shell.events.register("post_run_cell", self.refresh)
        self._handle.display(bundle, metadata=self._metadata, raw=True)
        style = files(__package__).joinpath("still_picture.css").read_text("utf-8")
        note = f'<p class="pk-run-note"><em>{_NOTE}</em></p><style>{style}</style>'
        display({"text/html": note, "text/plain": _NOTE}, raw=True)  # type: ignore[no-untyped-call]

    def sent(self, what: Topics) -> None:
        if self._handle and what & {"position", "display", "ui"}:
            self._stale = True
            self._timer.start()

    def close(self) -> None:
        self._timer.cancel()
        if self._handle and self._shell:
            self._shell.events.unregister("post_run_cell", self.refresh)
        self._handle = None

    def refresh(self, _: object = None) -> None:
        if self._stale:
            self._stale = False
            if (bundle := self.bundle()) and (handle := self._handle):
                handle.update(bundle, metadata=self._metadata, raw=True)

    def bundle(self) -> dict[str, str] | None:
        session, svg = self.session, ""
        with session.attempt(), session.guard():
            words = f"{title_of(session.play.game)} at move {session.play.at}. Run the cell to play."
            svg = scene_for_anyone(session.controller, session.pictures).svg()
        if not svg or session.closed:
            return None
        try:
            return {"image/png": base64.b64encode(png(svg)).decode(), "text/plain": words}
        except ImportError:
            return {"image/svg+xml": svg, "text/plain": words}
