"""A turn's beats as motion and sound."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from puzzlekit._core.contract.events import Event
from puzzlekit._core.squares import Place
from puzzlekit._scene.motion import Act, Animate, Chime, Cue, Cues, Move, Sound, act_out
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.shape import Art

#: The id in the scene of each thing, by its name and first square.
Ids: TypeAlias = Mapping[tuple[str, Place], str]

#: The seconds that each verb takes, and its sound.
_VERBS: Mapping[str, tuple[float, Act]] = {
    "step": (0.13, Sound("tap")),
    "push": (0.13, Sound("scrape", length=0.6)),
    "pull": (0.13, Sound("scrape", length=0.6, pitch=1.4)),
    "slide": (0.07, Sound("hiss", length=0.12)),
    "move": (0.2, Sound("knock")),
    "swap": (0.2, Sound("click")),
    "add": (0.14, Sound("rise", pitch=3, length=0.6)),
    "remove": (0.14, Chime()),
    "change": (0.14, Sound("creak")),
    "link": (0.05, Sound("tick")),
    "unlink": (0.05, Sound("tick", pitch=0.6)),
}
_ENDINGS = {"won": Cue(Sound("win")), "lost": Cue(Sound("lose"))}


def is_edit(event: Event) -> bool:
    """A designer may tell a "push" of her own, which has none of an edit's data."""
    return event.kind in _VERBS and "beat" in event.data


def animate(
    scene: Scene,
    events: Sequence[Event],
    ids: Ids,
    picture: Callable[[str], Art],
    centre: Callable[[Place], tuple[float, float]],
    cues: Cues,
) -> None:
    """Follow each thing back from where it rests. One that is gone gets a picture until it has left."""
    following, gone = dict(ids), list[str]()

    def leaver(thing: str, square: Place) -> str:
        gone.append(name := f"gone {len(gone)}")
        scene.add(name, picture(thing), *centre(square))
        return name

    staged: list[Event] = []
    for beat, group in groupby(reversed(events), lambda event: is_edit(event) and event.beat):
        told = list(group)
        if not beat:
            staged += told
            continue
        pieces = [following.pop((event.thing, event.to), None) for event in told]
        for event, piece in zip(told, pieces, strict=True):
            earlier = event.was or event.thing
            old = leaver(earlier, event.origin) if event.kind in ("remove", "change") else None
            if event.origin and (before := old or piece):
                following[earlier, event.origin] = before
            parts: dict[str, Any] = {
                "piece": piece,
                "old": old,
                "first": event is told[-1],
                "last": event is told[0],
            }
            staged.append(Event(event.kind, **event.data, **parts))
    act_out(scene, reversed(staged), {**dict.fromkeys(_VERBS, _cue), **_ENDINGS, **cues}, centre)
    for name in gone:
        item, frames = scene.items.pop(name), scene.motions.pop(name, ())
        if frames:
            scene.effect(item.art, item.x, item.y, (0, frames[0][1]), *frames)


def _cue(event: Any) -> Cue:
    seconds, sound = _VERBS[event.kind]
    acts: list[Act] = [sound] if event.first else []
    if event.old:
        acts.append(Animate("shrink" if event.kind == "remove" else "fade", event.old, seconds=seconds))
    if event.kind in ("add", "change"):
        acts.append(Animate("pop" if event.kind == "add" else "fade in", seconds=seconds))
    elif event.piece:
        acts.append(Move("hop" if event.kind == "swap" else "glide", seconds=seconds))
    return Cue(*acts, seconds=seconds if event.last else 0)
