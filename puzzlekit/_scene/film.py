"""A play's scenes as an animated GIF, with the motion between them drawn in."""

import copy
import io
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from PIL import Image

from . import raster, svg
from .palette import shade
from .parts import Item, Keyframe, View
from .scene import Scene

_FRAMES_A_SECOND = 12
#: Each frame is rasterised, so a long play gets fewer in-betweens a move, and then none.
_MOST_IN_BETWEENS = 90
_EXACT_COLOURS = 160
_GLIDE = 0.2
_LAST_HOLD = 2.5
_POSE = ("x", "y", "angle", "scale", "opacity")


def gif(scenes: Sequence[Scene], dark: bool, zoom: float, seconds: float, animate: bool) -> bytes:
    """Each scene rests for `seconds`."""
    allowance = _MOST_IN_BETWEENS // len(scenes) if animate else 0
    shots = list(_shots(scenes, seconds, allowance))
    pngs = [raster.png(svg.picture(scene, dark), zoom) for scene, _ in shots]
    sizes = [Image.open(io.BytesIO(png)).size for png in pngs]
    size = (max(width for width, _ in sizes), max(height for _, height in sizes))

    def frame(png: bytes) -> Image.Image:
        canvas, picture = (
            Image.new("RGB", size, shade("paper", dark)),
            Image.open(io.BytesIO(png)).convert("RGBA"),
        )
        canvas.paste(picture, ((size[0] - picture.width) // 2, 0), picture)
        return canvas

    palette = _palette(map(frame, dict.fromkeys(pngs)))
    frames = (frame(png).quantize(palette=palette, dither=Image.Dither.NONE) for png in pngs)
    # A GIF counts in hundredths of a second, and browsers slow down anything under two of them.
    durations = [max(20, round(hold * 100) * 10) for _, hold in shots]
    durations[-1] = max(durations[-1], int(_LAST_HOLD * 1000))
    file = io.BytesIO()
    next(frames).save(
        file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()


def _palette(frames: Iterable[Image.Image]) -> Image.Image:
    """One for the whole film, so that flat colours do not flicker.

    A colour counts by the most that any one frame has of it, so one that shows only once is kept. The
    commonest are kept exactly, and the rest, which are mostly smoothed edges, share what is left.
    """
    most: Counter[Any] = Counter()
    for frame in frames:
        most |= Counter(
            {colour: count for count, colour in frame.getcolors(frame.width * frame.height) or ()}
        )
    colours = [colour for colour, _ in most.most_common()]
    exact, rest = colours[:_EXACT_COLOURS], colours[_EXACT_COLOURS:] or colours
    strip = Image.frombytes("RGB", (len(rest), 1), bytes(itertools.chain(*rest)))
    shared = strip.quantize(256 - _EXACT_COLOURS, Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*itertools.chain(*exact), *shared][: 3 * 256])
    return palette


def _shots(scenes: Sequence[Scene], seconds: float, allowance: int) -> Iterator[tuple[Scene, float]]:
    yield scenes[0], seconds
    for before, after in itertools.pairwise(scenes):
        motions = _motions(before, after)
        timelines = [*motions.values(), *(frames for _, frames in after.effects)]
        length = max((frames[-1][0] for frames in timelines), default=0)
        count = min(allowance, round(length * _FRAMES_A_SECOND))
        for step in range(count if count > 1 else 0):
            yield _moment(before, after, motions, length * (step + 0.5) / count), length / count
        yield after, seconds


def _motions(before: Scene, after: Scene) -> dict[str, tuple[Keyframe, ...]]:
    """The scene's own, and a glide for whatever else has moved."""
    motions = {name: frames for name, frames in after.motions.items() if name in after.items}
    for name, item in after.items.items():
        old = before.items.get(name)
        if old and item.layer and name not in motions and _pose(old) != _pose(item):
            turn = (old.angle - item.angle + 180) % 360 - 180
            motions[name] = ((0, _pose(old) | {"angle": item.angle + turn}), (_GLIDE, _pose(item)))
    return motions


def _moment(before: Scene, after: Scene, motions: dict[str, tuple[Keyframe, ...]], time: float) -> Scene:
    scene = copy.copy(after)
    # The words wait for the move to be over, so that they do not tell the ending first.
    scene.status, scene.stats = before.status, before.stats
    panned = min(1, time / _GLIDE)
    scene.view = View(*(a + (b - a) * panned for a, b in zip(before.view, after.view, strict=True)))
    scene.items = after.items | {
        name: _posed(after.items[name], frames, time) for name, frames in motions.items()
    }
    top = max((item.layer for item in after.items.values()), default=0) + 1
    for index, (item, frames) in enumerate(after.effects):
        if frames[0][0] <= time <= frames[-1][0]:
            scene.items[f"\0effect {index}"] = _posed(item, frames, time)._replace(layer=top)
    return scene


def _pose(item: Item) -> dict[str, float]:
    return {name: getattr(item, name) for name in _POSE}


def _posed(item: Item, frames: Sequence[Keyframe], time: float) -> Item:
    then, pose = frames[0][0], _pose(item) | dict(frames[0][1])
    for when, changes in frames[1:]:
        if time <= then:
            break
        share = 1 if time >= when else (time - then) / (when - then)
        pose |= {name: pose[name] + (value - pose[name]) * share for name, value in changes.items()}
        then = when
    return item._replace(**pose)  # type: ignore[arg-type]
