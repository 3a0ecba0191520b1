"""How the move just made looks and sounds."""

from collections.abc import Sequence

from puzzlekit.kit import Colour, Event, Scene, art, count

from ..state import State
from ..state.sheet import distance
from . import pencil, sprites

_STEP = 0.09
_CHIMES = {
    "loot": (660, 880),
    "poise": (520,),
    "loop": (523, 784, 1047),
    "checkpoint": (587, 740, 880),
    "level": (523, 659, 784, 1047),
}
_CHEERS = {"loop": "Loop!", "checkpoint": "Checkpoint!", "level": "Level won!", "poise": "poise back"}


def perform(scene: Scene, state: State, events: Sequence[Event]) -> None:
    x, y = state.at[0], -state.at[1]
    said: list[tuple[str, Colour]] = []
    for event in events:
        if event.kind == "step":
            scene.animate("you", (0, {"x": event.start[0], "y": -event.start[1]}), (_STEP, {"x": x, "y": y}))
            scene.tone(1400, seconds=0.04, wave="noise", volume=0.04)
        elif event.kind == "follow":
            for (from_x, from_y), (to_x, to_y) in event.steps:
                if item := scene.items.get(f"monster {to_x},{to_y}"):
                    scene.items[item.id] = item._replace(layer=1)
                    scene.animate(
                        item.id, (0, {"x": from_x, "y": -from_y}), (2 * _STEP, {"x": to_x, "y": -to_y})
                    )
        elif event.kind == "discover":
            for order, (across, up) in enumerate(event.squares):
                shows = min(0.3, 0.04 * order)
                frames = (0, {"opacity": 1}), (shows, {"opacity": 1}), (shows + 0.16, {"opacity": 0})
                scene.effect(_COVER, across, -up, *frames)
            for stroke in range(3):
                scene.tone(2200 + 500 * stroke, 0.08 * stroke, 0.07, "noise", 0.06)
        elif event.kind == "hole":
            _burst(scene, *pencil.edge(event.at, event.side)[:2], 0)
            scene.tone(300, seconds=0.2, wave="noise", volume=0.25)
        elif event.kind == "blast":
            for square in event.ahead + event.behind:
                _burst(scene, square[0], -square[1], 0.035 * distance(square, state.at))
            for across, up in event.killed:
                rises = 0.2 + 0.035 * distance((across, up), state.at)
                scene.effect(
                    sprites.GHOST, across, -up, (rises, {}), (rises + 0.5, {"y": -up - 0.6, "opacity": 0})
                )
            scene.tone(180, seconds=0.45, wave="noise", volume=0.3)
            scene.tone(110, seconds=0.35, volume=0.3, slide_to=40)
        elif event.kind == "hit":
            scene.effect(sprites.OUCH, x, y, (_STEP, {"scale": 0.6}), (0.4, {"scale": 1.3, "opacity": 0}))
            scene.tone(150 if event.wounds else 260, _STEP, 0.22, "sawtooth", 0.14, 70)
            said.append((f"−{event.cost}" if event.cost != "nothing" else "hit", pencil.PEN))
        for order, hertz in enumerate(_CHIMES.get(event.kind, ())):
            scene.tone(hertz, _STEP + 0.08 * order, 0.18, "triangle", 0.12)
        if event.kind in _CHEERS:
            said.append((_CHEERS[event.kind], "green"))
        elif event.kind == "loot":
            said.append((f"+{count(len(event.squares), 'bomb')}", pencil.INK))
    for row, (words, colour) in enumerate(said):
        label = art.rect(0.23 * len(words) + 0.3, 0.5, corner=0.2, fill=pencil.PAPER, opacity=0.9)
        label += art.text(words, 0.38, fill=colour, bold=True)
        top = y - 0.75 - 0.55 * row
        scene.effect(
            label, x, top, (_STEP, {}), (0.6, {"y": top - 0.25}), (0.85, {"y": top - 0.4, "opacity": 0})
        )


_COVER = art.rect(1, 1, fill=pencil.PAPER)


def _burst(scene: Scene, x: float, y: float, start: float) -> None:
    frames = (
        (start, {"scale": 0.2}),
        (start + 0.1, {"scale": 1.15}),
        (start + 0.4, {"scale": 1, "opacity": 0}),
    )
    scene.effect(sprites.BURST, x, y, *frames)
