"""What a part of the workbench may be asked, and is told."""

from typing import TYPE_CHECKING, Any, ClassVar

from puzzlekit._core.contract.game import Game
from puzzlekit._core.faults import Fault
from puzzlekit._core.playing.history import History

from .messages import Topics
from .viewer import Viewer

if TYPE_CHECKING:
    from .session import Session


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

    def __init__(self, session: "Session") -> None:
        self.session = session

    def model(self, viewer: Viewer) -> Any:
        """JSON data for a viewer's page. It is asked for on every frame, and sent only if it differs."""
        return None

    def handle(self, viewer: Viewer, do: str, **values: Any) -> None:
        """The page's `send("undo", {...})` calls `on_undo(viewer, ...)`."""
        getattr(self, f"on_{do}")(viewer, **values)

    def send(self, data: Any) -> None:
        """Say something once to the page's half: the asker's, or with no asker everyone's but the guests'."""
        self.session.send(self.name, data)

    def changed(self, what: Topics) -> None:
        """Called before a frame is sent, so keep it quick."""

    def settle(self) -> None:
        """Called when a change ends on a position that no move led to. It may play on from there."""

    def sent(self, what: Topics) -> None:
        """As `changed`, once the frame is on its way."""

    def leaving(self) -> None:
        """Called before the play, or the class of its game, gives way to another."""

    def rehearse(self, game: Game[Any], history: History) -> Fault | None:
        """A chance to try a designer's rules somewhere safe before the kernel replays a history with them."""
        return None

    def close(self) -> None:
        """Stop all timers and background work."""
