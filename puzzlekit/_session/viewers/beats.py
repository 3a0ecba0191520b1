"""Why did that happen? The last turn, a beat at a time, each with the rule and the line that made it.

With `tells_beats`, a game gives each event its `beat`, `rule`, `line` and `code`, and the state `after` it.
"""

import copy
from typing import Any, NamedTuple

from puzzlekit._core.contract.events import Event
from puzzlekit._core.contract.telling import heard_by
from puzzlekit._core.playing.play import Play
from puzzlekit._scene.parts import Spot
from puzzlekit._scene.scene import Scene
from puzzlekit._session.privacy.pictures import drawn


class Beat(NamedTuple):
    state: Any
    events: list[Event]
    words: str
    #: The rule and the number of its line, and then that line.
    source: str = ""
    code: str = ""


def beats_of(play: Play, seat: int) -> list[Beat]:
    """The position before the last move, and then each of that move's beats."""
    before, move = play.states[play.at - 1], play.spelt(play.at - 1)
    told: dict[int, list[Event]] = {}
    number = 0
    for event in heard_by(play.game.events(before, move), seat):
        # What a rule tells in its own words goes with the beat before it.
        number = event.data.get("beat", number)
        told.setdefault(number, []).append(event)
    beats = [Beat(before, [], f"Before the move {move}.")]
    for events in told.values():
        words = " ".join(event.text for event in events if event.text) or f"Then: {events[0].kind}."
        data = events[0].data
        source = f"{data['rule']}, line {data['line']}" if "beat" in data else ""
        beats.append(Beat(data.get("after", before), events, words, source, data.get("code", "")))
    return beats


def picture(play: Play, seat: int, beat: Beat) -> Scene:
    """It takes no input, since the play does not stand there."""
    scene = copy.copy(drawn(play.game, beat.state, seat, {}, beat.events))
    scene.handles, scene.clock, scene.brush = {}, 0, False
    # The page must go on sending these, since the play may be back by the time that one arrives.
    idle: dict[str, Any] = dict.fromkeys(scene.keys)
    scene.keys = idle
    scene.buttons = [button._replace(click=None) for button in scene.buttons]
    scene.spots = {
        id: Spot(id, spot.x, spot.y, spot.label, w=spot.w, h=spot.h, hexagon=spot.hexagon)
        for id, spot in scene.spots.items()
    }
    return scene
