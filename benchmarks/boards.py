"""Click to painted frame on both live boards, in Giants' Chase, beside a bare anywidget counter."""

from collections.abc import Iterator

from . import Ratio
from ._paint import Lab, click_to_paint


def measure() -> Iterator[Ratio]:
    with Lab() as lab:
        notebook = lab.open()
        for kind, name, target in (("svg", "anywidget", 1.3), ("canvas", "ipycanvas", 1.6)):
            board = notebook.play(f"pk.GiantsChase(), seed=1, board={kind!r}")
            timing = click_to_paint(board)
            ratio = timing.ratio(f"click to paint, {name} board / counter", at_most=target)
            yield ratio._replace(detail=f"ms: {timing.board_stages}; counter: {timing.counter_stages}")
            notebook.reset()
