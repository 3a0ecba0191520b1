"""What a change of rules was, and where it makes the recorded play go differently."""

from collections.abc import Iterator
from typing import Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import class_defaults, explicit, tagged
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.errors import brief
from puzzlekit._core.facts import differences, shown
from puzzlekit._core.playing.play import Stop, opening, replay, same_rules
from puzzlekit._levels.choosing import drawn_over
from puzzlekit._scene.svg import picture
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed
from puzzlekit._session.viewer import Viewer

from .tried import TriedPane

#: Long enough for the board and the verdict to go first.
_PAUSE_SECONDS = 0.08


class Changes(Pane):
    """`baseline` holds the rules that the comparison is with, here and in the verdict.

    They are the pinned ones, or else those under which the last move was made, however many changes followed.
    """

    name = "changes"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.baseline = self._before = self._latest = session.play.game
        self._model: dict[str, Any] | None = None
        #: The two positions that differ, the move that led to them, and their pictures by seat.
        self._sides: list[tuple[Game[Any], Any, Any]] = []
        self._node = 0
        self._drawn: dict[int, list[str]] = {}
        self._timer = Delayed(_PAUSE_SECONDS, self._compare)

    def changed(self, what: Topics) -> None:
        play = self.session.play
        if what & {"rules", "baseline"}:
            comparable = bool(play.history.line) and "history" not in what
            before = self._before if comparable else self._latest
            self._before = before if comparable else play.game
            tried = next((pane for pane in self.session.panes if isinstance(pane, TriedPane)), None)
            pinned = tried.baseline() if tried else None
            self.baseline = pinned or before
            listed = list(_listed(self.baseline, play.game, "history" in what and not pinned))
            comparable |= bool(pinned and play.history.line)
            self._model = {"listed": listed, "comparing": comparable} if listed else None
        elif "move" in what:
            self._before, self._model = play.game, None
        self._latest = play.game
        if self._must_compare() and what & {"rules", "baseline", "display", "lines"}:
            self._timer.start()

    def _must_compare(self) -> bool:
        replayed = self._model is not None and self._model.get("comparing", True)
        return replayed and not same_rules(self.baseline, self.session.play.game)

    def model(self, viewer: Viewer) -> Any:
        model, session = self._model, self.session
        if session.editing or not model or "pictures" not in model:
            return model if not session.editing else None
        model = model | {"pictures": [] if viewer.watching else self._pictures(viewer.seat)}
        if model["at"] and session.view(viewer).has_secrets:
            (move,) = session.view(viewer).moves([self._node])
            if move != model["move"]:
                rows = [
                    [name, *(fate.partition(":")[0] for fate in rest)]
                    if name == "the move"
                    else [name, *rest]
                    for name, *rest in model["facts"]
                ]
                return model | {"move": move, "facts": rows}
        return model

    def _pictures(self, seat: int) -> list[str]:
        if seat not in self._drawn:
            with self.session.guard():
                scenes = [game.scene(state, seat, {}, events) for game, state, events in self._sides]
            self._drawn[seat] = [picture(scene, dark=None, caption=False) for scene in scenes]
        return self._drawn[seat]

    def close(self) -> None:
        self._timer.cancel()

    def _compare(self) -> None:
        session = self.session
        with session.attempt(), session.guard(moves=2 * len(session.play.history.line)):
            if self._model and not session.closed and self._must_compare():
                self._model = {"listed": self._model["listed"], **self._first_difference()}

    def _first_difference(self) -> dict[str, Any]:
        play, history = self.session.play, self.session.play.history
        moves = history.spelt(history.line)
        games = self.baseline.replace(reveal=play.game.reveal), play.game
        old, old_stop = [opening(games[0], history.seed, history.setup)], None
        new, new_stop = replay(games[1], opening(games[1], history.seed, history.setup), moves)
        for at, state in enumerate(new):
            if at == len(old):
                break
            states = old[at], state
            if facts := differences(games[0], states[0], games[1], states[1]):
                # The facts are the all-seeing view, so where anything is hidden only the pictures may tell.
                secret = not play.game.reveal and hides(play.game, states[1])
                rows = [
                    [n, *shown(pair)] for n, pair in facts.items() if not secret or n in ("score", "outcome")
                ]
                return self._told(at, moves, games, (old, new), rows) | {"secret": secret}
            # Going on from one object, the two share their parts, and so compare quickly however large.
            same = type(states[0]) is type(state) and states[0] == state
            more, old_stop = replay(games[0], state if same else states[0], moves[at : at + 1])
            old += more[1:]
            old_stop = old_stop and old_stop._replace(at=at)
        if len(old) == len(new):
            return {"same": len(new) - 1}
        at = min(len(old), len(new))
        return self._told(
            at, moves, games, (old, new), [["the move", _fate(old_stop, at), _fate(new_stop, at)]]
        )

    def _told(
        self, at: int, moves: list[str], games: tuple[Game[Any], ...], lines: tuple[list[Any], ...], rows: Any
    ) -> dict[str, Any]:
        self._sides, self._drawn, self._node = [], {}, self.session.play.history.node_at(at)
        for game, states in zip(games, lines, strict=True):
            events = game.events(states[at - 1], moves[at - 1]) if 0 < at < len(states) else ()
            self._sides.append((game, states[min(at, len(states) - 1)], events))
        return {"at": at, "move": moves[at - 1] if at else None, "facts": rows, "pictures": []}


def _fate(stop: Stop | None, at: int) -> str:
    return f"refused: {stop.reason}" if stop and stop.at == at - 1 else "legal"


def _listed(before: Game[Any], after: Game[Any], new_history: bool) -> Iterator[str]:
    """In words. Picking another level, with all that it brings, is not a change of rules."""
    old, new = type(before), type(after)
    if old is not new:
        again = old.__name__ == new.__name__
        yield f"{new.__name__}, written anew" if again else f"{old.__name__} → {new.__name__}"
        for name in dict.fromkeys([*old.rules(), *new.rules()]):
            if getattr(old, name, None) is not getattr(new, name, None) and hasattr(old, name) == hasattr(
                new, name
            ):
                yield f"rule {name}"
    was, now = tagged(before, "display", False), tagged(after, "display", False)
    by_hand = {*explicit(before), *explicit(after), *class_defaults(old), *class_defaults(new)}
    brought = {*tagged(after, "level"), *tagged(after, "pack"), *drawn_over(before), *drawn_over(after)}
    for name, value in now.items():
        with_level = new_history and (name in brought or name not in by_hand)
        if name not in was and was.keys() & now:
            yield f"new parameter {name} = {brief(value, 30)}"
        elif name in was and was[name] != value and not (with_level and old is new):
            long = isinstance(value, str) and "\n" in value
            yield f"{name} changed" if long else f"{name} {brief(was[name], 30)} → {brief(value, 30)}"
