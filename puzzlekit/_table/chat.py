"""What the people say, and what the table tells them."""

from typing import Any

from puzzlekit._core.errors import IllegalMove
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

from . import limits
from .people import Person, one_line

HOST = "Host"


class Chat(Pane):
    """A line is its number, who said it, and the words. The table's own lines have no name."""

    name = "chat"
    guest_verbs = ("say",)

    def __init__(
        self, session: Session, people: dict[str, Person], lines: list[tuple[int, str, str]]
    ) -> None:
        super().__init__(session)
        self._people, self.lines = people, lines
        #: The line that says where play stands, which after a restart a page may still be showing.
        self._position = max((number for number, name, _ in lines if not name), default=0)
        #: The last such line that a move has made untrue.
        self._outdated = 0

    def add(self, words: str, name: str = "") -> None:
        number = self.lines[-1][0] + 1 if self.lines else 1
        self.lines = [*self.lines, (number, name, words)][-limits.CHAT_LINES :]
        self.session.mark("chat")

    def tell_position(self, words: str) -> None:
        """A line that stays beside the board only until the next move."""
        self.add(words)
        self._position = self.lines[-1][0]

    def changed(self, what: Topics) -> None:
        if "move" in what:
            self._outdated = self._position

    def model(self, viewer: Viewer) -> Any:
        return {"lines": self.lines, "outdated": self._outdated}

    def on_say(self, viewer: Viewer, text: str) -> None:
        name = HOST
        if viewer.guest:
            person = self._people[viewer.person]
            if not (name := person.name):
                raise IllegalMove("Give your name first.")
            if not person.talk.take():
                raise IllegalMove("That is too many messages at once. Wait a moment.")
        if words := one_line(text, limits.CHAT_LENGTH, "A message"):
            self.add(words, name)
        self.send("said")
