"""Stock sprites for common names. A file is `name.svg`, or `name-state.svg` for one of its states."""

import math
from functools import cache
from pathlib import Path

from puzzlekit._core.frozen import FrozenDict
from puzzlekit._core.squares import DIRECTIONS, step
from puzzlekit._scene import emoji
from puzzlekit._scene.shape import Art, placed
from puzzlekit._scene.sprites import Sprites

#: These names are drawn as emoji, which are in the same flat style as the files.
EMOJI = FrozenDict(
    apple="🍎", bomb="💣", cat="🐈", cheese="🧀", dog="🐕", fire="🔥", fish="🐟", flag="🚩", flower="🌼",
    ghost="👻", heart="❤", minotaur="🐂", mouse="🐁", robot="🤖", rock="🪨", sheep="🐑", skull="💀",
    star="⭐", tree="🌲", wolf="🐺",
)  # fmt: skip
#: What lies flat, so that other things are drawn over it, lowest first.
GROUND = ("grass", "sand", "dirt", "ice", "water", "lava", "hole", "goal", "plate", "exit", "arrow", "spikes")
#: An emoji fills its box, and a piece should leave some of its square showing.
EMOJI_SCALE = 0.84

_FILES = Sprites(Path(__file__).parent)
_SAME_AS = FrozenDict(
    crate="box", target="goal", pit="hole", button="plate", switch="plate", hero="player", enemy="monster",
    chaser="monster", boulder="rock", diamond="gem", stone="ball", piece="ball", dot="ball",
    conveyor="arrow",
)  # fmt: skip
_HUES = ("red", "orange", "yellow", "green", "blue", "purple", "brown", "black", "white")
#: These are drawn heading east, and turn. Those with eyes only look the way that they face.
_TURNING, _WITH_EYES = ("arrow", "car"), ("player", "monster")
_GLANCE = 0.08


def names() -> list[str]:
    return sorted({*(name.partition("-")[0] for name in _FILES), *EMOJI, *_SAME_AS})


def kind_of(name: str) -> str:
    """The stock name in a thing's name: "box" for "red crate". It is empty if there is none."""
    *_, last = "", *_words(name)
    kind = _SAME_AS.get(last, last)
    return kind if kind in EMOJI or (kind in _FILES and "-" not in kind) else ""


@cache
def picture(name: str, state: str = "", facing: str = "") -> Art | None:
    """The picture for a name such as "door", "red door" or "open door", or None."""
    if not (kind := kind_of(name)):
        return None
    if kind in EMOJI:
        return placed(emoji.picture(EMOJI[kind]) or (), scale=EMOJI_SCALE)
    files = (f"{kind}-{each}" for each in (state, *_words(name)))
    drawn = _FILES[next((file for file in files if file in _FILES), kind)]
    if hue := hue_in(name):
        drawn = _in_hue(drawn, hue)
    across, down = step((0, 0), facing) if facing in DIRECTIONS else (0, 0)
    if kind in _WITH_EYES:
        return drawn + placed(_FILES[f"{kind}-face"], _GLANCE * across, _GLANCE * down)
    return placed(drawn, angle=math.degrees(math.atan2(down, across))) if kind in _TURNING else drawn


def hue_in(name: str) -> str:
    return next((word for word in _words(name) if word in _HUES), "")


def _words(name: str) -> list[str]:
    return name.lower().replace("_", " ").split()


def _in_hue(drawn: Art, hue: str) -> Art:
    """A file's main colour is the first that it takes from the palette."""
    main = next((paint for s in drawn for paint in (s.fill, s.stroke) if paint in _HUES), hue)
    return tuple(
        shape._replace(
            fill=hue if shape.fill == main else shape.fill,
            stroke=hue if shape.stroke == main else shape.stroke,
        )
        for shape in drawn
    )
