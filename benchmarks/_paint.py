"""Click to painted frame in real JupyterLab, turn about with a bare anywidget counter in the same page.

    with Lab() as lab:
        board = lab.open().play("pk.GiantsChase(), seed=1, board='canvas'")
        yield click_to_paint(board).ratio("ipycanvas board / counter", at_most=1.6)

The clicks are real input events. The clock starts with the event that makes the page send, and stops when
the frame that shows the move has been painted, from a picture sent ahead or else from the kernel's answer. On
an ipycanvas board an answer counts only once the canvas has been drawn. Each click waits until the board is
at rest, as a player who looks before moving does, and then for a random while, to be out of step with the
frames. The waiting is done in the page: a question from the driver or to the kernel costs as much as a click.
"""

import statistics
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tests.browser.board import Board
from tests.browser.harness import Lab

from . import Ratio

__all__ = ["Lab", "Timing", "click_to_paint"]

_HERE = Path(__file__).parent
_WARM_UP = 3
#: For the tip and preview that the pointer brings up.
_HOVER_MS = 50
_LOOK, _TIME = ((_HERE / name).read_text().rstrip(";\n") for name in ("_look.js", "_paint.js"))
_COUNTER = f"""
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = {(_HERE / "_counter.js").read_text()!r}
    count = traitlets.Int().tag(sync=True)

counter = Counter()
counter.on_msg(lambda *_: setattr(counter, "count", counter.count + 1))
counter
"""


class Stages(NamedTuple):
    """Milliseconds from the click until each of these."""

    answered: float
    applied: float
    frame_began: float
    painted: float

    def __str__(self) -> str:
        return ", ".join(f"{name.replace('_', ' ')} {ms:.0f}" for name, ms in self._asdict().items())


class Timing(NamedTuple):
    """Medians, in milliseconds."""

    board: float
    counter: float
    board_stages: Stages
    counter_stages: Stages

    def ratio(self, name: str, at_most: float | None = None) -> Ratio:
        detail = f"{self.board:.1f} ms, counter {self.counter:.1f} ms"
        return Ratio(name, self.board / self.counter, detail, at_most=at_most)


def any_move(bench: Any, turn: int) -> tuple[float, float]:
    """Where to click for some move, one that keeps the game going if there is one. It runs in the kernel."""
    game = bench.game
    if game.outcome(bench.state):
        bench.restart()
    state, legal = bench.state, game.moves(bench.state)
    spots = [spot for spot in game.scene(state).spots.values() if spot.click in legal]
    if not spots:
        raise ValueError("No spot of this scene makes a move. Give click_to_paint a `where`.")
    Random(turn).shuffle(spots)
    spot = next((spot for spot in spots if not game.outcome(game.apply(state, spot.click))), spots[0])
    return spot.x, spot.y


def rest(bench: Any) -> None:
    """Wait, in the kernel, for the pictures that are being drawn ahead. They would slow the counter."""
    while any(each.ahead._work for each in list(bench._carrier.connections._open.values())):
        time.sleep(0.01)


def click_to_paint(
    board: Board,
    where: Callable[[int], tuple[float, float]] | None = None,
    count: int = 30,
    name: str = "bench",
    lag: float = 0,
) -> Timing:
    """Click `count` times. `where(turn)` is called before each, off the clock, for the point of the scene.

    It may set the board up, by `board.notebook.value(...)`. By default it finds a legal move of the
    workbench that the kernel calls `name`. Each click must change the picture.
    `lag` adds that many milliseconds to its round trip, and to the counter's.
    """
    notebook, page, rng = board.notebook, board.page, Random(0)
    counter = page.locator("#counter")
    if not counter.count():
        notebook.run(_COUNTER)
    box = counter.bounding_box()
    board.stage.evaluate("stage => stage.scrollIntoView({ block: 'center' })")
    notebook.value("from benchmarks._paint import any_move, rest")
    where = where or (lambda turn: notebook.value(f"any_move({name}, {turn})"))
    # Handles, since a locator searches the whole page at each use.
    root, stage, counter = (each.element_handle() for each in (board.root, board.stage, counter))

    def timed(root: Any, target: Any, point: tuple[float, float], hover: float = 0) -> list[float]:
        page.mouse.move(*point)
        root.evaluate(_TIME, [target, lag, hover + rng.uniform(50, 67)])
        page.mouse.click(*point)
        return list(page.evaluate("timing"))

    ours, theirs = [], []
    for turn in range(_WARM_UP + count):
        x, y = where(turn)
        root.evaluate(_LOOK, f"rest({name})")
        theirs.append(timed(counter, counter, (box["x"] + 9, box["y"] + 9)))
        ours.append(timed(root, stage, board.point(x, y), _HOVER_MS))
    notebook.lab.check()
    stages = [
        Stages(*map(statistics.median, zip(*times[_WARM_UP:], strict=True))) for times in (ours, theirs)
    ]
    return Timing(stages[0].painted, stages[1].painted, *stages)
