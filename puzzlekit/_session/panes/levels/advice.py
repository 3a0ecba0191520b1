"""Advice in the editor. Nothing is worked out unless asked for, and nothing changes until it is tried."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from puzzlekit._core import text
from puzzlekit._core.contract.secrets import hides
from puzzlekit._core.faults import Fault
from puzzlekit._lab.levels import Setting
from puzzlekit._lab.measuring.solving import Solve, Solved
from puzzlekit._levels.grid_game import GridGame
from puzzlekit._levels.grids.marks import EFFECTS, LOCKED, LOCKING, LOOKS, locked_in
from puzzlekit._scene.gestures import PICKED
from puzzlekit._scene.parts import Change
from puzzlekit._scene.svg import css_colour
from puzzlekit._session.background_jobs import BackgroundJob
from puzzlekit._session.messages import Topics
from puzzlekit._session.mode import Editing
from puzzlekit._session.pane import Pane
from puzzlekit._session.panes.verdict.cells import SECONDS, Cells
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

from .rooms import place_of
from .thumbnail import thumbnail

if TYPE_CHECKING:
    from puzzlekit._lab.finding.advice import Offers

#: Each square has this long at first, so that a hard one does not hold up the others.
_GLANCE_SECONDS = 0.3
#: Among the ids of spots, the name of the level as it stands.
_AS_IT_IS = ""


class _Effects:
    """What a click on each spot would do, kept in the editor's `ui` as it becomes known."""

    def __init__(self, session: Session, game: GridGame[Any], ui: dict[str, Any]) -> None:
        self._session, self._ui, self._seconds = session, ui, _GLANCE_SECONDS
        scene = game.editor(ui)
        clicks = {id: spot.click for id, spot in scene.spots.items()} if scene else {}
        edits = {id: click.changes for id, click in clicks.items() if isinstance(click, Change)}
        self._settings = {id: Setting(game, edit) for id, edit in {_AS_IT_IS: {}, **edits}.items()}
        self._answers: dict[str, Solved | str] = {}
        self._waiting = set(self._settings)
        self._cells = Cells(session, self._receive, lambda _: Solve(seconds=self._seconds))
        self._cells.want(self._settings)

    def _receive(self, answers: dict[str, Solved | str], fault: Fault | None) -> None:
        from puzzlekit._lab.finding.advice import effect

        if fault:
            self._session.report(fault)
        self._answers |= answers
        self._waiting = set() if fault else self._waiting - answers.keys()
        if isinstance(before := self._answers.get(_AS_IT_IS), Solved):
            # Words in place of an answer mean that the game refuses the room, or that a rule raises in it.
            self._ui[EFFECTS] = {
                id: effect(before, after) if isinstance(after, Solved) else ("broken", 0)
                for id, after in self._answers.items()
            }
            self._session.mark("ui")
        if not (self._waiting or fault) and self._seconds < SECONDS:
            hard = [id for id, each in self._answers.items() if isinstance(each, Solved) and not each.settled]
            self._seconds, self._waiting = SECONDS, set(hard)
            self._cells.want({id: setting for id, setting in self._settings.items() if id in hard})

    def model(self) -> dict[str, Any]:
        before, shown = (
            self._answers.get(_AS_IT_IS, ""),
            {kind for kind, _ in self._ui.get(EFFECTS, {}).values()},
        )
        if isinstance(before, Solved):
            unwon = (
                "It cannot be won now." if before.status == "unsolvable" else "Its shortest win is not known."
            )
            before = (
                unwon if before.shortest is None else f"It takes {text.count(before.shortest, 'move')} now."
            )
        left = f" {len(self._waiting)} to go…" if self._waiting else ""
        key = [
            [css_colour(look.colour, None), look.sign.format("n"), look.words.format("n")]
            for kind, look in LOOKS.items()
            if kind in shown or kind not in ("mended", "unknown")
        ]
        return {"words": f"{before}{left}".strip(), "busy": bool(left), "key": key}

    def close(self) -> None:
        self._cells.close()
        self._ui.pop(EFFECTS, None)


class Advice(Pane):
    name = "advice"
    spoils = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._job = BackgroundJob(session, self._receive)
        self._effects: _Effects | None = None
        #: What the effects, the locks and the offers are about. Each goes when that changes.
        self._mapped: object = None
        self._locked_in: object = None
        self._offered_for: object = None
        #: The room that the offers were made for, and then each of them.
        self._rooms: list[GridGame[Any]] = []
        self._cards: list[dict[str, Any]] = []
        self._why, self._asked = "", 0

    def _editing(self) -> tuple[GridGame[Any], dict[str, Any]] | None:
        """Where there is luck, the solver would speak of one deal as if it were the level."""
        game, mode = self.session.play.game, self.session.mode
        if isinstance(mode, Editing) and isinstance(game, GridGame):
            return None if hides(game, self.session.play.states[0]) else (game, mode.ui)
        return None

    def model(self, viewer: Viewer) -> Any:
        if not (editing := self._editing()):
            return None
        return {
            "effects": self._effects and self._effects.model(),
            "locking": bool(editing[1].get(LOCKING)),
            "offers": self._cards,
            "tried": self._tried(editing[0]),
            "busy": self._job.busy,
            "why": self._why,
        }

    def _tried(self, game: GridGame[Any]) -> int | None:
        """The number of the offer that is on the board, or 0 for the room that they were made for."""
        pictures = [each.level_legend.picture(each.level_grid) for each in self._rooms]
        shown = game.level_legend.picture(game.level_grid)
        return pictures.index(shown) if shown in pictures else None

    def changed(self, what: Topics) -> None:
        if not (editing := self._editing()):
            return self.close()
        game, ui = editing
        size = place_of(game), game.level_grid.columns, game.level_grid.rows
        if size != self._locked_in:
            self._locked_in = size
            ui.pop(LOCKED, None)
        if self._rooms and (self._tried(game) is None or _subject(game, ui) != self._offered_for):
            self.on_dismiss()
        if self._effects and _in_hand(game, ui) != self._mapped:
            self._map(True)
        return None

    def _map(self, on: bool) -> None:
        if self._effects:
            self._effects.close()
        self._effects = None
        if on and (editing := self._editing()):
            self._mapped, self._effects = _in_hand(*editing), _Effects(self.session, *editing)

    def on_effects(self, viewer: Viewer, on: bool) -> None:
        self._map(on)
        self.session.mark("ui")

    def on_locking(self, viewer: Viewer, on: bool) -> None:
        if editing := self._editing():
            editing[1][LOCKING] = on
            self.session.mark("ui")

    def on_suggest(self, viewer: Viewer, what: Literal["variations", "tidying"]) -> None:
        from puzzlekit._lab.finding.advice import tidying, variations

        if editing := self._editing():
            game, ui = editing
            self.on_dismiss()
            self._rooms, self._offered_for, self._asked = [game], _subject(game, ui), self._asked + 1
            job = tidying if what == "tidying" else variations
            self._job.start(job, locked_in(game.level_grid, ui), self._asked)

    def _receive(self, offers: "Offers | None", fault: Fault | None, finished: bool) -> None:
        if fault:
            self.session.report(fault)
        elif offers:
            game, self._why = self._rooms[0], offers.why
            for grid, words in offers.rooms[len(self._cards) :]:
                room = game.level_legend.write(replace(game.level_grid, cells=grid.cells, walls=grid.walls))
                with self.session.guard():
                    card = {"words": words, "picture": thumbnail(offered := game.replace(room=room), 1)}
                self._rooms, self._cards = [*self._rooms, offered], [*self._cards, card]

    def on_try(self, viewer: Viewer, number: int) -> None:
        """It is a stroke like any other. Number 0 puts back the room that the offers were made for."""
        if 0 <= number < len(self._rooms):
            self.session.game.update(room=self._rooms[number].room)

    def on_dismiss(self, viewer: Viewer | None = None) -> None:
        self._job.cancel()
        self._rooms, self._cards, self._why = [], [], ""

    def close(self) -> None:
        self._map(False)
        self.on_dismiss()
        self._job.close()


def _in_hand(game: GridGame[Any], ui: dict[str, Any]) -> object:
    return game, ui.get("tool"), ui.get(PICKED), bool(ui.get(LOCKING))


def _subject(game: GridGame[Any], ui: dict[str, Any]) -> object:
    """All but the picture, which changes as offers are tried."""
    rules = {name: value for name, value in game.params.items() if name not in ("room", "level_pack")}
    return type(game), place_of(game), rules, locked_in(game.level_grid, ui)
