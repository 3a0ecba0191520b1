"""The history as a tree: other lines, named lines and their expectations, and other levels' histories."""

from typing import Any

from puzzlekit._core import text
from puzzlekit._core.contract.adapter import OUTCOMES
from puzzlekit._core.errors import ParameterError, brief
from puzzlekit._core.playing.history import History, NamedLine
from puzzlekit._core.playing.play import replay
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

from .consent import with_consent
from .levels.going import uncovered, way_back

_MAX_NAME = 80
_MAX_LISTED = 40


def keep_line(session: Session, name: str, expect: str | None) -> None:
    play = session.play
    name = " ".join(text.clean(name, _MAX_NAME, ParameterError).split())
    expect = expect and expect.strip().lower()
    if not name or not play.at:
        raise ParameterError("To keep a line, play at least one move and give it a name.")
    if expect not in (None, *OUTCOMES):
        raise ParameterError(f"A line can be expected to end {', '.join(OUTCOMES)}; not {brief(expect)}.")
    play.history.names[name] = NamedLine(play.history.line[play.at - 1], expect)
    session.mark("lines")


class Lines(Pane):
    name = "lines"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._named: list[dict[str, Any]] = []
        #: Under the rules in force, so that keeping one more line replays no other.
        self._checks: dict[tuple[str, NamedLine], dict[str, Any]] = {}
        self._others: list[dict[str, Any]] = []
        self._shelf: list[str] = []
        self._tip: int | None = None

    def changed(self, what: Topics) -> None:
        play, history = self.session.play, self.session.play.history
        if what & {"rules", "lines"}:
            known = {} if "rules" in what else self._checks
            self._checks = {
                named: known.get(named) or self._checked(*named) for named in history.names.items()
            }
            self._named = list(self._checks.values())
            self._shelf = [_title(kept) for kept in play.shelf[-_MAX_LISTED:]]
        tip = history.line[-1] if history.line else None
        # Lengthening the line leaves the others as they were, and it is what nearly every move does.
        lengthened = tip is not None and history.parents[tip] == self._tip and not what & {"rules", "lines"}
        if what & {"rules", "lines"} or (tip != self._tip and not lengthened):
            self._others = [_branch(history, node) for node in history.tips(_MAX_LISTED) if node != tip]
        self._tip = tip

    def _checked(self, name: str, line: NamedLine) -> dict[str, Any]:
        play, result, holds = self.session.play, "could not be replayed", False
        moves = play.history.depth(line.node)
        with self.session.reporting(), self.session.guard(moves=moves):
            done, rest = _way_to(play.history, line.node, len(play.states) - 1)
            states, stop = replay(play.game, play.states[done], play.history.spelt(rest))
            stop = stop and stop._replace(at=stop.at + done)
            outcome = play.game.outcome(states[-1])
            result = outcome or "not over"
            if stop:
                result = f"{outcome} after move {stop.at}" if outcome else f"move {stop.at + 1} is refused"
            holds = not stop and line.expect in (None, outcome)
        return {
            "name": name,
            "node": line.node,
            "moves": moves,
            "expect": line.expect,
            "result": result,
            "holds": holds,
        }

    def model(self, viewer: Viewer) -> Any:
        others = [line | {"first": self.session.view(viewer).moves(line["first"])} for line in self._others]
        return {"named": self._named, "others": others, "shelf": self._shelf}

    def on_keep(self, viewer: Viewer, name: str, expect: str | None) -> None:
        keep_line(self.session, name, expect)

    def on_forget(self, viewer: Viewer, name: str) -> None:
        self.session.play.history.names.pop(name, None)
        self.session.mark("lines")

    def on_follow(self, viewer: Viewer, node: int) -> None:
        if 0 <= node < len(self.session.play.history.moves):
            with_consent(
                self.session,
                viewer,
                "go to another line of play",
                lambda: self.session.controller.follow(node),
            )

    def on_unshelve(self, viewer: Viewer, index: int) -> None:
        history = self.session.play.shelf[-_MAX_LISTED:][index]
        with_consent(self.session, viewer, "go back to an earlier game", lambda: self._unshelve(history))

    def _unshelve(self, history: History) -> None:
        controller, held = self.session.controller, self.session.game
        controller.adopt(uncovered(held).replace(**way_back(self.session, history)), history)
        controller.return_to(held)


def _way_to(history: History, node: int, most: int) -> tuple[int, list[int]]:
    """How many moves a node shares with the line, up to `most`, and the nodes from there to it."""
    rest = []
    while history.depth(node) > most or not history.on_line(node):
        rest.append(node)
        node = history.parents[node]
    return history.depth(node), rest[::-1]


def _branch(history: History, tip: int) -> dict[str, Any]:
    fork, rest = _way_to(history, tip, len(history.line))
    return {"node": tip, "fork": fork, "moves": history.depth(tip), "first": rest[:4]}


def _title(history: History) -> str:
    level = [f"{name} {value}" for name, value in history.level.items()]
    return ", ".join([*level, text.count(len(history.line), "move")])
