"""One viewer's live board: the scene that they are shown, and what their input means in it."""

import itertools
from collections.abc import Iterator
from typing import Any, Literal, Protocol, TypeAlias

from puzzlekit._core.chance import roll
from puzzlekit._core.contract.game import title_of
from puzzlekit._core.errors import IllegalMove
from puzzlekit._scene.gestures import PICKED, pick
from puzzlekit._scene.parts import Action, Note
from puzzlekit._scene.scene import Scene
from puzzlekit._session import turns
from puzzlekit._session.messages import Topics
from puzzlekit._session.pane import Pane
from puzzlekit._session.privacy.pictures import drawn
from puzzlekit._session.session import Session
from puzzlekit._session.viewer import Viewer

from . import beats
from .scene_diff import SceneDiff

_MAX_CANVAS_PIXELS = 2400
#: How many notes are tried in search of the first step towards a hinted move.
_MOST_FIRST_STEPS = 40

#: ("click", spot, button), ("button", group, label) or ("key", name).
Input: TypeAlias = tuple[str, ...]


class Painter(Protocol):
    """Draws a scene by some means of the front end's own, beside the messages."""

    def ids(self) -> list[str]: ...
    def paint(self, scene: Scene) -> None: ...
    def fit(self, pixels_wide: int, dark: bool) -> None: ...
    def close(self) -> None: ...


class LiveBoard(Pane):
    """`revision` numbers the pictures between which a click would change its meaning."""

    name = "board"
    guest_verbs = ("click", "button", "key", "grab", "drop", "timeout", "look")

    def __init__(self, session: Session, viewer: Viewer, painter: Painter | None) -> None:
        super().__init__(session)
        self.viewer, self._painter = viewer, painter
        self.diff = SceneDiff(ground=painter is None)
        self._board_key: object = None
        #: Whether the game's `board_key` lasts for more than one position, as a round does.
        self._has_rounds = False
        self._revisions = itertools.count(1)
        #: The scenes sent ahead, by the revision that each will have if it comes true.
        self._guesses: dict[int, Scene] = {}
        #: The revision that the latest click was made on, and the play's serial once it had been played.
        self._stroke: tuple[int, int] | None = None
        #: The beats of the last turn while they are being stepped through, and the one that is shown.
        self._beats: list[beats.Beat] = []
        self._beat = 0
        self._just_stepped = False
        self.revision = 0
        self.scene = Scene(1, 1)

    def frame(self, what: Topics, whole: bool) -> dict[str, Any]:
        session, pointer = self.session, None
        if whole:
            self.diff.forget()
        if what & {"position", "rules"} or session.editing:
            self._beats = []
        moved, self._just_stepped = "move" in what or self._just_stepped, False
        with session.reporting(), session.guard():
            self._draw("rules" in what)
            move = session.view(self.viewer).shown_move
            pointer = self._where(move) if move else None
        serial = session.controller.serial if self._ticking() else None
        return self._frame(self.diff, self.scene, self.revision, serial, pointer, moved)

    def frame_ahead(self, diff: SceneDiff, before: Any, after: Any, scene: Scene) -> dict[str, Any]:
        """The frame that a move would bring.

        It has a revision of its own, so a click made on it stands only if that very picture comes true.
        """
        board_key, seat = self.session.play.game.board_key, self.viewer.seat
        revision = self.revision
        if board_key(before, seat) != board_key(after, seat):
            revision = _revision_of(scene, self._guesses) or next(self._revisions)
            self._guesses[revision] = scene
        return self._frame(diff, scene, revision, self.session.controller.serial + 1, None, moved=True)

    def _frame(
        self, diff: SceneDiff, scene: Scene, revision: int, serial: int | None, pointer: object, moved: bool
    ) -> dict[str, Any]:
        game = self.session.play.game
        frame = diff.frame(
            scene,
            revision=revision,
            # A stopped clock has no use for the serial, so it need not be sent.
            clock=[scene.clock, serial] if scene.clock and serial is not None else None,
            canvas=self._painter and self._painter.ids(),
            animation=game.animation,
            name=title_of(game),
            pointer=pointer,
            tells_beats=self._tells_beats(),
            beat=self._shown_beat(),
        )
        if moved:
            frame["motion"] = diff.motion(scene) if game.animation else None
            frame["tones"] = [list(tone) for tone in scene.tones] if game.sound else []
        return frame

    def _tells_beats(self) -> bool:
        viewer = self.viewer
        designs = self.session.hints and not (viewer.guest or viewer.watching)
        return designs and getattr(self.session.play.game, "tells_beats", False)

    def _shown_beat(self) -> list[Any] | None:
        if not self._beats:
            return None
        beat = self._beats[self._beat]
        return [self._beat, len(self._beats) - 1, beat.words, beat.source, beat.code]

    def _ticking(self) -> bool:
        return bool(self.scene.clock) and not self.session.play.history.looking_back

    def _draw(self, new_rules: bool) -> None:
        play, view, seat = self.session.play, self.session.view(self.viewer), self.viewer.seat
        if self.viewer.watching:
            self._board_key, self.scene = None, view.scene()
            return
        if self._beats:
            self._board_key, self.revision = None, next(self._revisions)
            self.scene = beats.picture(play, seat, self._beats[self._beat])
            return
        guesses, self._guesses = self._guesses, {}
        own_key, editor = play.game.board_key(play.state, seat), view.editor
        key = "editor" if editor else (seat, own_key)
        changed = key != self._board_key or (new_rules and not editor)
        if changed:
            self._board_key, self._has_rounds = key, own_key is not play.state
            self.revision = next(self._revisions)
        self.scene = view.scene()
        if changed and not new_rules:
            self.revision = _revision_of(self.scene, guesses) or self.revision
        if self.scene.camera and (editor or self._has_the_seat()):
            (editor.ui if editor else play.ui(seat))["view"] = self.scene.camera

    def inputs(self) -> Iterator[tuple[Input, Action]]:
        """What each button, key and click does."""
        return _inputs(self.scene)

    def _where(self, move: str) -> dict[str, Any]:
        """The spots and buttons that play a move, or take the first of two steps to it. Else a key."""
        ways = _ways_to(move, self.scene) or self._first_steps(move)
        spots = list(dict.fromkeys(way[1] for way in ways if way[0] == "click"))
        buttons = [list(way[1:]) for way in ways if way[0] == "button"]
        return {"spots": spots, "buttons": buttons, "key": ways[0][1] if ways and not spots + buttons else ""}

    def _first_steps(self, move: str) -> list[Input]:
        play, seat = self.session.play, self.viewer.seat
        notes = {repr(act): act for _, act in self.inputs() if isinstance(act, Note) and not act.then}
        for note in itertools.islice(notes.values(), _MOST_FIRST_STEPS):
            if _ways_to(move, drawn(play.game, play.state, seat, noted(play.ui(seat), note), ())):
                return [way for way, action in self.inputs() if action == note]
        return []

    def paint(self) -> None:
        if self._painter:
            self._painter.paint(self.scene)

    def close(self) -> None:
        if self._painter:
            self._painter.close()

    # What the page sends

    def handle(self, viewer: Viewer, do: str, **values: Any) -> None:
        getattr(self, f"on_{do}")(**values)

    def on_click(
        self,
        revision: int,
        spot: str,
        button: Literal["click", "right", "middle"] = "click",
        across: float = 0,
        again: int | None = None,
        stroke: bool = False,
    ) -> None:
        """The second half of a double click has `again`, the revision that its first half was made on.

        The later clicks of a brush's `stroke` stand as long as nothing but the stroke has changed the board.
        """
        if again not in (None, self.revision):
            return
        if not (stroke and self._stroke == (revision, self.session.controller.serial)):
            self._check(revision)
        if target := self.scene.spots.get(spot):
            action = {"click": target.click, "right": target.right, "middle": target.middle}[button]
            if isinstance(action, tuple):
                action = action[max(0, min(int(across * len(action)), len(action) - 1))]
            # A pen that crosses the end of another path does not pick that up.
            if not (stroke and _picks(action) and not move_of(action)):
                self._act(action)
        self._stroke = revision, self.session.controller.serial

    def on_grab(self, revision: int, spot: str) -> None:
        """A drag begins."""
        self._check(revision)
        if spot in self.scene.handles:
            self._act(pick(spot))

    def on_drop(self, revision: int, spot: str | None = None) -> None:
        """A drag ends. Anywhere but on one of its targets, the piece is put back."""
        self._check(revision)
        action = self.scene.spots[spot].click if spot in self.scene.spots else None
        if self.session.view(self.viewer).editor and not _picks(action):
            # An editor has no moves, so a drop there does what a click would.
            self._act(action)
        self._act(action if _picks(action) and move_of(action) else pick(None))

    def on_why(self, beat: int | None = None) -> None:
        """Show a beat of the last turn, from 0 for the position before it, or with None the play again."""
        session = self.session
        if beat is None:
            self._beats = []
        elif not self._tells_beats() or not session.play.at:
            raise IllegalMove("There is no move to step through. Make one, and then ask why.")
        else:
            with session.guard():
                self._beats = self._beats or beats.beats_of(session.play, self.viewer.seat)
            self._just_stepped = beat == self._beat + 1
            self._beat = max(0, min(beat, len(self._beats) - 1))
        session.mark("ui")

    def on_button(self, revision: int, group: str, label: str, again: int | None = None) -> None:
        """Quick presses of a button are a move each, but they never reach into the next round."""
        if self._has_rounds and again not in (None, self.revision):
            return
        action = next((b.click for b in self.scene.buttons if (b.group, b.label) == (group, label)), None)
        if not isinstance(action, Note) or action.then:
            self._check(revision)
        self._act(action)

    def on_key(self, revision: int, names: list[str], spot: str | None = None) -> None:
        """A key means what it means now, however far ahead it was typed, unless it is aimed at a spot."""
        target = self.scene.spots.get(spot or "")
        at_cursor = {name.lower(): action for name, action in target.keys.items()} if target else {}
        for name in names:
            if name in at_cursor:
                self._check(revision)
                return self._act(at_cursor[name])
            if name in self.scene.keys:
                return self._act(self.scene.keys[name])
        return None

    def on_timeout(self, serial: int) -> None:
        """Each page runs its own clock. The first to run out moves, which voids the others."""
        session, play = self.session, self.session.play
        if serial == session.controller.serial and self._ticking() and self._has_the_seat():
            with session.guard():
                moves = play.game.moves(play.state, self.viewer.seat)
            if moves:
                move = roll(play.history.seed, moves, "clock", play.at)
                turns.move(session, move, who="clock")
                session.say(f"Time ran out, so {move} was played for you.")

    def _has_the_seat(self) -> bool:
        viewer = self.viewer
        return viewer.guest or viewer.seat not in self.session.seating.people

    def on_look(
        self, x: float | None = None, y: float | None = None, span: float | None = None, fit: bool = False
    ) -> None:
        """Pan, zoom or fit."""
        if self.scene.camera:
            if not self.session.view(self.viewer).editor:
                self.session.require_seat(self.viewer.seat)
            given = {"x": x, "y": y, "span": span, "fit": fit or None}
            camera = {name: value for name, value in given.items() if value is not None}
            self.session.controller.note(
                self.viewer.seat, Note(view={"focus": self.scene.camera["focus"], **camera})
            )

    def on_size(self, pixels: float, dark: bool) -> None:
        if self._painter:
            self._painter.fit(max(1, min(int(pixels), _MAX_CANVAS_PIXELS)), dark)

    def _check(self, revision: int) -> None:
        if self.viewer.watching:
            self.session.require_seat(self.viewer.seat)
        if revision != self.revision:
            play = self.session.play
            if play.at and play.history.maker(play.history.node_at(play.at)).who == "clock":
                raise IllegalMove(
                    f"Time ran out just before you played, so {play.spelt(play.at - 1)} was played."
                )
            raise IllegalMove("The board changed just as you played, so that was not applied.")

    def _act(self, action: Action | None) -> None:
        if action is not None:
            turns.act(self.session, self.viewer.seat, action)


def _picks(action: Action | None) -> bool:
    return isinstance(action, Note) and PICKED in action.changes


def move_of(action: Action | None) -> str | None:
    return action.then if isinstance(action, Note) else action if isinstance(action, str) else None


def noted(ui: dict[str, Any], note: Note) -> dict[str, Any]:
    """A copy of `ui` as the note would leave it."""
    return {key: value for key, value in (ui | note.changes).items() if value is not None}


def _revision_of(scene: Scene, guesses: dict[int, Scene]) -> int | None:
    return next((revision for revision, guess in guesses.items() if guess == scene), None)


def _inputs(scene: Scene) -> Iterator[tuple[Input, Action]]:
    yield from ((("button", b.group, b.label), b.click) for b in scene.buttons if b.click is not None)
    yield from ((("key", name), action) for name, action in scene.keys.items() if action is not None)
    for spot in scene.spots.values():
        for button, action in (("click", spot.click), ("right", spot.right), ("middle", spot.middle)):
            if action is not None and not isinstance(action, tuple):
                yield ("click", spot.id, button), action


def _ways_to(move: str, scene: Scene) -> list[Input]:
    ways = [way for way, action in _inputs(scene) if move_of(action) == move]
    for spot in scene.spots.values():
        shares = spot.right if isinstance(spot.right, tuple) else ()
        if move in map(move_of, (*spot.keys.values(), *shares)):
            ways.append(("click", spot.id))
    return ways
