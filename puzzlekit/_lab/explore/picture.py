"""The picture of a map. A small one is drawn whole; a large one is folded to its ideas and a bar chart."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from puzzlekit._core import text
from puzzlekit._lab.solver.graph import WON
from puzzlekit._scene import art
from puzzlekit._scene.scene import Scene
from puzzlekit._scene.shape import Art

from .analysis import Analysis
from .arrows import NEVER
from .wins import Line

_MOST_WHOLE, _MOST_ROWS, _MOST_COLUMNS, _MOST_IDEAS, _MOST_BARS = 60, 10, 17, 5, 16
#: A long win shows this many moves at each end.
_ENDS = 7
_KINDS = {
    "won": "yellow",
    "can be won": "green",
    "trap": "red",
    "over, not won": "muted",
    "undecided": "line",
}
_COLOURS = list(_KINDS.values())
_SMALL, _ROW, _BAR = 0.2, 0.85, 1.6


def draw(known: Analysis, ideas: Sequence[Line]) -> Scene:
    kinds = np.select([known.kinds == WON, known.winnable, known.traps, known.undecided], [0, 1, 2, 4], 3)
    depths = known.depth[known.depth < NEVER]
    small = len(depths) == known.size <= _MOST_WHOLE and depths.max() < _MOST_COLUMNS
    if small and np.bincount(depths).max() <= _MOST_ROWS:
        panels = [_whole(known, kinds.tolist(), ideas)]
    else:
        panels = [_ideas(known, ideas)] if ideas else []
        panels.append(
            _bars(depths, kinds[known.depth < NEVER], max([12, *(width for _, _, width, _ in panels)]))
        )
    panels.append(_legend(set(kinds.tolist()), bool(known.bottlenecks)))
    width = max(width for _, _, width, _ in panels)
    scene, top = Scene(width + 0.4, sum(height + 0.6 for *_, height in panels) + 0.1), -0.25
    for index, (title, picture, _, height) in enumerate(panels):
        scene.add(f"title {index}", art.text(title, 0.26, anchor="start"), -0.35, top)
        scene.add(f"panel {index}", picture, 0.2, top + (0.7 if title else 0.1))
        top += height + 0.6
    return scene


def _dot(x: float, y: float, kind: int, ringed: bool = False) -> Art:
    """Shapes differ as well as colours."""
    colour = _COLOURS[kind]
    shapes = {0: art.star(0.22, fill=colour, stroke="ink", width=0.015), 2: art.rect(0.22, 0.22, fill=colour)}
    shape = shapes.get(kind) or art.circle(0.08 if kind == 3 else 0.12, fill=colour)
    return art.place(shape + (art.circle(0.2, stroke="accent", width=0.04) if ringed else ()), x, y)


def _arc(a: tuple[float, float], b: tuple[float, float], colour: str, width: float) -> Art:
    """It changes row at once, which leaves room for the move's name."""
    middle, level = a[0] + 0.2, a[0] + 0.4
    return art.path(
        f"M{a[0]} {a[1]}C{middle} {a[1]} {middle} {b[1]} {level} {b[1]}H{b[0]}", stroke=colour, width=width
    )


def _label(move: str, x: float, y: float) -> Art:
    words = [word if len(word) < 10 else f"{word[:8]}…" for word in move.split(maxsplit=1)]
    rows = [" ".join(words)] if len(move) < 8 else words
    return sum((art.text(row, _SMALL, x, y - 0.2 * (len(rows) - at)) for at, row in enumerate(rows)), ())


def _whole(known: Analysis, kinds: list[int], ideas: Sequence[Line]) -> tuple[str, Art, float, float]:
    best = ideas[0] if ideas else Line((), (0,))
    rows, places = Counter[int](), dict[int, tuple[float, float]]()
    for number in sorted(range(known.size), key=lambda each: (each not in best.path, kinds[each], each)):
        column = int(known.depth[number])
        places[number] = column, rows[column] * 0.55
        rows[column] += 1
    picture: Art = ()
    for number, place in places.items():
        for to in {to for _, to in known.graph.ways(number)} - {number}:
            picture += art.line(
                [place, places[to]], stroke="line", width=0.03 if places[to][0] > place[0] else 0.012
            )
    for move, (a, b) in zip(best.moves, pairwise(places[each] for each in best.path), strict=True):
        picture += art.line([a, b], stroke="green", width=0.06) + _label(move, a[0] + 0.5, 0)
    for number, place in places.items():
        picture += _dot(*place, kinds[number], number in known.bottlenecks)
    return (
        "Every position, by moves from the start",
        picture,
        max(8, len(rows)),
        max(rows.values()) * 0.55 + 0.3,
    )


def _ideas(known: Analysis, ideas: Sequence[Line]) -> tuple[str, Art, float, float]:
    """A row for each idea. Positions that ideas share are drawn once, so the rows part and meet."""
    shown, longest = ideas[:_MOST_IDEAS], max(len(idea.moves) for idea in ideas[:_MOST_IDEAS])
    cut = range(_ENDS + 1, len(shown[0].moves) - _ENDS + 2) if longest >= _MOST_COLUMNS + 2 else range(0)
    places: dict[tuple[int, int], tuple[float, float]] = {}
    lines: Art = ()
    words: Art = ()
    drawn, necks = set(), set(known.bottlenecks)
    for row, idea in enumerate(shown):
        steps = [(step, number) for step, number in enumerate(idea.path) if step not in cut]
        for column, key in enumerate(steps):
            places.setdefault(key, (column, row * _ROW))
        for a, b in pairwise(steps):
            if (a, b) not in drawn:
                drawn.add((a, b))
                (x, y), folded = places[b], b[0] - a[0] > 1
                lines += _arc(places[a], places[b], "line" if folded else "green", 0.035 if row else 0.07)
                move = f"+{b[0] - a[0]} moves" if folded else idea.moves[a[0]]
                words += _label(move, x - (0.5 if places[a][1] == y else 0.35), y + 0.02)
        told = text.count(len(idea.moves), "move")
        if idea.wins > 1:
            told += f", {_short(idea.wins - 1)} variation{'s' if idea.wins > 2 else ''}"
        words += art.text(told, _SMALL, longest - len(cut) + 0.4, row * _ROW, anchor="start", fill="muted")
    for (_, number), place in places.items():
        words += _dot(*place, int(known.to_win[number] > 0), number in necks)
    some = f": the shortest {len(shown)} of {len(ideas):,} ideas" if len(ideas) > len(shown) else ""
    title = f"The ways to win{some}"
    return title, lines + words, longest - len(cut) + 3.3, len(shown) * _ROW + 0.1


def _bars(depths: np.ndarray, kinds: np.ndarray, width: float) -> tuple[str, Art, float, float]:
    deepest = int(depths.max())
    span = deepest // _MOST_BARS + 1
    counts = np.bincount(depths // span * 5 + kinds, minlength=(deepest // span + 1) * 5).reshape(-1, 5)
    pitch = min(1.0, (width - 0.4) / len(counts))
    picture: Art = ()
    for bar, row in enumerate(counts.tolist()):
        x, y, last = bar * pitch, _BAR, min(deepest, (bar + 1) * span - 1)
        for colour, number in zip(_COLOURS, row, strict=True):
            if number:
                y -= (height := _BAR * number / sum(row))
                picture += art.rect(pitch * 0.8, height, x, y + height / 2, fill=colour)
        picture += art.text(_short(sum(row)), _SMALL, x, -0.17, fill="muted")
        picture += art.text(f"{bar * span}–{last}" if last > bar * span else str(last), _SMALL, x, _BAR + 0.2)
    return "The positions mapped, by moves from the start", picture, width, _BAR + 0.7


def _legend(present: set[int], ringed: bool) -> tuple[str, Art, float, float]:
    entries = [(name, kind, False) for kind, name in enumerate(_KINDS) if kind in present]
    picture: Art = ()
    x = 0.0
    for name, kind, ring in [*entries, ("every win passes here", 1, True)] if ringed else entries:
        picture += _dot(x, 0, kind, ring) + art.text(name, _SMALL, x + 0.3, 0, anchor="start")
        x += 0.8 + 0.115 * len(name)
    return "", picture, x, 0


def _short(number: int) -> str:
    if number < 10_000:
        return f"{number:,}"
    return f"{number // 1000}k" if number < 10**6 else f"{number // 10**6}M" if number < 10**9 else "many"
