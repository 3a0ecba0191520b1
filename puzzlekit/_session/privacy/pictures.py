"""What each seat is shown of a position, and told of the moves that led to it."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any

from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.secrets import keeps_secrets
from puzzlekit._core.contract.telling import heard_by, narrate
from puzzlekit._core.faults import blame
from puzzlekit._core.playing.play import Play
from puzzlekit._scene.scene import Scene

from .watching import watchers_scene

#: Of a longer run of bots' answers, the log tells the last few.
_MOST_ANSWERS = 6


def drawn(game: Game[Any], state: Any, seat: int, ui: dict[str, Any], events: Sequence[Event]) -> Scene:
    scene = game.scene(state, seat, ui, events)
    if not isinstance(scene, Scene):
        blame(
            game.scene,
            TypeError(f"{type(game).__name__}.scene must return a Scene, not {type(scene).__name__}."),
        )
    return _with_log(scene, seat, events)


def _with_log(scene: Scene, seat: int, events: Sequence[Event]) -> Scene:
    scene.log = scene.log or [event.text for event in heard_by(events, seat) if event.text]
    return scene


class Pictures:
    """The scenes of the position on the board. Each is drawn once, for all the viewers who share it."""

    def __init__(self, play: Play) -> None:
        self._play = play
        #: What a move told: by its number, whether the game was revealed, and whether the move was secret.
        self._events: dict[tuple[int, bool, bool], Sequence[Event]] = {}
        #: By seat, and whether it is for guests: a scene, and the `ui` that it shows.
        self._scenes: dict[tuple[int, bool], tuple[Scene, dict[str, Any]]] = {}
        self._public: dict[int, Scene] = {}
        #: By the number of the move, where all seats have the same picture.
        self._alike: dict[int, Scene] = {}
        #: As `_scenes`, and then by node: what the last few moves put in the log.
        self._logs: dict[tuple[int, bool], dict[int, list[str]]] = {}

    def after(self, events: Sequence[Event]) -> "Pictures":
        """Those of the position that a move has just led to, which need tell no earlier move afresh."""
        play, following = self._play, Pictures(self._play)
        told = {(play.at, play.game.reveal, keeps_secrets(play.game)): events}
        vars(following).update(_events=told, _logs=dict(self._logs), _unrevealed=self._unrevealed)
        return following

    @cached_property
    def _unrevealed(self) -> Game[Any]:
        game = self._play.game
        return game.replace(reveal=False) if game.reveal else game

    def game(self, guest: bool) -> Game[Any]:
        """The rules on the board. What the designer reveals is not revealed to guests."""
        return self._unrevealed if guest else self._play.game

    def scene(self, seat: int, guest: bool = False) -> Scene:
        ui = self._play.ui(seat)
        scene, shown = self._scenes.get((seat, guest), (None, None))
        if scene is None or shown != ui:
            scene = self._drawn_at(self._play.at, seat, guest, ui)
            scene.log = self._whole_log(scene.log, seat, guest)
            self._scenes[seat, guest] = scene, dict(ui)
        return scene

    def public_scene(self, seat: int) -> Scene:
        """As much of a seat's picture as every seat may know."""
        if seat not in self._public:
            self._public[seat] = watchers_scene(
                self._unrevealed, self._play.state, seat, lambda each: self.scene(each, guest=True).log
            )
        return self._public[seat]

    def _drawn_at(self, at: int, seat: int, guest: bool, ui: dict[str, Any]) -> Scene:
        play, game = self._play, self.game(guest)
        secret = keeps_secrets(game, guest)
        if (told := (at, game.reveal, secret)) not in self._events:
            self._events[told] = (
                narrate(game, play.states[at - 1], play.spelt(at - 1), secret)[1] if at else ()
            )
        if not guest or secret or game.players == 1 or game.additions.any:
            return drawn(game, play.states[at], seat, ui, self._events[told])
        # Such a game's `scene` takes nothing but the position, so one drawing serves the whole table.
        if at not in self._alike:
            self._alike[at] = drawn(game, play.states[at], seat, ui, ())
        return _with_log(copy(self._alike[at]), seat, self._events[told])

    def _whole_log(self, latest: list[str], seat: int, guest: bool) -> list[str]:
        """A player's last move, and the bots' answers since."""
        play, history, start = self._play, self._play.history, self._play.at
        while start > 1 and (by := history.maker(history.node_at(start))).who == "bot":
            # At a table a bot's seat is drawn for watchers, who read only what every seat's log has.
            if by.seat == seat and not guest:
                break
            start -= 1
        known, logs = self._logs.get((seat, guest), {}), {}
        for at in sorted({start, *range(max(start, play.at - _MOST_ANSWERS + 1), play.at)} - {play.at}):
            node = history.node_at(at)
            logs[node] = known.get(node) or self._drawn_at(at, seat, guest, dict(play.ui(seat))).log
        logs[history.node_at(play.at)] = latest
        self._logs[seat, guest] = logs
        return [line for lines in logs.values() for line in lines]
