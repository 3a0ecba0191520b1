"""How soon the verdict answers a slider, and what it and the strips cost a click, in real JupyterLab."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean, median

from tests.browser.board import Board

from . import Ratio
from ._paint import Lab, click_to_paint

#: More values than the process keeps games for, so that every verdict starts from cold tables.
_REACHES = 8
_ROUNDS = 2
_STRIPS_START_MS = 500
_FORGET = "from puzzlekit._lab.measuring.table import TABLE; TABLE.clear()"
_NEW_RULES = 'bench.game = type("Again", (type(bench.game),), {})'


def _slider_to_verdict(board: Board, slides: int) -> float:
    """The median, in milliseconds, until "Solvable in n moves" or "Unsolvable" is painted."""
    script = Path(__file__).with_name("_verdict.js").read_text().rstrip(";\n")
    board.tab("Verdict")
    slider, rng, times = board.tab("Rules").get_by_label("reach slider"), Random(0), []
    slider.press("Home")
    for slide in range(1, slides + 1):
        board.answered()
        board.root.locator('.pk-verdict[data-state="done"]').wait_for()
        board.notebook.value(_FORGET)
        board.root.evaluate(script)
        board.page.wait_for_timeout(rng.uniform(50, 67))
        board.page.keyboard.press("ArrowRight" if slide % _REACHES else "Home")
        times.append(board.page.evaluate("timing"))
    return float(median(times))


def _cost_to_a_click(board: Board, name: str, clicks: int) -> Ratio:
    """The verdict is hidden and shown in turns, so that a drift in the machine's speed hits both."""
    times: dict[bool, list[float]] = {True: [], False: []}
    for shown in (False, True) * _ROUNDS:
        # With nothing measured, the strips are still filling in while the clicks come.
        board.notebook.value(f"{_FORGET}; {_NEW_RULES}")
        board.root.locator(".pk-verdict > summary").click()
        board.page.wait_for_timeout(_STRIPS_START_MS)
        times[shown].append(click_to_paint(board, count=clicks // _ROUNDS).board)
    running, hidden = fmean(times[True]), fmean(times[False])
    detail = f"{running:.1f} ms, hidden {hidden:.1f} ms"
    return Ratio(
        f"click to paint in {name}, strips and verdict running / hidden",
        running / hidden,
        detail,
        at_most=1.2,
    )


def measure(clicks: int = 32) -> Iterator[Ratio]:
    with Lab() as lab:
        notebook = lab.open()
        board = notebook.play("pk.GiantsChase(), seed=1")
        counter = click_to_paint(board, count=clicks).counter
        notebook.value("bench.restart()")
        verdict = _slider_to_verdict(board, clicks)
        detail = f"{verdict:.1f} ms, counter {counter:.1f} ms"
        yield Ratio("slider to first verdict painted / counter", verdict / counter, detail, at_most=5)
        notebook.reset()
        # Here the bots are always still playing when the next click comes.
        board = notebook.play("pk.Knightfish(), seed=1")
        board.tab("Verdict")
        yield _cost_to_a_click(board, "Knightfish", clicks)
