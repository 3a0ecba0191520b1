"""Where moves fall, drawn over the game's own board."""

from __future__ import annotations

import base64
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from puzzlekit._core.contract.game import Game
from puzzlekit._core.contract.tables import remembered
from puzzlekit._core.text import count
from puzzlekit._core.whole import check_whole
from puzzlekit._lab.players.runner import Runner
from puzzlekit._lab.results.progress import Progress
from puzzlekit._lab.results.result import Result
from puzzlekit._lab.workers.jobs import by_number
from puzzlekit._scene import art
from puzzlekit._scene.parts import View
from puzzlekit._scene.raster import png
from puzzlekit._scene.scene import Scene

if TYPE_CHECKING:
    from puzzlekit._lab.results.charts import Spec

#: Moves by where they land. None is for those that land nowhere on the board.
Landings: TypeAlias = Counter[tuple[float, float] | None]

_HEAT = "#e8590c"
#: On a wider board the figures would be too small to read.
_WIDEST_LABELLED = 24
_on_the_scene = remembered(Game.landing, most=20_000)


def heat_map(runner: Runner, indexes: Sequence[int], seat: int | None, jobs: int) -> HeatMap:
    if seat is not None:
        check_whole("seat", seat, 1, runner.game.players)
    with Progress("Heat map", len(indexes), "game") as bar:
        done = by_number(partial(_landings, runner, indexes, seat), len(indexes), jobs, bar.update)
    if not done:
        raise KeyboardInterrupt
    found = Landings()
    for each in done.values():
        found.update(each)
    return HeatMap(runner, found, len(done), seat or 1, len(done) < len(indexes))


def landing(game: Game[Any], state: Any, move: str) -> tuple[float, float] | None:
    """Unless the game says where a move falls, a scene must be drawn, so the answer is kept."""
    return (
        _on_the_scene(game, state, move) if type(game).landing is Game.landing else game.landing(state, move)
    )


def _landings(runner: Runner, indexes: Sequence[int], seat: int | None, number: int) -> Landings:
    return Counter(
        landing(runner.game, state, move)
        for state, move in runner.steps(indexes[number])
        if seat is None or runner.game.mover(state, move) == seat
    )


class HeatMap(Result):
    """`table` has a row for each place, the busiest first."""

    def __init__(self, runner: Runner, found: Landings, games: int, seat: int, interrupted: bool) -> None:
        from puzzlekit._lab.results.tables import Table

        self.interrupted = interrupted
        self._games, self._who, self._elsewhere = games, runner.who, found.pop(None, 0)
        self._counts = dict(sorted(((at, n) for at, n in found.items() if at), key=lambda e: (-e[1], e[0])))
        self._total = sum(self._counts.values())
        rows = [(x, y, moves, moves / self._total) for (x, y), moves in self._counts.items()]
        self.table = Table(rows, columns=["x", "y", "moves", "share"])
        self._scene = self._over(runner.game.scene(runner.opening(runner.seed_of(0)), seat))

    def _over(self, board: Scene) -> Scene:
        scene = Scene(1, 1, repr(self), paper=board.paper)
        scene.view = view = view_around(board.view, list(self._counts))
        # Faded, or the board's own colours would be read as heat.
        scene.items = dict(board.items)
        top = max((item.layer for item in board.items.values()), default=0) + 1
        veil = art.rect(view.width, view.height, fill="paper", opacity=0.66)
        scene.add("heat veil", veil, view.left + view.width / 2, view.top + view.height / 2, layer=top)
        sizes = {(spot.x, spot.y): (spot.w, spot.h) for spot in board.spots.values()}
        most = max(self._counts.values(), default=1)
        for (x, y), moves in self._counts.items():
            w, h = sizes.get((x, y), (1, 1))
            mark = art.rect(
                w - 0.06, h - 0.06, corner=0.1, fill=_HEAT, opacity=0.08 + 0.76 * (moves / most) ** 1.5
            )
            if max(view.width, view.height) <= _WIDEST_LABELLED:
                share = 100 * moves / self._total
                words = "<0.1" if share < 0.1 else f"{share:.1f}" if share < 9.95 else f"{share:.0f}"
                mark += art.text(words, 0.27 * min(w, 1.5), y=0.27 * h, bold=True)
            scene.add(f"heat {x},{y}", mark, x, y, layer=top)
        return scene

    def _spec(self) -> Spec:
        from puzzlekit._lab.results import charts

        return charts.figure([charts.density(self.table)])

    def _sentences(self) -> Iterator[str]:
        played = f"{count(self._games, 'game')} by {self._who}"
        if not self._total:
            yield f"In {played}, no move fell on a spot of the board."
            return
        yield f"Where {count(self._total, 'move')} fell in {played}, in percent."
        if self._elsewhere:
            yield f"Not on the board: {count(self._elsewhere, 'move')}."

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        svg = self._scene.svg()
        bundle = {"text/plain": repr(self), "image/svg+xml": svg}
        # An untrusted notebook shows no SVG. Pyodide has no rasteriser.
        with suppress(ImportError):
            bundle["image/png"] = base64.b64encode(png(svg)).decode()
        return bundle


def view_around(view: View, places: Sequence[tuple[float, float]]) -> View:
    """The view, widened to take in places beyond it, as on a map that grows."""
    left = min([view.left, *(x - 0.5 for x, _ in places)])
    top = min([view.top, *(y - 0.5 for _, y in places)])
    right = max([view.left + view.width, *(x + 0.5 for x, _ in places)])
    bottom = max([view.top + view.height, *(y + 0.5 for _, y in places)])
    return View(left, top, right - left, bottom - top)
