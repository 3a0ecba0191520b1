"""What each value of a slider or a switch would give, from the lab's table of measurements."""

from statistics import fmean
from typing import TYPE_CHECKING, Any

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.parameters import tagged
from puzzlekit._core.faults import Fault
from puzzlekit._core.text import count
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.session import Session
from puzzlekit._session.timers import Delayed
from puzzlekit._session.viewer import Viewer

from .parameters import controls
from .tried import REST_SECONDS, TriedPane

if TYPE_CHECKING:
    from .verdict.cells import Cells

#: The verdict goes first, and a slider that is in hand is not held up.
_PAUSE_SECONDS = 0.4
#: Stands in a cell's name for a parameter's, where the cell is for rules that were tried.
_TRIED = ""


class Strips(Pane):
    """As with the verdict, nothing is worked out or sent unless a page has that open."""

    name = "strips"
    spoils = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._watchers: set[str] = set()
        self._cells: Cells | None = None
        self._pause = Delayed(_PAUSE_SECONDS, self._ask)
        #: By then, rules that a slider made have been noted, and can be measured too.
        self._rest = Delayed(_PAUSE_SECONDS + REST_SECONDS, self._ask)
        self._game = session.play.game
        #: For each parameter, the answer at each of its stops, or None until it is known.
        self._answers: dict[str, list[dict[str, str] | None]] = {}
        self._key = ""

    def model(self, viewer: Viewer) -> Any:
        return {"answers": self._answers, "key": self._key} if self._watchers else None

    def on_watch(self, viewer: Viewer, page: str, watching: bool) -> None:
        self._watchers = self._watchers | {page} if watching else self._watchers - {page}
        self._tried().show_results(bool(self._watchers))
        self._begin_again()

    def changed(self, what: Topics) -> None:
        if "rules" in what:
            before, self._game = self._game, self.session.play.game
            was, now = (tagged(game, "display", False) for game in (before, self._game))
            moved = [name for name in now if was.get(name) != now[name]]
            # A control's own answers hold wherever it stands.
            own = moved if len(moved) == 1 and type(before) is type(self._game) else []
            self._answers = {name: self._answers[name] for name in own if name in self._answers}
            self._begin_again()
            if self._watchers and "typed" in what:
                self._rest.start()

    def close(self) -> None:
        self._watchers = set()
        self._pause.cancel()
        self._rest.cancel()
        if self._cells:
            self._cells.close()

    def _tried(self) -> TriedPane:
        return next(pane for pane in self.session.panes if isinstance(pane, TriedPane))

    def _begin_again(self) -> None:
        if self._cells:
            self._cells.cancel()
        if self._watchers:
            self._pause.start()

    def _ask(self) -> None:
        from puzzlekit._lab.measuring.table import Setting

        from .verdict.cells import Cells

        with self.session.attempt():
            if not self._watchers:
                return
            game = self.session.play.game
            wanted: dict[tuple[str, Any], Setting] = {
                (_TRIED, key): Setting(each) for key, each in self._tried().unmeasured().items()
            }
            # What is folded away can wait.
            for spec in sorted(controls(game), key=lambda spec: bool(spec["group"])):
                name, stops = spec["name"], [False, True] if spec["kind"] == "switch" else spec.get("stops")
                if stops and name not in tagged(game, "display"):
                    self._answers = {name: [None] * len(stops), **self._answers}
                    for place, stop in enumerate(stops):
                        if not self._answers[name][place]:
                            wanted[name, place] = Setting(game, {name: stop})
            self._cells = self._cells or Cells(self.session, self._receive)
            self._cells.want(wanted)

    def _receive(self, answers: dict[tuple[str, Any], Any], fault: Fault | None) -> None:
        for (name, place), answer in answers.items():
            told, key = _in_words(self._game, answer)
            self._key = key or self._key
            if name == _TRIED:
                self._tried().measured(place, told["words"])
            else:
                # A model that was sent is compared with the next, so it must not change in place.
                strip = [told if at == place else each for at, each in enumerate(self._answers[name])]
                self._answers = self._answers | {name: strip}


def _in_words(game: Game[Any], answer: Any) -> tuple[dict[str, str], str]:
    """A cell of a strip, and what such cells mean."""
    from puzzlekit._lab.measuring.solving import Solved
    from puzzlekit._lab.players.runner import keeps_score

    if isinstance(answer, str):
        return {"short": "–", "words": "no game", "why": answer, "tone": "plain"}, ""
    if isinstance(answer, Solved):
        key = "For each value: the shortest win, from the start"
        if answer.shortest is not None:
            words = f"won in {count(answer.shortest, 'move')}"
            return {"short": str(answer.shortest), "words": words, "tone": "good"}, key
        if answer.status == "unsolvable":
            return {"short": "✕", "words": "no win", "tone": "bad"}, key
        return {"short": "?", "words": "not known", "tone": "plain"}, key
    games = f"{len(answer)} new games"
    if keeps_score(game):
        mean = fmean(row.score for row in answer)
        figure = f"{mean:,.{1 if abs(mean) < 10 else 0}f}"
        key = f"For each value: {game.quick_bot}'s mean in {games}"
        return {"short": _shortened(mean), "words": f"scores {figure}", "tone": "plain"}, key
    share = f"{fmean(row.outcome == 'won' for row in answer):.0%}"
    key = f"For each value: {game.quick_bot}'s wins in {games}"
    return {"short": share.replace("100%", "all"), "words": f"wins {share}", "tone": "plain"}, key


def _shortened(number: float) -> str:
    """A cell has room for three digits, or for two with a point and a letter."""
    for unit in ("", "k", "M", "G"):
        if abs(number) < 9.95:
            return f"{number:.1f}{unit}"
        if abs(number) < (99.5 if unit else 999.5):
            return f"{number:.0f}{unit}"
        number /= 1000
    return "…"
