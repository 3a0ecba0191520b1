"""What a seat is shown of a position, and told of the moves that led to it."""

import re
from collections.abc import Sequence
from typing import Any

from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.telling import heard_by
from puzzlekit._core.faults import blame
from puzzlekit._core.playing.play import Play
from puzzlekit._scene.scene import Scene

from .privacy.seat_secrets import keeps_secrets

#: Of a longer run of bots' answers, the log tells the last few.
_MOST_ANSWERS = 6
_PLAYS = re.compile(r"Seat (\d+) plays ")


def drawn(
    game: Game[Any], state: Any, seat: int, ui: dict[str, Any], events: Sequence[Event], guest: bool = False
) -> Scene:
    scene = game.scene(state, seat, ui, events)
    if not isinstance(scene, Scene):
        blame(
            game.scene,
            TypeError(f"{type(game).__name__}.scene must return a Scene, not {type(scene).__name__}."),
        )
    if not scene.log:
        lines = [event.text for event in heard_by(events, seat) if event.text]
        scene.log = _discreet_log(lines, seat) if keeps_secrets(game, guest) else lines
    return scene


def _discreet_log(lines: list[str], seat: int) -> list[str]:
    """Another seat's move is not spelt out."""
    movers = ((line, (plays := _PLAYS.match(line)) and int(plays[1])) for line in lines)
    return [line if mover in (None, seat) else f"Seat {mover} moves." for line, mover in movers]


class Log:
    """Tells a player's last move and the bots' answers since, for one history and one set of rules."""

    def __init__(self) -> None:
        #: By seat, for guests or not, and by node: what the scenes of the moves last told had in their logs.
        self._told: dict[tuple[int, bool], dict[int, list[str]]] = {}

    def completed(self, scene: Scene, play: Play, game: Game[Any], seat: int, guest: bool) -> Scene:
        """The scene of the position on the board, with the earlier moves put before its own log."""
        history, start = play.history, play.at
        while start > 1 and (by := history.maker(history.node_at(start))).who == "bot" and by.seat != seat:
            start -= 1
        known = self._told.get((seat, guest), {})
        told = {}
        for at in sorted({start, *range(max(start, play.at - _MOST_ANSWERS + 1), play.at)} - {play.at}):
            node = history.node_at(at)
            told[node] = known[node] if node in known else _log_after(play, game, at, seat, guest)
        told[history.node_at(play.at)] = scene.log
        self._told[seat, guest] = told
        scene.log = [line for lines in told.values() for line in lines]
        return scene


def _log_after(play: Play, game: Game[Any], at: int, seat: int, guest: bool) -> list[str]:
    events = game.events(play.states[at - 1], play.spelt(at - 1))
    return drawn(game, play.states[at], seat, dict(play.ui(seat)), events, guest).log
